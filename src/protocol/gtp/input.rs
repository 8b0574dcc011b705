//! Reads lines on a thread of its own, so that a search can learn of an interrupt or a new command.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::protocol::host;
use crate::system::lines::Lines;

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// Bounds the memory that lines waiting for their turn can take.
const QUEUE: usize = 64;
/// A file name can hold a `#`, so these find their comments themselves.
const FILE_COMMANDS: [&str; 2] = ["loadsgf", "printsgf"];

pub struct Line {
    /// Without control characters and comment. Of a line that is too long, only the start.
    pub text: String,
    pub too_long: bool,
    /// Set when `# interrupt` arrives as the next thing after this command.
    interrupted: Arc<AtomicBool>,
}

pub struct Input {
    lines: Receiver<Line>,
    /// Counts the lines that have been read, and the end of the input as one more.
    arrived: Arc<AtomicU64>,
    taken: u64,
    interrupted: Arc<AtomicBool>,
}

impl Input {
    pub fn spawn(source: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(QUEUE);
        let arrived = Arc::new(AtomicU64::new(0));
        let counter = arrived.clone();
        std::thread::Builder::new().name("gtp-input".into()).spawn(move || {
            if let Err(cause) = read_lines(source, &sender, &counter) {
                log::error!("cannot read commands: {cause}");
            }
            counter.fetch_add(1, Relaxed);
        })?;
        Ok(Self { lines, arrived, taken: 0, interrupted: Arc::default() })
    }

    /// Waits for the next line, blank or not.
    pub fn next(&mut self) -> Option<Line> {
        let line = self.lines.recv().ok()?;
        self.taken += 1;
        self.interrupted = line.interrupted.clone();
        Some(line)
    }

    /// Whether another line is waiting, or the input has ended.
    pub fn has_more(&self) -> bool {
        self.arrived.load(Relaxed) > self.taken
    }

    /// Whether the running command should finish now, because the host has asked for that or has gone.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed) || host::has_gone()
    }
}

fn read_lines(source: impl BufRead, sender: &SyncSender<Line>, arrived: &AtomicU64) -> io::Result<()> {
    let mut last_command = Arc::<AtomicBool>::default();
    for raw in Lines::new(source, MAX_LINE_BYTES) {
        let raw = raw?;
        let text = clean(if raw.too_long { &raw.bytes[..64] } else { &raw.bytes });
        let line = Line { text, too_long: raw.too_long, interrupted: Arc::default() };
        if raw.bytes.trim_ascii() == b"# interrupt" {
            last_command.store(true, Relaxed);
        } else if !line.text.trim().is_empty() {
            last_command = line.interrupted.clone();
        }
        arrived.fetch_add(1, Relaxed);
        if sender.send(line).is_err() {
            break;
        }
    }
    Ok(())
}

fn clean(bytes: &[u8]) -> String {
    let mut text: String = String::from_utf8_lossy(bytes)
        .chars()
        .map(|c| if c == '\t' { ' ' } else { c })
        .filter(|&c| !c.is_ascii_control() && c != '\u{feff}')
        .collect();
    let command = text.split_whitespace().find(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    if !command.is_some_and(|command| FILE_COMMANDS.contains(&command)) {
        text.truncate(text.find('#').unwrap_or(text.len()));
    }
    text
}
