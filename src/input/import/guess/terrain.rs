//! Guessing what blocks walking and sight.

use super::actors::{people, pickups};
use super::intgrid::{art_layers, floor_layers, is_floor, lone_value, open_values, solid_values, values};
use super::label_index::LabelIndex;
use super::objects::non_walls;
use super::void::{fills_the_walls, misses_the_starts};
use super::words::{
    BARRIER, BULKY, COVER, CREATURE, EVENT, GROUND, GUARD, OPEN, PICKUP, SHADOW, SIGHT, SLOW, SOLID, WALKABLE, mentions,
};
use crate::input::import::scene::{Scene, SceneItem, Selector, Shape, TerrainSelectors, picks};
use crate::world::Terrain;

const SEE_THROUGH: &str = "transparent seethrough";
const BRIDGE: &str = "bridge drawbridge footbridge walkway gangway";
/// What hangs on a wall.
const FITTING: &str = "switch lever button lamp sign poster painting clock";
/// These make a label one for looks or for some other purpose, or turn its sense round.
const ASIDE: &str = "no non not deco decor decoration decal detail bg background backdrop top overlay above torch \
                     bullet projectile camera sound edge";
/// Ground that lies under more of the map than this is a backdrop.
const MOST_SPECIAL: f64 = 0.6;

/// `None` if nothing looks like a wall.
pub fn terrain(scene: &Scene) -> Option<TerrainSelectors> {
    let index = LabelIndex::new(scene);
    let (mut barrier, shadow, slow) = (
        special(&index, BARRIER, "shallow"),
        special(&index, SHADOW, &format!("{SOLID} cast drop")),
        special(&index, SLOW, ""),
    );
    let opaque = [index.switched(SIGHT, ASIDE, true), index.labelled(SIGHT, ASIDE, |_| true)].concat();
    let solid = [index.switched(SOLID, &unsolid(), true), index.switched(WALKABLE, ASIDE, false)].concat();
    let cover = index.without(special(&index, COVER, "ground"), &solid);
    let stated_floor = floor_layers(scene);
    let wall = walls(&index, &solid, &[shadow.clone(), slow.clone()].concat());

    // Where some things are marked as not walkable, the rest need no mark.
    let mut floor = if solid.is_empty() { index.switched(WALKABLE, ASIDE, true) } else { Vec::new() };
    floor.extend(index.labelled(WALKABLE, ASIDE, |_| true));
    // On a layer of points and lines, the word is about something else.
    floor.retain(|selector| selector.picked(scene).any(|thing| thing.outline.closed));
    if wall.is_empty() && floor.is_empty() && stated_floor.is_empty() {
        return None;
    }
    if !stated_floor.is_empty() {
        barrier = index.without(barrier, &art_layers(scene));
    }

    let mut clear = [index.switched(SEE_THROUGH, ASIDE, true), index.switched(SIGHT, ASIDE, false)].concat();
    if !opaque.is_empty() && !solid.is_empty() {
        barrier.extend(solid.iter().map(|selector| Selector { except: opaque.clone(), ..selector.clone() }));
        clear.retain(|selector| selector.values.is_empty());
    }
    barrier.extend(wall.iter().flat_map(|wall| clear.iter().map(|clear| both(wall, clear))));
    let cover = index.useful([cover, index.without(opaque, &wall)].concat(), |_| true);
    let barrier = index.useful(barrier, |_| true);
    let mut terrain = TerrainSelectors { wall, barrier, cover, shadow, slow, floor, passage: Vec::new() };
    if terrain.floor.is_empty() {
        terrain.floor = laid_floor(scene, &terrain, stated_floor);
    }
    terrain.passage = bridges(&index, &terrain);
    Some(terrain)
}

/// Words that keep a label from meaning that bodies are blocked.
fn unsolid() -> String {
    format!("{ASIDE} {SIGHT} {SHADOW} {EVENT} sight vision")
}

/// Ground of one kind. A dark knight, a water bottle and an event called `Hide` are none.
fn special(index: &LabelIndex, words: &str, unwanted: &str) -> Vec<Selector> {
    let others = format!("{EVENT} {GUARD} {CREATURE} {PICKUP} npc");
    let unwanted = format!("{ASIDE} {unwanted}");
    let labelled = index.labelled(words, &format!("{unwanted} {others}"), |_| true);
    let found = [index.switched(words, &unwanted, true), index.unless_classed(labelled, &others)].concat();
    index.useful(found.into_iter().filter(|selector| share(index.scene, selector) <= MOST_SPECIAL), |_| true)
}

