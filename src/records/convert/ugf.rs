//! Reads PandaNet's UGF and UGI. They have `Key=value` lines under `[Header]`, and a line for each move
//! under `[Data]`. `QP,B1,1,0` gives the point, the player, the number (0 for set-up stones) and the time.

use super::line::{Line, lines};
use super::sheet::Sheet;
use crate::records::error::Error;
use crate::rules::{ByColor, Color, Move, Rules};

const FORMAT: &str = "UGF";

pub fn begins(content: &str) -> bool {
    section(content, "[Header]")
        .any(|line| ["Ver=", "Size=", "Hdcp="].iter().any(|key| line.text.starts_with(key)))
}

fn section<'a>(content: &'a str, title: &'a str) -> impl Iterator<Item = Line<'a>> {
    let rest = lines(content, FORMAT).skip_while(move |line| line.text != title).skip(1);
    rest.take_while(|line| !line.text.starts_with('['))
}

/// The margin is a number of points, as in `B,7.50`, or a letter for the way in which the game ended.
fn result(winner: &str, margin: &str) -> String {
    match (winner, margin, margin.parse::<f64>()) {
        ("B" | "W", _, Ok(points)) if points > 0.0 => format!("{winner}+{points}"),
        ("B" | "W", "C" | "c" | "R", _) => format!("{winner}+R"),
        ("B" | "W", "T", _) => format!("{winner}+T"),
        ("B" | "W", ..) if margin.starts_with('F') => format!("{winner}+F"),
        ("B" | "W", ..) => format!("{winner}+"),
        ("D", ..) => "0".into(),
        ("N" | "N1", ..) => "Void".into(),
        _ => String::new(),
    }
}

pub fn read(content: &str) -> Result<Sheet, Error> {
    // Each value is a list that is separated by commas.
    let field = |key: &str, index: usize| {
        let mut entries =
            section(content, "[Header]").filter_map(|line| Some((line, line.text.split_once('=')?)));
        let (line, (_, list)) = entries.find(|(_, (name, _))| name.trim() == key)?;
        Some(Line { text: list.split(',').nth(index)?.trim(), ..line }).filter(|line| !line.text.is_empty())
    };
    let text = |key: &str, index| field(key, index).map_or("", |line| line.text);

    let mut sheet = Sheet::new(field("Size", 0))?;
    sheet.handicap = field("Hdcp", 0).map_or(Ok(0), |line| line.parse("a handicap"))?;
    // A decimal comma makes a third field.
    sheet.komi = [text("Hdcp", 1), text("Hdcp", 2)].join(".").trim_end_matches('.').into();
    let rules = text("Rule", 0).replace("CHN", "Chinese");
    sheet.rules = Rules::named(&rules).map_or(rules, |known| known.record_name.into());
    sheet.players = ByColor::from_fn(|color| {
        let key = format!("Player{}", color.letter());
        (text(&key, 0).into(), text(&key, 1).into())
    });
    sheet.result = result(text("Winner", 0), text("Winner", 1));
    sheet.set_date(text("Date", 0));

    if !lines(content, FORMAT).any(|line| line.text == "[Data]") {
        return Err(Error::CutOff);
    }
    let from_below = text("CoordinateType", 0) != "JPN";
    // Lines with a dot are commentary.
    for line in
        section(content, "[Data]").filter(|line| !line.text.is_empty() && !line.text.starts_with(['.', '#']))
    {
        take(&mut sheet, line, from_below)?;
    }
    sheet.check_count(text("Moves", 0).parse().unwrap_or(0))?;
    Ok(sheet)
}

fn take(sheet: &mut Sheet, line: Line, from_below: bool) -> Result<(), Error> {
    let fields: Vec<&[u8]> = line.text.split(',').map(|field| field.trim().as_bytes()).collect();
    let (column, row, color, number) = match fields[..] {
        [&[column, row], [b'B', ..], number, ..] => (column, row, Color::Black, number),
        [&[column, row], [b'W', ..], number, ..] => (column, row, Color::White, number),
        [b"YZ", b"MK", number, ..] => {
            (b'Y', b'Z', sheet.moves.last().map_or(Color::Black, |last| !last.0), number)
        }
        _ => return Err(line.is_not("a move")),
    };
    let mv = if matches!(column, b'Y' | b'Z') {
        Move::Pass
    } else {
        let [row, column] = [row, column].map(|letter| usize::from(letter.wrapping_sub(b'A')));
        let row = if from_below { sheet.size.rows().wrapping_sub(row + 1) } else { row };
        sheet.point(row, column, line)?.into()
    };
    match mv {
        Move::Play(point) if number == b"0" && sheet.moves.is_empty() => sheet.setup.push((color, point)),
        _ if number == (sheet.moves.len() + 1).to_string().as_bytes() => sheet.moves.push((color, mv)),
        _ => return Err(line.is_not("the next move")),
    }
    Ok(())
}
