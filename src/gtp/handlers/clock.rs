//! Time settings.

use std::time::Duration;

use crate::engine::TimeControl;
use crate::gtp::args::invalid;
use crate::gtp::{Args, Failure, Reply, Session};

fn canadian(args: &mut Args) -> Result<TimeControl, Failure> {
    Ok(TimeControl::canadian(args.seconds()?, args.seconds()?, args.count()?))
}

pub fn time_settings(session: &mut Session, args: &mut Args) -> Reply {
    session.engine.set_time_control(args.last(canadian)?);
    Ok(String::new())
}

pub fn kgs_time_settings(session: &mut Session, args: &mut Args) -> Reply {
    let control = args.last(|args| match args.word("time system")?.to_lowercase().as_str() {
        "none" => Ok(TimeControl::Unlimited),
        "absolute" => Ok(TimeControl::sudden_death(args.seconds()?)),
        "byoyomi" => Ok(TimeControl::japanese(args.seconds()?, args.seconds()?, args.count()?)),
        "canadian" => canadian(args),
        other => Err(invalid("time system", other)),
    })?;
    session.engine.set_time_control(control);
    Ok(String::new())
}

pub fn time_left(session: &mut Session, args: &mut Args) -> Reply {
    let color = args.color()?;
    // A host that lets an overdrawn clock run on sends a negative time.
    let overdrawn = args.take_if(|word| word.parse::<f64>().is_ok_and(|time| time.is_finite() && time < 0.0));
    let time = if overdrawn.is_some() { Duration::ZERO } else { args.seconds()? };
    session.engine.set_time_left(color, time, args.last(Args::count)?);
    Ok(String::new())
}

pub fn cputime(_: &mut Session, _: &mut Args) -> Reply {
    let time =
        cpu_time::ProcessTime::try_now().map_err(|cause| format!("cannot read the CPU time: {cause}"))?;
    Ok(format!("{:.3}", time.as_duration().as_secs_f64()))
}
