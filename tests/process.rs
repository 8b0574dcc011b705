//! The engine as a process: flags, odd input, live commands and the end.

mod common;

use std::path::Path;

use common::{Gtp, SEEDED, expect_refusal, stdout};

/// A budget that no test would outlast.
const ENDLESS: &[&str] = &["--time-per-move", "100000", "--threads", "2", "--memory", "8"];

fn start(arguments: &[&str]) -> Gtp {
    Gtp::start(arguments, Path::new("."))
}

#[test]
fn a_seed_repeats_a_game_and_no_seed_varies_it() {
    let game = "genmove b\ngenmove w\n".repeat(12);
    for level in ["medium", "hard"] {
        let arguments = ["--level", level, "--seed", "5", "--threads", "1", "--playouts", "100"];
        assert_eq!(stdout(&arguments, &game), stdout(&arguments, &game));
    }
    assert_ne!(stdout(&["--level", "easy"], &game), stdout(&["--level", "easy"], &game));
}

#[test]
fn whole_games_end_with_two_passes_on_every_small_size() {
    for size in 2..=9 {
        let mut engine = start(&["--level", "easy", "--seed", "1", "--threads", "1", "--capture-all-dead"]);
        engine.ask(&format!("boardsize {size}"));
        let mut passes = 0;
        let ended = ["b", "w"].iter().cycle().take(6 * size * size).any(|color| {
            passes = if engine.ask(&format!("genmove {color}")) == "= pass" { passes + 1 } else { 0 };
            passes == 2
        });
        assert!(ended, "{}", engine.ask("printsgf"));
        assert!(size < 5 || engine.ask("final_status_list dead") == "= ", "{}", engine.ask("showboard"));
    }
}

#[test]
fn a_lost_game_is_resigned_by_medium_but_not_by_easy_or_on_request() {
    let game = "komi 70\n".to_owned() + &"genmove b\ngenmove w\n".repeat(20);
    let resigns = |flags: &[&str]| {
        stdout(&[SEEDED, flags].concat(), &game).split("\n\n").position(|reply| reply == "= resign")
    };
    assert!(resigns(&["--level", "medium"]).is_some_and(|number| number > 25 && number % 2 == 1));
    assert_eq!([resigns(&["--level", "easy"]), resigns(&["--level", "medium", "--no-resign"])], [None, None]);
}

#[test]
fn handicap_compensation_can_be_switched_off() {
    let commands = "boardsize 5\nset_free_handicap B2 D4\nfinal_score\n";
    assert!(stdout(&[], commands).ends_with("= B+15.5\n\n"));
    assert!(stdout(&["--no-handicap-compensation"], commands).ends_with("= B+17.5\n\n"));
}

#[test]
fn the_rules_flag_sets_the_komi_and_overrules_a_record() {
    let commands = "get_komi\nloadsgf gtp-tests/records/japanese.sgf\nfinal_score\nprintsgf\n";
    let replies = stdout(&["--rules", "new-zealand"], commands);
    assert!(
        replies.starts_with("= 7\n") && replies.contains("= B+0.5") && replies.contains("RU[NZ]"),
        "{replies}"
    );
}

#[test]
fn a_host_that_referees_may_play_repetitions_and_suicides() {
    let commands = "play b a2\nplay b b1\nplay w b2\nplay w c1\nplay w a1\nplay b b1\nplay w j8\nplay w h9\nplay b j9\n\
        play b c1\ngenmove w\n";
    let refusals = |flags: &[&str]| -> Vec<String> {
        let replies = stdout(&[SEEDED, flags].concat(), commands);
        replies.lines().filter_map(|line| Some(line.strip_prefix("? illegal move: ")?.into())).collect()
    };
    assert_eq!(refusals(&[]), ["superko", "suicide", "occupied"]);
    assert_eq!(refusals(&["--host-referees"]), ["occupied"]);
}

#[test]
fn typed_input_is_understood() {
    let input = b"\xef\xbb\xbf1 name\r\n\n  # a comment\n\tplay\tB  e5 # more\n\xff\xfe\n2 list_\x00stones b";
    assert_eq!(stdout(&[], input), "=1 tengen\n\n= \n\n? unknown command\n\n=2 E5\n\n");
}

#[test]
fn a_huge_line_gets_one_short_refusal() {
    let input = format!("5 play {}\nname\n", "x".repeat(3 << 20));
    assert_eq!(stdout(&[], input), "?5 line too long: the limit is 1 MiB\n\n= tengen\n\n");
}

#[test]
fn any_line_ends_an_analysis_and_so_does_the_end_of_input() {
    let mut engine = start(ENDLESS);
    for (command, stop) in
        [("lz-analyze B 1", ""), ("kata-analyze 1", "# nothing"), ("lz-analyze b interval 1", "name")]
    {
        engine.send(command);
        assert_eq!(engine.line(), "= ");
        assert!(engine.line().starts_with("info move "));
        engine.send(stop);
        engine.reply();
    }
    assert_eq!(engine.reply(), "= tengen");
    assert!(stdout(ENDLESS, "play b pass\nplay w pass\nlz-analyze 1000\n").ends_with("\n\n"));
}

