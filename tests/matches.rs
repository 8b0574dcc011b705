//! `tengen match`, with tengen itself and with stand-in engines written for `sh`.

#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command};

use common::{BINARY, files, spawn};
use serde_json::Value;
use tempfile::TempDir;

fn rated(elo: u32) -> String {
    format!("'{BINARY}' --elo {elo} --threads 1 --seed 1")
}

/// An engine that passes and accepts everything, apart from these cases of `$line`.
fn stand_in(cases: &str) -> String {
    format!(
        r#"sh -c 'say() {{ printf "%s\n\n" "$*"; }}; while read line; do case $line in {cases} genmove*) say = pass;; *) say =;; esac; done'"#
    )
}

/// One that writes down what it is told, and knows these extensions.
fn listener(extensions: &str) -> String {
    let known = format!("known_command?{extensions}) say = true;;");
    stand_in(&known).replace("do case", "do echo $line >> heard; case")
}

/// A folder to run matches in.
struct Venue(TempDir);

struct Outcome {
    succeeded: bool,
    summary: String,
    progress: String,
}

impl Outcome {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [summary, progress] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { succeeded: output.status.success(), summary, progress }
    }

    #[track_caller]
    fn shows(&self, parts: &[&str]) {
        assert!(self.succeeded, "{}", self.progress);
        common::expect_all(&self.summary, parts);
    }

    #[track_caller]
    fn fails_with(&self, cause: &str) {
        assert!(!self.succeeded && self.progress.contains(cause), "no {cause:?} in\n{}", self.progress);
    }
}

impl Venue {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn start(&self, engines: &[&str], flags: &str) -> Child {
        spawn(&[&["match"], engines, &flags.split_whitespace().collect::<Vec<_>>()].concat(), self.0.path())
    }

