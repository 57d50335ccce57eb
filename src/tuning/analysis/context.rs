//! The tuned profile under study, and the means to play variations of it.

use std::cell::Cell;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::budget::AnalysisBudget;
use super::findings::Warning;
use crate::brain::Profile;
use crate::tuning::evaluate::{
    Evaluation, EvaluationState, Evaluator, EvaluatorError, Holdouts, Purpose, Resampled, Schedule,
};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::Target;
use crate::tuning::stats::{Confidence, Estimate, Jackknife};

/// What one step of the analysis works on.
pub struct AnalysisContext<'a> {
    pub experiment: &'a Experiment,
    pub space: &'a GeneSpace,
    pub genome: &'a Genome,
    pub evaluator: &'a dyn Evaluator,
    pub budget: AnalysisBudget,
    /// `None` if every gene is played.
    pub shortlist: Option<&'a Shortlist>,
    /// For each of the [probed targets](Self::probed_targets), what a search for it alone found.
    pub alone: &'a [Genome],
    /// The tuned profile's validation episodes, and the reports on them.
    pub validation: &'a EvaluationState,
    pub validated: &'a Evaluation,
    pub holdouts: &'a Holdouts,
    /// The warnings that validation gave.
    pub warnings: &'a [Warning],
    /// Counts the episodes that the step plays.
    pub played: Cell<u64>,
}

/// The genes that each part of a brief analysis plays.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shortlist {
    pub effects: Vec<usize>,
    pub moves: Vec<usize>,
    pub ends: Vec<usize>,
}

/// The parts of the analysis. Each plays its own episodes, so that one part's noise cannot confirm another's.
#[derive(Debug, Clone, Copy)]
pub enum AnalysisPart {
    Effects,
    Scenarios,
    Conflicts,
    Moves,
    Ends,
    Reach,
}

impl AnalysisPart {
    /// Its `number`th run of `count` episodes.
    pub fn episodes(self, number: usize, count: u64) -> Range<u64> {
        let first = ((self as u64) << 40) + number as u64 * count;
        first..first + count
    }
}

/// One target's value for one profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetValue {
    pub estimate: Estimate,
    /// `None` with too few samples to compare.
    jackknife: Option<Jackknife>,
    /// The least half-width that the interval of a change in it can have.
    resolution: f64,
}

impl AnalysisContext<'_> {
    /// Plays the genomes on the same episodes, and gives each one's value for each target.
    pub fn play(&self, genomes: &[Genome], episodes: Range<u64>) -> Result<Vec<Vec<TargetValue>>, EvaluatorError> {
        let profiles: Vec<_> = genomes.iter().map(|genome| self.space.profile(genome)).collect();
        self.play_profiles(self.experiment, self.evaluator, &profiles, episodes)
    }

    /// The same for any profiles, and for any variation of the experiment with that variation's evaluator.
    pub fn play_profiles(
        &self,
        experiment: &Experiment,
        evaluator: &dyn Evaluator,
        profiles: &[Profile],
        episodes: Range<u64>,
    ) -> Result<Vec<Vec<TargetValue>>, EvaluatorError> {
        let schedule = Schedule::new(experiment, Purpose::Analysis);
        self.count((episodes.end - episodes.start) * (profiles.len() * schedule.pairings.len()) as u64);
        let played = Resampled::play(experiment, &schedule, profiles, episodes, evaluator)?;
        Ok(played.iter().map(|resampled| TargetValue::all(experiment, resampled)).collect())
    }

    /// Whether a gene is left out of the part whose list this picks.
    pub fn skips(&self, gene: usize, list: impl Fn(&Shortlist) -> &[usize]) -> bool {
        self.shortlist.is_some_and(|shortlist| !list(shortlist).contains(&gene))
    }

    /// The tuned profile.
    pub fn profile(&self) -> Profile {
        self.space.profile(self.genome)
    }

    pub fn count(&self, episodes: u64) {
        self.played.set(self.played.get() + episodes);
    }

    /// A target's estimate from validation.
    pub fn validated(&self, target: usize) -> Estimate {
        self.validated.targets[target].estimate
    }
}

impl TargetValue {
    fn all(experiment: &Experiment, resampled: &Resampled) -> Vec<Self> {
        let jackknives = resampled.jackknives(|samples| samples.values(experiment));
        let value = |((target, estimate), jackknife): ((&Target, Estimate), Option<Jackknife>)| {
            // A sample with no spread does not show that there is none. A rate's interval follows the rule of three,
            // and a percentile moves in whole steps.
            let resolution = match target.percentile {
                Some(_) => 1.0 / target.metric.counts_per_unit(experiment.sim.step_rate()),
                None if target.metric.is_rate() => 3.0 / estimate.samples.max(1) as f64,
                None => 0.0,
            };
            Self { estimate, jackknife: jackknife.filter(|_| target.has_enough(&estimate)), resolution }
        };
        experiment
            .targets
            .iter()
            .zip(resampled.whole.estimates(experiment, Confidence::USUAL))
            .zip(jackknives)
            .map(value)
            .collect()
    }

    /// How it differs from the value of another profile on the same episodes.
    pub fn change_from(&self, base: &Self) -> Estimate {
        let (Some(ours), Some(theirs)) = (&self.jackknife, &base.jackknife) else { return Estimate::default() };
        let shift = ours.shift_from(theirs);
        // The tiny factor stops rounding from making a change of exactly one step count as measurable.
        let half_width = shift.half_width.max(self.resolution.max(base.resolution) * (1.0 + 1e-9));
        Estimate::new(
            shift.by,
            [shift.by - half_width, shift.by + half_width],
            self.estimate.samples.min(base.estimate.samples),
        )
    }
}
