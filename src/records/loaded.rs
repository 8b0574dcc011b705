//! Saves a game that began as a record, with everything that the record held.
//!
//! New moves continue the main line, or become the first variation where they leave it. Each result is
//! read back and compared with the game, so a record of an unusual shape never gives a wrong one.

use super::error::Error;
use super::outline::{Outline, with_property};
use super::record::Record;
use super::text::{Edit, Text};
use super::write::{Info, move_node, write};
use super::{read, syntax};
use crate::rules::{Game, Komi};

/// A record, and the game that was taken from it.
pub struct Loaded {
    record: Record,
    game: Game,
    /// How many of the record's moves precede the game's set-up position.
    skipped: usize,
}

impl Loaded {
    /// `game` is what [`Record::game`] has returned for `before`.
    pub fn new(record: Record, before: usize, game: Game) -> Self {
        let skipped = record.count_moves().min(before.saturating_sub(1)) - game.moves().len();
        Self { record, game, skipped }
    }

    /// The record as a file, with its main line leading to `game`. Returns `None` if the game no longer
    /// has the record's starting position.
    pub fn file(&self, game: &Game) -> Option<Vec<u8>> {
        let mut bytes = self.text(game)?.into_saved();
        bytes.extend(self.record.is_converted().then_some(b'\n'));
        Some(bytes)
    }

    /// The record as a GTP reply, which must be UTF-8 and cannot hold an empty line.
    pub fn reply(&self, game: &Game) -> Option<String> {
        let text = self.text(game)?;
        let decoded = text.decode(syntax::find_start(&text)?..text.bytes().len());
        let lines = decoded.split(['\r', '\n']).map(|line| line.replace(char::is_control, " "));
        let lines: Vec<String> = lines.filter(|line| !line.trim().is_empty()).collect();
        let mut reply = Text::utf8(lines.join("\n"));
        if !decoded.is_ascii() {
            reply = with_property(&reply, "CA", "UTF-8").ok()?;
        }
        holds(&reply, game).then(|| String::from_utf8(reply.into_saved()).ok())?
    }

    fn text(&self, game: &Game) -> Option<Text> {
        if !game.starts_like(&self.game) {
            return None;
        }
        let original = self.record.text();
        self.continued(game).ok().flatten().or_else(|| {
            // No variation can be added before a move in the root, for example. The game then comes
            // first in the file, and the record follows it whole, in the encoding that it names.
            let own = write(game, &Info::default()).replacen("CA[UTF-8]", "", 1);
            Some(original.with_edits(vec![Edit::insert(syntax::find_start(original)?, own + "\n")]))
        })
    }

    fn continued(&self, game: &Game) -> Result<Option<Text>, Error> {
        let text = self.record.text();
        // The terms are set last, as the moves can change the komi that a record without `KM` implies.
        let attempt =
            |edits| with_terms_of(game, text.with_edits(edits)).ok().filter(|text| holds(text, game));
        if let Some(unchanged) = attempt(Vec::new()) {
            return Ok(Some(unchanged));
        }
        let (outline, recorded) = (Outline::read(text)?, read::moves(text)?);
        let pairs = game.moves().zip(&recorded[self.skipped..]);
        let shared = pairs.take_while(|(played, recorded)| played == *recorded).count();
        let mut nodes: String = game.moves().skip(shared).map(|(color, mv)| move_node(color, mv)).collect();
        if nodes.is_empty() || game.last_move().is_some_and(|(color, _)| color == game.to_move()) {
            nodes += &format!(";PL[{}]", game.to_move().letter());
        }
        // The game leaves the record at the next move, or sooner if set-up stones come before that.
        let kept = self.skipped + shared;
        let next_move = outline.moves.get(kept).copied().unwrap_or(outline.nodes.len());
        let after_move = kept.checked_sub(1).map_or(0, |last| outline.moves[last]) + 1;
        let mut places = [next_move, after_move].into_iter().filter(|&index| index > 0);
        Ok(places.find_map(|index| attempt(branch(&outline, index, &nodes))))
    }
}

/// Whether loading the text gives this game.
fn holds(text: &Text, game: &Game) -> bool {
    read::game(text, None, Komi::STANDARD).is_ok_and(|read| {
        read.starts_like(game)
            && read.moves().eq(game.moves())
            && (read.to_move(), read.komi) == (game.to_move(), game.komi)
    })
}

/// The record with the game's rules and komi, where it gives others.
fn with_terms_of(game: &Game, mut text: Text) -> Result<Text, Error> {
    let recorded = |text: &Text| read::game(text, None, Komi::STANDARD);
    // The rules come first, as they decide whether the komi is read in stones.
    let [given, wanted] =
        [recorded(&text)?.rules, game.rules].map(|rules| rules.for_record(game.handicap_stones()));
    if given != wanted {
        text = with_property(&text, "RU", &wanted)?;
    }
    if recorded(&text)?.komi != game.komi {
        text = with_property(&text, "KM", &game.komi.to_string())?;
    }
    Ok(text)
}

/// Puts `nodes` on the main line in place of the node at `index`, which becomes the second variation.
fn branch(outline: &Outline, index: usize, nodes: &str) -> Vec<Edit> {
    let depth = outline.nodes[index - 1].depth;
    match outline.nodes.get(index) {
        None => vec![Edit::insert(outline.closing(depth), nodes.into())],
        Some(node) if node.depth == depth => vec![
            Edit::insert(node.start, format!("({nodes})\n(")),
            Edit::insert(outline.closing(depth), ")".into()),
        ],
        Some(_) => vec![Edit::insert(outline.opening(depth + 1), format!("({nodes})\n"))],
    }
}
