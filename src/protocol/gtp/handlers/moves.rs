//! Commands that play, take back and generate moves.

use crate::engine::{Decision, Engine, Manner, Profile};
use crate::protocol::gtp::gogui::Watcher;
use crate::protocol::gtp::input::Input;
use crate::protocol::gtp::{Args, Reply, Session};
use crate::rules::{Color, Move};
use crate::search::Observer;

fn play_all(session: &mut Session, moves: &[(Color, Move)]) -> Reply {
    match session.engine.play_all(moves) {
        Ok(()) => Ok(String::new()),
        // gomill forfeits an engine that adds a reason to `illegal move`.
        Err(reason) if session.input.is_gomill => {
            log::warn!("illegal move: {reason}");
            Err("illegal move".into())
        }
        Err(reason) => Err(format!("illegal move: {reason}").into()),
    }
}

pub fn play(session: &mut Session, args: &mut Args) -> Reply {
    play_all(session, &[args.last(Args::colored_move)?])
}

pub fn play_sequence(session: &mut Session, args: &mut Args) -> Reply {
    play_all(session, &args.all(Args::colored_move)?)
}

pub fn undo(session: &mut Session, args: &mut Args) -> Reply {
    args.last(|_| Ok(()))?;
    session.engine.undo().map(|_| String::new()).ok_or("cannot undo".into())
}

/// What a host wants done with the move that it asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Play,
    /// The move is only named.
    Search,
    /// The same, but any line of input ends the search, which then names no move.
    Cancellable,
}

impl Request {
    pub fn decide(
        self,
        engine: &mut Engine,
        color: Color,
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Decision {
        let think = if self == Self::Play { Engine::generate } else { Engine::propose };
        think(engine, color, manner, observer)
    }

    fn is_cancelled(self, input: &Input) -> bool {
        self == Self::Cancellable && input.has_line()
    }

    /// Whether the search should end now.
    pub fn is_over(self, input: &Input) -> bool {
        input.is_interrupted() || self.is_cancelled(input)
    }

    /// Returns the vertex, `pass`, `resign` or `cancelled`. It keeps the explanation for `gomill-explain_last_move`.
    pub fn announce(self, session: &mut Session, decision: &Decision) -> String {
        if self.is_cancelled(&session.input) {
            return "cancelled".into();
        }
        let size = session.engine.game().size();
        session.last_explanation = decision.explain(size);
        decision.name(size)
    }
}

fn generate(session: &mut Session, args: &mut Args, request: Request, clean_up: bool) -> Reply {
    let (color, manner) = (args.last(Args::color)?, Manner { clean_up, ..Manner::default() });
    let decision = if request == Request::Cancellable {
        request.decide(&mut session.engine, color, manner, &mut || !request.is_over(&session.input))
    } else {
        let mut watcher = Watcher::new(&session.input, session.engine.game().size(), session.live_graphics);
        request.decide(&mut session.engine, color, manner, &mut watcher)
    };
    Ok(request.announce(session, &decision))
}

pub fn genmove(session: &mut Session, args: &mut Args, request: Request) -> Reply {
    generate(session, args, request, false)
}

pub fn genmove_cleanup(session: &mut Session, args: &mut Args) -> Reply {
    generate(session, args, Request::Play, true)
}

pub fn reg_genmove(session: &mut Session, args: &mut Args) -> Reply {
    let (color, size) = (args.last(Args::color)?, session.engine.game().size());
    Ok(size
        .name(session.engine.suggest(color, &mut Watcher::new(&session.input, size, session.live_graphics))))
}

pub fn hint(session: &mut Session, args: &mut Args) -> Reply {
    let (color, size) = (args.last(Args::color)?, session.engine.game().size());
    let hint = session.engine.hint(color, &mut Watcher::new(&session.input, size, session.live_graphics));
    Ok(size.name(hint.map_err(|cause| cause.to_string())?))
}

/// Stops pondering. The board stays, because an adjourned game may go on.
pub fn stop(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.stop_pondering();
    Ok(String::new())
}

pub fn clear_cache(session: &mut Session, _: &mut Args) -> Reply {
    session.engine.forget();
    Ok(String::new())
}

pub fn level(session: &mut Session, args: &mut Args) -> Reply {
    if args.is_empty() {
        return Ok(session.engine.settings.profile.to_string());
    }
    session.engine.settings.profile = Profile::named(args.rest())?;
    Ok(String::new())
}
