//! The open list of a best-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Pops the lowest cost first, and of equal costs the lowest item.
#[derive(Debug, Default)]
pub(in crate::world) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(BinaryHeap::with_capacity(capacity))
    }

    /// `cost` must not be negative: only then do its bits sort as it does.
    pub fn push(&mut self, cost: f32, item: u32) {
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | u64::from(item)));
    }

    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(packed)| (f32::from_bits((packed >> 32) as u32), packed as u32))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
