//! What a lesson shows on the board. The lessons' files only name it, and it is worked out from the stones.

use serde::Deserialize;

use crate::app::text::Language;
use crate::app::view::{Mark, View};
use crate::rules::{Board, Cell, Color, Count, Game, Illegal, Komi, Point, PointSet};
use crate::tactics::{groups, ladder};

/// A point is given by its name, or as `answer` for the one that the learner has chosen.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sight {
    /// These very points, whether they are empty or not.
    Points(Vec<String>),
    /// The stones of the group on this point.
    Group(String),
    Liberties(String),
    /// The group on this point is dead, and a later sight counts it so.
    Dead(String),
    /// All groups that the next move could capture.
    Atari,
    /// The point on which the side to move may not retake a ko.
    Ko,
    /// The points on which a black stone would be suicide.
    Forbidden,
    /// The eyes and the false eyes of this colour.
    Eyes(String),
    /// The points on which White could cut.
    Cuts,
    /// How the ladder against the group on this point would go on.
    Ladder(String),
    /// The empty points that are connected with this one, as Black's territory.
    Inside(String),
    /// The stones around those points.
    Wall(String),
    /// The line with this number, counted from the edge.
    Line(usize),
    /// The territory of this colour.
    Territory(String),
    /// The same, with the sum of its stones and territory.
    Area(String),
    /// The komi, as a part of White's sum.
    Komi,
}

/// Whether two black stones that touch only diagonally have this empty point as their one way to connect.
fn is_cutting_point(board: &Board, point: Point) -> bool {
    let [north, west, east, south] = point.neighbors();
    let pairs = [(north, west), (north, east), (south, west), (south, east)];
    pairs.into_iter().zip(point.diagonals()).any(|((one, other), across)| {
        [one, other].iter().all(|&stone| board.stone(stone) == Some(Color::Black))
            && board.head(one) != board.head(other)
            && board.stone(across) == Some(Color::White)
    })
}

/// The moves of a ladder, up to the capture or the escape.
fn ladder_moves(mut game: Game, stone: Point) -> impl Iterator<Item = (Color, Point)> {
    std::iter::from_fn(move || {
        let color = game.to_move();
        let point = ladder::next_move(&game.position(color), stone)?;
        game.play(color, point.into()).ok().map(|()| (color, point))
    })
}

impl Sight {
    pub fn draw(&self, view: &mut View, answer: Option<Point>, language: Language) {
        let game = view.game.clone();
        let (board, size, empty) = (game.board(), game.size(), game.board().points_with(Cell::Empty));
        let point = |name: &String| match name.as_str() {
            "answer" => answer,
            _ => Some(size.parse_point(name).expect("a test draws every sight")),
        };
        let color = |name: &String| Color::parse(name).expect("a test draws every sight");
        let group = |name| groups::whole_chains(board, &point(name).into_iter().collect());
        let inside = |name| empty.flooded_from(&point(name).into_iter().collect());
        let empty_where = |passes: &dyn Fn(Point) -> bool| empty.iter().filter(|&at| passes(at)).collect();
        let refused = |color, reason| empty_where(&|at| game.check(color, at.into()) == Err(reason));
        let count = Count::new(board, &view.marks.select(size, |mark| mark == Some(Mark::Dead)), game.komi);
        let territory = |owner| empty_where(&|at| count.owner[at] == Some(owner));
        match self {
            Self::Points(names) => {
                let points: PointSet = names.iter().filter_map(point).collect();
                view.mark(&points, Mark::Concerned);
                view.mark(&points.within(&empty), Mark::Spot);
            }
            Self::Group(name) => view.mark(&group(name), Mark::Concerned),
            Self::Liberties(name) => view.mark(&groups::liberties(board, &group(name)), Mark::Liberty),
            Self::Dead(name) => view.mark(&group(name), Mark::Dead),
            Self::Atari => {
                let stones = size.points().filter(|&at| !board.is_empty(at) && board.in_atari(at));
                view.mark(&stones.collect(), Mark::InAtari);
            }
            Self::Ko => view.mark(&refused(game.to_move(), Illegal::Superko), Mark::Ko),
            Self::Forbidden => view.mark(&refused(Color::Black, Illegal::Suicide), Mark::Suicide),
            Self::Eyes(owner) => {
                view.mark(&empty_where(&|at| board.around(at).is_enclosed_by(color(owner))), Mark::FalseEye);
                view.mark(&empty_where(&|at| board.around(at).is_eye_of(color(owner))), Mark::Eye);
            }
            Self::Cuts => view.mark(&empty_where(&|at| is_cutting_point(board, at)), Mark::Cut),
            Self::Ladder(name) => {
                let moves = point(name).into_iter().flat_map(|stone| ladder_moves(game.clone(), stone));
                for ((color, at), number) in moves.zip(1..=u8::MAX) {
                    view.marks[at] = Some(Mark::Numbered(color, number));
                }
            }
            Self::Inside(name) => view.mark(&inside(name), Mark::Territory(Color::Black)),
            Self::Wall(name) => {
                view.mark(&inside(name).grown().within(&board.points_with(Color::Black)), Mark::Concerned)
            }
            Self::Line(line) => view.mark(&empty_where(&|at| size.height(at) + 1 == *line), Mark::Spot),
            Self::Territory(owner) => view.mark(&territory(color(owner)), Mark::Territory(color(owner))),
            Self::Area(owner) => {
                let owner = color(owner);
                view.mark(&territory(owner), Mark::Territory(owner));
                let without_komi = Count { komi: Komi::from_points(0.0).expect("it is in range"), ..count };
                view.sides.push((owner, language.sum(&without_komi, owner)));
            }
            Self::Komi => {
                view.sides.retain(|(color, _)| *color != Color::White);
                view.sides.push((Color::White, language.sum(&count, Color::White)));
            }
        }
    }
}
