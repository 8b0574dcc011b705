//! The course of lessons: it leads from one exercise to the next, and at the end offers a game.
//!
//! The lessons themselves are data, in `lessons.toml` (the rules) and `technique.toml` (what follows
//! them).

mod exercise;
#[cfg(test)]
mod tests;

use self::exercise::{Exercise, Lesson};
use crate::app::action::Action;
use crate::app::play::Setup;
use crate::app::scene::Scene;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View, Waiting};
use crate::rules::{Color, Game, Komi, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Trying,
    Solved,
    /// A game is offered after the last lesson on the rules, and again after the last lesson of all.
    OffersGame,
    Over {
        wants_game: bool,
    },
}

pub struct Course {
    lessons: Vec<Lesson>,
    /// How many of the lessons, from the first on, teach the rules.
    rules: usize,
    store: Store,
    language: Language,
    lesson: usize,
    exercise: usize,
    game: Game,
    phase: Phase,
    hint: Option<Point>,
    news: Vec<String>,
}

impl Course {
    /// Starts at the lesson with the index `lesson`, or else at the first exercise that is not done.
    pub fn new(mut store: Store, language: Language, lesson: Option<usize>) -> Self {
        let done = store.progress().map(|progress| progress.done).unwrap_or_default();
        let [mut lessons, further] = exercise::lessons();
        let rules = lessons.len();
        lessons.extend(further);
        let game = lessons[0].exercises[0].start(&Game::new(Size::NINE, Komi::STANDARD));
        let mut course = Self {
            lessons,
            rules,
            store,
            language,
            lesson: 0,
            exercise: 0,
            game,
            phase: Phase::Trying,
            hint: None,
            news: Vec::new(),
        };
        while course.phase == Phase::Trying
            && lesson.map_or(done.contains(&course.current().id), |lesson| course.lesson < lesson)
        {
            course.skip();
            course.decline_game();
        }
        course
    }

    /// The game that the learner has agreed to play, once the course is over.
    pub fn chosen_game(&self) -> Option<Setup> {
        (self.phase == Phase::Over { wants_game: true }).then(Setup::first_game)
    }

    fn current(&self) -> &Exercise {
        &self.lessons[self.lesson].exercises[self.exercise]
    }

    fn solution(&self) -> Action {
        exercise::read_answer(&self.game, &self.current().solutions[0])
    }

    /// Goes on to the next exercise. The solution is played first, since that exercise may continue on
    /// this board.
    fn skip(&mut self) {
        self.game = self
            .current()
            .judge(&self.game, self.solution(), self.language)
            .expect("a test plays every solution");
        self.advance();
    }

    fn advance(&mut self) {
        self.hint = None;
        if self.exercise + 1 < self.lessons[self.lesson].exercises.len() {
            self.exercise += 1;
        } else if !self.is_last() && (self.lesson + 1 != self.rules || self.phase == Phase::OffersGame) {
            (self.lesson, self.exercise) = (self.lesson + 1, 0);
        } else {
            return self.phase = Phase::OffersGame;
        }
        (self.game, self.phase) = (self.current().start(&self.game), Phase::Trying);
    }

    fn is_last(&self) -> bool {
        self.lesson + 1 == self.lessons.len()
    }

    /// If a game is on offer, goes on to the next lesson instead. After the last lesson the offer
    /// stays.
    fn decline_game(&mut self) {
        if self.phase == Phase::OffersGame {
            self.advance();
        }
    }

    fn note_done(&mut self) {
        self.store.note_done(&self.lessons[self.lesson].exercises[self.exercise].id);
    }

    fn attempt(&mut self, answer: Action) {
        match self.current().judge(&self.game, answer, self.language) {
            Ok(game) => {
                (self.game, self.phase, self.hint) = (game, Phase::Solved, None);
                self.note_done();
                self.news.push(say!(self.language, "right", why = self.language.say(&self.current().done)));
            }
            Err(explanation) => self.news.push(explanation),
        }
    }
}

impl Scene for Course {
    fn view(&self) -> View {
        let (language, lesson, exercise) = (self.language, &self.lessons[self.lesson], self.current());
        if matches!(self.phase, Phase::OffersGame | Phase::Over { .. }) {
            let [title, further] = match self.is_last() {
                true => [say!(language, "title-course-done"), say!(language, "repeat-lessons")],
                false => [say!(language, "title-rules-done"), say!(language, "more-lessons")],
            };
            let mut view = View::new(title, Game::new(Size::NINE, Komi::STANDARD));
            view.status.push(further);
            (view.prompt, view.actions) = (say!(language, "ask-first-game"), vec![Action::Yes, Action::No]);
            return view;
        }
        let (name, exercises) = (language.say(&lesson.title), lesson.exercises.len());
        let title = say!(
            language,
            "title-lesson",
            lesson = self.lesson + 1,
            lessons = self.lessons.len(),
            name = name,
            exercise = self.exercise + 1,
            exercises = exercises
        );
        let mut view = View::new(title, self.game.clone());
        view.sides.push((Color::Black, say!(language, "you-are-black")));
        if let Some((count, dead)) = exercise.shown_count(&self.game, self.phase == Phase::Solved) {
            view.mark_count(&count, &dead);
        }
        if let Some(point) = self.hint.filter(|&point| self.game.board().is_empty(point)) {
            view.marks[point] = Some(Mark::Hint);
        }
        if self.phase == Phase::Solved {
            (view.prompt, view.actions) = (say!(language, "well-done"), vec![Action::Next, Action::Quit]);
            view.waiting = Waiting::Pause;
        } else {
            (view.prompt, view.takes_points) = (language.say(&exercise.task), exercise.choices.is_empty());
            view.actions.extend(exercise.choices.iter().map(|word| exercise::read_answer(&self.game, word)));
            view.actions.extend(view.takes_points.then_some(Action::Pass).into_iter().chain([
                Action::Hint,
                Action::Skip,
                Action::Quit,
            ]));
        }
        view
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, action: Action) {
        match (self.phase, action) {
            (Phase::Solved, _) => self.advance(),
            (Phase::OffersGame, Action::Yes | Action::Next | Action::Accept) => {
                self.phase = Phase::Over { wants_game: true }
            }
            (Phase::OffersGame, Action::No) if !self.is_last() => self.decline_game(),
            (Phase::OffersGame, Action::No) => self.phase = Phase::Over { wants_game: false },
            (Phase::Trying, Action::Next) => {}
            (Phase::Trying, Action::Skip) => {
                self.note_done();
                self.skip();
            }
            (Phase::Trying, Action::Hint) => {
                let solution = self.solution();
                self.hint = if let Action::Point(point) = solution { Some(point) } else { None };
                self.news.push(say!(
                    self.language,
                    "try-this",
                    answer = solution.word(self.game.size(), self.language)
                ));
            }
            (
                Phase::Trying,
                Action::Point(_) | Action::Square | Action::Pass | Action::Number(_) | Action::Side(_),
            ) => self.attempt(action),
            _ => self.news.push(say!(self.language, "not-now")),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }
}
