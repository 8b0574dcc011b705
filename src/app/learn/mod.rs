//! The course of lessons: it leads from one exercise to the next, and at the end offers a game.
//!
//! The lessons themselves are data, in `lessons.toml` (the rules) and `technique.toml` (what follows
//! them).

mod exercise;
mod sight;
#[cfg(test)]
mod tests;

use self::exercise::{Exercise, Lesson, Verdict};
use self::sight::Sight;
use crate::app::action::Action;
use crate::app::play::Setup;
use crate::app::playback::Playback;
use crate::app::scene::Scene;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::app::view::{Feedback, Mark, Place, View, Waiting};
use crate::rules::{Color, Game, Komi, Point, Size};

/// A lesson, as a list of them shows it.
pub struct Entry {
    /// From 1.
    pub number: usize,
    pub title: String,
    pub steps: usize,
    /// The steps that have been solved or skipped. The lesson is done when these are all.
    pub steps_done: usize,
}

impl Entry {
    pub fn is_done(&self) -> bool {
        self.steps_done == self.steps
    }
}

/// Lists the lessons in their order, with the learner's progress.
pub fn lessons(store: &mut Store, language: Language) -> Vec<Entry> {
    let done = store.progress().map(|progress| progress.done).unwrap_or_default();
    let entry = |(number, lesson): (usize, &Lesson)| Entry {
        number,
        title: language.say(&lesson.title),
        steps: lesson.exercises.len(),
        steps_done: lesson.exercises.iter().filter(|exercise| done.contains(&exercise.id)).count(),
    };
    (1..).zip(exercise::lessons().iter().flatten()).map(entry).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Trying,
    /// A wrong move and its refutation are on the board.
    Refuted,
    Solved,
    /// A game is offered after the last lesson on the rules, and again after the last lesson of all.
    OffersGame,
    Over {
        wants_game: bool,
    },
}

/// The learner's last answer to the current exercise.
struct Answer {
    point: Option<Point>,
    verdict: Verdict,
    playback: Playback,
}

pub struct Course {
    lessons: Vec<Lesson>,
    /// How many of the lessons, from the first on, teach the rules.
    rules: usize,
    store: Store,
    language: Language,
    lesson: usize,
    exercise: usize,
    /// The position in which the current exercise starts.
    game: Game,
    phase: Phase,
    answer: Option<Answer>,
    hint: Option<Point>,
    news: Vec<String>,
}

impl Course {
    /// Starts at the lesson with this number, from 1, or else at the first exercise that is not done.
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
            answer: None,
            hint: None,
            news: Vec::new(),
        };
        while course.phase == Phase::Trying
            && lesson.map_or(done.contains(&course.current().id), |lesson| course.lesson + 1 < lesson)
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

    /// Whether the learner has come to the end of the last lesson.
    pub fn is_completed(&self) -> bool {
        self.is_last() && matches!(self.phase, Phase::OffersGame | Phase::Over { .. })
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
        self.game = self.current().judge(&self.game, self.solution(), self.language).game;
        self.answer = None;
        self.advance();
    }

    fn advance(&mut self) {
        if let Some(answer) = self.answer.take() {
            self.game = answer.verdict.game;
        }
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

    fn attempt(&mut self, action: Action) {
        let (verdict, given) =
            (self.current().judge(&self.game, action, self.language), self.game.moves().len());
        let (playback, news) =
            Playback::start(verdict.game.clone(), given, vec![verdict.text.clone()], self.language);
        if verdict.is_right {
            self.phase = Phase::Solved;
            self.note_done();
        } else if verdict.game.moves().len() > given {
            self.phase = Phase::Refuted;
        }
        let point = if let Action::Point(point) = action { Some(point) } else { None };
        (self.answer, self.hint) = (Some(Answer { point, verdict, playback }), None);
        self.news.extend(news);
    }

    fn describe_offer(&self) -> View {
        let language = self.language;
        let [title, further] = match self.is_last() {
            true => [say!(language, "title-course-done"), say!(language, "repeat-lessons")],
            false => [say!(language, "title-rules-done"), say!(language, "more-lessons")],
        };
        let mut view = View::new(title, Game::new(Size::NINE, Komi::STANDARD));
        view.status.push(further);
        (view.prompt, view.actions) = (say!(language, "ask-first-game"), vec![Action::Yes, Action::No]);
        view
    }

    /// A view with the board and its marks, but without a prompt.
    fn describe_board(&self) -> View {
        let (language, lesson, answer) = (self.language, &self.lessons[self.lesson], self.answer.as_ref());
        let (number, name) = (self.lesson + 1, language.say(&lesson.title));
        let title =
            say!(language, "title-lesson", lesson = number, lessons = self.lessons.len(), name = name);
        let mut view = View::new(title, answer.map_or_else(|| self.game.clone(), |it| it.playback.game()));
        view.place =
            Some(Place { lesson: Some(number), step: self.exercise + 1, steps: lesson.exercises.len() });
        let sights: &[Sight] = match answer {
            // The marks of a refutation go with its last move.
            Some(answer) if answer.playback.is_running() && self.phase == Phase::Refuted => &[Sight::Atari],
            Some(answer) => &answer.verdict.show,
            None => &self.current().task.show,
        };
        if self.phase != Phase::Trying {
            view.mark_captures();
        }
        sights.iter().for_each(|sight| sight.draw(&mut view, answer.and_then(|it| it.point), language));
        if view.sides.is_empty() {
            view.sides.push((Color::Black, say!(language, "you-are-black")));
        }
        if let Some(point) = self.hint.filter(|&point| self.game.board().is_empty(point)) {
            view.marks[point] = Some(Mark::Hint);
        }
        view
    }
}

