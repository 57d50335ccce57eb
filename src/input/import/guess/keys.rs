//! Guessed selectors, as keys of a level file and as lines for the user to check.

use std::collections::BTreeSet;

use glam::DVec2;
use serde_json::{Map, Value, json};

use super::actors::{GuardGuess, guards, starts_and_goals};
use super::checks::{hidden_layers, inverted, is_inside_out, unused_wall_layers};
use super::settings::{SettingProperty, read_settings};
use super::terrain::terrain;
use super::warnings::{few_walls, guard_warning, inside_out, terrain_warnings};
use crate::input::import::mesh::FloorPlan;
use crate::input::import::scene::{
    RouteSource, Routes, Scene, SceneItem, Selector, Shape, TERRAIN, TerrainSelectors, picks, tally,
};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, inline};

/// What an importer makes of a map that no level file describes yet.
#[derive(Debug, Default)]
pub struct MapGuess {
    /// Top-level keys of the level file.
    pub keys: Map<String, Value>,
    /// What was guessed and what could not be told, a line each.
    pub notes: Vec<String>,
}

/// The refusal of a map for which nothing says what the walls are.
pub fn no_walls(scene: &Scene, message: &str, advice: fn(&str) -> String) -> Diagnostic {
    let guessed = terrain(scene).map(|terrain| terrain.wall).filter(|wall| !wall.is_empty());
    let line = guessed.map_or("{layer: NAME}".into(), |wall| inline(&Selector::written(&wall)));
    let help = advice(&format!("terrain: {{wall: {line}}}"));
    Diagnostic::new(message).details(scene.contents()).help(format!("{help}; `wall: []` says that there are none"))
}

impl MapGuess {
    pub const NO_GUARDS: &str = "found no guards; to select some, write `guards: [{select: {class: NAME}}]`";

    pub fn note(&mut self, line: impl Into<String>) {
        self.notes.push(line.into());
    }

    /// Adds the size of a mesh's cells, and says what became of it.
    pub fn add_plan(&mut self, plan: &FloorPlan, cell_size: f64) {
        self.keys.insert("cell_size".into(), cell_size.into());
        self.note(format!("found where a body can walk, and cut that into cells of {cell_size} m"));
        self.notes.extend(plan.summary());
    }

    /// Guesses whichever selectors `given` leaves open.
    pub fn add_selectors(mut self, reader: &mut Reader, scene: &Scene, given: &Field) -> Result<Self, Diagnostic> {
        if scene.tile_pixels.x != scene.tile_pixels.y {
            let (width, height) = scene.tile_pixels.into();
            self.note(format!("tiles of {width} by {height} pixels are taken to be squares of ground"));
        }
        if scene.corner != glam::IVec2::ZERO {
            let (column, row) = scene.corner.into();
            self.note(format!("the map begins at tile [{column}, {row}], which pictures and messages count from"));
        }
        let (mut used, guards, objectives) = (Vec::new(), guards(scene), starts_and_goals(scene));
        if given.get("terrain").is_none() {
            let mut terrain = terrain(scene).ok_or_else(|| {
                let advice = |line: &str| format!("say so with --with \"{line}\", which is a line of the level file");
                no_walls(scene, "cannot tell what the map's walls are", advice).in_file(&scene.source.path)
            })?;
            if is_inside_out(scene, &terrain) {
                match inverted(scene, &terrain) {
                    Some(inverse) => {
                        terrain = inverse;
                        self.note("took what the starts and goals lie in for the floor, not for a wall");
                    }
                    None => reader.warn(inside_out(scene, &terrain)),
                }
            }
            let actors: Vec<_> =
                guards.iter().map(|guards| &guards.select).chain(&objectives).flatten().cloned().collect();
            reader.warn_all(few_walls(scene, &terrain));
            reader.warn_all(terrain_warnings(scene, &terrain, &actors));
            used.extend(
                [&terrain.wall, &terrain.barrier, &terrain.cover, &terrain.passage].into_iter().flatten().cloned(),
            );
            self.add_terrain(scene, terrain);
        }
        if given.get("guards").is_none() {
            match guards {
                Some(guards) => {
                    reader.warn_all(guard_warning(scene, &guards.select));
                    used.extend(guards.select.iter().cloned());
                    let points = self.add_guards(scene, guards);
                    let are_on_corners = !points.is_empty() && points.iter().all(|at| at.abs_diff_eq(at.round(), 1e-3));
                    if are_on_corners && given.get("map_points").is_none() {
                        self.note("guessed map_points: corners  (the guards' points all lie on the corners of tiles)");
                        self.keys.insert("map_points".into(), "corners".into());
                    }
                }
                None => self.note(Self::NO_GUARDS),
            }
        }
        for (key, selectors) in ["starts", "goals"].into_iter().zip(objectives) {
            if self.add_places(scene, given, key, &selectors) {
                used.extend(selectors);
            }
        }
        for layer in hidden_layers(scene, &used) {
            let except = inline(&json!({"layer": layer}));
            self.note(format!("used the hidden layer `{layer}` too; `except: {except}` in a selector leaves it out"));
        }
        Ok(self)
    }

