//! How the engine's parts work together, and keep out of each other's way.

use super::policy::Reason;
use super::*;
use crate::rules::Symmetry;
use crate::search::{Observer, Report};

pub fn settings(profile: Profile, playouts: Option<u64>) -> Settings {
    Settings { seed: Some(1), playouts, ..Settings::new(profile, 1, 32) }
}

pub fn engine(profile: Profile, playouts: Option<u64>) -> Engine {
    Engine::new(settings(profile, playouts), Networks::built_in().into()).unwrap()
}

/// Stops a search once it has seen this many simulations.
struct Until(u64, u64);

impl Observer for Until {
    fn go_on(&mut self) -> bool {
        self.1 < self.0
    }

    fn show(&mut self, report: &dyn Fn() -> Report) {
        self.1 = report().simulations;
    }
}

pub fn play(engine: &mut Engine, names: &str) {
    for name in names.split(' ') {
        engine.play(engine.game().to_move(), engine.game().size().parse_move(name).unwrap()).unwrap();
    }
}

pub fn generate(engine: &mut Engine) -> Decision {
    engine.generate(engine.game().to_move(), Manner::default(), &mut ())
}

#[test]
fn analysis_hints_and_suggestions_leave_the_games_search_as_it_was() {
    let game = |interfere: fn(&mut Engine, Color)| {
        let mut engine = engine(Profile::at(2600), Some(20));
        Vec::from_iter(Color::BOTH.into_iter().cycle().take(3).map(|color| {
            interfere(&mut engine, color);
            let decision = generate(&mut engine);
            (decision.mv, decision.report.unwrap().visits())
        }))
    };
    let alone = game(|_, _| {});
    assert!(alone[0].1 == 20 && alone[1].1 > 20, "{alone:?}");
    assert_eq!(
        game(|engine, color| _ = engine.analyze(color, None, Manner::default(), &mut Until(100, 0))),
        alone
    );
    assert_eq!(game(|engine, color| _ = engine.hint(color, &mut ())), alone);
    assert_eq!(game(|engine, color| _ = engine.suggest(color, &mut ())), alone);
}

#[test]
fn analysis_goes_on_where_it_was_after_a_hint() {
    let mut engine = engine(Profile::EASY, Some(20));
    let before = engine.analyze(Color::Black, None, Manner::default(), &mut Until(100, 0));
    engine.hint(Color::Black, &mut ()).unwrap();
    let after = engine.analyze(Color::Black, None, Manner::default(), &mut Until(1, 0));
    assert_eq!(after.visits(), before.visits() + after.simulations);
}

#[test]
fn a_new_level_does_not_inherit_the_tree() {
    let mut engine = engine(Profile::at(3000), None);
    generate(&mut engine);
    engine.settings.profile = Profile::at(2200);
    assert_eq!(generate(&mut engine).report.unwrap().visits(), 3);
}

#[test]
fn what_was_pondered_serves_the_next_move() {
    let kept = |ponder| {
        let mut engine = engine(Profile::HARD, None);
        engine.settings.ponder = ponder;
        let first = engine.generate(Color::Black, Manner::default(), &mut Until(1, 0)).report.unwrap();
        engine.ponder(&mut Until(first.simulations + 100, 0));
        let second = engine.generate(Color::White, Manner::default(), &mut Until(1, 0)).report.unwrap();
        second.visits() - second.simulations > first.simulations
    };
    assert_eq!([true, false].map(kept), [true, false]);
}

#[test]
fn an_early_pass_is_played_on_and_two_leave_the_level_as_it_was() {
    for opening in ["E5 C3 pass", "E5 pass", "pass"] {
        let mut engine = engine(Profile::HARD, Some(50));
        play(&mut engine, opening);
        assert_eq!(generate(&mut engine).reason, Reason::Best, "{opening}");
    }
    let mut engine = engine(Profile::EASY, None);
    play(&mut engine, "E5 C3 pass pass G6");
    assert!((0..10).any(|_| generate(&mut engine).reason == Reason::Mistake));
}

