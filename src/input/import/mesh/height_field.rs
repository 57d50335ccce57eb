//! Rasterising a mesh into a layered height field, sampled more finely than the cells. Each layer at a sample is a
//! spot: a place where a body could stand.

use std::ops::{Range, RangeInclusive};

use glam::{DVec2, DVec3};

use super::axes::Axis;
use super::model::Mesh;
use super::sample_grid::SampleGrid;
use super::settings::{MeshKind, MeshSettings};
use crate::input::import::samples::{Extent, Samples};
use crate::input::source::Diagnostic;
use crate::world::{BODY_RADIUS, Grid};

/// The spacing that tells a stair from a ledge, in metres. A very large mesh is sampled less finely.
const PITCH: f64 = 0.2;
/// Floors that are this near each other, in metres, leave no crack.
const SEAM: f64 = 0.02;
/// Heights this close are the same, in metres.
pub const SLACK: f32 = 0.002;
const MAX_SAMPLES: usize = 2048 * 2048;
/// Of samples that the floors cover, and that all faces cover, counting each as often as it is covered.
const MAX_FLOOR_COVER: f64 = 16e6;
const MAX_COVER: f64 = 64e6;
/// Above one another.
const MAX_FLOORS: usize = 100;
/// Steeper than 80 degrees: the upward part of a wall's unit normal is less than this.
const UPRIGHT: f64 = 0.17;
const SMALLER_HELP: &str = "check its unit, raise `cell_size`, or keep a part of it with `height`, `area` or `ignore`";

#[derive(Clone, Copy, PartialEq)]
enum FaceKind {
    Floor,
    Ceiling,
    Steep,
}

/// The faces of a mesh, on the plan.
pub struct Faces<'a> {
    mesh: &'a Mesh,
    settings: &'a MeshSettings,
    pub kind: MeshKind,
    is_flipped: bool,
}

impl<'a> Faces<'a> {
    pub fn new(mesh: &'a Mesh, settings: &'a MeshSettings) -> Self {
        let mut faces = Self { mesh, settings, kind: MeshKind::Geometry, is_flipped: settings.clockwise };
        let (mut up, mut down, mut walls) = (0.0, 0.0, 0.0);
        for (corners, rise) in faces.all() {
            let [a, b, c] = corners;
            let area = (b - a).cross(c - a).length() / 2.0;
            let is_tall = a.z.max(b.z).max(c.z) - a.z.min(b.z).min(c.z) > settings.step;
            match rise {
                UPRIGHT.. => up += area,
                _ if rise <= -UPRIGHT => down += area,
                _ if is_tall => walls += area,
                _ => {}
            }
        }
        // A navigation mesh may have an upright sliver or two.
        let has_walls = walls > (0.001 * (up + down)).clamp(1.0, 10.0);
        faces.kind = settings.kind.unwrap_or(if has_walls { MeshKind::Geometry } else { MeshKind::Navmesh });
        // No level is all ceiling, so such a file was mirrored or wound the other way.
        faces.is_flipped ^= up < 0.05 * down;
        faces
    }

    /// The corners of each face that has an area, and the upward part of its unit normal.
    pub fn all(&self) -> impl Iterator<Item = ([DVec3; 3], f64)> {
        let axes = &self.settings.axes;
        self.mesh.faces().filter_map(move |[a, b, c]| {
            let normal = (b - a).cross(c - a).try_normalize()?;
            let rise = if axes.up == Axis::Z { normal.z } else { normal.y };
            let is_flipped = self.is_flipped != axes.mirror.contains(&axes.up);
            Some(([a, b, c].map(|corner| axes.place_vertex(corner)), if is_flipped { -rise } else { rise }))
        })
    }

    fn classified(&self) -> impl Iterator<Item = ([DVec3; 3], FaceKind)> {
        let least = libm::cos(self.settings.slope.to_radians()) - 1e-6;
        self.all().map(move |(corners, rise)| match rise {
            _ if rise.abs() < least => (corners, FaceKind::Steep),
            // Exporters of navigation meshes wind them either way.
            _ if rise > 0.0 || self.kind == MeshKind::Navmesh => (corners, FaceKind::Floor),
            _ => (corners, FaceKind::Ceiling),
        })
    }

