//! What selectors can know of a node: its name, its classes, its metadata and the variables that its script exports.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;
use tscn::Value;

use super::addon;
use super::node::Node;
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::guess::TreeNode;
use crate::input::import::scene::{Labels, Layer, PropertyValue, SceneItem};
use crate::input::source::Diagnostic;

/// Of one node in one file, and of one array.
const MOST_PROPERTIES: usize = 100;
const MOST_ITEMS: usize = 1001;
/// In bytes.
const LONGEST_TEXT: usize = 1000;
/// Of the properties of all nodes, in memory. A short `NodePath` can stand for a thousand long ones.
const MAX_KEPT_MIB: usize = 256;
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

/// About what a property takes in memory. Its name is kept twice.
fn bytes_kept(name: &str, value: &PropertyValue) -> usize {
    let held = match value {
        PropertyValue::Links(ids) => size_of_val(&ids[..]) + ids.iter().flatten().map(String::len).sum::<usize>(),
        PropertyValue::Places(places) => size_of_val(&places[..]),
        other => other.text().map_or(0, str::len),
    };
    2 * (size_of::<String>() + name.len()) + size_of::<PropertyValue>() + held
}

/// The path that a node is a PathFollow of.
fn followed_path(tree: &Tree, node: usize) -> Option<usize> {
    let node = &tree.nodes[node];
    node.parent.filter(|&parent| node.kind() == "PathFollow" && tree.nodes[parent].kind() == "Path")
}

/// The vectors that are places in a scene's world.
pub struct PointKind<'a> {
    /// 2 or 3.
    pub parts: usize,
    /// Where one is on the map.
    pub tile: &'a dyn Fn(&[f64]) -> DVec2,
}

pub struct Labeller<'a> {
    tree: &'a Tree,
    nodes: &'a [TreeNode],
    points: PointKind<'a>,
    /// The layer that each node is to its children.
    layers: Vec<Option<Rc<Layer>>>,
    /// The children of each node that have a place.
    placed: Vec<Vec<&'a Node>>,
    /// The nodes that a RemoteTransform moves along a path, with that path.
    towed: BTreeMap<usize, usize>,
    /// The bytes that properties may still take.
    room: usize,
}

impl<'a> Labeller<'a> {
    pub fn new(tree: &'a Tree, nodes: &'a [TreeNode], points: PointKind<'a>) -> Self {
        let placed = |node: &Node| {
            let children = node.children.iter().map(|&child| &tree.nodes[child]);
            children.filter(|child| child.has_place(points.parts == 3)).collect()
        };
        let placed = tree.nodes.iter().map(placed).collect();
        let tow = |(index, node): (usize, &Node)| {
            let path = followed_path(tree, node.parent.filter(|_| node.kind() == "RemoteTransform")?)?;
            Some((tree.find(index, node.get("remote_path")?.node_path()?)?, path))
        };
        let towed = tree.nodes.iter().enumerate().filter_map(tow).collect();
        Self { tree, nodes, points, layers: vec![None; nodes.len()], placed, towed, room: MAX_KEPT_MIB << 20 }
    }

    pub fn layer(&mut self, node: usize) -> Rc<Layer> {
        if let Some(layer) = &self.layers[node] {
            return layer.clone();
        }
        let Node { name, path, parent, .. } = &self.tree.nodes[node];
        let above = parent.map(|parent| self.layer(parent)).unwrap_or_default();
        let labels = [Rc::new(Labels::new(name, []))].into_iter().chain(above.labels.iter().cloned()).collect();
        self.layers[node].insert(Rc::new(Layer { labels, path: path.clone(), ..Layer::default() })).clone()
    }

    /// A thing, as the node that it stands for.
    pub fn labelled(&mut self, thing: SceneItem, index: usize) -> Result<SceneItem, Diagnostic> {
        let node = &self.tree.nodes[index];
        let defaults = node.script.as_ref().map(|script| script.defaults.clone());
        let (id, patrol) = (Some(node.path.clone()), node.patrol.clone());
        Ok(SceneItem { id, labels: vec![self.labels(index)?], defaults, patrol, ..thing })
    }

