use proptest::prelude::*;

use super::params::Loaded;
use super::*;
use crate::rules::{Color, Counting, Ko, Rules};

const ALL: Loaded = Loaded { model: true, human_model: true, reads_profile: true };

fn read(path: &std::path::Path, overrides: &str) -> Result<Config, String> {
    Config::read(&[path.into()], &[overrides.into()])
}

#[test]
fn a_file_is_read_as_editors_save_it_and_overridden() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a b.cfg");
    std::fs::write(folder.path().join("more.cfg"), "maxTime = 3\nmaxPlayouts=9").unwrap();
    let text = "maxVisits = 50 # few\r\n\r\n# maxTime = 1\r\n@include 'more.cfg'\r\nreportAnalysisWinratesAs = \"white\"\r\n\
                numSearchThreads=8\r\nlogErrorsAndWarnings = true\r\nnnMaxBatchSize = 64";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        std::fs::write(&path, bytes).unwrap();
        let overrides = "numSearchThreadsPerAnalysisThread=2, maxPlayouts=";
        let mut config = read(&path, overrides).unwrap();
        let params = config.take_params(Params::new(Loaded::default())).unwrap();
        assert_eq!((params.max_visits, params.threads, params.side), (Some(50), Some(2), Some(Color::White)));
        assert_eq!((params.get("maxTime").unwrap().as_str(), params.max_playouts), ("3", None));
        assert_eq!(config.ignored().unwrap(), "tengen ignores: nnMaxBatchSize, 1 not named here");
    }
}

#[test]
fn a_missing_file_is_passed_over_and_a_bad_one_named() {
    assert_eq!(
        read("missing.cfg".as_ref(), "").unwrap().ignored().unwrap(),
        "tengen ignores: -config (no such file)"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.cfg");
    let huge = "#".repeat(2 << 20);
    for (text, cause) in [
        ("\nmaxVisits 5", "line 2"),
        ("@include bad.cfg", "32 files"),
        (&huge, "1 MiB"),
        ("maxTime=1,5", "maxTime"),
        ("humanSLProfile = rank_5k", "-human-model"),
        ("humanSLChosenMoveProp = 1", "-human-model"),
    ] {
        std::fs::write(&path, text).unwrap();
        let outcome =
            read(&path, "").and_then(|mut config| config.take_params(Params::new(Loaded::default())));
        assert!(outcome.unwrap_err().contains(cause));
    }
}

#[test]
fn rules_are_read_by_name_and_as_an_object() {
    let rules = |text| parse_rules(text);
    assert_eq!(rules("Chinese").unwrap().ko, Ko::Simple);
    assert_eq!(
        [rules("chinese-ogs"), rules("new zealand"), rules("{}")],
        [Rules::CHINESE, Rules::NEW_ZEALAND, Rules::TROMP_TAYLOR].map(Ok)
    );
    let territory = rules(r#"{"scoring": "TERRITORY", "ko": "SIMPLE", "suicide": false}"#).unwrap();
    assert_eq!((territory, territory.counting), (rules("japanese").unwrap(), Counting::Territory));
    assert_eq!(
        [rules("stone_scoring"), rules("aga button")],
        [Rules::STONE_SCORING, Rules::AGA_BUTTON].map(Ok)
    );
    assert!(
        ["", "martian", "{", r#"{"ko":"NEVER"}"#, r#"{"kos":"SIMPLE"}"#]
            .iter()
            .all(|text| parse_rules(text).is_err())
    );
}

#[test]
fn the_roots_optimism_follows_the_other_until_it_is_set() {
    let root = |settings| {
        read("missing.cfg".as_ref(), settings)
            .unwrap()
            .take_params(Params::new(ALL))
            .unwrap()
            .model
            .root_optimism
    };
    assert_eq!(
        ["", "policyOptimism=0.1", "rootPolicyOptimism=1,policyOptimism=0"].map(root),
        [0.2, 0.1, 1.0]
    );
}

#[test]
fn the_settings_of_katagos_networks_are_taken_only_with_one() {
    let mut plain = Params::new(Loaded::default());
    for (name, value) in
        [("policyOptimism", "0"), ("chosenMoveTemperature", "1"), ("playoutDoublingAdvantage", "1")]
    {
        assert_eq!(plain.set(name, value), Err(Unfit::NoModel));
        assert_eq!(Params::new(ALL).set(name, value), Ok(()));
    }
    assert_eq!(plain.get("policyOptimism"), None);
    assert!(
        Params::new(ALL)
            .names()
            .all(|name| name == "numSearchThreads" || Params::new(ALL).get(name).is_some())
    );
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(300))]

    #[test]
    fn rules_read_back_whatever_was_set(changes in prop::collection::vec(
        ("ko|scoring|tax|suicide|hasButton|whiteHandicapBonus|friendlyPassOk", "SIMPLE|situational|TERRITORY|SEKI|ALL|true|false|N|0|\\PC{0,3}"), 0..30,
    )) {
        let mut rules = Rules::TROMP_TAYLOR;
        for (name, value) in changes {
            let before = rules;
            prop_assert!(set_rule(&mut rules, &name, &value).is_ok() || rules == before);
        }
        prop_assert_eq!(parse_rules(&rules_to_json(rules).to_string()), Ok(rules));
    }

    #[test]
    fn a_setting_reads_back_or_changes_nothing(
        name in prop::sample::select(Vec::from_iter(Params::new(ALL).names())), value in "-?[0-9]{1,17}|[0-9]\\.[0-9]|1e[0-9]{1,3}|nan|inf|black|false|rank_[1-9][kd]|\\PC{0,3}",
    ) {
        let mut start = Params::new(ALL);
        for (name, value) in [("numSearchThreads", "1"), ("rootPolicyOptimism", "0"), ("chosenMoveTemperature", "0"), ("chosenMoveTemperatureEarly", "0")] {
            start.set(name, value).unwrap();
        }
        let (mut params, mut again) = (start.clone(), start.clone());
        prop_assert!(params.set(name, &value).is_ok() || params == start);
        again.set(name, &params.get(name).unwrap()).unwrap();
        prop_assert_eq!(again, params);
    }

    #[test]
    fn any_line_is_a_setting_or_refused_and_raises_no_alarm(line in "(\\PC|=|error|Exception|\u{1b}){0,8}") {
        let mut config = Config::default();
        prop_assert_eq!(config.add(&line).is_ok(), line.contains('=') || line.trim().is_empty());
        let told = config.ignored().unwrap_or_default().to_lowercase();
        prop_assert!(["error", "exception", "\u{1b}"].iter().all(|alarm| !told.contains(alarm)), "{}", told);
    }
}
