//! The transition table: all that an interpreter needs to know about a brain.

use super::condition::{Bound, Flag, Quantity, Threshold};
use super::state::State;

/// What holds in one tick: a bit for each [`Flag`], and then one for each of a table's comparisons.
pub(in crate::brain) type Facts = u64;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::brain) struct TransitionTable {
    /// A guard starts in the first.
    pub states: Vec<State>,
    /// For each state, its ways out. The first that matches decides; if none does, the guard carries on.
    pub rows: Vec<Vec<Row>>,
    pub comparisons: Vec<Comparison>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::brain) struct Row {
    pub when: Pattern,
    /// The state to enter, whose action starts afresh, or `None` to carry on.
    pub to: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::brain) struct Comparison {
    pub quantity: Quantity,
    pub bound: Bound,
    pub threshold: Threshold,
}

/// Some facts that must hold, and some that must not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::brain) struct Pattern {
    pub yes: Facts,
    pub no: Facts,
}

impl TransitionTable {
    /// This keeps every pattern within the 53 bits that a JSON number can carry.
    pub const MAX_COMPARISONS: usize = 32;

    /// The bit of the comparison at an index. Those below it are kept for flags.
    pub fn comparison_bit(index: usize) -> Facts {
        1 << (16 + index)
    }

    /// For each state, whether any chain of rows leads to it from the first.
    pub(super) fn reachable(&self) -> Vec<bool> {
        let mut reached = vec![false; self.states.len()];
        let mut frontier = vec![0];
        while let Some(state) = frontier.pop() {
            if !std::mem::replace(&mut reached[state], true) {
                frontier.extend(self.rows[state].iter().filter_map(|row| row.to));
            }
        }
        reached
    }
}

impl Comparison {
    /// Its bit in a table that has the `known` comparisons, which it joins if it is new; `None` if that is too many.
    pub fn bit_among(self, known: &mut Vec<Self>) -> Option<Facts> {
        let index = known.iter().position(|other| *other == self).unwrap_or(known.len());
        known.extend((index == known.len()).then_some(self));
        (index < TransitionTable::MAX_COMPARISONS).then(|| TransitionTable::comparison_bit(index))
    }
}

impl Flag {
    pub fn bit(self) -> Facts {
        1 << self as u32
    }
}

impl Pattern {
    pub const ANY: Self = Self { yes: 0, no: 0 };

    pub fn matches(self, facts: Facts) -> bool {
        facts & (self.yes | self.no) == self.yes
    }

    /// What matches both, unless nothing can.
    pub(super) fn and(self, other: Self) -> Option<Self> {
        let both = Self { yes: self.yes | other.yes, no: self.no | other.no };
        (both.yes & both.no == 0).then_some(both)
    }

    /// Whether it matches all that `other` does.
    pub(super) fn covers(self, other: Self) -> bool {
        self.and(other) == Some(other)
    }
}
