//! Telling the player, the guards and the like by what their nodes are called.

use std::collections::BTreeSet;

use super::tree::{Node, Tree};
use crate::input::import::guess::words::{CREATURE, EXIT, GUARD, PLACE, PLAYER, PRIZE, START, means, mentions};

const CHECKPOINT: &str = "checkpoint savepoint";
const DOOR: &str = "door gate";
/// These take the player out of a level.
const WAY_OUT: &str = "nextscene nextlevel targetscene targetlevel";
/// A node so named looks after others.
const KEEPER: &str = "manager spawner spawn logic controller path route hud ui icon label bullet";
/// More prizes or exits than this are there to choose from.
const MOST_GOALS: usize = 4;

fn words(node: &Node) -> impl Iterator<Item = &str> {
    node.tags().take(20).chain([&*node.name])
}

fn is_called(node: &Node, wanted: &str) -> bool {
    words(node).any(|word| mentions(word, wanted))
}

/// Whether a node is a body that will not stay where it was saved, as the player's and a guard's will not.
pub fn is_character(tree: &Tree, node: usize) -> bool {
    let is_moved = |(step, node): (usize, usize)| {
        let node = &tree.nodes[node];
        (step == 0 || !node.scenes.is_empty() && step == 1) && node.script.is_some()
            || node.class == "PathFollow2D"
            || node.parent.is_some() && step <= 1 && [GUARD, PLAYER, CREATURE].iter().any(|list| is_called(node, list))
    };
    tree.nodes[node].is_moving_body() && tree.lineage(node).enumerate().any(is_moved)
}

/// The nodes that look like each part of a level, in the order of the tree.
pub struct Roles {
    pub players: Vec<usize>,
    pub guards: Vec<usize>,
    /// What there is to steal, and then the ways out.
    pub goals: [Vec<usize>; 2],
    pub checkpoints: Vec<usize>,
    pub doors: Vec<usize>,
}

impl Roles {
    pub fn of(tree: &Tree) -> Self {
        let mut search = Search { tree, taken: BTreeSet::new() };
        let is_thing =
            |node: &Node| node.is_body() || node.is_area() || node.class == "Marker2D" || !node.scenes.is_empty();
        let is_actor = |node: &Node| {
            node.is_moving_body() || !node.scenes.is_empty() || node.script.is_some() || node.class == "Marker2D"
        };
        let names = |node: &Node, wanted: &str| is_called(node, wanted) && !mentions(&node.name, KEEPER);
        let is_guard = |node: &Node, wanted: &str| {
            let is_named = |word: &str| mentions(word, wanted) && !mentions(word, PLACE) && !mentions(word, KEEPER);
            is_actor(node)
                && node.class != "Path2D"
                && (node.class != "Marker2D" || means(&node.name, wanted))
                && words(node).any(is_named)
        };

        let players = search.take(|node| {
            (node.is_moving_body() || !node.scenes.is_empty()) && words(node).any(|word| means(word, PLAYER))
        });
        let guards = search.first(&[GUARD, CREATURE], is_guard);
        let checkpoints = search.take(|node| is_thing(node) && names(node, CHECKPOINT));
        let leads_out = |node: &Node| {
            let properties = node.sections.iter().flat_map(|section| section.properties().take(100));
            node.script.is_some() && properties.into_iter().any(|(key, _)| mentions(key, WAY_OUT))
        };
        let mut exits =
            search.take(|node| is_thing(node) && (names(node, EXIT) && !is_called(node, "dead") || leads_out(node)));
        let prizes: &[&str] = if exits.is_empty() { &[PRIZE, "collectible collectable"] } else { &[PRIZE] };
        let mut prizes = search.first(prizes, |node, wanted| is_thing(node) && names(node, wanted));
        [&mut prizes, &mut exits].into_iter().filter(|goals| goals.len() > MOST_GOALS).for_each(Vec::clear);
        let is_solid = |node: &Node| node.is_body() && !node.is_moving_body();
        let shuts = |node: &Node| {
            is_solid(node) || !node.scenes.is_empty() && node.children.iter().any(|&child| is_solid(&tree.nodes[child]))
        };
        let doors = search.take(|node| shuts(node) && names(node, DOOR));
        let is_start = |node: &Node, wanted: &str| {
            (is_thing(node) || node.children.is_empty())
                && words(node).any(|word| {
                    means(word, wanted) || wanted == START && mentions(word, START) && !mentions(word, GUARD)
                })
        };
        let players = if players.is_empty() { search.first(&[PLAYER, START], is_start) } else { players };
        Self { players, guards, goals: [prizes, exits], checkpoints, doors }
    }
}

struct Search<'a> {
    tree: &'a Tree,
    /// The nodes that have a role. Nothing in them has another.
    taken: BTreeSet<usize>,
}

impl Search<'_> {
    /// The outermost nodes that fit, but not one that holds several moving bodies that do.
    fn take(&mut self, fits: impl Fn(&Node) -> bool) -> Vec<usize> {
        let (tree, mut found, mut pending) = (self.tree, Vec::new(), vec![0]);
        while let Some(node) = pending.pop() {
            let is_crowd = || {
                tree.family(node)
                    .filter(|&inner| tree.nodes[inner].is_moving_body() && fits(&tree.nodes[inner]))
                    .nth(1)
                    .is_some()
            };
            if node > 0
                && !self.taken.contains(&node)
                && tree.nodes[node].is_2d()
                && fits(&tree.nodes[node])
                && !is_crowd()
            {
                found.push(node);
            } else if !self.taken.contains(&node) {
                pending.extend(tree.nodes[node].children.iter().rev());
            }
        }
        self.taken.extend(&found);
        found
    }

    /// Those that fit the first list of words that any fit.
    fn first(&mut self, lists: &[&str], fits: impl Fn(&Node, &str) -> bool) -> Vec<usize> {
        lists.iter().map(|list| self.take(|node| fits(node, list))).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
