//! Plays a schedule with several jobs, and writes each game down as it ends.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::journal::{Entry, FORMAT, Journal, Plan, Side};
use super::openings::transcript;
use super::player::{Conditions, Player};
use super::printable;
use super::referee::{Record, Referee, Timing};
use super::schedule::{Fixture, Schedule};
use super::summary::Report;
use super::tally::Tally;
use crate::records;
use crate::rules::{ByColor, Color};

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub conditions: Conditions<'a>,
    pub timing: Timing,
    pub restart: bool,
    pub sgf_dir: Option<&'a Path>,
    pub report: &'a Report,
    pub books: Mutex<Books>,
}

/// What the jobs share.
pub struct Books {
    pub schedule: Schedule,
    /// The games that an earlier run has played.
    pub resumed: HashSet<u64>,
    pub tally: Tally,
    pub journal: Option<Journal>,
}

impl Runner<'_> {
    /// Returns at the end of the schedule, or soon after the stop flag is set. An error sets it too.
    pub fn run(&self, jobs: usize) -> Result<(), String> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(|cause| cause.to_string())?;
        let job = |_| {
            let mut seats = Vec::new();
            self.play_games(&mut seats).inspect_err(|_| self.conditions.stop.store(true, SeqCst))
        };
        pool.install(|| (0..jobs).into_par_iter().with_max_len(1).try_for_each(job))
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().expect("no holder panics")
    }

    fn is_stopped(&self) -> bool {
        self.conditions.stop.load(SeqCst)
    }

    fn next_fixture(&self) -> Option<Fixture> {
        let Books { schedule, resumed, tally, .. } = &mut *self.books();
        let is_over = self.is_stopped() || self.report.is_decided(tally);
        schedule.take_while(|_| !is_over).find(|fixture| !resumed.contains(&fixture.number))
    }

    /// One job. `seats` holds the engines that it keeps running from one game to the next.
    fn play_games<'a>(&'a self, seats: &mut Vec<(usize, Player<'a>)>) -> Result<(), String> {
        while let Some(fixture) = self.next_fixture() {
            let engines = fixture.engines;
            seats.retain(|(engine, _)| !self.restart && engines.0.contains(engine));
            for engine in engines.0 {
                if seats.iter().all(|&(seated, _)| seated != engine) {
                    match Player::start(&self.plan.commands[engine], self.conditions) {
                        Err(_) if self.is_stopped() => return Ok(()),
                        started => seats.push((engine, started?)),
                    }
                }
            }
            seats.sort_by_key(|&(engine, _)| engine != engines[Color::Black]);
            let [(_, black), (_, white)] = &mut seats[..] else { unreachable!("two engines are seated") };
            let names = ByColor([black.name.clone(), white.name.clone()]);
            let record = Referee::new(ByColor([black, white]), fixture.opening.clone(), self.timing).play();
            self.write_down(&fixture, &record, &names)?;
            seats.retain(|&(engine, _)| {
                record.end.forfeited_by().is_none_or(|loser| engine != engines[loser])
            });
        }
        Ok(())
    }

    /// The game counts even if a file cannot be written.
    fn write_down(&self, fixture: &Fixture, record: &Record, names: &ByColor<String>) -> Result<(), String> {
        let Books { schedule, tally, journal, .. } = &mut *self.books();
        // Stopping cuts games short, and that is no engine's fault.
        if self.is_stopped() {
            return Ok(());
        }
        let (engines, entry) = (fixture.engines, self.entry(fixture, record));
        let repeated = tally.add(&entry, "")?;
        if self.report.is_decided(tally) {
            self.conditions.stop.store(true, SeqCst);
        }

        let label = |color| &tally.engines[engines[color]].label;
        let saved = self.sgf_dir.map_or(Ok(()), |folder| {
            let players =
                ByColor::from_fn(|color| format!("{} ({})", names[color], label(color)).trim().into());
            let [black, white] = engines.0.map(|engine| &self.plan.commands[engine]);
            let comment =
                format!("Black: {black}; White: {white}; seed {}. {}", self.plan.seed, entry.remark);
            let info =
                records::Info { players, result: entry.result.clone(), comment: comment.trim_end().into() };
            save(folder, fixture.number, &records::write(&record.game, &info))
        });
        let logged = journal.as_mut().map_or(Ok(()), |journal| journal.append(&entry));

        let color = if engines[Color::Black] < engines[Color::White] { Color::Black } else { Color::White };
        let line = format!(
            "game {}/{}: {} is {}, {}; {}. {}",
            fixture.number,
            schedule.total,
            label(color),
            color.name(),
            entry.result,
            self.report.progress(tally, [engines[color], engines[!color]]),
            repeated.map_or(entry.remark, |earlier| format!("It repeats {earlier}."))
        );
        _ = writeln!(io::stderr(), "{}", printable(line.trim_end()));
        saved.and(logged)
    }

    fn entry(&self, fixture: &Fixture, record: &Record) -> Entry {
        let [black, white] = Color::BOTH.map(|color| {
            let (time, moves) = record.thinking[color];
            Side { engine: fixture.engines[color], seconds: time.as_micros() as f64 / 1e6, moves }
        });
        let [setup, moves] = transcript(&record.game);
        Entry {
            format: FORMAT,
            game: fixture.number.try_into().expect("games count from 1"),
            black,
            white,
            result: record.end.result(),
            end: record.end.kind(),
            remark: record.end.remark(),
            setup,
            moves,
            plan: self.plan.clone(),
        }
    }
}

/// Under the first name that is free: `game-0007.sgf`, `game-0007-2.sgf` and so on.
fn save(folder: &Path, number: u64, record: &str) -> Result<(), String> {
    let path = folder.join(format!("game-{number:04}.sgf"));
    let written = crate::system::files::create_numbered(&path, &format!("{record}\n"));
    written.map(drop).map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
