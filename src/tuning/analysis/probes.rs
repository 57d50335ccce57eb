//! Trying to reach missed targets from the result: each alone, and all together.
//!
//! The genes' effects only choose which way to go. What lies that way is then played, on fresh episodes.

use serde::{Deserialize, Serialize};

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::effects::SPAN;
use super::findings::GeneEffect;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::score::{Band, Target, Verdict, band_loss};
use crate::tuning::stats::Estimate;

/// How far the gene with the greatest effect moves at each stop, in ranges. The last takes all that matter to a bound.
const STOPS: [f64; 4] = [0.1, 0.3, 1.0, 100.0];
/// How far any gene may move for all targets together, in ranges. The first is as far as effects were measured.
const REACHES: [f64; 3] = [SPAN, 0.4, 1.0];
/// A loss that falls to this share of the result's shows that the search stopped short.
const CLEARLY_BETTER: f64 = 0.8;

/// What came of serving one missed target and ignoring the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetProbe {
    pub target: usize,
    /// The estimate nearest to its band.
    pub nearest: Estimate,
    /// Whether some stop may be in its band, or is beyond it.
    pub is_reached: bool,
    /// The targets that were pushed out of their bands on the way, or further out.
    pub harmed: Vec<usize>,
}

/// The targets with a band that validation showed to be missed.
pub fn missed(subject: &AnalysisContext) -> Vec<usize> {
    let is_missed = |&at: &usize| {
        let found = &subject.validated.targets[at];
        found.goal.is_none() && found.verdict == Verdict::Missed
    };
    (0..subject.validated.targets.len()).filter(is_missed).collect()
}

/// 1 if a target must rise to reach its band, -1 if it must fall.
pub fn way_in(subject: &AnalysisContext, target: usize) -> Option<f64> {
    Band::of(&subject.experiment.targets[target]).side(subject.validated(target).value?).map(|side| -side)
}

/// The episodes for each profile that is tried.
pub fn episodes(subject: &AnalysisContext) -> u64 {
    subject.allowance.for_conflicts(missed(subject).len() * (2 + STOPS.len()) + 1 + REACHES.len())
}

/// Moves the genes that act on one target further and further in its favour, and then tries its champion.
pub fn alone(subject: &AnalysisContext, effects: &[GeneEffect], target: usize) -> Result<TargetProbe, EvaluatorError> {
    let mut pursuit = TargetProbe { target, nearest: subject.validated(target), is_reached: false, harmed: Vec::new() };
    let Some(way) = way_in(subject, target) else { return Ok(pursuit) };
    let along = |heading: Vec<f64>| STOPS.map(|stop| heading.iter().map(|by| stop * by).collect());
    let champion = subject.champions[target].as_ref().map(|found| found.offset_from(subject.space, subject.genome));
    let offsets: Vec<Vec<f64>> = heading(effects, target, way).into_iter().flat_map(along).chain(champion).collect();
    let (base, stops) = visit(subject, &offsets, target + 1)?;

    let aim = &subject.experiment.targets[target];
    let band = Band::of(aim);
    let distance = |estimate: &Estimate| estimate.value.map_or(f64::INFINITY, |value| band.z(value));
    // Each stop that is surely nearer, with how far it has come.
    let mut gains = Vec::new();
    for stop in &stops {
        let (estimate, change) = (stop[target].estimate, stop[target].change_from(&base[target]));
        if aim.has_enough(&estimate) {
            pursuit.is_reached |=
                [estimate.low, estimate.high].into_iter().flatten().any(|end| band.side(end) != Some(-way));
        }
        if let (true, Some(by)) = (change.sure_sign() == Some(way), change.value) {
            gains.push((stop, by.abs()));
            if distance(&estimate) < distance(&pursuit.nearest) {
                pursuit.nearest = estimate;
            }
        }
    }
    // Far enough out everything breaks, so harm is read at the first stop that goes half of the way.
    let gap = (distance(&subject.validated(target)) - 1.0) * band.margin;
    let enough = gains.iter().fold(0.0, |most: f64, (_, gain)| most.max(*gain)).min(gap) / 2.0;
    if let Some((stop, _)) = gains.iter().find(|(_, gain)| *gain >= enough) {
        let is_harmed =
            |&other: &usize| other != target && is_pushed_out(subject, other, stop[other].change_from(&base[other]));
        pursuit.harmed = (0..base.len()).filter(is_harmed).collect();
    }
    Ok(pursuit)
}

