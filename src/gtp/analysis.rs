//! Live analysis, in the formats of Leela Zero and KataGo.

use std::io::Write;
use std::time::{Duration, Instant};

use super::args::invalid;
use super::handlers::moves;
use super::input::Input;
use super::{Args, Failure, Reply, Session, send};
use crate::engine::Manner;
use crate::rules::{Color, Size};
use crate::search::{Observer, Report};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Win rates and priors in ten-thousandths.
    Leela,
    /// Win rates and priors from 0 to 1.
    Kata,
}

struct Options {
    dialect: Dialect,
    size: Size,
    color: Color,
    interval: Duration,
    ownership: bool,
    max_moves: usize,
}

impl Options {
    fn read(session: &Session, args: &mut Args, dialect: Dialect) -> Result<Self, Failure> {
        let game = session.engine.game();
        let color = args.take(Color::parse).unwrap_or(game.to_move());
        let mut centiseconds = args.take(|word| word.parse().ok()).unwrap_or(100);
        let (mut ownership, mut max_moves) = (false, usize::MAX);
        while let Some(key) = args.take(Some) {
            match key {
                "interval" => centiseconds = args.count()?,
                "ownership" => {
                    ownership = args.read("true or false", |word| word.to_lowercase().parse().ok())?
                }
                "maxmoves" => max_moves = args.count()?.max(1) as usize,
                // Hosts send these for extra fields, and do without them.
                "minmoves"
                | "pvVisits"
                | "pvEdgeVisits"
                | "rootInfo"
                | "ownershipStdev"
                | "movesOwnership"
                | "movesOwnershipStdev" => {
                    args.word("value")?;
                }
                _ => return Err(invalid("analysis option", key)),
            }
        }
        let interval = Duration::from_millis(10 * u64::from(centiseconds.max(1)));
        Ok(Self { dialect, size: game.size(), color, interval, ownership, max_moves })
    }

    fn line(&self, report: &Report) -> String {
        let fraction = |value: f32| match self.dialect {
            Dialect::Leela => format!("{:.0}", 10_000.0 * value),
            Dialect::Kata => format!("{value:.4}"),
        };
        let candidates =
            report.candidates.iter().take(self.max_moves).enumerate().map(|(order, candidate)| {
                format!(
                    "info move {} visits {} winrate {} scoreLead {:.1} prior {} order {order} pv {}",
                    self.size.name(candidate.mv),
                    candidate.visits,
                    fraction(candidate.value.win_of(self.color)),
                    candidate.value.lead_of(self.color),
                    fraction(candidate.prior),
                    self.size.names(candidate.line.iter().copied()),
                )
            });
        let mut words: Vec<String> = candidates.collect();
        if let Some(territory) = &report.territory {
            words.push("ownership".into());
            words.extend(territory.means(self.size).map(|owner| format!("{:.3}", self.color.sign() * owner)));
        }
        words.join(" ") + "\n"
    }
}

/// Prints a line at each interval, until `stop` says so or the output is closed.
struct Stream<'a> {
    options: &'a Options,
    output: &'a mut dyn Write,
    stop: &'a dyn Fn() -> bool,
    last_line: Instant,
    closed: bool,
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

/// Lets a search run until the next line of input.
pub struct UntilInput<'a>(pub &'a Input);

impl Observer for UntilInput<'_> {
    fn go_on(&mut self) -> bool {
        !self.0.has_more()
    }
}

pub fn analyze(session: &mut Session, args: &mut Args, dialect: Dialect) -> Reply {
    let options = &Options::read(session, args, dialect)?;
    session.begin_stream();
    let stop = &|| session.input.has_more();
    let mut stream =
        Stream { options, output: session.output, stop, last_line: Instant::now(), closed: false };
    let report = session.engine.analyze(options.color, None, options.ownership, &mut stream);
    session.done |= send(session.output, &options.line(&report)).is_err();
    Ok(String::new())
}

pub fn genmove(session: &mut Session, args: &mut Args, dialect: Dialect) -> Reply {
    let options = &Options::read(session, args, dialect)?;
    session.begin_stream();
    let stop = &|| session.input.is_interrupted();
    let mut stream =
        Stream { options, output: session.output, stop, last_line: Instant::now(), closed: false };
    let manner = Manner { ownership: options.ownership, ..Manner::default() };
    let decision = session.engine.generate(options.color, manner, &mut stream);
    let last_line = decision.report.as_ref().map(|report| options.line(report)).unwrap_or_default();
    let choice = moves::announce(session, &decision);
    session.done |= send(session.output, &format!("{last_line}play {choice}\n")).is_err();
    Ok(String::new())
}
