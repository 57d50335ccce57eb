//! The connected components of a mesh, found by union-find, and what their shapes say: which is the sky, and which way
//! the faces look.

use glam::DVec3;

use super::model::{ClosedPiece, Mesh};

/// A sky is at least this share as deep and as high as it is wide. A dome has a half.
const LEAST_BULK: f64 = 0.4;
/// What a sky holds is at least this long in the file's units, none of which is over a metre. A lamp in a room is not.
const LEAST_HELD: f64 = 3.0;
/// A sky is this many times as large as all that it holds.
const SKY_RATIO: f64 = 3.0;
/// Or this many, if another piece is near its size: a vast ground, or the floor of what is only a building.
const SKY_RATIO_OVER_GROUND: f64 = 16.0;
/// No face of a sky comes nearer to what it holds than this share of that's size.
const CLEARANCE: f64 = 0.25;
/// Of the largest pieces, this many may be skies, one inside another.
const MOST_SKIES: usize = 8;
/// A closed piece that is on average thinner than this, in metres, cannot be a room.
const THICKEST_SOLID: f64 = 0.5;
/// The solids decide for the whole mesh only if they are this share of its area, since one prop may be inside out.
const LEAST_SOLID_SHARE: f64 = 0.25;

/// Triangles that are joined at their corners.
struct MeshPiece {
    triangles: Vec<u32>,
    bounds: BoundingBox,
}

#[derive(Clone, Copy)]
pub struct BoundingBox {
    pub low: DVec3,
    pub high: DVec3,
}

impl BoundingBox {
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let none = Self { low: DVec3::MAX, high: DVec3::MIN };
        points.into_iter().fold(none, |all, at| Self { low: all.low.min(at), high: all.high.max(at) })
    }

    fn longest(self) -> f64 {
        (self.high - self.low).max_element()
    }

    pub(super) fn touches(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }
}

impl Mesh {
    /// Removes any sphere, dome or box that stands far off around the rest, and notes what the solids say of winding.
    pub fn sort_out_pieces(&mut self) {
        let mut pieces = self.pieces();
        pieces.sort_by(|a, b| b.bounds.longest().total_cmp(&a.bounds.longest()));
        let mut is_sky = vec![false; self.triangles.len()];
        let mut at = 0;
        for _ in 0..MOST_SKIES.min(pieces.len()) {
            if self.is_sky(&pieces[at], &pieces) {
                pieces.remove(at).triangles.iter().for_each(|&triangle| is_sky[triangle as usize] = true);
                self.had_sky = true;
            } else {
                at += 1;
            }
        }
        self.closed = pieces.iter().filter_map(|piece| self.volume_and_area(piece)).collect();
        let mut is_sky = is_sky.into_iter();
        self.triangles.retain(|_| is_sky.next() == Some(false));
    }

    /// Whether faces go clockwise, by the walls, slabs and crates, which are seen from outside. `None` if there are
    /// too few. `unit` is in metres.
    pub fn is_clockwise(&self, unit: f64) -> Option<bool> {
        let solids = self.closed.iter().filter(|piece| 2.0 * piece.volume.abs() / piece.area * unit < THICKEST_SOLID);
        let outward: f64 = solids.map(|piece| piece.area.copysign(piece.volume)).sum();
        let area: f64 = self.faces().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        (outward.abs() > LEAST_SOLID_SHARE * area).then_some(outward < 0.0)
    }

    /// The corners of each triangle.
    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        (0..self.triangles.len() as u32).map(|triangle| self.corners_of(triangle))
    }

    fn corners_of(&self, triangle: u32) -> [DVec3; 3] {
        self.triangles[triangle as usize].map(|corner| self.vertices[corner as usize])
    }

    fn pieces(&self) -> Vec<MeshPiece> {
        fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
            while parents[vertex as usize] != vertex {
                parents[vertex as usize] = parents[parents[vertex as usize] as usize];
                vertex = parents[vertex as usize];
            }
            vertex
        }
        // Many exporters write a vertex again for each face, so those at one place count as one.
        let place = |vertex: &u32| (self.vertices[*vertex as usize] + 0.0).to_array().map(f64::to_bits);
        let mut parents: Vec<u32> = (0..self.vertices.len() as u32).collect();
        let mut by_place = parents.clone();
        by_place.sort_unstable_by_key(place);
        for same in by_place.chunk_by(|a, b| place(a) == place(b)) {
            same.iter().for_each(|&vertex| parents[vertex as usize] = same[0]);
        }
        for &[first, second, third] in &self.triangles {
            for other in [second, third] {
                let (kept, joined) = (root(&mut parents, first), root(&mut parents, other));
                parents[joined as usize] = kept;
            }
        }
        let mut labelled: Vec<(u32, u32)> =
            self.triangles.iter().map(|corners| root(&mut parents, corners[0])).zip(0..).collect();
        labelled.sort_unstable();
        let piece = |own: &[(u32, u32)]| MeshPiece {
            triangles: own.iter().map(|&(_, triangle)| triangle).collect(),
            bounds: BoundingBox::of(own.iter().flat_map(|&(_, triangle)| self.corners_of(triangle))),
        };
        labelled.chunk_by(|a, b| a.0 == b.0).map(piece).collect()
    }

    /// `all` includes `piece`.
    fn is_sky(&self, piece: &MeshPiece, all: &[MeshPiece]) -> bool {
        let least = (piece.bounds.high - piece.bounds.low).min_element();
        let small = || all.iter().map(|other| other.bounds).filter(|bounds| SKY_RATIO * bounds.longest() < least);
        if least < LEAST_BULK * piece.bounds.longest() || small().next().is_none() {
            return false;
        }
        let held = BoundingBox::of(small().flat_map(|bounds| [bounds.low, bounds.high]));
        let ratio = if small().count() + 1 == all.len() { SKY_RATIO } else { SKY_RATIO_OVER_GROUND };
        let near = BoundingBox::of([held.low - CLEARANCE * held.longest(), held.high + CLEARANCE * held.longest()]);
        (LEAST_HELD..=least / ratio).contains(&held.longest())
            && piece.bounds.touches(held)
            && !piece.triangles.iter().any(|&triangle| BoundingBox::of(self.corners_of(triangle)).touches(near))
    }

    /// `None` unless the piece is closed.
    fn volume_and_area(&self, piece: &MeshPiece) -> Option<ClosedPiece> {
        let (mut volume, mut area, mut net, mut shown) = (0.0, 0.0, DVec3::ZERO, DVec3::ZERO);
        for &triangle in &piece.triangles {
            let [a, b, c] = self.corners_of(triangle);
            let face = (b - a).cross(c - a) / 2.0;
            volume += face.dot(a - piece.bounds.low) / 3.0;
            (area, net, shown) = (area + face.length(), net + face, shown + face.abs());
        }
        // The faces of an open tube cancel too, but none looks along it. Those of a two-sided sheet hold nothing.
        let is_closed = net.length() < 1e-3 * shown.min_element();
        (is_closed && volume.abs() > 1e-6 * area * piece.bounds.longest()).then_some(ClosedPiece { volume, area })
    }
}
