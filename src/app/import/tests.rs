use std::fs;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::app::games::{self, Which};
use crate::rules::Color;

const EN: Language = Language::En;

fn store(folder: &TempDir) -> Store {
    Store::new(Some(folder.path().into()), EN)
}

fn import_as(name: &str, folder: &TempDir, file: impl AsRef<[u8]>) -> Summary {
    let me = Me { names: vec![name.into()], color: None };
    let summary = from_bytes("file", file.as_ref().into(), &me, &mut store(folder), EN).unwrap();
    assert_eq!(summary.failures, [""; 0]);
    summary
}

/// The numbers of the file's games.
fn import(folder: &TempDir, file: impl AsRef<[u8]>) -> Vec<usize> {
    import_as("ann", folder, file).games.iter().map(|game| game.number).collect()
}

fn exported(folder: &TempDir, which: Which) -> Vec<u8> {
    games::export(&mut store(folder), which, EN).unwrap().1
}

#[test]
fn a_game_that_is_saved_differently_is_stored_once() {
    let folder = tempdir().unwrap();
    let first = "(;SZ[19]HA[2]PB[Ann]PW[Bob]DT[2024-05-03]RE[B+R]AB[dp][pd];W[dd];B[pp])";
    for file in [
        first,
        "mail\r\n(;PB[ann (5k)]HA[2];B[pd];B[dp];W[dd];B[pp];W[tt];B[tt])",
        "(;HA[2]DT[2024]PW[White]RE[B+Resign];W[dd](;B[pp];AE[dd]))",
    ] {
        assert_eq!(import(&folder, file), [1], "{file}");
    }
    assert_eq!(exported(&folder, Which::Last), first.as_bytes());
    let others = [("-03", "-04"), ("Bob", "Cy"), ("B+R", "W+T"), ("[pp]", "[pq]"), ("SZ[19]", "SZ[17]")];
    assert_eq!(others.map(|(old, new)| import(&folder, first.replace(old, new))[0]), [2, 3, 4, 5, 6]);
}

#[test]
fn a_long_game_is_known_by_its_stones_whatever_the_names() {
    let folder = tempdir().unwrap();
    let moves: String = ('a'..='p').map(|column| format!(";B[{column}c];W[{column}q]")).collect();
    assert_eq!(import(&folder, format!("(;PB[Ann]PW[古力]{moves})(;PB[Ann]PW[Gu Li]{moves})")), [1, 1]);
}

#[test]
fn the_comments_of_a_second_record_are_kept() {
    let folder = tempdir().unwrap();
    let [plain, teacher, friend] =
        ["", "C[slow]", "C[fine]"].map(|note| format!("(;SZ[9];B[ee]{note};W[cc])"));
    for file in [&plain, &teacher, &friend, &plain, &friend, &teacher] {
        assert_eq!(import(&folder, file), [1]);
    }
    assert_eq!(exported(&folder, Which::Number(1)), teacher.as_bytes());
    let paths = fs::read_dir(folder.path().join("games")).unwrap().map(|entry| entry.unwrap().path());
    let mut records: Vec<_> = paths
        .filter(|path| records::is_named_like_a_record(path))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    records.sort();
    assert_eq!(records, [plain, friend, teacher]);
}

#[test]
fn older_games_change_neither_a_number_nor_the_last_game() {
    let folder = tempdir().unwrap();
    let game = |date: &str| format!("(;SZ[9]DT[{date}];B[ee])");
    assert_eq!(import(&folder, [game("2021-06-01"), game("2020")].concat()), [2, 1]);
    assert_eq!(import(&folder, [game("1846-09-11"), game("2020")].concat()), [3, 1]);
    assert_eq!(exported(&folder, Which::Last), game("2021-06-01").as_bytes());
    // A date in the future must not stay the newest for ever.
    assert_eq!(import(&folder, [&game("2999-01-01"), "(;SZ[9];B[cc])"].concat()), [4, 5]);
    assert_eq!(
        Vec::from_iter(games::list(&mut store(&folder), EN).iter().map(|game| game.number)),
        [5, 4, 2, 1, 3]
    );
}

#[test]
fn a_game_without_the_name_is_stored_and_can_be_claimed_later() {
    let (folder, file) = (tempdir().unwrap(), "(;SZ[9]PB[Bob]PW[Ann]RE[W+R];B[ee])");
    let lines = import_as("anne", &folder, file).lines(EN).join("\n");
    assert!(lines.contains("side in game 1 is unknown") && lines.contains("Ann, Bob"), "{lines}");
    assert!(
        import_as("ann", &folder, file).lines(EN).join("\n").contains("Your side was set anew in game 1")
    );
    assert!(!import_as("anne", &folder, file).lacks_a_side());
    let entry = games::list(&mut store(&folder), EN).remove(0);
    assert_eq!((entry.color, &*entry.opponent, &*entry.outcome), (Some(Color::White), "Bob", "won, W+R"));
}

#[test]
fn imports_at_the_same_time_store_a_game_once() {
    let folder = tempdir().unwrap();
    let file: String = ('a'..='i').map(|column| format!("(;SZ[9];B[{column}e])")).collect();
    let numbers = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| import(&folder, &file))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(numbers, [(); 4].map(|()| Vec::from_iter(1..=9)));
}
