//! What the network says without a search, in the formats of KataGo and Leela Zero.

use crate::eval::{Forecast, Look};
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::protocol::katago::figures::{NOT_PREDICTED, policy};
use crate::rules::{Color, Size, Symmetry};

/// The numbers of the symmetries that a word stands for.
fn symmetries(args: &mut Args) -> Result<Vec<usize>, Failure> {
    args.read("symmetry (0 to 7, or all)", |word| match word.parse() {
        Ok(number) => (number < Symmetry::ALL.len()).then(|| vec![number]),
        Err(_) => word.eq_ignore_ascii_case("all").then(|| (0..Symmetry::ALL.len()).collect()),
    })
}

fn rows(size: Size, cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> = cells.take(size.area()).collect();
    Vec::from_iter(cells.chunks(size.lines()).map(|row| row.join(" "))).join("\n")
}

pub fn raw_nn(session: &mut Session, args: &mut Args) -> Reply {
    let (game, size) = (session.engine.game(), session.engine.game().size());
    let color = args.take(Color::parse).unwrap_or(game.to_move());
    let numbers = symmetries(args)?;
    // KataGo's optimism, for a second policy that tengen does not have.
    args.last(|args| {
        Ok(args.take(|word| word.parse::<f32>().ok().filter(|share| (0.0..=1.0).contains(share))))
    })?;
    let describe = |number: usize| {
        let Look { forecast: Forecast { value, spread, .. }, priors, ownership } =
            session.engine.look(color, Symmetry::ALL[number], None);
        let (win, lead) = (value.win_of(Color::White), value.lead_of(Color::White));
        let policy = policy(game, color, &priors);
        let prior = |prior: &Option<f32>| prior.map_or("     NAN".into(), |prior| format!("{prior:.6}"));
        [
            format!("symmetry {number}\nwhiteWin {win:.6}\nwhiteLoss {:.6}\nnoResult 0.000000", 1.0 - win),
            format!("whiteLead {lead:.3}\nwhiteScoreSelfplay {lead:.3}"),
            format!("whiteScoreSelfplaySq {:.3}", lead * lead + spread * spread),
            format!("varTimeLeft {NOT_PREDICTED:.3}"),
            format!("shorttermWinlossError {NOT_PREDICTED:.3}\nshorttermScoreError {NOT_PREDICTED:.3}"),
            format!(
                "policy\n{}\npolicyPass {}",
                rows(size, policy.iter().map(prior)),
                prior(&policy[size.area()])
            ),
            format!(
                "whiteOwnership\n{}",
                rows(size, size.points().map(|point| format!("{:.6}", -ownership[point])))
            ),
        ]
        .join("\n")
    };
    Ok(Vec::from_iter(numbers.into_iter().map(describe)).join("\n"))
}

/// The priors in thousandths, and the mover's win rate.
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
            "\n{}\npass: {}\nwinrate: {:.6}",
            rows(size, policy.iter().map(|prior| format!("{:3}", thousandths(prior)))),
            thousandths(&policy[size.area()]),
            look.forecast.value.win_of(game.to_move()),
        )
    };
    Ok(views.into_iter().map(describe).collect())
}
