//! One of KataGo's networks, loaded and ready to run.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use super::blocks::{Builder, GLOBAL_INPUT, HIDDEN, METADATA_INPUT, TRUNK};
use super::heads::{Output, Units};
use super::parts::{Parts, fits};
use super::tokens::{ModelError, Result, Tokens, unpacked};
use crate::nn::layer::{Extent, Layer, Sample};
use crate::nn::{Isa, Program, Workspace};
use crate::rules::Size;

pub const PLANES: usize = 22;
pub const GLOBALS: usize = 19;
pub const METADATA: usize = 192;

/// A position as the networks read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub width: usize,
    pub height: usize,
    /// For each point in reading order, plane `c` in bit `c`.
    pub spatial: Vec<u32>,
    pub global: [f32; GLOBALS],
    /// Whose play the human model is to imitate. Other models ignore it.
    pub metadata: Option<[f32; METADATA]>,
}

impl Input {
    /// Only simple ko and territory scoring let a game end without a result.
    fn may_have_no_result(&self) -> bool {
        const SUPERKO: usize = 6;
        const TERRITORY: usize = 9;
        self.global[SUPERKO] == 0.0 || self.global[TERRITORY] != 0.0
    }
}

pub struct Model {
    /// The name that the file gives itself, of letters, digits, `-` and `_`.
    pub name: String,
    pub version: usize,
    /// Tells one network from another.
    pub checksum: u32,
    /// Whether it imitates human players, and so reads [`Input::metadata`].
    pub is_human: bool,
    /// Whether its pass-alive areas are to be found as if suicide were legal, whatever the rules say.
    pub assumes_suicide: bool,
    units: Units,
    program: Program,
}

impl Model {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(File::open(path)?, Isa::chosen())
    }

    /// Tells this network from any other: its name, and then its checksum.
    pub fn full_name(&self) -> String {
        format!("{}-{:08x}", self.name, self.checksum)
    }

    pub fn read(file: impl Read, isa: Isa) -> Result<Self> {
        let mut tokens = Tokens::new(unpacked(file)?);
        let (name, version) = identify(&mut tokens)?;
        fits(tokens.integer()?, PLANES).and(fits(tokens.integer()?, GLOBALS))?;
        let units = Units::read(&mut tokens, version)?;
        let (mut is_human, mut assumes_suicide) = (false, false);
        if version >= 15 {
            (is_human, assumes_suicide) =
                (tokens.flag("metadata of version")?, tokens.flag("an option of value")?);
            tokens.reserved(6)?;
        }
        let mut builder = Builder::new(Parts { tokens, version }, Program::of_floats(isa));
        read_layers(&mut builder, is_human)?;
        let (checksum, program) = (builder.parts.tokens.finish()?, builder.program);
        Ok(Self { name, version, checksum, is_human, assumes_suicide, units, program })
    }

    /// The number of positions beyond which a larger batch is no faster for each of them. A batch shares one reading of
    /// the weights, which pays where they outgrow the CPU's caches, and most on a small board.
    pub fn best_batch(&self, size: Size) -> usize {
        if self.program.weight_bytes() < 32 << 20 { 1 } else { 400_usize.div_ceil(size.area()).min(4) }
    }

    /// The work of one evaluation, in the multiply-adds of a convolution.
    pub fn macs(&self, size: Size) -> u64 {
        self.program.macs(size.area())
    }

    /// Evaluates positions of one size. With `threads` above 1 the work is split over the current rayon pool.
    pub fn run(&self, inputs: &[Input], workspace: &mut Workspace, threads: usize) -> Vec<Output> {
        let Some(&Input { width, height, .. }) = inputs.first() else { return Vec::new() };
        let samples: Vec<_> = (inputs.iter())
            .map(|input| Sample {
                planes: &input.spatial,
                vectors: vec![&input.global, input.metadata.as_ref().unwrap_or(&[0.0; METADATA])],
            })
            .collect();
        self.program.run(Extent { width, height }, &samples, workspace, threads);
        let output = |(sample, input): (usize, &Input)| {
            self.units.output(workspace, sample, input.may_have_no_result())
        };
        inputs.iter().enumerate().map(output).collect()
    }
}

/// The format has no magic number, but every file opens with a plain name and a version.
fn identify(tokens: &mut Tokens<impl BufRead>) -> Result<(String, usize)> {
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    match tokens.word().map(String::from).and_then(|name| Ok((name, tokens.integer()?))) {
        Ok((name, version @ 8..=17)) if is_plain(&name) => Ok((name, version)),
        Ok((name, version)) if is_plain(&name) => Err(ModelError::Version(version)),
        Err(error @ ModelError::Io(_)) => Err(error),
        _ => Err(ModelError::Foreign),
    }
}

fn read_layers(builder: &mut Builder<impl BufRead>, is_human: bool) -> Result<()> {
    builder.parts.name()?;
    let (blocks, channels) = (builder.block_count()?, builder.parts.channels()?);
    // Four more widths, which each block gives again.
    (0..4).try_for_each(|_| builder.parts.tokens.integer().map(drop))?;
    let mut ends_with_rms = false;
    if builder.parts.version >= 15 {
        ends_with_rms = builder.parts.tokens.flag("a final norm of the kind")?;
        builder.parts.tokens.reserved(5)?;
    }
    let filters = builder.parts.filters(PLANES, 9)?;
    fits(filters.outputs, channels)?;
    builder.program.push(Layer::Embed { filters, to: TRUNK });
    let dense = builder.parts.linear(GLOBALS)?;
    builder.shift(TRUNK, channels, GLOBAL_INPUT, dense)?;
    if is_human {
        builder.parts.name()?;
        fits(builder.parts.channels()?, METADATA)?;
        let (mut from, mut inputs) = (METADATA_INPUT, METADATA);
        for _ in 0..2 {
            let dense = builder.parts.hidden(inputs)?;
            (from, inputs) = (HIDDEN, builder.dense(from, dense, HIDDEN));
        }
        let dense = builder.parts.linear(inputs)?;
        builder.shift(TRUNK, channels, HIDDEN, dense)?;
    }
    builder.blocks(blocks, TRUNK, channels)?;
    let tip =
        if ends_with_rms { Parts::final_rms_norm } else { Parts::batch_norm }(&mut builder.parts, channels)?;
    builder.heads(tip)
}
