//! Commands that prepare a game: its size, komi, rules, handicap and set-up stones.

use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::rules::{Board, Game, Komi, NoLiberty, Point, PointMap, PointSet, Rules, Size, handicap};

/// Takes one side, or a width and a height with a space or a colon between them.
pub fn boardsize(session: &mut Session, args: &mut Args) -> Reply {
    let number = |word: &str| {
        let digits = word.trim_start_matches(['-', '+']);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| word.parse().unwrap_or(usize::MAX))
    };
    let pair = |word: &str| {
        word.split_once([':', 'x']).and_then(|(width, height)| number(width).zip(number(height)))
    };
    let (width, height) = args.last(|args| match args.take(pair) {
        Some(sides) => Ok(sides),
        None => args.read("size", number).map(|width| (width, args.take(number).unwrap_or(width))),
    })?;
    let Some(size) = Size::of(width, height) else {
        // GTP fixes the words of the reply, so only the log can name the limit.
        log::warn!("unacceptable size: each side has from 2 to 19 lines");
        return Err("unacceptable size".into());
    };
    session.clear(size);
    Ok(String::new())
}

pub fn clear_board(session: &mut Session, _: &mut Args) -> Reply {
    session.clear(session.engine.game().size());
    Ok(String::new())
}

pub fn komi(session: &mut Session, args: &mut Args) -> Reply {
    let komi = args.last(|args| args.read("komi (-1000 to 1000)", |word| word.parse::<Komi>().ok()))?;
    session.engine.set_komi(komi);
    Ok(String::new())
}

pub fn rules(session: &mut Session, args: &mut Args) -> Reply {
    let rules = args.last(|args| args.read("rules", |word| Rules::named(word).ok()))?;
    set_rules(session, rules)
}

/// Sets the rules for this game and the following ones.
pub fn set_rules(session: &mut Session, rules: Rules) -> Reply {
    session.rules = Some(rules);
    session.engine.set_rules(rules);
    Ok(String::new())
}

fn require_empty_board(session: &Session) -> Result<(), Failure> {
    let game = session.engine.game();
    if game.board().empties().len() == game.size().area() { Ok(()) } else { Err("board not empty".into()) }
}

fn place_handicap(session: &mut Session, points: &[Point]) -> Reply {
    let (size, komi) = (session.engine.game().size(), session.engine.game().komi);
    let stones: PointSet = points.iter().copied().collect();
    if stones.len() < points.len() {
        return Err("bad vertex list: a vertex is repeated".into());
    }
    let game = handicap::game(size, komi, &stones).filter(|_| stones.len() >= 2);
    session
        .engine
        .set_up(game.ok_or("bad vertex list: a handicap has at least 2 stones and leaves a point free")?);
    Ok(size.names(points.iter().copied()))
}

fn choose_handicap(
    session: &mut Session,
    args: &mut Args,
    places: fn(Size, usize) -> Option<Vec<Point>>,
) -> Reply {
    let stones = args.last(|args| args.read("number", |word| word.parse::<i64>().ok()))?;
    require_empty_board(session)?;
    let points = usize::try_from(stones).ok().and_then(|stones| places(session.engine.game().size(), stones));
    place_handicap(session, &points.ok_or("invalid handicap")?)
}

pub fn fixed_handicap(session: &mut Session, args: &mut Args) -> Reply {
    choose_handicap(session, args, handicap::fixed)
}

pub fn place_free_handicap(session: &mut Session, args: &mut Args) -> Reply {
    choose_handicap(session, args, handicap::free)
}

pub fn set_free_handicap(session: &mut Session, args: &mut Args) -> Reply {
    let points = args.all(Args::point).map_err(|cause| format!("bad vertex list: {cause}"))?;
    require_empty_board(session)?;
    place_handicap(session, &points).map(|_| String::new())
}

fn read_position(session: &Session, args: &mut Args) -> Result<Game, Failure> {
    let (size, komi) = (session.engine.game().size(), session.engine.game().komi);
    let mut stones = PointMap::new(None);
    for (color, point) in args.all(|args| Ok((args.color()?, args.point()?)))? {
        if stones[point].replace(color).is_some() {
            return Err(format!("illegal set-up: {} is repeated", size.name(point)).into());
        }
    }
    let no_liberty =
        |NoLiberty(point)| format!("illegal set-up: the chain at {} has no liberty", size.name(point));
    Ok(Game::from_board(Board::with_stones(size, |point| stones[point]).map_err(no_liberty)?, komi))
}

pub fn stones(session: &mut Session, args: &mut Args) -> Reply {
    let game = read_position(session, args)?;
    require_empty_board(session)?;
    session.engine.set_up(game);
    Ok(String::new())
}

pub fn position(session: &mut Session, args: &mut Args) -> Reply {
    let game = read_position(session, args)?;
    if game.setup().is_empty() {
        return clear_board(session, args);
    }
    session.engine.set_up(game);
    Ok(String::new())
}

pub fn player(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_to_move(args.last(Args::color)?);
    Ok(String::new())
}
