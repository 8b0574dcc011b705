//! A scene on the whole terminal, for mouse and keyboard.

mod board;
mod device;
mod layout;
#[cfg(test)]
mod tests;
mod timeline;

use std::io;
use std::time::Duration;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use self::device::Device;
use self::layout::Targets;
use super::input::Input;
use super::language::Language;
use super::scene::{Frontend, Scene, View};
use crate::rules::Point;
use crate::search::Observer;

/// How long to wait for a key before looking for a signal.
const IDLE: Duration = Duration::from_millis(100);
const MAX_TYPED: usize = 24;

pub struct Screen {
    device: Device,
    state: State,
}

/// What the screen adds to a view.
struct State {
    language: Language,
    colors: bool,
    /// Row and column, once an arrow key has been pressed.
    cursor: Option<(usize, usize)>,
    typed: String,
    /// What has happened since the player's last input.
    news: Vec<String>,
    targets: Targets,
}

impl State {
    fn new(language: Language, colors: bool) -> Self {
        Self {
            language,
            colors,
            cursor: None,
            typed: String::new(),
            news: Vec::new(),
            targets: Targets::default(),
        }
    }

    fn cursor(&self, view: &View) -> Option<Point> {
        self.cursor
            .filter(|_| view.takes_points)
            .and_then(|(row, column)| view.game.size().point(row, column))
    }

    /// The input for the scene, if the event completes one.
    fn react(&mut self, event: Event, view: &View) -> Option<Input> {
        let input = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key, view)?,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let input = self.targets.at(Position::new(mouse.column, mouse.row))?;
                (self.cursor, self.typed) = (None, String::new());
                input
            }
            Event::Mouse(mouse) if view.timeline.is_some() && mouse.kind == MouseEventKind::ScrollUp => {
                Input::Back
            }
            Event::Mouse(mouse) if view.timeline.is_some() && mouse.kind == MouseEventKind::ScrollDown => {
                Input::Next
            }
            _ => return None,
        };
        // What cannot be seen cannot be played on.
        if self.targets.is_cramped {
            return Some(input).filter(|&input| input == Input::Quit);
        }
        self.news = match input {
            Input::Help => vec![view.help(self.language)],
            Input::Board => view.stone_lists(self.language).into(),
            _ => Vec::new(),
        };
        Some(input).filter(|_| self.news.is_empty())
    }

    fn press(&mut self, key: KeyEvent, view: &View) -> Option<Input> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Char('c' | 'd') if control => return Some(Input::Quit),
            KeyCode::Char('j') if control => return self.submit(view),
            KeyCode::Enter => return self.submit(view),
            KeyCode::Char(' ') if self.typed.is_empty() => return self.submit(view),
            KeyCode::Esc if self.typed.is_empty() || self.targets.is_cramped => return Some(Input::Quit),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Char(c) if !control && !c.is_control() && self.typed.len() < MAX_TYPED => {
                self.typed.push(c)
            }
            _ if self.targets.is_cramped => {}
            code if view.timeline.is_some() => return step(code),
            KeyCode::Up => self.move_cursor(view, -1, 0),
            KeyCode::Down => self.move_cursor(view, 1, 0),
            KeyCode::Left => self.move_cursor(view, 0, -1),
            KeyCode::Right => self.move_cursor(view, 0, 1),
            _ => {}
        }
        None
    }

    /// The cursor starts from the middle.
    fn move_cursor(&mut self, view: &View, down: isize, right: isize) {
        let last = view.game.size().lines() - 1;
        let (row, column) = self.cursor.unwrap_or((last / 2, last / 2));
        self.cursor =
            Some((row.saturating_add_signed(down).min(last), column.saturating_add_signed(right).min(last)));
    }

    fn submit(&mut self, view: &View) -> Option<Input> {
        let line = std::mem::take(&mut self.typed);
        if line.is_empty() && view.takes_points && !self.targets.is_cramped {
            let point = self.cursor(view);
            self.move_cursor(view, 0, 0);
            return point.map(Input::Point);
        }
        let input = Input::read(&line, view.game.size(), &view.actions, self.language);
        input.map_err(|message| self.news = vec![message, view.help(self.language)]).ok()
    }
}

/// What a key does on a timeline.
fn step(key: KeyCode) -> Option<Input> {
    Some(match key {
        KeyCode::Left => Input::Back,
        KeyCode::Right => Input::Next,
        KeyCode::Up | KeyCode::PageUp => Input::PreviousMistake,
        KeyCode::Down | KeyCode::PageDown => Input::NextMistake,
        KeyCode::Home => Input::First,
        KeyCode::End => Input::Last,
        _ => return None,
    })
}

impl Screen {
    pub fn open(language: Language) -> io::Result<Self> {
        let colors = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(Self { device: Device::open()?, state: State::new(language, colors) })
    }

    fn draw(&mut self, view: &View) -> io::Result<()> {
        self.device
            .terminal
            .draw(|frame| self.state.targets = layout::draw(frame, view, &self.state))
            .map(|_| ())
    }

    /// Deals with one event, if one comes in time.
    fn step(&mut self, view: &View, wait: Duration) -> io::Result<Option<Input>> {
        if self.device.is_told_to_end() {
            return Ok(Some(Input::Quit));
        }
        let Some(event) = self.device.event(wait)? else { return Ok(None) };
        let input = self.state.react(event, view);
        if input.is_none() {
            self.draw(view)?;
        }
        Ok(input)
    }
}

/// Keeps the screen alive during a search, from the thread that only watches it.
struct Attendant<'a> {
    screen: &'a mut Screen,
    view: &'a View,
    /// A move made out of turn is dropped: it was meant for a board that is about to change.
    input: io::Result<Option<Input>>,
}

impl Observer for Attendant<'_> {
    fn go_on(&mut self) -> bool {
        let actions = &self.view.actions;
        let interrupts = |input| {
            input == Input::Quit
                || matches!(input, Input::Undo | Input::Resign | Input::Review) && actions.contains(&input)
        };
        match self.screen.step(self.view, Duration::ZERO) {
            Ok(None) => {}
            Ok(Some(input)) if !interrupts(input) => {
                self.input = Ok(Some(input)
                    .filter(|&input| matches!(input, Input::Atari | Input::Warn) && actions.contains(&input)))
            }
            other => self.input = other,
        }
        self.input.as_ref().is_ok_and(|input| !input.is_some_and(interrupts))
    }
}

impl Frontend for Screen {
    fn is_full_screen(&self) -> bool {
        true
    }

    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()> {
        while !scene.is_over() {
            self.state.news.extend(scene.take_news());
            let view = &scene.view();
            self.draw(view)?;
            let mut input = None;
            if scene.is_busy() {
                let mut attendant = Attendant { screen: self, view, input: Ok(None) };
                scene.think(&mut attendant);
                input = attendant.input?;
            } else {
                while input.is_none() {
                    input = self.step(view, IDLE)?;
                }
            }
            match input {
                Some(Input::Quit) => break,
                Some(input) => scene.handle(input),
                None => {}
            }
        }
        Ok(())
    }
}
