//! Reads what a record says about its game as a whole: size, komi, rules, handicap, players, result and date.

use super::date;
use super::error::{Error, excerpt};
use super::number::{self, Origin};
use super::syntax::{self, Item, Value};
use super::text::Text;
use super::write::Info;
use crate::rules::{ByColor, Color, Komi, Rules, Size};

/// No record of 16 MiB captures more stones, and the count of the game cannot overflow with these.
const MOST_PRISONERS: usize = 1 << 24;
/// Longer names and results are cut to this length, so that they fit into a report.
const MOST_CHARACTERS: usize = 60;

/// Reads the value of `PL`. Old records write 1 for Black and 2 for White.
pub fn read_player(value: &str) -> Option<Color> {
    Color::parse(value)
        .or(value.parse().ok().and_then(|n: usize| Color::BOTH.get(n.wrapping_sub(1)).copied()))
}

pub fn is_pass(value: &str) -> bool {
    value.is_empty() || value == "tt" || value.eq_ignore_ascii_case("pass")
}

/// The game's properties, and how its play begins. Programs do not always put a property into the
/// root, so its first value anywhere on the main line counts.
#[derive(Default)]
pub struct Header {
    game_type: Option<String>,
    size: Option<String>,
    komi: Option<String>,
    handicap: Option<String>,
    rules: Option<String>,
    prisoners: Option<String>,
    players: ByColor<Option<String>>,
    result: Option<String>,
    date: Option<String>,
    from_fox: bool,
    from_tengen: bool,
    first_player: Option<String>,
    /// Who plays the first move that is not a pass.
    pub first_stone: Option<Color>,
    /// Whether the node of the first stone has ended.
    under_way: bool,
    /// Whether each side has stones set up before that.
    set_up: ByColor<bool>,
}

impl Header {
    pub fn read(text: &Text) -> Result<Self, Error> {
        let mut header = Self::default();
        syntax::main_line(text, |item| {
            match item {
                Item::Value(Value { name, range, .. }) => header.take(&name, text.decode(range).trim()),
                _ => header.under_way = header.first_stone.is_some(),
            }
            Ok(())
        })?;
        match &header.game_type {
            Some(other) if other.parse() != Ok(1) && !other.eq_ignore_ascii_case("go") => {
                Err(Error::NotGo(excerpt(other)))
            }
            _ => Ok(header),
        }
    }

    fn take(&mut self, name: &syntax::Name, value: &str) {
        let field = match name {
            b"GM " => &mut self.game_type,
            b"SZ " => &mut self.size,
            b"KM " => &mut self.komi,
            b"HA " => &mut self.handicap,
            b"RU " => &mut self.rules,
            b"PB " => &mut self.players[Color::Black],
            b"PW " => &mut self.players[Color::White],
            b"RE " => &mut self.result,
            b"DT " => &mut self.date,
            b"TGP" => &mut self.prisoners,
            b"PL " => &mut self.first_player,
            b"AP " => {
                self.from_fox |= value.starts_with("foxwq");
                return self.from_tengen |= value.starts_with("tengen");
            }
            b"AB " => return self.set_up[Color::Black] |= !self.under_way && !value.is_empty(),
            b"AW " => return self.set_up[Color::White] |= !self.under_way && !value.is_empty(),
            _ if !is_pass(value) => return self.first_stone = self.first_stone.or(syntax::mover(name)),
            _ => return,
        };
        if field.is_none() && !value.is_empty() {
            *field = Some(value.into());
        }
    }

    pub fn size(&self) -> Result<Size, Error> {
        let text = self.size.as_deref().unwrap_or("19");
        text.parse().map_err(|_| Error::Size(excerpt(text)))
    }

    pub fn komi(&self) -> Result<Option<Komi>, Error> {
        let (text, rules) = (
            self.komi.as_deref().unwrap_or_default(),
            self.rules.as_deref().and_then(|name| Rules::named(name).ok()),
        );
        let origin = Origin { rules, from_fox: self.from_fox, from_tengen: self.from_tengen };
        number::komi(text, &origin).map_err(|_| Error::Komi(excerpt(text)))
    }

    pub fn rules(&self) -> Rules {
        let Some(name) = &self.rules else { return Rules::CHINESE };
        Rules::named(name).unwrap_or_else(|_| {
            log::warn!("the record's rules {:?} are unknown", excerpt(name));
            Rules::CHINESE
        })
    }

    pub fn handicap(&self) -> Result<usize, Error> {
        let text = self.handicap.as_deref().unwrap_or_default();
        match number::handicap(text) {
            Ok(stones) => Ok(stones),
            // Records of even games may hold words here, such as the terms of an old match.
            Err(_) if !self.set_up[Color::Black] && self.first_stone != Some(Color::White) => Ok(0),
            Err(_) => Err(Error::Handicap(excerpt(text))),
        }
    }

    /// The prisoners that each side had taken before the starting position, as tengen writes them.
    pub fn prisoners(&self) -> ByColor<usize> {
        let read = |text: &str| {
            let (black, white) = text.split_once(':')?;
            Some(ByColor([black.parse::<u32>().ok()?, white.parse().ok()?].map(|count| count as usize)))
        };
        let is_possible = |counts: &ByColor<usize>| counts.0.iter().all(|&count| count <= MOST_PRISONERS);
        self.prisoners.as_deref().and_then(read).filter(is_possible).unwrap_or_default()
    }

    /// The players and the result, each on one line and without its escapes.
    pub fn info(&self) -> Info {
        let simple_text = |value: &Option<String>| {
            let text = syntax::unescape(value.as_deref().unwrap_or_default());
            text.chars()
                .take(MOST_CHARACTERS)
                .collect::<String>()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        let players = ByColor::from_fn(|color| simple_text(&self.players[color]));
        Info { players, result: simple_text(&self.result), ..Info::default() }
    }

    pub fn date(&self) -> Option<String> {
        date::read(self.date.as_deref()?)
    }

    fn first_mover(&self) -> Option<Color> {
        self.first_stone.or(self.first_player.as_deref().and_then(read_player))
    }

    /// Whether Black neither has stones set up nor gets to play any before White.
    pub fn leaves_out_handicap(&self) -> bool {
        !self.set_up[Color::Black] && self.first_mover() != Some(Color::Black)
    }

    /// Whether only Black has stones set up and White begins, which is a handicap even without `HA`.
    pub fn shows_handicap(&self) -> bool {
        self.set_up == ByColor([true, false]) && self.first_mover() == Some(Color::White)
    }
}
