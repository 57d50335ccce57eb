//! A brain written as a state machine.

use serde::Serialize;

use super::cases::Cases;
use super::compiler::{Compiler, Refusal};
use super::condition::Condition;
use super::outline::BrainOutline;
use super::state::State;
use super::table::TransitionTable;
use crate::brain::error::ProfileError;

/// States, and an ordered list of the ways between them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Machine {
    /// A guard starts in the first.
    pub states: Vec<State>,
    /// The first that applies and holds is taken.
    pub transitions: Vec<Transition>,
}

/// One way from state to state.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Transition {
    /// The states that it leaves. With none it applies in all, and keeps a guard in `to` once it is there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<String>,
    /// When it is taken; `None` is at once.
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub condition: Option<Condition>,
    /// The state that it enters.
    pub to: String,
}

impl Machine {
    pub(super) fn outline<'a>(&'a self, outline: &mut BrainOutline<'a>) -> Result<(), ProfileError> {
        for (index, state) in self.states.iter().enumerate() {
            outline.add_state(&format!("states.{index}"), state)?;
        }
        for (index, transition) in self.transitions.iter().enumerate() {
            let path = format!("transitions.{index}");
            outline.add_part(&path, 0)?;
            for (index, name) in transition.from.iter().enumerate() {
                outline.check_state(&format!("{path}.from.{index}"), name)?;
            }
            outline.add_condition(format!("{path}.if"), transition.condition.as_ref())?;
            outline.check_state(&format!("{path}.to"), &transition.to)?;
        }
        Ok(())
    }

    pub(super) fn compile(&self, mut compiler: Compiler) -> Result<TransitionTable, Refusal> {
        let mut is_taken = vec![false; self.transitions.len()];
        let mut next = Vec::new();
        for state in &self.states {
            let mut taken = Cases::always(None);
            for (index, transition) in self.transitions.iter().enumerate().rev() {
                if transition.from.is_empty() || transition.from.contains(&state.name) {
                    let holds = compiler.ask(transition.condition.as_ref(), Some(state))?;
                    taken = holds.choose(&Cases::always(Some(index)), &taken)?;
                }
            }
            taken.live().filter_map(|(_, index)| index).for_each(|index| is_taken[index] = true);
            let entered = |index: usize| {
                let Transition { from, to, .. } = &self.transitions[index];
                (*to != state.name || !from.is_empty()).then(|| compiler.index(to))
            };
            next.push(taken.then(|index| Cases::always(index.and_then(entered)))?);
        }
        match is_taken.iter().position(|taken| !taken) {
            None => Ok(compiler.finish(0, &next)),
            Some(index) => Err(Refusal::Other(ProfileError::new(
                &format!("transitions.{index}"),
                format!("the transition to `{}` can never be taken", self.transitions[index].to),
                "an earlier one always comes first, or its condition cannot hold there; move it up, or change it",
            ))),
        }
    }
}
