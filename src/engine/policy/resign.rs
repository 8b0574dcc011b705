//! Decides when to resign.

use std::collections::VecDeque;

use super::{Reason, Turn};
use crate::engine::{Method, Query};
use crate::eval::Value;
use crate::rules::{Color, Game, Move, Size};
use crate::search::tuning;

/// The engine gives up on this many hopeless moves in a row.
const STREAK: usize = 3;
/// How many hopeless turns are remembered. It is enough for a host that switches between many games.
const REMEMBERED: usize = 256;
/// Without a model, a resignation needs a search of at least this many simulations by a network.
const SECOND_LOOK: u64 = 200;
/// The win rate from which a network needs no second look to play on.
const HOPEFUL: f32 = 0.15;

/// Whether `color` is behind, and by more than a close loss.
fn is_behind(value: Value, color: Color) -> bool {
    value.win_of(color) < 0.5 && value.lead_of(color) < -3.0
}

/// The network leaves a few percent even to a routed side, so a large deficit counts as well.
fn is_hopeless(value: Value, color: Color, size: Size) -> bool {
    let allowance = if is_rout(value, color, size) { 0.06 } else { 0.0 };
    is_behind(value, color) && value.win_of(color) < tuning().hopeless + allowance
}

fn is_rout(value: Value, color: Color, size: Size) -> bool {
    -value.lead_of(color) > size.area() as f32 / 4.0
}

impl Turn<'_> {
    /// Whether the level's search, and a strong one after it, leave the mover no hope.
    pub fn is_hopeless(&mut self) -> bool {
        let (mover, size) = (self.position.to_move, self.position.board.size());
        let Some(((_, reason), report)) = &self.searched else { return false };
        // The search does not see what these moves are for, so its value says nothing.
        if matches!(reason, Reason::Race | Reason::Mirror) {
            return false;
        }
        let (mut value, own) = (report.best().value, self.query());
        // People play on for far longer than a model would, and whoever took a handicap may still lose a lead.
        let is_human = self.terms.selection.imitates(report) || self.terms.profile.rank.is_some();
        if (is_human || stones_given(self.game, mover) >= 2) && !is_rout(value, mover, size) {
            return false;
        }
        // However short its search, a model needs no second look.
        if own.method == Method::Model {
            return is_hopeless(value, mover, size) && self.observer.go_on();
        }
        if !is_behind(value, mover) || own.method != Method::Playouts && value.win_of(mover) >= HOPEFUL {
            return false;
        }
        // Playouts keep hoping in fights that the network can read, so it has the last word.
        let method = self.networks().checking(self.terms.profile.method, size);
        if own.method != method || report.simulations < SECOND_LOOK {
            let limits = self.budget.for_a_check(SECOND_LOOK);
            let query = Query::new(self.position, method, limits, own.seed);
            value = self.player.aside.search(query, &mut || self.observer.go_on()).best().value;
        }
        is_hopeless(value, mover, size) && self.observer.go_on()
    }
}

/// The latest turns that looked hopeless. They go by the position, so they outlast a host that sets the
/// game up again before each move.
#[derive(Default)]
pub struct Prospects(VecDeque<(usize, u64)>);

impl Prospects {
    /// Notes `color`'s turn, and returns whether it is time to resign.
    pub fn note(&mut self, game: &Game, color: Color, hopeless: bool) -> bool {
        let turn = |game: &Game| (game.moves().len(), game.position(color).key());
        let now = turn(game);
        self.0.retain(|&noted| noted != now);
        if !hopeless {
            return false;
        }
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(now);
        let mut earlier = game.clone();
        let mut was_hopeless = |_| {
            std::iter::from_fn(|| earlier.undo()).any(|(mover, _)| mover == color)
                && self.0.contains(&turn(&earlier))
        };
        (1..STREAK).all(&mut was_hopeless) && !is_too_early(game, color)
    }
}

/// The colours of the stones that were played.
fn played(game: &Game) -> impl Iterator<Item = Color> {
    game.moves().filter(|&(_, mv)| mv != Move::Pass).map(|(color, _)| color)
}

/// By how many stones the opponent led before `color` first played, however the host sent them.
fn stones_given(game: &Game, color: Color) -> usize {
    let own = game.setup().iter().filter(|&&(owner, _)| owner == color).count();
    let opposing = game.setup().len() - own + played(game).take_while(|&owner| owner != color).count();
    opposing.saturating_sub(own)
}

/// Whoever gave a handicap starts out lost, and needs most of the game to catch up.
fn is_too_early(game: &Game, color: Color) -> bool {
    let given = stones_given(game, color);
    let (stones, area) = (game.setup().len() + played(game).count(), game.size().area());
    if given >= 2 { stones < given.min(area / 8) + area * 6 / 10 } else { stones < area / 3 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Komi;

    /// Black's `head_start` stones, then both in turn from their own ends of the board.
    fn game(head_start: usize, pairs: usize) -> Game {
        let points: Vec<_> = Size::NINE.points().collect();
        let mut game = Game::new(Size::NINE, Komi::STANDARD);
        for number in 0..head_start + pairs {
            if number >= head_start {
                game.play(Color::White, points[80 - (number - head_start)].into()).unwrap();
            }
            game.play(Color::Black, points[number].into()).unwrap();
        }
        game
    }

    /// For White's turns from this point of the game on, each set up anew.
    fn verdicts(head_start: usize, pairs: usize, hopeless: &[bool]) -> Vec<bool> {
        let mut prospects = Prospects::default();
        let note = |(pairs, &hopeless)| prospects.note(&game(head_start, pairs), Color::White, hopeless);
        (pairs..).zip(hopeless).map(note).collect()
    }

    #[test]
    fn a_small_chance_is_given_up_only_in_a_rout() {
        let hopeless = |win, lead| is_hopeless(Value { win, lead }, Color::Black, Size::NINE);
        assert!(hopeless(0.01, -5.0) && hopeless(0.05, -40.0));
        assert!(!hopeless(0.0, -1.5) && !hopeless(0.05, -10.0) && !hopeless(0.2, -40.0));
    }

    #[test]
    fn it_takes_three_hopeless_turns_in_a_row() {
        let expected = [false, false, false, false, false, true];
        assert_eq!(verdicts(1, 20, &[true, true, false, true, true, true]), expected);
    }

    #[test]
    fn neither_the_opening_nor_a_handicap_is_a_reason() {
        assert_eq!(verdicts(1, 8, &[true; 3]), [false; 3]);
        assert_eq!(verdicts(4, 20, &[true; 3]), [false; 3]);
        assert_eq!(verdicts(4, 30, &[true; 3]), [false, false, true]);
    }
}
