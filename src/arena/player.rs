//! An engine, as the referee talks to it: GTP over a child process.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{excerpt, printable};
use crate::rules::{Komi, Size};

/// No reply that the referee asks for comes near this.
const MAX_REPLY_BYTES: usize = 1 << 16;
/// How long a sound engine may take to exit.
const TIME_TO_QUIT: Duration = Duration::from_secs(10);
/// How soon a wait notices that the match has been stopped.
const POLL: Duration = Duration::from_millis(50);

/// The commands beyond GTP's own that are used if the engine knows them.
const EXTENSIONS: [&str; 5] =
    ["kgs-genmove_cleanup", "kgs-time_settings", "kata-time_settings", "kgs-rules", "kata-set-rules"];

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

/// What all the engines of a match are started with.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub size: Size,
    pub komi: Komi,
    pub startup: Duration,
    /// For one command.
    pub timeout: Duration,
    /// Once this is set, every command fails as if the engine hung.
    pub stop: &'a AtomicBool,
}

pub struct Player<'a> {
    pub name: String,
    /// For one command, unless [`Self::ask_within`] is given another.
    pub timeout: Duration,
    process: Process,
    extensions: Vec<&'static str>,
    /// Whether a command is unanswered, so that `quit` would not be heard.
    busy: bool,
    stop: &'a AtomicBool,
}

impl<'a> Player<'a> {
    /// The error ends with the engine's own stderr.
    pub fn start(command: &str, conditions: Conditions<'a>) -> Result<Self, String> {
        let Conditions { startup, timeout, stop, .. } = conditions;
        let process =
            Process::start(command).map_err(|cause| format!("cannot start `{command}`: {cause}"))?;
        let mut player =
            Self { name: String::new(), timeout: startup, process, extensions: Vec::new(), busy: true, stop };
        if let Err(fault) = player.greet(conditions) {
            let hint = if fault == Fault::Hung { "; --startup-timeout allows it more" } else { "" };
            let tail = player.process.stderr();
            let stderr: String = tail.lines().map(|line| format!("\n  {}", printable(line))).collect();
            return Err(format!("cannot start `{command}`: it {fault}{hint}{stderr}"));
        }
        player.timeout = timeout;
        Ok(player)
    }

    fn greet(&mut self, conditions: Conditions) -> Result<(), Fault> {
        self.process.send("protocol_version");
        let deadline = Instant::now() + self.timeout;
        // What comes before the version is a banner, even if it is ruled with equals signs.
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
        self.ask(&format!("boardsize {}", conditions.size))?;
        self.ask(&format!("komi {}", conditions.komi)).map(drop)
    }

    pub fn knows(&self, extension: &str) -> bool {
        debug_assert!(EXTENSIONS.contains(&extension));
        self.extensions.contains(&extension)
    }

    pub fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.ask_within(command, self.timeout)
    }

    /// For a command that an engine need not have: a refusal is `None`.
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
