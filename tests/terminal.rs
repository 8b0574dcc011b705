//! `tengen play`, `learn` and `stats`, line by line.

#![cfg(feature = "terminal")]

mod common;

use std::fs;
use std::path::Path;

use common::{Gtp, expect_refusal, files, stdout};
use tempfile::{TempDir, tempdir};

fn arguments<'a>(folder: &'a TempDir, command: &'a str) -> Vec<&'a str> {
    let mut words = common::at_home(folder.path(), command);
    if command != "stats" {
        let playouts = if command.starts_with("review") { "6" } else { "50" };
        words.extend(["--seed", "1", "--threads", "1", "--playouts", playouts]);
    }
    words
}

/// Runs a subcommand on `typed`, one word a line, and expects these texts in this order.
fn expect(folder: &TempDir, command: &str, typed: &str, texts: &[&str]) {
    let output = stdout(&arguments(folder, command), typed.replace(' ', "\n"));
    common::expect_in_order(&output, texts);
}

/// Black holds the whole of a tiny board with its first stone.
const WON: &str = "play --size 3 --komi 0.5";

#[test]
fn two_players_mark_the_dead_stones_and_accept() {
    let folder = tempdir().unwrap();
    let typed = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a1 pass pass a1 b2 a1 accept";
    let texts = [
        "Dead: A1",
        "No dead stones",
        "no stone on B2",
        "Black: 5 stones + 10 territory = 15",
        "White: 5 stones + 5 territory + 0.5 komi = 10.5",
        "Black wins by 4.5 points (B+4.5)",
    ];
    expect(&folder, "play --two-players --size 5 --komi 0.5", typed, &texts);
    assert!(
        fs::read_to_string(&files(&folder.path().join("games"), "sgf")[0]).unwrap().contains("RE[B+4.5]")
    );
}

#[test]
fn a_game_keeps_its_rules_when_it_is_continued_and_is_counted_by_them() {
    let folder = tempdir().unwrap();
    let moves = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a1";
    expect(&folder, "play --two-players --size 5 --rules korean", moves, &["komi 6.5, Korean rules"]);
    let texts = ["Black: 1 prisoner + 10 territory = 11", "White wins by 0.5 points (W+0.5)"];
    expect(&folder, "play --two-players", "yes pass pass accept", &texts);
    assert!(
        fs::read_to_string(&files(&folder.path().join("games"), "sgf")[0]).unwrap().contains("RU[Korean]")
    );
}

#[test]
fn forbidden_points_and_atari_are_explained_in_german_too() {
    let typed = "b1 c1 a2 b2 b2 e5 a1 b1 e4 atari quatsch";
    let texts =
        ["Atari", "B2 ist besetzt", "fängt 1", "wiederholen", "nicht mehr angezeigt", "nicht verstanden"];
    expect(&tempdir().unwrap(), "play --two-players --size 5 --lang de", typed, &texts);
    expect(
        &tempdir().unwrap(),
        "play --two-players",
        "a2 e5 b1 a1",
        &["A1 is forbidden: your stone would have no liberty"],
    );
}

#[test]
fn hints_and_undo_cost_points() {
    let folder = tempdir().unwrap();
    expect(&folder, WON, "hint b2 pass accept", &["What would a master play?", "You earn 100 points"]);
    expect(&folder, WON, "hint hint hint hint b2 pass accept", &["No hints left", "You earn 50 points"]);
    expect(
        &folder,
        WON,
        "a1 undo b2 pass accept",
        &["undo earns no points", "taken back", "You earn 0 points"],
    );
    expect(&folder, "play --level hard", "resign", &["White wins (W+R)"]);
    expect(
        &folder,
        "stats",
        "",
        &[
            "Points: 150",
            "easy               3           3           0",
            "hard               1           0           1",
        ],
    );
}

#[test]
fn a_different_marking_resumes_the_game() {
    expect(
        &tempdir().unwrap(),
        WON,
        "b2 pass b2 accept pass accept",
        &["The game resumes", "White passes", "You earn 100"],
    );
}

#[test]
fn at_every_level_a_computer_that_leads_answers_a_pass_with_a_pass() {
    let open = "borders were still open";
    for level in ["easy", "medium", "hard", "10k"] {
        let texts =
            ["Black passes", "White passes", open, "game resumes", "Black passes", "White passes", "W+"];
        expect(&tempdir().unwrap(), &format!("play --level {level}"), "c3 pass resume pass accept", &texts);
    }
    let typed =
        |command, typed: &str| stdout(&arguments(&tempdir().unwrap(), command), typed.replace(' ', "\n"));
    assert!(!typed("play --komi -30", "c3 pass").contains("White passes"));
    let closed = typed("play --two-players --size 5", "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass pass");
    assert!(closed.contains("Both have passed") && !closed.contains(open), "{closed}");
}

