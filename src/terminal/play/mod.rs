//! A game at the terminal: whose turn it is, what each input does, and the count.

mod debrief;
mod keeping;
mod view;

use self::debrief::Debrief;
use super::input::Input;
use super::language::{Language, Phrase};
use super::scene::{Scene, View};
use super::store::{Opponent, Slot, Store};
use super::{standing, text};
use crate::engine::{Agreement, Engine, HINTS_PER_GAME, Manner, Profile};
use crate::rules::{Color, Game, Komi, Move, Point, PointSet, Rules, Size, handicap};
use crate::search::Observer;

/// How a new game starts.
pub struct Setup {
    start: Game,
    computer: Option<Opponent>,
}

impl Setup {
    /// A handicap of 1 is the first move with hardly any komi.
    pub fn new(
        size: Size,
        rules: Rules,
        komi: Option<Komi>,
        stones: usize,
        computer: Option<Opponent>,
    ) -> Result<Self, String> {
        let komi = komi.unwrap_or(if stones == 0 { rules.usual_komi } else { Komi::from_halves(1) });
        let most = (size.area() / 4).max(1);
        let start = match stones {
            0 | 1 => Some(Game::new(size, komi)),
            _ => handicap::free(size, stones)
                .filter(|_| stones <= most)
                .and_then(|points| handicap::game(size, komi, &points.into_iter().collect())),
        };
        let mut start = start.ok_or(format!("the handicap on {size}x{size} is at most {most}"))?;
        start.rules = rules;
        Ok(Self { start, computer })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Continue,
    Undo,
    Resign,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    WantsHint,
    /// With the stones that are marked dead.
    Counting(PointSet),
    /// With the dead stones, if it was counted.
    Over(Option<PointSet>),
}

pub struct Table {
    pub points_out_atari: bool,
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
    undo_used: bool,
    phase: Phase,
    question: Option<Question>,
    hint: Option<Point>,
    debrief: Option<Debrief>,
    news: Vec<String>,
}

/// Remembers whether the observer within has stopped the search.
struct Patience<'a> {
    observer: &'a mut dyn Observer,
    exhausted: bool,
}

impl Observer for Patience<'_> {
    fn go_on(&mut self) -> bool {
        self.exhausted = self.exhausted || !self.observer.go_on();
        !self.exhausted
    }
}

impl Table {
    pub fn new(engine: Engine, setup: Setup, store: Store, language: Language, full_screen: bool) -> Self {
        let mut table = Self {
            points_out_atari: true,
            engine,
            setup,
            store,
            language,
            full_screen,
            slot: Slot::new(),
            computer: None,
            auto: false,
            undo_used: false,
            phase: Phase::Playing,
            question: None,
            hint: None,
            debrief: None,
            news: Vec::new(),
        };
        table.new_game();
        table
    }

    fn begin(&mut self, slot: Slot, start: Game, computer: Option<Opponent>) {
        self.engine.new_game(start);
        self.engine.settings.profile = computer.map_or(Profile::HARD, |computer| computer.level);
        (self.slot, self.computer) = (slot, computer.map(|computer| computer.color));
        (self.auto, self.debrief) = (computer.is_some_and(|computer| computer.auto), None);
        (self.undo_used, self.phase, self.hint) = (false, Phase::Playing, None);
    }

    fn new_game(&mut self) {
        if let Some(computer) = self.setup.computer.as_mut().filter(|computer| computer.auto) {
            computer.level = standing::even_match(&self.store.games());
        }
        self.begin(Slot::new(), self.setup.start.clone(), self.setup.computer);
    }

    fn tell(&mut self, phrase: &Phrase, values: &[&dyn std::fmt::Display]) {
        self.news.push(self.language.fill(phrase, values));
    }

    /// What a win earns after this many hints: the second and the third each cost a quarter.
    fn prize(&self, hints: u8) -> u32 {
        let quarters = if self.undo_used || self.computer.is_none() {
            0
        } else {
            4 - u32::from(hints.saturating_sub(1))
        };
        standing::prize(self.engine.settings.profile) * quarters / 4
    }

    fn play(&mut self, mv: Move) {
        let (color, before) = (self.engine.game().to_move(), self.engine.game().prisoners());
        match self.engine.play(color, mv) {
            Ok(()) => self.moved(color, mv, before[color]),
            Err(reason) => self.news.push(self.language.refusal(reason, &self.engine.game().size().name(mv))),
        }
    }

    fn moved(&mut self, color: Color, mv: Move, prisoners_before: usize) {
        self.save(None);
        self.hint = None;
        let game = self.engine.game();
        let (who, vertex, taken) =
            (self.language.color(color), game.size().name(mv), game.prisoners()[color] - prisoners_before);
        match (mv, taken) {
            (Move::Pass, _) => self.tell(&text::PASSED, &[&who]),
            (_, 0) => self.tell(&text::PLAYED, &[&who, &vertex]),
            _ => self.tell(&text::CAPTURED, &[&who, &vertex, &taken]),
        }
    }

    fn computer_moves(&mut self, color: Color, patience: &mut Patience) {
        let before = self.engine.game().prisoners()[color];
        let decision = self.engine.generate(color, Manner::default(), patience);
        match (patience.exhausted, decision.resigns()) {
            (true, true) => {}
            (true, false) => _ = self.engine.undo(),
            (false, true) => self.resign(color),
            (false, false) => self.moved(color, decision.mv, before),
        }
    }

