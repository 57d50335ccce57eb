//! Line searches from the result towards the missed targets: for each target alone, and for all of them together.
//!
//! The genes' effects, and a search for the target alone, only choose the profiles. Those then play fresh episodes.

use serde::{Deserialize, Serialize};

use super::budget::AnalysisBudget;
use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::effects::SPAN;
use super::findings::GeneEffect;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::score::{Band, Target, Verdict, all_inside, band_loss};
use crate::tuning::stats::Estimate;

/// How far the gene with the greatest effect moves in each trial, as a share of its range. The last step is large
/// enough to take every gene that matters to a bound.
const STEP_SIZES: [f64; 4] = [0.1, 0.3, 1.0, 100.0];
/// The shares of the way to what the search for the target alone found, at which more trials are played.
const WAYS: [f64; 2] = [0.5, 1.0];
/// Below this many episodes for each gene and pairing, a miss says nothing about whether the targets can be met.
const FAIR_SEARCH: u64 = 250;
/// How far a gene may move for all targets together, as a share of its range. Effects were measured out to the first.
const REACHES: [f64; 3] = [SPAN, 0.4, 1.0];
/// A loss that falls to this share of the result's shows that the search stopped short.
const CLEARLY_BETTER: f64 = 0.8;

/// The result of moving the genes for one missed target, ignoring the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetProbe {
    pub target: usize,
    /// The estimate nearest to its band.
    pub nearest: Estimate,
    /// Whether the search for it alone may have reached its band, or a trial surely reached or passed it.
    pub is_reached: bool,
    /// The targets that were pushed out of their bands on the way, or further out.
    pub harmed: Vec<usize>,
}

/// The targets with a band that validation showed to be missed.
pub fn missed(context: &AnalysisContext) -> Vec<usize> {
    let is_missed = |&at: &usize| {
        let found = &context.validated.targets[at];
        found.goal.is_none() && found.verdict == Verdict::Missed
    };
    (0..context.validated.targets.len()).filter(is_missed).collect()
}

impl AnalysisContext<'_> {
    /// The missed targets, unless the run was too small for its misses to say something about them. The genes alone say
    /// nothing of what other patrols could reach.
    pub fn probed_targets(&self) -> Vec<usize> {
        let genes = self.experiment.genes.len();
        let is_fixed = |gene: usize| matches!(self.space.ends(gene), [least, most] if least == most);
        let is_fair = (0..genes).all(is_fixed)
            || self.experiment.targets.iter().all(|target| target.metric.is_exact())
            || self.budget.search >= FAIR_SEARCH * genes as u64 && episodes(self) >= Target::MIN_SAMPLES;
        if is_fair && self.budget.studies(genes) && self.experiment.evolving_patrols().is_none() {
            missed(self)
        } else {
            Vec::new()
        }
    }
}

/// 1 if a target must rise to reach its band, -1 if it must fall.
pub fn direction_to_band(context: &AnalysisContext, target: usize) -> Option<f64> {
    Band::of(&context.experiment.targets[target]).side(context.validated(target).value?).map(|side| -side)
}

/// The episodes for each profile that is tried.
fn episodes(context: &AnalysisContext) -> u64 {
    context.budget.each(
        AnalysisBudget::CONFLICTS,
        missed(context).len() * (1 + STEP_SIZES.len() + WAYS.len()) + 1 + REACHES.len(),
    )
}

/// Moves the genes ever further in one target's favour, and then towards what was `found` for it alone.
pub fn alone(
    context: &AnalysisContext,
    effects: &[GeneEffect],
    target: usize,
    found: &Genome,
) -> Result<TargetProbe, EvaluatorError> {
    let (wanted, validated) = (&context.experiment.targets[target], context.validated(target));
    let (band, way) = (Band::of(wanted), context.space.offset(context.genome, found));
    let distance = |estimate: &Estimate| {
        estimate.value.filter(|_| wanted.has_enough(estimate)).map_or(f64::INFINITY, |value| band.z(value))
    };
    // Whether the target can be reached rests on this one profile, so it plays as many episodes as validation did.
    let episodes = AnalysisPart::Reach.episodes(target, context.budget.each(100, 1));
    let alone = context.play(std::slice::from_ref(found), episodes)?[0][target].estimate;
    let nearest = if distance(&alone) < distance(&validated) { alone } else { validated };
    let mut probe =
        TargetProbe { target, nearest, is_reached: wanted.verdict(&alone) != Verdict::Missed, harmed: Vec::new() };
    let Some(direction) = direction_to_band(context, target).filter(|_| wanted.has_enough(&validated)) else {
        return Ok(probe);
    };
    let times = |offset: &[f64], factor: f64| offset.iter().map(|by| factor * by).collect::<Vec<_>>();
    let steps = heading(effects, target, direction)
        .into_iter()
        .flat_map(|heading| STEP_SIZES.map(|size| times(&heading, size)));
    let offsets: Vec<Vec<f64>> = steps.chain(WAYS.map(|share| times(&way, share))).collect();
    let (base, trials) = play_offsets(context, &offsets, target + 1)?;

    // Each trial that is measurably nearer to the band, with its gain.
    let mut gains = Vec::new();
    for trial in &trials {
        let (estimate, change) = (trial[target].estimate, trial[target].change_from(&base[target]));
        let has_arrived = |end: Option<f64>| end.is_some_and(|end| band.side(end) != Some(-direction));
        probe.is_reached |= wanted.has_enough(&estimate) && has_arrived(estimate.low) && has_arrived(estimate.high);
        if let (true, Some(by)) = (change.sure_sign() == Some(direction), change.value) {
            gains.push((trial, by.abs()));
        }
    }
    // A large enough move harms every target, so harm is read at the first trial that makes half of the gain.
    let gap = (distance(&validated) - 1.0) * band.margin;
    let enough = gains.iter().fold(0.0, |most: f64, (_, gain)| most.max(*gain)).min(gap) / 2.0;
    if let Some((trial, _)) = gains.iter().find(|(_, gain)| *gain >= enough) {
        let is_harmed =
            |&other: &usize| other != target && is_pushed_out(context, other, trial[other].change_from(&base[other]));
        probe.harmed = (0..base.len()).filter(is_harmed).collect();
    }
    Ok(probe)
}

