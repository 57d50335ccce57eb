//! Telling the player, the guards and the like by what the nodes of a scene's tree are called.

use std::collections::BTreeSet;

use glam::DVec2;

use super::words::{CREATURE, EXIT, GUARD, PLACE, PLAYER, PRIZE, START, means, mentions};
use crate::input::import::scene::{Labels, PropertyValue};

const CHECKPOINT: &str = "checkpoint savepoint";
const DOOR: &str = "door gate";
/// Nobody carries these about.
const FIXTURE: &str = "wall floor ceiling roof room door pillar column desk table shelf furniture";
/// These name a room sooner than one guard.
const DEPARTMENT: &str = "security police";
/// What is so named goes about with a guard, however large it is.
const CARRIED: &str = "vision view sight cone fov range radius beam flashlight spotlight characterbody";
/// The solid parts of a player or a guard span no more than this, in metres or tiles.
const WIDEST_ACTOR: f64 = 4.0;
/// A node so named looks after others.
const KEEPER: &str = "manager spawner spawn logic controller path route hud ui icon label bullet";
/// More prizes or exits than this are there to choose from.
const MOST_GOALS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    MovingBody,
    /// A body that stays put, or a mesh.
    Solid,
    /// An area, or a marker.
    Spot,
    Line,
    /// Any other that has a place.
    Plain,
    Placeless,
}

/// What is known of a node, whichever engine made it. The first of a tree is its root.
pub struct TreeNode {
    /// What the selector key `id` calls it.
    pub id: String,
    pub name: String,
    /// The other words that its maker gave it, which the selector key `class` matches.
    pub tags: Vec<String>,
    pub children: Vec<usize>,
    pub kind: NodeKind,
    /// Whether it is an instance of a scene or has a script, and so is more than a folder for its children.
    pub is_made: bool,
    /// Whether it has a property that names another level.
    pub leads_out: bool,
}

impl TreeNode {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().chain([&self.name]).map(String::as_str)
    }

    pub fn is_called(&self, wanted: &str) -> bool {
        self.words().any(|word| mentions(word, wanted))
    }

    /// Whether it is one thing, and not a folder or a sprite.
    fn is_thing(&self) -> bool {
        self.is_made || !matches!(self.kind, NodeKind::Plain | NodeKind::Line)
    }

    /// Its name, its tags and its `class`. The stops of a route that it holds are its property `waypoints`.
    pub fn labels(&self, nodes: &[Self], class: &str) -> Labels {
        let mut labels = Labels::new(&self.name, self.tags.iter().cloned().chain([class.to_owned()]));
        let stops: Vec<_> = self.waypoints(nodes).into_iter().map(|stop| Some(nodes[stop].id.clone())).collect();
        if !stops.is_empty() {
            labels.set("waypoints", PropertyValue::Links(stops));
        }
        labels
    }
}

/// Whether a word says just that something is one of these, as `Guard2` does and `Guards` does not.
fn is_just_one(word: &str, wanted: &str) -> bool {
    means(word, wanted) && !word.to_lowercase().ends_with('s')
}

/// A node, and then all that are in it.
pub fn family(nodes: &[TreeNode], node: usize) -> impl Iterator<Item = usize> {
    let mut pending = vec![node];
    std::iter::from_fn(move || pending.pop().inspect(|&next| pending.extend(nodes[next].children.iter().rev())))
}

