//! Exploring a review, also while it is being computed: stepping through the game, putting down stones of
//! one's own with live candidates, and playing a position again.

mod line;
mod live;
mod scene;
#[cfg(test)]
mod tests;
mod trial;
mod view;

use std::sync::Arc;

use self::line::Line;
use self::live::Live;
pub use self::scene::ReviewScene;
use self::trial::Trial;
use crate::app::action::Action;
use crate::app::review::{Pending, Report, Source, Subject};
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::engine::Engine;
use crate::rules::{Color, Move, Point};
use crate::search::Observer;

/// What is drawn on the board besides the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overlay {
    None,
    /// The better line, on the board before the move.
    Better,
    /// The points that the move gave away.
    Change,
    /// The likely territory of both sides.
    Territory,
}

/// The user's place in a review. It borrows an engine to think. To play a position again, it replaces that
/// engine's game and level.
pub struct Explorer {
    /// Whether to offer [`Action::New`], which the game that owns this explorer handles.
    pub offers_new: bool,
    subject: Subject,
    /// The moves of the game.
    moves: Vec<(Color, Move)>,
    language: Language,
    /// The review, until it is done.
    pending: Option<Box<Pending>>,
    /// There is one as soon as every position has been searched. It lists no mistakes until the review is done.
    report: Option<Arc<Report>>,
    /// How many moves of the game are on the board.
    at: usize,
    /// Whether the user has done anything yet. If not, the end of the review leads to the first mistake.
    is_touched: bool,
    overlay: Overlay,
    line: Option<Line>,
    live: Live,
    candidates_in_game: bool,
    candidates_in_line: bool,
    trial: Option<Trial>,
    news: Vec<String>,
}

impl Explorer {
    fn of(subject: Subject, language: Language) -> Self {
        Self {
            offers_new: false,
            moves: subject.stages.moves().collect(),
            subject,
            language,
            pending: None,
            report: None,
            at: 0,
            is_touched: false,
            overlay: Overlay::None,
            line: None,
            live: Live::default(),
            candidates_in_game: false,
            candidates_in_line: true,
            trial: None,
            news: Vec::new(),
        }
    }

    /// Opens a finished review at its earliest mistake.
    pub fn new(report: Arc<Report>) -> Self {
        let mut explorer = Self::of(report.subject.clone(), report.language);
        explorer.finish(report);
        explorer
    }

    /// Opens a review that [`think`](Self::think) has yet to compute, at the start of the game.
    pub fn running(pending: Pending, language: Language) -> Self {
        let subject = pending.subject.clone();
        Self { pending: Some(pending.into()), ..Self::of(subject, language) }
    }

    fn finish(&mut self, report: Arc<Report>) {
        let earliest = report.findings.mistakes.iter().map(|mistake| mistake.index + 1).min();
        if self.is_touched {
            self.tell("explore-done");
        } else {
            self.at = earliest.unwrap_or(0);
        }
        if earliest.is_none() {
            self.tell("no-mistakes");
        }
        (self.pending, self.report) = (None, Some(report));
    }

    /// The review, once it is done.
    pub fn finished(&self) -> Option<&Arc<Report>> {
        self.report.as_ref().filter(|_| self.pending.is_none())
    }

    /// Adds a message without placeholders to the news.
    fn tell(&mut self, id: &str) {
        self.news.push(self.language.text(id));
    }

    /// Shows the position after `at` moves. The better line is switched off, as it would hide the
    /// game's own moves.
    fn go_to(&mut self, at: usize) {
        (self.at, self.line) = (at.min(self.moves.len()), None);
        if self.overlay == Overlay::Better {
            self.overlay = Overlay::None;
        }
    }

