//! Commands that set the time control, correct the clocks, and measure time.

use std::time::Duration;

use crate::engine::Engine;
use crate::protocol::gtp::args::invalid;
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::rules::TimeControl;

fn canadian(args: &mut Args) -> Result<Option<TimeControl>, Failure> {
    Ok(TimeControl::canadian(args.seconds()?, args.seconds()?, args.count()?))
}

pub fn time_settings(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_control(args.last(canadian)?);
    Ok(String::new())
}

fn kgs_system(args: &mut Args) -> Result<Option<TimeControl>, Failure> {
    match args.word("time system")?.to_lowercase().as_str() {
        "none" => Ok(None),
        "absolute" => Ok(TimeControl::sudden_death(args.seconds()?)),
        "byoyomi" => Ok(TimeControl::byo_yomi(args.seconds()?, args.seconds()?, args.count()?)),
        "canadian" => canadian(args),
        other => Err(invalid("time system", other)),
    }
}

pub fn kgs_time_settings(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_control(args.last(kgs_system)?);
    Ok(String::new())
}

/// Reads a time that may be negative, and gives `None` if it is.
fn seconds_if_any(args: &mut Args) -> Result<Option<Duration>, Failure> {
    let negative = args.take_if(|word| word.parse::<f64>().is_ok_and(|time| time.is_finite() && time < 0.0));
    if negative.is_some() { Ok(None) } else { args.seconds().map(Some) }
}

fn kata_system(args: &mut Args) -> Result<Option<TimeControl>, Failure> {
    if args.take_if(|word| word.eq_ignore_ascii_case("fischer")).is_some() {
        return Ok(TimeControl::fischer(args.seconds()?, args.seconds()?, None, None));
    }
    if args.take_if(|word| word.eq_ignore_ascii_case("fischer-capped")).is_none() {
        return kgs_system(args);
    }
    let (main, increment, cap) = (args.seconds()?, args.seconds()?, seconds_if_any(args)?);
    if cap.is_some_and(|cap| cap < main) {
        return Err("syntax error: the cap is below the main time".into());
    }
    Ok(TimeControl::fischer(main, increment, cap, seconds_if_any(args)?))
}

pub fn kata_time_settings(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_control(args.last(kata_system)?);
    Ok(String::new())
}

pub fn time_left(session: &mut Session, args: &mut Args) -> Reply {
    let color = args.color()?;
    // A host that lets an overdrawn clock run on sends a negative time.
    let time = seconds_if_any(args)?.unwrap_or_default();
    session.engine.set_time_left(color, time, args.last(Args::count)?);
    Ok(String::new())
}

pub fn cputime(_: &mut Session, _: &mut Args) -> Reply {
    let time =
        cpu_time::ProcessTime::try_now().map_err(|cause| format!("cannot read the CPU time: {cause}"))?;
    Ok(format!("{:.3}", time.as_duration().as_secs_f64()))
}

/// Reports the speed of the search, with the words and figures that KataGo's line begins with.
pub fn benchmark(session: &mut Session, args: &mut Args) -> Reply {
    let read = |word: &str| word.parse().ok().filter(|visits| (1..=1_000_000).contains(visits));
    let visits = args.last(|args| args.read("number of visits (1 to 1000000)", read))?;
    let speed = session.engine.benchmark(visits, || !session.input.is_interrupted());
    let seconds = speed.time.as_secs_f64();
    Ok(format!(
        "numSearchThreads = {:2}: {} / {} positions, visits/s = {:.2} ({seconds:.1} secs)",
        session.engine.settings.threads.min(session.engine.resources().pool.current_num_threads()),
        speed.positions,
        Engine::BENCHMARK_POSITIONS,
        speed.visits as f64 / seconds.max(1e-9),
    ))
}
