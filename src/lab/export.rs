//! `tengen export`: replays the games of a training shard and writes what the trainer reads.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use super::shard::{self, Notes};
use crate::eval::playout::features::{self, Survey};
use crate::net::encode::{self, PLANES};
use crate::net::katago::{Input, InputOptions};
use crate::net::{BySize, Network, Scratch};
use crate::rules::{Cell, Color, Game, Point, PointMap, PointSet, Position, Symmetry};
use crate::system::Outcome;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Content {
    /// The network's input of version 1: 24 bytes for each point
    Planes,
    /// The network's input of version 2: 32 bytes for each point
    AllPlanes,
    /// The network's input of version 3: 48 bytes for each point
    GroupPlanes,
    /// What the game says of the position: a byte for each point, then 4 f32
    Notes,
    /// The features behind the playout search's priors: 10 u16 for each point
    Features,
    /// The network's answer as f32, laid out as a label
    Evaluations,
    /// The input of KataGo's networks: a u32 of planes for each point, then 19 f32
    Katago,
}

impl Content {
    /// How many of the network's planes it is made from.
    fn planes(self) -> usize {
        match self {
            Self::Notes | Self::Features | Self::Evaluations | Self::Katago => 0,
            Self::Planes => encode::VERSIONS[0],
            Self::AllPlanes => encode::VERSIONS[1],
            Self::GroupPlanes => encode::VERSIONS[2],
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct Export {
    /// What to write to stdout for each marked position of the games on stdin, one after the other
    #[arg(required = true)]
    content: Vec<Content>,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let networks = BySize::load(self.weights.as_deref())?;
        let mut output = io::stdout().lock();
        for (number, line) in io::stdin().lock().lines().enumerate() {
            let mut rows = Vec::new();
            shard::replay(&line?, |game, mover, notes| {
                self.row(networks.on(game.size()), game, mover, notes, &mut rows)
            })
            .map_err(|cause| format!("game {}: {cause}", number + 1))?;
            output.write_all(&rows)?;
        }
        Ok(output.flush()?)
    }

    fn row(&self, network: &Network, game: &Game, mover: Color, notes: &Notes, row: &mut Vec<u8>) {
        let position = game.position(mover);
        let mut planes = PointMap::new([0; PLANES]);
        if let Some(count @ 1..) = self.content.iter().map(|content| content.planes()).max() {
            encode::encode(&position, count, &mut planes);
        }
        for content in &self.content {
            match content {
                Content::Planes | Content::AllPlanes | Content::GroupPlanes => {
                    for point in game.size().points() {
                        row.extend_from_slice(&planes[point][..content.planes()]);
                    }
                }
                Content::Notes => row.extend(known(&position, notes)),
                Content::Features => row.extend(move_features(&position)),
                Content::Evaluations => row.extend(evaluation(network, &position)),
                Content::Katago => row.extend(katago_input(&position)),
            }
        }
    }
}

/// A note that is missing is NaN.
fn known(position: &Position, notes: &Notes) -> Vec<u8> {
    let (board, size) = (&position.board, position.board.size());
    let with_liberties = |stones: &[Point]| -> PointSet {
        let chains = stones
            .iter()
            .filter(|&&stone| board.stone(stone).is_some())
            .flat_map(|&stone| board.chain(stone));
        chains.flat_map(|stone| board.neighbors_with(stone, Cell::Empty).chain([stone])).collect()
    };
    let sets =
        [with_liberties(&notes.wins), with_liberties(&notes.loses), notes.only.iter().copied().collect()];
    let bits = |point| sets.iter().rev().fold(0, |bits, set| bits << 1 | u8::from(set.contains(point)));
    let guess = notes.guess.map(|(mv, win)| (size.ordinal(mv) as f32, win));
    let numbers = [guess, notes.search].into_iter().flat_map(|pair| pair.map_or([f32::NAN; 2], Into::into));
    size.points().map(bits).chain(numbers.flat_map(f32::to_le_bytes)).collect()
}

/// A point that cannot be played has the number of features in every place.
fn move_features(position: &Position) -> Vec<u8> {
    let survey = Survey::new(position);
    let of =
        |point| if position.is_legal(point) { survey.features(point) } else { [features::COUNT as u16; _] };
    position.board.size().points().flat_map(of).flat_map(u16::to_le_bytes).collect()
}

fn evaluation(network: &Network, position: &Position) -> Vec<u8> {
    let size = position.board.size();
    let mut scratch = Scratch::new(size);
    let output = network.run(position, Symmetry::IDENTITY, &mut scratch);
    let row = [&output.policy[..=size.area()], &[output.win, output.lead], &output.ownership[..size.area()]];
    row.concat().into_iter().flat_map(f32::to_le_bytes).collect()
}

/// A u32 for each point with a bit for each plane, and then the global inputs as f32. The highest bit is
/// none of KataGo's planes: it tells the trainer that the move is legal.
fn katago_input(position: &Position) -> Vec<u8> {
    let input = Input::new(position, Symmetry::IDENTITY, &InputOptions::default());
    let points = position.board.size().points().zip(input.spatial);
    let planes = points.map(|(point, planes)| planes | u32::from(position.is_legal(point)) << 31);
    planes.chain(input.global.map(f32::to_bits)).flat_map(u32::to_le_bytes).collect()
}
