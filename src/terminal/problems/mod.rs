//! `tengen problems`: the built-in ones and the learner's own mistakes, each when it is due.

mod overview;
mod own;
mod proved;
mod schedule;
mod session;
mod task;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::session::Session;
use self::task::Task;
use super::messages::say;
use super::scene::Scene;
use super::{Surroundings, review};
use crate::engine::Profile;
use crate::study::problems::{GRADES, Topic};
use crate::system::Outcome;

/// How many games `--mine` reviews, if they have not been.
const LATEST_GAMES: usize = 3;

#[derive(Debug, clap::Args)]
pub struct Problems {
    /// Only this grade, from 1 (capture a stone) to 5 (life and death)
    #[arg(long, value_name = "1-5", value_parser = clap::value_parser!(u8).range(1..=i64::from(GRADES)))]
    grade: Option<u8>,
    /// Only this topic
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = topics())]
    topic: Option<Topic>,
    /// Only the mistakes from your own games. Reviews the last three first, if you have not
    #[arg(long, conflicts_with_all = ["grade", "topic"])]
    mine: bool,
    /// Show what there is and how far you are, and leave
    #[arg(long, conflicts_with_all = ["grade", "topic", "mine"])]
    list: bool,
    #[command(flatten)]
    surroundings: Surroundings,
}

fn topics() -> impl TypedValueParser<Value = Topic> {
    PossibleValuesParser::new(Topic::ALL.map(Topic::name))
        .map(|name| Topic::named(&name.to_lowercase()).expect("clap has checked it"))
}

impl Problems {
    fn wants(&self, task: &Task) -> bool {
        match task {
            Task::Own(_) => self.grade.is_none() && self.topic.is_none(),
            Task::BuiltIn(_, problem) => {
                !self.mine
                    && self.grade.is_none_or(|grade| grade == problem.grade)
                    && self.topic.is_none_or(|topic| topic == problem.topic)
            }
        }
    }

    pub fn run(&self) -> Outcome {
        let Surroundings { home, engine, .. } = &self.surroundings;
        let (language, mut store) = (home.language(), home.store());
        let engine = language.start(engine, Profile::HARD)?;
        if self.mine {
            review::catch_up(LATEST_GAMES, &mut store, &engine, language)?;
        }
        let (tasks, cards) = (Task::all(&mut store), store.cards());
        let wanted: Vec<usize> = (0..tasks.len()).filter(|&index| self.wants(&tasks[index])).collect();
        if self.list || wanted.is_empty() {
            store.print_warnings();
            return match (self.list, self.mine) {
                (true, _) => Ok(writeln!(io::stdout(), "{}", overview::table(&tasks, &cards, language))?),
                (_, true) => Ok(writeln!(io::stdout(), "{}", say!(language, "problems-no-own"))?),
                _ => Err(say!(language, "problems-no-such").into()),
            };
        }
        let mut queue = schedule::queue(&tasks, &wanted, &cards, schedule::now());
        // Whoever asks for a part that is done wants to go through it again.
        if queue.is_empty() && wanted.len() < tasks.len() {
            queue = wanted.into();
        }
        let Some(first) = queue.pop_front() else {
            store.print_warnings();
            return Ok(writeln!(io::stdout(), "{}", say!(language, "problems-none-left"))?);
        };
        let mut session = Session::new(tasks, cards, first, queue, engine, store, language);
        self.surroundings.frontend()?.run(&mut session)?;
        let ending = session.is_over().then(|| say!(language, "problems-none-left"));
        let lines: Vec<String> = session.progress().into_iter().chain(ending).collect();
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}
