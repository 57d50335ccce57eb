//! What tuning may change in where the guards stand and walk.

use std::collections::BTreeMap;

use serde::Serialize;

use super::definition::Experiment;
use crate::brain::{NameError, named_enum};
use crate::tuning::error::ExperimentError;
use crate::tuning::optimize::Optimizer;
use crate::world::{Level, Patrols, Placement};

named_enum! {
    /// A part of the designer's own patrols.
    pub enum PatrolPart as "part of a patrol" {
        Routes = "routes",
        Waits = "waits",
        Facing = "facing",
    }
}

/// The `patrols` section of an experiment.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PatrolSettings {
    pub evolve: Vec<PatrolPart>,
    /// Names, kinds or numbers of the guards to leave alone.
    pub keep: Vec<String>,
    /// The most guards of each kind that each level may gain.
    pub add: BTreeMap<String, usize>,
    /// Metres that a stop may lie from one that the designer drew for that guard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
}

impl PatrolSettings {
    /// Stands for the guards that have no kind, unless the profile has a kind of this name.
    pub const BASE: &str = "base";
    pub const MOST_ADDED: u32 = 20;

    /// The parts that may change in the guard at an index. Its network, or those that it keeps in step with, rule some out.
    pub fn parts(&self, level: &Level, index: usize) -> Vec<PatrolPart> {
        let guard = &level.guards[index];
        let is_free = |part: &PatrolPart| match part {
            PatrolPart::Routes => guard.algorithm.is_none() && guard.sync.is_none(),
            PatrolPart::Waits => guard.sync.is_none(),
            PatrolPart::Facing => true,
        };
        let is_kept = guard.follows.is_some() || self.keep.iter().any(|name| labels(guard, index).contains(name));
        self.evolve.iter().copied().filter(|part| !is_kept && is_free(part)).collect()
    }

    pub fn adds_any(&self) -> bool {
        self.add.values().any(|&most| most > 0)
    }
}

/// All that `keep` can call a guard.
fn labels(guard: &Placement, index: usize) -> Vec<String> {
    let kind = guard.kind.clone().unwrap_or(PatrolSettings::BASE.to_owned());
    guard.name.iter().cloned().chain([kind, (index + 1).to_string()]).collect()
}

impl Experiment {
    /// Its `patrols`, if they let anything change.
    pub(crate) fn evolving_patrols(&self) -> Option<&PatrolSettings> {
        self.patrols.as_ref().filter(|settings| settings.adds_any() || !settings.evolve.is_empty())
    }

    /// The same experiment with other patrols.
    pub(crate) fn placed(&self, patrols: &Patrols) -> Self {
        let [levels, holdout_levels] = [&self.levels, &self.holdout_levels].map(|levels| patrols.placed(levels));
        Self { levels, holdout_levels, ..self.clone() }
    }

    /// The kind that a name under `add` stands for.
    pub(crate) fn added_kind(&self, name: &str) -> Result<Option<String>, NameError> {
        let kinds = || self.profile.kinds.iter().map(|kind| kind.name.as_str());
        match kinds().find(|&kind| kind == name) {
            None if name != PatrolSettings::BASE => {
                Err(NameError::unknown("kind", name, kinds().chain([PatrolSettings::BASE])))
            }
            found => Ok(found.map(str::to_owned)),
        }
    }

    pub(super) fn check_patrols(&self) -> Result<(), ExperimentError> {
        let Some(settings) = &self.patrols else { return Ok(()) };
        for name in settings.add.keys() {
            self.added_kind(name).map_err(|it| ExperimentError::new(&["patrols", "add", name], it.message, it.help))?;
        }
        let guards = || Level::wholes(&self.levels).flat_map(|level| level.guards.iter().zip(0..));
        let mut known: Vec<String> = guards().flat_map(|(guard, index)| labels(guard, index)).collect();
        known.sort();
        known.dedup();
        match settings.keep.iter().find(|name| !known.contains(name)) {
            Some(name) => {
                let help = NameError::unknown("guard", name, known.iter().map(String::as_str)).help;
                let message = format!("no guard has `{name}` as its name, its kind or its number");
                Err(ExperimentError::new(&["patrols", "keep"], message, help))
            }
            None => Ok(()),
        }
    }

    /// Refuses `patrols` that a search could do nothing with.
    pub(in crate::tuning) fn check_evolving_patrols(&self) -> Result<(), ExperimentError> {
        let Some(settings) = self.evolving_patrols() else { return Ok(()) };
        let can_change = |level: &Level, index: usize| {
            let is_post = level.guards[index].is_post();
            settings.parts(level, index).iter().any(|&part| part != PatrolPart::Waits || !is_post)
        };
        let has_change = |level: &Level| (0..level.guards.len()).any(|index| can_change(level, index));
        if self.tuning.optimizer == Optimizer::Nsga2 {
            let help = "use the optimizer `ga`, which can pursue goals too, or remove `patrols`";
            Err(ExperimentError::new(&["patrols"], "`nsga2` cannot evolve patrols", help))
        } else if !settings.adds_any() && !Level::wholes(&self.levels).any(has_change) {
            let help = "keep fewer guards, list more under `evolve`, or allow a new one with `add: {base: 1}`";
            Err(ExperimentError::new(&["patrols"], "no guard has anything that `patrols` lets change", help))
        } else {
            Ok(())
        }
    }
}
