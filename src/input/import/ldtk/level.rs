//! One level's IntGrid values, tiles and entities, read into things.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use glam::{DVec2, IVec2};

use crate::input::import::markup::MarkupNode;
use crate::input::import::scene::{
    Labels, Layer, MAX_THINGS, MAX_TILES, Outline, PropertyValue, Scene, SceneBuilder, SceneItem, Shape, Tile,
};
use crate::input::source::{Diagnostic, Source};
use crate::world::Grid;

/// Tags on tiles, in all tilesets.
const MAX_TAGS: usize = 200_000;
const MAX_PIXELS: i64 = 1 << 30;

type ByNumber = BTreeMap<u32, Rc<Labels>>;

/// What a project says of its numbers. Each map is by the uid of a layer or tileset.
#[derive(Default)]
pub struct LdtkDefinitions {
    values: BTreeMap<String, ByNumber>,
    /// Where a layer pins a large tile to its cell, as shares of the width and height of both.
    pivots: BTreeMap<String, DVec2>,
    tilesets: BTreeMap<String, LdtkTileset>,
}

#[derive(Default)]
struct LdtkTileset {
    name: Rc<str>,
    /// Pixels along a tile.
    side: f64,
    labels: ByNumber,
}

impl LdtkDefinitions {
    pub fn read(node: &MarkupNode) -> Result<Self, Diagnostic> {
        let mut definitions = Self::default();
        for layer in node.children("layers")? {
            let groups = layer.children("intGridValuesGroups")?;
            let groups: BTreeMap<_, _> = groups.iter().map(|group| (group.string("uid"), short(group))).collect();
            definitions.pivots.insert(layer.string("uid"), layer.pair("tilePivotX", "tilePivotY")?);
            let values = definitions.values.entry(layer.string("uid")).or_default();
            for (place, value) in (1..).zip(layer.children("intGridValues")?) {
                let labels = Labels::new(&short(&value), groups.get(&value.string("groupUid")).cloned());
                values.insert(value.whole("value", 0..=u32::MAX.into())?.unwrap_or(place) as u32, Rc::new(labels));
            }
        }
        let mut count = 0;
        for set in node.children("tilesets")? {
            let mut tags = BTreeMap::<u32, Vec<String>>::new();
            for tag in set.children("enumTags")? {
                let name = Labels::new(&tag.string("enumValueId"), None).name;
                for id in tag.numbers_in(&tag.string("tileIds"), MAX_TAGS + 1)? {
                    count += 1;
                    if count > MAX_TAGS {
                        let message = format!("the project has more than the limit of {MAX_TAGS} tags on tiles");
                        return Err(tag.error(message).help("remove the tilesets that it does not use"));
                    }
                    tags.entry(id).or_default().push(name.clone());
                }
            }
            let labels = tags.into_iter().map(|(id, tags)| (id, Rc::new(Labels::new("", tags)))).collect();
            let side = set.number("tileGridSize")?.unwrap_or(0.0);
            definitions.tilesets.insert(set.string("uid"), LdtkTileset { name: short(&set).into(), side, labels });
        }
        Ok(definitions)
    }
}

fn short(node: &MarkupNode) -> String {
    Labels::new(&node.string("identifier"), None).name
}

/// A layer, measured in the level's tiles.
struct LdtkLayer<'a> {
    node: &'a MarkupNode<'a>,
    /// What its things refer to.
    shared: Rc<Layer>,
    /// Pixels along one of the level's tiles.
    unit: f64,
    /// The side of one of its own cells.
    step: f64,
    offset: DVec2,
}

