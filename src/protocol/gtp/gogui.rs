//! The commands of GoGui's analyze menu, and the graphics that GoGui draws while a search runs.

use std::io::Write;
use std::time::{Duration, Instant};

use super::args::invalid;
use super::input::Input;
use super::{Args, Reply, Session};
use crate::engine::{Manner, Profile};
use crate::rules::{Move, Size};
use crate::search::{Observer, Report};

const GRAPHICS_INTERVAL: Duration = Duration::from_millis(400);
const BEST_MOVES_TIME: Duration = Duration::from_secs(1);

const MENU: &str = "\
param/Level and Settings/tengen-settings
dboard/Ownership/tengen-ownership
gfx/Best Moves/tengen-best_moves
plist/Dead Stones/final_status_list dead
string/Count/tengen-count
string/Final Score/final_score
varc/Hint/tengen-hint %c
string/Why Is This Point Forbidden/tengen-why %c %p";

/// Only GoGui asks for the menu, so live graphics start here and no other host sees them.
pub fn analyze_commands(session: &mut Session, _: &mut Args) -> Reply {
    session.live_graphics = true;
    Ok(MENU.into())
}

pub fn settings(session: &mut Session, args: &mut Args) -> Reply {
    let settings = &mut session.engine.settings;
    let mut switches = [
        ("resign", &mut settings.resign),
        ("ponder", &mut settings.ponder),
        ("live_graphics", &mut session.live_graphics),
    ];
    let Some(name) = args.take(Some) else {
        let mut levels: Vec<Profile> =
            Profile::NAMED.into_iter().chain(Profile::ranks()).chain(Profile::steps()).collect();
        levels.extend(Some(settings.profile).filter(|own| !levels.contains(own)));
        let names: Vec<String> = levels.iter().map(Profile::to_string).collect();
        let level = format!("[list/{}] level {}", names.join("/"), settings.profile);
        return Ok(switches
            .iter()
            .fold(level, |text, (name, on)| format!("{text}\n[bool] {name} {}", u8::from(**on))));
    };
    if name == "level" {
        settings.profile = Profile::named(args.rest())?;
    } else {
        let (_, switch) =
            switches.iter_mut().find(|(known, _)| *known == name).ok_or_else(|| invalid("setting", name))?;
        **switch = args.last(|args| {
            args.read("switch (0 or 1)", |word| ["0", "1"].contains(&word).then_some(word == "1"))
        })?;
    }
    Ok(String::new())
}

pub fn ownership(session: &mut Session, _: &mut Args) -> Reply {
    let (size, ownership) = (session.engine.game().size(), session.engine.judge().ownership);
    let values: Vec<String> = size.points().map(|point| format!("{:.2}", ownership[point])).collect();
    Ok(values.chunks(size.columns()).map(|row| format!("\n{}", row.join(" "))).collect())
}

pub fn best_moves(session: &mut Session, _: &mut Args) -> Reply {
    let (size, color) = (session.engine.game().size(), session.engine.game().to_move());
    let mut watcher = Watcher::new(&session.input, size, false);
    Ok(graphics(size, &session.engine.analyze(color, Some(BEST_MOVES_TIME), Manner::default(), &mut watcher)))
}

/// Drawing commands that label the best few moves with their win rates, and colour the best one.
fn graphics(size: Size, report: &Report) -> String {
    let (best, mover) = (report.best(), report.mover);
    let stones = report.candidates.iter().filter(|candidate| candidate.mv != Move::Pass).take(6);
    let labels = stones.map(|candidate| {
        format!("LABEL {} {:.0}\n", size.name(candidate.mv), 100.0 * candidate.value.win_of(mover))
    });
    let mut text: String = labels.collect();
    text.extend(best.mv.point().map(|point| format!("COLOR #70c070 {}\n", size.name(point))));
    let (win, lead) = (100.0 * best.value.win_of(mover), best.value.lead_of(mover));
    text + &format!("TEXT {} {}: win rate {win:.0}%, lead {lead:+.1}", mover.name(), size.name(best.mv))
}

/// Stops a search on `# interrupt`, and meanwhile draws it if live graphics are on.
pub struct Watcher<'a> {
    input: &'a Input,
    size: Size,
    last_drawn: Option<Instant>,
}

impl<'a> Watcher<'a> {
    pub fn new(input: &'a Input, size: Size, live_graphics: bool) -> Self {
        Self { input, size, last_drawn: live_graphics.then(Instant::now) }
    }
}

impl Observer for Watcher<'_> {
    fn go_on(&mut self) -> bool {
        !self.input.is_interrupted()
    }

    fn show(&mut self, report: &dyn Fn() -> Report) {
        if self.last_drawn.is_some_and(|drawn| drawn.elapsed() >= GRAPHICS_INTERVAL) {
            self.last_drawn = Some(Instant::now());
            // A closed stderr is no reason to stop playing.
            _ = std::io::stderr()
                .write_all(format!("gogui-gfx:\n{}\n\n", graphics(self.size, &report())).as_bytes());
        }
    }
}
