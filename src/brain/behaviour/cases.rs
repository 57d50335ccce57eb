//! Decision lists: answers that depend on a tick's facts, and how to chain them.
//!
//! Each form is compiled by symbolic execution: it runs once for each state, on [`Cases`] instead of real facts.

use super::table::{Facts, Pattern};

/// The most cases that one answer may have, and so the most rows that a state may.
const MAX_CASES: usize = 128;

/// An answer for any facts: that of the first pattern which matches them. One always does.
#[derive(Debug, Clone)]
pub(super) struct Cases<T>(Vec<(Pattern, T)>);

/// There would be more cases than a table may hold.
#[derive(Debug)]
pub(super) struct TooIntricate;

impl Cases<bool> {
    /// Whether a fact holds.
    pub fn fact(bit: Facts) -> Self {
        Self(vec![(Pattern { yes: bit, no: 0 }, true), (Pattern::ANY, false)])
    }

    pub fn negated(&self) -> Self {
        match self.0[..] {
            // Written this way round, a lone fact needs no row for the case in which nothing happens.
            [(Pattern { yes, no }, true), (Pattern::ANY, false)] if (yes | no).is_power_of_two() => {
                Self(vec![(Pattern { yes: no, no: yes }, true), (Pattern::ANY, false)])
            }
            _ => Self(self.0.iter().map(|&(pattern, holds)| (pattern, !holds)).collect()),
        }
    }

    /// `yes` where this holds, and `no` elsewhere.
    pub fn choose<T: Copy + PartialEq>(&self, yes: &Cases<T>, no: &Cases<T>) -> Result<Cases<T>, TooIntricate> {
        self.then(|holds| if holds { yes.clone() } else { no.clone() })
    }
}

impl<T: Copy + PartialEq> Cases<T> {
    pub fn always(answer: T) -> Self {
        Self(vec![(Pattern::ANY, answer)])
    }

    /// Follows each answer with the cases that `next` gives for it.
    pub fn then<U: Copy + PartialEq>(&self, next: impl Fn(T) -> Cases<U>) -> Result<Cases<U>, TooIntricate> {
        let mut cases = Cases(Vec::new());
        for &(first, answer) in &self.0 {
            for (second, answer) in next(answer).0 {
                let both = first.and(second).filter(|&both| !cases.0.iter().any(|(earlier, _)| earlier.covers(both)));
                cases.0.extend(both.map(|both| (both, answer)));
            }
            if cases.0.len() > 2 * MAX_CASES {
                return Err(TooIntricate);
            }
        }
        for index in (0..cases.0.len()).rev() {
            if cases.is_needless(index) {
                cases.0.remove(index);
            }
        }
        if cases.0.len() > MAX_CASES { Err(TooIntricate) } else { Ok(cases) }
    }

    /// Carries on with `next` wherever the answer is `from`.
    pub fn replace(&self, from: T, next: &Self) -> Result<Self, TooIntricate> {
        self.then(|answer| if answer == from { next.clone() } else { Self::always(answer) })
    }

    pub fn answer(&self, facts: Facts) -> T {
        self.0.iter().find(|(pattern, _)| pattern.matches(facts)).expect("some case always matches").1
    }

    /// The cases that are the first to match some facts.
    pub fn live(&self) -> impl Iterator<Item = (Pattern, T)> {
        let cases = self.0.iter().enumerate();
        cases.filter(|&(index, (pattern, _))| escapes(*pattern, &self.0[..index])).map(|(_, &case)| case)
    }

    /// Whether the cases after this one would give its answer anyway.
    fn is_needless(&self, index: usize) -> bool {
        let (pattern, answer) = self.0[index];
        let is_taken = |both| self.0[..index].iter().any(|(earlier, _)| earlier.covers(both));
        for &(later, other) in &self.0[index + 1..] {
            if other != answer && pattern.and(later).is_some_and(|both| !is_taken(both)) {
                return false;
            }
            if later.covers(pattern) {
                return true;
            }
        }
        false
    }
}

/// Whether some facts match `pattern` and none of `others`.
fn escapes<T>(pattern: Pattern, others: &[(Pattern, T)]) -> bool {
    let open = |other: Pattern| (other.yes | other.no) & !(pattern.yes | pattern.no);
    let overlapping = others.iter().map(|(other, _)| *other).filter(|&other| pattern.and(other).is_some());
    // Splitting on the pattern that is nearest to covering this one keeps the search short.
    let Some(nearest) = overlapping.map(open).min_by_key(|facts| facts.count_ones()) else { return true };
    let bit = nearest & nearest.wrapping_neg();
    let halves = [Pattern { yes: pattern.yes | bit, ..pattern }, Pattern { no: pattern.no | bit, ..pattern }];
    nearest != 0 && halves.into_iter().any(|half| escapes(half, others))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Cases over six facts, beside their truth table: bit `n` of that is the answer to the facts `n`.
    fn questions() -> impl Strategy<Value = (Cases<bool>, u64)> {
        let table = |bit: u32| (0..64).map(|facts: u64| (facts >> bit & 1) << facts).sum::<u64>();
        let fact = (0..6_u32).prop_map(move |bit| (Cases::fact(1 << bit), table(bit)));
        fact.prop_recursive(4, 40, 3, |inner| {
            prop_oneof![
                inner.clone().prop_map(|(cases, table)| (cases.negated(), !table)),
                (inner.clone(), inner.clone(), inner)
                    .prop_map(|(a, b, c)| (a.0.choose(&b.0, &c.0).unwrap(), (a.1 & b.1) | (!a.1 & c.1))),
            ]
        })
    }

    proptest! {
        #[test]
        fn the_live_cases_give_the_truth_table_and_each_of_them_is_used((cases, table) in questions()) {
            let live: Vec<_> = cases.live().collect();
            let mut used = vec![false; live.len()];
            for facts in 0..64 {
                let first = live.iter().position(|(pattern, _)| pattern.matches(facts)).unwrap();
                prop_assert_eq!(live[first].1, table >> facts & 1 == 1);
                used[first] = true;
            }
            prop_assert!(!used.contains(&false));
        }
    }
}
