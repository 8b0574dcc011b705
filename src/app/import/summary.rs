//! What an import has done, as data and in sentences.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::app::text::{Language, say};
use crate::rules::{ByColor, Color};
use crate::system::printable;

/// So many names are suggested for the games in which the user was not found.
const NAMES_SUGGESTED: usize = 4;

/// One game of the imported files.
pub struct Arrival {
    /// Its number among the stored games, also if it was there already.
    pub number: usize,
    pub is_new: bool,
    /// The user's colour in the stored game.
    pub color: Option<Color>,
    /// Whether the game was stored with another colour or with none.
    pub(super) changes_side: bool,
    /// The players' names, if the user is not among them in an imported game.
    pub(super) strangers: Option<ByColor<String>>,
    /// Where one record of the game has been kept, if the two had different comments or variations.
    pub(super) other_record: Option<PathBuf>,
}

#[derive(Default)]
pub struct Summary {
    /// The games that are now in the store, in the order of the files.
    pub games: Vec<Arrival>,
    /// For each file or game that could not be imported, a message that names it.
    pub failures: Vec<String>,
    /// The number of files in folders that were passed over, because they are not named like records.
    pub(super) other_files: usize,
}

/// Lists numbers as in `1-3, 7`.
fn ranges(numbers: &BTreeSet<usize>) -> String {
    let numbers = Vec::from_iter(numbers);
    let range = |run: &[&usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|&&one, &&next| one + 1 == next).map(range).collect::<Vec<_>>().join(", ")
}

impl Summary {
    /// Says what became of the games. The failures are not among these lines.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let about = |id: &str, is_meant: fn(&Arrival) -> bool| {
            let numbers: BTreeSet<_> =
                self.games.iter().filter(|game| is_meant(game)).map(|game| game.number).collect();
            let (count, listed) = (numbers.len(), ranges(&numbers));
            (count > 0).then(|| language.message(id, &[("count", &count), ("numbers", &listed)]))
        };
        let mut lines =
            vec![about("import-added", |game| game.is_new).unwrap_or(say!(language, "import-none"))];
        lines.extend(about("import-known", |game| !game.is_new));
        lines.extend(about("import-new-side", |game| game.changes_side));
        lines.extend(about("import-no-side", |game| game.strangers.is_some()));
        let names = self.frequent_strangers().join(", ");
        lines.extend((!names.is_empty()).then(|| say!(language, "import-names", names = names)));
        for (number, path) in
            self.games.iter().filter_map(|game| Some((game.number, game.other_record.as_ref()?)))
        {
            lines.push(say!(
                language,
                "import-other-record",
                number = number,
                file = printable(path.display())
            ));
        }
        lines.extend(
            (self.other_files > 0).then(|| say!(language, "import-other-files", count = self.other_files)),
        );
        lines
    }

    /// Whether there is a game in which the user was not found.
    pub fn lacks_a_side(&self) -> bool {
        self.games.iter().any(|game| game.strangers.is_some())
    }

    /// The names that occur most often in those games. The user's own is likely the first.
    fn frequent_strangers(&self) -> Vec<String> {
        let mut counts = BTreeMap::<&String, usize>::new();
        let names = self.games.iter().flat_map(|game| &game.strangers).flat_map(|players| &players.0);
        names.filter(|name| !name.is_empty()).for_each(|name| *counts.entry(name).or_default() += 1);
        let mut names = Vec::from_iter(counts);
        names.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        names.into_iter().take(NAMES_SUGGESTED).map(|(name, _)| printable(name)).collect()
    }
}
