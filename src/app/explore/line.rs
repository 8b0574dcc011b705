//! A line of the user's own, with stones for both sides, which starts at a position of the game.

use crate::app::action::Action;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View};
use crate::records::Variation;
use crate::rules::{Color, Game, Move};
use crate::study::review::Stages;

pub struct Line {
    /// How many moves of the game come before it.
    pub start: usize,
    pub game: Game,
    /// The moves that `game` had when the line began.
    given_moves: usize,
    /// The moves that have been taken back and can be played again, the next one last.
    undone: Vec<(Color, Move)>,
}

impl Line {
    pub fn new(stages: &Stages, start: usize) -> Self {
        let game = stages.before(start);
        let given_moves = game.moves().len();
        Self { start, given_moves, game, undone: Vec::new() }
    }

    fn moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.game.moves().skip(self.given_moves)
    }

    pub fn is_empty(&self) -> bool {
        self.game.moves().len() == self.given_moves
    }

    /// Plays for the side to move. The error says why the move is forbidden.
    pub fn play(&mut self, mv: Move, language: Language) -> Result<(), String> {
        let played = self.game.play(self.game.to_move(), mv).map(|()| self.undone.clear());
        played.map_err(|reason| language.refusal(reason, &self.game.size().name(mv)))
    }

    /// Takes the last move back. The line must have one.
    pub fn undo(&mut self) {
        self.undone.extend(self.game.undo());
    }

    pub fn redo(&mut self) {
        if let Some((color, mv)) = self.undone.pop() {
            self.game.play(color, mv).expect("it has been played in this position");
        }
    }

    /// The line as an alternative to the move at which it leaves the game, or `None` if it never does.
    pub fn variation(&self, stages: &Stages) -> Option<Variation> {
        let (played, mut moves): (Vec<_>, Vec<_>) = (stages.moves().collect(), self.moves().collect());
        // The line has not seen any stones that the record sets up later, so it cannot follow the game past them.
        let is_shared = |&(index, mv): &(usize, &(Color, Move))| {
            played.get(index) == Some(mv)
                && stages.after(index + 1).board().hash() == stages.before(index + 1).board().hash()
        };
        let shared = (self.start..).zip(&moves).take_while(is_shared).count();
        if shared == moves.len() {
            return None;
        }
        // In SGF, moves after the last would become part of the game. So their variation repeats that move.
        let index = (self.start + shared).min(played.len() - 1);
        moves.splice(..shared, played[index..self.start + shared].iter().copied());
        Some(Variation { number: index + 1, moves })
    }

    pub fn view(&self, language: Language) -> View {
        let (mover, board) = (self.game.to_move(), self.game.board());
        let mut view = View::new(say!(language, "title-line", number = self.start), self.game.clone());
        for ((color, mv), number) in self.moves().zip(1..=u8::MAX) {
            let standing = mv.point().filter(|&point| board.stone(point) == Some(color));
            standing.inspect(|&point| view.marks[point] = Some(Mark::Numbered(color, number)));
        }
        view.prompt = say!(language, "line-to-move", color = language.color(mover));
        view.status.extend((!self.is_empty()).then(|| language.last_move(&self.game)));
        use Action::*;
        view.actions =
            vec![Pass, Undo, Side(Color::Black), Side(Color::White), Candidates, Territory, Keep, Review];
        view.labels = vec![(Review, say!(language, "label-to-the-game"))];
        for color in Color::BOTH {
            view.labels.push((Side(color), say!(language, "label-side", color = language.color(color))));
            view.switches.push((Side(color), color == mover));
        }
        view.offer_move(language);
        view
    }
}
