//! The floors of a mesh as one grid, side by side, with the links that join them.

use std::collections::VecDeque;

use glam::DVec2;

use super::axes::Axes;
use super::cells::cell_heights;
use super::crossings::{Crossing, cell_near, crossings};
use super::cuts::ranges;
use super::floors::Floors;
use super::height_field::{Faces, HeightField};
use super::model::Mesh;
use super::pieces::BoundingBox;
use super::sample_grid::SampleGrid;
use super::settings::{MeshKind, MeshSettings};
use crate::input::import::samples::Extent;
use crate::input::source::Diagnostic;
use crate::text::counted;
use crate::world::{Floor, Grid, Link, Point, Terrain};

/// The pace at which a link is crossed, in metres a second, and the pull on whoever jumps down.
const PACE: f64 = 2.5;
const GRAVITY: f64 = 9.8;

pub struct FloorPlan {
    pub grid: Grid,
    pub links: Vec<Link>,
    /// From the bottom up.
    pub floors: Vec<PlanFloor>,
    pub(super) axes: Axes,
    /// The key of the level file that its settings are under.
    pub(super) section: &'static str,
    /// Whether the ground mostly ends with no wall standing on its edge.
    pub(super) has_open_edge: bool,
    /// How far a body keeps from walls, in metres.
    pub(super) radius: f64,
    /// Those of any one floor.
    pub(super) cells: SampleGrid,
}

pub struct PlanFloor {
    /// Where its top left cell is on the map.
    pub(super) corner: Point,
    /// Of the floor in each cell, or else of the nearest floor, in metres.
    pub(super) heights: Vec<f32>,
}

impl PlanFloor {
    pub(super) fn on_map(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] + self.corner[axis])
    }
}

impl FloorPlan {
    /// Its floors as a level has them, which is not at all if there is just one.
    pub fn level_floors(&self) -> Vec<Floor> {
        let last = [self.cells.extent.width, self.cells.extent.height].map(|side| side as f32 - 1.0);
        let floor = |(number, floor): (usize, &PlanFloor)| Floor {
            name: format!("floor {number}"),
            from: floor.corner,
            to: floor.on_map(last),
        };
        (1..).zip(&self.floors).filter(|_| self.floors.len() > 1).map(floor).collect()
    }

    /// A note for the user, if it has several floors.
    pub fn summary(&self) -> Option<String> {
        let (floors, links) = (self.floors.len(), counted(self.links.len(), "link"));
        (floors > 1).then(|| {
            format!(
                "laid {floors} floors side by side, with {links}; `height` under `{}` keeps only some",
                self.section
            )
        })
    }
}

/// `opaque` is what blocks sight, if that is not the mesh itself. The error has no origin.
pub fn floor_plan(mesh: &Mesh, opaque: Option<&Mesh>, settings: &MeshSettings) -> Result<FloorPlan, Diagnostic> {
    let faces = Faces::new(mesh, settings);
    let field = HeightField::new(&faces)?.ok_or_else(|| no_floor(&faces, settings))?;
    lay_out(&faces, &Floors::new(&field, &faces.heights()), opaque, settings)
}

