//! Guesses that could well have gone the other way.

use glam::DVec2;

use super::clues::{by_name, own_words};
use super::intgrid::{is_floor, values};
use super::objects::{is_called_otherwise, is_small};
use super::void::strands_the_start;
use super::words::{
    BARRIER, COVER, CREATURE, EVENT, GUARD, OPEN, PICKUP, SHADOW, SLOW, SOLID, WALKABLE, means, mentions, sounds_solid,
};
use crate::input::import::scene::{Scene, SceneItem, Selector, TerrainSelectors, picks};
use crate::world::Terrain;

/// Things that only a level seen from the side has much use for.
const SIDE_ON: &str = "ladder platform oneway gravity jumpthrough parallax";
/// Fewer people than this may all stand by a southern wall by chance.
const LEAST_STANDING: usize = 4;

/// What was made of some things, which may be wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DoubtfulGuess {
    /// They block, though nothing says that they do.
    Blocks,
    /// They do not block, though something suggests that they do.
    Open,
    /// They are this kind of terrain because of one word in a longer name.
    Named(&'static str),
    /// They are guards, though nothing calls them that.
    Guards,
    /// They are all the floor, but no start stands on them.
    Floor,
    /// They are what a level that is seen from the side has.
    SideOn,
    /// Nearly everyone stands on top of a wall, as in a level that is seen from the side.
    Standing,
}

/// Each doubt with the things that it is about. `cast` picks the guards, starts and goals.
pub fn terrain_doubts<'a>(
    scene: &'a Scene,
    terrain: &TerrainSelectors,
    cast: &[Selector],
) -> Vec<(DoubtfulGuess, Vec<&'a SceneItem>)> {
    let TerrainSelectors { wall, barrier, cover, shadow, slow, floor, passage } = terrain;
    let softer = [&barrier[..], cover].concat();
    let known = [&wall[..], &softer, shadow, slow, passage, cast].concat();
    let stated: Vec<_> = wall.iter().filter(|wall| wall.layer.is_empty() && states(wall)).cloned().collect();
    let is_wall = |thing: &SceneItem| picks(wall, thing) && !picks(&softer, thing);
    let says = |thing: &SceneItem, list: &str| own_words(thing).any(|label| mentions(label, list));
    let is_called_solid = |thing: &SceneItem| says(thing, SOLID) || mentions(&thing.layer.path, SOLID);
    let grid = scene.paint(terrain, 1).ok();
    let lies_open = |thing: &SceneItem| {
        let open = |at| grid.as_ref().and_then(|grid| scene.terrain_at(grid, at)).is_some_and(Terrain::is_walkable);
        thing.places().any(open)
    };
    let has_values = values(scene).next().is_some();

    let blocks = |thing: &SceneItem| match () {
        () if !is_wall(thing) || picks(&stated, thing) => false,
        () if thing.layer.is_data && !thing.name().is_empty() => !sounds_solid(thing.name()),
        () if thing.layer.is_data
            && values(scene).filter(|other| other.layer.path == thing.layer.path).nth(1).is_some() =>
        {
            true
        }
        () => is_called_otherwise(thing) || (!is_called_solid(thing) && thing.collisions.is_empty()),
    };
    let is_open = |thing: &SceneItem| match () {
        () if picks(&known, thing) || says(thing, &format!("{OPEN} {WALKABLE} {EVENT}")) => false,
        () if thing.layer.is_data => !is_floor(thing) && (thing.name().is_empty() || !picks(floor, thing)),
        () if thing.is_object() => {
            mentions(&thing.layer.path, SOLID)
                && is_called_otherwise(thing)
                && !(is_small(thing) && says(thing, &format!("{CREATURE} {PICKUP}")))
        }
        () => has_values && says(thing, SOLID) && lies_open(thing),
    };
    let all = |test: &dyn Fn(&SceneItem) -> bool| scene.things.iter().filter(|thing| test(thing)).collect::<Vec<_>>();
    let mut doubts = vec![(DoubtfulGuess::Blocks, all(&blocks)), (DoubtfulGuess::Open, all(&is_open))];
    for (key, selectors, words) in
        [("barrier", barrier, BARRIER), ("cover", cover, COVER), ("shadow", shadow, SHADOW), ("slow", slow, SLOW)]
    {
        let (named, others): (Vec<_>, Vec<_>) = selectors.iter().cloned().partition(|one| !one.name.is_empty());
        let is_unsure = |thing: &SceneItem| {
            thing.is_object() && picks(&named, thing) && !picks(&others, thing) && !means(thing.name(), words)
        };
        doubts.push((DoubtfulGuess::Named(key), all(&is_unsure)));
    }
    if !floor.is_empty() && strands_the_start(scene, floor) {
        doubts.push((DoubtfulGuess::Floor, scene.picked(floor)));
    }
    doubts.push((
        DoubtfulGuess::SideOn,
        all(&|thing| own_words(thing).chain([&*thing.layer.path]).any(|label| mentions(label, SIDE_ON))),
    ));
    let is_wall_at = |at| grid.as_ref().and_then(|grid| scene.terrain_at(grid, at)) == Some(Terrain::Wall);
    let stands = |thing: &&SceneItem| thing.places().all(|at| is_wall_at(at + DVec2::Y) && !is_wall_at(at - DVec2::Y));
    let people = all(&|thing| thing.is_object() && !thing.is_line() && picks(cast, thing));
    let standing: Vec<_> = people.iter().copied().filter(stands).collect();
    let is_doubted = doubts.iter().any(|(doubt, things)| *doubt == DoubtfulGuess::SideOn && !things.is_empty());
    if !is_doubted && standing.len() >= LEAST_STANDING && 5 * standing.len() >= 4 * people.len() {
        doubts.push((DoubtfulGuess::Standing, standing));
    }
    doubts.retain(|(_, things)| !things.is_empty());
    doubts
}

fn states(selector: &Selector) -> bool {
    !selector.property.is_empty() || !selector.values.is_empty()
}

/// The guards that are taken for such only because they are creatures or characters.
pub fn guard_doubt<'a>(scene: &'a Scene, guards: &[Selector]) -> Option<(DoubtfulGuess, Vec<&'a SceneItem>)> {
    let labels = |one: &Selector| {
        let values = one.values.iter().map(|(_, value)| value.clone()).collect();
        [one.layer.clone(), one.class.clone(), one.name.clone(), one.property.clone(), values].concat()
    };
    let is_unsure = |label: &String| mentions(label, &format!("{CREATURE} npc")) && !mentions(label, GUARD);
    let unsure: Vec<_> = guards.iter().filter(|one| labels(one).iter().any(is_unsure)).cloned().collect();
    (!unsure.is_empty()).then(|| (DoubtfulGuess::Guards, scene.picked(&unsure)))
}

/// A selector for a thing and those like it, by the most telling of its labels.
pub fn selector_for(thing: &SceneItem) -> Selector {
    match (thing.name(), thing.classes().first()) {
        ("", Some(class)) => Selector { class: vec![class.clone()], ..Selector::default() },
        ("", None) => {
            let tile = thing.tile.iter().filter(|_| thing.layer.is_data).map(|tile| tile.id).collect();
            Selector { layer: vec![thing.layer.path.clone()], tile, ..Selector::default() }
        }
        (name, _) => by_name(name),
    }
}
