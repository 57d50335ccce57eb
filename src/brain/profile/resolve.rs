//! The profile as one guard has it. Its level's values apply first, then its kind's, and then its own.

use std::borrow::Cow;

use super::cone::Cone;
use super::kind::{Change, Changes, Kind};
use super::sections::Profile;
use crate::brain::error::ProfileError;

/// What the changes of one guard are called while they are applied as a kind's.
const OWN: &str = "own";
/// A number that gives way to one that it may not equal keeps this far from it.
const STRICT_GAP: f64 = 0.01;

impl Profile {
    /// The profile as it is on the level with this name, which is itself unless it has `levels`.
    pub fn on_level(&self, name: &str) -> Cow<'_, Self> {
        if self.levels.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut resolved = Self { levels: Vec::new(), ..self.clone() };
        for (key, value) in self.levels.iter().filter(|level| level.name == name).flat_map(|level| &level.values) {
            // A value that does not apply is left out here, and reported by `validate`.
            let _ = resolved.set(key, *value);
        }
        Cow::Owned(resolved)
    }

    /// The profile as a guard of one kind has it, or `None` if there is no such kind.
    pub fn of_kind(&self, name: &str) -> Option<Self> {
        let kind = self.kinds.iter().find(|kind| kind.name == name)?;
        let brain = kind.brain.as_ref().or(self.brain.as_ref()).cloned();
        let mut resolved = Self { brain, kinds: Vec::new(), levels: Vec::new(), ..self.clone() };
        for (key, change) in &kind.changes.0 {
            // A change that does not apply is left out here, and reported by `validate`.
            let _ = match change {
                Change::Choice(word) => resolved.set_choice(key, word),
                _ => self.get(&format!("kinds.{name}.{key}")).and_then(|value| resolved.set(key, value)),
            };
        }
        Some(resolved)
    }

    /// The profile of one guard. A kind that the profile lacks counts as none.
    ///
    /// Where one of the guard's `own` values would break an ordering, the other number gives way. So one guard of a
    /// level never narrows what the genes of all the rest may be.
    pub(crate) fn of_guard(&self, kind: Option<&str>, own: &Changes) -> Self {
        let mut resolved = self.with_own(kind, own);
        let orderings = resolved.orderings();
        let mut pinned: Vec<&str> = own.0.iter().map(|(key, _)| key.as_str()).collect();
        for ordering in &orderings {
            if pinned.contains(&&*ordering.lower) && own.get(&ordering.upper).is_none() {
                let moved = resolved.give_way(&ordering.upper, &ordering.lower, 1.0, ordering.strict);
                pinned.extend(moved.then_some(&*ordering.upper));
            }
        }
        for ordering in orderings.iter().rev() {
            resolved.give_way(&ordering.lower, &ordering.upper, -1.0, ordering.strict);
        }
        resolved
    }

    /// Checks one of a guard's own values: its key, and its limits or its word.
    pub(crate) fn check_own(&self, kind: Option<&str>, key: &str, change: &Change) -> Result<(), ProfileError> {
        let mut trial = self.with_own(kind, &Changes(vec![(key.to_owned(), change.clone())]));
        if key.starts_with("kinds.") || key.starts_with("levels.") {
            let help = "write a plain key, such as `move.patrol_speed`";
            return Err(ProfileError::new(key, format!("a guard cannot set `{key}`"), help));
        }
        match change {
            Change::Value(value) => trial.set(key, *value),
            Change::Times(_) => trial.describe(key).map(drop),
            Change::Choice(word) => trial.set_choice(key, word),
        }
    }

    /// Refuses a guard's own values that are out of order with each other.
    pub(crate) fn check_own_order(&self, kind: Option<&str>, own: &Changes) -> Result<(), ProfileError> {
        let resolved = self.with_own(kind, own);
        let orderings = resolved.orderings();
        let mut both = orderings.iter().filter(|it| own.get(&it.lower).is_some() && own.get(&it.upper).is_some());
        both.try_for_each(|ordering| resolved.check_order("", ordering))?;
        for (key, cone) in own.0.iter().filter_map(|(key, _)| Some((key, Cone::named_in(key)?))) {
            let lacks = |number: &&str| {
                let key = format!("sight.cones.{cone}.{number}");
                own.get(&key).is_none() && resolved.get(&key).is_ok_and(|size| size == 0.0)
            };
            if let Some(number) = ["fov", "radius"].into_iter().find(lacks) {
                let help = format!("check its name, or give it both, as in `{cone}: {{fov: 220, radius: 4}}`");
                return Err(ProfileError::new(key, format!("this guard's cone `{cone}` has no `{number}`"), help));
            }
        }
        self.of_guard(kind, own).validate()
    }

    fn with_own(&self, kind: Option<&str>, own: &Changes) -> Self {
        let mut base = kind.and_then(|kind| self.of_kind(kind)).unwrap_or_else(|| self.clone());
        for name in own.0.iter().filter_map(|(key, _)| Cone::named_in(key)) {
            let is_new = base.sight.cones.iter().all(|cone| cone.name != name) && base.sight.cones.len() < Cone::MOST;
            base.sight.cones.extend(is_new.then(|| Cone::new(name)));
        }
        let kinds = vec![Kind { changes: own.clone(), ..Kind::new(OWN) }];
        Self { kinds, ..base }.of_kind(OWN).expect("the kind was just added")
    }

    /// Moves the number at `key` to that at `firm` unless it is already on its `side`, which is 1 for above. Says
    /// whether it had to.
    fn give_way(&mut self, key: &str, firm: &str, side: f64, strict: bool) -> bool {
        let (Ok(value), Ok(limit), Ok(info)) = (self.get(key), self.get(firm), self.describe(key)) else {
            return false;
        };
        let is_in_order = side * (value - limit) > 0.0 || value == limit && !strict;
        let moved = limit + if strict { side * STRICT_GAP } else { 0.0 };
        !is_in_order && self.set(key, moved.clamp(info.min, info.max)).is_ok()
    }
}
