//! A child process that is talked to in lines, can never block its caller, and ends with its children.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A longer line arrives in pieces.
const MAX_LINE_BYTES: u64 = 1 << 14;
const STDERR_LINES: usize = 20;

pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    /// The latest lines of stderr, and the thread that collects them.
    errors: Arc<Mutex<VecDeque<String>>>,
    collector: JoinHandle<()>,
}

fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        stream.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    })
}

fn wait_until(patience: Duration, mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() && started.elapsed() < patience {
        thread::sleep(Duration::from_millis(2));
    }
}

impl Process {
    pub fn start(command: &str) -> Result<Self, String> {
        let words = shlex::split(command).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // A group of its own also keeps the terminal's Ctrl-C from it, which would look like a crash.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn().map_err(|cause| cause.to_string())?;

        let (mut stdin, (input, to_write)) =
            (child.stdin().take().expect("piped"), mpsc::channel::<String>());
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (stdout, (read, output)) = (child.stdout().take().expect("piped"), mpsc::sync_channel(64));
        thread::spawn(move || lines(stdout).try_for_each(|line| read.send(line)));
        let (stderr, errors) = (child.stderr().take().expect("piped"), Arc::new(Mutex::new(VecDeque::new())));
        let latest = Arc::clone(&errors);
        let collector = thread::spawn(move || {
            for line in lines(stderr).filter(|line| !line.is_empty()) {
                log::info!("{}", super::printable(&line));
                let mut latest = latest.lock().expect("no holder panics");
                if latest.len() == STDERR_LINES {
                    latest.pop_front();
                }
                latest.push_back(line);
            }
        });
        Ok(Self { child, input: Some(input), output, errors, collector })
    }

    /// A process that no longer reads shows by giving no answer.
    pub fn send(&self, line: &str) {
        if let Some(input) = &self.input {
            _ = input.send(format!("{line}\n"));
        }
    }

    pub fn receive(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// Closes its input, and waits for it to exit. Returns how it did, if in time.
    pub fn close(&mut self, patience: Duration) -> Option<std::process::ExitStatus> {
        self.input = None;
        wait_until(patience, || {
            // Last words that nobody reads would fill the pipe and hold it up.
            self.output.try_iter().take(1024).for_each(drop);
            !matches!(self.child.try_wait(), Ok(None))
        });
        self.child.try_wait().ok().flatten()
    }

    /// The end of its stderr, for a process that has failed.
    pub fn last_words(&self) -> Vec<String> {
        wait_until(Duration::from_millis(200), || self.collector.is_finished());
        self.errors.lock().expect("no holder panics").iter().cloned().collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
