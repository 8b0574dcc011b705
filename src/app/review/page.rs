//! Writes a review as a page, without replacing anything but an earlier page of the same game.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::report::Report;
use super::subject::Subject;
use crate::system::files;

/// A page says which game it is of within this many bytes.
const HEAD_BYTES: u64 = 1024;

/// How pages are drawn and recognised. A front end supplies it, as `app` knows no HTML.
#[derive(Clone, Copy)]
pub struct PageFormat {
    pub draw: fn(&Arc<Report>) -> String,
    /// Whether a file that starts with these bytes is a page of this game.
    pub is_page_of: fn(&[u8], &Subject) -> bool,
}

impl PageFormat {
    /// Whether this name asks for a page.
    pub fn is_asked_by(path: &Path) -> bool {
        let is_html = |extension: &std::ffi::OsStr| {
            ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html))
        };
        path.extension().is_some_and(is_html) && !path.is_dir()
    }

    /// Whether writing this game's page there loses nothing.
    pub(super) fn may_replace(self, path: &Path, subject: &Subject) -> bool {
        let mut head = Vec::new();
        !files::has_content(path)
            || File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
                && (self.is_page_of)(&head, subject)
    }
}
