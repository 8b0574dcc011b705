//! The engine with one of KataGo's networks. The models are small and random, so these tests check what must
//! hold for any model, and not the quality of its play.

use std::collections::HashSet;

use super::policy::Reason;
use super::tests::{generate, play, settings};
use super::*;
use crate::eval::ModelFile;
use crate::net::katago::Model;
use crate::net::katago::random::Recipe;
use crate::nn::Isa;
use crate::rules::Symmetry;
use crate::search::{Limits, Report};

fn networks() -> Arc<Networks> {
    let file = |recipe: Recipe| {
        Some(ModelFile::new("random".as_ref(), Model::read(&recipe.write()[..], Isa::chosen()).unwrap()))
    };
    let mut networks = Networks::built_in();
    (networks.model, networks.human) = (file(Recipe::SMALL), file(Recipe::HUMAN));
    networks.into()
}

fn engine(lines: usize, profile: Profile, playouts: Option<u64>) -> Engine {
    let mut engine = Engine::new(settings(profile, playouts), networks()).unwrap();
    engine.new_game(Game::new(Size::new(lines).unwrap(), Komi::STANDARD));
    engine
}

fn search(analyser: &mut Analyser, game: &Game, simulations: u64, model: ModelOptions) -> Report {
    let (position, limits) = (game.position(game.to_move()), Limits::of(simulations));
    let query = Query { model, ownership: true, ..Query::new(&position, Method::Model, limits, 1) };
    analyser.search(query, &mut ())
}

/// A board so small that lines collide, transpose and end all the time.
#[test]
fn batches_and_threads_make_exactly_the_visits_that_were_asked_for() {
    for threads in [1, 3] {
        let mut analyser = Analyser::new(networks(), threads, 1).unwrap();
        let mut game = Game::new(Size::new(3).unwrap(), Komi::from_halves(1));
        for _ in 0..8 {
            let report = search(&mut analyser, &game, 400, ModelOptions::default());
            assert_eq!(report.simulations, 400);
            for candidate in &report.candidates {
                let mut game = game.clone();
                assert!((0.0..=1.0).contains(&candidate.value.win) && candidate.utility.is_finite());
                assert!(candidate.line.iter().all(|&mv| game.play(game.to_move(), mv).is_ok()));
            }
            game.play(game.to_move(), report.best().mv).unwrap();
        }
    }
}

#[test]
fn mirror_images_are_searched_once_and_reported_each() {
    let game = Game::new(Size::new(5).unwrap(), Komi::STANDARD);
    let report = search(&mut Analyser::new(networks(), 1, 4).unwrap(), &game, 60, ModelOptions::default());
    // An empty 5x5 board has six different points, and the pass.
    assert!(report.visits() == 60 && report.searched().count() <= 7);
    let moves: HashSet<u16> = report.candidates.iter().map(|candidate| candidate.mv.to_bits()).collect();
    assert_eq!(moves.len(), report.candidates.len());
    for point in report.candidates.iter().filter_map(|candidate| candidate.mv.point()) {
        let images = Symmetry::ALL.map(|symmetry| Move::Play(symmetry.apply(game.size(), point)));
        assert!(images.iter().all(|image| moves.contains(&image.to_bits())));
    }
}

#[test]
fn a_symmetry_is_the_same_as_turning_the_board() {
    let mut engine = engine(5, Profile::HARD, None);
    play(&mut engine, "B2 C4 D2");
    let (size, moves) = (engine.game().size(), Vec::from_iter(engine.game().moves()));
    for symmetry in Symmetry::ALL {
        let turn = |mv| symmetry.turn(size, mv);
        let mut turned = self::engine(5, Profile::HARD, None);
        moves.iter().for_each(|&(color, mv)| turned.play(color, turn(mv)).unwrap());
        let (seen, plain) =
            (engine.look(Color::White, symmetry, None), turned.look(Color::White, Symmetry::IDENTITY, None));
        assert_eq!(seen.forecast, plain.forecast);
        assert!(
            size.points().all(|point| seen.ownership[point] == plain.ownership[symmetry.apply(size, point)])
        );
        for &(mv, prior) in &seen.priors {
            assert!(
                plain.priors.iter().any(|&(other, same)| other == turn(mv) && (same - prior).abs() < 1e-6)
            );
        }
    }
}

