//! Reviews the games that a user has named, and writes their annotated records.

use std::path::{Path, PathBuf};

use super::{MISTAKES_EXPLORED, Pending, Progress, Report, Source};
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::engine::Engine;
use crate::records::{Occupied, Record};
use crate::rules::{Color, Rules};
use crate::study::review::Focus;
use crate::system::files;

/// How many mistakes a review shows by default if it is only to be read.
const MISTAKES_PRINTED: usize = 3;

/// What the user has asked to have reviewed.
pub struct Request {
    /// Files, or numbers of stored games. With none, the latest stored game is reviewed.
    pub games: Vec<PathBuf>,
    /// The file for the annotated record, or the folder for several.
    pub output: Option<PathBuf>,
    /// Whether to replace an output that holds anything but the same game.
    pub force: bool,
    /// The most mistakes to show.
    pub mistakes: Option<usize>,
    /// Whose mistakes to look for. By default the user's in a stored game, and otherwise both sides'.
    pub color: Option<Color>,
    /// The rules to use in place of the record's.
    pub rules: Option<Rules>,
    /// Whether the review will be explored, which takes a single game.
    pub explores: bool,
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
    pub report: Report,
    /// An error if the annotated record could not be written. The report is worth showing all the same.
    pub written: Result<(), String>,
}

impl Batch {
    pub fn new(request: Request, store: &mut Store, language: Language) -> Result<Self, String> {
        let sources = match &request.games[..] {
            [] => vec![Source::latest(store, language)?],
            names => {
                names.iter().map(|name| Source::named(name, store, language)).collect::<Result<_, _>>()?
            }
        };
        let outputs = outputs(&request, &sources, language)?;
        if request.explores && sources.len() > 1 {
            return Err(say!(language, "review-one-to-explore"));
        }
        Ok(Self { language, request, sources, outputs })
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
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
        let (request, language) = (&self.request, self.language);
        let (source, output) = (&self.sources[index], self.outputs[index].as_deref());
        let refused = |cause: String| {
            say!(language, "cannot-review", game = format!("{:?}", source.name()), cause = cause)
        };
        let mistakes =
            request.mistakes.unwrap_or(if request.explores { MISTAKES_EXPLORED } else { MISTAKES_PRINTED });
        let focus = Focus { mistakes, color: request.color.or(source.player()) };
        let (record, subject) = source
            .open(request.rules, focus, language)
            .map_err(|cause| refused(language.record_error(&cause)))?;
        // An output that cannot be used is refused now, before the search has taken the user's time.
        if let Some(path) = output {
            self.copy_at(&record, path)?;
        }

        let pending = Pending::new(subject, engine, language).map_err(refused)?;
        let report = pending.finish(index + 1, self.sources.len(), on_progress);
        if let (Source::Stored(_, slot, _), Some(player)) = (source, source.player())
            && focus.color == Some(player)
        {
            report.keep(store, slot, player);
        }
        let written = output.map_or(Ok(()), |path| self.write(&record, &report, path));
        Ok(Finished { report, written })
    }

    /// The record at `path`, if it holds the same game. Any other content is refused, unless the request
    /// is to replace it.
    fn copy_at(&self, record: &Record, path: &Path) -> Result<Option<Record>, String> {
        let cause = match record.copy_at(path) {
            Ok(copy) => return Ok(copy),
            Err(_) if self.request.force => return Ok(None),
            Err(Occupied::OtherContent) => say!(self.language, "review-other-content"),
            Err(Occupied::OtherFormat) => say!(self.language, "review-other-format"),
        };
        Err(cannot_write(self.language, path, cause))
    }

    fn write(&self, record: &Record, report: &Report, path: &Path) -> Result<(), String> {
        // The file is read again, as the user may have saved it during the search.
        let (language, copy) = (self.language, self.copy_at(record, path)?);
        let annotated = copy.as_ref().unwrap_or(record).annotate(&report.notes());
        let bytes = annotated.map_err(|cause| cannot_write(language, path, language.record_error(&cause)))?;
        files::replace(path, &bytes).map_err(|cause| cannot_write(language, path, language.io_error(&cause)))
    }
}

/// Works out where each game's annotated record goes.
fn outputs(
    request: &Request,
    sources: &[Source],
    language: Language,
) -> Result<Vec<Option<PathBuf>>, String> {
    let folder = match &request.output {
        Some(folder) if folder.is_dir() => folder,
        Some(_) if sources.len() > 1 => return Err(say!(language, "review-needs-folder")),
        file => return Ok(vec![file.clone(); sources.len()]),
    };
    let paths: Vec<PathBuf> = sources.iter().map(|source| folder.join(source.file_name())).collect();
    match (1..paths.len()).find(|&index| paths[..index].contains(&paths[index])) {
        Some(twice) => Err(say!(language, "review-same-output", file = format!("{:?}", paths[twice]))),
        None => Ok(paths.into_iter().map(Some).collect()),
    }
}

fn cannot_write(language: Language, path: &Path, cause: String) -> String {
    say!(language, "cannot-write", file = format!("{path:?}"), cause = cause)
}
