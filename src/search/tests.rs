use std::collections::HashSet;
use std::sync::Mutex;

use super::*;
use crate::eval::{Evaluator, Method, PlayoutEvaluator, Request, Value};
use crate::rules::{Color, Game, Ko, Komi, Move, Position, Rules, Size, Suicide, diagram};

fn search(tree: &mut Tree, game: &Game, method: Method, threads: usize, simulations: u64) -> Report {
    search_with(tree, game, method, threads, simulations, &|_| true, &Focus::GAME)
}

fn study(tree: &mut Tree, game: &Game, simulations: u64, focus: &Focus) -> Report {
    search_with(tree, game, Method::Network, 1, simulations, &|_| true, focus)
}

fn search_with(
    tree: &mut Tree,
    game: &Game,
    method: Method,
    threads: usize,
    simulations: u64,
    admits: &(dyn Fn(Move) -> bool + Sync),
    focus: &Focus,
) -> Report {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let position = &game.position(game.to_move());
    let evaluator = &|| -> Box<dyn Evaluator> { Box::new(PlayoutEvaluator::new(game.size())) };
    let job = Job {
        admits,
        focus,
        threads,
        ownership: true,
        ..Job::plain(position, method, evaluator, simulations)
    };
    run(&pool, tree, &job, &mut ())
}

#[test]
fn threads_share_the_budget_exactly_even_when_the_tree_is_full() {
    for method in [Method::Playouts, Method::Network] {
        let mut tree = Tree::new(32 << 10).unwrap();
        let report = search(&mut tree, &Game::new(Size::NINE, Komi::STANDARD), method, 4, 3000);
        assert!(tree.is_full());
        assert_eq!((report.simulations, report.visits()), (3000, 3000));
    }
}

#[test]
fn the_subtree_is_kept_with_or_without_compaction_but_not_for_another_komi() {
    let first_search = |bytes| {
        let (mut tree, mut game) = (Tree::new(bytes).unwrap(), Game::new(Size::NINE, Komi::STANDARD));
        let report = search(&mut tree, &game, Method::Playouts, 1, 3000);
        game.play(Color::Black, report.best().line[0]).unwrap();
        (tree, game, report)
    };
    for bytes in [256 << 10, 16 << 20] {
        let (mut tree, mut game, before) = first_search(bytes);
        let after = search(&mut tree, &game, Method::Playouts, 1, 1);
        assert!(after.visits() > before.best().visits / 2 && !tree.is_full());
        assert!(
            after.candidates.iter().any(|candidate| candidate.line.starts_with(&before.best().line[1..]))
        );
        game.komi = game.komi.plus(1);
        assert_eq!(search(&mut tree, &game, Method::Playouts, 1, 1).visits(), 1);
    }
}

#[test]
fn a_full_tree_keeps_its_visits_and_makes_room_when_the_search_starts_again() {
    for (method, lines) in [(Method::Playouts, 19), (Method::Network, 9)] {
        let (mut tree, game) = (Tree::new(0).unwrap(), Game::new(Size::new(lines).unwrap(), Komi::STANDARD));
        search(&mut tree, &game, method, 1, 500);
        assert!(tree.is_full());
        assert_eq!(search(&mut tree, &game, method, 1, 0).visits(), 500);
        assert!(!tree.is_full());
        assert_eq!(search(&mut tree, &game, method, 1, 500).visits(), 1000);
    }
}

#[test]
fn no_line_in_the_tree_repeats_a_position() {
    // On 2x2 nearly every long line would.
    let start = Game::new(Size::new(2).unwrap(), Komi::from_points(0.5).unwrap());
    for method in [Method::Playouts, Method::Network] {
        let report = search(&mut Tree::new(1 << 20).unwrap(), &start, method, 2, 20_000);
        assert!(report.candidates.iter().any(|candidate| candidate.line.len() > 4));
        for candidate in &report.candidates {
            let mut game = start.clone();
            assert!(candidate.line.iter().all(|&mv| game.play(game.to_move(), mv).is_ok()));
        }
    }
}

/// Likes five points on the edge alone and finds every position even. It notes each that it is asked about.
struct Narrow<'a>(&'a Mutex<Vec<u64>>);

impl Evaluator for Narrow<'_> {
    fn evaluate(&mut self, position: &Position, request: Request, _: &mut Random) -> Value {
        self.0.lock().unwrap().push(position.key());
        if let Some(priors) = request.priors {
            let liked =
                position.board.size().points().step_by(2).take(5).filter(|&point| position.is_legal(point));
            priors.extend(liked.map(|point| (point.into(), 0.2)).chain([(Move::Pass, 0.0)]));
        }
        Value { win: 0.5, lead: 0.0 }
    }
}

