//! What a study can test of each run, besides its loss.

use crate::brain::NameError;
use crate::tuning::{Experiment, Metric, RunResult};

/// A figure of a run, from its validation unless it is a count of episodes.
#[derive(Debug, Clone, PartialEq)]
pub enum RunMeasure {
    Loss,
    /// The episodes that the search played.
    Episodes,
    /// The size of its change to the patrols.
    PatrolChange,
    /// The value of the target of this name.
    Target(String),
    /// A metric's rate or mean for one intruder, on one level or pooled over all but the holdouts.
    Metric {
        metric: Metric,
        intruder: String,
        level: Option<String>,
    },
}

impl RunMeasure {
    /// The measure that a name means in any of the experiments. A target's name wins over any other reading.
    pub(super) fn find<'a>(name: &str, experiments: impl Iterator<Item = &'a Experiment>) -> Result<Self, NameError> {
        let mut all = vec![Self::Episodes, Self::PatrolChange];
        for experiment in experiments {
            all.splice(..0, experiment.targets.iter().map(|target| Self::Target(target.name.clone())));
            let metrics = Metric::ALL.iter().copied().chain(experiment.custom_metrics());
            let names = || experiment.all_levels().flat_map(|level| [&level.name, &level.whole().name]);
            let levels = || [None].into_iter().chain(names().cloned().map(Some));
            for metric in
                metrics.filter(|metric| metric.has_intruder() && name.split('/').next() == Some(metric.name()))
            {
                for intruder in &experiment.intruders {
                    all.extend(levels().map(|level| Self::Metric { metric, intruder: intruder.name.clone(), level }));
                }
            }
        }
        all.into_iter().find(|measure| measure.name() == name).ok_or_else(|| {
            let help = "write `episodes`, `patrol_change`, a target's name, or METRIC/INTRUDER or METRIC/INTRUDER/LEVEL, such as \
                        `ghost_rate/cautious`; the loss is always tested";
            NameError::new(format!("the runs have no figure `{name}` to test"), help)
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Loss => "loss".to_owned(),
            Self::Episodes => "episodes".to_owned(),
            Self::PatrolChange => "patrol_change".to_owned(),
            Self::Target(name) => name.clone(),
            Self::Metric { metric, intruder, level: None } => format!("{metric}/{intruder}"),
            Self::Metric { metric, intruder, level: Some(level) } => format!("{metric}/{intruder}/{level}"),
        }
    }

    /// `None` if the run has no such figure, or no samples of it.
    pub fn of(&self, RunResult { after, tuning, patrols, .. }: &RunResult) -> Option<f64> {
        match self {
            Self::Loss => Some(after.loss),
            Self::Episodes => Some(tuning.episodes as f64),
            Self::PatrolChange => Some(patrols.as_ref()?.size),
            Self::Target(name) => after.targets.iter().find(|target| target.name == *name)?.estimate.value,
            Self::Metric { metric, intruder, level } => {
                let by_intruder = level.as_ref().map_or(Some(&after.intruders), |level| after.levels.get(level))?;
                by_intruder.get(intruder)?.get(metric)?.value
            }
        }
    }
}
