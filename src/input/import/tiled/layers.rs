//! A map's layers, read into a scene.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::data::{Block, MAX_OFFSET, blocks};
use super::library::{Library, TilesetTable};
use super::object::Object;
use super::project;
use super::projection::{Projection, turn};
use super::tileset::{FlippedTile, ID_BITS};
use super::types::Types;
use crate::input::import::markup::{self, MarkupNode};
use crate::input::import::scene::{Layer, MAX_THINGS, MAX_TILES, Outline, Scene, SceneBuilder, SceneItem, Shape};
use crate::input::source::{Diagnostic, Reader, Source};
use crate::world::Grid;

const MAX_LAYERS: usize = 10_000;
/// An object more tiles than this beyond the rest of an infinite map is a note or a leftover.
const MARGIN: f64 = 16.0;

/// A layer of tiles or of objects, with what its groups add to it.
struct TiledLayer<'a> {
    node: MarkupNode<'a>,
    /// What its things refer to.
    shared: Rc<Layer>,
    /// On the screen.
    offset: DVec2,
    blocks: Vec<Block<'a>>,
}

struct TiledMap<'r> {
    projection: Projection,
    types: &'r Types,
    library: Library<'r>,
    table: TilesetTable,
    builder: SceneBuilder,
}

/// Without a `project`, it looks for one.
pub fn read(reader: &mut Reader, source: Source, project: Option<Source>) -> Result<Scene, Diagnostic> {
    let root = markup::parse(&source)?;
    if root.tag().map_or_else(|| root.text("layers").is_none(), |tag| tag != "map") {
        return Err(root
            .error("this is not a Tiled map")
            .help("name the map itself, not a tileset, template or world"));
    }
    let projection = Projection::of_map(&root)?;
    let is_infinite = matches!(root.string("infinite").as_str(), "1" | "true");
    let side = |key| root.require(key, 1..=Grid::MAX_SIDE as i64).map(|side| side as i32);
    let stated = if is_infinite { None } else { Some(IVec2::new(side("width")?, side("height")?)) };

    let project = project.map_or_else(|| project::find(reader, &source.path), |named| Ok(Some(named)))?;
    let types = Types::new(project.map(|project| project::definitions(reader, project)).transpose()?);
    let mut layers = Vec::new();
    gather(&root, &Layer::default(), DVec2::ZERO, is_infinite, &types, &mut layers)?;
    if layers.iter().flat_map(|layer| &layer.blocks).map(Block::area).sum::<usize>() > MAX_TILES {
        let message = format!("the map's layers have room for more than the limit of {MAX_TILES} tiles");
        return Err(root.error(message).help("remove the layers that are only for looks from a copy of the map"));
    }
    let mut library = Library::new(reader, &types);
    let table = library.table(&root.each("tileset", "tilesets")?)?;
    let mut map = TiledMap { projection, types: &types, library, table, builder: SceneBuilder::default() };
    for layer in &layers {
        map.add_tiles(layer)?;
        layer
            .node
            .each_up_to("object", "objects", MAX_THINGS)?
            .iter()
            .try_for_each(|object| map.add_object(layer, object))?;
    }
    let things = map.builder.things;
    reader.warn_all(types.warning());
    let (corner, size) = stated.map_or_else(|| extent(&things, &root), |size| Ok((IVec2::ZERO, size)))?;
    drop((layers, root));
    Ok(Scene::new(source, corner, size, projection.unit(), things))
}