#[test]
fn any_line_cancels_a_cancellable_search_but_the_end_of_input_does_not() {
    let mut engine = Gtp::start(&["--threads", "1", "--time-per-move", "1000"], Path::new("."));
    engine.ask("boardsize 8");
    assert_eq!(engine.ask("kata-search_cancellable b\n"), "= cancelled");
    assert!(engine.ask("kata-search_analyze_cancellable b\nlist_stones b").ends_with("\nplay cancelled"));
    assert_eq!(engine.reply(), "= ");
    assert_ne!(stdout(SEEDED, "kata-search_cancellable b\n"), "= cancelled\n\n");
}

#[test]
fn a_host_that_expects_katago_gets_the_version_of_its_protocol() {
    let own = env!("CARGO_PKG_VERSION");
    for flags in [&["--name", "KataGo-tengen"][..], &["--name", "kata"], &["gtp", "-model", "built-in"]] {
        assert_eq!(stdout(flags, "version"), format!("= 1.17.2+tengen-{own}\n\n"));
    }
    for flags in [&[][..], &["gtp"], &["--name", "not KataGo"]] {
        assert_eq!(stdout(flags, "version"), format!("= {own}\n\n"));
    }
}

#[test]
fn an_interrupt_ends_the_running_search_with_a_move() {
    let mut engine = start(ENDLESS);
    engine.send("genmove b\n# interrupt");
    assert_eq!(engine.reply(), engine.ask("list_stones b"));
}

#[test]
fn a_clock_caps_a_budget() {
    assert_eq!(
        stdout(ENDLESS, "time_settings 60 0 0\ntime_left b 0 0\ngenmove b\n").len(),
        "= \n\n= \n\n= E5\n\n".len()
    );
}

#[test]
fn pondering_gives_way_to_commands_and_to_the_end_of_input() {
    let mut engine = start(&["--ponder", "--time-per-move", "0.02"]);
    engine.ask("genmove b");
    assert_eq!(engine.ask("name"), "= tengen");
    drop(engine.process.stdin.take());
    assert!(engine.process.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut process = common::spawn(&[], Path::new("."));
    drop(process.stdout.take());
    let mut stdin = process.stdin.take().unwrap();
    std::io::Write::write_all(&mut stdin, b"lz-analyze 1\n").unwrap();
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(unix)]
fn a_long_search_for_a_move_ends_when_its_host_has_gone() {
    // On 9x9 the book would answer at once.
    common::assert_exits_when_abandoned(ENDLESS, "boardsize 13\ngenmove b\n");
}

#[test]
fn the_manuals_command_for_ogs_takes_every_move_that_is_legal_there() {
    let mut manual = include_str!("../docs/hosting.md").lines();
    let command = manual.find_map(|line| line.trim().strip_prefix("command: ")?.strip_suffix(',')).unwrap();
    let command: Vec<&str> = serde_json::from_str(command).unwrap();
    // Sending two and returning one is legal under Japanese rules, and this suicide under New Zealand's.
    for moves in ["b1 a2 c2 b2 d1 g7 a1 c1 b1", "a1 a2 g7 b2 g3 c1 b1"] {
        let moves = ["black", "white"].iter().cycle().zip(moves.split(' '));
        let game: String = moves.map(|(color, vertex)| format!("play {color} {vertex}\r\n")).collect();
        assert!(stdout(&[], &game).contains("? illegal move"));
        let replies = stdout(&command[1..], game + "time_settings 0 1 1\r\ngenmove white\r\n");
        assert!(!replies.contains('?'), "{replies}");
    }
}

#[test]
fn a_saved_game_loads_back_from_a_name_with_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Gtp::start(SEEDED, folder.path());
    for command in ["fixed_handicap 3", "genmove w", "play b pass", "printsgf my game 2"] {
        assert!(engine.ask(command).starts_with('='));
    }
    let record = engine.ask("printsgf");
    engine.ask("boardsize 5");
    assert_eq!([engine.ask("loadsgf my game 2"), engine.ask("printsgf")], ["= white".into(), record]);
    assert_eq!([engine.ask("loadsgf my game 2 1"), engine.ask("list_stones w")], ["= white", "= "]);
}

#[test]
fn bad_flags_name_their_cause() {
    let cases = [
        ("--level=master", "easy, medium or hard"),
        ("--rules=ing", "new-zealand or tromp-taylor"),
        ("--threads=0", "1 to 256"),
        ("--time-per-move=nan", "seconds"),
        ("--playouts=0", "--playouts"),
        ("--weights=Cargo.toml", "not a tengen weights file"),
    ];
    for (flag, cause) in cases {
        expect_refusal(&[flag], cause);
    }
}
