//! Commands for the end of a game, which list the dead stones, count, and agree on the result.

use crate::engine::{Agreement, Status};
use crate::protocol::gtp::{Args, Reply, Session};
use crate::rules::{Color, Count, Counting, PointSet};
use crate::tactics::groups;

/// GTP has no word for a game without a result, so that is given as a draw, as KataGo does.
pub fn final_score(session: &mut Session, _: &mut Args) -> Reply {
    if session.engine.game().has_no_result() {
        return Ok("0".into());
    }
    Ok(session.engine.count().score().to_string())
}

/// Lists the stones that have a status, with each chain on a line of its own.
pub fn final_status_list(session: &mut Session, args: &mut Args) -> Reply {
    let read = |word: &str| match word.to_lowercase().as_str() {
        "alive" => Some(Status::Alive),
        "seki" => Some(Status::Seki),
        "dead" => Some(Status::Dead),
        _ => None,
    };
    let status = args.last(|args| args.read("status (alive, seki or dead)", read))?;
    let judgement = session.engine.judge();
    let board = session.engine.game().board();
    let mut chains = Color::BOTH.map(|color| groups::chains(board, color)).concat();
    chains.retain(|&(stone, _)| judgement.status(stone) == status);
    chains.sort_by_key(|&(stone, _)| stone);
    Ok(chains.iter().map(|(_, chain)| board.size().names(chain.iter())).collect::<Vec<_>>().join("\n"))
}

pub fn count(session: &mut Session, _: &mut Args) -> Reply {
    let count = session.engine.count();
    let tax = |color| match count.tax[color] {
        0 => String::new(),
        points => format!(" - group tax {points}"),
    };
    let mut lines = Vec::from(Color::BOTH.map(|color| {
        let (stones, territory, prisoners) =
            (count.stones[color], count.territory[color], count.prisoners[color]);
        let sum = match count.counting {
            Counting::Area => format!("stones {stones} + territory {territory}"),
            Counting::Territory => format!("territory {territory} + prisoners {prisoners}"),
        };
        format!("{}: {sum}{} = {}", color.name(), tax(color), count.points(color))
    }));
    lines.extend([format!("neutral: {}", count.neutral), format!("komi: {}", count.komi)]);
    if count.compensation > 0 {
        lines.push(format!("handicap compensation: {}", count.compensation));
    }
    lines.extend(count.button.map(|color| format!("button: {}", color.name())));
    lines.push(format!("result: {}", count.score()));
    if count.counting == Counting::Area {
        let other = Count { counting: Counting::Territory, compensation: 0, button: None, ..count.clone() };
        let [black, white] = Color::BOTH.map(|color| {
            format!("{} {} + {}{}", color.name(), other.territory[color], other.prisoners[color], tax(color))
        });
        lines.push(format!("by territory + prisoners: {black}, {white}, result {}", other.score()));
    }
    Ok(lines.join("\n"))
}

pub fn agree(session: &mut Session, args: &mut Args) -> Reply {
    let board = session.engine.game().board();
    let named: Vec<_> = args.all(Args::point)?;
    if let Some(&point) = named.iter().find(|&&point| board.is_empty(point)) {
        return Err(format!("no stone on {}", board.size().name(point)).into());
    }
    let dead = groups::whole_chains(board, &PointSet::from_iter(named));
    Ok(match session.engine.agree(&dead).map_err(|cause| cause.to_string())? {
        Agreement::Agreed(score) => format!("agreed {score}"),
        Agreement::Resume => "resume".into(),
    })
}
