//! The ways out of one state, learned as an ordered list of rules by sequential covering.

use super::condition::{Example, FLAGS, HIGHEST, TOLERANCE, Test, roundest};

const MOST_RULES: usize = 6;
const MOST_TESTS: usize = 4;
/// A rule is grown from each of so many first tests.
const STARTS: usize = 5;
/// In mistakes: what a rule must save, and what each flag and each comparison in it costs.
const RULE_COST: f64 = 0.5;
const FLAG_COST: f64 = 0.4;
const COMPARISON_COST: f64 = 1.1;
/// Of the steps that change nothing, about this many are kept besides those near a change.
const MOST_QUIET: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    /// All of them must pass.
    pub tests: Vec<Test>,
    pub to: usize,
    /// It was learned for another state, and so costs nothing here.
    pub is_borrowed: bool,
}

impl Rule {
    fn covers(&self, example: &Example) -> bool {
        self.tests.iter().all(|test| test.passes(example))
    }

    fn cost(&self) -> f64 {
        let cost = |test: &Test| if matches!(test, Test::Flag { .. }) { FLAG_COST } else { COMPARISON_COST };
        if self.is_borrowed { 0.0 } else { RULE_COST + self.tests.iter().map(cost).sum::<f64>() }
    }
}

/// The steps that began in one state.
pub struct StateExamples {
    state: usize,
    examples: Vec<Example>,
}

impl StateExamples {
    /// `all` are in the order of the log. Long stretches in which nothing changes are thinned out.
    pub fn new(state: usize, all: &[Example]) -> Self {
        let every = all.len().div_ceil(MOST_QUIET).max(1);
        let matters = |&(index, example): &(usize, &Example)| {
            let mut near = all[index.saturating_sub(1)..].iter().take(3);
            index.is_multiple_of(every) || near.any(|other| other.to != state || other.flags != example.flags)
        };
        Self { state, examples: all.iter().enumerate().filter(matters).map(|(_, example)| *example).collect() }
    }

    /// The first rule that covers a step decides it, and with none the guard stays.
    pub fn learn(&self) -> Vec<Rule> {
        let (mut rules, mut left) = (Vec::new(), self.examples.clone());
        while let Some(rule) = self.best_rule(&left).filter(|_| rules.len() < MOST_RULES) {
            left.retain(|example| !rule.covers(example));
            rules.push(rule);
        }
        self.tidied(rules)
    }

    /// Its own rules, and those of other states that put some of its steps right. One that is `likely` here too needs
    /// only not to put any wrong, since logs seldom show every way out of a brief state.
    pub fn borrowing<'a>(&self, own: &[Rule], others: impl Iterator<Item = (&'a Rule, bool)>) -> Vec<Rule> {
        let mut rules = own.to_vec();
        for (other, is_likely) in others.filter(|(other, _)| other.to != self.state && !other.tests.is_empty()) {
            let borrowed = Rule { is_borrowed: true, ..other.clone() };
            let placed = |at: usize| [&rules[..at], std::slice::from_ref(&borrowed), &rules[at..]].concat();
            let is_new = is_likely
                && other.tests.iter().all(|test| test.is_of_the_target())
                && rules.iter().all(|it| it.to != other.to);
            let reachable = rules.iter().take_while(|rule| !rule.tests.is_empty()).count();
            let scored = (0..=reachable.min(rules.len().saturating_sub(usize::from(is_new))))
                .map(placed)
                .map(|it| (self.loss(&it), it));
            let best = scored.min_by(|one, other| one.0.total_cmp(&other.0));
            let most = self.loss(&rules) + if is_new { 0.5 } else { -0.5 };
            rules = best.filter(|(loss, _)| *loss < most).map_or(rules, |(_, rules)| rules);
        }
        self.tidied(rules)
    }

    /// With nothing that does not pay for itself, and with round thresholds.
    fn tidied(&self, mut rules: Vec<Rule>) -> Vec<Rule> {
        while let Some(simpler) = self.simplified(&rules) {
            rules = simpler;
        }
        for rule in 0..rules.len() {
            for test in 0..rules[rule].tests.len() {
                let leeway = self.leeway(&rules, rule, test);
                if let (Test::Compare { threshold, .. }, Some([low, high])) = (&mut rules[rule].tests[test], leeway) {
                    *threshold = roundest(low, high);
                }
            }
        }
        rules
    }

    /// The thresholds at which a comparison of some rules would make no more mistakes than it does.
    pub fn leeway(&self, rules: &[Rule], rule: usize, test: usize) -> Option<[f64; 2]> {
        let Test::Compare { quantity, at_least, threshold } = rules[rule].tests[test] else { return None };
        if rules[rule].is_borrowed {
            return Some([threshold; 2]);
        }
        let [mut passing, mut failing] = [rules.to_vec(), rules.to_vec()];
        passing[rule].tests.remove(test);
        failing.remove(rule);
        let (mut low, mut high) = (0.0_f64, HIGHEST[quantity]);
        for example in &self.examples {
            let [if_passed, if_failed] = [&passing, &failing].map(|rules| self.decide(rules, example) == example.to);
            let (value, passes) = (example.values[quantity], rules[rule].tests[test].passes(example));
            if if_passed == if_failed || passes != if_passed {
                continue;
            }
            // It is on the right side of the threshold, and must stay there.
            let margin = if passes { TOLERANCE / 2.0 } else { -2.0 * TOLERANCE };
            if passes == at_least { high = high.min(value + margin) } else { low = low.max(value - margin) }
        }
        Some(if low <= high { [low, high] } else { [threshold; 2] })
    }

    fn decide(&self, rules: &[Rule], example: &Example) -> usize {
        rules.iter().find(|rule| rule.covers(example)).map_or(self.state, |rule| rule.to)
    }

    /// Its mistakes, and the cost of its length.
    fn loss(&self, rules: &[Rule]) -> f64 {
        let mistakes = self.examples.iter().filter(|example| self.decide(rules, example) != example.to).count();
        mistakes as f64 + rules.iter().map(Rule::cost).sum::<f64>()
    }

    fn best_rule(&self, examples: &[Example]) -> Option<Rule> {
        let mut targets: Vec<usize> = examples.iter().map(|it| it.to).filter(|&to| to != self.state).collect();
        targets.sort_unstable();
        targets.dedup();
        let gain = |rule: &Rule| {
            let covered = examples.iter().filter(|example| rule.covers(example));
            // A step that leads to some third state is a mistake too, and one that no later rule could mend.
            covered.map(|example| if example.to == rule.to { 1.0 } else { -1.0 }).sum::<f64>() - rule.cost()
        };
        let rules = targets.into_iter().flat_map(|to| grown(examples, to));
        let scored = rules.map(|rule| (gain(&rule), rule)).filter(|(gain, _)| *gain > 0.0);
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, rule)| rule)
    }

    /// The same list with one rule or one test fewer, perhaps in another order, if that is better.
    fn simplified(&self, rules: &[Rule]) -> Option<Vec<Rule>> {
        let mut candidates = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let others = [&rules[..index], &rules[index + 1..]].concat();
            for test in 0..rule.tests.len() {
                let shorter = Rule {
                    tests: [&rule.tests[..test], &rule.tests[test + 1..]].concat(),
                    to: rule.to,
                    is_borrowed: false,
                };
                let placed = |at: usize| [&others[..at], std::slice::from_ref(&shorter), &others[at..]].concat();
                candidates.extend((0..=others.len()).map(placed));
            }
            candidates.push(others);
        }
        let (loss, scored) = (self.loss(rules), candidates.into_iter().map(|rules| (self.loss(&rules), rules)));
        let best = scored.min_by(|one, other| one.0.total_cmp(&other.0));
        best.filter(|(less, _)| *less < loss).map(|(_, rules)| rules)
    }
}

