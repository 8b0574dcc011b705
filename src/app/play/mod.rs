//! A game against the computer or between two people: whose turn it is, and what each action does.
//!
//! The other files of this folder add to [`GameScene`]: `help` the hints, estimates and warnings, `count` the
//! end by passing, `saving` the store, `review` the review after the game, and `view` what there is to see.
//! `terms` is what a user chooses for a new game, and `setup` what follows from that.

mod count;
mod help;
mod review;
mod saving;
mod setup;
mod terms;
mod view;

pub use self::help::Assistance;
use self::help::{Advice, Used};
pub use self::setup::Setup;
pub use self::terms::{Level, Origin, Terms};
use crate::app::action::Action;
use crate::app::explore::Explorer;
use crate::app::rating::{Handicap, Ratings};
use crate::app::scene::{Interruption, Scene};
use crate::app::store::{GameResult, Slot, Store};
use crate::app::text::{Language, say};
use crate::app::view::View;
use crate::engine::{Engine, Manner, Profile};
use crate::records;
use crate::rules::{Color, Move, PointSet};
use crate::search::Observer;

/// A question that the user must answer before the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    /// Whether to continue an unfinished game from the store.
    Continue,
    /// Whether to play with the handicap that `auto` finds due.
    Handicap(Handicap),
    Undo,
    /// Whether to take back a blunder.
    TakeBack,
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    WantsHint,
    WantsEstimate,
    /// A person has moved, and is to be warned if it was a blunder.
    Checking,
    /// Both have passed, and these stones are marked dead.
    Counting(PointSet),
    /// The game has ended. If it was counted, these were the dead stones.
    Over(Option<PointSet>),
}

pub struct GameScene {
    pub assistance: Assistance,
    engine: Engine,
    /// How the next new game starts. A game that is continued keeps the terms that it was stored with.
    setup: Setup,
    store: Store,
    language: Language,
    slot: Slot,
    computer: Option<Color>,
    /// Whether the computer's level follows the user's results.
    auto: bool,
    /// The SGF of the record that the game started from, if any.
    from: Option<String>,
    /// How many moves came with that record. They cannot be taken back.
    given_moves: usize,
    used: Used,
    result: Option<GameResult>,
    phase: Phase,
    /// Whether the computer has refused the person's marking of the dead stones in this game.
    is_disputed: bool,
    /// Whether the board that is being counted has open borders.
    has_open_borders: bool,
    question: Option<Question>,
    advice: Advice,
    /// The review, once the user has opened it after the game.
    explorer: Option<Box<Explorer>>,
    news: Vec<String>,
}

impl GameScene {
    pub fn new(engine: Engine, setup: Setup, store: Store, language: Language) -> Self {
        let mut scene = Self {
            assistance: Assistance { points_out_atari: true, warns: false },
            engine,
            setup,
            store,
            language,
            slot: Slot::new(),
            computer: None,
            auto: false,
            from: None,
            given_moves: 0,
            used: Used::default(),
            result: None,
            phase: Phase::Playing,
            is_disputed: false,
            has_open_borders: false,
            question: None,
            advice: Advice::default(),
            explorer: None,
            news: Vec::new(),
        };
        scene.new_game();
        scene
    }

    /// Starts a new game. The error says what is wrong with the terms.
    pub fn start(
        terms: &Terms,
        engine: Engine,
        mut store: Store,
        language: Language,
    ) -> Result<Self, String> {
        Ok(Self::new(engine, terms.setup(&mut store, language)?, store, language))
    }

    /// The game's number among the stored games. It has none before its first move.
    pub fn number(&self) -> Option<usize> {
        Some(self.slot.number).filter(|&number| number > 0)
    }

    fn begin(&mut self, slot: Slot, Setup { start, is_from_record, computer }: Setup) {
        self.from = is_from_record.then(|| records::write(&start, &records::Info::default()));
        (self.given_moves, self.question) = (start.moves().len(), None);
        self.is_disputed = false;
        self.engine.new_game(start);
        self.engine.settings.profile = computer.map_or(Profile::HARD, |computer| computer.level);
        (self.slot, self.computer) = (slot, computer.map(|computer| computer.color));
        (self.auto, self.explorer) = (computer.is_some_and(|computer| computer.auto), None);
        (self.used, self.advice, self.result, self.phase) =
            (Used::default(), Advice::default(), None, Phase::Playing);
    }