/// The same, for the `floors` that some faces are already known to have.
pub fn lay_out(
    faces: &Faces,
    floors: &Floors,
    opaque: Option<&Mesh>,
    settings: &MeshSettings,
) -> Result<FloorPlan, Diagnostic> {
    let too_many = |what: String| {
        Diagnostic::new(what).help(format!("keep a part of it with `height` or `area` under `{}`", settings.section))
    };
    let mut ranges = ranges(floors, Floor::MOST);
    if ranges.len() > Floor::MOST {
        return Err(too_many(format!("the mesh has more than {} floors above one another", Floor::MOST)));
    }
    let mut open = Vec::new();
    ranges.retain(|range| {
        open.push(cell_heights(floors, range));
        open.pop_if(|heights| heights.iter().all(Option::is_none)).is_none()
    });
    let crop = Crop::around(floors.field, &open).ok_or_else(|| no_floor(faces, settings))?;
    let (cells, count) = (crop.cells, open.len());
    let Extent { width, height } = cells.extent;
    // A picture is about twice as wide as it is high.
    let across = ((2.0 * (count * height) as f64 / width as f64).sqrt().round() as usize).clamp(1, count);
    let whole = Extent { width: across * width, height: count.div_ceil(across) * height };
    if whole.width.max(whole.height) > Grid::MAX_SIDE {
        return Err(too_many(format!("side by side, the floors have more than {} cells along a side", Grid::MAX_SIDE)));
    }

    let opaque = opaque.map(|opaque| Faces::new(opaque, settings));
    let (mut map, mut laid, mut has_open_edge) = (vec![Terrain::Wall; whole.count()], Vec::new(), false);
    for (number, heights) in open.iter().map(|heights| crop.cut(heights)).enumerate() {
        let mut terrain: Vec<_> =
            heights.iter().map(|height| height.map_or(Terrain::Wall, |_| Terrain::Floor)).collect();
        let heights = spread(cells.extent, heights);
        let is_open = faces.kind == MeshKind::Geometry
            && open_views(opaque.as_ref().unwrap_or(faces), &cells, &heights, settings.eye_height as f32, &mut terrain);
        has_open_edge |= is_open && number == 0;
        let (left, top) = (number % across * width, number / across * height);
        for (row, cells) in (top..).zip(terrain.chunks(width)) {
            map[row * whole.width + left..][..width].copy_from_slice(cells);
        }
        laid.push(PlanFloor { corner: [left as f32, top as f32], heights });
    }
    let link = |Crossing { ends, is_jump }| {
        let [from, to] = ends.map(|spot| {
            let number = ranges.iter().position(|range| range.contains(&spot.1))?;
            Some((number, crop.point_of(cell_near(floors, &ranges[number], &open[number], spot)?)))
        });
        let ((first, from), (second, to)) = from.zip(to).filter(|(from, to)| from != to)?;
        let walk = f64::from(glam::Vec2::from(from).distance(to.into()).max(1.0)) * cells.pitch / PACE;
        let fall = if is_jump { (2.0 * f64::from(ends[0].1 - ends[1].1) / GRAVITY).sqrt() } else { 0.0 };
        let time = (((walk + fall) * 100.0).round() / 100.0) as f32;
        Some(Link { one_way: is_jump, ..Link::new(laid[first].on_map(from), laid[second].on_map(to), time) })
    };
    let mut links: Vec<Link> = crossings(floors, &ranges, settings).into_iter().filter_map(link).collect();
    links.dedup();
    if links.len() > Link::MOST {
        return Err(too_many(format!("its stairs and ledges need more than the limit of {} links", Link::MOST)));
    }
    let grid = Grid::new(whole.width, whole.height, map).expect("its sides were checked");
    Ok(FloorPlan {
        grid,
        links,
        floors: laid,
        axes: settings.axes.clone(),
        section: settings.section,
        has_open_edge,
        radius: settings.radius,
        cells,
    })
}

/// The cells of the height field that some floor is in, with one more all round.
struct Crop {
    all: Extent,
    /// The first column and row with floor.
    first: (usize, usize),
    cells: SampleGrid,
}

impl Crop {
    fn around(field: &HeightField, floors: &[Vec<Option<f32>>]) -> Option<Self> {
        let all = field.samples.cells();
        let places = || {
            (0..all.count())
                .filter(|&cell| floors.iter().any(|floor| floor[cell].is_some()))
                .map(|cell| all.place(cell))
        };
        let (left, top) = (places().map(|place| place.0).min()?, places().next()?.1);
        let (right, bottom) = (places().map(|place| place.0).max()?, places().next_back()?.1);
        let extent = Extent { width: right - left + 3, height: bottom - top + 3 };
        let pitch = field.lattice.pitch * field.samples.per_cell as f64;
        let corner = field.lattice.corner + (DVec2::new(left as f64, top as f64) - 1.0) * pitch;
        Some(Self { all, first: (left, top), cells: SampleGrid { corner, pitch, extent } })
    }

    fn cut(&self, heights: &[Option<f32>]) -> Vec<Option<f32>> {
        let height =
            |(x, y): (usize, usize)| heights[self.all.beside((self.first.0 + x, self.first.1 + y), (-1, -1))?];
        (0..self.cells.extent.count()).map(|cell| height(self.cells.extent.place(cell))).collect()
    }

    /// Where a cell that has floor is once it is cut.
    fn point_of(&self, cell: usize) -> Point {
        let (x, y) = self.all.place(cell);
        [x + 1 - self.first.0, y + 1 - self.first.1].map(|at| at as f32)
    }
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

fn no_floor(faces: &Faces, settings: &MeshSettings) -> Diagnostic {
    let MeshSettings { axes, height, area, section, .. } = settings;
    let corners = faces.all().flat_map(|(corners, _)| corners).map(|corner| axes.to_world(corner));
    let BoundingBox { low, high } = BoundingBox::of(corners);
    let [low_corner, high_corner] = [low, high].map(|corner| corner.to_array().map(|at| axes.rounded(at)));
    let reach = low.cmple(high).all().then(|| format!("the mesh reaches from {low_corner:?} to {high_corner:?}"));
    let help = match (height, area) {
        (None, None) if *section == "obj" => {
            "check `up`, `unit` and `clockwise` under `obj`, and then `slope` and `headroom`".into()
        }
        (None, None) => {
            format!("check that its floors were exported, and then `slope` and `headroom` under `{section}`")
        }
        _ => format!("check `height` and `area` under `{section}`, which are in the world's unit"),
    };
    Diagnostic::new("the mesh has no floor that a body could stand on").details(reach).help(help)
}
