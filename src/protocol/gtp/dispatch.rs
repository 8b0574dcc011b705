//! The loop that reads each command, runs its handler and writes the reply.

use std::io::{BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::commands::{HANDLERS, INTRODUCTIONS, find};
use super::input::{Input, Line, MAX_LINE_BYTES};
use super::{Args, Identity, Reply, Session, Start, open_session, send};
use crate::engine::Engine;
use crate::rules::Size;
use crate::system::Outcome;

/// How often the input is checked while the engine loads. The first wait lets a missing or foreign network file
/// end the program before it has answered anything.
const LOADING_INTERVAL: Duration = Duration::from_millis(40);

/// Answers commands until `quit`, the end of the input, or a closed output.
///
/// `load` makes the engine, and `identity` is what it calls itself. A large network takes seconds to load, and hosts
/// give up on an engine that is silent, so the commands that need no engine are answered in the meantime.
pub fn serve(
    identity: &Identity,
    load: impl FnOnce() -> Outcome<(Start, Engine)>,
    input: impl BufRead + Send + 'static,
    output: &mut (dyn Write + Send),
) -> Outcome {
    let mut input = Input::spawn(input)?;
    let (start, engine) = std::thread::scope(|scope| {
        // Dropping the sender tells the other thread that loading is over.
        let (_loading, loaded) = mpsc::channel::<()>();
        let (input, output) = (&mut input, &mut *output);
        scope.spawn(move || {
            while loaded.recv_timeout(LOADING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                answer_introductions(identity, input, output);
            }
        });
        load()
    })?;
    let mut session = open_session(identity.clone(), start, engine, input, output);
    while !session.done {
        if !session.input.has_more() {
            session.engine.ponder(&mut || !session.input.has_more());
        }
        match session.input.next() {
            Some(line) if line.is_blank() => {}
            Some(line) => answer(&mut session, &line),
            None => break,
        }
    }
    Ok(())
}

/// Answers the waiting commands up to the first one that needs the engine.
fn answer_introductions(identity: &Identity, input: &mut Input, output: &mut dyn Write) {
    while let Some(line) = input.next_if(|line| line.is_blank() || introduce(identity, line).is_some()) {
        // If the output is closed, the main loop will find out too.
        introduce(identity, &line).inspect(|reply| _ = send(output, &framed(&line.id, reply)));
    }
}

/// The reply to a command that needs no engine.
fn introduce(identity: &Identity, line: &Line) -> Option<Reply> {
    let handler = find(INTRODUCTIONS, &line.command).filter(|_| !line.too_long)?;
    Some(handler(identity, &mut Args::new(&line.arguments, Size::NINE)))
}

fn answer(session: &mut Session, line: &Line) {
    session.unanswered = Some(line.id.clone());
    let reply = match find(HANDLERS, &line.command) {
        _ if line.too_long => Err(format!("line too long: the limit is {} MiB", MAX_LINE_BYTES >> 20).into()),
        Some(handler) => handler(session, &mut Args::new(&line.arguments, session.engine.game().size())),
        None => introduce(&session.identity, line).unwrap_or(Err("unknown command".into())),
    };
    // A handler that has streamed its own reply needs only the empty line that ends it.
    let text = session.unanswered.take().map_or("\n".into(), |id| framed(&id, &reply));
    session.done |= send(session.output, &text).is_err();
}

fn framed(id: &str, reply: &Reply) -> String {
    match reply {
        Ok(text) => format!("={id} {text}\n\n"),
        Err(cause) => format!("?{id} {cause}\n\n"),
    }
}
