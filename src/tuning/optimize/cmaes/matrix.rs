//! The little linear algebra that CMA-ES needs. Every sum runs in one order, so the bits are the same on any processor.

use crate::tuning::stats::dot;

/// Square, by rows.
pub type Matrix = Vec<Vec<f64>>;

pub fn identity(size: usize) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| f64::from(row == column)).collect()).collect()
}

/// The lower triangle that gives `matrix` when multiplied by its transpose, each row ending at the diagonal. `None` if
/// the matrix is not positive definite.
pub fn cholesky(matrix: &Matrix) -> Option<Matrix> {
    let mut factor = Matrix::new();
    for (at, wanted) in matrix.iter().enumerate() {
        let mut row = Vec::with_capacity(at + 1);
        for (column, above) in factor.iter().enumerate() {
            row.push((wanted[column] - dot(&row, above)) / above[column]);
        }
        let square = Some(wanted[at] - dot(&row, &row)).filter(|&square| square > 0.0)?;
        row.push(square.sqrt());
        factor.push(row);
    }
    Some(factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_positive_definite_matrix_has_a_factor() {
        let matrix = vec![vec![4.0, 2.0, -6.0], vec![2.0, 10.0, 9.0], vec![-6.0, 9.0, 26.0]];
        assert_eq!(cholesky(&matrix), Some(vec![vec![2.0], vec![1.0, 3.0], vec![-3.0, 4.0, 1.0]]));
        assert_eq!(cholesky(&vec![vec![1.0, 2.0], vec![2.0, 1.0]]), None);
    }
}
