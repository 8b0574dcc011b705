//! Builds the view of a game.

use super::{GameScene, Phase, Question};
use crate::app::action::Action;
use crate::app::rating::Handicap;
use crate::app::review::words;
use crate::app::scene::Scene;
use crate::app::text::say;
use crate::app::view::{Mark, View, Waiting};
use crate::engine::HINTS_PER_GAME;
use crate::rules::{Color, Rules};
use crate::study::review::{Cause, Look};
use crate::tactics::groups;

/// This many groups in atari, the largest first, get a sentence each. The others are only listed.
const ATARIS_EXPLAINED: usize = 2;

impl GameScene {
    pub(super) fn describe(&self) -> View {
        let (language, game) = (self.language, self.engine.game());
        let komi = game.komi.points();
        let mut title = match self.computer {
            Some(_) => {
                say!(
                    language,
                    "title-computer",
                    level = language.level(self.engine.settings.profile),
                    komi = komi
                )
            }
            None => say!(language, "title-two-players", komi = komi),
        };
        if game.rules != Rules::CHINESE {
            title += &say!(language, "title-rules", rules = language.rules(game.rules));
        }
        let mut view = View::new(title, game.clone());
        view.name_players(|color| match self.computer {
            Some(computer) if computer == color => format!("{} (tengen)", language.color(color)),
            Some(_) => format!("{} ({})", language.color(color), say!(language, "you")),
            None => language.color(color),
        });
        view.switches = vec![
            (Action::Atari, self.assistance.points_out_atari),
            (Action::Warn, self.assistance.warns),
            (Action::Estimate, self.advice.shows_estimate),
        ];
        if self.phase == Phase::Playing && self.question.is_none() && !self.is_busy() {
            view.offer_move(language);
        }
        match self.phase {
            Phase::Counting(dead) | Phase::Over(Some(dead)) => self.describe_count(&dead, &mut view),
            _ => self.describe_play(&mut view),
        }
        let (prompt, actions) = self.expectation();
        view.takes_points = self.question.is_none() && !matches!(self.phase, Phase::Over(_));
        (view.prompt, view.actions) = (prompt, [actions, &[Action::Quit]].concat());
        view.waiting = match (self.question, self.phase) {
            (Some(Question::Undo | Question::Resign), _) => Waiting::Confirmation,
            (None, Phase::Over(_)) => Waiting::Finished {
                offer: self.can_review().then(|| (say!(language, "ask-review"), Action::Review)),
            },
            _ => Waiting::Choice,
        };
        view
    }

    /// The prompt, and the actions that answer it.
    fn expectation(&self) -> (String, &'static [Action]) {
        let (language, game) = (self.language, self.engine.game());
        let yes_or_no = &[Action::Yes, Action::No];
        match (self.question, self.phase) {
            (Some(Question::Continue), _) => {
                (say!(language, "ask-continue", count = game.moves().len()), yes_or_no)
            }
            (Some(Question::Handicap(Handicap { user: Color::Black, stones })), _) => {
                (say!(language, "ask-take-handicap", stones = stones), yes_or_no)
            }
            (Some(Question::Handicap(Handicap { user: Color::White, stones })), _) => {
                (say!(language, "ask-give-handicap", stones = stones), yes_or_no)
            }
            (Some(Question::Undo), _) => (say!(language, "ask-undo"), yes_or_no),
            (Some(Question::TakeBack), _) => {
                let played = game.last_move().map(|(_, mv)| language.move_name(game.size(), mv));
                let loss = self.advice.blunder.as_ref().map_or(0.0, |(loss, _)| loss.round());
                (say!(language, "ask-take-back", move = played.unwrap_or_default(), points = loss), yes_or_no)
            }
            (Some(Question::Resign), _) => (say!(language, "ask-resign"), yes_or_no),
            (None, Phase::Over(_)) if self.can_review() => {
                (say!(language, "offer-review"), &[Action::Review, Action::New])
            }
            (None, Phase::Over(_)) => (say!(language, "game-over"), &[Action::New]),
            (None, Phase::Counting(_)) if self.has_open_borders => (
                say!(language, "counting-open"),
                &[Action::Resume, Action::Accept, Action::Undo, Action::Resign],
            ),
            (None, Phase::Counting(_)) => {
                (say!(language, "counting"), &[Action::Accept, Action::Resume, Action::Undo, Action::Resign])
            }
            (None, _) => {
                let prompt = match self.computer {
                    _ if self.is_busy() => say!(language, "thinking"),
                    Some(_) => say!(language, "your-move", color = language.color(game.to_move())),
                    None => say!(language, "to-move", color = language.color(game.to_move())),
                };
                use Action::*;
                (prompt, &[Pass, Undo, Hint, Estimate, Resign, Atari, Warn])
            }
        }
    }

