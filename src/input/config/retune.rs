//! What `tune --from` changes in an experiment.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::yaml::Field;
use crate::input::source::Diagnostic;
use crate::tuning::Experiment;

/// The result of an earlier run, which is to be adjusted.
#[derive(Debug, Clone)]
pub(crate) struct Retune {
    /// Its profile's file. Any patrols that it evolved are beside that.
    pub best: PathBuf,
    pub genes: BTreeMap<String, f64>,
    /// A game plays that whole profile. The simulator plays the experiment's own with those genes, so edits to it count.
    pub is_in_game: bool,
}

impl Retune {
    /// `set` has the keys that `--set` changed, which keep their values.
    pub(super) fn apply(&self, experiment: &mut Experiment, root: &Field, set: &[String]) -> Result<(), Diagnostic> {
        if !experiment.tiers.is_empty() {
            let tiers: Vec<_> = experiment.profile_tiers().flatten().collect();
            let refusal = root.towards("tiers").error("`--from` refines one profile, and the experiment has tiers");
            return Err(refusal.help(format!("add `--tier` with one of: {}", tiers.join(", "))));
        }
        if experiment.genes.is_empty() && experiment.patrols.is_some() {
            let refusal =
                root.towards("patrols").error("`--from` keeps a run's patrols, and there are no genes to adjust");
            return Err(refusal.help("leave out `--from` to evolve the patrols again"));
        }
        // So few episodes could not tell one placement from another.
        experiment.patrols.iter_mut().for_each(|settings| *settings = Default::default());
        if self.is_in_game {
            experiment.tuning.touch_up(experiment.all_levels().count() * experiment.intruders.len());
        } else {
            experiment.tuning.retune();
            experiment.start_near(|key| self.genes.get(key).copied().filter(|_| set.iter().all(|own| own != key)));
        }
        Ok(())
    }
}
