//! What an LDtk level states in its IntGrid values, which count for more than the art that is drawn over them.

use super::label_index::{by_layer, by_name, layers};
use super::words::{COVER, GROUND, OPEN, SOLID, WALKABLE, mentions, sounds_solid};
use crate::input::import::scene::{Scene, SceneItem, Selector};

/// Not `ground`, which in a level that is seen from the side is what blocks.
const FLOOR: &str = "floor walkable room corridor hallway";
const FLOOR_LAYER: &str = "floor walkable";
const VOID: &str = "void outside nothing";

pub(super) fn values(scene: &Scene) -> impl Iterator<Item = &SceneItem> {
    scene.things.iter().filter(|thing| thing.layer.is_data)
}

/// Whether a value, or the layer of one that has no name, is named as floor.
pub(super) fn is_floor(value: &SceneItem) -> bool {
    let (label, words) =
        if value.name().is_empty() { (&*value.layer.path, FLOOR_LAYER) } else { (value.name(), FLOOR) };
    mentions(label, words) && !mentions(label, &format!("{SOLID} no non not"))
}

/// The layers with a value that is named as floor. Their other values, such as doors, lie on that floor too.
pub(super) fn floor_layers(scene: &Scene) -> Vec<Selector> {
    let floored = layers(scene).filter(|values| values[0].layer.is_data && values.iter().any(is_floor));
    floored.map(|values| by_layer(&values[0].layer.path)).collect()
}

/// The values that block, in a layer that names one as a wall or as floor.
pub(super) fn solid_values(scene: &Scene) -> Vec<Selector> {
    let is_telling = |value: &SceneItem| is_floor(value) || mentions(value.name(), "wall");
    let told = layers(scene).filter(|values| values[0].layer.is_data && values.iter().any(is_telling));
    let names = told.flatten().filter(|value| !is_floor(value)).map(SceneItem::name);
    names.filter(|name| (sounds_solid(name) || mentions(name, VOID)) && !mentions(name, OPEN)).map(by_name).collect()
}

/// The values that are named as floor, and beside one that is named as a wall, those named as something else.
pub(super) fn open_values(scene: &Scene) -> Vec<Selector> {
    let walled = layers(scene)
        .filter(|values| values[0].layer.is_data && values.iter().any(|value| mentions(value.name(), "wall")));
    let others = walled.flatten().map(SceneItem::name);
    let others = others.filter(|name| !sounds_solid(name) && !mentions(name, &format!("{COVER} {VOID}")));
    let floors = values(scene).filter(|value| is_floor(value)).map(SceneItem::name);
    others.chain(floors).filter(|name| !name.is_empty()).map(by_name).collect()
}

/// The layers of tiles that are pictures.
pub(super) fn art_layers(scene: &Scene) -> Vec<Selector> {
    let art = layers(scene).filter(|things| !things[0].layer.is_data && !things[0].is_object());
    art.map(|things| by_layer(&things[0].layer.path)).collect()
}

/// A level whose IntGrid layers hold one value between them, floor aside, has nothing else that could be its walls.
pub(super) fn lone_value(scene: &Scene) -> Option<Selector> {
    let floored = floor_layers(scene);
    match values(scene).filter(|value| !floored.contains(&by_layer(&value.layer.path))).collect::<Vec<_>>()[..] {
        [only] if only.name().is_empty() && !mentions(&only.layer.path, &format!("{GROUND} {WALKABLE}")) => {
            Some(by_layer(&only.layer.path))
        }
        _ => None,
    }
}
