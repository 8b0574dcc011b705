//! What people have added to a game's moves, in a form in which two records of the game can be compared.

use std::collections::HashMap;

use super::error::Error;
use super::syntax::{self, Item, Name};
use super::text::Text;

/// The properties of the main line that are comments or marks.
const NAMES: [&Name; 8] = [b"C  ", b"GC ", b"N  ", b"LB ", b"TR ", b"SQ ", b"CR ", b"MA "];

/// The comments, marks and variations of a record: how often each value occurs, whatever the encoding
/// and the line breaks.
pub struct Remarks(HashMap<(Name, String), usize>);

impl Remarks {
    pub(super) fn read(text: &Text) -> Result<Self, Error> {
        let mut counts = HashMap::new();
        syntax::walk(text, |item, is_main| {
            if let Item::Value(value) = item
                && (!is_main || NAMES.contains(&&value.name))
            {
                let words: String = syntax::unescape(&text.decode(value.range)).split_whitespace().collect();
                if !words.is_empty() {
                    *counts.entry((value.name, words)).or_default() += 1;
                }
            }
            Ok(())
        })?;
        Ok(Self(counts))
    }

    /// Whether these hold all that the `other` ones do.
    pub fn include(&self, other: &Self) -> bool {
        other.0.iter().all(|(remark, count)| self.0.get(remark) >= Some(count))
    }
}
