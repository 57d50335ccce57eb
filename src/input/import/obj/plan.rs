//! One storey of a mesh as a grid, and the way between its cells and the world.

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use super::axes::Axes;
use super::floors::Floors;
use super::height_field::{Faces, HeightField};
use super::parse::Mesh;
use super::pieces::BoundingBox;
use super::sample_grid::SampleGrid;
use super::settings::{MeshKind, MeshSettings};
use super::storeys::{main_storey, storeys};
use crate::input::import::samples::Extent;
use crate::input::source::Diagnostic;
use crate::world::{Grid, Point, Terrain};

pub struct FloorPlan {
    pub grid: Grid,
    pub axes: Axes,
    /// Whether the ground mostly ends with no wall standing on its edge.
    pub has_open_edge: bool,
    cells: SampleGrid,
    /// Of the floor in each cell, or else of the nearest floor, in metres.
    heights: Vec<f32>,
}

impl FloorPlan {
    /// The point on the grid, and how many metres above the floor there the place is.
    pub fn locate(&self, world: DVec3) -> (Point, f64) {
        let place = self.axes.to_plan(world);
        let point = (place.truncate() - self.cells.corner) / self.cells.pitch - 0.5;
        // Rounded, so that the centre of a cell is the same point in any unit.
        let point = point.to_array().map(|cells| ((cells * 100.0).round() / 100.0 + 0.0) as f32);
        (point, place.z - self.floor_height(point))
    }

    /// The place in the world on the floor at a point.
    pub fn world(&self, point: Point) -> [f64; 3] {
        let ground = self.cells.corner + (DVec2::from(point.map(f64::from)) + 0.5) * self.cells.pitch;
        self.axes.to_world(ground.extend(self.floor_height(point))).to_array().map(|at| self.axes.rounded(at))
    }

    fn floor_height(&self, point: Point) -> f64 {
        let ((column, row), Extent { width, height }) = (Grid::cell_of(point), self.cells.extent);
        let within = |at: i32, side: usize| at.clamp(0, side as i32 - 1) as usize;
        f64::from(self.heights[within(row, height) * width + within(column, width)])
    }
}

/// The error has no origin, since the fix lies in the level file.
pub fn floor_plan(mesh: &Mesh, settings: &MeshSettings) -> Result<FloorPlan, Diagnostic> {
    let faces = Faces::new(mesh, settings);
    let field = HeightField::new(&faces)?.ok_or_else(|| no_floor(&faces, settings))?;
    let floors = Floors::new(&field, &faces.heights());
    check_overlap(&floors, &settings.axes)?;
    let (cells, heights) = cropped(&field, &cell_heights(&floors)).ok_or_else(|| no_floor(&faces, settings))?;
    let mut terrain: Vec<Terrain> =
        heights.iter().map(|height| if height.is_some() { Terrain::Floor } else { Terrain::Wall }).collect();
    let heights = spread(cells.extent, heights);
    let has_open_edge = faces.kind == MeshKind::Geometry
        && open_views(&faces, &cells, &heights, settings.eye_height as f32, &mut terrain);
    let grid = Grid::new(cells.extent.width, cells.extent.height, terrain).expect("the height field limits its sides");
    Ok(FloorPlan { grid, axes: settings.axes.clone(), has_open_edge, cells, heights })
}

/// The mean height of the floor in each cell that can be walked on.
fn cell_heights(floors: &Floors) -> Vec<Option<f32>> {
    let (samples, climb) = (floors.field.samples, floors.field.climb);
    let heights: Vec<f32> = (0..samples.extent.count()).map(|at| floors.height(at).unwrap_or(f32::NAN)).collect();
    let mut open: Vec<bool> = heights.iter().map(|height| !height.is_nan()).collect();
    let walkable = samples.walkable(&mut open, |a, b| (heights[a] - heights[b]).abs() <= climb);
    let mean = |cell| {
        let own = || samples.within(cell).filter(|&sample| open[sample]);
        (own().map(|sample| f64::from(heights[sample])).sum::<f64>() / own().count() as f64) as f32
    };
    walkable.iter().enumerate().map(|(cell, walkable)| walkable.then(|| mean(cell))).collect()
}

/// The floor with one cell all round it.
fn cropped(field: &HeightField, heights: &[Option<f32>]) -> Option<(SampleGrid, Vec<Option<f32>>)> {
    let all = field.samples.cells();
    let places = || (0..all.count()).filter(|&cell| heights[cell].is_some()).map(|cell| all.place(cell));
    let (left, top) = (places().map(|place| place.0).min()?, places().next()?.1);
    let (right, bottom) = (places().map(|place| place.0).max()?, places().next_back()?.1);
    let extent = Extent { width: right - left + 3, height: bottom - top + 3 };
    let pitch = field.lattice.pitch * field.samples.per_cell as f64;
    let corner = field.lattice.corner + (DVec2::new(left as f64, top as f64) - 1.0) * pitch;
    let height = |(x, y): (usize, usize)| heights[all.beside((left + x, top + y), (-1, -1))?];
    Some((SampleGrid { corner, pitch, extent }, (0..extent.count()).map(|cell| height(extent.place(cell))).collect()))
}

