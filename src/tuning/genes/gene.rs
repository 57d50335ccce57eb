//! One number that may change, and the values that it may take.

use serde::Serialize;

use crate::brain::{Harder, KeyInfo, Profile};
use crate::tuning::error::ExperimentError;

/// A number of the profile that tuning may change.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gene {
    /// Its dotted key.
    pub key: String,
    /// The values that it may take.
    pub bounds: Bounds,
}

/// The values that a gene may take, in its key's unit. It serialises as an entry of an experiment's `genes`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Bounds {
    /// The least.
    pub min: f64,
    /// The greatest. It may equal `min`, which fixes the gene.
    pub max: f64,
    /// Allows only `min` plus whole steps. Without it, values keep about five significant digits of the range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// The way that it goes on harder tiers, instead of its key's own direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) harder: Option<Harder>,
}

impl Gene {
    /// The way that it goes on harder tiers.
    pub(crate) fn harder(&self, profile: &Profile) -> Harder {
        self.bounds.harder.unwrap_or_else(|| profile.harder(&self.key))
    }
}

impl Bounds {
    const MAX_STEPS: f64 = 1e9;

    /// The least and the greatest value that a gene can take. The second is short of `max` unless a step lands there.
    pub(in crate::tuning) fn ends(self) -> [f64; 2] {
        GeneSteps::new(self).ends()
    }

    /// The same steps, between two of them.
    pub(in crate::tuning) fn narrowed(self, [min, max]: [f64; 2]) -> Self {
        Self { min, max, step: Some(GeneSteps::new(self).step), ..self }
    }

    /// Checks the bounds written under `written`, a key or a pattern, for a key with these limits.
    pub(in crate::tuning) fn check(&self, written: &str, info: &KeyInfo) -> Result<(), ExperimentError> {
        let refuse = |field, message, help| Err(ExperimentError::new(&["genes", written, field], message, help));
        let Self { min, max, step, .. } = *self;
        for (field, bound) in [("min", min), ("max", max)] {
            if !(info.min..=info.max).contains(&bound) {
                let help = format!("write a number from {} to {} ({})", info.min, info.show(info.max), info.about);
                return refuse(field, format!("the `{field}` of `{written}` cannot be {}", info.show(bound)), help);
            }
        }
        if min > max {
            let message =
                format!("the `min` of `{written}` ({}) is above its `max` ({})", info.show(min), info.show(max));
            return refuse("min", message, "swap them, or make them equal to fix the value".to_owned());
        }
        let Some(step) = step else { return Ok(()) };
        let help = match (max - min) / step {
            _ if !(step > 0.0 && step.is_finite()) => "write a number above 0, or leave `step` out",
            steps if steps > Self::MAX_STEPS => "write a larger step, or leave `step` out",
            steps if min < max && steps < 1.0 - GeneSteps::SLACK => "write a step that fits between `min` and `max`",
            _ => return Ok(()),
        };
        refuse("step", format!("the `step` of `{written}` cannot be {step}"), help.to_owned())
    }
}

/// A gene's values, numbered from 0 to `last`. Working in whole steps is what keeps every value on one.
#[derive(Debug, Clone)]
pub struct GeneSteps {
    min: f64,
    max: f64,
    step: f64,
    /// Ten to the power of the decimals in `min` and `step`, unless those are more than a float holds.
    scale: Option<f64>,
    pub last: u32,
}

impl GeneSteps {
    /// In steps: 0.3 / 0.1 falls just short of 3.
    const SLACK: f64 = 1e-6;

    pub fn new(Bounds { min, max, step, .. }: Bounds) -> Self {
        let step = step.unwrap_or_else(|| fine_step(max - min));
        let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let decimals = decimals(min).max(decimals(step));
        let scale = (decimals < 16).then(|| 10u64.pow(decimals as u32) as f64);
        Self { min, max, step, scale, last: ((max - min) / step + Self::SLACK) as u32 }
    }

    /// The value of a step, with no more decimals than were written: 7.3, never 7.300000000000001.
    pub fn value(&self, index: u32) -> f64 {
        let value = self.min + f64::from(index) * self.step;
        // Adding zero turns -0 into 0.
        self.scale.map_or(value, |scale| (value * scale).round() / scale).clamp(self.min, self.max) + 0.0
    }

    /// The first value and the last.
    pub fn ends(&self) -> [f64; 2] {
        [self.value(0), self.value(self.last)]
    }

    /// The step nearest to a value.
    pub fn nearest(&self, value: f64) -> u32 {
        (((value - self.min) / self.step).round() as u32).min(self.last)
    }
}

/// The power of ten that cuts a range into 10,000 to 100,000 steps.
fn fine_step(range: f64) -> f64 {
    let steps = (0..16).map(|decimals| 1.0 / 10u64.pow(decimals) as f64);
    steps.into_iter().find(|step| range / step >= 1e4).unwrap_or(1e-15)
}
