use std::io::{Cursor, Read};

use proptest::prelude::*;

use super::{Identity, Start, commands, serve};
use crate::engine::{Engine, Networks, Profile, Settings};
use crate::system::Outcome;

fn load() -> Outcome<(Start, Engine)> {
    let settings = Settings { seed: Some(1), playouts: Some(8), ..Settings::new(Profile::HARD, 1, 1) };
    let networks = Networks::built_in();
    Ok((Start::read(None, Default::default(), &networks)?, Engine::new(settings, networks.into())?))
}

fn replies(input: Vec<u8>) -> Vec<String> {
    let mut output = Vec::new();
    serve(&Identity::new("tengen", false), load, Cursor::new(input), &mut output).unwrap();
    String::from_utf8(output).unwrap().split_terminator("\n\n").map(String::from).collect()
}

#[test]
fn a_host_is_answered_while_the_engine_loads_and_in_order_afterwards() {
    let (mut replies, mut output) = std::io::pipe().unwrap();
    let load_slowly = || {
        let expected = b"=1 tengen\n\n= true\n\n";
        let mut early = expected.map(|_| 0);
        replies.read_exact(&mut early)?;
        assert_eq!(&early, expected);
        load()
    };
    let input = "1 name\n\nknown_command gomill-cpu_time\nplay b e5\n2 name\nplay w e5\n";
    serve(&Identity::new("tengen", false), load_slowly, input.as_bytes(), &mut output).unwrap();
    drop(output);
    assert_eq!(std::io::read_to_string(replies).unwrap(), "= \n\n=2 tengen\n\n? illegal move\n\n");
}

/// A random command line. It leaves out the commands that would end the run, write a file or take a fixed time.
fn command() -> impl Strategy<Value = String> {
    let names = commands::names().filter(|name| !["quit", "printsgf", "tengen-best_moves"].contains(name));
    let word = "b|w|pass|dead|level|byoyomi|aga|interval|fischer|ko|simple|maxVisits|all|avoid|allow|[A-F][0-6]|[0-6]|-1|1e308|nan|4294967296|[^#\\pC]{1,3}";
    let line = (prop::sample::select(names.collect::<Vec<_>>()), prop::collection::vec(word, 0..4));
    prop_oneof![3 => line.prop_map(|(name, words)| format!("{name} {}", words.join(" "))), 1 => "play [bw] [A-E][1-5]"]
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(64))]

    #[test]
    fn each_command_gets_one_reply_and_a_refusal_changes_nothing(size in "5|5 3|4 6", commands in prop::collection::vec(command(), 1..40)) {
        let script: String = commands.iter().enumerate().map(|(id, command)| format!("{id} {command}\nprintsgf\n")).collect();
        let replies = replies(format!("boardsize {size}\nprintsgf\n{script}").into());
        prop_assert_eq!(replies.len(), 2 + 2 * commands.len());
        for (id, around) in replies[1..].windows(3).step_by(2).enumerate() {
            let (status, rest) = around[1].split_at(1);
            prop_assert!(rest.starts_with(&format!("{id} ")), "{}", around[1]);
            prop_assert!(status == "=" || status == "?" && around[0] == around[2], "{}", around[1]);
        }
    }

    #[test]
    fn any_bytes_get_short_refusals_and_the_next_command_works(mut bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        bytes.extend(b"\nname\n");
        let mut replies = replies(bytes);
        prop_assert_eq!(replies.pop().unwrap(), "= tengen");
        prop_assert!(replies.iter().all(|reply| reply.starts_with('?') && reply.len() < 60));
    }
}

#[test]
fn the_manual_lists_exactly_the_commands() {
    let rows = include_str!("../../../docs/commands.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(" | "));
    let usages = rows.flat_map(|(first_cell, _)| first_cell.split("`, `"));
    let mut documented: Vec<&str> = usages.filter_map(|usage| usage.split([' ', '`']).next()).collect();
    let mut known: Vec<&str> = commands::names().collect();
    documented.sort_unstable();
    known.sort_unstable();
    assert_eq!(documented, known);
}
