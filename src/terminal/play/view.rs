//! What there is to see of a game.

use super::{Phase, Question, Table};
use crate::engine::HINTS_PER_GAME;
use crate::rules::{Color, Counting, Point, PointSet, Rules, Score};
use crate::terminal::input::Input;
use crate::terminal::scene::{Mark, Scene, View};
use crate::terminal::text;

/// Further groups in atari are only listed.
const ATARIS_EXPLAINED: usize = 2;

impl Table {
    pub(super) fn describe(&self) -> View {
        let (language, game) = (self.language, self.engine.game());
        let komi = language.number(game.komi.points());
        let mut title = match self.computer {
            Some(_) => {
                language.fill(&text::TITLE_COMPUTER, &[&language.level(self.engine.settings.profile), &komi])
            }
            None => language.fill(&text::TITLE_TWO_PLAYERS, &[&komi]),
        };
        if game.rules != Rules::CHINESE {
            title += &language.fill(&text::TITLE_RULES, &[&language.rules(game.rules)]);
        }
        let mut view = View::new(title, game.clone());
        match self.phase {
            Phase::Counting(dead) | Phase::Over(Some(dead)) => self.describe_count(&dead, &mut view),
            _ => self.describe_play(&mut view),
        }
        let (prompt, actions) = self.expectation();
        view.takes_points = self.question.is_none() && !matches!(self.phase, Phase::Over(_));
        (view.prompt, view.actions) = (prompt, [actions, &[Input::Quit]].concat());
        view
    }

    fn expectation(&self) -> (String, &'static [Input]) {
        let (language, game) = (self.language, self.engine.game());
        let yes_or_no = &[Input::Yes, Input::No];
        match (self.question, self.phase) {
            (Some(Question::Continue), _) => {
                (language.fill(&text::ASK_CONTINUE, &[&game.moves().len()]), yes_or_no)
            }
            (Some(Question::Undo), _) => (language.say(&text::ASK_UNDO), yes_or_no),
            (Some(Question::Resign), _) => (language.say(&text::ASK_RESIGN), yes_or_no),
            (Some(Question::Review), _) => (language.say(&text::ASK_REVIEW), yes_or_no),
            (None, Phase::Over(_)) if self.full_screen && self.can_review() => {
                (language.say(&text::OFFER_REVIEW), &[Input::Review, Input::New])
            }
            (None, Phase::Over(_)) => (language.say(&text::GAME_OVER), &[Input::New]),
            (None, Phase::Counting(_)) => {
                (language.say(&text::COUNTING), &[Input::Accept, Input::Resume, Input::Undo, Input::Resign])
            }
            (None, Phase::Playing | Phase::WantsHint) => {
                let turn = if self.computer.is_some() { &text::YOUR_MOVE } else { &text::TO_MOVE };
                let prompt = if self.is_busy() {
                    language.say(&text::THINKING)
                } else {
                    language.fill(turn, &[&language.color(game.to_move())])
                };
                (prompt, &[Input::Pass, Input::Undo, Input::Hint, Input::Resign, Input::Atari])
            }
        }
    }

    fn describe_play(&self, view: &mut View) {
        let (language, prisoners) = (self.language, self.engine.game().prisoners());
        for color in Color::BOTH {
            let name = match self.computer {
                Some(computer) if computer == color => format!("{} (tengen)", language.color(color)),
                Some(_) => format!("{} ({})", language.color(color), language.say(&text::YOU)),
                None => language.color(color),
            };
            view.sides.push((color, language.fill(&text::PRISONERS, &[&name, &prisoners[color]])));
        }
        if matches!(self.phase, Phase::Over(_)) {
            return;
        }
        view.status.push(language.fill(&text::HINTS_LEFT, &[&(HINTS_PER_GAME - self.engine.hints_used)]));
        match self.prize(self.engine.hints_used) {
            _ if self.computer.is_none() => {}
            0 => view.status.push(language.say(&text::UNDO_USED)),
            prize => {
                view.status.push(language.fill(&text::PRIZE, &[&prize]));
                // The full screen says this when it asks before the first undo.
                view.status.extend((!self.full_screen).then(|| language.say(&text::UNDO_COSTS)));
            }
        }
        if let Some(point) = self.hint {
            view.marks[point] = Some(Mark::Hint);
        }
        if self.points_out_atari {
            self.describe_ataris(view);
        }
    }

    fn describe_ataris(&self, view: &mut View) {
        let (language, board) = (self.language, self.engine.game().board());
        let size = board.size();
        let mut chains: Vec<Point> = board
            .heads()
            .filter(|&head| board.in_atari(head))
            .filter_map(|head| board.chain(head).min())
            .collect();
        chains.sort_by_key(|&stone| (std::cmp::Reverse(board.chain_len(stone)), stone));
        chains
            .iter()
            .flat_map(|&stone| board.chain(stone))
            .for_each(|stone| view.marks[stone] = Some(Mark::InAtari));
        let (explained, listed) = chains.split_at(chains.len().min(ATARIS_EXPLAINED));
        for &stone in explained {
            let owner = board.stone(stone).map(|color| language.color(color)).unwrap_or_default();
            view.status.push(
                language
                    .fill(&text::ATARI, &[&owner, &size.name(stone), &size.name(board.last_liberty(stone))]),
            );
        }
        if !listed.is_empty() {
            view.status.push(language.fill(&text::MORE_ATARI, &[&size.names(listed.iter().copied())]));
        }
    }

    fn describe_count(&self, dead: &PointSet, view: &mut View) {
        let (language, game, count) = (self.language, self.engine.game(), self.engine.game().count(dead));
        view.mark_count(&count, dead);
        let sum = |color| {
            let (phrase, other) = match count.counting {
                Counting::Area => (&text::AREA_SUM, count.stones[color]),
                Counting::Territory => (&text::TERRITORY_SUM, count.prisoners[color]),
            };
            language.fill(
                phrase,
                &[&language.color(color), &other, &count.territory[color], &count.points(color)],
            )
        };
        view.sides.extend(Color::BOTH.map(|color| (color, sum(color))));
        view.status.push(
            language.fill(&text::NEUTRAL_AND_KOMI, &[&count.neutral, &language.number(game.komi.points())]),
        );
        if count.compensation > 0 {
            view.status.push(language.fill(&text::COMPENSATION, &[&count.compensation]));
        }
        let verdict = self.verdict(count.score());
        view.status.push(if matches!(self.phase, Phase::Over(_)) {
            verdict
        } else {
            language.fill(&text::STANDING, &[&verdict])
        });
        let listed = language.fill(&text::DEAD_STONES, &[&game.size().names(dead.iter())]);
        view.status.push(if dead.is_empty() { language.say(&text::NO_DEAD_STONES) } else { listed });
    }

    fn verdict(&self, score: Score) -> String {
        let language = self.language;
        score.winner().map_or_else(
            || language.say(&text::DRAW),
            |winner| {
                language.fill(
                    &text::WINS_BY,
                    &[&language.color(winner), &language.number(score.lead_of(winner)), &score],
                )
            },
        )
    }
}
