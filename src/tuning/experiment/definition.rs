//! An experiment, and the checks that it must pass.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::patrols::PatrolSettings;
use super::settings::Tuning;
use crate::brain::{NameError, Profile, ProfileError, index_of, split_level};
use crate::tuning::error::ExperimentError;
use crate::tuning::genes::{Bounds, Gene, GeneSpace};
use crate::tuning::registry::Registry;
use crate::tuning::score::{Metric, Target};
use crate::world::{Intruder, Level, Player, Sim};

/// One step of a difficulty ladder, which gets a profile of its own.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Tier {
    /// Letters, digits, `-` and `_`, so that it can be part of a file's name.
    pub name: String,
    /// What is asked of it, besides the experiment's own targets.
    pub targets: Vec<Target>,
}

/// What to tune, where, against whom, and towards what. Two that serialise alike give the same results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Experiment {
    /// Where tuning starts.
    pub profile: Profile,
    /// The levels that targets are measured on. One with checkpoints is here as its sections, named `NAME/1` and so on.
    pub levels: Vec<Level>,
    /// Levels that are reported and never trained on.
    pub holdout_levels: Vec<Level>,
    /// What the player can do.
    pub player: Player,
    /// Who stands in for the player.
    #[serde(serialize_with = "intruders_by_name")]
    pub intruders: Vec<Intruder>,
    /// What may change, with patterns expanded.
    pub genes: Vec<Gene>,
    /// What may change in where the guards stand and walk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) patrols: Option<PatrolSettings>,
    /// What is asked for, with `each` expanded.
    pub targets: Vec<Target>,
    /// The ladder, from one end to the other; empty for a single profile.
    pub(crate) tiers: Vec<Tier>,
    /// How episodes are played.
    pub sim: Sim,
    /// How the search is run.
    pub tuning: Tuning,
    /// The code behind its custom metrics, and all that its files may name.
    #[serde(skip)]
    pub registry: Registry,
}

impl Experiment {
    /// The key of each gene.
    pub(crate) fn gene_keys(&self) -> Vec<String> {
        self.genes.iter().map(|gene| gene.key.clone()).collect()
    }

    /// A gene's value in the starting profile.
    pub(in crate::tuning) fn starting_value(&self, gene: usize) -> f64 {
        self.profile.get(&self.genes[gene].key).expect("a gene's key was checked when the space was made")
    }

    /// Every gene's value in the starting profile.
    pub(in crate::tuning) fn starting_values(&self) -> Vec<f64> {
        (0..self.genes.len()).map(|gene| self.starting_value(gene)).collect()
    }

    /// The genes whose `values` differ from the starting profile's, even for a tier whose search began elsewhere.
    pub(in crate::tuning) fn moved_genes(&self, values: &[f64]) -> Vec<usize> {
        (0..values.len()).filter(|&gene| values[gene] != self.starting_value(gene)).collect()
    }

    /// Starts each gene that has a `value` from that, or as near to it as the bounds and the orderings allow.
    pub(crate) fn start_near(&mut self, value: impl Fn(&str) -> Option<f64>) {
        let space = GeneSpace::new(&self.profile, &self.genes).expect("the genes were checked");
        let values = self.genes.iter().zip(self.starting_values()).map(|(gene, own)| value(&gene.key).unwrap_or(own));
        self.profile = space.profile(&space.genome_near(&values.collect::<Vec<_>>()));
    }

    /// The starting profile with the genes' values that a result holds. Fails if they are another experiment's.
    pub(in crate::tuning) fn profile_with(&self, values: &BTreeMap<String, f64>) -> Result<Profile, ProfileError> {
        let mut profile = self.profile.clone();
        // In the order of the genes, which is that in which a kind's keys come to be listed.
        let mut values: Vec<_> = values.iter().collect();
        values.sort_by_key(|(key, _)| self.genes.iter().position(|gene| gene.key == **key));
        values.into_iter().try_for_each(|(key, &value)| profile.set(key, value))?;
        Ok(profile)
    }

