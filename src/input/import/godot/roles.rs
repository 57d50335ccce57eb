//! Godot's nodes, as guessing sees them.

use super::node::Node;
use super::tree::Tree;
use crate::input::import::guess::words::{CREATURE, GUARD, PLAYER, mentions};
use crate::input::import::guess::{NodeKind, TreeNode};

/// Properties so named take the player out of a level.
const WAY_OUT: &str = "nextscene nextlevel targetscene targetlevel";
const MOST_TAGS: usize = 20;

pub fn tree_nodes(tree: &Tree, is_3d: bool) -> Vec<TreeNode> {
    let described = |node: &Node| {
        let kind = match node.kind() {
            _ if !node.has_place(is_3d) => NodeKind::Placeless,
            _ if node.is_moving_body() => NodeKind::MovingBody,
            _ if node.is_body() => NodeKind::Solid,
            "Area" | "Marker" => NodeKind::Spot,
            "Path" | "Line" => NodeKind::Line,
            // A shape that is cut out of a wall may well be called a door.
            other if other.starts_with("CSG") || node.is_collision_shape() => NodeKind::Placeless,
            _ => NodeKind::Plain,
        };
        let mut properties = node.sections.iter().flat_map(|section| section.properties().take(100));
        TreeNode {
            id: node.path.clone(),
            name: node.name.clone(),
            tags: node.tags().take(MOST_TAGS).map(|tag| tag.chars().take(100).collect()).collect(),
            children: node.children.clone(),
            kind,
            is_made: !node.scenes.is_empty()
                || node.script.is_some()
                    && (kind != NodeKind::Plain
                        || node.children.iter().all(|&child| tree.nodes[child].scenes.is_empty())),
            leads_out: node.script.is_some() && properties.any(|(key, _)| mentions(key, WAY_OUT)),
        }
    };
    tree.nodes.iter().map(described).collect()
}

/// For each node, whether it is or lies in a body that will not stay where it was saved, as a player's or a guard's.
pub fn carried(tree: &Tree, nodes: &[TreeNode]) -> Vec<bool> {
    let is_named = |node: usize| node > 0 && [GUARD, PLAYER, CREATURE].iter().any(|list| nodes[node].is_called(list));
    let mut all: Vec<bool> = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let moves_it = |parent: usize| {
            let node = &tree.nodes[parent];
            node.kind() == "PathFollow"
                || !node.scenes.is_empty() && node.script.is_some() && parent > 0
                || is_named(parent)
        };
        let is_moved = || node.script.is_some() || is_named(index) || node.parent.is_some_and(moves_it);
        all.push(node.parent.is_some_and(|parent| all[parent]) || node.is_moving_body() && is_moved());
    }
    all
}
