//! Whole numbers gathered episode by episode, in memory that grows only with the range of the values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attempts;
use super::confidence::Confidence;
use super::estimate::Estimate;

/// The values of one metric. An episode may give any number of them, and those of one episode may be alike, so every
/// interval treats the episode as the unit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SampleSummary {
    played: u64,
    /// Episodes that gave at least one value.
    pub episodes: u64,
    pub count: u64,
    /// The sum over episodes of their count squared.
    count_squares: f64,
    /// The moments of each episode's total.
    totals: Moments,
    /// Summed up to a value, these are the moments of how many of each episode's values are at most that value.
    histogram: BTreeMap<u32, Moments>,
    /// The parts of a pooled sample.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    strata: Vec<Stratum>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stratum {
    played: u64,
    count: u64,
    sum: f64,
}

/// Sums over episodes of some quantity, of its square, and of its product with the episode's count of values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "[f64; 3]")]
struct Moments {
    sum: f64,
    squares: f64,
    products: f64,
}

impl From<Moments> for [f64; 3] {
    fn from(Moments { sum, squares, products }: Moments) -> Self {
        [sum, squares, products]
    }
}

impl std::ops::AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.products += other.products;
    }
}

impl SampleSummary {
    /// Adds the values of one episode.
    pub fn add(&mut self, values: &[u32]) {
        self.add_unranked(values);
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        for (rank, value) in sorted.into_iter().enumerate() {
            // The first k odd numbers add up to k squared.
            let moments = Moments { sum: 1.0, squares: (2 * rank + 1) as f64, products: values.len() as f64 };
            *self.histogram.entry(value).or_default() += moments;
        }
    }

    /// The same for a sample that is only ever asked for its rate or its mean.
    pub fn add_unranked(&mut self, values: &[u32]) {
        let count = values.len() as f64;
        let total: f64 = values.iter().copied().map(f64::from).sum();
        self.played += 1;
        self.episodes += u64::from(!values.is_empty());
        self.count += values.len() as u64;
        self.count_squares += count * count;
        self.totals += Moments { sum: total, squares: total * total, products: total * count };
    }

    /// Adds the episodes of another sample, whose strata, if both have any, are the same as its own.
    pub fn merge(&mut self, other: &Self) {
        self.played += other.played;
        self.episodes += other.episodes;
        self.count += other.count;
        self.count_squares += other.count_squares;
        self.totals += other.totals;
        for (&value, &moments) in &other.histogram {
            *self.histogram.entry(value).or_default() += moments;
        }
        for (own, more) in self.strata.iter_mut().zip(&other.strata) {
            *own = Stratum { played: own.played + more.played, count: own.count + more.count, sum: own.sum + more.sum };
        }
        self.strata.extend(other.strata.iter().skip(self.strata.len()));
    }

