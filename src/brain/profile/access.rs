//! Reading and writing a profile by dotted key.
//!
//! Besides the keys in the table there are `sight.cones.NAME.NUMBER`, `fuzzy.rules.NAME.weight`,
//! `fuzzy.terms.VARIABLE.NAME.INDEX` and `brain.numbers.NAME`. Any key may follow `kinds.NAME.`, where it means that
//! kind's own value, or with `.times` after it, the kind's factor. A kind with its own brain has that brain's numbers
//! instead of the base's, and no factors on them. Any of all those may follow `levels.NAME.`, for its value on one level.

use super::keys::{
    CHOICES, CONE_NUMBERS, ConeKey, FACTOR, Harder, KeyInfo, NUMBERS, NumberKey, RULE_WEIGHT, TERM_POINT,
};
use super::kind::Change;
use super::level_values::{LevelValues, split_level};
use super::sections::Profile;
use crate::brain::behaviour::{Behaviour, Quantity};
use crate::brain::error::ProfileError;
use crate::brain::names::{NameError, closest, index_of};

/// Where a number lives, unless a kind changes it.
#[derive(Clone, Copy)]
enum Slot {
    Table(&'static NumberKey),
    Cone(usize, &'static ConeKey),
    RuleWeight(usize),
    TermPoint(usize, usize),
    /// In the base profile's brain, or in that of the kind at an index.
    BrainNumber {
        owner: Option<usize>,
        index: usize,
        quantity: Quantity,
    },
}

/// A whole key, taken apart.
struct Address<'a> {
    kind: Option<usize>,
    /// The key without its kind or `.times`.
    plain: &'a str,
    slot: Slot,
    is_factor: bool,
}

impl Profile {
    /// The number at a key.
    pub fn get(&self, key: &str) -> Result<f64, ProfileError> {
        let address = self.address(key)?;
        if let Some((level, rest)) = split_level(key) {
            return self.level_value(level, rest).map_or_else(|| self.on_level(level).get(rest), Ok);
        }
        let base = self.read(address.slot);
        let change = address.kind.and_then(|kind| self.kinds[kind].changes.get(address.plain));
        Ok(match (change, address.is_factor) {
            (Some(Change::Times(factor)), true) => *factor,
            (Some(Change::Value(value)), true) if base != 0.0 => value / base,
            (_, true) => 1.0,
            (Some(Change::Times(factor)), false) => {
                let info = address.slot.info();
                (base * factor).clamp(info.min, info.max)
            }
            (Some(Change::Value(value)), false) => *value,
            (_, false) => base,
        })
    }

    /// Changes the number at a key. Limits are checked here, and orderings by [`Profile::validate`].
    pub fn set(&mut self, key: &str, value: f64) -> Result<(), ProfileError> {
        let address = self.address(key)?;
        check_limits(key, value, &address.info())?;
        if let Some((name, rest)) = split_level(key) {
            let level = self.levels.iter().position(|level| level.name == name).unwrap_or_else(|| {
                self.levels.push(LevelValues { name: name.to_owned(), values: Vec::new() });
                self.levels.len() - 1
            });
            self.levels[level].put(rest, value);
            return Ok(());
        }
        match address.kind {
            Some(kind) if address.is_factor => self.kinds[kind].changes.put(address.plain, Change::Times(value)),
            Some(kind) => self.kinds[kind].changes.put(address.plain, Change::Value(value)),
            None => self.write(address.slot, value),
        }
        Ok(())
    }

    /// The number that a level has of its own at a key, if it has one.
    pub(crate) fn level_value(&self, level: &str, key: &str) -> Option<f64> {
        self.levels.iter().find(|known| known.name == level)?.get(key)
    }

    /// The kind that a valid key is of, if any, and the key without its level, its kind or `.times`.
    pub(crate) fn parts_of<'a>(&self, key: &'a str) -> (Option<&str>, &'a str) {
        let rest = split_level(key).map_or(key, |(_, rest)| rest);
        let kind = self.split_kind(rest).ok().and_then(|(kind, _)| kind).map(|kind| self.kinds[kind].name.as_str());
        (kind, self.address(key).map_or(rest, |address| address.plain))
    }

    /// The unit and limits of the number at a key.
    pub fn describe(&self, key: &str) -> Result<KeyInfo, ProfileError> {
        self.address(key).map(|address| address.info())
    }

