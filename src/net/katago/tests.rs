use std::io::Write;

use proptest::prelude::*;

use super::random::{Block, Recipe, Rotation};
use super::{Input, Model, Output, Workspace};
use crate::nn::Isa;
use crate::rules::{diagram, mix};

/// Wide enough for bytes, with a last group and a last line that are not full.
const WIDE: Recipe = Recipe { channels: 200, blocks: &[Block::Pooling], ..Recipe::SMALL };
const OLD: Recipe =
    Recipe { version: 8, stem: 5, activation: "RELU", blocks: &[Block::Plain], ..Recipe::SMALL };
const TRANSFORMER: Recipe = Recipe {
    version: 17,
    channels: 192,
    activation: "SILU",
    final_rms: Some(false),
    blocks: &[Block::Attention([4, 2, 32, 16], Rotation::Learned), Block::FeedForward],
    ..Recipe::SMALL
};
const ODD_TRANSFORMER: Recipe = Recipe {
    version: 16,
    channels: 40,
    activation: "IDENTITY",
    final_rms: Some(true),
    blocks: &[Block::Nested(&[
        Block::Attention([1, 1, 44, 36], Rotation::Fixed),
        Block::Attention([3, 1, 5, 7], Rotation::None),
        Block::FeedForward,
    ])],
    ..Recipe::SMALL
};

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn read(bytes: &[u8]) -> Result<Model, String> {
    Model::read(bytes, Isa::chosen()).map_err(|error| error.to_string())
}

fn input([width, height]: [usize; 2], seed: u64) -> Input {
    let number = |index: usize| mix(mix(seed) ^ index as u64);
    let sparse = |point| ((number(point) & number(500 + point) & number(2000 + point)) as u32 >> 10) | 1;
    let float = |index: usize| (number(1000 + index) % 3) as f32 - 1.0;
    let (global, metadata) = (std::array::from_fn(float), Some(std::array::from_fn(float)));
    Input { width, height, spatial: (0..width * height).map(sparse).collect(), global, metadata }
}

fn evaluate(model: &Model, input: &Input) -> Output {
    model.run(std::slice::from_ref(input), &mut Workspace::default(), 1).remove(0)
}

/// The root mean square of the differences, over all outputs in units of about 1.
fn distance(a: &Output, b: &Output) -> f32 {
    let numbers = |output: &Output| {
        let values = [output.win, output.no_result, output.lead / 20.0, output.score_mean / 20.0];
        [&output.policy[..], &output.optimistic_policy, &output.ownership, &values].concat()
    };
    let squares: Vec<f32> = numbers(a).iter().zip(numbers(b)).map(|(a, b)| (a - b).powi(2)).collect();
    (squares.iter().sum::<f32>() / squares.len() as f32).sqrt()
}

/// One workspace serves all sizes and networks in turn, so that what an earlier pass left in it would show.
#[test]
fn every_kernel_agrees_with_the_float_twin() {
    let mut workspace = Workspace::default();
    for (recipe, has_bytes) in
        [(WIDE, true), (OLD, false), (TRANSFORMER, true), (ODD_TRANSFORMER, false), (Recipe::HUMAN, false)]
    {
        let (file, inputs) = (recipe.write(), [[7, 10], [2, 2], [5, 3]].map(|extent| input(extent, 1)));
        let twin = Model::read(&file[..], Isa::Float).unwrap();
        let expected = inputs.each_ref().map(|input| evaluate(&twin, input));
        assert!(
            distance(&expected[0], &evaluate(&twin, &input([7, 10], 2))) > 0.1,
            "{recipe:?} ignores its input"
        );
        for isa in Isa::available() {
            let model = Model::read(&file[..], isa).unwrap();
            let limit = if has_bytes { 0.02 } else { 0.002 };
            for (input, expected) in inputs.iter().zip(&expected) {
                let distance =
                    distance(&model.run(std::slice::from_ref(input), &mut workspace, 1)[0], expected);
                assert!(distance < limit, "{distance} on {} with {recipe:?}", isa.name());
            }
        }
    }
}

#[test]
fn patches_and_panels_cover_a_board_of_any_size() {
    let blocks = &[Block::Plain, Block::Attention([1, 1, 8, 8], Rotation::Learned)];
    let file = Recipe { blocks, ..Recipe::SMALL }.write();
    let (twin, mut workspace) = (Model::read(&file[..], Isa::Float).unwrap(), Workspace::default());
    let models: Vec<_> =
        Isa::available().into_iter().map(|isa| Model::read(&file[..], isa).unwrap()).collect();
    for extent in (2..=19).flat_map(|side| [[side, side], [side, 21 - side]]) {
        let (inputs, expected) = ([input(extent, 3)], evaluate(&twin, &input(extent, 3)));
        for model in &models {
            assert!(distance(&model.run(&inputs, &mut workspace, 1)[0], &expected) < 0.002, "{extent:?}");
        }
    }
}

