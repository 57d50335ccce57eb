//! A whole brain: checked, compiled once, and shared by every copy of its profile.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::behaviour_tree::Node;
use super::compiler::{Compiler, Refusal};
use super::condition::{Quantity, Test, Threshold};
use super::decision_tree::Decision;
use super::machine::Machine;
use super::outline::{BrainOutline, check_name};
use super::table::TransitionTable;
use crate::brain::error::ProfileError;
use crate::brain::names::{NameError, closest};

/// The ways to write a brain.
#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    /// `states` and `transitions`.
    Machine(Machine),
    /// `behaviour_tree`.
    BehaviourTree(Node),
    /// `decision_tree`.
    DecisionTree(Decision),
}

/// The `brain` section of a profile: when a guard does what.
#[derive(Debug, Clone, PartialEq)]
pub struct Behaviour {
    pub(in crate::brain) numbers: Vec<NamedThreshold>,
    compiled: Arc<CompiledBehaviour>,
}

/// A threshold that has a name, and so a dotted key.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::brain) struct NamedThreshold {
    pub name: String,
    pub value: f64,
    /// What it is compared with, which gives it its unit and limits.
    pub quantity: Quantity,
}

/// A profile key that a condition compares with.
#[derive(Debug, PartialEq)]
pub(in crate::brain) struct KeyUse {
    pub path: String,
    pub quantity: Quantity,
    pub key: String,
}

/// The parts of a brain that tuning never changes, which copies of a profile can therefore share.
#[derive(Debug, PartialEq)]
struct CompiledBehaviour {
    form: Form,
    table: TransitionTable,
    keys: Vec<KeyUse>,
}

impl Behaviour {
    /// Checks and compiles a brain with its own named `numbers`. Their limits, and the profile keys that it names, are
    /// checked with the whole profile.
    pub fn new(form: Form, numbers: &[(&str, f64)]) -> Result<Self, ProfileError> {
        let outline = form.outline()?;
        let mut keys = Vec::new();
        for (path, test) in &outline.tests {
            match test {
                Test::In(name) => outline.check_state(path, name)?,
                Test::Compare(_, _, Threshold::Number(name)) => check_number(path, name, numbers)?,
                Test::Compare(quantity, _, Threshold::Key(key)) => {
                    keys.push(KeyUse { path: path.clone(), quantity: *quantity, key: key.clone() });
                }
                _ => {}
            }
        }
        let numbers = numbers.iter().map(|&(name, value)| NamedThreshold::new(name, value, &outline));
        let numbers = numbers.collect::<Result<_, _>>()?;
        let table = form.compile(&outline)?;
        check_reach(&table, &outline)?;
        Ok(Self { numbers, compiled: Arc::new(CompiledBehaviour { form, table, keys }) })
    }

    /// The brain as it was written.
    pub fn form(&self) -> &Form {
        &self.compiled.form
    }

    pub(in crate::brain) fn table(&self) -> &TransitionTable {
        &self.compiled.table
    }

    pub(in crate::brain) fn keys_used(&self) -> &[KeyUse] {
        &self.compiled.keys
    }
}

impl Form {
    /// The key that it starts at.
    fn key(&self) -> &'static str {
        match self {
            Self::Machine(_) => "states",
            Self::BehaviourTree(_) => "behaviour_tree",
            Self::DecisionTree(_) => "decision_tree",
        }
    }

    fn outline(&self) -> Result<BrainOutline<'_>, ProfileError> {
        let mut outline = BrainOutline::default();
        match self {
            Self::Machine(machine) => machine.outline(&mut outline)?,
            Self::BehaviourTree(root) => root.outline(&mut outline, self.key(), 0)?,
            Self::DecisionTree(root) => root.outline(&mut outline, self.key(), 0)?,
        }
        if outline.states.is_empty() {
            return Err(ProfileError::new(self.key(), "the brain has no action", "add one, such as `patrol`"));
        }
        Ok(outline)
    }

    fn compile(&self, outline: &BrainOutline) -> Result<TransitionTable, ProfileError> {
        let compiler = Compiler::new(outline);
        let table = match self {
            Self::Machine(machine) => machine.compile(compiler),
            Self::BehaviourTree(root) => root.compile(compiler),
            Self::DecisionTree(root) => root.compile(compiler),
        };
        table.map_err(|refusal| match refusal {
            Refusal::Other(error) => error,
            Refusal::TooIntricate => ProfileError::new(
                self.key(),
                "the brain's conditions are too intricate for a transition table",
                format!(
                    "keep to {} different comparisons, and join fewer `or`s with `and`",
                    TransitionTable::MAX_COMPARISONS
                ),
            ),
        })
    }
}

impl NamedThreshold {
    fn new(name: &str, value: f64, outline: &BrainOutline) -> Result<Self, ProfileError> {
        let path = format!("numbers.{name}");
        check_name(&path, name)?;
        let mut uses = outline.tests.iter().filter_map(|(path, test)| match test {
            Test::Compare(quantity, _, Threshold::Number(used)) if used == name => Some((path, *quantity)),
            _ => None,
        });
        let Some((_, quantity)) = uses.next() else {
            let help = format!("compare something with it, as in `time >= {name}`, or remove it");
            return Err(ProfileError::new(&path, format!("no condition uses the number `{name}`"), help));
        };
        if let Some((path, other)) = uses.find(|(_, other)| other.unit() != quantity.unit()) {
            let message = format!("`{name}` is compared with both `{quantity}` and `{other}`");
            return Err(ProfileError::new(path, message, "their units differ, so give each its own number"));
        }
        Ok(Self { name: name.to_owned(), value, quantity })
    }
}

fn check_number(path: &str, name: &str, numbers: &[(&str, f64)]) -> Result<(), ProfileError> {
    let names = || numbers.iter().map(|&(name, _)| name);
    if names().any(|known| known == name) {
        return Ok(());
    }
    let mut error = NameError::unknown("number", name, names());
    if closest(name, names()).is_none() {
        error.help =
            "add it to the brain's `numbers`, or write a whole profile key such as `sight.chase_radius`".into();
    }
    Err(ProfileError::at(path, error))
}

fn check_reach(table: &TransitionTable, outline: &BrainOutline) -> Result<(), ProfileError> {
    let reachable = table.reachable();
    let is_reached = |name: &str| table.states.iter().zip(&reachable).any(|(state, &yes)| yes && state.name == name);
    let Some((path, state)) = outline.states.iter().find(|(_, state)| !is_reached(&state.name)) else { return Ok(()) };
    let help = match path.starts_with("states") {
        true => format!(
            "add a transition to it from a state that can be reached from `{}`, or remove it",
            table.states[0].name
        ),
        false => "something before it always wins or never ends, or its conditions cannot all hold; reorder them, add \
                  an `if` or an `until`, or remove it"
            .to_owned(),
    };
    Err(ProfileError::new(path, format!("`{}` can never be reached", state.name), help))
}

impl Serialize for Behaviour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct ByName<'a>(&'a [NamedThreshold]);
        impl Serialize for ByName<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|number| (&number.name, number.value)))
            }
        }
        let mut map = serializer.serialize_map(None)?;
        if !self.numbers.is_empty() {
            map.serialize_entry("numbers", &ByName(&self.numbers))?;
        }
        let key = self.form().key();
        match self.form() {
            Form::Machine(machine) => {
                map.serialize_entry(key, &machine.states)?;
                map.serialize_entry("transitions", &machine.transitions)?;
            }
            Form::BehaviourTree(root) => map.serialize_entry(key, root)?,
            Form::DecisionTree(root) => map.serialize_entry(key, root)?,
        }
        map.end()
    }
}
