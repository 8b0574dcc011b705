//! Writes small model files with random weights, in KataGo's format, so that tests need no real network.

use crate::rules::mix;

#[derive(Clone, Copy, Debug)]
pub enum Block {
    Plain,
    Pooling,
    /// A bottleneck of half the width around these blocks.
    Nested(&'static [Block]),
    /// Heads of the queries and of the keys, channels of a key and of a value, and the kind of rotation.
    Attention([usize; 4], Rotation),
    FeedForward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rotation {
    None,
    Fixed,
    Learned,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub version: usize,
    pub channels: usize,
    /// The side of the first convolution.
    pub stem: usize,
    pub blocks: &'static [Block],
    /// As the file spells it after `ACTIVATION_`.
    pub activation: &'static str,
    /// For an RMS norm at the end of the trunk, whether it is over the whole board.
    pub final_rms: Option<bool>,
    pub is_human: bool,
    pub is_text: bool,
    pub seed: u64,
}

impl Recipe {
    /// The smallest that has every output.
    pub const SMALL: Self = Self {
        version: 15,
        channels: 16,
        stem: 3,
        blocks: &[Block::Nested(&[Block::Pooling]), Block::Plain],
        activation: "MISH",
        final_rms: None,
        is_human: false,
        is_text: false,
        seed: 1,
    };
    pub const HUMAN: Self = Self { is_human: true, seed: 2, ..Self::SMALL };

    /// The file, not packed.
    pub fn write(self) -> Vec<u8> {
        let mut file = Writer { recipe: self, bytes: Vec::new(), state: mix(self.seed) };
        file.trunk();
        file.heads();
        file.bytes
    }
}

struct Writer {
    recipe: Recipe,
    bytes: Vec<u8>,
    state: u64,
}

impl Writer {
    fn line(&mut self, words: impl std::fmt::Display) {
        self.bytes.extend(format!("{words}\n").bytes());
    }

    fn since(&mut self, version: usize, words: impl std::fmt::Display) {
        if self.recipe.version >= version {
            self.line(words);
        }
    }

    /// Evenly spread within `reach` of `middle`.
    fn floats(&mut self, count: usize, middle: f32, reach: f32) {
        if !self.recipe.is_text {
            self.bytes.extend(b"@BIN@");
        }
        for _ in 0..count {
            self.state = mix(self.state);
            let float = middle + reach * ((self.state % 2001) as f32 / 1000.0 - 1.0);
            match self.recipe.is_text {
                true => self.bytes.extend(format!("{float} ").bytes()),
                false => self.bytes.extend(float.to_le_bytes()),
            }
        }
        self.line("");
    }

    fn conv(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.line(format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.floats(side * side * inputs * outputs, 0.0, 2.0 / (inputs as f32).sqrt() / side as f32);
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.line(format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.7 / (inputs as f32).sqrt());
    }

    fn affine(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.line(format!("bias {outputs}"));
        self.floats(outputs, 0.0, 0.2);
    }

    fn activation(&mut self) {
        self.line("activation");
        self.since(11, format!("ACTIVATION_{}", self.recipe.activation));
    }

    fn norm(&mut self, channels: usize) {
        self.line(format!("norm {channels} 0.001 1 1"));
        [0.0, 1.0, 1.0, 0.0].into_iter().for_each(|middle| self.floats(channels, middle, 0.3));
        self.activation();
    }

    fn rms_norm(&mut self, channels: usize) {
        self.line(format!("norm {channels} 1e-06"));
        self.floats(channels, 1.0, 0.3);
    }

    fn trunk(&mut self) {
        let Recipe { version, channels, stem, blocks, final_rms, is_human, .. } = self.recipe;
        self.line(format!("random-{} {version} 22 19", if is_human { "human" } else { "model" }));
        self.since(13, "20 20 20 20 40 0.25 150");
        self.since(15, format!("{} 0 0 0 0 0 0 0", u8::from(is_human)));
        self.line(format!("trunk {} {channels} {channels} {channels} 8 8", blocks.len()));
        self.since(15, format!("{} 0 0 0 0 0", u8::from(final_rms.is_some())));
        self.conv(stem, 22, channels);
        self.matrix(19, channels);
        if is_human {
            self.line("metadata 192");
            for inputs in [192, 12] {
                self.affine(inputs, 12);
                self.activation();
            }
            self.matrix(12, channels);
        }
        blocks.iter().for_each(|&block| self.block(block, channels));
        let Some(is_global) = final_rms else { return self.norm(channels) };
        self.line(format!("norm {channels} 1e-06 {} 0", u8::from(is_global)));
        [1.0, 0.0].into_iter().for_each(|middle| self.floats(channels, middle, 0.3));
        self.activation();
    }

    fn pooling(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.conv(side, inputs, outputs);
        self.conv(side, inputs, 8);
        self.norm(8);
        self.matrix(24, outputs);
        self.norm(outputs);
    }

    fn block(&mut self, block: Block, channels: usize) {
        let half = channels / 2;
        match block {
            Block::Plain => {
                self.line("ordinary_block block");
                for _ in 0..2 {
                    self.norm(channels);
                    self.conv(3, channels, channels);
                }
            }
            Block::Pooling => {
                self.line("gpool_block block");
                self.norm(channels);
                self.pooling(3, channels, half);
                self.conv(3, half, channels);
            }
            Block::Nested(blocks) => {
                self.line(format!("nested_bottleneck_block block {}", blocks.len()));
                self.norm(channels);
                self.conv(1, channels, half);
                blocks.iter().for_each(|&block| self.block(block, half));
                self.norm(half);
                self.conv(1, half, channels);
            }
            Block::Attention([heads, key_heads, key, value], rotation) => {
                let [is_rotary, is_learned] =
                    [rotation != Rotation::None, rotation == Rotation::Learned].map(u8::from);
                self.line("transformer_attention_block block");
                self.line(format!("{heads} {key_heads} {key} {value} {is_rotary} {is_learned}"));
                self.rms_norm(channels);
                [heads * key, key_heads * key, key_heads * value]
                    .into_iter()
                    .for_each(|outputs| self.matrix(channels, outputs));
                self.matrix(heads * value, channels);
                match rotation {
                    Rotation::None => {}
                    Rotation::Fixed => self.line("theta 100.0"),
                    Rotation::Learned => {
                        self.line(format!("angles {key_heads} {} 2", key / 2));
                        self.floats(key_heads * key, 0.0, 1.0);
                    }
                }
            }
            Block::FeedForward => {
                self.line(format!("transformer_ffn_block block {channels} {} 1", 3 * half));
                self.rms_norm(channels);
                self.matrix(channels, 3 * half);
                self.matrix(channels, 3 * half);
                self.matrix(3 * half, channels);
            }
        }
    }

    fn heads(&mut self) {
        let Recipe { version, channels, .. } = self.recipe;
        let policies = if version >= 16 { 4 } else { 1 + usize::from(version >= 12) };
        self.line("policy");
        self.since(17, "4 0 0 0");
        self.pooling(1, channels, 12);
        self.conv(1, 12, policies);
        if version >= 15 {
            self.affine(24, 12);
            self.activation();
        }
        self.matrix(if version >= 15 { 12 } else { 24 }, policies);
        self.line("value");
        self.since(17, "0 0 0");
        self.conv(1, channels, 8);
        self.norm(8);
        self.affine(24, 10);
        self.activation();
        self.affine(10, 3);
        self.affine(10, if version >= 9 { 6 } else { 4 });
        self.conv(1, 8, 1);
    }
}
