//! What is kept of the review of a stored game: the person's mean loss and mistakes.

use super::progress::Progress;
use super::{MISTAKES_EXPLORED, Pending, Report, Subject, words};
use crate::engine::Engine;
use crate::rules::{Color, Game, Move, Size};
use crate::study::review::{Cause, Focus, MAX_MOVES, Mistake};
use crate::terminal::games;
use crate::terminal::language::Language;
use crate::terminal::store::{Reviewed, SavedGame, SavedMistake, SavedReason, Slot, Store, Stored};

fn names(size: Size, moves: impl IntoIterator<Item = impl Into<Move>>) -> Vec<String> {
    moves.into_iter().map(|mv| size.name(mv)).collect()
}

fn moves_of(game: &Game) -> Vec<String> {
    names(game.size(), game.moves().map(|(_, mv)| mv))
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

/// `None` if it does not fit the game.
fn restore(saved: &SavedMistake, game: &Game) -> Option<Mistake> {
    let (size, (color, played)) = (game.size(), game.moves().nth(saved.index)?);
    let before = game.after(saved.index);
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
    /// The review must have looked for the mistakes of `player` alone.
    pub fn keep(&self, store: &mut Store, slot: &Slot, player: Color) {
        let Some(mean_loss) = self.findings.mean_loss(player, None).map(words::tenths) else { return };
        let (moves, mistakes) =
            (moves_of(self.subject.stages.last()), self.findings.mistakes.iter().map(save).collect());
        store.note_review(slot, &Reviewed { version: Reviewed::VERSION, mean_loss, moves, mistakes });
    }
}

/// Reviews those of the `latest` finished games against the computer that have no review yet.
pub fn catch_up(latest: usize, store: &mut Store, engine: &Engine, language: Language) -> Result<(), String> {
    let is_fit =
        |saved: &SavedGame| saved.result.is_some() && (2..=MAX_MOVES).contains(&saved.game().moves().len());
    let slots = store.slots().into_iter().filter(|(_, saved)| is_fit(saved));
    let slots = slots.filter_map(|(slot, saved)| Some((!saved.opponent()?.color, slot, saved))).take(latest);
    let open: Vec<_> = slots.filter(|(_, slot, _)| store.review(slot).is_none()).collect();
    for (number, (player, slot, saved)) in (1..).zip(&open) {
        let focus = Focus { mistakes: MISTAKES_EXPLORED, color: Some(*player) };
        let subject = Subject { stages: saved.game().into(), info: games::info(saved, language), focus };
        let pending = Pending::new(subject, engine, language)?;
        Progress::new(language, (number, open.len())).follow(pending).keep(store, slot, *player);
    }
    Ok(())
}

/// The person's mistakes in one of [`Store::slots`], by rank, as its latest review found them. There
/// are none without a review, and none that have since been taken back.
pub fn own_mistakes(store: &mut Store, slot: &Slot, saved: &SavedGame) -> Vec<Mistake> {
    let Some(review) = store.review(slot) else { return Vec::new() };
    let game = saved.game();
    let unchanged = moves_of(&game).iter().zip(&review.moves).take_while(|(now, then)| now == then).count();
    let standing = review.mistakes.iter().filter(|mistake| mistake.index < unchanged);
    standing.filter_map(|mistake| restore(mistake, &game)).collect()
}
