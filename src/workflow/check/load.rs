//! Reading all that a check needs, before any episode is played.

use std::path::{Path, PathBuf};

use super::baseline::Baseline;
use super::names::experiment_names;
use super::options::CheckOptions;
use super::subject::CheckSubject;
use crate::input::{self, Diagnostic, ExperimentFile, Loaded, Overrides};
use crate::text::shell_word;
use crate::tuning::{Experiment, GateRecord};
use crate::world::SIM_VERSION;

/// The inputs of a check.
#[derive(Default)]
pub struct CheckInputs {
    /// Each experiment or tier, with its tuned profile.
    pub subjects: Vec<(CheckSubject, Experiment)>,
    /// A sentence for each that names its profile.
    pub profiles: Vec<String>,
    pub baseline: Option<Baseline>,
    /// Every file that the experiments read or name.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl CheckInputs {
    pub fn read(paths: &[PathBuf], options: &CheckOptions) -> Result<Self, Diagnostic> {
        let mut inputs =
            Self { baseline: options.baseline.as_deref().map(Baseline::read).transpose()?, ..Self::default() };
        let entries = inputs.baseline.iter().flat_map(|baseline| &baseline.entries);
        let names = experiment_names(paths, &entries.map(|entry| &*entry.subject.experiment).collect::<Vec<_>>())?;
        for (path, name) in paths.iter().zip(names) {
            inputs.add_experiment(path, &name, &options.overrides)?;
        }
        if let (Some(baseline), Some(tier)) = (&mut inputs.baseline, &options.overrides.tier) {
            // The other tiers were left out on purpose, and have not been removed.
            baseline.entries.retain(|entry| entry.subject.tier.as_ref().is_none_or(|its| its == tier));
        }
        if let Some(path) = &options.baseline {
            inputs.fit_baseline(path, options.rules.max_episodes)?;
        }
        if let Some(path) = &options.save_baseline {
            inputs.warn_of_dropped(path);
        }
        Ok(inputs)
    }

    pub fn record(&self, subject: &CheckSubject) -> Option<&GateRecord> {
        Some(&self.baseline.as_ref()?.entry(subject)?.record)
    }

    fn add_experiment(&mut self, path: &Path, name: &str, overrides: &Overrides) -> Result<(), Diagnostic> {
        let load = |tier: Option<String>| {
            let loaded = input::load_experiment(
                path,
                &Overrides { prefer_tuned: true, tier: tier.clone(), ..overrides.clone() },
            );
            Ok((CheckSubject { experiment: name.to_owned(), tier }, loaded?))
        };
        let (subject, whole) = load(overrides.tier.clone())?;
        let tiers = whole.value.experiment.tiers.iter().map(|tier| load(Some(tier.name.clone())));
        let tiers = tiers.collect::<Result<Vec<_>, Diagnostic>>()?;
        for (subject, Loaded { value, warnings, files }) in
            if tiers.is_empty() { vec![(subject, whole)] } else { tiers }
        {
            self.profiles.push(format!("{subject}: using {}", value.profile_name()));
            let ExperimentFile { experiment, start, tuned, is_tuned, .. } = value;
            if experiment.targets.is_empty() {
                let refusal = Diagnostic::new(format!("`{subject}` has no targets, so there is nothing to check"));
                return Err(refusal.in_file(path).help("add one under `targets`, or leave the experiment out"));
            }
            let untuned = tuned.as_ref().filter(|_| !is_tuned && overrides.profile.is_none()).map(|tuned| {
                let message = format!("there is no tuned profile {}, so the starting one is checked", tuned.display());
                Diagnostic::new(message).in_file(path).help("write it with `tune --apply`, and commit it")
            });
            for warning in warnings.into_iter().chain(untuned) {
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
            self.files.extend(files.into_iter().chain(start).chain(tuned));
            self.subjects.push((subject, experiment));
        }
        Ok(())
    }

    fn fit_baseline(&mut self, path: &Path, max_episodes: u64) -> Result<(), Diagnostic> {
        let Some(baseline) = &self.baseline else { return Ok(()) };
        if baseline.sim_version > SIM_VERSION {
            let message = format!(
                "the baseline is from simulation version {}, and this is version {SIM_VERSION}",
                baseline.sim_version
            );
            return Err(Diagnostic::new(message)
                .in_file(path)
                .help("update guardtune, or save the baseline with this one"));
        }
        if baseline.sim_version < SIM_VERSION {
            let message = format!(
                "the baseline is from simulation version {}, and this is version {SIM_VERSION}, so figures can shift \
                 though none of your files has changed",
                baseline.sim_version
            );
            let file = shell_word(&path.to_string_lossy());
            let help = format!("renew it: tune again if a target is missed, then check with `--save-baseline {file}`");
            self.warnings.push(Diagnostic::new(message).in_file(path).help(help));
        }
        for (subject, experiment) in &self.subjects {
            baseline.check_serves(subject, experiment)?;
            let pairs = self.record(subject).map(|record| record.episodes * experiment.levels.len() as u64);
            if let Some(pairs) = pairs.filter(|&pairs| 2 * pairs <= max_episodes) {
                let message = format!("the baseline of `{subject}` has only {pairs} episodes for each intruder");
                let help = "no more than those can be compared; to find smaller shifts, save it again with more";
                self.warnings.push(Diagnostic::new(message).in_file(path).help(help));
            }
            let ours = experiment.tuning.seed;
            if let Some(theirs) = self.record(subject).map(GateRecord::seed).filter(|&theirs| theirs != ours) {
                let message = format!(
                    "`{subject}` is played with the baseline's seed {theirs} and not {ours}, so that its episodes pair up"
                );
                let help = "to change the seed, use `--save-baseline` without `--baseline`";
                self.warnings.push(Diagnostic::new(message).in_file(path).help(help));
            }
        }
        Ok(())
    }

    /// A baseline is written whole, so one that is renewed from fewer experiments loses the rest.
    fn warn_of_dropped(&mut self, path: &Path) {
        let Some(Ok(old)) = path.is_file().then(|| Baseline::read(path)) else { return };
        let dropped = old.entries.iter().filter(|entry| self.subjects.iter().all(|(kept, _)| *kept != entry.subject));
        let dropped: Vec<_> = dropped.map(|entry| format!("`{}`", entry.subject)).collect();
        if !dropped.is_empty() {
            let warning =
                Diagnostic::new(format!("the new baseline will not hold {}", dropped.join(", "))).in_file(path);
            self.warnings.push(warning.help("to keep an experiment in it, list every one when you save it"));
        }
    }
}
