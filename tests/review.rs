//! `tengen review`.

#![cfg(feature = "terminal")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{expect_all, expect_refusal, run, stdout};
use tempfile::TempDir;

/// With move 2, Black leaves the three stones that cut White apart in atari.
const GAME: &[u8] = b"(;GM[1]CA[ISO-8859-1]SZ[9]KM[7.5]PB[M\xfcller]XY[kept]AB[ee:eg][cc][ec][gc][gd]\
    AW[de:dg][fe:fg];W[eh](;B[aa]C[my plan];W[ed])(;B[ed]C[my idea]))";

/// A folder with a record in it, and that record's path.
fn saved(record: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.sgf");
    fs::write(&game, record).unwrap();
    (folder, game)
}

fn review(game: &Path, flags: &[&str]) -> String {
    stdout(
        &[&["review", game.to_str().unwrap(), "--playouts", "12", "--threads", "1", "--seed", "1"], flags]
            .concat(),
        "",
    )
}

#[test]
fn the_blunder_comes_first_with_its_cause_in_each_form() {
    let (folder, game) = saved(GAME);
    let output = folder.path().join("reviewed.sgf");

    let text = review(&game, &["--lang", "en", "--color", "black", "--output", output.to_str().unwrap()]);
    expect_all(
        &text,
        &["┼", "1. Move 2 (Black, A9) loses", "left the group at E5 in atari", "Better: E6", " 9(X)"],
    );
    assert!(review(&game, &["--lang", "de"]).contains("Gruppe auf E5 im Atari"));

    let record: String = fs::read(&output).unwrap().into_iter().map(char::from).collect();
    expect_all(&record, &["CA[ISO-8859-1]", "PB[Müller]XY[kept]", "LB[ed:A]"]);
    expect_all(&record, &["C[my plan\n\ntengen: ", "C[my idea])\n(;B[ed]C[tengen"]);
    let json = review(&game, &["--json", "--color", "black", "--mistakes", "1", "--lang", "en"]);
    let again = review(&output, &["--json", "--color", "black", "--mistakes", "1", "--lang", "en"]);
    assert_eq!(json, again.replace("reviewed.sgf", "game.sgf"));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let [mistake] = &json["mistakes"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!((&mistake["number"], &mistake["causes"][0]), (&2.into(), &"left_in_atari".into()));
    assert_eq!(json["moves"].as_array().unwrap().len(), 3);
    assert_eq!(mistake["reasons"][0]["stones"], serde_json::json!(["E5", "E4", "E3"]));
    assert_eq!((&json["players"]["black"], &mistake["good_moves"][0]), (&"Müller".into(), &"E6".into()));
    let black = &json["mean_loss"]["black"];
    assert!(black["all"].as_f64() > Some(5.0) && black["endgame"].is_null(), "{black}");
}

#[test]
fn an_unfit_file_is_refused_and_nothing_is_written() {
    let endless = format!("(;SZ[9]{})", ";B[]".repeat(1001));
    for (content, cause) in [("(;SZ[9])", "no moves"), ("(;SZ[9];B[e", "cut off"), (&endless, "1000 moves")] {
        let (folder, game) = saved(content);
        let output = folder.path().join("reviewed.sgf");
        expect_refusal(&["review", game.to_str().unwrap(), "--output", output.to_str().unwrap()], cause);
        assert!(!output.exists());
    }
}

#[test]
fn an_output_is_annotated_in_place_if_it_holds_the_game_and_else_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir(path("out")).unwrap();
    let (game, output) = (path("game.sgf"), path("out/game.sgf"));
    fs::write(&game, "(;SZ[5];B[cc];W[bb])").unwrap();
    for (content, target) in
        [("(;SZ[5];B[cc];W[dd])", &output), ("(;SZ[5];B[cc];W[bb];B[aa])", &path("out")), ("a list", &output)]
    {
        fs::write(&output, content).unwrap();
        let error = expect_refusal(&["review", &game, "--lang", "en", "-o", target], "--force");
        assert!(error.contains("game.sgf") && !error.contains('%'), "{error}");
        assert_eq!(fs::read_to_string(&output).unwrap(), content);
    }
    review(game.as_ref(), &["-o", &output, "--force"]);
    assert!(fs::read_to_string(&output).unwrap().starts_with("(;SZ[5]C[tengen: "));

    fs::write(&output, "(;SZ[5];B[cc]C[mine](;W[bb])(;W[dd]C[too]))").unwrap();
    review(game.as_ref(), &["-o", &output]);
    let record = fs::read_to_string(&output).unwrap();
    assert!(record.contains("C[mine\n\ntengen: ") && record.contains("(;W[dd]C[too])"), "{record}");
}

