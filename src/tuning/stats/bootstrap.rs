//! Percentile bootstrap intervals, for a few values of unknown distribution.

use super::estimate::{Estimate, quantile};
use super::hash::mix;

const RESAMPLES: u64 = 10_000;

/// The mean, with its 95% interval if there are two values or more.
pub fn bootstrap_mean(values: &[f64]) -> Estimate {
    bootstrap(values, |values| values.iter().sum::<f64>() / values.len() as f64)
}

/// The median, with its 95% interval if there are two values or more.
pub fn bootstrap_median(values: &[f64]) -> Estimate {
    bootstrap(values, |values| sorted_quantile(values, 0.5))
}

/// The lower quartile, the median and the upper quartile of at least one value.
pub fn quartiles(values: &[f64]) -> [f64; 3] {
    let mut values = values.to_vec();
    [0.25, 0.5, 0.75].map(|share| sorted_quantile(&mut values, share))
}

fn sorted_quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    quantile(values, share)
}

/// The draws depend on the count of values alone, so no other result of a study can change an interval.
fn bootstrap(values: &[f64], statistic: fn(&mut [f64]) -> f64) -> Estimate {
    let (mut drawn, samples) = (values.to_vec(), values.len() as u64);
    let value = (samples > 0).then(|| statistic(&mut drawn));
    if samples < 2 {
        return Estimate { value, low: None, high: None, samples };
    }
    let resample = |round| {
        let stream = mix(0, round);
        (0..).zip(&mut drawn).for_each(|(draw, slot)| *slot = values[(mix(stream, draw) % samples) as usize]);
        statistic(&mut drawn)
    };
    let mut statistics: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    let [low, high] = [0.025, 0.975].map(|share| Some(sorted_quantile(&mut statistics, share)));
    Estimate { value, low, high, samples }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_agree_with_scipy_to_within_the_noise_of_resampling() {
        // scipy.stats.bootstrap((x,), f, method="percentile", n_resamples=1_000_000), with np.mean and np.median.
        let values: Vec<f64> = (1..=25).map(|i| f64::from(i * i % 31) / 10.0 + f64::from(i) / 100.0).collect();
        for (found, expected, slack) in [
            (bootstrap_mean(&values), [1.398, 1.0876, 1.7184], 0.015),
            (bootstrap_median(&values), [1.17, 0.91, 1.99], 0.1),
        ] {
            let [value, low, high]: [f64; 3] = expected;
            assert!((found.value.unwrap() - value).abs() < 1e-9, "{found:?}");
            assert!(
                (found.low.unwrap() - low).abs() < slack && (found.high.unwrap() - high).abs() < slack,
                "{found:?}"
            );
        }
        // numpy.quantile(x, [0.25, 0.5, 0.75])
        assert_eq!(quartiles(&[4.0, 1.0, 8.0, 2.0]), [1.75, 3.0, 5.0]);
    }

    #[test]
    fn too_few_values_have_no_interval() {
        assert_eq!(bootstrap_median(&[]), Estimate::default());
        assert_eq!(bootstrap_mean(&[2.0]), Estimate { value: Some(2.0), low: None, high: None, samples: 1 });
    }
}
