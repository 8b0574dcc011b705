//! What a game or a lesson offers to the two ways of showing it.

use std::io;

use super::input::Input;
use super::language::Language;
use super::messages::say;
use crate::eval::Ownership;
use crate::rules::{ByColor, Color, Count, Game, PointMap, PointSet};
use crate::search::Observer;

/// Ownership, from -1 to 1, beyond which a point is shown as one side's.
const LIKELY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    InAtari,
    Dead,
    Territory(Color),
    Hint,
    /// A stone that the text is about.
    Concerned,
    /// A move of a line, from 1 to 9.
    Numbered(Color, u8),
}

/// The course of a game that can be stepped through. Places count the moves on the board.
pub struct Timeline {
    /// The move number of place 0.
    pub first: usize,
    /// Black's lead at each place.
    pub leads: Vec<f32>,
    pub at: usize,
    /// Their places, by rank.
    pub mistakes: Vec<usize>,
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
    pub timeline: Option<Timeline>,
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
            timeline: None,
        }
    }

    pub fn mark_count(&mut self, count: &Count, dead: &PointSet) {
        for &point in self.game.board().empties() {
            self.marks[point] = count.owner[point].map(Mark::Territory);
        }
        dead.iter().for_each(|stone| self.marks[stone] = Some(Mark::Dead));
    }

    /// Marks the likely territory and the stones that look dead, and counts those points for each side.
    pub fn mark_ownership(&mut self, ownership: &Ownership) -> ByColor<usize> {
        let (board, mut territory) = (self.game.board(), ByColor::<usize>::default());
        for point in board.size().points() {
            let share = match board.stone(point) {
                Some(_) => {
                    board.chain(point).map(|stone| ownership[stone]).sum::<f32>()
                        / board.chain_len(point) as f32
                }
                None => ownership[point],
            };
            let owner = Color::BOTH.into_iter().find(|color| color.sign() * share >= LIKELY);
            let owner = owner.filter(|&owner| board.stone(point) != Some(owner));
            self.marks[point] =
                owner.map(|owner| if board.is_empty(point) { Mark::Territory(owner) } else { Mark::Dead });
            owner.inspect(|&owner| territory[owner] += 1);
        }
        territory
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

/// Remembers whether the observer within has stopped the search.
pub struct Patience<'a> {
    observer: &'a mut dyn Observer,
    pub exhausted: bool,
}

impl<'a> Patience<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        Self { observer, exhausted: false }
    }
}

impl Observer for Patience<'_> {
    fn go_on(&mut self) -> bool {
        self.exhausted = self.exhausted || !self.observer.go_on();
        !self.exhausted
    }
}

pub trait Frontend {
    fn is_full_screen(&self) -> bool;

    /// Shows a scene until it is over or the player leaves.
    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()>;
}