#[test]
fn the_moves_before_set_up_stones_are_reviewed_too() {
    // The set-up takes away the stones that the second move has left in atari.
    let record = String::from_utf8_lossy(GAME).replace(";W[ed])", ";AE[ee:eg];W[ed];B[ee];AW[ii])");
    let (_folder, game) = saved(record);
    let json: serde_json::Value = serde_json::from_str(&review(&game, &["--json"])).unwrap();
    let moves: Vec<_> = json["moves"].as_array().unwrap().iter().map(|turn| &turn["move"]).collect();
    assert_eq!(moves, ["E2", "A9", "E6", "E5"]);
    let is_blunder =
        |mistake: &serde_json::Value| mistake["number"] == 2 && mistake["causes"][0] == "left_in_atari";
    assert!(json["mistakes"].as_array().unwrap().iter().any(is_blunder), "{json}");
    let typed = "3 better try d8 review last try";
    let flags = ["review", game.to_str().unwrap(), "--explore", "--lang", "en", "--playouts", "2"];
    common::expect_in_order(&stdout(&flags, typed.replace(' ', "\n")), &["move 3 of 4", "move 4 of 4"]);
}

/// The fixtures were annotated by an earlier release, which did not mark its notes.
#[test]
fn notes_without_a_mark_belong_to_the_user() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = common::files(Path::new("tests/fixtures/reviewed"), "sgf");
    assert!(fixtures.len() >= 2);
    for fixture in fixtures {
        let output = folder.path().join(fixture.file_name().unwrap());
        review(&fixture, &["--output", output.to_str().unwrap()]);
        review(&output, &["--output", output.to_str().unwrap()]);
        let mut rest = fs::read(&output).unwrap().into_iter();
        assert!(fs::read(&fixture).unwrap().into_iter().all(|byte| rest.any(|kept| kept == byte)));
    }
}

#[test]
fn a_new_review_leaves_nothing_of_an_earlier_one() {
    let record = "(;SZ[9]KM[7.5]PB[Ann]AB[ee:eg][cc][ec][gc][gd]AW[de:dg][fe:fg]\
        ;W[eh];B[aa]C[my plan];W[ed];B[];W[cd])";
    let comments = regex::Regex::new(r"\bC\[([^\]]*)\]").unwrap();
    for language in ["en", "de"] {
        let (_folder, game) = saved(record);
        review(&game, &["--lang", language, "--output", game.to_str().unwrap()]);
        review(&game, &["--lang", "en", "--mistakes", "0", "--output", game.to_str().unwrap()]);
        let record = fs::read_to_string(&game).unwrap();
        let lines: Vec<&str> = comments
            .captures_iter(&record)
            .flat_map(|found| found.get(1).unwrap().as_str().lines())
            .collect();
        let (leads, others): (Vec<&str>, Vec<&str>) =
            lines.iter().partition(|line| line.contains(" leads by about "));
        let starts: Vec<String> = others.iter().map(|line| line.chars().take(11).collect()).collect();
        assert_eq!(leads.len(), 5, "{record}");
        assert_eq!(
            starts,
            [
                "tengen: a r",
                "Ann (Black)",
                "Black's mea",
                "White's mea",
                "Black's gra",
                "White's gra",
                "Judged by t",
                "my plan",
                ""
            ],
            "{record}"
        );
        assert!(!record.contains("LB["), "{record}");
    }
}

