//! A review to step through: where in the game it stands, and what each input does.

mod trial;
mod view;

use self::trial::Trial;
use super::Report;
use crate::engine::Engine;
use crate::rules::Point;
use crate::search::Observer;
use crate::study::review::Mistake;
use crate::terminal::input::Input;
use crate::terminal::messages::say;
use crate::terminal::scene::{Scene, View};

/// What is drawn on the board beside the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overlay {
    None,
    /// The better line, on the board before the move.
    Line,
    /// The points that the move gave away.
    Change,
    Territory,
}

/// It needs an engine only to play a position again, and then replaces that engine's game and level.
pub struct Explorer {
    report: Report,
    /// How many moves are on the board.
    at: usize,
    overlay: Overlay,
    trial: Option<Trial>,
    /// Whether its owner takes `New`, for another game.
    offers_new: bool,
    news: Vec<String>,
}

impl Explorer {
    /// It starts at the earliest mistake.
    pub fn new(report: Report, offers_new: bool) -> Self {
        let news = report.findings.mistakes.is_empty().then(|| say!(report.language, "no-mistakes"));
        let at = report.findings.mistakes.iter().map(|mistake| mistake.index + 1).min().unwrap_or(0);
        Self { report, at, overlay: Overlay::None, trial: None, offers_new, news: news.into_iter().collect() }
    }

    /// The one whose move is the last on the board, with its rank from 0.
    fn mistake(&self) -> Option<(usize, &Mistake)> {
        self.report.findings.mistakes.iter().enumerate().find(|(_, mistake)| mistake.index + 1 == self.at)
    }

    /// The better line is hidden again, as it would hide the game's own moves.
    fn go_to(&mut self, at: usize) {
        self.at = at.min(self.report.findings.turns.len());
        if self.overlay == Overlay::Line {
            self.overlay = Overlay::None;
        }
    }

    /// To the nearest mistake in that direction, and from the last one round to the first.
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
        match Some(number).filter(|&at| at <= moves) {
            Some(at) => self.go_to(at),
            None => self.news.push(say!(
                report.language,
                "explore-no-move",
                first = report.number(0),
                last = report.number(moves - 1),
            )),
        }
    }

    /// To the move that put a stone on this point: the latest so far, or else the first to come.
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

    /// In place of the move on show. If that is the opponent's, in place of the answer to it.
    fn start_trial(&mut self) {
        let (turns, player) = (&self.report.findings.turns, self.report.subject.focus.color);
        let is_own = |&index: &usize| player.is_none_or(|player| player == turns[index].color);
        self.trial = Some(Trial::new(&self.report, self.at.checked_sub(1).filter(is_own).unwrap_or(self.at)));
    }

    pub fn handle(&mut self, input: Input) {
        if let Some(trial) = &mut self.trial {
            match input {
                Input::Review => self.trial = None,
                _ => trial.handle(input, &self.report, &mut self.news),
            }
            return;
        }
        match (input, self.overlay) {
            (Input::Next, _) => self.go_to(self.at + 1),
            (Input::Back | Input::Undo, _) => self.go_to(self.at.saturating_sub(1)),
            (Input::First, _) => self.go_to(0),
            (Input::Last, _) => self.go_to(usize::MAX),
            (Input::NextMistake, _) => self.jump(true),
            (Input::PreviousMistake, _) => self.jump(false),
            (Input::Number(number), _) => self.go_to_number(number),
            (Input::Point(point), _) => self.go_to_stone(point),
            (Input::Line, Overlay::Line) | (Input::Territory, Overlay::Territory) => {
                self.overlay = Overlay::None
            }
            (Input::Line, _) => (self.at, self.overlay) = (self.at.max(1), Overlay::Line),
            (Input::Territory, Overlay::Change) => self.overlay = Overlay::Territory,
            (Input::Territory, _) => self.overlay = Overlay::Change,
            (Input::Try, _) => self.start_trial(),
            (Input::Square | Input::Review, _) => {}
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

/// An explorer as a scene of its own.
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

    fn handle(&mut self, input: Input) {
        self.explorer.handle(input);
    }

    fn is_over(&self) -> bool {
        false
    }

    fn is_busy(&self) -> bool {
        self.explorer.is_busy()
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        self.explorer.think(self.engine, observer);
    }
}
