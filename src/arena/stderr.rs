//! Keeps the end of an engine's stderr, and finds in it why the engine crashed.

use std::collections::VecDeque;

const KEPT_LINES: usize = 20;

/// The last lines of a stream. Rust's backtraces and its hints about them are left out, since they follow
/// the cause of a crash and would crowd it out.
#[derive(Clone, Default)]
pub struct Tail {
    lines: VecDeque<String>,
    is_in_backtrace: bool,
}

impl Tail {
    pub fn push(&mut self, line: String) {
        self.is_in_backtrace =
            line.eq_ignore_ascii_case("stack backtrace:") || self.is_in_backtrace && line.starts_with(' ');
        if self.is_in_backtrace || line.starts_with("note: ") && line.contains("RUST_BACKTRACE") {
            return;
        }
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    /// The message of a Rust panic, or else the last line. Of several panics the first counts, because one
    /// thread's panic often makes others panic in turn.
    pub fn cause_of_crash(&self) -> Option<&str> {
        let mut lines = self.lines();
        match lines.find_map(|line| line.split_once(" panicked at ")) {
            // Before Rust 1.73, the message stood in quotes on the same line.
            Some((_, message)) if message.starts_with('\'') => Some(message),
            Some((_, place)) => lines.next().or(Some(place)),
            None => self.lines().last(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_quoted_by_its_cause() {
        let panic = "ready\nthread 'main' (7) panicked at src/main.rs:2:5:\nno legal move\n";
        let hint = "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n";
        let frames = "   3: engine::main\n             at ./src/main.rs:2:5\n".repeat(KEPT_LINES);
        for (stderr, cause) in [
            (format!("{panic}{hint}"), "no legal move"),
            (format!("{panic}  left: 1\n right: 2\n{hint}"), "no legal move"),
            (format!("{panic}stack backtrace:\n{frames}{hint}"), "no legal move"),
            (format!("{panic}{hint}thread 'b' panicked at b.rs:1:1:\nPoisonError\n"), "no legal move"),
            (format!("thread 'main' panicked at 'no move', a.rs:2:5\n{hint}"), "'no move', a.rs:2:5"),
            (format!("memory allocation of 8 bytes failed\n{hint}"), "memory allocation of 8 bytes failed"),
            (format!("Error: no weights\nStack backtrace:\n{frames}"), "Error: no weights"),
            ("thinking\n  assertion failed\n".into(), "  assertion failed"),
        ] {
            let mut tail = Tail::default();
            stderr.lines().for_each(|line| tail.push(line.into()));
            assert_eq!(tail.cause_of_crash(), Some(cause), "{stderr}");
        }
        assert_eq!(Tail::default().cause_of_crash(), None);
    }
}
