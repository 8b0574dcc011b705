//! Reads the residual blocks of a model's trunk, and turns each into layers as soon as it is read, so that the
//! whole file is never in memory.

use std::io::BufRead;

use super::parts::{MAX_CHANNELS, Parts, fits};
use super::tokens::{ModelError, Result};
use crate::nn::Program;
use crate::nn::layer::{
    Attention, Branch, Convolution, Dense, Filters, Layer, Merge, Norm, Statistic, Tensor, Vector,
};

/// The most blocks that a file may have, inner ones included.
const MAX_BLOCKS: usize = 1000;
/// How deep blocks may lie within blocks.
const MAX_DEPTH: usize = 4;

/// Tensors that live within one block.
pub const SPARE: [Tensor; 4] = [Tensor(0), Tensor(1), Tensor(2), Tensor(3)];
/// The residual stream. That of a nested block is the tensor after that of the block around it.
pub const TRUNK: Tensor = Tensor(4);

pub const GLOBAL_INPUT: Vector = Vector(0);
pub const METADATA_INPUT: Vector = Vector(1);
pub const POOLED: Vector = Vector(2);
pub const HIDDEN: Vector = Vector(3);

/// How far a board's side is from a middling one, in the unit that the networks were trained with.
pub fn size_offset(area: usize) -> f32 {
    ((area as f32).sqrt() - 14.0) / 10.0
}

pub struct Builder<R> {
    pub parts: Parts<R>,
    pub program: Program,
    blocks: usize,
}

fn replacing(filters: Filters, to: Tensor) -> Branch<Filters> {
    Branch { filters, merge: Merge::Replace, to }
}

impl<R: BufRead> Builder<R> {
    pub fn new(parts: Parts<R>, program: Program) -> Self {
        Self { parts, program, blocks: 0 }
    }

    /// Convolves `from` with each of the filters, into the tensor beside them.
    pub fn fan_out(&mut self, from: Tensor, norm: Norm, outputs: Vec<(Filters, Tensor)>, is_sensitive: bool) {
        let branches = outputs.into_iter().map(|(filters, to)| replacing(filters, to));
        let (narrow, wide): (Vec<_>, Vec<_>) = branches.partition(|branch| branch.filters.side == 1);
        for branches in [narrow, wide].into_iter().filter(|branches| !branches.is_empty()) {
            self.program.push(Layer::Convolve(Convolution {
                from,
                norm: norm.clone(),
                branches,
                is_sensitive,
            }));
        }
    }

    fn convolve(&mut self, from: Tensor, norm: Norm, branch: Branch<Filters>) {
        self.program.push(Layer::Convolve(Convolution {
            from,
            norm,
            branches: vec![branch],
            is_sensitive: false,
        }));
    }

    /// Adds what `dense` makes of a vector to every point of a tensor with this many channels.
    pub fn shift(&mut self, tensor: Tensor, channels: usize, from: Vector, dense: Dense) -> Result<()> {
        fits(dense.bias.len(), channels)?;
        self.program.push(Layer::Dense { from, dense, to: HIDDEN });
        self.program.push(Layer::Shift { tensor, by: HIDDEN });
        Ok(())
    }

    /// Reads two convolutions of `from`, and adds what pooling makes of the second to the first. Leaves the sum
    /// in `SPARE[0]` and the pooled vector in `POOLED`, and returns the length of each.
    pub fn pooling(&mut self, from: Tensor, norm: Norm, is_sensitive: bool) -> Result<[usize; 2]> {
        let regular = self.parts.filters(norm.channels(), 3)?;
        let pooled = self.parts.filters(norm.channels(), 3)?;
        let (channels, pooled_channels) = (regular.outputs, pooled.outputs);
        self.fan_out(from, norm, vec![(regular, SPARE[0]), (pooled, SPARE[1])], is_sensitive);
        let norm = self.parts.batch_norm(pooled_channels)?;
        let statistics = [Statistic::Mean(|_| 1.0), Statistic::Mean(size_offset), Statistic::Maximum];
        self.program.push(Layer::Pool { from: SPARE[1], norm, statistics, to: POOLED });
        let dense = self.parts.linear(3 * pooled_channels)?;
        self.shift(SPARE[0], channels, POOLED, dense)?;
        Ok([channels, 3 * pooled_channels])
    }

    pub fn block_count(&mut self) -> Result<usize> {
        self.parts.tokens.count("blocks", MAX_BLOCKS)
    }

