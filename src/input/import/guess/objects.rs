//! Objects whose own names and classes say more than the layer that they are in.

use std::collections::BTreeSet;

use super::label_index::{layers, own_words};
use super::words::{COVER, SOLID, mentions, sounds_solid};
use crate::input::import::scene::{Scene, SceneItem, Selector};

/// Nobody and nothing that can be carried is wider than this many tiles.
const WIDEST_SPRITE: f64 = 2.0;
const MOST_LISTED: usize = 200;

/// Whether it is an object with a name or a class, none of which sounds solid.
pub(super) fn is_called_otherwise(thing: &SceneItem) -> bool {
    let mut labels = own_words(thing).filter(|label| label.contains(char::is_alphabetic)).peekable();
    thing.is_object() && labels.peek().is_some() && labels.all(|label| !sounds_solid(label) && !mentions(label, COVER))
}

/// Whether it could be a figure or a pickup, rather than a piece of furniture that is named after one.
pub(super) fn is_small(thing: &SceneItem) -> bool {
    let (low, high) = thing.outline.bounds();
    (high - low).max_element() <= WIDEST_SPRITE
}

/// In a layer where some objects are called walls, the small ones that are called something else.
pub(super) fn non_walls(scene: &Scene) -> Vec<Selector> {
    let is_wall = |thing: &SceneItem| thing.is_object() && own_words(thing).any(|label| mentions(label, SOLID));
    let mixed: Vec<_> = layers(scene).filter(|things| things.iter().any(is_wall)).flatten().collect();
    let (non_walls, walls): (Vec<&SceneItem>, Vec<_>) =
        mixed.iter().partition(|thing| is_called_otherwise(thing) && is_small(thing));
    // Walls and monsters may all be of one class, such as `object`.
    let shared: BTreeSet<_> = walls.iter().flat_map(|wall| wall.classes()).collect();
    let (mut classes, mut names) = (BTreeSet::new(), BTreeSet::new());
    for object in non_walls {
        match object.classes().iter().find(|class| !shared.contains(class)) {
            Some(class) => classes.insert(class.as_str()),
            None => !object.name().is_empty() && names.insert(object.name()),
        };
    }
    let listed = |labels: BTreeSet<&str>| labels.into_iter().take(MOST_LISTED).map(Into::into).collect();
    let found = [
        Selector { class: listed(classes), ..Selector::default() },
        Selector { name: listed(names), ..Selector::default() },
    ];
    found.into_iter().filter(|selector| *selector != Selector::default()).collect()
}
