//! A child process that exchanges lines of text with us. A thread serves each of its pipes, so a stuck process
//! never blocks the caller. Dropping it kills the process and its children.

use std::io::{self, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command_line;
use super::stderr::Tail;
use crate::system::lines::Lines;
use crate::system::printable;

/// A longer line is cut off.
const MAX_LINE_BYTES: usize = 1 << 14;

pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    /// The latest lines of stderr, and the thread that collects them.
    errors: Arc<Mutex<Tail>>,
    collector: JoinHandle<()>,
}

fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let lines = Lines::new(BufReader::new(stream), MAX_LINE_BYTES);
    lines.map_while(Result::ok).map(|line| line.text().trim_end().to_owned())
}

fn wait_until(patience: Duration, mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() && started.elapsed() < patience {
        thread::sleep(Duration::from_millis(2));
    }
}

/// Starts a process in a group of its own. The group can be killed as a whole, and the terminal's Ctrl-C
/// does not reach it. An engine that died of Ctrl-C would seem to have crashed, and forfeit its game.
#[cfg(unix)]
fn spawn_apart(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    command.wrap(process_wrap::std::ProcessGroup::leader()).spawn()
}

/// Does the same on Windows, where a job object does the killing.
#[cfg(windows)]
fn spawn_apart(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    use std::os::windows::process::CommandExt;
    // The flags are set last, because `JobObject` overwrites any earlier ones, even those of the
    // library's own `CreationFlags`.
    command
        .wrap(process_wrap::std::JobObject)
        .spawn_with(|command| command.creation_flags(windows_creation_flags()).spawn())
}

/// The flags of `CreateProcess` for an engine.
#[cfg(any(windows, test))]
fn windows_creation_flags() -> u32 {
    /// The process waits until it has joined the job, so that none of its children can escape.
    const CREATE_SUSPENDED: u32 = 1 << 2;
    /// The process ignores Ctrl-C.
    const CREATE_NEW_PROCESS_GROUP: u32 = 1 << 9;
    /// The process does not share our console, whose Ctrl-Break would reach it even in a new group.
    const CREATE_NO_WINDOW: u32 = 1 << 27;
    CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW
}

impl Process {
    pub fn start(command: &str) -> Result<Self, String> {
        let words = command_line::split(command).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        let mut child = spawn_apart(&mut command).map_err(|cause| format!("{program}: {cause}"))?;

        let (mut stdin, (input, to_write)) =
            (child.stdin().take().expect("piped"), mpsc::channel::<String>());
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (stdout, (read, output)) = (child.stdout().take().expect("piped"), mpsc::sync_channel(64));
        thread::spawn(move || lines(stdout).try_for_each(|line| read.send(line)));
        let (stderr, errors) = (child.stderr().take().expect("piped"), Arc::new(Mutex::new(Tail::default())));
        let latest = Arc::clone(&errors);
        let collector = thread::spawn(move || {
            for line in lines(stderr).filter(|line| !line.is_empty()) {
                log::info!("{}", printable(&line));
                latest.lock().expect("no holder panics").push(line);
            }
        });
        Ok(Self { child, input: Some(input), output, errors, collector })
    }

    /// Never fails. If the process no longer reads, the caller finds out by getting no answer.
    pub fn send(&self, line: &str) {
        if let Some(input) = &self.input {
            _ = input.send(format!("{line}\n"));
        }
    }

    pub fn receive(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// Closes its input and waits for it to exit. Returns its exit status, or `None` if it takes too long.
    pub fn close(&mut self, patience: Duration) -> Option<std::process::ExitStatus> {
        self.input = None;
        wait_until(patience, || {
            // Output that nobody reads would fill the pipe and keep the process from exiting.
            self.output.try_iter().take(1024).for_each(drop);
            !matches!(self.child.try_wait(), Ok(None))
        });
        self.child.try_wait().ok().flatten()
    }

    /// The end of its stderr. This waits a moment for the last lines of a process that has just failed.
    pub fn stderr(&self) -> Tail {
        wait_until(Duration::from_millis(200), || self.collector.is_finished());
        self.errors.lock().expect("no holder panics").clone()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_engine_on_windows_starts_suspended_in_its_own_group_and_off_our_console() {
        // The values that Microsoft lists under "Process Creation Flags".
        assert_eq!(super::windows_creation_flags(), 0x0000_0004 | 0x0000_0200 | 0x0800_0000);
    }
}
