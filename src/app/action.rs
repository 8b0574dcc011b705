//! The actions that a user can take, and the words that stand for them.
//!
//! The words of both languages are always understood, whichever language is shown.

use super::text::{Language, say};
use crate::rules::{Color, Point, Size, VertexError};
use crate::system::printable;

/// Something that a front end asks of a scene. A scene answers one that does not fit with a sentence in
/// its news, so any action may be sent at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Point(Point),
    /// A place between the lines, where beginners sometimes try to put a stone.
    Square,
    /// The answer to a question, or the number of a move or problem to go to.
    Number(usize),
    /// Goes to the move of a review that put a stone on this point, whether it is on the board yet or not.
    Find(Point),
    /// The answer to a question about a colour, or the side that is to put down the next stone of a line.
    Side(Color),
    Pass,
    Undo,
    Hint,
    Resign,
    /// Accepts the dead stones as they are marked.
    Accept,
    /// Goes back from the count to playing.
    Resume,
    /// Switches the pointing out of groups in atari on or off.
    Atari,
    Estimate,
    /// Switches the warnings after blunders on or off.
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
    /// Shows or hides the better line in a review.
    Line,
    Territory,
    /// Plays a position of a review again.
    Try,
    /// Starts a line of the user's own in a review, with stones for both sides.
    Explore,
    /// Shows or hides the moves that the search considers.
    Candidates,
    /// Keeps the user's line as a variation of the record.
    Keep,
    Again,
    Next,
    Skip,
    /// Lists the stones.
    Board,
    Help,
    Quit,
}

/// Each action that has a fixed word, with the id of the message that holds the word.
const WORDS: &[(Action, &str)] = &[
    (Action::Pass, "word-pass"),
    (Action::Undo, "word-undo"),
    (Action::Hint, "word-hint"),
    (Action::Resign, "word-resign"),
    (Action::Accept, "word-accept"),
    (Action::Resume, "word-resume"),
    (Action::Atari, "word-atari"),
    (Action::Estimate, "word-estimate"),
    (Action::Warn, "word-warn"),
    (Action::Yes, "word-yes"),
    (Action::No, "word-no"),
    (Action::New, "word-new"),
    (Action::Review, "word-review"),
    (Action::Back, "word-back"),
    (Action::First, "word-first"),
    (Action::Last, "word-last"),
    (Action::PreviousMistake, "word-previous-mistake"),
    (Action::NextMistake, "word-next-mistake"),
    (Action::Line, "word-line"),
    (Action::Territory, "word-territory"),
    (Action::Try, "word-try"),
    (Action::Explore, "word-explore"),
    (Action::Candidates, "word-candidates"),
    (Action::Keep, "word-keep"),
    (Action::Again, "word-again"),
    (Action::Next, "word-next"),
    (Action::Skip, "word-skip"),
    (Action::Board, "word-board"),
    (Action::Help, "word-help"),
    (Action::Quit, "word-quit"),
];

/// Brings a word into lower case and spells out the German letters, as on a keyboard that lacks them.
fn fold(word: &str) -> String {
    word.to_lowercase().replace('ä', "ae").replace('ü', "ue").replace('ß', "ss")
}

/// Whether a folded `word` is the message `id` in either language, or one of the synonyms in its
/// `.also`.
fn is_either(word: &str, id: &str) -> bool {
    Language::BOTH.into_iter().any(|language| {
        let also = language.find(&format!("{id}.also"), &[]).unwrap_or_default();
        fold(&language.text(id)) == word || also.split_whitespace().any(|other| fold(other) == word)
    })
}

/// Reads a colour in either language.
pub fn color(word: &str) -> Option<Color> {
    let named = |color: Color, id| is_either(&fold(word), id).then_some(color);
    Color::parse(word).or(named(Color::Black, "black")).or(named(Color::White, "white"))
}

impl Action {
    /// What to write on a button for this action, unless the view has its own label.
    /// It is the `.label` of the word, or else the word itself with a capital.
    pub fn label(self, size: Size, language: Language) -> String {
        let id = WORDS.iter().find(|(action, _)| *action == self).map(|(_, id)| format!("{id}.label"));
        id.and_then(|id| language.find(&id, &[])).unwrap_or_else(|| self.capitalised(size, language))
    }

    /// The word for this action, with a capital.
    pub fn capitalised(self, size: Size, language: Language) -> String {
        let word = self.word(size, language);
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    }

    /// The word to type for this action.
    pub fn word(self, size: Size, language: Language) -> String {
        match self {
            Self::Point(point) | Self::Find(point) => size.name(point),
            Self::Number(number) => number.to_string(),
            Self::Side(color) => language.color(color),
            _ => WORDS
                .iter()
                .find(|(action, _)| *action == self)
                .map(|(_, id)| language.text(id))
                .unwrap_or_default(),
        }
    }

    /// Reads a typed line. The start of a word is enough if only one of the `offered` actions begins
    /// with it. The error is a message for the user.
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
            offered.iter().filter(|action| fold(&action.word(size, language)).starts_with(&word));
        let abbreviated =
            starting.next().filter(|_| starting.next().is_none() && word.starts_with(char::is_alphabetic));
        // If a word has two meanings, the one that is on offer wins.
        let meanings = WORDS.iter().filter(|(_, id)| is_either(&word, id)).map(|(action, _)| action);
        let exact = meanings.min_by_key(|action| !offered.contains(action));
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

    fn read(line: &str, offered: &[Action]) -> Result<Action, String> {
        Action::read(line, Size::NINE, offered, Language::En)
    }

    #[test]
    fn words_work_in_both_languages_and_shortened() {
        for &(action, id) in WORDS {
            let typed = [Language::En.text(id), Language::De.text(id).to_uppercase()];
            assert_eq!(typed.map(|word| read(&word, &[action])), [Ok(action), Ok(action)]);
        }
        for word in ["rueckgaengig", "zurück", "Zurueck"] {
            assert_eq!(read(word, &[Action::Undo]), Ok(Action::Undo));
        }
        for line in ["i5", "I 5", "i19"] {
            assert!(read(line, &[]).unwrap_err().contains("no column I"));
        }
        assert_eq!(read("p", &[Action::Pass, Action::Undo]), Ok(Action::Pass));
        assert!(read("res", &[Action::Resign, Action::Resume]).is_err());
        assert_eq!(read("d4-e5", &[]), Ok(Action::Square));
        assert_eq!(read("k3", &[]), Err("K3 is not on the board.".into()));
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn no_line_puts_a_control_character_into_a_message(line in "(?s).{0,40}") {
            prop_assert!(!read(&line, &[Action::Pass]).err().unwrap_or_default().contains(char::is_control));
        }
    }
}
