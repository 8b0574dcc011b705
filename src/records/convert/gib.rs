//! Reads Tygem's GIB. It has `\[KEY=value\]` lines between `\HS` and `\HE`, and then the game
//! between `\GS` and `\GE`.

use super::line::{Line, lines};
use super::sheet::Sheet;
use crate::records::error::Error;
use crate::rules::{ByColor, Color, Move};

const FORMAT: &str = "GIB";

pub fn begins(content: &str) -> bool {
    lines(content, FORMAT).any(|line| line.text == r"\HS")
}

struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    fn entry(&self, key: &str) -> Option<Line<'a>> {
        lines(self.0, FORMAT).find_map(|line| {
            let text = line.text.strip_prefix(r"\[")?.strip_prefix(key)?.strip_prefix('=')?;
            Some(Line { text: text.strip_suffix(r"\]").unwrap_or(text).trim(), ..line })
        })
    }

    /// Some entries are lists, such as `GRLT:3,ZIPSU:0`.
    fn field(&self, key: &str, name: &str) -> Option<Line<'a>> {
        let line = self.entry(key)?;
        let text = line.text.split(',').find_map(|field| field.trim().strip_prefix(name))?;
        Some(Line { text: text.trim(), ..line }).filter(|line| !line.text.is_empty())
    }

    /// Older files have only the short form of the main entry.
    fn main_field(&self, name: &str, short: &str) -> Option<Line<'a>> {
        self.field("GAMEINFOMAIN", name).or_else(|| self.field("GAMETAG", short))
    }

    /// Reads a name and rank from an entry such as `kim (2D)`, or else from the account's id and level.
    fn player(&self, color: Color) -> (String, String) {
        let (letter, key) = (color.letter(), format!("GAME{}NAME", color.name().to_uppercase()));
        if let Some(Line { text, .. }) = self.entry(&key).filter(|line| !line.text.is_empty()) {
            let (name, rank) =
                text.strip_suffix(')').and_then(|text| text.rsplit_once('(')).unwrap_or((text, ""));
            return (name.trim().into(), rank.trim().into());
        }
        let field = |name| {
            self.field(&format!("{letter}USERINFO"), &format!("{letter}{name}:")).map(|line| line.text)
        };
        let rank = match field("LV").and_then(|level| level.parse::<u8>().ok()) {
            Some(level @ 0..=17) => format!("{}k", 18 - level),
            Some(level @ 18..=26) => format!("{}d", level - 17),
            Some(level @ 27..=35) => format!("{}p", level - 26),
            _ => String::new(),
        };
        (field("ID").unwrap_or_default().into(), rank)
    }

    fn result(&self) -> Option<String> {
        let tenths = self.main_field("ZIPSU:", "Z").and_then(|line| line.text.parse::<u16>().ok());
        let margin = tenths.map(|tenths| (f64::from(tenths) / 10.0).to_string()).unwrap_or_default();
        Some(match self.main_field("GRLT:", "W")?.text {
            "0" => format!("B+{margin}"),
            "1" => format!("W+{margin}"),
            "3" => "B+R".into(),
            "4" => "W+R".into(),
            "7" => "B+T".into(),
            "8" => "W+T".into(),
            _ => return None,
        })
    }
}

pub fn read(content: &str) -> Result<Sheet, Error> {
    let header = Header(content.split(r"\GS").next().unwrap_or_default());
    let mut sheet = Sheet::new(header.field("GAMEINFOMAIN", "LINE:"))?;
    let komi =
        header.main_field("GONGJE:", "G").or(header.entry("GAMEGONGJE").filter(|line| !line.text.is_empty()));
    if let Some(tenths) = komi {
        sheet.set_korean_komi(f64::from(tenths.parse::<i16>("a komi in tenths")?) / 10.0);
    }
    sheet.players = ByColor::from_fn(|color| header.player(color));
    sheet.result = header.result().unwrap_or_default();
    let dates =
        [header.entry("GAMEDATE"), header.field("GAMEINFOSUB", "GDATE:"), header.field("GAMETAG", "C")];
    dates.into_iter().flatten().for_each(|date| sheet.set_date(date.text));

    // The diagrams of a commentary follow `\GE`, with moves of their own.
    let game = lines(content, FORMAT).skip_while(|line| line.text != r"\GS").skip(1);
    let len = game.clone().position(|line| line.text == r"\GE").ok_or(Error::CutOff)?;
    game.take(len).try_for_each(|line| take(&mut sheet, line))?;
    Ok(sheet)
}

fn take(sheet: &mut Sheet, line: Line) -> Result<(), Error> {
    let not_a_move = || line.is_not("a move");
    match line.text.split_whitespace().collect::<Vec<_>>()[..] {
        ["STO", _, _, color @ ("1" | "2"), column, row] => {
            let [row, column] = [row, column].map(|number| number.parse().map_err(|_| not_a_move()));
            let point = sheet.point(row?, column?, line)?;
            sheet.moves.push((Color::BOTH[usize::from(color == "2")], point.into()));
        }
        // A pass does not say whose it is.
        ["SKI", ..] => {
            let first = Color::BOTH[usize::from(sheet.handicap >= 2)];
            sheet.moves.push((sheet.moves.last().map_or(first, |&(color, _)| !color), Move::Pass));
        }
        ["INI", _, _, stones, ..] => sheet.handicap = Line { text: stones, ..line }.parse("a handicap")?,
        ["WIT", ..] => return Err(line.is_not("a move: it takes moves back")),
        ["STO" | "INI", ..] => return Err(not_a_move()),
        // Other events, such as the removal of dead stones, are skipped, and so are the leading counters.
        [event, ..] if event.len() == 3 && event.bytes().all(|byte| byte.is_ascii_uppercase()) => {}
        [counter, ..] if sheet.moves.is_empty() && counter.parse::<u32>().is_ok() => {}
        [] => {}
        _ => return Err(not_a_move()),
    }
    Ok(())
}
