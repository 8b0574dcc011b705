//! Reads a file of tengen's own weights into a program. docs/training.md describes the format.

use std::path::Path;

use super::encode;
use crate::nn::fixed::{Bias, Bytes, Convolution, Filters, Projection, Stream, is_width};
use crate::nn::layer::{Activation, Dense, Layer, Tensor, Vector};
use crate::nn::{Channels, Isa, Program, channels};
use crate::system::files;

const MAGIC: &[u8] = b"TENGENET";
const MAX_BYTES: usize = 16 << 20;
/// The most channels or hidden units in a layer.
const MAX_WIDTH: usize = 384;

const INPUT: Bytes = Bytes(0);
/// The trunk, and the stream within a nested block, each as floats and as the bytes that convolutions read.
const OUTER: (Tensor, Bytes) = (Tensor(0), Bytes(1));
const INNER: (Tensor, Bytes) = (Tensor(1), Bytes(2));
/// The mean of each of the trunk's channels, and then the maximum of each.
const SUMMARY: Vector = Vector(0);
const HIDDEN: Vector = Vector(1);
/// A logit for each point.
pub(super) const POLICY: Vector = Vector(2);
pub(super) const OWNERSHIP: Vector = Vector(3);
/// The pass, a correction of the lead, and the slope and offset that make the lead a win rate. Further outputs are
/// skipped.
pub(super) const BOARD_HEADS: Vector = Vector(4);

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
#[derive(Clone, Copy)]
struct Shape {
    planes: usize,
    channels: usize,
    hidden: usize,
    blocks: usize,
    /// The width between a block's two convolutions.
    inner_channels: usize,
    /// With any, a block's own convolutions are 1x1.
    inner_blocks: usize,
    /// How many numbers of the trunk's summary are read: its means, or its maxima too.
    pooled: usize,
    board_outputs: usize,
}

pub struct Weights {
    /// Tells one network from another.
    pub checksum: u32,
    /// How many input planes it reads.
    pub(super) planes: usize,
    /// The weights of one tap of its 1x1 convolutions, and of its 3x3 convolutions.
    pub(super) weights_per_tap: [usize; 2],
    pub(super) program: Program,
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        Self::parse(&files::read_at_most(path, MAX_BYTES)?.ok_or(WeightsError::TooLarge)?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?);
        let format = reader.number("format version", "1, 2 or 3", |format| (1..=3).contains(&format))?;
        let checksum = reader.word()?;
        if crc32fast::hash(reader.0) != checksum {
            return Err(WeightsError::Damaged("the checksum does not match"));
        }
        let shape = reader.shape(format)?;
        let program =
            Program::of_bytes(Isa::chosen(), vec![shape.planes, shape.channels, shape.inner_channels]);
        let weights = Self { checksum, planes: shape.planes, weights_per_tap: [0; 2], program };
        let mut builder = Builder { reader, weights };
        builder.trunk(shape)?;
        builder.heads(shape)?;
        match builder.reader.0 {
            [] => Ok(builder.weights),
            _ => Err(WeightsError::Damaged("it is longer than its layers")),
        }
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
        Ok(channels(&self.floats(count)?))
    }
}

/// Turns the layers into steps of the program, in the order of the file.
struct Builder<'a> {
    reader: Reader<'a>,
    weights: Weights,
}

impl Builder<'_> {
    /// Reads a convolution, and with `pooled` above 0 the matrix that maps so much of the summary onto its bias.
    fn convolution(
        &mut self,
        [from, to]: [Bytes; 2],
        side: usize,
        [inputs, outputs]: [usize; 2],
        pooled: usize,
    ) -> Result<Convolution, WeightsError> {
        let plain = bytemuck::cast_slice(self.reader.bytes(outputs * side * side * inputs)?);
        let filters =
            Filters::new(plain, side, inputs).ok_or(WeightsError::Damaged("a filter could overflow"))?;
        self.weights.weights_per_tap[side / 2] += inputs * outputs;
        let (scale, bias) = (self.reader.channels(outputs)?, self.reader.floats(outputs)?);
        let bias = if pooled == 0 {
            Bias::Own(bias)
        } else {
            let dense = Dense {
                weights: self.reader.floats(pooled * outputs)?,
                bias,
                activation: Activation::Identity,
            };
            self.weights.program.push(Layer::Dense { from: SUMMARY, dense, to: HIDDEN });
            Bias::From(HIDDEN)
        };
        Ok(Convolution { from, filters, scale, bias, stream: None, to })
    }

    /// Appends a convolution that writes a stream. The file goes on with the scale at which the next convolution
    /// reads that stream, unless there is none.
    fn feed(
        &mut self,
        convolution: Convolution,
        tensor: Tensor,
        adds: bool,
        is_last: bool,
    ) -> Result<(), WeightsError> {
        let scale = if is_last {
            convolution.scale.clone()
        } else {
            self.reader.channels(convolution.filters.outputs)?
        };
        let stream = Stream { tensor, adds, scale, summary: (tensor == OUTER.0).then_some(SUMMARY) };
        self.weights.program.push_fixed(Convolution { stream: Some(stream), ..convolution });
        Ok(())
    }

    fn trunk(&mut self, shape: Shape) -> Result<(), WeightsError> {
        let stem = self.convolution([INPUT, OUTER.1], 3, [shape.planes, shape.channels], 0)?;
        self.feed(stem, OUTER.0, false, shape.blocks == 0)?;
        (1..=shape.blocks).try_for_each(|number| self.block(shape, OUTER, number == shape.blocks))
    }

    /// A block adds to its stream what two convolutions, and any inner blocks between them, make of it.
    fn block(
        &mut self,
        shape: Shape,
        (tensor, bytes): (Tensor, Bytes),
        is_last: bool,
    ) -> Result<(), WeightsError> {
        let Shape { channels, inner_channels, inner_blocks, pooled, .. } = shape;
        let side = if inner_blocks == 0 { 3 } else { 1 };
        let first = self.convolution([bytes, INNER.1], side, [channels, inner_channels], pooled)?;
        if inner_blocks == 0 {
            self.weights.program.push_fixed(first);
        } else {
            self.feed(first, INNER.0, false, false)?;
            let within = Shape { channels: inner_channels, inner_blocks: 0, pooled: 0, ..shape };
            (0..inner_blocks).try_for_each(|_| self.block(within, INNER, false))?;
        }
        let second = self.convolution([INNER.1, bytes], side, [inner_channels, channels], 0)?;
        self.feed(second, tensor, true, is_last)
    }

    fn heads(&mut self, shape: Shape) -> Result<(), WeightsError> {
        let Self { reader, weights: Weights { program, .. } } = self;
        let point_heads =
            [(reader.channels(shape.channels)?, POLICY), (reader.channels(shape.channels)?, OWNERSHIP)];
        for ((weights, to), bias) in point_heads.into_iter().zip(reader.floats(2)?) {
            program.push_projection(Projection { from: OUTER.0, weights, bias, to });
        }
        for (from, inputs, outputs, activation, to) in [
            (SUMMARY, shape.pooled, shape.hidden, Activation::Relu, HIDDEN),
            (HIDDEN, shape.hidden, shape.board_outputs, Activation::Identity, BOARD_HEADS),
        ] {
            let dense = Dense {
                weights: reader.floats(inputs * outputs)?,
                bias: reader.floats(outputs)?,
                activation,
            };
            program.push(Layer::Dense { from, dense, to });
        }
        Ok(())
    }
}
