//! An experiment's targets: spreading each over intruders, levels and sections, and checking it against them.

use super::definition::Experiment;
use crate::brain::{NameError, index_of, named_enum, split_level};
use crate::tuning::error::ExperimentError;
use crate::tuning::score::{Metric, Target};
use crate::world::{Intruder, Level};

named_enum! {
    /// What a target can be repeated for.
    pub enum Each as "thing to repeat a target for" {
        Intruder = "intruder",
        /// Every level but the holdouts.
        Level = "level",
        /// Every section of those levels, or of the target's own. A level with no checkpoints is one section.
        Section = "section",
    }
}

named_enum! {
    /// The way that a metric should go along a list of levels or sections.
    pub enum Trend as "trend" {
        Rise = "rise",
        Fall = "fall",
    }
}

impl Experiment {
    /// Adds a target, or a copy of it for each intruder, level or section, and names those that have no name.
    pub(crate) fn add_target(&mut self, target: Target, each: &[Each]) -> Result<(), ExperimentError> {
        let is_for_each = |what: Each, only: &Option<String>| match only {
            Some(name) if each.contains(&what) => {
                let message = format!("a target cannot be for each {what} and for `{name}` alone");
                Err(refusal("each", message, format!("remove `{what}` from one of the two")))
            }
            _ => Ok(each.contains(&what)),
        };
        is_for_each(Each::Intruder, &target.intruder)?;
        let (by_level, by_section) = (is_for_each(Each::Level, &target.level)?, each.contains(&Each::Section));
        if !by_level && !by_section {
            return self.add_copies(&target, std::slice::from_ref(&target), each);
        }
        let on = |level: String| Target { level: Some(level), ..target.clone() };
        self.add_copies(&target, &self.names_under(&target, by_section)?.into_iter().map(on).collect::<Vec<_>>(), each)
    }

    /// Adds a target on each step from one level to the next, or along the sections of the target's own level. Its band
    /// is for the size of the step, and starts at 0 unless it has a `min`.
    pub(crate) fn add_trend(&mut self, target: Target, trend: Trend, each: &[Each]) -> Result<(), ExperimentError> {
        if target.against.is_some() || each.iter().any(|&each| each != Each::Intruder) {
            let help = "it runs along every level, or along the sections of its `level`; remove one of the two";
            return Err(refusal("trend", "a `trend` cannot have `against`, or be for each level or section", help));
        }
        let names = self.names_under(&target, target.level.is_some())?;
        if names.len() < 2 {
            let help = "list more `levels`, or name one that has checkpoints as the target's `level`";
            return Err(refusal("trend", "a `trend` needs at least two levels or sections", help));
        }
        let step = |pair: &[String]| {
            let [against, level] = if trend == Trend::Rise { [0, 1] } else { [1, 0] }.map(|at| Some(pair[at].clone()));
            Target { level, against, min: target.min.or(Some(0.0)), ..target.clone() }
        };
        self.add_copies(&target, &names.windows(2).map(step).collect::<Vec<_>>(), each)
    }

    /// The name of a section, by its number from 1. The level may be left out if only one has checkpoints.
    pub(crate) fn section_name(&self, level: Option<&str>, number: usize) -> Result<String, ExperimentError> {
        level.map_or(Ok(()), |level| self.check_level("level", level))?;
        let is_wanted = |one: &&Level| one.section.is_some() && level.is_none_or(|name| one.whole().name == name);
        let sections: Vec<&Level> = self.levels.iter().filter(is_wanted).collect();
        let names: Vec<&str> = Level::wholes(sections.iter().copied()).map(|whole| whole.name.as_str()).collect();
        let (message, help) = match (&names[..], sections.get(number.wrapping_sub(1))) {
            ([_], Some(section)) => return Ok(section.name.clone()),
            ([name], None) => {
                (format!("`{name}` has no section {number}"), format!("write a number from 1 to {}", sections.len()))
            }
            ([], _) if self.levels.iter().any(|one| one.section.is_some() && Some(&*one.name) == level) => {
                ("the target's `level` is a section already".into(), "remove `section`, or name the whole level".into())
            }
            ([], _) => (
                level.map_or("no level has sections".into(), |name| format!("`{name}` has no sections")),
                "add `checkpoints` under the level's `intruder`, or remove `section`".into(),
            ),
            _ => ("several levels have sections".into(), format!("add `level` with one of: {}", names.join(", "))),
        };
        Err(refusal("section", message, help))
    }

    /// Whether a target depends on the level, and is asked of them all: pooled, or repeated for each.
    pub(in crate::tuning) fn asks_of_any_level(&self, target: &Target) -> bool {
        let is_twin = |other: &&Target| {
            *target == Target { name: target.name.clone(), level: target.level.clone(), ..(*other).clone() }
        };
        let is_asked_of = |level: &String| self.targets.iter().filter(is_twin).any(|twin| twin.covers(level));
        target.metric != Metric::NoticeTime
            && target.against.is_none()
            && self.levels.iter().all(|level| is_asked_of(&level.name))
    }

