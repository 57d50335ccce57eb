//! Playing an episode while a user's metrics follow it.

use super::evaluator::EvaluatorError;
use crate::tuning::registry::Registry;
use crate::tuning::score::CustomMetric;
use crate::world::{Episode, Frame, Outcome, Stage};

/// The most values that an error shows.
const MOST_SHOWN: usize = 8;

/// The episode's outcome, with the values of `metrics` in it.
pub fn play_measured(
    episode: Episode,
    stage: &Stage,
    step_rate: u32,
    registry: &Registry,
    metrics: &[CustomMetric],
) -> Result<Outcome, EvaluatorError> {
    let begin = |metric: &CustomMetric| {
        let missing = || format!("the metric `{}` is not in the experiment's registry", metric.name());
        registry.measure(metric, stage).ok_or_else(|| EvaluatorError::new(missing()))
    };
    let mut measures = metrics.iter().map(begin).collect::<Result<Vec<_>, _>>()?;
    let mut outcome = if measures.iter().any(|measure| measure.watches()) {
        episode.run(&mut |frame: &Frame| measures.iter_mut().for_each(|measure| measure.watch(frame)))
    } else {
        episode.run(&mut ())
    };
    for (metric, measure) in metrics.iter().zip(measures) {
        let values = measure.values(&outcome);
        let counts = metric.count(&values, step_rate).map_err(|rule| {
            let (name, intruder, level) = (metric.name(), &stage.intruder.name, &stage.level.name);
            let given =
                if values.len() > MOST_SHOWN { format!("{} values", values.len()) } else { format!("{values:?}") };
            EvaluatorError::new(format!("the metric `{name}` gave {given} for `{intruder}` on `{level}`, but {rule}"))
        })?;
        outcome.custom.push((metric.name().to_owned(), counts));
    }
    Ok(outcome)
}
