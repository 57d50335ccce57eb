//! The named nodes of a 3D scene, as things on its floor plan for selectors to pick.

use std::rc::Rc;

use glam::{DVec2, DVec3, IVec2, Vec2};

use super::pieces::BoundingBox;
use super::plan::FloorPlan;
use crate::input::import::scene::{Layer, Outline, Scene, SceneItem, Shape, TerrainSelectors};
use crate::input::source::Source;

/// Where a node is, in its file's coordinates, where Y is up.
pub struct Marker {
    pub place: DVec3,
    /// The way that it faces.
    pub forward: DVec3,
    /// The points of a path, and whether it is closed.
    pub line: Option<(Vec<DVec3>, bool)>,
    /// Around what it takes up.
    pub bounds: Option<BoundingBox>,
}

impl FloorPlan {
    /// A place in the file's coordinates, in cells from the map's corner.
    pub fn tile(&self, vertex: DVec3) -> DVec2 {
        let place = self.axes.place_vertex(vertex);
        Vec2::from(self.on_floor(self.floor_under(place), place)).as_dvec2() + 0.5
    }

    /// A marker as a thing with no labels, written at a byte of its file.
    pub fn thing(&self, Marker { place, forward, line, bounds }: Marker, layer: &Rc<Layer>, at: usize) -> SceneItem {
        let depth = |vertex| self.depth(self.axes.place_vertex(vertex));
        let depth = match (&line, bounds) {
            // A path may well cut through a hill, so only one that is under the floor all the way is lost.
            (Some((points, _)), _) => points.iter().try_fold(f64::MAX, |least, &point| Some(least.min(depth(point)?))),
            (None, Some(BoundingBox { low, high })) => depth(low.midpoint(high).with_y(high.y)),
            (None, None) => depth(place),
        };
        let mut thing = match (line, bounds) {
            (Some((points, closed)), _) => {
                let outline = Outline { corners: points.into_iter().map(|point| self.tile(point)).collect(), closed };
                SceneItem::new(layer, if closed { Shape::Polygon } else { Shape::Polyline }, outline, at)
            }
            (None, Some(BoundingBox { low, high })) => {
                let BoundingBox { low, high } =
                    BoundingBox::of([low, high].map(|corner| self.axes.place_vertex(corner)));
                // A thin thing such as a door covers all the cells that it blocks, on both of its sides.
                let size = (high - low).truncate();
                let sides = DVec2::from(size.cmplt(DVec2::splat(size.max_element() / 2.0))).extend(0.0);
                let margin = sides * (self.radius + self.cells.pitch / 2.0);
                let (low, high) = (low - margin, high + margin);
                let floor = self.floor_under(low.midpoint(high).with_z(low.z.midpoint(high.z).min(low.z + 1.0)));
                let [from, to] = [low, high].map(|corner| Vec2::from(self.on_floor(floor, corner)).as_dvec2() + 0.5);
                SceneItem::new(layer, Shape::Rectangle, Outline::rectangle(from, to - from), at)
            }
            (None, None) => SceneItem::new(layer, Shape::Point, Outline::point(self.tile(place)), at),
        };
        thing.face(self.axes.place_vertex(forward).truncate());
        SceneItem { depth, ..thing }
    }

    /// The scene of some things, in which a tile is a cell.
    pub fn scene(&self, source: Source, things: Vec<SceneItem>) -> Scene {
        let size = IVec2::new(self.grid.width() as i32, self.grid.height() as i32);
        Scene {
            terrain: Some(TerrainSelectors::default()),
            is_tree: true,
            ..Scene::new(source, IVec2::ZERO, size, DVec2::ONE, things)
        }
    }
}
