//! The help that a player can have during a game, and what it costs.

use super::{Phase, Question, Table};
use crate::engine::HINTS_PER_GAME;
use crate::rules::Point;
use crate::study::review::{Cause, Look, Verdict};
use crate::terminal::messages::say;
use crate::terminal::review::appraiser;
use crate::terminal::scene::Patience;
use crate::terminal::standing;

/// What has been used in this game. The engine counts the hints.
#[derive(Clone, Copy, Default)]
pub struct Used {
    pub undo: bool,
    pub estimates: u32,
    pub warnings: u32,
}

/// What is known about the position on the board, and is forgotten with the next move.
#[derive(Default)]
pub struct Advice {
    pub hint: Option<Point>,
    pub estimate: Option<Look>,
    pub shows_estimate: bool,
    /// What the last move lost and why, if it was a blunder.
    pub blunder: Option<(f32, Vec<Cause>)>,
}

impl Table {
    /// What a win earns after this many hints. The second and the third each cost a quarter, and so
    /// does every estimate and every warning.
    pub(super) fn prize(&self, hints: u8) -> u32 {
        let Used { undo, estimates, warnings } = self.used;
        let cost = u32::from(hints.saturating_sub(1)).saturating_add(estimates).saturating_add(warnings);
        let counts = !undo && self.computer.is_some() && self.from.is_none();
        standing::prize(self.engine.settings.profile) * u32::from(counts) * 4_u32.saturating_sub(cost) / 4
    }

    pub(super) fn give_hint(&mut self, patience: &mut Patience) {
        let language = self.language;
        let Ok(mv) = self.engine.hint(self.engine.game().to_move(), patience) else {
            self.phase = Phase::Playing;
            return self.news.push(say!(language, "no-hints-left"));
        };
        if patience.exhausted {
            return self.engine.hints_used -= 1;
        }
        (self.phase, self.advice.hint) = (Phase::Playing, mv.point());
        self.save(None);
        self.news.push(say!(language, "hint", move = language.move_name(self.engine.game().size(), mv)));
        let used = self.engine.hints_used;
        if used < HINTS_PER_GAME && self.prize(used) > 0 {
            self.news.push(say!(language, "next-hint-costs", points = self.prize(used + 1)));
        }
    }

    /// A second look at the same estimate is free.
    pub(super) fn toggle_estimate(&mut self) {
        match self.advice.estimate {
            Some(_) => self.advice.shows_estimate ^= true,
            None => self.phase = Phase::WantsEstimate,
        }
    }

    pub(super) fn give_estimate(&mut self, patience: &mut Patience) {
        match appraiser(&self.engine, self.language).map(|mut it| it.estimate(self.engine.game(), patience)) {
            Ok(None) => return,
            Ok(estimate) => {
                if self.prize(self.engine.hints_used) > 0 {
                    self.news.push(say!(self.language, "counts-as-help"));
                }
                (self.advice.estimate, self.advice.shows_estimate) = (estimate, true);
                self.used.estimates = self.used.estimates.saturating_add(1);
                self.save(None);
            }
            Err(cause) => self.news.push(cause),
        }
        self.phase = Phase::Playing;
    }

    pub(super) fn toggle_warnings(&mut self) {
        self.warns ^= true;
        self.news.push(self.language.text(if self.warns { "warnings-on" } else { "warnings-off" }));
        if self.warns && self.prize(self.engine.hints_used) > 0 {
            self.news.push(say!(self.language, "warnings-cost"));
        }
    }

    /// Looks at the move that a person has just played.
    pub(super) fn check_move(&mut self, patience: &mut Patience) {
        let game = self.engine.game();
        let blunder = Verdict::blunder(game.size());
        match appraiser(&self.engine, self.language).map(|mut it| it.verdict(game, blunder, patience)) {
            Ok(None) => return,
            Ok(Some(Verdict { loss, causes, .. })) if loss >= blunder => {
                (self.advice.blunder, self.question) = (Some((loss, causes)), Some(Question::TakeBack));
                self.used.warnings = self.used.warnings.saturating_add(1);
                self.save(None);
            }
            Ok(Some(_)) => {}
            Err(cause) => self.news.push(cause),
        }
        self.phase = Phase::Playing;
    }
}
