//! The loss: how far a profile is from its targets, as a weighted 4-norm of the distances from their bands.

use super::metric::Metric;
use super::target::{Goal, Target};

/// The `z` of a target that has no samples.
pub const UNMEASURED: f64 = 10.0;
/// How far inside a lone bound on a rate `z` reaches 0.
const RATE_MARGIN: f64 = 0.015;

/// The loss of one value for each target, `None` where there were no samples. Lower is better.
///
/// Each band gives a `z` that is 1 at its edge, and the loss is the fourth root of the weighted mean of `z⁴`, so the
/// worst target leads. With goals, it is 1 more than that until every band holds, and then how far the goals fall
/// short, from 0 to 1.
pub fn loss(targets: &[Target], values: &[Option<f64>]) -> f64 {
    let mut goals = WeightedMean::default();
    let mut bands_hold = true;
    for (target, value) in targets.iter().zip(values) {
        let value = value.filter(|value| value.is_finite());
        if let Some(goal) = target.goal {
            goals.add(target.weight, value.map_or(1.0, |value| shortfall(target, goal, value)));
        } else {
            bands_hold &= value.is_some_and(|value| Band::of(target).holds(value));
        }
    }
    let of_bands = band_loss(targets, values);
    match goals.mean() {
        None => of_bands,
        Some(shortfall) if bands_hold => shortfall,
        Some(_) => 1.0 + of_bands,
    }
}

/// Whether every target has a value, and that value is inside its band.
pub fn all_inside(targets: &[Target], values: &[Option<f64>]) -> bool {
    targets.iter().zip(values).all(|(target, value)| value.is_some_and(|value| Band::of(target).holds(value)))
}

/// The loss of the bands alone.
pub fn band_loss(targets: &[Target], values: &[Option<f64>]) -> f64 {
    let mut bands = WeightedMean::default();
    for (target, value) in targets.iter().zip(values).filter(|(target, _)| target.goal.is_none()) {
        let z = value.filter(|value| value.is_finite()).map_or(UNMEASURED, |value| Band::of(target).z(value));
        bands.add(target.weight, z * z * z * z);
    }
    bands.mean().unwrap_or(0.0).sqrt().sqrt()
}

/// How far a value falls short of a goal, from 0 to 1.
pub fn shortfall(target: &Target, goal: Goal, value: f64) -> f64 {
    let share = if target.metric.is_share() { value } else { value / (1.0 + value) };
    match goal {
        Goal::Maximize => 1.0 - share,
        Goal::Minimize => share,
    }
}

/// The values that are allowed, and the scale on which distance from them is measured.
#[derive(Debug, Clone, Copy)]
pub struct Band {
    pub min: f64,
    pub max: f64,
    /// How far inside an edge `z` reaches 0.
    pub margin: f64,
}

impl Band {
    /// A missing bound is infinite.
    pub fn of(target: &Target) -> Self {
        let (min, max) = (target.min.unwrap_or(f64::NEG_INFINITY), target.max.unwrap_or(f64::INFINITY));
        if target.metric == Metric::FreeRoutes {
            // An exact count is as good on its bound as inside it, and one too many is far out.
            return Self { min: min.ceil() - 0.5, max: max.floor() + 0.5, margin: 0.125 };
        }
        let margin = match target.min.or(target.max) {
            _ if (max - min).is_finite() && min < max => (max - min) / 2.0,
            _ if target.against.is_some() => target.metric.large_difference() / 8.0,
            Some(bound) if bound > 0.0 && !target.metric.is_rate() => bound / 5.0,
            _ => RATE_MARGIN,
        };
        Self { min, max, margin: margin.max(1e-12) }
    }

    /// 1 at an edge, more outside, and 0 from a margin inside.
    pub fn z(&self, value: f64) -> f64 {
        let outside = (self.min - value).max(value - self.max);
        (1.0 + outside / self.margin).max(0.0)
    }

    /// A value at which `z` is least. It is infinite for a band that is open on one side.
    pub fn best(&self) -> f64 {
        match (self.min.is_finite(), self.max.is_finite()) {
            (true, true) => self.min.midpoint(self.max),
            (true, false) => self.max,
            _ => self.min,
        }
    }

    /// 1 above the band, -1 below it, and `None` inside.
    pub fn side(&self, value: f64) -> Option<f64> {
        (!self.holds(value)).then_some(if value > self.max { 1.0 } else { -1.0 })
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

#[derive(Default)]
struct WeightedMean {
    weight: f64,
    sum: f64,
}

impl WeightedMean {
    fn add(&mut self, weight: f64, value: f64) {
        self.weight += weight;
        self.sum += weight * value;
    }

    fn mean(&self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}
