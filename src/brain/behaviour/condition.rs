//! The questions that a brain can ask, and the text that they are written in.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::state::Role;
use crate::brain::expression::Expression;
use crate::brain::names::{NameError, named_enum};

/// Tests joined by `and`, `or`, `not` and brackets, such as `sees and time >= 2`. It is made by parsing its text.
#[derive(Debug, Clone, PartialEq)]
pub struct Condition(pub(super) Expression<Test>);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Test {
    Flag(Flag),
    /// `in chase`
    In(String),
    /// `wary`
    Role(Role),
    /// `time >= 2`
    Compare(Quantity, Operator, Threshold),
}

named_enum! {
    /// Something that either holds in a tick or does not.
    pub(in crate::brain) enum Flag as "test" {
        Sees = "sees",
        Hears = "hears",
        Called = "called",
        FoundBody = "found_body",
        Senses = "senses",
        Bumped = "bumped",
        InRange = "in_range",
        TargetDead = "target_dead",
        Arrived = "arrived",
        Failed = "failed",
        Waited = "waited",
    }
}

named_enum! {
    /// Something that is compared with a threshold.
    pub(in crate::brain) enum Quantity as "quantity" {
        Awareness = "awareness",
        Time = "time",
        Distance = "distance",
        Bearing = "bearing",
        Light = "light",
        Speed = "speed",
    }
}

named_enum! {
    pub(super) enum Operator as "comparison" {
        Below = "<",
        AtMost = "<=",
        AtLeast = ">=",
        Above = ">",
    }
}

/// The two comparisons that a table holds. The strict ones are their opposites.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::brain) enum Bound {
    AtMost,
    AtLeast,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::brain) enum Threshold {
    Literal(f64),
    /// One of the brain's own numbers.
    Number(String),
    /// A dotted key of the profile.
    Key(String),
}

impl Quantity {
    /// As the profile's keys write it.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Awareness | Self::Light => "",
            Self::Time => "s",
            Self::Distance => "m",
            Self::Bearing => "deg",
            Self::Speed => "m/s",
        }
    }

    /// The highest threshold allowed. The lowest is 0.
    pub fn max(self) -> f64 {
        match self {
            Self::Awareness | Self::Light => 1.0,
            Self::Time => 3600.0,
            Self::Distance => 100_000.0,
            Self::Bearing => 180.0,
            Self::Speed => 1000.0,
        }
    }

    /// Whether it has a value only while the target is seen.
    pub(super) fn needs_sight(self) -> bool {
        !matches!(self, Self::Awareness | Self::Time)
    }
}

impl Test {
    fn parse(words: &[&str]) -> Result<Self, NameError> {
        let text = words.join(" ");
        let is_sign = |character| "<>=!".contains(character);
        if let Some(start) = text.find(is_sign) {
            let (quantity, rest) = text.split_at(start);
            let (operator, threshold) = rest.split_at(rest.find(|next| !is_sign(next)).unwrap_or(rest.len()));
            let quantity = quantity.trim().parse()?;
            let help = "write one of: <, <=, >=, >";
            let operator = operator.parse().map_err(|error: NameError| NameError::new(error.message, help))?;
            return Ok(Self::Compare(quantity, operator, Threshold::parse(threshold.trim(), quantity)?));
        }
        match *words {
            [word, state] if word.eq_ignore_ascii_case("in") => Ok(Self::In(state.to_owned())),
            [word] if word.parse::<Quantity>().is_ok() => {
                Err(NameError::new(format!("`{word}` is not compared with anything"), format!("write `{word} >= 1`")))
            }
            [word] => word.parse().map(Self::Flag).or_else(|_| word.parse().map(Self::Role)).map_err(|_| {
                let flags = Flag::ALL.iter().map(|flag| flag.name());
                NameError::unknown("test", word, flags.chain(Role::ALL.iter().map(|role| role.name())))
            }),
            _ => Err(NameError::new(
                format!("cannot read `{text}`"),
                "write tests such as `sees`, `in chase` or `time >= 2`, joined by `and` or `or`",
            )),
        }
    }
}

impl Threshold {
    fn parse(text: &str, quantity: Quantity) -> Result<Self, NameError> {
        let is_joint = ["and", "or", "not"].iter().any(|joint| text.eq_ignore_ascii_case(joint));
        if text.starts_with(char::is_alphabetic) && !text.contains(' ') && !is_joint {
            let name = text.strip_prefix("brain.numbers.").unwrap_or(text).to_owned();
            return Ok(if name.contains('.') { Self::Key(name) } else { Self::Number(name) });
        }
        let max = quantity.max();
        let value = text.parse().ok().filter(|value| (0.0..=max).contains(value));
        value.map(Self::Literal).ok_or_else(|| {
            NameError::new(
                format!("`{quantity}` cannot be compared with `{text}`"),
                format!("write a plain number from 0 to {max}, a profile key, or one of the brain's `numbers`"),
            )
        })
    }
}

impl FromStr for Condition {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Expression::parse(text, &Test::parse).map(Self)
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::In(state) => write!(f, "in {state}"),
            Self::Role(role) => role.fmt(f),
            Self::Compare(quantity, operator, Threshold::Literal(value)) => write!(f, "{quantity} {operator} {value}"),
            Self::Compare(quantity, operator, Threshold::Number(name) | Threshold::Key(name)) => {
                write!(f, "{quantity} {operator} {name}")
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
