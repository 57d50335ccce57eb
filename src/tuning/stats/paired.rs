//! Paired intervals for the change in a rate, a mean or a percentile between two plays of the same episodes.
//!
//! Each takes independent units, such as episodes, with what the unit gave before and after. Noise that the two share
//! cancels out. A unit that only one side played is empty on the other, and counts as it would with no pairing.

use std::f64::consts::TAU;

use super::confidence::Confidence;
use super::estimate::Estimate;
use super::samples::SampleSummary;

/// The values of one unit, added up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Total {
    pub sum: f64,
    pub count: f64,
}

/// A change, whose `samples` are those of the side with fewer, and the value that it started from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paired {
    pub before: f64,
    pub change: Estimate,
}

impl Paired {
    /// The change in a rate, from units of one 0 or 1 a side. Like the others, it is `None` if a side has no values.
    pub fn rate(units: &[[Total; 2]], confidence: Confidence) -> Option<Self> {
        let ratios = Ratios::of(units)?;
        // As if one more pair had flipped each way, so that seeing no flips does not rule them out.
        let unseen = 2.0 / (ratios.samples * ratios.samples);
        Some(ratios.within(confidence.normal() * (ratios.variance_of_change + unseen).sqrt()))
    }

    /// The change in the mean of all of each side's values.
    pub fn mean(units: &[[Total; 2]], confidence: Confidence) -> Option<Self> {
        let ratios = Ratios::of(units)?;
        Some(ratios.within(confidence.student(ratios.units.saturating_sub(1)) * ratios.variance_of_change.sqrt()))
    }

    /// The change in a percentile of whole numbers, of which `scales` make one unit of the result on each side.
    ///
    /// Each side errs in the share of its values that lie below the true percentile. The two errors fall in an ellipse,
    /// and the interval is the range of changes read round its edge. Unlike a standard error, that stays sound where a
    /// percentile sits on a gap between two heaps of values.
    pub fn percentile(units: &[[&[u32]; 2]], percent: f64, scales: [f64; 2], confidence: Confidence) -> Option<Self> {
        const STEPS: u32 = 64;

        let mut samples = [SampleSummary::default(), SampleSummary::default()];
        units.iter().for_each(|unit| samples.iter_mut().zip(unit).for_each(|(sample, values)| sample.add(values)));
        let found =
            [samples[0].percentile(percent, confidence).value?, samples[1].percentile(percent, confidence).value?];
        let below = |side: usize, values: &[u32]| Total {
            sum: values.iter().filter(|&&value| f64::from(value) <= found[side]).count() as f64,
            count: values.len() as f64,
        };
        let ratios = Ratios::of(&units.iter().map(|unit| [below(0, unit[0]), below(1, unit[1])]).collect::<Vec<_>>())?;
        let is_alike = |(&before, &after): (&u32, &u32)| f64::from(before) * scales[1] == f64::from(after) * scales[0];
        let is_same =
            units.iter().all(|[before, after]| before.len() == after.len() && before.iter().zip(*after).all(is_alike));
        let correlation = if is_same { 1.0 } else { ratios.correlation() };

        let share = percent / 100.0;
        let reach = samples.each_ref().map(|sample| sample.shares_below(percent, confidence));
        let read = |side: usize, error: f64| {
            let width = if error < 0.0 { share - reach[side][0] } else { reach[side][1] - share };
            samples[side].at_share(share + error * width) / scales[side]
        };
        let (before, apart) = (found[0] / scales[0], (1.0 - correlation * correlation).sqrt());
        let by = found[1] / scales[1] - before;
        let changes = (0..STEPS).map(|step| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(STEPS));
            read(1, correlation * cosine + apart * sine) - read(0, cosine)
        });
        let interval = changes.fold([by, by], |[low, high], change| [low.min(change), high.max(change)]);
        Some(Self { before, change: Estimate::new(by, interval, ratios.samples as u64) })
    }
}

/// Each side's sum over its count, with variances by the delta method.
struct Ratios {
    values: [f64; 2],
    variances: [f64; 2],
    variance_of_change: f64,
    /// How many units have a value on either side.
    units: u64,
    /// The lesser count.
    samples: f64,
}