/// Whether the targets together could do clearly better than the result: the effects point to a place nearby where
/// every band holds, or a place that they point to, near or far, turns out well.
pub fn together(subject: &AnalysisContext, effects: &[GeneEffect]) -> Result<bool, EvaluatorError> {
    let targets = &subject.experiment.targets;
    let validated: Vec<_> = (0..targets.len()).map(|at| subject.validated(at).value).collect();
    let promises = REACHES.map(|reach| PredictedStep::best_within(reach, subject, effects, &validated));
    let holds = |(target, value): (&Target, &Option<f64>)| value.is_some_and(|value| Band::of(target).holds(value));
    if targets.iter().zip(&promises[0].values).all(holds) && promises[0].values != validated {
        return Ok(true);
    }
    let (base, stops) = visit(subject, &promises.map(|promise| promise.offset), 0)?;
    let loss_at = |stop: &Vec<TargetValue>| {
        let value = |at: usize| Some(validated[at]? + stop[at].change_from(&base[at]).value.unwrap_or(0.0));
        band_loss(targets, &(0..targets.len()).map(value).collect::<Vec<_>>())
    };
    Ok(stops.iter().any(|stop| loss_at(stop) < CLEARLY_BETTER * band_loss(targets, &validated)))
}

/// For each gene, how far to move it for a target to go one way: at most 1, and in proportion to its effect. Effects
/// that are not measurable count only if there are no others.
fn heading(effects: &[GeneEffect], target: usize, way: f64) -> Option<Vec<f64>> {
    let on_target = || effects.iter().map(|effect| &effect.targets[target]);
    let any_measurable = on_target().any(|effect| effect.measurable);
    let changes =
        on_target().map(|effect| effect.change.value.filter(|_| effect.measurable || !any_measurable).unwrap_or(0.0));
    let greatest = changes.clone().fold(0.0, |most: f64, change| most.max(change.abs()));
    (greatest > 0.0).then(|| changes.map(|change| way * change / greatest).collect())
}

/// Plays the result, and the genome at each offset from it, on the `number`th run of episodes.
fn visit(
    subject: &AnalysisContext,
    offsets: &[Vec<f64>],
    number: usize,
) -> Result<(Vec<TargetValue>, Vec<Vec<TargetValue>>), EvaluatorError> {
    let here = subject.space.point(subject.genome);
    let at = |offset: &Vec<f64>| {
        subject.space.genome(&here.iter().zip(offset).map(|(here, by)| here + by).collect::<Vec<_>>())
    };
    let genomes: Vec<Genome> = [subject.genome.clone()].into_iter().chain(offsets.iter().map(at)).collect();
    let mut figures = subject.play(&genomes, AnalysisPart::Conflicts.episodes(number, episodes(subject)))?;
    Ok((figures.remove(0), figures))
}

fn is_pushed_out(subject: &AnalysisContext, target: usize, change: Estimate) -> bool {
    let (Some(value), Some(by), Some(sign)) = (subject.validated(target).value, change.value, change.sure_sign())
    else {
        return false;
    };
    let band = Band::of(&subject.experiment.targets[target]);
    band.side(value + by) == Some(sign) && band.z(value + by) > band.z(value)
}

/// An offset from the result, and the targets' values there if the measurable effects were straight lines.
struct PredictedStep {
    offset: Vec<f64>,
    values: Vec<Option<f64>>,
}

impl PredictedStep {
    /// The one of least loss with no gene moved further than `reach`, found by small steps along one gene at a time.
    fn best_within(reach: f64, subject: &AnalysisContext, effects: &[GeneEffect], validated: &[Option<f64>]) -> Self {
        const STEP: f64 = 0.005;
        const SWEEPS: usize = 300;
        let AnalysisContext { experiment, space, genome, .. } = subject;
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
