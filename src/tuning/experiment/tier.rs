//! Difficulty ladders: several profiles from one experiment.

use super::definition::{Experiment, Tier};
use crate::brain::{NameError, index_of};
use crate::tuning::error::ExperimentError;
use crate::tuning::score::{Band, Target};

/// In characters. At four bytes each, a file's name still fits every file system.
const LONGEST_NAME: usize = 40;

impl Experiment {
    /// Adds a tier to the end of the ladder, with the targets that it has besides the shared ones.
    pub(crate) fn add_tier(&mut self, name: &str, targets: Vec<Target>) -> Result<(), ExperimentError> {
        check_name(name, &self.tiers)?;
        let mut alone = self.with_tier(None);
        for target in targets {
            alone.add_target(target, &[]).map_err(|error| error.in_tier(name))?;
        }
        self.tiers.push(Tier { name: name.to_owned(), targets: alone.targets.split_off(self.targets.len()) });
        Ok(())
    }

    /// One tier as an experiment of its own, whose targets are the shared ones and then the tier's.
    pub fn only_tier(&self, name: &str) -> Result<Self, NameError> {
        let index = index_of("tier", name, self.tiers.iter().map(|tier| tier.name.as_str()))?;
        Ok(self.with_tier(self.tiers.get(index)))
    }

    /// For each profile that a run makes, the name of its tier. With no tiers, that is a lone `None`.
    pub fn profile_tiers(&self) -> impl ExactSizeIterator<Item = Option<&str>> {
        (0..self.tiers.len().max(1)).map(|index| self.tiers.get(index).map(|tier| tier.name.as_str()))
    }

    /// The experiment that one of those profiles is tuned on, with an equal share of the budget.
    pub(crate) fn for_profile(&self, index: usize) -> Self {
        let mut alone = self.with_tier(self.tiers.get(index));
        alone.tuning.budget = (self.tuning.budget / self.profile_tiers().len() as u64).max(1);
        if !self.tiers.is_empty() {
            // The other tiers keep their order against one profile alone.
            alone.tuning.alternatives = 0;
        }
        alone
    }

    /// The indices of a run's profiles, from the easiest to the hardest.
    ///
    /// Tiers keep their written order, from whichever end their bands or their names show to be the easy one, except
    /// where their bands contradict it.
    pub(crate) fn tiers_by_difficulty(&self) -> Vec<usize> {
        let count = self.tiers.len();
        let leads: Vec<Vec<f64>> =
            self.tiers.iter().map(|ours| self.tiers.iter().map(|theirs| self.lead(ours, theirs)).collect()).collect();
        let rise: f64 = (0..count).flat_map(|later| &leads[later][..later]).sum();
        let says = |tier: Option<&Tier>, word| tier.is_some_and(|tier| tier.name.to_lowercase().contains(word));
        let is_named_backwards = says(self.tiers.first(), "hard") || says(self.tiers.last(), "easy");
        let mut left: Vec<usize> = (0..count).collect();
        if rise < 0.0 || rise == 0.0 && is_named_backwards {
            left.reverse();
        }
        let mut order = Vec::new();
        while left.len() > 1 {
            let easiest = left.iter().position(|&tier| left.iter().all(|&other| leads[tier][other] <= 0.0));
            order.push(left.remove(easiest.unwrap_or(0)));
        }
        order.push(left.pop().unwrap_or(0));
        order
    }

    /// Above 0 if one tier's bands ask for a harder level than the other's bands on the same measures.
    fn lead(&self, ours: &Tier, theirs: &Tier) -> f64 {
        let middle = |target: &Target| {
            let Band { min, max, margin } = Band::of(target);
            target.min.map(|_| min + margin).or(target.max.map(|_| max - margin))
        };
        let lead = |ours: &Target, theirs: &Target| {
            let gap = middle(ours).zip(middle(theirs)).map_or(0.0, |(ours, theirs)| ours - theirs);
            let is_comparable = ours.percentile == theirs.percentile && self.measure_alike(ours, theirs);
            // How episodes end says most about difficulty, so it outweighs any other measure.
            let weight = if ours.metric.ending().is_some() { 100.0 } else { 1.0 };
            if is_comparable && gap.abs() > 1e-9 { weight * gap.signum() * ours.metric.hardness() } else { 0.0 }
        };
        ours.targets.iter().flat_map(|ours| theirs.targets.iter().map(move |theirs| lead(ours, theirs))).sum()
    }

    pub(super) fn check_tiers(&self) -> Result<(), ExperimentError> {
        let mut rebuilt = self.with_tier(None);
        self.tiers.iter().try_for_each(|tier| rebuilt.add_tier(&tier.name, tier.targets.clone()))
    }

    fn with_tier(&self, tier: Option<&Tier>) -> Self {
        let mut alone = Self { tiers: Vec::new(), ..self.clone() };
        alone.targets.extend(tier.iter().flat_map(|tier| tier.targets.clone()));
        alone
    }
}

/// A tier's name becomes part of the names of files, on systems that may ignore case.
fn check_name(name: &str, earlier: &[Tier]) -> Result<(), ExperimentError> {
    let refuse = |message: String, help: String| Err(ExperimentError::new(&["tiers", name], message, help));
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        let help =
            format!("it names files such as best.easy.yaml, so use up to {LONGEST_NAME} letters, digits, `-` and `_`");
        return refuse(format!("a tier cannot be named `{}`", name.escape_debug()), help);
    }
    match earlier.iter().find(|tier| tier.name.to_lowercase() == name.to_lowercase()) {
        Some(other) => refuse(
            format!("the tiers `{}` and `{name}` would share their files", other.name),
            "rename one of them".into(),
        ),
        None => Ok(()),
    }
}