    fn floors(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let (low, high) = self.heights().into_inner();
        let is_in_range = move |corners: &[DVec3; 3]| {
            corners.iter().any(|corner| corner.z as f32 >= low) && corners.iter().any(|corner| corner.z as f32 <= high)
        };
        self.classified().filter(|(_, kind)| *kind == FaceKind::Floor).map(|(corners, _)| corners).filter(is_in_range)
    }

    /// Of the floors that are wanted, in metres.
    pub fn heights(&self) -> RangeInclusive<f32> {
        let in_metres = |range: [f64; 2]| range.map(|height| (height * self.settings.axes.world_unit()) as f32);
        let [low, high] = self.settings.height.map_or([f32::MIN, f32::MAX], in_metres);
        low - SLACK..=high + SLACK
    }

    fn reach(&self, kind: FaceKind, lattice: &SampleGrid) -> f64 {
        self.reach_less(0.0, kind, lattice)
    }

    /// How far from a face it is in the way, with `less` metres taken off a body's radius.
    fn reach_less(&self, less: f64, kind: FaceKind, lattice: &SampleGrid) -> f64 {
        let radius = if self.kind == MeshKind::Geometry { self.settings.radius - less } else { 0.0 };
        if kind == FaceKind::Steep { radius.max(lattice.pitch / 2.0 + 1e-9) } else { SEAM.min(lattice.pitch / 4.0) }
    }

    /// The finest lattice within the limits. Its cells' sides lie at whole multiples of their size in the world.
    fn lattice(&self) -> Result<Option<(SampleGrid, usize)>, Diagnostic> {
        let MeshSettings { axes, area, cell_size, .. } = self.settings;
        let corners = self.floors().flatten().map(DVec3::truncate);
        let (mut low, mut high) =
            corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), corner| (low.min(corner), high.max(corner)));
        if let Some([a, b]) = area.map(|area| area.map(|corner| axes.to_plan(axes.on_ground(corner)).truncate())) {
            (low, high) = (low.max(a.min(b)), high.min(a.max(b)));
        }
        if !low.cmplt(high).all() {
            return Ok(None);
        }
        let corner = (low / *cell_size + 1e-6).floor() * *cell_size;
        let cells = ((high - corner) / *cell_size - 1e-6).ceil().max(DVec2::ONE);
        // The plan adds a wall all round.
        if cells.max_element() + 2.0 > Grid::MAX_SIDE as f64 || cells.element_product() > MAX_SAMPLES as f64 {
            let (size, side) = (high - low, Grid::MAX_SIDE - 2);
            let message = format!(
                "the floor is {:.0} by {:.0} m, or {} by {} cells, past the limit of {MAX_SAMPLES} cells and {side} a side",
                size.x, size.y, cells.x, cells.y
            );
            return Err(Diagnostic::new(message).help(SMALLER_HELP));
        }
        // Odd, so that a sample lies at the centre of each cell.
        let mut per_cell = (cell_size / PITCH - 1e-6).ceil() as usize | 1;
        loop {
            let extent = Extent { width: cells.x as usize * per_cell, height: cells.y as usize * per_cell };
            let lattice = SampleGrid { corner, pitch: cell_size / per_cell as f64, extent };
            if extent.count() <= MAX_SAMPLES && self.can_afford(&lattice) {
                return Ok(Some((lattice, per_cell)));
            }
            if per_cell == 1 {
                let message = format!(
                    "the faces cover more than {MAX_COVER} cells, or the floors {MAX_FLOOR_COVER}, counting each layer"
                );
                return Err(Diagnostic::new(message).help(SMALLER_HELP));
            }
            per_cell = (per_cell * 2 / 3 - 1) | 1;
        }
    }

    fn can_afford(&self, lattice: &SampleGrid) -> bool {
        let cost = |corners, kind| lattice.cost(&corners, self.reach(kind, lattice));
        self.floors().map(|corners| cost(corners, FaceKind::Floor)).sum::<f64>() <= MAX_FLOOR_COVER
            && self.classified().map(|(corners, kind)| cost(corners, kind)).sum::<f64>() <= MAX_COVER
    }
}

/// A floor at one sample.
#[derive(Clone, Copy)]
pub struct FloorSample {
    pub sample: u32,
    /// In metres.
    pub height: f32,
    /// Whether something takes the room that a body would need.
    pub is_blocked: bool,
    /// The same, without the distance that the simulator keeps from walls by itself.
    pub is_taken: bool,
    /// Whether the next level face above is seen from behind, as from inside a solid.
    pub is_buried: bool,
    /// The height of that face.
    roof: f32,
}

