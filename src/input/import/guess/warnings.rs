//! Warnings about guesses that could well have gone the other way, each with what to write instead.

use glam::DVec2;
use serde_json::{Value, json};

use super::checks::likelier_layers;
use super::intgrid::{is_floor, values};
use super::label_index::{by_name, own_words};
use super::objects::{is_called_otherwise, is_small};
use super::void::misses_the_starts;
use super::words::{
    BARRIER, COVER, CREATURE, EVENT, GUARD, OPEN, PICKUP, SHADOW, SLOW, SOLID, WALKABLE, means, mentions, sounds_solid,
};
use crate::input::import::scene::{Scene, SceneItem, Selector, TerrainSelectors, picks, tally};
use crate::input::source::Diagnostic;
use crate::input::yaml::inline;
use crate::world::Terrain;

/// Things that only a level seen from the side has much use for.
const SIDE_ON: &str = "ladder platform oneway gravity jumpthrough parallax";
/// Fewer people than this may all stand by a southern wall by chance.
const LEAST_STANDING: usize = 4;
/// Selectors in one warning.
const MOST_SHOWN: usize = 6;
const NO_GRAVITY: &str = "guardtune has no gravity, so a level that is seen from the side will not play as in the game";

/// The flag that gives `terrain` one key.
fn with_terrain(key: &str, selector: Value) -> String {
    format!("--with \"terrain: {}\"", inline(&json!({key: selector})).replace('"', "\\\""))
}

pub fn inside_out(scene: &Scene, terrain: &TerrainSelectors) -> Diagnostic {
    let floor = if terrain.wall.is_empty() { json!({"layer": "NAME"}) } else { Selector::written(&terrain.wall) };
    Diagnostic::new("every start and goal lies in a wall, so the level may be inside out")
        .in_file(&scene.source.path)
        .help(format!("if they stand on the floor, say so with {}", with_terrain("floor", floor)))
}

pub fn few_walls(scene: &Scene, terrain: &TerrainSelectors) -> Option<Diagnostic> {
    let layers = likelier_layers(scene, terrain);
    let fix = with_terrain("wall", json!({"layer": layers.first()?.0}));
    let warning = Diagnostic::new("the guessed walls block almost nothing").in_file(&scene.source.path);
    let unused = layers.iter().map(|(layer, tiles)| format!("the layer `{layer}` was not used, and has {tiles} tiles"));
    Some(warning.details(unused).help(format!("if such a layer holds the walls, say so as in {fix}")))
}

/// A warning about some things, if there are any. They take the place of `THINGS` in `guess` and in `help`.
fn uncertain(scene: &Scene, things: &[&SceneItem], guess: &str, help: &str) -> Option<Diagnostic> {
    let (origin, mut selectors) = (scene.origin(things.first()?.at), Vec::new());
    for selector in things.iter().map(|thing| selector_for(thing)) {
        if selectors.len() <= MOST_SHOWN && !selectors.contains(&selector) {
            selectors.push(selector);
        }
    }
    let more = if selectors.len() > MOST_SHOWN { " and more" } else { "" };
    selectors.truncate(MOST_SHOWN);
    let shown = inline(&Selector::written(&selectors));
    let guess = guess.replace("THINGS", &format!("{shown}{more} ({})", tally(things.iter().copied())));
    Some(Diagnostic::new(format!("a doubtful guess: {guess}")).at(origin).help(help.replace("THINGS", &shown)))
}

/// `actors` picks the guards, starts and goals.
pub fn terrain_warnings(scene: &Scene, terrain: &TerrainSelectors, actors: &[Selector]) -> Vec<Diagnostic> {
    let TerrainSelectors { wall, barrier, cover, shadow, slow, floor, passage } = terrain;
    let softer = [&barrier[..], cover].concat();
    let known = [&wall[..], &softer, shadow, slow, passage, actors].concat();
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
    let mut warnings = Vec::new();
    let mut warn =
        |things: &[&SceneItem], guess: &str, help: &str| warnings.extend(uncertain(scene, things, guess, help));
    let help = "if they do not, leave them out of `terrain.wall` with `except`";
    warn(&all(&blocks), "took THINGS for walls, though nothing says that they block", help);
    warn(&all(&is_open), "took THINGS not to block", "if they do, add THINGS to `terrain.wall`");
    for (key, selectors, words) in
        [("barrier", barrier, BARRIER), ("cover", cover, COVER), ("shadow", shadow, SHADOW), ("slow", slow, SLOW)]
    {
        let (named, others): (Vec<_>, Vec<_>) = selectors.iter().cloned().partition(|one| !one.name.is_empty());
        let is_unsure = |thing: &SceneItem| {
            thing.is_object() && picks(&named, thing) && !picks(&others, thing) && !means(thing.name(), words)
        };
        let help = format!("if they are something else, take them out of `terrain.{key}`");
        warn(&all(&is_unsure), &format!("took THINGS for `{key}` by one word of a name"), &help);
    }
    if !floor.is_empty() && misses_the_starts(scene, floor) {
        let help = "if empty cells can be walked on, remove `terrain.floor` and select the walls";
        warn(&scene.picked(floor), "took THINGS for all the floor, but no start is on it", help);
    }
    let side_on = all(&|thing| says(thing, SIDE_ON) || mentions(&thing.layer.path, SIDE_ON));
    warn(&side_on, "took the level to be seen from above, though it has THINGS", NO_GRAVITY);
    let is_wall_at = |at| grid.as_ref().and_then(|grid| scene.terrain_at(grid, at)) == Some(Terrain::Wall);
    let stands = |thing: &&SceneItem| thing.places().all(|at| is_wall_at(at + DVec2::Y) && !is_wall_at(at - DVec2::Y));
    let people = all(&|thing| thing.is_object() && !thing.is_line() && picks(actors, thing));
    let standing: Vec<_> = people.iter().copied().filter(stands).collect();
    if side_on.is_empty() && standing.len() >= LEAST_STANDING && 5 * standing.len() >= 4 * people.len() {
        warn(&standing, "took the level to be seen from above, though THINGS stand on walls", NO_GRAVITY);
    }
    warnings
}

fn states(selector: &Selector) -> bool {
    !selector.property.is_empty() || !selector.values.is_empty()
}

/// About the guards that are taken for such only because they are creatures or characters.
pub fn guard_warning(scene: &Scene, guards: &[Selector]) -> Option<Diagnostic> {
    let labels = |one: &Selector| {
        let values = one.values.iter().map(|(_, value)| value.clone()).collect();
        [one.layer.clone(), one.class.clone(), one.name.clone(), one.property.clone(), values].concat()
    };
    let is_unsure = |label: &String| mentions(label, &format!("{CREATURE} npc")) && !mentions(label, GUARD);
    let unsure: Vec<_> = guards.iter().filter(|one| labels(one).iter().any(is_unsure)).cloned().collect();
    let help = "if they are not, change `select` under `guards`";
    uncertain(scene, &scene.picked(&unsure), "took THINGS for guards, since nothing is called one", help)
}

/// A selector for a thing and those like it, by the most telling of its labels.
fn selector_for(thing: &SceneItem) -> Selector {
    match (thing.name(), thing.classes().first()) {
        ("", Some(class)) => Selector { class: vec![class.clone()], ..Selector::default() },
        ("", None) => {
            let tile = thing.tile.iter().filter(|_| thing.layer.is_data).map(|tile| tile.id).collect();
            Selector { layer: vec![thing.layer.path.clone()], tile, ..Selector::default() }
        }
        (name, _) => by_name(name),
    }
}
