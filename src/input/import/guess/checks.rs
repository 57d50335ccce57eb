//! Signs that the terrain was guessed wrongly.

use glam::DVec2;

use super::actors::starts_and_goals;
use super::intgrid::lone_value;
use super::label_index::layers;
use super::terrain::area;
use super::words::{GROUND, SOLID, mentions};
use crate::input::import::scene::{Scene, SceneItem, Selector, TerrainSelectors, picks};
use crate::world::Terrain;

/// Of layers that one message names.
const MOST_NAMED: usize = 5;
/// Walls and barriers that take less of the map than this are a object thing or two.
const LEAST_BLOCKED: f64 = 0.05;
/// An object around the start and the goal that spans this much of the map is the outline of a room.
const LEAST_ROOM: f64 = 0.25;

fn is_picked(things: &[SceneItem], lists: &[&Vec<Selector>]) -> bool {
    things.iter().any(|thing| lists.iter().any(|list| picks(list, thing)))
}

/// A few layers that are named like walls, but of which `terrain` makes nothing.
pub fn unused_wall_layers<'a>(scene: &'a Scene, terrain: &TerrainSelectors) -> Vec<&'a str> {
    let used = [&terrain.wall, &terrain.barrier, &terrain.cover];
    some_layers(scene, |things| mentions(&things[0].layer.path, SOLID) && !is_picked(things, &used))
}

/// A few layers that the editor hides, and that the selectors pick from.
pub fn hidden_layers<'a>(scene: &'a Scene, selectors: &[Selector]) -> Vec<&'a str> {
    some_layers(scene, |things| things.iter().any(|thing| thing.layer.is_hidden && picks(selectors, thing)))
}

fn some_layers(scene: &Scene, is_wanted: impl Fn(&[SceneItem]) -> bool) -> Vec<&str> {
    let wanted = layers(scene).filter(|things| is_wanted(things));
    wanted.map(|things| things[0].layer.path.as_str()).take(MOST_NAMED).collect()
}

/// If `terrain` blocks almost nothing, the unused layers of tiles that could be the walls, the fullest first.
pub fn likelier_layers<'a>(scene: &'a Scene, terrain: &TerrainSelectors) -> Vec<(&'a str, usize)> {
    let blocked = scene.paint(terrain, 1).map_or(usize::MAX, |grid| grid.cells().len() - grid.walkable());
    if blocked as f64 >= LEAST_BLOCKED * area(scene) {
        return Vec::new();
    }
    let TerrainSelectors { wall, barrier, cover, shadow, slow, passage, .. } = terrain;
    let unused = layers(scene)
        .filter(|things| !things[0].is_object() && !is_picked(things, &[wall, barrier, cover, shadow, slow, passage]));
    let mut found: Vec<(&str, usize)> = unused
        .map(|things| (things[0].layer.path.as_str(), things.iter().map(|thing| thing.copies.len()).sum()))
        .filter(|&(path, tiles)| tiles > blocked && (tiles as f64) < area(scene) && !mentions(path, GROUND))
        .collect();
    found.sort_by_key(|&(_, tiles)| std::cmp::Reverse(tiles));
    found.truncate(MOST_NAMED);
    found
}

/// The guessed starts and goals, if there are some of each.
fn ends(scene: &Scene) -> Option<Vec<DVec2>> {
    let [starts, goals] = starts_and_goals(scene);
    let both = (!starts.is_empty() && !goals.is_empty()).then(|| [starts, goals].concat())?;
    Some(scene.picked(&both).into_iter().flat_map(SceneItem::places).collect())
}

/// How many of the places lie in a wall.
fn count_in_walls(scene: &Scene, terrain: &TerrainSelectors, places: &[DVec2]) -> usize {
    let Ok(grid) = scene.paint(terrain, 1) else { return 0 };
    places.iter().filter(|&&at| scene.terrain_at(&grid, at) == Some(Terrain::Wall)).count()
}

/// Whether every start and goal lies in a wall.
pub fn is_inside_out(scene: &Scene, terrain: &TerrainSelectors) -> bool {
    ends(scene).is_some_and(|ends| count_in_walls(scene, terrain, &ends) == ends.len())
}

/// Terrain that is inside out, put right where it is plain which of its walls is the floor.
pub fn inverted(scene: &Scene, terrain: &TerrainSelectors) -> Option<TerrainSelectors> {
    let ends = ends(scene)?;
    let is_room = |thing: &&SceneItem| {
        let (low, high) = thing.outline.bounds();
        thing.id.as_ref().is_some_and(|id| !id.is_empty())
            && (high - low).element_product() >= LEAST_ROOM * area(scene)
            && ends.iter().all(|at| (at.cmpge(low) & at.cmple(high)).all())
    };
    // A way in and a way out may well be drawn on the outer wall.
    let (first, last) = (scene.corner.as_dvec2() + 1.0, (scene.corner + scene.size).as_dvec2() - 1.0);
    let are_inland = ends.iter().all(|at| (at.cmpge(first) & at.cmplt(last)).all());
    let mut turned = terrain.clone();
    if let Some(room) = scene.picked(&terrain.wall).into_iter().find(is_room) {
        let room = Selector { id: room.id.iter().cloned().collect(), ..Selector::default() };
        turned.wall.iter_mut().for_each(|wall| wall.except.push(room.clone()));
        turned.wall.retain(|wall| wall.picked(scene).next().is_some());
        turned.floor = vec![room];
    } else if are_inland && lone_value(scene).is_some_and(|lone| terrain.wall == [lone]) {
        turned.floor = std::mem::take(&mut turned.wall);
    }
    (count_in_walls(scene, &turned, &ends) == 0).then_some(turned)
}
