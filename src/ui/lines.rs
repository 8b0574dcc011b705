//! The line mode, for screen readers and scripts: it prints a scene as plain text and reads typed
//! lines.

use std::io::{self, BufRead, Write};

use super::{Frontend, progress, report};
use crate::app::action::Action;
use crate::app::scene::Scene;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View, Waiting};
use crate::rules::{self, Color};
use crate::system::lines::Lines;

/// No command is this long. The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 256;

pub struct LineMode<R, W> {
    input: Lines<R>,
    output: W,
    language: Language,
    /// The title, board and status as last printed. They are repeated only when they change.
    shown: [String; 3],
    /// The actions as last listed. They too are repeated only when they change.
    listed: Vec<Action>,
    /// The percentage last printed for the review that is being computed.
    review_progress: Option<usize>,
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

impl<R: BufRead, W: Write> LineMode<R, W> {
    pub fn new(input: R, output: W, language: Language) -> Self {
        Self {
            input: Lines::new(input, MAX_LINE_BYTES),
            output,
            language,
            shown: Default::default(),
            listed: Vec::new(),
            review_progress: None,
        }
    }

    fn print(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .try_for_each(|line| writeln!(self.output, "{line}"))?;
        self.output.flush()
    }

    /// Prints the parts of a view that have changed. After a new title it prints them all.
    fn show(&mut self, view: &View) -> io::Result<()> {
        let sides = view
            .sides
            .iter()
            .map(|(color, line)| format!("{} {line}", if *color == Color::Black { 'X' } else { 'O' }));
        let status = view.status.iter().chain(&view.caution).chain(&view.ataris).cloned();
        let status = sides.chain(status).collect::<Vec<_>>().join("\n");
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

    /// Prints a line for each fifth of a review that is done, and the whole report once it is complete.
    fn follow_review(&mut self, view: &View) -> io::Result<()> {
        let progress = view.review_progress.map(progress::in_fifths);
        match (std::mem::replace(&mut self.review_progress, progress), progress) {
            (before, Some(percent)) if before != progress => {
                self.print([say!(self.language, "reviewing", percent = percent)])
            }
            (Some(_), None) => self.print(view.report.as_deref().map(report::text)),
            _ => Ok(()),
        }
    }

    /// Prompts until the user types an action for the scene. At the end of the input, that is `Quit`.
    fn ask(&mut self, view: &View) -> io::Result<Action> {
        let language = self.language;
        if std::mem::replace(&mut self.listed, view.actions.clone()) != view.actions {
            self.print([view.help(language)])?;
        }
        loop {
            self.print([view.prompt.clone()])?;
            let Some(line) = self.input.next().transpose()? else { return Ok(Action::Quit) };
            match Action::read(&line.text(), view.game.size(), &view.actions, language) {
                Ok(Action::Help) => self.print([view.help(language)])?,
                Ok(Action::Board) => {
                    self.print([board(view)].into_iter().chain(view.stone_lists(language)))?
                }
                Ok(action) => return Ok(action),
                Err(message) => self.print([message, view.help(language)])?,
            }
        }
    }

    /// Shows a view and finds the action that answers it.
    fn answer(&mut self, view: View) -> io::Result<Action> {
        // A typed word does not slip as a click can, and scripts expect no further question.
        if view.waiting == Waiting::Confirmation {
            return Ok(Action::Yes);
        }
        self.show(&view)?;
        Ok(match view.waiting.clone() {
            // What was printed stays readable, so there is no need to wait.
            Waiting::Pause => Action::Next,
            Waiting::Finished { offer: None } => Action::Quit,
            Waiting::Finished { offer: Some((prompt, offered)) } => {
                let actions = vec![Action::Yes, Action::No, Action::Quit];
                let answer = self.ask(&View { prompt, actions, ..view })?;
                if answer == Action::Yes || answer == offered { offered } else { Action::Quit }
            }
            Waiting::Choice | Waiting::Confirmation => self.ask(&view)?,
        })
    }
}

impl<R: BufRead, W: Write> Frontend for LineMode<R, W> {
    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()> {
        self.listed.clear();
        loop {
            let view = scene.view();
            self.follow_review(&view)?;
            self.print(scene.take_news())?;
            if scene.is_over() {
                return self.show(&view);
            }
            if scene.is_busy() {
                scene.think(&mut ());
                continue;
            }
            match self.answer(view)? {
                Action::Quit => return Ok(()),
                action => scene.handle(action),
            }
        }
    }
}
