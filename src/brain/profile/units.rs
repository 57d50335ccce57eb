//! A profile's lengths and speeds in another unit than the metre.

use super::keys::NUMBERS;
use super::sections::Profile;

/// Whether a number in this unit changes with the unit of length.
pub(crate) fn is_length(unit: &str) -> bool {
    matches!(unit, "m" | "m/s")
}

/// Drops the noise of a conversion, so that 5.1 m is 510 cm rather than 509.99999999999994.
pub(crate) fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

impl Profile {
    /// The keys of the numbers that every profile has, whatever its rules, terms and brain.
    pub fn fixed_keys() -> impl Iterator<Item = &'static str> {
        NUMBERS.iter().map(|number| number.key)
    }

    /// Passes each length and speed through `convert`, with no regard for limits.
    pub(in crate::brain) fn convert_lengths(&mut self, convert: impl Fn(f64) -> f64) {
        for number in NUMBERS.iter().filter(|number| is_length(number.info.unit)) {
            (number.set)(self, convert((number.get)(self)));
        }
        self.sight.cones.iter_mut().for_each(|cone| cone.radius = convert(cone.radius));
    }
}
