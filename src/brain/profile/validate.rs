//! The rules that a whole profile must keep.

use super::access::check_limits;
use super::kind::Change;
use super::sections::Profile;
use crate::brain::behaviour::Behaviour;
use crate::brain::error::ProfileError;
use crate::brain::fuzzy::{Fuzzy, Variable};
use crate::brain::names::NameError;

/// Two numbers that must stay in order, in the base profile and in every kind.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ordering {
    /// The key of the smaller.
    pub lower: String,
    /// The key of the larger.
    pub upper: String,
    /// They may not be equal.
    pub strict: bool,
    /// Why, in a few words.
    pub reason: &'static str,
}

impl Profile {
    /// Every ordering, by plain key. They form chains, each listed from its lowest pair to its highest.
    pub(crate) fn orderings(&self) -> Vec<Ordering> {
        let fixed = [
            ("sight.chase_radius", "sight.detection_radius", false, "a guard cannot chase what it cannot see"),
            ("sight.detection_radius", "sight.lose_interest_radius", false, "a chase would end as it began"),
            ("awareness.lose_interest", "awareness.suspicious", true, "a guard would calm down as it turned wary"),
            ("awareness.suspicious", "awareness.chase", false, "a guard turns wary before it chases"),
        ];
        let fixed = fixed.map(|(lower, upper, strict, reason)| Ordering {
            lower: lower.to_owned(),
            upper: upper.to_owned(),
            strict,
            reason,
        });
        let points = self.fuzzy.terms.iter().flat_map(|term| {
            let key = move |at| format!("fuzzy.terms.{}.{}.{at}", term.variable, term.name);
            let reason = "a term's points run from left to right";
            (1..term.points.len()).map(move |at| Ordering { lower: key(at - 1), upper: key(at), strict: false, reason })
        });
        fixed.into_iter().chain(points).collect()
    }

    /// Checks names, limits and orderings, for the base profile and every kind, on every level.
    pub fn validate(&self) -> Result<(), ProfileError> {
        check_fuzzy(&self.fuzzy)?;
        check_names("kinds", self.kinds.iter().map(|kind| kind.name.as_str()))?;
        check_names("levels", self.levels.iter().map(|level| level.name.as_str()))?;
        check_names("sight.cones", self.sight.cones.iter().map(|cone| cone.name.as_str()))?;
        for key in self.keys() {
            check_limits(&key, self.get(&key)?, &self.describe(&key)?)?;
        }
        self.check_thresholds("", self.brain.as_ref())?;
        let orderings = self.orderings();
        orderings.iter().try_for_each(|ordering| self.check_order("", ordering))?;
        for kind in &self.kinds {
            let prefix = format!("kinds.{}.", kind.name);
            self.check_thresholds(&prefix, kind.brain.as_ref())?;
            for (key, change) in &kind.changes.0 {
                if let Change::Choice(word) = change {
                    self.clone().set_choice(&format!("{prefix}{key}"), word)?;
                }
            }
            orderings.iter().try_for_each(|ordering| self.check_order(&prefix, ordering))?;
        }
        for level in &self.levels {
            let kinds = self.kinds.iter().map(|kind| format!("kinds.{}.", kind.name));
            let on_level = self.on_level(&level.name);
            for prefix in [String::new()].into_iter().chain(kinds) {
                if let Some(broken) = orderings.iter().find(|it| on_level.check_order(&prefix, it).is_err()) {
                    return self.check_order(&format!("levels.{}.{prefix}", level.name), broken);
                }
            }
        }
        Ok(())
    }

