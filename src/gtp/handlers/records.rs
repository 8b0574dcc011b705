//! Loading and saving SGF.

use std::path::Path;

use crate::gtp::{Args, Reply, Session};
use crate::{files, sgf};

/// Some hosts and people put quotes around a name with spaces.
fn path(name: &str) -> &Path {
    Path::new(name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(name))
}

/// A name may hold spaces, so a last word is the move number only if the whole is no file.
fn file_and_move(text: &str) -> (&Path, Option<usize>) {
    match text.rsplit_once(' ') {
        Some((name, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) && !path(text).is_file() => {
            (path(name.trim_end()), number.parse().ok())
        }
        _ => (path(text), None),
    }
}

pub fn loadsgf(session: &mut Session, args: &mut Args) -> Reply {
    if args.is_empty() {
        return Err("syntax error: missing file name".into());
    }
    let (path, before) = file_and_move(args.rest());
    let mut game = sgf::load(path, before, session.engine.game().komi)
        .map_err(|cause| format!("cannot load file: {cause}"))?;
    game.rules = session.rules.unwrap_or(game.rules);
    session.engine.new_game(game);
    Ok(session.engine.game().to_move().name().into())
}

pub fn printsgf(session: &mut Session, args: &mut Args) -> Reply {
    let record = sgf::write(session.engine.game(), &sgf::Info::default());
    match args.rest() {
        "" | "-" => Ok(record),
        name => match files::replace(path(name), &(record + "\n")) {
            Ok(()) => Ok(String::new()),
            Err(cause) => Err(format!("cannot write file: {cause}").into()),
        },
    }
}
