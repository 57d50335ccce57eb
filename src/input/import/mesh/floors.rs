//! Joining spots into floors by flood fill, and telling floors from the insides and tops of things.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::height_field::HeightField;
use super::settings::MeshKind;

/// A floor of at least this share of the largest is a major one. Only major floors can be said to overlap.
const MAJOR: f64 = 0.1;
/// Less than this is a ledge or a crate, in square metres.
const LEAST_AREA: f64 = 4.0;
/// Floors may overlap by this much, in square metres, before they are cut apart.
pub const LEAST_OVERLAP: f64 = 1.0;
/// Each floor is judged against this many of the largest.
const COMPARED: usize = 64;
const NONE: u32 = u32::MAX;

/// Spots that can be walked between. Sizes count samples.
#[derive(Clone, Copy, Default)]
pub struct Floor {
    pub size: usize,
    low: f32,
    high: f32,
    buried: usize,
    /// The length of its edge, and of the part of that which lies against a wall.
    edge: usize,
    walled: usize,
    is_inside: bool,
    /// Whether it is the top of a wall, a table or a house that cannot be climbed.
    pub is_top: bool,
    pub is_major: bool,
    pub is_kept: bool,
}

/// The floors within a range of heights.
pub struct Floors<'a> {
    pub field: &'a HeightField,
    /// The floor of each spot.
    labels: Vec<u32>,
    floors: Vec<Floor>,
}

impl<'a> Floors<'a> {
    pub fn new(field: &'a HeightField, heights: &RangeInclusive<f32>) -> Self {
        let mut floors = Self { field, labels: vec![NONE; field.spots.len()], floors: Vec::new() };
        for (first, spot) in field.spots.iter().enumerate() {
            if floors.labels[first] == NONE && !spot.is_blocked && heights.contains(&spot.height) {
                floors.flood(first, heights);
            }
        }
        floors.judge();
        floors
    }

    fn flood(&mut self, first: usize, heights: &RangeInclusive<f32>) {
        let (field, label) = (self.field, self.floors.len() as u32);
        let mut floor = Floor { low: f32::MAX, high: f32::MIN, ..Floor::default() };
        self.labels[first] = label;
        let mut pending = vec![first];
        while let Some(spot) = pending.pop().map(|spot| field.spots[spot]) {
            (floor.low, floor.high) = (floor.low.min(spot.height), floor.high.max(spot.height));
            floor.size += 1;
            floor.buried += usize::from(spot.is_buried);
            floor.edge += 4;
            for sample in field.samples.extent.sides(spot.sample as usize) {
                let is_level = |&next: &usize| (field.spots[next].height - spot.height).abs() <= field.climb;
                let Some(next) = field.at(sample).find(is_level) else { continue };
                if field.spots[next].is_blocked {
                    floor.walled += 1;
                } else if heights.contains(&field.spots[next].height) {
                    floor.edge -= 1;
                    if self.labels[next] == NONE {
                        self.labels[next] = label;
                        pending.push(next);
                    }
                }
            }
        }
        self.floors.push(floor);
    }

    fn judge(&mut self) {
        let (is_geometry, climb) = (self.field.kind == MeshKind::Geometry, self.field.climb);
        let buried = |floor: &Floor| if is_geometry { floor.buried as f64 / floor.size as f64 } else { 0.0 };
        let in_the_open = self.largest(|floor| buried(floor) < 0.95);
        for floor in self.floors.iter_mut().filter(|floor| buried(floor) > 0.1) {
            // With nothing else at its height, it is a storey under a floor that has no underside.
            let mut beside =
                in_the_open.iter().filter(|other| other.low <= floor.high + climb && floor.low <= other.high + climb);
            // Solids that run into each other show their undersides within, so a small floor needs less proof.
            let least = floor.size as f64 * if buried(floor) >= 0.95 { MAJOR } else { 1.0 / MAJOR };
            floor.is_inside = beside.any(|other| other.size as f64 >= least);
        }
        let mut major = self.largest(|floor| !floor.is_inside);
        let most = major.first().map_or(0, |floor| floor.size) as f64;
        major.retain(|floor| floor.size as f64 >= MAJOR * most);
        for floor in self.floors.iter_mut().filter(|floor| !floor.is_inside) {
            floor.is_major = floor.size as f64 >= MAJOR * most;
            // Walls rise from the edge of a room, where a top falls away. A crate may stand in a corner.
            let is_bare = (floor.walled as f64) < floor.edge as f64 * if floor.is_major { 0.2 } else { 0.75 };
            let stands_over = |other: &Floor| other.low + climb < floor.low && other.walled > floor.walled;
            floor.is_top = is_geometry && is_bare && major.iter().any(stands_over);
            floor.is_kept = !floor.is_top && (floor.is_major || self.field.area(floor.size) >= LEAST_AREA);
        }
    }

    fn largest(&self, is_wanted: impl Fn(&Floor) -> bool) -> Vec<Floor> {
        let mut floors: Vec<Floor> = self.floors.iter().copied().filter(is_wanted).collect();
        floors.sort_by_key(|floor| Reverse(floor.size));
        floors.truncate(COMPARED);
        floors
    }

    /// The area of the largest floor that is kept, in square metres.
    pub fn main_area(&self) -> f64 {
        self.field.area(self.largest(|floor| floor.is_kept).first().map_or(0, |floor| floor.size))
    }

    /// The height of each floor at a sample, upwards.
    pub fn at(&self, sample: usize) -> impl Iterator<Item = (f32, &Floor)> {
        let floor = |spot: usize| Some((self.field.spots[spot].height, self.floors.get(self.labels[spot] as usize)?));
        self.field.at(sample).filter_map(floor)
    }

    /// The height of each floor that is kept at a sample, upwards.
    pub fn kept(&self, sample: usize) -> impl Iterator<Item = f32> {
        self.at(sample).filter(|(_, floor)| floor.is_kept).map(|(height, _)| height)
    }

    /// The height of the floor that stands for a sample within a range: the largest one, and of equals the lowest.
    pub fn height(&self, sample: usize, range: &Range<f32>) -> Option<f32> {
        let kept = self.at(sample).filter(|(height, floor)| floor.is_kept && range.contains(height));
        kept.min_by_key(|(_, floor)| Reverse(floor.size)).map(|(height, _)| height)
    }

    /// The samples where major floors lie above one another; none, if they are too few to matter.
    pub fn overlap(&self) -> Vec<usize> {
        let is_stacked = |&sample: &usize| self.at(sample).filter(|(_, floor)| floor.is_major).count() > 1;
        let stacked: Vec<usize> = (0..self.field.samples.extent.count()).filter(is_stacked).collect();
        if self.field.area(stacked.len()) > LEAST_OVERLAP { stacked } else { Vec::new() }
    }
}
