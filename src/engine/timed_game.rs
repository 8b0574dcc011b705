//! The game that is being played: its moves, its clocks, and where it went on after two passes.

use super::clock::TimeManager;
use crate::rules::{ByColor, Color, Game, Illegal, Move, Rules};

pub struct TimedGame {
    pub game: Game,
    pub clocks: ByColor<TimeManager>,
    /// The numbers of moves at which the players chose to play on.
    resumed_at: Vec<usize>,
}

impl TimedGame {
    pub fn new(game: Game) -> Self {
        Self { game, clocks: ByColor::default(), resumed_at: Vec::new() }
    }

    /// Replaces the position, and leaves the rules and the clocks as they are.
    pub fn set_up(&mut self, mut game: Game) {
        game.rules = self.game.rules;
        self.game = game;
        self.resumed_at.clear();
    }

    /// Plays all the moves or none.
    pub fn play_all(&mut self, rules: Rules, moves: &[(Color, Move)]) -> Result<(), Illegal> {
        let to_move = self.game.to_move();
        for (played, &(color, mv)) in moves.iter().enumerate() {
            if let Err(reason) = self.game.play_under(rules, color, mv) {
                (0..played).for_each(|_| _ = self.game.undo());
                self.game.set_to_move(to_move);
                return Err(reason);
            }
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let undone = self.game.undo()?;
        self.resumed_at.retain(|&at| at <= self.game.moves().len());
        Some(undone)
    }

    /// The latest passes in a row. Those before `resume` do not count.
    pub fn passes(&self) -> usize {
        self.game.passes().min(self.game.moves().len() - self.resumed_at.last().unwrap_or(&0))
    }

    pub fn resume(&mut self) {
        self.resumed_at.push(self.game.moves().len());
    }

    pub fn resumed_at(&self) -> &[usize] {
        &self.resumed_at
    }

    /// The game as it stood when it last went on after two passes, by `resume` or with a stone.
    pub fn last_resumption(&self) -> Option<Game> {
        let is_pass: Vec<bool> = self.game.moves().map(|(_, mv)| mv == Move::Pass).collect();
        let by_a_stone = is_pass.windows(3).rposition(|moves| moves == [true, true, false]).map(|at| at + 2);
        let moves = by_a_stone.max(self.resumed_at.last().copied())?;
        Some(self.game.after(moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram;

    fn play(timed: &mut TimedGame, names: &str) -> Result<(), Illegal> {
        let colors = [timed.game.to_move(), !timed.game.to_move()].into_iter().cycle();
        let moves = names.split(' ').map(|name| timed.game.size().parse_move(name).unwrap());
        timed.play_all(Rules::CHINESE, &colors.zip(moves).collect::<Vec<_>>())
    }

    fn start() -> TimedGame {
        TimedGame::new(diagram::game(
            ". X O
             . X O
             . . .",
        ))
    }

    #[test]
    fn a_refused_move_takes_back_those_sent_with_it() {
        let mut timed = start();
        assert_eq!(play(&mut timed, "A1 pass B2"), Err(Illegal::Occupied));
        assert_eq!((timed.game.moves().len(), timed.game.to_move()), (0, Color::Black));
    }

    #[test]
    fn play_goes_on_by_a_stone_or_by_request_until_that_is_taken_back() {
        let mut timed = start();
        let state =
            |timed: &TimedGame| (timed.passes(), timed.last_resumption().map(|game| game.moves().len()));
        play(&mut timed, "pass pass").unwrap();
        assert_eq!(state(&timed), (2, None));
        play(&mut timed, "A1 pass pass").unwrap();
        assert_eq!(state(&timed), (2, Some(2)));
        timed.resume();
        assert_eq!(state(&timed), (0, Some(5)));
        timed.undo();
        assert_eq!(state(&timed), (1, Some(2)));
    }
}
