//! A fuzzy system compiled for evaluation without allocation.

use super::centroid::Centroid;
use super::rule::{Claim, Variable};
use super::shape::Shape;
use super::system::Fuzzy;
use crate::brain::expression::Expression;

const INPUTS: [Variable; 4] = [Variable::Distance, Variable::Bearing, Variable::Light, Variable::Speed];

#[derive(Debug, Clone)]
pub(in crate::brain) struct Engine {
    /// The lowest and highest point of each input's terms.
    ranges: [(f64, f64); 4],
    rules: Vec<CompiledRule>,
    /// The clip of each alarm term before any rule fires.
    standing: [f64; Fuzzy::MAX_TERMS],
    outcomes: usize,
    centroid: Centroid,
}

#[derive(Debug, Clone)]
struct CompiledRule {
    condition: Expression<Test>,
    outcome: usize,
    weight: f64,
}

#[derive(Debug, Clone)]
struct Test {
    input: usize,
    shape: Shape,
    negated: bool,
}

impl Engine {
    pub fn new(fuzzy: &Fuzzy) -> Self {
        let alarm_terms: Vec<_> = fuzzy.terms_of(Variable::Alarm).take(Fuzzy::MAX_TERMS).collect();
        let outcome = |name: &str| alarm_terms.iter().position(|term| term.name == name);
        let mut test = |claim: &Claim| {
            let term = fuzzy.terms_of(claim.variable).find(|term| term.name == claim.term);
            let shape = Shape::new(term.map_or(&[], |term| &term.points));
            Test { input: claim.variable as usize, shape, negated: claim.negated }
        };
        let rules = fuzzy.rules.iter().filter(|rule| rule.weight > 0.0).filter_map(|rule| {
            let outcome = outcome(&rule.outcome)?;
            Some(CompiledRule { condition: rule.condition.map(&mut test), outcome, weight: rule.weight })
        });
        let mut standing = [0.0; Fuzzy::MAX_TERMS];
        if let Some(none) = outcome(Fuzzy::CALM_TERM) {
            standing[none] = fuzzy.calm;
        }
        Self {
            ranges: INPUTS.map(|variable| {
                let points = fuzzy.terms_of(variable).flat_map(|term| &term.points);
                points.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)))
            }),
            rules: rules.collect(),
            standing,
            outcomes: alarm_terms.len(),
            centroid: Centroid::new(alarm_terms.iter().map(|term| Shape::new(&term.points)).collect()),
        }
    }

    /// The alarm, from 0 to 1, for a distance, bearing, light and speed in their variables' units.
    pub fn alarm(&self, mut inputs: [f64; 4]) -> f64 {
        for (input, (low, high)) in inputs.iter_mut().zip(self.ranges) {
            *input = input.max(low).min(high);
        }
        let degree = |test: &Test| {
            let membership = test.shape.membership(inputs[test.input]);
            if test.negated { 1.0 - membership } else { membership }
        };
        let mut clips = self.standing;
        for rule in &self.rules {
            clips[rule.outcome] = clips[rule.outcome].max(rule.weight * rule.condition.degree(&degree));
        }
        self.centroid.of(&clips[..self.outcomes]).map_or(0.0, |centre| centre.clamp(0.0, 1.0))
    }
}
