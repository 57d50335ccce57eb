//! A map as a list of things. Positions are in tiles, from the top left corner of the editor's tile (0, 0).

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::labels::{Labels, PropertyValue};
use super::outline::Outline;
use super::paint::TerrainSelectors;
use crate::brain::named_enum;
use crate::input::import::markup::origin_at;
use crate::input::source::{Diagnostic, Origin, Source};
use crate::world::{Grid, Patrol, Terrain};

/// Places for tiles, filled or not, in all the layers of a map.
pub const MAX_TILES: usize = 1 << 24;
/// Objects, and different tiles in each layer.
pub const MAX_THINGS: usize = 100_000;
/// Corners of all their shapes.
const MAX_CORNERS: usize = 2_000_000;

pub struct Scene {
    /// The file that the things are written in.
    pub source: Source,
    /// The map's top left tile, which only an infinite map has anywhere but at (0, 0).
    pub corner: IVec2,
    /// In tiles.
    pub size: IVec2,
    /// Pixels along each side of a tile.
    pub tile_pixels: DVec2,
    pub things: Vec<SceneItem>,
    /// What blocks, if the map says so itself.
    pub terrain: Option<TerrainSelectors>,
    /// Whether its objects are the nodes of a tree, whose ids are their paths and whose layers are their parents.
    pub is_tree: bool,
}

#[derive(Debug, Default)]
pub struct Layer {
    /// Its own, and then those of the groups around it.
    pub labels: Vec<Rc<Labels>>,
    /// The names of its groups and itself, with `/` between.
    pub path: String,
    /// Whether its tiles are numbers with a meaning rather than pictures, as in an IntGrid.
    pub is_data: bool,
    /// Whether the editor hides it, or a group around it.
    pub is_hidden: bool,
}

named_enum! {
    /// What a thing is drawn as.
    pub enum Shape as "shape" {
        /// A tile, in a layer or as an object.
        Tile = "tile",
        /// A collision shape of a tile.
        Collision = "collision",
        /// A rectangle, which an LDtk entity is too.
        Rectangle = "rectangle",
        Ellipse = "ellipse",
        /// A rectangle whose ends are half circles.
        Capsule = "capsule",
        Point = "point",
        /// A closed line.
        Polygon = "polygon",
        /// An open line.
        Polyline = "polyline",
        /// A box of text.
        Text = "text",
    }
}

#[derive(Debug, Clone)]
pub struct Tile {
    pub set: Rc<str>,
    pub id: u32,
}

#[derive(Debug, Default)]
pub struct PatrolSettings {
    /// `None` for a loop on a closed line, and otherwise a ping-pong.
    pub patrol: Option<Patrol>,
    /// By their index in the route. The others keep to the profile.
    pub stops: BTreeMap<usize, StopSettings>,
}

#[derive(Debug)]
pub struct StopSettings {
    /// In seconds.
    pub wait: Option<f32>,
    /// In degrees.
    pub facing: Option<f32>,
}

/// An object, or all the copies of one tile in one layer.
#[derive(Debug)]
pub struct SceneItem {
    pub layer: Rc<Layer>,
    /// Its own, and then its template's.
    pub labels: Vec<Rc<Labels>>,
    /// Its tile's, which count for less than a collision shape's.
    pub tile_labels: Option<Rc<Labels>>,
    /// The defaults of its class, which count for less again.
    pub defaults: Option<Rc<Labels>>,
    pub tile: Option<Tile>,
    pub shape: Shape,
    pub outline: Outline,
    pub collisions: Vec<(Rc<Labels>, Outline)>,
    /// Where it stands.
    pub centre: DVec2,
    /// How many metres it lies below the floor of a mesh, if that is too far for it to stand there.
    pub depth: Option<f64>,
    /// Clockwise, in degrees.
    pub rotation: f64,
    /// How it patrols, if the map leaves no doubt of that.
    pub patrol: Option<Rc<PatrolSettings>>,
    /// Each copy lies `step` times this far from the outline. An object has one, at zero.
    pub copies: Vec<IVec2>,
    pub step: f64,
    /// What links call an object; `None` for tiles in a layer.
    pub id: Option<String>,
    /// Where it is written, in bytes.
    pub at: usize,
    /// Its place among the scene's things.
    pub index: usize,
}

impl SceneItem {
    /// One copy, with no labels or tile.
    pub fn new(layer: &Rc<Layer>, shape: Shape, outline: Outline, at: usize) -> Self {
        Self {
            layer: layer.clone(),
            labels: Vec::new(),
            tile_labels: None,
            defaults: None,
            tile: None,
            shape,
            centre: outline.middle(),
            outline,
            collisions: Vec::new(),
            depth: None,
            rotation: 0.0,
            patrol: None,
            copies: vec![IVec2::ZERO],
            step: 1.0,
            id: None,
            at,
            index: 0,
        }
    }

