//! A brain written as a decision tree.

use serde::Serialize;

use super::cases::{Cases, TooIntricate};
use super::compiler::{Compiler, Current, Refusal};
use super::condition::Condition;
use super::outline::BrainOutline;
use super::state::State;
use super::table::TransitionTable;
use crate::brain::error::ProfileError;

/// Questions that are asked from the top in every tick, down to the state to be in.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Decision {
    /// A question, and where each answer leads.
    Ask {
        /// The question.
        #[serde(rename = "if")]
        condition: Condition,
        #[serde(rename = "then")]
        yes: Box<Self>,
        #[serde(rename = "else")]
        no: Box<Self>,
    },
    /// A leaf. Leaves that are alike are one state.
    Do(State),
}

impl Decision {
    pub(super) fn outline<'a>(
        &'a self,
        outline: &mut BrainOutline<'a>,
        path: &str,
        depth: usize,
    ) -> Result<(), ProfileError> {
        outline.add_part(path, depth)?;
        match self {
            Self::Do(state) if outline.states.iter().any(|&(_, known)| known == state) => Ok(()),
            Self::Do(state) => outline.add_state(path, state),
            Self::Ask { condition, yes, no } => {
                outline.add_condition(format!("{path}.if"), Some(condition))?;
                yes.outline(outline, &format!("{path}.then"), depth + 1)?;
                no.outline(outline, &format!("{path}.else"), depth + 1)
            }
        }
    }

    pub(super) fn compile(&self, mut compiler: Compiler) -> Result<TransitionTable, Refusal> {
        let start = self.decide(&mut compiler, None)?.answer(compiler.at_rest());
        let mut next = Vec::new();
        for (index, state) in compiler.states.clone().into_iter().enumerate() {
            let chosen = self.decide(&mut compiler, Some(state))?;
            next.push(chosen.then(|leaf| Cases::always((leaf != index).then_some(leaf)))?);
        }
        Ok(compiler.finish(start, &next))
    }

    /// The index of the state that it leads to.
    fn decide(&self, compiler: &mut Compiler, current: Current) -> Result<Cases<usize>, TooIntricate> {
        match self {
            Self::Do(state) => Ok(Cases::always(compiler.index(&state.name))),
            Self::Ask { condition, yes, no } => compiler
                .ask(Some(condition), current)?
                .choose(&yes.decide(compiler, current)?, &no.decide(compiler, current)?),
        }
    }
}