    /// An experiment with the standard intruders and settings, and no genes or targets yet.
    pub(crate) fn new(profile: Profile, levels: Vec<Level>) -> Self {
        Self {
            profile,
            levels: levels.into_iter().flat_map(Level::into_sections).collect(),
            holdout_levels: Vec::new(),
            player: Player::default(),
            intruders: Intruder::standard(),
            genes: Vec::new(),
            patrols: None,
            targets: Vec::new(),
            tiers: Vec::new(),
            sim: Sim::default(),
            tuning: Tuning::default(),
            registry: Registry::default(),
        }
    }

    /// The levels, then the holdout levels. A level's index counts along this list.
    pub fn all_levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().chain(&self.holdout_levels)
    }

    /// Whether a level may have numbers of its own in the profile.
    pub(in crate::tuning) fn varies_by_level(&self) -> bool {
        !self.profile.levels.is_empty() || self.genes.iter().any(|gene| split_level(&gene.key).is_some())
    }

    /// The custom metrics that any target is set on, in order of name. No others are measured.
    pub(crate) fn custom_metrics(&self) -> Vec<Metric> {
        let targets = self.targets.iter().chain(self.tiers.iter().flat_map(|tier| &tier.targets));
        let metrics = targets.map(|target| target.metric).filter(|metric| metric.is_custom());
        metrics.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Makes a gene of a key, or of every key that matches a pattern with `*` in it.
    ///
    /// A pattern leaves existing genes alone and a plain key replaces one, so the plain key wins in either order.
    pub(crate) fn add_genes(&mut self, pattern: &str, bounds: Bounds) -> Result<(), ExperimentError> {
        let unusable = |error: ProfileError| ExperimentError::new(&["genes", pattern], error.message, error.help);
        for key in self.profile.matching(pattern).map_err(unusable)? {
            bounds.check(pattern, &self.profile.describe(&key).map_err(unusable)?)?;
            match self.genes.iter_mut().find(|gene| gene.key == key) {
                Some(gene) if key == pattern => gene.bounds = bounds,
                Some(_) => {}
                None => self.genes.push(Gene { key, bounds }),
            }
        }
        Ok(())
    }

    /// Replaces a gene by one for each level, but for a level that already has its own.
    pub(crate) fn vary_by_level(&mut self, key: &str) -> Result<(), ExperimentError> {
        let refuse =
            |message: String, help: &str| Err(ExperimentError::new(&["genes", key, "per_level"], message, help));
        let Some(at) = self.genes.iter().position(|gene| gene.key == key && split_level(key).is_none()) else {
            return refuse(
                format!("`{key}` is already for one level"),
                "remove `per_level`, or the level from the key",
            );
        };
        let names = || Level::wholes(&self.levels).map(|level| &level.name);
        if let Some(name) = names().find(|name| name.contains(['.', '*'])) {
            let help = "its name becomes part of a dotted key, so give it a `name:` with no `.` or `*`";
            return refuse(format!("level `{name}` cannot have values of its own"), help);
        }
        let own = names().map(|name| Gene { key: format!("levels.{name}.{key}"), bounds: self.genes[at].bounds });
        let own: Vec<Gene> = own.filter(|own| self.genes.iter().all(|gene| gene.key != own.key)).collect();
        self.genes.splice(at..=at, own);
        Ok(())
    }

    /// Checks the profile, names, genes, targets, tiers and search settings, and that the bounds allow the orderings.
    pub(crate) fn validate(&self) -> Result<(), ExperimentError> {
        self.profile.validate().map_err(|error| ExperimentError::new(&["profile"], error.message, error.help))?;
        check_names("levels", "level", self.levels.iter().map(|level| &level.name))?;
        check_names("holdout_levels", "level", self.all_levels().map(|level| &level.name))?;
        check_names("intruders", "intruder", self.intruders.iter().map(|intruder| &intruder.name))?;
        self.check_level_names()?;
        GeneSpace::new(&self.profile, &self.genes)?;
        for (at, target) in self.targets.iter().enumerate() {
            self.check_target(target, &self.targets[..at])?;
        }
        self.check_patrols()?;
        self.check_tiers()?;
        self.tuning.check()
    }

    /// One value for each gene, moved onto its bounds, steps and orderings as the search moves its own candidates.
    pub fn snap(&self, values: &[f64]) -> Result<Vec<f64>, ExperimentError> {
        if values.len() != self.genes.len() || !values.iter().all(|value| value.is_finite()) {
            let message = format!("expected {} finite numbers, one for each gene, got {values:?}", self.genes.len());
            return Err(ExperimentError::new(&["genes"], message, "give them in the order of the genes"));
        }
        let space = GeneSpace::new(&self.profile, &self.genes)?;
        Ok(space.values(&space.genome_near(values)))
    }

    /// The experiment with one intruder, and without the targets that need any other.
    pub(crate) fn only_intruder(&self, name: &str) -> Result<Self, NameError> {
        self.check_intruder(name)?;
        let mut narrowed = self.clone();
        narrowed.intruders.retain(|intruder| intruder.name == name);
        narrowed.targets.retain(|target| match &target.intruder {
            Some(only) => only == name,
            None => !target.metric.has_intruder() || self.intruders.len() == 1,
        });
        Ok(narrowed)
    }

    /// An experiment with no intruder that takes guards down is of a game that has no takedowns.
    pub(crate) fn allows_takedowns(&self) -> bool {
        self.intruders.iter().any(|intruder| intruder.takedowns)
    }

    pub(in crate::tuning) fn has_goal(&self) -> bool {
        self.targets.iter().any(|target| target.goal.is_some())
    }

    /// Whether a target needs the solver.
    pub(in crate::tuning) fn asks_for_solving(&self) -> bool {
        self.targets.iter().any(|target| target.metric == Metric::SolvableRate)
    }

    /// No level may pass for a section of another, and a gene of one level must name one.
    fn check_level_names(&self) -> Result<(), ExperimentError> {
        let names: Vec<&str> = Level::wholes(self.all_levels()).map(|level| level.name.as_str()).collect();
        let names = || names.iter().copied();
        let has_sections = self.all_levels().any(|level| level.section.is_some());
        if let Some(name) =
            names().find(|name| has_sections && names().any(|whole| Level::names_a_section(name, whole)))
        {
            let message = format!("level `{name}` is named as a section of another would be");
            return Err(ExperimentError::new(&["levels"], message, "give it another `name:`"));
        }
        for (key, (level, _)) in self.genes.iter().filter_map(|gene| Some((&gene.key, split_level(&gene.key)?))) {
            index_of("level", level, names())
                .map_err(|error| ExperimentError::new(&["genes", key], error.message, error.help))?;
        }
        Ok(())
    }

    pub(super) fn check_intruder(&self, name: &str) -> Result<(), NameError> {
        index_of("intruder", name, self.intruders.iter().map(|intruder| intruder.name.as_str())).map(drop)
    }
}

fn check_names<'a>(key: &str, what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), ExperimentError> {
    let mut seen = BTreeSet::new();
    for name in names {
        if !seen.insert(name) {
            let help = "results are listed by name, so rename or remove one";
            return Err(ExperimentError::new(&[key], format!("two {what}s are named `{name}`"), help));
        }
    }
    if seen.is_empty() {
        let help = format!("add one to `{key}`");
        return Err(ExperimentError::new(&[key], format!("the experiment has no {what}"), help));
    }
    Ok(())
}

fn intruders_by_name<S: serde::Serializer>(intruders: &[Intruder], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(intruders.iter().map(|intruder| (&intruder.name, intruder)))
}
