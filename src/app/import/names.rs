//! Finds the user among the players of a record.

use unicode_normalization::UnicodeNormalization;

use crate::rules::{ByColor, Color};

/// How the user is known in the records that are imported.
#[derive(Clone, Debug, Default)]
pub struct Me {
    /// Each is a name, or several with commas between them.
    pub names: Vec<String>,
    /// The user's colour where the names do not tell.
    pub color: Option<Color>,
}

/// A name without the differences of case, and of how an accented or a wide letter is encoded.
fn fold(name: &str) -> String {
    name.trim().nfkc().collect::<String>().to_uppercase().to_lowercase()
}

/// Whether a word is a rank such as `5k`, `[3d?]` or `(9段)`.
fn is_rank(word: &str) -> bool {
    let rank = word.trim_matches(['[', ']', '(', ')', '?', '*', '+']);
    let unit = rank.trim_start_matches(|c: char| c.is_ascii_digit());
    let units = ["k", "d", "p", "kyu", "dan", "段", "级", "級", "단", "급"];
    (1..=2).contains(&(rank.len() - unit.len())) && units.contains(&unit)
}

/// The words of a name in sorted order and without a rank, so that `Lee, Sedol [9p]` is `Sedol Lee`.
pub fn words(name: &str) -> Vec<String> {
    let name = fold(name);
    let words = name.split(|c: char| c.is_whitespace() || ",_([".contains(c));
    let mut words: Vec<String> =
        words.filter(|word| !word.is_empty() && !is_rank(word)).map(String::from).collect();
    words.sort();
    words
}

impl Me {
    /// The user's colour in a game between these players. If both fit, the closer fit decides.
    pub fn side(&self, players: &ByColor<String>) -> Option<Color> {
        let whole = || self.names.iter().map(String::as_str);
        let parts = || whole().flat_map(|names| names.split(','));
        let fit = ByColor::from_fn(|color| {
            let player = &players[color];
            let is_exact = |name: &str| !player.is_empty() && fold(name) == fold(player);
            let is_near = |name: &str| !words(name).is_empty() && words(name) == words(player);
            [whole().any(is_exact), whole().any(is_near), parts().any(is_exact), parts().any(is_near)]
        });
        Color::BOTH.into_iter().find(|&color| fit[color] > fit[!color]).or(self.color)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn side(names: &[&str], black: &str, white: &str) -> Option<Color> {
        let me = Me { names: names.iter().map(|&name| name.into()).collect(), color: None };
        me.side(&ByColor([black.into(), white.into()]))
    }

    #[test]
    fn a_name_is_found_however_it_is_written() {
        for (name, player) in [
            (" ann ", "ANN"),
            ("Müßig", "MU\u{308}SSIG"),
            ("ann", "ann [5k?]"),
            ("ann", "Ann(3D)"),
            ("Lee Sedol", "Sedol, Lee"),
            ("Lee, Sedol", "lee_sedol 9p"),
            ("bob,ann", "ann"),
            ("9d", "9D"),
        ] {
            assert_eq!(side(&["carl", name], "Anna", player), Some(Color::White), "{name}");
        }
    }

    #[test]
    fn a_part_of_a_name_is_no_match_and_the_closer_of_two_wins() {
        for (name, black, white) in
            [("ann", "Ann Lee", "Joanna"), ("", "", "x"), ("5k", "3d", ""), ("a", "a", "A")]
        {
            assert_eq!(side(&[name], black, white), None, "{name}");
        }
        assert_eq!(side(&["a_b"], "b_a", "A_B"), Some(Color::White));
        assert_eq!(side(&["Lee, Sedol"], "Lee Sedol", "Lee"), Some(Color::Black));
    }
}
