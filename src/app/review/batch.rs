//! Reviews the games that a user has named, and writes their annotated records or their pages.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MISTAKES_EXPLORED, PageFormat, Pending, Progress, Report, Source, Subject};
use crate::app::games::Which;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::engine::Engine;
use crate::records::{Collection, Occupied};
use crate::rules::{Color, Rules};
use crate::study::review::Focus;
use crate::system::files;

/// How many mistakes a review shows by default if it is only to be read.
const MISTAKES_PRINTED: usize = 3;

/// What the user has asked to have reviewed.
#[derive(Default)]
pub struct Request {
    /// Files, numbers of stored games, or `last`. With none, the latest stored game is reviewed.
    pub games: Vec<PathBuf>,
    /// A stored game to review in place of the latest, if `games` is empty.
    pub stored: Option<Which>,
    /// The file for the annotated record, or the folder for those of several files.
    pub output: Option<PathBuf>,
    /// If this is given, the output is a page and not a record.
    pub page: Option<PageFormat>,
    /// Whether to replace an output that holds anything but the same game.
    pub force: bool,
    /// The most mistakes to show.
    pub mistakes: Option<usize>,
    /// Whose mistakes to look for. By default the user's in a stored game, and otherwise both sides'.
    pub color: Option<Color>,
    /// The rules to use in place of the record's.
    pub rules: Option<Rules>,
    pub explore: Explore,
}

/// Whether the review is to be explored afterwards, which takes a single game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Explore {
    Yes,
    IfSingle,
    #[default]
    No,
}

/// A request whose games have been found and whose outputs have been checked.
pub struct Batch {
    pub language: Language,
    request: Request,
    sources: Vec<Source>,
    /// For each source, where its annotated record goes.
    outputs: Vec<Option<PathBuf>>,
}

/// A review that has been computed.
pub struct Finished {
    pub report: Arc<Report>,
    /// An error if the annotated record could not be written. The report is worth showing all the same.
    pub written: Result<(), String>,
}

impl Batch {
    pub fn new(request: Request, store: &mut Store, language: Language) -> Result<Self, String> {
        let sources = match (&request.games[..], request.stored) {
            ([], None) => vec![Source::latest(store, language)?],
            ([], Some(which)) => vec![Source::stored(which, store, language)?],
            (names, _) => {
                let named = names.iter().map(|name| Source::named(name, store, language));
                named.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect()
            }
        };
        let outputs = outputs(&request, &sources, language)?;
        if request.explore == Explore::Yes && sources.len() > 1 {
            return Err(say!(language, "review-one-to-explore"));
        }
        let batch = Self { language, request, sources, outputs };
        // A file of several games has one output. If that cannot be used, it is refused once, and not for each game.
        for (source, output) in batch.sources.iter().zip(&batch.outputs) {
            if let Some(path) = output.as_ref().filter(|_| source.index == 1 && batch.request.page.is_none())
            {
                batch.copy_at(source, path)?;
            }
        }
        Ok(batch)
    }

