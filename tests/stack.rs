//! The engine on a small stack. Windows gives the main thread only 1 MiB.

#![cfg(target_os = "linux")]

mod common;

use std::process::Command;

use common::BINARY;

/// Runs the binary with 512 KiB of stack for every thread, and returns its output.
fn on_a_small_stack(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -s 512 && exec "$@""#, "sh", BINARY]).args(arguments);
    command.args(["--seed", "1", "--threads", "1", "--playouts", "20"]);
    common::success(common::feed(command.env("RUST_MIN_STACK", (512 << 10).to_string()), input))
}

#[test]
fn a_ladder_across_the_largest_board_is_read() {
    let moves = ["b C3", "w D3", "b D2", "w R3", "b E2", "w R4", "b D4"].map(|mv| format!("play {mv}\n"));
    let input = format!("boardsize 19\n{}1 genmove w\n2 final_score\n", moves.concat());
    let output = on_a_small_stack(&[], &input);
    assert!(output.contains("=1 ") && output.contains("=2 "), "{output}");
}

#[test]
#[cfg(feature = "terminal")]
fn a_game_with_such_a_ladder_is_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("ladder.sgf");
    std::fs::write(&game, "(;SZ[19];B[cq];W[dq];B[dr];W[qq];B[er];W[qp];B[dp];W[eq];B[fq];W[ep];B[eo])")
        .unwrap();
    let output = on_a_small_stack(&["review", game.to_str().unwrap(), "--lang", "en"], "");
    assert!(output.contains("Black"), "{output}");
}
