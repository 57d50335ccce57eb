//! The genes that the targets do not pin down: each is played at both ends of its range, with the others held still.

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::findings::UnpinnedGene;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::score::{Band, Goal, Target};
use crate::tuning::stats::Estimate;

/// Whether to look for any. A result that is outside a band has no room to spare.
pub fn is_sought(context: &AnalysisContext) -> bool {
    context.validated.is_inside()
}

/// The result, on the episodes that every end is measured on.
pub fn baseline(context: &AnalysisContext) -> Result<Vec<TargetValue>, EvaluatorError> {
    play(context, context.genome.clone())
}

/// `None` if the gene cannot cross half of its range, matters at either end, or is expected to.
pub fn measure(
    context: &AnalysisContext,
    gene: usize,
    baseline: &[TargetValue],
) -> Result<Option<UnpinnedGene>, EvaluatorError> {
    let AnalysisContext { experiment, space, genome, .. } = *context;
    let ends = [-1.0, 1.0].map(|share| space.nudged(genome, gene, share));
    let [from, to] = ends.each_ref().map(|end| space.values(end)[gene]);
    let [least, most] = experiment.genes[gene].bounds.ends();
    if from == to || to - from < (most - least) / 2.0 || context.skips(gene, |shortlist| &shortlist.ends) {
        return Ok(None);
    }
    for end in ends.into_iter().filter(|end| end != genome) {
        let values = play(context, end)?;
        if !experiment
            .targets
            .iter()
            .enumerate()
            .all(|(at, target)| still_holds(context, at, target, &values[at], &baseline[at]))
        {
            return Ok(None);
        }
    }
    Ok(Some(UnpinnedGene { gene: experiment.genes[gene].key.clone(), from, to }))
}

/// Whether the validated value stays in its band when it is shifted by the change, give or take the doubt about both. A
/// goal must not measurably suffer.
fn still_holds(
    context: &AnalysisContext,
    at: usize,
    target: &Target,
    value: &TargetValue,
    baseline: &TargetValue,
) -> bool {
    let change = value.change_from(baseline);
    let (Some([low, validated, high]), Some([_, by, most_by])) = (spread(context.validated(at)), spread(change)) else {
        return false;
    };
    match target.goal {
        Some(goal) => change.sure_sign() != Some(if goal == Goal::Maximize { -1.0 } else { 1.0 }),
        None => {
            // A change gets its whole interval. With none at all, that interval is only a floor, and half of it will do.
            let (error, [least, most]) = ((most_by - by) / if by == 0.0 { 2.0 } else { 1.0 }, target.limits());
            [by - libm::hypot(error, (validated - low) / 2.0), by + libm::hypot(error, (high - validated) / 2.0)]
                .into_iter()
                .all(|shift| Band::of(target).holds((validated + shift).clamp(least, most)))
        }
    }
}

fn spread(estimate: Estimate) -> Option<[f64; 3]> {
    Some([estimate.low?, estimate.value?, estimate.high?])
}

fn play(context: &AnalysisContext, genome: Genome) -> Result<Vec<TargetValue>, EvaluatorError> {
    let count = context.budget.for_ends(context.genome.len());
    Ok(context.play(&[genome], AnalysisPart::Ends.episodes(0, count))?.remove(0))
}