    /// The way to change the number at a key so that a level gets harder.
    pub(crate) fn harder(&self, key: &str) -> Harder {
        match self.address(key).map(|address| address.slot) {
            Ok(Slot::Table(number)) => number.harder,
            Ok(Slot::Cone(_, number)) => number.harder,
            Ok(Slot::RuleWeight(rule)) => match self.fuzzy.alarm_of(rule) {
                // A rule pulls the alarm towards its own term, so a low one may raise it or lower it.
                alarm if alarm >= 0.5 => Harder::Up,
                alarm if alarm <= 0.1 => Harder::Down,
                _ => Harder::Any,
            },
            _ => Harder::Any,
        }
    }

    /// The keys that take a word rather than a number.
    pub(crate) fn choice_keys() -> impl Iterator<Item = &'static str> {
        CHOICES.iter().map(|choice| choice.key)
    }

    /// The words that one of [`Profile::choice_keys`] takes; none for any other key.
    pub(crate) fn choices(key: &str) -> Vec<&'static str> {
        CHOICES.iter().filter(|choice| choice.key == key).flat_map(|choice| (choice.words)()).collect()
    }

    /// The word at a key, or `None` if the key does not take one.
    pub fn choice(&self, key: &str) -> Option<String> {
        let (kind, plain) = self.split_kind(key).ok()?;
        match kind.and_then(|kind| self.kinds[kind].changes.get(plain)) {
            Some(Change::Choice(word)) => Some(word.clone()),
            _ => CHOICES.iter().find(|choice| choice.key == plain).map(|choice| (choice.get)(self)),
        }
    }

    /// Changes the word at a key, such as `awareness.model`.
    pub fn set_choice(&mut self, key: &str, word: &str) -> Result<(), ProfileError> {
        let (kind, plain) = self.split_kind(key)?;
        let Some(choice) = CHOICES.iter().find(|choice| choice.key == plain) else {
            let info = self.describe(key)?;
            return Err(ProfileError::new(key, format!("`{key}` takes a number, not `{word}`"), limits_help(&info)));
        };
        let mut changed = self.clone();
        (choice.set)(&mut changed, word).map_err(|error| ProfileError::at(key, error))?;
        match kind {
            Some(kind) => self.kinds[kind].changes.put(plain, Change::Choice((choice.get)(&changed))),
            None => *self = changed,
        }
        Ok(())
    }

    /// The key of every number in the profile, a kind's or a level's only where it differs.
    pub fn keys(&self) -> Vec<String> {
        let mut keys: Vec<String> = NUMBERS.iter().map(|number| number.key.to_owned()).collect();
        for cone in &self.sight.cones {
            keys.extend(CONE_NUMBERS.iter().map(|number| format!("sight.cones.{}.{}", cone.name, number.name)));
        }
        for term in &self.fuzzy.terms {
            keys.extend((0..term.points.len()).map(|at| format!("fuzzy.terms.{}.{}.{at}", term.variable, term.name)));
        }
        keys.extend(self.fuzzy.rules.iter().map(|rule| format!("fuzzy.rules.{}.weight", rule.name)));
        keys.extend(number_keys(self.brain.as_ref()));
        for kind in &self.kinds {
            keys.extend(number_keys(kind.brain.as_ref()).map(|key| format!("kinds.{}.{key}", kind.name)));
            keys.extend(kind.changes.0.iter().filter_map(|(key, change)| match change {
                Change::Value(_) => Some(format!("kinds.{}.{key}", kind.name)),
                Change::Times(_) => Some(format!("kinds.{}.{key}.times", kind.name)),
                Change::Choice(_) => None,
            }));
        }
        for level in &self.levels {
            keys.extend(level.values.iter().map(|(key, _)| format!("levels.{}.{key}", level.name)));
        }
        keys
    }

    /// The keys that a pattern stands for, where `*` is any one part. There is always at least one.
    pub fn matching(&self, pattern: &str) -> Result<Vec<String>, ProfileError> {
        if !pattern.contains('*') {
            return self.address(pattern).map(|_| vec![pattern.to_owned()]);
        }
        let mut keys = self.keys();
        if pattern.starts_with("kinds.") {
            keys.retain(|key| !key.starts_with("kinds.") && !key.starts_with("levels."));
            let suffix = if pattern.ends_with(".times") { ".times" } else { "" };
            let of_kinds = self.kinds.iter().flat_map(|kind| {
                let shared = keys.iter().filter(|key| kind.brain.is_none() || !key.starts_with("brain."));
                let own = number_keys(kind.brain.as_ref());
                shared.map(|key| format!("{key}{suffix}")).chain(own).map(|key| format!("kinds.{}.{key}", kind.name))
            });
            keys = of_kinds.collect();
        }
        keys.retain(|key| {
            key.split('.').count() == pattern.split('.').count()
                && key.split('.').zip(pattern.split('.')).all(|(part, wanted)| wanted == "*" || wanted == part)
        });
        if keys.is_empty() {
            let help = "`*` stands for one whole part of a key, as in `fuzzy.rules.*.weight`";
            return Err(ProfileError::new(pattern, format!("no key of the profile matches `{pattern}`"), help));
        }
        Ok(keys)
    }

    fn address<'a>(&self, key: &'a str) -> Result<Address<'a>, ProfileError> {
        let (kind, rest) = self.split_kind(split_level(key).map_or(key, |(_, rest)| rest))?;
        if rest.starts_with("brain.") && kind.is_some() && self.brain_of(kind).is_some() {
            let slot = self.brain_number(kind, rest).ok_or_else(|| self.unknown_key(key, kind, rest))?;
            return Ok(Address { kind: None, plain: rest, slot, is_factor: false });
        }
        let factor_of = rest.strip_suffix(".times").filter(|_| kind.is_some());
        let plain = factor_of.unwrap_or(rest);
        let slot = self.slot(plain).ok_or_else(|| self.unknown_key(key, None, plain))?;
        Ok(Address { kind, plain, slot, is_factor: factor_of.is_some() })
    }

    fn split_kind<'a>(&self, key: &'a str) -> Result<(Option<usize>, &'a str), ProfileError> {
        let Some((name, rest)) = key.strip_prefix("kinds.").and_then(|rest| rest.split_once('.')) else {
            return Ok((None, key));
        };
        let kind = index_of("kind", name, self.kinds.iter().map(|kind| kind.name.as_str()));
        Ok((Some(kind.map_err(|error| ProfileError::at(key, error))?), rest))
    }

    fn slot(&self, key: &str) -> Option<Slot> {
        if let Some(number) = NUMBERS.iter().find(|number| number.key == key) {
            return Some(Slot::Table(number));
        }
        match *key.split('.').collect::<Vec<_>>() {
            ["sight", "cones", name, number] => {
                let cone = self.sight.cones.iter().position(|cone| cone.name == name)?;
                CONE_NUMBERS.iter().find(|known| known.name == number).map(|number| Slot::Cone(cone, number))
            }
            ["fuzzy", "rules", name, "weight"] => {
                self.fuzzy.rules.iter().position(|rule| rule.name == name).map(Slot::RuleWeight)
            }
            ["fuzzy", "terms", variable, name, point] => {
                let terms = &self.fuzzy.terms;
                let term = terms.iter().position(|term| term.variable.name() == variable && term.name == name)?;
                (0..terms[term].points.len()).find(|at| at.to_string() == point).map(|at| Slot::TermPoint(term, at))
            }
            _ => self.brain_number(None, key),
        }
    }

    /// The base profile's brain, or the own brain of the kind at an index.
    fn brain_of(&self, owner: Option<usize>) -> Option<&Behaviour> {
        owner.map_or(&self.brain, |kind| &self.kinds[kind].brain).as_ref()
    }

    fn brain_number(&self, owner: Option<usize>, key: &str) -> Option<Slot> {
        let (name, numbers) = (key.strip_prefix("brain.numbers.")?, &self.brain_of(owner)?.numbers);
        let index = numbers.iter().position(|number| number.name == name)?;
        Some(Slot::BrainNumber { owner, index, quantity: numbers[index].quantity })
    }

    fn read(&self, slot: Slot) -> f64 {
        match slot {
            Slot::Table(number) => (number.get)(self),
            Slot::Cone(cone, number) => (number.get)(&self.sight.cones[cone]),
            Slot::RuleWeight(rule) => self.fuzzy.rules[rule].weight,
            Slot::TermPoint(term, point) => self.fuzzy.terms[term].points[point],
            Slot::BrainNumber { owner, index, .. } => self.brain_of(owner).expect("it has a slot").numbers[index].value,
        }
    }

    fn write(&mut self, slot: Slot, value: f64) {
        match slot {
            Slot::Table(number) => (number.set)(self, value),
            Slot::Cone(cone, number) => (number.set)(&mut self.sight.cones[cone], value),
            Slot::RuleWeight(rule) => self.fuzzy.rules[rule].weight = value,
            Slot::TermPoint(term, point) => self.fuzzy.terms[term].points[point] = value,
            Slot::BrainNumber { owner, index, .. } => {
                let brain = owner.map_or(&mut self.brain, |kind| &mut self.kinds[kind].brain);
                brain.as_mut().expect("it has a slot").numbers[index].value = value;
            }
        }
    }

    /// `owner` is the kind in whose own brain the key was looked for.
    fn unknown_key(&self, key: &str, owner: Option<usize>, plain: &str) -> ProfileError {
        if plain.starts_with("brain.") {
            let keys: Vec<String> = number_keys(self.brain_of(owner)).collect();
            let help = match keys.is_empty() {
                true => "only a brain's `numbers` have keys, and this one has none".to_owned(),
                false => NameError::unknown("key", plain, keys.iter().map(String::as_str)).help,
            };
            return ProfileError::new(key, format!("unknown profile key `{key}`"), help);
        }
        if Self::choice_keys().any(|choice| choice == plain) {
            let help = "only numbers can be tuned or scaled; give this key one of its words";
            return ProfileError::new(key, format!("`{key}` is a choice, not a number"), help);
        }
        if let Some((name, _)) =
            plain.strip_prefix("sight.cones.").map(|rest| rest.split_once('.').unwrap_or((rest, "")))
        {
            let help = match index_of("cone", name, self.sight.cones.iter().map(|cone| cone.name.as_str())) {
                Ok(_) => "a cone has a `fov`, a `radius`, a `gain` and an `offset`".to_owned(),
                Err(_) if self.sight.cones.is_empty() => "add the cone under `sight.cones` in the profile".to_owned(),
                Err(error) => error.help,
            };
            return ProfileError::new(key, format!("unknown profile key `{key}`"), help);
        }
        let keys = self.keys();
        let known = || keys.iter().map(String::as_str).chain(CHOICES.iter().map(|choice| choice.key));
        let last_part = |key| str::rsplit(key, '.').next();
        let in_section: Vec<&str> =
            known().filter(|known| known.split('.').next() == plain.split('.').next()).collect();
        let guess = closest(plain, known()).or_else(|| known().find(|known| last_part(known) == last_part(plain)));
        let help = match guess {
            Some(guess) => format!("did you mean `{guess}`?"),
            None if (1..10).contains(&in_section.len()) => format!("write one of: {}", in_section.join(", ")),
            None => "keys look like `sight.fov` or `fuzzy.rules.close.weight`".to_owned(),
        };
        ProfileError::new(key, format!("unknown profile key `{key}`"), help)
    }
}

impl Slot {
    fn info(self) -> KeyInfo {
        match self {
            Self::Table(number) => number.info,
            Self::Cone(_, number) => number.info,
            Self::RuleWeight(_) => RULE_WEIGHT,
            Self::TermPoint(..) => TERM_POINT,
            Self::BrainNumber { quantity, .. } => KeyInfo::threshold(quantity),
        }
    }
}

impl Address<'_> {
    fn info(&self) -> KeyInfo {
        if self.is_factor { FACTOR } else { self.slot.info() }
    }
}

fn number_keys(brain: Option<&Behaviour>) -> impl Iterator<Item = String> {
    brain.into_iter().flat_map(|brain| &brain.numbers).map(|number| format!("brain.numbers.{}", number.name))
}

pub(super) fn check_limits(key: &str, value: f64, info: &KeyInfo) -> Result<(), ProfileError> {
    if (info.min..=info.max).contains(&value) {
        return Ok(());
    }
    Err(ProfileError::new(key, format!("`{key}` cannot be {}", info.show(value)), limits_help(info)))
}

fn limits_help(info: &KeyInfo) -> String {
    format!("write a number from {} to {} ({})", info.min, info.show(info.max), info.about)
}