    /// Turns it to face a way, to a thousandth of a degree.
    pub fn face(&mut self, way: DVec2) {
        self.rotation = (libm::atan2(way.y, way.x).to_degrees() * 1000.0).round() / 1000.0 + 0.0;
    }

    pub fn is_object(&self) -> bool {
        self.id.is_some()
    }

    pub fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Polygon | Shape::Polyline)
    }

    /// Whether both are nodes, and one lies somewhere below the other.
    pub fn is_nested_with(&self, other: &Self) -> bool {
        let is_below = |inner: &str, outer: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
        self.id.as_ref().zip(other.id.as_ref()).is_some_and(|(one, other)| is_below(one, other) || is_below(other, one))
    }

    /// The labels of the thing or of one of its collision shapes, those that count most first, without its layer's.
    pub fn own_labels<'a>(&'a self, collision: Option<&'a Rc<Labels>>) -> impl Iterator<Item = &'a Rc<Labels>> {
        self.labels.iter().chain(collision).chain(&self.tile_labels).chain(&self.defaults)
    }

    /// Its own classes, or else its template's, or else its tile's.
    pub fn classes(&self) -> &[String] {
        self.own_labels(None).map(|labels| &labels.classes[..]).find(|classes| !classes.is_empty()).unwrap_or_default()
    }

    /// A property in any letter case, which may come from a template, a tile, the layer or a group.
    pub fn property(&self, name: &str) -> Option<&PropertyValue> {
        let name = name.trim().to_lowercase();
        self.own_labels(None).chain(&self.layer.labels).find_map(|labels| labels.get(&name))
    }

    pub fn name(&self) -> &str {
        self.own_labels(None).map(|labels| labels.name.as_str()).find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// The centre of each copy.
    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.copies.iter().map(|copy| self.centre + copy.as_dvec2() * self.step)
    }
}

impl Scene {
    pub fn new(source: Source, corner: IVec2, size: IVec2, tile_pixels: DVec2, mut things: Vec<SceneItem>) -> Self {
        things.iter_mut().enumerate().for_each(|(index, thing)| thing.index = index);
        Self { source, corner, size, tile_pixels, things, terrain: None, is_tree: false }
    }

    pub fn origin(&self, at: usize) -> Origin {
        origin_at(&self.source, at)
    }

    /// The cell at a place, in a grid with a cell for each tile; `None` beyond the map.
    pub fn terrain_at(&self, grid: &Grid, place: DVec2) -> Option<Terrain> {
        let cell = (place - self.corner.as_dvec2()).floor().as_ivec2();
        (cell.min_element() >= 0 && cell.cmplt(self.size).all()).then(|| grid.at(cell.x, cell.y))
    }

    /// Refuses the value of a thing's property if it is an enum whose names are unknown.
    pub fn check_named(&self, thing: &SceneItem, name: &str, value: &PropertyValue) -> Result<(), Diagnostic> {
        let Some((saved, help)) = value.unnamed() else { return Ok(()) };
        let message =
            format!("the property `{name}` is an enum saved as `{saved:.40}`, and no project gives that a name");
        Err(Diagnostic::new(message).at(self.origin(thing.at)).help(help))
    }
}

/// The things of a map as they are read, held to the limits.
#[derive(Default)]
pub struct SceneBuilder {
    pub things: Vec<SceneItem>,
    corners: usize,
}

impl SceneBuilder {
    /// Adds a thing that is written at `origin`, and returns its index.
    pub fn add(&mut self, thing: SceneItem, origin: impl FnOnce() -> Origin) -> Result<usize, Diagnostic> {
        let outlines = thing.collisions.iter().map(|(_, outline)| outline).chain([&thing.outline]);
        self.corners += outlines.map(|outline| outline.corners.len()).sum::<usize>();
        if self.things.len() == MAX_THINGS {
            return Err(excess(format!("{MAX_THINGS} objects and different tiles"), origin()));
        }
        self.check_room(0, origin)?;
        self.things.push(thing);
        Ok(self.things.len() - 1)
    }

    /// Refuses so many more corners, if the map has no room for them.
    pub fn check_room(&self, corners: usize, origin: impl FnOnce() -> Origin) -> Result<(), Diagnostic> {
        if self.corners + corners > MAX_CORNERS {
            return Err(excess(format!("{MAX_CORNERS} corners in its shapes"), origin()));
        }
        Ok(())
    }
}

fn excess(limit: String, origin: Origin) -> Diagnostic {
    Diagnostic::new(format!("the map has more than the limit of {limit}")).at(origin).help("split it into smaller maps")
}
