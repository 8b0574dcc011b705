//! Runs the binary as its users do.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tengen");
/// Quick and repeatable.
pub const SEEDED: &[&str] = &["--seed", "1", "--threads", "1", "--playouts", "400"];

/// The binary with these arguments, and with a pipe for each of its streams.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("RUST_LOG").env_remove("TENGEN_MODEL");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn spawn(arguments: &[&str], folder: &Path) -> Child {
    command(arguments).current_dir(folder).spawn().unwrap()
}

/// Feeds `input` and waits for the end.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    feed(&mut command(arguments), input)
}

/// The output of a run that must succeed.
pub fn stdout(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    success(run(arguments, input))
}

pub fn success(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Expects a run to fail with nothing on stdout and with `cause` on stderr, and returns its stderr.
#[track_caller]
pub fn expect_refusal(arguments: &[&str], cause: &str) -> String {
    let output = run(arguments, "");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{arguments:?}: {stderr}");
    expect_all(&stderr, &[cause]);
    stderr
}

#[track_caller]
pub fn expect_all(output: &str, texts: &[&str]) {
    for text in texts {
        assert!(output.contains(text), "no {text:?} in:\n{output}");
    }
}

/// The arguments for a subcommand that keeps its data in `folder`. It speaks English unless told otherwise.
pub fn at_home<'a>(folder: &'a Path, command: &'a str) -> Vec<&'a str> {
    let language = if command.contains("--lang") { &[][..] } else { &["--lang", "en"] };
    [&Vec::from_iter(command.split(' ')), language, &["--data-dir", folder.to_str().unwrap()]].concat()
}

/// Sends `input`, reads the start of the first answer, and closes both pipes as a host does when it dies.
pub fn assert_exits_when_abandoned(arguments: &[&str], input: &str) {
    let mut child = spawn(arguments, Path::new("."));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(!BufReader::new(child.stdout.take().unwrap()).fill_buf().unwrap().is_empty());
    // The minute only keeps a failure from leaving an endless search behind.
    let status = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        child.try_wait().unwrap()
    });
    _ = child.kill();
    assert!(child.wait().unwrap().success() && status.is_some(), "the engine went on without its host");
}

#[track_caller]
pub fn expect_in_order(output: &str, texts: &[&str]) {
    let mut rest = output;
    for text in texts {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} where expected in:\n{output}")).1;
    }
}

pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    paths
}

/// A live GTP dialogue.
pub struct Gtp {
    pub process: Child,
    replies: BufReader<ChildStdout>,
}

impl Gtp {
    pub fn start(arguments: &[&str], folder: &Path) -> Self {
        let mut process = spawn(arguments, folder);
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.replies.read_line(&mut line).unwrap() > 0, "the engine has gone");
        line.trim_end_matches('\n').into()
    }

    /// The lines up to the next empty one.
    pub fn reply(&mut self) -> String {
        std::iter::repeat_with(|| self.line())
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.reply()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
