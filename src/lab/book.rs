//! `tengen book`: builds an opening book from deep searches.

use std::path::PathBuf;

use crate::cli::engine::{self as options};
use crate::engine::book::{self, Book, Entry, Searched};
use crate::engine::{Analyser, Method, Networks, Query};
use crate::rules::{Move, Point, Size};
use crate::search::{Focus, Limits};
use crate::system::Outcome;

const MEMORY_MB: usize = 512;
/// Flatter than in a game, so that the moves which a book must answer get visits too.
const ROOT_TEMPERATURE: f32 = 1.5;
const MOST_MOVES: usize = 6;
/// A move is kept if it has one visit in this many.
const RAREST: u64 = 100;
/// A move with this prior first gets one visit in `HEAD_START`. Opponents play such moves, and one that
/// begins badly would never be looked at again.
const LIKELY: f32 = 0.1;
const HEAD_START: u64 = 12;

#[derive(Debug, clap::Args)]
pub struct Build {
    /// The book to start or to go on with; it is saved after each position
    file: PathBuf,
    /// Stop when it has this many positions
    #[arg(long, value_name = "N", default_value_t = 100)]
    positions: usize,
    /// Simulations for each position
    #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = clap::value_parser!(u64).range(1..))]
    playouts: u64,
    /// Search threads, at most 256 [default: the cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    /// Use these network weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Build {
    pub fn run(&self) -> Outcome {
        let mut book = if self.file.exists() { Book::load(&self.file)? } else { Book::default() };
        let networks = Networks::load(self.weights.as_deref())?.into();
        let mut analyser =
            Analyser::new(networks, self.threads.unwrap_or_else(crate::system::cores), MEMORY_MB)?;
        while book.len() < self.positions
            && let Some(line) = book.most_wanted()
        {
            let names = Size::NINE.names(line.iter().copied());
            book.add(self.search(&mut analyser, line));
            crate::system::files::replace(&self.file, &book.text())
                .map_err(|cause| format!("cannot write {:?}: {cause}", self.file))?;
            log::info!("position {} of {}: {names}", book.len(), self.positions);
        }
        Ok(())
    }

    fn search(&self, analyser: &mut Analyser, line: Vec<Point>) -> Entry {
        let position = book::after(&line);
        let firsts: Vec<Move> = position
            .legal_points()
            .filter(|&point| book::is_first_of_its_twins(&position, point))
            .map(Move::Play)
            .collect();
        let focus = &Focus { root_temperature: ROOT_TEMPERATURE, ..Focus::STUDY };
        // From nothing, so that a resumed book is the same as one that was left alone.
        analyser.forget();
        let mut search = |moves: &[Move], simulations: u64| {
            let limits = Limits { simulations: Some(simulations.max(1)), pace: None };
            let query = Query::new(&position, Method::Network, limits, 1);
            analyser.search(Query { admits: &|mv| moves.contains(&mv), focus, ..query }, &mut ())
        };
        let (priors, mut left) = (search(&firsts, 1).priors, self.playouts - 1);
        for &(mv, _) in priors.iter().filter(|(mv, prior)| *prior >= LIKELY && firsts.contains(mv)) {
            left = left.saturating_sub(search(&[mv], self.playouts / HEAD_START).simulations);
        }
        let report = search(&firsts, left);
        let tried =
            report.candidates.iter().take(MOST_MOVES).filter(|each| RAREST * each.visits >= self.playouts);
        let moves = tried.filter_map(|each| {
            let win = (1000.0 * each.value.win_of(report.mover)).round() / 1000.0;
            Some(Searched { point: each.mv.point()?, win: win.clamp(0.0, 1.0), visits: each.visits })
        });
        Entry { line, moves: moves.collect() }
    }
}