#[test]
fn neither_the_cache_nor_the_tree_outlasts_a_change_of_the_options() {
    let game = Game::new(Size::new(5).unwrap(), Komi::STANDARD);
    let usual = ModelOptions::default();
    let mut analyser = Analyser::new(networks(), 1, 4).unwrap();
    let first = search(&mut analyser, &game, 5, usual);
    let again = search(&mut analyser, &game, 5, usual);
    assert_eq!((again.visits(), again.raw, &again.priors), (10, first.raw, &first.priors));
    let ahead = search(&mut analyser, &game, 5, ModelOptions { advantage: 2.0, ..usual });
    assert!(ahead.visits() == 5 && ahead.raw != first.raw);
    let hopeful = search(&mut analyser, &game, 5, ModelOptions { root_optimism: 1.0, ..usual });
    assert!(hopeful.raw == first.raw && hopeful.priors != first.priors);
    let human_priors = ["rank_5k", "rank_5d"].map(|name| {
        search(&mut analyser, &game, 0, ModelOptions { human_profile: name.parse().ok(), ..usual })
            .human_priors
            .unwrap()
    });
    assert!(first.human_priors.is_none() && human_priors[0] != human_priors[1]);
}

#[test]
fn a_kept_root_has_the_priors_of_a_new_one() {
    let mut game = Game::new(Size::new(5).unwrap(), Komi::STANDARD);
    let mut analyser = Analyser::new(networks(), 1, 4).unwrap();
    let best = search(&mut analyser, &game, 40, ModelOptions::default()).best().mv;
    game.play(Color::Black, best).unwrap();
    let kept = search(&mut analyser, &game, 0, ModelOptions::default());
    analyser.forget_tree();
    assert!(kept.visits() > 0);
    assert_eq!(kept.priors, search(&mut analyser, &game, 0, ModelOptions::default()).priors);
}

#[test]
fn where_every_stone_counts_a_second_pass_is_worth_the_exact_count() {
    let mut game = Game::new(Size::new(3).unwrap(), Komi::from_halves(1));
    game.rules = Rules::TROMP_TAYLOR;
    game.play(Color::Black, game.size().parse_move("B2").unwrap()).unwrap();
    game.play(Color::White, Move::Pass).unwrap();
    let (position, limits) = (game.position(Color::Black), Limits::of(3));
    let query = Query { admits: &|mv| mv == Move::Pass, ..Query::new(&position, Method::Model, limits, 1) };
    let value = Analyser::new(networks(), 1, 1).unwrap().search(query, &mut ()).best().value;
    assert_eq!((value.win, value.lead), (1.0, 8.5));
}

#[test]
fn the_rated_levels_play_the_same_with_a_model() {
    let moves = |networks: Arc<Networks>| {
        let mut engine = Engine::new(settings(Profile::at(2200), None), networks).unwrap();
        (engine.settings.model.human_profile, engine.settings.selection.human_share) =
            ("rank_5k".parse().ok(), 1.0);
        Vec::from_iter((0..6).map(|_| generate(&mut engine).mv))
    };
    assert_eq!(moves(networks()), moves(Networks::built_in().into()));
}

#[test]
fn with_no_time_for_a_visit_the_policy_still_gives_a_move() {
    let mut engine = engine(7, Profile::HARD, None);
    engine.settings.time_per_move = Some(Duration::ZERO);
    let report = generate(&mut engine).report.unwrap();
    assert_eq!((report.simulations, report.best().mv), (0, report.priors[0].0));
}

#[test]
fn a_rank_follows_the_human_model_on_small_and_large_boards() {
    for lines in [7, 11] {
        let mut engine = engine(lines, Profile::ranked("5k").unwrap(), None);
        let reasons = Vec::from_iter((0..6).map(|_| generate(&mut engine).reason));
        assert!(reasons.contains(&Reason::Drawn) && !reasons.contains(&Reason::Mistake), "{reasons:?}");
    }
}

#[test]
fn the_human_model_chooses_the_moves_if_it_is_asked_to() {
    let mut engine = engine(7, Profile::HARD, Some(4));
    engine.settings.model.human_profile = "preaz_5k".parse().ok();
    assert!((0..4).all(|_| generate(&mut engine).reason != Reason::Drawn));
    let coldly = Selection { temperature: Some(0.0), early_temperature: Some(0.0), ..Selection::default() };
    engine.settings.selection = Selection { human_share: 1.0, ..coldly };
    let decisions = Vec::from_iter((0..4).map(|_| generate(&mut engine)));
    assert!(decisions.iter().any(|decision| decision.reason == Reason::Drawn));
    for Decision { mv, report, .. } in decisions {
        let priors = report.unwrap().human_priors.unwrap();
        assert_eq!(mv, priors.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0);
    }
}