    pub fn explores(&self) -> bool {
        self.request.explore != Explore::No && self.sources.len() == 1
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The only source of a batch that is explored.
    pub fn into_source(mut self) -> Source {
        self.sources.remove(0)
    }

    /// Reads one of the sources, as the request wants it reviewed.
    pub fn subject(&self, index: usize) -> Result<Subject, String> {
        let (request, source) = (&self.request, &self.sources[index]);
        let mistakes = request.mistakes.unwrap_or(if self.explores() || self.request.page.is_some() {
            MISTAKES_EXPLORED
        } else {
            MISTAKES_PRINTED
        });
        source.subject(request.rules, Focus { mistakes, color: request.color.or(source.player) })
    }

    /// Reviews one of the sources and writes its annotated record. The review of the user's own side of a
    /// stored game is also kept in the store.
    pub fn review(
        &self,
        index: usize,
        engine: &Engine,
        store: &mut Store,
        on_progress: impl FnMut(Progress),
    ) -> Result<Finished, String> {
        let (source, output) = (&self.sources[index], self.outputs[index].as_deref());
        let (subject, language) = (self.subject(index)?, self.language);
        let pending = Pending::new(subject, engine, language).map_err(|cause| source.refusal(cause))?;
        // An output that cannot be used is refused now, before the search has taken the user's time.
        if let Some(path) = output {
            match self.request.page {
                Some(page) => self.check_page(page, &pending.subject, path)?,
                None => _ = self.copy_at(source, path)?,
            }
        }

        let report = Arc::new(pending.finish(index + 1, self.sources.len(), on_progress));
        source.keep(&report, store);
        let written = output.map_or(Ok(()), |path| self.write(source, &report, path));
        Ok(Finished { report, written })
    }

    /// The file at `path` with the game's index in it, if it holds the same games as the source's file. Any
    /// other content is refused, unless the request is to replace it.
    fn copy_at(&self, source: &Source, path: &Path) -> Result<Option<(Collection, usize)>, String> {
        let cause = match source.file()?.copy_at(source.index, path) {
            Ok(copy) => return Ok(copy),
            Err(_) if self.request.force => return Ok(None),
            Err(Occupied::OtherContent) => say!(self.language, "review-other-content"),
            Err(Occupied::OtherFormat) => say!(self.language, "review-other-format"),
        };
        Err(cannot_write(self.language, path, cause))
    }

    fn check_page(&self, page: PageFormat, subject: &Subject, path: &Path) -> Result<(), String> {
        let is_free = self.request.force || page.may_replace(path, subject);
        is_free
            .then_some(())
            .ok_or_else(|| cannot_write(self.language, path, say!(self.language, "page-other-content")))
    }

    fn write(&self, source: &Source, report: &Arc<Report>, path: &Path) -> Result<(), String> {
        let bytes = match self.request.page {
            Some(page) => {
                self.check_page(page, &report.subject, path).map(|()| (page.draw)(report).into())?
            }
            None => self.annotated(source, report, path)?,
        };
        files::replace(path, &bytes)
            .map_err(|cause| cannot_write(self.language, path, self.language.io_error(&cause)))
    }

    fn annotated(&self, source: &Source, report: &Report, path: &Path) -> Result<Vec<u8>, String> {
        // The file is read again: it has the notes on the earlier games of the source's file, and the user may
        // have saved it during the search.
        let (language, notes) = (self.language, report.notes());
        let annotated = match self.copy_at(source, path)? {
            Some((copy, index)) => copy.annotate(index, &notes),
            None => source.file()?.annotate(source.index, &notes),
        };
        annotated.map_err(|cause| cannot_write(language, path, language.record_error(&cause)))
    }
}

/// Works out where each game's annotated record goes. The games of one file stay in one file, but each
/// game has a page of its own.
fn outputs(
    request: &Request,
    sources: &[Source],
    language: Language,
) -> Result<Vec<Option<PathBuf>>, String> {
    let folder = match &request.output {
        Some(first) if request.page.is_some() => {
            return Ok(files::numbered(first).take(sources.len()).map(Some).collect());
        }
        Some(folder) if folder.is_dir() => folder,
        Some(_) if request.games.len() > 1 => return Err(say!(language, "review-needs-folder")),
        file => return Ok(vec![file.clone(); sources.len()]),
    };
    let paths: Vec<PathBuf> = sources.iter().map(|source| folder.join(&source.file_name)).collect();
    match (1..paths.len()).find(|&index| sources[index].index == 0 && paths[..index].contains(&paths[index]))
    {
        Some(twice) => Err(say!(language, "review-same-output", file = format!("{:?}", paths[twice]))),
        None => Ok(paths.into_iter().map(Some).collect()),
    }
}

fn cannot_write(language: Language, path: &Path, cause: String) -> String {
    say!(language, "cannot-write", file = format!("{path:?}"), cause = cause)
}
