//! When a game is worth giving up.

use crate::eval::Value;
use crate::rules::{Color, Game, Move};

/// The engine gives up on this many hopeless moves in a row.
const STREAK: usize = 3;

/// Whether a value leaves `color` less than this chance, and is more than a close loss.
pub fn is_hopeless(value: Value, color: Color, chance: f32) -> bool {
    value.win_of(color) < chance && value.lead_of(color) < -3.0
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
    use crate::rules::{Komi, Size};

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