/// The evaluations, and how many of them were of a position that had had one.
fn repeats(tree: &mut Tree, game: &Game, method: Method, seen: &Mutex<Vec<u64>>) -> (usize, usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (position, evaluator) =
        (&game.position(game.to_move()), &|| -> Box<dyn Evaluator> { Box::new(Narrow(seen)) });
    let job = Job::plain(position, method, evaluator, 90);
    assert_eq!(run(&pool, tree, &job, &mut ()).simulations, 90);
    let seen = seen.lock().unwrap();
    (seen.len(), seen.len() - HashSet::<&u64>::from_iter(&*seen).len())
}

#[test]
fn a_graph_evaluates_a_position_once_however_it_is_reached() {
    let game = Game::new(Size::NINE, Komi::STANDARD);
    let [tree, graph] = [Method::Playouts, Method::Network]
        .map(|method| repeats(&mut Tree::new(64 << 20).unwrap(), &game, method, &Mutex::default()));
    assert!(tree.1 > 20 && graph.1 == 0 && graph.0 > 50, "{tree:?} {graph:?}");
}

/// Small boards are full of kos and longer cycles, and a small tree is pruned and compacted again and again.
#[test]
fn a_graph_stays_legal_and_whole_through_a_game_in_little_room() {
    for lines in [3, 4] {
        let (mut game, mut tree) =
            (Game::new(Size::new(lines).unwrap(), Komi::from_halves(1)), Tree::new(0).unwrap());
        for _ in 0..40 {
            let not_a_pass = &|mv| mv != Move::Pass;
            let report = search_with(&mut tree, &game, Method::Network, 2, 600, not_a_pass, &Focus::STUDY);
            assert_eq!(report.simulations, 600);
            for candidate in &report.candidates {
                let mut game = game.clone();
                assert!((0.0..=1.0).contains(&candidate.value.win) && candidate.value.lead.abs() < 40.0);
                assert!(candidate.line.iter().all(|&mv| game.play(game.to_move(), mv).is_ok()));
            }
            game.play(game.to_move(), report.best().mv).unwrap();
        }
    }
}

/// Below a shared position, the moves that superko bans are those of the line that came first.
#[test]
fn a_kept_root_has_the_moves_of_the_real_history() {
    let mut kept = 0;
    for (lines, simulations) in [2, 3].into_iter().flat_map(|lines| (1..=8).map(move |n| (lines, 150 * n))) {
        let (mut game, mut tree) =
            (Game::new(Size::new(lines).unwrap(), Komi::from_halves(1)), Tree::new(1 << 20).unwrap());
        for _ in 0..30 {
            let not_a_pass = &|mv| mv != Move::Pass;
            let report =
                search_with(&mut tree, &game, Method::Network, 1, simulations, not_a_pass, &Focus::GAME);
            let afresh = search(&mut Tree::new(0).unwrap(), &game, Method::Network, 1, 0);
            let moves =
                |report: &Report| HashSet::<u16>::from_iter(report.priors.iter().map(|(mv, _)| mv.to_bits()));
            assert_eq!(moves(&report), moves(&afresh), "{lines} lines, move {}", game.moves().len());
            kept += usize::from(report.visits() > simulations);
            game.play(game.to_move(), report.best().mv).unwrap();
        }
    }
    assert!(kept > 100, "{kept}");
}

#[test]
fn it_finds_the_vital_point_unless_that_is_not_admitted() {
    let game = diagram::game(
        ". . . O X . .
         O O O O X . .
         X X X X X . .
         . . . . X X X
         X X X X X O O
         O O O O O O .
         . O . . . . O",
    );
    let vital = Move::Play(diagram::point(game.board(), "B7"));
    let mut tree = Tree::new(1 << 20).unwrap();
    let report = search(&mut tree, &game, Method::Playouts, 1, 1000);
    assert_eq!(report.best().mv, vital);
    let owner_of_a6 =
        |territory: &Option<Box<Territory>>| territory.as_ref().unwrap().means(game.size()).nth(7).unwrap();
    assert!(owner_of_a6(&report.territory) > 0.3 && owner_of_a6(&report.best().territory) > 0.3);
    let mut best_among = |admits: &(dyn Fn(Move) -> bool + Sync)| {
        search_with(&mut tree, &game, Method::Playouts, 1, 10, admits, &Focus::GAME).best().mv
    };
    assert_ne!(best_among(&|mv| mv != vital), vital);
    assert_eq!(best_among(&|_| false), Move::Pass);
}

fn small_game() -> Game {
    Game::new(Size::new(5).unwrap(), Komi::STANDARD)
}

