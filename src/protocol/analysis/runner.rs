//! The work of one search thread: it takes turns from the queue, searches them, and sends their replies.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::queue::Task;
use super::reply::Subject;
use super::service::Service;
use crate::engine;
use crate::rules::mix;
use crate::search::{Limits, Observer, Pace, Report};

/// Stops a search when its query is terminated, and sends the reports that the query wants in the meantime.
struct Watcher<'a> {
    service: &'a Service,
    subject: &'a Subject<'a>,
    is_stopped: &'a dyn Fn() -> bool,
    next_report: Option<Instant>,
    interval: Option<Duration>,
}

impl Observer for Watcher<'_> {
    fn go_on(&mut self) -> bool {
        !(self.is_stopped)()
    }

    fn show(&mut self, report: &dyn Fn() -> Report) {
        if self.next_report.is_some_and(|due| Instant::now() >= due)
            && self.go_on()
            && self.service.outbox.has_room()
        {
            let report = report();
            // Hosts take an empty list of moves for a result, so the first report waits for one.
            if report.visits() > 0 {
                self.service.outbox.result(self.subject.reply(&report, true));
                self.next_report = self.interval.map(|interval| Instant::now() + interval);
            }
        }
    }
}

pub fn work(service: &Service) {
    while let Some(mut task) = service.queue.take() {
        service.outbox.result(search(service, &mut task));
        service.queue.finish(task);
    }
}

/// Searches one turn, and returns its final reply.
fn search(service: &Service, task: &mut Task) -> String {
    let (query, started) = (&*task.query, Instant::now());
    let game = query.game_at(task.turn.number).expect("its moves were checked when it was read");
    let position = game.position(game.to_move());
    let (params, seed) = (&query.params, mix(service.seed) ^ position.key());
    let has_a_move = position.legal_moves().any(|mv| query.focus.bans.permit(position.to_move, mv, 0));
    let limits = Limits {
        // The root's own evaluation is the first visit.
        simulations: if has_a_move { params.most_visits().map(|visits| visits - 1) } else { Some(0) },
        pace: params.max_time.map(|time| Pace::exactly(started, time)),
    };
    let search = engine::Query {
        focus: &query.focus,
        ownership: query.extras.need_ownership(),
        threads: task.threads,
        model: params.model,
        ..engine::Query::new(&position, service.resources.networks.strongest(game.size()), limits, seed)
    };
    let subject = &Subject::new(query, task.turn.number, &game, &search, &service.resources);
    let mut watcher = Watcher {
        service,
        subject,
        is_stopped: &|| task.stop.load(Relaxed),
        next_report: query.first_report.map(|time| started + time),
        interval: query.report_every,
    };
    task.tree.1.forget_tree();
    subject.reply(&task.tree.1.search(search, &mut watcher), false)
}
