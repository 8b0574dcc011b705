//! A game at the terminal: whose turn it is, what each input does, and the count.

mod debrief;
mod help;
mod keeping;
mod setup;
mod view;

pub use setup::Setup;

use self::debrief::Debrief;
use self::help::{Advice, Used};
use super::input::Input;
use super::language::Language;
use super::messages::say;
use super::scene::{Patience, Scene, View};
use super::standing;
use super::store::{GameResult, Slot, Store};
use crate::engine::{Agreement, Engine, Manner, Profile};
use crate::records;
use crate::rules::{Color, Move, Point, PointSet};
use crate::search::Observer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Continue,
    Undo,
    TakeBack,
    Resign,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    WantsHint,
    WantsEstimate,
    /// A person has moved, and is to be warned if it was a blunder.
    Checking,
    /// With the stones that are marked dead.
    Counting(PointSet),
    /// With the dead stones, if it was counted.
    Over(Option<PointSet>),
}

pub struct Table {
    pub points_out_atari: bool,
    pub warns: bool,
    engine: Engine,
    /// For the next new game. One that is continued keeps its own.
    setup: Setup,
    store: Store,
    language: Language,
    /// Where a click can slip, undo and resigning ask first, and the result stays on show.
    full_screen: bool,
    slot: Slot,
    computer: Option<Color>,
    auto: bool,
    /// The record that the game started from, as SGF, and the number of its moves, which stay.
    from: Option<String>,
    given_moves: usize,
    used: Used,
    result: Option<GameResult>,
    phase: Phase,
    question: Option<Question>,
    advice: Advice,
    debrief: Option<Debrief>,
    news: Vec<String>,
}

impl Table {
    pub fn new(engine: Engine, setup: Setup, store: Store, language: Language, full_screen: bool) -> Self {
        let mut table = Self {
            points_out_atari: true,
            warns: false,
            engine,
            setup,
            store,
            language,
            full_screen,
            slot: Slot::new(),
            computer: None,
            auto: false,
            from: None,
            given_moves: 0,
            used: Used::default(),
            result: None,
            phase: Phase::Playing,
            question: None,
            advice: Advice::default(),
            debrief: None,
            news: Vec::new(),
        };
        table.new_game();
        table
    }

    fn begin(&mut self, slot: Slot, Setup { start, is_from_record, computer }: Setup) {
        self.from = is_from_record.then(|| records::write(&start, &records::Info::default()));
        self.given_moves = start.moves().len();
        self.engine.new_game(start);
        self.engine.settings.profile = computer.map_or(Profile::HARD, |computer| computer.level);
        (self.slot, self.computer) = (slot, computer.map(|computer| computer.color));
        (self.auto, self.debrief) = (computer.is_some_and(|computer| computer.auto), None);
        (self.used, self.advice, self.result, self.phase) =
            (Used::default(), Advice::default(), None, Phase::Playing);
    }

    fn new_game(&mut self) {
        if let Some(computer) = self.setup.computer.as_mut().filter(|computer| computer.auto) {
            computer.level = standing::even_match(&self.store.games());
        }
        self.begin(Slot::new(), self.setup.clone());
    }

    /// A message without gaps.
    fn tell(&mut self, id: &str) {
        self.news.push(self.language.text(id));
    }

    fn play(&mut self, mv: Move) {
        let (color, before) = (self.engine.game().to_move(), self.engine.game().prisoners());
        if let Err(reason) = self.engine.play(color, mv) {
            return self.news.push(self.language.refusal(reason, &self.engine.game().size().name(mv)));
        }
        self.moved(before[color]);
        if self.warns {
            self.phase = Phase::Checking;
        }
    }

    fn moved(&mut self, prisoners_before: usize) {
        self.save(None);
        self.advice = Advice::default();
        self.news.push(self.language.last_move(self.engine.game(), prisoners_before));
    }

    fn computer_moves(&mut self, color: Color, patience: &mut Patience) {
        let before = self.engine.game().prisoners()[color];
        let decision = self.engine.generate(color, Manner::default(), patience);
        match (patience.exhausted, decision.resigns()) {
            (true, true) => {}
            (true, false) => _ = self.engine.undo(),
            (false, true) => self.resign(color),
            (false, false) => self.moved(before),
        }
    }

    fn can_undo(&self) -> bool {
        self.engine.game().moves().skip(self.given_moves).any(|(color, _)| Some(color) != self.computer)
    }

    /// Goes back to the turn of the person who moved last.
    fn undo(&mut self) {
        while self.engine.undo().is_some_and(|(color, _)| Some(color) == self.computer) {}
        (self.used.undo, self.phase, self.advice) = (true, Phase::Playing, Advice::default());
        self.save(None);
        self.tell("undone");
    }

    fn resign(&mut self, loser: Color) {
        let outcome = format!("{}+R", (!loser).letter());
        let [loser, winner] = [loser, !loser].map(|color| self.language.color(color));
        self.news.push(say!(self.language, "resigned", loser = loser, winner = winner, result = outcome));
        self.finish(outcome, None);
        self.offer_review();
    }

    /// The full screen has a button for it instead.
    fn offer_review(&mut self) {
        self.question = (!self.full_screen && self.can_review()).then_some(Question::Review);
    }

