use proptest::prelude::*;

use super::by_size::GENERAL as EMBEDDED;
use super::*;
use crate::nn::{Isa, math};
use crate::rules::{Color, Game, Komi, Point, PointMap, Position, Size, Symmetry, diagram, mix};

const FORMAT_1: &[u8] = include_bytes!("../engine/rated.weights");

/// Gives changed bytes a checksum that matches.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// A file of format 3 with one nested block, filled with numbers that keep its activations in range.
fn nested() -> Vec<u8> {
    struct File(Vec<u8>);
    impl File {
        fn floats(&mut self, count: usize, from: f32, to: f32) {
            for _ in 0..count {
                let share = (mix(self.0.len() as u64) % 1000) as f32 / 1000.0;
                self.0.extend((from + share * (to - from)).to_le_bytes());
            }
        }

        fn conv(&mut self, inputs: usize, outputs: usize, gain: f32) {
            (0..inputs * outputs)
                .for_each(|_| self.0.push(((mix(self.0.len() as u64) % 33) as u8).wrapping_sub(16)));
            self.floats(outputs, gain / 8000.0, gain / 4000.0);
            self.floats(outputs, -0.2 * gain, 0.2 * gain);
        }
    }
    let mut file = File(b"TENGENET".to_vec());
    file.0.extend([3_u32, 0, 2, 32, 128, 40, 1, 64, 2].into_iter().flat_map(u32::to_le_bytes));
    file.conv(9 * 32, 128, 1.0);
    file.floats(128, 20.0, 40.0);
    file.conv(128, 64, 2.0);
    file.floats(256 * 64, -0.02, 0.02);
    for _ in 0..2 {
        file.floats(64, 20.0, 40.0);
        file.conv(9 * 64, 64, 40.0);
        file.conv(9 * 64, 64, 1.0);
    }
    file.floats(64, 20.0, 40.0);
    file.conv(64, 128, 2.0);
    file.floats(2 * 128 + 2 + 257 * 40 + 41 * 5, -0.1, 0.1);
    sealed(file.0)
}

/// The digests hold on every machine, so kernels that never meet on one CPU are compared too.
#[test]
fn every_kernel_gives_the_same_bits() {
    for (bytes, expected) in [(FORMAT_1.to_vec(), 0x6576_1688_15c8_178c), (nested(), 0xc5c8_81e4_6b40_4ce0)] {
        for isa in Isa::available() {
            let (network, mut digest) = (Network::with_isa(Weights::parse(&bytes).unwrap(), isa), 0);
            for (lines, symmetry) in [2, 5, 7, 9, 13, 19].into_iter().zip(Symmetry::ALL) {
                let size = Size::new(lines).unwrap();
                let (mut game, mut scratch) = (Game::new(size, Komi::STANDARD), Scratch::new(size));
                for seed in 0..size.area() as u64 {
                    let point = size.points().nth((mix(seed) % size.area() as u64) as usize).unwrap();
                    _ = game.play(game.to_move(), point.into());
                }
                let output = network.run(&game.position(game.to_move()), symmetry, &mut scratch);
                let numbers = [&output.policy[..], &output.ownership, &[output.win, output.lead]].concat();
                digest =
                    numbers.iter().fold(digest, |digest, number| mix(digest ^ u64::from(number.to_bits())));
            }
            assert_eq!(digest, expected, "{}", isa.name());
        }
    }
}

/// The input after random moves, in the reading order of the board that is not turned.
fn input(lines: usize, moves: usize, seed: u64, symmetry: Symmetry) -> Vec<encode::Planes> {
    let size = Size::new(lines).unwrap();
    let (mut game, mut planes) = (Game::new(size, Komi::STANDARD), PointMap::new([0; encode::PLANES]));
    for number in 0..moves as u64 {
        let point = size.points().nth((mix(mix(seed) ^ number) % size.area() as u64) as usize).unwrap();
        _ = game.play(game.to_move(), symmetry.apply(size, point).into());
    }
    encode::encode(&game.position(game.to_move()), encode::PLANES, &mut planes);
    size.points().map(|point| planes[symmetry.apply(size, point)]).collect()
}

fn transpose(point: Point) -> Point {
    Size::new(19).unwrap().point(point.column(), point.row()).unwrap()
}

