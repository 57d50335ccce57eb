//! A value with its 95% interval.

use serde::{Deserialize, Serialize};

use super::confidence::Confidence;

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
    pub(crate) fn new(value: f64, [low, high]: [f64; 2], samples: u64) -> Self {
        Self { value: Some(value), low: Some(low), high: Some(high), samples }
    }

    /// A value that was computed and not sampled.
    pub(crate) fn exact(value: f64) -> Self {
        Self::new(value, [value, value], 1)
    }

    /// A share of some trials, with Wilson's interval.
    pub(crate) fn share(share: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self::default();
        }
        Self::new(share, Confidence::USUAL.wilson(share, trials as f64), trials)
    }

    /// The share of several strata together, each given as its hits and its trials, whose number was fixed beforehand.
    ///
    /// Differences between the strata then add no error, so Wilson's interval is given a larger effective sample size.
    pub(in crate::tuning) fn pooled_share(groups: &[[u64; 2]], confidence: Confidence) -> Self {
        let [hits, trials] = [0, 1].map(|at| groups.iter().map(|group| group[at]).sum::<u64>());
        if trials == 0 {
            return Self::default();
        }
        let (count, share) = (trials as f64, hits as f64 / trials as f64);
        let variance = |&[hits, trials]: &[u64; 2]| {
            // A group that has only ever gone one way is not taken to be certain.
            let share = (hits as f64 + 1.0) / (trials as f64 + 2.0);
            trials as f64 * share * (1.0 - share)
        };
        let gain = count * share * (1.0 - share) / groups.iter().map(variance).sum::<f64>();
        Self::new(share, confidence.wilson(share, count * gain.max(1.0)), trials)
    }

    /// The difference from an estimate of other episodes, with Newcombe's interval.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        let widths = |of: &Self| Some((of.value?, of.value? - of.low?, of.high? - of.value?));
        let (Some((ours, down, up)), Some((theirs, their_down, their_up))) = (widths(self), widths(other)) else {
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

/// The indices below `count`, lowest key first. The sort is stable, so ties fall the same way in every run.
pub fn ascending(count: usize, key: impl Fn(usize) -> f64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&left, &right| key(left).total_cmp(&key(right)));
    order
}

/// The value a `share` of the way along a sorted list that is not empty, interpolated.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_of_shares_has_newcombes_interval() {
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
