//! The host's side of GTP: starts an engine, sends it commands and reads its replies within a time limit.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use super::settings::Settings;
use super::text::excerpt;
use crate::rules::Size;
use crate::system::printable;

/// No reply that the referee asks for comes near this.
const MAX_REPLY_BYTES: usize = 1 << 16;
/// How long an engine may take to exit after `quit`, for example to save its files.
const TIME_TO_QUIT: Duration = Duration::from_secs(10);
/// How soon a wait notices that the match has been stopped.
const POLL: Duration = Duration::from_millis(50);

/// The extensions of GTP that the referee uses if an engine knows them.
const EXTENSIONS: [&str; 5] =
    ["kgs-genmove_cleanup", "kgs-time_settings", "kata-time_settings", "kgs-rules", "kata-set-rules"];

/// A reason for which an engine loses a game by forfeit or on time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("crashed ({0})")]
    Crashed(String),
    #[error("gave no answer in time")]
    Hung,
    #[error("ran out of time")]
    OutOfTime,
    #[error("refused {command:?} with {reply:?}")]
    Refused { command: String, reply: String },
    #[error("answered {0:?}, which is no GTP reply or no move")]
    Garbled(String),
    #[error("played an illegal move, {0}")]
    Illegal(String),
}

/// A running engine. Dropping it ends the engine.
pub struct Player<'a> {
    pub name: String,
    /// The time allowed for one command, unless [`Self::ask_within`] is given another.
    timeout: Duration,
    process: Process,
    extensions: Vec<&'static str>,
    /// Whether a command is unanswered, so that `quit` would not be heard.
    busy: bool,
    /// Once this is set, every command fails as if the engine hung.
    stop: &'a AtomicBool,
}

impl<'a> Player<'a> {
    /// Starts an engine and waits until it is ready. An error quotes the end of the engine's stderr.
    pub fn start(command: &str, settings: &Settings, stop: &'a AtomicBool) -> Result<Self, String> {
        let process =
            Process::start(command).map_err(|cause| format!("cannot start `{command}`: {cause}"))?;
        let mut player = Self {
            name: String::new(),
            timeout: settings.startup_timeout,
            process,
            extensions: Vec::new(),
            busy: true,
            stop,
        };
        if let Err(fault) = player.greet(settings) {
            let hint = if fault == Fault::Hung { "; --startup-timeout allows it more" } else { "" };
            let tail = player.process.stderr();
            let stderr: String = tail.lines().map(|line| format!("\n  {}", printable(line))).collect();
            return Err(format!("cannot start `{command}`: it {fault}{hint}{stderr}"));
        }
        player.timeout = settings.timeout;
        Ok(player)
    }

    fn greet(&mut self, settings: &Settings) -> Result<(), Fault> {
        self.process.send("protocol_version");
        let deadline = Instant::now() + self.timeout;
        // Some engines print a banner first. A line of equals signs in it must not pass for the reply.
        let is_version = |text: &str| text.trim().chars().all(|c| c.is_ascii_digit() || c == '.');
        let is_reply = |line: &str| line.strip_prefix('=').is_some_and(is_version) || line.starts_with("? ");
        while !is_reply(self.line(deadline)?.trim_start_matches('\u{feff}')) {}
        self.name = excerpt(&self.offer("name")?.unwrap_or_default());
        for extension in EXTENSIONS {
            if self.offer(&format!("known_command {extension}"))?.is_some_and(|known| known == "true") {
                self.extensions.push(extension);
            }
        }
        // Some engines load their network only now. One that refuses these cannot play any game.
        self.ask(&size_command(settings.size))?;
        self.ask(&format!("komi {}", settings.komi)).map(drop)
    }

    pub fn knows(&self, extension: &str) -> bool {
        debug_assert!(EXTENSIONS.contains(&extension));
        self.extensions.contains(&extension)
    }

    pub fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.ask_within(command, self.timeout)
    }

    /// Sends a command that an engine need not have, and returns `None` if it is refused.
    pub fn offer(&mut self, command: &str) -> Result<Option<String>, Fault> {
        match self.ask(command) {
            Err(Fault::Refused { .. }) => Ok(None),
            other => other.map(Some),
        }
    }

    pub fn ask_within(&mut self, command: &str, time: Duration) -> Result<String, Fault> {
        if self.stop.load(SeqCst) {
            return Err(Fault::Hung);
        }
        self.busy = true;
        self.process.send(command);
        let deadline = Instant::now() + time;
        let mut reply = String::new();
        loop {
            match self.line(deadline)?.as_str() {
                "" if reply.is_empty() => continue,
                "" => break,
                line => reply.extend([line, "\n"]),
            }
            if reply.len() > MAX_REPLY_BYTES || !reply.starts_with(['=', '?']) {
                return Err(Fault::Garbled(excerpt(&reply)));
            }
        }
        self.busy = false;
        match reply.strip_prefix('=') {
            Some(text) => Ok(text.trim().into()),
            None => Err(Fault::Refused { command: excerpt(command), reply: excerpt(&reply[1..]) }),
        }
    }

    fn line(&mut self, deadline: Instant) -> Result<String, Fault> {
        loop {
            let left = deadline.checked_duration_since(Instant::now()).filter(|_| !self.stop.load(SeqCst));
            match self.process.receive(left.ok_or(Fault::Hung)?.min(POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.process.close(Duration::from_secs(1));
                    return Err(Fault::Crashed(status.map_or("output closed".into(), |how| how.to_string())));
                }
            }
        }
    }

    /// The line of its stderr that best says why it crashed.
    pub fn cause_of_crash(&self) -> Option<String> {
        self.process.stderr().cause_of_crash().map(excerpt)
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        if !self.busy {
            self.process.send("quit");
            self.process.close(TIME_TO_QUIT);
        }
    }
}

/// An engine that knows only square boards may take `boardsize 9 13` for `boardsize 9`, but it refuses this command.
pub fn size_command(size: Size) -> String {
    if size.is_square() {
        format!("boardsize {size}")
    } else {
        format!("rectangular_boardsize {} {}", size.columns(), size.rows())
    }
}
