//! Reads the smallest parts of a model file: filters, norms, activations and dense layers. Each opens with a
//! name, which is skipped, and with its sizes, which must fit the part before it.

use std::io::BufRead;

use super::tokens::{ModelError, Result, Tokens};
use crate::nn::layer::{Activation, Dense, Filters, Norm, Rms};

/// The widest layer that a file may have. A pooled vector is three times as long as its tensor is wide.
pub const MAX_CHANNELS: usize = 4096;

pub struct Parts<R> {
    pub tokens: Tokens<R>,
    pub version: usize,
}

/// Checks that two layers that meet have the same number of channels.
pub fn fits(found: usize, needed: usize) -> Result<()> {
    match found == needed {
        true => Ok(()),
        false => Err(ModelError::Damaged(format!("a layer has {found} channels where {needed} belong"))),
    }
}

impl<R: BufRead> Parts<R> {
    pub fn name(&mut self) -> Result<()> {
        self.tokens.word().map(drop)
    }

    pub fn channels(&mut self) -> Result<usize> {
        self.tokens.count("channels", MAX_CHANNELS)
    }

    fn name_and_channels(&mut self, channels: usize) -> Result<()> {
        self.name()?;
        fits(self.channels()?, channels)
    }

    /// `widest` is the largest side that the layer may have.
    pub fn filters(&mut self, inputs: usize, widest: usize) -> Result<Filters> {
        self.name()?;
        let (side, other_side) = (self.tokens.integer()?, self.tokens.integer()?);
        if side != other_side || side % 2 == 0 || side > widest {
            return Err(ModelError::Unsupported(format!("a convolution of {side}x{other_side} there")));
        }
        fits(self.channels()?, inputs)?;
        let outputs = self.channels()?;
        (0..2).try_for_each(|_| self.tokens.option("a dilation of", 1..=1).map(drop))?;
        Ok(Filters { side, inputs, outputs, weights: self.tokens.weights(side * side * inputs * outputs)? })
    }

    /// A matrix, which is a 1x1 convolution where it applies to each point.
    pub fn matrix(&mut self, inputs: usize) -> Result<Filters> {
        self.name_and_channels(inputs)?;
        let outputs = self.channels()?;
        Ok(Filters { side: 1, inputs, outputs, weights: self.tokens.weights(inputs * outputs)? })
    }

    pub fn activation(&mut self) -> Result<Activation> {
        self.name()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.tokens.word()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => Err(ModelError::Unsupported(format!("the activation {other:.40?}"))),
        }
    }

    /// A dense layer that is a matrix alone.
    pub fn linear(&mut self, inputs: usize) -> Result<Dense> {
        let Filters { weights, outputs, .. } = self.matrix(inputs)?;
        Ok(Dense { weights, bias: vec![0.0; outputs], activation: Activation::Identity })
    }

    /// A matrix and a bias.
    pub fn affine(&mut self, inputs: usize) -> Result<Dense> {
        let linear = self.linear(inputs)?;
        self.name_and_channels(linear.bias.len())?;
        Ok(Dense { bias: self.tokens.weights(linear.bias.len())?, ..linear })
    }

    /// A matrix, a bias and an activation.
    pub fn hidden(&mut self, inputs: usize) -> Result<Dense> {
        let affine = self.affine(inputs)?;
        Ok(Dense { activation: self.activation()?, ..affine })
    }

    /// A batch norm and the activation after it.
    pub fn batch_norm(&mut self, channels: usize) -> Result<Norm> {
        self.name_and_channels(channels)?;
        let epsilon = self.tokens.positive()?;
        let (has_scale, has_bias) = (self.tokens.flag("a norm's flag")?, self.tokens.flag("a norm's flag")?);
        let (mean, variance) = (self.tokens.weights(channels)?, self.tokens.weights(channels)?);
        let mut norm = Norm::identity(channels);
        if has_scale {
            norm.scale = self.tokens.weights(channels)?;
        }
        if has_bias {
            norm.bias = self.tokens.weights(channels)?;
        }
        for channel in 0..channels {
            norm.scale[channel] /= (variance[channel] + epsilon).sqrt();
            norm.bias[channel] -= norm.scale[channel] * mean[channel];
        }
        if !norm.bias.iter().all(|bias| bias.is_finite()) {
            return Err(ModelError::Damaged("a norm has a negative variance".into()));
        }
        Ok(Norm { activation: self.activation()?, ..norm })
    }

    /// The norm that opens a transformer's block.
    pub fn rms_norm(&mut self, channels: usize) -> Result<Norm> {
        self.name_and_channels(channels)?;
        let rms = Some(Rms { epsilon: self.tokens.positive()?, is_global: false });
        Ok(Norm { rms, scale: self.tokens.weights(channels)?, ..Norm::identity(channels) })
    }

    /// The norm that may end a trunk, and the activation after it.
    pub fn final_rms_norm(&mut self, channels: usize) -> Result<Norm> {
        self.name_and_channels(channels)?;
        let rms =
            Some(Rms { epsilon: self.tokens.positive()?, is_global: self.tokens.flag("a norm's flag")? });
        self.tokens.option("a norm over channel groups of", 0..=0)?;
        let (scale, bias) = (self.tokens.weights(channels)?, self.tokens.weights(channels)?);
        Ok(Norm { rms, scale, bias, activation: self.activation()? })
    }
}
