//! What selectors can know of a node: its name, its classes, its metadata and the variables that its script exports.

use std::rc::Rc;

use glam::DVec2;
use tscn::Value;

use super::addon;
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::guess::TreeNode;
use crate::input::import::scene::{Labels, Layer, PropertyValue, SceneItem};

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
}

impl<'a> Labeller<'a> {
    pub fn new(tree: &'a Tree, nodes: &'a [TreeNode], points: PointKind<'a>) -> Self {
        Self { tree, nodes, points, layers: vec![None; nodes.len()] }
    }

    pub fn layer(&mut self, node: usize) -> Rc<Layer> {
        let tree = self.tree;
        let labels = || tree.lineage(node).map(|node| Rc::new(Labels::new(&tree.nodes[node].name, []))).collect();
        let layer = || Rc::new(Layer { labels: labels(), path: tree.nodes[node].path.clone(), ..Layer::default() });
        self.layers[node].get_or_insert_with(layer).clone()
    }

    /// A thing, as the node that it stands for.
    pub fn labelled(&self, thing: SceneItem, index: usize) -> SceneItem {
        let node = &self.tree.nodes[index];
        let defaults = node.script.as_ref().map(|script| script.defaults.clone());
        SceneItem {
            id: Some(node.path.clone()),
            labels: vec![self.labels(index)],
            defaults,
            patrol: node.patrol.clone(),
            ..thing
        }
    }

    pub fn labels(&self, index: usize) -> Rc<Labels> {
        let (node, mut labels) =
            (&self.tree.nodes[index], self.nodes[index].labels(self.nodes, &self.tree.nodes[index].class));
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
                read.into_iter().for_each(|value| labels.set(name, value));
            }
        }
        Rc::new(labels)
    }

    /// One `NodePath` or an array of them. One that leads to a plain node with children stands for those children.
    fn links(&self, from: usize, value: &Value) -> Option<PropertyValue> {
        let tree = self.tree;
        let listed = value
            .items()
            .iter()
            .take(MOST_ITEMS)
            .map(|item| item.node_path().or((*item == Value::Ident("null".into())).then_some("")));
        let paths: Vec<&str> = value.node_path().map(|path| vec![path]).or_else(|| listed.collect())?;
        let ids = |path: &&str| match tree.find(from, path).map(|found| &tree.nodes[found]) {
            _ if path.is_empty() => vec![None],
            Some(node) if node.kind() == "Node" && node.scenes.is_empty() && !node.children.is_empty() => {
                let children = node
                    .children
                    .iter()
                    .map(|&child| &tree.nodes[child])
                    .filter(|child| child.is_2d() || child.is_3d());
                children.take(MOST_ITEMS).map(|child| Some(child.path.clone())).collect()
            }
            found => vec![Some(found.map_or(path.chars().take(LONGEST_TEXT).collect(), |node| node.path.clone()))],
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
