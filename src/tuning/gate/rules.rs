//! The design of a gate's group sequential test. The 5% risk of a wrong interval is split among the looks in fixed
//! shares (alpha spending), and equally among the targets (the Bonferroni correction).

use crate::tuning::score::Metric;
use crate::tuning::stats::Confidence;

/// Episodes are played in whole blocks of this many, and a record keeps a mean's values added up by block.
pub const BLOCK: u64 = 20;

/// The chance that any interval of any target, at any look, misses the truth.
const RISK: f64 = 0.05;
/// Each look comes after the most episodes divided by its divisor, and spends its share of the risk. The last look has
/// the largest share, because close calls are decided there.
const LOOK_DIVISORS: [u64; 3] = [4, 2, 1];
const RISK_SHARES: [f64; 3] = [0.1, 0.1, 0.8];
/// An early look needs this many episodes for each intruder. With fewer, it would seldom settle anything.
const LEAST_EARLY_LOOK: u64 = 500;
/// The tolerance of a count that was about 0, such as chases in an episode.
const LEAST_COUNT_TOLERANCE: f64 = 0.03;

/// The settings of a [`Gate`](super::Gate).
#[derive(Debug, Clone, PartialEq)]
pub struct GateRules {
    /// The most episodes for each intruder, shared equally among the levels.
    pub max_episodes: u64,
    /// How far a rate or another share may shift, as a share: 0.03 is three points.
    pub rate_tolerance: f64,
    /// How far a time or a count may shift, as a share of what it was.
    pub time_tolerance: f64,
    /// How many sampled targets the risk is shared among, where that is more than the experiment's own.
    pub targets: usize,
    /// Whether to go straight to the last look, as a record that is to be kept needs.
    pub plays_all: bool,
}

impl Default for GateRules {
    fn default() -> Self {
        Self { max_episodes: 12_000, rate_tolerance: 0.03, time_tolerance: 0.1, targets: 1, plays_all: false }
    }
}

/// A look: a point in the sequential test at which the targets are judged.
#[derive(Debug, Clone, Copy)]
pub struct InterimLook {
    /// For each level and intruder.
    pub episodes: u64,
    /// The chance that one of its intervals misses the truth.
    pub risk: f64,
    pub confidence: Confidence,
}

impl GateRules {
    /// At least one look, in order.
    pub(super) fn looks(&self, levels: usize, sampled_targets: usize) -> Vec<InterimLook> {
        let is_taken = |part: u64| part == 1 || (!self.plays_all && self.max_episodes / part >= LEAST_EARLY_LOOK);
        let look = |(part, share): (u64, f64)| {
            let risk = RISK * share / self.targets.max(sampled_targets).max(1) as f64;
            let blocks = self.max_episodes / part / levels.max(1) as u64 / BLOCK;
            InterimLook { episodes: blocks.max(1) * BLOCK, risk, confidence: Confidence::with_risk(risk) }
        };
        LOOK_DIVISORS.into_iter().zip(RISK_SHARES).filter(|&(part, _)| is_taken(part)).map(look).collect()
    }

    /// How far a metric may move from `value`, in its own unit.
    pub(super) fn tolerance(&self, metric: Metric, value: f64, tick_rate: u32) -> f64 {
        match metric {
            _ if metric.is_share() => self.rate_tolerance,
            _ if metric.is_duration() => (self.time_tolerance * value).max(1.0 / f64::from(tick_rate)),
            _ => (self.time_tolerance * value).max(LEAST_COUNT_TOLERANCE),
        }
    }
}
