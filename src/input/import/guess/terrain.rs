//! Guessing what blocks walking and sight.

use super::cast::people;
use super::clues::{Clues, mentions};
use crate::input::import::scene::{Scene, Selector, Shape, TerrainSelectors, Thing, picks};
use crate::world::Terrain;

pub(super) const SOLID: &str = "wall solid collision collide collider collidable colliding obstacle obstruction block blocked \
                     blocker blocking impassable unwalkable unreachable";
/// Taken for walls only on a map that names nothing as solid.
const BULKY: &str = "building house tree rock cliff mountain structure pillar furniture crate";
const SIGHT: &str = "opaque occluder occlude blocksight blockssight blockvision blocksvision blockview blocksview \
                     blocklight blockslight blocklos blockslos sightblocker visionblocker viewblocker losblocker";
const SEE_THROUGH: &str = "transparent seethrough";
const WALKABLE: &str = "walkable passable navigable navmesh";
const BARRIER: &str = "barrier water river lake lava pit hole chasm fence railing window glass lowwall";
const COVER: &str = "cover bush shrub hide hiding hideout hidingspot hidespot tallgrass smoke curtain locker";
const SHADOW: &str = "shadow shade dark darkness unlit";
const SLOW: &str = "slow mud swamp marsh bog shallow";
const OPEN: &str = "floor door doorway ladder stair trigger sensor empty air";
pub(super) const GROUND: &str = "floor ground";
const BRIDGE: &str = "bridge drawbridge footbridge walkway gangway";
/// What hangs on a wall.
const FITTING: &str = "switch lever button lamp sign poster painting clock";
/// Values of an IntGrid that block even beside one that is named as a wall.
const MASONRY: &str = "stone brick concrete metal";
/// These make a label one for looks or for some other purpose, or turn its sense round.
const ASIDE: &str = "no non not deco decor decoration decal detail bg background backdrop top overlay above torch \
                     bullet projectile camera sound edge";
/// Ground that lies under more of the map than this is a backdrop.
const MOST_SPECIAL: f64 = 0.6;

/// `None` if nothing looks like a wall.
pub fn terrain(scene: &Scene) -> Option<TerrainSelectors> {
    let clues = Clues::new(scene);
    let special = |words: &str, unwanted: &str| {
        let unwanted = format!("{ASIDE} {unwanted}");
        let found = [clues.switched(words, &unwanted, true), clues.labelled(words, &unwanted, |_| true)].concat();
        clues.useful(found.into_iter().filter(|selector| share(scene, selector) <= MOST_SPECIAL), |_| true)
    };
    let (mut barrier, shadow, slow) = (special(BARRIER, "shallow"), special(SHADOW, SOLID), special(SLOW, ""));
    let opaque = [clues.switched(SIGHT, ASIDE, true), clues.labelled(SIGHT, ASIDE, |_| true)].concat();
    let unsolid = format!("{ASIDE} {SIGHT} {SHADOW} sight vision");
    let solid = [clues.switched(SOLID, &unsolid, true), clues.switched(WALKABLE, ASIDE, false)].concat();
    let cover = clues.without(special(COVER, "ground"), &solid);

    let open =
        [clues.labelled(OPEN, SOLID, |_| true), clues.switched(SOLID, &unsolid, false), shadow.clone(), slow.clone()];
    let mut open: Vec<_> = open.concat().into_iter().filter(|selector| selector.layer.is_empty()).collect();
    open.extend(other_values(scene));
    let mut named = clues.mentioning(SOLID, &format!("{unsolid} {OPEN} {FITTING}"));
    // `Dark Walls` and `Walls and Doors` are walls, as `Wall shadows` and `Floor and Walls` are not.
    let mixed = clues.mentioning("wall", &format!("{ASIDE} {SIGHT} {GROUND} {FITTING} shadow shade trigger sensor"));
    let is_walls = |name: &String| mentions(name, "walls") || !mentions(name, OPEN);
    named.extend(
        mixed
            .into_iter()
            .filter(|selector| selector.layer.iter().any(is_walls) && !named.contains(selector))
            .collect::<Vec<_>>(),
    );
    named.extend(clues.labelled("static", ASIDE, |_| true).into_iter().filter(|selector| !selector.values.is_empty()));
    named.extend(clues.labelled("nonwalkable notwalkable nowalk", "", |_| true));
    named.retain(|selector| share(scene, selector) < 1.0);
    // A layer goes before the classes in it, since it will also pick what is drawn there later.
    named.sort_by_key(|selector| selector.layer.is_empty());
    let mut named = clues.useful(named, |_| true);
    named.push(Selector { shape: vec![Shape::Collision], ..Selector::default() });
    let mut wall = clues.useful([solid.clone(), clues.without(named, &open)].concat(), |_| true);
    if wall.is_empty() {
        wall = lone_value(scene).map_or_else(|| special(BULKY, SHADOW), |selector| vec![selector]);
    }
    let wall = clues.without(wall, &people(&clues));

    // Where some things are marked as not walkable, the rest need no mark.
    let mut floor = if solid.is_empty() { clues.switched(WALKABLE, ASIDE, true) } else { Vec::new() };
    floor.extend(clues.labelled(WALKABLE, ASIDE, |_| true));
    // On a layer of points and lines, the word is about something else.
    floor.retain(|selector| scene.picked(std::slice::from_ref(selector)).iter().any(|thing| thing.outline.closed));
    if wall.is_empty() && floor.is_empty() {
        return None;
    }
    let tiles = Selector { shape: vec![Shape::Tile], ..Selector::default() };
    let is_laid = |thing: &Thing| !thing.is_object() && !thing.layer.is_data && mentions(&thing.layer.path, GROUND);
    let laid: usize = scene.things.iter().filter(|thing| is_laid(thing)).map(|thing| thing.copies.len()).sum();
    // Ground that makes up most of what is not wall shows that empty cells are the void around the level.
    let (filled, walled) = (share(scene, &tiles), wall.iter().map(|selector| share(scene, selector)).sum::<f64>());
    if floor.is_empty() && filled < 1.0 && laid > 0 && laid as f64 / area(scene) >= 0.8 * (filled - walled).max(0.1) {
        floor.push(tiles);
    }

    let mut clear = [clues.switched(SEE_THROUGH, ASIDE, true), clues.switched(SIGHT, ASIDE, false)].concat();
    if !opaque.is_empty() && !solid.is_empty() {
        barrier.extend(solid.iter().map(|selector| Selector { except: opaque.clone(), ..selector.clone() }));
        clear.retain(|selector| selector.values.is_empty());
    }
    barrier.extend(wall.iter().flat_map(|wall| clear.iter().map(|clear| both(wall, clear))));
    let cover = clues.useful([cover, clues.without(opaque, &wall)].concat(), |_| true);
    let barrier = clues.useful(barrier, |_| true);
    let mut terrain = TerrainSelectors { wall, barrier, cover, shadow, slow, floor, passage: Vec::new() };
    terrain.passage = bridges(&clues, &terrain);
    Some(terrain)
}