    /// Adds the selectors of `starts`, `goals` or `checkpoints`, and says whether `given` left those open.
    pub fn add_places(&mut self, scene: &Scene, given: &Field, key: &str, selectors: &[Selector]) -> bool {
        let is_open = given.get("intruder").is_none_or(|intruder| intruder.get(key).is_none());
        if is_open && selectors.is_empty() {
            self.note(format!("found no {key}; to select some, write `intruder: {{{key}: {{name: NAME}}}}`"));
        } else if is_open {
            self.add("intruder", key, Selector::written(selectors), &tally(scene.picked(selectors)));
        }
        is_open
    }

    pub fn add(&mut self, section: &str, key: &str, value: Value, about: &str) {
        self.note(format!("guessed {section}.{key}: {}  ({about})", inline(&value)));
        self.keys.entry(section).or_insert_with(|| json!({}))[key] = value;
    }

    fn add_terrain(&mut self, scene: &Scene, mut terrain: TerrainSelectors) {
        let softer = [terrain.barrier.clone(), terrain.cover.clone()].concat();
        let is_thin = |thing: &&SceneItem| thing.shape == Shape::Polyline || !thing.collisions.is_empty();
        let has_thin_walls = scene.picked(&terrain.wall).iter().any(is_thin);
        let unused = unused_wall_layers(scene, &terrain);
        for (key, selectors) in TERRAIN.names().into_iter().zip(terrain.each()) {
            let meaning = match key {
                "barrier" => ", see-through",
                "cover" => ", walk-through, hiding",
                "floor" => "; all else is wall",
                "passage" => ", clearing what blocks there",
                _ => "",
            };
            if !selectors.is_empty() {
                let things =
                    scene.picked(selectors).into_iter().filter(|thing| key != "wall" || !picks(&softer, thing));
                self.add("terrain", key, Selector::written(selectors), &format!("{}{meaning}", tally(things)));
            }
        }
        for layer in unused {
            self.note(format!("took the layer `{layer}` to be only for looks; add it to `wall` if it blocks"));
        }
        if has_thin_walls {
            self.note("walls thinner than a tile fill a whole one; `cells_per_tile: 3` draws them finer");
        }
    }

    /// Adds an item to `guards`, and returns the bare points of their routes.
    pub fn add_guards(&mut self, scene: &Scene, guess: GuardGuess) -> Vec<DVec2> {
        let (routes, guards) = (Routes::new(scene, &guess.route), scene.picked(&guess.select));
        let patrols: Vec<_> =
            guards.iter().take(1000).filter_map(|&guard| Some((guard, routes.of(guard, guard.centre).ok()?))).collect();
        let walked: Vec<&SceneItem> = patrols.iter().filter_map(|(_, route)| route.line).collect();
        let stops = || patrols.iter().flat_map(|(_, route)| &route.stops);
        let holders: Vec<&SceneItem> =
            guards.iter().chain(&walked).copied().chain(stops().filter_map(|stop| stop.waypoint)).collect();
        let settings = read_settings(&holders, &patrols, &guess.route);

        let mut entry = json!({"select": Selector::written(&guess.select)});
        match &guess.route {
            RouteSource::Own => {}
            RouteSource::Property(name) => entry["route"] = json!({"property": name}),
            RouteSource::Among(lines) => entry["route"] = json!({"select": Selector::written(lines)}),
        }
        for SettingProperty { key, name, .. } in settings.iter().filter(|setting| setting.fault.is_none()) {
            entry[key] = json!({"property": name});
        }
        let unstated = || guards.iter().filter(|guard| guard.patrol.is_none());
        if entry.get("facing").is_none() && unstated().any(|guard| !guard.is_line() && guard.rotation != 0.0) {
            entry["facing"] = "rotation".into();
        }
        // Nobody expects a guard to stop at each bend of a line.
        let has_bends = walked.iter().any(|line| line.outline.corners.len() > 2);
        let walks_on = has_bends && unstated().count() > 0 && settings.iter().all(|setting| setting.key != "waits");
        if walks_on {
            entry["waits"] = 0.into();
        }
        self.note(format!("guessed guards: {}  ({})", inline(&entry), tally(guards)));
        if let Value::Array(entries) = self.keys.entry("guards").or_insert_with(|| json!([])) {
            entries.push(entry);
        }
        if walks_on {
            self.note("guessed `waits: 0`, since the map names no waits and its routes' points look like bends");
        }
        for SettingProperty { key, name, fault } in &settings {
            let Some(fault) = fault else { continue };
            self.note(format!("left out the property `{name}` of every guard, because {fault}"));
            self.note(format!("  to use it, add `{key}: {}` to the guards", inline(&json!({"property": name}))));
        }
        let waypoints =
            scene.picked(&guess.waypoints).into_iter().filter(|thing| thing.is_object() && !thing.is_line());
        if let count @ 1.. = count_unused(waypoints, &holders) {
            let help = "name each after its guard, as in `guard1_stop2`";
            self.note(format!("left out {count} of the waypoints, which no guard leads to; {help}"));
        }
        if let count @ 1.. = count_unused(scene.picked(&guess.lines), &walked) {
            self.note(format!("no guard stands by or names {count} of the lines that look like routes"));
        }
        stops().filter(|stop| stop.is_point).map(|stop| stop.at).collect()
    }
}

fn count_unused<'a>(things: impl IntoIterator<Item = &'a SceneItem>, used: &[&SceneItem]) -> usize {
    let used: BTreeSet<_> = used.iter().map(|thing| thing.index).collect();
    things.into_iter().filter(|thing| !used.contains(&thing.index)).count()
}