    /// Goes to the nearest mistake in that direction, wrapping around at the ends of the game.
    fn jump(&mut self, forward: bool) {
        let (Some(report), at) = (self.finished(), self.at) else { return self.tell("explore-not-yet") };
        let places = report.findings.mistakes.iter().map(|mistake| mistake.index + 1);
        let nearest = match forward {
            true => places.min_by_key(|&place| (place <= at, place)),
            false => places.max_by_key(|&place| (place < at, place)),
        };
        let Some(place) = nearest else { return self.tell("no-mistakes") };
        if forward && place <= at {
            self.tell("explore-mistakes-end");
        }
        self.go_to(place);
    }

    fn go_to_number(&mut self, number: usize) {
        if number > self.moves.len() {
            return self.news.push(say!(self.language, "explore-no-move", last = self.moves.len()));
        }
        self.go_to(number);
    }

    /// Goes to the move that put a stone on this point: the latest so far, or else the first to come.
    fn go_to_stone(&mut self, point: Point) {
        let is_there = |&index: &usize| self.moves[index].1 == point.into();
        match (0..self.at).rev().find(is_there).or((self.at..self.moves.len()).find(is_there)) {
            Some(index) => self.go_to(index + 1),
            None => {
                let point = self.subject.stages.last().size().name(point);
                self.news.push(say!(self.language, "explore-no-stone", point = point));
            }
        }
    }

    /// Lets the user replay the move on show. If that was the opponent's move, the user replays the
    /// answer to it.
    fn start_trial(&mut self) {
        let Some(report) = self.finished() else { return self.tell("explore-not-yet") };
        let is_own = |&index: &usize| self.subject.focus.color.is_none_or(|own| own == self.moves[index].0);
        self.trial = Some(Trial::new(report, self.at.checked_sub(1).filter(is_own).unwrap_or(self.at)));
    }

    /// A line that starts with the board on show. If that shows the better line, those are its first moves.
    fn new_line(&self) -> Line {
        let Some(report) = self.report.as_ref().filter(|_| self.overlay == Overlay::Better) else {
            return Line::new(&self.subject.stages, self.at);
        };
        let mut line = Line::new(&self.subject.stages, self.at - 1);
        _ = report.findings.before(self.at - 1).line.iter().try_for_each(|&mv| line.play(mv, self.language));
        line
    }

    fn enter(&mut self, line: Line) {
        self.line = Some(line);
        if self.overlay != Overlay::Territory {
            self.overlay = Overlay::None;
        }
    }

    /// A move in a position of the game starts a line, unless it is the game's own next move.
    fn branch_off(&mut self, mv: Move) {
        if self.overlay != Overlay::Better && self.moves.get(self.at).is_some_and(|next| next.1 == mv) {
            return self.go_to(self.at + 1);
        }
        let mut line = self.new_line();
        match line.play(mv, self.language) {
            Ok(()) => self.enter(line),
            Err(refusal) => self.news.push(refusal),
        }
    }

    fn handle_in_game(&mut self, action: Action) {
        match (action, self.overlay) {
            (Action::Next, _) => self.go_to(self.at + 1),
            (Action::Back | Action::Undo, _) => self.go_to(self.at.saturating_sub(1)),
            (Action::First, _) => self.go_to(0),
            (Action::Last, _) => self.go_to(usize::MAX),
            (Action::NextMistake, _) => self.jump(true),
            (Action::PreviousMistake, _) => self.jump(false),
            (Action::Number(number), _) => self.go_to_number(number),
            (Action::Find(point), _) | (Action::Point(point), Overlay::Better) => self.go_to_stone(point),
            (Action::Point(point), _) if self.subject.stages.after(self.at).board().is_empty(point) => {
                self.branch_off(point.into())
            }
            (Action::Point(point), _) => self.go_to_stone(point),
            (Action::Pass, _) => self.branch_off(Move::Pass),
            (Action::Explore, _) => self.enter(self.new_line()),
            (Action::Candidates, Overlay::Better) => {
                (self.overlay, self.candidates_in_game) = (Overlay::None, true)
            }
            (Action::Candidates, _) => self.candidates_in_game ^= true,
            (Action::Line, Overlay::Better) | (Action::Territory, Overlay::Territory) => {
                self.overlay = Overlay::None
            }
            (Action::Line | Action::Territory, _) if self.report.is_none() => self.tell("explore-not-yet"),
            (Action::Line, _) => (self.at, self.overlay) = (self.at.max(1), Overlay::Better),
            (Action::Territory, Overlay::Change) => self.overlay = Overlay::Territory,
            (Action::Territory, _) => self.overlay = Overlay::Change,
            (Action::Try, _) => self.start_trial(),
            (Action::Square | Action::Review, _) => {}
            _ => self.tell("not-now"),
        }
    }

