//! `tengen export`: replays the games of a training shard and writes what the trainer reads.

use std::io::{BufRead, Write};

use super::shard::{self, Notes};
use crate::eval::playout::features::{self, Survey};
use crate::net::encode::{self, PLANES};
use crate::net::katago::{Input, InputOptions};
use crate::net::{BySize, Network, Scratch};
use crate::rules::{Point, PointMap, PointSet, Position, Symmetry};
use crate::system::Outcome;
use crate::tactics::groups;

/// A marked position, and what the parts of its row are made from.
pub struct Marked<'a> {
    position: Position,
    notes: &'a Notes,
    network: &'a Network,
}

/// Makes one part of a position's row. Points go row by row from the top left, and numbers are little-endian.
pub type Part = fn(&Marked) -> Vec<u8>;

/// Writes a row for each marked position of `games`.
pub fn write(parts: &[Part], networks: &BySize, games: impl BufRead, mut output: impl Write) -> Outcome {
    for (index, line) in games.lines().enumerate() {
        let mut rows = Vec::new();
        shard::replay(&line?, |game, mover, notes| {
            let marked = Marked { position: game.position(mover), notes, network: networks.on(game.size()) };
            parts.iter().for_each(|part| rows.extend(part(&marked)));
        })
        .map_err(|cause| format!("game {}: {cause}", index + 1))?;
        output.write_all(&rows)?;
    }
    Ok(output.flush()?)
}

/// The input of tengen's network: a byte for each point and plane.
pub fn planes(Marked { position, .. }: &Marked) -> Vec<u8> {
    let mut planes = PointMap::new([0; PLANES]);
    encode::encode(position, PLANES, &mut planes);
    position.board.size().points().flat_map(|point| planes[point]).collect()
}

/// A byte for each point, whose bits from the lowest up are `wins`, `loses` and `only`. Then come the two numbers
/// of `guess` and the two of `search` as f32, which are NaN if the position lacks that note.
pub fn notes(Marked { position, notes, .. }: &Marked) -> Vec<u8> {
    let (board, size) = (&position.board, position.board.size());
    let with_liberties = |stones: &[Point]| -> PointSet {
        let chains = groups::whole_chains(board, &stones.iter().copied().collect());
        chains.with(&groups::liberties(board, &chains))
    };
    let sets =
        [with_liberties(&notes.wins), with_liberties(&notes.loses), notes.only.iter().copied().collect()];
    let bits = |point| sets.iter().rev().fold(0, |bits, set| bits << 1 | u8::from(set.contains(point)));
    let guess = notes.guess.map(|(mv, win)| (size.ordinal(mv) as f32, win));
    let numbers = [guess, notes.search].into_iter().flat_map(|pair| pair.map_or([f32::NAN; 2], Into::into));
    size.points().map(bits).chain(numbers.flat_map(f32::to_le_bytes)).collect()
}

/// The indices of each point's features, as u16. An illegal point has the first unused index in every place.
pub fn move_features(Marked { position, .. }: &Marked) -> Vec<u8> {
    let survey = Survey::new(position);
    let of =
        |point| if position.is_legal(point) { survey.features(point) } else { [features::COUNT as u16; _] };
    position.board.size().points().flat_map(of).flat_map(u16::to_le_bytes).collect()
}

/// The network's policy logits, win rate, lead and ownership, as f32.
pub fn evaluation(Marked { position, network, .. }: &Marked) -> Vec<u8> {
    let size = position.board.size();
    let mut scratch = Scratch::new(size);
    let output = network.run(position, Symmetry::IDENTITY, &mut scratch);
    let row = [&output.policy[..=size.area()], &[output.win, output.lead], &output.ownership[..size.area()]];
    row.concat().into_iter().flat_map(f32::to_le_bytes).collect()
}

/// A u32 for each point with a bit for each plane, and then the global inputs as f32. The highest bit is
/// none of KataGo's planes: it tells the trainer that the move is legal.
pub fn katago_input(Marked { position, .. }: &Marked) -> Vec<u8> {
    let input = Input::new(position, Symmetry::IDENTITY, &InputOptions::default());
    let points = position.board.size().points().zip(input.spatial);
    let planes = points.map(|(point, planes)| planes | u32::from(position.is_legal(point)) << 31);
    planes.chain(input.global.map(f32::to_bits)).flat_map(u32::to_le_bytes).collect()
}
