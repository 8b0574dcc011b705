//! Stores the games of records one after another, unless they are in the store already.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::identity::{Occasion, Play};
use super::names::Me;
use super::summary::{Arrival, Summary};
use crate::app::games::{self, REPLAY_LIMIT};
use crate::app::store::{Imported, Slot, Store, Stored, StoredGame};
use crate::app::text::{Language, say};
use crate::records::{self, Collection, Info, Record};
use crate::rules::{ByColor, Color, Game, Komi};
use crate::study::review::{MAX_MOVES, Stages};
use crate::system::printable;

pub struct Importer<'a> {
    pub summary: Summary,
    me: &'a Me,
    store: &'a mut Store,
    language: Language,
    /// The stored games, followed by those that this import has added.
    known: Vec<Known>,
    /// The indices into `known` of the games with each fingerprint.
    by_fingerprint: HashMap<u32, Vec<usize>>,
    /// The index into `known` of each game in the summary, whose number and side are certain only at the end.
    arrived: Vec<usize>,
    _lock: File,
}

struct Known {
    slot: Slot,
    game: StoredGame,
    occasion: Occasion,
}

/// A record that has been read and found sound.
struct Reading<'a> {
    record: &'a Record,
    sgf: Vec<u8>,
    stages: Stages,
    play: Play,
    info: Info,
    date: Option<String>,
}

impl<'a> Reading<'a> {
    fn new(record: &'a Record) -> Result<Self, records::Error> {
        let (earlier, last) = record.stages(REPLAY_LIMIT, Komi::STANDARD)?;
        let (stages, info) = (Stages::new(earlier, last), record.info()?);
        Ok(Self {
            record,
            sgf: record.to_file()?,
            play: Play::of(&stages),
            stages,
            info,
            date: record.date()?,
        })
    }

    /// Whether a review of one is also a review of the other.
    fn is_interchangeable_with(&self, other: &Self) -> bool {
        let terms = |game: &Game| (game.komi, game.rules);
        self.stages.moves().eq(other.stages.moves())
            && terms(self.stages.last()) == terms(other.stages.last())
    }
}

fn cannot_save(store: &Store, cause: &io::Error, language: Language) -> String {
    let folder = store.folder().map(|folder| printable(folder.display()));
    folder.map_or_else(
        || say!(language, "import-no-folder"),
        |folder| say!(language, "import-cannot-save", folder = folder, cause = language.io_error(cause)),
    )
}

impl<'a> Importer<'a> {
    pub fn start(me: &'a Me, store: &'a mut Store, language: Language) -> Result<Self, String> {
        let lock = store.lock_imports().map_err(|cause| cannot_save(store, &cause, language))?;
        let stored = store.slots();
        let mut importer = Self {
            summary: Summary::default(),
            me,
            store,
            language,
            known: Vec::new(),
            by_fingerprint: HashMap::new(),
            arrived: Vec::new(),
            _lock: lock,
        };
        stored.into_iter().for_each(|(slot, game)| _ = importer.remember(slot, game));
        Ok(importer)
    }

    /// Returns the game's index into `known`.
    fn remember(&mut self, slot: Slot, game: StoredGame) -> usize {
        let (fingerprint, occasion) = match &game {
            StoredGame::Played(saved) => {
                let info = games::info(saved, self.language);
                (Play::of(&saved.game().into()).fingerprint(), Occasion::new(&info, None))
            }
            StoredGame::Imported(Imported { fingerprint, players, outcome, date, .. }) => {
                let info =
                    Info { players: ByColor(players.clone()), result: outcome.clone(), ..Info::default() };
                (*fingerprint, Occasion::new(&info, date.clone()))
            }
        };
        self.by_fingerprint.entry(fingerprint).or_default().push(self.known.len());
        self.known.push(Known { slot, game, occasion });
        self.known.len() - 1
    }

    pub fn refuse(&mut self, name: &str, cause: String) {
        self.summary.failures.push(printable(say!(
            self.language,
            "cannot-import",
            game = name,
            cause = cause
        )));
    }

    /// Imports each game of a file. The error is that the store cannot be written.
    pub fn add_file(&mut self, name: &str, file: Result<Record, records::Error>) -> Result<(), String> {
        let language = self.language;
        let file = file.map_err(|cause| self.refuse(name, language.record_error(&cause)));
        let Ok(file) = file.map(Collection::from) else { return Ok(()) };
        for (index, record) in file.games().iter().enumerate() {
            let cause = match Reading::new(record).map(|reading| (reading.stages.moves().count(), reading)) {
                Ok((1..=MAX_MOVES, reading)) => {
                    self.add_game(&reading).map_err(|cause| cannot_save(self.store, &cause, language))?;
                    continue;
                }
                Ok((0, _)) => say!(language, "review-no-moves"),
                Ok(_) => say!(language, "review-too-long", most = MAX_MOVES),
                Err(cause) => language.record_error(&cause),
            };
            self.refuse(&language.game_in_file(name.into(), index, file.games().len()), cause);
        }
        Ok(())
    }