/// `solid` picks what a property states to block, and `soft` the ground that is walked on.
fn walls(index: &LabelIndex, solid: &[Selector], soft: &[Selector]) -> Vec<Selector> {
    let (scene, unsolid) = (index.scene, unsolid());
    let open = [index.labelled(OPEN, SOLID, |_| true), index.switched(SOLID, &unsolid, false), soft.to_vec()];
    let mut open: Vec<_> = open.concat().into_iter().filter(|selector| selector.layer.is_empty()).collect();
    open.extend(open_values(scene));
    let mut named = index.mentioning(SOLID, &format!("{unsolid} {OPEN} {FITTING}"));
    // `Dark Walls` and `Walls and Doors` are walls, as `Wall shadows` and `Floor and Walls` are not.
    let mixed = index.mentioning("wall", &format!("{ASIDE} {SIGHT} {GROUND} {FITTING} shadow shade trigger sensor"));
    let is_walls = |name: &String| mentions(name, "walls") || !mentions(name, OPEN);
    named.extend(
        mixed
            .into_iter()
            .filter(|selector| selector.layer.iter().any(is_walls) && !named.contains(selector))
            .collect::<Vec<_>>(),
    );
    named.extend(index.labelled("static", ASIDE, |_| true).into_iter().filter(|selector| !selector.values.is_empty()));
    named.extend(index.labelled("nonwalkable notwalkable nowalk", "", |_| true));
    named.extend(solid_values(scene));
    named.retain(|selector| share(scene, selector) < 1.0 || selector.layer.iter().any(|layer| is_data(scene, layer)));
    // A layer goes before the classes in it, since it will also pick what is drawn there later.
    named.sort_by_key(|selector| selector.layer.is_empty());
    let mut named = index.unless_classed(index.useful(named, |_| true), EVENT);
    named.push(Selector { shape: vec![Shape::Collision], ..Selector::default() });
    // An object's own name or class says more than its layer or its outline does.
    let loose =
        [pickups(index), index.mentioning(EVENT, SOLID).into_iter().filter(|one| !one.class.is_empty()).collect()]
            .concat();
    let misplaced = [non_walls(scene), loose.clone()].concat();
    let named = index.without(named, &open).into_iter().flat_map(|one| match () {
        () if !one.layer.is_empty() => index.without(vec![one], &misplaced),
        () if !one.shape.is_empty() => index.without(vec![one], &loose),
        () => vec![one],
    });
    let mut wall = under_art(index, index.useful(solid.iter().cloned().chain(named), |_| true));
    if wall.is_empty() {
        wall = lone_value(scene)
            .map_or_else(|| under_art(index, special(index, BULKY, SHADOW)), |selector| vec![selector]);
    }
    index.without(wall, &people(index))
}

fn is_data(scene: &Scene, layer: &str) -> bool {
    values(scene).any(|value| value.layer.path == layer)
}

/// The walls, less the art that is drawn over floor that an IntGrid states, or that depicts walls that it states.
fn under_art(index: &LabelIndex, wall: Vec<Selector>) -> Vec<Selector> {
    let (has_floor, art) = (!floor_layers(index.scene).is_empty(), art_layers(index.scene));
    let has_walls = values(index.scene).any(|value| picks(&wall, value));
    let depicts = |one: &Selector| has_walls && one.layer.iter().chain(&one.class).any(|label| mentions(label, "wall"));
    wall.iter()
        .flat_map(|one| index.without(vec![one.clone()], if has_floor || depicts(one) { &art } else { &[] }))
        .collect()
}

/// What all the floor is, if the map's empty cells are the void around the level. An IntGrid may have `stated` it.
fn laid_floor(scene: &Scene, terrain: &TerrainSelectors, stated: Vec<Selector>) -> Vec<Selector> {
    if !stated.is_empty() {
        let is_wall = |value: &SceneItem| {
            picks(&terrain.wall, value) && (value.name().is_empty() || mentions(value.name(), SOLID))
        };
        let has_walls = values(scene).any(is_wall);
        let floored: usize = values(scene).filter(|value| is_floor(value)).map(|value| value.copies.len()).sum();
        let open = scene.paint(terrain, 1).map_or(0, |grid| grid.walkable());
        let is_all = !has_walls || (floored < open && 2 * floored >= open) || fills_the_walls(scene, terrain, &stated);
        return if is_all { stated } else { Vec::new() };
    }
    let tiles = vec![Selector { shape: vec![Shape::Tile], ..Selector::default() }];
    let is_laid = |thing: &SceneItem| !thing.is_object() && !thing.layer.is_data && mentions(&thing.layer.path, GROUND);
    let laid: usize = scene.things.iter().filter(|thing| is_laid(thing)).map(|thing| thing.copies.len()).sum();
    let filled = share(scene, &tiles[0]);
    let walled: f64 = terrain.wall.iter().map(|selector| share(scene, selector)).sum();
    let is_mostly_ground = laid > 0 && laid as f64 / area(scene) >= 0.8 * (filled - walled).max(0.1);
    let is_all = filled < 1.0 && (is_mostly_ground || fills_the_walls(scene, terrain, &tiles));
    if is_all && !misses_the_starts(scene, &tiles) { tiles } else { Vec::new() }
}

/// The layers named like bridges that lie over something that blocks, and do not block themselves.
fn bridges(index: &LabelIndex, terrain: &TerrainSelectors) -> Vec<Selector> {
    let blocks = |thing: &&SceneItem| picks(&terrain.wall, thing) || picks(&terrain.barrier, thing);
    let walkable = |passage: &[Selector]| {
        let grid = index.scene.paint(&TerrainSelectors { passage: passage.to_vec(), ..terrain.clone() }, 1);
        grid.map_or(0, |grid| grid.walkable())
    };
    let mut found = index.mentioning(BRIDGE, &format!("{ASIDE} {SOLID} {SHADOW} rail railing under below"));
    found.retain(|selector| {
        let alone = std::slice::from_ref(selector);
        !selector.layer.is_empty() && !index.scene.picked(alone).iter().any(blocks) && walkable(alone) > walkable(&[])
    });
    found
}

pub(super) fn area(scene: &Scene) -> f64 {
    scene.size.element_product().into()
}

/// How much of the map a selector covers.
fn share(scene: &Scene, selector: &Selector) -> f64 {
    let grid = scene.paint(&TerrainSelectors { slow: vec![selector.clone()], ..TerrainSelectors::default() }, 1);
    grid.map_or(1.0, |grid| grid.cells().iter().filter(|&&cell| cell == Terrain::Slow).count() as f64 / area(scene))
}

/// What `selector` picks, where it also has the property that `switch` picks by.
fn both(selector: &Selector, switch: &Selector) -> Selector {
    let set = selector.property.iter().chain(&switch.property).map(|name| (name.clone(), "true".to_owned()));
    let values = set.chain(selector.values.clone()).chain(switch.values.clone()).collect();
    Selector { property: Vec::new(), values, ..selector.clone() }
}
