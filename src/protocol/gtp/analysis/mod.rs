//! The commands that stream a running search to the host, in the formats of Leela Zero and KataGo.

mod line;
mod options;
pub mod raw;

use std::io::Write;
use std::time::Instant;

pub use self::options::Dialect;
use self::options::Options;
use super::handlers::moves::Request;
use super::{Args, Reply, Session, send};
use crate::engine::Manner;
use crate::search::{Focus, Observer, Report};

/// Prints a line at each interval, until `stop` says so or the output is closed.
struct Stream<'a> {
    options: &'a Options,
    output: &'a mut dyn Write,
    stop: &'a dyn Fn() -> bool,
    last_line: Instant,
    closed: bool,
}

impl<'a> Stream<'a> {
    fn new(options: &'a Options, output: &'a mut dyn Write, stop: &'a dyn Fn() -> bool) -> Self {
        Self { options, output, stop, last_line: Instant::now(), closed: false }
    }
}

impl Observer for Stream<'_> {
    fn go_on(&mut self) -> bool {
        !self.closed && !(self.stop)()
    }

    fn show(&mut self, report: &dyn Fn() -> Report) {
        if self.last_line.elapsed() >= self.options.interval {
            self.last_line = Instant::now();
            self.closed |= send(self.output, &self.options.line(&report())).is_err();
        }
    }
}

pub fn analyze(session: &mut Session, args: &mut Args, dialect: Dialect) -> Reply {
    let options = &Options::read(session, args, dialect)?;
    session.begin_stream();
    let stop = &|| session.input.has_more();
    let mut stream = Stream::new(options, session.output, stop);
    let manner =
        Manner { ownership: options.extras.need_ownership(), focus: &options.focus, ..Manner::default() };
    session.engine.settings.model.ignores_history = session.params.analysis_ignores_history;
    let report = session.engine.analyze(options.color, None, manner, &mut stream);
    session.engine.settings.model = session.params.model;
    session.done |= send(session.output, &options.line(&report)).is_err();
    Ok(String::new())
}

pub fn genmove(session: &mut Session, args: &mut Args, dialect: Dialect, request: Request) -> Reply {
    let options = &Options::read(session, args, dialect)?;
    session.begin_stream();
    let stop = &|| request.is_over(&session.input);
    let mut stream = Stream::new(options, session.output, stop);
    let focus =
        &Focus { bans: options.focus.bans.clone(), longest_line: options.focus.longest_line, ..Focus::GAME };
    let manner = Manner { ownership: options.extras.need_ownership(), focus, ..Manner::default() };
    let decision = request.decide(&mut session.engine, options.color, manner, &mut stream);
    let last_line = decision.report.as_ref().map(|report| options.line(report)).unwrap_or_default();
    let choice = request.announce(session, &decision);
    session.done |= send(session.output, &format!("{last_line}play {choice}\n")).is_err();
    Ok(String::new())
}
