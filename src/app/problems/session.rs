//! The scene of a run of problems: it leads from one problem to the next and records each outcome.

use std::collections::VecDeque;

use super::overview::Tally;
use super::puzzle::Puzzle;
use super::schedule::{self, Outcome};
use super::selection::{NothingToSolve, Plan};
use super::task::Task;
use crate::app::action::Action;
use crate::app::playback::Playback;
use crate::app::scene::Scene;
use crate::app::store::{Cards, Store};
use crate::app::text::{Language, say};
use crate::app::view::{Feedback, Mark, Place, View, Waiting};
use crate::engine::Engine;
use crate::rules::{Move, Point, Size};
use crate::search::Observer;
use crate::study::problems::Standing;

/// A failed problem comes again after this many others.
const OTHERS_BETWEEN: usize = 3;

/// One showing of a task, with all tries at it.
struct Round {
    task: usize,
    /// Grows each time that the task comes back, and chooses how the board is turned.
    showing: usize,
    puzzle: Box<dyn Puzzle>,
    /// Plays out the moves that the last answer has brought.
    playback: Option<Playback>,
    hint: Option<Point>,
    /// The outcome of the first try. Later tries in the same round do not count.
    outcome: Option<Outcome>,
}

pub struct Session {
    tasks: Vec<Task>,
    cards: Cards,
    round: Round,
    /// The number of this round, and of all that were planned when it began.
    place: Place,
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
        let puzzle = tasks[task].pose(showing, language);
        Self { task, showing, puzzle, playback: None, hint: None, outcome: None }
    }
}

impl Session {
    pub fn new(plan: Plan, engine: Engine, store: Store, language: Language) -> Self {
        let Plan { tasks, cards, first, queue } = plan;
        let round = Round::new(&tasks, first, &cards, language);
        let place = Place { lesson: None, step: 1, steps: 1 + queue.len() };
        Self { tasks, cards, round, place, queue, is_over: false, engine, store, language, news: Vec::new() }
    }

    /// What to tell the learner when the run ends or is left.
    pub fn summary(&self) -> Vec<String> {
        let ending = self.is_over.then(|| NothingToSolve::NoneDue.explain(self.language));
        self.progress().into_iter().chain(ending).collect()
    }

    fn progress(&self) -> Vec<String> {
        let Tally { all, solved, returning, .. } = Tally::of(&self.tasks, &self.cards);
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

    /// Plays out the puzzle's moves after the first `shown`, and records how the problem stands.
    fn follow(&mut self, shown: usize, closing: Vec<String>) {
        let (playback, news) =
            Playback::start(self.round.puzzle.game().clone(), shown, closing, self.language);
        (self.round.playback, self.round.hint) = (Some(playback), None);
        self.news.extend(news);
        match self.round.puzzle.standing() {
            Standing::Open => {}
            Standing::Solved => self.note(Outcome::Solved),
            Standing::Failed | Standing::Ko => self.note(Outcome::Failed),
        }
    }

    fn advance(&mut self) {
        match self.queue.pop_front() {
            Some(task) => {
                self.round = Round::new(&self.tasks, task, &self.cards, self.language);
                self.place.step += 1;
                self.place.steps = self.place.step + self.queue.len();
            }
            None => self.is_over = true,
        }
    }

    /// Jumps to a built-in problem. The current one comes next, unless it already has an outcome.
    fn go_to(&mut self, number: usize) {
        let last = self.tasks.iter().filter(|task| matches!(task, Task::BuiltIn(..))).count();
        if !(1..=last).contains(&number) {
            return self.news.push(say!(self.language, "problems-numbers", last = last));
        }
        if self.round.outcome.is_none() {
            self.queue.push_front(self.round.task);
            self.place.step -= 1;
        }
        self.queue.retain(|&task| task != number - 1);
        self.queue.push_front(number - 1);
        self.advance();
    }

    fn restart(&mut self) {
        let round = &mut self.round;
        round.puzzle = self.tasks[round.task].pose(round.showing, self.language);
        (round.playback, round.hint) = (None, None);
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
        let shown = self.round.puzzle.game().moves().len();
        match self.round.puzzle.play(mv) {
            Ok(closing) => self.follow(shown, closing),
            Err(reason) => self.news.push(self.language.refusal(reason, &self.size().name(mv))),
        }
    }

    fn size(&self) -> Size {
        self.round.puzzle.game().size()
    }
}

impl Scene for Session {
    fn view(&self) -> View {
        let (language, puzzle) = (self.language, &self.round.puzzle);
        let playback = self.round.playback.as_ref().filter(|playback| playback.is_running());
        let mut view = puzzle.view(playback.map_or_else(|| puzzle.game().clone(), Playback::game));
        view.status = self.progress();
        view.place = Some(self.place);
        if let Some(playback) = playback {
            playback.describe(&mut view);
            return view;
        }
        self.round.hint.inspect(|&point| view.marks[point] = Some(Mark::Hint));
        match puzzle.standing() {
            _ if puzzle.is_busy() => view.prompt = say!(language, "thinking"),
            Standing::Open => {
                view.offer_move(language);
                view.actions = vec![Action::Hint, Action::Skip];
            }
            Standing::Solved => {
                (view.prompt, view.actions) = (say!(language, "well-done"), vec![Action::Next]);
                (view.waiting, view.feedback) = (Waiting::Pause, Some(Feedback::Right));
            }
            Standing::Failed | Standing::Ko => {
                view.prompt = say!(language, "try-again");
                view.actions = vec![Action::Again, Action::Hint, Action::Skip];
                (view.waiting, view.feedback) = (Waiting::Pause, Some(Feedback::Wrong));
            }
        }
        view.actions.push(Action::Quit);
        view
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, action: Action) {
        if let Some(playback) = self.round.playback.as_mut().filter(|playback| playback.is_running()) {
            return self.news.extend(playback.handle(action));
        }
        let standing = self.round.puzzle.standing();
        let goes_on = standing == Standing::Open && !self.is_busy();
        match (standing, action) {
            (_, Action::Number(number)) => self.go_to(number),
            (_, Action::Again | Action::Try | Action::Undo | Action::Back) => self.restart(),
            (Standing::Solved, _) => self.advance(),
            (_, Action::Point(point)) if goes_on => self.play(point.into()),
            (_, Action::Pass) if goes_on => self.play(Move::Pass),
            (_, Action::Square) if goes_on => self.news.push(say!(self.language, "in-a-square")),
            (_, Action::Hint) => self.give_hint(),
            (Standing::Open, Action::Next) => {}
            (Standing::Failed | Standing::Ko, Action::Next | Action::Point(_)) => self.restart(),
            (_, Action::Skip) => {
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
        let shown = self.round.puzzle.game().moves().len();
        let closing = self.round.puzzle.think(&self.engine, observer);
        self.follow(shown, closing);
    }
}