#[test]
fn several_games_are_reviewed_although_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir(path("out")).unwrap();
    fs::write(path("a.sgf"), GAME).unwrap();
    fs::write(path("c.txt"), "(;SZ[7]PW[x\\]\u{1b}[2J]RE[W+R];B[aa])").unwrap();
    let all = |flags: &[&str]| {
        let games = [path("a.sgf"), path("b.sgf"), path("c.txt")];
        let games = games.each_ref().map(String::as_str);
        run(&[&["review", "--playouts", "2", "--lang", "en"], &games[..], flags].concat(), "")
    };
    let output = all(&["--json", "--output", &path("out")]);
    let (json, errors): (serde_json::Value, _) =
        (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(
        (&json[0]["size"], &json[1]["result"], output.status.code()),
        (&9.into(), &"W+R".into(), Some(1))
    );
    expect_all(&errors, &["game 3 of 3: 100%", "b.sgf", "1 of 3 games"]);
    assert_eq!(common::files(&folder.path().join("out"), "sgf").len(), 2);
    assert!(String::from_utf8(all(&[]).stdout).unwrap().contains("against x]\\u{1b}[2J (White)"));
    assert!(
        String::from_utf8(all(&["--output", &path("a.sgf")]).stderr).unwrap().contains("must name a folder")
    );
    assert_eq!(fs::read(path("a.sgf")).unwrap(), GAME);
}

#[test]
fn every_game_of_a_file_is_reviewed_in_each_form() {
    let (folder, file) =
        saved([GAME, b"\n(;SZ[5]PB[second];B[aa]C[why])\n(;SZ[9])\n(;SZ[7];B[dd];W[aa])\n"].concat());
    let (file, output) = (file.to_str().unwrap(), folder.path().join("reviewed.sgf"));
    let flags = ["review", file, "--playouts", "2", "--lang", "en", "-o", output.to_str().unwrap()];
    let first = run(&flags, "");
    let (text, errors) = (String::from_utf8(first.stdout).unwrap(), String::from_utf8(first.stderr).unwrap());
    common::expect_in_order(
        &text,
        &["game 1 of 4 ==", "Müller", "game 2 of 4 ==", "second", "game 4 of 4 =="],
    );
    expect_all(&errors, &["game 3 of 4: it has no moves", "game 4 of 4: 100%", "1 of 4 games"]);

    let json: serde_json::Value =
        serde_json::from_slice(&run(&[&flags[..], &["--json"]].concat(), "").stdout).unwrap();
    let games =
        json.as_array().unwrap().iter().map(|game| format!("{}:{}", game["game_in_file"], game["size"]));
    assert_eq!(Vec::from_iter(games), ["1:9", "2:5", "4:7"]);
    let record: String = fs::read(&output).unwrap().into_iter().map(char::from).collect();
    let parts = ["Müller", "my plan\n\ntengen", "PB[second]", "why\n\ntengen", "\n(;SZ[9])\n(;SZ[7]C[tengen"];
    common::expect_in_order(&record, &parts);
    assert_eq!(record.matches("tengen: a r").count(), 3);

    fs::write(&output, GAME).unwrap();
    expect_refusal(&flags, "--force");
    expect_refusal(&["review", file, "--explore", "--lang", "en"], "takes one game");
}

#[test]
fn a_review_is_explored_and_its_mistake_played_again() {
    let (_folder, game) = saved(GAME);
    let typed = "better territory next back start 9 try review mistake try e5 a9 undo e6 review";
    let flags = ["--explore", "--color", "black", "--lang", "en", "--playouts", "12", "--threads", "1"];
    let output =
        stdout(&[&["review", game.to_str().unwrap()], &flags[..]].concat(), typed.replace(' ', "\n"));
    let texts = [
        "move 2 of 3 - mistake 1 of 1",
        "X 1: E6",
        "what the move gave to White",
        "move 3 of 3",
        "move 2 of 3",
        "The start of the game",
        "numbered from 1 to 3",
        "move 1 once more",
        "move 2 once more",
        "E5 is occupied",
        "A9 loses about",
        "White plays",
        "E6 is a good move",
        "In the game, A9 lost",
        "move 2 of 3",
    ];
    common::expect_in_order(&output, &texts);
}