/// Gives each cell the height of the nearest floor. The lower of two wins, so that a cliff is a wall from its foot.
fn spread(extent: Extent, mut heights: Vec<Option<f32>>) -> Vec<f32> {
    let mut floors: Vec<(usize, f32)> = (0..heights.len()).filter_map(|cell| Some((cell, heights[cell]?))).collect();
    floors.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut pending = VecDeque::from(floors);
    while let Some((cell, height)) = pending.pop_front() {
        for next in extent.sides(cell) {
            if heights[next].is_none() {
                heights[next] = Some(height);
                pending.push_back((next, height));
            }
        }
    }
    heights.into_iter().flatten().collect()
}

/// Makes barriers of the walls that can be seen across from the floor: low things, pits and windows.
/// Returns whether the view off the grid is mostly open.
fn open_views(faces: &Faces, cells: &SampleGrid, heights: &[f32], eye_height: f32, terrain: &mut [Terrain]) -> bool {
    let mut is_opaque = vec![false; terrain.len()];
    for (corners, _) in faces.all() {
        // As far as the centres of the cells around, since a wall's face may lie within the floor beside it.
        cells.cover(&corners, cells.pitch, |cell, low, high| {
            is_opaque[cell] |= (low..=high).contains(&(heights[cell] + eye_height));
        });
    }
    let mut pending: Vec<usize> = (0..terrain.len()).filter(|&cell| terrain[cell] == Terrain::Floor).collect();
    while let Some(cell) = pending.pop() {
        for next in cells.extent.sides(cell) {
            if terrain[next] == Terrain::Wall && !is_opaque[next] && cells.extent.sides(next).count() == 4 {
                terrain[next] = Terrain::Barrier;
                pending.push(next);
            }
        }
    }
    let rim = || (0..terrain.len()).filter(|&cell| cells.extent.sides(cell).count() < 4);
    let is_open =
        |&cell: &usize| !is_opaque[cell] && cells.extent.sides(cell).any(|next| terrain[next] != Terrain::Wall);
    2 * rim().filter(is_open).count() > rim().count()
}

fn check_overlap(floors: &Floors, axes: &Axes) -> Result<(), Diagnostic> {
    let overlap = floors.overlap();
    let Some(&sample) = overlap.get(overlap.len() / 2) else { return Ok(()) };
    let ground = floors.field.lattice.point(sample);
    let places = floors.at(sample).filter(|(_, floor)| floor.is_major).take(2).map(|(height, _)| {
        let place = axes.to_world(ground.extend(f64::from(height))).to_array();
        format!("{:?}", place.map(|at| axes.rounded(at)))
    });
    let message = format!(
        "floors overlap on {:.0} m², as at {}, and a level is flat",
        floors.field.area(overlap.len()),
        places.collect::<Vec<_>>().join(" and ")
    );
    let line = |[low, high]: [f64; 2]| format!("height: [{low}, {high}]");
    let storeys = storeys(floors, axes);
    let listed =
        storeys.iter().map(|storey| format!("{} has {:.0} m² of connected floor", line(storey.height), storey.area));
    let example = main_storey(&storeys).map_or("height: [LOW, HIGH]".to_owned(), |storey| line(storey.height));
    Err(Diagnostic::new(message).details(listed).help(format!("choose a storey under `obj`, as in `{example}`")))
}

fn no_floor(faces: &Faces, settings: &MeshSettings) -> Diagnostic {
    let MeshSettings { axes, height, area, .. } = settings;
    let corners = faces.all().flat_map(|(corners, _)| corners).map(|corner| axes.to_world(corner));
    let BoundingBox { low, high } = BoundingBox::of(corners);
    let [low_corner, high_corner] = [low, high].map(|corner| corner.to_array().map(|at| axes.rounded(at)));
    let reach = low.cmple(high).all().then(|| format!("the mesh reaches from {low_corner:?} to {high_corner:?}"));
    let help = match (height, area) {
        (None, None) => "check `up`, `unit` and `clockwise` under `obj`, and then `slope` and `headroom`",
        _ => "check `height` and `area` under `obj`, which are in the world's unit, and then `up` and `unit`",
    };
    Diagnostic::new("the mesh has no floor that a body could stand on").details(reach).help(help)
}