    fn new_game(&mut self) {
        self.begin_matched(self.setup.clone());
    }

    /// Begins a new game. `auto` chooses its level for it, and offers a handicap if one is due.
    fn begin_matched(&mut self, setup: Setup) {
        let is_auto = setup.computer.is_some_and(|computer| computer.auto);
        let ratings = if is_auto { Ratings::from_games(&self.store.games()) } else { Ratings::new() };
        let offer = setup.handicap_due(&ratings).map(Question::Handicap);
        self.begin(Slot::new(), setup.matched_to(&ratings));
        self.question = offer;
    }

    /// Adds a message without placeholders to the news.
    fn tell(&mut self, id: &str) {
        self.news.push(self.language.text(id));
    }

    fn play(&mut self, mv: Move) {
        if let Err(reason) = self.engine.play(self.engine.game().to_move(), mv) {
            return self.news.push(self.language.refusal(reason, &self.engine.game().size().name(mv)));
        }
        self.moved();
        if self.assistance.warns {
            self.phase = Phase::Checking;
        }
    }

    /// Saves the game after a move, and only then tells of the move.
    fn moved(&mut self) {
        self.save();
        self.advice = Advice::default();
        self.news.push(self.language.last_move(self.engine.game()));
    }

    fn computer_moves(&mut self, color: Color, interruption: &mut Interruption) {
        if self.passes_too(color) {
            self.engine.play(color, Move::Pass).expect("a pass is always legal");
            return self.moved();
        }
        let decision = self.engine.generate(color, Manner::default(), interruption);
        // The engine has already played its move, so after an interruption that move is taken back.
        match (interruption.happened, decision.resigns()) {
            (true, true) => {}
            (true, false) => _ = self.engine.undo(),
            (false, true) => self.resign(color),
            (false, false) => self.moved(),
        }
    }

    fn can_undo(&self) -> bool {
        self.engine.game().moves().skip(self.given_moves).any(|(color, _)| Some(color) != self.computer)
    }

    /// Goes back to the turn of the person who moved last.
    fn undo(&mut self) {
        while self.engine.undo().is_some_and(|(color, _)| Some(color) == self.computer) {}
        (self.used.undo, self.phase, self.advice) = (true, Phase::Playing, Advice::default());
        self.save();
        self.tell("undone");
    }

    fn resign(&mut self, loser: Color) {
        let outcome = format!("{}+R", (!loser).letter());
        let [loser, winner] = [loser, !loser].map(|color| self.language.color(color));
        self.news.push(say!(self.language, "resigned", loser = loser, winner = winner, result = outcome));
        self.finish(GameResult::new(outcome), None);
    }

    /// Whether a move of this game has ended it without a result. The moves of a record that it began from
    /// do not count, or there would be nothing to play.
    fn has_no_result(&self) -> bool {
        self.engine.game().has_no_result() && self.engine.game().moves().len() > self.given_moves
    }

    fn end_without_result(&mut self) {
        self.tell("no-result");
        self.finish(GameResult { no_result: true, ..GameResult::void() }, None);
    }

