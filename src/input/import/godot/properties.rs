//! What selectors can know of a node: its name, its classes, its metadata and the variables that its script exports.

use glam::DVec2;
use tscn::Value;

use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::scene::{Labels, PropertyValue};

/// Of one node in one file, and of one array.
const MOST_PROPERTIES: usize = 100;
const MOST_ITEMS: usize = 1001;
/// In bytes.
const LONGEST_TEXT: usize = 1000;
/// Godot's own properties of bodies and areas, by their beginnings. A scene does not tell them from a script's.
const BUILT_IN: &str = "position rotation scale skew transform visib z_ y_sort top_level process_ physics_ unique_name \
                        editor_ script collision_ motion_mode platform_ floor_ wall_min safe_margin up_direction \
                        slide_on max_slides disable_mode input_pickable monitor light_mask texture_ linear_ angular_ \
                        gravity freeze";

/// A number, a switch or a text, or a list of those.
pub fn plain_value(value: &Value) -> Option<PropertyValue> {
    let text = |value: &Value| {
        let text = value.as_str().filter(|text| text.len() <= LONGEST_TEXT).map(str::to_owned);
        text.or(value.as_num().map(|number| number.to_string())).or(value.switch().map(|switch| switch.to_string()))
    };
    let is_list = !matches!(value, Value::Call { name, .. } if !name.starts_with("Packed") || name.contains("Vector"));
    let items = value.items().iter().take(MOST_ITEMS).map(text).collect::<Option<Vec<_>>>();
    text(value).map(PropertyValue::Text).or(items.filter(|items| is_list && !items.is_empty()).map(PropertyValue::list))
}

/// The labels of a node, in a scene whose tiles have so many pixels.
pub fn labels(tree: &Tree, index: usize, tile_pixels: f64) -> Labels {
    let node = &tree.nodes[index];
    let mut labels = Labels::new(&node.name, node.tags().chain([&*node.class]).map(str::to_owned));
    for (key, value) in node.sections.iter().flat_map(|section| section.properties().take(MOST_PROPERTIES)) {
        let is_exported = || node.script.is_some() && !BUILT_IN.split(' ').any(|built_in| key.starts_with(built_in));
        let name = key.strip_prefix("metadata/").or(is_exported().then_some(key)).filter(|name| !name.starts_with('_'));
        let read = || links(tree, index, value).or_else(|| places(value, tile_pixels)).or_else(|| plain_value(value));
        if let Some((name, value)) = name.and_then(|name| Some((name, read()?))) {
            labels.set(name, value);
        }
    }
    labels
}

/// One `NodePath` or an array of them. One that leads to a plain node with children stands for those children.
fn links(tree: &Tree, from: usize, value: &Value) -> Option<PropertyValue> {
    let listed = value
        .items()
        .iter()
        .take(MOST_ITEMS)
        .map(|item| item.node_path().or((*item == Value::Ident("null".into())).then_some("")));
    let paths: Vec<&str> = value.node_path().map(|path| vec![path]).or_else(|| listed.collect())?;
    let ids = |path: &&str| match tree.find(from, path).map(|found| &tree.nodes[found]) {
        _ if path.is_empty() => vec![None],
        Some(node)
            if ["Node", "Node2D"].contains(&&*node.class) && node.scenes.is_empty() && !node.children.is_empty() =>
        {
            let children = node.children.iter().map(|&child| &tree.nodes[child]).filter(|child| child.is_2d());
            children.take(MOST_ITEMS).map(|child| Some(child.path.clone())).collect()
        }
        found => vec![Some(found.map_or(path.chars().take(LONGEST_TEXT).collect(), |node| node.path.clone()))],
    };
    (!paths.is_empty()).then(|| PropertyValue::Links(paths.iter().flat_map(ids).take(MOST_ITEMS).collect()))
}

/// An array of vectors, which are taken to be places in the world.
fn places(value: &Value, tile_pixels: f64) -> Option<PropertyValue> {
    let points: Vec<DVec2> = match value {
        Value::Call { name, .. } => (name == "PackedVector2Array").then(|| value.points())?,
        _ => value.items().iter().map(Variant::point).collect::<Option<_>>()?,
    };
    (!points.is_empty())
        .then(|| PropertyValue::Places(points.iter().take(MOST_ITEMS).map(|&at| Some(at / tile_pixels)).collect()))
}
