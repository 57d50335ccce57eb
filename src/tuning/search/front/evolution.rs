//! NSGA-II's generations, and the choice of the points that go on to validation.

use serde::{Deserialize, Serialize};

use super::budget::BudgetPlan;
use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{EvaluatorError, ProfileSamples};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::Genome;
use crate::tuning::optimize::{Fitness, Nsga2, Optimizer, by_crowding, fronts};
use crate::tuning::score::{Band, Goal, Target};
use crate::tuning::search::generation::{Generation, StepContext};
use crate::tuning::search::record::Phase;
use crate::tuning::search::stage::{Stage, Step};
use crate::tuning::stats::{Confidence, Estimate, ascending};

/// What it costs each goal when every gene crosses its whole range, as a share of the goal's spread in the generation.
const PULL: f64 = 0.05;
/// How far inside its band a value should be, as a share of its 95% interval in the selection. The generations ask for
/// more than the selection, so that most survivors pass it.
const CAUTION: f64 = 0.5;
const EARLY_CAUTION: f64 = 0.75;

/// Refuses an experiment that asks for `nsga2` and has no front to find.
pub fn check_goals(experiment: &Experiment) -> Result<(), ExperimentError> {
    if experiment.tuning.optimizer != Optimizer::Nsga2 {
        return Ok(());
    }
    let names: Vec<String> = goals(experiment).map(|target| format!("`{}`", target.name)).collect();
    let wanted = "`nsga2` needs two or three targets with a `goal`, and the experiment has";
    let (path, message, help): (&[&str], _, _) = match &names[..] {
        _ if !experiment.tiers.is_empty() => (
            &["tiers"],
            "`nsga2` finds one front, and cannot tune a ladder of tiers".to_owned(),
            "add `--tier` to find the front of one tier, or use the optimizer `ga`",
        ),
        [] | [_] => (
            &["targets"],
            format!("{wanted} {}", names.first().map_or("none".to_owned(), |name| format!("only {name}"))),
            "add opposed goals, such as `{metric: catch_rate, goal: maximize}` and `{metric: warning_time, goal: \
             maximize}`, or use the optimizer `ga`",
        ),
        [_, _, _, _, ..] => (
            &["targets"],
            format!("{wanted} {}: {}", names.len(), names.join(", ")),
            "give the others a band with `min` or `max` instead, which every point then has to keep",
        ),
        _ if experiment.tuning.population < Nsga2::LEAST_POPULATION => (
            &["tuning", "population"],
            format!("`nsga2` cannot spread a population of {} along a front", experiment.tuning.population),
            "raise it to at least 4; 32 is the default",
        ),
        _ => return Ok(()),
    };
    Err(ExperimentError::new(path, message, help))
}

/// The generations of a search for a front, between two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FrontEvolution {
    plan: BudgetPlan,
    nsga2: Nsga2,
    /// After the last step, the points to validate, with the compromise first.
    pub chosen: Vec<Genome>,
}

impl Stage for FrontEvolution {
    fn phase(&self) -> Phase {
        if self.nsga2.is_done() { Phase::Select } else { Phase::Explore }
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let mut generation = step.generation(self.phase());
        let leader = if self.nsga2.is_done() {
            self.chosen = self.select(&mut generation)?;
            self.chosen[0].clone()
        } else {
            self.explore(&mut generation)?
        };
        step.record(generation, &leader);
        Ok(!self.chosen.is_empty())
    }
}

impl FrontEvolution {
    pub fn new(step: &Step) -> Self {
        let Generation { context: StepContext { experiment, space, .. }, mut rng, .. } =
            step.generation(Phase::Explore);
        let (tuning, plan, start) = (&experiment.tuning, BudgetPlan::new(experiment), space.point(space.start()));
        let nsga2 =
            Nsga2::new(&start, tuning.population, plan.generations, goals(experiment).count(), &tuning.ga, &mut rng);
        Self { plan, nsga2, chosen: Vec::new() }
    }

    /// Scores one generation, and returns the genome with the lowest loss.
    fn explore(&mut self, generation: &mut Generation) -> Result<Genome, EvaluatorError> {
        let (plan, StepContext { experiment, space, .. }) = (&self.plan, generation.context);
        let mut genomes: Vec<Genome> = self.nsga2.ask().iter().map(|point| space.genome(point)).collect();
        let scored = generation.score_together(&genomes, plan.genome_episodes)?;
        let in_selection = plan.selection_episodes / candidates(experiment, plan) as u64;
        let narrowing = (plan.genome_episodes as f64 / in_selection.max(1) as f64).sqrt().min(1.0);
        let scores = scores(&genomes, &scored, EARLY_CAUTION * narrowing, generation.context);
        self.nsga2.tell(&scores, &mut generation.rng);
        Ok(genomes.swap_remove(ascending(genomes.len(), |at| generation.rows[at].loss)[0]))
    }

