//! Guessing which physics layers block, and how fine the cells of a 2D scene must be.

use glam::DVec2;
use serde_json::Value;

use super::node::Node;
use super::physics::{Blocking, LayerNames};
use super::tree::Tree;
use crate::input::import::guess::words::{BARRIER, SIGHT, mentions};
use crate::input::import::guess::{MapGuess, Roles, TreeNode, family};
use crate::input::import::scene::{Scene, SceneItem};
use crate::input::yaml::Field;
use crate::world::Grid;

/// The cells of a grid that is made finer without being asked.
const MOST_CELLS: f64 = 1e6;
const LOOKING: &str = "sight vision los look view";

pub struct BlockingGuess<'a> {
    pub tree: &'a Tree,
    pub nodes: &'a [TreeNode],
    pub roles: &'a Roles,
    pub names: &'a LayerNames,
    /// The layers that bodies and tiles are on.
    pub in_use: u32,
}

impl BlockingGuess<'_> {
    /// The player's mask says what blocks walking, and that of a guard's ray what blocks sight.
    pub fn add_to(&self, found: &mut MapGuess, given: &Field) -> Blocking {
        let (roles, in_use) = (self.roles, self.in_use);
        let within = |actors: &[usize]| -> Vec<&Node> {
            actors
                .iter()
                .take(1)
                .flat_map(|&actor| family(self.nodes, actor))
                .map(|node| &self.tree.nodes[node])
                .collect()
        };
        let (player, guard) = (within(&roles.players), within(&roles.guards));
        let mut add = |key, value: Value, why: &str| {
            if given.get("godot").is_none_or(|given| given.get(key).is_none()) {
                found.add("godot", key, value, why);
            }
        };
        // A layer that is neither named nor used would only lengthen the list.
        let known = in_use | self.names.matching(|_| true);
        let mask = |node: &Node| node.number("collision_mask").unwrap_or(1.0) as u32 & known;
        let masked = |node: &Node| (mask(node), format!("the mask of `{}`", node.path));
        let walker = player.iter().chain(&guard).find(|node| node.is_moving_body() && mask(node) & in_use != 0);
        let (walking, why) = walker.map_or((in_use, "every layer in use".into()), |node| masked(node));
        add("blocks_walking", self.names.written(walking), &why);

        let rays = || guard.iter().filter(|node| node.kind() == "RayCast");
        let ray =
            rays().find(|ray| mentions(&ray.name, LOOKING)).or_else(|| rays().find(|ray| mask(ray) & in_use != 0));
        let named = self.names.matching(|name| mentions(name, SIGHT) || mentions(name, LOOKING)) & in_use;
        let low = self.names.matching(|name| mentions(name, BARRIER) || mentions(name, "floor low"));
        let exported = guard.first().filter(|node| node.patrol.is_some());
        let own = exported.map(|node| {
            (node.number("sight_mask").unwrap_or(1.0) as u32 & known, format!("the sight mask of `{}`", node.path))
        });
        let (sight, why) = match own.or(ray.map(|ray| masked(ray))) {
            Some(found) => found,
            None if named != 0 => (named, "by their names".into()),
            None => (walking & !low, "what blocks walking, unless its name sounds low".into()),
        };
        add("blocks_sight", self.names.written(sight), &why);
        let by_areas = ray.is_some_and(|ray| ray.is_2d() && ray.switch("collide_with_areas") == Some(true));
        if by_areas {
            add("areas_block_sight", true.into(), "that ray hits areas");
        }
        Blocking { walking, sight, by_areas }
    }
}

/// The fewest cells along a tile, of 1, 2 and 4, on whose edges all that blocks lies.
pub fn cells_per_tile(scene: &Scene, blocking: Blocking) -> u32 {
    let terrain = blocking.terrain();
    let things = scene.picked(&[terrain.barrier, terrain.cover].concat());
    let is_aligned = |cells: f64, thing: &SceneItem| {
        let is_whole = |at: DVec2| (at * cells).abs_diff_eq((at * cells).round(), 0.02);
        let is_straight = |(from, to): (DVec2, DVec2)| is_whole(from) && (to - from).abs().min_element() < 0.01;
        thing.collisions.iter().all(|(_, outline)| outline.closed && outline.edges().all(is_straight))
            && thing.copies.iter().all(|copy| is_whole(copy.as_dvec2() * thing.step))
    };
    let is_last = |cells: f64| {
        let finer = scene.size.as_dvec2() * 2.0 * cells;
        finer.max_element() > Grid::MAX_SIDE as f64
            || finer.element_product() > MOST_CELLS
            || things.iter().all(|thing| is_aligned(cells, thing))
    };
    [1, 2].into_iter().find(|&cells| is_last(cells.into())).unwrap_or(4)
}
