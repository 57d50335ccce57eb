//! Warnings that a search ended worse than it began, or that a game ignored the profiles.

use super::findings::{Warning, WarningCode};
use crate::tuning::evaluate::Evaluation;
use crate::tuning::score::{Target, Verdict, loss};

/// A warning if the loss rose by more than noise could account for. A result that misses no band is good enough,
/// unless there is a goal to fall short of.
pub fn worse_than_start(targets: &[Target], before: &Evaluation, after: &Evaluation) -> Option<Warning> {
    let could_be_better = after.targets.iter().any(|target| target.goal.is_some() || target.verdict == Verdict::Missed);
    let noise = libm::hypot(loss_error(targets, before, 1.0), loss_error(targets, after, -1.0));
    (could_be_better && after.loss - before.loss > noise).then(|| {
        let message = format!(
            "The result is worse than the starting profile: the loss rose from {:.2} to {:.2}.",
            before.loss, after.loss
        );
        let help = "Keep the starting profile, or tune again with a larger budget and with bounds that include its \
                    values.";
        Warning::new(WarningCode::WorseThanStart, message, help)
    })
}

/// The warning for a game in which the profile changed none of `compared` episodes.
pub fn same_outcomes(compared: u64) -> Warning {
    let message =
        format!("Different profiles gave the same outcome in the game on every seed, in {compared} comparisons.");
    let help = "Check that the game gives its guards the `profile` or `export` of each `play` message, that it reads \
                the keys that are genes, and that its guards can meet the intruder.";
    Warning::new(WarningCode::SameOutcomes, message, help)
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
