//! The profiles that a page can switch between, and the levels that they play on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::input::{self, Diagnostic, ExperimentFile, Overrides, applied_patrols, tier_path, to_value};
use crate::store::file::names_in;
use crate::text::sha256;
use crate::tuning::{Experiment, Simulator};
use crate::world::Level;

/// The most profiles of earlier servers that are offered. Each costs a reading of the experiment.
const MOST_EARLIER: usize = 5;

/// A profile that a page saved.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedProfile {
    pub path: PathBuf,
    /// The tier whose targets it was under.
    pub tier: Option<String>,
}

impl SavedProfile {
    /// The latest of those in a folder, oldest first.
    pub fn find_in(folder: &Path) -> Vec<Self> {
        let numbered = |name: &String| {
            Some((name.strip_prefix("profile-")?.strip_suffix(".yaml")?.parse::<u64>().ok()?, folder.join(name)))
        };
        let mut found: Vec<_> = names_in(folder).iter().filter_map(numbered).collect();
        found.sort();
        found.drain(found.len().saturating_sub(MOST_EARLIER)..).map(|(_, path)| Self { path, tier: None }).collect()
    }
}

/// One profile, with the targets that it is judged by.
#[derive(Debug, PartialEq)]
pub struct ProfileChoice {
    pub name: String,
    pub tier: Option<String>,
    /// Which files it was read from, in words.
    pub source: String,
    pub experiment: Experiment,
    /// All its levels as the designer drew them, whatever patrols came with it.
    pub drawn_levels: Vec<Level>,
}

/// A choice's experiment with some patrols, ready to be played.
pub struct PlayedLevels {
    pub experiment: Experiment,
    pub simulator: Simulator,
    /// For each level, a digest of all but the profile that decides how it plays.
    pub digests: Vec<String>,
}

impl PlayedLevels {
    /// `maps` is a simulator of the same maps.
    pub fn new(experiment: Experiment, maps: &Simulator) -> Self {
        let (player, sim, takedowns) = (&experiment.player, &experiment.sim, experiment.allows_takedowns());
        let digest =
            |level| conditions_digest([to_value(level), to_value(player), to_value(sim), takedowns.into()].each_ref());
        Self {
            simulator: maps.on_same_maps(&experiment),
            digests: experiment.all_levels().map(digest).collect(),
            experiment,
        }
    }
}

/// Of a level, the player's controls, the clock, and whether there are takedowns, each as a trace's header has it.
pub fn conditions_digest(parts: [&Value; 4]) -> String {
    sha256(serde_json::to_vec(&parts).expect("every key is text"))
}

/// All that was read from the experiment's files at one time.
pub struct LoadedProject {
    /// At least one. They differ only in profile, patrols and targets.
    pub choices: Vec<ProfileChoice>,
    /// The choice that the other commands would use.
    pub preferred: usize,
    /// How many saved profiles it was asked to offer.
    pub saves: usize,
    /// One for each choice.
    pub played: Vec<Arc<PlayedLevels>>,
    pub warnings: Vec<Diagnostic>,
    /// The files that were read, and the tuned profiles that would be if they existed.
    pub files: Vec<PathBuf>,
}

impl LoadedProject {
    pub fn load(path: &Path, overrides: &Overrides, saved: &[SavedProfile]) -> Result<Self, Diagnostic> {
        let mut draft = PartialProject { path, choices: Vec::new(), warnings: Vec::new(), files: Vec::new() };
        let own = Overrides { profile: None, prefer_tuned: false, ..overrides.clone() };
        let preferred = if let Some(file) = &overrides.profile {
            draft.add(&file.file_name().unwrap_or_default().to_string_lossy(), overrides)?;
            // `--profile` is the way round a profile that no longer fits, so such a one must not stand in its way.
            if let Err(error) = draft.add_own(&own) {
                draft.warnings.push(error);
            }
            0
        } else {
            draft.add_own(&own)?
        };
        saved.iter().for_each(|saved| draft.add_saved(saved, &own));
        Ok(draft.finish(preferred, saved.len()))
    }
}

