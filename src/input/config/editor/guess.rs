//! Guessed selectors, as keys of a level file and as lines for the user to check.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::map::{no_walls, scene};
use super::warnings::{doubtful, few_walls, inside_out};
use crate::input::config::guess::Guess;
use crate::input::import::MapFormat;
use crate::input::import::guess::{self, GuardGuess};
use crate::input::import::ldtk::LevelName;
use crate::input::import::scene::{RouteSource, Scene, SceneItem, Selector, Shape, TerrainSelectors, picks, tally};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, inline};

const MOST_LEVELS_NAMED: usize = 12;

/// Guesses whatever `given` leaves open.
pub fn guess(reader: &mut Reader, format: MapFormat, path: &Path, given: &Field) -> Result<Guess, Diagnostic> {
    let (scene, levels) = scene(reader, format, path, given, true)?;
    let mut found = Guess::default();
    choose_level(&mut found, &levels);
    if scene.tile_pixels.x != scene.tile_pixels.y {
        let (width, height) = scene.tile_pixels.into();
        found.notes.push(format!("tiles of {width} by {height} pixels are taken to be squares of ground"));
    }
    if scene.corner != glam::IVec2::ZERO {
        let (column, row) = scene.corner.into();
        found.notes.push(format!("the map begins at tile [{column}, {row}], which pictures and messages count from"));
    }
    let (mut used, guards, errand) = (Vec::new(), guess::guards(&scene), guess::errand(&scene));
    if given.get("terrain").is_none() {
        let mut terrain = guess::terrain(&scene).ok_or_else(|| {
            let advice = |line: &str| format!("say so with --with \"{line}\", which is a line of the level file");
            no_walls(&scene, "cannot tell what the map's walls are", advice).in_file(&scene.source.path)
        })?;
        if guess::is_inside_out(&scene, &terrain) {
            match guess::turned_round(&scene, &terrain) {
                Some(turned) => {
                    terrain = turned;
                    found.notes.push("took what the starts and goals lie in for the floor, not for a wall".into());
                }
                None => reader.warn(inside_out(&scene, &terrain)),
            }
        }
        few_walls(&scene, &terrain).into_iter().for_each(|warning| reader.warn(warning));
        let cast: Vec<_> = guards.iter().map(|guards| &guards.select).chain(&errand).flatten().cloned().collect();
        guess::terrain_doubts(&scene, &terrain, &cast)
            .into_iter()
            .for_each(|doubt| reader.warn(doubtful(&scene, doubt)));
        used.extend([&terrain.wall, &terrain.barrier, &terrain.cover, &terrain.passage].into_iter().flatten().cloned());
        add_terrain(&mut found, &scene, terrain);
    }
    if given.get("guards").is_none() {
        match guards {
            Some(guards) => {
                guess::guard_doubt(&scene, &guards.select)
                    .into_iter()
                    .for_each(|doubt| reader.warn(doubtful(&scene, doubt)));
                used.extend(guards.select.iter().cloned());
                add_guards(&mut found, &scene, guards, given);
            }
            None => {
                found.notes.push("found no guards; to select some, write `guards: [{select: {class: NAME}}]`".into())
            }
        }
    }
    for (key, selectors) in ["starts", "goals"].into_iter().zip(errand) {
        if given.get("intruder").is_some_and(|intruder| intruder.get(key).is_some()) {
            continue;
        }
        if selectors.is_empty() {
            found.notes.push(format!("found no {key}; to select some, write `intruder: {{{key}: {{name: NAME}}}}`"));
        } else {
            add(&mut found, "intruder", key, Selector::written(&selectors), &tally(scene.picked(&selectors)));
            used.extend(selectors);
        }
    }
    for layer in guess::hidden_layers(&scene, &used) {
        let except = inline(&json!({"layer": layer}));
        found
            .notes
            .push(format!("used the hidden layer `{layer}` too; `except: {except}` in a selector leaves it out"));
    }
    Ok(found)
}

