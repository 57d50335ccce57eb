//! A brain written as a reactive behaviour tree.
//!
//! The tree is ticked from its root every time, so its conditions are always asked again. Only the running action can
//! report how it is going, and that is enough: where it stands in the tree tells how each action before it ended.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::cases::{Cases, TooIntricate};
use super::compiler::{Compiler, Current, Refusal};
use super::condition::Condition;
use super::outline::BrainOutline;
use super::state::{Action, State};
use super::table::TransitionTable;
use crate::brain::error::ProfileError;

/// A condition, a task, or a task that goes on only while a condition holds.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    /// The node fails whenever this does not hold.
    pub condition: Option<Condition>,
    /// What it does. A node with no task succeeds.
    pub task: Option<Task>,
}

/// What a node does.
#[derive(Debug, Clone, PartialEq)]
pub enum Task {
    /// Tries its children in order until one does not fail.
    Selector(Vec<Node>),
    /// Runs its children in order until one does not succeed.
    Sequence(Vec<Node>),
    /// Runs an action, which succeeds once the condition holds or, with none, when it comes to its usual end.
    Do(State, Option<Condition>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Status {
    Success,
    Failure,
    /// The action whose state has this index is running.
    Running(usize),
}

/// What has become of a node's actions, other than the running one.
#[derive(Clone, Copy, PartialEq)]
enum History {
    Untried,
    /// The running action comes later in a selector.
    Failed,
    /// The running action comes later in a sequence.
    Succeeded,
}

impl Node {
    pub(super) fn outline<'a>(
        &'a self,
        outline: &mut BrainOutline<'a>,
        path: &str,
        depth: usize,
    ) -> Result<(), ProfileError> {
        outline.add_part(path, depth)?;
        outline.add_condition(format!("{path}.if"), self.condition.as_ref())?;
        let (key, children) = match &self.task {
            None => return Ok(()),
            Some(Task::Do(state, until)) => {
                outline.add_state(path, state)?;
                return outline.add_condition(format!("{path}.until"), until.as_ref());
            }
            Some(Task::Selector(children)) => ("selector", children),
            Some(Task::Sequence(children)) => ("sequence", children),
        };
        if children.is_empty() {
            return Err(ProfileError::new(path, format!("the {key} is empty"), "list its children, or remove it"));
        }
        (0..)
            .zip(children)
            .try_for_each(|(index, child)| child.outline(outline, &format!("{path}.{key}.{index}"), depth + 1))
    }

    pub(super) fn compile(&self, mut compiler: Compiler) -> Result<TransitionTable, Refusal> {
        let running = |status| if let Status::Running(leaf) = status { Some(leaf) } else { None };
        let afresh = self.tick(&mut compiler, None, History::Untried)?;
        let always_acts = afresh.live().all(|(_, status)| running(status).is_some());
        let Some(start) = running(afresh.answer(compiler.at_rest())).filter(|_| always_acts) else {
            return Err(Refusal::Other(ProfileError::new(
                "behaviour_tree",
                "the tree can come to an end without reaching an action",
                "make its root a selector in which every child has an action, and the last has no condition",
            )));
        };
        let mut next = Vec::new();
        for (index, state) in compiler.states.clone().into_iter().enumerate() {
            let status = self.tick(&mut compiler, Some(state), History::Untried)?;
            // A tree that has ended starts again in the same tick.
            let status = status.then(|status| running(status).map_or(afresh.clone(), |_| Cases::always(status)))?;
            next.push(status.then(|status| Cases::always(running(status).filter(|&leaf| leaf != index)))?);
        }
        Ok(compiler.finish(start, &next))
    }

    fn tick(&self, compiler: &mut Compiler, current: Current, history: History) -> Result<Cases<Status>, TooIntricate> {
        // A branch that was passed over because of its condition takes over as soon as that holds.
        let history = if self.condition.is_some() && history == History::Failed { History::Untried } else { history };
        let status = match &self.task {
            None => Cases::always(Status::Success),
            Some(Task::Selector(children)) => selector(children, compiler, current, history)?,
            Some(Task::Sequence(children)) => sequence(children, compiler, current, history)?,
            Some(Task::Do(state, until)) if current == Some(state) => progress(state, until.as_ref(), compiler)?,
            Some(Task::Do(state, _)) => Cases::always(match history {
                History::Untried => Status::Running(compiler.index(&state.name)),
                History::Failed => Status::Failure,
                History::Succeeded => Status::Success,
            }),
        };
        compiler.ask(self.condition.as_ref(), current)?.choose(&status, &Cases::always(Status::Failure))
    }

    /// Whether any of its actions passes a test.
    fn has_action(&self, test: &impl Fn(&State) -> bool) -> bool {
        match &self.task {
            None => false,
            Some(Task::Do(state, _)) => test(state),
            Some(Task::Selector(children) | Task::Sequence(children)) => {
                children.iter().any(|child| child.has_action(test))
            }
        }
    }
}

fn selector(
    children: &[Node],
    compiler: &mut Compiler,
    current: Current,
    history: History,
) -> Result<Cases<Status>, TooIntricate> {
    let running = running_child(children, current);
    // Actions that follow a bare condition are there to make it true, so they run again whenever it is not.
    let goal = children.iter().position(|child| !child.has_action(&|_| true));
    children.iter().enumerate().try_fold(Cases::always(Status::Failure), |so_far, (index, child)| {
        let history = match running {
            Some(running) if index < running => History::Failed,
            _ if goal.is_some_and(|goal| goal < index) => History::Untried,
            _ => history,
        };
        so_far.replace(Status::Failure, &child.tick(compiler, current, history)?)
    })
}

fn sequence(
    children: &[Node],
    compiler: &mut Compiler,
    current: Current,
    history: History,
) -> Result<Cases<Status>, TooIntricate> {
    let running = running_child(children, current);
    children.iter().enumerate().try_fold(Cases::always(Status::Success), |so_far, (index, child)| {
        let history = match running {
            Some(running) if index < running => History::Succeeded,
            // Only conditions can have let a failed sequence past its first child.
            _ if history == History::Failed && index > 0 => History::Untried,
            _ => history,
        };
        so_far.replace(Status::Success, &child.tick(compiler, current, history)?)
    })
}

fn running_child(children: &[Node], current: Current) -> Option<usize> {
    children.iter().position(|child| child.has_action(&|state| current == Some(state)))
}

/// How the running action is going.
fn progress(state: &State, until: Option<&Condition>, compiler: &mut Compiler) -> Result<Cases<Status>, TooIntricate> {
    let (succeeds, fails) = match state.action {
        Action::Patrol | Action::Wander | Action::Investigate | Action::Chase => (Some("arrived"), Some("failed")),
        Action::Sweep => (Some("waited"), None),
        Action::Search => (Some("time >= search.duration"), None),
        Action::Attack | Action::Stand | Action::Watch | Action::CallOut => (None, None),
    };
    let [succeeds, fails] = [succeeds, fails].map(|text| text?.parse::<Condition>().ok());
    let mut status = Cases::always(Status::Running(compiler.index(&state.name)));
    for (condition, end) in [(fails.as_ref(), Status::Failure), (until.or(succeeds.as_ref()), Status::Success)] {
        if condition.is_some() {
            status = compiler.ask(condition, Some(state))?.choose(&Cases::always(end), &status)?;
        }
    }
    Ok(status)
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let (None, Some(Task::Do(state, None))) = (&self.condition, &self.task) {
            return state.serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        self.condition.iter().try_for_each(|condition| map.serialize_entry("if", condition))?;
        match &self.task {
            None => {}
            Some(Task::Selector(children)) => map.serialize_entry("selector", children)?,
            Some(Task::Sequence(children)) => map.serialize_entry("sequence", children)?,
            Some(Task::Do(state, until)) => {
                state.write_keys(&mut map)?;
                until.iter().try_for_each(|until| map.serialize_entry("until", until))?;
            }
        }
        map.end()
    }
}
