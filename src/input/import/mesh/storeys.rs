//! Ranges of height within which no floors overlap, by greedy maximum coverage of a histogram of heights.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::axes::Axes;
use super::floors::Floors;
use super::height_field::SLACK;

/// Heights are counted in bands of this many metres.
const BAND: f64 = 0.1;
/// A range is widened by up to this many bands where there is no floor, so that it outlasts small edits.
const MARGIN: i64 = 5;
const MAX_STOREYS: usize = 6;
/// A range is worth offering if it adds this share of all the floor.
const LEAST_SHARE: f64 = 0.03;
/// Cutting off the rest can make a minor floor a major one, whose overlap narrows the range again.
const MAX_NARROWINGS: usize = 4;

pub struct Storey {
    /// In the world's unit.
    pub height: [f64; 2],
    /// Of its largest connected floor, in square metres.
    pub area: f64,
    /// Whether it is mostly roofs and the tops of walls.
    pub is_top: bool,
}

/// From the bottom up.
pub fn storeys(floors: &Floors, axes: &Axes) -> Vec<Storey> {
    let mut storeys: Vec<Storey> = Vec::new();
    let histogram = FloorHistogram::of(floors);
    for mut bands in histogram.ranges(MAX_STOREYS) {
        for _ in 0..MAX_NARROWINGS {
            let [low, high] = [*bands.start(), *bands.end() + 1].map(|band| band as f64 * BAND);
            let within = Floors::new(floors.field, &(low as f32 - SLACK..=high as f32 + SLACK));
            if within.overlap().is_empty() {
                let sum = |part: fn(&HeightBand) -> usize| {
                    histogram.bands.range(bands.clone()).map(|(_, band)| part(band)).sum()
                };
                let (all, tops): (usize, usize) = (sum(|band| band.size), sum(|band| band.tops));
                let height = [low, high].map(|metres| axes.rounded(metres / axes.world_unit()));
                storeys.push(Storey { height, area: within.main_area(), is_top: 2 * tops > all });
                break;
            }
            let Some(narrower) = FloorHistogram::of(&within).ranges(1).pop() else { break };
            bands = *narrower.start().max(bands.start())..=*narrower.end().min(bands.end());
            if bands.is_empty() {
                break;
            }
        }
    }
    storeys.sort_by(|a, b| a.height[0].total_cmp(&b.height[0]));
    storeys.dedup_by_key(|storey| storey.height);
    storeys
}

/// The one with the most floor, unless that is a roof. Of equals, the lowest.
pub fn main_storey(storeys: &[Storey]) -> Option<&Storey> {
    storeys.iter().min_by(|a, b| a.is_top.cmp(&b.is_top).then(b.area.total_cmp(&a.area)))
}

#[derive(Clone, Copy)]
struct HeightBand {
    /// In samples, as is the part of it that is on top of things.
    size: usize,
    tops: usize,
    /// The lowest band that lies over any of it.
    under: i64,
}

/// The major floors, by height.
struct FloorHistogram {
    bands: BTreeMap<i64, HeightBand>,
}

impl FloorHistogram {
    fn of(floors: &Floors) -> Self {
        let mut bands = BTreeMap::new();
        // Within `i32`, so that margins can be added.
        let band_of = |height: f32| i64::from((f64::from(height + SLACK) / BAND).floor() as i32);
        for sample in 0..floors.field.samples.extent.count() {
            let mut major = floors.at(sample).filter(|(_, floor)| floor.is_major).peekable();
            while let Some((height, floor)) = major.next() {
                let band = bands.entry(band_of(height)).or_insert(HeightBand { size: 0, tops: 0, under: i64::MAX });
                band.size += 1;
                band.tops += usize::from(floor.is_top);
                band.under = band.under.min(major.peek().map_or(i64::MAX, |&(above, _)| band_of(above)));
            }
        }
        Self { bands }
    }

    /// The range that holds the most floor, then the one that adds the most, and so on.
    fn ranges(&self, most: usize) -> Vec<RangeInclusive<i64>> {
        let heights: Vec<i64> = self.bands.keys().copied().collect();
        let mut left: Vec<usize> = self.bands.values().map(|band| band.size).collect();
        let total: usize = left.iter().sum();
        // For a range that starts at each band, the index after its last. One band is kept clear below what overlaps.
        let mut ends = vec![0; heights.len()];
        let mut ceiling = i64::MAX;
        for (start, band) in self.bands.values().enumerate().rev() {
            ceiling = ceiling.min(band.under);
            ends[start] = heights.partition_point(|&height| height < ceiling - 1).max(start + 1);
        }
        let mut ranges = Vec::new();
        while ranges.len() < most {
            let mut sums = vec![0];
            left.iter().for_each(|size| sums.push(sums[sums.len() - 1] + size));
            let gain = |&start: &usize| sums[ends[start]] - sums[start];
            let best = (0..heights.len()).rev().max_by_key(gain);
            let Some(start) = best.filter(|start| gain(start) as f64 >= LEAST_SHARE * total as f64) else { break };
            let end = ends[start];
            left[start..end].fill(0);
            let margin = |gap: Option<i64>| gap.map_or(MARGIN, |gap| (gap - 2).clamp(0, MARGIN));
            let below = margin(start.checked_sub(1).map(|below| heights[start] - heights[below]));
            let above = margin(heights.get(end).map(|above| above - heights[end - 1] - 1));
            ranges.push(heights[start] - below..=heights[end - 1] + (above - 1).max(0));
        }
        ranges
    }
}
