//! The learner's own mistakes as problems. On an open board nothing can be proved, so a search judges
//! the answer.

use super::puzzle::Puzzle;
use crate::app::review::{appraiser, own_mistakes, words};
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::app::view::{Mark, View};
use crate::engine::Engine;
use crate::rules::{Cell, Color, Game, Illegal, Move, Point, PointSet};
use crate::search::Observer;
use crate::study::problems::Standing;
use crate::study::review::{Cause, Mistake, Verdict};

/// An answer that loses fewer points than this counts as right.
const TOLERATED_LOSS: f32 = 2.0;
/// So many moves of the search's line are played out after a wrong answer. Later ones are too unsure.
const MOVES_PLAYED_OUT: usize = 3;
const MOST_PER_GAME: usize = 3;

/// A mistake from one of the stored games.
#[derive(Clone)]
pub struct Own {
    pub id: String,
    /// The game's number in the list of stored games.
    game_number: usize,
    mistake: Mistake,
}

impl Own {
    /// Collects the mistakes of the reviewed games, newest first. A mistake for which the review found
    /// no cause is left out, as there would be nothing to explain.
    pub fn all(store: &mut Store) -> Vec<Self> {
        let mut all = Vec::new();
        for (slot, saved) in store.slots() {
            let game_number = slot.number;
            let is_fit = |mistake: &Mistake| !mistake.causes.is_empty() && mistake.line[0] != Move::Pass;
            let mistakes = own_mistakes(store, &slot, &saved).into_iter().filter(is_fit).take(MOST_PER_GAME);
            let id = |mistake: &Mistake| format!("own-{}-{}", slot.id().display(), mistake.index + 1);
            all.extend(mistakes.map(|mistake| Self { id: id(&mistake), game_number, mistake }));
        }
        all
    }
}

/// An attempt to find a better move than the mistake.
pub struct Retry {
    own: Own,
    game: Game,
    standing: Standing,
    language: Language,
    /// The stones that the explanation of a wrong answer is about.
    concerned: PointSet,
}

impl Retry {
    pub fn new(own: Own, language: Language) -> Self {
        let game = own.mistake.before.clone();
        Self { own, game, standing: Standing::Open, language, concerned: PointSet::default() }
    }

    fn player(&self) -> Color {
        self.own.mistake.before.to_move()
    }

    fn reason(&self, cause: &Cause) -> String {
        words::cause(self.language, self.game.size(), self.player(), cause)
    }

    fn name(&self, mv: Move) -> String {
        self.language.move_name(self.game.size(), mv)
    }

    fn solve(&mut self) -> Vec<String> {
        self.standing = Standing::Solved;
        let why = say!(self.language, "solved-own", move = self.name(self.own.mistake.played));
        vec![say!(self.language, "right", why = why), self.reason(&self.own.mistake.causes[0])]
    }

    /// Ends the attempt as failed, plays the `line` that starts with the opponent's reply, and returns the explanation.
    fn refute(&mut self, verdict: String, cause: Option<Cause>, line: &[Move]) -> Vec<String> {
        self.standing = Standing::Failed;
        self.concerned = cause.as_ref().map(Cause::stones).unwrap_or_default();
        for &mv in line.iter().take(MOVES_PLAYED_OUT) {
            if self.game.play(self.game.to_move(), mv).is_err() {
                break;
            }
        }
        [verdict].into_iter().chain(cause.map(|cause| self.reason(&cause))).collect()
    }

    fn judge(&mut self, answer: Move, verdict: Verdict) -> Vec<String> {
        if verdict.loss < TOLERATED_LOSS {
            return self.solve();
        }
        let loses = say!(self.language, "trial-loses", move = self.name(answer), points = words::tenths(verdict.loss));
        self.refute(loses, verdict.causes.into_iter().next(), &verdict.after.line)
    }
}

impl Puzzle for Retry {
    fn game(&self) -> &Game {
        &self.game
    }

    fn view(&self, shown: Game) -> View {
        let (language, player) = (self.language, self.player());
        let title =
            say!(language, "title-own", game = self.own.game_number, number = self.own.mistake.index + 1);
        let mut view = View::new(title, shown);
        view.mark(&self.concerned.without(&view.game.board().points_with(Cell::Empty)), Mark::Concerned);
        if view.game.moves().len() > self.own.mistake.index {
            view.mark_captures();
        }
        view.sides.push((player, say!(language, "you-play", color = language.color(player))));
        view.prompt = say!(language, "task-own", move = self.name(self.own.mistake.played));
        view
    }

    fn standing(&self) -> Standing {
        self.standing
    }

    fn hint(&self) -> Option<Point> {
        self.own.mistake.line[0].point()
    }

    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal> {
        self.game.play(self.player(), mv)?;
        let Mistake { played, line, good_moves, causes, reply, .. } = &self.own.mistake;
        Ok(if mv == *played {
            self.refute(say!(self.language, "failed-own"), causes.first().cloned(), &[*reply])
        } else if mv == line[0] || good_moves.contains(&mv) {
            self.solve()
        } else {
            Vec::new()
        })
    }

    fn is_busy(&self) -> bool {
        self.standing == Standing::Open && self.game.moves().len() > self.own.mistake.index
    }

    fn think(&mut self, engine: &Engine, observer: &mut dyn Observer) -> Vec<String> {
        let verdict =
            appraiser(engine, self.language).map(|mut it| it.verdict(&self.game, TOLERATED_LOSS, observer));
        match (verdict, self.game.last_move()) {
            (Ok(Some(verdict)), Some((_, answer))) => self.judge(answer, verdict),
            (Ok(_), _) => Vec::new(),
            (Err(cause), _) => {
                self.game.undo();
                vec![cause]
            }
        }
    }
}
