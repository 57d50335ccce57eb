//! Each state's rules as one decision tree, with a named number for each threshold.

use serde_json::{Map, Value, json};

use super::condition::{FLAGS, QUANTITIES, Test, roundest};
use super::rules::{Rule, StateExamples};
use crate::brain::{Role, State};

/// A threshold, and the range that the logs leave it.
struct Number {
    name: String,
    quantity: usize,
    at_least: bool,
    range: [f64; 2],
}

pub struct TreeWriter<'a> {
    states: &'a [State],
    numbers: Vec<Number>,
}

impl<'a> TreeWriter<'a> {
    /// The `brain` section of a profile. `learned` has each state that can be reached, the one to start in last.
    pub fn brain(states: &'a [State], learned: &[(usize, &StateExamples, &[Rule])]) -> Value {
        let mut writer = Self { states, numbers: Vec::new() };
        let ways: Vec<(&State, Value)> = learned
            .iter()
            .map(|&(state, examples, rules)| (&states[state], writer.ways_out(state, examples, rules)))
            .collect();
        let of_role = |role: Role| {
            let members = ways.iter().filter(|(state, _)| state.role == role);
            chain(members.map(|(state, ways)| (format!("in {}", state.name), ways.clone())).collect())
        };
        // A new guard is calm and in no state, and so takes the last branch of each question.
        let roles = [Role::Chasing, Role::Wary, Role::Calm].into_iter();
        let tree = chain(roles.filter_map(|role| Some((role.to_string(), of_role(role)?))).collect());
        let value = |number: &Number| (number.name.clone(), json!(roundest(number.range[0], number.range[1])));
        let numbers: Map<String, Value> = writer.numbers.iter().map(value).collect();
        json!({"numbers": Some(numbers).filter(|numbers| !numbers.is_empty()), "decision_tree": tree})
    }

    fn ways_out(&mut self, state: usize, examples: &StateExamples, rules: &[Rule]) -> Value {
        let mut branches: Vec<(String, Value)> = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let words = |(at, &test): (usize, &Test)| match test {
                Test::Flag { flag, holds } => format!("{}{}", if holds { "" } else { "not " }, FLAGS[flag]),
                Test::Compare { quantity, at_least, threshold } => {
                    let range = examples.leeway(rules, index, at).unwrap_or([threshold; 2]);
                    let name = self.number([state, rule.to], Number { name: String::new(), quantity, at_least, range });
                    format!("{} {} {name}", QUANTITIES[quantity], if at_least { ">=" } else { "<=" })
                }
            };
            let condition = rule.tests.iter().enumerate().map(words).collect::<Vec<_>>().join(" and ");
            match (branches.last_mut(), json!(self.states[rule.to])) {
                (Some(last), leaf) if last.1 == leaf && !condition.is_empty() => last.0 += &format!(" or {condition}"),
                (_, leaf) => branches.push((condition, leaf)),
            }
        }
        if rules.last().is_none_or(|last| !last.tests.is_empty()) {
            branches.push((String::new(), json!(self.states[state])));
        }
        chain(branches).unwrap_or_default()
    }

    /// The name of a number that will do for a rule between two states. Rules share one if their ranges overlap.
    fn number(&mut self, [from, to]: [usize; 2], mut number: Number) -> String {
        let (quantity, [low, high]) = (QUANTITIES[number.quantity], number.range);
        let is_shared = |known: &&mut Number| {
            (known.quantity, known.at_least) == (number.quantity, number.at_least)
                && known.range[0].max(low) <= known.range[1].min(high)
                && quantity != "time"
        };
        if let Some(known) = self.numbers.iter_mut().find(is_shared) {
            known.range = [known.range[0].max(low), known.range[1].min(high)];
            return known.name.clone();
        }
        let stem = format!("{}_{quantity}", self.states[if quantity == "time" { from } else { to }].name);
        let mut names = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
        number.name = names.find(|name| self.numbers.iter().all(|known| known.name != *name)).unwrap_or_default();
        self.numbers.push(number);
        self.numbers[self.numbers.len() - 1].name.clone()
    }
}

/// Asks each branch's question in turn, but for the last one's.
fn chain(mut branches: Vec<(String, Value)>) -> Option<Value> {
    let last = branches.pop()?.1;
    Some(branches.into_iter().rfold(last, |no, (question, yes)| json!({"if": question, "then": yes, "else": no})))
}
