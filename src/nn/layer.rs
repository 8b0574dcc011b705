//! The layers that a network is made of, described in plain floats.
//!
//! A network is a list of layers that read and write numbered slots. A [`Tensor`] slot holds some channels for
//! each point of a rectangular grid, and a [`Vector`] slot holds numbers that belong to the grid as a whole.

/// The number of a slot with channels for each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tensor(pub usize);

/// The number of a slot with one list of numbers for the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector(pub usize);

/// The size of the grid. Its points are numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
}

impl Extent {
    pub fn area(self) -> usize {
        self.width * self.height
    }
}

/// What a network is asked about.
pub struct Sample<'a> {
    /// The input planes of each point, one in each bit.
    pub planes: &'a [u32],
    /// The contents of the first vector slots.
    pub vectors: Vec<&'a [f32]>,
}

pub enum Layer {
    /// Convolves the input planes with filters of any odd size.
    Embed {
        filters: Filters,
        to: Tensor,
    },
    Convolve(Convolution),
    Attend(Attention),
    /// Sums up each channel over the grid, once for each statistic.
    Pool {
        from: Tensor,
        norm: Norm,
        statistics: [Statistic; 3],
        to: Vector,
    },
    Dense {
        from: Vector,
        dense: Dense,
        to: Vector,
    },
    /// Adds a vector to every point.
    Shift {
        tensor: Tensor,
        by: Vector,
    },
}

impl Layer {
    /// Its multiply-adds for each point, and for each pair of points. The small layers count as none.
    pub fn macs(&self) -> [usize; 2] {
        let weights = |branch: &Branch<Filters>| {
            branch.filters.weights.len() * (1 + usize::from(matches!(branch.merge, Merge::Gate(_))))
        };
        match self {
            Self::Convolve(layer) => [layer.branches.iter().map(weights).sum(), 0],
            Self::Attend(layer) => [0, layer.heads * (layer.key_channels + layer.value_channels)],
            _ => [0, 0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

impl Activation {
    pub fn of(self, x: f32) -> f32 {
        match self {
            Self::Identity => x,
            Self::Relu => x.max(0.0),
            Self::Mish => x * x.exp().ln_1p().tanh(),
            Self::Silu => x / (1.0 + (-x).exp()),
        }
    }
}

/// What a layer does to its input first: `activation(x / rms * scale + bias)`, with a scale and a bias for each
/// channel.
#[derive(Clone)]
pub struct Norm {
    pub rms: Option<Rms>,
    pub scale: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

impl Norm {
    pub fn identity(channels: usize) -> Self {
        let (scale, bias) = (vec![1.0; channels], vec![0.0; channels]);
        Self { rms: None, scale, bias, activation: Activation::Identity }
    }

    pub fn channels(&self) -> usize {
        self.scale.len()
    }
}

/// The root of the mean square of all channels, plus `epsilon` under the root.
#[derive(Clone, Copy)]
pub struct Rms {
    pub epsilon: f32,
    /// Whether the mean is over the whole grid, or each point has its own.
    pub is_global: bool,
}

/// Square filters, which meet zeros beyond the edge of the grid.
pub struct Filters {
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// By row, column, input and output.
    pub weights: Vec<f32>,
}

/// One or more 1x1 or 3x3 convolutions of the same input. Their filters all have the same size.
pub struct Convolution {
    pub from: Tensor,
    pub norm: Norm,
    pub branches: Vec<Branch<Filters>>,
    /// Asks for 16-bit arithmetic on every CPU, where no later layer would even out the rounding.
    pub is_sensitive: bool,
}

pub struct Branch<F> {
    pub filters: F,
    pub merge: Merge<F>,
    pub to: Tensor,
}

/// How the results of a convolution get into their tensor.
pub enum Merge<F> {
    Replace,
    Add,
    /// SwiGLU: the SiLU of the results, times the results of these 1x1 filters, replaces what was there.
    Gate(F),
}

/// Scaled dot-product attention among all points. Consecutive heads of the queries share a head of the keys
/// and values, if those have fewer.
pub struct Attention {
    pub queries: Tensor,
    pub keys: Tensor,
    pub values: Tensor,
    pub to: Tensor,
    pub heads: usize,
    pub key_heads: usize,
    pub key_channels: usize,
    pub value_channels: usize,
    /// The rotary position embedding. For each head of the keys and each `c` below half of its channels, the
    /// angle by which channels `c` and `c + half` turn for one step right and one step down.
    pub rotation: Vec<[f32; 2]>,
}

#[derive(Clone, Copy)]
pub enum Statistic {
    /// The mean, times a function of the number of points.
    Mean(fn(usize) -> f32),
    Maximum,
}

/// A fully connected layer.
pub struct Dense {
    /// A row for each input.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}
