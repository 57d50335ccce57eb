//! The keys of a level file for the nodes that have roles.

use std::collections::BTreeSet;

use serde_json::json;

use super::actors::{GuardGuess, path_nodes};
use super::keys::MapGuess;
use super::roles::{Roles, TreeNode};
use crate::input::import::scene::{Scene, SceneItem, Selector, tally};
use crate::input::yaml::{Field, inline};
use crate::world::Level;

/// Of the nodes in one role that no selector picks yet.
const MOST_TRIED: usize = 500;

impl MapGuess {
    /// Guesses whichever of the guards, starts, goals, checkpoints and doors `given` leaves open. `unit` is the metres in
    /// one of the scene's units of length.
    pub fn add_roles(&mut self, scene: &Scene, nodes: &[TreeNode], roles: &Roles, given: &Field, unit: f64) {
        let select = |found: &[usize]| selectors(scene, nodes, found);
        match GuardGuess::standing(scene, select(&roles.guards)) {
            _ if given.get("guards").is_some() => {}
            Some(guards) => {
                let select = guards.select.clone();
                self.add_guards(scene, guards);
                self.add_own_values(scene, &select, unit);
            }
            None => self.add_guard_for_each_path(scene),
        }
        self.add_places(scene, given, "starts", &select(&roles.players));
        self.add_places(scene, given, "goals", &roles.goals.each_ref().map(|goals| select(goals)).concat());
        // Only one selector has its checkpoints put in order.
        let checkpoints = match select(&roles.checkpoints) {
            several if several.len() > 1 => vec![by_id(roles.checkpoints.iter().map(|&node| &nodes[node]))],
            one => one,
        };
        if !checkpoints.is_empty() {
            self.add_places(scene, given, "checkpoints", &checkpoints);
        }
        if (1..=Level::MAX_DOORS).contains(&roles.doors.len()) && given.get("doors").is_none() {
            let doors = select(&roles.doors);
            let entry = json!({"select": Selector::written(&doors)});
            self.note(format!("guessed doors: {}  ({}, unlocked)", inline(&entry), tally(scene.picked(&doors))));
            self.keys.insert("doors".into(), json!([entry]));
        }
    }

    /// The paths of a scene with no guards are for exported ones, which wait at every point.
    fn add_guard_for_each_path(&mut self, scene: &Scene) {
        let mut paths = Vec::from(path_nodes());
        paths.retain(|selector| selector.picked(scene).any(SceneItem::is_line));
        if paths.is_empty() {
            return self.note(Self::NO_GUARDS);
        }
        let entry = json!({"select": Selector::written(&paths)});
        self.note(format!(
            "found no guards, so put one on each path: {}  ({})",
            inline(&entry),
            tally(scene.picked(&paths))
        ));
        self.keys.insert("guards".into(), json!([entry]));
    }
}

fn by_id<'a>(nodes: impl IntoIterator<Item = &'a TreeNode>) -> Selector {
    Selector { id: nodes.into_iter().map(|node| node.id.clone()).collect(), ..Selector::default() }
}

/// Selectors for just some nodes: by a class where that picks no others, or else by name, or else by id.
fn selectors(scene: &Scene, nodes: &[TreeNode], found: &[usize]) -> Vec<Selector> {
    let mut left: BTreeSet<&str> = found.iter().map(|&node| &*nodes[node].id).collect();
    let (wanted, mut all) = (left.clone(), [(); 3].map(|()| Selector::default()));
    for node in found.iter().take(MOST_TRIED).map(|&node| &nodes[node]) {
        if !left.contains(&*node.id) {
            continue;
        }
        let by_class =
            node.tags.iter().take(8).map(|tag| (0, Selector { class: vec![tag.clone()], ..Selector::default() }));
        let by_name = Selector { name: vec![node.name.clone()], ..Selector::default() };
        let picked = |selector: &Selector| -> BTreeSet<_> {
            selector.picked(scene).map(|thing| thing.id.as_deref().unwrap_or_default()).collect()
        };
        let is_exact = |(_, selector): &(usize, Selector)| {
            picked(selector).contains(&*node.id) && picked(selector).is_subset(&wanted)
        };
        let (kind, selector) = by_class.chain([(1, by_name)]).find(is_exact).unwrap_or_else(|| (2, by_id([node])));
        left = &left - &picked(&selector);
        all[kind].class.extend(selector.class);
        all[kind].name.extend(selector.name);
        all[kind].id.extend(selector.id);
    }
    all.into_iter().filter(|selector| *selector != Selector::default()).collect()
}