    fn toggle(&mut self, point: Point, mut dead: PointSet) {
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

    fn accept(&mut self, dead: PointSet) {
        if self.computer.is_some() && self.engine.agree(&dead) == Ok(Agreement::Resume) {
            return self.resumed("disputed");
        }
        let score = self.engine.game().count(&dead).score();
        self.finish(score.to_string(), Some(dead));
        self.offer_review();
    }

    fn resumed(&mut self, reason: &str) {
        self.phase = Phase::Playing;
        self.save(None);
        self.tell(reason);
    }

    fn answer(&mut self, question: Question, input: Input) {
        let yes = match (question, input) {
            (_, Input::Yes)
            | (Question::Continue | Question::Undo | Question::Resign, Input::Accept)
            | (Question::Undo | Question::TakeBack, Input::Undo)
            | (Question::Resign, Input::Resign)
            | (Question::Review, Input::Review) => true,
            (Question::Continue, Input::Next | Input::Resume) => true,
            (Question::Continue, Input::No | Input::New)
            | (Question::Undo | Question::TakeBack | Question::Resign | Question::Review, _) => false,
            (Question::Continue, _) => return self.tell("not-now"),
        };
        (self.question, self.advice.blunder) = (None, None);
        match (question, yes) {
            (Question::Continue, true) => self.tell("continued"),
            (Question::Continue, false) => {
                self.finish("Void".into(), None);
                self.new_game();
            }
            (Question::Undo | Question::TakeBack, true) => self.undo(),
            (Question::Resign, true) => {
                self.resign(self.computer.map_or(self.engine.game().to_move(), |color| !color))
            }
            (Question::Review, true) => self.start_review(),
            (_, false) => {}
        }
    }

    fn ask(&mut self, question: Question, needed: bool) {
        if needed && self.full_screen {
            self.question = Some(question)
        } else {
            self.answer(question, Input::Yes)
        }
    }
}

impl Scene for Table {
    fn view(&self) -> View {
        self.debrief.as_ref().map_or_else(|| self.describe(), |debrief| self.describe_review(debrief))
    }

    fn take_news(&mut self) -> Vec<String> {
        if let Some(Debrief::Exploring(explorer)) = &mut self.debrief {
            self.news.extend(explorer.take_news());
        }
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, input: Input) {
        if let Some(question) = self.question {
            return self.answer(question, input);
        }
        if self.debrief.is_some() {
            return self.handle_in_review(input);
        }
        if matches!(self.phase, Phase::WantsHint | Phase::WantsEstimate) {
            self.phase = Phase::Playing;
        }
        match (self.phase, input) {
            (_, Input::Next) => {}
            (_, Input::Atari) => {
                self.points_out_atari ^= true;
                self.tell(if self.points_out_atari { "atari-on" } else { "atari-off" });
            }
            (_, Input::Warn) => self.toggle_warnings(),
            (Phase::Over(_), Input::New) => self.new_game(),
            (Phase::Over(_), Input::Review) if self.can_review() => self.start_review(),
            (Phase::Over(_), _) => self.tell("not-now"),
            (_, Input::Undo) if !self.can_undo() => self.tell("nothing-to-undo"),
            (_, Input::Undo) => self.ask(Question::Undo, self.prize(self.engine.hints_used) > 0),
            (_, Input::Resign) => self.ask(Question::Resign, true),
            _ if self.is_busy() => {}
            (Phase::Playing, Input::Point(point)) => self.play(point.into()),
            (Phase::Playing, Input::Square) => self.tell("in-a-square"),
            (Phase::Playing, Input::Pass) => self.play(Move::Pass),
            (Phase::Playing, Input::Hint) => self.phase = Phase::WantsHint,
            (Phase::Playing, Input::Estimate) => self.toggle_estimate(),
            (Phase::Counting(dead), Input::Point(point)) => self.toggle(point, dead),
            (Phase::Counting(dead), Input::Accept) => self.accept(dead),
            (Phase::Counting(_), Input::Resume) => {
                self.engine.resume();
                self.resumed("resumed");
            }
            _ => self.tell("not-now"),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
            && !self.full_screen
            && self.question.is_none()
            && self.debrief.is_none()
    }

    fn is_busy(&self) -> bool {
        match (&self.debrief, self.phase) {
            (Some(Debrief::Running(_)), _) => true,
            (Some(Debrief::Exploring(explorer)), _) => explorer.is_busy(),
            _ if self.question.is_some() => false,
            (_, Phase::Playing) => {
                self.engine.passes() >= 2 || self.computer == Some(self.engine.game().to_move())
            }
            (_, Phase::WantsHint | Phase::WantsEstimate | Phase::Checking) => true,
            (_, Phase::Counting(_) | Phase::Over(_)) => false,
        }
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        let patience = &mut Patience::new(observer);
        match self.phase {
            _ if self.debrief.is_some() => self.advance_review(patience),
            Phase::WantsHint => self.give_hint(patience),
            Phase::WantsEstimate => self.give_estimate(patience),
            Phase::Checking => self.check_move(patience),
            _ if self.engine.passes() >= 2 => self.phase = Phase::Counting(self.engine.judge().dead),
            _ => self.computer_moves(self.engine.game().to_move(), patience),
        }
    }
}
