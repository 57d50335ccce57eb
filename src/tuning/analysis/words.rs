//! The pieces of the analysis's sentences.

use crate::tuning::score::{Metric, Target};

/// A share as a percentage.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

/// A value with its unit.
pub fn with_unit(metric: Metric, value: f64) -> String {
    if metric.is_share() {
        return percent(value);
    }
    format!("{} {}", (value * 100.0).round() / 100.0, metric.unit()).trim_end().to_owned()
}

/// What a target's band asks for.
pub fn band(target: &Target) -> String {
    match [target.min, target.max].map(|bound| bound.map(|bound| with_unit(target.metric, bound))) {
        [Some(min), Some(max)] => format!("{min} to {max}"),
        [Some(min), None] => format!("at least {min}"),
        [None, Some(max)] => format!("at most {max}"),
        [None, None] => "any value".to_owned(),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The same, with each in backticks.
pub fn named<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")))
}
