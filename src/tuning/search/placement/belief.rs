//! What the models believe of a candidate's value for one target, and the chance that it lies inside the band.

use serde::{Deserialize, Serialize};

use crate::tuning::score::{Band, Target};

/// The half-width of a 95% interval, in standard errors.
pub const INTERVAL: f64 = 1.96;
/// Validation is all but sure to find a band met if the true value lies so many of its standard errors inside.
const WELL_INSIDE: f64 = 3.8;
/// No margin takes more than this share of a narrow band from each side.
const MOST_MARGIN: f64 = 0.35;
/// The scale of a logistic distribution whose standard deviation is 1.
const LOGISTIC_SCALE: f64 = 0.55;
/// Stands for the logarithm of no chance, so that such candidates can still be put in order.
pub const HOPELESS: f64 = -30.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    pub mean: f64,
    pub deviation: f64,
    /// The standard error that a full validation would have.
    pub validation_error: f64,
}

impl Belief {
    pub fn exact(mean: f64) -> Self {
        Self { mean, deviation: 0.0, validation_error: 0.0 }
    }

    /// The values so many standard deviations below and above the mean, as far as the target's can go.
    pub fn ends(&self, target: &Target, deviations: f64) -> [f64; 2] {
        let (least, most) = match target.against {
            Some(_) => (f64::NEG_INFINITY, f64::INFINITY),
            None => (0.0, if target.metric.is_share() { 1.0 } else { f64::INFINITY }),
        };
        [-deviations, deviations].map(|step| (self.mean + step * self.deviation).clamp(least, most))
    }

    /// The logarithm of the chance that validation's whole interval would lie inside a band.
    pub fn log_chance_met(&self, band: Band) -> f64 {
        self.log_chance(band, INTERVAL, libm::hypot(self.deviation, self.validation_error))
    }

    /// The logarithm of the chance that the true value lies well inside a band.
    pub fn log_chance_well_inside(&self, band: Band) -> f64 {
        self.log_chance(band, WELL_INSIDE, self.deviation)
    }

    /// Of lying so many of validation's `errors` inside. The logistic distribution has the heavy tails that the effects of
    /// changes have.
    fn log_chance(&self, band: Band, errors: f64, deviation: f64) -> f64 {
        if deviation == 0.0 {
            return if band.holds(self.mean) { 0.0 } else { HOPELESS * band.z(self.mean) };
        }
        let margin = (errors * self.validation_error).min(MOST_MARGIN * (band.max - band.min));
        let rooms = [self.mean - band.min, band.max - self.mean];
        let [below, above] = rooms.map(|room| (room - margin) / (LOGISTIC_SCALE * deviation));
        // A difference of two sigmoids, as a product that stays exact far out in the tails.
        let log_sigmoid = |it: f64| it.min(0.0) - libm::log1p(libm::exp(-it.abs()));
        log_sigmoid(below) + log_sigmoid(above) + libm::log(-libm::expm1(-(below + above).max(1e-9)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_of_a_band_is_the_logistic_distributions_share_of_it() {
        // With a scale of 1 about 0, the share from -1 to 2 is 0.8808 - 0.2689, and that above -1 is 0.7311.
        let belief = Belief { mean: 0.0, deviation: 1.0 / LOGISTIC_SCALE, validation_error: 0.0 };
        for (max, expected) in [(2.0, 0.6119), (f64::INFINITY, 0.7311)] {
            let chance = belief.log_chance_well_inside(Band { min: -1.0, max, margin: 1.0 }).exp();
            assert!((chance - expected).abs() < 1e-4, "{chance}");
        }
    }

    #[test]
    fn validation_is_as_likely_as_not_to_meet_a_band_whose_edge_is_one_interval_away() {
        let belief = Belief { mean: 0.0196, deviation: 0.0, validation_error: 0.01 };
        let chance = belief.log_chance_met(Band { min: 0.0, max: f64::INFINITY, margin: 1.0 }).exp();
        assert!((chance - 0.5).abs() < 1e-9, "{chance}");
    }
}
