//! Tests the cache under loom, which tries every order of events that a weak memory allows.

use std::sync::Arc;

use self::cache::Cache;
use super::atomics::modelled::{self as atomics, in_every_order, spawn};

#[expect(clippy::duplicate_mod, dead_code, reason = "the same code, on other atomics")]
#[path = "cache.rs"]
mod cache;

/// Each of the answer's words tells its key.
fn put(cache: &Cache, key: u64) {
    cache.put(key, &[10 * key, 1000 * key]);
}

fn is_found_whole(cache: &Cache, key: u64) -> bool {
    cache.get(key, &mut [0; 2]).inspect(|answer| assert_eq!(answer, &[10 * key, 1000 * key])).is_some()
}

#[test]
fn a_reader_never_takes_a_slot_that_is_half_overwritten() {
    in_every_order(|| {
        let cache = Arc::new(Cache::new(0).unwrap());
        put(&cache, 1);
        let shared = cache.clone();
        let writer = spawn(move || put(&shared, 2));
        is_found_whole(&cache, 1);
        writer.join().unwrap();
        assert!(is_found_whole(&cache, 2) && !is_found_whole(&cache, 1));
    });
}

#[test]
fn two_writers_leave_a_slot_with_one_whole_entry_or_none() {
    in_every_order(|| {
        let cache = Arc::new(Cache::new(0).unwrap());
        let shared = cache.clone();
        let writer = spawn(move || put(&shared, 2));
        put(&cache, 1);
        writer.join().unwrap();
        is_found_whole(&cache, 1);
        is_found_whole(&cache, 2);
    });
}
