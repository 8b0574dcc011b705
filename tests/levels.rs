//! The rated levels and the ranks.

mod common;

use common::{BINARY, SEEDED, stdout};

fn moves(elo: &str, threads: &str, seed: usize, count: usize) -> Vec<String> {
    let flags = ["--elo", elo, "--threads", threads, "--seed", &seed.to_string()];
    let replies = stdout(&flags, "genmove b\ngenmove w\n".repeat(count / 2));
    replies.split_whitespace().filter(|&word| word != "=").map(String::from).collect()
}

#[test]
fn the_weakest_level_opens_off_the_first_line() {
    for vertex in (0..20).flat_map(|seed| moves("200", "1", seed, 8)) {
        assert!(!vertex.contains(['A', 'J', '1', '9']) && vertex != "pass", "{vertex}");
    }
}

#[test]
fn the_number_of_threads_does_not_change_a_rated_level() {
    assert_eq!(moves("2300", "1", 1, 12), moves("2300", "4", 1, 12));
}

#[test]
fn a_far_higher_rating_wins() {
    let [strong, weak] = [1800, 600].map(|elo| format!("'{BINARY}' --elo {elo} --threads 1 --seed 1"));
    let summary = stdout(&["match", &strong, &weak, "--games", "2"], "");
    assert!(summary.contains("2 wins, 0 losses") && summary.contains("dispute: 0"), "{summary}");
}

#[test]
fn whoever_gives_a_hopeless_handicap_still_plays() {
    for (size, stones) in [(7, 6), (7, 9), (9, 9), (9, 14)] {
        for level in ["easy", "medium", "hard"] {
            let game = format!("boardsize {size}\nplace_free_handicap {stones}\n")
                + &"genmove w\ngenmove b\n".repeat(2)
                + "genmove w\n";
            let replies = stdout(&[SEEDED, &["--level", level]].concat(), game);
            let mut by_white = replies.split_terminator("\n\n").skip(2).step_by(2);
            assert!(by_white.all(|reply| reply.len() == "= A1".len()), "{level}: {replies}");
        }
    }
}

#[test]
fn a_weak_level_goes_on_erring_when_it_is_far_ahead_early() {
    let rout = "fixed_handicap 9\nplay w a1\nplay b e4\nplay w j9\nplay b d5\nplay w a9\ngenmove b\n";
    let replies: std::collections::BTreeSet<_> = (0..12)
        .map(|seed| stdout(&["--level", "easy", "--threads", "1", "--seed", &seed.to_string()], rout))
        .collect();
    assert!(replies.len() > 4 && replies.iter().all(|reply| !reply.contains("pass")), "{replies:?}");
}

#[test]
fn easy_opens_a_large_board_away_from_the_edge() {
    let game = "boardsize 13\n".to_owned() + &"genmove b\ngenmove w\n".repeat(10);
    let replies: String = (1..=3)
        .map(|seed| stdout(&["--level", "easy", "--threads", "1", "--seed", &seed.to_string()], &game))
        .collect();
    let is_low = |vertex: &&str| {
        vertex.starts_with(['A', 'B', 'M', 'N']) || ["1", "2", "12", "13"].contains(&&vertex[1..])
    };
    assert!(replies.split_whitespace().filter(is_low).count() < 9, "{replies}");
}

#[test]
fn easy_takes_a_stone_in_atari() {
    let game = "play b e5\nplay w e4\nplay b d4\nplay w c7\nplay b f4\nplay w g7\ngenmove b\n";
    let takes = |seed: &u32| {
        stdout(&["--level", "easy", "--threads", "1", "--seed", &seed.to_string()], game).contains("E3")
    };
    assert!((0..10).filter(takes).count() >= 8);
}

fn ranked(rank: &str, threads: &str, game: &str) -> String {
    stdout(&["--rank", rank, "--threads", threads, "--seed", "1"], game)
}

#[test]
fn a_rank_plays_at_its_rating_on_9x9_and_the_same_with_any_threads_on_19x19() {
    let game = "genmove b\ngenmove w\n".repeat(6);
    assert_eq!(
        ranked("13 Kyu", "1", &game),
        stdout(&["--elo", "1200", "--threads", "1", "--seed", "1"], &game)
    );
    let game = "boardsize 19\n".to_owned() + &game;
    assert_eq!(ranked("3d", "1", &game), ranked("3dan", "4", &game));
    assert_ne!(ranked("3d", "1", &game), ranked("20k", "1", &game));
}

#[test]
fn a_far_higher_rank_wins_and_both_agree_on_the_count() {
    let [strong, weak] =
        ["5k", "20k"].map(|rank| format!("'{BINARY}' --rank {rank} --threads 1 --seed 1 --no-resign"));
    let summary = stdout(&["match", &strong, &weak, "--games", "2", "--size", "11"], "");
    assert!(
        summary.contains("2 wins, 0 losses") && summary.contains("limit: 0; counted despite a dispute: 0"),
        "{summary}"
    );
}

#[test]
fn a_dan_takes_the_centre_of_a_tiny_board() {
    assert!(ranked("3d", "1", "boardsize 5\ngenmove b\n").contains("C3"));
}
