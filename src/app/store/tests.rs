use proptest::prelude::*;

use super::*;

/// A file as version 1 wrote it. It must open in every later release.
const VERSION_1: &str = r#"{
  "version": 1, "size": 9, "komi": 0.5, "handicap": ["C3", "G7"],
  "computer": { "level": "medium", "color": "white" },
  "moves": ["E5", "pass", "pass", "D4"], "resumed_at": [3],
  "hints_used": 2, "undo_used": true, "result": null
}"#;

/// The same for version 2. The ko at the end is taken back after two passes, which only simple ko allows.
const VERSION_2: &str = r#"{
  "version": 2, "size": 5, "rules": "japanese", "komi": 6.5, "handicap": [], "computer": null,
  "moves": ["A2", "B2", "E5", "C1", "B1", "A1", "pass", "pass", "B1"], "resumed_at": [8],
  "hints_used": 0, "undo_used": false, "result": null
}"#;

fn store_with(content: &[u8]) -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/a.json"), content).unwrap();
    let store = Store::new(Some(folder.path().into()), Language::En);
    (folder, store)
}

#[test]
fn a_version_1_game_opens_whole() {
    let (_folder, mut store) = store_with(VERSION_1.as_bytes());
    let (_, game) = store.claim_unfinished().unwrap();
    let played = game.replay().unwrap();
    let moves = played.size().names(played.moves().map(|(_, mv)| mv));
    assert_eq!((played.handicap, moves), (2, "E5 pass pass D4".into()));
    assert_eq!(
        (game.hints_used, game.undo_used, game.opponent().unwrap().level),
        (2, true, crate::engine::Profile::MEDIUM)
    );
    assert_eq!(
        serde_json::to_value(&game).unwrap(),
        serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap()
    );
}

#[test]
fn a_game_that_ends_again_replaces_its_record_only_if_nobody_has_added_to_it() {
    let (_folder, mut store) = store_with(VERSION_1.as_bytes());
    let (mut slot, game) = store.claim_unfinished().unwrap();
    let record = crate::records::write(&game.game(), &Default::default());
    let path = store.save_record(&mut slot, &record).unwrap();
    assert_eq!(store.save_record(&mut slot, &record).unwrap(), path);
    let commented = record.replace(')', "C[mine])");
    fs::write(&path, &commented).unwrap();
    assert_eq!(store.save_record(&mut slot, &record).unwrap(), path.with_file_name("a-2.sgf"));
    assert_eq!(fs::read_to_string(path).unwrap(), commented);
}

#[test]
fn a_version_2_game_keeps_its_rules_and_an_older_one_is_chinese() {
    let rules = |content: &str| {
        let (_folder, mut store) = store_with(content.as_bytes());
        store.claim_unfinished().map(|(_, game)| game.replay().unwrap().rules.name)
    };
    assert_eq!([VERSION_1, VERSION_2].map(rules), [Some("chinese"), Some("japanese")]);
    assert_eq!(["chinese", "martian"].map(|name| rules(&VERSION_2.replace("japanese", name))), [None; 2]);
}

#[test]
fn a_game_in_use_is_not_offered_again() {
    let (folder, mut store) = store_with(VERSION_1.as_bytes());
    let claimed = store.claim_unfinished();
    assert!(claimed.is_some());
    assert!(Store::new(Some(folder.path().into()), Language::En).claim_unfinished().is_none());
}

#[test]
fn two_front_ends_on_one_game_both_keep_their_moves_even_without_the_lock() {
    let (folder, mut first) = store_with(VERSION_1.as_bytes());
    let mut second = Store::new(Some(folder.path().into()), Language::En);
    let one = first.claim_unfinished().unwrap();
    fs::remove_file(folder.path().join("games/a.lock")).unwrap();
    let other = second.claim_unfinished().unwrap();
    for (store, (mut slot, mut game), moves) in
        [(&mut first, one, ["A1", "A2"]), (&mut second, other, ["B1", "B2"])]
    {
        for name in moves {
            game.moves.push(name.into());
            store.save_game(&mut slot, game.clone());
        }
    }
    let mut ends: Vec<_> = first
        .slots()
        .iter()
        .map(|(slot, game)| (slot.number, game.played().unwrap().moves[4..].join(" ")))
        .collect();
    ends.sort();
    assert_eq!(ends, [(1, "A1 A2".into()), (2, "B1 B2".into())]);
    assert_eq!((first.take_warnings().len(), second.take_warnings().len()), (0, 1));
}

#[test]
fn a_number_outlasts_older_games_and_deletions_and_is_not_given_twice() {
    let (folder, mut store) = store_with(VERSION_1.as_bytes());
    let path = |name: &str| folder.path().join("games").join(name).with_extension("json");
    let mut numbers = || {
        let slots =
            store.slots().into_iter().map(|(slot, _)| format!("{}{}", slot.id().display(), slot.number));
        slots.collect::<Vec<_>>().join(" ")
    };
    fs::write(path("d"), VERSION_2).unwrap();
    assert_eq!(numbers(), "d2 a1");
    fs::write(path("b"), VERSION_2).unwrap();
    assert_eq!(numbers(), "d2 b3 a1");
    ["a", "b"].into_iter().for_each(|name| fs::remove_file(path(name)).unwrap());
    fs::write(path("c"), VERSION_2).unwrap();
    assert_eq!(numbers(), "d2 c4");
}

#[test]
fn programs_that_store_games_at_once_are_told_the_numbers_that_stay() {
    let (folder, mut store) = store_with(VERSION_1.as_bytes());
    let game = store.games().remove(0);
    let add = || {
        let (mut store, mut slot) = (Store::new(Some(folder.path().into()), Language::En), Slot::new());
        store.save_game(&mut slot, game.clone());
        (slot.number, slot.id().to_owned())
    };
    let mut told =
        std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(add)).map(|thread| thread.join().unwrap()));
    let mut listed: Vec<_> =
        store.slots().iter().map(|(slot, _)| (slot.number, slot.id().to_owned())).collect();
    told.sort();
    listed.sort();
    assert_eq!(listed[1..], told);
    assert_eq!(listed[8].0, 9);
}

#[test]
fn damaged_and_newer_progress_is_reported_and_kept() {
    for (content, word) in [(r#"{"version": 1, "do"#, "damaged"), (r#"{"version": 2, "stars": 5}"#, "newer")]
    {
        let (folder, mut store) = store_with(b"");
        let path = folder.path().join("lessons.json");
        fs::write(&path, content).unwrap();
        store.note_done("ko-take");
        assert!(store.take_warnings()[0].contains(word));
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(200))]

    #[test]
    fn a_changed_byte_gives_a_playable_game_or_a_warning(at in 0..VERSION_1.len(), byte in prop_oneof![any::<u8>(), b'0'..=b'Z']) {
        let mut content = VERSION_1.as_bytes().to_vec();
        content[at] = byte;
        let (_folder, mut store) = store_with(&content);
        match store.claim_unfinished() {
            Some((_, game)) => prop_assert!(game.replay().is_ok() && game.opponent().is_some()),
            None => prop_assert_eq!(store.take_warnings().len(), 1),
        }
    }
}
