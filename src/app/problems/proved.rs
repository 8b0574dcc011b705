//! Shows a built-in problem and comments on the moves. `study` proves whether they are right.

use super::puzzle::Puzzle;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View};
use crate::rules::{Color, Illegal, Move, Point};
use crate::study::problems::{Attempt, Problem, Standing, Topic};

/// The ids of a topic's messages: its name, the task, and what is said after a success and after a
/// failure.
fn messages(topic: Topic) -> [&'static str; 4] {
    match topic {
        Topic::Capture => ["topic-capture", "task-capture", "solved-capture", "failed-capture"],
        Topic::Escape => ["topic-escape", "task-escape", "solved-escape", "failed-escape"],
        Topic::DoubleAtari => ["topic-double-atari", "task-either", "solved-double-atari", "failed-capture"],
        Topic::Chase => ["topic-chase", "task-capture", "solved-chase", "failed-capture"],
        Topic::Ladder => ["topic-ladder", "task-capture", "solved-ladder", "failed-capture"],
        Topic::Net => ["topic-net", "task-capture", "solved-net", "failed-capture"],
        Topic::Snapback => ["topic-snapback", "task-capture", "solved-snapback", "failed-capture"],
        Topic::Live => ["topic-live", "task-live", "solved-live", "failed-live"],
        Topic::Kill => ["topic-kill", "task-kill", "solved-kill", "failed-kill"],
    }
}

pub fn topic_name(topic: Topic, language: Language) -> String {
    language.text(messages(topic)[0])
}

pub struct Proved {
    number: usize,
    problem: Problem,
    attempt: Attempt,
    language: Language,
}

impl Proved {
    pub fn new(number: usize, problem: Problem, language: Language) -> Self {
        Self { number, attempt: Attempt::new(&problem), problem, language }
    }

    /// Formats a message about the target group. It names the group by a stone, since the line mode
    /// shows no mark on it.
    fn tell(&self, id: &str) -> String {
        let Problem { board, target, .. } = &self.problem;
        let first = target.iter().max_by_key(|&stone| board.chain_len(stone));
        let other =
            target.iter().find(|&stone| first.is_some_and(|first| board.head(first) != board.head(stone)));
        let [at, other] = [first, other].map(|stone| board.size().names(stone));
        self.language.message(id, &[("at", &at), ("other", &other), ("count", &target.len())])
    }
}

impl Puzzle for Proved {
    fn view(&self) -> View {
        let (language, Problem { topic, grade, .. }) = (self.language, &self.problem);
        let name = topic_name(*topic, language);
        let title = say!(language, "title-problem", number = self.number, topic = name, grade = grade);
        let mut view = View::new(title, self.attempt.game.clone());
        let mark = match (self.standing(), topic) {
            (Standing::Solved, Topic::Kill) => Some(Mark::Dead),
            (Standing::Solved, _) => None,
            _ => Some(Mark::Concerned),
        };
        self.attempt.target().iter().for_each(|stone| view.marks[stone] = mark);
        view.sides.push((Color::Black, say!(language, "you-are-black")));
        view.prompt = self.tell(messages(*topic)[1]);
        view
    }

    fn standing(&self) -> Standing {
        self.attempt.standing
    }

    fn goes_on(&self) -> bool {
        self.attempt.goes_on()
    }

    fn hint(&self) -> Option<Point> {
        self.attempt.hint()
    }

    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal> {
        let (language, [.., solved, failed]) = (self.language, messages(self.problem.topic));
        let was_open = self.standing() == Standing::Open;
        self.attempt.play(mv)?;
        let (mut game, mut news) = (self.attempt.game.clone(), Vec::new());
        for color in [Color::White, Color::Black] {
            if game.last_move().is_some_and(|(mover, _)| mover == color) {
                news.insert(0, language.last_move(&game));
                game.undo();
            }
        }
        news.extend(was_open.then(|| match self.standing() {
            Standing::Open => say!(language, "problem-go-on"),
            Standing::Solved => say!(language, "right", why = self.tell(solved)),
            Standing::Failed => self.tell(failed),
            Standing::Ko => say!(language, "failed-ko"),
        }));
        Ok(news)
    }
}
