//! Commands that ask about the board and change nothing.

use crate::protocol::gtp::{Args, Reply, Session};
use crate::rules::{Color, Move};

pub fn showboard(session: &mut Session, _: &mut Args) -> Reply {
    let game = session.engine.game();
    let prisoners = game.prisoners();
    Ok(format!(
        "\n{}\n{} to move, komi {}, captured by black (X) {}, by white (O) {}",
        crate::rules::draw(game, |_| None),
        game.to_move().name(),
        game.komi,
        prisoners[Color::Black],
        prisoners[Color::White],
    ))
}

pub fn is_legal(session: &mut Session, args: &mut Args) -> Reply {
    let (color, mv) = args.last(Args::colored_move)?;
    Ok(u8::from(session.engine.check(color, mv).is_ok()).to_string())
}

pub fn why(session: &mut Session, args: &mut Args) -> Reply {
    let (color, mv) = args.last(Args::colored_move)?;
    Ok(session.engine.check(color, mv).map_or_else(|reason| reason.to_string(), |()| "legal".into()))
}

pub fn all_legal(session: &mut Session, args: &mut Args) -> Reply {
    let (color, size) = (args.last(Args::color)?, session.engine.game().size());
    Ok(size.names(size.points().filter(|&point| session.engine.check(color, Move::Play(point)).is_ok())))
}

pub fn list_stones(session: &mut Session, args: &mut Args) -> Reply {
    let (color, board) = (args.last(Args::color)?, session.engine.game().board());
    Ok(board.size().names(board.stones(color)))
}
