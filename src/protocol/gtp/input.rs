//! Reads lines on a thread of its own, so that a search can learn of an interrupt or a new command.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::args::first_word;
use crate::protocol::host;
use crate::system::lines::Lines;

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// At most this many lines wait for their turn, which bounds their memory.
const QUEUE: usize = 64;
/// These commands strip their own comments, because a file name can hold a `#`.
const FILE_COMMANDS: [&str; 2] = ["loadsgf", "printsgf"];

/// One line of input, without its control characters and its comment.
pub struct Line {
    /// The number before the command, which the reply repeats. It is empty if there is none.
    pub id: String,
    pub command: String,
    pub arguments: String,
    /// Of a line that is too long, only the start is kept, for its id.
    pub too_long: bool,
    /// Set when `# interrupt` arrives after this command and before the next one.
    interrupted: Arc<AtomicBool>,
}

impl Line {
    fn new(text: &str, too_long: bool) -> Self {
        let is_id =
            |(word, _): &(&str, &str)| word.len() <= 20 && word.bytes().all(|byte| byte.is_ascii_digit());
        let (id, rest) = Some(first_word(text.trim())).filter(is_id).unwrap_or(("", text.trim()));
        let (command, arguments) = first_word(rest);
        let [id, command, arguments] = [id, command, arguments].map(String::from);
        Self { id, command, arguments, too_long, interrupted: Arc::default() }
    }

    /// A blank line gets no reply, but it does end a live analysis.
    pub fn is_blank(&self) -> bool {
        self.id.is_empty() && self.command.is_empty() && !self.too_long
    }
}

pub struct Input {
    lines: Receiver<Line>,
    /// A line that [`Self::next_if`] has looked at and left.
    peeked: Option<Line>,
    /// Counts the lines that have been read.
    arrived: Arc<AtomicU64>,
    has_ended: Arc<AtomicBool>,
    taken: u64,
    interrupted: Arc<AtomicBool>,
    /// Whether the host has sent one of gomill's commands, or has asked whether we know one.
    pub is_gomill: bool,
}

impl Input {
    pub fn spawn(source: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(QUEUE);
        let (arrived, has_ended) = (Arc::<AtomicU64>::default(), Arc::<AtomicBool>::default());
        let (counter, end) = (arrived.clone(), has_ended.clone());
        std::thread::Builder::new().name("gtp-input".into()).spawn(move || {
            if let Err(cause) = read_lines(source, &sender, &counter) {
                log::error!("cannot read commands: {cause}");
            }
            end.store(true, Relaxed);
        })?;
        Ok(Self {
            lines,
            peeked: None,
            arrived,
            has_ended,
            taken: 0,
            interrupted: Arc::default(),
            is_gomill: false,
        })
    }

    /// Waits for the next line, blank or not.
    pub fn next(&mut self) -> Option<Line> {
        let line = self.peeked.take().or_else(|| self.lines.recv().ok())?;
        self.taken += 1;
        self.interrupted = line.interrupted.clone();
        let named = if line.command == "known_command" { &line.arguments } else { &line.command };
        self.is_gomill |= named.starts_with("gomill-");
        Some(line)
    }

    /// Takes the next line if it has already arrived and passes `test`.
    pub fn next_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        self.peeked = self.peeked.take().or_else(|| self.lines.try_recv().ok());
        if self.peeked.as_ref().is_some_and(test) { self.next() } else { None }
    }

    /// Whether another line is waiting, or the input has ended.
    pub fn has_more(&self) -> bool {
        self.has_line() || self.has_ended.load(Relaxed)
    }

    /// Whether another line is waiting, even a blank one.
    pub fn has_line(&self) -> bool {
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
        let line = Line::new(&text, raw.too_long);
        if raw.bytes.trim_ascii() == b"# interrupt" {
            last_command.store(true, Relaxed);
        } else if !line.is_blank() {
            last_command = line.interrupted.clone();
        }
        arrived.fetch_add(1, Relaxed);
        if sender.send(line).is_err() {
            break;
        }
    }
    Ok(())
}

/// Removes what GTP tells an engine to ignore: control characters and the comment.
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
