//! The atomics of the cache and the tree. Both import them as `super::atomics`, so that the tests can compile
//! the same files once more with loom's atomics in their place.

pub use std::sync::atomic::{AtomicU64, AtomicUsize};

/// `None` if the system refuses the memory. Pages are touched only as they are used.
pub fn zeroed(len: usize) -> Option<Box<[AtomicU64]>> {
    bytemuck::try_zeroed_slice_box(len).ok()
}

#[cfg(all(test, target_arch = "x86_64"))]
pub mod modelled {
    pub use loom::sync::atomic::{AtomicU64, AtomicUsize};
    use loom::thread::{Builder, JoinHandle};

    pub fn zeroed(len: usize) -> Option<Box<[AtomicU64]>> {
        Some((0..len).map(|_| AtomicU64::new(0)).collect())
    }

    /// loom's own stacks have no room for a board.
    pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
        Builder::new().stack_size(1 << 16).spawn(work).unwrap()
    }

    pub fn in_every_order(test: fn()) {
        loom::model(move || spawn(test).join().unwrap());
    }
}