    pub fn labels(&mut self, index: usize) -> Result<Rc<Labels>, Diagnostic> {
        let (node, mut labels) =
            (&self.tree.nodes[index], self.nodes[index].labels(self.nodes, &self.tree.nodes[index].class));
        if let Some(&path) = self.towed.get(&index) {
            labels.set("path", PropertyValue::Links(vec![Some(self.tree.nodes[path].path.clone())]));
        }
        let written = node.sections.iter().flat_map(|section| section.properties().take(MOST_PROPERTIES));
        for (key, value) in written.filter(|(key, _)| node.patrol.is_none() || !addon::PROPERTIES.contains(key)) {
            let is_exported =
                || node.script.is_some() && !BUILT_IN.split(' ').any(|built_in| key.starts_with(built_in));
            let name =
                key.strip_prefix("metadata/").or(is_exported().then_some(key)).filter(|name| !name.starts_with('_'));
            // Godot keeps the custom properties of a glTF node in this one.
            let extras = if let (Some("extras"), Value::Dict(entries)) = (name, value) { &entries[..] } else { &[] };
            let extras = extras.iter().take(MOST_PROPERTIES).filter_map(|(name, value)| Some((name.as_str()?, value)));
            for (name, value) in name.map(|name| (name, value)).into_iter().chain(extras) {
                let read = self.links(index, value).or_else(|| self.places(value)).or_else(|| plain_value(value));
                let Some(value) = read else { continue };
                self.room = self.room.checked_sub(bytes_kept(name, &value)).ok_or_else(|| {
                    let message = format!("the properties of the nodes take more than the limit of {MAX_KEPT_MIB} MiB");
                    self.tree.error(index, message).help("give them fewer or shorter properties, or split the scene")
                })?;
                labels.set(name, value);
            }
        }
        Ok(Rc::new(labels))
    }

    /// One `NodePath` or an array of them. One that leads to a plain node with children stands for those children,
    /// and one that leads to a PathFollow for its path.
    fn links(&self, from: usize, value: &Value) -> Option<PropertyValue> {
        let tree = self.tree;
        let listed = value
            .items()
            .iter()
            .take(MOST_ITEMS)
            .map(|item| item.node_path().or((*item == Value::Ident("null".into())).then_some("")));
        let paths: Vec<&str> = value.node_path().map(|path| vec![path]).or_else(|| listed.collect())?;
        let target = |path: &str| tree.find(from, path).map(|found| followed_path(tree, found).unwrap_or(found));
        let ids = |path: &&str| match target(path).map(|found| (&tree.nodes[found], &self.placed[found])) {
            _ if path.is_empty() => vec![None],
            Some((node, placed)) if node.kind() == "Node" && node.scenes.is_empty() && !node.children.is_empty() => {
                placed.iter().take(MOST_ITEMS).map(|child| Some(child.path.clone())).collect()
            }
            found => vec![Some(found.map_or(path.chars().take(LONGEST_TEXT).collect(), |(node, _)| node.path.clone()))],
        };
        (!paths.is_empty()).then(|| PropertyValue::Links(paths.iter().flat_map(ids).take(MOST_ITEMS).collect()))
    }

    /// An array of vectors, which are taken to be places in the world.
    fn places(&self, value: &Value) -> Option<PropertyValue> {
        let PointKind { parts, tile } = self.points;
        let numbers: Vec<f64> = match value {
            Value::Call { name, .. } => {
                (*name == format!("PackedVector{parts}Array")).then(|| value.numbers().collect())?
            }
            _ => value
                .items()
                .iter()
                .all(|item| item.items().len() == parts)
                .then(|| value.items().iter().flat_map(Variant::numbers).collect())?,
        };
        let places = numbers.chunks_exact(parts).take(MOST_ITEMS).map(|point| Some(tile(point)));
        (!numbers.is_empty()).then(|| PropertyValue::Places(places.collect()))
    }
}
