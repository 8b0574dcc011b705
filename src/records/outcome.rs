//! Reads who has won from a record's result.

use crate::rules::Color;

/// The words for each side in the languages of the servers, in lower case.
pub(super) const SIDES: [(Color, &[&str]); 2] =
    [(Color::Black, &["black", "黑", "黒", "흑"]), (Color::White, &["white", "白", "백"])];

/// Understands SGF's `B+3.5`, and the sentences that some programs write instead, such as `White wins`.
pub fn winner(result: &str) -> Option<Color> {
    let result = result.trim().to_lowercase();
    let in_words = || {
        let (side, _) =
            SIDES.into_iter().find(|(_, names)| names.iter().any(|name| result.starts_with(name)))?;
        let names_other = SIDES
            .iter()
            .any(|(other, names)| *other != side && names.iter().any(|name| result.contains(name)));
        (!names_other && ["win", "won", "胜", "勝", "승"].iter().any(|word| result.contains(word)))
            .then_some(side)
    };
    result.split_once('+').and_then(|(side, _)| Color::parse(side.trim())).or_else(in_words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_winner_is_read() {
        for result in ["W+R", "w + 3.5", "White+Time", "White wins by 2", "白中盘胜", "백 불계승"] {
            assert_eq!(winner(result), Some(Color::White), "{result}");
        }
        for result in ["", "0", "Void", "?", "Black to play", "Black resigns, White wins"] {
            assert_eq!(winner(result), None, "{result}");
        }
    }
}
