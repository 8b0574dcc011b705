//! Reads and writes shards, which are text files of training games. Each line is a game with some of its
//! positions marked for labelling. docs/training.md gives the format.

use std::fmt::Write as _;

use crate::rules::{Color, Compensation, Game, Komi, Move, Point, Rules, Size};

/// What self-play knows of a marked position before a teacher sees it, from the mover's side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// The network's favourite move and its win rate.
    pub guess: Option<(Move, f32)>,
    /// The win rate and lead that a search found.
    pub search: Option<(f32, f32)>,
    /// The only right moves. It is empty if they are not known.
    pub only: Vec<Point>,
    /// Stones whose chains and liberties will belong to the mover at the end.
    pub wins: Vec<Point>,
    /// The same for the opponent.
    pub loses: Vec<Point>,
}

/// In a shard, White gets no compensation for a handicap beyond the komi.
fn new_game(size: Size) -> Game {
    let mut game = Game::new(size, Komi::STANDARD);
    game.rules.compensation = Compensation::None;
    game
}

/// The trainer reads only square boards. The networks that it makes play on oblong ones all the same.
pub fn square(size: Size) -> Result<Size, String> {
    size.is_square().then_some(size).ok_or_else(|| format!("training data needs a square board, not {size}"))
}

/// A game, and the line that describes it.
pub struct Record {
    pub game: Game,
    pub line: String,
    pub marks: usize,
}

impl Record {
    pub fn new(size: Size) -> Self {
        Self { game: new_game(size), line: size.to_string(), marks: 0 }
    }

    /// Copies the moves and the komi of a game, without any marks.
    pub fn of(game: &Game) -> Self {
        let mut record = Self::new(game.size());
        record.set_komi(game.komi);
        game.moves().for_each(|(color, mv)| record.play(color, mv));
        record
    }

    pub fn set_komi(&mut self, komi: Komi) {
        self.game.komi = komi;
        _ = write!(self.line, " komi={komi}");
    }

    pub fn play(&mut self, color: Color, mv: Move) {
        self.game.play_under(Rules::LENIENT, color, mv).expect("only legal moves are chosen");
        _ = write!(self.line, " {}={}", color.letter(), self.game.size().name(mv));
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.line += " undo";
    }

    pub fn mark(&mut self, notes: &Notes) {
        let (size, line) = (self.game.size(), &mut self.line);
        if let Some((mv, win)) = notes.guess {
            _ = write!(line, " guess={},{win:.2}", size.name(mv));
        }
        if let Some((win, lead)) = notes.search {
            _ = write!(line, " search={win:.3},{lead:.1}");
        }
        for (name, points) in [("only", &notes.only), ("wins", &notes.wins), ("loses", &notes.loses)] {
            if !points.is_empty() {
                _ = write!(line, " {name}={}", size.names(points.iter().copied()).replace(' ', ","));
            }
        }
        _ = write!(line, " {}?", self.game.to_move().letter());
        self.marks += 1;
    }
}

/// Plays through a line, and calls `on_mark` with each marked position, its mover and its notes.
pub fn replay(line: &str, mut on_mark: impl FnMut(&Game, Color, &Notes)) -> Result<Game, String> {
    let mut words = line.split_whitespace();
    let mut game = new_game(square(words.next().unwrap_or_default().parse()?)?);
    let mut notes = Notes::default();
    for word in words {
        match word.strip_suffix('?').and_then(Color::parse) {
            Some(color) => on_mark(&game, color, &std::mem::take(&mut notes)),
            None => follow(word, &mut game, &mut notes).map_err(|cause| format!("{word:?}: {cause}"))?,
        }
    }
    Ok(game)
}

fn follow(word: &str, game: &mut Game, notes: &mut Notes) -> Result<(), Box<dyn std::error::Error>> {
    let size = game.size();
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let pair = || value.split_once(',').ok_or("needs two values with a comma between them");
    let number =
        |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("not a number");
    let points = || value.split(',').map(|text| size.parse_point(text)).collect::<Result<_, _>>();
    match name {
        "komi" => game.komi = value.parse()?,
        "undo" if name == word => _ = game.undo().ok_or("no move to undo")?,
        "guess" => notes.guess = Some((size.parse_move(pair()?.0)?, number(pair()?.1)?)),
        "search" => notes.search = Some((number(pair()?.0)?, number(pair()?.1)?)),
        "only" => notes.only = points()?,
        "wins" => notes.wins = points()?,
        "loses" => notes.loses = points()?,
        _ => game.play_under(
            Rules::LENIENT,
            Color::parse(name).ok_or("unknown word")?,
            size.parse_move(value)?,
        )?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn a_line_gives_one_position_for_each_mark_or_an_error(
            line in "[0-5]( (B=[A-D][0-4]|W=[A-D][0-4]|W=pass|undo|B\\?|komi=[0-9x]|(guess|search|only|wins)=(A1|0.5)(,(B2|1))?|\\PC)){0,9}"
        ) {
            let mut marks = 0;
            if replay(&line, |_, _, _| marks += 1).is_ok() {
                prop_assert_eq!(marks, line.matches('?').count());
            }
        }
    }

    #[test]
    fn notes_come_back_at_their_own_mark_alone() {
        let mut record = Record::new(Size::NINE);
        let points: Vec<_> = Size::NINE.points().take(4).collect();
        let notes = Notes {
            guess: Some((Move::Pass, 0.25)),
            search: Some((0.5, -1.5)),
            only: points[..2].to_vec(),
            wins: vec![points[2]],
            loses: vec![points[3]],
        };
        record.mark(&notes);
        record.play(Color::Black, points[0].into());
        record.mark(&Notes::default());
        let mut seen = Vec::new();
        replay(&record.line, |_, color, notes| seen.push((color, notes.clone()))).unwrap();
        assert_eq!(seen, [(Color::Black, notes), (Color::White, Notes::default())]);
    }
}