    /// Reads `count` blocks that add to `stream`.
    pub fn blocks(&mut self, count: usize, stream: Tensor, channels: usize) -> Result<()> {
        self.blocks += count;
        if self.blocks > MAX_BLOCKS || stream.0 > TRUNK.0 + MAX_DEPTH {
            return Err(ModelError::TooLarge(format!("{MAX_BLOCKS} blocks, nested {MAX_DEPTH} deep")));
        }
        for _ in 0..count {
            let block = match self.parts.tokens.word()? {
                "ordinary_block" => Self::plain_block,
                "gpool_block" => Self::pooling_block,
                "nested_bottleneck_block" => Self::nested_block,
                "transformer_attention_block" => Self::attention_block,
                "transformer_ffn_block" => Self::feed_forward_block,
                other => return Err(ModelError::Unsupported(format!("blocks of the kind {other:.40?}"))),
            };
            self.parts.name()?;
            block(self, stream, channels)?;
        }
        Ok(())
    }

    /// Reads a block's first norm and convolution, and returns the number of its outputs.
    fn open(&mut self, stream: Tensor, channels: usize, to: Tensor) -> Result<usize> {
        let (norm, filters) = (self.parts.batch_norm(channels)?, self.parts.filters(channels, 3)?);
        let outputs = filters.outputs;
        self.convolve(stream, norm, replacing(filters, to));
        Ok(outputs)
    }

    /// Reads a block's last norm and convolution.
    fn close(&mut self, from: Tensor, inner: usize, stream: Tensor, channels: usize) -> Result<()> {
        let (norm, filters) = (self.parts.batch_norm(inner)?, self.parts.filters(inner, 3)?);
        self.add_to(stream, channels, from, norm, filters)
    }

    fn add_to(
        &mut self,
        stream: Tensor,
        channels: usize,
        from: Tensor,
        norm: Norm,
        filters: Filters,
    ) -> Result<()> {
        fits(filters.outputs, channels)?;
        self.convolve(from, norm, Branch { filters, merge: Merge::Add, to: stream });
        Ok(())
    }

    fn plain_block(&mut self, stream: Tensor, channels: usize) -> Result<()> {
        let inner = self.open(stream, channels, SPARE[0])?;
        self.close(SPARE[0], inner, stream, channels)
    }

    fn pooling_block(&mut self, stream: Tensor, channels: usize) -> Result<()> {
        let norm = self.parts.batch_norm(channels)?;
        let [inner, _] = self.pooling(stream, norm, false)?;
        self.close(SPARE[0], inner, stream, channels)
    }

    fn nested_block(&mut self, stream: Tensor, channels: usize) -> Result<()> {
        let (count, inner_stream) = (self.block_count()?, Tensor(stream.0 + 1));
        let inner = self.open(stream, channels, inner_stream)?;
        self.blocks(count, inner_stream, inner)?;
        self.close(inner_stream, inner, stream, channels)
    }

    fn feed_forward_block(&mut self, stream: Tensor, channels: usize) -> Result<()> {
        fits(self.parts.channels()?, channels)?;
        let inner = self.parts.channels()?;
        // KataGo itself runs no other kind.
        self.parts.tokens.option("a feed-forward block with SwiGLU set to", 1..=1)?;
        let norm = self.parts.rms_norm(channels)?;
        let (filters, gate) = (self.parts.matrix(channels)?, self.parts.matrix(channels)?);
        fits(filters.outputs, inner).and(fits(gate.outputs, inner))?;
        self.convolve(stream, norm, Branch { filters, merge: Merge::Gate(gate), to: SPARE[0] });
        let filters = self.parts.matrix(inner)?;
        self.add_to(stream, channels, SPARE[0], Norm::identity(inner), filters)
    }

