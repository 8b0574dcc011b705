//! Reads a weights file. docs/training.md describes the format.

use std::io::Read;
use std::path::Path;

use super::encode::{self, PLANES};
use super::simd::Filters;
use super::{CHANNELS, HIDDEN};

pub(super) const EMBEDDED: &[u8] = include_bytes!("tengen.weights");
const MAGIC: &[u8] = b"TENGENET";
const FORMAT: u32 = 1;
/// Has a fifth output for the board, which is skipped.
const WIDE_FORMAT: u32 = 2;
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("not a tengen weights file")]
    NotWeights,
    #[error("larger than 16 MiB")]
    TooLarge,
    #[error("damaged or cut off: {0}")]
    Damaged(&'static str),
    #[error("its {what} is {found}, and this release needs {needed}")]
    Unsupported { what: &'static str, found: u32, needed: u32 },
}

pub(super) type Lane = [f32; CHANNELS];

/// A 3x3 convolution over `IN` channels: `sum * scale + bias` for each output channel.
pub(super) struct Conv<const IN: usize> {
    pub filters: Filters<IN>,
    pub scale: Lane,
    pub bias: Lane,
}

pub(super) struct Block {
    /// Brings each channel of the trunk into 0..=127.
    pub input_scale: Lane,
    /// Its output is already scaled to 0..=127.
    pub first: Conv<CHANNELS>,
    /// Maps the trunk's mean over the board onto the bias of `first`.
    pub pool: [Lane; CHANNELS],
    pub second: Conv<CHANNELS>,
}

pub(super) struct Dense<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

pub struct Weights {
    /// Tells one network from another.
    pub checksum: u32,
    pub(super) stem: Conv<PLANES>,
    pub(super) blocks: Vec<Block>,
    /// Policy and ownership, for each point.
    pub(super) point_heads: [Lane; 2],
    pub(super) point_bias: [f32; 2],
    pub(super) hidden: Dense<CHANNELS, HIDDEN>,
    /// The pass, a correction of the lead, and the slope and offset that make the lead a win rate.
    pub(super) board_heads: Dense<HIDDEN, 4>,
}

impl Weights {
    pub fn embedded() -> Self {
        Self::parse(EMBEDDED).expect("a test loads the embedded weights")
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?);
        if bytes.len() > MAX_BYTES {
            return Err(WeightsError::TooLarge);
        }
        let format = reader.word()?;
        if ![FORMAT, WIDE_FORMAT].contains(&format) {
            return Err(WeightsError::Unsupported { what: "format version", found: format, needed: FORMAT });
        }
        let checksum = reader.word()?;
        if crc32fast::hash(reader.0) != checksum {
            return Err(WeightsError::Damaged("the checksum does not match"));
        }
        reader.expect("input version", encode::VERSION)?;
        reader.expect("number of input planes", PLANES as u32)?;
        reader.expect("number of channels", CHANNELS as u32)?;
        reader.expect("number of hidden units", HIDDEN as u32)?;
        let blocks = reader.word()?;
        let weights = Self {
            checksum,
            stem: reader.conv()?,
            blocks: (0..blocks).map(|_| reader.block()).collect::<Result<_, _>>()?,
            point_heads: reader.matrix()?,
            point_bias: reader.floats()?,
            hidden: reader.dense()?,
            board_heads: if format == WIDE_FORMAT { narrow(reader.dense()?) } else { reader.dense()? },
        };
        if reader.0.is_empty() {
            Ok(weights)
        } else {
            Err(WeightsError::Damaged("it is longer than its layers"))
        }
    }
}

fn narrow(heads: Dense<HIDDEN, 5>) -> Dense<HIDDEN, 4> {
    let first_four = |[four @ .., _]: [f32; 5]| four;
    Dense { weights: heads.weights.map(first_four), bias: first_four(heads.bias) }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], WeightsError> {
        self.0.split_off(..count).ok_or(WeightsError::Damaged("it ends early"))
    }

    fn word(&mut self) -> Result<u32, WeightsError> {
        self.bytes(4).map(|bytes| u32::from_le_bytes(bytemuck::pod_read_unaligned(bytes)))
    }

    fn expect(&mut self, what: &'static str, needed: u32) -> Result<(), WeightsError> {
        let found = self.word()?;
        if found == needed { Ok(()) } else { Err(WeightsError::Unsupported { what, found, needed }) }
    }

    fn floats<const N: usize>(&mut self) -> Result<[f32; N], WeightsError> {
        let mut floats = [0.0; N];
        for float in &mut floats {
            *float = f32::from_bits(self.word()?);
        }
        let sane = floats.iter().all(|float| float.abs() < 1e9);
        if sane { Ok(floats) } else { Err(WeightsError::Damaged("a weight is out of range")) }
    }

    fn matrix<const ROWS: usize, const N: usize>(&mut self) -> Result<[[f32; N]; ROWS], WeightsError> {
        let mut rows = [[0.0; N]; ROWS];
        for row in &mut rows {
            *row = self.floats()?;
        }
        Ok(rows)
    }

    fn dense<const IN: usize, const OUT: usize>(&mut self) -> Result<Dense<IN, OUT>, WeightsError> {
        Ok(Dense { weights: self.matrix()?, bias: self.floats()? })
    }

    fn conv<const IN: usize>(&mut self) -> Result<Conv<IN>, WeightsError> {
        let filters = Filters::new(bytemuck::cast_slice(self.bytes(CHANNELS * 9 * IN)?))
            .ok_or(WeightsError::Damaged("a filter could overflow"))?;
        Ok(Conv { filters, scale: self.floats()?, bias: self.floats()? })
    }

    fn block(&mut self) -> Result<Block, WeightsError> {
        Ok(Block {
            input_scale: self.floats()?,
            first: self.conv()?,
            pool: self.matrix()?,
            second: self.conv()?,
        })
    }
}
