//! The cache under loom.

use std::sync::Arc;

use self::cache::{Cache, Entry};
use super::atomics::modelled::{self as atomics, in_every_order, spawn};
use crate::rules::Size;

#[expect(clippy::duplicate_mod, dead_code, reason = "the same code, on other atomics")]
#[path = "cache.rs"]
mod cache;

const SIZE: Size = Size::new(2).unwrap();

/// Each of its words tells the key.
fn put(cache: &Cache, key: u8) {
    cache.put(key.into(), SIZE, &Entry::new(0.5, key.into(), key.into(), [(0, 0.0)].into_iter()));
}

fn is_found_whole(cache: &Cache, key: u8) -> bool {
    let entry = cache.get(key.into(), SIZE);
    entry
        .inspect(|entry| assert_eq!([entry.win_and_lead()[1], entry.spread()], [f32::from(key); 2]))
        .is_some()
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