#[test]
fn the_verdict_and_the_rated_levels_do_not_depend_on_the_strongest_network() {
    let outcome = |networks: Networks| {
        let mut engine = Engine::new(settings(Profile::at(2200), None), networks.into()).unwrap();
        engine.new_game(Game::new(Size::new(6).unwrap(), Komi::STANDARD));
        let moves = Vec::from_iter((0..30).map(|_| generate(&mut engine).mv));
        (moves, engine.judge().ownership)
    };
    let mut other = Networks::built_in();
    other.own = ratings::network().into();
    assert_eq!(outcome(other), outcome(Networks::built_in()));
}

#[test]
fn a_host_that_replays_the_game_gets_a_resignation_but_a_clean_up_never_does() {
    let resigns = |clean_up| {
        let mut engine = engine(Profile::at(2200), None);
        engine.new_game(Game::new(Size::new(7).unwrap(), Komi::STANDARD.plus(60)));
        Color::BOTH.into_iter().cycle().take(26).any(|color| {
            engine.new_game(engine.game().clone());
            engine.generate(color, Manner { clean_up, ..Manner::default() }, &mut ()).resigns()
        })
    };
    assert_eq!([false, true].map(resigns), [true, false]);
}

#[test]
fn a_clock_alone_gives_a_move_30_seconds_at_most_and_a_budget_may_give_more() {
    let (day, limit) = (Duration::from_secs(86_400), Duration::from_secs(30));
    let most = |engine: &Engine| engine.pace(Color::Black, std::time::Instant::now()).unwrap().most;
    let controls = [
        TimeControl::sudden_death(day),
        TimeControl::fischer(3 * day, day, Some(7 * day), None),
        TimeControl::byo_yomi(Duration::ZERO, day, 3),
        TimeControl::canadian(day, day, 10),
    ];
    // The first round has no time settings, so that `time_left` alone implies the clock.
    for control in [None].into_iter().chain(controls) {
        let mut engine = engine(Profile::HARD, None);
        if control.is_some() {
            engine.set_time_control(control);
            assert!(most(&engine) < limit, "{control:?}");
        }
        for count in [0, 2] {
            engine.set_time_left(Color::Black, day, count);
            assert!((limit * 9 / 10..limit).contains(&most(&engine)), "{control:?}");
        }
        engine.settings.time_per_move = Some(2 * limit);
        assert!(most(&engine) > 2 * limit, "{control:?}");
        (engine.settings.time_per_move, engine.settings.playouts) = (None, Some(1 << 30));
        assert!(most(&engine) > 2 * limit, "{control:?}");
    }
}

#[test]
fn a_proposed_move_counts_as_the_engines_own_once_the_host_has_played_it() {
    let mut engine = engine(Profile::EASY, Some(4));
    let mv = engine.propose(Color::Black, Manner::default(), &mut ()).mv;
    assert_eq!((engine.game().moves().len(), engine.ponder_for), (0, None));
    engine.play(Color::Black, mv).unwrap();
    assert_eq!((engine.proposal, engine.ponder_for), (None, Some(Color::White)));

    engine.propose(Color::White, Manner::default(), &mut ());
    engine.undo();
    play(&mut engine, "E5");
    assert_eq!((engine.proposal, engine.ponder_for), (None, None));
}

/// The stones that White captures in twelve moves against a mirror from the centre point, and whether it has planned to.
fn captured_from_a_mirror(komi: Komi, anti_mirror: bool) -> (usize, bool) {
    let mut engine = engine(Profile::HARD, Some(20));
    engine.settings.anti_mirror = anti_mirror;
    engine.set_komi(komi);
    play(&mut engine, "E5");
    let mut has_planned = false;
    for _ in 0..12 {
        let decision = generate(&mut engine);
        has_planned |= decision.reason == Reason::Mirror;
        let reply = Symmetry::HALF_TURN.turn(Size::NINE, decision.mv);
        if engine.game().prisoners()[Color::White] > 0 || engine.play(Color::Black, reply).is_err() {
            break;
        }
    }
    (engine.game().prisoners()[Color::White], has_planned)
}

#[test]
fn a_mirror_loses_its_centre_stones_unless_it_is_harmless_or_the_host_says_no() {
    let (captured, has_planned) = captured_from_a_mirror(Komi::HANDICAP, true);
    assert!(captured >= 3 && has_planned, "{captured}");
    assert!(!captured_from_a_mirror(Komi::STANDARD, true).1);
    assert!(!captured_from_a_mirror(Komi::HANDICAP, false).1);
}