/// A position after random moves, and the same with its rows and columns swapped.
fn with_transpose(size: Size, moves: usize, seed: u64) -> [Position; 2] {
    let mut games =
        [size, Size::of(size.rows(), size.columns()).unwrap()].map(|size| Game::new(size, Komi::STANDARD));
    for number in 0..moves as u64 {
        let point = size.points().nth((mix(mix(seed) ^ number) % size.area() as u64) as usize).unwrap();
        for (game, point) in games.iter_mut().zip([point, transpose(point)]) {
            _ = game.play(game.to_move(), point.into());
        }
    }
    games.map(|game| game.position(game.to_move()))
}

/// A network is only nearly symmetric, but a mix-up of rows and columns would scramble its ownership.
#[test]
fn oblong_boards_get_the_same_bits_from_every_kernel_and_nearly_the_same_when_transposed() {
    let networks = Vec::from_iter(Isa::available().into_iter().map(|isa| BySize::built_in().with_isa(isa)));
    for size in ["7x9", "9x13", "19x6", "4x17"].map(|size| size.parse::<Size>().unwrap()) {
        let [plain, transposed] = with_transpose(size, size.area() / 2, 1).map(|position| {
            let size = position.board.size();
            let mut answers = networks.iter().map(|networks| {
                let mut scratch = Scratch::new(size);
                let output = networks.on(size).run(&position, Symmetry::IDENTITY, &mut scratch);
                (output.ownership, output.policy, output.lead)
            });
            let first = answers.next().unwrap();
            assert!(answers.all(|answer| answer == first), "{size}");
            move |point: Point| first.0[size.ordinal(point.into())]
        });
        let error: f32 = size.points().map(|point| (plain(point) - transposed(transpose(point))).abs()).sum();
        assert!(error < 0.15 * size.area() as f32, "{error} on {size}");
    }
}

/// Users' weights were trained on these very planes.
#[test]
fn each_input_version_keeps_its_planes() {
    let points: Vec<_> =
        (2..=19).flat_map(|lines| input(lines, lines * lines, lines as u64, Symmetry::IDENTITY)).collect();
    let digests = encode::VERSIONS.map(|count| {
        crc32fast::hash(&points.iter().flat_map(|planes| &planes[..count]).copied().collect::<Vec<_>>())
    });
    assert_eq!(digests, [0xc7e1_b568, 0xeb21_2b88, 0x0622_3b3a]);
}

proptest! {
    #![proptest_config(diagram::seeded(24))]

    #[test]
    fn the_input_turns_with_the_board(lines in 2..=19_usize, quarters in 0..8_usize, seed: u64) {
        let [plain, turned @ ..] = Symmetry::ALL.map(|symmetry| input(lines, lines * lines * quarters / 4, seed, symmetry));
        prop_assert!(plain.as_flattened().iter().all(|&value| value <= 127));
        prop_assert!(turned.iter().all(|planes| *planes == plain));
    }

    #[test]
    fn an_oblong_board_and_its_transpose_have_the_same_input(size in diagram::sizes(2..=19), seed: u64) {
        let [plain, transposed] = with_transpose(size, size.area(), seed).map(|position| {
            let mut planes = PointMap::new([0; encode::PLANES]);
            encode::encode(&position, encode::PLANES, &mut planes);
            planes
        });
        prop_assert!(size.points().all(|point| plain[point] == transposed[transpose(point)]));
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
fn small_boards_have_a_network_of_their_own_unless_a_file_plays() {
    let checksums = |networks: BySize| {
        [7, 9, 10, 19].map(|lines| networks.on(Size::new(lines).unwrap()).weights.checksum)
    };
    let [seven, nine, ten, nineteen] = checksums(BySize::built_in());
    assert!(seven == nine && nine != ten && ten == nineteen);
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/net/home.weights");
    assert_eq!(checksums(BySize::load(Some(&file)).unwrap()), [nine; 4]);
}

#[test]
fn an_extreme_komi_decides_the_win_rate() {
    let networks = BySize::built_in();
    for (lines, near) in [(9, [-25.0, 35.0]), (19, [-50.0, 60.0])] {
        let size = Size::new(lines).unwrap();
        for points in [-1000.0, -60.0, 60.0, 1000.0].into_iter().chain(near) {
            let position = Game::new(size, Komi::from_points(points).unwrap()).position(Color::Black);
            let win = networks.on(size).run(&position, Symmetry::IDENTITY, &mut Scratch::new(size)).win;
            assert!(if points < 0.0 { win > 0.9 } else { win < 0.1 }, "{win} at komi {points} on {size}");
        }
    }
}

#[test]
fn exp_is_as_exact_as_it_says() {
    for x in (-600..=600).map(|tenths| tenths as f32 / 10.0) {
        assert!((math::exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
    }
}
