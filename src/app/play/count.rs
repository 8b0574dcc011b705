//! The end of a game by passing: when the computer passes too, marking the dead stones, and the sum.

use super::{GameScene, Phase};
use crate::app::store::GameResult;
use crate::app::text::say;
use crate::app::view::View;
use crate::engine::{Agreement, Judgement};
use crate::rules::{Board, Color, Count, Komi, Move, Point, PointSet, Score};

/// Territory is a side's only in name if its ownership, which runs from -1 to 1, is below this.
const SECURE: f32 = 0.3;

/// Whether playing on could still decide whose some points are. Points that lie between the two sides'
/// stones, and those of a seki, are no reason.
fn has_open_borders(board: &Board, judgement: &Judgement) -> bool {
    let count = Count::new(board, &judgement.dead, Komi::STANDARD);
    let is_open = |&point: &Point| match count.owner[point] {
        Some(owner) => owner.sign() * judgement.ownership[point] < SECURE,
        None => !Color::BOTH.into_iter().all(|color| board.around(point).touches(color.into())),
    };
    let near_seki = judgement.seki.grown().with(&judgement.shared_liberties);
    board.empties().iter().filter(|&&point| !near_seki.contains(point)).any(is_open)
}

impl GameScene {
    /// Whether the person has just passed, and the computer leads by the count as the board stands. The engine
    /// by itself would play on until the borders are closed, as it must where a pass cannot be taken back.
    pub(super) fn passes_too(&mut self, computer: Color) -> bool {
        let game = self.engine.game();
        let has_just_resumed = self.engine.resumed_at().last() == Some(&game.moves().len());
        if has_just_resumed || game.last_move() != Some((!computer, Move::Pass)) {
            return false;
        }
        let (dead, game) = (self.engine.judge().dead, self.engine.game());
        // If the person has disputed the dead stones, another pass would only bring the same dispute back.
        let must_settle = self.is_disputed && dead.meets(&game.board().points_with(!computer));
        !must_settle && game.count(&dead).score().lead_of(computer) > 0.0
    }

    pub(super) fn begin_count(&mut self) {
        let judgement = self.engine.judge();
        self.has_open_borders = has_open_borders(self.engine.game().board(), &judgement);
        self.phase = Phase::Counting(judgement.dead);
    }

    /// Marks the chain on `point` dead if it was alive, and alive if it was dead.
    pub(super) fn toggle(&mut self, point: Point, mut dead: PointSet) {
        let board = self.engine.game().board();
        if board.is_empty(point) {
            return self.news.push(say!(self.language, "no-stone", point = board.size().name(point)));
        }
        board.chain(point).for_each(|stone| {
            if !dead.insert(stone) {
                dead.remove(stone)
            }
        });
        self.phase = Phase::Counting(dead);
    }

    /// Ends the game with these dead stones. If the computer disagrees, play resumes to settle it.
    pub(super) fn accept(&mut self, dead: PointSet) {
        if self.computer.is_some() && self.engine.agree(&dead) == Ok(Agreement::Resume) {
            self.is_disputed = true;
            return self.resumed("disputed");
        }
        let score = self.engine.game().count(&dead).score();
        self.finish(GameResult::new(score.to_string()), Some(dead));
    }

    pub(super) fn resumed(&mut self, reason: &str) {
        self.phase = Phase::Playing;
        self.save();
        self.tell(reason);
    }

    pub(super) fn describe_count(&self, dead: &PointSet, view: &mut View) {
        let (language, game, count) = (self.language, self.engine.game(), self.engine.game().count(dead));
        view.mark_count(&count, dead);
        view.sides.extend(Color::BOTH.map(|color| (color, language.sum(&count, color))));
        view.status.push(say!(language, "neutral", count = count.neutral));
        let verdict = self.verdict(count.score());
        view.status.push(if matches!(self.phase, Phase::Over(_)) {
            verdict
        } else {
            say!(language, "standing", verdict = verdict)
        });
        let listed = say!(language, "dead-stones", points = game.size().names(dead.iter()));
        view.status.push(if dead.is_empty() { say!(language, "no-dead-stones") } else { listed });
    }

    fn verdict(&self, score: Score) -> String {
        let language = self.language;
        score.winner().map_or_else(
            || say!(language, "draw"),
            |winner| {
                let (color, points) = (language.color(winner), score.lead_of(winner));
                say!(language, "wins-by", color = color, points = points, result = score.to_string())
            },
        )
    }
}