    fn describe_play(&self, view: &mut View) {
        let language = self.language;
        if matches!(self.phase, Phase::Over(_)) {
            return;
        }
        if let Some((_, causes)) = &self.advice.blunder {
            return self.describe_blunder(causes, view);
        }
        if let Some(estimate) = self.advice.estimate.as_ref().filter(|_| self.advice.shows_estimate) {
            self.describe_estimate(estimate, view);
        }
        view.status.push(say!(language, "hints-left", count = HINTS_PER_GAME - self.engine.hints_used));
        if self.computer.is_some() {
            let prize = self.prize(self.engine.hints_used);
            view.status.push(match self.from {
                Some(_) => say!(language, "from-record"),
                None if self.used.undo => say!(language, "undo-used"),
                None => say!(language, "prize", points = prize),
            });
            view.caution = (prize > 0).then(|| say!(language, "undo-costs"));
        }
        self.advice.hint.inspect(|&point| view.marks[point] = Some(Mark::Hint));
        if self.assistance.points_out_atari && !self.advice.shows_estimate {
            self.describe_ataris(view);
        }
    }

    fn describe_blunder(&self, causes: &[Cause], view: &mut View) {
        let (language, game) = (self.language, self.engine.game());
        for cause in causes {
            view.mark(&cause.stones(), Mark::Concerned);
            view.status.push(words::cause(language, game.size(), !game.to_move(), cause));
        }
        view.status.extend(self.has_points_at_stake().then(|| say!(language, "take-back-costs")));
    }

    fn describe_estimate(&self, estimate: &Look, view: &mut View) {
        let language = self.language;
        let territory = view.mark_ownership(&estimate.ownership);
        let side = |color| {
            (
                color,
                say!(language, "likely-territory", color = language.color(color), count = territory[color]),
            )
        };
        view.sides = Color::BOTH.map(side).into();
        view.status.push(say!(language, "estimate", lead = words::lead(language, estimate.value)));
    }

    fn describe_ataris(&self, view: &mut View) {
        let (language, board) = (self.language, self.engine.game().board());
        let size = board.size();
        let mut chains = Color::BOTH.map(|color| groups::chains(board, color)).concat();
        chains.retain(|&(stone, _)| board.in_atari(stone));
        chains.sort_by_key(|&(stone, chain)| (std::cmp::Reverse(chain.len()), stone));
        chains.iter().for_each(|(_, chain)| view.mark(chain, Mark::InAtari));
        let (explained, listed) = chains.split_at(chains.len().min(ATARIS_EXPLAINED));
        for &(stone, _) in explained {
            let owner = board.stone(stone).map(|color| language.color(color)).unwrap_or_default();
            let (at, point) = (size.name(stone), size.name(board.last_liberty(stone)));
            view.ataris.push(say!(language, "atari", color = owner, at = at, point = point));
        }
        if !listed.is_empty() {
            view.ataris.push(say!(
                language,
                "more-atari",
                points = size.names(listed.iter().map(|chain| chain.0))
            ));
        }
    }
}
