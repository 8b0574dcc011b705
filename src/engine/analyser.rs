//! Searches a position within limits, and returns a report. Any number of analysers can exist, each with its own tree.

use std::sync::Arc;

use super::networks::Networks;
use super::resources::{Purpose, Resources, StartError};
use crate::eval::{Method, ModelOptions};
use crate::rules::{Move, Position, Size};
use crate::search::{self, Bans, Focus, Job, Limits, Observer, Report, Tree};

/// What one search is to do.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub position: &'a Position,
    pub method: Method,
    pub model: ModelOptions,
    pub limits: Limits,
    pub seed: u64,
    /// The first moves that may be chosen. If it admits none, the search passes.
    pub admits: &'a (dyn Fn(Move) -> bool + Sync),
    pub focus: &'a Focus,
    /// Whether reports carry ownership.
    pub ownership: bool,
    /// The most threads to use.
    pub threads: usize,
}

impl<'a> Query<'a> {
    pub fn new(position: &'a Position, method: Method, limits: Limits, seed: u64) -> Self {
        let focus = const { &Focus::GAME };
        Self {
            position,
            method,
            model: ModelOptions::default(),
            limits,
            seed,
            admits: &|_| true,
            focus,
            ownership: false,
            threads: usize::MAX,
        }
    }

    /// What its evaluators are for.
    pub fn purpose(&self) -> Purpose<'a> {
        let Self { method, position: root, model, threads, ownership, .. } = *self;
        Purpose { method, root, model, threads, ownership }
    }
}

/// It keeps its tree as long as each position is the one before, or follows from it by a move or two.
pub struct Analyser {
    resources: Resources,
    tree: Tree,
    /// The evaluator that the values in the tree come from.
    source: Option<(Method, ModelOptions)>,
    /// The bans that have shaped the tree, if any. Their depths count from the root, so its key is kept too.
    bans: Option<(Bans, u64)>,
}

impl Analyser {
    /// An analyser that shares nothing but the networks.
    pub fn new(networks: Arc<Networks>, threads: usize, memory_mb: usize) -> Result<Self, StartError> {
        // The two sixteenths that are left cover the list of live nodes that compacting a tree needs.
        let sixteenth = memory_mb.saturating_mul(1 << 16);
        Self::sharing(Resources::new(networks, threads, sixteenth)?, sixteenth.saturating_mul(13))
    }

    pub fn sharing(resources: Resources, tree_bytes: usize) -> Result<Self, StartError> {
        Ok(Self {
            resources,
            tree: Tree::new(tree_bytes).ok_or(StartError::Memory)?,
            source: None,
            bans: None,
        })
    }

    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// Drops the tree and the cache, which makes the next search independent of all earlier ones.
    pub fn forget(&mut self) {
        self.tree.forget();
        self.resources.cache.clear();
    }

    /// Makes the next search start from nothing but the cache.
    pub fn forget_tree(&mut self) {
        self.tree.forget();
    }

    /// The size of a tree that holds a search of so many visits.
    pub fn bytes_for(visits: u64, size: Size) -> usize {
        // Each edge of a node takes a word, and the node and its head take a few more.
        usize::try_from(visits.saturating_add(8)).unwrap_or(usize::MAX).saturating_mul(8 * (size.area() + 28))
    }

    pub fn search(&mut self, query: Query, observer: &mut dyn Observer) -> Report {
        let Query { position, method, model, limits, seed, admits, focus, ownership, threads } = query;
        let source = Some((method, model.favoring(position.to_move)));
        let root = position.key() ^ position.history_key();
        let bans = (!focus.bans.is_empty()).then(|| (focus.bans.clone(), root));
        if self.source != source || self.bans != bans {
            self.tree.forget();
        }
        (self.source, self.bans) = (source, bans);
        let resources = &self.resources;
        let evaluator = &|| resources.evaluator(query.purpose());
        let human_priors = resources.human_opinion(query.purpose(), seed).map(|(priors, _)| priors);
        let human_priors = human_priors.as_ref();
        let threads = threads.min(resources.pool.current_num_threads());
        let job = Job {
            position,
            method,
            evaluator,
            admits,
            focus,
            limits,
            threads,
            seed,
            ownership,
            human_priors,
        };
        search::run(&resources.pool, &mut self.tree, &job, observer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, diagram};

    fn visits(analyser: &mut Analyser, position: &Position, method: Method, simulations: u64) -> u64 {
        let query = Query::new(position, method, Limits::of(simulations), 1);
        analyser.search(query, &mut ()).visits()
    }

    #[test]
    fn the_cache_tells_two_ko_bans_apart() {
        let start = diagram::game(
            ". . . . . . . . .
             . X O . . . . . .
             X O . O . . . . .
             . X O . . . . . .
             . . . . . . . . .
             . . . . . . X O .
             . . . . . X O . O
             . . . . . . X O .
             . . . . . . . . .",
        );
        let mut analyser = Analyser::new(Networks::built_in().into(), 1, 4).unwrap();
        let mut prior_of_g3 = |names: [&str; 3]| {
            let mut game = start.clone();
            names.iter().for_each(|name| {
                game.play(game.to_move(), diagram::point(start.board(), name).into()).unwrap()
            });
            let (position, g3) =
                (game.position(Color::White), Move::Play(diagram::point(start.board(), "G3")));
            let query = Query::new(&position, Method::RatedNetwork, Limits::of(1), 1);
            analyser.search(Query { admits: &|mv| mv == g3, ..query }, &mut ()).best().prior
        };
        prior_of_g3(["C7", "E5", "H3"]);
        // A move that the cached answer did not know of would get less than a millionth.
        assert!(prior_of_g3(["H3", "E5", "C7"]) > 1e-4);
    }

    #[test]
    fn each_keeps_its_own_tree_for_as_long_as_the_method_stays() {
        let position = diagram::game(&".".repeat(49)).position(Color::Black);
        let mut first = Analyser::new(Networks::built_in().into(), 1, 4).unwrap();
        let mut second = Analyser::sharing(first.resources().clone(), 1 << 20).unwrap();
        assert_eq!(visits(&mut first, &position, Method::Network, 30), 30);
        assert_eq!(visits(&mut second, &position, Method::Network, 4), 4);
        assert_eq!(visits(&mut first, &position, Method::Network, 5), 35);
        assert_eq!(visits(&mut first, &position, Method::RatedNetwork, 4), 4);
    }
}
