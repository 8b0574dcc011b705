//! A position of the review, played again against the strongest level, with a verdict on each move.

use crate::app::action::Action;
use crate::app::review::{Report, appraiser, words};
use crate::app::scene::Interruption;
use crate::app::text::say;
use crate::app::view::View;
use crate::engine::{Engine, Profile};
use crate::eval::Value;
use crate::rules::{Color, Game, Move, Score};
use crate::search::Observer;
use crate::study::review::{SMALLEST_LOSS, Verdict};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Judging,
    Answering,
    Counted(Score),
}

pub struct Trial {
    /// The index of the move that is played again, from 0.
    index: usize,
    /// The moves that `game` had when the trial began.
    given_moves: usize,
    player: Color,
    game: Game,
    stage: Stage,
    /// The value of the position at the start, and after each of the user's moves.
    values: Vec<Value>,
}

impl Trial {
    pub fn new(report: &Report, index: usize) -> Self {
        let (game, values) = (report.subject.stages.before(index), vec![report.findings.before(index).value]);
        let (given_moves, player) = (game.moves().len(), game.to_move());
        Self { index, given_moves, game, player, stage: Stage::Waiting, values }
    }

    /// How many moves have been played in the trial.
    fn moves(&self) -> usize {
        self.game.moves().len() - self.given_moves
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Judging | Stage::Answering)
    }

    pub fn handle(&mut self, action: Action, report: &Report, news: &mut Vec<String>) {
        let language = report.language;
        match (self.stage, action) {
            (Stage::Waiting, Action::Point(point)) => news.extend(self.play(point.into(), report)),
            (Stage::Waiting, Action::Pass) => news.extend(self.play(Move::Pass, report)),
            (_, Action::Undo | Action::Back) if self.moves() == 0 => {
                news.push(say!(language, "nothing-to-undo"))
            }
            (_, Action::Undo | Action::Back) => {
                while self.game.undo().is_some_and(|(color, _)| color != self.player) {}
                self.values.truncate(1 + self.moves() / 2);
                self.stage = Stage::Waiting;
            }
            (_, Action::Square) => news.push(say!(language, "in-a-square")),
            (_, Action::Next) => {}
            _ => news.push(say!(language, "not-now")),
        }
    }

    /// Plays the user's move, or returns the reason why it is forbidden.
    fn play(&mut self, mv: Move, report: &Report) -> Option<String> {
        let played = self.game.play(self.player, mv).map(|()| self.stage = Stage::Judging);
        played.err().map(|reason| report.language.refusal(reason, &report.move_name(mv)))
    }

    pub fn think(
        &mut self,
        engine: &mut Engine,
        report: &Report,
        news: &mut Vec<String>,
        observer: &mut dyn Observer,
    ) {
        if self.stage == Stage::Judging {
            match appraiser(engine, report.language)
                .map(|mut it| it.verdict(&self.game, SMALLEST_LOSS, observer))
            {
                Ok(Some(verdict)) => news.extend(self.judged(verdict, report)),
                Ok(None) => return,
                Err(cause) => news.push(cause),
            }
            return self.stage = Stage::Answering;
        }
        engine.settings.profile = Profile::HARD;
        engine.new_game(self.game.clone());
        if self.game.passes().min(self.moves()) >= 2 {
            return self.stage = Stage::Counted(engine.count().score());
        }
        let mut interruption = Interruption::new(observer);
        let mv = engine.suggest(!self.player, &mut interruption);
        if !interruption.happened {
            self.game.play(!self.player, mv).expect("the engine has the same game");
            news.push(report.language.last_move(&self.game));
            if self.game.passes().min(self.moves()) < 2 {
                self.stage = Stage::Waiting;
            }
        }
    }

    /// Puts a verdict into words. For the trial's first move, the review's own finding overrides the
    /// quick verdict, so that the two never contradict each other.
    fn judged(&mut self, verdict: Verdict, report: &Report) -> Vec<String> {
        let (language, findings) = (report.language, &report.findings);
        let Some((_, mv)) = self.game.last_move() else { return Vec::new() };
        let original = findings.turns.get(self.index).filter(|_| self.moves() == 1);
        let loss = match original {
            Some(turn) if turn.played == mv => turn.loss,
            Some(_) if findings.before(self.index).good_moves.contains(&mv) => 0.0,
            _ => verdict.loss,
        };
        self.values.push(verdict.after.value);
        let mut news = vec![say!(language, "trial-good", move = report.move_name(mv))];
        if loss >= SMALLEST_LOSS {
            news[0] =
                say!(language, "trial-loses", move = report.move_name(mv), points = words::tenths(loss));
            news.extend(
                verdict
                    .causes
                    .first()
                    .map(|cause| words::cause(language, self.game.size(), self.player, cause)),
            );
        }
        if let Some(turn) = original.filter(|turn| turn.played != mv && turn.loss >= SMALLEST_LOSS) {
            let played = report.move_name(turn.played);
            news.push(say!(language, "trial-in-the-game", move = played, points = words::tenths(turn.loss)));
        }
        news
    }

    pub fn view(&self, report: &Report) -> View {
        let language = report.language;
        let mut view =
            View::new(say!(language, "title-trial", number = report.number(self.index)), self.game.clone());
        view.prompt = match self.stage {
            Stage::Waiting => say!(language, "your-move", color = language.color(self.player)),
            Stage::Judging | Stage::Answering => say!(language, "thinking"),
            Stage::Counted(score) => say!(language, "trial-over", result = score.to_string()),
        };
        view.takes_points = !matches!(self.stage, Stage::Counted(_));
        let lead =
            self.values.last().filter(|_| view.takes_points).map(|&value| words::lead(language, value));
        view.status = lead.into_iter().chain([say!(language, "trial-not-stored")]).collect();
        view.labels = vec![(Action::Review, say!(language, "label-to-the-game"))];
        if self.stage == Stage::Waiting {
            view.offer_move(language);
        }
        view.actions = vec![Action::Pass, Action::Undo, Action::Review, Action::Quit];
        view
    }
}
