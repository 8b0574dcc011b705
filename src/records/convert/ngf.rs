//! Reads wBaduk's NGF. Its header is twelve lines whose meaning depends on their place. A line for each
//! move follows, such as `PMABBREER`: `PM`, the move's number in two letters, the colour, the column and
//! row, and then the row and column again.

use super::line::{Line, lines};
use super::sheet::Sheet;
use crate::records::error::Error;
use crate::records::outcome::SIDES;
use crate::rules::{ByColor, Color, Move};

const FORMAT: &str = "NGF";

/// Where the facts stand, counted from the line with the size.
struct Layout {
    white: isize,
    black: isize,
    handicap: isize,
    komi: isize,
    date: isize,
    count: isize,
}

const USUAL: Layout = Layout { white: 1, black: 2, handicap: 4, komi: 6, date: 7, count: 10 };
/// Relayed games have another order, `GI` before each line, and the result in a comment at the end.
const RELAYED: Layout = Layout { white: -5, black: -4, handicap: 1, komi: 3, date: -1, count: 4 };

fn is_number(line: &Line) -> bool {
    line.text.parse::<u16>().is_ok()
}

fn is_move(line: &Line) -> bool {
    matches!(line.text.as_bytes(), [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
}

pub fn begins(content: &str) -> bool {
    let start: Vec<Line> = lines(content, FORMAT).take(8).collect();
    lines(content, FORMAT).any(|line| is_move(&line))
        || [1, 5, 6, 7].iter().all(|&index| start.get(index).is_some_and(is_number))
}

/// `kim   7D*` is a name and a rank. `9DP` is a professional's.
fn player(text: &str) -> (String, String) {
    let (name, rank) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
    (name.trim().into(), rank.trim_end_matches('*').replace("DP", "p").to_lowercase())
}

/// The result is a sentence in the language of the client.
fn result(sentence: &str) -> Option<String> {
    let sentence = sentence.split(">>").next()?.to_lowercase();
    let find = |words: &[&str]| words.iter().filter_map(|word| sentence.find(word)).min();
    let (at, side) = SIDES.into_iter().filter_map(|(color, words)| Some((find(words)?, color))).min()?;
    let winner = if find(&["lose", "lost", "resigns", "resigned", "負", "负", "패"]).is_some() {
        !side
    } else {
        side
    };
    let mut numbers = sentence[at..].split(|c: char| !c.is_ascii_digit() && c != '.');
    let points = numbers.find_map(|number| number.trim_end_matches('.').parse::<f64>().ok());
    let margin = if find(&["resi", "中押", "中盘", "中盤", "불계"]).is_some() {
        "R".into()
    } else if find(&["time", "時間", "时间", "超时", "시간"]).is_some() {
        "T".into()
    } else if find(&["半", "반"]).is_some() {
        (points.unwrap_or_default() + 0.5).to_string()
    } else {
        points.map(|points| points.to_string()).unwrap_or_default()
    };
    Some(format!("{}+{margin}", winner.letter()))
}

pub fn read(content: &str) -> Result<Sheet, Error> {
    let is_relayed = lines(content, FORMAT).take(3).all(|line| line.text.starts_with("GI"));
    let (layout, prefix) = if is_relayed { (RELAYED, "GI") } else { (USUAL, "") };
    let header = lines(content, FORMAT)
        .take(64)
        .map(|line| Line { text: line.text.trim_start_matches(prefix), ..line });
    let header: Vec<Line> = header.collect();
    // The title, which comes first, can be anything.
    let size = 1 + header
        .iter()
        .skip(1)
        .position(is_number)
        .ok_or_else(|| header[0].is_not("followed by the size"))?;
    let fact = |offset| {
        size.checked_add_signed(offset).and_then(|index| header.get(index).copied()).ok_or(Error::CutOff)
    };

    let mut sheet = Sheet::new(Some(header[size]))?;
    sheet.handicap = fact(layout.handicap)?.parse("a handicap")?;
    let komi: f64 = fact(layout.komi)?.parse("a komi")?;
    // An even game's half point is not written.
    sheet.set_korean_komi(if sheet.handicap == 0 && komi.fract() == 0.0 { komi + 0.5 } else { komi });
    sheet.players = ByColor([player(fact(layout.black)?.text), player(fact(layout.white)?.text)]);
    sheet.set_date(fact(layout.date)?.text);
    let last_comment = lines(content, FORMAT).filter(|line| line.text.starts_with("IDB")).last();
    let outcome = if is_relayed { last_comment } else { Some(fact(layout.count - 1)?) };
    sheet.result = outcome.and_then(|line| result(line.text)).unwrap_or_default();

    let count = fact(layout.count)?;
    let (announced, mut last_number): (usize, _) = (count.parse("the number of moves")?, 0);
    for line in lines(content, FORMAT).skip(count.number).filter(|line| line.text.starts_with("PM")) {
        let &[_, _, high, low, color @ (b'B' | b'W'), column, row, _, _] = line.text.as_bytes() else {
            return Err(line.is_not("a move"));
        };
        let [high, low, column, row] =
            [high, low, column, row].map(|letter| usize::from(letter.wrapping_sub(b'A')));
        let mv = match (row, column) {
            (0, 0) => Move::Pass,
            _ => sheet.point(row.wrapping_sub(1), column.wrapping_sub(1), line)?.into(),
        };
        sheet.moves.push((Color::BOTH[usize::from(color == b'W')], mv));
        last_number = 26 * high + low;
    }
    // Some complete files announce one move too many. The last move's own number tells them apart.
    sheet.check_count(announced.saturating_sub(usize::from(last_number == sheet.moves.len())))?;
    Ok(sheet)
}
