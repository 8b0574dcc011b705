//! What a scene shows, as data that any front end can draw.

mod figures;
mod mark;
mod marking;

use std::sync::Arc;
use std::time::Duration;

pub use self::figures::{Analysis, Candidate, Graded, Timeline};
pub use self::mark::Mark;
use super::action::Action;
use super::review::Report;
use super::text::Language;
use crate::rules::{ByColor, Color, Game, Point, PointMap};

/// How long each board is shown while moves are played out.
pub const MOMENT: Duration = Duration::from_millis(900);

/// One side of a game.
pub struct Player {
    pub name: String,
    /// The opposing stones that this side has captured.
    pub prisoners: usize,
}

/// Where the user is in a lesson or in a run of problems. All numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The number of the lesson, if this is one.
    pub lesson: Option<usize>,
    pub step: usize,
    pub steps: usize,
}

/// How the user's last answer in a lesson or a problem was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Right,
    Wrong,
}

/// What kind of answer a scene is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// The user's choice of a point or of one of the actions.
    Choice,
    /// Only that the user has read what is shown. [`Action::Next`] then goes on, as the first action does.
    Pause,
    /// Nothing from the user: moves are being played out. The front end shows this board for about
    /// [`MOMENT`], and then sends [`Action::Next`] by itself.
    Moment,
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
    /// The two sides, in a game or a review.
    pub players: Option<ByColor<Player>>,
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
    /// The colour of the stone that choosing an empty point would place, if it would place one.
    pub places: Option<Color>,
    /// The empty points on which that stone may not go, each with the sentence that says why. A lesson
    /// lists none, as finding them is part of it.
    pub forbidden: Vec<(Point, String)>,
    /// The other possible answers.
    pub actions: Vec<Action>,
    /// The labels that differ here from the actions' usual ones. [`View::label`] takes them into account.
    pub labels: Vec<(Action, String)>,
    /// The actions that switch something on and off, and whether it is on.
    pub switches: Vec<(Action, bool)>,
    /// Whether the scene's thinking only refines what is shown, so that any action may interrupt it.
    pub is_live: bool,
    pub place: Option<Place>,
    pub feedback: Option<Feedback>,
    pub analysis: Option<Analysis>,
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
            players: None,
            sides: Vec::new(),
            status: Vec::new(),
            caution: None,
            ataris: Vec::new(),
            prompt: String::new(),
            waiting: Waiting::Choice,
            takes_points: false,
            places: None,
            forbidden: Vec::new(),
            actions: Vec::new(),
            labels: Vec::new(),
            switches: Vec::new(),
            is_live: false,
            place: None,
            feedback: None,
            analysis: None,
            timeline: None,
            review_progress: None,
            report: None,
        }
    }

    pub fn while_busy(&self, action: Action) -> WhileBusy {
        match action {
            Action::Quit => WhileBusy::Interrupts,
            _ if self.is_live => WhileBusy::Interrupts,
            _ if !self.actions.contains(&action) => WhileBusy::Dropped,
            Action::Undo | Action::Resign | Action::Review => WhileBusy::Interrupts,
            Action::Atari | Action::Warn => WhileBusy::Waits,
            _ => WhileBusy::Dropped,
        }
    }

    /// Says that choosing a point plays a stone for the side to move, and why that side may not play some
    /// of the empty points.
    pub fn offer_move(&mut self, language: Language) {
        let (game, mover) = (&self.game, self.game.to_move());
        let refusal = |point: Point| {
            let reason = game.check(mover, point.into()).err()?;
            Some((point, language.refusal(reason, &game.size().name(point))))
        };
        let empties = game.size().points().filter(|&point| game.board().is_empty(point));
        self.forbidden = empties.filter_map(refusal).collect();
        (self.takes_points, self.places) = (true, Some(mover));
    }

    /// Names the two sides, and gives them the prisoners that they have on this board.
    pub fn name_players(&mut self, name: impl Fn(Color) -> String) {
        let prisoners = self.game.prisoners();
        self.players =
            Some(ByColor::from_fn(|color| Player { name: name(color), prisoners: prisoners[color] }));
    }

    /// What to write on the button of an action.
    pub fn label(&self, action: Action, language: Language) -> String {
        let own = self.labels.iter().find(|(labelled, _)| *labelled == action);
        own.map_or_else(|| action.label(self.game.size(), language), |(_, label)| label.clone())
    }

    /// Whether the button of an action is pressed, or `None` if the action is no switch.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        self.switches.iter().find(|(switch, _)| *switch == action).map(|&(_, is_on)| is_on)
    }

    /// Each [kind](Mark::kind) of mark that is on the board, with its meaning.
    pub fn legend(&self, language: Language) -> Vec<(Mark, String)> {
        let mut legend: Vec<(Mark, String)> = Vec::new();
        for kind in self.game.size().points().filter_map(|point| self.marks[point]).map(Mark::kind) {
            if legend.iter().all(|(listed, _)| *listed != kind) {
                legend.push((kind, kind.meaning(language)));
            }
        }
        legend
    }

    /// The stones as lists, which a screen reader can follow.
    pub fn stone_lists(&self, language: Language) -> [String; 2] {
        let board = self.game.board();
        Color::BOTH
            .map(|color| format!("{}: {}", language.color(color), board.size().names(board.stones(color))))
    }
}
