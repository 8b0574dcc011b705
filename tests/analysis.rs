//! `tengen analysis` as its hosts run it.

mod common;

use std::io::Write;
use std::path::Path;

use common::{Gtp, files, run};
use serde_json::{Value, json};

struct Host(Gtp);

impl Host {
    fn start(settings: &str) -> Self {
        let arguments =
            ["analysis", "--threads", "1", "--seed", "1", "--memory", "16", "-override-config", settings];
        Self(Gtp::start(&arguments, Path::new(".")))
    }

    fn send(&mut self, request: Value) {
        self.0.send(&request.to_string());
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(&self.0.line()).unwrap()
    }

    /// The next line that is no report from a running search.
    fn next_final(&mut self) -> Value {
        std::iter::repeat_with(|| self.next()).find(|reply| reply["isDuringSearch"] != true).unwrap()
    }

    /// Starts a search that never ends, and waits until it runs.
    fn ponder(&mut self, id: &str) {
        self.send(query(id, json!({"maxVisits": 1_u64 << 40, "reportDuringSearchEvery": 0.02})));
        while self.next()["id"] != id {}
    }
}

/// On a board that is searched with playouts, which cost next to nothing.
fn query(id: &str, fields: Value) -> Value {
    let mut query =
        json!({"id": id, "boardXSize": 4, "boardYSize": 4, "rules": "aga", "moves": [], "maxVisits": 2});
    fields.as_object().unwrap().iter().for_each(|(name, value)| query[name] = value.clone());
    query
}

/// A pattern names only what matters. Its objects also index lists and ask their `len`, `null` is a
/// missing field, `"~REGEX"` matches a string and `"LOW..HIGH"` a number.
fn matches(pattern: &Value, value: &Value) -> bool {
    match (pattern, value) {
        (Value::Object(parts), Value::Array(items)) => {
            parts.iter().all(|(key, part)| match key.parse::<usize>() {
                Ok(index) => matches(part, &value[index]),
                Err(_) => key == "len" && matches(part, &items.len().into()),
            })
        }
        (Value::Object(parts), _) => parts.iter().all(|(key, part)| matches(part, &value[key])),
        (Value::String(text), Value::String(found)) if text.starts_with('~') => {
            regex::Regex::new(&format!("^(?:{})$", &text[1..])).unwrap().is_match(found)
        }
        (Value::String(text), Value::Number(number)) => text
            .split_once("..")
            .is_some_and(|(low, high)| (low.parse().ok()..=high.parse().ok()).contains(&number.as_f64())),
        (Value::Number(_), Value::Number(_)) => pattern.as_f64() == value.as_f64(),
        _ => pattern == value,
    }
}

#[test]
fn the_transcripts_are_answered_as_written() {
    let paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("gtp-tests/analysis"), "txt");
    assert!(!paths.is_empty());
    for path in paths {
        let mut host = Host::start("numAnalysisThreads=1");
        for line in std::fs::read_to_string(path).unwrap().lines() {
            if let Some(request) = line.strip_prefix("> ") {
                host.0.send(request);
            } else if let Some(pattern) = line.strip_prefix("< ") {
                let reply = host.next();
                assert!(
                    matches(&serde_json::from_str(pattern).unwrap(), &reply),
                    "{pattern}\nis not\n{reply}"
                );
            }
        }
    }
}