fn gather<'a>(
    group: &MarkupNode<'a>,
    around: &Layer,
    offset: DVec2,
    is_infinite: bool,
    types: &Types,
    layers: &mut Vec<TiledLayer<'a>>,
) -> Result<(), Diagnostic> {
    for node in if group.tag().is_some() { group.elements().to_vec() } else { group.children("layers")? } {
        let kind = node.tag().map_or_else(|| node.string("type"), Into::into);
        if !["layer", "tilelayer", "objectgroup", "group"].contains(&kind.as_str()) {
            continue;
        }
        let labels = Rc::new(types.layer_labels(&node)?);
        let path =
            if around.labels.is_empty() { labels.name.clone() } else { format!("{}/{}", around.path, labels.name) };
        let is_hidden = around.is_hidden || matches!(node.string("visible").as_str(), "0" | "false");
        let layer = Layer {
            labels: [labels].into_iter().chain(around.labels.clone()).collect(),
            path,
            is_data: false,
            is_hidden,
        };
        let offset = offset + node.pair("offsetx", "offsety")?;
        if kind == "group" {
            gather(&node, &layer, offset, is_infinite, types, layers)?;
        } else if layers.len() == MAX_LAYERS {
            return Err(node
                .error(format!("the map has more than the limit of {MAX_LAYERS} layers"))
                .help("merge some"));
        } else {
            let blocks = if kind == "objectgroup" { Vec::new() } else { blocks(&node, is_infinite)? };
            layers.push(TiledLayer { node, shared: Rc::new(layer), offset, blocks });
        }
    }
    Ok(())
}

impl TiledMap<'_> {
    fn add_tiles(&mut self, layer: &TiledLayer) -> Result<(), Diagnostic> {
        let (mut known, first) = (BTreeMap::new(), self.builder.things.len());
        for block in &layer.blocks {
            for (index, number) in (0..).zip(block.numbers()?).filter(|(_, number)| number & ID_BITS != 0) {
                let thing = match known.entry(number) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        let tile = self.tile(layer, &self.table.tile(number, &block.node)?);
                        *entry.insert(self.add(tile, &layer.node)?)
                    }
                };
                let copy = block.corner + IVec2::new(index % block.size.x, index / block.size.x);
                self.builder.things[thing].copies.push(copy);
            }
        }
        // Row by row, however the layer was cut into chunks.
        let (tiles, order) = (&mut self.builder.things[first..], |copy: &IVec2| (copy.y, copy.x));
        tiles.iter_mut().for_each(|tile| tile.copies.sort_by_key(order));
        tiles.sort_by_key(|tile| order(&tile.copies[0]));
        Ok(())
    }

    /// A tile of a layer at (0, 0), with no copies yet.
    fn tile(&self, layer: &TiledLayer, flipped: &FlippedTile) -> SceneItem {
        let projection = self.projection;
        let outline = Outline::rectangle(projection.tiles(layer.offset), DVec2::ONE);
        let mut thing =
            SceneItem { copies: Vec::new(), ..SceneItem::new(&layer.shared, Shape::Tile, outline, layer.node.at) };
        let size = if flipped.set.fits_grid { projection.tile } else { flipped.size() };
        let foot = layer.offset + projection.foot() + flipped.set.offset;
        flipped.apply_to(&mut thing, |share| projection.tiles(foot + (share - DVec2::Y) * size));
        // A large image reaches up and to the right from its cell. An isometric one stands upright on it.
        if !projection.is_isometric && size.cmpgt(projection.tile).any() {
            let size = size.max(projection.tile);
            thing.outline = Outline::rectangle(projection.tiles(foot - DVec2::Y * size), projection.tiles(size));
        }
        thing
    }

    fn add_object(&mut self, layer: &TiledLayer, node: &MarkupNode) -> Result<(), Diagnostic> {
        let (mut object, mut flipped) = (Object::read(node, self.types.labels(node)?)?, self.table.of_object(node)?);
        if let Some(template) = self.library.template(node)? {
            object.inherit(&template.object);
            flipped = flipped.or_else(|| template.flipped.clone());
        }
        let mut thing = match flipped {
            Some(flipped) => self.tile_object(layer, &object, &flipped),
            None => {
                let (shape, outline) = object.drawn(self.projection);
                SceneItem::new(
                    &layer.shared,
                    shape,
                    outline.map(|corner| self.projection.tiles(corner + layer.offset)),
                    0,
                )
            }
        };
        let way = self.projection.tiles(turn(object.rotation.unwrap_or(0.0))(self.projection.screen(DVec2::X)));
        thing.rotation = (libm::atan2(way.y, way.x).to_degrees().rem_euclid(360.0) * 1000.0).round() / 1000.0;
        (thing.id, thing.at, thing.labels) = (Some(node.string("id")), node.at, object.labels);
        self.add(thing, node).map(drop)
    }

    /// Adds a thing with the defaults of its class, and returns its index.
    fn add(&mut self, mut thing: SceneItem, node: &MarkupNode) -> Result<usize, Diagnostic> {
        let uses: &[&str] = match (thing.is_object(), thing.labels.iter().all(|labels| labels.classes.is_empty())) {
            (false, _) => &["tile"],
            (true, true) => &["tile", "object"],
            (true, false) => &["object"],
        };
        thing.defaults = thing.classes().first().map_or(Ok(None), |class| self.types.defaults(class, uses, node))?;
        self.builder.add(thing, || node.origin())
    }

    fn tile_object(&self, layer: &TiledLayer, object: &Object, flipped: &FlippedTile) -> SceneItem {
        let (projection, natural) = (self.projection, flipped.size());
        let side = |stated: Option<f64>, natural| stated.filter(|&side| side != 0.0).unwrap_or(natural);
        let size = DVec2::new(side(object.width, natural.x), side(object.height, natural.y));
        let usual = DVec2::new(if projection.is_isometric { 0.5 } else { 0.0 }, 1.0);
        let shift = flipped.set.offset / natural - flipped.set.alignment.unwrap_or(usual);
        let (anchor, turn) = (layer.offset + projection.screen(object.position), turn(object.rotation.unwrap_or(0.0)));
        let place = |share: DVec2| projection.tiles(anchor + turn((share + shift) * size));
        // An isometric image stands upright, so the ground that it takes up is the tile at its foot.
        let outline = if projection.is_isometric {
            Outline::rectangle(place(usual - flipped.set.offset / natural) - 1.0, DVec2::ONE)
        } else {
            Outline::rectangle(DVec2::ZERO, DVec2::ONE).map(place)
        };
        let mut thing = SceneItem::new(&layer.shared, Shape::Tile, outline, 0);
        flipped.apply_to(&mut thing, place);
        thing
    }
}

