//! The commands that load and save records, and how they read a file name.

use std::path::Path;

use crate::protocol::gtp::args::invalid;
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::records;
use crate::system::files;

/// The arguments of a file command, without any comment. A `#` between quotes is part of the name.
enum Named<'a> {
    /// The name, and what follows it.
    Quoted(&'a str, &'a str),
    Plain(&'a str),
}

fn named(text: &str) -> Result<Named<'_>, Failure> {
    if let Some(inner) = text.strip_prefix('"') {
        let closes = |&at: &usize| inner[at + 1..].chars().next().is_none_or(|c| c == ' ' || c == '#');
        let end = inner.match_indices('"').map(|(at, _)| at).find(closes);
        let end = end.ok_or("syntax error: unclosed quote")?;
        return Ok(Named::Quoted(
            &inner[..end],
            inner[end + 1..].split('#').next().unwrap_or_default().trim(),
        ));
    }
    let Some((name, comment)) = text.split_once('#') else { return Ok(Named::Plain(text)) };
    let is_record =
        |text: &str| records::EXTENSIONS.iter().any(|end| text.to_lowercase().contains(&format!(".{end}")));
    if !name.is_empty() && !is_record(name) && (!name.ends_with(' ') || is_record(comment)) {
        return Err("syntax error: # starts a comment, so a file name with it needs double quotes".into());
    }
    Ok(Named::Plain(name.trim_end()))
}

fn move_number(word: &str) -> Option<usize> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
}

pub fn loadsgf(session: &mut Session, args: &mut Args) -> Reply {
    let (name, before) = match named(args.rest())? {
        Named::Plain("") => return Err("syntax error: missing file name".into()),
        Named::Quoted(name, rest) => (name, move_number(rest).ok_or_else(|| invalid("move number", rest))?),
        // A name may hold spaces, so a last word is the move number only if the whole is no file.
        Named::Plain(text) => text
            .rsplit_once(' ')
            .and_then(|(name, word)| Some((name.trim_end(), move_number(word)?)))
            .filter(|_| !Path::new(text).is_file())
            .unwrap_or((text, usize::MAX)),
    };
    let refused = |cause| format!("cannot load file: {cause}");
    let record = records::Record::open(Path::new(name)).map_err(refused)?;
    let mut game = record.game(Some(before), session.engine.game().komi).map_err(refused)?;
    game.rules = session.rules.unwrap_or(game.rules);
    session.loaded = Some(records::Loaded::new(record, before, game.clone()));
    session.engine.new_game(game);
    Ok(session.engine.game().to_move().name().into())
}

pub fn printsgf(session: &mut Session, args: &mut Args) -> Reply {
    let (game, loaded) = (session.engine.game(), session.loaded.as_ref());
    let game_alone = || records::write(game, &records::Info::default());
    let name = match named(args.rest())? {
        Named::Plain("" | "-") => {
            return Ok(loaded.and_then(|loaded| loaded.reply(game)).unwrap_or_else(game_alone));
        }
        Named::Plain(name) | Named::Quoted(name, "") => name,
        Named::Quoted(_, extra) => return Err(invalid("extra argument", extra)),
    };
    // Every invalid byte has become this character, so different names could mean the same file.
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("cannot write file: its name is not UTF-8".into());
    }
    let record = loaded.and_then(|loaded| loaded.file(game)).unwrap_or_else(|| (game_alone() + "\n").into());
    files::replace(Path::new(name), &record).map_err(|cause| format!("cannot write file: {cause}"))?;
    Ok(String::new())
}
