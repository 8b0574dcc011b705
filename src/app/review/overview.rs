//! Puts the whole game at a glance into words: the grades, the good moves that were hard to find, and the
//! network that judged them.

use super::{Report, words};
use crate::app::text::say;
use crate::rules::Color;
use crate::study::review::{Find, Grade, Phase};

impl Report {
    /// The name of the network that judged the game, for people.
    pub fn network_name(&self) -> String {
        self.network.clone().unwrap_or_else(|| say!(self.language, "built-in-network"))
    }

    pub fn judged_by(&self) -> String {
        say!(self.language, "judged-by", network = self.network_name())
    }

    /// How often a player's move was the best, as in `35%`.
    pub fn best_share(&self, color: Color, phase: Option<Phase>) -> String {
        let percent = |share: f32| say!(self.language, "percent", percent = (100.0 * share).round());
        self.findings.best_share(color, phase).map_or("-".into(), percent)
    }

    /// A player's grades in one sentence, each with its counts in the three phases.
    pub fn grades(&self, color: Color) -> String {
        let counts = |grade| {
            let counts = Phase::ALL.map(|phase| self.findings.count(color, Some(phase), grade).to_string());
            format!("{} {}", words::grade(self.language, grade), counts.join("+"))
        };
        say!(
            self.language,
            "grades-of",
            color = self.language.color(color),
            grades = Grade::ALL.map(counts).join(", "),
            best = self.best_share(color, None),
        )
    }

    /// The grade of one move, as in `Grade: inaccuracy (points lost: 2.1).`
    pub fn grade(&self, index: usize) -> String {
        let turn = self.findings.turns[index];
        let grade = words::grade(self.language, turn.grade());
        say!(self.language, "graded", grade = grade, points = words::tenths(turn.loss))
    }

    pub fn praise(&self, find: &Find) -> String {
        let turn = self.findings.turns[find.index];
        say!(
            self.language,
            "good-find",
            number = self.number(find.index),
            color = self.language.color(turn.color),
            move = self.move_name(turn.played),
            other = self.move_name(find.next_best),
            points = words::tenths(find.margin),
        )
    }
}
