//! Writes a game as SGF.

use super::syntax::swallows_property;
use crate::rules::{ByColor, Color, Game, Move, Point, Size};

/// What a record says besides the moves. Empty texts are left out.
#[derive(Clone, Debug, Default)]
pub struct Info {
    pub players: ByColor<String>,
    pub result: String,
    pub comment: String,
}

pub(super) fn coordinates(point: Point) -> String {
    [point.column(), point.row()].map(|line| char::from(b'a' + line as u8)).iter().collect()
}

/// The value of `SZ`. SGF forbids the form with two numbers for a square board.
pub(super) fn size_value(size: Size) -> String {
    size.to_string().replace('x', ":")
}

pub(super) fn move_node(color: Color, mv: Move) -> String {
    format!(";{}[{}]", color.letter(), mv.point().map(coordinates).unwrap_or_default())
}

/// Replaces line breaks and other control characters by spaces.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Escapes any text so that it reads back as a single value, on one line.
pub(super) fn escape(text: &str) -> String {
    let value = one_line(text).replace('\\', "\\\\").replace(']', "\\]");
    if swallows_property(value.as_bytes()) { value.replace('[', "\\[") } else { value }
}

/// Writes the set-up stones, which end the root node, and then a node for each move.
pub(super) fn stones_and_moves(
    setup: &[(Color, Point)],
    moves: impl Iterator<Item = (Color, Move)>,
) -> String {
    let mut sgf = String::new();
    for color in Color::BOTH {
        let stones = setup.iter().filter(|(owner, _)| *owner == color);
        let values: String = stones.map(|&(_, point)| format!("[{}]", coordinates(point))).collect();
        if !values.is_empty() {
            sgf += &format!("\nA{}{values}", color.letter());
        }
    }
    for (number, (color, mv)) in moves.enumerate() {
        let line_break = if number % 12 == 0 { "\n" } else { "" };
        sgf += &format!("{line_break}{}", move_node(color, mv));
    }
    sgf
}

/// Writes a whole record. It has no empty line, so that it can also be a GTP reply.
pub fn write(game: &Game, info: &Info) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut sgf = format!(
        "(;GM[1]FF[4]CA[UTF-8]AP[tengen:{version}]SZ[{}]KM[{}]RU[{}]",
        size_value(game.size()),
        game.komi,
        game.rules.for_record(game.handicap_stones())
    );
    if game.handicap_stones() > 0 {
        sgf += &format!("HA[{}]", game.handicap_stones());
    }
    // SGF has no property for the prisoners that were taken before a starting position.
    let ByColor([by_black, by_white]) = game.earlier_prisoners;
    if by_black + by_white > 0 {
        sgf += &format!("TGP[{by_black}:{by_white}]");
    }
    let Info { players: ByColor([black, white]), result, comment } = info;
    for (name, text) in [("PB", black), ("PW", white), ("RE", result), ("C", comment)] {
        if !text.is_empty() {
            sgf += &format!("{name}[{}]", escape(text));
        }
    }
    sgf += &stones_and_moves(game.setup(), game.moves());
    let player = format!("PL[{}]", game.to_move().letter());
    match game.last_move() {
        Some((color, _)) if color == game.to_move() => sgf += &format!(";{player}"),
        None if !game.setup().is_empty() || game.to_move() == Color::White => sgf += &player,
        _ => {}
    }
    sgf + ")"
}