    /// Joins the samples of several strata, such as each intruder's episodes. The number played of each is fixed, so
    /// differences between the strata do not widen the interval of a rate or a mean.
    pub fn pool<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut pooled = Self::default();
        for part in parts.into_iter().filter(|part| part.played > 0) {
            pooled.merge(part);
            pooled.strata.push(Stratum { played: part.played, count: part.count, sum: part.totals.sum });
        }
        pooled
    }

    /// The share of the values that pass a test; NaN if there are none.
    pub fn share(&self, test: impl Fn(u32) -> bool) -> f64 {
        let passed = self.histogram.iter().filter(|&(&value, _)| test(value));
        passed.fold(0.0, |sum, (_, moments)| sum + moments.sum) / self.count as f64
    }

    /// For a sample of one 0 or 1 an episode, the share of ones.
    pub fn rate(&self, confidence: Confidence) -> Estimate {
        let groups: Vec<_> = self.strata.iter().map(|part| [part.sum as u64, part.count]).collect();
        let whole = [[self.totals.sum as u64, self.count]];
        Estimate::pooled_share(if groups.is_empty() { &whole } else { &groups }, confidence)
    }

    /// The mean, with Student's interval.
    pub fn mean(&self, confidence: Confidence) -> Estimate {
        self.estimate(|| {
            let (mean, half) =
                (self.average(), confidence.student(self.episodes - 1) * self.variance_within_strata().sqrt());
            (mean, [(mean - half).max(0.0), mean + half])
        })
    }

    /// For a pooled sample of one 1 for each failure, the mean over its strata of the tries that a pass takes.
    pub fn attempts(&self, confidence: Confidence) -> Estimate {
        self.estimate(|| attempts::estimate(&self.passes(), confidence))
    }

    /// The passes and the tries in each stratum of such a sample.
    pub fn passes(&self) -> Vec<[f64; 2]> {
        self.strata.iter().map(|part| [part.count as f64 - part.sum, part.count as f64]).collect()
    }

    /// The mean alone; NaN if there are no values.
    pub fn average(&self) -> f64 {
        self.totals.sum / self.count as f64
    }

    /// The squared standard error of the mean, as if the episodes were all of one kind.
    pub fn variance_of_mean(&self) -> f64 {
        self.variance_of_ratio(self.totals)
    }

    /// The least value that at least `percent` in a hundred do not exceed.
    ///
    /// The interval is Woodruff's: one for the share of values below it, read back through the distribution.
    pub fn percentile(&self, percent: f64, confidence: Confidence) -> Estimate {
        self.estimate(|| {
            let (value, _) = self.at_rank(percent * self.count as f64 / 100.0);
            (value, self.shares_below(percent, confidence).map(|share| self.at_share(share)))
        })
    }

    /// An interval for the share of these values that lie below the true percentile. There must be some.
    pub(super) fn shares_below(&self, percent: f64, confidence: Confidence) -> [f64; 2] {
        let count = self.count as f64;
        let (_, at_most) = self.at_rank(percent * count / 100.0);
        // Values that come together in episodes are worth fewer independent ones.
        let reached = at_most.sum / count;
        let variance = self.variance_of_ratio(at_most);
        let independent = if variance > 0.0 { reached * (1.0 - reached) / variance } else { self.episodes as f64 };
        confidence.wilson(percent / 100.0, independent.min(count))
    }

    /// The least value that at least this share do not exceed.
    pub(super) fn at_share(&self, share: f64) -> f64 {
        self.at_rank(share * self.count as f64).0
    }

    fn variance_within_strata(&self) -> f64 {
        let (kinds, mean, count) = (self.strata.len() as u64, self.average(), self.count as f64);
        if kinds < 2 || self.played <= kinds {
            return self.variance_of_mean();
        }
        let between = |part: &Stratum| {
            let excess = (part.sum - mean * part.count as f64) / count;
            excess * excess / part.played as f64
        };
        let whole = self.variance_of_mean() * (self.episodes - 1) as f64 / self.episodes as f64;
        let within = (whole - self.strata.iter().map(between).sum::<f64>()).max(0.0);
        within * self.played as f64 / (self.played - kinds) as f64
    }

    fn estimate(&self, measure: impl FnOnce() -> (f64, [f64; 2])) -> Estimate {
        if self.count == 0 {
            return Estimate::default();
        }
        let (value, interval) = measure();
        Estimate::new(value, interval, self.count)
    }

    /// The first value with at least `rank` values at or below it, and the moments of those.
    fn at_rank(&self, rank: f64) -> (f64, Moments) {
        assert!(self.count == 0 || !self.histogram.is_empty(), "an unranked sample has no percentiles");
        let (mut found, mut at_most) = (0, Moments::default());
        for (&value, &moments) in &self.histogram {
            found = value;
            at_most += moments;
            if at_most.sum >= rank {
                break;
            }
        }
        (f64::from(found), at_most)
    }

    /// The variance of a quantity's sum divided by the count of values, by the delta method.
    fn variance_of_ratio(&self, Moments { sum, squares, products }: Moments) -> f64 {
        if self.episodes < 2 {
            return 0.0;
        }
        let (episodes, count) = (self.episodes as f64, self.count as f64);
        let ratio = sum / count;
        let residuals = (squares - 2.0 * ratio * products + ratio * ratio * self.count_squares).max(0.0);
        residuals / (count * count) * episodes / (episodes - 1.0)
    }
}
