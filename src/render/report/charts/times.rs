//! How long chases and warnings last, before and after.

use plotters::prelude::*;

use super::targets::BEFORE;
use crate::render::picture::{Colour, LegendEntry, Picture, plot, ruled};
use crate::text::trimmed;
use crate::world::Sim;

const SIZE: [f32; 2] = [350.0, 140.0];
const MOST_BARS: u32 = 30;
/// In steps.
const LEAST_REACH: u32 = 24;
const AFTER: Colour = Colour::hex(0x86c3ea);

/// Durations in steps, from the shortest.
pub struct Durations(Vec<u32>);

impl Durations {
    pub fn new(steps: impl Iterator<Item = u32>) -> Self {
        let mut steps: Vec<u32> = steps.collect();
        steps.sort_unstable();
        Self(steps)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The least duration that `percent` of them do not exceed.
    pub fn percentile(&self, percent: usize) -> Option<u32> {
        self.0.get((self.0.len() * percent).div_ceil(100).checked_sub(1)?).copied()
    }

    /// The percentage in each bar. The last takes all that are longer.
    fn shares(&self, bars: Bars) -> Vec<f64> {
        let mut shares = vec![0.0; bars.count as usize];
        for steps in &self.0 {
            shares[(steps / bars.steps).min(bars.count - 1) as usize] += 100.0 / self.0.len() as f64;
        }
        shares
    }
}

/// The bars that several charts share. Each is a whole number of steps wide, or some would catch more than others.
#[derive(Debug, Clone, Copy)]
pub struct Bars {
    steps: u32,
    count: u32,
}

impl Bars {
    /// Bars for all but the longest 2% of each set.
    pub fn fitting<'a>(sets: impl Iterator<Item = &'a Durations>) -> Self {
        let reach = sets.filter_map(|set| set.percentile(98)).max().unwrap_or(0).max(LEAST_REACH) + 1;
        let steps = reach.div_ceil(MOST_BARS);
        Self { steps, count: reach.div_ceil(steps) + 1 }
    }
}

/// The second set of durations as bars, and the first as an outline over them.
pub fn histogram([before, after]: &[Durations; 2], bars: Bars, sim: &Sim) -> Picture {
    let [before, after] = [before, after].map(|side| side.shares(bars));
    let top = before.iter().chain(&after).copied().fold(1.0, f64::max) * 1.05;
    let edge = |bar: usize| sim.seconds(sim.ticks(bar as u32 * bars.steps));
    plot(SIZE, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(14)
            .x_label_area_size(20)
            .y_label_area_size(38)
            .build_cartesian_2d(0.0..edge(after.len()), 0.0..top)?;
        ruled(&mut chart)
            .x_labels(7)
            .y_labels(4)
            .x_label_formatter(&|seconds| format!("{} s", trimmed(*seconds, 3)))
            .y_label_formatter(&|share| format!("{}%", trimmed(*share, 1)))
            .draw()?;
        let outline = |shares: &[f64]| -> Vec<(f64, f64)> {
            let tops = shares.iter().enumerate().flat_map(|(bar, &share)| [(edge(bar), share), (edge(bar + 1), share)]);
            [(0.0, 0.0)].into_iter().chain(tops).chain([(edge(shares.len()), 0.0)]).collect()
        };
        chart.draw_series([Polygon::new(outline(&after), AFTER.rgba().filled())])?;
        chart.draw_series([PathElement::new(outline(&before), BEFORE.rgba().stroke_width(2))]).map(drop)
    })
}

pub fn histogram_legend([outline, bars]: [&str; 2]) -> Vec<LegendEntry> {
    vec![LegendEntry::line(outline, 2.0, BEFORE), LegendEntry::area(bars, AFTER)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_durations() {
        let durations = Durations::new((1..=20).rev());
        assert_eq!([10, 50, 90, 91].map(|percent| durations.percentile(percent)), [2, 10, 18, 19].map(Some));
        assert_eq!(Durations::new([].into_iter()).percentile(50), None);
    }

    #[test]
    fn the_last_bar_takes_what_is_longer() {
        let shares = Durations::new([0, 1, 2, 900].into_iter()).shares(Bars { steps: 2, count: 3 });
        assert_eq!(shares, [50.0, 25.0, 25.0]);
    }
}
