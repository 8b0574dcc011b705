//! The Go Text Protocol: a loop that reads commands and dispatches them to the engine.

mod analysis;
mod args;
mod commands;
mod gogui;
mod handlers;
mod input;
mod start;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};

pub use self::start::{Serve, ServeAsKataGo};

use self::args::Args;
use self::input::{Input, Line, MAX_LINE_BYTES};
use crate::engine::Engine;
use crate::protocol::katago::Params;
use crate::rules::{Game, Rules, Size};

/// The text after `?`.
type Failure = std::borrow::Cow<'static, str>;
/// The text after `=`, which must hold no empty line.
type Reply = Result<String, Failure>;

/// What the command line has set.
struct Start {
    engine: Engine,
    name: String,
    rules: Option<Rules>,
    size: Size,
    params: Params,
}

/// What the handlers work on.
struct Session<'a> {
    engine: Engine,
    name: String,
    /// The engine's budget and threads follow these.
    params: Params,
    /// What `--rules` or the host has asked for. It overrules a record's own.
    rules: Option<Rules>,
    input: Input,
    output: &'a mut dyn Write,
    /// The running command's id, until its reply has begun.
    unanswered: Option<String>,
    /// gomill forfeits an engine that adds a reason to `illegal move`.
    bare_refusals: bool,
    live_graphics: bool,
    last_explanation: String,
    /// The record that the game was loaded from, which `printsgf` keeps.
    loaded: Option<crate::records::Loaded>,
    /// Set by `quit`, and when nobody reads the replies any more.
    done: bool,
}

/// Answers commands until `quit`, the end of the input, or a closed output.
fn run(start: Start, input: impl BufRead + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let Start { engine, name, rules, size, params } = start;
    let mut session = Session {
        engine,
        name,
        params: Params::default(),
        rules,
        input: Input::spawn(input)?,
        output,
        unanswered: None,
        bare_refusals: false,
        live_graphics: false,
        last_explanation: String::new(),
        loaded: None,
        done: false,
    };
    session.set_params(params);
    session.clear(size);
    while !session.done {
        if !session.input.has_more() {
            session.engine.ponder(&mut analysis::UntilInput(&session.input));
        }
        match session.input.next() {
            Some(line) => session.answer(&line),
            None => break,
        }
    }
    Ok(())
}

impl Session<'_> {
    /// Starts a new game. The komi stays, but the rules of a loaded record end with it.
    fn clear(&mut self, size: Size) {
        let mut game = Game::new(size, self.engine.game().komi);
        game.rules = self.rules.unwrap_or(Rules::CHINESE);
        self.engine.new_game(game);
        self.loaded = None;
    }

    fn set_params(&mut self, params: Params) {
        let settings = &mut self.engine.settings;
        // A visit limit counts the root's own evaluation, which is no simulation.
        let by_visits = params.max_visits.map(|visits| (visits - 1).max(1));
        settings.playouts = by_visits.into_iter().chain(params.max_playouts).min();
        settings.time_per_move = params.max_time;
        settings.threads = params.threads.unwrap_or(settings.threads);
        self.params = params;
    }

    fn answer(&mut self, line: &Line) {
        let mut args = Args::new(&line.text, self.engine.game().size());
        let id = args.take_if(|word| word.len() <= 20 && word.bytes().all(|byte| byte.is_ascii_digit()));
        if id.is_none() && args.is_empty() && !line.too_long {
            return;
        }
        self.unanswered = Some(id.unwrap_or_default().into());
        let name = args.take(Some).unwrap_or_default();
        self.bare_refusals |= name.starts_with("gomill-");
        let reply = match commands::find(name) {
            _ if line.too_long => {
                Err(format!("line too long: the limit is {} MiB", MAX_LINE_BYTES >> 20).into())
            }
            Some(handler) => handler(self, &mut args),
            None => Err("unknown command".into()),
        };
        let text = match (self.unanswered.take(), reply) {
            (Some(id), Ok(text)) => format!("={id} {text}\n\n"),
            (Some(id), Err(cause)) => format!("?{id} {cause}\n\n"),
            (None, _) => "\n".into(),
        };
        self.done |= send(self.output, &text).is_err();
    }

    /// Begins a successful reply whose lines the handler writes itself.
    fn begin_stream(&mut self) {
        let id = self.unanswered.take().unwrap_or_default();
        self.done |= send(self.output, &format!("={id} \n")).is_err();
    }
}

fn send(output: &mut dyn Write, text: &str) -> io::Result<()> {
    output.write_all(text.as_bytes())?;
    output.flush()
}