    /// For each gene, whether it can change a target. A gene of one level cannot change another level.
    pub(in crate::tuning) fn genes_acting_on(&self, target: &Target) -> Vec<bool> {
        let is_covered =
            |name: &str| self.levels.iter().any(|level| level.whole().name == name && target.covers(&level.name));
        self.genes.iter().map(|gene| split_level(&gene.key).is_none_or(|(level, _)| is_covered(level))).collect()
    }

    /// Whether two targets read the same metric from the same episodes, or at the same sighting.
    pub(in crate::tuning) fn measure_alike(&self, first: &Target, second: &Target) -> bool {
        let is_alike_on = |level: &str| {
            let is_alike_for =
                |intruder: &Intruder| first.counts(level, &intruder.name) == second.counts(level, &intruder.name);
            first.covers(level) == second.covers(level) && self.intruders.iter().all(is_alike_for)
        };
        (first.metric, first.at, &first.against) == (second.metric, second.at, &second.against)
            && self.levels.iter().all(|level| is_alike_on(&level.name))
    }

    /// The names of the levels, or of their sections, that a target is narrowed to.
    fn names_under(&self, target: &Target, are_sections: bool) -> Result<Vec<String>, ExperimentError> {
        target.level.as_ref().map_or(Ok(()), |level| self.check_level("level", level))?;
        let is_its =
            |one: &&Level| target.level.as_ref().is_none_or(|name| [&one.name, &one.whole().name].contains(&name));
        let levels: Vec<&Level> =
            if are_sections { self.levels.iter().collect() } else { Level::wholes(&self.levels).collect() };
        Ok(levels.into_iter().filter(is_its).map(|level| level.name.clone()).collect())
    }

    /// Adds the copies of a `written` target for some levels, each for every intruder if `each` says so.
    fn add_copies(&mut self, written: &Target, copies: &[Target], each: &[Each]) -> Result<(), ExperimentError> {
        let intruders: Vec<Option<String>> = match each.contains(&Each::Intruder) {
            true => self.intruders.iter().map(|intruder| Some(intruder.name.clone())).collect(),
            false => vec![None],
        };
        let has_sections = self.levels.iter().any(|level| level.section.is_some());
        for (intruder, copy) in intruders.iter().flat_map(|intruder| copies.iter().map(move |copy| (intruder, copy))) {
            let mut copy =
                Target { intruder: copy.intruder.clone().or(intruder.clone()), has_sections, ..copy.clone() };
            let place = copy.place().filter(|_| copy.place() != written.place());
            copy.name = match written.name.is_empty() {
                true => self.unused_name(&copy.default_name()),
                false => intruder.iter().chain(&place).fold(copy.name, |name, part| format!("{name}/{part}")),
            };
            self.check_target(&copy, &self.targets)?;
            self.targets.push(copy);
        }
        Ok(())
    }

    fn unused_name(&self, name: &str) -> String {
        let is_taken = |name: &str| self.targets.iter().any(|target| target.name == name);
        let numbered = (2..).map(|number| format!("{name}#{number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }

    pub(super) fn check_target(&self, target: &Target, earlier: &[Target]) -> Result<(), ExperimentError> {
        target.check()?;
        self.registry.metric(target.metric.name()).map_err(|error| misnamed("metric", error))?;
        if let Some(intruder) = &target.intruder {
            self.check_intruder(intruder).map_err(|error| misnamed("intruder", error))?;
        }
        if target.metric == Metric::NoticeTime && target.level.is_some() && !self.varies_by_level() {
            return Err(refusal(
                "level",
                "`notice_time` is the same on every level",
                "remove the level, or the `trend` or `each` that names it",
            ));
        }
        for (key, level) in [("level", &target.level), ("against", &target.against)] {
            level.as_ref().map_or(Ok(()), |level| self.check_level(key, level))?;
        }
        let is_on_both = |sides: &[Target; 2], level: &Level| sides.iter().all(|side| side.covers(&level.name));
        if target.sides().is_some_and(|sides| self.levels.iter().any(|level| is_on_both(&sides, level))) {
            return Err(refusal(
                "against",
                "a level cannot be compared with itself or a part of itself",
                "name two that are apart",
            ));
        }
        if earlier.iter().any(|other| other.name == target.name) {
            return Err(refusal("name", format!("two targets are named `{}`", target.name), "rename one of them"));
        }
        Ok(())
    }

    /// The name must be that of a level that is trained on, or of one of its sections.
    fn check_level(&self, key: &str, name: &str) -> Result<(), ExperimentError> {
        if self.holdout_levels.iter().any(|holdout| holdout.name == name || holdout.whole().name == name) {
            let help = "a holdout level is never trained on; move it to `levels`, or remove the target";
            return Err(refusal(key, format!("`{name}` is a holdout level"), help));
        }
        let sections = self.levels.iter().filter(|level| level.section.is_some());
        let names: Vec<&str> = Level::wholes(&self.levels).chain(sections).map(|level| level.name.as_str()).collect();
        index_of("level", name, names.iter().copied()).map(drop).map_err(|error| misnamed(key, error))
    }
}

fn refusal(key: &str, message: impl Into<String>, help: impl Into<String>) -> ExperimentError {
    ExperimentError::new(&["targets", key], message, help)
}

fn misnamed(key: &str, error: NameError) -> ExperimentError {
    refusal(key, error.message, error.help)
}
