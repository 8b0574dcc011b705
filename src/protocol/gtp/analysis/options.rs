//! Parses the arguments of `lz-analyze`, `kata-analyze` and their relatives.

use std::time::Duration;

use crate::protocol::gtp::args::invalid;
use crate::protocol::gtp::{Args, Failure, Session};
use crate::protocol::katago::boolean;
use crate::protocol::katago::figures::{Extras, View};
use crate::rules::{ByColor, Color, Move, Size};
use crate::search::{Bans, Focus};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Leela Zero's, which gives win rates and priors in ten-thousandths.
    Leela,
    /// KataGo's, which gives them from 0 to 1, and has more figures.
    Kata,
    /// KataGo's with a decimal point in each number that is no count, as Sabaki asks for it.
    Sabaki,
}

pub struct Options {
    pub dialect: Dialect,
    pub size: Size,
    pub color: Color,
    pub view: View,
    pub interval: Duration,
    pub min_moves: usize,
    pub max_moves: usize,
    pub root_info: bool,
    pub extras: Extras,
    pub focus: Focus,
}

/// Reads the time between two lines, in centiseconds. Hosts send 0 to get lines as often as possible.
fn interval(word: &str) -> Option<Duration> {
    let time: f64 = word.parse().ok().filter(|time: &f64| time.is_finite() && *time >= 0.0)?;
    Some(Duration::from_secs_f64(if time == 0.0 { 0.01 } else { time.min(1e10) / 100.0 }))
}

/// Reads what follows `avoid` or `allow`: `COLOR VERTEX,VERTEX,... DEPTH`.
fn restriction(args: &mut Args, size: Size) -> Result<(Color, Vec<Move>, u32), Failure> {
    let color = args.color()?;
    let vertices = args.word("vertex list")?.split(',').filter(|word| !word.is_empty());
    let moves = vertices.map(|word| Args::new(word, size).vertex()).collect::<Result<_, _>>()?;
    Ok((color, moves, args.read("depth (1 or more)", |word| word.parse().ok().filter(|&depth| depth > 0))?))
}

impl Options {
    pub fn read(session: &Session, args: &mut Args, dialect: Dialect) -> Result<Self, Failure> {
        let (size, to_move) = (session.engine.game().size(), session.engine.game().to_move());
        let color = args.take(Color::parse).unwrap_or(to_move);
        let mut every = args.take(interval).unwrap_or(Duration::from_secs(1));
        let (mut min_moves, mut max_moves, mut extras) = (0, usize::MAX, Extras::default());
        let (mut bans, mut allowed) = (Bans::default(), ByColor::<(Vec<Move>, u32)>::default());
        let mut root_info = false;
        while let Some(key) = args.take(Some) {
            let mut switch = || args.read("true or false", |word| boolean(word).ok());
            match key {
                "rootInfo" => root_info = switch()?,
                "pvVisits" => extras.line_visits = switch()?,
                "pvEdgeVisits" => extras.line_edge_visits = switch()?,
                "noResultValue" => extras.no_result = switch()?,
                "ownership" => extras.ownership[0] = switch()?,
                "ownershipStdev" => extras.ownership[1] = switch()?,
                "movesOwnership" => extras.moves_ownership[0] = switch()?,
                "movesOwnershipStdev" => extras.moves_ownership[1] = switch()?,
                "interval" => every = args.read("interval", interval)?,
                "minmoves" => min_moves = args.count()? as usize,
                "maxmoves" => max_moves = args.count()?.max(1) as usize,
                "avoid" => {
                    restriction(args, size).map(|(color, moves, depth)| bans.avoid(color, moves, depth))?
                }
                "allow" => {
                    let (color, moves, depth) = restriction(args, size)?;
                    allowed[color].0.extend(moves);
                    allowed[color].1 = allowed[color].1.max(depth);
                }
                _ => return Err(invalid("analysis option", key)),
            }
        }
        for color in Color::BOTH.into_iter().filter(|&color| allowed[color].1 > 0) {
            bans.allow_only(size, color, &allowed[color].0, allowed[color].1);
        }
        let (view, focus) = (View::new(session.params.side, color), session.params.focus(bans));
        Ok(Self {
            dialect,
            size,
            color,
            view,
            interval: every,
            min_moves,
            max_moves,
            root_info,
            extras,
            focus,
        })
    }
}
