//! Evaluates leaves with one of KataGo's networks, each seen through a random symmetry.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::file::ModelFile;
use super::memory;
use super::options::ModelOptions;
use crate::eval::{Cache, Evaluator, Forecast, Look, Priors, Random, Request, Value, referee, softmax};
use crate::net::katago::{Input, InputOptions, Output, Workspace};
use crate::rules::{Color, Move, PointMap, PointSet, Position, Size, Symmetry};

/// A model can be sure of a pass that loses the game, so a search leaves the other moves some chance.
const HIGHEST_PASS_PRIOR: f32 = 0.95;
/// For a human model that runs as the main one and has been given no profile.
const STRONGEST_PROFILE: &str = "proyear_2023";

pub struct ModelEvaluator<'a> {
    file: &'a ModelFile,
    cache: Option<&'a Cache>,
    options: ModelOptions,
    /// Tells the root of the search from the positions below it.
    root: (u64, usize),
    size: Size,
    /// Its threads share an evaluation, so it must not be running a search itself.
    pool: &'a ThreadPool,
    threads: usize,
    workspace: Workspace,
    /// What `prepare` has worked out for the next calls of `evaluate`.
    prepared: VecDeque<Output>,
    last: Option<Forecast>,
}

fn moment(position: &Position) -> (u64, usize) {
    (position.key(), position.log.turns().len())
}

impl<'a> ModelEvaluator<'a> {
    pub fn new(
        file: &'a ModelFile,
        cache: Option<&'a Cache>,
        options: ModelOptions,
        root: &Position,
        (pool, threads): (&'a ThreadPool, usize),
    ) -> Self {
        Self {
            file,
            cache,
            options: options.favoring(root.to_move),
            root: moment(root),
            size: root.board.size(),
            pool,
            threads,
            workspace: Workspace::default(),
            prepared: VecDeque::new(),
            last: None,
        }
    }

    /// The model's own answer in one symmetry, with no cache and none of a search's care about passes.
    pub fn look(&mut self, position: &Position, symmetry: Symmetry) -> Look {
        let input = Input::new(position, Symmetry::IDENTITY, &self.plain_options(position));
        let output = self.run(&[(input, symmetry)]).remove(0);
        let (mut priors, mut ownership) = (Priors::new(), PointMap::new(0.0));
        self.fill_priors(position, &output, &mut priors);
        for (point, owner) in self.size.points().zip(&output.ownership) {
            ownership[point] = position.to_move.sign() * owner;
        }
        Look { forecast: forecast(&output, position.to_move), priors, ownership }
    }

    fn plain_options(&self, position: &Position) -> InputOptions {
        let model = self.file.model();
        let profile = || self.options.human_profile.or(STRONGEST_PROFILE.parse().ok());
        InputOptions {
            playout_doubling_advantage: self.options.advantage_of(position.to_move).into(),
            assumes_suicide: model.assumes_suicide,
            profile: model.is_human.then(profile).flatten(),
            ..InputOptions::default()
        }
    }

    /// The input for a search, not yet turned. At the root, and where two passes have ended the line, the model
    /// is not shown the passes. It then takes the dead stones for dead, as the players will.
    fn input(&self, position: &Position) -> Input {
        let conservative_pass = moment(position) == self.root || position.has_ended();
        let max_history =
            self.options.ignores_history.then(|| moment(position).1.saturating_sub(self.root.1));
        let options = InputOptions {
            conservative_pass,
            max_history,
            passing_hacks: true,
            ..self.plain_options(position)
        };
        Input::new(position, Symmetry::IDENTITY, &options)
    }

    /// Runs the model on each input as seen through its symmetry, and turns the outputs back.
    fn run(&mut self, views: &[(Input, Symmetry)]) -> Vec<Output> {
        let (model, size, threads, workspace) =
            (self.file.model(), self.size, self.threads, &mut self.workspace);
        let places =
            |symmetry: Symmetry| size.points().map(move |point| symmetry.ordinal(size, point.into()));
        let turned = |(input, symmetry): &(Input, Symmetry)| {
            let mut turned = input.clone();
            places(*symmetry).zip(&input.spatial).for_each(|(place, &planes)| turned.spatial[place] = planes);
            turned
        };
        let (inputs, started) = (Vec::from_iter(views.iter().map(turned)), Instant::now());
        let mut run = || model.run(&inputs, workspace, threads);
        let mut outputs = if threads > 1 { self.pool.install(run) } else { run() };
        self.file.note_cost(started.elapsed(), inputs.len() * size.area());
        for (output, &(_, symmetry)) in outputs.iter_mut().zip(views) {
            for list in [&mut output.policy, &mut output.optimistic_policy, &mut output.ownership] {
                let seen = list.clone();
                list.iter_mut().zip(places(symmetry)).for_each(|(number, place)| *number = seen[place]);
            }
        }
        outputs
    }

    fn fill_priors(&self, position: &Position, output: &Output, priors: &mut Priors) {
        let ModelOptions { optimism, root_optimism, policy_temperature, .. } = self.options;
        let optimism = if moment(position) == self.root { root_optimism } else { optimism };
        // Optimism would make the human model's moves less like people's, so KataGo too leaves it out.
        let optimism = if self.file.model().is_human { 0.0 } else { optimism };
        priors.extend(position.legal_moves().map(|mv| {
            let place = self.size.ordinal(mv);
            (mv, (1.0 - optimism) * output.policy[place] + optimism * output.optimistic_policy[place])
        }));
        softmax(priors, policy_temperature);
    }
}

/// The result if every stone on the board is alive.
fn exact_result(position: &Position) -> Forecast {
    Forecast::plain(referee::result(position, &PointSet::default()), 0.0)
}

fn forecast(output: &Output, mover: Color) -> Forecast {
    Forecast {
        value: Value::of(mover, output.win + output.no_result / 2.0, output.lead),
        score: mover.sign() * output.score_mean,
        spread: (output.score_mean_square - output.score_mean.powi(2)).max(0.0).sqrt(),
        no_result: output.no_result,
        uncertainty: output.uncertainty,
    }
}

fn limit_the_pass(priors: &mut Priors) {
    let Some(((_, pass), stones)) = priors.split_last_mut() else { return };
    if *pass > HIGHEST_PASS_PRIOR && !stones.is_empty() {
        let rest: f32 = stones.iter().map(|&(_, prior)| prior).sum();
        stones.iter_mut().for_each(|(_, prior)| *prior = *prior / rest * (1.0 - HIGHEST_PASS_PRIOR));
        *pass = HIGHEST_PASS_PRIOR;
    }
}

impl Evaluator for ModelEvaluator<'_> {
    fn evaluate(&mut self, position: &Position, request: Request, random: &mut Random) -> Value {
        if self.prepared.is_empty() {
            self.prepare(&[position], self.threads, random);
        }
        let output = self.prepared.pop_front().expect("it has just been prepared");
        if let Some(priors) = request.priors {
            self.fill_priors(position, &output, priors);
            limit_the_pass(priors);
        }
        if let Some(ownership) = request.ownership {
            let owner =
                |point| position.to_move.sign() * output.ownership[self.size.ordinal(Move::Play(point))];
            ownership.add(self.size, owner);
        }
        let is_counted =
            position.rules.counts_every_stone() && position.has_ended() && moment(position) != self.root;
        self.last
            .insert(if is_counted { exact_result(position) } else { forecast(&output, position.to_move) })
            .value
    }

