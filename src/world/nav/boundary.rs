//! The edge of the space where a body fits, for finding the nearest place to a position outside it.

use glam::Vec2;

use super::borders::{self, Border};
use super::ground::Ground;
use super::ties::TIE;

/// Segments are grouped by the square of this many cells that they start in, so that most can be skipped together.
const GROUP_SIDE: f32 = 32.0;

#[derive(Debug)]
pub(super) struct Boundary {
    /// In the order of their regions.
    groups: Vec<SegmentGroup>,
}

#[derive(Debug)]
struct SegmentGroup {
    region: u32,
    bounds: Rectangle,
    segments: Box<[Rectangle]>,
}

/// A segment is one with no width or no height.
#[derive(Debug, Clone, Copy)]
struct Rectangle {
    least: Vec2,
    most: Vec2,
}

impl Rectangle {
    fn nearest(&self, to: Vec2) -> Vec2 {
        to.max(self.least).min(self.most)
    }

    fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

impl Boundary {
    pub fn new(ground: &Ground) -> Self {
        let mut segments = Vec::new();
        for obstacles in ground.free_space.obstacles() {
            let mask = &obstacles.mask;
            let faces = borders::find(mask.inner_lines(), |inner, outer| {
                mask.is_blocked(inner.x, inner.y) && !mask.is_blocked(outer.x, outer.y)
            });
            faces.into_iter().for_each(|face| add_free_parts(ground, face, obstacles.clearance, &mut segments));
        }
        let key = |segment: &Rectangle| {
            let square = (segment.least / (GROUP_SIDE * ground.cell_size)).as_ivec2();
            (ground.region(segment.least), square.to_array())
        };
        segments.sort_by_cached_key(key);
        let groups = segments.chunk_by(|a, b| key(a) == key(b)).filter_map(|segments| {
            let bounds = segments.iter().copied().reduce(Rectangle::union)?;
            Some(SegmentGroup { region: key(&segments[0]).0?, bounds, segments: segments.into() })
        });
        Self { groups: groups.collect() }
    }

    /// The nearest place to `to` on the edge of any of the regions. Of places that tie, it is the nearest to `from`.
    pub fn nearest(&self, regions: &[u32], from: Vec2, to: Vec2) -> Option<Vec2> {
        let groups = regions.iter().flat_map(|&region| {
            let first = self.groups.partition_point(|group| group.region < region);
            self.groups[first..].iter().take_while(move |group| group.region == region)
        });
        let gap = |group: &SegmentGroup| group.bounds.nearest(to).distance_squared(to);
        let likeliest = groups.clone().min_by_key(|group| gap(group).to_bits())?;
        let (mut least, mut limit_squared, mut best) = (f32::INFINITY, f32::INFINITY, None::<Vec2>);
        for group in [likeliest].into_iter().chain(groups.filter(|&group| !std::ptr::eq(group, likeliest))) {
            if gap(group) > limit_squared {
                continue;
            }
            for place in group.segments.iter().map(|segment| segment.nearest(to)) {
                if place.distance_squared(to) <= limit_squared {
                    let distance = place.distance(to);
                    if distance < least - TIE || best.is_some_and(|best| from.distance(place) < from.distance(best)) {
                        best = Some(place);
                    }
                    least = least.min(distance);
                    limit_squared = (least + TIE) * (least + TIE);
                }
            }
        }
        best
    }
}

/// Moves the face of a wall out by its clearance, and adds the parts of it at which a body fits.
fn add_free_parts(ground: &Ground, face: Border, clearance: f32, segments: &mut Vec<Rectangle>) {
    let cell = ground.cell_size;
    let start = face.start * cell + face.outward * clearance;
    let (first, last) = (-clearance, face.length * cell + clearance);
    // Whether a body fits can change only at the edge of a grown cell.
    let mut cuts = vec![first, last];
    for other in ground.free_space.obstacles().map(|obstacles| obstacles.clearance) {
        let beyond = ((clearance + other) / cell) as i32 + 1;
        let lines = (-beyond..=face.length as i32 + beyond).map(|line| line as f32 * cell);
        cuts.extend(lines.flat_map(|line| [line - other, line + other]).filter(|&cut| first < cut && cut < last));
    }
    cuts.sort_by(f32::total_cmp);
    let mut continues = false;
    for pair in cuts.windows(2) {
        let [least, most] = [pair[0], pair[1]].map(|cut| start + face.along * cut);
        let fits = ground.is_free(least, most);
        match segments.last_mut() {
            Some(segment) if fits && continues => segment.most = most,
            _ if fits => segments.push(Rectangle { least, most }),
            _ => {}
        }
        continues = fits;
    }
}
