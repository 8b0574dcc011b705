//! The way from one problem to the next.

use std::collections::VecDeque;

use super::overview::Tally;
use super::schedule::{self, Outcome};
use super::task::{Puzzle, Task};
use crate::engine::Engine;
use crate::rules::{Move, Point, Size};
use crate::search::Observer;
use crate::study::problems::Standing;
use crate::terminal::input::Input;
use crate::terminal::language::Language;
use crate::terminal::messages::say;
use crate::terminal::scene::{Mark, Scene, View};
use crate::terminal::store::{Cards, Store};

/// A failed problem comes again after so many others.
const OTHERS_BETWEEN: usize = 3;

/// One showing of a task, with all tries at it.
struct Round {
    task: usize,
    showing: usize,
    puzzle: Box<dyn Puzzle>,
    hint: Option<Point>,
    /// Only the first outcome counts.
    outcome: Option<Outcome>,
}

pub struct Session {
    tasks: Vec<Task>,
    cards: Cards,
    round: Round,
    queue: VecDeque<usize>,
    is_over: bool,
    engine: Engine,
    store: Store,
    language: Language,
    news: Vec<String>,
}

impl Round {
    fn new(tasks: &[Task], task: usize, cards: &Cards, language: Language) -> Self {
        let card = cards.get(&tasks[task].id()).copied().unwrap_or_default();
        let showing = usize::from(card.failures) + usize::from(card.streak);
        Self { task, showing, puzzle: tasks[task].pose(showing, language), hint: None, outcome: None }
    }
}

impl Session {
    /// `first` and the `queue` after it are places in `tasks`.
    pub fn new(
        tasks: Vec<Task>,
        cards: Cards,
        first: usize,
        queue: VecDeque<usize>,
        engine: Engine,
        store: Store,
        language: Language,
    ) -> Self {
        let round = Round::new(&tasks, first, &cards, language);
        Self { tasks, cards, round, queue, is_over: false, engine, store, language, news: Vec::new() }
    }

    pub fn progress(&self) -> Vec<String> {
        let Tally { all, solved, returning } = Tally::of(&self.tasks, &self.cards);
        let returning = (returning > 0).then(|| say!(self.language, "problems-returning", count = returning));
        [say!(self.language, "problems-solved", solved = solved, all = all)]
            .into_iter()
            .chain(returning)
            .collect()
    }

    fn note(&mut self, outcome: Outcome) {
        if self.round.outcome.is_some() {
            return;
        }
        self.round.outcome = Some(outcome);
        let (id, now) = (self.tasks[self.round.task].id(), schedule::now());
        self.store.note_practice(&id, |card| schedule::note(card, outcome, now));
        schedule::note(self.cards.entry(id).or_default(), outcome, now);
        if outcome == Outcome::Failed {
            self.queue.insert(self.queue.len().min(OTHERS_BETWEEN), self.round.task);
        }
    }

    fn note_standing(&mut self) {
        match self.round.puzzle.standing() {
            Standing::Open => {}
            Standing::Solved => self.note(Outcome::Solved),
            Standing::Failed | Standing::Ko => self.note(Outcome::Failed),
        }
    }

    fn advance(&mut self) {
        match self.queue.pop_front() {
            Some(task) => self.round = Round::new(&self.tasks, task, &self.cards, self.language),
            None => self.is_over = true,
        }
    }

    /// The problem that is left comes next, unless it has had its turn.
    fn go_to(&mut self, number: usize) {
        let last = self.tasks.iter().filter(|task| matches!(task, Task::BuiltIn(..))).count();
        if !(1..=last).contains(&number) {
            return self.news.push(say!(self.language, "problems-numbers", last = last));
        }
        if self.round.outcome.is_none() {
            self.queue.push_front(self.round.task);
        }
        self.queue.retain(|&task| task != number - 1);
        self.queue.push_front(number - 1);
        self.advance();
    }

    fn restart(&mut self) {
        let round = &mut self.round;
        (round.puzzle, round.hint) = (self.tasks[round.task].pose(round.showing, self.language), None);
    }

    fn give_hint(&mut self) {
        self.note(Outcome::Failed);
        if self.round.puzzle.standing() != Standing::Open {
            self.restart();
        }
        self.round.hint = self.round.puzzle.hint();
        let answer = self.language.move_name(self.size(), self.round.hint.map_or(Move::Pass, Move::from));
        self.news.push(say!(self.language, "try-this", answer = answer));
    }

    fn play(&mut self, mv: Move) {
        match self.round.puzzle.play(mv) {
            Ok(news) => {
                self.round.hint = None;
                self.news.extend(news);
                self.note_standing();
            }
            Err(reason) => self.news.push(self.language.refusal(reason, &self.size().name(mv))),
        }
    }

    fn size(&self) -> Size {
        self.round.puzzle.view().game.size()
    }
}

impl Scene for Session {
    fn view(&self) -> View {
        let (language, puzzle) = (self.language, &self.round.puzzle);
        let mut view = View { status: self.progress(), takes_points: puzzle.goes_on(), ..puzzle.view() };
        self.round.hint.inspect(|&point| view.marks[point] = Some(Mark::Hint));
        let (prompt, actions): (_, &[_]) = match puzzle.standing() {
            _ if puzzle.is_busy() => (say!(language, "thinking"), &[]),
            Standing::Open => (view.prompt, &[Input::Hint, Input::Skip]),
            Standing::Solved => (say!(language, "press-enter"), &[Input::Next]),
            _ if puzzle.goes_on() => {
                (say!(language, "problem-play-on"), &[Input::Again, Input::Hint, Input::Skip])
            }
            _ => (say!(language, "problem-again"), &[Input::Again, Input::Hint, Input::Skip]),
        };
        (view.prompt, view.actions) = (prompt, [actions, &[Input::Quit]].concat());
        view
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, input: Input) {
        let (standing, goes_on) = (self.round.puzzle.standing(), self.round.puzzle.goes_on());
        match (standing, input) {
            (_, Input::Number(number)) => self.go_to(number),
            (_, Input::Again | Input::Try | Input::Undo | Input::Back) => self.restart(),
            (Standing::Solved, _) => self.advance(),
            (_, Input::Point(point)) if goes_on => self.play(point.into()),
            (_, Input::Pass) if goes_on => self.play(Move::Pass),
            (_, Input::Square) if goes_on => self.news.push(say!(self.language, "in-a-square")),
            (_, Input::Hint) => self.give_hint(),
            (Standing::Open, Input::Next) => {}
            (_, Input::Next) => self.restart(),
            (_, Input::Skip) => {
                self.note(Outcome::Skipped);
                self.advance();
            }
            _ => self.news.push(say!(self.language, "not-now")),
        }
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn is_busy(&self) -> bool {
        self.round.puzzle.is_busy()
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        self.news.extend(self.round.puzzle.think(&self.engine, observer));
        self.note_standing();
    }
}
