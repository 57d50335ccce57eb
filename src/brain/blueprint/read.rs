//! From a blueprint, which may have been edited, to a brain.

use super::data::{Blueprint, NUMBER_PREFIX, RuleRow, StateRow, is_length};
use crate::brain::behaviour::{Bound, Comparison, Facts, Flag, Pattern, Row, State, Threshold, TransitionTable};
use crate::brain::error::ProfileError;
use crate::brain::fuzzy::{Fuzzy, Rule};
use crate::brain::interpreter::Brain;
use crate::brain::names::{NameError, index_of};
use crate::brain::profile::{Profile, tidy};

impl Blueprint {
    /// Checks it and makes its brain, whose percepts are in metres whatever `units_per_metre` is.
    pub fn compile(&self) -> Result<Brain, ProfileError> {
        if self.format != Self::FORMAT {
            let message = format!("format {} is not one that this version of guardtune reads", self.format);
            return Err(ProfileError::new("format", message, "use the version that exported it"));
        }
        if !(self.units_per_metre > 0.0 && self.units_per_metre.is_finite()) {
            let message = format!("`units_per_metre` cannot be {}", self.units_per_metre);
            return Err(ProfileError::new("units_per_metre", message, "write 1 for metres"));
        }
        let profile = self.profile()?;
        let table = self.table(&profile).map_err(|error| ProfileError::at("brain", error))?;
        Ok(Brain::assemble(&profile, &table, &|_| None))
    }

    fn in_metres(&self, length: f64) -> f64 {
        if self.units_per_metre == 1.0 { length } else { tidy(length / self.units_per_metre) }
    }

    fn profile(&self) -> Result<Profile, ProfileError> {
        let Self { sight, hearing, awareness, movement, patrol, search, attack, call_out, squad, takedown, .. } =
            self.clone();
        let rule =
            |RuleRow { name, condition, outcome, weight }: &_| Rule::from_postfix(name, condition, outcome, *weight);
        let rules = self.fuzzy.rules.iter().map(rule).collect::<Result<_, _>>();
        let rules = rules.map_err(|error| ProfileError::at("fuzzy.rules", error))?;
        let mut profile = Profile {
            sight,
            hearing,
            awareness,
            movement,
            patrol,
            search,
            attack,
            call_out,
            squad,
            takedown,
            fuzzy: Fuzzy { calm: self.fuzzy.calm, terms: self.fuzzy.terms.clone(), rules },
            brain: None,
            kinds: Vec::new(),
            levels: Vec::new(),
        };
        profile.convert_lengths(|length| self.in_metres(length));
        profile.validate().map(|()| profile)
    }

    fn table(&self, profile: &Profile) -> Result<TransitionTable, NameError> {
        let states = self.brain.states.iter().cloned();
        let states: Vec<_> = states.map(|StateRow { name, action, role }| State { name, action, role }).collect();
        if states.is_empty() {
            return Err(NameError::new("the brain has no states", "export it again"));
        }
        let index = |name: &str| index_of("state", name, states.iter().map(|state| state.name.as_str()));
        let (mut rows, mut comparisons) = (vec![Vec::new(); states.len()], Vec::new());
        for transition in &self.brain.transitions {
            let mut when = Pattern::ANY;
            for test in &transition.when {
                match test.strip_prefix("not ") {
                    Some(test) => when.no |= self.fact(test, profile, &mut comparisons)?,
                    None => when.yes |= self.fact(test, profile, &mut comparisons)?,
                }
            }
            let to = (!transition.to.is_empty()).then(|| index(&transition.to)).transpose()?;
            // A pattern cannot say that a fact both holds and does not.
            rows[index(&transition.from)?].extend((when.yes & when.no == 0).then_some(Row { when, to }));
        }
        Ok(TransitionTable { states, rows, comparisons })
    }

    fn fact(&self, test: &str, profile: &Profile, known: &mut Vec<Comparison>) -> Result<Facts, NameError> {
        let unreadable = |help| NameError::new(format!("cannot read the test `{test}`"), help);
        let (quantity, bound, threshold) = match *test.split(' ').collect::<Vec<_>>() {
            [flag] => return flag.parse().map(Flag::bit),
            [quantity, "<=", threshold] => (quantity.parse()?, Bound::AtMost, threshold),
            [quantity, ">=", threshold] => (quantity.parse()?, Bound::AtLeast, threshold),
            _ => return Err(unreadable("write a flag such as `sees`, or a comparison such as `time >= 2`")),
        };
        let written = match threshold.strip_prefix(NUMBER_PREFIX) {
            Some(name) => self.brain.numbers.iter().find(|number| number.name == name).map(|number| number.value),
            None => threshold.parse().ok(),
        };
        let value = written.map(|value| if is_length(quantity) { self.in_metres(value) } else { value });
        let value = value.or_else(|| profile.get(threshold).ok());
        let value = value.ok_or_else(|| unreadable("compare with a number, a key, or one of the brain's `numbers`"))?;
        let comparison = Comparison { quantity, bound, threshold: Threshold::Literal(value) };
        comparison
            .bit_among(known)
            .ok_or_else(|| unreadable("the brain has too many different comparisons; export it again"))
    }
}
