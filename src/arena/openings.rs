//! The positions that games start from, which come from random moves or from the user's records.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::text::warn_once;
use crate::eval::Random;
use crate::records;
use crate::rules::{Color, Game, Move, mix};

/// How many draws may look for a random opening that is new to the match. Small boards run out of them.
const DRAWS: usize = 30;

pub enum Openings {
    Random { start: Box<Game>, moves: usize, seed: u64, used: HashSet<u64> },
    Records(Vec<Game>),
}

/// The set-up stones and the moves of a game, as in `B E5 W pass`.
pub fn transcript(game: &Game) -> [String; 2] {
    let word = |(color, mv): (Color, Move)| format!("{} {}", color.letter(), game.size().name(mv));
    let setup = game.setup().iter().map(|&(color, point)| word((color, point.into())));
    [setup.collect::<Vec<_>>().join(" "), game.moves().map(word).collect::<Vec<_>>().join(" ")]
}

impl Openings {
    pub fn random(start: Game, moves: usize, seed: u64) -> Self {
        Self::Random { start: start.into(), moves, seed, used: HashSet::new() }
    }

    /// Reads at most `moves` moves of each record, and shuffles the records. `empty` is an empty board with the
    /// size, komi and rules of the match.
    pub fn records(paths: &[PathBuf], empty: &Game, moves: Option<usize>, seed: u64) -> Result<Self, String> {
        let mut games = Vec::new();
        for path in paths {
            let refused = |path: &Path, cause| format!("cannot use the opening {}: {cause}", path.display());
            for path in files(path).map_err(|cause| refused(path, cause.to_string()))? {
                games.push(read(&path, empty, moves).map_err(|cause| refused(&path, cause.to_string()))?);
            }
        }
        // The order depends on the seed alone, not on how the files were named or listed.
        games.sort_by_cached_key(|game| mix(mix(seed) ^ u64::from(checksum([game]))));
        Ok(Self::Records(games))
    }

    /// Identifies this set of openings in the journal, so that a match is not resumed with another.
    pub fn description(&self) -> String {
        match self {
            Self::Random { moves, .. } => format!("{moves} random moves"),
            Self::Records(games) => format!("{} records, checksum {:08x}", games.len(), checksum(games)),
        }
    }

    /// Must be called with 0, 1, 2 and so on in order, because a random opening avoids those before it.
    pub fn next(&mut self, number: u64) -> Game {
        match self {
            Self::Records(games) => games[(number % games.len() as u64) as usize].clone(),
            Self::Random { start, moves, seed, used } => {
                let mut random = Random::new(mix(*seed) ^ number, 0);
                let mut draws = std::iter::repeat_with(|| play_at_random(start, *moves, &mut random));
                let fresh = draws.by_ref().take(DRAWS).find(|game| used.insert(game.board().hash()));
                fresh.or_else(|| draws.next()).expect("the draws never end")
            }
        }
    }
}

fn checksum<'a>(games: impl IntoIterator<Item = &'a Game>) -> u32 {
    let line = |game| format!("{} {}\n", transcript(game).join(";"), game.to_move().letter());
    crc32fast::hash(games.into_iter().map(line).collect::<String>().as_bytes())
}

fn play_at_random(start: &Game, moves: usize, random: &mut Random) -> Game {
    let (mut game, size) = (start.clone(), start.size());
    let lowest = ((size.shorter_side() - 1) / 3).min(2);
    for _ in 0..moves.min(size.area()) {
        let color = game.to_move();
        let fits = |&point: &_| size.height(point) >= lowest && game.check(color, point.into()).is_ok();
        let points: Vec<_> = size.points().filter(fits).collect();
        if random.pick(&points).is_none_or(|point| game.play(color, point.into()).is_err()) {
            break;
        }
    }
    game
}

/// Lists the records in a folder. Any other path stands for itself.
fn files(path: &Path) -> crate::system::Outcome<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| records::is_named_like_a_record(file));
    if files.is_empty() { Err("the folder has no SGF, GIB, NGF or UGF files".into()) } else { Ok(files) }
}

fn read(path: &Path, empty: &Game, moves: Option<usize>) -> crate::system::Outcome<Game> {
    let record = records::Record::open(path)?.game(moves.map(|moves| moves.saturating_add(1)), empty.komi)?;
    let (size, wanted) = (record.size(), empty.size());
    if size != wanted {
        return Err(format!("its board is {}, and --size is {wanted}", size.dimensions()).into());
    }
    if record.passes() >= 2 {
        return Err("the game is over; --opening-moves takes only its first moves".into());
    }
    if record.komi != empty.komi {
        warn_once!(
            "{} has komi {}, and is played with the match's {}",
            path.display(),
            record.komi,
            empty.komi
        );
    }
    // A record may hold moves that the rules of the match forbid.
    let mut game = record.after(0);
    (game.komi, game.rules) = (empty.komi, empty.rules);
    for ((color, mv), number) in record.moves().zip(1..) {
        game.play(color, mv)
            .map_err(|reason| format!("illegal move {number}, at {}: {reason}", size.name(mv)))?;
    }
    game.set_to_move(record.to_move());
    Ok(game)
}