    /// Scores the survivors and the start on more episodes, and returns a well spread choice of those that nothing
    /// dominates, with the compromise first.
    fn select(&self, generation: &mut Generation) -> Result<Vec<Genome>, EvaluatorError> {
        let (plan, StepContext { experiment, space, .. }) = (&self.plan, generation.context);
        let mut genomes = vec![space.start().clone()];
        for genome in self.nsga2.ask().iter().take(candidates(experiment, plan) - 1).map(|point| space.genome(point)) {
            if !genomes.contains(&genome) {
                genomes.push(genome);
            }
        }
        // Of those that play alike, the nearest to the start is kept.
        genomes.sort_by(|left, right| {
            space.distance(space.start(), left).total_cmp(&space.distance(space.start(), right))
        });
        let scored = generation.score_together(&genomes, plan.selection_episodes / genomes.len() as u64)?;
        let weights: Vec<f64> = goals(experiment).map(|target| target.weight).collect();
        let fitness_with = |caution| -> Vec<Fitness> {
            let all = scored.iter().map(|scored| unpulled(experiment, scored, caution));
            all.map(|scores| Fitness::new(&scores, weights.len())).collect()
        };
        let mut fitness = fitness_with(CAUTION);
        if fitness.iter().filter(|fitness| fitness.violation == 0.0).count() < 2 {
            fitness = fitness_with(0.0);
        }
        let mut front = fronts(&fitness).swap_remove(0);
        front.dedup_by(|later, earlier| fitness[*later] == fitness[*earlier]);

        let mut chosen = by_crowding(front, &fitness);
        chosen.truncate(experiment.tuning.nsga2.points);
        let compromise = compromise(&chosen, &fitness, &weights);
        chosen.sort_by_key(|&at| at != compromise);
        Ok(chosen.into_iter().map(|at| genomes[at].clone()).collect())
    }
}

fn goals(experiment: &Experiment) -> impl Iterator<Item = &Target> {
    experiment.targets.iter().filter(|target| target.goal.is_some())
}

/// The most genomes in the selection: the start and the survivors, and some children if more points are wanted.
fn candidates(experiment: &Experiment, plan: &BudgetPlan) -> usize {
    let tuning = &experiment.tuning;
    let wanted = 1 + tuning.population.div_ceil(2).max(tuning.nsga2.points).min(tuning.population);
    if plan.pairings == 0 { wanted } else { wanted.min(plan.selection_episodes as usize) }
}

/// Each genome's goals with the pull, and then its limits.
fn scores(genomes: &[Genome], scored: &[ProfileSamples], caution: f64, context: StepContext) -> Vec<Vec<Option<f64>>> {
    let StepContext { experiment, space, .. } = context;
    let mut all: Vec<_> = scored.iter().map(|scored| unpulled(experiment, scored, caution)).collect();
    for goal in (0..goals(experiment).count()).filter(|_| experiment.tuning.pull) {
        let [least, most] = ends(all.iter().filter_map(|scores| scores[goal]));
        for (scores, genome) in all.iter_mut().zip(genomes) {
            scores[goal] =
                scores[goal].map(|score| score + PULL * (most - least) * space.distance(space.start(), genome));
        }
    }
    all
}

/// A genome's goals without the pull, signed so that lower is better, and then a limit for each edge of each band.
fn unpulled(experiment: &Experiment, scored: &ProfileSamples, caution: f64) -> Vec<Option<f64>> {
    let (mut goals, mut limits) = (Vec::new(), Vec::new());
    for (target, estimate) in experiment.targets.iter().zip(scored.estimates(experiment, Confidence::USUAL)) {
        let value = estimate.value.filter(|value| value.is_finite());
        match target.goal {
            Some(Goal::Minimize) => goals.push(value),
            Some(Goal::Maximize) => goals.push(value.map(|value| -value)),
            None => limits.extend(overshoots(target, value, &estimate, caution)),
        }
    }
    [goals, limits].concat()
}

/// How far a value is beyond each edge of its band, in units of `z`, once `caution` of its interval is added.
fn overshoots(target: &Target, value: Option<f64>, estimate: &Estimate, caution: f64) -> Vec<Option<f64>> {
    let band = Band::of(target);
    // Caution must leave most of the band, even of one that ends at 0 or at 100%.
    let top = if target.metric.is_share() { 1.0 } else { f64::INFINITY };
    let most = band.margin.min((band.max.min(top) - band.min.max(0.0)) / 2.0) / 2.0;
    let beyond = |edge: f64, side: f64, end: Option<f64>| {
        let safety = (caution * (end.or(value)? - value?).abs()).min(most);
        Some((side * (value? - edge) + safety) / band.margin)
    };
    // No value can pass an edge at the end of its metric's range.
    let low = target.min.filter(|&min| min > 0.0).map(|min| beyond(min, -1.0, estimate.low));
    let high = target.max.filter(|&max| max < top).map(|max| beyond(max, 1.0, estimate.high));
    low.into_iter().chain(high).collect()
}

/// The member nearest to the ideal of being best at every goal, each goal measured against its extent on the front.
fn compromise(front: &[usize], fitness: &[Fitness], weights: &[f64]) -> usize {
    let extents: Vec<_> =
        (0..weights.len()).map(|goal| ends(front.iter().map(|&at| fitness[at].goals[goal]))).collect();
    let distance = |at: usize| -> f64 {
        let shortfall = |(value, &[best, worst]): (&f64, &[f64; 2])| (value - best) / (worst - best).max(1e-12);
        let shortfalls = fitness[at].goals.iter().zip(&extents).map(shortfall);
        shortfalls.zip(weights).map(|(shortfall, weight)| weight * shortfall * shortfall).sum()
    };
    front.iter().copied().min_by(|&left, &right| distance(left).total_cmp(&distance(right))).unwrap_or(0)
}

fn ends(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], value| [least.min(value), most.max(value)])
}