/// Whether the targets together could do clearly better than the result. That is so if the effects predict a nearby
/// genome where every band holds, or if one of the predicted genomes has a clearly lower loss when it is played.
pub fn together(context: &AnalysisContext, effects: &[GeneEffect]) -> Result<bool, EvaluatorError> {
    let targets = &context.experiment.targets;
    let validated: Vec<_> = (0..targets.len()).map(|at| context.validated(at).value).collect();
    let predictions = REACHES.map(|reach| PredictedStep::best_within(reach, context, effects, &validated));
    if all_inside(targets, &predictions[0].values) && predictions[0].values != validated {
        return Ok(true);
    }
    let (base, trials) = play_offsets(context, &predictions.map(|prediction| prediction.offset), 0)?;
    let loss_at = |trial: &Vec<TargetValue>| {
        let value = |at: usize| Some(validated[at]? + trial[at].change_from(&base[at]).value.unwrap_or(0.0));
        band_loss(targets, &(0..targets.len()).map(value).collect::<Vec<_>>())
    };
    Ok(trials.iter().any(|trial| loss_at(trial) < CLEARLY_BETTER * band_loss(targets, &validated)))
}

/// For each gene, how far to move it for a target to go one way: at most 1, and in proportion to its effect. Effects
/// that are not measurable count only if there are no others.
fn heading(effects: &[GeneEffect], target: usize, direction: f64) -> Option<Vec<f64>> {
    let on_target = || effects.iter().map(|effect| &effect.targets[target]);
    let any_measurable = on_target().any(|effect| effect.measurable);
    let changes =
        on_target().map(|effect| effect.change.value.filter(|_| effect.measurable || !any_measurable).unwrap_or(0.0));
    let greatest = changes.clone().fold(0.0, |most: f64, change| most.max(change.abs()));
    (greatest > 0.0).then(|| changes.map(|change| direction * change / greatest).collect())
}

/// Plays the result, and the genome at each offset from it, on the `number`th run of episodes.
fn play_offsets(
    context: &AnalysisContext,
    offsets: &[Vec<f64>],
    number: usize,
) -> Result<(Vec<TargetValue>, Vec<Vec<TargetValue>>), EvaluatorError> {
    let at = |offset: &Vec<f64>| context.space.moved(context.genome, offset);
    let genomes: Vec<Genome> = [context.genome.clone()].into_iter().chain(offsets.iter().map(at)).collect();
    let mut values = context.play(&genomes, AnalysisPart::Conflicts.episodes(number, episodes(context)))?;
    Ok((values.remove(0), values))
}

fn is_pushed_out(context: &AnalysisContext, target: usize, change: Estimate) -> bool {
    let (Some(value), Some(by), Some(sign)) = (context.validated(target).value, change.value, change.sure_sign())
    else {
        return false;
    };
    let band = Band::of(&context.experiment.targets[target]);
    band.side(value + by) == Some(sign) && band.z(value + by) > band.z(value)
}

/// An offset from the result, and the targets' values there if the measurable effects were straight lines.
struct PredictedStep {
    offset: Vec<f64>,
    values: Vec<Option<f64>>,
}

impl PredictedStep {
    /// The step of least predicted loss that moves no gene further than `reach`, found by coordinate descent.
    fn best_within(reach: f64, context: &AnalysisContext, effects: &[GeneEffect], validated: &[Option<f64>]) -> Self {
        const STEP: f64 = 0.005;
        const SWEEPS: usize = 300;
        let AnalysisContext { experiment, space, genome, .. } = context;
        let room =
            |gene, reach: f64| [-reach, reach].map(|by| space.offset(genome, &space.nudged(genome, gene, by))[gene]);
        let rooms: Vec<_> = (0..effects.len()).map(|gene| (room(gene, reach), room(gene, SPAN))).collect();
        let mut best = Self { offset: vec![0.0; effects.len()], values: validated.to_vec() };
        for _ in 0..SWEEPS {
            for (gene, &([least, most], [from, to])) in
                rooms.iter().enumerate().filter(|(_, (_, [from, to]))| from < to)
            {
                for step in [-STEP, STEP] {
                    let moved = (best.offset[gene] + step).clamp(least, most);
                    let values = best.values_after(&effects[gene], (moved - best.offset[gene]) / (to - from));
                    if band_loss(&experiment.targets, &values) < band_loss(&experiment.targets, &best.values) {
                        (best.offset[gene], best.values) = (moved, values);
                    }
                }
            }
        }
        best
    }

    /// The values with a share of one gene's effect added.
    fn values_after(&self, effect: &GeneEffect, share: f64) -> Vec<Option<f64>> {
        let changes = effect.targets.iter().map(|on| on.change.value.filter(|_| on.measurable).unwrap_or(0.0));
        self.values.iter().zip(changes).map(|(value, change)| value.map(|value| value + share * change)).collect()
    }
}
