use proptest::prelude::*;

use super::weights::EMBEDDED;
use super::*;
use crate::rules::{Color, Game, Komi, Size, Symmetry, diagram};

const FORMAT_1: &[u8] = include_bytes!("../engine/rated.weights");

/// Gives changed bytes a checksum that matches.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

proptest! {
    #![proptest_config(diagram::seeded(24))]

    #[test]
    fn all_instruction_sets_agree_bit_for_bit(lines in 2..=19_usize, moves in prop::collection::vec(0..361_usize, 0..200), symmetry in 0..8_usize) {
        let size = Size::new(lines).unwrap();
        let mut game = Game::new(size, Komi::STANDARD);
        for index in moves {
            _ = game.play(game.to_move(), size.points().nth(index % size.area()).unwrap().into());
        }
        let bits = |isa| {
            let (network, mut scratch) = (Network { weights: Weights::embedded(), isa }, Scratch::new(size));
            let output = network.run(&game.position(game.to_move()), Symmetry::ALL[symmetry], &mut scratch);
            [&output.policy[..], &output.ownership, &[output.win, output.lead]].concat().into_iter().map(f32::to_bits).collect::<Vec<_>>()
        };
        let expected = bits(Isa::Portable);
        prop_assert!(Isa::available().into_iter().all(|isa| bits(isa) == expected));
    }

    #[test]
    fn a_changed_or_shortened_file_is_refused(at in 16..EMBEDDED.len(), flip in 1..=255_u8) {
        let mut changed = EMBEDDED.to_vec();
        changed[at] ^= flip;
        for (bytes, cause) in [(changed, "checksum"), (EMBEDDED[..at].to_vec(), "checksum"), (sealed(EMBEDDED[..at].to_vec()), "ends early")] {
            prop_assert!(Weights::parse(&bytes).err().unwrap().to_string().contains(cause));
        }
    }
}

#[test]
fn weights_for_another_version_or_shape_say_so() {
    for (at, cause) in
        [(8, "format version is 9"), (16, "input version is 9"), (24, "number of channels is 9")]
    {
        let mut bytes = EMBEDDED.to_vec();
        bytes[at] = 9;
        assert!(Weights::parse(&sealed(bytes)).err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn format_2_gives_the_same_answers_whatever_its_fifth_output() {
    let (trunk, heads) = FORMAT_1.split_at(FORMAT_1.len() - 16 * (64 + 1));
    let fifth = 9.0_f32.to_le_bytes();
    let mut wide = trunk.to_vec();
    wide.extend(heads.chunks(16).flat_map(|four| four.iter().chain(&fifth)));
    wide[8] = 2;
    let position = Game::new(Size::NINE, Komi::STANDARD).position(Color::Black);
    let answer = |weights| {
        let (network, mut scratch) = (Network::new(weights), Scratch::new(Size::NINE));
        let output = network.run(&position, Symmetry::IDENTITY, &mut scratch);
        (output.policy, output.win, output.lead)
    };
    assert_eq!(answer(Weights::parse(&sealed(wide)).unwrap()), answer(Weights::parse(FORMAT_1).unwrap()));
}

#[test]
fn filters_that_could_overflow_are_refused() {
    let mut bytes = FORMAT_1.to_vec();
    bytes[36..44].fill(127);
    assert!(Weights::parse(&sealed(bytes)).err().unwrap().to_string().contains("overflow"));
}

#[test]
fn an_extreme_komi_decides_the_win_rate() {
    let (network, mut scratch) = (Network::new(Weights::embedded()), Scratch::new(Size::NINE));
    for points in [-1000.0, -60.0, -25.0, 35.0, 60.0, 1000.0] {
        let game = Game::new(Size::NINE, Komi::from_points(points).unwrap());
        let win = network.run(&game.position(Color::Black), Symmetry::IDENTITY, &mut scratch).win;
        assert!(if points < 0.0 { win > 0.9 } else { win < 0.1 }, "{win} at komi {points}");
    }
}

#[test]
fn exp_is_as_exact_as_it_says() {
    for x in (-600..=600).map(|tenths| tenths as f32 / 10.0) {
        assert!((math::exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
    }
}
