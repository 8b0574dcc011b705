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
    let (slot, game) = store.claim_unfinished().unwrap();
    let record = crate::records::write(&game.game(), &Default::default());
    let path = store.save_record(&slot, &record).unwrap();
    assert_eq!(store.save_record(&slot, &record).unwrap(), path);
    let commented = record.replace(')', "C[mine])");
    fs::write(&path, &commented).unwrap();
    assert_eq!(store.save_record(&slot, &record).unwrap(), path.with_file_name("a-2.sgf"));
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
