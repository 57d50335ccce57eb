//! One weighted rule, and the text that it is written in.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::brain::expression::Expression;
use crate::brain::names::{NameError, named_enum};

named_enum! {
    /// A quantity that rules speak of.
    #[derive(serde::Deserialize)]
    pub enum Variable as "fuzzy variable" {
        /// Distance to the target, as a share of `sight.detection_radius`.
        Distance = "distance",
        /// Angle off the guard's facing, as a share of half of `sight.fov`.
        Bearing = "bearing",
        /// Light on the target, from 0 to 1.
        Light = "light",
        /// The target's speed, in metres a second.
        Speed = "speed",
        /// The output: how fast awareness fills, from 0 to 1.
        Alarm = "alarm",
    }
}

/// `distance is near`, or `distance is not near`.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Claim {
    pub variable: Variable,
    pub negated: bool,
    pub term: String,
}

impl Claim {
    fn parse(words: &[&str]) -> Result<Self, NameError> {
        let same = str::eq_ignore_ascii_case;
        let (variable, negated, term) = match *words {
            [variable, is, term] if same(is, "is") && !same(term, "not") => (variable, false, term),
            [variable, is, not, term] if same(is, "is") && same(not, "not") => (variable, true, term),
            _ => {
                return Err(NameError::new(
                    format!("cannot read `{}`", words.join(" ")),
                    "write `VARIABLE is TERM` or `VARIABLE is not TERM`, joined by `and` or `or`",
                ));
            }
        };
        Ok(Self { variable: variable.parse()?, negated, term: term.to_owned() })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}{}", self.variable, if self.negated { "not " } else { "" }, self.term)
    }
}

/// "If the sighting is like this, then the alarm is like that."
#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    /// Its name in keys, as in `fuzzy.rules.NAME.weight`.
    pub name: String,
    /// Scales the rule's strength, from 0 to 1.
    pub weight: f64,
    pub(super) condition: Expression<Claim>,
    /// A term of `alarm`.
    pub(in crate::brain) outcome: String,
}

impl Rule {
    /// Reads a rule's `if` and `then` texts. That the terms exist is checked with the whole profile.
    pub fn parse(name: &str, condition: &str, conclusion: &str, weight: f64) -> Result<Self, NameError> {
        let condition = Expression::parse(condition, &Claim::parse)?;
        if condition.atoms().iter().any(|claim| claim.variable == Variable::Alarm) {
            return Err(NameError::new("`if` tests `alarm`, the output", "test distance, bearing, light or speed"));
        }
        match Claim::parse(&conclusion.split_whitespace().collect::<Vec<_>>()) {
            Ok(Claim { variable: Variable::Alarm, negated: false, term }) => {
                Ok(Self { name: name.to_owned(), weight, condition, outcome: term })
            }
            _ => Err(NameError::new(format!("cannot read `then: {conclusion}`"), "write `alarm is TERM`")),
        }
    }

    /// The `if` text.
    pub fn condition(&self) -> String {
        self.condition.to_string()
    }

    /// The `then` text.
    pub fn conclusion(&self) -> String {
        format!("alarm is {}", self.outcome)
    }

    /// Every term that the rule names.
    pub(in crate::brain) fn terms(&self) -> impl Iterator<Item = (Variable, &str)> {
        let tested = self.condition.atoms().into_iter().map(|claim| (claim.variable, claim.term.as_str()));
        tested.chain([(Variable::Alarm, self.outcome.as_str())])
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("if", &self.condition())?;
        map.serialize_entry("then", &self.conclusion())?;
        map.serialize_entry("weight", &self.weight)?;
        map.end()
    }
}