#[test]
fn endless_searches_block_no_other_and_end_with_one_final_reply() {
    let mut host = Host::start("");
    for id in ["a", "b", "c"] {
        host.ponder(id);
    }
    host.send(query("low", json!({"priority": -9})));
    assert_eq!(host.next_final()["id"], "low");
    host.send(query("timed", json!({"maxVisits": 1_u64 << 40, "overrideSettings": {"maxTime": 0.01}})));
    assert_eq!(host.next_final()["id"], "timed");
    let terminate = json!({"id": "stop", "action": "terminate", "terminateId": "b"});
    host.send(terminate.clone());
    assert_eq!(host.next_final(), terminate);
    assert!(matches(
        &json!({"id": "b", "isDuringSearch": false, "moveInfos": {"len": "1..17"}}),
        &host.next_final()
    ));
    host.send(json!({"id": "all", "action": "terminate_all"}));
    let mut ids = [(); 3].map(|()| host.next_final()["id"].to_string());
    ids.sort();
    assert_eq!(ids.concat(), r#""a""all""c""#);
}

#[test]
fn waiting_turns_go_by_priority_and_age_unless_they_are_terminated() {
    let mut host = Host::start("numAnalysisThreads=1");
    host.ponder("first");
    host.send(query("game", json!({"moves": [["B", "B2"], ["W", "C3"]], "analyzeTurns": [0, 1, 2]})));
    host.send(query("low", json!({"priority": -1})));
    host.send(query("later", json!({})));
    host.send(query("high", json!({"priority": 1})));
    host.send(json!({"id": "t1", "action": "terminate", "terminateId": "game", "turnNumbers": [1]}));
    assert_eq!(
        host.next_final(),
        json!({"id": "game", "turnNumber": 1, "isDuringSearch": false, "noResults": true})
    );
    host.send(json!({"id": "t2", "action": "terminate", "terminateId": "first"}));
    for id in ["t1", "t2", "first", "high", "game", "game", "later", "low"] {
        assert_eq!(host.next_final()["id"], id);
    }
}

#[test]
fn a_host_may_send_everything_before_it_reads_and_the_limits_hold() {
    let mut host = Host::start("numAnalysisThreads=1");
    host.ponder("first");
    // Each draws a warning, and together they are more than a pipe holds.
    (0..2000).for_each(|_| host.send(query("many", json!({"typo": 1}))));
    let game = json!({"moves": vec![["B", "pass"]; 9999], "analyzeTurns": Vec::from_iter(0..10_000), "priority": -1});
    (0..10).for_each(|_| host.send(query("long", game.clone())));
    host.0.send(&" ".repeat((1 << 20) + 1));
    (0..2000).for_each(|_| assert_eq!(host.next_final()["field"], "typo"));
    assert!(matches(&json!({"id": "long", "error": "~The queue is full.*"}), &host.next_final()));
    assert!(matches(&json!({"error": "~.*1 MiB"}), &host.next_final()));
    host.send(json!({"id": "t", "action": "terminate", "terminateId": "first"}));
    assert_eq!([(); 2].map(|()| host.next_final()["id"].clone()), ["t", "first"]);
    (0..2000).for_each(|_| assert_eq!(host.next_final()["id"], "many"));
}

#[test]
fn the_end_of_the_input_waits_for_the_queue_unless_told_not_to() {
    let input = format!("\u{feff}{}\r\n\r\n{}", query("a", json!({"maxVisits": 500})), query("b", json!({})));
    assert_eq!(
        common::stdout(&["analysis"], input).lines().filter(|line| line.contains("moveInfos")).count(),
        2
    );
    let endless =
        query("a", json!({"maxVisits": 1_u64 << 40, "reportDuringSearchEvery": 0.01})).to_string() + "\n";
    assert!(run(&["analysis", "-quit-without-waiting"], &endless).status.success());

    let mut child = common::spawn(&["analysis"], Path::new("."));
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(endless.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_silent_search_ends_when_its_host_has_gone_but_not_when_only_the_input_has() {
    let endless = query("a", json!({"maxVisits": 1_u64 << 40}));
    let input = format!("{endless}\n{}\n", json!({"id": "v", "action": "query_version"}));
    common::assert_exits_when_abandoned(&["analysis", "--memory", "16"], &input);

    let slow = query("a", json!({"maxVisits": 1_u64 << 40, "overrideSettings": {"maxTime": 0.7}}));
    assert!(common::stdout(&["analysis", "--memory", "16"], slow.to_string()).contains("moveInfos"));
}

#[test]
fn katagos_command_line_is_taken_and_what_is_ignored_is_said_once() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("katago.cfg");
    let settings = "maxVisits = 7\nreportAnalysisWinratesAs = WHITE\nrules = japanese\nlogErrorsAndWarnings = true\nnnMaxBatchSize = 8\n";
    std::fs::write(&config, settings).unwrap();
    let start = |command: &[&str], input: String| {
        let flags = ["-model", "built-in", "-override-config", "homeDataDir=x", "-quit-without-waiting"];
        let arguments = [command, &flags, &["-config", config.to_str().unwrap()]].concat();
        let mut engine = Gtp::start(&arguments, Path::new("."));
        engine.send(&input);
        let (line, mut stderr) = (engine.line(), engine.process.stderr.take().unwrap());
        drop(engine);
        let stderr = std::io::read_to_string(&mut stderr).unwrap();
        assert!(stderr.matches("nnMaxBatchSize").count() == 1, "{stderr}");
        assert!(!stderr.to_lowercase().contains("error") && !stderr.contains("maxVisits"), "{stderr}");
        line
    };
    let mut unlimited = query("a", json!({"komi": 100}));
    unlimited.as_object_mut().unwrap().remove("maxVisits");
    let reply = serde_json::from_str(&start(&["analysis"], unlimited.to_string())).unwrap();
    assert!(matches(&json!({"rootInfo": {"visits": 7, "winrate": 1}}), &reply), "{reply}");
    assert_eq!(start(&["gtp"], "get_komi".into()), "= 6.5");
    assert_eq!(start(&["gtp"], "kata-get-param maxVisits".into()), "= 7");
    let suicide = "gogui-play_sequence W A2 W B2 W C1 B A1 B B1";
    assert_eq!(start(&["gtp"], suicide.into()).trim(), "=");
    assert!(common::stdout(&["gtp"], suicide).starts_with("? illegal move"));
    assert_eq!(start(&["gtp", "--name", "KataGo (tengen)"], "name".into()), "= KataGo (tengen)");

    common::expect_refusal(&["analysis", "-override-config", "maxVisits=many"], "maxVisits");
}
