//! What a player can do, and the words for it. Both languages' words always work.

use super::language::Language;
use super::messages::say;
use crate::rules::{Color, Point, Size, VertexError};
use crate::system::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Point(Point),
    /// A place between the lines.
    Square,
    Number(usize),
    Side(Color),
    Pass,
    Undo,
    Hint,
    Resign,
    Accept,
    Resume,
    Atari,
    Estimate,
    Warn,
    Yes,
    No,
    New,
    Review,
    Back,
    First,
    Last,
    PreviousMistake,
    NextMistake,
    Line,
    Territory,
    Try,
    Again,
    Next,
    Skip,
    Board,
    Help,
    Quit,
}

/// With the ids of their messages.
const WORDS: &[(Input, &str)] = &[
    (Input::Pass, "word-pass"),
    (Input::Undo, "word-undo"),
    (Input::Hint, "word-hint"),
    (Input::Resign, "word-resign"),
    (Input::Accept, "word-accept"),
    (Input::Resume, "word-resume"),
    (Input::Atari, "word-atari"),
    (Input::Estimate, "word-estimate"),
    (Input::Warn, "word-warn"),
    (Input::Yes, "word-yes"),
    (Input::No, "word-no"),
    (Input::New, "word-new"),
    (Input::Review, "word-review"),
    (Input::Back, "word-back"),
    (Input::First, "word-first"),
    (Input::Last, "word-last"),
    (Input::PreviousMistake, "word-previous-mistake"),
    (Input::NextMistake, "word-next-mistake"),
    (Input::Line, "word-line"),
    (Input::Territory, "word-territory"),
    (Input::Try, "word-try"),
    (Input::Again, "word-again"),
    (Input::Next, "word-next"),
    (Input::Skip, "word-skip"),
    (Input::Board, "word-board"),
    (Input::Help, "word-help"),
    (Input::Quit, "word-quit"),
];

/// Lower case, as typed on a keyboard without German letters.
fn fold(word: &str) -> String {
    word.to_lowercase().replace('ä', "ae").replace('ü', "ue").replace('ß', "ss")
}

/// Whether `word` is this message in either language, or among its further words.
fn is_either(word: &str, id: &str) -> bool {
    Language::BOTH.into_iter().any(|language| {
        let also = language.find(&format!("{id}.also"), &[]).unwrap_or_default();
        fold(&language.text(id)) == word || also.split_whitespace().any(|other| fold(other) == word)
    })
}

pub fn color(word: &str) -> Option<Color> {
    let named = |color: Color, id| is_either(&fold(word), id).then_some(color);
    Color::parse(word).or(named(Color::Black, "black")).or(named(Color::White, "white"))
}

pub fn color_flag(word: &str) -> Result<Color, &'static str> {
    color(word).ok_or("choose black or white")
}

impl Input {
    /// What to type for this.
    pub fn word(self, size: Size, language: Language) -> String {
        match self {
            Self::Point(point) => size.name(point),
            Self::Number(number) => number.to_string(),
            Self::Side(color) => language.color(color),
            _ => WORDS
                .iter()
                .find(|(input, _)| *input == self)
                .map(|(_, id)| language.text(id))
                .unwrap_or_default(),
        }
    }

    /// Reads a typed line. The start of a word is enough if only one of `offered` begins so. The
    /// error is a message for the player.
    pub fn read(line: &str, size: Size, offered: &[Self], language: Language) -> Result<Self, String> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let word = fold(line);
        let excerpt = || printable(line.chars().take(24).collect::<String>());
        let vertex = word.replacen(' ', "", 1);
        match size.parse_point(&vertex) {
            Ok(point) => return Ok(Self::Point(point)),
            Err(VertexError::OffBoard) => {
                return Err(say!(language, "off-board", point = excerpt().to_uppercase()));
            }
            Err(VertexError::Malformed) => {}
        }
        if vertex.strip_prefix('i').is_some_and(|row| row.parse::<usize>().is_ok()) {
            return Err(say!(language, "no-column-i"));
        }
        let between_lines =
            word.split_once(['-', '/', '.', ',']).is_some_and(|(first, _)| size.parse_point(first).is_ok());
        let mut starting =
            offered.iter().filter(|input| fold(&input.word(size, language)).starts_with(&word));
        let abbreviated =
            starting.next().filter(|_| starting.next().is_none() && word.starts_with(char::is_alphabetic));
        // A word with two meanings has the one that is on offer.
        let meanings = WORDS.iter().filter(|(_, id)| is_either(&word, id)).map(|(input, _)| input);
        let exact = meanings.min_by_key(|input| !offered.contains(input));
        exact
            .or(abbreviated)
            .copied()
            .or(word.parse().ok().map(Self::Number))
            .or(color(&word).map(Self::Side))
            .or(between_lines.then_some(Self::Square))
            .or(word.is_empty().then_some(Self::Next))
            .ok_or_else(|| say!(language, "not-understood", line = excerpt()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(line: &str, offered: &[Input]) -> Result<Input, String> {
        Input::read(line, Size::NINE, offered, Language::En)
    }

    #[test]
    fn words_work_in_both_languages_and_shortened() {
        for &(input, id) in WORDS {
            let typed = [Language::En.text(id), Language::De.text(id).to_uppercase()];
            assert_eq!(typed.map(|word| read(&word, &[input])), [Ok(input), Ok(input)]);
        }
        for word in ["rueckgaengig", "zurück", "Zurueck"] {
            assert_eq!(read(word, &[Input::Undo]), Ok(Input::Undo));
        }
        for line in ["i5", "I 5", "i19"] {
            assert!(read(line, &[]).unwrap_err().contains("no column I"));
        }
        assert_eq!(read("p", &[Input::Pass, Input::Undo]), Ok(Input::Pass));
        assert!(read("res", &[Input::Resign, Input::Resume]).is_err());
        assert_eq!(read("d4-e5", &[]), Ok(Input::Square));
        assert_eq!(read("k3", &[]), Err("K3 is not on the board.".into()));
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn no_line_puts_a_control_character_into_a_message(line in "(?s).{0,40}") {
            prop_assert!(!read(&line, &[Input::Pass]).err().unwrap_or_default().contains(char::is_control));
        }
    }
}
