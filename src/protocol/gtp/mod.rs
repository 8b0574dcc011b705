//! The Go Text Protocol. This file holds the session that commands work on. `dispatch` is the loop that reads
//! the commands, `commands` is the table of them, and `handlers` has the code behind that table.

mod analysis;
mod args;
mod commands;
mod dispatch;
mod gogui;
mod handlers;
mod identity;
mod input;
mod start;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use self::args::{Args, Failure};
pub use self::dispatch::serve;
pub use self::identity::Identity;
use self::input::Input;
pub use self::start::Start;
use crate::engine::Engine;
use crate::protocol::katago::Params;
use crate::rules::{Game, Rules, Size};

/// The text of a successful reply, or the cause of a refusal. It must hold no empty line, as that ends a reply.
type Reply = Result<String, Failure>;

/// What the handlers work on.
struct Session<'a> {
    engine: Engine,
    identity: Identity,
    /// KataGo's settings. Change them through [`Self::set_params`], which passes them on to the engine.
    params: Params,
    /// The rules that `--rules` or the host has asked for. They overrule those of a loaded record.
    rules: Option<Rules>,
    input: Input,
    output: &'a mut dyn Write,
    /// The running command's id, until its reply has begun.
    unanswered: Option<String>,
    live_graphics: bool,
    last_explanation: String,
    /// The record that the game was loaded from, which `printsgf` keeps.
    loaded: Option<crate::records::Loaded>,
    /// Set by `quit`, and when nobody reads the replies any more.
    done: bool,
}

fn open_session(
    identity: Identity,
    mut start: Start,
    mut engine: Engine,
    input: Input,
    output: &mut dyn Write,
) -> Session<'_> {
    start.merge_with(&mut engine);
    let Start { rules, size, params, .. } = start;
    let mut session = Session {
        engine,
        identity,
        params: params.clone(),
        rules,
        input,
        output,
        unanswered: None,
        live_graphics: false,
        last_explanation: String::new(),
        loaded: None,
        done: false,
    };
    session.set_params(params);
    session.clear(size);
    session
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
        // KataGo counts the evaluation of the root as a visit, but it is not one of our simulations.
        let by_visits = params.max_visits.map(|visits| (visits - 1).max(1));
        settings.playouts = by_visits.into_iter().chain(params.max_playouts).min();
        settings.time_per_move = params.max_time;
        settings.threads = params.threads.unwrap_or(settings.threads);
        (settings.model, settings.selection) = (params.model, params.selection);
        (settings.anti_mirror, settings.advantage_per_point) =
            (params.anti_mirror, params.advantage_per_point);
        self.params = params;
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
