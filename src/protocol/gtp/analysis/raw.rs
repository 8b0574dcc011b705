//! The commands that show one evaluation by a network, without a search, as KataGo and Leela Zero print it.

use crate::eval::{Forecast, Look};
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::protocol::katago::figures::{policy, uncertainties};
use crate::rules::{Color, Game, Size, Symmetry};

/// Reads a symmetry's number or `all`, and returns the numbers that are meant. They are numbered as in KataGo.
fn symmetries(args: &mut Args) -> Result<Vec<usize>, Failure> {
    args.read("symmetry (0 to 7, or all)", |word| match word.parse() {
        Ok(number) => (number < Symmetry::ALL.len()).then(|| vec![number]),
        Err(_) => word.eq_ignore_ascii_case("all").then(|| (0..Symmetry::ALL.len()).collect()),
    })
}

/// Lays out the first cells as a board, with `end` after each row.
fn rows(size: Size, cells: impl Iterator<Item = String>, end: &str) -> String {
    let cells: Vec<String> = cells.take(size.area()).collect();
    cells.chunks(size.columns()).map(|row| row.join(" ") + end).collect()
}

/// One evaluation in KataGo's format, to the digit and the space. The human model has other lines for the score.
fn describe(game: &Game, mover: Color, symmetry: usize, look: &Look, is_human: bool) -> String {
    let Forecast { value, score, spread, no_result, .. } = look.forecast;
    // In `value`, a game without a result counts as half a win for each side.
    let [loss, win] = Color::BOTH.map(|color| (value.win_of(color) - no_result / 2.0).max(0.0));
    let (lead, score, square) = (value.lead_of(Color::White), -score, score * score + spread * spread);
    let [value_error, score_error, time_left] = uncertainties(look.forecast, 1.0);
    let scores = if is_human {
        format!("whiteScore {score:.3}\nwhiteScoreSq {square:.3}")
    } else {
        format!(
            "whiteLead {lead:.3}\nwhiteScoreSelfplay {score:.3}\nwhiteScoreSelfplaySq {square:.3}\n\
             varTimeLeft {time_left:.3}"
        )
    };
    let (size, policy) = (game.size(), policy(game, mover, &look.priors));
    let prior = |prior: &Option<f32>| prior.map_or("    NAN".into(), |prior| format!("{prior:.6}"));
    format!(
        "symmetry {symmetry}\nwhiteWin {win:.6}\nwhiteLoss {loss:.6}\nnoResult {no_result:.6}\n{scores}\n\
         shorttermWinlossError {value_error:.3}\nshorttermScoreError {score_error:.3}\n\
         policy\n{}policyPass {} \nwhiteOwnership\n{}",
        rows(size, policy.iter().map(prior), " \n"),
        prior(&policy[size.area()]),
        rows(size, size.points().map(|point| format!("{:.7}", -look.ownership[point])), " \n"),
    )
}

/// KataGo puts an empty line between the symmetries of `all`. tengen does not, because that ends a GTP reply.
fn joined(descriptions: impl Iterator<Item = Reply>) -> Reply {
    Ok(descriptions.collect::<Result<String, _>>()?.trim_end().into())
}

pub fn raw_nn(session: &mut Session, args: &mut Args) -> Reply {
    let (engine, game) = (&session.engine, session.engine.game());
    let (color, numbers) = (args.take(Color::parse).unwrap_or(game.to_move()), symmetries(args)?);
    let share = |word: &str| word.parse::<f32>().ok().filter(|share| (0.0..=1.0).contains(share));
    let optimism = args.last(|args| Ok(args.take(share)))?;
    joined(numbers.into_iter().map(|number| {
        Ok(describe(game, color, number, &engine.look(color, Symmetry::ALL[number], optimism), false))
    }))
}

pub fn raw_human_nn(session: &mut Session, args: &mut Args) -> Reply {
    let (engine, game) = (&session.engine, session.engine.game());
    let (color, numbers) = (args.take(Color::parse).unwrap_or(game.to_move()), args.last(symmetries)?);
    engine.resources().networks.human.as_ref().ok_or("no human model: start tengen gtp with -human-model")?;
    joined(numbers.into_iter().map(|number| {
        let look = engine.human_look(color, Symmetry::ALL[number]).ok_or("no profile: set humanSLProfile")?;
        Ok(describe(game, color, number, &look, true))
    }))
}

/// Leela Zero's map of the priors in thousandths, with the mover's win rate.
pub fn heatmap(session: &mut Session, args: &mut Args) -> Reply {
    let views: Vec<&[Symmetry]> = args.last(|args| {
        Ok(if args.is_empty() {
            vec![&Symmetry::ALL[..1]]
        } else if args.take_if(|word| word == "average" || word == "avg").is_some() {
            vec![&Symmetry::ALL[..]]
        } else {
            symmetries(args)?.into_iter().map(|number| &Symmetry::ALL[number..=number]).collect()
        })
    })?;
    let (game, size) = (session.engine.game(), session.engine.game().size());
    let describe = |symmetries: &[Symmetry]| {
        let looks = symmetries.iter().map(|&symmetry| session.engine.look(game.to_move(), symmetry, None));
        let look = Look::mean(size, looks).expect("each view has a symmetry");
        let policy = policy(game, game.to_move(), &look.priors);
        let thousandths = |prior: &Option<f32>| (1000.0 * prior.unwrap_or(0.0)).round();
        format!(
            "\n{}pass: {}\nwinrate: {:.6}",
            rows(size, policy.iter().map(|prior| format!("{:3}", thousandths(prior))), "\n"),
            thousandths(&policy[size.area()]),
            look.forecast.value.win_of(game.to_move()),
        )
    };
    Ok(views.into_iter().map(describe).collect())
}
