//! What a game or a lesson offers to the two ways of showing it.

use std::io;

use super::input::Input;
use super::language::Language;
use super::messages::say;
use crate::rules::{Color, Count, Game, PointMap, PointSet};
use crate::search::Observer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    InAtari,
    Dead,
    Territory(Color),
    Hint,
}

pub struct View {
    pub title: String,
    pub game: Game,
    pub marks: PointMap<Option<Mark>>,
    /// A line on each side, which begins with its stone.
    pub sides: Vec<(Color, String)>,
    /// How things stand.
    pub status: Vec<String>,
    /// What is expected of the player.
    pub prompt: String,
    /// Whether a point is a possible answer.
    pub takes_points: bool,
    /// The other answers. A `Next` in first place makes this a pause for reading.
    pub actions: Vec<Input>,
}

impl View {
    pub fn new(title: String, game: Game) -> Self {
        let marks = PointMap::new(None);
        Self {
            title,
            game,
            marks,
            sides: Vec::new(),
            status: Vec::new(),
            prompt: String::new(),
            takes_points: false,
            actions: Vec::new(),
        }
    }

    pub fn mark_count(&mut self, count: &Count, dead: &PointSet) {
        for &point in self.game.board().empties() {
            self.marks[point] = count.owner[point].map(Mark::Territory);
        }
        dead.iter().for_each(|stone| self.marks[stone] = Some(Mark::Dead));
    }

    /// A sentence that lists what can be typed.
    pub fn help(&self, language: Language) -> String {
        let size = self.game.size();
        let example = size.points().nth(size.area() / 2).filter(|_| self.takes_points);
        let point = example.map(|point| say!(language, "a-point", point = size.name(point)));
        let words: Vec<String> =
            point.into_iter().chain(self.actions.iter().map(|action| action.word(size, language))).collect();
        say!(language, "you-can-type", words = words.join(", "))
    }

    /// The stones as lists, which a screen reader can follow.
    pub fn stone_lists(&self, language: Language) -> [String; 2] {
        let board = self.game.board();
        Color::BOTH
            .map(|color| format!("{}: {}", language.color(color), board.size().names(board.stones(color))))
    }
}

pub trait Scene {
    fn view(&self) -> View;

    /// What has happened since the last call. It has been saved by now.
    fn take_news(&mut self) -> Vec<String>;

    /// Never gets `Help`, `Board` or `Quit`: the frontend deals with those.
    fn handle(&mut self, input: Input);

    fn is_over(&self) -> bool;

    /// Whether `think` comes next, rather than an input.
    fn is_busy(&self) -> bool {
        false
    }

    /// If the observer stops it, the result is dropped and the scene stays busy.
    fn think(&mut self, _observer: &mut dyn Observer) {}
}

pub trait Frontend {
    fn is_full_screen(&self) -> bool;

    /// Shows a scene until it is over or the player leaves.
    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()>;
}
