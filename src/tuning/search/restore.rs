//! Putting back the genes that the search moved to no purpose, by screening and then equivalence tests on groups.
//!
//! Each moved gene is first put back alone. Those that then change nothing measurably are put back together, and that
//! profile is played against the search's own on more episodes, because small effects add up and two genes can stand in
//! for each other. A group that fails is halved. Finding no effect is not enough to pass: the whole interval of every
//! change must be small beside its band.

use std::ops::Range;
use std::slice;

use serde::{Deserialize, Serialize};

use super::generation::StepContext;
use super::record::Phase;
use super::stage::{Stage, Step};
use super::surrogate::{Response, Wanted};
use crate::tuning::analysis::AnalysisBudget;
use crate::tuning::evaluate::{EvaluatorError, Purpose, Resampled, Schedule};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::stats::{Jackknife, Shift};

/// With fewer episodes of each pairing, a check could pass just because no episode showed a difference.
const LEAST_CHECK: u64 = 30;
/// How far the interval of a change may reach, in `z`: for a band of 10 points, 2.5 points.
const TOLERANCE: f64 = 0.5;
/// The most that a goal may move, as a share of its value.
const GOAL_TOLERANCE: f64 = 0.01;

/// Each response's value; `None` where there were no samples.
type ResponseValues = Vec<Option<Jackknife>>;

/// Restoration between two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Restoration {
    /// What the search found.
    found: Genome,
    /// The same, with the genes that have been put back so far.
    pub genome: Genome,
    /// The episodes that the present trials share, and how `found` plays on them once that is known.
    episodes: Range<u64>,
    baseline: Option<ResponseValues>,
    /// Moved genes that are yet to be put back alone.
    unscreened: Vec<usize>,
    /// The genes that then had no measurable effect, each with its tolerance ratio.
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
        budget: AnalysisBudget,
        first_episode: u64,
    ) -> Self {
        let moved: Vec<usize> = (0..found.len()).filter(|&gene| found[gene] != space.start()[gene]).collect();
        let (screen, check) =
            (budget.for_screening(moved.len()), budget.each(AnalysisBudget::CHECKING, 1 + checks(budget)));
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
            checks_left: checks(budget),
            check_episodes: check,
        }
    }

    /// The most episodes that it plays for each pairing.
    pub fn most_episodes(experiment: &Experiment, budget: AnalysisBudget) -> u64 {
        let (genes, checked) = (experiment.genes.len(), 1 + checks(budget));
        let most = (1 + genes as u64) * budget.for_screening(genes)
            + checked as u64 * budget.each(AnalysisBudget::CHECKING, checked);
        if experiment.tuning.restore && budget.each(AnalysisBudget::CHECKING, checked) >= LEAST_CHECK {
            most
        } else {
            0
        }
    }

    pub fn is_done(&self) -> bool {
        self.unscreened.is_empty() && (self.groups.is_empty() || self.checks_left == 0)
    }

    /// What the search found, and the same with genes put back.
    pub fn genomes(&self) -> [Genome; 2] {
        [self.found.clone(), self.genome.clone()]
    }

    /// Tries one profile, and returns how many episodes that took for each pairing.
    fn try_next(&mut self, context: StepContext) -> Result<u64, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = context;
        let (targets, episodes) = (Response::all(experiment), self.episodes.clone());
        let count = episodes.end - episodes.start;
        let play = |genome: &Genome| -> Result<ResponseValues, EvaluatorError> {
            let (schedule, profile) = (Schedule::new(experiment, Purpose::Tuning), space.profile(genome));
            let played =
                Resampled::play(experiment, &schedule, slice::from_ref(&profile), episodes.clone(), evaluator)?;
            Ok(played[0].jackknives(|samples| targets.iter().map(|target| Some(target.read(samples)?.value)).collect()))
        };
        let Some(baseline) = &self.baseline else {
            self.baseline = Some(play(&self.found)?);
            return Ok(count);
        };

        if let Some(gene) = self.unscreened.pop() {
            let effect = RevertEffect::between(baseline, &play(&space.with_start(&self.found, &[gene]))?, &targets);
            self.idle.extend((!effect.is_measurable).then_some((gene, effect.tolerance_ratio)));
            if self.unscreened.is_empty() {
                self.begin_checks();
            }
        } else if let Some(mut group) = self.groups.pop() {
            let trial = space.with_start(&self.genome, &group);
            self.checks_left -= 1;
            if RevertEffect::between(baseline, &play(&trial)?, &targets).tolerance_ratio <= 1.0 {
                self.genome = trial;
            } else if group.len() > 1 {
                self.groups.extend([group.split_off(group.len() / 2), group]);
            }
        }
        Ok(count)
    }

    /// Groups the idle genes. Those that changed nothing at all are checked first, apart from the uncertain ones.
    fn begin_checks(&mut self) {
        self.idle.sort_by(|(_, left), (_, right)| left.total_cmp(right));
        let (inert, uncertain) = self.idle.split_at(self.idle.partition_point(|&(_, ratio)| ratio == 0.0));
        let groups = [uncertain, inert].into_iter().filter(|group| !group.is_empty());
        self.groups = groups.map(|group| group.iter().map(|&(gene, _)| gene).collect()).collect();
        self.episodes = self.episodes.end..self.episodes.end + self.check_episodes;
        self.baseline = None;
    }
}

/// The most groups that are tried.
fn checks(budget: AnalysisBudget) -> usize {
    if budget.is_brief { 3 } else { 6 }
}

impl Stage for Restoration {
    fn phase(&self) -> Phase {
        Phase::Restore
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        if !self.is_done() {
            let pairings = Schedule::new(step.context.experiment, Purpose::Tuning).pairings.len() as u64;
            step.log.analysed += self.try_next(step.context)? * pairings;
            step.log.next_episode = step.log.next_episode.max(self.episodes.end);
        }
        Ok(self.is_done())
    }
}

/// What putting genes back did to the responses.
struct RevertEffect {
    /// Whether any of them changed measurably.
    is_measurable: bool,
    /// The largest change that an interval allows, divided by its tolerance. A group passes if this is at most 1.
    tolerance_ratio: f64,
}

impl RevertEffect {
    fn between(baseline: &ResponseValues, trial: &ResponseValues, targets: &[Response]) -> Self {
        let mut effect = Self { is_measurable: false, tolerance_ratio: 0.0 };
        for ((before, after), target) in baseline.iter().zip(trial).zip(targets) {
            let (is_measurable, ratio) = match (before, after) {
                (Some(before), Some(after)) => {
                    let shift = after.shift_from(before);
                    (shift.is_measurable(), tolerance_ratio(target.wanted, before.value, shift))
                }
                (None, None) => continue,
                _ => (true, f64::MAX),
            };
            effect.is_measurable |= is_measurable;
            effect.tolerance_ratio = effect.tolerance_ratio.max(ratio);
        }
        effect
    }
}

fn tolerance_ratio(wanted: Wanted, value: f64, Shift { by, half_width }: Shift) -> f64 {
    let changes = [0.0, by - half_width, by + half_width];
    let tolerance = match wanted {
        Wanted::Towards(_) => GOAL_TOLERANCE * value,
        // A value far inside a one-sided band can tolerate a larger change.
        Wanted::Inside(band) if changes.iter().all(|change| band.z(value + change) == 0.0) => {
            band.margin.max(by.abs() + half_width)
        }
        // A value may move at most two thirds of the way to its band's edge.
        Wanted::Inside(band) => band.margin * TOLERANCE.min((1.0 - band.z(value)).abs() / 1.5),
    };
    (by.abs() + half_width) / tolerance.max(1e-12)
}
