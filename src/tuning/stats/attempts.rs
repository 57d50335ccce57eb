//! The tries that it takes to pass, which are one over the share that pass (the mean of a geometric distribution).
//!
//! Each function takes the passes and the tries of one or more strata, and gives the mean over the strata.

use super::confidence::Confidence;
use super::paired::Total;

/// What counts for a stratum in which none or hardly any pass.
const MOST: f64 = 100.0;

fn from_share(share: f64) -> f64 {
    (1.0 / share).min(MOST)
}

/// The value and its interval. Each stratum has Wilson's, and their widths add as in Zou and Donner's MOVER.
pub(super) fn estimate(strata: &[[f64; 2]], confidence: Confidence) -> (f64, [f64; 2]) {
    let (count, [mut sum, mut down, mut up]) = (strata.len() as f64, [0.0; 3]);
    for &[passes, tries] in strata {
        let (value, [high, low]) =
            (from_share(passes / tries), confidence.wilson(passes / tries, tries).map(from_share));
        (sum, down, up) = (sum + value, libm::hypot(down, value - low), libm::hypot(up, high - value));
    }
    (sum / count, [(sum - down) / count, (sum + up) / count])
}

/// A value that has little bias even with a few tries, as if one more had passed, and its variance.
pub fn smoothed(strata: &[[f64; 2]]) -> (f64, f64) {
    let count = strata.len() as f64;
    strata.iter().fold((0.0, 0.0), |(mean, variance), &[passes, tries]| {
        let value = from_share((passes + 1.0) / (tries + 1.0));
        (mean + value / count, variance + value * value * (value - 1.0) / (tries + 1.0) / (count * count))
    })
}

/// Restates one stratum's blocks of failures by the delta method, so that their mean is its value.
pub fn linearise(blocks: &mut [Total]) {
    let failing =
        blocks.iter().map(|block| block.sum).sum::<f64>() / blocks.iter().map(|block| block.count).sum::<f64>();
    let value = from_share(1.0 - failing);
    for Total { sum, count } in blocks {
        *sum = *count * value + value * value * (*sum - *count * failing);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_half_the_time_and_a_quarter_of_it_takes_three_tries_on_average() {
        assert_eq!(estimate(&[[50.0, 100.0], [25.0, 100.0]], Confidence::USUAL).0, 3.0);
        assert_eq!(estimate(&[[0.0, 100.0]], Confidence::USUAL).0, 100.0);
    }

    #[test]
    fn one_stratum_has_wilsons_interval_turned_over() {
        // Wilson gives 0.6918 to 0.8770 for 56 of 70.
        let (_, interval) = estimate(&[[56.0, 70.0]], Confidence::USUAL);
        assert_eq!(interval.map(|end| (1e4 / end).round()), [8770.0, 6918.0]);
    }
}