/// The layers named like bridges that lie over something that blocks, and do not block themselves.
fn bridges(clues: &Clues, terrain: &TerrainSelectors) -> Vec<Selector> {
    let blocks = |thing: &&Thing| picks(&terrain.wall, thing) || picks(&terrain.barrier, thing);
    let walkable = |passage: &[Selector]| {
        let grid = clues.scene.paint(&TerrainSelectors { passage: passage.to_vec(), ..terrain.clone() }, 1);
        grid.map_or(0, |grid| grid.walkable())
    };
    let mut found = clues.mentioning(BRIDGE, &format!("{ASIDE} {SOLID} {SHADOW} rail railing under below"));
    found.retain(|selector| {
        let alone = std::slice::from_ref(selector);
        !selector.layer.is_empty() && !clues.scene.picked(alone).iter().any(blocks) && walkable(alone) > walkable(&[])
    });
    found
}

/// In an IntGrid that names one value as a wall, the values that are named as something else.
fn other_values(scene: &Scene) -> Vec<Selector> {
    let layers = scene.things.chunk_by(|first, second| first.layer.path == second.layer.path);
    let walled =
        layers.filter(|values| values[0].layer.is_data && values.iter().any(|value| mentions(value.name(), "wall")));
    let blocking = format!("{SOLID} {BULKY} {MASONRY} {BARRIER} {COVER}");
    let names = walled.flatten().map(Thing::name).filter(|name| !name.is_empty() && !mentions(name, &blocking));
    names.map(|name| Selector { name: vec![name.to_owned()], ..Selector::default() }).collect()
}

pub(super) fn area(scene: &Scene) -> f64 {
    scene.size.element_product().into()
}

/// How much of the map a selector covers.
fn share(scene: &Scene, selector: &Selector) -> f64 {
    let grid = scene.paint(&TerrainSelectors { slow: vec![selector.clone()], ..TerrainSelectors::default() }, 1);
    grid.map_or(1.0, |grid| grid.cells().iter().filter(|&&cell| cell == Terrain::Slow).count() as f64 / area(scene))
}

/// A level whose IntGrid layers hold one value between them has nothing else that could be its walls.
pub(super) fn lone_value(scene: &Scene) -> Option<Selector> {
    match scene.things.iter().filter(|thing| thing.layer.is_data).collect::<Vec<_>>()[..] {
        [only] if only.name().is_empty() && !mentions(&only.layer.path, &format!("{GROUND} {WALKABLE}")) => {
            Some(Selector { layer: vec![only.layer.path.clone()], ..Selector::default() })
        }
        _ => None,
    }
}

/// What `selector` picks, where it also has the property that `switch` picks by.
fn both(selector: &Selector, switch: &Selector) -> Selector {
    let set = selector.property.iter().chain(&switch.property).map(|name| (name.clone(), "true".to_owned()));
    let values = set.chain(selector.values.clone()).chain(switch.values.clone()).collect();
    Selector { property: Vec::new(), values, ..selector.clone() }
}
