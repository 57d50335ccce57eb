//! What the three forms share: turning conditions into cases, and cases into a table.

use super::cases::{Cases, TooIntricate};
use super::condition::{Bound, Condition, Flag, Operator, Quantity, Test, Threshold};
use super::outline::BrainOutline;
use super::state::{Role, State};
use super::table::{Comparison, Facts, Row, TransitionTable};
use crate::brain::error::ProfileError;
use crate::brain::expression::Expression;

/// Why a form gave no table.
pub(super) enum Refusal {
    TooIntricate,
    Other(ProfileError),
}

impl From<TooIntricate> for Refusal {
    fn from(_: TooIntricate) -> Self {
        Self::TooIntricate
    }
}

/// The state that a guard is in when a condition is asked: `None` as a tree starts, or starts again.
pub(super) type Current<'a> = Option<&'a State>;

pub(super) struct Compiler<'a> {
    pub states: Vec<&'a State>,
    comparisons: Vec<Comparison>,
}

impl<'a> Compiler<'a> {
    /// Every name in the outline must have been checked.
    pub fn new(outline: &BrainOutline<'a>) -> Self {
        Self { states: outline.states.iter().map(|&(_, state)| state).collect(), comparisons: Vec::new() }
    }

    pub fn index(&self, name: &str) -> usize {
        self.states.iter().position(|state| state.name == name).expect("the outline holds every state")
    }

    /// When a condition holds. One that is left out always does.
    pub fn ask(&mut self, condition: Option<&Condition>, current: Current) -> Result<Cases<bool>, TooIntricate> {
        condition.map_or(Ok(Cases::always(true)), |condition| self.expression(&condition.0, current))
    }

    /// Puts the state at `start` first. `next` has, for each state, which one to enter, if any.
    pub fn finish(self, start: usize, next: &[Cases<Option<usize>>]) -> TransitionTable {
        let mut order: Vec<usize> = (0..self.states.len()).collect();
        // A swap is its own inverse, so this maps indices both ways.
        order.swap(0, start);
        let rows = order.iter().map(|&state| {
            let mut rows: Vec<_> =
                next[state].live().map(|(when, to)| Row { when, to: to.map(|to| order[to]) }).collect();
            rows.truncate(rows.iter().rposition(|row| row.to.is_some()).map_or(0, |last| last + 1));
            rows
        });
        let states = order.iter().map(|&state| self.states[state].clone()).collect();
        TransitionTable { states, rows: rows.collect(), comparisons: self.comparisons }
    }

    /// The facts of a guard that has never sensed anything.
    pub fn at_rest(&self) -> Facts {
        let holds = |index: &usize| {
            let Comparison { quantity, bound, .. } = self.comparisons[*index];
            quantity == Quantity::Awareness && bound == Bound::AtMost
        };
        (0..self.comparisons.len()).filter(holds).map(TransitionTable::comparison_bit).sum()
    }

    fn expression(&mut self, expression: &Expression<Test>, current: Current) -> Result<Cases<bool>, TooIntricate> {
        let (parts, goes_on) = match expression {
            Expression::Atom(test) => return self.test(test, current),
            Expression::Not(inner) => return Ok(self.expression(inner, current)?.negated()),
            Expression::And(parts) => (parts, true),
            Expression::Or(parts) => (parts, false),
        };
        let join = |so_far: Cases<bool>, part| so_far.replace(goes_on, &self.expression(part, current)?);
        parts.iter().try_fold(Cases::always(goes_on), join)
    }

    /// Whatever follows from the current state is settled here, and costs nothing in play.
    fn test(&mut self, test: &Test, current: Current) -> Result<Cases<bool>, TooIntricate> {
        let moves = current.is_some_and(|state| state.action.moves());
        Ok(match test {
            Test::In(name) => Cases::always(current.is_some_and(|state| state.name == *name)),
            Test::Role(role) => Cases::always(current.map_or(Role::Calm, |state| state.role) == *role),
            Test::Flag(Flag::Arrived | Flag::Failed) if !moves => Cases::always(false),
            Test::Flag(Flag::Waited) if current.is_none() => Cases::always(false),
            Test::Flag(flag) => Cases::fact(flag.bit()),
            Test::Compare(Quantity::Time, operator, _) if current.is_none() => {
                Cases::always(matches!(operator, Operator::Below | Operator::AtMost))
            }
            Test::Compare(quantity, operator, threshold) => self.compare(*quantity, *operator, threshold)?,
        })
    }

    fn compare(
        &mut self,
        quantity: Quantity,
        operator: Operator,
        threshold: &Threshold,
    ) -> Result<Cases<bool>, TooIntricate> {
        let bound = if matches!(operator, Operator::AtMost | Operator::Above) { Bound::AtMost } else { Bound::AtLeast };
        let comparison = Comparison { quantity, bound, threshold: threshold.clone() };
        let holds = Cases::fact(comparison.bit_among(&mut self.comparisons).ok_or(TooIntricate)?);
        match operator {
            Operator::AtMost | Operator::AtLeast => Ok(holds),
            _ if quantity.needs_sight() => Cases::fact(Flag::Sees.bit()).replace(true, &holds.negated()),
            _ => Ok(holds.negated()),
        }
    }
}
