//! `tengen games`: importing records, the games' numbers, and the stored formats.

#![cfg(feature = "terminal")]

mod common;

use std::fs;
use std::path::Path;

use common::{at_home, expect_all, expect_in_order, expect_refusal, feed, files, success};
use tempfile::{TempDir, tempdir};

/// With move 2, Ann leaves the three stones that cut White apart in atari.
const GAME: &[u8] = b"(;CA[ISO-8859-1]SZ[9]KM[7.5]PB[Ann]PW[M\xfcller]DT[2024-05-03]RE[W+R]\
    AB[ee:eg][cc][ec][gc][gd]AW[de:dg][fe:fg];W[eh](;B[aa]C[my plan];W[ed])(;B[ed]C[my idea]))";

/// Runs a command in the folder, which also holds the data folder, and types one word a line.
fn run(folder: &TempDir, command: &str, typed: &str) -> std::process::Output {
    let mut words = at_home(Path::new("data"), command);
    if !command.contains("import") && command != "stats" {
        words.extend(["--seed", "1", "--threads", "1", "--playouts", "12"]);
    }
    feed(common::command(&words).current_dir(folder), typed.replace(' ', "\n"))
}

#[track_caller]
fn expect(folder: &TempDir, command: &str, typed: &str, texts: &[&str]) {
    expect_in_order(&success(run(folder, command, typed)), texts);
}

fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

#[test]
fn an_imported_game_is_whole_and_its_review_feeds_the_statistics_and_the_problems() {
    let folder = tempdir().unwrap();
    write(&folder, "game.sgf", GAME);
    expect(&folder, "games import game.sgf --me ann", "", &["Imported 1 game, as number 1."]);
    expect(&folder, "games", "", &["1 ", "2024-05-03", "9x9", "Black", "Müller", "3", "lost, W+R"]);
    assert_eq!(fs::read(&files(&folder.path().join("data/games"), "sgf")[0]).unwrap(), GAME);
    fs::remove_file(folder.path().join("game.sgf")).unwrap();

    expect(&folder, "problems --mine", "", &["A9"]);
    let texts =
        ["Points: 0", "imported           1           0           1", "per move on 9x9", "(A9) of game 1"];
    expect(&folder, "stats", "", &texts);
    expect(&folder, "review last -o notes.sgf", "", &["Move 2 (Black, A9)"]);
    let notes = fs::read(folder.path().join("notes.sgf")).unwrap();
    expect_all(&String::from_utf8_lossy(&notes), &["my plan", "my idea"]);
    expect(&folder, "games 1", "", &["move 2 of 3"]);
    expect(&folder, "play --from 1 --move 2", "e6", &["earns no points", "Black plays E6"]);
}

#[test]
fn a_folder_is_imported_although_some_of_it_fails() {
    let folder = tempdir().unwrap();
    write(&folder, "in/a.SGF", GAME);
    write(&folder, "in/b.sgf", "(;SZ[9];B[e");
    write(
        &folder,
        "in/deep/c.sgf",
        "(;SZ[9]PB[x\u{1b}[2J]PW[Cy];B[aa])(;SZ[9];B[aa];W[aa])(;SZ[9:13]PW[ANNIE];B[cc])",
    );
    write(&folder, "in/._a.sgf", "\0\u{5}");
    write(&folder, "in/notes.txt", "");
    let output = run(&folder, "games import in missing.sgf --me Ann,annie", "");
    let [text, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(1));
    expect_in_order(
        &errors,
        &["b.sgf", "cut off", "c.sgf", "game 2 of 3: illegal", "missing.sgf", "3 files or games"],
    );
    expect_in_order(
        &text,
        &["3 games, as numbers 1-3", "side in game 2 is unknown", "Cy, x\\u{1b}", "1 file was passed"],
    );
    expect(&folder, "games", "", &["x\\u{1b}[2J – Cy", "9x13", "White"]);
    expect(&folder, "games import in/a.SGF data --lang de", "", &["Keine neue", "3 Partien waren schon"]);
}

