//! A Godot scene for each level, with a path and a walking guard for each patrol.

use std::collections::BTreeSet;

use serde_json::json;

use super::files::ExportFile;
use super::patrols::{LevelPatrols, PatrolExport};
use crate::world::{Patrol, PatrolStop, PlacedGuard};

pub(super) fn scenes(export: &PatrolExport) -> Vec<ExportFile> {
    let scene = |level| ExportFile::own(format!("{}_patrols.tscn", export.stem_of(level)), scene(export, level));
    export.levels.iter().map(scene).collect()
}

fn scene(export: &PatrolExport, own: &LevelPatrols) -> String {
    let (level, space) = (&own.level, if export.is_2d { "2D" } else { "3D" });
    // A follower has no route, and Godot's guards have no squads.
    let guards: Vec<usize> = (0..level.guards.len()).filter(|&index| level.guards[index].follows.is_none()).collect();
    let profiles: BTreeSet<&str> = guards.iter().map(|&index| export.profile(own, index)).collect();
    let mut sections = vec![
        "[gd_scene format=3]".to_owned(),
        external("Script", &format!("guardtune_guard_body_{}.gd", space.to_lowercase()), "body"),
        external("Script", "guardtune_stop.gd", "stop"),
    ];
    sections
        .extend(profiles.iter().map(|name| external("Resource", &format!("{name}.tres"), &format!("profile_{name}"))));
    let mut nodes = vec![format!("[node name=\"Patrols\" type=\"Node{space}\"]")];
    for index in guards {
        let (PlacedGuard { patrol, stops, .. }, number) = (PlacedGuard::of(level, index), index + 1);
        let places: Vec<Vec<f64>> = stops.iter().map(|stop| export.place(level, stop.at)).collect();
        let has_path = !level.guards[index].is_post();
        let mut lines = vec![
            format!(
                "[node name=\"Guard{number}\" type=\"CharacterBody{space}\" parent=\".\"{}]",
                if has_path { " node_paths=PackedStringArray(\"path\")" } else { "" }
            ),
            pose(&places[0], stops[0].facing.unwrap_or_default()),
            "script = ExtResource(\"body\")".to_owned(),
            format!("profile = ExtResource(\"profile_{}\")", export.profile(own, index)),
            "starts_at_random = true".to_owned(),
        ];
        if has_path {
            sections.push(curve(number, &places));
            nodes.push(format!("[node name=\"Path{number}\" type=\"Path{space}\" parent=\".\"]\ncurve = SubResource(\"curve_{number}\")"));
            let special = stops.iter().enumerate().filter(|(_, stop)| stop.wait.is_some() || stop.facing.is_some());
            sections.extend(special.clone().map(|(point, stop)| stop_resource(number, point, stop)));
            let listed: Vec<String> =
                special.map(|(point, _)| format!("SubResource(\"stop_{number}_{point}\")")).collect();
            lines.push(format!("path = NodePath(\"../Path{number}\")\npatrol = {}", patrol_number(patrol)));
            lines.push(format!("stops = Array[ExtResource(\"stop\")]([{}])", listed.join(", ")));
        }
        // Godot reads JSON's strings as its own.
        lines.extend(level.guards[index].name.as_ref().map(|name| format!("metadata/name = {}", json!(name))));
        nodes.push(lines.join("\n"));
    }
    [sections, nodes].concat().join("\n\n") + "\n"
}

fn external(class: &str, path: &str, id: &str) -> String {
    format!("[ext_resource type=\"{class}\" path=\"{path}\" id=\"{id}\"]")
}

/// In the order of the addon's enum, which begins with `AUTO`.
fn patrol_number(patrol: Patrol) -> u8 {
    match patrol {
        Patrol::Loop => 1,
        Patrol::PingPong => 2,
        Patrol::Wander => 3,
    }
}

/// A guard looks along +X in 2D, and along -Z in 3D.
fn pose(place: &[f64], degrees: f32) -> String {
    let angle = f64::from(degrees).to_radians();
    let [cos, sin, angle] = [libm::cos(angle), libm::sin(angle), angle].map(|part| (part * 1e6).round() / 1e6 + 0.0);
    match place {
        [_, _] => format!("position = Vector2({})\nrotation = {angle:?}", numbers(place)),
        _ => format!(
            "transform = Transform3D({})",
            numbers(&[&[-sin, 0.0, -cos, 0.0, 1.0, 0.0, cos, 0.0, -sin], place].concat())
        ),
    }
}

/// Each point has two handles before it, which are zero on a path with no curves.
fn curve(number: usize, places: &[Vec<f64>]) -> String {
    let parts = places[0].len();
    let points: Vec<f64> = places.iter().flat_map(|place| [vec![0.0; 2 * parts], place.clone()].concat()).collect();
    let tilts = if parts == 3 {
        format!(",\n\"tilts\": PackedFloat32Array({})", numbers(&vec![0.0; places.len()]))
    } else {
        String::new()
    };
    format!(
        "[sub_resource type=\"Curve{parts}D\" id=\"curve_{number}\"]\n_data = {{\n\"points\": PackedVector{parts}Array({}){tilts}\n}}\n\
         point_count = {}",
        numbers(&points),
        places.len()
    )
}

fn stop_resource(number: usize, point: usize, stop: &PatrolStop) -> String {
    let wait = stop.wait.map(|seconds| format!("\nwait = {seconds:?}")).unwrap_or_default();
    let facing = stop.facing.map(|degrees| format!("\nhas_facing = true\nfacing = {degrees:?}")).unwrap_or_default();
    format!(
        "[sub_resource type=\"Resource\" id=\"stop_{number}_{point}\"]\nscript = ExtResource(\"stop\")\npoint = {point}{wait}{facing}"
    )
}

fn numbers(all: &[f64]) -> String {
    all.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(", ")
}
