//! Loading, saving and annotating files.

mod common;

use std::fs;
use std::path::Path;

use common::{Gtp, SEEDED};

const UGF: &str = "[Header]\nSize=5\nHdcp=0,6.50\nWinner=B,C\nPlayerB=Ann,1d\n[Data]\nCC,B1,1,0\nAA,W1,2,0\n";

fn names(folder: &Path) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

#[test]
fn a_file_name_means_one_file_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Gtp::start(SEEDED, folder.path());
    for (command, reply) in [
        ("play b e5", "= "),
        ("7 printsgf \"round #2.sgf\" # a \"comment", "=7 "),
        ("printsgf plain.sgf# comment", "= "),
        ("printsgf round #3.sgf", "? syntax error: # starts a comment"),
        ("printsgf round#3", "? syntax error: # starts a comment"),
        ("printsgf \"round 4.sgf", "? syntax error: unclosed quote"),
        ("printsgf \"a\" b", "? syntax error: invalid extra argument"),
        ("printsgf \"\"", "? cannot write file"),
        ("printsgf # to the host", "= (;"),
        ("loadsgf \"round #2.sgf\" 1 # comment", "= black"),
        ("loadsgf \"round #2.sgf\"", "= white"),
        ("loadsgf \"round #2.sgf\" x", "? syntax error: invalid move number"),
    ] {
        let answer = engine.ask(command);
        assert!(answer.starts_with(reply), "{command}: {answer}");
    }
    assert_eq!(names(folder.path()), ["plain.sgf", "round #2.sgf"]);
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_read_only_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, mut engine) = (folder.path().join("kept.sgf"), Gtp::start(SEEDED, folder.path()));
    fs::write(&kept, "mine").unwrap();
    let mut permissions = kept.metadata().unwrap().permissions();
    assert_eq!(engine.ask("printsgf new.sgf"), "= ");
    assert_eq!(folder.path().join("new.sgf").metadata().unwrap().permissions(), permissions);

    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    assert_eq!(engine.ask("printsgf kept.sgf"), "? cannot write file: it is read-only");
    assert_eq!(fs::read_to_string(&kept).unwrap(), "mine");
    assert!(engine.ask(&format!("printsgf {}", "long".repeat(100))).starts_with("? cannot write file"));
    assert_eq!(names(folder.path()), ["kept.sgf", "new.sgf"]);
}

#[test]
fn another_format_is_printed_with_its_players() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), UGF).unwrap();
    let mut engine = Gtp::start(SEEDED, folder.path());
    assert_eq!([engine.ask("loadsgf game"), engine.ask("get_komi")], ["= black", "= 6.5"]);
    assert!(engine.ask("printsgf").contains("PB[Ann]BR[1d]RE[B+R]\n;B[cc];W[ae])"));
    engine.ask("undo");
    assert!(engine.ask("printsgf").contains("RE[B+R]\n;B[cc](;PL[W])\n(;W[ae]))"));
    engine.ask("clear_board");
    assert!(!engine.ask("printsgf").contains("RE["));
}

#[test]
fn a_loaded_record_is_saved_with_its_comments_and_variations() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.sgf");
    fs::write(&path, b"(;CA[latin1]SZ[9]KM[7];B[aa]C[sch\xf6n\n\nja](;W[bb])(;W[cc]C[idea]))").unwrap();
    let mut engine = Gtp::start(SEEDED, folder.path());
    for command in ["loadsgf mine.sgf", "play b E5", "komi 5.5", "printsgf mine.sgf"] {
        assert!(engine.ask(command).starts_with('='), "{command}");
    }
    let saved = b"(;CA[latin1]SZ[9]KM[5.5];B[aa]C[sch\xf6n\n\nja](;W[bb];B[ee])(;W[cc]C[idea]))";
    assert_eq!(fs::read(&path).unwrap(), saved);
    let reply = "= (;CA[UTF-8]SZ[9]KM[5.5];B[aa]C[schön\nja](;W[bb];B[ee])(;W[cc]C[idea]))";
    assert_eq!(engine.ask("printsgf"), reply);
}

#[test]
fn control_characters_in_an_error_are_escaped() {
    let name = "a\x1b[2J\x07b";
    for arguments in [&[name][..], &["--level", name], &["--weights", name]] {
        common::expect_refusal(arguments, r"a\u{1b}[2J\u{7}b");
    }
}

#[cfg(feature = "terminal")]
fn review(game: &Path, output: &Path, language: &str) -> std::process::Output {
    let [game, output] = [game, output].map(|path| path.to_str().unwrap());
    common::run(
        &["review", game, "-o", output, "--lang", language, "--playouts=20", "--threads=1", "--seed=1"],
        "",
    )
}

#[cfg(feature = "terminal")]
#[test]
fn a_second_review_replaces_the_first_in_either_language() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.sgf");
    let root = b"(;SZ[7]PB[M\xc3\xbcller \xff]PW[\xb0\xd7\xb7\xbd]";
    fs::write(&game, [&root[..], b";B[aa]C[tengen: hello];W[dd];B[];W[gg])"].concat()).unwrap();
    let [first, german, again] = ["en", "de", "en"].map(|language| {
        assert!(review(&game, &game, language).status.success());
        fs::read(&game).unwrap()
    });
    assert!(first.starts_with(root) && first == again);
    let german = String::from_utf8_lossy(&german);
    assert!(german.contains("C[tengen: hello\n\ntengen: ") && german.contains("Besser: "), "{german}");
    assert_eq!((german.matches("fuehrt").count(), german.matches("the").count()), (4, 0), "{german}");
}

#[cfg(feature = "terminal")]
#[test]
fn another_format_is_reviewed_into_sgf_but_not_replaced_by_it() {
    let folder = tempfile::tempdir().unwrap();
    let (game, output) = (folder.path().join("game.ugf"), folder.path().join("game.sgf"));
    fs::write(&game, UGF).unwrap();
    assert!(!review(&game, &game, "en").status.success());
    assert_eq!(fs::read_to_string(&game).unwrap(), UGF);
    assert!(review(&game, &output, "en").status.success());
    let record = fs::read_to_string(&output).unwrap();
    assert!(record.contains("KM[6.50]PB[Ann]BR[1d]RE[B+R]") && record.contains("C[tengen: "), "{record}");
}
