//! Validation as a group sequential test with a Haybittle-Peto boundary: it stops early only on very strong evidence, so
//! the usual interval still serves at the end.

use serde::{Deserialize, Serialize};

use super::generation::StepContext;
use super::stage::Step;
use crate::brain::Profile;
use crate::tuning::evaluate::{EvaluationState, EvaluatorError};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::score::{Band, Target, Verdict};
use crate::tuning::stats::Confidence;

/// The episodes for each pairing before the first look, and between two looks.
const BATCH: u64 = 500;
/// The chance that an interval of an early look misses the truth. A band that is just missed is then called met 3% of
/// the time, against 2.5% with no early looks.
const EARLY_RISK: f64 = 0.005;
/// A value whose `z` is above this is so near its band's edge that a whole validation would hardly settle it.
const NEAR_EDGE: f64 = 0.7;

/// What ends a validation before it has played all its episodes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoppingRule {
    /// Every target is clearly met. A result that misses plays on, since the reasons for a miss rest on its figures.
    Met,
    /// The same, or one target is missed. That is all that has to be known of a start.
    Missed,
    /// The same, or one value is near its band's edge. That suits a start that is cheap to adjust.
    NearEdge,
}

/// A profile's validation episodes between two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SequentialTest {
    /// They go up to the next look.
    pub episodes: EvaluationState,
    rule: StoppingRule,
    /// The most episodes for each pairing.
    most: u64,
    /// Whether it has stopped, and if so whether its verdicts are as firm as those of a whole validation.
    pub is_conclusive: Option<bool>,
}

impl SequentialTest {
    /// The `rule` applies only if the experiment allows an early stop. A goal has no verdict to stop on, and whoever
    /// raises `validation` wants the narrower intervals.
    pub fn new(experiment: &Experiment, rule: StoppingRule) -> Self {
        let Tuning { thorough, validation, .. } = experiment.tuning;
        if thorough || validation > Tuning::FULL_VALIDATION || experiment.has_goal() {
            return Self::fixed(experiment, validation);
        }
        Self { rule, most: validation, ..Self::fixed(experiment, BATCH.min(validation)) }
    }

    /// One that plays exactly so many episodes for each pairing, since its first look is its last.
    pub fn fixed(experiment: &Experiment, most: u64) -> Self {
        let episodes = EvaluationState::validation(experiment).up_to(most);
        Self { episodes, rule: StoppingRule::Met, most, is_conclusive: None }
    }

    /// The same episodes, to be judged again under the rule for a result.
    pub fn reopened(self) -> Self {
        Self { rule: StoppingRule::Met, is_conclusive: None, ..self }
    }

    /// Plays some more episodes, and says whether it has stopped.
    pub fn advance(&mut self, profile: &Profile, step: &mut Step) -> Result<bool, EvaluatorError> {
        let StepContext { experiment, evaluator, .. } = step.context;
        if !self.episodes.is_done() {
            step.log.validated += self.episodes.step(experiment, profile, evaluator)?.len() as u64;
        }
        if self.episodes.is_done() {
            self.look(profile, step.context)?;
        }
        Ok(self.is_conclusive.is_some())
    }

    fn look(&mut self, profile: &Profile, context: StepContext) -> Result<(), EvaluatorError> {
        let (experiment, played) = (context.experiment, self.episodes.each());
        if played >= self.most {
            self.is_conclusive = Some(true);
            return Ok(());
        }
        let samples = self.episodes.samples(experiment, profile, context.evaluator)?;
        let [strict, usual] =
            [Confidence::with_risk(EARLY_RISK), Confidence::USUAL].map(|level| samples.verdicts(experiment, level));
        let is_near_edge =
            |(target, value): (&Target, Option<f64>)| value.is_none_or(|value| Band::of(target).z(value) > NEAR_EDGE);
        self.is_conclusive = match self.rule {
            _ if strict.iter().all(|&verdict| verdict == Verdict::Met) => Some(true),
            StoppingRule::Missed if usual.contains(&Verdict::Missed) => Some(false),
            StoppingRule::NearEdge if experiment.targets.iter().zip(samples.values(experiment)).any(is_near_edge) => {
                Some(false)
            }
            _ => None,
        };
        if self.is_conclusive.is_none() {
            self.episodes = self.episodes.clone().up_to(self.most.min(played + BATCH));
        }
        Ok(())
    }
}
