//! `tengen book`: builds an opening book from deep searches.

use std::path::Path;

use crate::engine::book::{self, Book, Entry, Searched};
use crate::engine::{Analyser, Method, Networks, Query};
use crate::rules::{Move, Point, Size};
use crate::search::{Focus, Limits};
use crate::system::{Outcome, files};

const MEMORY_MB: usize = 512;
/// Flattens the policy more than in a game, so that the moves which a book must answer get visits too.
const ROOT_TEMPERATURE: f32 = 1.5;
/// The most moves that the book keeps for one position.
const MOST_MOVES: usize = 6;
/// A move is kept only if it has at least one visit in this many.
const RAREST: u64 = 100;
/// A move with at least this prior is first searched alone, with one visit in `HEAD_START`. Opponents play
/// such moves, and the search would never return to one whose first visits look bad.
const LIKELY: f32 = 0.1;
const HEAD_START: u64 = 12;

#[derive(Clone, Copy)]
pub struct Settings {
    /// The size at which the book is complete.
    pub positions: usize,
    /// The simulations for each position, at least 1.
    pub playouts: u64,
    pub threads: usize,
}

/// Starts or extends the book in `file`, and saves it after each position.
pub fn build(file: &Path, settings: Settings, networks: Networks) -> Outcome {
    let mut book = if file.exists() { Book::load(file)? } else { Book::default() };
    let mut analyser = Analyser::new(networks.into(), settings.threads, MEMORY_MB)?;
    while book.len() < settings.positions
        && let Some(line) = book.most_wanted()
    {
        let names = Size::NINE.names(line.iter().copied());
        book.add(search(&mut analyser, line, settings.playouts));
        files::replace(file, &book.text()).map_err(|cause| format!("cannot write {file:?}: {cause}"))?;
        log::info!("position {} of {}: {names}", book.len(), settings.positions);
    }
    Ok(())
}

/// Searches the position after `line`. Of moves that mirror each other, only the first is tried.
fn search(analyser: &mut Analyser, line: Vec<Point>, playouts: u64) -> Entry {
    let position = book::after(&line);
    let firsts: Vec<Move> = position
        .legal_points()
        .filter(|&point| book::is_first_of_its_twins(&position, point))
        .map(Move::Play)
        .collect();
    let focus = &Focus { root_temperature: ROOT_TEMPERATURE, ..Focus::STUDY };
    // Each position starts with an empty search, so that a resumed book equals one built in a single run.
    analyser.forget();
    let mut search = |moves: &[Move], simulations: u64| {
        let limits = Limits::of(simulations.max(1));
        let query = Query::new(&position, Method::Network, limits, 1);
        analyser.search(Query { admits: &|mv| moves.contains(&mv), focus, ..query }, &mut ())
    };
    let (priors, mut left) = (search(&firsts, 1).priors, playouts - 1);
    for &(mv, _) in priors.iter().filter(|(mv, prior)| *prior >= LIKELY && firsts.contains(mv)) {
        left = left.saturating_sub(search(&[mv], playouts / HEAD_START).simulations);
    }
    let report = search(&firsts, left);
    let tried = report.candidates.iter().take(MOST_MOVES).filter(|each| RAREST * each.visits >= playouts);
    let moves = tried.filter_map(|each| {
        let win = (1000.0 * each.value.win_of(report.mover)).round() / 1000.0;
        Some(Searched { point: each.mv.point()?, win: win.clamp(0.0, 1.0), visits: each.visits })
    });
    Entry { line, moves: moves.collect() }
}