    /// Repeating the action in question counts as yes. Anything else counts as no, except that an
    /// unfinished game is set aside only on a clear no.
    fn answer(&mut self, question: Question, action: Action) {
        let yes = match (question, action) {
            (_, Action::Yes)
            | (
                Question::Continue | Question::Handicap(_) | Question::Undo | Question::Resign,
                Action::Accept,
            )
            | (Question::Undo | Question::TakeBack, Action::Undo)
            | (Question::Resign, Action::Resign) => true,
            (Question::Continue, Action::Next | Action::Resume) => true,
            (Question::Continue, Action::No | Action::New)
            | (Question::Handicap(_) | Question::Undo | Question::TakeBack | Question::Resign, _) => false,
            (Question::Continue, _) => return self.tell("not-now"),
        };
        (self.question, self.advice.blunder) = (None, None);
        match (question, yes) {
            (Question::Continue, true) => self.tell("continued"),
            (Question::Continue, false) => {
                self.finish(GameResult::void(), None);
                self.new_game();
            }
            (Question::Undo | Question::TakeBack, true) => self.undo(),
            (Question::Resign, true) => {
                self.resign(self.computer.map_or(self.engine.game().to_move(), |color| !color))
            }
            (Question::Handicap(handicap), true) => {
                self.begin_matched(self.setup.with_handicap(handicap, self.language))
            }
            // Whoever answers the offer with a first move wants that move played.
            (Question::Handicap(_), false) if matches!(action, Action::Point(_)) => self.handle(action),
            (_, false) => {}
        }
    }
}

impl Scene for GameScene {
    fn view(&self) -> View {
        self.explorer.as_ref().map_or_else(|| self.describe(), |explorer| explorer.view())
    }

    fn take_news(&mut self) -> Vec<String> {
        if let Some(explorer) = &mut self.explorer {
            self.news.extend(explorer.take_news());
        }
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, action: Action) {
        if let Some(question) = self.question {
            return self.answer(question, action);
        }
        if self.explorer.is_some() {
            return self.handle_in_review(action);
        }
        if matches!(self.phase, Phase::WantsHint | Phase::WantsEstimate) {
            self.phase = Phase::Playing;
        }
        match (self.phase, action) {
            (_, Action::Next) => {}
            (_, Action::Atari) => {
                self.assistance.points_out_atari ^= true;
                self.tell(if self.assistance.points_out_atari { "atari-on" } else { "atari-off" });
            }
            (_, Action::Warn) => self.toggle_warnings(),
            (Phase::Over(_), Action::New) => self.new_game(),
            (Phase::Over(_), Action::Review) if self.can_review() => self.start_review(),
            (Phase::Over(_), _) => self.tell("not-now"),
            (_, Action::Undo) if !self.can_undo() => self.tell("nothing-to-undo"),
            (_, Action::Undo) if self.has_points_at_stake() => self.question = Some(Question::Undo),
            (_, Action::Undo) => self.undo(),
            (_, Action::Resign) => self.question = Some(Question::Resign),
            _ if self.is_busy() => {}
            (Phase::Playing, Action::Point(point)) => self.play(point.into()),
            (Phase::Playing, Action::Square) => self.tell("in-a-square"),
            (Phase::Playing, Action::Pass) => self.play(Move::Pass),
            (Phase::Playing, Action::Hint) => self.phase = Phase::WantsHint,
            (Phase::Playing, Action::Estimate) => self.toggle_estimate(),
            (Phase::Counting(dead), Action::Point(point)) => self.toggle(point, dead),
            (Phase::Counting(dead), Action::Accept) => self.accept(dead),
            (Phase::Counting(_), Action::Resume) => {
                self.engine.resume();
                self.resumed("resumed");
            }
            _ => self.tell("not-now"),
        }
    }

    fn is_busy(&self) -> bool {
        match (&self.explorer, self.phase) {
            (Some(explorer), _) => explorer.is_busy(),
            _ if self.question.is_some() => false,
            (_, Phase::Playing) => {
                self.has_no_result()
                    || self.engine.passes() >= 2
                    || self.computer == Some(self.engine.game().to_move())
            }
            (_, Phase::WantsHint | Phase::WantsEstimate | Phase::Checking) => true,
            (_, Phase::Counting(_) | Phase::Over(_)) => false,
        }
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        let interruption = &mut Interruption::new(observer);
        match self.phase {
            _ if self.explorer.is_some() => self.advance_review(interruption),
            Phase::WantsHint => self.give_hint(interruption),
            Phase::WantsEstimate => self.give_estimate(interruption),
            Phase::Checking => self.check_move(interruption),
            _ if self.has_no_result() => self.end_without_result(),
            _ if self.engine.passes() >= 2 => self.begin_count(),
            _ => self.computer_moves(self.engine.game().to_move(), interruption),
        }
    }
}
