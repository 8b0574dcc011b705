//! Formats a search's report as the JSON reply that KataGo would send.

use serde_json::{Map, Value, json};

use super::query::Query;
use crate::engine::{self, Method, Purpose, Resources};
use crate::eval::{Forecast, Priors, Random, Request};
use crate::protocol::katago::figures::{Figure, View, policy, root_visits};
use crate::rules::{Board, Game, Point, Position, Size, Symmetry, mix};
use crate::search::{Candidate, Report, Territory};

/// What all replies on one turn have in common.
pub struct Subject<'a> {
    query: &'a Query,
    turn: usize,
    game: &'a Game,
    view: View,
    /// What tengen's own network says without a search. One of KataGo's puts that in the report instead.
    own_forecast: Option<Forecast>,
    human_forecast: Option<Forecast>,
    hashes: [String; 8],
}

/// Rounds to six significant digits. An `f32` holds no more, but would be printed with up to seventeen.
fn number(value: f32) -> Value {
    format!("{value:.5e}").parse::<f64>().map_or(Value::Null, |value| (value + 0.0).into())
}

/// Rounds values from -1 to 1 to four decimals, which keeps the long lists of ownership short.
fn shares(values: impl Iterator<Item = f32>) -> Value {
    values.map(|value| (f64::from(value) * 1e4).round() / 1e4 + 0.0).collect()
}

fn numbers(figures: impl Iterator<Item = Figure>) -> Map<String, Value> {
    figures.map(|(name, value)| (name.into(), number(value))).collect()
}

/// Hashes the stones, the player to move and the ko, as seen through `symmetry`. It has 128 bits, like KataGo's.
fn hash(position: &Position, symmetry: Symmetry) -> String {
    let (board, size): (&Board, Size) = (&position.board, position.board.size());
    let state = |point: Point| if point == board.ko() { 3 } else { board.cell(point) as u64 };
    let half = |salt: u64| {
        let start = mix(salt << 32 | u64::from(size.to_bits()) << 1 | position.to_move as u64);
        let place = |point: Point| symmetry.ordinal(size, point.into()) as u64;
        size.points().fold(start, |hash, point| hash ^ mix(!(salt << 32 | place(point) << 2 | state(point))))
    };
    format!("{:016X}{:016X}", half(1), half(2))
}

/// The reply for a turn that was terminated before its search began.
pub fn no_results(query: &Query, turn: usize) -> Value {
    json!({"id": query.id, "isDuringSearch": false, "noResults": true, "turnNumber": turn})
}

impl<'a> Subject<'a> {
    pub fn new(
        query: &'a Query,
        turn: usize,
        game: &'a Game,
        search: &engine::Query,
        resources: &Resources,
    ) -> Self {
        let (position, purpose) = (search.position, search.purpose());
        // The search's seed gives the search's symmetry, so the two agree even when the cache cannot help.
        let own_forecast = (search.method != Method::Model).then(|| {
            let mut network = resources.evaluator(Purpose { method: Method::Network, ..purpose });
            let value = network.evaluate(position, Request::default(), &mut Random::new(search.seed, 0));
            Forecast::plain(value, network.spread())
        });
        let human_forecast = resources.human_opinion(purpose, search.seed).map(|(_, forecast)| forecast);
        let view = View::new(query.params.side, position.to_move);
        let hashes = Symmetry::ALL.map(|symmetry| hash(position, symmetry));
        Self { query, turn, game, view, own_forecast, human_forecast, hashes }
    }

    pub fn reply(&self, report: &Report, is_during_search: bool) -> String {
        let tried = report.candidates.iter().filter(|candidate| candidate.visits > 0);
        let mut reply = Map::from_iter([
            ("id".into(), self.query.id.as_str().into()),
            ("turnNumber".into(), self.turn.into()),
            ("isDuringSearch".into(), is_during_search.into()),
            ("rootInfo".into(), self.root(report)),
            (
                "moveInfos".into(),
                tried
                    .enumerate()
                    .map(|(order, candidate)| self.candidate(report, order, candidate))
                    .collect(),
            ),
        ]);
        self.add_territory(&mut reply, self.query.extras.ownership, report.territory.as_deref());
        let policies = [("policy", Some(&report.priors)), ("humanPolicy", report.human_priors.as_ref())];
        for (name, priors) in policies {
            if let Some(priors) = priors.filter(|_| self.query.policy) {
                let priors = policy(self.game, report.mover, priors).into_iter();
                reply.insert(name.into(), priors.map(|prior| number(prior.unwrap_or(-1.0))).collect());
            }
        }
        Value::Object(reply).to_string()
    }

    fn root(&self, report: &Report) -> Value {
        let raw = report.raw.or(self.own_forecast).into_iter().flat_map(|raw| self.view.of_the_network(raw));
        let human = self.human_forecast.into_iter().flat_map(|human| self.view.of_the_human_model(human));
        let mut info = numbers(self.view.of_the_root(report).chain(raw).chain(human));
        // KataGo's root has this older name only over GTP.
        info.remove("scoreMean");
        info.insert("visits".into(), root_visits(report).into());
        info.insert("currentPlayer".into(), report.mover.letter().to_string().into());
        info.insert("thisHash".into(), self.hashes[0].as_str().into());
        info.insert("symHash".into(), self.hashes.iter().min().cloned().into());
        info.into()
    }

    fn candidate(&self, report: &Report, order: usize, candidate: &Candidate) -> Value {
        let (size, extras, weight) = (self.game.size(), &self.query.extras, candidate.details.weight);
        // A move that is safely better comes first even if it was searched less, and must get the highest value.
        let heaviest = || report.searched().map(|other| other.details.weight).fold(0.0, f32::max);
        let merit = if order == 0 && weight < heaviest() { heaviest() + 1.0 } else { weight };
        let weights = [("edgeWeight", weight), ("playSelectionValue", merit)];
        let no_result = extras.no_result.then_some(("noResultValue", candidate.details.no_result));
        let prior_in =
            |priors: &Priors| priors.iter().find(|(mv, _)| *mv == candidate.mv).map_or(0.0, |found| found.1);
        let human = report.human_priors.as_ref().map(|priors| ("humanPrior", prior_in(priors)));
        let mut info = numbers(self.view.of_a_move(candidate).chain(weights).chain(no_result).chain(human));
        info.extend(candidate.mirror_of.map(|mv| ("isSymmetryOf".into(), size.name(mv).into())));
        info.insert("move".into(), size.name(candidate.mv).into());
        info.insert("order".into(), order.into());
        info.insert("visits".into(), candidate.visits.into());
        info.insert("edgeVisits".into(), candidate.visits.into());
        info.insert("pv".into(), candidate.line.iter().map(|&mv| size.name(mv)).collect());
        for name in extras.line_visit_names() {
            info.insert(name.into(), candidate.line_visits.as_slice().into());
        }
        self.add_territory(&mut info, extras.moves_ownership, candidate.territory.as_deref());
        info.into()
    }

    fn add_territory(
        &self,
        fields: &mut Map<String, Value>,
        wanted: [bool; 2],
        territory: Option<&Territory>,
    ) {
        let (Some(territory), size) = (territory, self.game.size()) else { return };
        if wanted[0] {
            fields.insert(
                "ownership".into(),
                shares(territory.means(size).map(|owner| self.view.side.sign() * owner)),
            );
        }
        if wanted[1] {
            fields.insert("ownershipStdev".into(), shares(territory.deviations(size)));
        }
    }
}
