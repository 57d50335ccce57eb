//! Confidence levels, with the normal, Student's t and Wilson intervals that go with them.
//!
//! Everything here is plain arithmetic or `libm`: a library's distributions would call the platform's `exp`, whose last
//! bit varies.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

/// A confidence level, held as its z-score: the half-width of a normal interval, in standard errors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Confidence(f64);

impl Confidence {
    /// 95%.
    pub const USUAL: Self = Self(1.959_963_984_540_054);

    /// For an interval that misses the truth with this chance, half of it on each side.
    pub fn with_risk(risk: f64) -> Self {
        let (mut low, mut high) = (0.0, 40.0);
        for _ in 0..60 {
            let middle = (low + high) / 2.0;
            if Self(middle).risk() > risk { low = middle } else { high = middle }
        }
        Self(high)
    }

    /// Half the width of the interval, in standard errors that are known.
    pub fn normal(self) -> f64 {
        self.0
    }

    /// Half the width of the interval, in standard errors that were estimated with so many degrees of freedom.
    pub fn student(self, degrees: u64) -> f64 {
        if self == Self::USUAL {
            return student_t(degrees);
        }
        // The approximation below is too narrow for so few. This is exact for one degree, and wide for the others.
        if degrees < 5 {
            return libm::tan(FRAC_PI_2 * (1.0 - self.risk()));
        }
        let degrees = degrees as f64;
        (degrees * libm::expm1(self.0 * self.0 * (degrees - 1.5) / ((degrees - 1.0) * (degrees - 1.0)))).sqrt()
    }

    /// Wilson's interval for a share, which keeps some width at 0 and at 1.
    pub fn wilson(self, share: f64, trials: f64) -> [f64; 2] {
        let prior = self.0 * self.0 / trials;
        let centre = (share + prior / 2.0) / (1.0 + prior);
        let half = self.0 * ((share * (1.0 - share) + prior / 4.0) / trials).sqrt() / (1.0 + prior);
        [(centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0)]
    }

    fn risk(self) -> f64 {
        libm::erfc(self.0 / SQRT_2)
    }
}

/// The 97.5th percentile of Student's t, to three decimals or better.
fn student_t(degrees: u64) -> f64 {
    const SERIES: [f64; 5] = [1.588_5, 2.555_85, 2.822_499, 2.372_271, Confidence::USUAL.0];
    match degrees {
        0 | 1 => 12.706_205,
        2 => 4.302_653,
        3 => 3.182_446,
        4 => 2.776_445,
        _ => SERIES.iter().fold(0.0, |sum, term| sum / degrees as f64 + term),
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

    use super::*;

    fn student(degrees: u64, risk: f64) -> f64 {
        StudentsT::new(0.0, 1.0, degrees as f64).unwrap().inverse_cdf(1.0 - risk / 2.0)
    }

    #[test]
    fn the_series_for_t_agrees_with_statrs() {
        for degrees in [1, 2, 3, 4, 5, 6, 10, 29, 100, 4000] {
            assert!((Confidence::USUAL.student(degrees) - student(degrees, 0.05)).abs() < 5e-4, "{degrees} degrees");
        }
    }

    #[test]
    fn far_tails_agree_with_statrs() {
        for risk in [0.04, 1e-3, 1e-5] {
            let confidence = Confidence::with_risk(risk);
            assert!((confidence.normal() - Normal::standard().inverse_cdf(1.0 - risk / 2.0)).abs() < 1e-6);
            for degrees in [9, 29, 149, 1799] {
                let ratio = confidence.student(degrees) / student(degrees, risk);
                assert!((0.998..1.02).contains(&ratio), "{ratio} at a risk of {risk} and {degrees} degrees");
            }
        }
    }
}
