//! The line mode, for screen readers and scripts: it prints a scene as plain text and reads typed
//! lines.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use super::{Frontend, marks, progress, report, texts};
use crate::app::action::Action;
use crate::app::scene::Scene;
use crate::app::text::{Language, say};
use crate::app::view::{Feedback, Mark, View, Waiting};
use crate::rules::{self, Color, Point};
use crate::system::lines::Lines;

/// No command is this long. The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 256;
/// What is printed cannot be refined later, so a live search gets this long before its figures are shown.
const LIVE_SEARCH: Duration = Duration::from_secs(2);
/// The legend names the points of a mark if there are no more than this.
const MOST_LISTED: usize = 16;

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

/// The character that a mark puts in the place of its point's. A living stone stays as it is,
/// since its colour would be lost.
fn character(view: &View, point: Point) -> Option<char> {
    let stone = view.game.board().stone(point);
    let is_on_stone = |mark: &Mark| stone.is_some() && *mark != Mark::Dead;
    view.marks[point].filter(|mark| !is_on_stone(mark)).map(|mark| marks::plain(mark, stone))
}

/// The board, and below it a line for each kind of mark, with its points for those who cannot see them.
/// Numbers and candidates need none.
fn board(view: &View, language: Language) -> String {
    let size = view.game.size();
    let explain = |(kind, meaning): (Mark, String)| {
        let points: Vec<Point> =
            size.points().filter(|&point| view.marks[point].map(Mark::kind) == Some(kind)).collect();
        let sign = character(view, points[0]).map(|sign| format!("{sign} "));
        match (kind, sign) {
            (Mark::Numbered(..) | Mark::Candidate(_), _) => None,
            (_, Some(sign)) if points.len() > MOST_LISTED => Some(format!("{sign}{meaning}")),
            (_, sign) => Some(format!("{}{meaning}: {}", sign.unwrap_or_default(), size.names(points))),
        }
    };
    let drawing = rules::draw(&view.game, |point| character(view, point));
    [drawing]
        .into_iter()
        .chain(view.legend(language).into_iter().filter_map(explain))
        .collect::<Vec<_>>()
        .join("\n")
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
        let language = self.language;
        let sides = texts::sides(view, language).into_iter();
        let sides =
            sides.map(|(color, line)| format!("{} {line}", if color == Color::Black { 'X' } else { 'O' }));
        let status = view.status.iter().chain(&view.caution).chain(&view.ataris).cloned();
        let status =
            sides.chain(status).chain(texts::candidates(view, language)).collect::<Vec<_>>().join("\n");
        let parts = [format!("\n{}", texts::title(view)), board(view, language), status];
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
            self.print([texts::help(view, language)])?;
        }
        loop {
            self.print([texts::prompt(view, language)])?;
            let Some(line) = self.input.next().transpose()? else { return Ok(Action::Quit) };
            match texts::read(&line.text(), view, language) {
                Ok(Action::Help) => self.print([texts::help(view, language)])?,
                Ok(Action::Board) => {
                    self.print([board(view, language)].into_iter().chain(view.stone_lists(language)))?
                }
                Ok(action) => return Ok(action),
                Err(message) => self.print([message, texts::help(view, language)])?,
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
        if view.waiting == Waiting::Pause && view.feedback == Some(Feedback::Wrong) {
            self.print([view.prompt.clone()])?;
        }
        Ok(match view.waiting.clone() {
            // What was printed stays readable, so there is no need to wait.
            Waiting::Pause | Waiting::Moment => Action::Next,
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
        let mut live_since = None;
        loop {
            let view = scene.view();
            self.follow_review(&view)?;
            self.print(scene.take_news())?;
            if scene.is_over() {
                return self.show(&view);
            }
            let has_had_its_time = view.is_live
                && view.review_progress.is_none()
                && live_since.get_or_insert_with(Instant::now).elapsed() >= LIVE_SEARCH;
            if scene.is_busy() && !has_had_its_time {
                scene.think(&mut ());
                continue;
            }
            live_since = None;
            match self.answer(view)? {
                Action::Quit => return Ok(()),
                action => scene.handle(action),
            }
        }
    }
}
