//! The delete-a-group jackknife, which gives an interval for the change in any statistic between two paired runs.

use serde::{Deserialize, Serialize};

use super::confidence::Confidence;

/// A statistic of some episodes, and the same with each of several equal groups of them left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Jackknife {
    pub value: f64,
    pub without: Vec<f64>,
}

/// A change, and half the width of its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shift {
    pub by: f64,
    pub half_width: f64,
}

impl Jackknife {
    /// How it differs from `base`, which was cut into the same groups. Noise that the two share cancels out.
    pub fn shift_from(&self, base: &Self) -> Shift {
        let changes: Vec<f64> = self.without.iter().zip(&base.without).map(|(ours, theirs)| ours - theirs).collect();
        let groups = changes.len() as f64;
        // Taken about the first change, so that equal changes have no spread at all, not even from rounding.
        let mean = changes[0] + changes.iter().map(|change| change - changes[0]).sum::<f64>() / groups;
        let squares: f64 = changes.iter().map(|change| (change - mean) * (change - mean)).sum();
        let half_width =
            Confidence::USUAL.student(changes.len() as u64 - 1) * (squares * (groups - 1.0) / groups).sqrt();
        Shift { by: self.value - base.value, half_width }
    }
}

impl Shift {
    /// Whether the interval leaves out 0.
    pub fn is_measurable(self) -> bool {
        self.by.abs() > self.half_width
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_mean(values: [f64; 4]) -> Jackknife {
        let total: f64 = values.iter().sum();
        Jackknife { value: total / 4.0, without: values.map(|value| (total - value) / 3.0).into() }
    }

    #[test]
    fn for_a_mean_it_is_the_paired_t_interval() {
        // The differences are 1, 2, 3 and 6: a mean of 3 and a variance of 14 / 3.
        let shift = of_mean([11.0, 52.0, 3.0, 96.0]).shift_from(&of_mean([10.0, 50.0, 0.0, 90.0]));
        assert_eq!(shift.by, 3.0);
        assert!((shift.half_width - 3.182_446 * (14.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-9);
        assert!(!shift.is_measurable());
    }
}