fn choose_level(found: &mut Guess, levels: &[LevelName]) {
    let Some((first, others)) = levels.split_first() else { return };
    found.keys.insert("ldtk".into(), json!({"world": first.world, "level": first.level}));
    if !others.is_empty() {
        let names: Vec<_> = others.iter().take(MOST_LEVELS_NAMED).map(|other| other.level.as_str()).collect();
        let more = if others.len() > names.len() { ", ..." } else { "" };
        found.notes.push(format!("guessed {}  (the first; there are also {}{more})", first.line(), names.join(", ")));
    }
}

fn add(found: &mut Guess, section: &str, key: &str, value: Value, about: &str) {
    found.notes.push(format!("guessed {section}.{key}: {}  ({about})", inline(&value)));
    found.keys.entry(section).or_insert_with(|| json!({}))[key] = value;
}

fn add_terrain(found: &mut Guess, scene: &Scene, mut terrain: TerrainSelectors) {
    let softer = [terrain.barrier.clone(), terrain.cover.clone()].concat();
    let is_thin = |thing: &&SceneItem| thing.shape == Shape::Polyline || !thing.collisions.is_empty();
    let has_thin_walls = scene.picked(&terrain.wall).iter().any(is_thin);
    let doubted = guess::doubted_layers(scene, &terrain);
    let meanings =
        ["", ", see-through", ", walk-through, hiding", "", "", "; all else is wall", ", clearing what blocks there"];
    for ((key, selectors), meaning) in TerrainSelectors::KEYS.into_iter().zip(terrain.each()).zip(meanings) {
        if !selectors.is_empty() {
            let things = scene.picked(selectors).into_iter().filter(|thing| key != "wall" || !picks(&softer, thing));
            add(found, "terrain", key, Selector::written(selectors), &format!("{}{meaning}", tally(things)));
        }
    }
    for layer in doubted {
        found.notes.push(format!("took the layer `{layer}` to be only for looks; add it to `wall` if it blocks"));
    }
    if has_thin_walls {
        found.notes.push("walls thinner than a tile fill a whole one; `cells_per_tile: 3` draws them finer".into());
    }
}

fn add_guards(found: &mut Guess, scene: &Scene, guards: GuardGuess, given: &Field) {
    let mut entry = Map::from_iter([("select".to_owned(), Selector::written(&guards.select))]);
    entry.extend(match guards.route {
        RouteSource::Own => None,
        RouteSource::Property(name) => Some(("route".to_owned(), json!({"property": name}))),
        RouteSource::Among(lines) => Some(("route".to_owned(), json!({"select": Selector::written(&lines)}))),
    });
    entry.extend(guards.properties.into_iter().map(|(key, name)| (key.to_owned(), json!({"property": name}))));
    if guards.is_turned {
        entry.entry("facing").or_insert("rotation".into());
    }
    let walks_on =
        guards.has_bends && !entry.contains_key("waits") && guards.unread.iter().all(|unread| unread.0 != "waits");
    if walks_on {
        entry.insert("waits".into(), 0.into());
    }
    let entry = Value::from(entry);
    found.notes.push(format!("guessed guards: {}  ({})", inline(&entry), tally(scene.picked(&guards.select))));
    found.keys.insert("guards".into(), json!([entry]));
    if walks_on {
        found
            .notes
            .push("guessed `waits: 0`, since the map names no waits and its routes' points look like bends".into());
    }
    for (key, name, fault) in &guards.unread {
        found.notes.push(format!("left out the property `{name}` of every guard, because {fault}"));
        found.notes.push(format!("  to use it, add `{key}: {}` to the guards", inline(&json!({"property": name}))));
    }
    if guards.unvisited > 0 {
        found.notes.push(format!(
            "left out {} of the waypoints, which no guard leads to; name each after its guard, as in `guard1_stop2`",
            guards.unvisited
        ));
    }
    if guards.unwalked > 0 {
        found.notes.push(format!("no guard stands by or names {} of the lines that look like routes", guards.unwalked));
    }
    if guards.is_on_corners && given.get("map_points").is_none() {
        found.notes.push("guessed map_points: corners  (the guards' points all lie on the corners of tiles)".into());
        found.keys.insert("map_points".into(), "corners".into());
    }
}