#[test]
fn a_game_that_tengen_has_written_is_not_imported_again() {
    let folder = tempdir().unwrap();
    expect(&folder, "play --size 3 --komi 0.5 --lang de", "b2 pass accept", &["100 Punkte"]);
    expect(&folder, "review -o own.sgf", "", &[]);
    expect(
        &folder,
        "games import own.sgf data/games --me Black",
        "",
        &["No new game", "stored, as number 1."],
    );
    expect(&folder, "stats", "", &["Points: 100", "Won: 1 of the last 1"]);
}

#[test]
fn an_import_that_cannot_be_saved_is_an_error() {
    let folder = tempdir().unwrap();
    write(&folder, "file", GAME);
    let file = folder.path().join("file");
    let file = file.to_str().unwrap();
    expect_refusal(&["games", "--lang", "en", "--data-dir", file, "import", file], "cannot save to");
    expect_refusal(&["games", "import", "--lang", "de"], "Es fehlt <FILES>");
    expect_all(
        &common::stdout(&["games", "import", "-h", "--lang", "de"], ""),
        &["tengen games import", "Dein Name"],
    );
}

#[test]
fn a_game_without_a_result_ends_as_a_draw_and_is_not_set_aside() {
    let folder = tempdir().unwrap();
    let cycle = "a1 b2 a2 b1 a1 a2 a1 b2 a2 b1 a1 a2 a1";
    expect(
        &folder,
        "play --two-players --size 2 --rules japanese",
        cycle,
        &["third time", "without a result", "Review"],
    );
    assert!(
        fs::read_to_string(&files(&folder.path().join("data/games"), "sgf")[0]).unwrap().contains("RE[Void]")
    );
    expect(&folder, "games 1", "", &["without a result", "Review the game"]);

    // This game against `auto` was cut off just after the last move of the cycle.
    let game = serde_json::json!({
        "version": 4, "size": 2, "rules": "japanese", "komi": 6.5, "handicap": [], "resumed_at": [],
        "computer": { "level": "1000", "color": "white", "auto": true },
        "moves": Vec::from_iter(cycle.split(' ')), "hints_used": 0, "undo_used": false, "result": null,
    });
    write(&folder, "data/games/cut-off.json", game.to_string());
    expect(&folder, "games 2", "", &["without a result"]);
    expect(&folder, "games", "", &["two players", "no result", "Elo 1000", "no result"]);
    expect(
        &folder,
        "stats",
        "",
        &["auto               1           0           0           1           0", "600 → 760"],
    );
}

fn copy_of(fixture: &str) -> TempDir {
    let (folder, fixture) = (tempdir().unwrap(), Path::new("tests/fixtures").join(fixture));
    for entry in walkdir::WalkDir::new(&fixture).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        let name = Path::new("data").join(entry.path().strip_prefix(&fixture).unwrap());
        write(&folder, name.to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

/// The fixture is a data folder with games in format 3, which must open whole in every later release.
#[test]
fn games_of_format_3_open_whole() {
    let folder = copy_of("games-3");
    expect(&folder, "games", "", &["1 ", "3x3", "won, B+8.5", "2 ", "9x9", "unfinished"]);
    expect(&folder, "stats", "", &["Points: 75", "per move on 3x3"]);
    expect(&folder, "games last", "board undo undo", &["Black: C7", "taken back", "no move to take back"]);
}

/// The same for format 4 and the games' numbers. Game 2 has been deleted.
#[test]
fn games_of_format_4_open_whole() {
    let folder = copy_of("games-4");
    let list = [
        "5 ",
        "2020-06-04",
        "9x9",
        "White",
        "won, W+3.5",
        "6 ",
        "2024-05-03",
        "Müller",
        "lost, W+R",
        "1 ",
        "7x9",
        "5 kyu",
        "unfinished",
        "3 ",
        "2x2",
        "no result",
        "4 ",
        "set aside",
    ];
    expect(&folder, "games", "", &list);
    expect(&folder, "stats", "", &["imported           2           1           1", "(A9) of game 6"]);
    expect(&folder, "games 1", "board", &["against 5 kyu", "AGA-Button", "Black: D5"]);
    expect(&folder, "games 4", "pass pass", &["Black: 1 stone + 24 territory - 2 group tax = 23"]);
    write(&folder, "game.sgf", GAME);
    expect(&folder, "games import game.sgf", "", &["already stored, as number 6."]);
}
