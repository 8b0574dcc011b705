//! Whole seeded games at each level, move for move. A refactoring keeps them. After a change that is
//! meant to show in play, `REPIN=1 cargo test --test pinned` writes them anew.

mod common;

use std::path::Path;

use common::Gtp;

const GAMES: &str = "tests/pinned.txt";
/// The network of the rated levels, which stays when the strongest is replaced.
const FIXED: &str = "--threads 1 --weights src/engine/rated.weights";

/// Plays until two passes or a resignation. `setting` is flags, then commands, each after a `;`.
fn play(setting: &str) -> String {
    let mut parts = setting.split("; ");
    let flags: Vec<&str> = parts.next().unwrap().split(' ').chain(FIXED.split(' ')).collect();
    let mut engine = Gtp::start(&flags, Path::new("."));
    parts.for_each(|command| assert!(engine.ask(command).starts_with('='), "{command}"));
    let mut moves = String::new();
    for color in ["b", "w"].iter().cycle().skip(setting.contains("handicap").into()).take(400) {
        moves += &engine.ask(&format!("genmove {color}"))[1..];
        if moves.ends_with("pass pass") || moves.ends_with("resign") {
            break;
        }
    }
    format!("{setting}:{moves}\n")
}

#[test]
fn seeded_games_stay_the_same() {
    let pinned = std::fs::read_to_string(GAMES).unwrap();
    let played: String = pinned.lines().map(|line| play(line.split(':').next().unwrap())).collect();
    if std::env::var_os("REPIN").is_some() {
        return std::fs::write(GAMES, played).unwrap();
    }
    pinned.lines().zip(played.lines()).for_each(|(pinned, played)| assert_eq!(played, pinned));
}
