//! KataGo's networks behind GTP and the JSON analysis. The networks are small and random, so these tests check
//! what must hold for any of them.

mod common;

use std::path::Path;

use common::{Gtp, run, stdout};
use serde_json::{Value, json};

const MODEL: &str = "tests/fixtures/katago-small.bin.gz";
const HUMAN: &str = "tests/fixtures/katago-human.bin.gz";

fn arguments<'a>(command: &'a str, settings: &'a str) -> Vec<&'a str> {
    let own = [command, "--threads", "1", "--seed", "1", "--memory", "16"];
    [&own[..], &["-model", MODEL, "-human-model", HUMAN, "-override-config", settings]].concat()
}

/// An engine with both networks, in which White is to move.
fn gtp(settings: &str) -> Gtp {
    let mut engine = Gtp::start(&arguments("gtp", settings), Path::new("."));
    for command in ["boardsize 5", "kata-set-rules japanese", "komi 6.5", "play b b3"] {
        assert_eq!(engine.ask(command), "= ");
    }
    engine
}

/// The replies to one query on the position of [`gtp`].
fn analyse(settings: Value) -> Vec<Value> {
    let query = json!({
        "id": "a", "boardXSize": 5, "boardYSize": 5, "rules": "japanese", "komi": 6.5, "moves": [["B", "B3"]],
        "maxVisits": 30, "includePolicy": true, "includeNoResultValue": true, "overrideSettings": settings,
    });
    let replies = stdout(&arguments("analysis", ""), query.to_string());
    replies.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The numbers after a word, up to the next word.
fn numbers(reply: &str, name: &str) -> Vec<f64> {
    let after = reply.split_whitespace().skip_while(|word| *word != name).skip(1);
    after.map_while(|word| word.parse().ok()).collect()
}

#[test]
fn a_lower_reduction_at_the_root_tries_more_moves() {
    let [eager, wary] = [0, 2].map(|reduction| {
        analyse(json!({"rootFpuReductionMax": reduction}))[0]["moveInfos"].as_array().unwrap().len()
    });
    assert!(eager > wary, "{eager} and {wary}");
}

#[test]
fn the_root_can_be_averaged_over_all_symmetries() {
    let raw = gtp("").ask("kata-raw-nn all");
    let leads = Vec::from_iter(raw.split("symmetry").skip(1).map(|part| numbers(part, "whiteLead")[0]));
    let reply = analyse(json!({"rootNumSymmetriesToSample": 8, "ignorePreRootHistory": false})).remove(0);
    let is_the_lead = |lead: f64| (reply["rootInfo"]["rawLead"].as_f64().unwrap() - lead).abs() < 0.002;
    assert!(is_the_lead(leads.iter().sum::<f64>() / 8.0) && !is_the_lead(leads[0]), "{leads:?} {reply}");
}

#[test]
fn a_raw_evaluation_has_katagos_lines_and_digits() {
    let mut engine = gtp("humanSLProfile=rank_5k");
    let pattern = |scores: &[&str]| {
        let scores: String = scores.iter().map(|name| format!(r"{name} -?\d+\.\d{{3}}\n")).collect();
        let (prior, owner) = (r"([01]\.\d{6} |    NAN )", r"-?[01]\.\d{7}");
        regex::Regex::new(&format!(
            r"^= symmetry 6\nwhiteWin 0\.\d{{6}}\nwhiteLoss 0\.\d{{6}}\nnoResult 0\.\d{{6}}\n{scores}(?x)
              shorttermWinlossError\ \d+\.\d{{3}}\nshorttermScoreError\ \d+\.\d{{3}}\n
              (?-x)policy\n({prior}{{5}}\n){{5}}policyPass {prior}\nwhiteOwnership\n({owner} \n?){{24}}{owner}$"
        ))
        .unwrap()
    };
    let main = ["whiteLead", "whiteScoreSelfplay", "whiteScoreSelfplaySq", "varTimeLeft"];
    for (command, scores) in
        [("kata-raw-nn 6", &main[..]), ("kata-raw-human-nn 6", &["whiteScore", "whiteScoreSq"])]
    {
        let reply = engine.ask(command);
        assert!(pattern(scores).is_match(&reply), "{reply}");
        let outcomes = ["whiteWin", "whiteLoss", "noResult"].map(|name| numbers(&reply, name)[0]);
        assert!((outcomes.iter().sum::<f64>() - 1.0).abs() < 1e-5 && outcomes[2] > 0.0, "{reply}");
        assert!(numbers(&reply, "policy")[11].is_nan());
    }
    assert_eq!(engine.ask("kata-raw-human-nn all").matches("symmetry").count(), 8);
}

#[test]
fn a_setting_changes_the_answer_in_the_same_way_from_the_start_and_later() {
    let usual = gtp("").ask("kata-raw-nn 0");
    for (name, value) in
        [("playoutDoublingAdvantage", "1.5"), ("rootPolicyOptimism", "1"), ("policyOptimism", "0")]
    {
        let mut engine = gtp("");
        assert_eq!(engine.ask(&format!("kata-set-param {name} {value}")), "= ");
        assert_eq!(engine.ask(&format!("kata-get-param {name}")), format!("= {value}"));
        let changed = engine.ask("kata-raw-nn 0");
        assert!(
            changed != usual && changed == gtp(&format!("{name}={value}")).ask("kata-raw-nn 0"),
            "{name}"
        );
    }
    assert_eq!(gtp("").ask("kata-raw-nn w 0 1"), gtp("rootPolicyOptimism=1").ask("kata-raw-nn 0"));
    assert_eq!(
        gtp("playoutDoublingAdvantage=2,playoutDoublingAdvantagePla=BLACK").ask("kata-raw-nn 0"),
        gtp("playoutDoublingAdvantage=-2").ask("kata-raw-nn 0")
    );
}

#[test]
fn the_human_model_needs_its_file_and_a_profile() {
    assert!(stdout(&[], "kata-raw-human-nn 0").starts_with("? no human model"));
    let mut engine = gtp("");
    assert!(engine.ask("kata-raw-human-nn 0").starts_with("? no profile"));
    assert!(engine.ask("kata-set-param humanSLProfile rank_99k").contains("20k to 9d"));
    let [kyu, dan] = ["rank_5k", "rank_5d"].map(|profile| {
        engine.ask(&format!("kata-set-param humanSLProfile {profile}"));
        engine.ask("kata-raw-human-nn 0")
    });
    assert!(kyu.starts_with("= symmetry") && kyu != dan);
    engine.ask("kata-set-param rootPolicyOptimism 1");
    assert_eq!(engine.ask("kata-raw-human-nn 0"), dan);
}

#[test]
fn a_configuration_for_human_play_makes_the_human_model_choose() {
    let moves = |settings: &str| {
        let mut engine = gtp(&format!("maxVisits=4,humanSLProfile=preaz_5k,{settings}"));
        let mut explain = |color| {
            engine.ask(&format!("genmove {color}"));
            engine.ask("printsgf")
        };
        ["w", "b", "w", "b", "w", "b"].map(&mut explain)
    };
    let human = "humanSLChosenMoveProp=1.0,humanSLChosenMoveIgnorePass=true,humanSLChosenMovePiklLambda=100000000,\
                 humanSLRootExploreProbWeightless=0.0,humanSLCpuctExploration=0.5,chosenMoveTemperatureHalflife=80";
    assert_ne!(moves(human), moves(""));
}

#[test]
fn a_query_reports_the_heads_of_both_networks() {
    let [reply] = &analyse(
        json!({"humanSLProfile": "rank_3d", "playoutDoublingAdvantage": 1, "ignorePreRootHistory": false}),
    )[..] else {
        panic!()
    };
    let root = |name: &str| reply["rootInfo"][name].as_f64().unwrap();
    // The search has seen the root through one of the symmetries.
    let mut engine = gtp("humanSLProfile=rank_3d,playoutDoublingAdvantage=1");
    let mut is_one_of = |command: &str, list: &str, figures: &[(&str, &str, f64)]| {
        (0..8).map(|symmetry| engine.ask(&format!("{command} {symmetry}"))).any(|raw| {
            let is_near = |&(ours, theirs, scale): &(&str, &str, f64)| {
                (root(ours) - scale * numbers(&raw, theirs)[0]).abs() < 2e-3 * root(ours).abs().max(1.0)
            };
            let prior = reply[list][0].as_f64().unwrap();
            figures.iter().all(is_near) && (prior - numbers(&raw, "policy")[0]).abs() < 1e-4
        })
    };
    let main = [
        ("rawLead", "whiteLead", 1.0),
        ("rawScoreSelfplay", "whiteScoreSelfplay", 1.0),
        ("rawNoResultProb", "noResult", 1.0),
        ("rawStWrError", "shorttermWinlossError", 0.5),
        ("rawStScoreError", "shorttermScoreError", 1.0),
        ("rawVarTimeLeft", "varTimeLeft", 1.0),
    ];
    assert!(is_one_of("kata-raw-nn", "policy", &main), "{reply}");
    let human = [("humanScoreMean", "whiteScore", 1.0), ("humanStWrError", "shorttermWinlossError", 0.5)];
    assert!(is_one_of("kata-raw-human-nn", "humanPolicy", &human), "{reply}");

    let candidates = reply["moveInfos"].as_array().unwrap();
    assert!(candidates.iter().any(|candidate| candidate["noResultValue"].as_f64() > Some(0.0)));
    assert!(candidates.iter().any(|candidate| candidate["scoreSelfplay"] != candidate["scoreLead"]));
    for candidate in candidates {
        assert!(reply["humanPolicy"].as_array().unwrap().contains(&candidate["humanPrior"]));
    }
    assert!(candidates.iter().any(|candidate| candidate["isSymmetryOf"].is_string()));
    assert!(!analyse(json!({}))[0].to_string().contains("human"));
}

#[test]
fn analysis_hides_the_earlier_moves_unless_it_is_told_not_to() {
    let policy = |settings| analyse(settings)[0]["policy"].clone();
    assert_eq!(policy(json!({})), policy(json!({"ignorePreRootHistory": true})));
    assert_ne!(policy(json!({})), policy(json!({"ignorePreRootHistory": false})));
    let priors = |settings| {
        // This move breaks the symmetry, under which a searched move would lend its prior to its mirror image.
        let mut engine = gtp(settings);
        engine.ask("play w d4");
        // The blank line ends the analysis at once.
        let reply = engine.ask("kata-analyze 100000 minmoves 25\n");
        let mut priors = Vec::from_iter(reply.split("info").skip(1).map(|info| numbers(info, "prior")[0]));
        priors.sort_by(f64::total_cmp);
        priors
    };
    assert_eq!(priors(""), priors("ignorePreRootHistory=false"));
    assert_ne!(priors(""), priors("analysisIgnorePreRootHistory=false"));
}

#[test]
fn live_analysis_reports_the_networks_uncertainty() {
    let reply = gtp("maxVisits=10").ask("kata-genmove_analyze w 100000 rootInfo true");
    assert!(
        ["rawStWrError", "rawStScoreError", "rawVarTimeLeft"]
            .iter()
            .all(|name| numbers(&reply, name)[0] >= 0.0)
    );
}

#[test]
fn both_protocols_list_the_networks() {
    let reply = stdout(&arguments("analysis", ""), r#"{"id":"m","action":"query_models"}"#);
    let models = &serde_json::from_str::<Value>(&reply).unwrap()["models"];
    assert_eq!([&models[0]["name"], &models[1]["name"]], [MODEL, HUMAN]);
    assert_eq!([&models[0]["usesHumanSLProfile"], &models[1]["usesHumanSLProfile"]], [false, true]);
    assert_eq!(gtp("").ask("kata-get-models"), format!("= {models}"));
    assert!(
        stdout(&["gtp", "-model", "any/folder/built-in"], "kata-get-models").contains(r#""name":"tengen-"#)
    );
}

#[test]
fn a_bad_file_ends_the_program_with_its_cause_though_the_input_stays_open() {
    let folder = tempfile::tempdir().unwrap();
    let (cut, whole) = (folder.path().join("cut.bin.gz"), std::fs::read(MODEL).unwrap());
    std::fs::write(&cut, &whole[..whole.len() / 2]).unwrap();
    let cases = [
        (["-model", "missing.bin.gz"], "missing.bin.gz"),
        (["-model", "Cargo.toml"], "KataGo"),
        (["-model", cut.to_str().unwrap()], "cut off"),
        (["-human-model", "missing.bin.gz"], "missing.bin.gz"),
        (["-human-model", MODEL], "ordinary network"),
        (["-override-config", "humanSLProfile=rank_5k"], "-human-model"),
    ];
    for command in ["gtp", "analysis"] {
        for (flag, cause) in cases {
            let mut child = common::spawn(&[command, flag[0], flag[1]], Path::new("."));
            let _open = child.stdin.take();
            let output = child.wait_with_output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && stderr.contains(cause), "{stderr}");
        }
    }
    assert!(run(&["gtp", "-model", "Cargo.toml"], "genmove b\n").stdout.is_empty());
}
