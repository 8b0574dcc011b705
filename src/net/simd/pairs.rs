//! The convolution on x86 without VNNI, for any vector width. A byte multiply gives 16-bit sums of two
//! products, and widening them costs as much again, so a whole run is added up in 16 bits first.
//! [`Filters::new`](super::Filters::new) has checked that this cannot overflow.

/// The body of a kernel. A run's weights for `$vectors` vectors of channels stay in registers while
/// the points of a tile pass by. `$edge` is 1 if each tile is a row of the board, so that its ends have
/// only zeros beside them.
macro_rules! convolve_by_pairs {
    (
        ($filters:ident: $in:ident, $input:ident, $sums:ident, $edge:ident),
        [$vector:ty; $vectors:expr],
        $splat:ident, $multiply:ident, $add_16:ident, $widen:ident, $add_32:ident
    ) => {{
        use bytemuck::cast;

        use $crate::net::CHANNELS;
        use $crate::net::simd::{RUN, TILE};

        const STEPS: usize = RUN / 4;
        const GROUP: usize = $vectors * size_of::<$vector>() / 4;

        let ones = $splat(0x0001_0001);
        let tiles = $input.windows.as_chunks::<TILE>().0;
        for (windows, sums) in tiles.iter().zip($sums.as_chunks_mut::<TILE>().0) {
            sums.iter_mut().for_each(|sums| sums.0 = [0; CHANNELS]);
            for row in $input.rows(windows) {
                let inputs: [_; TILE] = std::array::from_fn(|point| $input.window_cells(windows[point], row));
                let runs = $filters.interleaved_row(row).as_chunks::<STEPS>().0;
                for (run, weights) in runs.iter().enumerate() {
                    let column = run * RUN / $in;
                    for group in 0..CHANNELS / GROUP {
                        let weights: [[$vector; $vectors]; STEPS] =
                            std::array::from_fn(|step| cast(weights[step].0.as_chunks::<GROUP>().0[group]));
                        for point in $edge * usize::from(column == 0)..TILE - $edge * usize::from(column == 2)
                        {
                            let bytes = &inputs[point].as_flattened().as_chunks::<RUN>().0[run];
                            let mut pairs = [$splat(0); $vectors];
                            for (&four, weights) in bytes.as_chunks::<4>().0.iter().zip(weights) {
                                let four = $splat(i32::from_le_bytes(four));
                                for (pair, weights) in pairs.iter_mut().zip(weights) {
                                    *pair = $add_16(*pair, $multiply(four, weights));
                                }
                            }
                            let sums = &mut sums[point].0.as_chunks_mut::<GROUP>().0[group];
                            let mut totals: [$vector; $vectors] = cast(*sums);
                            for (total, pair) in totals.iter_mut().zip(pairs) {
                                *total = $add_32(*total, $widen(pair, ones));
                            }
                            *sums = cast(totals);
                        }
                    }
                }
            }
        }
    }};
}

pub(super) use convolve_by_pairs;