/// For each node, whether it holds a part of the building, as a room that is called `Security` does.
fn scenery(nodes: &[TreeNode], solids: impl Iterator<Item = (usize, (DVec2, DVec2))>) -> Vec<bool> {
    let (mut bounds, mut all) = (vec![None; nodes.len()], vec![false; nodes.len()]);
    let joined = |one: (DVec2, DVec2), other: (DVec2, DVec2)| (one.0.min(other.0), one.1.max(other.1));
    for (node, own) in solids {
        bounds[node] = bounds[node].into_iter().chain([own]).reduce(joined);
    }
    for (index, node) in nodes.iter().enumerate().rev() {
        if node.kind == NodeKind::MovingBody || mentions(&node.name, CARRIED) {
            bounds[index] = None;
            continue;
        }
        let is_fixture =
            |&child: &usize| all[child] || bounds[child].is_some() && mentions(&nodes[child].name, FIXTURE);
        let holds_fixture = node.children.iter().any(is_fixture);
        bounds[index] = node.children.iter().chain([&index]).filter_map(|&part| bounds[part]).reduce(joined);
        let Some((low, high)) = bounds[index] else { continue };
        let is_room = node.kind == NodeKind::Plain && !node.is_made && means(&node.name, DEPARTMENT);
        all[index] = holds_fixture || is_room || (high - low).max_element() > WIDEST_ACTOR;
    }
    all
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
    /// `solids` are the nodes that block, each with the opposite corners of its ground, in metres or tiles.
    pub fn of(nodes: &[TreeNode], solids: impl Iterator<Item = (usize, (DVec2, DVec2))>) -> Self {
        let mut search = Search { nodes, taken: BTreeSet::new(), passed_over: scenery(nodes, solids) };
        let names =
            |node: &TreeNode, wanted: &str| node.is_thing() && node.is_called(wanted) && !mentions(&node.name, KEEPER);
        let acts = |node: &TreeNode| node.kind == NodeKind::MovingBody || node.is_made && node.kind != NodeKind::Line;
        let is_guard = |node: &TreeNode, wanted: &str| {
            let is_named = |word: &&str| mentions(word, wanted) && !mentions(word, PLACE) && !mentions(word, KEEPER);
            let names = || node.words().filter(is_named);
            let mut bodies =
                node.children.iter().map(|&child| &nodes[child]).filter(|child| child.kind == NodeKind::MovingBody);
            // A room, a desk or a folder may be named after guards, and may hold one.
            let is_its_body = bodies.next().is_some_and(|body| !body.is_called(wanted)) && bodies.next().is_none();
            (node.kind == NodeKind::MovingBody || node.is_made && is_its_body) && names().next().is_some()
                || names().any(|word| is_just_one(word, wanted) && (acts(node) || word == node.name))
        };

        let players = search
            .take(|node| acts(node) && node.words().any(|word| means(word, PLAYER)) || is_just_one(&node.name, PLAYER));
        let guards = search.first(&[GUARD, CREATURE], is_guard);
        // A goal or a door may be of any size.
        search.passed_over.fill(false);
        // A wall or a sign may be named after the goal that it is near.
        let is_goal = |node: &TreeNode, wanted: &str| {
            let is_plain =
                node.kind != NodeKind::Solid || node.is_called(DOOR) || node.words().any(|word| means(word, wanted));
            names(node, wanted) && is_plain && !node.is_called("dead wall sign light")
        };
        let checkpoints = search.take(|node| names(node, CHECKPOINT));
        let mut exits = search.take(|node| is_goal(node, EXIT) || node.leads_out);
        let mut prizes =
            search.first(if exits.is_empty() { &[PRIZE, "collectible collectable"] } else { &[PRIZE] }, is_goal);
        [&mut prizes, &mut exits].into_iter().filter(|goals| goals.len() > MOST_GOALS).for_each(Vec::clear);
        let is_solid = |node: &TreeNode| node.kind == NodeKind::Solid;
        let shuts = |node: &TreeNode| {
            is_solid(node) || node.is_made && node.children.iter().any(|&child| is_solid(&nodes[child]))
        };
        let doors = search.take(|node| shuts(node) && names(node, DOOR) && !node.is_called("frame way wall"));
        let is_start = |node: &TreeNode| {
            node.children.is_empty() && node.is_called(START) && !node.is_called(&format!("{GUARD} link"))
        };
        let players = if players.is_empty() { search.take(is_start) } else { players };
        Self { players, guards, goals: [prizes, exits], checkpoints, doors }
    }

    /// The player, the guards, and all that is in them.
    pub fn actors(&self, nodes: &[TreeNode]) -> BTreeSet<usize> {
        self.players.iter().chain(&self.guards).flat_map(|&actor| family(nodes, actor)).collect()
    }
}

struct Search<'a> {
    nodes: &'a [TreeNode],
    /// The nodes that have a role. Nothing in them has another.
    taken: BTreeSet<usize>,
    /// For each node, whether only what is in it may have the role that is sought.
    passed_over: Vec<bool>,
}

impl Search<'_> {
    /// The outermost nodes that fit, but not one that holds several moving bodies that do.
    fn take(&mut self, fits: impl Fn(&TreeNode) -> bool) -> Vec<usize> {
        let (nodes, mut found, mut pending) = (self.nodes, Vec::new(), vec![0]);
        while let Some(node) = pending.pop() {
            let is_one_of_them = |&inner: &usize| nodes[inner].kind == NodeKind::MovingBody && fits(&nodes[inner]);
            let is_crowd = || family(nodes, node).filter(is_one_of_them).nth(1).is_some();
            if self.taken.contains(&node) {
                continue;
            }
            let may_fit = node > 0 && nodes[node].kind != NodeKind::Placeless && !self.passed_over[node];
            if may_fit && fits(&nodes[node]) && !is_crowd() {
                found.push(node);
            } else {
                pending.extend(nodes[node].children.iter().rev());
            }
        }
        self.taken.extend(&found);
        found
    }

    /// Those that fit the first list of words that any fit.
    fn first(&mut self, lists: &[&str], fits: impl Fn(&TreeNode, &str) -> bool) -> Vec<usize> {
        lists.iter().map(|list| self.take(|node| fits(node, list))).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
