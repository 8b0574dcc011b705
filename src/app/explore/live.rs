//! Searches the position on the board in short steps, so that its figures can be shown while they improve.

use std::time::{Duration, Instant};

use crate::app::review::words;
use crate::app::text::{Language, say};
use crate::app::view::{Analysis, Candidate, Mark, View};
use crate::engine::{Analyser, Engine, Query};
use crate::eval::Ownership;
use crate::rules::{Game, Position};
use crate::search::{self, Focus, Limits, Observer, Pace};

/// The search of a position ends after so many visits or so much time, unless the engine has limits of its
/// own. The figures hardly change after that, and a laptop should fall quiet.
const MOST_VISITS: u64 = 5000;
const MOST_TIME: Duration = Duration::from_secs(20);
/// The first step is the shortest, so that there is something to see at once. Later ones grow with the time
/// that has been spent.
const SHORTEST_STEP: Duration = Duration::from_millis(60);
const LONGEST_STEP: Duration = Duration::from_millis(400);
/// Until it has had this long, the search goes before a review that is still being computed.
const HEAD_START: Duration = Duration::from_millis(1500);
const MOST_CANDIDATES: usize = 6;
/// The priors of the first moves are flattened, as a student wants to see more than the obvious one.
const FOCUS: Focus = Focus { root_temperature: 1.5, ..Focus::STUDY };

struct Search {
    position: Position,
    spent: Duration,
    is_done: bool,
    found: Option<search::Report>,
}

#[derive(Default)]
pub struct Live {
    /// It is made on first use, and keeps its tree when the user goes on by a move.
    analyser: Option<Analyser>,
    search: Option<Search>,
}

impl Live {
    /// Chooses the position to search, if any. What is known of it stays if it is the same as before.
    pub fn aim(&mut self, game: Option<Game>) {
        let identity =
            |position: &Position| (position.key(), position.history.fingerprint(), position.recent);
        let position = game.map(|game| game.position(game.to_move()));
        if position.as_ref().map(identity) != self.search.as_ref().map(|search| identity(&search.position)) {
            self.search = position.map(|position| Search {
                position,
                spent: Duration::ZERO,
                is_done: false,
                found: None,
            });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.is_done)
    }

    pub fn is_urgent(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.is_done && search.spent < HEAD_START)
    }

    /// Searches on for a moment. What an interrupted step has found is kept. The error is a message for
    /// the user.
    pub fn think(
        &mut self,
        engine: &Engine,
        language: Language,
        observer: &mut dyn Observer,
    ) -> Result<(), String> {
        let Some(search) = &mut self.search else { return Ok(()) };
        let (settings, size) = (&engine.settings, search.position.board.size());
        let most_visits = settings.playouts.unwrap_or(MOST_VISITS);
        let analyser = match &mut self.analyser {
            Some(analyser) => analyser,
            None => {
                let bytes = Analyser::bytes_for(most_visits.max(MOST_VISITS), size);
                let started = Analyser::sharing(
                    engine.resources().clone(),
                    bytes.min(settings.memory_mb.saturating_mul(1 << 18)),
                );
                search.is_done = started.is_err();
                self.analyser.insert(started.map_err(|error| language.start_error(&error))?)
            }
        };
        let (visits, started) = (search.found.as_ref().map_or(0, search::Report::visits), Instant::now());
        let limits = Limits {
            simulations: Some(most_visits.saturating_sub(visits).max(1)),
            pace: Some(Pace::exactly(started, search.spent.clamp(SHORTEST_STEP, LONGEST_STEP))),
        };
        let (method, seed) =
            (engine.resources().networks.strongest(size), settings.seed.unwrap_or(0) ^ visits);
        let query =
            Query { ownership: true, focus: &FOCUS, ..Query::new(&search.position, method, limits, seed) };
        let found = analyser.search(query, observer);
        search.spent += started.elapsed();
        search.is_done =
            found.visits() >= most_visits || search.spent >= settings.time_per_move.unwrap_or(MOST_TIME);
        search.found = Some(found);
        Ok(())
    }

    fn found(&self) -> Option<&search::Report> {
        self.search.as_ref()?.found.as_ref()
    }

    pub fn ownership(&self) -> Option<Ownership> {
        let (size, mut ownership) = (self.search.as_ref()?.position.board.size(), Ownership::new(0.0));
        let means = self.found()?.territory.as_ref()?.means(size);
        size.points().zip(means).for_each(|(point, owner)| ownership[point] = owner);
        Some(ownership)
    }

    /// Adds what has been found to a view of the position: the lead, and the candidates if they are wanted.
    pub fn describe(&self, view: &mut View, shows_candidates: bool, language: Language) {
        let Some(found) = self.found() else {
            return view.status.extend(self.is_busy().then(|| say!(language, "thinking")));
        };
        let (mover, best) = (found.mover, found.best());
        let candidate = |tried: &search::Candidate| Candidate {
            mv: tried.mv,
            visits: tried.visits,
            lead: words::tenths(tried.value.lead_of(mover)) + 0.0,
            win_rate: tried.value.win_of(mover),
            loss: words::tenths((best.value.lead_of(mover) - tried.value.lead_of(mover)).max(0.0)),
            line: tried.line.clone(),
        };
        // The figures of a move that was hardly looked at are only noise.
        let is_telling = |tried: &&search::Candidate| tried.mv == best.mv || tried.visits > 1;
        let shown = if shows_candidates { MOST_CANDIDATES } else { 0 };
        let candidates: Vec<_> = found.searched().filter(is_telling).take(shown).map(candidate).collect();
        for (index, candidate) in (0..).zip(&candidates) {
            candidate.mv.point().inspect(|&point| view.marks[point] = Some(Mark::Candidate(index)));
        }
        view.status.push(say!(
            language,
            "live-lead",
            lead = words::lead(language, best.value),
            color = language.color(mover),
            percent = (100.0 * best.value.win_of(mover)).round(),
            visits = found.visits()
        ));
        let columns = say!(language, "candidates-columns").split('|').map(String::from).collect();
        view.analysis = Some(Analysis { candidates, columns });
    }
}
