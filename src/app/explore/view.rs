//! Builds the view of a review that is being explored.

use super::{Explorer, Overlay};
use crate::app::action::Action;
use crate::app::review::numbers;
use crate::app::review::words;
use crate::app::text::say;
use crate::app::view::{Mark, Timeline, View};
use crate::rules::{Game, Move};
use crate::study::review::SMALLEST_LOSS;

/// At most this many moves are named as being as good as the best.
const MOST_GOOD_MOVES: usize = 4;

impl Explorer {
    pub fn view(&self) -> View {
        let (report, language) = (&self.report, self.report.language);
        if let Some(trial) = &self.trial {
            return trial.view(report);
        }
        let findings = &report.findings;
        let title = say!(language, "title-explore", number = self.at, last = findings.turns.len());
        let mut view = View::new(title, report.subject.stages.after(self.at));
        match self.at.checked_sub(1) {
            Some(index) if self.overlay == Overlay::Line => self.describe_line(index, &mut view),
            Some(index) => self.describe_move(index, &mut view),
            None => view.prompt = say!(language, "explore-start"),
        }
        match self.overlay {
            Overlay::Change => self.describe_change(&mut view),
            Overlay::Territory => {
                view.mark_ownership(&findings.after(self.at).ownership);
                view.status.insert(0, say!(language, "explore-territory"));
            }
            Overlay::None if self.mistake().is_none() && [0, findings.turns.len()].contains(&self.at) => {
                view.status.extend(report.summary());
            }
            Overlay::None | Overlay::Line => {}
        }
        view.timeline = Some(Timeline {
            moves: findings.turns.len(),
            leads: findings.leads(),
            grades: Vec::new(),
            at: self.at,
            mistakes: findings.mistakes.iter().map(|mistake| mistake.index + 1).collect(),
        });
        view.report = Some(report.clone());
        use Action::*;
        view.actions = vec![Back, Next, PreviousMistake, NextMistake, Line, Territory, Try];
        view.actions.extend(self.offers_new.then_some(New).into_iter().chain([Quit]));
        view
    }

    fn describe_move(&self, index: usize, view: &mut View) {
        let (report, language) = (&self.report, self.report.language);
        let (findings, turn) = (&report.findings, report.findings.turns[index]);
        let lead = words::lead(language, findings.after(index + 1).value);
        if turn.loss < SMALLEST_LOSS {
            let (color, played) = (language.color(turn.color), report.move_name(turn.played));
            view.prompt =
                say!(language, "explore-move", number = report.number(index), color = color, move = played);
            return view.status.push(lead);
        }
        let better = &findings.before(index).line[..1];
        view.prompt = report.loss(index);
        better[0].point().inspect(|&point| view.marks[point] = Some(Mark::Hint));
        if let Some((rank, mistake)) = self.mistake() {
            mistake.causes.iter().for_each(|cause| view.mark(&cause.stones(), Mark::Concerned));
            view.title += " - ";
            view.title +=
                &say!(language, "explore-rank", rank = rank + 1, mistakes = findings.mistakes.len());
            view.status =
                [report.causes(mistake), vec![report.better(better)], report.context(mistake)].concat();
        } else {
            let episode = findings.mistakes.iter().find(|mistake| mistake.episode.contains(&index));
            view.status.push(report.better(better));
            view.status.extend(episode.map(|mistake| {
                say!(language, "explore-same-episode", number = report.number(mistake.index))
            }));
        }
        view.status.push(lead);
    }

    fn describe_line(&self, index: usize, view: &mut View) {
        let (report, language) = (&self.report, self.report.language);
        let (look, turn) = (report.findings.before(index), report.findings.turns[index]);
        let (before, numbers) = (report.subject.stages.before(index), numbers(&look.line));
        view.game = Game::from_board(before.board().clone(), before.komi);
        let mover = |number: u8| if number % 2 == 1 { turn.color } else { !turn.color };
        for point in before.size().points() {
            view.marks[point] = numbers[point].map(|number| Mark::Numbered(mover(number), number));
        }
        let (color, played) = (language.color(turn.color), report.move_name(turn.played));
        view.prompt =
            say!(language, "explore-line", number = report.number(index), color = color, move = played);
        let step =
            |(&mv, number): (&Move, u8)| (mover(number), format!("{number}: {}", report.move_name(mv)));
        view.sides = look.line.iter().zip(1..).map(step).collect();
        view.status.extend((look.line[0] == turn.played).then(|| say!(language, "explore-was-best")));
        let others =
            look.good_moves[1..].iter().filter(|&&mv| mv != turn.played || turn.loss < SMALLEST_LOSS);
        let others: Vec<String> = others.take(MOST_GOOD_MOVES).map(|&mv| report.move_name(mv)).collect();
        view.status.extend(
            (!others.is_empty()).then(|| say!(language, "explore-good-moves", moves = others.join(" "))),
        );
        view.status.push(words::lead(language, look.value));
    }

    fn describe_change(&self, view: &mut View) {
        let (findings, language) = (&self.report.findings, self.report.language);
        let change =
            self.at.checked_sub(1).map(|index| (!findings.turns[index].color, findings.given_away(index)));
        let Some((winner, points)) = change.filter(|(_, points)| !points.is_empty()) else {
            return view.status.insert(0, say!(language, "explore-no-change"));
        };
        for point in view.game.size().points() {
            view.marks[point] = points.contains(point).then(|| match view.game.board().stone(point) {
                None => Mark::Territory(winner),
                Some(owner) if owner == winner => Mark::Concerned,
                Some(_) => Mark::Dead,
            });
        }
        view.status.insert(
            0,
            say!(language, "explore-gains", color = language.color(winner), points = points.len()),
        );
    }
}
