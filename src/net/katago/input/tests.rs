use super::*;
use crate::rules::{Game, Rules, Size, diagram, handicap};

/// Positions with the checksums of KataGo's own inputs. The file's head explains its lines.
const KNOWN: &str = include_str!("../../../../tests/fixtures/katago-inputs.txt");

/// Plays the last three moves on the position itself, as the search does.
fn replay(setting: &str, moves: &str) -> (Position, InputOptions) {
    let words: Vec<&str> = setting.split_whitespace().collect();
    let (size, komi): (Size, _) = (words[0].parse().unwrap(), words[2].parse().unwrap());
    let values = |key| words.iter().filter_map(move |word| word.strip_prefix(key));
    let stones: PointSet = values("black=").map(|name| size.parse_point(name).unwrap()).collect();
    let mut game =
        if stones.is_empty() { Game::new(size, komi) } else { handicap::game(size, komi, &stones).unwrap() };
    game.rules = Rules::named(words[1]).unwrap();
    let moves: Vec<Move> = moves.split_whitespace().map(|name| size.parse_move(name).unwrap()).collect();
    let (played, searched) = moves.split_at(moves.len().saturating_sub(3));
    played.iter().for_each(|&mv| game.play(game.to_move(), mv).unwrap());
    let mut position = game.position(game.to_move());
    searched.iter().for_each(|&mv| position.play_unchecked(mv));
    let options = InputOptions {
        playout_doubling_advantage: values("advantage=").next().map_or(0.0, |value| value.parse().unwrap()),
        conservative_pass: words.contains(&"conservative"),
        passing_hacks: words.contains(&"hacks"),
        max_history: values("history=").next().map(|value| value.parse().unwrap()),
        assumes_suicide: words.contains(&"suicide"),
        profile: values("profile=").next().map(|name| name.parse().unwrap()),
    };
    (position, options)
}

/// The planes of each point, and then the other inputs in thousandths.
fn numbers(input: &Input) -> Vec<i32> {
    let others = input.global.iter().chain(input.metadata.iter().flatten());
    input
        .spatial
        .iter()
        .map(|&planes| planes as i32)
        .chain(others.map(|value| (value * 1000.0).round() as i32))
        .collect()
}

#[test]
fn the_inputs_are_katagos_own() {
    let mut planes_seen = 0;
    for line in KNOWN.lines().filter(|line| !line.starts_with('#')) {
        let [setting, moves, checksum] = line.split(':').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (position, options) = replay(setting, moves);
        let input = Input::new(&position, Symmetry::IDENTITY, &options);
        let bytes: Vec<u8> = numbers(&input).into_iter().flat_map(i32::to_le_bytes).collect();
        assert_eq!(format!("{:08x}", crc32fast::hash(&bytes)), checksum.trim(), "{line}");
        planes_seen = input.spatial.iter().fold(planes_seen, |seen, planes| seen | planes);
    }
    assert_eq!(planes_seen, 0b1111_1111_1110_0111_1111, "all planes but the encore's");
}

#[test]
fn a_symmetry_moves_every_plane() {
    let (position, options) = replay("5 chinese 7.5", "B3 C3 C4 D4 C2 D2 A1 E3 D3");
    let (size, plain) = (position.board.size(), Input::new(&position, Symmetry::IDENTITY, &options));
    let at = |input: &Input, point: Point| input.spatial[size.ordinal(point.into())];
    assert_ne!(at(&plain, diagram::point(&position.board, "C3")) & 1 << plane::KO_BAN, 0);
    for symmetry in Symmetry::ALL {
        let turned = Input::new(&position, symmetry, &options);
        assert!(size.points().all(|point| at(&turned, symmetry.apply(size, point)) == at(&plain, point)));
    }
}

#[test]
fn a_position_that_was_rewound_has_its_input_again() {
    let (root, options) = replay("5 aga 7.5", "B3 C3 C4 D4 C2 D2 A1 E3 D3");
    let mut position = root.clone();
    for name in ["A5", "E5", "C3", "pass"] {
        position.play_unchecked(root.board.size().parse_move(name).unwrap());
    }
    position.rewind_to(&root);
    let [rewound, fresh] =
        [&position, &root].map(|position| Input::new(position, Symmetry::IDENTITY, &options));
    assert_eq!(rewound, fresh);
}

#[test]
fn the_pass_that_takes_the_button_moves_the_komi_and_ends_nothing() {
    let seen = ["C3", "C3 pass", "C3 pass pass"].map(|moves| {
        let (position, options) = replay("5 koSITUATIONALscoreAREAtaxALLsui0button1 7", moves);
        let inputs = Input::new(&position, Symmetry::IDENTITY, &options).global;
        [global::BUTTON, global::PASS_ENDS_PHASE, global::KOMI, global::GROUP_TAX].map(|index| inputs[index])
    });
    assert_eq!(seen, [[1.0, 0.0, 0.35, 1.0], [0.0, 0.0, -0.375, 1.0], [0.0, 1.0, 0.375, 1.0]]);
}