    fn play(&self, engines: &[&str], flags: &str) -> Outcome {
        Outcome::of(self.start(engines, flags))
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    /// A field of each game in a `--json` file, in the order of the games.
    fn field(&self, name: &str, field: &str) -> Vec<String> {
        let mut games: Vec<Value> =
            self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games.iter().map(|game| game[field].as_str().unwrap().into()).collect()
    }
}

fn await_games(child: &mut Child, games: usize) {
    assert_eq!(BufReader::new(child.stderr.as_mut().unwrap()).lines().take(games).count(), games);
}

#[test]
fn each_opening_is_played_with_both_colours_and_no_record_is_overwritten() {
    let (venue, easy) = (Venue::new(), rated(600));
    // The same seeded engine on both sides plays the same game twice.
    venue
        .play(&[&easy, &easy], "--games 4 --jobs 2 --size 5 --sgf-dir .")
        .shows(&["2 wins, 2 losses", "Elo: +0 ±"]);
    let records = ["game-0001.sgf", "game-0002.sgf"].map(|name| venue.read(name));
    assert!(records[0].contains("PB[tengen (first)]") && records[1].contains("PW[tengen (first)]"));
    assert_eq!(records[0].split_once('\n').unwrap().1, records[1].split_once('\n').unwrap().1);

    venue
        .play(&[&easy, &rated(400)], "--games 1 --size 5 --sgf-dir .")
        .shows(&["not in the score or Elo: 1"]);
    assert_eq!((venue.read("game-0001.sgf"), files(venue.0.path(), "sgf").len()), (records[0].clone(), 5));
    assert!(venue.read("game-0001-2.sgf").contains(&format!("Black: {easy}; White: {}", rated(400))));
}

#[test]
fn a_crash_a_hang_or_an_illegal_move_is_a_loss_and_is_listed() {
    for (cases, fault) in [
        ("genmove*) echo oops >&2; exit 3;;", "crashed (exit status: 3, after \"oops\")"),
        (
            "genmove*) printf \"thread main panicked at a.rs:1:1:\\nboom\\nnote: run with RUST_BACKTRACE=1\" >&2; exit 101;;",
            "crashed (exit status: 101, after \"boom\")",
        ),
        ("final_status_list*) exit;;", "crashed"),
        ("genmove*) read never;;", "no answer in time"),
        ("genmove*) say = A1;;", "occupied"),
        ("genmove*) echo hello;;", "no GTP reply"),
        ("play*) say \"? no\";;", "refused"),
    ] {
        let outcome = Venue::new().play(&[&stand_in(""), &stand_in(cases)], "--games 2 --timeout 2");
        outcome.shows(&[
            "2 wins, 0 losses",
            "first 0, second 2",
            "game 2, lost by second",
            fault,
            "Elo: above",
        ]);
    }
}

#[test]
fn an_engine_that_dies_at_the_count_of_a_lost_game_gains_nothing() {
    // Both always pass, so Black always loses.
    let quitter = stand_in(
        "genmove*) turn=$line; say = pass;; final*) [ \"$turn\" = \"genmove black\" ] && exit; say =;;",
    );
    let outcome = Venue::new().play(&[&quitter, &stand_in("")], "--games 100 --sprt 0,200");
    outcome.shows(&["5 wins, 5 losses", "first 5, second 0", "SPRT: accepted +0 Elo"]);
    assert!(outcome.progress.contains("LLR -0.73 (-2.94, 2.94)"), "{}", outcome.progress);
}

#[test]
fn a_hung_engine_ends_with_its_children_and_a_sound_one_may_take_its_time() {
    let venue = Venue::new();
    assert!(Command::new("mkfifo").arg(venue.0.path().join("alive")).status().unwrap().success());
    let hung = stand_in("genmove*) (sleep 30; echo survived) > alive;;");
    let sound = stand_in("quit) say =; sleep 1.5; echo saved > book; exit;;");
    let child = venue.start(&[&hung, &sound], "--games 1 --timeout 2");
    // The pipe ends when the last process that holds it does.
    assert_eq!(venue.read("alive"), "");
    Outcome::of(child).shows(&["0 wins, 1 losses"]);
    assert_eq!(venue.read("book"), "saved\n");
}

#[test]
fn start_up_may_be_slow_and_print_a_banner() {
    let slow = stand_in("").replace("while", r#"echo =====; say "= Go 1.0 ="; sleep 3; while"#);
    Venue::new().play(&[&slow, &stand_in("")], "--games 2 --timeout 2").shows(&["first 0, second 0"]);
}

#[test]
fn an_engine_that_cannot_start_ends_the_match_with_its_own_words() {
    for (engine, cause) in [
        ("no-such-engine".into(), "no-such-engine"),
        (r#"sh -c 'printf "no \033[2Jweights" >&2; exit 2'"#.into(), "\n  no \\u{1b}[2Jweights"),
        (stand_in("boardsize*) say \"? unacceptable size\";;"), "unacceptable size\""),
        ("sleep 30".into(), "--startup-timeout"),
    ] {
        let outcome = Venue::new().play(&[&engine, &stand_in("")], "--startup-timeout 2");
        outcome.fails_with(cause);
        assert_eq!(outcome.summary, "");
    }
}

#[test]
fn the_clock_is_sent_and_kept() {
    for (extension, clock, words) in [
        ("none", "100+3x10", "time_settings 100 10 1\ntime_left black 100 0\ngenmove"),
        ("kgs-time_settings", "0+3x10", "kgs-time_settings byoyomi 0 10 3\ntime_left black 10 3\ngenmove"),
        ("kata-time_settings", "99.5+0.5", "kata-time_settings fischer 99.5 0.5\ntime_left black 99.5 0\n"),
    ] {
        let venue = Venue::new();
        venue
            .play(&[&listener(extension), &stand_in("")], &format!("--games 1 --time-control {clock}"))
            .shows(&[]);
        assert!(venue.read("heard").contains(words), "{}", venue.read("heard"));
    }
    let (venue, slow) = (Venue::new(), stand_in("genmove*) sleep 30;;"));
    venue
        .play(&[&slow, &stand_in("")], "--games 1 --time-control 0.2 --json games")
        .shows(&["ran out of time"]);
    assert_eq!(venue.field("games", "result"), ["W+T"]);
}

#[test]
fn a_handicap_is_placed_and_compensated() {
    let (venue, white) = (Venue::new(), stand_in("set_free*) say \"? unknown command\";;"));
    let flags = "--games 2 --handicap 3 --no-swap --opening-moves 0 --json games";
    venue.play(&[&listener("none"), &white], flags).shows(&["1 wins, 0 losses", "game 2 repeats game 1"]);
    assert!(venue.read("heard").contains("komi 0.5\nset_free_handicap C7 G7 C3\nplay white pass\n"));
    assert_eq!(venue.field("games", "result"), ["B+77.5"; 2]);
}

#[test]
fn a_triple_ko_voids_the_game_unless_superko_forbids_it() {
    let venue = Venue::new();
    venue.write("ko.sgf", "(;SZ[7]AB[ad:gd][ae][ce][ee][ge][bf]AW[de][fe][af][cf][ef][gf][ag:gg])");
    let cycle =
        |moves| stand_in(&format!("genmove*) set -- ${{next:-{moves}}}; say = $1; next=\"$2 $3 $1\";;"));
    let engines = [cycle("D2 F2 B2"), cycle("B3 D3 F3")];
    let play = |rules: &str| {
        let flags =
            format!("--games 1 --size 7 --rules {rules} --json {rules} --openings ko.sgf --sgf-dir .");
        venue.play(&engines.each_ref().map(String::as_str), &flags)
    };
    play("japanese").shows(&["0 wins, 0 losses, 1 draws", "void by a cycle or at the move limit: 1"]);
    assert_eq!(venue.field("japanese", "moves"), [["B D2 W B3 B F2 W D3 B B2 W F3"; 2].join(" ")]);
    assert!(venue.read("game-0001.sgf").contains("RE[Void]"));
    play("aga").shows(&["1 wins, 0 losses", "F3: superko"]);
}

#[test]
fn the_rules_are_sent_and_decide_the_count() {
    // Black's wall stands on the C line and White's on the D line. White's A3 is dead.
    let venue = Venue::new();
    venue.write("end.sgf", "(;SZ[5]AB[ca:ce][ab][ad]AW[da:de][ac])");
    let (sure, denies) = (stand_in("final*) say = A3;;"), listener("kgs-rules"));
    let captures =
        stand_in("known*cleanup) say = true;; final*) say = A3;; kgs-gen*) say = ${next:-B3}; next=pass;;");
    for (number, (rules, engines, result, moves)) in [
        ("chinese", [&sure, &sure], "W+2.5", "B pass W pass"),
        ("japanese", [&sure, &sure], "W+2.5", "B pass W pass"),
        ("tromp-taylor", [&sure, &sure], "W+11.5", "B pass W pass"),
        ("new-zealand", [&captures, &denies], "W+2.0", "B pass W pass B B3 W pass B pass"),
        ("korean", [&captures, &denies], "W+2.5", "B pass W pass"),
        ("japanese", [&sure, &denies], "W+11.5", "B pass W pass"),
    ]
    .into_iter()
    .enumerate()
    {
        let flags = format!("--games 1 --size 5 --rules {rules} --json {number} --openings end.sgf");
        venue.play(&engines.map(String::as_str), &flags).shows(&[]);
        assert_eq!(
            ["result", "moves"].map(|name| venue.field(&number.to_string(), name)),
            [[result], [moves]],
            "{rules}"
        );
    }
    let heard = venue.read("heard");
    assert!(heard.contains("kgs-rules new_zealand") && heard.matches("kgs-rules japanese").count() == 2);
}

#[test]
fn openings_come_from_records_or_are_refused_with_their_cause() {
    let (venue, engine) = (Venue::new(), stand_in(""));
    venue.write("a.sgf", "(;SZ[9];B[ee];W[cc];B[gc];W[];B[])");
    venue.write("b.SGF", "(;SZ[9]AB[aa]AW[bb]PL[W])");
    venue.play(&[&engine, &engine], "--games 4 --json games --opening-moves 3 --openings .").shows(&[]);
    let mut moves = venue.field("games", "moves");
    moves.sort();
    assert_eq!([&moves[1], &moves[2]], ["B E5 W C7 B G7 W pass B pass", "W pass B pass"]);
    assert!(venue.field("games", "setup").contains(&"B A9 W B8".into()));

    venue.write("ko.sgf", "(;SZ[9]AB[ba][ab]AW[ca][bb];W[aa];B[ba])");
    for (flags, cause) in [
        ("a.sgf", "a.sgf: the game is over"),
        ("b.SGF --size 7", "its board is 9x9, and --size is 7"),
        ("ko.sgf", "illegal move 2, at B9"),
        ("missing.sgf", "missing.sgf"),
    ] {
        venue.play(&[&engine, &engine], &format!("--openings {flags}")).fails_with(cause);
    }
}

#[test]
fn several_engines_get_ratings() {
    let (venue, sound, weak) = (Venue::new(), stand_in(""), stand_in("genmove*) say = resign;;"));
    let outcome = venue.play(&[&sound, &weak, &sound], "--games 6 --names a,b,c --anchor c=1800");
    outcome.shows(&[
        "a against c: 3 wins, 3 losses",
        "b against c: 0 wins, 6 losses",
        "a         1800 ± ",
        "1800 ± 0 ",
    ]);
    assert!(!outcome.summary.contains("inf") && outcome.progress.contains("game 18/18"));
    let gauntlet = venue.play(&[&sound, &weak, &sound], "--games 2 --gauntlet");
    assert_eq!(gauntlet.summary.matches("first against").count(), gauntlet.progress.lines().count() / 2);

    for (flags, cause) in
        [("--sprt 0,5", "two engines"), ("--names a,a,b", "3 different"), ("--anchor x=0", "none of")]
    {
        venue.play(&[&sound, &weak, &sound], flags).fails_with(cause);
    }
}

#[test]
fn a_killed_match_resumes_to_the_same_games() {
    let (venue, engines) = (Venue::new(), [&*rated(600), &*rated(400)]);
    let whole = venue.play(&engines, "--size 7 --games 6 --json whole");
    let mut child = venue.start(&engines, "--size 7 --games 6 --json parts --jobs 2");
    await_games(&mut child, 2);
    child.kill().unwrap();
    child.wait().unwrap();
    let left = venue.read("parts");
    venue.write("parts", &left[..left.len() - 20]);

    venue.play(&engines, "--size 7 --games 6 --json parts").shows(&[whole
        .summary
        .split("seconds")
        .next()
        .unwrap()]);
    assert_eq!(venue.field("parts", "moves"), venue.field("whole", "moves"));

    let before = venue.read("parts");
    venue
        .play(&engines, "--size 7 --json parts --komi 6")
        .fails_with("another match, with komi 7.5, not 6.0");
    venue.write("notes", "my notes");
    venue.play(&engines, "--json notes").fails_with("line 1 is no game");
    assert_eq!([venue.read("parts"), venue.read("notes")], [&before, "my notes"]);
}

#[test]
fn a_match_that_can_be_resumed_keeps_no_engine_from_game_to_game() {
    let tires = stand_in("clear_board) games=x$games; [ $games = xx ] && exit; say =;;");
    for (flags, forfeits) in [("", "first 1,"), ("--restart", "first 0,"), ("--json games", "first 0,")] {
        Venue::new().play(&[&tires, &stand_in("")], &format!("--games 2 {flags}")).shows(&[forfeits]);
    }
}

#[test]
fn files_with_their_own_seeds_are_summed() {
    let (venue, sound, weak) = (Venue::new(), stand_in(""), stand_in("genmove*) say = resign;;"));
    venue.play(&[&sound, &weak], "--games 4 --json here").shows(&[]);
    venue.play(&[&weak, &sound], "--games 6 --json there --seed 2").shows(&[]);
    venue.play(&[], "--sum here there --sprt 0,400").shows(&[
        "10 wins, 0 losses",
        "[0, 0, 0, 0, 5]",
        "accepted +400",
    ]);
    venue.play(&[], "--sum here here").fails_with("its own --seed");
    venue.play(&[], "--sum here --games 4").fails_with("cannot be used with");
}

#[test]
fn a_file_of_format_1_opens() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/match-1.jsonl");
    Venue::new().play(&["--sum", file.to_str().unwrap()], "").shows(&["first engine: 2 wins, 0 losses"]);
}

#[test]
fn an_interrupt_blames_nobody_and_prints_the_summary() {
    let venue = Venue::new();
    let stalls = stand_in("clear_board) games=x$games; [ $games = xxx ] && sleep 30; say =;;");
    let mut child = venue.start(&[&stalls, &stand_in("")], "--json games --restart=false");
    await_games(&mut child, 2);
    venue.play(&[&stalls, &stand_in("")], "--json games").fails_with("another match is writing");
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let outcome = Outcome::of(child);
    outcome.fails_with("interrupted");
    assert!(outcome.summary.contains("1 wins, 1 losses") && outcome.summary.contains("first 0, second 0"));
}

#[test]
fn a_failed_write_still_prints_the_summary() {
    let vandal = stand_in("genmove*) rmdir games; say = resign;;");
    let outcome = Venue::new().play(&[&vandal, &stand_in("")], "--sgf-dir games");
    outcome.fails_with("cannot write games/game-0001.sgf");
    assert!(outcome.summary.contains("0 wins, 1 losses"), "{}", outcome.summary);
}
