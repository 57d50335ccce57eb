//! The states and conditions of a brain in any form, each with the path to where it is written.

use super::condition::{Condition, Test};
use super::state::State;
use crate::brain::error::ProfileError;
use crate::brain::names::index_of;

const MAX_STATES: usize = 64;
/// The most transitions, or nodes of a tree.
const MAX_PARTS: usize = 256;
const MAX_TESTS: usize = 1000;
const MAX_DEPTH: usize = 32;
/// Words that a condition would not read as a name.
const RESERVED: [&str; 3] = ["and", "or", "not"];

#[derive(Default)]
pub(super) struct BrainOutline<'a> {
    /// No two have the same name.
    pub states: Vec<(String, &'a State)>,
    pub tests: Vec<(String, &'a Test)>,
    parts: usize,
}

impl<'a> BrainOutline<'a> {
    /// Counts a transition or a node, which has `depth` nodes above it.
    pub fn add_part(&mut self, path: &str, depth: usize) -> Result<(), ProfileError> {
        self.parts += 1;
        within(path, self.parts, MAX_PARTS, "transitions or nodes")?;
        within(path, depth + 1, MAX_DEPTH, "levels of nesting")
    }

    pub fn add_state(&mut self, path: &str, state: &'a State) -> Result<(), ProfileError> {
        check_name(&format!("{path}.name"), &state.name)?;
        if self.states.iter().any(|(_, other)| other.name == state.name) {
            let help = format!("name one of them apart, as in `{{name: {}_2, do: {}}}`", state.name, state.action);
            return Err(ProfileError::new(path, format!("two states are named `{}`", state.name), help));
        }
        self.states.push((path.to_owned(), state));
        within(path, self.states.len(), MAX_STATES, "states")
    }

    pub fn add_condition(&mut self, path: String, condition: Option<&'a Condition>) -> Result<(), ProfileError> {
        let tests = condition.into_iter().flat_map(|condition| condition.0.atoms());
        self.tests.extend(tests.map(|test| (path.clone(), test)));
        within(&path, self.tests.len(), MAX_TESTS, "tests")
    }

    /// Checks a name that is written at `path`.
    pub fn check_state(&self, path: &str, name: &str) -> Result<(), ProfileError> {
        let names = self.states.iter().map(|(_, state)| state.name.as_str());
        index_of("state", name, names).map(drop).map_err(|error| ProfileError::at(path, error))
    }
}

/// Names of states and numbers are single words of conditions.
pub(super) fn check_name(path: &str, name: &str) -> Result<(), ProfileError> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    if is_word && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(name)) {
        return Ok(());
    }
    let help =
        "write one word of letters, digits, `_` and `-` that starts with a letter, and is not `and`, `or` or `not`";
    Err(ProfileError::new(path, format!("`{name}` cannot be a name"), help))
}

fn within(path: &str, count: usize, limit: usize, things: &str) -> Result<(), ProfileError> {
    if count <= limit {
        return Ok(());
    }
    let help = "simplify it, or share the work between kinds that each have their own brain";
    Err(ProfileError::new(path, format!("the brain has more than {limit} {things}"), help))
}
