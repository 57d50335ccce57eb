//! Least squares, for a few columns.

use super::matrix::{cholesky, dot, inverse};

/// The mean of each column of some rows.
pub fn means(rows: &[Vec<f64>]) -> Vec<f64> {
    let mean = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>() / rows.len() as f64;
    (0..rows.first().map_or(0, Vec::len)).map(mean).collect()
}

/// The lower triangle of the covariance of the columns.
pub fn covariance(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let means = means(rows);
    let product = |one: usize, other: usize| {
        rows.iter().map(|row| (row[one] - means[one]) * (row[other] - means[other])).sum::<f64>() / rows.len() as f64
    };
    (0..means.len()).map(|one| (0..=one).map(|other| product(one, other)).collect()).collect()
}

/// Turns vectors that have some covariance into ones whose parts are independent, with a variance of 1.
pub struct Whitening(Vec<Vec<f64>>);

impl Whitening {
    /// A part that the others determine, or that never varies, is left out.
    pub fn new(covariance: &[Vec<f64>]) -> Self {
        let factor = cholesky(covariance, |pivot| Some(if pivot > 1e-12 { pivot } else { 1e30 }));
        Self(inverse(&factor.expect("no pivot is refused")))
    }

    pub fn apply(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, vector)).collect()
    }

    /// What the covariance must be multiplied by to give a vector.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        let white = self.apply(vector);
        let part = |at: usize| self.0[at..].iter().zip(&white[at..]).map(|(row, white)| row[at] * white).sum();
        (0..white.len()).map(part).collect()
    }
}

/// The weights of the columns that best predict `targets`, up to a constant. `ridge` is added to each variance as a share.
pub fn regression(rows: &[Vec<f64>], targets: &[f64], ridge: f64) -> Vec<f64> {
    let both: Vec<Vec<f64>> = rows.iter().zip(targets).map(|(row, &target)| [row, &[target][..]].concat()).collect();
    let mut covariance = covariance(&both);
    let Some(with_target) = covariance.pop() else { return Vec::new() };
    covariance.iter_mut().enumerate().for_each(|(at, row)| row[at] *= 1.0 + ridge);
    Whitening::new(&covariance).solve(&with_target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_found_and_a_constant_column_gets_no_weight() {
        let rows = [[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 2.0], [3.0, 1.0, 1.0]].map(Vec::from);
        let weights = regression(&rows, &[5.0, 7.0, -1.0, 8.0], 0.0);
        assert_eq!(weights.iter().map(|weight| (weight * 1e6).round() / 1e6).collect::<Vec<_>>(), [2.0, 0.0, -3.0]);
    }
}
