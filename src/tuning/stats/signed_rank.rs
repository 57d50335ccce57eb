//! Wilcoxon's signed-rank test for paired differences, and Holm's correction for many tests.

use std::f64::consts::SQRT_2;

use super::estimate::ascending;

/// The most pairs for which every pattern of signs is counted, without ties or zeros and with them. These are SciPy's
/// limits, so that a reader can repeat a test.
const MOST_EXACT: [usize; 2] = [50, 13];

/// Wilcoxon's two-sided signed-rank test, with effect sizes. Differences of zero are left out of the ranks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SignedRank {
    /// The smaller of the two sums of ranks.
    pub statistic: f64,
    pub p: f64,
    /// From -1, if every difference is negative, to 1.
    pub rank_biserial: f64,
    /// The mean difference in standard deviations of the differences; `None` if they do not vary.
    pub cohens_dz: Option<f64>,
}

impl SignedRank {
    pub fn new(differences: &[f64]) -> Self {
        let mut nonzero: Vec<f64> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
        nonzero.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        // Ties share the mean of their ranks, which is a whole number once doubled.
        let (mut doubled, mut is_tied) = (Vec::new(), nonzero.len() < differences.len());
        for tie in nonzero.chunk_by(|a, b| a.abs() == b.abs()) {
            is_tied |= tie.len() > 1;
            doubled.resize(doubled.len() + tie.len(), 2 * doubled.len() + tie.len() + 1);
        }
        let total: usize = doubled.iter().sum();
        let positive: usize = doubled.iter().zip(&nonzero).filter(|(_, sign)| **sign > 0.0).map(|(rank, _)| rank).sum();
        let smaller = positive.min(total - positive);
        let p = if total == 0 || differences.len() <= MOST_EXACT[usize::from(is_tied)] {
            2.0 * chance_of_at_most(smaller, &doubled)
        } else {
            let variance = doubled.iter().map(|&rank| (rank * rank) as f64).sum::<f64>() / 4.0;
            libm::erfc((total as f64 / 2.0 - smaller as f64) / variance.sqrt() / SQRT_2)
        };
        Self {
            statistic: smaller as f64 / 2.0,
            p: p.min(1.0),
            rank_biserial: (2.0 * positive as f64 - total as f64) / total.max(1) as f64,
            cohens_dz: standardised_mean(differences),
        }
    }
}

/// The chance that the ranks which a fair coin picks add up to no more than `sum`.
fn chance_of_at_most(sum: usize, ranks: &[usize]) -> f64 {
    let mut chances = vec![0.0; sum + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for at in (0..=sum).rev() {
            chances[at] = (chances[at] + at.checked_sub(rank).map_or(0.0, |without| chances[without])) / 2.0;
        }
    }
    chances.iter().sum()
}

fn standardised_mean(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    values.iter().any(|&value| value != values[0]).then(|| mean / variance.sqrt())
}

/// Each p-value of a family as Holm's step-down method adjusts it.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let order = ascending(p_values.len(), |at| p_values[at]);
    let (mut adjusted, mut highest) = (p_values.to_vec(), 0.0_f64);
    for (rank, at) in order.into_iter().enumerate() {
        highest = highest.max((p_values.len() - rank) as f64 * p_values[at]);
        adjusted[at] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sizes that all differ, of which every third is negative.
    fn distinct(count: i32) -> Vec<f64> {
        (1..=count).map(|i| f64::from(if i % 3 == 0 { -i } else { i })).collect()
    }

    /// Whole numbers from -3 to 7, with ties and zeros.
    fn tied(count: i32) -> Vec<f64> {
        (1..=count).map(|i| f64::from(i * i * i % 11 - 3)).collect()
    }

    #[test]
    fn tests_and_effect_sizes_agree_with_scipy() {
        // From SciPy 1.17, for differences d of which z are those that are not zero: wilcoxon(d).statistic and .pvalue,
        // sum(sign(z) * rankdata(abs(z))) / sum(rankdata(abs(z))), and ttest_1samp(d, 0).statistic / sqrt(len(d)).
        let cases = [
            (vec![1.0, 2.0], [0.0, 0.5, 1.0, 2.12132034356]),
            (vec![-1.5, -0.5, -4.0, -2.0, -3.0, -8.0], [0.0, 0.03125, -1.0, -1.19122842362]),
            (vec![0.0, 1.0, 2.0, -3.0, 4.0], [3.0, 0.625, 0.4, 0.309066963715]),
            (vec![2.0, 2.0, -2.0, 5.0, 5.0, 1.0], [3.0, 0.15625, 0.714285714286, 0.820879832959]),
            (distinct(20), [63.0, 0.123092651367, 0.4, 0.364894426044]),
            (distinct(50), [408.0, 0.0261669681712, 0.36, 0.326603921122]),
            (distinct(51), [459.0, 0.0558521820356, 0.307692307692, 0.27516929194]),
            (distinct(1000), [166833.0, 6.78528108871e-20, 0.333334665335, 0.301444006035]),
            (tied(13), [16.0, 0.07568359375, 0.589743589744, 0.573514181097]),
            (tied(14), [18.0, 0.0536653918262, 0.604395604396, 0.598625818019]),
            (tied(200), [3025.0, 7.72806254743e-14, 0.636702095718, 0.62851086728]),
        ];
        for (differences, expected) in cases {
            let test = SignedRank::new(&differences);
            let found = [test.statistic, test.p, test.rank_biserial, test.cohens_dz.unwrap()];
            let is_close = |(found, expected): (f64, f64)| (found - expected).abs() <= 1e-9 * expected.abs();
            assert!(found.into_iter().zip(expected).all(is_close), "{found:?} for {differences:?}");
        }
    }

    #[test]
    fn no_difference_is_no_evidence() {
        for count in [0, 1, 5, 60] {
            let nothing = SignedRank { statistic: 0.0, p: 1.0, rank_biserial: 0.0, cohens_dz: None };
            assert_eq!(SignedRank::new(&vec![0.0; count]), nothing);
        }
        assert_eq!(
            SignedRank::new(&[-3.0]),
            SignedRank { statistic: 0.0, p: 1.0, rank_biserial: -1.0, cohens_dz: None }
        );
    }

    #[test]
    fn holm_steps_down_and_never_falls_or_passes_one() {
        // In rising order the factors are 5, 4, 3, 2 and 1, which give 5/64, 8/64, 6/64, 1.25 and 0.75.
        let adjusted = holm(&[0.75, 2.0 / 64.0, 1.0 / 64.0, 0.625, 2.0 / 64.0]);
        assert_eq!(adjusted, [1.0, 0.125, 5.0 / 64.0, 1.0, 0.125]);
    }
}
