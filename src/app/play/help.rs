//! The help that a user can have during a game (hints, estimates and warnings), and what it costs.

use super::{GameScene, Phase, Question};
use crate::app::rating;
use crate::app::review::appraiser;
use crate::app::scene::Interruption;
use crate::app::text::say;
use crate::engine::HINTS_PER_GAME;
use crate::rules::Point;
use crate::study::review::{Cause, Look, Verdict};

/// The help that is given without being asked for. The user can switch each kind during the game.
#[derive(Clone, Copy)]
pub struct Assistance {
    pub points_out_atari: bool,
    /// Whether a blunder is followed by a warning, and by the offer to take it back.
    pub warns: bool,
}

/// The help that has been used in this game, apart from the hints, which the engine counts.
#[derive(Clone, Copy, Default)]
pub struct Used {
    pub undo: bool,
    pub estimates: u32,
    pub warnings: u32,
}

/// What the help has found out about the position on the board. It is forgotten with the next move.
#[derive(Default)]
pub struct Advice {
    pub hint: Option<Point>,
    pub estimate: Option<Look>,
    pub shows_estimate: bool,
    /// What the last move lost and why, if it was a blunder.
    pub blunder: Option<(f32, Vec<Cause>)>,
}

impl GameScene {
    /// The points that a win earns after this many hints. The first hint is free. Each further hint,
    /// each estimate and each warning costs a quarter, and an undo costs all.
    pub(super) fn prize(&self, hints: u8) -> u32 {
        let Used { undo, estimates, warnings } = self.used;
        let cost = u32::from(hints.saturating_sub(1)).saturating_add(estimates).saturating_add(warnings);
        let counts = !undo && self.computer.is_some() && self.from.is_none();
        rating::prize(self.engine.settings.profile) * u32::from(counts) * 4_u32.saturating_sub(cost) / 4
    }

    /// Whether a win would still earn points, so that help has a price.
    pub(super) fn has_points_at_stake(&self) -> bool {
        self.prize(self.engine.hints_used) > 0
    }

    pub(super) fn give_hint(&mut self, interruption: &mut Interruption) {
        let language = self.language;
        let Ok(mv) = self.engine.hint(self.engine.game().to_move(), interruption) else {
            self.phase = Phase::Playing;
            return self.news.push(say!(language, "no-hints-left"));
        };
        if interruption.happened {
            return self.engine.hints_used -= 1;
        }
        (self.phase, self.advice.hint) = (Phase::Playing, mv.point());
        self.save();
        self.news.push(say!(language, "hint", move = language.move_name(self.engine.game().size(), mv)));
        let used = self.engine.hints_used;
        if used < HINTS_PER_GAME && self.prize(used) > 0 {
            self.news.push(say!(language, "next-hint-costs", points = self.prize(used + 1)));
        }
    }

    /// Shows or hides the estimate. It is paid for only once in each position.
    pub(super) fn toggle_estimate(&mut self) {
        match self.advice.estimate {
            Some(_) => self.advice.shows_estimate ^= true,
            None => self.phase = Phase::WantsEstimate,
        }
    }

    pub(super) fn give_estimate(&mut self, interruption: &mut Interruption) {
        match appraiser(&self.engine, self.language)
            .map(|mut it| it.estimate(self.engine.game(), interruption))
        {
            Ok(None) => return,
            Ok(estimate) => {
                if self.has_points_at_stake() {
                    self.news.push(say!(self.language, "counts-as-help"));
                }
                (self.advice.estimate, self.advice.shows_estimate) = (estimate, true);
                self.used.estimates = self.used.estimates.saturating_add(1);
                self.save();
            }
            Err(cause) => self.news.push(cause),
        }
        self.phase = Phase::Playing;
    }

    pub(super) fn toggle_warnings(&mut self) {
        self.assistance.warns ^= true;
        self.tell(if self.assistance.warns { "warnings-on" } else { "warnings-off" });
        if self.assistance.warns && self.has_points_at_stake() {
            self.news.push(say!(self.language, "warnings-cost"));
        }
    }

    /// Judges the move that a person has just played, and asks whether to take it back if it was a
    /// blunder.
    pub(super) fn check_move(&mut self, interruption: &mut Interruption) {
        let game = self.engine.game();
        let blunder = Verdict::blunder(game.size());
        match appraiser(&self.engine, self.language).map(|mut it| it.verdict(game, blunder, interruption)) {
            Ok(None) => return,
            Ok(Some(Verdict { loss, causes, .. })) if loss >= blunder => {
                (self.advice.blunder, self.question) = (Some((loss, causes)), Some(Question::TakeBack));
                self.used.warnings = self.used.warnings.saturating_add(1);
                self.save();
            }
            Ok(Some(_)) => {}
            Err(cause) => self.news.push(cause),
        }
        self.phase = Phase::Playing;
    }
}
