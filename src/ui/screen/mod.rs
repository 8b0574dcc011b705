//! The full screen: it draws a scene on the whole terminal, and turns keys and clicks into actions.

mod board;
mod device;
mod layout;
#[cfg(test)]
mod tests;
mod timeline;

use std::io;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use self::device::Device;
use self::layout::Targets;
use super::{Frontend, texts};
use crate::app::action::Action;
use crate::app::scene::Scene;
use crate::app::text::Language;
use crate::app::view::{MOMENT, View, Waiting, WhileBusy};
use crate::rules::Point;
use crate::search::Observer;

/// How long to wait for a key before checking whether a signal has asked the program to end.
const IDLE: Duration = Duration::from_millis(100);
const MAX_TYPED: usize = 24;

pub struct Screen {
    device: Device,
    state: State,
}

/// What the screen remembers besides the view: the cursor, the typed text and the news.
struct State {
    language: Language,
    colors: bool,
    /// The cursor's row and column. It is hidden until an arrow key or Enter is pressed.
    cursor: Option<(usize, usize)>,
    typed: String,
    /// What has happened since the user's last action.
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
            .filter(|_| view.takes_points && !texts::is_stepped(view))
            .and_then(|(row, column)| view.game.size().point(row, column))
    }

    /// Handles a key or a click, and returns the action for the scene if the event completes one.
    fn react(&mut self, event: Event, view: &View) -> Option<Action> {
        let action = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key, view)?,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let action = self.targets.at(Position::new(mouse.column, mouse.row))?;
                (self.cursor, self.typed) = (None, String::new());
                action
            }
            Event::Mouse(mouse) if texts::is_stepped(view) && mouse.kind == MouseEventKind::ScrollUp => {
                Action::Back
            }
            Event::Mouse(mouse) if texts::is_stepped(view) && mouse.kind == MouseEventKind::ScrollDown => {
                Action::Next
            }
            _ => return None,
        };
        // While the window is too small to show the board, a move would be made blind.
        if self.targets.is_cramped {
            return Some(action).filter(|&action| action == Action::Quit);
        }
        self.news = match action {
            Action::Help => vec![texts::help(view, self.language)],
            Action::Board => view.stone_lists(self.language).into(),
            _ => Vec::new(),
        };
        Some(action).filter(|_| self.news.is_empty())
    }

    fn press(&mut self, key: KeyEvent, view: &View) -> Option<Action> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Char('c' | 'd') if control => return Some(Action::Quit),
            KeyCode::Char('j') if control => return self.submit(view),
            KeyCode::Enter => return self.submit(view),
            KeyCode::Char(' ') if self.typed.is_empty() => return self.submit(view),
            KeyCode::Esc if self.typed.is_empty() || self.targets.is_cramped => return Some(Action::Quit),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Char(c) if !control && !c.is_control() && self.typed.len() < MAX_TYPED => {
                self.typed.push(c)
            }
            _ if self.targets.is_cramped => {}
            code if texts::is_stepped(view) => return step(code),
            KeyCode::Up => self.move_cursor(view, -1, 0),
            KeyCode::Down => self.move_cursor(view, 1, 0),
            KeyCode::Left => self.move_cursor(view, 0, -1),
            KeyCode::Right => self.move_cursor(view, 0, 1),
            _ => {}
        }
        None
    }

    /// Moves the cursor, which first appears in the middle of the board.
    fn move_cursor(&mut self, view: &View, down: isize, right: isize) {
        let (last_row, last_column) = (view.game.size().rows() - 1, view.game.size().columns() - 1);
        let (row, column) = self.cursor.unwrap_or((last_row / 2, last_column / 2));
        self.cursor = Some((
            row.saturating_add_signed(down).min(last_row),
            column.saturating_add_signed(right).min(last_column),
        ));
    }

    /// Handles Enter: it reads the typed text or, if there is none, chooses the point under the cursor.
    fn submit(&mut self, view: &View) -> Option<Action> {
        let line = std::mem::take(&mut self.typed);
        if line.is_empty() && view.takes_points && !texts::is_stepped(view) && !self.targets.is_cramped {
            let point = self.cursor(view);
            self.move_cursor(view, 0, 0);
            return point.map(Action::Point);
        }
        let action = texts::read(&line, view, self.language);
        action.map_err(|message| self.news = vec![message, texts::help(view, self.language)]).ok()
    }
}

/// The action of a key in a game that is being stepped through.
fn step(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Left => Action::Back,
        KeyCode::Right => Action::Next,
        KeyCode::Up | KeyCode::PageUp => Action::PreviousMistake,
        KeyCode::Down | KeyCode::PageDown => Action::NextMistake,
        KeyCode::Home => Action::First,
        KeyCode::End => Action::Last,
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

    /// Waits at most `wait` for one event, and handles it.
    fn step(&mut self, view: &View, wait: Duration) -> io::Result<Option<Action>> {
        if self.device.is_told_to_end() {
            return Ok(Some(Action::Quit));
        }
        let Some(event) = self.device.event(wait)? else { return Ok(None) };
        let action = self.state.react(event, view);
        if action.is_none() {
            self.draw(view)?;
        }
        Ok(action)
    }

    /// Waits for the user's next action. While moves are played out, it goes on by itself.
    fn wait(&mut self, view: &View) -> io::Result<Action> {
        let shown = Instant::now();
        while view.waiting != Waiting::Moment || shown.elapsed() < MOMENT {
            if let Some(action) = self.step(view, IDLE)? {
                return Ok(action);
            }
        }
        self.state.news.clear();
        Ok(Action::Next)
    }
}

/// Keeps the screen responsive while a scene thinks. The search calls it every few milliseconds.
struct Attendant<'a> {
    screen: &'a mut Screen,
    view: &'a View,
    /// The action to send to the scene when its thinking has ended.
    action: io::Result<Option<Action>>,
}

impl Attendant<'_> {
    fn wants_to_stop(&self) -> bool {
        match self.action {
            Ok(action) => action.is_some_and(|action| self.view.while_busy(action) == WhileBusy::Interrupts),
            Err(_) => true,
        }
    }
}

impl Observer for Attendant<'_> {
    fn go_on(&mut self) -> bool {
        if !self.wants_to_stop() {
            match self.screen.step(self.view, Duration::ZERO) {
                Ok(None) => {}
                Ok(Some(action)) if self.view.while_busy(action) == WhileBusy::Dropped => {}
                other => self.action = other,
            }
        }
        !self.wants_to_stop()
    }
}

impl Frontend for Screen {
    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()> {
        while !scene.is_over() {
            self.state.news.extend(scene.take_news());
            let view = &scene.view();
            self.draw(view)?;
            let action = if scene.is_busy() {
                let mut attendant = Attendant { screen: self, view, action: Ok(None) };
                scene.think(&mut attendant);
                attendant.action?
            } else {
                Some(self.wait(view)?)
            };
            match action {
                Some(Action::Quit) => break,
                Some(action) => scene.handle(action),
                None => {}
            }
        }
        Ok(())
    }
}
