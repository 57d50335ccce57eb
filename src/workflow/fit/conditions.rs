//! The level and the guards that each recorded attempt met.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::brain::{NameError, Profile, closest};
use crate::input::{self, AttemptRow, Diagnostic, Origin, Overrides, to_value};
use crate::store::trace::Trace;
use crate::tuning::{Condition, Experiment};
use crate::world::{BakedLevel, Level};

/// Each costs thousands of episodes.
const MOST_CONDITIONS: usize = 64;

pub struct ConditionFinder<'a> {
    path: &'a Path,
    overrides: &'a Overrides,
    experiment: &'a Experiment,
    baked: Vec<BakedLevel>,
    /// The experiment under each tier and profile that a row has named.
    variants: BTreeMap<(Option<String>, Option<String>), Experiment>,
    /// What the rows call their tier, where the experiment has none.
    only_tier: Option<String>,
    pub conditions: Vec<Condition>,
    /// The index of the condition of each level under each of those.
    known: BTreeMap<(Option<String>, Option<String>, usize), usize>,
}

impl<'a> ConditionFinder<'a> {
    /// `experiment` was loaded from `path` with the `overrides`.
    pub fn new(path: &'a Path, overrides: &'a Overrides, experiment: &'a Experiment) -> Self {
        let (baked, conditions) = (BakedLevel::all(experiment.all_levels()), Vec::new());
        Self {
            path,
            overrides,
            experiment,
            baked,
            variants: BTreeMap::new(),
            only_tier: None,
            conditions,
            known: BTreeMap::new(),
        }
    }

    /// `None` for a level that the experiment does not have.
    pub fn of_row(&mut self, row: &AttemptRow) -> Result<Option<usize>, Diagnostic> {
        let Some(level) = self.level_of(row)? else { return Ok(None) };
        let has_tiers = !self.experiment.tiers.is_empty() || self.overrides.tier.is_some();
        let tier = row.tier.as_ref().filter(|_| has_tiers).map(|tier| tier.to_lowercase());
        if let Some(tier) = row.tier.as_ref().filter(|_| !has_tiers && row.profile.is_none())
            && !self.only_tier.get_or_insert_with(|| tier.clone()).eq_ignore_ascii_case(tier)
        {
            let help = "keep the rows of the one that the experiment's guards are for, or give each row a `profile`";
            let refusal = Diagnostic::new("the attempts were on several tiers, and the experiment has none");
            return Err(refusal.at(row.origin.clone()).help(help));
        }
        let key = (tier.clone(), row.profile.clone(), level);
        if let Some(&known) = self.known.get(&key) {
            return Ok(Some(known));
        }
        let variant = (tier, row.profile.clone());
        if !self.variants.contains_key(&variant) {
            self.variants.insert(variant.clone(), self.variant(row)?);
        }
        let experiment = &self.variants[&variant];
        let placed = self.baked[level]
            .with_guards_of(experiment.all_levels().nth(level).expect("tiers share their levels").clone());
        let index = self
            .add(placed, experiment.profile.clone(), variant.1.or(variant.0))
            .map_err(|it| it.at(row.origin.clone()))?;
        self.known.insert(key, index);
        Ok(Some(index))
    }

    /// `None` unless it was played on one of the experiment's levels as that is now, and by the same rules.
    pub fn of_trace(&mut self, path: &Path, trace: &Trace) -> Result<Option<usize>, Diagnostic> {
        let Experiment { player, sim, .. } = self.experiment;
        let layout = |level: &Value| {
            let routes: Vec<_> =
                level["guards"].as_array().into_iter().flatten().map(|guard| guard["route"].clone()).collect();
            (["name", "grid", "cell_size", "starts", "goals"].map(|key| level[key].clone()), routes)
        };
        let header = trace.header();
        let is_its = |baked: &&BakedLevel| {
            header["level"]["name"] == *baked.level().name
                && layout(&to_value(baked.level())) == layout(&header["level"])
        };
        let has_same_rules =
            header["player"] == to_value(player) && header["sim"]["caught_when"] == to_value(&sim.caught_when);
        let Some(baked) = self.baked.iter().find(is_its).filter(|_| has_same_rules) else { return Ok(None) };
        let (level, profile) =
            (baked.with_guards_of(baked.level().clone()), input::profile_of(path, &header["profile"])?);
        let label = (profile != self.experiment.profile)
            .then(|| format!("as in {}", path.file_name().unwrap_or_default().display()));
        self.add(level, profile, label).map(Some).map_err(|error| error.in_file(path))
    }

