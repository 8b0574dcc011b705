//! Plays the games of a schedule, several at a time, and records each as it ends.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::journal::{Entry, FORMAT, Journal, Plan, Side, difference};
use super::openings::{Openings, transcript};
use super::player::Player;
use super::referee::{Record, Referee};
use super::schedule::{Schedule, ScheduledGame};
use super::settings::Settings;
use super::summary::Report;
use super::tally::Tally;
use crate::records;
use crate::rules::{ByColor, Color};
use crate::system::{files, printable};

pub struct Runner<'a> {
    pub settings: &'a Settings<'a>,
    pub plan: &'a Plan,
    pub report: &'a Report,
    /// Ends the match. A signal sets it, and so do an error and the verdict of an SPRT.
    pub stop: &'a AtomicBool,
    pub progress: Mutex<Progress>,
}

/// How far the match has come. All jobs share it.
pub struct Progress {
    schedule: Schedule,
    /// The numbers of the games that an earlier run has played.
    resumed: HashSet<u64>,
    pub tally: Tally,
    journal: Option<Journal>,
}

impl Progress {
    /// Opens the match's files, and counts the games that an earlier run has left in the journal.
    pub fn resume(
        settings: &Settings,
        plan: &Plan,
        openings: Openings,
        report: &Report,
    ) -> Result<Self, String> {
        let (mut tally, mut resumed) = (Tally::default(), HashSet::new());
        tally.enroll(plan);
        report.check(&tally)?;
        if let Some(folder) = settings.sgf_dir {
            std::fs::create_dir_all(folder)
                .map_err(|cause| format!("cannot create {}: {cause}", folder.display()))?;
        }
        let resume = |entry: Entry| {
            if let Some(difference) = difference(&entry.plan, plan) {
                return Err(format!("it holds another match, with {difference}"));
            }
            resumed.insert(entry.game.get());
            tally.add(&entry, "").map(drop)
        };
        let open = |path: &Path| {
            Journal::open(path, resume).map_err(|cause| format!("cannot use {}: {cause}", path.display()))
        };
        let journal = settings.journal.map(open).transpose()?;
        if !resumed.is_empty() {
            _ = writeln!(io::stderr(), "resuming after {} games", resumed.len());
        }
        Ok(Self { schedule: Schedule::new(plan, settings.games, openings), resumed, tally, journal })
    }
}

impl Runner<'_> {
    /// Returns at the end of the schedule, or soon after the stop flag is set.
    pub fn run(&self) -> Result<(), String> {
        let jobs = self.settings.jobs;
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(|cause| cause.to_string())?;
        let job = |_| {
            let mut seats = Vec::new();
            self.play_games(&mut seats).inspect_err(|_| self.stop.store(true, SeqCst))
        };
        pool.install(|| (0..jobs).into_par_iter().with_max_len(1).try_for_each(job))
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("no holder panics")
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(SeqCst)
    }

    fn next_game(&self) -> Option<ScheduledGame> {
        let Progress { schedule, resumed, tally, .. } = &mut *self.progress();
        let is_over = self.is_stopped() || self.report.is_decided(tally);
        schedule.take_while(|_| !is_over).find(|game| !resumed.contains(&game.number))
    }

    /// Plays games one after another, as one job. `seats` holds the engines that stay running between games.
    fn play_games<'a>(&'a self, seats: &mut Vec<(usize, Player<'a>)>) -> Result<(), String> {
        while let Some(game) = self.next_game() {
            let engines = game.engines;
            seats.retain(|(engine, _)| !self.settings.restart && engines.0.contains(engine));
            for engine in engines.0 {
                if seats.iter().all(|&(seated, _)| seated != engine) {
                    match Player::start(&self.plan.commands[engine], self.settings, self.stop) {
                        Err(_) if self.is_stopped() => return Ok(()),
                        started => seats.push((engine, started?)),
                    }
                }
            }
            seats.sort_by_key(|&(engine, _)| engine != engines[Color::Black]);
            let [(_, black), (_, white)] = &mut seats[..] else { unreachable!("two engines are seated") };
            let names = ByColor([black.name.clone(), white.name.clone()]);
            let record = Referee::new(ByColor([black, white]), game.opening.clone(), self.settings).play();
            self.write_down(&game, &record, &names)?;
            // An engine that has forfeited may be hung or dead, so it is started afresh.
            seats.retain(|&(engine, _)| {
                record.end.forfeited_by().is_none_or(|loser| engine != engines[loser])
            });
        }
        Ok(())
    }

    /// Counts, saves and announces a finished game. It counts even if a file cannot be written.
    fn write_down(
        &self,
        game: &ScheduledGame,
        record: &Record,
        names: &ByColor<String>,
    ) -> Result<(), String> {
        let Progress { schedule, tally, journal, .. } = &mut *self.progress();
        // Stopping cuts the running games short, which must not count against any engine.
        if self.is_stopped() {
            return Ok(());
        }
        let (engines, entry) = (game.engines, self.entry(game, record));
        let repeated = tally.add(&entry, "")?;
        if self.report.is_decided(tally) {
            self.stop.store(true, SeqCst);
        }

        let label = |color| &tally.engines[engines[color]].label;
        let saved = self.settings.sgf_dir.map_or(Ok(()), |folder| {
            let players =
                ByColor::from_fn(|color| format!("{} ({})", names[color], label(color)).trim().into());
            let [black, white] = engines.0.map(|engine| &self.plan.commands[engine]);
            let comment =
                format!("Black: {black}; White: {white}; seed {}. {}", self.plan.seed, entry.remark);
            let info =
                records::Info { players, result: entry.result.clone(), comment: comment.trim_end().into() };
            save(folder, game.number, &records::write(&record.game, &info))
        });
        let logged = journal.as_mut().map_or(Ok(()), |journal| journal.append(&entry));

        let color = if engines[Color::Black] < engines[Color::White] { Color::Black } else { Color::White };
        let line = format!(
            "game {}/{}: {} is {}, {}; {}. {}",
            game.number,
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

    fn entry(&self, game: &ScheduledGame, record: &Record) -> Entry {
        let [black, white] = Color::BOTH.map(|color| {
            let (time, moves) = record.thinking[color];
            Side { engine: game.engines[color], seconds: time.as_micros() as f64 / 1e6, moves }
        });
        let [setup, moves] = transcript(&record.game);
        Entry {
            format: FORMAT,
            game: game.number.try_into().expect("games count from 1"),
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

/// Saves a record under the first name that is free: `game-0007.sgf`, `game-0007-2.sgf` and so on.
fn save(folder: &Path, number: u64, record: &str) -> Result<(), String> {
    let path = folder.join(format!("game-{number:04}.sgf"));
    let written = files::create_numbered(&path, &format!("{record}\n"));
    written.map(drop).map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