impl Scene for Course {
    fn view(&self) -> View {
        if matches!(self.phase, Phase::OffersGame | Phase::Over { .. }) {
            return self.describe_offer();
        }
        let (language, exercise, mut view) = (self.language, self.current(), self.describe_board());
        if let Some(answer) = &self.answer {
            if answer.playback.is_running() {
                answer.playback.describe(&mut view);
                return view;
            }
            view.feedback = Some(if answer.verdict.is_right { Feedback::Right } else { Feedback::Wrong });
        }
        match self.phase {
            Phase::Solved => (view.prompt, view.actions) = (say!(language, "well-done"), vec![Action::Next]),
            Phase::Refuted => {
                (view.prompt, view.actions) = (say!(language, "try-again"), vec![Action::Again])
            }
            _ => {
                (view.prompt, view.takes_points) =
                    (exercise.task.text(language), exercise.choices.is_empty());
                view.places = exercise.wants_a_move().then_some(Color::Black);
                view.actions
                    .extend(exercise.choices.iter().map(|word| exercise::read_answer(&self.game, word)));
                view.actions.extend(exercise.wants_a_move().then_some(Action::Pass));
            }
        }
        if self.phase != Phase::Solved {
            view.actions.extend([Action::Hint, Action::Skip]);
        }
        view.actions.push(Action::Quit);
        view.waiting = if self.phase == Phase::Trying { Waiting::Choice } else { Waiting::Pause };
        view
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, action: Action) {
        if let Some(answer) = self.answer.as_mut().filter(|answer| answer.playback.is_running()) {
            return self.news.extend(answer.playback.handle(action));
        }
        match (self.phase, action) {
            (Phase::Solved, _) => self.advance(),
            (Phase::Refuted, _) => {
                (self.phase, self.answer) = (Phase::Trying, None);
                if matches!(action, Action::Hint | Action::Skip) {
                    self.handle(action);
                }
            }
            (Phase::OffersGame, Action::Yes | Action::Next | Action::Accept) => {
                self.phase = Phase::Over { wants_game: true }
            }
            (Phase::OffersGame, Action::No) if !self.is_last() => self.decline_game(),
            (Phase::OffersGame, Action::No) => self.phase = Phase::Over { wants_game: false },
            (Phase::Trying, Action::Next | Action::Again) => {}
            (Phase::Trying, Action::Skip) => {
                self.note_done();
                self.skip();
            }
            (Phase::Trying, Action::Hint) => {
                let solution = self.solution();
                self.answer = None;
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
