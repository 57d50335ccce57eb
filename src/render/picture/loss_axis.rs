//! The axis that losses are plotted on.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

/// A logarithmic axis with ticks at 1, 2 and 5 of each power of ten. plotters' own leaves a part decade bare.
pub struct LossAxis(pub Range<f64>);

impl LossAxis {
    /// A logarithmic axis cannot reach 0, and a loss this low is as good.
    pub const FLOOR: f64 = 0.01;

    /// The range from the tick under `losses` to the tick over them, so that each can be read between two labels.
    pub fn around(losses: &Range<f64>) -> Range<f64> {
        let low = ticks().take_while(|&tick| tick <= losses.start).last().unwrap_or(Self::FLOOR);
        let high = ticks().find(|&tick| tick > losses.end).unwrap_or(losses.end);
        low / 1.05..high * 1.05
    }
}

fn ticks() -> impl Iterator<Item = f64> {
    (-2..16).map(|power| libm::exp10(power.into())).flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade])
}

impl Ranged for LossAxis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, loss: &f64, (bottom, top): (i32, i32)) -> i32 {
        let share = libm::log(loss / self.0.start) / libm::log(self.0.end / self.0.start);
        bottom + (share.clamp(0.0, 1.0) * f64::from(top - bottom)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks: Vec<f64> = ticks().filter(|tick| self.0.contains(tick)).collect();
        let stride = ticks.len().div_ceil(hint.max_num_points().max(1)).max(1);
        ticks.into_iter().step_by(stride).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn losses_lie_between_two_ticks() {
        for (losses, expected) in [(2.3..4.2, &[2.0, 5.0][..]), (0.7..6.0, &[0.5, 1.0, 2.0, 5.0, 10.0])] {
            assert_eq!(LossAxis(LossAxis::around(&losses)).key_points(12), expected);
        }
        assert!(LossAxis::around(&(-0.09..0.11)).start > 0.0);
    }
}