pub struct HeightField {
    pub lattice: SampleGrid,
    pub samples: Samples,
    pub kind: MeshKind,
    /// The most that the floor may rise from one sample to the next, in metres.
    pub climb: f32,
    /// By sample, and then upwards.
    pub spots: Vec<FloorSample>,
    /// Where each sample's spots begin, and after them where the last ends.
    firsts: Vec<u32>,
}

impl HeightField {
    /// `None` if no face could be a floor. The error has no origin.
    pub fn new(faces: &Faces) -> Result<Option<Self>, Diagnostic> {
        let Some((lattice, per_cell)) = faces.lattice()? else { return Ok(None) };
        let settings = faces.settings;
        let (step, headroom) = (settings.step as f32 + SLACK, settings.headroom as f32 - SLACK);
        let spots = spots(faces, &lattice, headroom);
        let mut firsts = vec![0; lattice.extent.count() + 1];
        spots.iter().for_each(|spot| firsts[spot.sample as usize + 1] += 1);
        if firsts.iter().any(|&floors| floors as usize > MAX_FLOORS) {
            let message = format!("the mesh has more than {MAX_FLOORS} floors above one another");
            return Err(Diagnostic::new(message).help("check `unit` and `up`, or keep some with `height`"));
        }
        (1..firsts.len()).for_each(|sample| firsts[sample] += firsts[sample - 1]);

        let climb = step.max((lattice.pitch * libm::tan(settings.slope.to_radians())) as f32 + SLACK);
        let samples = Samples { extent: lattice.extent, per_cell };
        let mut field = Self { lattice, samples, kind: faces.kind, climb, spots, firsts };
        for (corners, kind) in faces.classified() {
            let (reach, near) = (faces.reach(kind, &lattice), faces.reach_less(BODY_RADIUS.into(), kind, &lattice));
            if near < reach {
                lattice.cover(&corners, near, |sample, low, high| {
                    field.under(sample, high - step).for_each(|spot| spot.is_taken |= low < spot.height + headroom);
                });
            }
            lattice.cover(&corners, reach, |sample, low, high| {
                for spot in field.under(sample, high - step) {
                    spot.is_blocked |= low < spot.height + headroom;
                    spot.is_taken |= near >= reach && low < spot.height + headroom;
                    // Both sides of a floor with no thickness are at one height, and then the underside counts.
                    let nearness = if kind == FaceKind::Ceiling { low - SLACK } else { low };
                    if kind != FaceKind::Steep && nearness < spot.roof {
                        (spot.roof, spot.is_buried) = (nearness, kind == FaceKind::Floor);
                    }
                }
            });
        }
        Ok(Some(field))
    }

    /// The indices of a sample's spots.
    pub fn at(&self, sample: usize) -> Range<usize> {
        self.firsts[sample] as usize..self.firsts[sample + 1] as usize
    }

    fn under(&mut self, sample: usize, height: f32) -> impl Iterator<Item = &mut FloorSample> {
        let spots = self.at(sample);
        self.spots[spots].iter_mut().take_while(move |spot| spot.height < height)
    }

    /// The ground that this many samples stand for, in square metres.
    pub fn area(&self, samples: usize) -> f64 {
        samples as f64 * self.lattice.pitch * self.lattice.pitch
    }
}

/// Of floors that lie closer than `headroom`, only the top one is kept.
fn spots(faces: &Faces, lattice: &SampleGrid, headroom: f32) -> Vec<FloorSample> {
    let (mut found, heights) = (Vec::new(), faces.heights());
    for corners in faces.floors() {
        lattice.cover(&corners, faces.reach(FaceKind::Floor, lattice), |sample, _, height| {
            found.extend(heights.contains(&height).then_some((sample as u32, height)));
        });
    }
    found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let has_room = |&(at, &(sample, height)): &(usize, &(u32, f32))| {
        found.get(at + 1).is_none_or(|&(next, above)| next != sample || above - height >= headroom)
    };
    let spot = |(_, &(sample, height))| FloorSample {
        sample,
        height,
        is_blocked: false,
        is_taken: false,
        is_buried: false,
        roof: f32::MAX,
    };
    found.iter().enumerate().filter(has_room).map(spot).collect()
}
