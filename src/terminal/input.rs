//! What a player can do, and the words for it. Both languages' words always work.

use super::language::{Language, Phrase};
use super::text;
use crate::options::printable;
use crate::rules::{Color, Point, Size, VertexError};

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
    Yes,
    No,
    New,
    Review,
    Next,
    Skip,
    Board,
    Help,
    Quit,
}

const WORDS: [(Input, Phrase); 16] = [
    (Input::Pass, text::WORD_PASS),
    (Input::Undo, text::WORD_UNDO),
    (Input::Hint, text::WORD_HINT),
    (Input::Resign, text::WORD_RESIGN),
    (Input::Accept, text::WORD_ACCEPT),
    (Input::Resume, text::WORD_RESUME),
    (Input::Atari, text::WORD_ATARI),
    (Input::Yes, text::WORD_YES),
    (Input::No, text::WORD_NO),
    (Input::New, text::WORD_NEW),
    (Input::Review, text::WORD_REVIEW),
    (Input::Next, text::WORD_NEXT),
    (Input::Skip, text::WORD_SKIP),
    (Input::Board, text::WORD_BOARD),
    (Input::Help, text::WORD_HELP),
    (Input::Quit, text::WORD_QUIT),
];

/// Lower case, as typed on a keyboard without German letters.
fn fold(word: &str) -> String {
    word.to_lowercase().replace('ä', "ae").replace('ü', "ue").replace('ß', "ss")
}

fn is_either(word: &str, phrase: &Phrase) -> bool {
    fold(phrase.en) == word || fold(phrase.de) == word
}

pub fn color(word: &str) -> Option<Color> {
    let named = |color: Color, phrase| is_either(&fold(word), phrase).then_some(color);
    Color::parse(word).or(named(Color::Black, &text::BLACK)).or(named(Color::White, &text::WHITE))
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
                .map(|(_, word)| language.say(word))
                .unwrap_or_default(),
        }
    }

    /// Reads a typed line. The start of a word is enough if only one of `offered` begins so. The
    /// error is a message for the player.
    pub fn read(line: &str, size: Size, offered: &[Self], language: Language) -> Result<Self, String> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let word = fold(line);
        let excerpt = || printable(line.chars().take(24).collect::<String>());
        match size.parse_point(&word.replacen(' ', "", 1)) {
            Ok(point) => return Ok(Self::Point(point)),
            Err(VertexError::OffBoard) => {
                return Err(language.fill(&text::OFF_BOARD, &[&excerpt().to_uppercase()]));
            }
            Err(VertexError::Malformed) => {}
        }
        let between_lines =
            word.split_once(['-', '/', '.', ',']).is_some_and(|(first, _)| size.parse_point(first).is_ok());
        let mut starting =
            offered.iter().filter(|input| fold(&input.word(size, language)).starts_with(&word));
        let abbreviated =
            starting.next().filter(|_| starting.next().is_none() && word.starts_with(char::is_alphabetic));
        let exact = WORDS.iter().find(|(_, phrase)| is_either(&word, phrase)).map(|(input, _)| input);
        exact
            .or(abbreviated)
            .copied()
            .or(word.parse().ok().map(Self::Number))
            .or(color(&word).map(Self::Side))
            .or(between_lines.then_some(Self::Square))
            .or(match word.as_str() {
                "" => Some(Self::Next),
                "y" | "j" => Some(Self::Yes),
                "?" => Some(Self::Help),
                "q" | "exit" | "beenden" => Some(Self::Quit),
                _ => None,
            })
            .ok_or_else(|| language.fill(&text::NOT_UNDERSTOOD, &[&excerpt()]))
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
        for (input, phrase) in WORDS {
            assert_eq!([read(phrase.en, &[]), read(&phrase.de.to_uppercase(), &[])], [Ok(input), Ok(input)]);
        }
        assert_eq!(read("rueckgaengig", &[]), Ok(Input::Undo));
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
