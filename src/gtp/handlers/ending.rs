//! Dead stones, the count and the agreement on it.

use crate::engine::{Agreement, Status};
use crate::gtp::{Args, Reply, Session};
use crate::rules::{ByColor, Color, PointSet, Score};

pub fn final_score(session: &mut Session, _: &mut Args) -> Reply {
    Ok(session.engine.count().score().to_string())
}

/// One chain a line.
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
    let mut chains: Vec<PointSet> = board
        .heads()
        .filter(|&head| judgement.status(head) == status)
        .map(|head| board.chain(head).collect())
        .collect();
    chains.sort_by_key(|chain| chain.iter().next());
    Ok(chains.iter().map(|chain| board.size().names(chain.iter())).collect::<Vec<_>>().join("\n"))
}

pub fn count(session: &mut Session, _: &mut Args) -> Reply {
    let engine = &mut session.engine;
    let (count, dead) = (engine.count(), engine.judge().dead);
    let game = engine.game();
    let mut lines = Vec::from(Color::BOTH.map(|color| {
        let (stones, territory) = (count.stones[color], count.territory[color]);
        format!("{}: stones {stones} + territory {territory} = {}", color.name(), count.area(color))
    }));
    lines.extend([format!("neutral: {}", count.neutral), format!("komi: {}", game.komi)]);
    if engine.compensation() > 0 {
        lines.push(format!("handicap compensation: {}", engine.compensation()));
    }
    lines.push(format!("result: {}", count.score()));

    let captured = game.prisoners();
    let prisoners = ByColor::from_fn(|color| {
        captured[color] + game.board().stones(!color).filter(|&stone| dead.contains(stone)).count()
    });
    let points = ByColor::from_fn(|color| count.territory[color] + prisoners[color]);
    let [black, white] = Color::BOTH
        .map(|color| format!("{} {} + {}", color.name(), count.territory[color], prisoners[color]));
    lines.push(format!(
        "by territory + prisoners: {black}, {white}, result {}",
        Score::new(points, game.komi)
    ));
    Ok(lines.join("\n"))
}

pub fn agree(session: &mut Session, args: &mut Args) -> Reply {
    let board = session.engine.game().board();
    let mut dead = PointSet::default();
    for point in args.all(Args::point)? {
        board.stone(point).ok_or_else(|| format!("no stone on {}", board.size().name(point)))?;
        if !dead.contains(point) {
            dead.extend(board.chain(point));
        }
    }
    Ok(match session.engine.agree(&dead).map_err(|cause| cause.to_string())? {
        Agreement::Agreed(score) => format!("agreed {score}"),
        Agreement::Resume => "resume".into(),
    })
}

/// The board stays, since an adjourned game may go on.
pub fn game_over(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.stop_pondering();
    Ok(String::new())
}
