//! The queue of turns that wait to be searched. It decides which one starts next, and gives it a tree and threads.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use super::query::{Query, Turn};
use crate::engine::Analyser;

const MOST_TURNS: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;
/// A search of up to this many visits is called short. A longer one may be endless, so no other waits for it.
const SHORT_VISITS: u64 = 10_000;
/// A search gets one thread for this many visits at most. More would spend them on moves that one thread rejects.
const VISITS_PER_THREAD: u64 = 16;

#[derive(Clone, Copy)]
pub struct Capacity {
    /// The most searches that run at a time.
    pub searches: usize,
    /// The most short searches of one priority that run at a time.
    pub short_searches: usize,
    pub threads: usize,
    /// Whether several threads can work on one evaluation, as they do with KataGo's networks. Even a search of a
    /// single visit then gains from more threads.
    pub shares_evaluations: bool,
}

impl Capacity {
    /// The size of the thread pool. Each search owns one thread, and the searches share `threads - 1` more.
    pub fn pool_threads(self) -> usize {
        self.searches + self.threads - 1
    }
}

/// A tree with its size in bytes.
pub type Tree = (usize, Analyser);

/// A turn with all that its search needs. Hand it back to [`Queue::finish`], which frees its tree and threads.
pub struct Task {
    pub query: Arc<Query>,
    pub turn: Turn,
    pub tree: Tree,
    pub threads: usize,
    pub stop: Arc<AtomicBool>,
}

struct Running {
    query: Arc<Query>,
    turn: Turn,
    threads: usize,
    stop: Arc<AtomicBool>,
}

#[derive(Default)]
struct State {
    /// The key sorts the turns by falling priority, and then by arrival.
    waiting: BTreeMap<(Reverse<i64>, u64), (Arc<Query>, Turn)>,
    arrivals: u64,
    /// How many turns each query has waiting. The key is the query's address, because ids need not be unique.
    turns_left: BTreeMap<usize, usize>,
    /// The memory that those queries take.
    bytes: usize,
    running: Vec<Running>,
    /// The trees that no search is using, smallest first.
    free_trees: Vec<Tree>,
    input_ended: bool,
    abandoned: bool,
}

pub struct Queue {
    pub capacity: Capacity,
    state: Mutex<State>,
    changed: Condvar,
}

fn is_short(query: &Query) -> bool {
    query.params.most_visits().is_some_and(|visits| visits <= SHORT_VISITS)
}

impl State {
    /// Whether the next turn may start. Short searches run one after another, because sharing the cores would
    /// only make each of them late.
    fn may_start(&self, capacity: Capacity) -> bool {
        let Some((_, (_, next))) = self.waiting.first_key_value() else { return false };
        let rivals = self
            .running
            .iter()
            .filter(|other| is_short(&other.query) && other.turn.priority >= next.priority);
        // A stopped search is about to give back its tree and its threads, which its successor should get.
        let is_one_ending = self.running.iter().any(|other| other.stop.load(Relaxed));
        !self.free_trees.is_empty() && !is_one_ending && rivals.count() < capacity.short_searches
    }

    fn start(&mut self, capacity: Capacity) -> Option<Task> {
        let (_, (query, turn)) = self.waiting.pop_first()?;
        self.release(&query);
        let visits = query.params.most_visits().unwrap_or(u64::MAX);
        let needed = Analyser::bytes_for(visits, query.size());
        let fitting = self.free_trees.partition_point(|(bytes, _)| *bytes < needed);
        let tree = self.free_trees.remove(fitting.min(self.free_trees.len() - 1));
        let borrowed: usize = self.running.iter().map(|other| other.threads - 1).sum();
        let rivals = if is_short(&query) { self.running.len() + self.waiting.len() } else { 0 };
        let useful = if capacity.shares_evaluations { u64::MAX } else { visits / VISITS_PER_THREAD };
        let threads = (capacity.threads / (1 + rivals))
            .min(capacity.threads - borrowed)
            .min(query.params.threads.unwrap_or(usize::MAX))
            .min(useful.try_into().unwrap_or(usize::MAX))
            .max(1);
        let stop = Arc::<AtomicBool>::default();
        self.running.push(Running { query: query.clone(), turn, threads, stop: stop.clone() });
        Some(Task { query, turn, tree, threads, stop })
    }