    /// Each key that a brain's conditions name must exist, and be in the unit of what it is compared with.
    fn check_thresholds(&self, prefix: &str, brain: Option<&Behaviour>) -> Result<(), ProfileError> {
        for used in brain.into_iter().flat_map(Behaviour::keys_used) {
            let (key, place) = (&used.key, format!("{prefix}brain.{}", used.path));
            let info = self.describe(key).map_err(|error| ProfileError::new(&place, error.message, error.help))?;
            if info.unit != used.quantity.unit() {
                let message = format!("`{}` cannot be compared with `{key}` ({})", used.quantity, info.about);
                let help = "their units differ; name another key, or one of the brain's `numbers`";
                return Err(ProfileError::new(&place, message, help));
            }
        }
        Ok(())
    }

    pub(super) fn check_order(&self, prefix: &str, ordering: &Ordering) -> Result<(), ProfileError> {
        let (lower_key, upper_key) = (format!("{prefix}{}", ordering.lower), format!("{prefix}{}", ordering.upper));
        let (lower, upper) = (self.get(&lower_key)?, self.get(&upper_key)?);
        if lower < upper || (lower == upper && !ordering.strict) {
            return Ok(());
        }
        let info = self.describe(&lower_key)?;
        let relation = if lower == upper { "is the same as" } else { "is larger than" };
        let message = format!("`{lower_key}` ({}) {relation} `{upper_key}` ({})", info.show(lower), info.show(upper));
        let help = format!("{}; lower the first or raise the second", ordering.reason);
        Err(ProfileError { other_key: Some(upper_key), ..ProfileError::new(&lower_key, message, help) })
    }
}

fn check_fuzzy(fuzzy: &Fuzzy) -> Result<(), ProfileError> {
    let names_of = |variable| fuzzy.terms_of(variable).map(|term| term.name.as_str());
    for &variable in Variable::ALL {
        let section = format!("fuzzy.terms.{variable}");
        check_names(&section, names_of(variable))?;
        if names_of(variable).count() > Fuzzy::MAX_TERMS {
            let help = format!("keep at most {}", Fuzzy::MAX_TERMS);
            return Err(ProfileError::new(&section, format!("`{variable}` has too many terms"), help));
        }
        if let Some(term) = fuzzy.terms_of(variable).find(|term| !matches!(term.points.len(), 3 | 4)) {
            let key = format!("{section}.{}", term.name);
            let help = "write three numbers for a triangle or four for a trapezoid";
            return Err(ProfileError::new(&key, format!("`{key}` has {} points", term.points.len()), help));
        }
    }
    if fuzzy.calm > 0.0 && names_of(Variable::Alarm).all(|name| name != Fuzzy::CALM_TERM) {
        let help = "add that term, or set `fuzzy.calm` to 0";
        return Err(ProfileError::new("fuzzy.terms.alarm", "`fuzzy.calm` needs an alarm term named `none`", help));
    }
    check_names("fuzzy.rules", fuzzy.rules.iter().map(|rule| rule.name.as_str()))?;
    for rule in &fuzzy.rules {
        if let Some((variable, term)) = rule.terms().find(|&(variable, term)| names_of(variable).all(|n| n != term)) {
            let key = format!("fuzzy.rules.{}.{}", rule.name, if variable == Variable::Alarm { "then" } else { "if" });
            let error = NameError::unknown(&format!("{variable} term"), term, names_of(variable));
            return Err(ProfileError::at(&key, error));
        }
    }
    Ok(())
}

/// Names become parts of dotted keys, so they must be distinct and hold no `.` or `*`.
fn check_names<'a>(section: &str, names: impl Iterator<Item = &'a str>) -> Result<(), ProfileError> {
    let mut seen = std::collections::BTreeSet::new();
    for name in names {
        let key = format!("{section}.{name}");
        if name.is_empty() || name.contains(['.', '*']) {
            let help = "a name is part of a dotted key, so it cannot be empty or hold `.` or `*`";
            return Err(ProfileError::new(&key, format!("`{name}` cannot be a name"), help));
        }
        if !seen.insert(name) {
            return Err(ProfileError::new(&key, format!("`{key}` is defined twice"), "rename or remove one"));
        }
    }
    Ok(())
}
