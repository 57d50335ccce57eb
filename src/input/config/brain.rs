//! The `brain` section of a profile or of a kind.

use super::yaml::{Field, KeyTable, keys};
use crate::brain::{Action, Behaviour, Condition, Decision, Form, Machine, Node, Role, State, Task, Transition};
use crate::input::source::Diagnostic;

pub static BRAIN: KeyTable = keys! {
    "states": list(defined("state")), "the states of a machine; it starts in the first";
    "behaviour_tree": defined("node"), "the root of a behaviour tree";
    "decision_tree": defined("decision"), "the root of a decision tree";
    "transitions": list(TRANSITION.schema()), "the ways between states; the first that holds is taken";
    "numbers": named(share()), "thresholds by name, which conditions can use and genes can tune";
};

static TRANSITION: KeyTable = keys! {
    "from": one_or_more(text()), "the states that it leaves; every state if left out";
    "if": text(), "such as `sees and awareness >= chase`";
    "to": text(), "the state that it enters", required("chase");
};

pub static STATE: KeyTable<State> = keys! {
    "do": choice(Action::ALL), "the action", required("patrol");
    name: name(), "what the state is called; its action by default";
    role: choice(Role::ALL), "how metrics count the time in it";
};

pub static NODE: KeyTable = keys! {
    "if": text(), "the node fails unless this holds";
    "selector": list(defined("node")), "tries each child until one does not fail";
    "sequence": list(defined("node")), "runs each child until one fails";
    ..STATE.unbound();
    "until": text(), "the action succeeds once this holds";
};

pub static QUESTION: KeyTable = keys! {
    "if": text(), "the question, such as `sees`", required("sees");
    "then": defined("decision"), "what to do if it holds", required("patrol");
    "else": defined("decision"), "what to do if it does not", required("patrol");
};

pub fn read_brain(section: &Field) -> Result<Behaviour, Diagnostic> {
    if let Some(word) = section.as_text() {
        let help = "write `states`, `behaviour_tree` or `decision_tree` under it";
        let standard = word.trim().eq_ignore_ascii_case("default").then(|| Behaviour::standard().clone());
        return standard.ok_or_else(|| section.expected("a brain or `default`").help(help));
    }
    let record = BRAIN.check(section)?;
    let form = match one_of(&record, &["states", "behaviour_tree", "decision_tree"])? {
        Some(("states", _)) => {
            let (states, transitions) = (record.list("states", state)?, record.list("transitions", transition)?);
            Form::Machine(Machine { states, transitions })
        }
        Some((key, root)) => {
            section.record(&[key, "numbers"])?;
            if key == "behaviour_tree" {
                Form::BehaviourTree(node(&root)?)
            } else {
                Form::DecisionTree(decision(&root)?)
            }
        }
        None => {
            let help = "add `states`, `behaviour_tree` or `decision_tree`, or remove it to keep the default brain";
            return Err(section.error(format!("`{}` does not say what to do", section.path())).help(help));
        }
    };
    let numbers = record.read("numbers", Field::entries)?.unwrap_or_default();
    let numbers =
        numbers.iter().map(|(name, field)| Ok((*name, field.share()?))).collect::<Result<Vec<_>, Diagnostic>>()?;
    Behaviour::new(form, &numbers).map_err(|error| section.along(&error.key).error(error.message).help(error.help))
}

/// Whether a kind's `brain` only changes the numbers of the base profile's.
pub fn only_changes_numbers(section: &Field) -> bool {
    // A single word has no entries to read, and making that error would parse the file again.
    let is_number = |key: &str| key.split('.').next() == Some("numbers");
    section.as_text().is_none() && section.entries().is_ok_and(|entries| entries.iter().all(|(key, _)| is_number(key)))
}

fn transition(field: &Field) -> Result<Transition, Diagnostic> {
    let record = TRANSITION.check(field)?;
    let from = record.read("from", Field::one_or_more)?;
    if from.as_ref().is_some_and(Vec::is_empty) {
        let help = "name some, or remove `from` to mean every state";
        return Err(field.towards("from").error("`from` names no state").help(help));
    }
    Ok(Transition {
        from: from.iter().flatten().map(|name| name.name().map(str::to_owned)).collect::<Result<_, _>>()?,
        condition: record.read("if", condition)?,
        to: record.required("to").name()?.to_owned(),
    })
}

fn node(field: &Field) -> Result<Node, Diagnostic> {
    if field.as_text().is_some() {
        return Ok(Node { condition: None, task: Some(Task::Do(state(field)?, None)) });
    }
    if !field.is_map() {
        return Err(field
            .expected("a node")
            .help("write an action, or `selector:` or `sequence:` with a list under it"));
    }
    let record = NODE.check(field)?;
    let task = match one_of(&record, &["do", "selector", "sequence"])? {
        None if matches!(field.entries()?[..], [("if", _)]) => None,
        None | Some(("do", _)) => Some(Task::Do(state_in(&record)?, record.read("until", condition)?)),
        Some((key, _)) => {
            let children = field.record(&["if", key])?.list(key, node)?;
            Some(if key == "selector" { Task::Selector(children) } else { Task::Sequence(children) })
        }
    };
    Ok(Node { condition: record.read("if", condition)?, task })
}

fn decision(field: &Field) -> Result<Decision, Diagnostic> {
    if QUESTION.names().iter().all(|key| field.get(key).is_none()) {
        return state(field).map(Decision::Do);
    }
    let record = QUESTION.check(field)?;
    let branch = |key| decision(&record.required(key)).map(Box::new);
    Ok(Decision::Ask { condition: condition(&record.required("if"))?, yes: branch("then")?, no: branch("else")? })
}

/// An action's bare name, or its keys.
fn state(field: &Field) -> Result<State, Diagnostic> {
    if field.is_map() { state_in(&STATE.check(field)?) } else { field.choice().map(State::new) }
}

fn state_in(record: &Field) -> Result<State, Diagnostic> {
    let mut state = State::new(record.require("do", "patrol")?.choice()?);
    STATE.fill(record, &mut state).map(|()| state)
}

fn condition(field: &Field) -> Result<Condition, Diagnostic> {
    field.text()?.parse().map_err(|error| field.misnamed(error))
}

/// Whichever of `keys` is given, when they exclude each other.
fn one_of<'a>(record: &Field<'a>, keys: &[&'static str]) -> Result<Option<(&'static str, Field<'a>)>, Diagnostic> {
    let mut given = keys.iter().filter_map(|&key| Some((key, record.get(key)?)));
    match (given.next(), given.next()) {
        (Some((first, _)), Some((second, field))) => {
            let message = format!("`{first}` and `{second}` cannot go together");
            Err(Diagnostic::new(message).at(field.key_origin()).help("keep one of the two"))
        }
        (first, _) => Ok(first),
    }
}