/// The top left tile and the size of an infinite map: what its tiles, and the objects near them, cover.
fn extent(things: &[SceneItem], root: &MarkupNode) -> Result<(IVec2, IVec2), Diagnostic> {
    let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for tile in things.iter().filter(|thing| !thing.is_object()) {
        let (low, high) = tile.outline.bounds();
        for copy in tile.copies.iter().map(|copy| copy.as_dvec2()) {
            (least, most) = (least.min((low + copy).floor()), most.max((high + copy).ceil()));
        }
    }
    let (has_tiles, near_low, near_high) = (least.is_finite(), least - MARGIN, most + MARGIN);
    for (low, high) in things.iter().filter(|thing| thing.is_object()).map(|object| object.outline.bounds()) {
        if !has_tiles || (low.cmpge(near_low) & high.cmple(near_high)).all() {
            (least, most) = (least.min(low.floor()), most.max(high.ceil()));
        }
    }
    let size = (most - least).max(DVec2::ONE);
    if things.is_empty() {
        Err(root.error("the map is infinite and has nothing on it").help("draw the level first"))
    } else if size.max_element() > Grid::MAX_SIDE as f64 {
        let message = format!("the map spreads over {} by {} tiles, from ({}, {})", size.x, size.y, least.x, least.y);
        Err(root
            .error(message)
            .help(format!("erase what lies far from the rest; the limit is {} a side", Grid::MAX_SIDE)))
    } else if least.abs().max_element() > MAX_OFFSET as f64 {
        Err(root
            .error(format!("the map lies over {MAX_OFFSET} tiles from (0, 0)"))
            .help("move it with Map > Offset Map"))
    } else {
        Ok((least.as_ivec2(), size.as_ivec2()))
    }
}
