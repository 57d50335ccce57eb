//! What each gene's move from its starting value did, by ablation: the result is played with that one gene put back.

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::findings::{GeneMove, TargetEffect};
use crate::brain::Profile;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::score::Target;
use crate::tuning::stats::Estimate;

/// The most that an idle move may have changed a rate or `coverage`.
const IDLE_POINTS: f64 = 0.05;
/// The same for any other metric, as a share of its tuned value.
const IDLE_SHARE: f64 = 0.2;

pub fn moved(context: &AnalysisContext) -> Vec<usize> {
    context.experiment.moved_genes(&context.space.values(context.genome))
}

/// The result, on the episodes that every move is measured on.
pub fn baseline(context: &AnalysisContext) -> Result<Vec<TargetValue>, EvaluatorError> {
    play(context, context.profile())
}

/// Plays the result with one gene put back; `None` if no valid profile has it so.
pub fn measure(
    context: &AnalysisContext,
    gene: usize,
    baseline: &[TargetValue],
) -> Result<Option<GeneMove>, EvaluatorError> {
    let experiment = context.experiment;
    let Some((profile, others)) = put_back(context, gene) else { return Ok(None) };
    let skipped = context.skips(gene, |shortlist| &shortlist.moves);
    let without = (!skipped).then(|| play(context, profile)).transpose()?;
    let change = |at: usize| without.as_ref().map(|without| baseline[at].change_from(&without[at]));
    let effect = |(at, target)| TargetEffect::new(target, change(at).unwrap_or_default());
    let targets: Vec<_> = experiment.targets.iter().enumerate().map(effect).collect();
    let is_slight = |(at, effect): (usize, &TargetEffect)| {
        !effect.measurable && is_narrow(&experiment.targets[at], &effect.change, &baseline[at].estimate)
    };
    let key = |gene: usize| experiment.genes[gene].key.clone();
    Ok(Some(GeneMove {
        gene: key(gene),
        from: experiment.starting_value(gene),
        to: context.space.values(context.genome)[gene],
        idle: others.is_empty() && targets.iter().enumerate().all(is_slight),
        skipped,
        with: others.into_iter().map(key).collect(),
        targets,
    }))
}

/// Whether a change is surely small. An interval that holds 0 is not enough, since it may just have few episodes.
fn is_narrow(target: &Target, change: &Estimate, tuned: &Estimate) -> bool {
    let most = if target.metric.is_share() { IDLE_POINTS } else { IDLE_SHARE * tuned.value.unwrap_or(0.0).abs() };
    change.low.zip(change.high).is_some_and(|(low, high)| -most <= low && high <= most)
}

/// The tuned profile with a gene at its starting value, and the other genes that the orderings take back with it.
///
/// The result is not a genome, because a starting value may be off its gene's steps or outside its bounds.
fn put_back(context: &AnalysisContext, gene: usize) -> Option<(Profile, Vec<usize>)> {
    let tuned = context.profile();
    let without = |others: &[usize]| {
        let mut profile = tuned.clone();
        for &gene in others.iter().chain([&gene]) {
            profile.set(&context.experiment.genes[gene].key, context.experiment.starting_value(gene)).ok()?;
        }
        profile.validate().is_ok().then_some(profile)
    };
    if let Some(profile) = without(&[]) {
        return Some((profile, Vec::new()));
    }
    let mut others: Vec<usize> = moved(context).into_iter().filter(|&other| other != gene).collect();
    let but = |others: &[usize], at: usize| [&others[..at], &others[at + 1..]].concat();
    while let Some(at) = (0..others.len()).find(|&at| without(&but(&others, at)).is_some()) {
        others.remove(at);
    }
    Some((without(&others)?, others))
}

fn play(context: &AnalysisContext, profile: Profile) -> Result<Vec<TargetValue>, EvaluatorError> {
    let episodes = AnalysisPart::Moves.episodes(0, context.budget.for_moves(moved(context).len()));
    Ok(context.play_profiles(context.experiment, context.evaluator, &[profile], episodes)?.remove(0))
}
