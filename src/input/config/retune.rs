//! What `tune --from` changes in an experiment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::profile::load_profile;
use super::yaml::Field;
use crate::brain::Profile;
use crate::input::source::{Diagnostic, Reader};
use crate::tuning::Experiment;

/// The result of an earlier run, which is to be adjusted.
#[derive(Debug, Clone)]
pub(crate) struct Retune {
    /// Its profile's file. Any patrols that it evolved are beside that.
    pub best: PathBuf,
    /// The genes of its result, and then those of each of its alternatives, with what to call them.
    pub answers: Vec<(String, BTreeMap<String, f64>)>,
    /// A game plays that whole profile. The simulator plays the experiment's own with those genes, so edits to it count.
    pub is_in_game: bool,
}

impl Retune {
    /// Gives the name of the answer whose genes it took, if it took any. That is the one that the `tuned` file holds, or
    /// with no such file the experiment's profile, or else the result. `set` has the keys that `--set` changed, which keep
    /// their values.
    pub(super) fn apply(
        &self,
        reader: &mut Reader,
        experiment: &mut Experiment,
        root: &Field,
        set: &[String],
        tuned: Option<&Path>,
    ) -> Result<Option<String>, Diagnostic> {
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
            return Ok(None);
        }
        let applied = tuned.and_then(|tuned| load_profile(tuned).ok()).map(|loaded| loaded.value);
        let (name, genes) = self.answer_in(applied.as_ref().unwrap_or(&experiment.profile));
        let earlier = |key: &str| genes.get(key).copied().filter(|_| set.iter().all(|own| own != key));
        experiment.tuning.retune();
        experiment.start_near(earlier);
        for gene in &experiment.genes {
            let (key, bounds) = (&gene.key, gene.bounds.min..=gene.bounds.max);
            if let Some(value) = earlier(key).filter(|value| !bounds.contains(value)) {
                let message = format!("`{key}` was {value} in {name}, and starts from its nearest bound");
                reader.warn(root.towards("genes").error(message).help("widen its bounds to start from that value"));
            }
        }
        Ok(Some(name.clone()))
    }

    /// The answer whose genes a profile has, or else the result.
    fn answer_in(&self, profile: &Profile) -> &(String, BTreeMap<String, f64>) {
        let is_held =
            |(_, genes): &&(_, BTreeMap<String, f64>)| genes.iter().all(|(key, &it)| profile.get(key) == Ok(it));
        self.answers.iter().find(is_held).unwrap_or(&self.answers[0])
    }
}
