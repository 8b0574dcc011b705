//! Formats a search's report as one line of live analysis.

use super::options::{Dialect, Options};
use crate::protocol::katago::figures::{Figure, NOT_PREDICTED, root_visits, uncertainties};
use crate::search::{Candidate, Report, Territory};

impl Options {
    fn pairs(&self, figures: impl Iterator<Item = Figure>) -> impl Iterator<Item = String> {
        let may_be_whole =
            |name| self.dialect != Dialect::Sabaki && ["weight", "noResultValue"].contains(&name);
        figures.map(move |(name, value)| {
            format!("{name} {value:.*}", if may_be_whole(name) && value.fract() == 0.0 { 0 } else { 5 })
        })
    }

    pub fn line(&self, report: &Report) -> String {
        let missing = self.min_moves.saturating_sub(report.candidates.len());
        let untried = Vec::from_iter(
            report.untried().filter(|new| self.focus.bans.permit(self.color, new.mv, 0)).take(missing),
        );
        let mut words = Vec::new();
        for (order, candidate) in report.candidates.iter().chain(&untried).take(self.max_moves).enumerate() {
            self.add_candidate(&mut words, order, candidate);
        }
        if self.root_info {
            words.push(format!("rootInfo visits {}", root_visits(report)));
            // Over GTP, KataGo gives the error of the value here, which is twice that of the win rate.
            let names = ["rawStWrError", "rawStScoreError", "rawVarTimeLeft"];
            let raw =
                names.into_iter().zip(report.raw.map_or([NOT_PREDICTED; 3], |raw| uncertainties(raw, 1.0)));
            words.extend(self.pairs(self.view.of_the_root(report).chain(raw)));
        }
        self.add_territory(&mut words, "ownership", self.extras.ownership, report.territory.as_deref());
        words.join(" ") + "\n"
    }

    /// Hosts read everything after `pv` as moves, so only the lists that the host has asked for may follow it.
    fn add_candidate(&self, words: &mut Vec<String>, order: usize, candidate: &Candidate) {
        let (view, extras) = (self.view, &self.extras);
        words.push(format!("info move {} visits {}", self.size.name(candidate.mv), candidate.visits));
        match self.dialect {
            Dialect::Leela => words.push(format!(
                "winrate {:.0} scoreLead {:.1} prior {:.0} lcb {:.0}",
                10_000.0 * candidate.value.win_of(view.side),
                candidate.value.lead_of(view.side),
                10_000.0 * candidate.prior,
                10_000.0 * view.lcb(candidate),
            )),
            Dialect::Kata | Dialect::Sabaki => {
                words.push(format!("edgeVisits {}", candidate.visits));
                words.extend(self.pairs(view.of_a_move(candidate)));
            }
        }
        words.extend(
            self.pairs(
                extras.no_result.then_some(("noResultValue", candidate.details.no_result)).into_iter(),
            ),
        );
        let original = candidate.mirror_of.filter(|_| self.dialect != Dialect::Leela);
        words.extend(original.map(|mv| format!("isSymmetryOf {}", self.size.name(mv))));
        words.push(format!("order {order} pv {}", self.size.names(candidate.line.iter().copied())));
        for name in extras.line_visit_names() {
            words.push(name.into());
            words.extend(candidate.line_visits.iter().map(u64::to_string));
        }
        self.add_territory(words, "movesOwnership", extras.moves_ownership, candidate.territory.as_deref());
    }

    fn add_territory(
        &self,
        words: &mut Vec<String>,
        name: &str,
        wanted: [bool; 2],
        territory: Option<&Territory>,
    ) {
        let Some(territory) = territory else { return };
        if wanted[0] {
            words.push(name.into());
            words.extend(
                territory.means(self.size).map(|owner| format!("{:.3}", self.view.side.sign() * owner)),
            );
        }
        if wanted[1] {
            words.push(format!("{name}Stdev"));
            words.extend(territory.deviations(self.size).map(|deviation| format!("{deviation:.3}")));
        }
    }
}
