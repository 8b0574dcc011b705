//! Exploring a finished review: stepping through the game, and playing a position again.

mod trial;
mod view;

use std::sync::Arc;

use self::trial::Trial;
use crate::app::action::Action;
use crate::app::review::Report;
use crate::app::scene::Scene;
use crate::app::text::say;
use crate::app::view::View;
use crate::engine::Engine;
use crate::rules::Point;
use crate::search::Observer;
use crate::study::review::Mistake;

/// What is drawn on the board besides the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overlay {
    None,
    /// The better line, on the board before the move.
    Line,
    /// The points that the move gave away.
    Change,
    /// The likely territory of both sides.
    Territory,
}

/// The user's place in a review. It borrows an engine only to play a position again, and then replaces
/// that engine's game and level.
pub struct Explorer {
    report: Arc<Report>,
    /// How many moves are on the board.
    at: usize,
    overlay: Overlay,
    trial: Option<Trial>,
    /// Whether to offer [`Action::New`], which the game that owns this explorer handles.
    offers_new: bool,
    news: Vec<String>,
}

impl Explorer {
    /// Opens a review at its earliest mistake.
    pub fn new(report: Report, offers_new: bool) -> Self {
        let news = report.findings.mistakes.is_empty().then(|| say!(report.language, "no-mistakes"));
        let at = report.findings.mistakes.iter().map(|mistake| mistake.index + 1).min().unwrap_or(0);
        Self {
            report: report.into(),
            at,
            overlay: Overlay::None,
            trial: None,
            offers_new,
            news: news.into_iter().collect(),
        }
    }

    /// If the last move on the board is one of the mistakes, returns it with its rank, from 0.
    fn mistake(&self) -> Option<(usize, &Mistake)> {
        self.report.findings.mistakes.iter().enumerate().find(|(_, mistake)| mistake.index + 1 == self.at)
    }

    /// Shows the position after `at` moves. The better line is switched off, as it would hide the
    /// game's own moves.
    fn go_to(&mut self, at: usize) {
        self.at = at.min(self.report.findings.turns.len());
        if self.overlay == Overlay::Line {
            self.overlay = Overlay::None;
        }
    }

    /// Goes to the nearest mistake in that direction, wrapping around at the ends of the game.
    fn jump(&mut self, forward: bool) {
        let (language, at) = (self.report.language, self.at);
        let places = self.report.findings.mistakes.iter().map(|mistake| mistake.index + 1);
        let nearest = match forward {
            true => places.min_by_key(|&place| (place <= at, place)),
            false => places.max_by_key(|&place| (place < at, place)),
        };
        let Some(place) = nearest else { return self.news.push(say!(language, "no-mistakes")) };
        self.news.extend((forward && place <= at).then(|| say!(language, "explore-mistakes-end")));
        self.go_to(place);
    }

    fn go_to_number(&mut self, number: usize) {
        let (report, moves) = (&self.report, self.report.findings.turns.len());
        if number > moves {
            return self.news.push(say!(report.language, "explore-no-move", last = moves));
        }
        self.go_to(number);
    }

    /// Goes to the move that put a stone on this point: the latest so far, or else the first to come.
    fn go_to_stone(&mut self, point: Point) {
        let (report, turns) = (&self.report, &self.report.findings.turns);
        let is_there = |&index: &usize| turns[index].played == point.into();
        match (0..self.at).rev().find(is_there).or((self.at..turns.len()).find(is_there)) {
            Some(index) => self.go_to(index + 1),
            None => self.news.push(say!(
                report.language,
                "explore-no-stone",
                point = report.move_name(point.into())
            )),
        }
    }

    /// Lets the user replay the move on show. If that was the opponent's move, the user replays the
    /// answer to it.
    fn start_trial(&mut self) {
        let (turns, player) = (&self.report.findings.turns, self.report.subject.focus.color);
        let is_own = |&index: &usize| player.is_none_or(|player| player == turns[index].color);
        self.trial = Some(Trial::new(&self.report, self.at.checked_sub(1).filter(is_own).unwrap_or(self.at)));
    }

    pub fn handle(&mut self, action: Action) {
        if let Some(trial) = &mut self.trial {
            match action {
                Action::Review => self.trial = None,
                _ => trial.handle(action, &self.report, &mut self.news),
            }
            return;
        }
        match (action, self.overlay) {
            (Action::Next, _) => self.go_to(self.at + 1),
            (Action::Back | Action::Undo, _) => self.go_to(self.at.saturating_sub(1)),
            (Action::First, _) => self.go_to(0),
            (Action::Last, _) => self.go_to(usize::MAX),
            (Action::NextMistake, _) => self.jump(true),
            (Action::PreviousMistake, _) => self.jump(false),
            (Action::Number(number), _) => self.go_to_number(number),
            (Action::Point(point) | Action::Find(point), _) => self.go_to_stone(point),
            (Action::Line, Overlay::Line) | (Action::Territory, Overlay::Territory) => {
                self.overlay = Overlay::None
            }
            (Action::Line, _) => (self.at, self.overlay) = (self.at.max(1), Overlay::Line),
            (Action::Territory, Overlay::Change) => self.overlay = Overlay::Territory,
            (Action::Territory, _) => self.overlay = Overlay::Change,
            (Action::Try, _) => self.start_trial(),
            (Action::Square | Action::Review, _) => {}
            _ => self.news.push(say!(self.report.language, "not-now")),
        }
    }

    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub fn is_busy(&self) -> bool {
        self.trial.as_ref().is_some_and(Trial::is_busy)
    }

    pub fn think(&mut self, engine: &mut Engine, observer: &mut dyn Observer) {
        if let Some(trial) = &mut self.trial {
            trial.think(engine, &self.report, &mut self.news, observer);
        }
    }
}

/// An explorer as a scene of its own, for a review that does not follow a game.
pub struct Standalone<'a> {
    pub explorer: Explorer,
    pub engine: &'a mut Engine,
}

impl Scene for Standalone<'_> {
    fn view(&self) -> View {
        self.explorer.view()
    }

    fn take_news(&mut self) -> Vec<String> {
        self.explorer.take_news()
    }

    fn handle(&mut self, action: Action) {
        self.explorer.handle(action);
    }

    fn is_busy(&self) -> bool {
        self.explorer.is_busy()
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        self.explorer.think(self.engine, observer);
    }
}
