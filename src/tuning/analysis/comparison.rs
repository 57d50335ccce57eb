//! Warnings that a search ended worse than it began, or that the genes changed no outcome.

use super::findings::{Warning, WarningCode};
use crate::tuning::evaluate::{Evaluation, Evaluator, EvaluatorError, Job, Purpose, Schedule, check_count};
use crate::tuning::experiment::Experiment;
use crate::tuning::genes::GeneSpace;
use crate::tuning::score::{Target, Verdict, loss};

/// With fewer comparisons, a game that does heed the profile could agree in all of them by chance.
const COMPARISONS: u64 = 100;

/// A warning if the loss rose measurably. A result that misses no band is good enough,
/// unless there is a goal to fall short of.
pub fn worse_than_start(targets: &[Target], before: &Evaluation, after: &Evaluation) -> Option<Warning> {
    let could_be_better = after.targets.iter().any(|target| target.goal.is_some() || target.verdict == Verdict::Missed);
    (could_be_better && is_measurably_worse(targets, before, after)).then(|| {
        let message = format!(
            "The result is worse than the starting profile: the loss rose from {:.2} to {:.2}.",
            before.loss, after.loss
        );
        let help = "Keep the starting profile, or tune again with a larger budget and with bounds that include its \
                    values.";
        Warning::new(WarningCode::WorseThanStart, message, help)
    })
}

/// Whether the loss rose by more than noise could account for.
pub fn is_measurably_worse(targets: &[Target], before: &Evaluation, after: &Evaluation) -> bool {
    after.loss - before.loss > libm::hypot(loss_error(targets, before, 1.0), loss_error(targets, after, -1.0))
}

/// A warning if the lowest genes and the highest give the same outcomes, with the episodes that it took to tell.
pub fn same_outcomes(
    experiment: &Experiment,
    space: &GeneSpace,
    evaluator: &dyn Evaluator,
) -> Result<(Option<Warning>, u64), EvaluatorError> {
    let schedule = Schedule::new(experiment, Purpose::Analysis);
    let profiles = [0.0, 1.0].map(|along| space.profile(&space.genome(&vec![along; experiment.genes.len()])));
    if schedule.pairings.is_empty() || profiles[0] == profiles[1] {
        return Ok((None, 0));
    }
    let each = COMPARISONS.div_ceil(schedule.pairings.len() as u64);
    let jobs: Vec<Job> =
        [0, 1].into_iter().flat_map(|profile| schedule.jobs(profile, 0..each)).map(|(.., job)| job).collect();
    let outcomes = check_count(evaluator.play(&profiles, &jobs)?, jobs.len())?;
    let (lowest, highest) = outcomes.split_at(jobs.len() / 2);
    let (player, help) = match evaluator.game() {
        Some(_) => (
            "game",
            "Check that the game gives its guards the `profile` or `export` of each `play` message, that it reads the \
             keys that are genes, and that its guards can meet the intruder.",
        ),
        None => ("simulator", "Check that the guards can meet the intruder, or add a gene that acts on them."),
    };
    let message = format!(
        "Different profiles gave the same outcome in the {player} on every seed, in {} comparisons.",
        lowest.len()
    );
    Ok(((lowest == highest).then(|| Warning::new(WarningCode::SameOutcomes, message, help)), jobs.len() as u64))
}

/// How far the loss could lie to one `side` (1 for above, -1 for below), from each target's interval in turn.
fn loss_error(targets: &[Target], evaluation: &Evaluation, side: f64) -> f64 {
    let values: Vec<_> = evaluation.targets.iter().map(|target| target.estimate.value).collect();
    let square = |at: usize| {
        let shift = |end: f64| {
            let mut values = values.clone();
            values[at] = Some(end);
            side * (loss(targets, &values) - evaluation.loss)
        };
        let estimate = &evaluation.targets[at].estimate;
        let most = [estimate.low, estimate.high].into_iter().flatten().map(shift).fold(0.0, f64::max);
        most * most
    };
    (0..values.len()).map(square).sum::<f64>().sqrt()
}
