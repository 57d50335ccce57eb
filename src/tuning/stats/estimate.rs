//! A value with its 95% interval.

use serde::{Deserialize, Serialize};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value with its 95% interval. With no samples, all three numbers are `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub value: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
    /// How many values it rests on; 1 for an exact metric.
    pub samples: u64,
}

impl Estimate {
    /// A value, its interval and its count of samples.
    pub fn new(value: f64, [low, high]: [f64; 2], samples: u64) -> Self {
        Self { value: Some(value), low: Some(low), high: Some(high), samples }
    }

    /// A value that was computed and not sampled.
    pub fn exact(value: f64) -> Self {
        Self::new(value, [value, value], 1)
    }

    /// A share of some trials, with Wilson's interval.
    pub(in crate::tuning) fn share(share: f64, trials: u64) -> Self {
        if trials == 0 { Self::default() } else { Self::new(share, wilson(share, trials as f64), trials) }
    }

    /// The difference from an estimate of other episodes, with Newcombe's interval.
    pub(in crate::tuning) fn minus(&self, other: &Self) -> Self {
        let arms = |of: &Self| Some((of.value?, of.value? - of.low?, of.high? - of.value?));
        let (Some((ours, down, up)), Some((theirs, their_down, their_up))) = (arms(self), arms(other)) else {
            return Self::default();
        };
        let by = ours - theirs;
        let interval = [by - libm::hypot(down, their_up), by + libm::hypot(up, their_down)];
        Self::new(by, interval, self.samples.min(other.samples))
    }

    /// 1 if the interval is wholly above 0, and -1 if it is wholly below.
    pub(in crate::tuning) fn sure_sign(&self) -> Option<f64> {
        (self.low? > 0.0 || self.high? < 0.0).then_some(self.value?.signum())
    }

    /// The same estimate in a unit that is `divisor` times as large.
    pub(in crate::tuning) fn divided_by(self, divisor: f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(|number| Some(number? / divisor));
        Self { value, low, high, ..self }
    }
}

/// Wilson's interval for a share, which keeps some width at 0 and at 1.
pub fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let prior = Z * Z / trials;
    let centre = (share + prior / 2.0) / (1.0 + prior);
    let half = Z * ((share * (1.0 - share) + prior / 4.0) / trials).sqrt() / (1.0 + prior);
    [(centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0)]
}

/// The 97.5th percentile of Student's t, to three decimals or better.
///
/// It is a series in plain arithmetic: a library's would call the platform's `exp`, whose last bit varies.
pub fn student_t(degrees: u64) -> f64 {
    match degrees {
        0 | 1 => 12.706_205,
        2 => 4.302_653,
        3 => 3.182_446,
        4 => 2.776_445,
        _ => [1.588_5, 2.555_85, 2.822_499, 2.372_271, Z].iter().fold(0.0, |sum, term| sum / degrees as f64 + term),
    }
}

/// The value a `share` of the way along a sorted list that is not empty, interpolated.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    use super::*;

    #[test]
    fn the_series_for_t_agrees_with_statrs() {
        for degrees in [1, 2, 3, 4, 5, 6, 10, 29, 100, 4000] {
            let expected = StudentsT::new(0.0, 1.0, degrees as f64).unwrap().inverse_cdf(0.975);
            assert!((student_t(degrees) - expected).abs() < 5e-4, "{degrees} degrees of freedom");
        }
    }

    #[test]
    fn a_difference_of_shares_joins_the_arms_of_their_intervals() {
        // Wilson gives 0.6918 to 0.8770 for the first, and 0.4905 to 0.7004 for the second.
        let difference = Estimate::share(56.0 / 70.0, 70).minus(&Estimate::share(48.0 / 80.0, 80));
        let ends = [difference.low, difference.high].map(|end| (end.unwrap() * 1e4).round());
        assert_eq!(ends, [524.0, 3339.0]);
    }

    #[test]
    fn quantiles_interpolate_between_neighbours() {
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|share| quantile(&[1.0, 2.0, 4.0, 8.0], share)), [1.0, 1.75, 3.0, 8.0]);
    }
}
