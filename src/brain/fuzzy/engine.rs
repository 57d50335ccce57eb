//! Mamdani inference, compiled for evaluation without allocation.

use super::centroid::Centroid;
use super::rule::{Claim, Variable};
use super::shape::{Trapezoid, greater, lesser};
use super::system::Fuzzy;
use crate::brain::expression::Expression;

const INPUTS: [Variable; 4] = [Variable::Distance, Variable::Bearing, Variable::Light, Variable::Speed];

#[derive(Debug, Clone)]
pub(in crate::brain) struct FuzzyEngine {
    /// The lowest and highest point of each input's terms.
    ranges: [(f64, f64); 4],
    /// Each input term, with the index of its input.
    terms: Vec<(usize, Trapezoid)>,
    rules: Vec<CompiledRule>,
    /// The clip of each alarm term before any rule fires.
    initial_clips: [f64; Fuzzy::MAX_TERMS],
    outcomes: usize,
    centroid: Centroid,
}

#[derive(Debug, Clone)]
struct CompiledRule {
    /// The condition is the least of these degrees, and of `rest`. Most rules have no more than that.
    all: Vec<usize>,
    rest: Option<Expression<usize>>,
    outcome: usize,
    weight: f64,
}

impl FuzzyEngine {
    pub fn new(fuzzy: &Fuzzy) -> Self {
        let alarm_terms: Vec<_> = fuzzy.terms_of(Variable::Alarm).take(Fuzzy::MAX_TERMS).collect();
        let outcome = |name: &str| alarm_terms.iter().position(|term| term.name == name);
        let terms: Vec<_> = INPUTS.iter().flat_map(|&input| fuzzy.terms_of(input).take(Fuzzy::MAX_TERMS)).collect();
        // Each term has two degrees: its membership, and then the complement.
        let mut degree = |claim: &Claim| {
            let term = terms.iter().position(|term| term.variable == claim.variable && term.name == claim.term);
            2 * term.unwrap_or(0) + usize::from(claim.negated)
        };
        let rules = fuzzy.rules.iter().filter(|rule| rule.weight > 0.0).filter_map(|rule| {
            let condition = rule.condition.map(&mut degree);
            let is_plain = match &condition {
                Expression::And(parts) => parts.iter().all(|part| matches!(part, Expression::Atom(_))),
                other => matches!(other, Expression::Atom(_)),
            };
            let all = condition.atoms().into_iter().copied().filter(|_| is_plain).collect();
            let rest = (!is_plain).then_some(condition);
            Some(CompiledRule { all, rest, outcome: outcome(&rule.outcome)?, weight: rule.weight })
        });
        let mut initial_clips = [0.0; Fuzzy::MAX_TERMS];
        if let Some(none) = outcome(Fuzzy::CALM_TERM) {
            initial_clips[none] = fuzzy.calm;
        }
        Self {
            ranges: INPUTS.map(|variable| {
                let points = fuzzy.terms_of(variable).flat_map(|term| &term.points);
                points.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)))
            }),
            terms: terms.iter().map(|term| (term.variable as usize, Trapezoid::new(&term.points))).collect(),
            rules: rules.collect(),
            initial_clips,
            outcomes: alarm_terms.len(),
            centroid: Centroid::new(alarm_terms.iter().map(|term| Trapezoid::new(&term.points)).collect()),
        }
    }

    /// The alarm, from 0 to 1, for a distance, bearing, light and speed in their variables' units.
    #[inline(never)]
    pub fn alarm(&self, mut inputs: [f64; 4]) -> f64 {
        for (input, (low, high)) in inputs.iter_mut().zip(self.ranges) {
            *input = lesser(greater(*input, low), high);
        }
        let mut degrees = [0.0; 2 * INPUTS.len() * Fuzzy::MAX_TERMS];
        for ((input, shape), pair) in self.terms.iter().zip(degrees.chunks_exact_mut(2)) {
            pair[0] = shape.membership(inputs[*input]);
            pair[1] = 1.0 - pair[0];
        }
        let mut clips = self.initial_clips;
        for rule in &self.rules {
            let rest = rule.rest.as_ref().map_or(1.0, |rest| rest.degree(&|&degree| degrees[degree]));
            let strength = rule.all.iter().fold(rest, |least, &degree| lesser(degrees[degree], least));
            clips[rule.outcome] = greater(rule.weight * strength, clips[rule.outcome]);
        }
        self.centroid.of(&clips[..self.outcomes]).map_or(0.0, |centre| centre.clamp(0.0, 1.0))
    }
}