/// Rules for one next state, at every length that they had while they grew.
fn grown(examples: &[Example], to: usize) -> Vec<Rule> {
    let mut rules = vec![Rule { tests: Vec::new(), to, is_borrowed: false }];
    for first in ranked_tests(examples, to).into_iter().take(STARTS) {
        let (mut tests, mut covered, mut next) = (Vec::new(), examples.to_vec(), Some(first));
        while let Some(test) = next.filter(|_| tests.len() < MOST_TESTS) {
            covered.retain(|example| test.passes(example));
            tests.push(test);
            rules.push(Rule { tests: tests.clone(), to, is_borrowed: false });
            next = ranked_tests(&covered, to).first().copied();
        }
    }
    rules
}

/// Each flag, and the best threshold of each quantity, that raises the share of steps that lead `to` a state. They are
/// in the order of FOIL's information gain.
fn ranked_tests(examples: &[Example], to: usize) -> Vec<Test> {
    let hits = examples.iter().filter(|example| example.to == to).count();
    let before = libm::log(hits as f64 / examples.len() as f64);
    let gain = |hits: usize, all: usize| {
        if hits == 0 { 0.0 } else { hits as f64 * (libm::log(hits as f64 / all as f64) - before) }
    };
    let mut scored = Vec::new();
    for test in (0..FLAGS.len()).flat_map(|flag| [true, false].map(|holds| Test::Flag { flag, holds })) {
        let passed = examples.iter().filter(|example| test.passes(example));
        scored.push((gain(passed.clone().filter(|example| example.to == to).count(), passed.count()), test));
    }
    for (quantity, highest) in HIGHEST.into_iter().enumerate() {
        let values = examples.iter().map(|example| (example.values[quantity], example.to == to));
        let mut values: Vec<(f64, bool)> = values.filter(|(value, _)| !value.is_nan()).collect();
        values.sort_by(|one, other| one.0.total_cmp(&other.0));
        for at_least in [false, true] {
            let (mut hits, mut best) = (0, None);
            for (index, pair) in values.windows(2).enumerate() {
                hits += usize::from(pair[0].1);
                let is_cut = hits > 0 && (pair[0].0 - pair[1].0).abs() > 4.0 * TOLERANCE;
                if is_cut && best.is_none_or(|(most, _)| gain(hits, index + 1) > most) {
                    best = Some((gain(hits, index + 1), [pair[0].0, pair[1].0]));
                }
            }
            scored.extend(best.map(|(gain, [inside, outside]): (f64, [f64; 2])| {
                let edge = outside + 2.0 * TOLERANCE * (inside - outside).signum();
                let threshold = roundest(inside.min(edge), inside.max(edge)).clamp(0.0, highest);
                (gain, Test::Compare { quantity, at_least, threshold })
            }));
            values.reverse();
        }
    }
    scored.retain(|&(gain, _)| gain > 1e-9);
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.into_iter().map(|(_, test)| test).collect()
}
