//! What has been chosen on the page: a profile with its sliders and its stops, a level and who plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::stops::{editable_patrols, edited};
use crate::brain::Profile;
use crate::input::{level_yaml, patrols_yaml, profile_yaml};
use crate::tuning::{Experiment, Gene};
use crate::workflow::play::event::StopEdit;
use crate::workflow::play::project::{LoadedProject, PlayedLevels};
use crate::workflow::play::writer::FileToWrite;
use crate::world::{BakedLevel, Intruder, Level, Patrols};

#[derive(Clone)]
pub struct PageSelection {
    pub project: Arc<LoadedProject>,
    pub choice: usize,
    pub level: usize,
    /// `None` for the person.
    pub intruder: Option<usize>,
    /// By choice, each profile that sliders have moved, so that switching away and back loses nothing.
    edited: BTreeMap<usize, Profile>,
    /// The same for the levels whose stops have been edited.
    placed: BTreeMap<usize, Arc<PlayedLevels>>,
}

impl PageSelection {
    pub fn new(project: Arc<LoadedProject>) -> Self {
        Self {
            choice: project.preferred,
            project,
            level: 0,
            intruder: None,
            edited: BTreeMap::new(),
            placed: BTreeMap::new(),
        }
    }

    pub fn experiment(&self) -> &Experiment {
        &self.played().experiment
    }

    pub fn played(&self) -> &Arc<PlayedLevels> {
        self.placed.get(&self.choice).unwrap_or(&self.project.played[self.choice])
    }

    pub fn profile(&self) -> &Profile {
        self.edited.get(&self.choice).unwrap_or(&self.experiment().profile)
    }

    pub fn baked(&self) -> &BakedLevel {
        &self.played().simulator.levels()[self.level]
    }

    /// Of all but the profile that decides how the level plays.
    pub fn digest(&self) -> &str {
        &self.played().digests[self.level]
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

    /// The same choices and sliders by name, as far as a newer project allows them, and the changes that it does not.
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
        for (&index, placed) in &self.placed {
            let was = &self.project.choices[index];
            let is_unchanged =
                |&choice: &usize| moved.project.choices[choice].experiment.all_levels().eq(was.experiment.all_levels());
            match moved.choice_named(&was.name).filter(is_unchanged) {
                Some(choice) => {
                    moved.choice = choice;
                    moved.place(&Patrols::between(&all_levels(&was.experiment), &all_levels(&placed.experiment)));
                }
                None => lost.push(format!("the stops of {}", was.name)),
            }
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
        self.placed.remove(&self.choice);
    }

    /// Edits a stop of a guard on the present level, or says why it cannot.
    pub fn edit_stop(&mut self, guard: usize, stop: usize, edit: StopEdit) -> Result<(), &'static str> {
        edited(self.baked(), guard, stop, edit).map(|guard| self.place(&Patrols(vec![guard])))
    }

    fn place(&mut self, patrols: &Patrols) {
        let placed = PlayedLevels::new(self.experiment().placed(patrols), &self.played().simulator);
        self.placed.insert(self.choice, placed.into());
    }

    /// The profile as it is now, with its patrols and whole levels where those are not the designer's.
    pub fn file(&self) -> FileToWrite {
        let (choice, levels) = (&self.project.choices[self.choice], all_levels(self.experiment()));
        let patrols = Patrols::between(&choice.drawn_levels, &levels);
        let is_changed = |level: &&Level| patrols.on_level(&level.name).next().is_some();
        FileToWrite::Profile {
            text: profile_yaml(self.profile()),
            tier: choice.tier.clone(),
            patrols: patrols_yaml(Level::wholes(&choice.drawn_levels).filter(is_changed), &patrols, None),
            levels: Level::wholes(&levels).filter(is_changed).map(level_yaml).collect(),
        }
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
            "takedowns": experiment.allows_takedowns(),
            "genes": genes.collect::<Vec<_>>(),
            "patrols": editable_patrols(self.baked()),
            "is_edited": *profile != experiment.profile || self.played().digests != self.project.played[self.choice].digests,
        })
    }
}

fn all_levels(experiment: &Experiment) -> Vec<Level> {
    experiment.all_levels().cloned().collect()
}
