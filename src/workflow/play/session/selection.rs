//! What has been chosen on the page: a profile with its sliders, a level and who plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::brain::Profile;
use crate::tuning::Experiment;
use crate::workflow::play::shelf::{Shelf, allows_takedowns};
use crate::world::{BakedLevel, Intruder};

#[derive(Clone)]
pub struct Selection {
    pub shelf: Arc<Shelf>,
    pub choice: usize,
    pub level: usize,
    /// `None` for the person.
    pub intruder: Option<usize>,
    /// By choice, each profile that sliders have moved, so that switching away and back loses nothing.
    edited: BTreeMap<usize, Profile>,
}

impl Selection {
    pub fn new(shelf: Arc<Shelf>) -> Self {
        Self { choice: shelf.preferred, shelf, level: 0, intruder: None, edited: BTreeMap::new() }
    }

    pub fn experiment(&self) -> &Experiment {
        &self.shelf.choices[self.choice].experiment
    }

    pub fn profile(&self) -> &Profile {
        self.edited.get(&self.choice).unwrap_or(&self.experiment().profile)
    }

    pub fn baked(&self) -> &BakedLevel {
        &self.shelf.simulator.levels()[self.level]
    }

    /// Of all but the profile that decides how the level plays.
    pub fn digest(&self) -> [u8; 32] {
        self.shelf.digests[self.level]
    }

    pub fn bot(&self) -> Option<&Intruder> {
        self.intruder.map(|index| &self.experiment().intruders[index])
    }

    /// Whether an episode would be the same under both.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.digest() == other.digest()
            && (self.profile(), self.bot()) == (other.profile(), other.bot())
            && self.experiment().tuning.seed == other.experiment().tuning.seed
    }

    pub fn choice_named(&self, name: &str) -> Option<usize> {
        self.shelf.choices.iter().position(|choice| choice.name == name)
    }

    pub fn level_named(&self, name: &str) -> Option<usize> {
        self.experiment().all_levels().position(|level| level.name == name)
    }

    pub fn intruder_named(&self, name: &str) -> Option<usize> {
        self.experiment().intruders.iter().position(|intruder| intruder.name == name)
    }

    /// The same choices by name, as far as a newer shelf has them. Sliders stay where a profile is as it was.
    pub fn moved_to(&self, shelf: Arc<Shelf>) -> Self {
        let mut moved = Self::new(shelf);
        moved.choice = moved.choice_named(&self.shelf.choices[self.choice].name).unwrap_or(moved.choice);
        moved.level = moved.level_named(&self.baked().level().name).unwrap_or(0);
        moved.intruder = self.bot().and_then(|bot| moved.intruder_named(&bot.name));
        for (&index, profile) in &self.edited {
            let was = &self.shelf.choices[index];
            let is_unchanged = |&index: &usize| {
                let now = &moved.shelf.choices[index].experiment;
                (&now.profile, &now.genes) == (&was.experiment.profile, &was.experiment.genes)
            };
            if let Some(index) = moved.choice_named(&was.name).filter(is_unchanged) {
                moved.edited.insert(index, profile.clone());
            }
        }
        moved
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
            "profiles": self.shelf.choices.iter().map(|choice| &choice.name).collect::<Vec<_>>(),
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
