//! Builds the view of a review that is being explored.

use super::line::Line;
use super::{Explorer, Overlay};
use crate::app::action::Action;
use crate::app::review::{Report, numbers, words};
use crate::app::text::say;
use crate::app::view::{Graded, Mark, Timeline, View};
use crate::rules::{Game, Move};
use crate::study::review::{Findings, Mistake, SMALLEST_LOSS, Turn};
use crate::system::printable;

/// At most this many moves are named as being as good as the best.
const MOST_GOOD_MOVES: usize = 4;

impl Explorer {
    pub fn view(&self) -> View {
        let language = self.language;
        let mut view = match (&self.trial, &self.report, &self.line) {
            (Some(trial), Some(report), _) => trial.view(report),
            (.., Some(line)) => self.describe_own_line(line),
            _ => self.describe_game(),
        };
        view.name_players(|color| match self.subject.info.players[color].as_str() {
            "" => language.color(color),
            name => printable(name),
        });
        if self.trial.is_some() {
            return view;
        }
        view.timeline = Some(self.timeline());
        view.is_live = self.is_busy();
        view.report = self.finished().cloned();
        view.review_progress = self.pending.as_ref().map(|pending| pending.percent_done());
        view.actions.push(Action::Quit);
        view
    }

    fn timeline(&self) -> Timeline {
        let at = self.line.as_ref().map_or(self.at, |line| line.start);
        let mut timeline = Timeline { moves: self.moves.len(), at, ..Timeline::default() };
        if let Some(Report { findings, .. }) = self.report.as_deref() {
            let graded = |(index, turn): (usize, &Turn)| Graded {
                step: turn.grade() as usize,
                is_hard_to_find: findings.finds.iter().any(|find| find.index == index),
            };
            timeline.leads = findings.leads();
            timeline.grades = findings.turns.iter().enumerate().map(graded).collect();
            timeline.mistakes = findings.mistakes.iter().map(|mistake| mistake.index + 1).collect();
        }
        if let Some(pending) = &self.pending {
            timeline.leads = pending.leads();
        }
        timeline
    }

    fn describe_own_line(&self, line: &Line) -> View {
        let (mut view, shows_territory) = (line.view(self.language), self.overlay == Overlay::Territory);
        if let Some(ownership) = self.live.ownership().filter(|_| shows_territory) {
            view.mark_ownership(&ownership);
        }
        self.live.describe(&mut view, self.candidates_in_line, self.language);
        view.switches
            .extend([(Action::Candidates, self.candidates_in_line), (Action::Territory, shows_territory)]);
        view
    }

    fn describe_game(&self) -> View {
        let language = self.language;
        let title = say!(language, "title-explore", number = self.at, last = self.moves.len());
        let mut view = View::new(title, self.subject.stages.after(self.at));
        view.prompt = match self.at.checked_sub(1).map(|index| self.moves[index]) {
            Some((color, mv)) => {
                let (color, played) = (language.color(color), language.move_name(view.game.size(), mv));
                say!(language, "explore-move", number = self.at, color = color, move = played)
            }
            None => say!(language, "explore-start"),
        };
        if let Some(report) = &self.report {
            self.describe_findings(report, &mut view);
        }
        if self.overlay != Overlay::Better {
            view.offer_move(language);
        }
        self.live.describe(&mut view, true, language);
        use Action::*;
        view.actions =
            vec![Back, Next, PreviousMistake, NextMistake, Line, Territory, Try, Explore, Candidates];
        view.actions.extend(self.offers_new.then_some(New));
        view.labels = vec![(Next, say!(language, "label-next-move"))];
        view.switches = vec![
            (Line, self.overlay == Overlay::Better),
            (Territory, matches!(self.overlay, Overlay::Change | Overlay::Territory)),
            (Candidates, self.candidates_in_game && self.overlay != Overlay::Better),
        ];
        view
    }

    /// If the last move on the board is one of the mistakes, returns it with its rank, from 0.
    fn mistake<'a>(&self, findings: &'a Findings) -> Option<(usize, &'a Mistake)> {
        findings.mistakes.iter().enumerate().find(|(_, mistake)| mistake.index + 1 == self.at)
    }

    fn describe_findings(&self, report: &Report, view: &mut View) {
        let findings = &report.findings;
        match self.at.checked_sub(1) {
            Some(index) if self.overlay == Overlay::Better => self.describe_better(report, index, view),
            Some(index) => self.describe_move(report, index, view),
            None => {}
        }
        let is_at_an_end = self.pending.is_none() && [0, self.moves.len()].contains(&self.at);
        match self.overlay {
            Overlay::Change => self.describe_change(findings, view),
            Overlay::Territory => {
                view.mark_ownership(&findings.after(self.at).ownership);
                view.status.insert(0, say!(self.language, "explore-territory"));
            }
            Overlay::None if is_at_an_end && self.mistake(findings).is_none() => {
                view.status.extend(report.summary())
            }
            Overlay::None | Overlay::Better => {}
        }
    }

    fn describe_move(&self, report: &Report, index: usize, view: &mut View) {
        let (language, findings) = (self.language, &report.findings);
        // With the candidates comes a lead of their own, from a deeper search.
        let lead = (!self.candidates_in_game).then(|| words::lead(language, findings.after(index + 1).value));
        if findings.turns[index].loss < SMALLEST_LOSS {
            let find = findings.finds.iter().find(|find| find.index == index);
            view.status.extend(find.map(|find| report.praise(find)));
            return view.status.extend([report.grade(index)].into_iter().chain(lead));
        }
        let better = &findings.before(index).line[..1];
        view.prompt = report.loss(index);
        better[0].point().inspect(|&point| view.marks[point] = Some(Mark::Hint));
        if let Some((rank, mistake)) = self.mistake(findings) {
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
        view.status.extend([report.grade(index)].into_iter().chain(lead));
    }

    fn describe_better(&self, report: &Report, index: usize, view: &mut View) {
        let language = self.language;
        let (look, turn) = (report.findings.before(index), report.findings.turns[index]);
        let (before, numbers) = (report.subject.stages.before(index), numbers(&look.line));
        view.game = Game::from_board(before.board().clone(), before.komi);
        view.game.earlier_prisoners = before.prisoners();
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

    fn describe_change(&self, findings: &Findings, view: &mut View) {
        let language = self.language;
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
