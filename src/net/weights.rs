//! Reads a weights file. docs/training.md describes the format.

use std::io::Read;
use std::path::Path;

use super::encode;
use super::simd::{Aligned, Filters, LANES, Lanes, is_width};

const MAGIC: &[u8] = b"TENGENET";
const MAX_BYTES: usize = 16 << 20;
/// The most channels or hidden units in a layer.
pub(super) const MAX_WIDTH: usize = 384;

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
    Unsupported { what: &'static str, found: usize, needed: &'static str },
}

/// What a file's header says about its layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub planes: usize,
    pub channels: usize,
    hidden: usize,
    blocks: usize,
    /// The width between a block's two convolutions.
    pub inner_channels: usize,
    /// With any, a block's own convolutions are 1x1.
    inner_blocks: usize,
    /// How many numbers of the trunk's summary are read: its means, or its maxima too.
    pooled: usize,
    board_outputs: usize,
}

/// A number for each channel.
pub(super) type Channels = Vec<Lanes<f32>>;

/// A convolution: `sum * scale + bias` for each output channel.
pub(super) struct Conv {
    pub filters: Filters,
    pub scale: Channels,
    pub bias: Channels,
}

/// Adds to a trunk what `first`, the `inner` blocks and `second` make of it.
pub(super) struct Block {
    /// Brings each channel of the trunk into 0..=127.
    pub input_scale: Channels,
    /// Without inner blocks, its output is already scaled to 0..=127.
    pub first: Conv,
    /// Maps the trunk's summary onto the bias of `first`. Empty in an inner block.
    pub pool: Vec<f32>,
    pub inner: Vec<Block>,
    /// Brings the output of the inner blocks into 0..=127. Empty without them.
    pub inner_scale: Channels,
    pub second: Conv,
}

pub(super) struct Dense {
    /// A row for each input.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
}

pub struct Weights {
    /// Tells one network from another.
    pub checksum: u32,
    pub(super) shape: Shape,
    pub(super) stem: Conv,
    pub(super) blocks: Vec<Block>,
    /// Policy and ownership, for each point.
    pub(super) point_heads: [Channels; 2],
    pub(super) point_bias: Vec<f32>,
    pub(super) hidden: Dense,
    /// The pass, a correction of the lead, and the slope and offset that make the lead a win rate. Further
    /// outputs are skipped.
    pub(super) board_heads: Dense,
}

impl Weights {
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
        let format = reader.number("format version", "1, 2 or 3", |format| (1..=3).contains(&format))?;
        let checksum = reader.word()?;
        if crc32fast::hash(reader.0) != checksum {
            return Err(WeightsError::Damaged("the checksum does not match"));
        }
        let shape = reader.shape(format)?;
        let weights = Self {
            checksum,
            shape,
            stem: reader.conv(3, shape.planes, shape.channels)?,
            blocks: (0..shape.blocks).map(|_| reader.block(shape)).collect::<Result<_, _>>()?,
            point_heads: [reader.channels(shape.channels)?, reader.channels(shape.channels)?],
            point_bias: reader.floats(2)?,
            hidden: reader.dense(shape.pooled, shape.hidden)?,
            board_heads: reader.dense(shape.hidden, shape.board_outputs)?,
        };
        if reader.0.is_empty() {
            Ok(weights)
        } else {
            Err(WeightsError::Damaged("it is longer than its layers"))
        }
    }

    /// The filters of every convolution after the stem.
    pub(super) fn filters(&self) -> impl Iterator<Item = &Filters> {
        let blocks = self.blocks.iter().flat_map(|block| block.inner.iter().chain([block]));
        blocks.flat_map(|block| [&block.first.filters, &block.second.filters])
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], WeightsError> {
        self.0.split_off(..count).ok_or(WeightsError::Damaged("it ends early"))
    }

    fn word(&mut self) -> Result<u32, WeightsError> {
        self.bytes(4).map(|bytes| u32::from_le_bytes(bytemuck::pod_read_unaligned(bytes)))
    }

    fn number(
        &mut self,
        what: &'static str,
        needed: &'static str,
        accept: impl Fn(usize) -> bool,
    ) -> Result<usize, WeightsError> {
        let found = self.word()? as usize;
        if accept(found) { Ok(found) } else { Err(WeightsError::Unsupported { what, found, needed }) }
    }

    fn width(&mut self, what: &'static str) -> Result<usize, WeightsError> {
        self.number(what, "a multiple of 32 or 48, up to 384", |width| is_width(width) && width <= MAX_WIDTH)
    }

    fn shape(&mut self, format: usize) -> Result<Shape, WeightsError> {
        let version =
            self.number("input version", "1, 2 or 3", |version| encode::planes_of(version).is_some())?;
        let planes = self.number("number of input planes", "that of its input version", |planes| {
            Some(planes) == encode::planes_of(version)
        })?;
        let channels = self.width("number of channels")?;
        let hidden =
            self.number("number of hidden units", "1 to 384", |units| (1..=MAX_WIDTH).contains(&units))?;
        let blocks = self.word()? as usize;
        let (inner_channels, inner_blocks, pooled) = match format {
            3 => (self.width("number of inner channels")?, self.word()? as usize, 2 * channels),
            _ => (channels, 0, channels),
        };
        let board_outputs = if format == 1 { 4 } else { 5 };
        Ok(Shape { planes, channels, hidden, blocks, inner_channels, inner_blocks, pooled, board_outputs })
    }

    fn floats(&mut self, count: usize) -> Result<Vec<f32>, WeightsError> {
        let floats: Vec<f32> =
            self.bytes(4 * count)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let sane = floats.iter().all(|float| float.abs() < 1e9);
        if sane { Ok(floats) } else { Err(WeightsError::Damaged("a weight is out of range")) }
    }

    fn channels(&mut self, count: usize) -> Result<Channels, WeightsError> {
        Ok(self.floats(count)?.as_chunks::<LANES>().0.iter().copied().map(Aligned).collect())
    }

    fn dense(&mut self, inputs: usize, outputs: usize) -> Result<Dense, WeightsError> {
        Ok(Dense { weights: self.floats(inputs * outputs)?, bias: self.floats(outputs)? })
    }

    fn conv(&mut self, side: usize, inputs: usize, outputs: usize) -> Result<Conv, WeightsError> {
        let plain = bytemuck::cast_slice(self.bytes(outputs * side * side * inputs)?);
        let filters =
            Filters::new(plain, side, inputs).ok_or(WeightsError::Damaged("a filter could overflow"))?;
        Ok(Conv { filters, scale: self.channels(outputs)?, bias: self.channels(outputs)? })
    }

    fn block(&mut self, shape: Shape) -> Result<Block, WeightsError> {
        let Shape { channels, inner_channels, inner_blocks, pooled, .. } = shape;
        let (side, scaled) = if inner_blocks == 0 { (3, 0) } else { (1, inner_channels) };
        let within = Shape { channels: inner_channels, inner_blocks: 0, pooled: 0, ..shape };
        Ok(Block {
            input_scale: self.channels(channels)?,
            first: self.conv(side, channels, inner_channels)?,
            pool: self.floats(pooled * inner_channels)?,
            inner: (0..inner_blocks).map(|_| self.block(within)).collect::<Result<_, _>>()?,
            inner_scale: self.channels(scaled)?,
            second: self.conv(side, inner_channels, channels)?,
        })
    }
}
