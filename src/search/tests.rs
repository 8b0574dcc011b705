use super::*;
use crate::eval::PlayoutEvaluator;
use crate::rules::{Color, Game, Komi, Size, diagram};

fn search(tree: &mut Tree, game: &Game, guide: Guide, threads: usize, simulations: u64) -> Report {
    search_among(tree, game, guide, threads, simulations, &|_| true)
}

fn search_among(
    tree: &mut Tree,
    game: &Game,
    guide: Guide,
    threads: usize,
    simulations: u64,
    admits: &(dyn Fn(Move) -> bool + Sync),
) -> Report {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build().unwrap();
    let position = &game.position(game.to_move());
    let evaluator = &|| -> Box<dyn Evaluator> { Box::new(PlayoutEvaluator::new(game.size())) };
    let limits = Limits { simulations: Some(simulations), pace: None };
    run(
        &pool,
        tree,
        &Job { position, guide, evaluator, admits, limits, threads, seed: 1, ownership: true },
        &mut (),
    )
}

#[test]
fn threads_share_the_budget_exactly_even_when_the_tree_is_full() {
    for guide in [Guide::Rave, Guide::Puct] {
        let mut tree = Tree::new(32 << 10).unwrap();
        let report = search(&mut tree, &Game::new(Size::NINE, Komi::STANDARD), guide, 4, 3000);
        assert!(tree.is_full());
        assert_eq!((report.simulations, report.visits()), (3000, 3000));
    }
}

#[test]
fn the_subtree_is_kept_with_or_without_compaction_but_not_for_another_komi() {
    let first_search = |bytes| {
        let (mut tree, mut game) = (Tree::new(bytes).unwrap(), Game::new(Size::NINE, Komi::STANDARD));
        let report = search(&mut tree, &game, Guide::Rave, 1, 3000);
        game.play(Color::Black, report.best().line[0]).unwrap();
        (tree, game, report)
    };
    for bytes in [64 << 10, 16 << 20] {
        let (mut tree, mut game, before) = first_search(bytes);
        let after = search(&mut tree, &game, Guide::Rave, 1, 1);
        assert!(after.visits() > before.best().visits / 2 && !tree.is_full());
        assert!(
            after.candidates.iter().any(|candidate| candidate.line.starts_with(&before.best().line[1..]))
        );
        game.komi = game.komi.plus(1);
        assert_eq!(search(&mut tree, &game, Guide::Rave, 1, 1).visits(), 1);
    }
}

#[test]
fn a_full_tree_keeps_its_visits_and_makes_room_when_the_search_starts_again() {
    for (guide, lines) in [(Guide::Rave, 19), (Guide::Puct, 9)] {
        let (mut tree, game) = (Tree::new(0).unwrap(), Game::new(Size::new(lines).unwrap(), Komi::STANDARD));
        search(&mut tree, &game, guide, 1, 500);
        assert!(tree.is_full());
        assert_eq!(search(&mut tree, &game, guide, 1, 0).visits(), 500);
        assert!(!tree.is_full());
        assert_eq!(search(&mut tree, &game, guide, 1, 500).visits(), 1000);
    }
}

#[test]
fn no_line_in_the_tree_repeats_a_position() {
    // On 2x2 nearly every long line would.
    let start = Game::new(Size::new(2).unwrap(), Komi::from_points(0.5).unwrap());
    let report = search(&mut Tree::new(1 << 20).unwrap(), &start, Guide::Puct, 2, 20_000);
    assert!(report.candidates.iter().any(|candidate| candidate.line.len() > 6));
    for candidate in &report.candidates {
        let mut game = start.clone();
        assert!(candidate.line.iter().all(|&mv| game.play(game.to_move(), mv).is_ok()));
    }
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
    let report = search(&mut tree, &game, Guide::Rave, 1, 1000);
    assert_eq!(report.best().mv, vital);
    assert!(report.ownership[diagram::point(game.board(), "A6")] > 0.3);
    assert_ne!(search_among(&mut tree, &game, Guide::Rave, 1, 10, &|mv| mv != vital).best().mv, vital);
    assert_eq!(search_among(&mut tree, &game, Guide::Rave, 1, 10, &|_| false).best().mv, Move::Pass);
}
