//! An engine in a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// No reply that the referee asks for comes near this.
const MAX_REPLY_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("crashed or closed its output")]
    Crashed,
    #[error("gave no answer in time")]
    Hung,
    #[error("refused {command:?} with {reply:?}")]
    Refused { command: String, reply: String },
    #[error("answered {0:?}, which is no GTP reply or no move")]
    Garbled(String),
    #[error("played an illegal move, {0}")]
    Illegal(String),
}

pub struct Player {
    pub name: String,
    pub knows_cleanup: bool,
    process: Child,
    commands: ChildStdin,
    lines: Receiver<String>,
    timeout: Duration,
}

pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}

impl Player {
    pub fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        let failed = |cause: &dyn std::fmt::Display| format!("cannot start {command:?}: {cause}");
        let words = shlex::split(command).ok_or_else(|| failed(&"a quote is not closed"))?;
        let (program, arguments) = words.split_first().ok_or_else(|| failed(&"the command is empty"))?;
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(if log::log_enabled!(log::Level::Info) { Stdio::inherit() } else { Stdio::null() })
            .spawn()
            .map_err(|cause| failed(&cause))?;
        let (commands, mut replies) =
            (process.stdin.take().expect("piped"), BufReader::new(process.stdout.take().expect("piped")));
        let (sender, lines) = mpsc::sync_channel(64);
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while replies
                .by_ref()
                .take(MAX_REPLY_BYTES as u64)
                .read_until(b'\n', &mut line)
                .is_ok_and(|read| read > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        let mut player =
            Self { name: program.clone(), knows_cleanup: false, process, commands, lines, timeout };
        // An engine that fails here fails its first command of the game too, and forfeits that.
        if let Ok(name) = player.ask("name") {
            player.name = excerpt(&name);
            player.knows_cleanup =
                player.ask("known_command kgs-genmove_cleanup").is_ok_and(|known| known == "true");
        }
        Ok(player)
    }

    pub fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.commands.write_all(format!("{command}\n").as_bytes()).map_err(|_| Fault::Crashed)?;
        let deadline = Instant::now() + self.timeout;
        let mut reply = String::new();
        loop {
            let wait = deadline.checked_duration_since(Instant::now()).ok_or(Fault::Hung)?;
            let line = self.lines.recv_timeout(wait).map_err(|cause| match cause {
                RecvTimeoutError::Timeout => Fault::Hung,
                RecvTimeoutError::Disconnected => Fault::Crashed,
            })?;
            if line.trim().is_empty() {
                if reply.is_empty() {
                    continue;
                }
                break;
            }
            reply += &line;
            if reply.len() > MAX_REPLY_BYTES || !reply.starts_with(['=', '?']) {
                return Err(Fault::Garbled(excerpt(&reply)));
            }
        }
        match reply.strip_prefix('=') {
            Some(text) => Ok(text.trim().into()),
            None => Err(Fault::Refused { command: command.into(), reply: excerpt(&reply[1..]) }),
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.timeout = self.timeout.min(Duration::from_secs(1));
        _ = self.ask("quit");
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
