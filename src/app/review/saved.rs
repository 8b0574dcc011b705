//! Stores what the review of a stored game found, and reads the user's mistakes back from it.

use super::{MISTAKES_EXPLORED, Pending, Progress, Report, Source, words};
use crate::app::games;
use crate::app::store::{Reviewed, SavedMistake, SavedReason, Slot, Store, Stored, StoredGame};
use crate::app::text::Language;
use crate::engine::Engine;
use crate::rules::{Color, Move, Size};
use crate::study::review::{Cause, Focus, MAX_MOVES, Mistake, Stages};

/// How many of the latest games [`catch_up`] looks at.
const LATEST_GAMES: usize = 3;

fn names(size: Size, moves: impl IntoIterator<Item = impl Into<Move>>) -> Vec<String> {
    moves.into_iter().map(|mv| size.name(mv)).collect()
}

fn moves_of(game: &Stages) -> Vec<String> {
    names(game.last().size(), game.moves().map(|(_, mv)| mv))
}

fn save(mistake: &Mistake) -> SavedMistake {
    let size = mistake.before.size();
    let reason = |cause: &Cause| SavedReason {
        cause: words::json_name(cause.kind).into(),
        groups: cause.groups.iter().map(|stones| names(size, stones.iter())).collect(),
        point: size.name(cause.point),
    };
    SavedMistake {
        index: mistake.index,
        line: names(size, mistake.line.iter().copied()),
        good_moves: names(size, mistake.good_moves.iter().copied()),
        reply: size.name(mistake.reply),
        reasons: mistake.causes.iter().map(reason).collect(),
        episode: mistake.episode.clone(),
        decided: mistake.is_decided,
    }
}

/// Reads a stored mistake back. Returns `None` if it does not fit the game, as in a damaged file.
fn restore(saved: &SavedMistake, game: &Stages) -> Option<Mistake> {
    let (size, (color, played)) = (game.last().size(), game.moves().nth(saved.index)?);
    let before = game.before(saved.index);
    let moves = |names: &[String]| -> Option<Vec<Move>> {
        names.iter().map(|name| size.parse_move(name).ok()).collect()
    };
    let point = |name: &String| size.parse_point(name).ok();
    let cause = |reason: &SavedReason| {
        let groups = reason.groups.iter().map(|names| names.iter().map(point).collect());
        Some(Cause {
            kind: words::kind_named(&reason.cause)?,
            groups: groups.collect::<Option<_>>()?,
            point: point(&reason.point)?,
        })
    };
    let line = moves(&saved.line)?;
    before.clone().play(color, *line.first()?).ok()?;
    Some(Mistake {
        index: saved.index,
        before,
        played,
        line,
        good_moves: moves(&saved.good_moves)?,
        reply: size.parse_move(&saved.reply).ok()?,
        causes: saved.reasons.iter().map(cause).collect::<Option<_>>()?,
        episode: saved.episode.clone(),
        is_decided: saved.decided,
    })
}

impl Report {
    /// Stores this review with its game. It must have looked only for the mistakes of `player`.
    pub fn keep(&self, store: &mut Store, slot: &Slot, player: Color) {
        let Some(mean_loss) = self.findings.mean_loss(player, None).map(words::tenths) else { return };
        let (moves, mistakes) =
            (moves_of(&self.subject.stages), self.findings.mistakes.iter().map(save).collect());
        let network = self.network.clone();
        store
            .note_review(slot, &Reviewed { version: Reviewed::VERSION, network, mean_loss, moves, mistakes });
    }
}

/// Reviews those of the latest finished games of the user that have no review yet, so that the
/// user's mistakes in them can become problems.
pub fn catch_up(
    store: &mut Store,
    engine: &Engine,
    language: Language,
    mut on_progress: impl FnMut(Progress),
) -> Result<(), String> {
    let is_fit = |(_, game): &(Slot, StoredGame)| {
        game.result().is_some() && game.player().is_some() && (2..=MAX_MOVES).contains(&game.move_count())
    };
    let latest = store.slots().into_iter().filter(is_fit).take(LATEST_GAMES);
    let open: Vec<_> = latest.filter(|(slot, _)| store.review(slot).is_none()).collect();
    let games = open.len();
    for (number, (slot, game)) in (1..).zip(open) {
        let source = Source::in_slot(slot, &game, store, language);
        // A record that has been lost must not keep the user from the mistakes of the other games.
        match source.subject(None, Focus { mistakes: MISTAKES_EXPLORED, color: source.player }) {
            Ok(subject) => {
                let report = Pending::new(subject, engine, language)?.finish(number, games, &mut on_progress);
                source.keep(&report, store);
            }
            Err(cause) => store.warn(cause),
        }
    }
    Ok(())
}

/// The user's mistakes in a stored game, the worst first, as its latest review found them. Moves that
/// have since been taken back are left out.
pub fn own_mistakes(store: &mut Store, slot: &Slot, stored: &StoredGame) -> Vec<Mistake> {
    let Some(review) = store.review(slot) else { return Vec::new() };
    let Some(game) = games::stages(store, slot, stored) else { return Vec::new() };
    let unchanged = moves_of(&game).iter().zip(&review.moves).take_while(|(now, then)| now == then).count();
    let standing = review.mistakes.iter().filter(|mistake| mistake.index < unchanged);
    standing.filter_map(|mistake| restore(mistake, &game)).collect()
}