#[test]
fn batches_and_threads_change_no_bit() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (inputs, mut workspace) = ([1, 2, 3, 4, 5].map(|seed| input([13, 10], seed)), Workspace::default());
    for recipe in [WIDE, TRANSFORMER, ODD_TRANSFORMER, Recipe::HUMAN] {
        let model = read(&recipe.write()).unwrap();
        let alone = inputs.each_ref().map(|input| evaluate(&model, input));
        for (batch, threads) in [(5, 1), (1, 3), (5, 2), (2, 5), (4, 3)] {
            let together = pool.install(|| model.run(&inputs[..batch], &mut workspace, threads));
            assert!(together == alone[..batch], "{batch} on {threads} threads with {recipe:?}");
        }
    }
}

#[test]
fn text_and_binary_files_give_the_same_model_packed_or_not() {
    let (binary, text) = (Recipe::SMALL.write(), Recipe { is_text: true, ..Recipe::SMALL }.write());
    let from_windows = String::from_utf8(text.clone()).unwrap().replace('\n', "\r\n").into_bytes();
    let answer = |bytes: &[u8]| {
        read(bytes).map(|model| (model.checksum, evaluate(&model, &input([5, 5], 1)))).unwrap()
    };
    for bytes in [packed(&binary), packed(&text), text, from_windows] {
        assert_eq!(answer(&bytes), answer(&binary));
    }
}

#[test]
fn each_version_has_its_own_outputs() {
    for version in 8..=17 {
        let output =
            evaluate(&read(&Recipe { version, ..Recipe::SMALL }.write()).unwrap(), &input([4, 4], 1));
        assert_eq!(output.uncertainty.is_some(), version >= 9);
        assert_eq!(output.policy != output.optimistic_policy, version >= 12);
        assert!((output.win + output.loss + output.no_result - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_file_that_cannot_be_run_says_why() {
    let text = String::from_utf8(Recipe { is_text: true, ..Recipe::SMALL }.write()).unwrap();
    for (old, new, cause) in [
        ("model 15", "model 18", "version is 18"),
        ("model 15", "model 7", "version is 7"),
        ("random-model", "<!DOCTYPE", "not one of KataGo's"),
        ("random-model", "TENGENET", "--weights"),
        ("ordinary_block", "new_block", "new_block"),
        ("ACTIVATION_MISH", "ACTIVATION_GELU", "ACTIVATION_GELU"),
        ("trunk 2 16", "trunk 2 4000000000", "4096 channels"),
        ("trunk 2 16", "trunk 99999 16", "1000 blocks"),
        ("conv 3 3 22 16", "conv 3 3 21 16", "21 channels where 22"),
        ("conv 3 3 22 16 1 1\n", "conv 3 3 22 16 1 1\nnan ", "out of range"),
        ("conv 1 1 8 1 1 1\n", "conv 1 1 8 1 1 1\n0 ", "longer than its layers"),
        ("value\n", &"v".repeat(5000), "longer than 1000 bytes"),
    ] {
        let error = read(text.replacen(old, new, 1).as_bytes()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    const DEEP: &[Block] = &[Block::Nested(&[Block::Nested(&[Block::Nested(&[Block::Plain])])])];
    let blocks = &[Block::Nested(&[Block::Nested(DEEP)])];
    assert!(
        read(&Recipe { channels: 64, blocks, ..Recipe::SMALL }.write())
            .err()
            .unwrap()
            .contains("nested 4 deep")
    );
    assert!(read(b"").err().unwrap().contains("not one of KataGo's"));
}

proptest! {
    #![proptest_config(diagram::seeded(48))]

    #[test]
    fn a_file_that_is_cut_off_is_refused(share in 0.05..0.9999_f64, is_text: bool, is_packed: bool) {
        let plain = Recipe { is_text, ..OLD }.write();
        let bytes = if is_packed { packed(&plain) } else { plain };
        prop_assert_eq!(read(&bytes[..(share * bytes.len() as f64) as usize]).err().unwrap(), "it is cut off");
    }

    /// Nothing guards the weights of a file that is not packed, so it may load. Its answers must then be numbers.
    #[test]
    fn a_changed_byte_is_noticed_or_harmless(at: prop::sample::Index, flip in 1..=255_u8) {
        let mut plain = ODD_TRANSFORMER.write();
        let (mut bytes, checksum) = (packed(&plain), read(&plain).unwrap().checksum);
        *at.get_mut(&mut bytes) ^= flip;
        prop_assert!(read(&bytes).ok().is_none_or(|model| model.checksum == checksum));
        *at.get_mut(&mut plain) ^= flip;
        if let Ok(model) = read(&plain) {
            let output = evaluate(&model, &input([3, 3], 1));
            prop_assert!(output.policy.iter().chain([&output.win, &output.lead]).all(|number| number.is_finite()));
        }
    }
}

/// `REPIN=1` writes them anew.
#[test]
fn the_fixtures_are_what_their_recipes_give() {
    for (name, recipe) in [("small", Recipe::SMALL), ("human", Recipe::HUMAN)] {
        let path = format!("tests/fixtures/katago-{name}.bin.gz");
        if std::env::var_os("REPIN").is_some() {
            std::fs::write(&path, packed(&recipe.write())).unwrap();
        }
        let model = Model::load(path.as_ref()).unwrap();
        assert_eq!(model.checksum, read(&recipe.write()).unwrap().checksum);
        assert_eq!(model.is_human, recipe.is_human);
    }
}
