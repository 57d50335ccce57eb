//! What each gene's move from its starting value did.

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::findings::{GeneMove, TargetEffect};
use crate::brain::Profile;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::Target;
use crate::tuning::stats::Estimate;

/// The most that an idle move may have changed a rate or `coverage`.
const IDLE_POINTS: f64 = 0.05;
/// The same for any other metric, as a share of its tuned value.
const IDLE_SHARE: f64 = 0.2;

/// The genes whose tuned value is not the starting profile's. A tier's search starts elsewhere, but is reported from there.
pub fn moved(subject: &AnalysisContext) -> Vec<usize> {
    let tuned = subject.space.values(subject.genome);
    (0..tuned.len()).filter(|&gene| tuned[gene] != starting_value(subject.experiment, gene)).collect()
}

/// The result, on the episodes that every move is measured on.
pub fn baseline(subject: &AnalysisContext) -> Result<Vec<TargetValue>, EvaluatorError> {
    play(subject, subject.space.profile(subject.genome))
}

/// Plays the result with one gene put back; `None` if no valid profile has it so.
pub fn measure(
    subject: &AnalysisContext,
    gene: usize,
    baseline: &[TargetValue],
) -> Result<Option<GeneMove>, EvaluatorError> {
    let experiment = subject.experiment;
    let Some((profile, others)) = put_back(subject, gene) else { return Ok(None) };
    let without = play(subject, profile)?;
    let effect = |(target, (tuned, without)): (&Target, (&TargetValue, &TargetValue))| {
        let change = tuned.change_from(without);
        TargetEffect { name: target.name.clone(), measurable: change.sure_sign().is_some(), change }
    };
    let targets: Vec<_> = experiment.targets.iter().zip(baseline.iter().zip(&without)).map(effect).collect();
    let is_slight = |(at, effect): (usize, &TargetEffect)| {
        !effect.measurable && is_narrow(&experiment.targets[at], &effect.change, &baseline[at].estimate)
    };
    let key = |gene: usize| experiment.genes[gene].key.clone();
    Ok(Some(GeneMove {
        gene: key(gene),
        from: starting_value(experiment, gene),
        to: subject.space.values(subject.genome)[gene],
        idle: others.is_empty() && targets.iter().enumerate().all(is_slight),
        with: others.into_iter().map(key).collect(),
        targets,
    }))
}

/// A wide interval that holds 0 shows only that the episodes were few.
fn is_narrow(target: &Target, change: &Estimate, tuned: &Estimate) -> bool {
    let most = if target.metric.is_share() { IDLE_POINTS } else { IDLE_SHARE * tuned.value.unwrap_or(0.0) };
    change.low.zip(change.high).is_some_and(|(low, high)| -most <= low && high <= most)
}

/// The tuned profile with a gene at its starting value, and the other genes that the orderings take back with it.
///
/// It is no genome, since a starting value may be off its gene's steps or outside its bounds.
fn put_back(subject: &AnalysisContext, gene: usize) -> Option<(Profile, Vec<usize>)> {
    let tuned = subject.space.profile(subject.genome);
    let without = |others: &[usize]| {
        let mut profile = tuned.clone();
        for &gene in others.iter().chain([&gene]) {
            profile.set(&subject.experiment.genes[gene].key, starting_value(subject.experiment, gene)).ok()?;
        }
        profile.validate().is_ok().then_some(profile)
    };
    if let Some(profile) = without(&[]) {
        return Some((profile, Vec::new()));
    }
    let mut others: Vec<usize> = moved(subject).into_iter().filter(|&other| other != gene).collect();
    let but = |others: &[usize], at: usize| [&others[..at], &others[at + 1..]].concat();
    while let Some(at) = (0..others.len()).find(|&at| without(&but(&others, at)).is_some()) {
        others.remove(at);
    }
    Some((without(&others)?, others))
}

fn play(subject: &AnalysisContext, profile: Profile) -> Result<Vec<TargetValue>, EvaluatorError> {
    let episodes = AnalysisPart::Moves.episodes(0, subject.allowance.for_moves(1 + moved(subject).len()));
    Ok(subject.play_profiles(subject.experiment, subject.evaluator, &[profile], episodes)?.remove(0))
}

fn starting_value(experiment: &Experiment, gene: usize) -> f64 {
    experiment.profile.get(&experiment.genes[gene].key).expect("a gene's key was checked when the space was made")
}