#[test]
fn a_line_of_ones_own_is_kept_in_the_file_and_outlasts_a_later_review() {
    let (_folder, game) = saved(GAME);
    let game = game.to_str().unwrap();
    let command = ["review", game, "--lang", "en", "--playouts", "12", "--threads", "1"];
    let typed = "start e6 back explore e6 keep".replace(' ', "\n");
    let texts = ["move 3 of 3", "your line after move 2", "Move Visits", "A E6", "nothing to keep"];
    common::expect_in_order(&stdout(&[&command[..], &["--explore"]].concat(), typed), &texts);
    let typed = "last explore white j1 j2 keep".replace(' ', "\n");
    assert!(
        stdout(&[&command[..], &["--explore"]].concat(), typed).contains("Kept as a variation at move 3")
    );
    stdout(&[&command[..], &["--output", game]].concat(), "");
    assert!(String::from_utf8_lossy(&std::fs::read(game).unwrap()).contains("(;W[ed];W[ii];B[ih])"));
}

#[test]
fn every_move_is_graded_and_counted_on_any_board_and_under_any_rules() {
    for (size, rules) in [("9", "chinese"), ("13:7", "japanese"), ("5:9", "new-zealand"), ("7:8", "aga")] {
        let (_folder, game) = saved(format!("(;SZ[{size}]RU[{rules}];B[cc];W[aa];B[de];W[ab];B[];W[ea])"));
        let json: serde_json::Value = serde_json::from_str(&review(&game, &["--json"])).unwrap();
        assert_eq!(json["network"], "built-in");
        assert!(json["mistakes"][0]["points_lost"].as_f64() >= Some(2.0), "{json}");
        let moves = json["moves"].as_array().unwrap();
        for color in ["black", "white"] {
            let own = || moves.iter().filter(|turn| turn["color"] == color);
            let counts = json["grades"][color]["all"].as_object().unwrap();
            assert_eq!(counts.values().filter_map(serde_json::Value::as_u64).sum::<u64>(), 3);
            for (grade, count) in counts {
                assert_eq!(*count, own().filter(|turn| turn["grade"] == *grade).count(), "{json}");
            }
            let best = own().filter(|turn| turn["move"] == turn["best"]).count() as f64 / 3.0;
            assert!((json["best_move_share"][color]["all"].as_f64().unwrap() - best).abs() < 0.01, "{json}");
        }
    }
    let (_folder, game) = saved(GAME);
    expect_all(&review(&game, &["--lang", "en"]), &["Judged by tengen's built-in", "big mistake (< 12)"]);
    expect_all(&review(&game, &["--lang", "de"]), &["ungenau (< 3)", "gut (< 1,5)", "der beste Zug"]);
}

#[test]
fn a_model_gives_all_figures_and_the_same_on_any_number_of_threads() {
    let (_folder, game) = saved(GAME);
    let json = |model, threads| -> serde_json::Value {
        let flags = ["--json", "--playouts", "4", "--model", model, "--threads", threads];
        serde_json::from_str(&stdout(&[&["review", game.to_str().unwrap()], &flags[..]].concat(), ""))
            .unwrap()
    };
    let model = "tests/fixtures/katago-small.bin.gz";
    let (judged, built_in) = (json(model, "1"), json("built-in", "1"));
    assert_eq!(judged, json(model, "3"));
    assert_ne!(judged["network"], built_in["network"]);
    for index in 0..3 {
        assert_ne!(judged["moves"][index]["black_lead"], built_in["moves"][index]["black_lead"]);
    }
}
