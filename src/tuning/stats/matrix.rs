//! Small symmetric matrices. Plain loops give the same bits on every platform, which tuned kernels do not.

/// A symmetric matrix, as the rows of its lower triangle.
#[derive(Debug, Clone)]
pub struct Symmetric(Vec<Vec<f64>>);

impl Symmetric {
    pub fn zero(size: usize) -> Self {
        Self((1..=size).map(|length| vec![0.0; length]).collect())
    }

    pub fn diagonal(&self, at: usize) -> f64 {
        self.0[at][at]
    }

    /// Adds to one entry of the diagonal.
    pub fn add(&mut self, at: usize, amount: f64) {
        self.0[at][at] += amount;
    }

    /// Adds `weight` times the product of a vector with itself.
    pub fn add_outer(&mut self, vector: &[f64], weight: f64) {
        for (row, own) in self.0.iter_mut().zip(vector) {
            let factor = weight * own;
            row.iter_mut().zip(vector).for_each(|(entry, other)| *entry += factor * other);
        }
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let entry = |row: usize, column: usize| self.0[row.max(column)][row.min(column)];
        (0..vector.len()).map(|row| vector.iter().enumerate().map(|(at, along)| entry(row, at) * along).sum()).collect()
    }

    /// The vector times the matrix times the vector.
    pub fn form(&self, vector: &[f64]) -> f64 {
        let rows = self.0.iter().zip(vector).enumerate().filter(|(_, (_, own))| **own != 0.0);
        rows.map(|(at, (row, own))| own * (2.0 * dot(row, vector) - row[at] * own)).sum()
    }

    /// The inverse of a positive definite matrix, from its Cholesky factor.
    pub fn inverse(&self) -> Self {
        // Rounding can leave a pivot at or below zero when some observations are exact.
        let floored = |pivot: f64, diagonal: f64| Some(pivot.max(1e-13 * diagonal.abs() + 1e-300));
        let root = cholesky(&self.0, floored).expect("every pivot is accepted");
        let (mut inverse, mut undone) = (Self::zero(root.len()), Vec::<Vec<f64>>::new());
        for (at, row) in root.iter().enumerate() {
            let mut next = vec![0.0; at + 1];
            next[at] = 1.0 / row[at];
            for (earlier, entry) in undone.iter().zip(row) {
                next.iter_mut().zip(earlier).for_each(|(next, earlier)| *next -= entry * earlier / row[at]);
            }
            inverse.add_outer(&next, 1.0);
            undone.push(next);
        }
        inverse
    }
}

/// The Cholesky factor of a symmetric matrix, as rows that end at the diagonal. Only the lower triangle is read.
///
/// `accept` is given each pivot and the matrix's own entry there. It returns the pivot to use, or `None` to give up.
pub fn cholesky(matrix: &[Vec<f64>], accept: impl Fn(f64, f64) -> Option<f64>) -> Option<Vec<Vec<f64>>> {
    let mut factor: Vec<Vec<f64>> = Vec::new();
    for (at, wanted) in matrix.iter().enumerate() {
        let mut row = Vec::with_capacity(at + 1);
        for (column, above) in factor.iter().enumerate() {
            row.push((wanted[column] - dot(&row, above)) / above[column]);
        }
        row.push(accept(wanted[at] - dot(&row, &row), wanted[at])?.sqrt());
        factor.push(row);
    }
    Some(factor)
}

/// The dot product, over the length of the shorter vector.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverse_of_the_second_difference_matrix_is_the_known_one() {
        let inverse = Symmetric(vec![vec![2.0], vec![-1.0, 2.0], vec![0.0, -1.0, 2.0]]).inverse();
        let quarters: Vec<f64> = inverse.0.iter().flatten().map(|entry| (4e9 * entry).round() / 1e9).collect();
        assert_eq!(quarters, [3.0, 2.0, 4.0, 1.0, 2.0, 3.0]);
    }

    #[test]
    fn only_a_positive_definite_matrix_has_a_cholesky_factor() {
        let factor = |matrix: &[Vec<f64>]| cholesky(matrix, |pivot, _| (pivot > 0.0).then_some(pivot));
        let matrix = [vec![4.0, 2.0, -6.0], vec![2.0, 10.0, 9.0], vec![-6.0, 9.0, 26.0]];
        assert_eq!(factor(&matrix), Some(vec![vec![2.0], vec![1.0, 3.0], vec![-3.0, 4.0, 1.0]]));
        assert_eq!(factor(&[vec![1.0, 2.0], vec![2.0, 1.0]]), None);
    }

    #[test]
    fn products_count_the_upper_triangle_too() {
        let matrix = Symmetric(vec![vec![1.0], vec![2.0, 3.0]]);
        assert_eq!(matrix.times(&[1.0, 10.0]), [21.0, 32.0]);
        assert_eq!(matrix.form(&[1.0, 10.0]), 341.0);
    }
}