    fn attention_block(&mut self, stream: Tensor, channels: usize) -> Result<()> {
        let [queries, keys, values, to] = SPARE;
        let tokens = &mut self.parts.tokens;
        let (heads, key_heads) = (tokens.count("heads", 128)?, tokens.count("heads", 128)?);
        let mut head_channels = || tokens.count("channels in a head", 256);
        let (key_channels, value_channels) = (head_channels()?, head_channels()?);
        let (is_rotary, is_learned) = (tokens.flag("a rotary flag")?, tokens.flag("a rotary flag")?);
        if heads % key_heads != 0 || (is_rotary && key_channels % 2 == 1) {
            return Err(ModelError::Damaged("the heads of an attention block do not fit each other".into()));
        }
        let norm = self.parts.rms_norm(channels)?;
        let mut projection = |heads: usize, head: Head| {
            let filters = self.parts.matrix(channels)?;
            fits(filters.outputs, heads * head.channels)?;
            head.spread_outputs(filters)
        };
        let (key, value) = (
            Head { channels: key_channels, in_pairs: true },
            Head { channels: value_channels, in_pairs: false },
        );
        let mut query_filters = projection(heads, key)?;
        // Attention divides by the root of the number of channels, and must not count the spare ones.
        let correction = (key.room() as f32 / key_channels as f32).sqrt();
        query_filters.weights.iter_mut().for_each(|weight| *weight *= correction);
        let outputs = vec![
            (query_filters, queries),
            (projection(key_heads, key)?, keys),
            (projection(key_heads, value)?, values),
        ];
        self.fan_out(stream, norm, outputs, false);
        let filters = value.spread_inputs(self.parts.matrix(heads * value_channels)?)?;
        let mut rotation = vec![[0.0; 2]; key_heads * key.room() / 2];
        if is_rotary {
            let angles = self.rotation(is_learned, key_heads, key_channels / 2)?;
            for (to, from) in rotation.chunks_mut(key.room() / 2).zip(angles.chunks(key_channels / 2)) {
                to[..from.len()].copy_from_slice(from);
            }
        }
        let (key_channels, value_channels) = (key.room(), value.room());
        self.program.push(Layer::Attend(Attention {
            queries,
            keys,
            values,
            to,
            heads,
            key_heads,
            key_channels,
            value_channels,
            rotation,
        }));
        self.add_to(stream, channels, to, Norm::identity(filters.inputs), filters)
    }

    /// For each head and pair of channels, the angle of a step right and of a step down.
    fn rotation(&mut self, is_learned: bool, heads: usize, pairs: usize) -> Result<Vec<[f32; 2]>> {
        self.parts.name()?;
        if is_learned {
            [heads, pairs, 2].into_iter().try_for_each(|size| fits(self.parts.channels()?, size))?;
            return Ok(self.parts.tokens.weights(2 * heads * pairs)?.as_chunks().0.to_vec());
        }
        let base = self.parts.tokens.positive()?;
        let angle = |index: usize| base.powf(-2.0 * index as f32 / pairs as f32);
        let of_pair = |pair: usize| match pair.checked_sub(pairs / 2) {
            None => [0.0, angle(pair)],
            Some(index) => [angle(index), 0.0],
        };
        Ok((0..heads).flat_map(|_| (0..pairs).map(of_pair)).collect())
    }
}

/// Where the channels of an attention head go. The kernels want whole groups of 16, and the two channels that
/// turn together in different halves of the head, where the file has them side by side.
#[derive(Clone, Copy)]
struct Head {
    channels: usize,
    in_pairs: bool,
}

impl Head {
    fn room(self) -> usize {
        self.channels.next_multiple_of(if self.in_pairs { 32 } else { 16 })
    }

    fn place(self, channel: usize) -> usize {
        let (head, within) = (channel / self.channels, channel % self.channels);
        head * self.room() + if self.in_pairs { within / 2 + within % 2 * self.room() / 2 } else { within }
    }

    fn spread(self, channels: usize) -> Result<usize> {
        Some(channels / self.channels * self.room())
            .filter(|&room| room <= MAX_CHANNELS)
            .ok_or_else(|| ModelError::TooLarge(format!("{MAX_CHANNELS} channels")))
    }

    fn spread_outputs(self, filters: Filters) -> Result<Filters> {
        let outputs = self.spread(filters.outputs)?;
        let places: Vec<usize> = (0..filters.outputs).map(|output| self.place(output)).collect();
        let mut weights = vec![0.0; filters.inputs * outputs];
        for (to, from) in weights.chunks_mut(outputs).zip(filters.weights.chunks(filters.outputs)) {
            places.iter().zip(from).for_each(|(&place, &weight)| to[place] = weight);
        }
        Ok(Filters { outputs, weights, ..filters })
    }

    fn spread_inputs(self, filters: Filters) -> Result<Filters> {
        let inputs = self.spread(filters.inputs)?;
        let mut weights = vec![0.0; inputs * filters.outputs];
        for (input, row) in filters.weights.chunks(filters.outputs).enumerate() {
            weights[self.place(input) * row.len()..][..row.len()].copy_from_slice(row);
        }
        Ok(Filters { inputs, weights, ..filters })
    }
}
