//! What searches can share: the networks, the threads and a cache. It makes the evaluator for each [`Method`].

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::networks::Networks;
use crate::eval::{
    Cache, Evaluator, Forecast, HeadStart, Look, Method, ModelEvaluator, ModelFile, ModelOptions,
    NetEvaluator, PlayoutEvaluator, Priors, Random, Request,
};
use crate::rules::{Position, Symmetry};
use crate::search::tuning;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot reserve that much memory")]
    Memory,
    #[error("cannot start the search threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// A search holds its threads until it ends, so the pool needs enough for all searches that run at the same
/// time. Sharing a cache saves work, but lets one search show in another's result.
#[derive(Clone)]
pub struct Resources {
    pub networks: Arc<Networks>,
    pub pool: Arc<ThreadPool>,
    pub cache: Arc<Cache>,
}

/// What an evaluator is wanted for.
#[derive(Clone, Copy)]
pub struct Purpose<'a> {
    pub method: Method,
    /// The position at the root. A model treats it, and its side to move, differently from those below.
    pub root: &'a Position,
    pub model: ModelOptions,
    /// The most threads that may share one evaluation of a model.
    pub threads: usize,
    /// Whether it will be asked for ownership.
    pub ownership: bool,
}

impl Resources {
    pub fn new(networks: Arc<Networks>, threads: usize, cache_bytes: usize) -> Result<Self, StartError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self { networks, pool: pool.into(), cache: new_cache(cache_bytes)? })
    }

    pub fn with_own_cache(&self, bytes: usize) -> Result<Self, StartError> {
        Ok(Self { cache: new_cache(bytes)?, ..self.clone() })
    }

    pub fn evaluator(&self, purpose: Purpose) -> Box<dyn Evaluator + '_> {
        self.evaluator_with(Some(&self.cache), purpose)
    }

    pub(super) fn evaluator_with<'a>(
        &'a self,
        cache: Option<&'a Cache>,
        purpose: Purpose,
    ) -> Box<dyn Evaluator + 'a> {
        let (networks, size) = (&*self.networks, purpose.root.board.size());
        match (purpose.method, &networks.model) {
            (Method::Playouts, _) => Box::new(PlayoutEvaluator::new(size)),
            (Method::RatedNetwork, _) => Box::new(NetEvaluator::new(networks.rated(size), cache, size)),
            (Method::Network, _) => {
                let mut evaluator = NetEvaluator::new(networks.own.on(size), cache, size);
                (evaluator.temperature, evaluator.keeps_ownership) =
                    (tuning().temperature, purpose.ownership);
                match purpose.model.head_start {
                    0 => Box::new(evaluator),
                    points => Box::new(HeadStart { network: evaluator, points }),
                }
            }
            (Method::Model, Some(file)) => Box::new(self.model_evaluator(file, cache, purpose)),
            (Method::Model, None) => {
                unreachable!("`Networks::available` gives this method only with a model")
            }
        }
    }

    fn model_evaluator<'a>(
        &'a self,
        file: &'a ModelFile,
        cache: Option<&'a Cache>,
        purpose: Purpose,
    ) -> ModelEvaluator<'a> {
        let threads = purpose.threads.min(self.pool.current_num_threads());
        ModelEvaluator::new(file, cache, purpose.model, purpose.root, (&self.pool, threads))
    }

    /// What the strongest network says of the root in one symmetry, whatever the method.
    pub fn look(&self, purpose: Purpose, symmetry: Symmetry) -> Look {
        match &self.networks.model {
            Some(file) => self.model_evaluator(file, None, purpose).look(purpose.root, symmetry),
            None => Look::new(self.networks.own.on(purpose.root.board.size()), purpose.root, symmetry),
        }
    }

    /// What the human model says of the root in one symmetry. `None` without that model or without a profile.
    pub fn human_look(&self, purpose: Purpose, symmetry: Symmetry) -> Option<Look> {
        Some(self.human_evaluator(purpose)?.look(purpose.root, symmetry))
    }

    /// How likely people of the profile are to play each move at the root, and how their game would end.
    pub fn human_opinion(&self, purpose: Purpose, seed: u64) -> Option<(Priors, Forecast)> {
        let mut priors = Priors::new();
        let request = Request { priors: Some(&mut priors), ownership: None };
        let mut evaluator = self.human_evaluator(purpose)?;
        evaluator.evaluate(purpose.root, request, &mut Random::new(seed, 0));
        Some((priors, evaluator.forecast()?))
    }

    fn human_evaluator(&self, purpose: Purpose) -> Option<ModelEvaluator<'_>> {
        let file = self.networks.human.as_ref().filter(|_| purpose.model.human_profile.is_some())?;
        Some(self.model_evaluator(file, Some(&self.cache), purpose))
    }
}

fn new_cache(bytes: usize) -> Result<Arc<Cache>, StartError> {
    Cache::new(bytes).map(Arc::new).ok_or(StartError::Memory)
}
