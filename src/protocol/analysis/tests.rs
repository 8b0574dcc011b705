use std::io::Cursor;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Settings, serve};
use crate::engine::Networks;

fn replies(input: Vec<u8>) -> Vec<Value> {
    let settings =
        Settings { threads: Some(1), searches: Some(2), seed: Some(1), memory_mb: 1, ..Settings::default() };
    let mut output = Vec::new();
    serve(settings, Networks::load(None).unwrap(), Cursor::new(input), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        prop::sample::select(&[-1, 0, 1, 2, 3, 20, i64::MIN][..]).prop_map(Value::from),
        prop::sample::select(&[0.5, -1e308, 1e308][..]).prop_map(Value::from),
        "B|w|pass|[A-D][0-4]|\\([0-3],[0-3]\\)|aga|N|\\PC{0,2}".prop_map(Value::from),
        ("[BW]", "[A-C][1-3]|pass").prop_map(|(color, vertex)| json!([color, vertex])),
    ];
    leaf.prop_recursive(2, 12, 5, |inner| {
        let key = "player|moves|untilDepth|ko|komi|maxTime|wideRootNoise|rootPolicyTemperature|x";
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

/// A good query with some fields replaced. None of them sets the number of replies.
fn changes() -> impl Strategy<Value = Vec<(String, Value)>> {
    let field = "boardXSize|moves|initialStones|initialPlayer|priority|rules|komi|whiteHandicapBonus|overrideSettings|\
                 maxVisits|analysisPVLen|includePolicy|includeMovesOwnership|avoidMoves|allowMoves|rootPolicyTemperature|x";
    prop::collection::vec((field, any_value()), 0..3)
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(6))]

    #[test]
    fn each_query_gets_one_error_or_one_result(queries in prop::collection::vec(changes(), 100)) {
        let mut input = String::new();
        for (id, changes) in queries.iter().enumerate() {
            let mut query = json!({"id": id.to_string(), "boardXSize": 3, "boardYSize": 3, "moves": [], "rules": "aga", "maxVisits": 3});
            changes.iter().for_each(|(field, value)| query[field] = value.clone());
            input += &format!("{query}\n");
        }
        let mut ended = Vec::new();
        for reply in replies(input.into()).iter().filter(|reply| reply.get("warning").is_none()) {
            prop_assert!(reply["error"].is_string() && reply["field"].is_string() || reply["rootInfo"]["winrate"].is_f64(), "{}", reply);
            ended.push(reply["id"].as_str().unwrap().parse::<usize>().unwrap());
        }
        ended.sort_unstable();
        prop_assert_eq!(ended, Vec::from_iter(0..queries.len()));
    }

    #[test]
    fn any_bytes_get_short_errors_and_the_next_line_works(mut bytes in prop::collection::vec(any::<u8>(), 0..8000)) {
        bytes.extend([b'['; 5000].iter().chain(b"\n{\"id\":\"v\",\"action\":\"clear_cache\"}"));
        let mut replies = replies(bytes);
        prop_assert_eq!(replies.pop().unwrap(), json!({"id": "v", "action": "clear_cache"}));
        prop_assert!(replies.iter().all(|reply| reply["error"].as_str().is_some_and(|text| text.len() < 120)));
    }
}
