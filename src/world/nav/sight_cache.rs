//! A cache, of bounded size, of which spots have a line of sight to which.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// At eight bytes each.
const MAX_ENTRIES: u64 = 1 << 20;
/// An entry holds the answers from one spot to this many that follow each other.
const GROUP: u64 = 16;

/// Each entry has a tag in its upper half, and two bits for each answer: whether it is known, and what it is.
/// Threads that race for an entry can lose an answer, but never mix two entries up.
#[derive(Debug)]
pub(super) struct SightCache {
    entries: Box<[AtomicU64]>,
    /// Groups for each spot. It is odd, so that neighbours' entries do not evict each other.
    groups: u64,
}

impl SightCache {
    pub fn new(spots: usize) -> Self {
        Self::with_room(spots as u64, MAX_ENTRIES)
    }

    fn with_room(spots: u64, room: u64) -> Self {
        let groups = spots.div_ceil(GROUP) | 1;
        Self {
            entries: (0..(spots * groups).next_power_of_two().min(room)).map(|_| AtomicU64::new(0)).collect(),
            groups,
        }
    }

    /// What `look` says of two spots, which must always be the same.
    #[inline]
    pub fn get(&self, from: u32, to: u32, look: impl FnOnce() -> bool) -> bool {
        let key = u64::from(from) * self.groups + u64::from(to) / GROUP;
        let entry = &self.entries[key as usize & (self.entries.len() - 1)];
        // A level's keys fit 45 bits, and those that share an entry differ above the lowest that index it.
        let (tag, shift) = (key >> self.entries.len().trailing_zeros(), u64::from(to) % GROUP * 2);
        let known = Some(entry.load(Relaxed)).filter(|known| known >> 32 == tag).unwrap_or(tag << 32);
        if known >> shift & 1 == 1 {
            return known >> shift & 2 == 2;
        }
        let seen = look();
        entry.store(known | (1 + 2 * u64::from(seen)) << shift, Relaxed);
        seen
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn answers_are_right_however_often_they_are_evicted(
            pairs in prop::collection::vec((0..40_u32, 0..40_u32), 0..600),
            room in prop::sample::select(&[1, 8, 1024][..]),
        ) {
            let (cache, look) = (SightCache::with_room(40, room), |from: u32, to: u32| (from * 7 + to * to) % 5 < 2);
            for (from, to) in pairs {
                prop_assert_eq!(cache.get(from, to, || look(from, to)), look(from, to));
            }
        }
    }
}
