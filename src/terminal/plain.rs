//! A scene line by line, for screen readers and scripts.

use std::io::{self, BufRead, Read, Write};

use super::input::Input;
use super::language::Language;
use super::scene::{Frontend, Mark, Scene, View};
use crate::rules::{self, Color};

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 256;

pub struct Plain<R, W> {
    input: R,
    output: W,
    language: Language,
    /// The title, board and status as last printed. They are repeated only when they change.
    shown: [String; 3],
}

fn board(view: &View) -> String {
    rules::draw(&view.game, |point| match (view.marks[point]?, view.game.board().stone(point)) {
        (Mark::Dead, Some(Color::Black)) => Some('x'),
        (Mark::Dead, _) => Some('o'),
        (Mark::Territory(Color::Black), _) => Some('b'),
        (Mark::Territory(Color::White), _) => Some('w'),
        (Mark::Hint, _) => Some('*'),
        (Mark::Numbered(_, number), _) => char::from_digit(number.into(), 10),
        (Mark::InAtari | Mark::Concerned, _) => None,
    })
}

impl<R: BufRead, W: Write> Plain<R, W> {
    pub fn new(input: R, output: W, language: Language) -> Self {
        Self { input, output, language, shown: Default::default() }
    }

    fn print(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .try_for_each(|line| writeln!(self.output, "{line}"))?;
        self.output.flush()
    }

    fn show(&mut self, view: &View) -> io::Result<()> {
        let sides = view
            .sides
            .iter()
            .map(|(color, line)| format!("{} {line}", if *color == Color::Black { 'X' } else { 'O' }));
        let status = sides.chain(view.status.iter().cloned()).collect::<Vec<_>>().join("\n");
        let parts = [format!("\n{}", view.title), board(view), status];
        let before = std::mem::replace(&mut self.shown, parts.clone());
        let new_title = parts[0] != before[0];
        self.print(
            parts
                .into_iter()
                .zip(before)
                .filter(|(now, before)| new_title || now != before)
                .map(|(now, _)| now),
        )
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        if read as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        Ok((read > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl<R: BufRead, W: Write> Frontend for Plain<R, W> {
    fn is_full_screen(&self) -> bool {
        false
    }

    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()> {
        let (language, mut known_actions) = (self.language, Vec::new());
        loop {
            self.print(scene.take_news())?;
            if scene.is_busy() {
                scene.think(&mut ());
                continue;
            }
            let view = scene.view();
            self.show(&view)?;
            if scene.is_over() {
                return Ok(());
            }
            if view.actions.first() == Some(&Input::Next) {
                scene.handle(Input::Next);
                continue;
            }
            let changed = std::mem::replace(&mut known_actions, view.actions.clone()) != view.actions;
            self.print(changed.then(|| view.help(language)).into_iter().chain([view.prompt.clone()]))?;
            let Some(line) = self.read_line()? else { return Ok(()) };
            match Input::read(&line, view.game.size(), &view.actions, language) {
                Ok(Input::Quit) => return Ok(()),
                Ok(Input::Help) => self.print([view.help(language)])?,
                Ok(Input::Board) => {
                    self.print([board(&view)].into_iter().chain(view.stone_lists(language)))?
                }
                Ok(input) => scene.handle(input),
                Err(message) => self.print([message, view.help(language)])?,
            }
        }
    }
}
