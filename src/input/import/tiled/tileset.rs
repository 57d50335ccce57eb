//! Tilesets: what each tile is called, and the shapes that bodies bump into.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::object::Object;
use super::projection::Projection;
use super::properties::members;
use super::types::Types;
use crate::input::import::markup::MarkupNode;
use crate::input::import::scene::{Labels, Outline, SceneItem, Shape, Tile};
use crate::input::source::Diagnostic;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The bits of a tile's number that are not flags.
pub const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub struct Tileset {
    name: Rc<str>,
    tile_size: DVec2,
    /// How far its images are drawn from where they would be.
    pub offset: DVec2,
    /// The place in an object's image that its position names, as shares of the width and height.
    pub alignment: Option<DVec2>,
    /// Whether a layer draws its images at the size of the map's tiles.
    pub fits_grid: bool,
    tiles: BTreeMap<u32, Details>,
}

#[derive(Default)]
struct Details {
    labels: Rc<Labels>,
    size: Option<DVec2>,
    /// In the image's pixels.
    collisions: Vec<(Rc<Labels>, Outline)>,
}

/// One tile, with its flips.
#[derive(Clone)]
pub struct FlippedTile {
    pub set: Rc<Tileset>,
    pub id: u32,
    pub flags: u32,
}

impl Tileset {
    pub fn read(node: &MarkupNode, types: &Types) -> Result<Self, Diagnostic> {
        let mut set = Self {
            name: Labels::new(&node.string("name"), None).name.into(),
            tile_size: node.pair("tilewidth", "tileheight")?,
            offset: node.child("tileoffset")?.map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y"))?,
            alignment: alignment(&node.string("objectalignment")),
            fits_grid: node.string("tilerendersize") == "grid",
            tiles: BTreeMap::new(),
        };
        let diamond = node.child("grid")?.filter(|grid| grid.string("orientation") == "isometric");
        let diamond = diamond.map(|grid| grid.pair("width", "height")).transpose()?.map(|size| size.max(DVec2::ONE));
        let mut tiles = Vec::new();
        // Before version 1.2, JSON kept tiles and their properties in two objects, by id.
        if let Some(by_id) = node.holds_object("tiles").then(|| node.child("tiles")).transpose()?.flatten() {
            for key in by_id.keys() {
                tiles.extend(key.parse::<u32>().ok().zip(by_id.child(key)?));
            }
        } else {
            for tile in node.each("tile", "tiles")? {
                tiles.push((tile.require("id", 0..=ID_BITS.into())? as u32, tile));
            }
        }
        for (id, tile) in tiles {
            set.tiles.insert(id, details(&tile, set.tile_size, diamond, types)?);
        }
        if let Some(by_id) = node.child("tileproperties")? {
            for (key, id) in by_id.keys().into_iter().filter_map(|key| Some((key, key.parse().ok()?))) {
                let tile = set.tiles.entry(id).or_default();
                let labels = Labels::new("", tile.labels.classes.clone());
                tile.labels = Rc::new(types.with(labels, &members(&by_id, key, 0)?, &by_id)?);
            }
        }
        Ok(set)
    }
}

fn alignment(name: &str) -> Option<DVec2> {
    let share = |low, high| {
        if name.contains(low) {
            0.0
        } else if name.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    (!matches!(name, "" | "unspecified")).then(|| DVec2::new(share("left", "right"), share("top", "bottom")))
}

/// With a `diamond`, shapes were drawn on one isometric tile of that size at the image's bottom left.
fn details(tile: &MarkupNode, usual_size: DVec2, diamond: Option<DVec2>, types: &Types) -> Result<Details, Diagnostic> {
    let image = match tile.tag() {
        Some(_) => tile.child("image")?.map_or(Ok(DVec2::ZERO), |image| image.pair("width", "height"))?,
        None => tile.pair("imagewidth", "imageheight")?,
    };
    let size = [tile.pair("width", "height")?, image].into_iter().find(|size| size.min_element() > 0.0);
    let projection = Projection { is_isometric: diamond.is_some(), tile: diamond.unwrap_or(DVec2::ONE) };
    let shift = diamond.map_or(DVec2::ZERO, |grid| DVec2::new(grid.x / 2.0, size.unwrap_or(usual_size).y - grid.y));
    let mut collisions = Vec::new();
    if let Some(group) = tile.child("objectgroup")? {
        for node in group.each("object", "objects")? {
            let object = Object::read(&node, types.collision_labels(&node)?)?;
            let (shape, outline) = object.drawn(projection);
            // A point on a tile marks a place, such as where a light hangs.
            if shape != Shape::Point {
                collisions.push((object.labels[0].clone(), outline.map(|corner| corner + shift)));
            }
        }
    }
    Ok(Details { labels: Rc::new(types.labels(tile)?), size, collisions })
}

impl FlippedTile {
    fn upright_size(&self) -> DVec2 {
        self.set.tiles.get(&self.id).and_then(|tile| tile.size).unwrap_or(self.set.tile_size).max(DVec2::ONE)
    }

    /// The size of its image in pixels, once flipped.
    pub fn size(&self) -> DVec2 {
        let size = self.upright_size();
        if self.flags & FLIPPED_DIAGONALLY == 0 { size } else { DVec2::new(size.y, size.x) }
    }

    /// Gives a thing this tile's labels and shapes. `place` takes shares of the image's width and height to tiles.
    pub fn apply_to(&self, thing: &mut SceneItem, place: impl Fn(DVec2) -> DVec2) {
        thing.tile = Some(Tile { set: self.set.name.clone(), id: self.id });
        let Some(details) = self.set.tiles.get(&self.id) else { return };
        let (size, has) = (self.upright_size(), |flag| self.flags & flag != 0);
        let flipped = |corner: DVec2| {
            let DVec2 { x, y } = corner / size;
            let (x, y) = if has(FLIPPED_DIAGONALLY) { (y, x) } else { (x, y) };
            DVec2::new(if has(FLIPPED_ACROSS) { 1.0 - x } else { x }, if has(FLIPPED_DOWN) { 1.0 - y } else { y })
        };
        let placed = |outline: &Outline| outline.map(|corner| place(flipped(corner)));
        thing.tile_labels = Some(details.labels.clone());
        thing.collisions = details.collisions.iter().map(|(labels, shape)| (labels.clone(), placed(shape))).collect();
    }
}
