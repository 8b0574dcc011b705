//! Keeps a line of the user's own as a variation in the record of a game.

use std::path::{Path, PathBuf};

use super::Source;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::records::{Addition, Collection, Record, Variation};
use crate::system::{files, printable};

impl Source {
    /// The file that is to take a variation: the game's own, or for a game that has none in SGF, a new one.
    fn wanted_path(&self, store: &mut Store) -> Option<PathBuf> {
        match &self.path {
            Some(path) if self.record().is_ok_and(|it| it.original().is_some()) => {
                Some(path.with_extension("sgf"))
            }
            Some(path) => Some(path.clone()),
            None => store.place_for_record(self.slot.as_ref()?),
        }
    }

    /// Adds a variation to the record, and says where it went. From then on, this source has it too.
    pub fn keep_variation(
        &mut self,
        variation: &Variation,
        store: &mut Store,
        language: Language,
    ) -> Result<String, String> {
        let wanted = self.wanted_path(store).ok_or_else(|| say!(language, "keep-no-folder"))?;
        // The file is read again, as the user may have added to it. One that holds anything else is passed over.
        let own = self.file()?;
        let is_fit = |path: PathBuf| Some((own.copy_at(self.index, &path).ok()?, path));
        let (copy, path) = files::numbered(&wanted).find_map(is_fit).expect("some name is free");
        let (file, index) = copy.as_ref().map_or((own, self.index), |(copy, index)| (copy, *index));
        let name = printable(path.display());
        let bytes = match file.add_variation(index, variation) {
            Ok(Addition::Added(bytes)) => bytes,
            Ok(Addition::AlreadyThere) => return Ok(say!(language, "keep-already", file = name)),
            Ok(Addition::NoPlace) => return Err(say!(language, "keep-no-place", number = variation.number)),
            Err(cause) => return Err(cannot_keep(language, &path, language.record_error(&cause))),
        };
        // Reading it back first makes sure that the file has not grown too large to be opened again.
        let added = Record::new(bytes.clone()).map_err(|cause| language.record_error(&cause));
        let written = added.and_then(|added| {
            files::replace(&path, &bytes).map(|()| added).map_err(|cause| language.io_error(&cause))
        });
        self.replace_file(
            Collection::from(written.map_err(|cause| cannot_keep(language, &path, cause))?),
            index,
        );
        Ok(say!(language, "kept", number = variation.number, file = name))
    }
}

fn cannot_keep(language: Language, path: &Path, cause: String) -> String {
    say!(language, "cannot-keep", file = printable(path.display()), cause = cause)
}
