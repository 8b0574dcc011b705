//! Formats a search's report as the JSON reply that KataGo would send.

use serde_json::{Map, Value, json};

use super::query::Query;
use crate::engine::{Method, ModelOptions, Purpose, Resources};
use crate::eval::{self, Random, Request};
use crate::protocol::katago::figures::{NOT_PREDICTED, View, policy, root_visits};
use crate::rules::{Board, Game, Point, Position, Size, Symmetry, mix};
use crate::search::{Candidate, Report, Territory};

/// What all replies on one turn have in common.
pub struct Subject<'a> {
    query: &'a Query,
    turn: usize,
    game: &'a Game,
    view: View,
    /// The network's own value, and the spread of its score.
    raw: (eval::Value, f32),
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

fn numbers(figures: impl Iterator<Item = (&'static str, f32)>) -> Map<String, Value> {
    figures.map(|(name, value)| (name.into(), number(value))).collect()
}

/// Hashes the stones, the player to move and the ko, as seen through `symmetry`. It has 128 bits, like KataGo's.
fn hash(position: &Position, symmetry: Symmetry) -> String {
    let (board, size): (&Board, Size) = (&position.board, position.board.size());
    let state = |point: Point| if point == board.ko() { 3 } else { board.cell(point) as u64 };
    let half = |salt: u64| {
        let start = mix(salt << 32 | (size.lines() as u64) << 1 | position.to_move as u64);
        let place = |point| size.ordinal(symmetry.apply(size, point).into()) as u64;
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
        position: &Position,
        resources: &Resources,
        seed: u64,
    ) -> Self {
        // With the search's seed it takes the same symmetry, so the two agree even when the cache cannot help.
        let mut network = resources.evaluator(Purpose {
            method: Method::Network,
            root: position,
            model: ModelOptions::default(),
            threads: 1,
        });
        let value = network.evaluate(position, Request::default(), &mut Random::new(seed, 0));
        let view = View::new(query.params.side, position.to_move);
        let hashes = Symmetry::ALL.map(|symmetry| hash(position, symmetry));
        Self { query, turn, game, view, raw: (value, network.spread()), hashes }
    }

    pub fn reply(&self, report: &Report, is_during_search: bool) -> String {
        let tried = report.candidates.iter().filter(|candidate| candidate.visits > 0);
        let most_visits = tried.clone().map(|candidate| candidate.visits).max().unwrap_or(0);
        let mut reply = Map::from_iter([
            ("id".into(), self.query.id.as_str().into()),
            ("turnNumber".into(), self.turn.into()),
            ("isDuringSearch".into(), is_during_search.into()),
            ("rootInfo".into(), self.root(report)),
            (
                "moveInfos".into(),
                tried
                    .enumerate()
                    .map(|(order, candidate)| self.candidate(order, candidate, most_visits))
                    .collect(),
            ),
        ]);
        self.add_territory(&mut reply, self.query.extras.ownership, report.territory.as_deref());
        if self.query.policy {
            let priors = policy(self.game, report.mover, &report.priors).into_iter();
            reply.insert("policy".into(), priors.map(|prior| number(prior.unwrap_or(-1.0))).collect());
        }
        Value::Object(reply).to_string()
    }

    fn root(&self, report: &Report) -> Value {
        let (side, (value, spread)) = (self.view.side, self.raw);
        let mut info = numbers(self.view.of_the_root(report).chain([
            ("rawWinrate", value.win_of(side)),
            ("rawLead", value.lead_of(side)),
            ("rawScoreSelfplay", value.lead_of(side)),
            ("rawScoreSelfplayStdev", spread),
            ("rawNoResultProb", 0.0),
            ("rawStWrError", NOT_PREDICTED),
            ("rawStScoreError", NOT_PREDICTED),
            ("rawVarTimeLeft", NOT_PREDICTED),
        ]));
        // Over GTP KataGo's root has this older name too, but not here.
        info.remove("scoreMean");
        info.insert("visits".into(), root_visits(report).into());
        info.insert("currentPlayer".into(), report.mover.letter().to_string().into());
        info.insert("thisHash".into(), self.hashes[0].as_str().into());
        info.insert("symHash".into(), self.hashes.iter().min().cloned().into());
        info.into()
    }

    fn candidate(&self, order: usize, candidate: &Candidate, most_visits: u64) -> Value {
        let (size, extras) = (self.game.size(), &self.query.extras);
        // Moves go by their visits, but a safely better one comes first with fewer.
        let merit =
            if order == 0 && candidate.visits < most_visits { most_visits + 1 } else { candidate.visits };
        let weights = [("edgeWeight", candidate.visits as f32), ("playSelectionValue", merit as f32)];
        let no_result = extras.no_result.then_some(("noResultValue", 0.0));
        let mut info = numbers(self.view.of_a_move(candidate).chain(weights).chain(no_result));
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
