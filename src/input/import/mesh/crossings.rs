//! The places where a stair or a ramp passes from one floor to the next, and where a body can jump down from a ledge.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use super::floors::Floors;
use super::settings::MeshSettings;

/// The metres of a stair's width, and of a ledge's length, that get one link.
const STAIR_SPACING: f64 = 2.5;
const LEDGE_SPACING: f64 = 5.0;
/// How far a jump goes beyond the room that a body keeps from the wall below, in metres.
const LEAP: f64 = 0.3;
/// The samples that are searched for the cell that an end of a crossing belongs to.
const MOST_SEARCHED: usize = 200;

/// A sample, and the height of a floor there.
pub type Spot = (usize, f32);

pub struct Crossing {
    pub ends: [Spot; 2],
    pub is_jump: bool,
}

/// `ranges` are the heights of the floors.
pub fn crossings(floors: &Floors, ranges: &[Range<f32>], settings: &MeshSettings) -> Vec<Crossing> {
    let (field, mut groups) = (floors.field, BTreeMap::<_, Vec<_>>::new());
    let (extent, floor_of) =
        (field.samples.extent, |height: f32| ranges.iter().position(|range| range.contains(&height)));
    let leap = ((settings.radius + LEAP) / field.lattice.pitch).ceil() as isize + 1;
    let samples = 0..if ranges.len() > 1 || settings.drop > 0.0 { extent.count() } else { 0 };
    for (sample, height) in samples.flat_map(|sample| floors.kept(sample).map(move |height| (sample, height))) {
        for (across, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let ahead =
                (1..=leap).map_while(|steps| extent.beside(extent.place(sample), (across * steps, down * steps)));
            let is_level = |other: &f32| (other - height).abs() <= field.climb;
            let stair = ahead.clone().next().and_then(|next| Some((next, floors.kept(next).find(is_level)?)));
            let in_the_way = height - field.climb..height + settings.headroom as f32;
            let mut over_air = ahead
                .take_while(|&next| field.spots[field.at(next)].iter().all(|spot| !in_the_way.contains(&spot.height)));
            let landing =
                over_air.find_map(|next| Some((next, floors.kept(next).filter(|&below| below < height).last()?)));
            let stair = stair.filter(|&(_, next)| floor_of(height) < floor_of(next));
            let Some(end) = stair.or(landing.filter(|&(_, below)| f64::from(height - below) <= settings.drop + 1e-3))
            else {
                continue;
            };
            // A ledge is followed along each of its sides, but a stair may cross the grid at any angle.
            let (spacing, side) =
                if stair.is_some() { (STAIR_SPACING, None) } else { (LEDGE_SPACING, Some((across, down))) };
            let square = (field.lattice.point(sample) / spacing).floor().as_ivec2().to_array();
            let crossing = Crossing { ends: [(sample, height), end], is_jump: stair.is_none() };
            groups.entry((side, floor_of(height), floor_of(end.1), square)).or_default().push(crossing);
        }
    }
    groups.into_values().map(|mut group| group.swap_remove(group.len() / 2)).collect()
}

/// The nearest cell to a spot, on foot and within a range of heights, that has a floor at about its own height.
pub fn cell_near(floors: &Floors, range: &Range<f32>, cells: &[Option<f32>], spot: Spot) -> Option<usize> {
    let (field, mut seen, mut pending) = (floors.field, BTreeSet::from([spot.0]), VecDeque::from([spot]));
    while let Some((sample, height)) = pending.pop_front().filter(|_| seen.len() < MOST_SEARCHED) {
        let cell = field.samples.cell_of(sample);
        if cells[cell].is_some_and(|mean| (mean - height).abs() <= field.climb) {
            return Some(cell);
        }
        for next in field.samples.extent.sides(sample) {
            let level = floors.kept(next).find(|other| range.contains(other) && (other - height).abs() <= field.climb);
            pending.extend(level.filter(|_| seen.insert(next)).map(|height| (next, height)));
        }
    }
    None
}