    fn handle_in_line(&mut self, action: Action) {
        let Some(line) = &mut self.line else { return };
        match action {
            Action::Point(point) => self.news.extend(line.play(point.into(), self.language).err()),
            Action::Pass => self.news.extend(line.play(Move::Pass, self.language).err()),
            Action::Side(color) => line.game.set_to_move(color),
            Action::Undo | Action::Back if !line.is_empty() => line.undo(),
            Action::Undo | Action::Back | Action::Review => self.line = None,
            Action::Next => line.redo(),
            Action::Candidates => self.candidates_in_line ^= true,
            Action::Territory if self.overlay == Overlay::Territory => self.overlay = Overlay::None,
            Action::Territory => self.overlay = Overlay::Territory,
            Action::First
            | Action::Last
            | Action::NextMistake
            | Action::PreviousMistake
            | Action::Number(_) => self.handle_in_game(action),
            Action::Square => self.tell("in-a-square"),
            Action::Explore => {}
            _ => self.tell("not-now"),
        }
    }

    /// Applies any action but [`Action::Keep`], for which the owner calls [`keep`](Self::keep).
    pub fn handle(&mut self, action: Action) {
        self.is_touched = true;
        match (&mut self.trial, &self.report) {
            (Some(_), _) if action == Action::Review => self.trial = None,
            (Some(trial), Some(report)) => trial.handle(action, report, &mut self.news),
            _ if self.line.is_some() => self.handle_in_line(action),
            _ => self.handle_in_game(action),
        }
        let searches_game =
            self.candidates_in_game && self.overlay != Overlay::Better && self.trial.is_none();
        self.live.aim(match &self.line {
            Some(line) => Some(line.game.clone()),
            None => searches_game.then(|| self.subject.stages.after(self.at)),
        });
    }

    /// Adds the user's line to the record of the game as a variation.
    pub fn keep(&mut self, source: &mut Source, store: &mut Store) {
        let Some(variation) = self.line.as_ref().and_then(|line| line.variation(&self.subject.stages)) else {
            return self.tell("keep-nothing");
        };
        self.news.push(source.keep_variation(&variation, store, self.language).unwrap_or_else(|cause| cause));
    }

    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub fn is_busy(&self) -> bool {
        self.pending.is_some() || self.live.is_busy() || self.trial.as_ref().is_some_and(Trial::is_busy)
    }

    /// Does a short piece of the work. If that has completed the review, it returns the report, for the
    /// owner to store.
    pub fn think(&mut self, engine: &mut Engine, observer: &mut dyn Observer) -> Option<Arc<Report>> {
        if let (Some(trial), Some(report)) = (&mut self.trial, &self.report) {
            trial.think(engine, report, &mut self.news, observer);
            return None;
        }
        let Some(pending) = self.pending.as_mut().filter(|_| !self.live.is_urgent()) else {
            self.news.extend(self.live.think(engine, self.language, observer).err());
            return None;
        };
        if let Some(report) = pending.step(observer) {
            self.finish(report.into());
            return self.report.clone();
        }
        // Deeper searches clear many suspects, so no move is called one of the mistakes before the end.
        if self.report.is_none()
            && let Some(mut report) = pending.provisional()
        {
            report.findings.mistakes.clear();
            self.report = Some(report.into());
        }
        None
    }
}