#[test]
fn after_a_dispute_the_computer_captures_the_stone_although_it_leads() {
    let folder = tempdir().unwrap();
    let record = folder.path().join("game.sgf");
    fs::write(&record, "(;SZ[7]KM[7.5]AB[ca:cg][gd]AW[da:dg][fb][ff])").unwrap();
    let typed = "pass g4 accept pass pass pass";
    let texts = ["White passes", "Dead: G4", "dead stones differently", "captures 1 stone"];
    expect(&folder, &format!("play --from {}", record.display()), typed, &texts);
}

#[test]
fn a_killed_game_is_offered_again_but_a_running_one_is_not() {
    let folder = tempdir().unwrap();
    let mut running = Gtp::start(&arguments(&folder, "play --level medium"), folder.path());
    running.send("hint\nc3\nundo\ne5");
    while running.line() != "Black plays E5." {}
    assert!(!stdout(&arguments(&folder, "play"), "").contains("unfinished"));
    drop(running);
    expect(
        &folder,
        "play",
        "yes board",
        &["against medium", "Hints left: 2", "Undo was used", "unfinished", "Black: E5"],
    );
    expect(&folder, "play", "no", &["unfinished", ".sgf", "against easy"]);
}

#[test]
fn bad_files_and_folders_are_warnings() {
    let folder = tempdir().unwrap();
    let games = folder.path().join("games");
    fs::write(&games, "in the way").unwrap();
    expect(&folder, "play", "e5", &["Warning: cannot save", "Black plays E5", "White plays"]);
    fs::remove_file(&games).unwrap();
    fs::create_dir(&games).unwrap();
    fs::write(games.join("b\u{1b}[2J.json"), "{").unwrap();
    fs::write(games.join("a.json"), r#"{"version": 9}"#).unwrap();
    expect(&folder, "play", "e5 resign", &["b\\u{1b}[2J.json is damaged", "newer", "Saved as"]);
    assert_eq!(fs::read_to_string(games.join("a.json")).unwrap(), r#"{"version": 9}"#);
}

#[test]
fn the_last_lesson_on_the_rules_leads_into_a_game() {
    let typed = "pass d4 pass b5 29 28 white yes e5";
    let texts = [
        "Lesson 6 of 11",
        "ends as it stands",
        "Right!",
        "Prisoners earn nothing",
        "against easy, komi",
        "White plays",
    ];
    expect(&tempdir().unwrap(), "learn --lesson 6", typed, &texts);
}

#[test]
fn auto_follows_the_results_and_a_review_is_offered() {
    let folder = tempdir().unwrap();
    let auto = format!("{WON} --level auto");
    expect(&folder, &auto, "b2 pass accept", &["against Elo 600", "You earn 100", "Review the game"]);
    expect(&folder, &auto, "a1 resign yes", &["against Elo 800", "Review the game", "The lead in points"]);
    expect(&folder, "stats", "", &["auto               2           1           1", "opponent is Elo 620"]);
}

/// White has just put Black's three cutting stones in atari.
const ATARI: &str = "(;SZ[9]KM[7.5]AB[ee:eg][cc][ec][gc][gd]AW[de:dg][fe:fg];W[eh];B[aa];W[ed];B[];W[])";

#[test]
fn an_estimate_and_a_warning_each_cost_a_quarter() {
    let folder = tempdir().unwrap();
    let texts = ["likely territory", "Estimate: Black leads", "earns 75 points", "You earn 75 points"];
    expect(&folder, WON, "estimate estimate estimate b2 pass accept", &texts);
    expect(&folder, WON, "warn a1 no", &["warned", "A1 loses about", "earns 75 points"]);
    expect(&folder, "play", "yes", &["earns 75 points", "unfinished"]);
}

#[test]
fn a_game_from_a_record_warns_is_stored_and_reopens() {
    let folder = tempdir().unwrap();
    let record = folder.path().join("game.sgf");
    fs::write(&record, ATARI).unwrap();
    let from = format!("play --from {}", record.display());
    expect(&folder, &from, "board", &["Your move (Black)", "White: E6"]);
    let texts = [
        "earns no points",
        "no move to take back",
        "left the group at E5 in atari",
        "A9 loses about",
        "taken back",
        "Black plays E6",
        "White plays",
    ];
    expect(&folder, &format!("{from} --move 2 --warn"), "undo a9 yes e6", &texts);
    expect(&folder, "games", "", &["9x9", "Black", "easy", "3", "unfinished"]);
    expect(&folder, "games 1", "undo undo resign", &["goes on", "taken back", "no move to take back", "W+R"]);
    expect(&folder, "stats", "", &["easy               0"]);
    expect_refusal(&arguments(&folder, &format!("{from} --move 7")), "it ends with move 5");
}

#[test]
fn the_last_game_is_reviewed_and_shows_in_the_trend() {
    let folder = tempdir().unwrap();
    expect_refusal(&arguments(&folder, "review"), "no stored game to review yet");
    let auto = format!("{WON} --level auto");
    expect(&folder, &auto, "b2 pass accept", &[]);
    expect(&folder, &auto, "a1 resign", &[]);
    expect_refusal(&arguments(&folder, "games 3"), "no stored game 3");
    expect_refusal(&arguments(&folder, "review 0"), "no stored game 0");
    expect(&folder, "review", "", &["tengen (800) (White)", "W+R", "1. Move 1 (Black, A1)"]);
    expect(&folder, "games 1", "yes", &["B+8.5", "Review the game", "No move clearly lost"]);
    let texts = ["Won: 1 of the last 2", "Your rating: 600 → 620  ▁█▂", "per move on 3x3: "];
    expect(&folder, "stats", "", &texts);
}

/// The fixture is a game with its review in version 1, which must open in every later release.
#[test]
fn a_review_keeps_the_mistakes_until_they_are_taken_back() {
    let folder = tempdir().unwrap();
    let copy = |path: &Path| folder.path().join("games").join(path.file_name().unwrap());
    fs::create_dir(folder.path().join("games")).unwrap();
    let [game, review] =
        ["json", "review"].map(|kind| files(Path::new("tests/fixtures/review-1"), kind).remove(0));
    let stats = || stdout(&arguments(&folder, "stats"), "");
    let mistake = "move 7 (A1) of game 1:\n  It left the group at E5 in atari";

    fs::copy(&game, copy(&game)).unwrap();
    assert!(!stats().contains(mistake));
    expect(&folder, "review", "", &["Move 7 (Black, A1)"]);
    assert!(stats().contains("move 7 (A1) of game 1"), "{}", stats());
    fs::copy(&review, copy(&review)).unwrap();
    expect(&folder, "review --color white", "", &[]);
    assert!(stats().contains(mistake), "{}", stats());
    expect(&folder, "games 1", "undo e4", &["Black plays E4"]);
    assert!(stats().contains("move 3 (G3) of game 1"), "{}", stats());
}

/// The files are as release 7089814 stored them, and must open whole in every later one.
#[test]
fn the_games_and_lessons_of_an_earlier_release_open_whole() {
    let (folder, fixtures) = (tempdir().unwrap(), Path::new("tests/fixtures/7089814"));
    let mut stored = [files(&fixtures.join("games"), "json"), files(&fixtures.join("games"), "sgf")].concat();
    stored.push(fixtures.join("lessons.json"));
    let copy = |path: &Path| folder.path().join(path.strip_prefix(fixtures).unwrap());
    fs::create_dir(folder.path().join("games")).unwrap();
    stored.iter().for_each(|path| _ = fs::copy(path, copy(path)).unwrap());

    let list =
        ["3x3", "easy", "won, B+8.5", "Elo 600", "lost, B+R", "two players", "set aside", "unfinished"];
    expect(&folder, "games", "", &list);
    expect(
        &folder,
        "stats",
        "",
        &["Points: 100", "easy               1           1", "auto               1"],
    );
    expect(&folder, "review 1", "", &["tengen (easy) (White)", "B+8.5"]);
    expect(&folder, "games 2", "board no", &["B+R", "Black: G7 D4 E4 C3", "White: E5 C4"]);
    expect(&folder, "games 3", "board", &["Two players", "White to move", "Black: C2 C1", "White: D1"]);
    let texts = ["Elo 1200", "Hints left: 2", "Undo was used", "unfinished", "Black: D7 E5", "White: G8 H4"];
    expect(&folder, "play", "yes board", &texts);
    for path in &stored {
        assert_eq!(fs::read(path).unwrap(), fs::read(copy(path)).unwrap(), "looking changes nothing");
    }

    expect(&folder, "play", "yes c3", &["Black plays C3", "White plays"]);
    expect(
        &folder,
        "play",
        "yes board",
        &["Hints left: 2", "Undo was used", "(moves: 6)", "Black: D7 E5 C3"],
    );
    expect(&folder, "learn --lesson 1", "d4", &["Right!"]);
    let progress = fs::read_to_string(folder.path().join("lessons.json")).unwrap();
    assert!(progress.contains("end-border") && progress.contains("stones-place"), "{progress}");
}
