use super::cache::Cache;
use super::entry::Entry;
use super::{Evaluator, NetEvaluator, OwnershipSum, Random, Request};
use crate::net::BySize;
use crate::rules::{Color, Game, Komi, Size};

#[test]
fn an_entry_comes_back_for_its_own_key_until_the_cache_is_cleared() {
    let cache = Cache::new(0).unwrap();
    Entry::new(0.25, -3.0, 12.0, [(0, 1.0), (81, 3.5)].into_iter()).store(&cache, 7, Size::NINE);
    let entry = Entry::recall(&cache, 7, Size::NINE).unwrap();
    assert_eq!((entry.win_and_lead(), entry.logit(0), entry.logit(81)), ([0.25, -3.0], -2.5, 0.0));
    assert_eq!(entry.spread(), 12.0);
    assert!(Entry::recall(&cache, 8, Size::NINE).is_none());
    cache.clear();
    assert!(Entry::recall(&cache, 7, Size::NINE).is_none());
}

#[test]
fn kept_ownership_is_that_of_the_first_evaluation() {
    let (networks, size) = (BySize::built_in(), Size::of(9, 13).unwrap());
    let mut game = Game::new(size, Komi::STANDARD);
    game.play(Color::Black, size.point(2, 3).unwrap().into()).unwrap();
    let position = game.position(Color::White);
    // Each seed has its own symmetry, so a second evaluation would show.
    let largest_difference = |keeps_ownership| {
        let cache = Cache::new(1 << 20).unwrap();
        let mut evaluator = NetEvaluator::new(networks.on(size), Some(&cache), size);
        evaluator.keeps_ownership = keeps_ownership;
        let [first, later @ ..] = [0, 1, 2, 3].map(|seed| {
            let mut sum = OwnershipSum::new();
            evaluator.evaluate(
                &position,
                Request { priors: None, ownership: Some(&mut sum) },
                &mut Random::new(seed, 0),
            );
            sum.mean(size)
        });
        let differences =
            later.iter().flat_map(|later| size.points().map(|point| (first[point] - later[point]).abs()));
        differences.fold(0.0, f32::max)
    };
    assert!(largest_difference(true) < 0.005 && largest_difference(false) > 0.02);
}
