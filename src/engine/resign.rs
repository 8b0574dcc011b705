//! When a game is worth giving up.

use crate::eval::Value;
use crate::rules::{Color, Game, Move, Size};

/// The engine gives up on this many hopeless moves in a row.
const STREAK: usize = 3;

/// Whether `color` is behind, and by more than a close loss.
pub fn is_behind(value: Value, color: Color) -> bool {
    value.win_of(color) < 0.5 && value.lead_of(color) < -3.0
}

/// The network leaves a few percent even to a routed side, so a large deficit counts as well.
pub fn is_hopeless(value: Value, color: Color, size: Size) -> bool {
    let is_rout = -value.lead_of(color) > size.area() as f32 / 4.0;
    is_behind(value, color) && value.win_of(color) < if is_rout { 0.08 } else { 0.02 }
}

/// How the engine saw each of its own turns.
#[derive(Default)]
pub struct Prospects(Vec<Turn>);

struct Turn {
    number: usize,
    color: Color,
    hopeless: bool,
}

impl Prospects {
    pub fn forget_from(&mut self, number: usize) {
        self.0.retain(|turn| turn.number < number);
    }

    /// Notes this turn, and returns whether it is time to resign.
    pub fn note(&mut self, game: &Game, color: Color, hopeless: bool) -> bool {
        self.0.push(Turn { number: game.moves().len(), color, hopeless });
        let own_turns = self.0.iter().rev().filter(|turn| turn.color == color);
        own_turns.take(STREAK).filter(|turn| turn.hopeless).count() == STREAK && !is_too_early(game, color)
    }
}

/// Whoever gave a handicap starts out lost, and needs most of the game to catch up.
fn is_too_early(game: &Game, color: Color) -> bool {
    let setup = || game.setup().iter().map(|&(color, _)| color);
    let played = || game.moves().filter(|&(_, mv)| mv != Move::Pass).map(|(color, _)| color);
    let placed_first = setup().filter(|&owner| owner != color).count()
        + played().take_while(|&owner| owner != color).count();
    let head_start = placed_first.saturating_sub(setup().filter(|&owner| owner == color).count());
    let (stones, area) = (setup().count() + played().count(), game.size().area());
    if head_start >= 2 { stones < head_start.min(area / 8) + area * 6 / 10 } else { stones < area / 3 }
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

    fn verdicts(game: &Game, hopeless: &[bool]) -> Vec<bool> {
        let mut prospects = Prospects::default();
        hopeless.iter().map(|&hopeless| prospects.note(game, Color::White, hopeless)).collect()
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
        assert_eq!(verdicts(&game(1, 20), &[true, true, false, true, true, true]), expected);
    }

    #[test]
    fn neither_the_opening_nor_a_handicap_is_a_reason() {
        assert_eq!(verdicts(&game(1, 8), &[true; 3]), [false; 3]);
        assert_eq!(verdicts(&game(4, 20), &[true; 3]), [false; 3]);
        assert_eq!(verdicts(&game(4, 30), &[true; 3]), [false, false, true]);
    }
}