    fn add_game(&mut self, new: &Reading) -> io::Result<()> {
        let side = self.me.side(&new.info.players);
        let found = self.find(new);
        let (index, other_record) = match &found {
            Some((index, stored)) => (*index, self.keep_remarks(*index, stored, new)?),
            None => (self.store_new(new, side)?, None),
        };
        let Known { slot, game, .. } = &mut self.known[index];
        let changes_side = game.played().is_none() && side.is_some() && side != game.player();
        if changes_side && let StoredGame::Imported(imported) = game {
            imported.color = side.map(|color| color.name().into());
            self.store.change_side(slot, imported)?;
        }
        let (is_new, strangers) = (found.is_none(), None);
        self.summary.games.push(Arrival {
            number: 0,
            is_new,
            color: None,
            changes_side,
            strangers,
            other_record,
        });
        self.arrived.push(index);
        Ok(())
    }

    fn store_new(&mut self, new: &Reading, side: Option<Color>) -> io::Result<usize> {
        let imported = Imported {
            version: StoredGame::VERSION,
            fingerprint: new.play.fingerprint(),
            size: new.stages.last().size(),
            players: new.info.players.0.clone(),
            color: side.map(|color| color.name().into()),
            date: new.date.clone(),
            outcome: new.info.result.clone(),
            move_count: new.stages.moves().count(),
        };
        let slot = self.store.add_import(&imported, &new.sgf, new.record.original())?;
        Ok(self.remember(slot, StoredGame::Imported(imported)))
    }

    /// The index into `known` of the same game, with its stored record.
    fn find(&mut self, new: &Reading) -> Option<(usize, Record)> {
        let occasion = Occasion::new(&new.info, new.date.clone());
        self.by_fingerprint.get(&new.play.fingerprint())?.iter().find_map(|&index| {
            let known = &self.known[index];
            // Servers spell names differently, so in a long game the stones decide. That does not hold for a
            // played game, which may have taken all its stones from the record that it began from.
            let may_be_respelled = new.play.is_telling() && known.game.played().is_none();
            if !occasion.fits_date_of(&known.occasion)
                || !may_be_respelled && !occasion.fits_players_and_winner_of(&known.occasion)
            {
                return None;
            }
            let record = games::stored_record(self.store, &known.slot, &known.game, self.language).ok()?;
            let is_same = record.to_file().ok()? == new.sgf || Reading::new(&record).ok()?.play == new.play;
            is_same.then_some((index, record))
        })
    }

    /// Sees to it that the comments and variations of a second record of a game are not lost. If it has all that
    /// the `stored` one has, it takes its place. Returns where the other of the two has been kept.
    fn keep_remarks(&mut self, index: usize, stored: &Record, new: &Reading) -> io::Result<Option<PathBuf>> {
        let Known { slot, game, .. } = &self.known[index];
        let (Ok(old_remarks), Ok(new_remarks)) = (stored.remarks(), new.record.remarks()) else {
            return Ok(None);
        };
        if old_remarks.include(&new_remarks) {
            return Ok(None);
        }
        let may_replace = game.played().is_none() && new_remarks.include(&old_remarks);
        match Reading::new(stored).ok().filter(|old| may_replace && old.is_interchangeable_with(new)) {
            Some(old) => {
                let path = self.store.keep_copy(slot, &old.sgf)?;
                self.store.replace_record(slot, &new.sgf).map(|()| Some(path))
            }
            None => self.store.keep_copy(slot, &new.sgf).map(Some),
        }
    }

    /// Numbers the new games. If an import ends without this, they get their numbers when they are next listed.
    pub fn finish(mut self) -> Summary {
        let slots = self.known.iter_mut().map(|known| &mut known.slot);
        self.store.number_imports(slots.filter(|slot| slot.number == 0).collect());
        for (game, index) in self.summary.games.iter_mut().zip(self.arrived) {
            let known = &self.known[index];
            (game.number, game.color) = (known.slot.number, known.game.player());
            if let (StoredGame::Imported(imported), None) = (&known.game, game.color) {
                game.strangers = Some(ByColor(imported.players.clone()));
            }
        }
        self.summary
    }
}
