//! The keys of a level file for the nodes that have roles.

use std::collections::BTreeSet;

use serde_json::json;

use super::actors::{GuardGuess, path_nodes};
use super::keys::MapGuess;
use super::patrols::Patrols;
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
        match select(&roles.guards) {
            _ if given.get("guards").is_some() => {}
            guards if guards.is_empty() => self.add_guard_for_each_path(scene),
            guards => {
                self.add_patrols(scene, nodes, &Patrols::find(scene, nodes, roles, &guards), &guards);
                self.add_own_values(scene, &guards, unit);
            }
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

    /// An item of `guards` for each source of routes. The first is for all but the others, so it also picks new guards.
    fn add_patrols(&mut self, scene: &Scene, nodes: &[TreeNode], patrols: &Patrols, guards: &[Selector]) {
        let groups = patrols.groups();
        let ids = |guards: &[usize]| by_id(guards.iter().map(|&node| &nodes[node]));
        let others: Vec<usize> = groups.iter().skip(1).flat_map(|(_, guards)| guards).copied().collect();
        let except: Vec<_> = (!others.is_empty()).then(|| ids(&others)).into_iter().collect();
        for (number, (route, own)) in groups.into_iter().enumerate() {
            let rest = guards.iter().map(|guards| Selector { except: except.clone(), ..guards.clone() });
            let select = if number == 0 { rest.collect() } else { vec![ids(&own)] };
            self.add_guards(scene, GuardGuess { select, route, lines: Vec::new(), waypoints: Vec::new() });
        }
        self.notes.extend(patrols.note(&path_nodes()));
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

/// Selectors for just some nodes: by a class where that picks no others, or else by name, or else by id. No two of
/// them pick the same node, which would make two starts or goals of it.
fn selectors(scene: &Scene, nodes: &[TreeNode], found: &[usize]) -> Vec<Selector> {
    let mut left: BTreeSet<&str> = found.iter().map(|&node| &*nodes[node].id).collect();
    let mut all = [(); 3].map(|()| Selector::default());
    // The nodes that each of those has picked or may still pick.
    let mut open = [(); 3].map(|()| left.clone());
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
        let is_exact = |(kind, selector): &(usize, Selector)| {
            picked(selector).contains(&*node.id) && picked(selector).is_subset(&open[*kind])
        };
        let (kind, selector) = by_class.chain([(1, by_name)]).find(is_exact).unwrap_or_else(|| (2, by_id([node])));
        let taken = picked(&selector);
        for nodes in open.iter_mut().enumerate().filter(|it| it.0 != kind).map(|it| it.1).chain([&mut left]) {
            nodes.retain(|id| !taken.contains(id));
        }
        all[kind].class.extend(selector.class);
        all[kind].name.extend(selector.name);
        all[kind].id.extend(selector.id);
    }
    all.into_iter().filter(|selector| *selector != Selector::default()).collect()
}
