//! Remembers the positions of a game so far, for the superko rule.

/// A stack of position hashes that can also be searched in constant time. The search pushes its
/// line of play on top of the game and takes it off again.
#[derive(Clone)]
pub struct History {
    /// Each hash, with the number of the previous entry in its bucket. Entries are numbered from 1, so
    /// that 0 can end a bucket.
    entries: Vec<(u64, u32)>,
    /// The number of the newest entry in each bucket.
    buckets: Vec<u32>,
}

impl History {
    pub fn new(first: u64) -> Self {
        let mut history = Self { entries: Vec::new(), buckets: vec![0; 1024] };
        history.push(first);
        history
    }

    /// Makes room, so that pushing `more` entries allocates nothing.
    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more);
        let needed = (self.entries.len() + more).next_power_of_two();
        if needed > self.buckets.len() {
            self.buckets = vec![0; needed];
            for index in 0..self.entries.len() {
                self.link(index);
            }
        }
    }

    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    fn link(&mut self, index: usize) {
        let bucket = self.bucket(self.entries[index].0);
        self.entries[index].1 = std::mem::replace(&mut self.buckets[bucket], index as u32 + 1);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds a hash, unless it is there already.
    pub fn push(&mut self, hash: u64) {
        if !self.contains(hash) {
            self.reserve(1);
            self.entries.push((hash, 0));
            self.link(self.entries.len() - 1);
        }
    }

    pub fn truncate(&mut self, len: usize) {
        for &(hash, previous) in self.entries[len..].iter().rev() {
            let bucket = self.bucket(hash);
            self.buckets[bucket] = previous;
        }
        self.entries.truncate(len);
    }

    pub fn contains(&self, hash: u64) -> bool {
        let mut number = self.buckets[self.bucket(hash)];
        while number != 0 {
            let (known, previous) = self.entries[number as usize - 1];
            if known == hash {
                return true;
            }
            number = previous;
        }
        false
    }

    /// A hash of the whole set of positions, whatever their order.
    pub fn fingerprint(&self) -> u64 {
        self.entries.iter().fold(0, |sum, entry| sum.wrapping_add(super::zobrist::mix(entry.0)))
    }
}
