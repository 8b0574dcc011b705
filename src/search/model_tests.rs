//! The search for KataGo's networks, with an evaluator whose answers are known.

use super::*;
use crate::eval::{Evaluator, Forecast, Request, Value};
use crate::net::katago::Uncertainty;
use crate::rules::{Color, Game, Komi, Move, Position, Size};

/// Likes all moves equally, and takes its forecast from who has a stone on the `prize`.
struct Oracle {
    forecast: fn(Option<Color>) -> Forecast,
    last: Option<Forecast>,
}

fn prize(size: Size) -> Move {
    size.points().nth(1).unwrap().into()
}

impl Evaluator for Oracle {
    fn evaluate(&mut self, position: &Position, request: Request, _: &mut Random) -> Value {
        if let Some(priors) = request.priors {
            let moves = Vec::from_iter(position.legal_moves());
            priors.extend(moves.iter().map(|&mv| (mv, 1.0 / moves.len() as f32)));
        }
        let owner = prize(position.board.size()).point().and_then(|point| position.board.stone(point));
        self.last.insert((self.forecast)(owner)).value
    }

    fn forecast(&self) -> Option<Forecast> {
        self.last
    }

    fn best_batch(&self) -> usize {
        4
    }
}

fn search(mover: Color, threads: usize, forecast: fn(Option<Color>) -> Forecast) -> Report {
    // A stone of each colour, so that the position has no symmetry.
    let mut game = Game::new(Size::new(4).unwrap(), Komi::STANDARD);
    for (color, name) in [(mover, "A1"), (!mover, "C1")] {
        game.play(color, game.size().parse_move(name).unwrap()).unwrap();
    }
    let (position, evaluator) =
        (&game.position(mover), &|| -> Box<dyn Evaluator> { Box::new(Oracle { forecast, last: None }) });
    let job = Job { threads, ..Job::plain(position, Method::Model, evaluator, 1500) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    run(&pool, &mut Tree::new(4 << 20).unwrap(), &job, &mut ())
}

fn sign(owner: Option<Color>) -> f32 {
    owner.map_or(0.0, Color::sign)
}

#[test]
fn either_side_plays_for_the_win_and_in_a_decided_game_for_points() {
    let wins = |owner| Forecast::plain(Value { win: 0.5 + 0.4 * sign(owner), lead: 0.0 }, 1.0);
    let gains = |owner| Forecast::plain(Value { win: 1.0, lead: 20.0 + 5.0 * sign(owner) }, 1.0);
    for (mover, threads) in [(Color::Black, 1), (Color::White, 1), (Color::White, 3)] {
        for forecast in [wins, gains] {
            let report = search(mover, threads, forecast);
            assert_eq!((report.best().mv, report.visits()), (prize(Size::new(4).unwrap()), 1500));
        }
    }
}

#[test]
fn an_evaluation_weighs_more_the_surer_it_is() {
    fn with_error(value_error: f32) -> Forecast {
        let uncertainty = Some(Uncertainty { time_left: 0.0, value_error, score_error: 0.0 });
        Forecast { uncertainty, no_result: 0.25, ..Forecast::plain(Value { win: 0.5, lead: 0.0 }, 1.0) }
    }
    let details = |forecast| search(Color::Black, 1, forecast).details;
    let (sure, unsure) = (details(|_| with_error(0.0)), details(|_| with_error(1.0)));
    assert!((sure.weight / 1501.0 - 8.0).abs() < 0.01 && unsure.weight < 1501.0 / 4.0, "{sure:?} {unsure:?}");
    assert!((0.2..0.26).contains(&sure.no_result), "{sure:?}");
}