/// The scene, once it is given the file that `level` borrows from.
pub fn layers(
    level: &MarkupNode,
    definitions: &LdtkDefinitions,
) -> Result<impl FnOnce(Source) -> Scene + use<>, Diagnostic> {
    let nodes = level.children("layerInstances")?;
    let is_data = |node: &MarkupNode| node.string("__type") == "IntGrid";
    let grid = |node: &MarkupNode| node.require("__gridSize", 1..=MAX_PIXELS).map(|pixels| pixels as f64);
    // The finest IntGrid sets the size of a tile, since that is where walls are.
    let has_data = nodes.iter().any(is_data);
    let sizes = nodes.iter().filter(|node| is_data(node) == has_data).map(grid).collect::<Result<Vec<_>, _>>()?;
    let unit = sizes.into_iter().reduce(f64::min).ok_or_else(|| level.error("the level has no layers"))?;
    let side = |key| level.require(key, 1..=MAX_PIXELS).map(|pixels| (pixels as f64 / unit).ceil() as i32);
    let size = IVec2::new(side("pxWid")?, side("pxHei")?);
    if size.max_element() as usize > Grid::MAX_SIDE {
        let help = format!("each side can have at most {} cells", Grid::MAX_SIDE);
        return Err(level.error(format!("the level is {} by {} cells", size.x, size.y)).help(help));
    }

    let mut builder = SceneBuilder::default();
    for node in &nodes {
        let labels = Labels::new(&node.string("__identifier"), None);
        let is_hidden = node.string("visible") == "false";
        let shared = Rc::new(Layer {
            is_hidden,
            path: labels.name.clone(),
            labels: vec![Rc::new(labels)],
            is_data: is_data(node),
        });
        let offset = node.pair("__pxTotalOffsetX", "__pxTotalOffsetY")? / unit;
        let layer = LdtkLayer { node, shared, unit, step: grid(node)? / unit, offset };
        if layer.shared.is_data {
            let labels = definitions.values.get(&node.string("layerDefUid"));
            layer.add_tiles(&mut builder, layer.values()?, &"".into(), labels, &layer.square(0.0, DVec2::ZERO))?;
        } else {
            let unknown = LdtkTileset::default();
            let set = definitions.tilesets.get(&node.string("__tilesetDefUid")).unwrap_or(&unknown);
            // The tiles of an auto layer are saved where they are drawn.
            let pivot =
                definitions.pivots.get(&node.string("layerDefUid")).filter(|_| node.string("__type") == "Tiles");
            let drawn = layer.square(set.side, pivot.copied().unwrap_or_default());
            layer.add_tiles(&mut builder, layer.tiles()?.into_iter(), &set.name, Some(&set.labels), &drawn)?;
        }
        for entity in node.each_up_to("", "entityInstances", MAX_THINGS)? {
            builder.add(layer.entity(&entity)?, || entity.origin())?;
        }
    }
    Ok(move |source| Scene::new(source, IVec2::ZERO, size, DVec2::splat(unit), builder.things))
}

