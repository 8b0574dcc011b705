//! How a new game starts.

use crate::app::games;
use crate::app::rating::{Handicap, Ratings};
use crate::app::store::{Opponent, SavedGame};
use crate::app::text::{Language, say};
use crate::engine::Profile;
use crate::records::Record;
use crate::rules::{Color, Game, Komi, Move, Rules, Size, handicap};

#[derive(Clone)]
pub struct Setup {
    pub start: Game,
    /// Whether the start is a position from a record.
    pub is_from_record: bool,
    pub computer: Option<Opponent>,
}

impl Setup {
    /// A game for two players, with so many handicap `stones`. A handicap of 1 means that Black moves
    /// first with a komi of 0.5. The error is a message for the user.
    pub fn new(
        size: Size,
        rules: Option<Rules>,
        komi: Option<Komi>,
        stones: usize,
        language: Language,
    ) -> Result<Self, String> {
        let rules = rules.unwrap_or(Rules::CHINESE);
        let komi = komi.unwrap_or(if stones == 0 { rules.usual_komi } else { Komi::HANDICAP });
        let most = (size.area() / 4).max(1);
        let start = match stones {
            0 | 1 => Some(Game::new(size, komi)),
            _ => handicap::free_game(size, komi, stones).filter(|_| stones <= most),
        };
        let mut start = start
            .ok_or_else(|| say!(language, "too-much-handicap", size = size.dimensions(), most = most))?;
        start.rules = rules;
        Ok(Self { start, is_from_record: false, computer: None })
    }

    /// The game that the lessons lead to: Black against `easy` on 9x9.
    pub fn first_game() -> Self {
        let start = Game::new(Size::NINE, Rules::CHINESE.usual_komi);
        Self { start, is_from_record: false, computer: None }.against_computer(Some(Profile::EASY), None)
    }

    /// Lets the computer take one side. Without a `level`, it follows the user's results. Without a `color`,
    /// the user takes Black, or in a position from a record the side to move.
    pub fn against_computer(self, level: Option<Profile>, color: Option<Color>) -> Self {
        let color = color.unwrap_or(if self.is_from_record { self.start.to_move() } else { Color::Black });
        let computer =
            Opponent { level: level.unwrap_or(Profile::EASY), color: !color, auto: level.is_none() };
        Self { computer: Some(computer), ..self }
    }

    /// If the computer follows the user's results, gives it the level that makes this game even.
    pub fn matched_to(mut self, ratings: &Ratings) -> Self {
        if let Some(computer) = self.computer.as_mut().filter(|computer| computer.auto) {
            computer.level = ratings.opponent(&self.start, !computer.color);
        }
        self
    }

    /// The handicap that `auto` offers. A user who has chosen a handicap, a komi or a position gets no offer.
    pub fn handicap_due(&self, ratings: &Ratings) -> Option<Handicap> {
        let Self { start, is_from_record, computer } = self;
        let is_even = !is_from_record && start.setup().is_empty() && start.komi == start.rules.usual_komi;
        ratings
            .handicap_due(start.size())
            .filter(|_| is_even && computer.is_some_and(|computer| computer.auto))
    }

    /// The same board and rules, against `auto` and with a handicap.
    pub fn with_handicap(&self, handicap: Handicap, language: Language) -> Self {
        Self::new(self.start.size(), Some(self.start.rules), None, handicap.stones, language)
            .expect("a handicap that is due fits the board")
            .against_computer(None, Some(handicap.user))
    }

    /// A game for two players, from the end of a record or from just before move number `before`. The
    /// passes that ended the record are left out, or there would be nothing to play.
    pub fn from_record(
        record: &Record,
        before: Option<usize>,
        rules: Option<Rules>,
        komi: Option<Komi>,
        language: Language,
    ) -> Result<Self, String> {
        let mut start = games::read(record, before, rules).map_err(|cause| language.record_error(&cause))?;
        let last = record.count_moves();
        match before {
            Some(0) => return Err(say!(language, "record-no-move-0")),
            Some(before) if before > last + 1 => return Err(say!(language, "record-too-short", last = last)),
            _ => {}
        }
        if start.passes() >= 2 {
            while start.last_move().is_some_and(|(_, mv)| mv == Move::Pass) {
                start.undo();
            }
        }
        start.komi = komi.unwrap_or(start.komi);
        Ok(Self { start, is_from_record: true, computer: None })
    }

    /// A new game on the same terms as a stored one.
    pub fn like(saved: &SavedGame) -> Self {
        let start = saved.start().expect("the store has checked it");
        Self { start, is_from_record: saved.from.is_some(), computer: saved.opponent() }
    }
}
