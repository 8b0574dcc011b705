//! Shows a built-in problem and comments on the moves. `study` proves whether they are right.

use super::puzzle::Puzzle;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View};
use crate::rules::{Cell, Color, Game, Illegal, Move, Point};
use crate::study::problems::{Attempt, Problem, Standing, Topic};
use crate::tactics::{groups, life};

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

    /// Formats a message about the target group. It names the group by a stone, for those who cannot
    /// see its marks.
    fn tell(&self, id: &str) -> String {
        let Problem { board, target, .. } = &self.problem;
        let first = target.iter().max_by_key(|&stone| board.chain_len(stone));
        let other =
            target.iter().find(|&stone| first.is_some_and(|first| board.head(first) != board.head(stone)));
        let [at, other] = [first, other].map(|stone| board.size().names(stone));
        self.language.message(id, &[("at", &at), ("other", &other), ("count", &target.len())])
    }

    /// Marks the target, and at the end what has become of it: its liberties, its eyes, or its death.
    fn mark_target(&self, view: &mut View) {
        let (board, topic) = (view.game.board().clone(), self.problem.topic);
        let (target, has_ended) =
            (self.attempt.target(&board), view.game.moves().len() == self.game().moves().len());
        let winner = match self.standing() {
            Standing::Solved if has_ended => Color::Black,
            Standing::Failed if has_ended => Color::White,
            _ => return view.mark(&target, Mark::Concerned),
        };
        if winner == topic.hunter() && topic.is_life_and_death() {
            return view.mark(&target, Mark::Dead);
        }
        view.mark(&target, Mark::Concerned);
        if topic.is_life_and_death() {
            let inside = life::safe_area(&board, winner).within(&board.points_with(Cell::Empty));
            view.mark(&inside.flooded_from(&groups::liberties(&board, &target)), Mark::Eye);
        } else if winner != topic.hunter() {
            view.mark(&groups::liberties(&board, &target), Mark::Liberty);
        }
    }
}

impl Puzzle for Proved {
    fn game(&self) -> &Game {
        &self.attempt.game
    }

    fn view(&self, shown: Game) -> View {
        let (language, Problem { topic, grade, .. }) = (self.language, &self.problem);
        let name = topic_name(*topic, language);
        let title = say!(language, "title-problem", number = self.number, topic = name, grade = grade);
        let mut view = View::new(title, shown);
        view.mark_captures();
        self.mark_target(&mut view);
        view.sides.push((Color::Black, say!(language, "you-are-black")));
        view.prompt = self.tell(messages(*topic)[1]);
        view
    }

    fn standing(&self) -> Standing {
        self.attempt.standing
    }

    fn hint(&self) -> Option<Point> {
        self.attempt.hint()
    }

    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal> {
        let (language, [.., solved, failed]) = (self.language, messages(self.problem.topic));
        self.attempt.play(mv)?;
        self.attempt.play_out();
        Ok(vec![match self.standing() {
            Standing::Open => say!(language, "problem-go-on"),
            Standing::Solved => say!(language, "right", why = self.tell(solved)),
            Standing::Failed => self.tell(failed),
            Standing::Ko => say!(language, "failed-ko"),
        }])
    }
}
