//! Learning a brain from most of a log, and trying it on the rest.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::condition::Example;
use super::log::{BrainLog, Step};
use super::rules::{Rule, StateExamples};
use super::tree::TreeWriter;
use crate::brain::{Action, Brain, Profile, Role};

pub struct LearnedBrain {
    /// The `brain` section of a profile.
    pub section: Value,
    /// The states that the log has and no rule leads to, and those that no rule leads out of.
    pub left_out: Vec<String>,
    pub dead_ends: Vec<String>,
    /// Those that no step begins in, among the episodes that were not learned from.
    pub untested: Vec<String>,
}

/// How often a brain, in the state that a guard was in and sensing what it did, goes to the state that it went to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct BrainAgreement {
    pub episodes: usize,
    pub ticks: usize,
    /// A share of those; `None` if there are none.
    pub agreement: Option<f64>,
    /// The ticks in which either of the two changes its state.
    pub changes: usize,
    pub agreement_on_changes: Option<f64>,
}

impl BrainLog {
    /// `profile` gives the usual wait. The log must not be empty.
    pub fn learn(&self, profile: &Profile) -> LearnedBrain {
        let [seen, unseen] = self.split();
        let of_state = |state: usize| {
            let steps = seen.iter().filter(|step| step.from == state);
            let all: Vec<Example> = steps.map(|step| Example::new(step, profile.patrol.wait)).collect();
            let examples = StateExamples::new(state, &all);
            (examples.learn(), examples, all.len())
        };
        let mut learned: Vec<(Vec<Rule>, StateExamples, usize)> =
            (0..self.states.len()).into_par_iter().map(of_state).collect();
        let own: Vec<Vec<Rule>> = learned.iter().map(|(rules, ..)| rules.clone()).collect();
        learned.par_iter_mut().enumerate().for_each(|(state, (rules, examples, _))| {
            let others = own.iter().enumerate().filter(|&(other, _)| other != state);
            let is_alike = |other: usize| self.states[other].role == self.states[state].role;
            *rules = examples
                .borrowing(rules, others.flat_map(|(other, rules)| rules.iter().map(move |it| (it, is_alike(other)))));
        });
        let calmness = |&index: &usize| {
            let state = &self.states[index];
            (state.role == Role::Calm, matches!(state.action, Action::Patrol | Action::Wander), learned[index].2)
        };
        let mut reached: Vec<usize> = (0..self.states.len()).max_by_key(calmness).into_iter().collect();
        for next in 0..self.states.len() {
            for rule in reached.get(next).map_or(&[][..], |&state| &learned[state].0) {
                reached.extend((!reached.contains(&rule.to)).then_some(rule.to));
            }
        }
        let parts: Vec<_> = reached.iter().rev().map(|&it| (it, &learned[it].1, &learned[it].0[..])).collect();
        let names = |is_wanted: &dyn Fn(usize) -> bool| {
            (0..self.states.len()).filter(|&state| is_wanted(state)).map(|it| self.states[it].name.clone()).collect()
        };
        LearnedBrain {
            section: TreeWriter::brain(&self.states, &parts),
            left_out: names(&|state| !reached.contains(&state)),
            untested: names(&|state| {
                !unseen.is_empty() && reached.contains(&state) && unseen.iter().all(|step| step.from != state)
            }),
            dead_ends: names(&|state| reached.len() > 1 && reached.contains(&state) && learned[state].0.is_empty()),
        }
    }

    /// Of a profile's brain, on the episodes that were learned from and on those that were not.
    pub fn agreement(&self, profile: &Profile) -> [BrainAgreement; 2] {
        let brain = Brain::new(profile);
        let next = |Step { from, time, awareness, percept, .. }: &Step| {
            brain.next_state(&self.states[*from].name, *time, awareness.unwrap_or_default(), percept)
        };
        self.split().map(|steps| {
            let (mut mistakes, mut changes) = (0, 0);
            for step in &steps {
                let is_wrong = next(step) != Some(&self.states[step.to].name);
                mistakes += usize::from(is_wrong);
                changes += usize::from(is_wrong || step.to != step.from);
            }
            let share = |count: usize| (count > 0).then(|| 1.0 - mistakes as f64 / count as f64);
            let episodes = steps.iter().map(|step| step.episode).collect::<std::collections::BTreeSet<_>>().len();
            let ticks = steps.len();
            BrainAgreement { episodes, ticks, agreement: share(ticks), changes, agreement_on_changes: share(changes) }
        })
    }
}
