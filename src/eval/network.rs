//! Evaluates a leaf with one of tengen's own networks, seen through a random symmetry.

use super::entry::{Entry, Owners};
use super::{Cache, Evaluator, Random, Request, Value, add_suicides, referee, softmax};
use crate::net::{Network, Scratch};
use crate::rules::{Move, Point, Position, Size, Symmetry, key_of_moves, mix};

const POLICY_TEMPERATURE: f32 = 1.05;

pub struct NetEvaluator<'a> {
    network: &'a Network,
    cache: Option<&'a Cache>,
    scratch: Box<Scratch>,
    legal: Vec<Move>,
    spread: f32,
    pub temperature: f32,
    /// Whether the cache gets the ownership of every answer, so that a later request for it needs no evaluation.
    pub keeps_ownership: bool,
}

impl<'a> NetEvaluator<'a> {
    pub fn new(network: &'a Network, cache: Option<&'a Cache>, size: Size) -> Self {
        Self {
            network,
            cache,
            scratch: Scratch::new(size),
            legal: Vec::with_capacity(size.area() + 1),
            spread: 0.0,
            temperature: POLICY_TEMPERATURE,
            keeps_ownership: false,
        }
    }
}

impl Evaluator for NetEvaluator<'_> {
    fn evaluate(&mut self, position: &Position, mut request: Request, random: &mut Random) -> Value {
        let (board, mover) = (&position.board, position.to_move);
        let size = board.size();
        self.legal.clear();
        self.legal.extend(position.placeable_points().map(Move::Play).chain([Move::Pass]));
        // The key leaves out the last moves, so that transpositions meet. It covers the moves that a ko bans.
        let legal = key_of_moves(self.legal.iter().copied());
        let key =
            position.key() ^ mix(legal ^ u64::from(self.network.weights.checksum)) ^ referee::key(position);
        let known = self.cache.and_then(|cache| {
            let entry = Entry::recall(cache, key, size)?;
            if let Some(ownership) = &mut request.ownership {
                let owners = Owners::recall(cache, key, size)?;
                ownership.add(size, |point| owners.at(size.ordinal(point.into())));
            }
            Some(entry)
        });
        let entry = known.unwrap_or_else(|| {
            let symmetry = Symmetry::ALL[random.below(8)];
            let output = self.network.run(position, symmetry, &mut self.scratch);
            let seen_at = |mv| symmetry.ordinal(size, mv);
            let owner = |point: Point| mover.sign() * output.ownership[seen_at(point.into())];
            if let Some(ownership) = request.ownership {
                ownership.add(size, owner);
            }
            if let Some(cache) = self.cache.filter(|_| self.keeps_ownership) {
                Owners::new(size.points().map(owner)).store(cache, key, size);
            }
            let logits = self.legal.iter().map(|&mv| (size.ordinal(mv), output.policy[seen_at(mv)]));
            let [win, lead] = referee::overrule(position, output, seen_at);
            let entry = Entry::new(win, lead, output.spread, logits);
            self.cache.inspect(|cache| entry.store(cache, key, size));
            entry
        });
        if let Some(priors) = request.priors {
            priors.extend(self.legal.iter().map(|&mv| (mv, entry.logit(size.ordinal(mv)))));
            softmax(priors, self.temperature);
            add_suicides(position, priors);
        }
        let [win, lead] = entry.win_and_lead();
        self.spread = entry.spread();
        Value::of(mover, win, lead)
    }

    fn spread(&self) -> f32 {
        self.spread
    }
}
