//! Putting back the genes that the search moved to no purpose.
//!
//! Each moved gene is first put back alone. Those that then change nothing measurably are put back together, and that
//! profile is played against the search's own on more episodes, because small effects add up and two genes can stand in
//! for each other. A group that fails is halved. Finding no effect is not enough to pass: the whole interval of every
//! change must be small beside its band.

use std::ops::Range;
use std::slice;

use serde::{Deserialize, Serialize};

use super::smooth_target::{Objective, SmoothTarget};
use crate::tuning::analysis::AnalysisBudget;
use crate::tuning::evaluate::{Evaluator, EvaluatorError, Purpose, Resampled, Schedule};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::stats::{Jackknife, Shift};

/// The most groups that are tried.
const CHECKS: usize = 6;
/// A check on fewer episodes of each pairing could pass by seeing nothing.
const LEAST_CHECK: u64 = 30;
/// How far the interval of a change may reach, in `z`: for a band of 10 points, 2.5 points.
const TOLERANCE: f64 = 0.5;
/// The most that a goal may move, as a share of its value.
const GOAL_TOLERANCE: f64 = 0.01;

/// Each gauge's value; `None` where there were no samples.
type Levels = Vec<Option<Jackknife>>;

/// Restoration between two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Restoration {
    /// What the search found.
    pub found: Genome,
    /// The same, with the genes that have been put back so far.
    pub genome: Genome,
    /// The episodes that the present trials share, and how `found` plays on them once that is known.
    episodes: Range<u64>,
    baseline: Option<Levels>,
    /// Moved genes that are yet to be put back alone.
    unscreened: Vec<usize>,
    /// Those that then had no measurable effect, each with its strain.
    idle: Vec<(usize, f64)>,
    /// Groups that are yet to be put back together, the next one last.
    groups: Vec<Vec<usize>>,
    checks_left: usize,
    check_episodes: u64,
}

impl Restoration {
    /// Sets out from what the search found, with episodes from `first_episode` on.
    pub fn new(
        experiment: &Experiment,
        space: &GeneSpace,
        found: Genome,
        allowance: AnalysisBudget,
        first_episode: u64,
    ) -> Self {
        let moved: Vec<usize> = (0..found.len()).filter(|&gene| found[gene] != space.start()[gene]).collect();
        let (screen, check) = (allowance.for_screening(1 + moved.len()), allowance.for_checking(1 + CHECKS));
        let is_affordable =
            experiment.targets.iter().all(|target| target.metric.is_exact()) || screen > 0 && check >= LEAST_CHECK;
        Self {
            genome: found.clone(),
            found,
            episodes: first_episode..first_episode + screen,
            baseline: None,
            unscreened: if experiment.tuning.restore && is_affordable { moved } else { Vec::new() },
            idle: Vec::new(),
            groups: Vec::new(),
            checks_left: CHECKS,
            check_episodes: check,
        }
    }

    /// The most episodes that it plays for each pairing.
    pub fn most_episodes(experiment: &Experiment, allowance: AnalysisBudget) -> u64 {
        let (screened, checked) = (1 + experiment.genes.len(), 1 + CHECKS);
        let most =
            screened as u64 * allowance.for_screening(screened) + checked as u64 * allowance.for_checking(checked);
        if experiment.tuning.restore && allowance.for_checking(checked) >= LEAST_CHECK { most } else { 0 }
    }

    pub fn is_done(&self) -> bool {
        self.unscreened.is_empty() && (self.groups.is_empty() || self.checks_left == 0)
    }

    /// Tries one profile, and returns how many episodes that took for each pairing.
    pub fn advance(
        &mut self,
        experiment: &Experiment,
        space: &GeneSpace,
        evaluator: &dyn Evaluator,
    ) -> Result<u64, EvaluatorError> {
        let (gauges, episodes) = (SmoothTarget::all(experiment), self.episodes.clone());
        let count = episodes.end - episodes.start;
        let play = |genome: &Genome| -> Result<Levels, EvaluatorError> {
            let (schedule, profile) = (Schedule::new(experiment, Purpose::Tuning), space.profile(genome));
            let played =
                Resampled::play(experiment, &schedule, slice::from_ref(&profile), episodes.clone(), evaluator)?;
            Ok(played[0].jackknives(|card| gauges.iter().map(|gauge| Some(gauge.read(card)?.value)).collect()))
        };
        let Some(baseline) = &self.baseline else {
            self.baseline = Some(play(&self.found)?);
            return Ok(count);
        };

        if let Some(gene) = self.unscreened.pop() {
            let upset = RevertEffect::between(baseline, &play(&space.with_start(&self.found, &[gene]))?, &gauges);
            self.idle.extend((!upset.is_measurable).then_some((gene, upset.strain)));
            if self.unscreened.is_empty() {
                self.begin_checks();
            }
        } else if let Some(mut group) = self.groups.pop() {
            let trial = space.with_start(&self.genome, &group);
            self.checks_left -= 1;
            if RevertEffect::between(baseline, &play(&trial)?, &gauges).strain <= 1.0 {
                self.genome = trial;
            } else if group.len() > 1 {
                self.groups.extend([group.split_off(group.len() / 2), group]);
            }
        }
        Ok(count)
    }

    /// The genes that changed nothing at all go first, so that the doubtful ones cannot hold them up.
    fn begin_checks(&mut self) {
        self.idle.sort_by(|left, right| left.1.total_cmp(&right.1));
        let (inert, doubtful) = self.idle.split_at(self.idle.partition_point(|&(_, strain)| strain == 0.0));
        let groups = [doubtful, inert].into_iter().filter(|group| !group.is_empty());
        self.groups = groups.map(|group| group.iter().map(|&(gene, _)| gene).collect()).collect();
        self.episodes = self.episodes.end..self.episodes.end + self.check_episodes;
        self.baseline = None;
    }
}

/// What putting genes back did to the gauges.
struct RevertEffect {
    /// Whether any surely changed.
    is_measurable: bool,
    /// The most that one may have changed, as a share of what it can bear.
    strain: f64,
}

impl RevertEffect {
    fn between(baseline: &Levels, trial: &Levels, gauges: &[SmoothTarget]) -> Self {
        let mut upset = Self { is_measurable: false, strain: 0.0 };
        for ((before, after), gauge) in baseline.iter().zip(trial).zip(gauges) {
            let (is_measurable, strain) = match (before, after) {
                (Some(before), Some(after)) => {
                    let shift = after.shift_from(before);
                    (shift.is_measurable(), strain(gauge.aim, before.value, shift))
                }
                (None, None) => continue,
                _ => (true, f64::MAX),
            };
            upset = Self { is_measurable: upset.is_measurable || is_measurable, strain: upset.strain.max(strain) };
        }
        upset
    }
}

fn strain(aim: Objective, value: f64, Shift { by, doubt }: Shift) -> f64 {
    let bearable = match aim {
        Objective::Towards(_) => GOAL_TOLERANCE * value,
        // Deep inside a lone bound, there is room for more.
        Objective::Inside(band) if [0.0, by - doubt, by + doubt].iter().all(|change| band.z(value + change) == 0.0) => {
            band.margin.max(by.abs() + doubt)
        }
        // Never more than two thirds of the way to the edge.
        Objective::Inside(band) => band.margin * TOLERANCE.min((1.0 - band.z(value)).abs() / 1.5),
    };
    (by.abs() + doubt) / bearable.max(1e-12)
}