    /// Notes that one of the query's turns has left the queue. After the last one, its memory no longer counts.
    fn release(&mut self, query: &Arc<Query>) {
        let address = Arc::as_ptr(query).addr();
        let turns = self.turns_left.entry(address).or_insert(1);
        *turns -= 1;
        if *turns == 0 {
            self.turns_left.remove(&address);
            self.bytes -= query.bytes();
        }
    }
}

impl Queue {
    pub fn new(capacity: Capacity, mut free_trees: Vec<Tree>) -> Self {
        free_trees.sort_by_key(|(bytes, _)| *bytes);
        Self { capacity, state: State { free_trees, ..State::default() }.into(), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics")
    }

    /// Queues all the turns of a query, or none of them if they do not fit.
    pub fn add(&self, query: Query, turns: Vec<Turn>) -> Result<(), String> {
        let (mut state, query) = (self.lock(), Arc::new(query));
        if state.waiting.len() + turns.len() > MOST_TURNS || state.bytes + query.bytes() > MOST_BYTES {
            return Err(format!(
                "The queue is full: it holds {MOST_TURNS} turns or {} MiB",
                MOST_BYTES >> 20
            ));
        }
        if !turns.is_empty() {
            state.turns_left.insert(Arc::as_ptr(&query).addr(), turns.len());
            state.bytes += query.bytes();
        }
        for turn in turns {
            state.arrivals += 1;
            let place = (Reverse(turn.priority), state.arrivals);
            state.waiting.insert(place, (query.clone(), turn));
        }
        self.changed.notify_one();
        Ok(())
    }

    /// Waits until a turn may start. Returns `None` once there will be no more.
    pub fn take(&self) -> Option<Task> {
        let is_over = |state: &State| state.abandoned || state.input_ended && state.waiting.is_empty();
        let waits = |state: &mut State| !is_over(state) && !state.may_start(self.capacity);
        let mut state = self.changed.wait_while(self.lock(), waits).expect("no thread panics");
        // The next thread in line finds out for itself whether there is work for it too.
        self.changed.notify_one();
        if is_over(&state) { None } else { state.start(self.capacity) }
    }

    pub fn finish(&self, task: Task) {
        let mut state = self.lock();
        state.running.retain(|running| !Arc::ptr_eq(&running.stop, &task.stop));
        let place = state.free_trees.partition_point(|(bytes, _)| *bytes < task.tree.0);
        state.free_trees.insert(place, task.tree);
        self.changed.notify_one();
    }

    /// Removes and returns the waiting turns that `matches` selects. Running ones need [`Self::stop_running`].
    pub fn withdraw(&self, matches: &dyn Fn(&Query, Turn) -> bool) -> Vec<(Arc<Query>, Turn)> {
        let (mut state, mut withdrawn) = (self.lock(), Vec::new());
        state.waiting.retain(|_, (query, turn)| {
            let is_meant = matches(query, *turn);
            withdrawn.extend(is_meant.then(|| (query.clone(), *turn)));
            !is_meant
        });
        withdrawn.iter().for_each(|(query, _)| state.release(query));
        self.changed.notify_one();
        withdrawn
    }

    pub fn stop_running(&self, matches: &dyn Fn(&Query, Turn) -> bool) {
        let state = self.lock();
        let meant = state.running.iter().filter(|running| matches(&running.query, running.turn));
        meant.for_each(|running| running.stop.store(true, Relaxed));
    }

    pub fn end_input(&self) {
        self.lock().input_ended = true;
        self.changed.notify_one();
    }

    pub fn has_input_ended(&self) -> bool {
        self.lock().input_ended
    }

    /// Stops every search, and starts no more.
    pub fn abandon(&self) {
        self.lock().abandoned = true;
        self.stop_running(&|_, _| true);
        self.changed.notify_one();
    }
}