impl Ratios {
    fn of(units: &[[Total; 2]]) -> Option<Self> {
        let counts = [0, 1].map(|side| units.iter().map(|unit| unit[side].count).sum::<f64>());
        if counts.contains(&0.0) {
            return None;
        }
        let values = [0, 1].map(|side| units.iter().map(|unit| unit[side].sum).sum::<f64>() / counts[side]);
        let (mut variances, mut variance_of_change, mut used) = ([0.0; 2], 0.0, 0);
        for unit in units.iter().filter(|[before, after]| before.count + after.count > 0.0) {
            let [before, after] = [0, 1].map(|side| (unit[side].sum - values[side] * unit[side].count) / counts[side]);
            variances = [variances[0] + before * before, variances[1] + after * after];
            variance_of_change += (after - before) * (after - before);
            used += 1;
        }
        let unbiased = used as f64 / (used as f64 - 1.0).max(1.0);
        Some(Self {
            values,
            variances: variances.map(|variance| variance * unbiased),
            variance_of_change: variance_of_change * unbiased,
            units: used,
            samples: counts[0].min(counts[1]),
        })
    }

    fn correlation(&self) -> f64 {
        let [before, after] = self.variances;
        let scale = 2.0 * (before * after).sqrt();
        if scale > 0.0 { ((before + after - self.variance_of_change) / scale).clamp(-1.0, 1.0) } else { 0.0 }
    }

    fn within(&self, half_width: f64) -> Paired {
        let by = self.values[1] - self.values[0];
        Paired {
            before: self.values[0],
            change: Estimate::new(by, [by - half_width, by + half_width], self.samples as u64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn units(pairs: impl IntoIterator<Item = [f64; 2]>) -> Vec<[Total; 2]> {
        pairs.into_iter().map(|pair| pair.map(|sum| Total { sum, count: 1.0 })).collect()
    }

    fn median(pairs: &[[u32; 2]]) -> [f64; 3] {
        let units: Vec<_> = pairs.iter().map(|pair| [&pair[..1], &pair[1..]]).collect();
        let change = Paired::percentile(&units, 50.0, [1.0; 2], Confidence::USUAL).unwrap().change;
        [change.low, change.value, change.high].map(Option::unwrap)
    }

    #[test]
    fn for_a_mean_it_is_the_paired_t_interval() {
        // The differences are 1, 2, 3 and 6: a mean of 3 and a variance of 14 / 3.
        let pairs = units([[10.0, 11.0], [50.0, 52.0], [0.0, 3.0], [90.0, 96.0]]);
        let Paired { before, change } = Paired::mean(&pairs, Confidence::USUAL).unwrap();
        assert_eq!((before, change.value), (37.5, Some(3.0)));
        assert!((change.high.unwrap() - 3.0 - 3.182_446 * (14.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-9);
    }

    #[test]
    fn for_a_rate_only_the_flips_widen_it() {
        // Of 100 pairs, 15 flip up and 5 down: squares of 20 - 100 x 0.1², which is 19.
        let kinds = [([0.0, 1.0], 15), ([1.0, 0.0], 5), ([1.0, 1.0], 40), ([0.0, 0.0], 40)];
        let pairs = units(kinds.into_iter().flat_map(|(pair, count)| std::iter::repeat_n(pair, count)));
        let change = Paired::rate(&pairs, Confidence::USUAL).unwrap().change;
        assert!((change.high.unwrap() - 0.1 - 1.959_964 * (19.0_f64 / 0.99 + 2.0).sqrt() / 100.0).abs() < 1e-6);
    }

    #[test]
    fn values_that_all_move_alike_move_a_percentile_exactly() {
        assert_eq!(median(&(0..500).map(|value| [value, value + 7]).collect::<Vec<_>>()), [7.0; 3]);
    }

    #[test]
    fn a_percentile_that_hops_a_gap_by_luck_has_not_surely_moved() {
        let heap = |is_high| if is_high { 80 } else { 0 };
        let pairs: Vec<_> = (0..1000).map(|at| [heap(at >= 502), heap(at >= 498)]).collect();
        let [low, value, _] = median(&pairs);
        assert!(value == 80.0 && low <= 0.0, "{value} from {low}");
    }
}
