//! `tengen export`: replays the games of a training shard and writes what the trainer reads.

mod katago;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use crate::eval::playout::features::{self, Survey};
use crate::net::encode::{self, PLANES};
use crate::net::{Network, Scratch};
use crate::options::Outcome;
use crate::rules::{Color, Compensation, Game, Komi, PointMap, Position, Rules, Symmetry};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Content {
    /// The network's input: 24 bytes for each point
    Planes,
    /// The features behind the playout search's priors: 10 u16 for each point
    Features,
    /// The network's answer as f32, laid out as a label
    Evaluations,
    /// The input of KataGo's networks: a u32 of planes for each point, then 19 f32
    Katago,
}

#[derive(Debug, clap::Args)]
pub struct Export {
    /// What to write to stdout for each marked position of the games on stdin
    content: Content,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let network = match (self.content, &self.weights) {
            (Content::Evaluations, path) => Some(Network::load(path.as_deref())?),
            _ => None,
        };
        let mut output = io::BufWriter::new(io::stdout().lock());
        for (number, line) in io::stdin().lock().lines().enumerate() {
            let rows = map_marks(&line?, |game, mover| match (&network, self.content) {
                (Some(network), _) => evaluation(network, &game.position(mover)),
                (None, Content::Features) => move_features(&game.position(mover)),
                (None, Content::Katago) => katago::input(game, mover),
                (None, _) => planes(&game.position(mover)),
            });
            output.write_all(&rows.map_err(|cause| format!("game {}: {cause}", number + 1))?.concat())?;
        }
        Ok(output.flush()?)
    }
}

/// Reads one line of a `.games` file, whose format docs/training.md gives.
fn map_marks<T>(line: &str, row: impl Fn(&Game, Color) -> T) -> Result<Vec<T>, String> {
    let mut words = line.split_whitespace();
    let mut game = Game::new(words.next().unwrap_or_default().parse()?, Komi::STANDARD);
    game.rules.compensation = Compensation::None;
    let mut rows = Vec::new();
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word.trim_end_matches('?'), ""));
        match Color::parse(name) {
            Some(color) if word.ends_with('?') => rows.push(row(&game, color)),
            Some(color) => {
                let mv = game.size().parse_move(value).map_err(|cause| format!("{word:?}: {cause}"))?;
                game.play_under(Rules::LENIENT, color, mv).map_err(|cause| format!("{word:?}: {cause}"))?;
            }
            None if name == "komi" => game.komi = value.parse()?,
            None if word == "undo" => _ = game.undo().ok_or("no move to undo")?,
            None => return Err(format!("unknown word {word:?}")),
        }
    }
    Ok(rows)
}

fn planes(position: &Position) -> Vec<u8> {
    let mut planes = PointMap::new([0; PLANES]);
    encode::encode(position, &mut planes);
    position.board.size().points().flat_map(|point| planes[point]).collect()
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn a_game_gives_one_position_for_each_mark_or_an_error(line in "[0-5]( (B=[A-D][0-4]|W=[A-D][0-4]|W=pass|undo|B\\?|komi=[0-9x]|\\PC)){0,9}") {
            if let Ok(rows) = map_marks(&line, katago::input) {
                prop_assert_eq!(rows.len(), line.matches('?').count());
            }
        }
    }
}
