//! What has been chosen on the page: a profile with its sliders, a level and who plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::brain::Profile;
use crate::tuning::{Experiment, Gene};
use crate::workflow::play::project::{LoadedProject, allows_takedowns};
use crate::world::{BakedLevel, Intruder};

#[derive(Clone)]
pub struct PageSelection {
    pub project: Arc<LoadedProject>,
    pub choice: usize,
    pub level: usize,
    /// `None` for the person.
    pub intruder: Option<usize>,
    /// By choice, each profile that sliders have moved, so that switching away and back loses nothing.
    edited: BTreeMap<usize, Profile>,
}

impl PageSelection {
    pub fn new(project: Arc<LoadedProject>) -> Self {
        Self { choice: project.preferred, project, level: 0, intruder: None, edited: BTreeMap::new() }
    }

    pub fn experiment(&self) -> &Experiment {
        &self.project.choices[self.choice].experiment
    }

    pub fn profile(&self) -> &Profile {
        self.edited.get(&self.choice).unwrap_or(&self.experiment().profile)
    }

    pub fn baked(&self) -> &BakedLevel {
        &self.project.simulator.levels()[self.level]
    }

    /// Of all but the profile that decides how the level plays.
    pub fn digest(&self) -> &str {
        &self.project.digests[self.level]
    }

    pub fn simulated_intruder(&self) -> Option<&Intruder> {
        self.intruder.map(|index| &self.experiment().intruders[index])
    }

    /// Whether an episode would be the same under both.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.digest() == other.digest()
            && (self.profile(), self.simulated_intruder()) == (other.profile(), other.simulated_intruder())
            && self.experiment().tuning.seed == other.experiment().tuning.seed
    }

    pub fn choice_named(&self, name: &str) -> Option<usize> {
        self.project.choices.iter().position(|choice| choice.name == name)
    }

    pub fn level_named(&self, name: &str) -> Option<usize> {
        self.experiment().all_levels().position(|level| level.name == name)
    }

    pub fn intruder_named(&self, name: &str) -> Option<usize> {
        self.experiment().intruders.iter().position(|intruder| intruder.name == name)
    }

    /// The same choices and sliders by name, as far as a newer project allows them, and the sliders that it does not.
    pub fn moved_to(&self, project: Arc<LoadedProject>) -> (Self, Vec<String>) {
        let (mut moved, mut lost) = (Self::new(project), Vec::new());
        for (&index, profile) in &self.edited {
            let was = &self.project.choices[index];
            let sliders = was.experiment.genes.iter().filter_map(|Gene { key, .. }| {
                let value = profile.get(key).ok()?;
                (was.experiment.profile.get(key) != Ok(value)).then_some((key.as_str(), value))
            });
            let mut sliders: Vec<_> = sliders.collect();
            if let Some(choice) = moved.choice_named(&was.name) {
                moved.choice = choice;
                moved.set_genes(&mut sliders);
            }
            let name = |(key, _): (&str, f64)| {
                if index == self.choice { key.to_owned() } else { format!("{key} of {}", was.name) }
            };
            lost.extend(sliders.into_iter().map(name));
        }
        moved.choice = moved.choice_named(&self.project.choices[self.choice].name).unwrap_or(moved.project.preferred);
        moved.level = moved.level_named(&self.baked().level().name).unwrap_or(0);
        moved.intruder = self.simulated_intruder().and_then(|simulated| moved.intruder_named(&simulated.name));
        (moved, lost)
    }

    /// Moves what sliders it can, and leaves the others in the list. An ordering may let one go only after another.
    fn set_genes(&mut self, sliders: &mut Vec<(&str, f64)>) {
        while let Some(done) = sliders.iter().position(|&(key, value)| self.set_gene(key, value).is_ok()) {
            sliders.remove(done);
        }
    }

    /// Moves a slider, or says why it cannot go there.
    pub fn set_gene(&mut self, key: &str, value: f64) -> Result<(), String> {
        let gene = self.experiment().genes.iter().find(|gene| gene.key == key);
        let bounds = gene.ok_or_else(|| format!("`{key}` is not a gene of this experiment."))?.bounds;
        if !(bounds.min..=bounds.max).contains(&value) {
            return Err(format!("`{key}` goes from {} to {}.", bounds.min, bounds.max));
        }
        let mut profile = self.profile().clone();
        let checked = profile.set(key, value).and_then(|()| profile.validate());
        checked.map_err(|error| format!("{}: {}.", error.message, error.help))?;
        self.edited.insert(self.choice, profile);
        Ok(())
    }

    pub fn reset(&mut self) {
        self.edited.remove(&self.choice);
    }

    /// What the page's menus and sliders show.
    pub fn panel(&self) -> Value {
        let (experiment, profile) = (self.experiment(), self.profile());
        let genes = experiment.genes.iter().filter_map(|gene| {
            let (key, info) = (&gene.key, profile.describe(&gene.key).ok()?);
            let [value, saved] = [profile, &experiment.profile].map(|profile| profile.get(key).ok());
            Some(json!({
                "key": key, "bounds": gene.bounds, "unit": info.unit, "about": info.about, "value": value, "saved": saved,
            }))
        });
        json!({
            "profiles": self.project.choices.iter().map(|choice| &choice.name).collect::<Vec<_>>(),
            "profile": self.choice,
            "levels": experiment.all_levels().map(|level| &level.name).collect::<Vec<_>>(),
            "level": self.level,
            "first_holdout": experiment.levels.len(),
            "intruders": experiment.intruders.iter().map(|intruder| &intruder.name).collect::<Vec<_>>(),
            "intruder": self.intruder,
            "takedowns": allows_takedowns(experiment),
            "genes": genes.collect::<Vec<_>>(),
            "is_edited": *profile != experiment.profile,
        })
    }
}
