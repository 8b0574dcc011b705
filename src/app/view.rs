//! What a scene shows, as data that any front end can draw.

use std::sync::Arc;

use super::action::Action;
use super::review::Report;
use super::text::{Language, say};
use crate::eval::Ownership;
use crate::rules::{ByColor, Color, Count, Game, PointMap, PointSet};

/// A point is shown as one side's once its ownership, which runs from -1 to 1, is this far from 0.
const LIKELY: f32 = 0.5;

/// What is drawn on a point besides its stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    InAtari,
    Dead,
    Territory(Color),
    Hint,
    /// A stone that the text is about.
    Concerned,
    /// A move of a variation, with its number from 1 to 9.
    Numbered(Color, u8),
}

/// The course of a game that can be stepped through. A place on it is a number of moves played.
pub struct Timeline {
    /// Black's lead at each place.
    pub leads: Vec<f32>,
    /// The place that the board shows.
    pub at: usize,
    /// The places just after the mistakes, the worst first.
    pub mistakes: Vec<usize>,
}

/// What kind of answer a scene is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// The user's choice of a point or of one of the actions.
    Choice,
    /// Only [`Action::Next`], once the user has read what is shown.
    Pause,
    /// [`Action::Yes`] or [`Action::No`], to guard the last action against a slip of the hand. A front end
    /// in which nothing can slip may answer for the user.
    Confirmation,
    /// Nothing: the game is over, and the actions lead on to something new. For a front end without
    /// buttons, `offer` has the foremost of them as a question that takes yes or no.
    Finished { offer: Option<(String, Action)> },
}

/// What becomes of an action that the user takes while the scene is thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhileBusy {
    /// The thinking is stopped, and the action is handled at once.
    Interrupts,
    /// The action is handled when the thinking is done.
    Waits,
    /// The action is dropped, as it was meant for a board that is about to change.
    Dropped,
}

/// All that there is to see of a scene at one moment. Its texts are in the user's language.
pub struct View {
    pub title: String,
    pub game: Game,
    pub marks: PointMap<Option<Mark>>,
    /// Lines that are each about one colour, and are shown with a stone of it.
    pub sides: Vec<(Color, String)>,
    /// Lines on how things stand.
    pub status: Vec<String>,
    /// What a [`Waiting::Confirmation`] would warn of. A front end that answers those for the user shows
    /// this beforehand instead.
    pub caution: Option<String>,
    /// Lines on the groups that are in atari.
    pub ataris: Vec<String>,
    /// Says what is expected of the user.
    pub prompt: String,
    pub waiting: Waiting,
    /// Whether a point of the board is a possible answer.
    pub takes_points: bool,
    /// The other possible answers.
    pub actions: Vec<Action>,
    pub timeline: Option<Timeline>,
    /// How much of a review is done, in percent, while it is being computed.
    pub review_progress: Option<usize>,
    /// The whole review, while it is being explored.
    pub report: Option<Arc<Report>>,
}

impl View {
    pub fn new(title: String, game: Game) -> Self {
        Self {
            title,
            game,
            marks: PointMap::new(None),
            sides: Vec::new(),
            status: Vec::new(),
            caution: None,
            ataris: Vec::new(),
            prompt: String::new(),
            waiting: Waiting::Choice,
            takes_points: false,
            actions: Vec::new(),
            timeline: None,
            review_progress: None,
            report: None,
        }
    }

    pub fn while_busy(&self, action: Action) -> WhileBusy {
        match action {
            Action::Quit => WhileBusy::Interrupts,
            _ if !self.actions.contains(&action) => WhileBusy::Dropped,
            Action::Undo | Action::Resign | Action::Review => WhileBusy::Interrupts,
            Action::Atari | Action::Warn => WhileBusy::Waits,
            _ => WhileBusy::Dropped,
        }
    }

    pub fn mark(&mut self, points: &PointSet, mark: Mark) {
        points.iter().for_each(|point| self.marks[point] = Some(mark));
    }

    /// Marks the territory and the dead stones of a count.
    pub fn mark_count(&mut self, count: &Count, dead: &PointSet) {
        for &point in self.game.board().empties() {
            self.marks[point] = count.owner[point].map(Mark::Territory);
        }
        self.mark(dead, Mark::Dead);
    }

    /// Marks the likely territory and the stones that look dead, and counts those points for each side.
    pub fn mark_ownership(&mut self, ownership: &Ownership) -> ByColor<usize> {
        let (board, mut territory) = (self.game.board(), ByColor::<usize>::default());
        for point in board.size().points() {
            let share = if board.is_empty(point) {
                ownership[point]
            } else {
                board.chain_mean(point, |stone| ownership[stone])
            };
            let owner = Color::BOTH.into_iter().find(|color| color.sign() * share >= LIKELY);
            let owner = owner.filter(|&owner| board.stone(point) != Some(owner));
            self.marks[point] =
                owner.map(|owner| if board.is_empty(point) { Mark::Territory(owner) } else { Mark::Dead });
            owner.inspect(|&owner| territory[owner] += 1);
        }
        territory
    }

    /// A sentence that lists what can be typed.
    pub fn help(&self, language: Language) -> String {
        let size = self.game.size();
        let example = size.points().nth(size.area() / 2).filter(|_| self.takes_points);
        let point = example.map(|point| say!(language, "a-point", point = size.name(point)));
        let words: Vec<String> =
            point.into_iter().chain(self.actions.iter().map(|action| action.word(size, language))).collect();
        say!(language, "you-can-type", words = words.join(", "))
    }

    /// The stones as lists, which a screen reader can follow.
    pub fn stone_lists(&self, language: Language) -> [String; 2] {
        let board = self.game.board();
        Color::BOTH
            .map(|color| format!("{}: {}", language.color(color), board.size().names(board.stones(color))))
    }
}
