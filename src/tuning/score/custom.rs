//! The names and values of metrics that a user's program supplies.

use std::fmt;

use crate::brain::NameError;

/// In bytes. A name is held in place, which keeps a metric `Copy`.
const LONGEST_NAME: usize = 40;

/// A registered metric, as targets and results know it.
///
/// The end of its name gives its unit, as with the built-in ones, so a stored result can be read without its code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CustomMetric([u8; LONGEST_NAME]);

/// What a metric's values are. Each is held as a whole number, so that sums do not depend on their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueKind {
    /// One 0 or 1 an episode.
    Rate,
    /// From 0 to 1, held in ten-thousandths.
    Share,
    /// Seconds, held in the simulator's steps.
    Time,
    /// A whole number.
    Count,
    /// Any other number, held in thousandths.
    Number,
}

impl ValueKind {
    /// How many of the whole numbers make one unit. Stored baselines depend on these scales.
    pub(super) fn counts_per_unit(self, step_rate: u32) -> f64 {
        match self {
            Self::Rate | Self::Count => 1.0,
            Self::Share => 10_000.0,
            Self::Time => f64::from(step_rate),
            Self::Number => 1000.0,
        }
    }
}

impl CustomMetric {
    pub(in crate::tuning) fn new(name: &str) -> Result<Self, NameError> {
        check_name("metric", name)?;
        let mut padded = [0; LONGEST_NAME];
        padded[..name.len()].copy_from_slice(name.as_bytes());
        Ok(Self(padded))
    }

    pub(in crate::tuning) fn name(&self) -> &str {
        std::str::from_utf8(&self.0).expect("a name is ASCII").trim_end_matches('\0')
    }

    pub(super) fn kind(&self) -> ValueKind {
        match self.name().rsplit_once('_') {
            Some((_, "rate")) => ValueKind::Rate,
            Some((_, "share")) => ValueKind::Share,
            Some((_, "time")) => ValueKind::Time,
            _ => ValueKind::Number,
        }
    }

    /// One episode's values as whole numbers on its kind's scale, or the rule that they break.
    pub(in crate::tuning) fn count(&self, values: &[f64], step_rate: u32) -> Result<Vec<u32>, &'static str> {
        let within = |most: f64| values.iter().all(|value| (0.0..=most).contains(value));
        let (is_sound, rule) = match self.kind() {
            ValueKind::Rate => (values == [0.0] || values == [1.0], "a `_rate` gives one value an episode, 0 or 1"),
            ValueKind::Share => (within(1.0), "a `_share` gives values from 0 to 1"),
            _ => (within(1e6), "a metric gives values from 0 to 1000000"),
        };
        let scale = self.kind().counts_per_unit(step_rate);
        is_sound.then(|| values.iter().map(|value| (value * scale).round() as u32).collect()).ok_or(rule)
    }
}

impl fmt::Debug for CustomMetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// Refuses a name that could not stand unquoted in a file, a column's heading or a target's name.
pub(in crate::tuning) fn check_name(what: &str, name: &str) -> Result<(), NameError> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    let is_yaml_word = ["null", "true", "false"].contains(&name);
    if is_plain && !is_yaml_word && name.starts_with(|c: char| c.is_ascii_lowercase()) && name.len() <= LONGEST_NAME {
        return Ok(());
    }
    let help = format!(
        "use up to {LONGEST_NAME} lower-case letters, digits and `_`, with a letter first, and not null, true or false"
    );
    Err(NameError::new(format!("`{name}` cannot be the name of a custom {what}"), help))
}
