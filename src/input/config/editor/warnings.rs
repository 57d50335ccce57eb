//! Warnings about guesses that may be wrong, each with what to write instead.

use serde_json::{Value, json};

use crate::input::import::guess::{self, DoubtfulGuess};
use crate::input::import::scene::{Scene, SceneItem, Selector, TerrainSelectors, tally};
use crate::input::source::Diagnostic;
use crate::input::yaml::inline;

/// Selectors in one warning.
const MOST_SHOWN: usize = 6;
const NO_GRAVITY: &str = "guardtune has no gravity, so a level that is seen from the side will not play as in the game";

/// The flag that gives `terrain` one key.
fn with_terrain(key: &str, selector: Value) -> String {
    format!("--with \"terrain: {}\"", inline(&json!({key: selector})).replace('"', "\\\""))
}

pub fn inside_out(scene: &Scene, terrain: &TerrainSelectors) -> Diagnostic {
    let fix = match &terrain.wall[..] {
        [] => with_terrain("floor", json!({"layer": "NAME"})),
        wall => with_terrain("floor", Selector::written(wall)),
    };
    Diagnostic::new("every start and goal lies in a wall, so the level may be inside out")
        .in_file(&scene.source.path)
        .help(format!("if they stand on the floor, say so with {fix}"))
}

pub fn few_walls(scene: &Scene, terrain: &TerrainSelectors) -> Option<Diagnostic> {
    let layers = guess::likelier_layers(scene, terrain);
    let fix = with_terrain("wall", json!({"layer": layers.first()?.0}));
    let warning = Diagnostic::new("the guessed walls block almost nothing").in_file(&scene.source.path);
    let unused = layers.iter().map(|(layer, tiles)| format!("the layer `{layer}` was not used, and has {tiles} tiles"));
    Some(warning.details(unused).help(format!("if such a layer holds the walls, say so as in {fix}")))
}

pub fn doubtful(scene: &Scene, (doubt, things): (DoubtfulGuess, Vec<&SceneItem>)) -> Diagnostic {
    let mut selectors = Vec::new();
    for selector in things.iter().map(|thing| guess::selector_for(thing)) {
        if selectors.len() <= MOST_SHOWN && !selectors.contains(&selector) {
            selectors.push(selector);
        }
    }
    let more = if selectors.len() > MOST_SHOWN { " and more" } else { "" };
    selectors.truncate(MOST_SHOWN);
    let shown = inline(&Selector::written(&selectors));
    let what = format!("{shown}{more} ({})", tally(things.iter().copied()));
    let (guess, help) = match doubt {
        DoubtfulGuess::Blocks => (
            format!("took {what} for walls, though nothing says that they block"),
            "if they do not, leave them out of `terrain.wall` with `except`".into(),
        ),
        DoubtfulGuess::Open => {
            (format!("took {what} not to block"), format!("if they do, add {shown} to `terrain.wall`"))
        }
        DoubtfulGuess::Named(key) => (
            format!("took {what} for `{key}` by one word of a name"),
            format!("if they are something else, take them out of `terrain.{key}`"),
        ),
        DoubtfulGuess::Guards => (
            format!("took {what} for guards, since nothing is called one"),
            "if they are not, change `select` under `guards`".into(),
        ),
        DoubtfulGuess::Floor => (
            format!("took {what} for all the floor, but no start is on it"),
            "if empty cells can be walked on, remove `terrain.floor` and select the walls".into(),
        ),
        DoubtfulGuess::SideOn => {
            (format!("took the level to be seen from above, though it has {what}"), NO_GRAVITY.into())
        }
        DoubtfulGuess::Standing => {
            (format!("took the level to be seen from above, though {what} stand on walls"), NO_GRAVITY.into())
        }
    };
    Diagnostic::new(format!("a doubtful guess: {guess}")).at(scene.origin(things[0].at)).help(help)
}