    fn add(&mut self, level: BakedLevel, profile: Profile, label: Option<String>) -> Result<usize, Diagnostic> {
        let is_same = |known: &Condition| known.profile == profile && known.level.level() == level.level();
        if let Some(index) = self.conditions.iter().position(is_same) {
            return Ok(index);
        }
        if self.conditions.len() == MOST_CONDITIONS {
            let message =
                format!("the attempts met more than the limit of {MOST_CONDITIONS} pairs of a level and a profile");
            return Err(Diagnostic::new(message).help("keep those that were played most"));
        }
        let name = level.level().name.clone() + &label.map(|label| format!(", {label}")).unwrap_or_default();
        self.conditions.push(Condition { name, level, profile });
        Ok(self.conditions.len() - 1)
    }

    /// An index into all the experiment's levels. A scene's path counts as its name.
    fn level_of(&self, row: &AttemptRow) -> Result<Option<usize>, Diagnostic> {
        let refuse = |message: String, help: String| Err(Diagnostic::new(message).at(row.origin.clone()).help(help));
        let names = || Level::wholes(self.experiment.all_levels()).map(|level| level.name.as_str());
        let name = match &row.level {
            Some(name) => name.as_str(),
            None if names().count() == 1 => &self.experiment.levels[0].whole().name,
            None => {
                return refuse(
                    "this attempt has no `level`".into(),
                    "add it, or name its column with `--column level=HEADING`".into(),
                );
            }
        };
        let stem = name.rsplit(['/', '\\']).next().map(|file| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let is_it =
            |known: &str| [Some(name), stem].into_iter().flatten().any(|it| it.to_lowercase() == known.to_lowercase());
        let is_its = |level: &Level| match level.section_number() {
            Some(number) if is_it(&level.whole().name) => {
                row.section.as_ref().is_some_and(|it| it.parse() == Ok(number))
            }
            _ => is_it(&level.name),
        };
        let exact = self.experiment.all_levels().position(|level| level.name == name);
        if let Some(index) = exact.or_else(|| self.experiment.all_levels().position(is_its)) {
            return Ok(Some(index));
        }
        if let Some(level) = Level::wholes(self.experiment.all_levels()).find(|level| is_it(&level.name)) {
            let help = format!("give each attempt a `section`, from 1 to {}", level.checkpoints.len() + 1);
            return refuse(format!("`{name}` has checkpoints, so an attempt is at one of its sections"), help);
        }
        // `level2` is no misspelling of `level1`.
        let letters = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "").to_lowercase();
        match closest(name, names()).filter(|known| letters(known) != letters(name)) {
            Some(known) => {
                refuse(format!("unknown level `{name}`"), format!("did you mean `{known}`? If not, delete its rows"))
            }
            None => Ok(None),
        }
    }

    fn variant(&self, row: &AttemptRow) -> Result<Experiment, Diagnostic> {
        let mut overrides = self.overrides.clone();
        let tiers = || self.experiment.tiers.iter().map(|tier| tier.name.as_str());
        let refuse = |message: String, help: String| Diagnostic::new(message).at(row.origin.clone()).help(help);
        if let Some(tier) = row.tier.as_ref().filter(|_| overrides.tier.is_some() || tiers().next().is_some()) {
            // `--tier` is for the rows that name none, and has left the experiment without the others.
            let whole =
                input::load_experiment(self.path, &Overrides { tier: None, ..overrides.clone() })?.value.experiment;
            let names = || whole.tiers.iter().map(|tier| tier.name.as_str());
            let NameError { message, help } = NameError::unknown("tier", tier, names());
            overrides.tier =
                Some(names().find(|it| it.eq_ignore_ascii_case(tier)).ok_or_else(|| refuse(message, help))?.into());
        }
        if let Some(name) = &row.profile {
            let table = if let Origin::Text(table, _) = &row.origin { table } else { self.path };
            let folders = [table.parent(), self.path.parent(), Some(Path::new(""))].into_iter().flatten();
            let files = folders.flat_map(|folder| {
                [name.clone(), format!("{name}.yaml")].map(|name| folder.join(name.replace('\\', "/")))
            });
            let help = "write its path from the folder of the table or of the experiment";
            let missing = || refuse(format!("there is no profile `{name}`"), help.to_owned());
            overrides.profile = Some(files.into_iter().find(|file: &PathBuf| file.is_file()).ok_or_else(missing)?);
        }
        if overrides.tier.is_none() && overrides.profile.is_none() && tiers().next().is_some() {
            let help = format!("give it one, or add `--tier`, with one of: {}", tiers().collect::<Vec<_>>().join(", "));
            return Err(refuse("the experiment has tiers, and this attempt has no `tier`".into(), help));
        }
        Ok(input::load_experiment(self.path, &overrides)?.value.experiment)
    }
}
