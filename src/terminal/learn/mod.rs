//! The way through the lessons.

mod exercise;
#[cfg(test)]
mod tests;

use self::exercise::{Exercise, Lesson};
use super::input::Input;
use super::language::Language;
use super::messages::say;
use super::scene::{Mark, Scene, View};
use super::store::Store;
use crate::rules::{Color, Game, Komi, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Trying,
    Solved,
    /// After the rules, and after the last lesson.
    OffersGame,
    Over {
        wants_game: bool,
    },
}

pub struct Course {
    lessons: Vec<Lesson>,
    /// How many of them teach the rules.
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
    /// Starts at `lesson`, or else at the first exercise that is not done.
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

    pub fn wants_game(&self) -> bool {
        self.phase == Phase::Over { wants_game: true }
    }

    fn current(&self) -> &Exercise {
        &self.lessons[self.lesson].exercises[self.exercise]
    }

    fn solution(&self) -> Input {
        exercise::input(&self.game, &self.current().solutions[0])
    }

    /// Plays the solution, since the next exercise may go on from it.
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

    /// Goes on to the next lesson, if a game is on offer and there is one.
    fn decline_game(&mut self) {
        if self.phase == Phase::OffersGame {
            self.advance();
        }
    }

    fn note_done(&mut self) {
        self.store.note_done(&self.lessons[self.lesson].exercises[self.exercise].id);
    }

    fn attempt(&mut self, answer: Input) {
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
            (view.prompt, view.actions) = (say!(language, "ask-first-game"), vec![Input::Yes, Input::No]);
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
            (view.prompt, view.actions) = (say!(language, "press-enter"), vec![Input::Next, Input::Quit]);
        } else {
            (view.prompt, view.takes_points) = (language.say(&exercise.task), exercise.choices.is_empty());
            view.actions.extend(exercise.choices.iter().map(|word| exercise::input(&self.game, word)));
            view.actions.extend(view.takes_points.then_some(Input::Pass).into_iter().chain([
                Input::Hint,
                Input::Skip,
                Input::Quit,
            ]));
        }
        view
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, input: Input) {
        match (self.phase, input) {
            (Phase::Solved, _) => self.advance(),
            (Phase::OffersGame, Input::Yes | Input::Next | Input::Accept) => {
                self.phase = Phase::Over { wants_game: true }
            }
            (Phase::OffersGame, Input::No) if !self.is_last() => self.decline_game(),
            (Phase::OffersGame, Input::No) => self.phase = Phase::Over { wants_game: false },
            (Phase::Trying, Input::Next) => {}
            (Phase::Trying, Input::Skip) => {
                self.note_done();
                self.skip();
            }
            (Phase::Trying, Input::Hint) => {
                let solution = self.solution();
                self.hint = if let Input::Point(point) = solution { Some(point) } else { None };
                self.news.push(say!(
                    self.language,
                    "try-this",
                    answer = solution.word(self.game.size(), self.language)
                ));
            }
            (
                Phase::Trying,
                Input::Point(_) | Input::Square | Input::Pass | Input::Number(_) | Input::Side(_),
            ) => self.attempt(input),
            _ => self.news.push(say!(self.language, "not-now")),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }
}