struct PartialProject<'a> {
    path: &'a Path,
    choices: Vec<ProfileChoice>,
    warnings: Vec<Diagnostic>,
    files: Vec<PathBuf>,
}

impl PartialProject<'_> {
    /// Adds the profiles that the experiment names, and gives the index of the first that is tuned, or else the start's.
    fn add_own(&mut self, overrides: &Overrides) -> Result<usize, Diagnostic> {
        let start = self.choices.len();
        let ExperimentFile { tuned, level_files, experiment, .. } = self.add("start", overrides)?;
        let tiers = experiment.profile_tiers().map(|tier| tier.map(str::to_owned));
        let mut preferred = None;
        for tier in tiers.collect::<Vec<_>>() {
            let file = tuned.as_ref().map(|tuned| tier_path(tuned, tier.as_deref()));
            let applied =
                |level: &PathBuf| applied_patrols(level, self.path, tier.as_deref().or(overrides.tier.as_deref()));
            let patrols = level_files.iter().map(applied).filter(|_| experiment.patrols.is_some());
            let files: Vec<PathBuf> = file.into_iter().chain(patrols).collect();
            let is_tuned = files.iter().any(|file| file.exists());
            self.files.extend(files);
            let name = match (tier.as_ref().or(overrides.tier.as_ref()), is_tuned) {
                (None, true) => "tuned".to_owned(),
                (Some(tier), true) => format!("tuned: {tier}"),
                (Some(name), false) if tier.is_some() => format!("{name}, not yet tuned"),
                (_, false) => continue,
            };
            preferred = preferred.or(is_tuned.then_some(self.choices.len()));
            let tier = tier.or(overrides.tier.clone());
            self.add(&name, &Overrides { prefer_tuned: true, tier, ..overrides.clone() })?;
        }
        Ok(preferred.unwrap_or(start))
    }

    /// A saved profile is offered as it was saved, so without `--set`. One that no longer fits stands in nobody's way.
    fn add_saved(&mut self, SavedProfile { path, tier }: &SavedProfile, overrides: &Overrides) {
        self.files.push(path.clone());
        let tier = tier.clone().or(overrides.tier.clone());
        let overrides = Overrides { profile: Some(path.clone()), set: Vec::new(), tier, ..overrides.clone() };
        let name = format!("saved: {}", path.file_name().unwrap_or_default().to_string_lossy());
        if let Some(Err(error)) = path.exists().then(|| self.add(&name, &overrides)) {
            self.warnings.push(error.help(format!("{} is left out of the menu until it fits again", path.display())));
        }
    }

    fn add(&mut self, name: &str, overrides: &Overrides) -> Result<ExperimentFile, Diagnostic> {
        let loaded = input::load_experiment(self.path, overrides)?;
        self.files.extend(loaded.files);
        for warning in loaded.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        let is_taken = self.choices.iter().any(|choice| choice.name == name);
        let name = if is_taken { format!("{name} (the experiment's)") } else { name.to_owned() };
        let source = loaded.value.profile_name();
        self.choices.push(ProfileChoice {
            name,
            tier: overrides.tier.clone(),
            source,
            experiment: loaded.value.experiment.clone(),
            drawn_levels: loaded.value.drawn_levels.clone(),
        });
        Ok(loaded.value)
    }

    fn finish(self, preferred: usize, saves: usize) -> LoadedProject {
        let Self { choices, warnings, mut files, .. } = self;
        files.sort();
        files.dedup();
        let maps = Simulator::new(&choices[0].experiment);
        let played = choices.iter().map(|choice| PlayedLevels::new(choice.experiment.clone(), &maps).into()).collect();
        LoadedProject { choices, preferred, saves, played, warnings, files }
    }
}