#[test]
fn a_ban_holds_for_its_side_down_to_its_depth() {
    let (game, mut focus) = (small_game(), Focus::GAME);
    let [b3, c3, d3] = ["B3", "C3", "D3"].map(|name| Move::Play(diagram::point(game.board(), name)));
    focus.bans.allow_only(game.size(), Color::White, &[b3, d3], 2);
    focus.bans.avoid(Color::Black, [c3], 1);
    let report = study(&mut Tree::new(1 << 20).unwrap(), &game, 2000, &focus);
    let at = |depth: usize| report.candidates.iter().filter_map(move |candidate| candidate.line.get(depth));
    assert!(at(0).all(|&mv| mv != c3) && at(2).any(|&mv| mv == c3));
    assert!(at(1).all(|&mv| mv == b3 || mv == d3) && at(3).any(|&mv| mv != b3 && mv != d3));

    focus.bans.allow_only(game.size(), Color::White, &[], 1000);
    let report = study(&mut Tree::new(1 << 20).unwrap(), &game, 100, &focus);
    assert!(report.visits() == 100 && report.candidates.iter().all(|candidate| candidate.line.len() == 1));
}

#[test]
fn a_study_grows_on_when_its_tree_is_full() {
    let depth = |focus| {
        let report = study(&mut Tree::new(0).unwrap(), &Game::new(Size::NINE, Komi::STANDARD), 3000, focus);
        assert_eq!((report.simulations, report.visits()), (3000, 3000));
        report.best().line.len()
    };
    assert!(depth(&Focus::STUDY) > depth(&Focus::GAME));
}

#[test]
fn a_temperature_widens_one_search_and_shows_in_no_prior() {
    let (game, mut tree) = (Game::new(Size::NINE, Komi::STANDARD), Tree::new(1 << 20).unwrap());
    let plain = study(&mut Tree::new(1 << 20).unwrap(), &game, 300, &Focus::GAME);
    let narrow = study(&mut tree, &game, 300, &Focus { root_temperature: 0.01, ..Focus::GAME });
    assert!(narrow.candidates.len() < plain.candidates.len());
    assert_eq!(narrow.priors, plain.priors);
    assert_eq!(study(&mut tree, &game, 1, &Focus::GAME).priors, plain.priors);
}

#[test]
fn every_candidate_has_its_own_figures_also_when_the_tree_was_kept() {
    let (game, mut tree) = (small_game(), Tree::new(1 << 20).unwrap());
    study(&mut tree, &game, 1000, &Focus::GAME);
    let report = study(&mut tree, &game, 1, &Focus { longest_line: 3, ..Focus::GAME });
    let maps = report.candidates.iter().map(|candidate| {
        assert!(
            candidate.line_visits[0] == candidate.visits && candidate.line_visits.is_sorted_by(|a, b| a >= b)
        );
        assert!(candidate.line_visits.len() == candidate.line.len() && candidate.line.len() <= 3);
        Vec::from_iter(candidate.territory.as_ref().unwrap().means(game.size()))
    });
    let maps: Vec<_> = maps.collect();
    assert!(maps.iter().any(|map| *map != maps[0]));
    // Playouts win or lose outright, so the variance of their results is known.
    let report = search(&mut tree, &game, Method::Playouts, 1, 1000);
    let (win, visits) = (report.best().value.win, report.best().visits as f32);
    assert!((report.best().doubt.win - 1.96 * (win * (1.0 - win) / visits).sqrt()).abs() < 0.005);
    assert!((1.0..25.0).contains(&report.doubt.score));
}

proptest::proptest! {
    #![proptest_config(diagram::seeded(24))]

    /// The tree is kept through the game, so its lines also meet those of earlier searches.
    #[test]
    fn lines_keep_to_each_ko_rule_and_stop_where_a_cycle_ends_the_game(
        lines in 2..=3_usize,
        method in proptest::sample::select(vec![Method::Playouts, Method::Network]),
        ko in proptest::sample::select(vec![Ko::Positional, Ko::Situational, Ko::Simple]),
        suicide in proptest::sample::select(vec![Suicide::Never, Suicide::SeveralStones]),
        steps in proptest::collection::vec(0..100_usize, 24),
    ) {
        let mut game = Game::new(Size::new(lines).unwrap(), Komi::from_halves(1));
        game.rules = Rules { ko, suicide, ..Rules::CHINESE };
        let mut tree = Tree::new(1 << 20).unwrap();
        for step in steps {
            let report = search(&mut tree, &game, method, 1, 200);
            for candidate in &report.candidates {
                let mut game = game.clone();
                for (depth, &mv) in candidate.line.iter().enumerate() {
                    assert!(depth == 0 || !game.has_no_result());
                    game.play(game.to_move(), mv).unwrap();
                }
            }
            let position = game.position(game.to_move());
            for point in position.legal_points().filter(|&point| !position.is_always_legal(point)) {
                assert!(report.priors.iter().any(|&(mv, prior)| mv == point.into() && prior > 0.0));
            }
            game.play(game.to_move(), report.priors[step % report.priors.len()].0).unwrap();
        }
    }
}
