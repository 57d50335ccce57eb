//! Small triangular and symmetric matrices, as rows that end at the diagonal. Plain loops give the same bits on every
//! platform, which tuned kernels do not.

use wide::f64x4;

/// The Cholesky factor of a symmetric matrix. Only the lower triangle is read.
///
/// `accept` is given each pivot. It returns the pivot to use, or `None` to give up.
pub fn cholesky(matrix: &[Vec<f64>], accept: impl Fn(f64) -> Option<f64>) -> Option<Vec<Vec<f64>>> {
    let mut factor: Vec<Vec<f64>> = Vec::new();
    for (at, wanted) in matrix.iter().enumerate() {
        let mut row = solve(&factor, wanted);
        row.push(accept(wanted[at] - dot(&row, &row))?.sqrt());
        factor.push(row);
    }
    Some(factor)
}

/// The inverse of a lower triangular matrix.
pub fn inverse(lower: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut inverse: Vec<Vec<f64>> = Vec::new();
    for (at, row) in lower.iter().enumerate() {
        let mut next = vec![0.0; at + 1];
        next[at] = 1.0 / row[at];
        inverse.iter().zip(row).for_each(|(earlier, entry)| add_multiple(&mut next, -entry / row[at], earlier));
        inverse.push(next);
    }
    inverse
}

/// The vector that a lower triangular matrix turns into `wanted`, by forward substitution.
pub fn solve(lower: &[Vec<f64>], wanted: &[f64]) -> Vec<f64> {
    let mut solution = Vec::with_capacity(wanted.len());
    for (at, (row, wanted)) in lower.iter().zip(wanted).enumerate() {
        solution.push((wanted - dot(&solution, row)) / row[at]);
    }
    solution
}

/// Adds `factor` times a vector to `sum`, over the length of the shorter.
pub fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
}

/// The dot product, over the length of the shorter vector. It keeps four sums side by side.
#[inline]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) = (left[..length].as_chunks::<4>(), right[..length].as_chunks::<4>());
    let mut sums = f64x4::ZERO;
    for (&left, &right) in left.iter().zip(right) {
        sums += f64x4::new(left) * f64x4::new(right);
    }
    let sums = sums.to_array();
    let rest = left_rest.iter().zip(right_rest).fold(0.0, |sum, (left, right)| sum + left * right);
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_positive_definite_matrix_has_a_cholesky_factor() {
        let factor = |matrix: &[Vec<f64>]| cholesky(matrix, |pivot| (pivot > 0.0).then_some(pivot));
        let matrix = [vec![4.0, 2.0, -6.0], vec![2.0, 10.0, 9.0], vec![-6.0, 9.0, 26.0]];
        assert_eq!(factor(&matrix), Some(vec![vec![2.0], vec![1.0, 3.0], vec![-3.0, 4.0, 1.0]]));
        assert_eq!(factor(&[vec![1.0, 2.0], vec![2.0, 1.0]]), None);
    }

    #[test]
    fn a_triangle_has_the_inverse_that_substitution_by_hand_gives() {
        let lower = [vec![2.0], vec![1.0, 4.0], vec![-3.0, 4.0, 1.0]];
        assert_eq!(inverse(&lower), [vec![0.5], vec![-0.125, 0.25], vec![2.0, -1.0, 1.0]]);
    }

    #[test]
    fn a_dot_product_counts_what_is_left_over_from_fours() {
        assert_eq!(dot(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], &[1.0; 6]), 21.0);
    }
}