impl LdtkLayer<'_> {
    fn values(&self) -> Result<impl Iterator<Item = (IVec2, u32)>, Diagnostic> {
        let side = |key| self.node.require(key, 1..=Grid::MAX_SIDE as i64).map(|side| side as i32);
        let (width, height) = (side("__cWid")?, side("__cHei")?);
        let text = self.node.text("intGridCsv").ok_or_else(|| self.node.error("the layer has no `intGridCsv`"))?;
        let values = self.node.numbers_in(&text, MAX_TILES + 1)?;
        if values.len() != (width * height) as usize {
            return Err(self
                .node
                .error(format!("the layer is {width} by {height}, but holds {} values", values.len())));
        }
        let cells = (0..).zip(values).filter(|&(_, value)| value != 0);
        Ok(cells.map(move |(index, value)| (IVec2::new(index % width, index / width), value)))
    }

    fn tiles(&self) -> Result<Vec<(IVec2, u32)>, Diagnostic> {
        let tile = |node: &MarkupNode| {
            let cell = (pair(node, "px")? / (self.unit * self.step)).round().as_ivec2();
            Ok((cell, node.require("t", 0..=u32::MAX.into())? as u32))
        };
        self.node.children("gridTiles")?.iter().chain(&self.node.children("autoLayerTiles")?).map(tile).collect()
    }

    /// What a tile of so many pixels takes up in the first cell, which is never less than the cell.
    fn square(&self, pixels: f64, pivot: DVec2) -> Outline {
        let side = self.step.max(pixels / self.unit);
        Outline::rectangle(self.offset + pivot * (self.step - side), DVec2::splat(side))
    }

    fn add_tiles(
        &self,
        builder: &mut SceneBuilder,
        cells: impl Iterator<Item = (IVec2, u32)>,
        set: &Rc<str>,
        labels: Option<&ByNumber>,
        outline: &Outline,
    ) -> Result<(), Diagnostic> {
        let mut known = BTreeMap::<u32, usize>::new();
        for (cell, id) in cells {
            match known.entry(id) {
                Entry::Occupied(entry) => builder.things[*entry.get()].copies.push(cell),
                Entry::Vacant(entry) => {
                    let tile = SceneItem {
                        tile: Some(Tile { set: set.clone(), id }),
                        tile_labels: labels.and_then(|labels| labels.get(&id)).cloned(),
                        copies: vec![cell],
                        step: self.step,
                        centre: self.centre(DVec2::ZERO),
                        ..SceneItem::new(&self.shared, Shape::Tile, outline.clone(), self.node.at)
                    };
                    entry.insert(builder.add(tile, || self.node.origin())?);
                }
            }
        }
        Ok(())
    }

    /// An entity stands in the middle of the cell that LDtk gives it, wherever its pivot is.
    fn entity(&self, node: &MarkupNode) -> Result<SceneItem, Diagnostic> {
        let size = node.pair("width", "height")?;
        let corner = pair(node, "px")? - pair(node, "__pivot")? * size;
        let outline = Outline::rectangle(corner / self.unit + self.offset, size / self.unit);
        let mut labels = Labels::new(
            "",
            [node.string("__identifier")].into_iter().chain(node.items("__tags")?.into_iter().flatten()),
        );
        for field in node.children("fieldInstances")? {
            labels.set(&field.string("__identifier"), self.value(&field)?);
        }
        let name = labels.properties().find(|(name, _)| name.eq_ignore_ascii_case("name"));
        labels.name = Labels::new(name.and_then(|(_, value)| value.text()).unwrap_or_default(), None).name;
        let mut thing = SceneItem::new(&self.shared, Shape::Rectangle, outline, node.at);
        // A region that was dragged out is known by its middle instead.
        if (size / self.unit / self.step).max_element() <= 2.0 {
            thing.centre = self.centre(pair(node, "__grid")?);
        }
        Ok(SceneItem { labels: vec![Rc::new(labels)], id: Some(node.string("iid")), ..thing })
    }

    fn value(&self, field: &MarkupNode) -> Result<PropertyValue, Diagnostic> {
        Ok(match field.string("__type").as_str() {
            "Point" | "Array<Point>" => {
                let place = |point: &MarkupNode| Ok(self.centre(point.pair("cx", "cy")?));
                let slots = field.slots("__value")?;
                let places = slots.iter().map(|slot| slot.as_ref().map(place).transpose());
                PropertyValue::Places(places.collect::<Result<_, Diagnostic>>()?)
            }
            "EntityRef" | "Array<EntityRef>" => {
                let id = |link: &Option<MarkupNode>| link.as_ref()?.text("entityIid").map(Into::into);
                PropertyValue::Links(field.slots("__value")?.iter().map(id).collect())
            }
            _ => PropertyValue::list(field.items("__value")?.into_iter().map(Option::unwrap_or_default).collect()),
        })
    }

    fn centre(&self, cell: DVec2) -> DVec2 {
        (cell + 0.5) * self.step + self.offset
    }
}

fn pair(node: &MarkupNode, key: &str) -> Result<DVec2, Diagnostic> {
    match &node.items(key)?[..] {
        [Some(x), Some(y)] => Ok(DVec2::new(node.parsed(key, x)?, node.parsed(key, y)?)),
        _ => Err(node.error(format!("`{key}` should be two numbers"))),
    }
}