    fn spread(&self) -> f32 {
        self.last.map_or(0.0, |forecast| forecast.spread)
    }

    fn forecast(&self) -> Option<Forecast> {
        self.last
    }

    fn best_batch(&self) -> usize {
        self.file.model().best_batch(self.size)
    }

    fn cost(&self) -> Duration {
        self.file.cost(self.size)
    }

    fn prepare(&mut self, positions: &[&Position], threads: usize, random: &mut Random) {
        self.threads = threads;
        let (mut answers, mut unknown) = (Vec::new(), Vec::new());
        for position in positions {
            let input = self.input(position);
            let key = memory::key(self.file.model(), &input);
            let known = if self.options.root_symmetries > 1 && moment(position) == self.root {
                let symmetries = Symmetry::ALL.into_iter().cycle().skip(random.below(8));
                let views =
                    symmetries.take(self.options.root_symmetries.into()).map(|turn| (input.clone(), turn));
                Some(Output::mean(&self.run(&Vec::from_iter(views))))
            } else {
                self.cache.and_then(|cache| memory::recall(cache, key, self.size.area()))
            };
            if known.is_none() {
                unknown.push((input, Symmetry::ALL[random.below(8)]));
            }
            answers.push((key, known));
        }
        let mut fresh = if unknown.is_empty() { Vec::new() } else { self.run(&unknown) }.into_iter();
        for (key, known) in answers {
            let store =
                |output: &Output| self.cache.into_iter().for_each(|cache| memory::store(cache, key, output));
            self.prepared.extend(known.or_else(|| fresh.next().inspect(store)));
        }
    }
}
