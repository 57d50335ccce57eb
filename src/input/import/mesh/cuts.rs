//! The heights at which floors that lie above one another are cut apart.

use std::ops::Range;

use super::floors::{Floors, LEAST_OVERLAP};
use super::height_field::SLACK;

/// The metres between the heights that are tried for a cut, and how many are.
const STRIDE: f32 = 0.1;
const MOST_TRIED: u8 = 100;

/// Ranges of height from the bottom up, within which no floors overlap. It stops after `most` and one more.
pub fn ranges(floors: &Floors, most: usize) -> Vec<Range<f32>> {
    let extent = floors.field.samples.extent;
    let (mut stacked, mut rises) = (Vec::new(), Vec::new());
    for sample in 0..if floors.overlap().is_empty() { 0 } else { extent.count() } {
        let major = || floors.at(sample).filter(|(_, floor)| floor.is_kept && floor.is_major).map(|(height, _)| height);
        stacked.extend(major().zip(major().skip(1)));
        for (low, next) in floors.kept(sample).flat_map(|low| extent.sides(sample).map(move |next| (low, next))) {
            rises.extend(
                floors
                    .kept(next)
                    .find(|high| (SLACK..=floors.field.climb).contains(&(high - low)))
                    .map(|high| (low, high)),
            );
        }
    }
    stacked.sort_by(|one, other| one.1.total_cmp(&other.1));
    let (tolerated, mut cuts) = ((LEAST_OVERLAP / floors.field.area(1)) as usize, vec![f32::MIN]);
    while let Some(&(_, ceiling)) = stacked.get(tolerated).filter(|_| cuts.len() <= most) {
        let covered = stacked.iter().map(|&(lower, _)| lower).filter(|&lower| lower < ceiling).fold(f32::MIN, f32::max);
        let cut = narrowest(covered, ceiling, &rises);
        stacked.retain(|&(lower, _)| lower >= cut);
        cuts.push(cut);
    }
    cuts.push(f32::MAX);
    cuts.windows(2).map(|ends| ends[0]..ends[1]).collect()
}

/// Of the heights between two that cut through about the fewest `rises`, the one nearest to half way.
fn narrowest(low: f32, high: f32, rises: &[(f32, f32)]) -> f32 {
    let heights =
        (0..MOST_TRIED).map(|step| high - (f32::from(step) + 0.37) * STRIDE).take_while(|&height| height > low);
    let width = |cut: f32| rises.iter().filter(|&&(below, above)| below < cut && cut <= above).count();
    let tried: Vec<(f32, usize)> = heights.map(|height| (height, width(height))).collect();
    let (least, middle) = (tried.iter().map(|&(_, width)| width).min().unwrap_or(0), low.midpoint(high));
    let narrow = tried.into_iter().filter(|&(_, width)| 4 * width <= 5 * least).map(|(height, _)| height);
    narrow.min_by(|one, other| (one - middle).abs().total_cmp(&(other - middle).abs())).unwrap_or(high)
}