    fn give_hint(&mut self, patience: &mut Patience) {
        let Ok(mv) = self.engine.hint(self.engine.game().to_move(), patience) else {
            self.phase = Phase::Playing;
            return self.tell(&text::NO_HINTS_LEFT, &[]);
        };
        if patience.exhausted {
            return self.engine.hints_used -= 1;
        }
        (self.phase, self.hint) = (Phase::Playing, mv.point());
        self.save(None);
        self.tell(&text::HINT, &[&self.language.move_name(self.engine.game().size(), mv)]);
        let used = self.engine.hints_used;
        if used < HINTS_PER_GAME && self.prize(used) > 0 {
            self.tell(&text::NEXT_HINT_COSTS, &[&self.prize(used + 1)]);
        }
    }

    fn can_undo(&self) -> bool {
        self.engine.game().moves().any(|(color, _)| Some(color) != self.computer)
    }

    /// Goes back to the turn of the person who moved last.
    fn undo(&mut self) {
        while self.engine.undo().is_some_and(|(color, _)| Some(color) == self.computer) {}
        (self.undo_used, self.phase, self.hint) = (true, Phase::Playing, None);
        self.save(None);
        self.tell(&text::UNDONE, &[]);
    }

    fn resign(&mut self, loser: Color) {
        let outcome = format!("{}+R", (!loser).letter());
        self.tell(&text::RESIGNED, &[&self.language.color(loser), &self.language.color(!loser), &outcome]);
        self.finish(outcome, None);
        self.offer_review();
    }

    fn can_review(&self) -> bool {
        (1..=crate::review::MAX_MOVES).contains(&self.engine.game().moves().len())
    }

    /// The full screen has a button for it instead.
    fn offer_review(&mut self) {
        self.question = (!self.full_screen && self.can_review()).then_some(Question::Review);
    }

    fn toggle(&mut self, point: Point, mut dead: PointSet) {
        let board = self.engine.game().board();
        if board.is_empty(point) {
            return self.tell(&text::NO_STONE, &[&board.size().name(point)]);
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
            return self.resumed(&text::DISPUTED);
        }
        let score = self.engine.game().count(&dead).score();
        self.finish(score.to_string(), Some(dead));
        self.offer_review();
    }

    fn resumed(&mut self, reason: &Phrase) {
        self.phase = Phase::Playing;
        self.save(None);
        self.tell(reason, &[]);
    }

    fn answer(&mut self, question: Question, input: Input) {
        let yes = match (question, input) {
            (_, Input::Yes)
            | (Question::Continue | Question::Undo | Question::Resign, Input::Accept)
            | (Question::Undo, Input::Undo)
            | (Question::Resign, Input::Resign)
            | (Question::Review, Input::Review) => true,
            (Question::Continue, Input::Next | Input::Resume) => true,
            (Question::Continue, Input::No | Input::New)
            | (Question::Undo | Question::Resign | Question::Review, _) => false,
            (Question::Continue, _) => return self.tell(&text::NOT_NOW, &[]),
        };
        self.question = None;
        match (question, yes) {
            (Question::Continue, true) => self.tell(&text::CONTINUED, &[]),
            (Question::Continue, false) => {
                self.finish("Void".into(), None);
                self.new_game();
            }
            (Question::Undo, true) => self.undo(),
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
        [self.store.take_warnings(), std::mem::take(&mut self.news)].concat()
    }

    fn handle(&mut self, input: Input) {
        if let Some(question) = self.question {
            return self.answer(question, input);
        }
        if self.debrief.is_some() {
            return self.turn_page(input);
        }
        if self.phase == Phase::WantsHint {
            self.phase = Phase::Playing;
        }
        match (self.phase, input) {
            (_, Input::Next) => {}
            (_, Input::Atari) => {
                self.points_out_atari ^= true;
                self.tell(if self.points_out_atari { &text::ATARI_ON } else { &text::ATARI_OFF }, &[]);
            }
            (Phase::Over(_), Input::New) => self.new_game(),
            (Phase::Over(_), Input::Review) if self.can_review() => self.start_review(),
            (Phase::Over(_), _) => self.tell(&text::NOT_NOW, &[]),
            (_, Input::Undo) if !self.can_undo() => self.tell(&text::NOTHING_TO_UNDO, &[]),
            (_, Input::Undo) => self.ask(Question::Undo, self.prize(0) > 0),
            (_, Input::Resign) => self.ask(Question::Resign, true),
            _ if self.is_busy() => {}
            (Phase::Playing, Input::Point(point)) => self.play(point.into()),
            (Phase::Playing, Input::Square) => self.tell(&text::IN_A_SQUARE, &[]),
            (Phase::Playing, Input::Pass) => self.play(Move::Pass),
            (Phase::Playing, Input::Hint) => self.phase = Phase::WantsHint,
            (Phase::Counting(dead), Input::Point(point)) => self.toggle(point, dead),
            (Phase::Counting(dead), Input::Accept) => self.accept(dead),
            (Phase::Counting(_), Input::Resume) => {
                self.engine.resume();
                self.resumed(&text::RESUMED);
            }
            _ => self.tell(&text::NOT_NOW, &[]),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
            && !self.full_screen
            && self.question.is_none()
            && self.debrief.is_none()
    }

    fn is_busy(&self) -> bool {
        if let Some(debrief) = &self.debrief {
            return matches!(debrief, Debrief::Running(_));
        }
        let waits = self.engine.passes() >= 2 || self.computer == Some(self.engine.game().to_move());
        self.question.is_none() && (self.phase == Phase::WantsHint || self.phase == Phase::Playing && waits)
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        let patience = &mut Patience { observer, exhausted: false };
        if self.debrief.is_some() {
            self.advance_review(patience);
        } else if self.phase == Phase::WantsHint {
            self.give_hint(patience);
        } else if self.engine.passes() >= 2 {
            self.phase = Phase::Counting(self.engine.judge().dead);
        } else {
            self.computer_moves(self.engine.game().to_move(), patience);
        }
    }
}
