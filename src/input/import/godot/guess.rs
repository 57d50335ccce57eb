//! Guessing a level file for a 2D scene: what blocks, how fine the cells must be, and who is where.

use std::collections::BTreeSet;

use glam::DVec2;
use serde_json::json;

use super::physics::{AREA, BODY, Blocking, LayerNames, numbers, on_layers};
use super::roles::Roles;
use super::tree::{Node, Tree};
use crate::input::import::guess::words::{BARRIER, SIGHT, mentions};
use crate::input::import::guess::{GuardGuess, MapGuess};
use crate::input::import::scene::{Scene, SceneItem, Selector, tally};
use crate::input::yaml::{Field, inline};
use crate::world::{Grid, Level};

/// The cells of a grid that is made finer without being asked.
const MOST_CELLS: f64 = 1e6;

const LOOKING: &str = "sight vision los look view";

pub struct Guesser<'a> {
    pub tree: &'a Tree,
    pub scene: &'a Scene,
    pub names: &'a LayerNames,
    /// The lines of the level file that take the place of guesses.
    pub given: &'a Field<'a>,
}

impl Guesser<'_> {
    pub fn guess(&self) -> MapGuess {
        let (mut found, roles) = (MapGuess::default(), Roles::of(self.tree));
        if self.given.get("cell_size").is_none() {
            found.note(format!(
                "took {} pixels to be 1 m; `cell_size` gives the metres of so many",
                self.scene.tile_pixels.x
            ));
        }
        let blocking = self.add_blocking(&mut found, &roles);
        let fineness = self.fineness(blocking);
        if fineness > 1 && self.given.get("cells_per_tile").is_none() {
            found.note(format!("guessed cells_per_tile: {fineness}  (some shapes do not follow the edges of tiles)"));
            found.keys.insert("cells_per_tile".into(), fineness.into());
        }
        match GuardGuess::standing(self.scene, self.selectors(&roles.guards)) {
            _ if self.given.get("guards").is_some() => {}
            Some(guards) => {
                let select = guards.select.clone();
                found.add_guards(self.scene, guards);
                found.add_own_values(self.scene, &select, self.given);
            }
            None => found.note(MapGuess::NO_GUARDS),
        }
        let goals: Vec<_> = roles.goals.iter().flat_map(|goals| self.selectors(goals)).collect();
        found.add_places(self.scene, self.given, "starts", &self.selectors(&roles.players));
        found.add_places(self.scene, self.given, "goals", &goals);
        // Only one selector has its checkpoints put in order.
        if let one @ [_] = &self.selectors(&roles.checkpoints)[..] {
            found.add_places(self.scene, self.given, "checkpoints", one);
        }
        if (1..=Level::MAX_DOORS).contains(&roles.doors.len()) && self.given.get("doors").is_none() {
            let doors = self.selectors(&roles.doors);
            let entry = json!({"select": Selector::written(&doors)});
            found.note(format!("guessed doors: {}  ({}, unlocked)", inline(&entry), tally(self.scene.picked(&doors))));
            found.keys.insert("doors".into(), json!([entry]));
        }
        found
    }

    /// The player's mask says what blocks walking, and that of a guard's ray what blocks sight.
    fn add_blocking(&self, found: &mut MapGuess, roles: &Roles) -> Blocking {
        let in_use = |prefix| {
            let bits = numbers(u32::MAX).map(|number| 1 << (number - 1));
            bits.filter(|&bit| !self.scene.picked(&on_layers(prefix, bit)).is_empty()).sum::<u32>()
        };
        let (bodies, areas) = (in_use(BODY), in_use(AREA));
        let within = |nodes: &[usize]| -> Vec<_> {
            nodes.iter().take(1).flat_map(|&node| self.tree.family(node)).map(|node| &self.tree.nodes[node]).collect()
        };
        let (player, guard) = (within(&roles.players), within(&roles.guards));
        // A layer that is neither named nor used would only lengthen the list.
        let known = bodies | areas | self.names.matching(|_| true);
        let mask = |node: &Node| node.number("collision_mask").unwrap_or(1.0) as u32 & known;
        let masked = |node: &Node| (mask(node), format!("the mask of `{}`", node.path));
        let walker = player.iter().chain(&guard).find(|node| node.is_moving_body() && mask(node) & bodies != 0);
        let (walking, why) = walker.map_or((bodies, "every layer in use".into()), |node| masked(node));
        self.add_setting(found, "blocks_walking", self.names.written(walking), &why);

        let rays = || guard.iter().filter(|node| node.class == "RayCast2D");
        let ray =
            rays().find(|ray| mentions(&ray.name, LOOKING)).or_else(|| rays().find(|ray| mask(ray) & bodies != 0));
        let named = self.names.matching(|name| mentions(name, SIGHT) || mentions(name, LOOKING)) & bodies;
        let low = self.names.matching(|name| mentions(name, BARRIER) || mentions(name, "floor low"));
        let (sight, why) = match ray {
            Some(ray) => masked(ray),
            None if named != 0 => (named, "by their names".into()),
            None => (walking & !low, "what blocks walking, unless its name sounds low".into()),
        };
        let blocking = Blocking {
            walking,
            sight,
            by_areas: ray.is_some_and(|ray| ray.switch("collide_with_areas") == Some(true)),
        };
        self.add_setting(found, "blocks_sight", self.names.written(blocking.sight), &why);
        if blocking.by_areas {
            self.add_setting(found, "areas_block_sight", true.into(), "that ray hits areas");
        }
        blocking
    }

    fn add_setting(&self, found: &mut MapGuess, key: &str, value: serde_json::Value, why: &str) {
        if self.given.get("godot").is_none_or(|given| given.get(key).is_none()) {
            found.add("godot", key, value, why);
        }
    }

    /// The fewest cells along a tile, of 1, 2 and 4, on whose edges all that blocks lies.
    fn fineness(&self, blocking: Blocking) -> u32 {
        let (terrain, size) = (blocking.terrain(), self.scene.size.as_dvec2());
        let things = self.scene.picked(&[terrain.barrier, terrain.cover].concat());
        let is_aligned = |cells: f64, thing: &SceneItem| {
            let is_whole = |at: DVec2| (at * cells).abs_diff_eq((at * cells).round(), 0.02);
            let is_straight = |(from, to): (DVec2, DVec2)| is_whole(from) && (to - from).abs().min_element() < 0.01;
            thing.collisions.iter().all(|(_, outline)| outline.closed && outline.edges().all(is_straight))
                && thing.copies.iter().all(|copy| is_whole(copy.as_dvec2() * thing.step))
        };
        let is_last = |cells: f64| {
            let finer = size * 2.0 * cells;
            finer.max_element() > Grid::MAX_SIDE as f64
                || finer.element_product() > MOST_CELLS
                || things.iter().all(|thing| is_aligned(cells, thing))
        };
        [1, 2].into_iter().find(|&cells| is_last(cells.into())).unwrap_or(4)
    }

    /// Selectors for just these nodes: by a scene, a script or a group where that picks no others, or else by name or path.
    fn selectors(&self, nodes: &[usize]) -> Vec<Selector> {
        const MOST_TRIED: usize = 500;
        let mut left: BTreeSet<&str> = nodes.iter().map(|&node| &*self.tree.nodes[node].path).collect();
        let (wanted, mut all) = (left.clone(), [(); 3].map(|()| Selector::default()));
        for node in nodes.iter().take(MOST_TRIED).map(|&node| &self.tree.nodes[node]) {
            if !left.contains(&*node.path) {
                continue;
            }
            let by_class =
                node.tags().take(8).map(|tag| (0, Selector { class: vec![tag.into()], ..Selector::default() }));
            let by_name = Selector { name: vec![node.name.clone()], ..Selector::default() };
            let picked = |selector: &Selector| {
                selector
                    .picked(self.scene)
                    .map(|thing| thing.id.as_deref().unwrap_or_default())
                    .collect::<BTreeSet<_>>()
            };
            let is_exact = |(_, selector): &(usize, Selector)| {
                picked(selector).contains(&*node.path) && picked(selector).is_subset(&wanted)
            };
            let by_path = || (2, Selector { id: vec![node.path.clone()], ..Selector::default() });
            let (kind, selector) = by_class.chain([(1, by_name)]).find(is_exact).unwrap_or_else(by_path);
            left = &left - &picked(&selector);
            all[kind].class.extend(selector.class);
            all[kind].name.extend(selector.name);
            all[kind].id.extend(selector.id);
        }
        all.into_iter().filter(|selector| *selector != Selector::default()).collect()
    }
}
