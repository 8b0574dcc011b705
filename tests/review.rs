//! `tengen review`.

#![cfg(feature = "terminal")]

mod common;

use std::fs;
use std::path::Path;

use common::{run, stdout};

/// With move 2, Black leaves the three stones that cut White apart in atari.
const GAME: &[u8] = b"(;GM[1]CA[ISO-8859-1]SZ[9]KM[7.5]PB[M\xfcller]XY[kept]AB[ee:eg][cc][ec][gc][gd]\
    AW[de:dg][fe:fg];W[eh](;B[aa]C[my plan];W[ed])(;B[ed]C[my idea]))";

fn review(game: &Path, flags: &[&str]) -> String {
    stdout(
        &[&["review", game.to_str().unwrap(), "--playouts", "60", "--threads", "1", "--seed", "1"], flags]
            .concat(),
        "",
    )
}

#[test]
fn the_blunder_comes_first_with_its_cause_in_each_form() {
    let folder = tempfile::tempdir().unwrap();
    let (game, output) = (folder.path().join("game.sgf"), folder.path().join("reviewed.sgf"));
    fs::write(&game, GAME).unwrap();

    let text = review(&game, &["--lang", "en", "--color", "black", "--output", output.to_str().unwrap()]);
    for part in ["┼", "1. Move 2 (Black, A9) loses", "left the group at E5 in atari", "Better: E6", " 9(X)"]
    {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(review(&game, &["--lang", "de"]).contains("Gruppe auf E5 im Atari"));

    let record: String = fs::read(&output).unwrap().into_iter().map(char::from).collect();
    for part in [
        "CA[ISO-8859-1]",
        "PB[Müller]XY[kept]",
        "LB[ed:A]",
        "C[my plan\n\ntengen: ",
        "C[my idea])\n(;B[ed]C[tengen",
    ] {
        assert!(record.contains(part), "no {part:?} in\n{record}");
    }
    let json = review(&game, &["--json", "--color", "black", "--mistakes", "1", "--lang", "en"]);
    assert_eq!(json, review(&output, &["--json", "--color", "black", "--mistakes", "1", "--lang", "en"]));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let [mistake] = &json["mistakes"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!((&mistake["number"], &mistake["causes"][0]), (&2.into(), &"left_in_atari".into()));
    assert_eq!(json["moves"].as_array().unwrap().len(), 3);
}

#[test]
fn an_unfit_file_is_refused_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (game, output) = (folder.path().join("game.sgf"), folder.path().join("reviewed.sgf"));
    let endless = format!("(;SZ[9]{})", ";B[]".repeat(1001));
    for (content, cause) in [("(;SZ[9])", "no moves"), ("(;SZ[9];B[e", "cut off"), (&endless, "1000 moves")] {
        fs::write(&game, content).unwrap();
        let refusal = run(&["review", game.to_str().unwrap(), "--output", output.to_str().unwrap()], "");
        assert!(!refusal.status.success() && refusal.stdout.is_empty() && !output.exists());
        assert!(String::from_utf8_lossy(&refusal.stderr).contains(cause), "{cause}");
    }
}
