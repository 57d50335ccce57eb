//! Godot 4: a resource for each guard, and scripts.

use serde_json::Value;

use super::files::{ExportFile, sources};
use super::format::ExportFormat;
use super::godot_scene::scenes;
use super::guards::ExportedGuard;
use super::json::{flat, inline};

pub(super) const FORMAT: ExportFormat = ExportFormat {
    has_2d: true,
    patrol_files: scenes,
    ..ExportFormat::new("godot", include_str!("readme/godot.md.j2"), files)
};

/// A property above the `script` line would silently keep its default.
const HEADER: &str = r#"[gd_resource type="Resource" script_class="GuardtuneProfile" load_steps=2 format=3]

[ext_resource type="Script" path="guardtune_profile.gd" id="1"]

[resource]
script = ExtResource("1")
"#;

fn files(_: &str, guards: &[ExportedGuard]) -> Vec<ExportFile> {
    let scripts = sources!("godot":
        "guardtune_profile.gd",
        "guardtune_fuzzy.gd",
        "guardtune_percept.gd",
        "guardtune_brain.gd",
        "guardtune_guard_2d.gd",
        "guardtune_guard_3d.gd",
        "guardtune_stop.gd",
        "guardtune_route.gd",
        "guardtune_space.gd",
        "guardtune_space_2d.gd",
        "guardtune_space_3d.gd",
        "guardtune_paths.gd",
        "guardtune_walker.gd",
        "guardtune_actions.gd",
        "guardtune_senses.gd",
        "guardtune_timers.gd",
        "guardtune_cones.gd",
        "guardtune_controller.gd",
        "guardtune_guard_body_2d.gd",
        "guardtune_guard_body_3d.gd",
        "guardtune_recorder.gd",
        "conformance/check.gd",
    );
    guards.iter().map(resource).chain(scripts).collect()
}

/// Godot reads JSON's numbers, strings, arrays and objects as its own.
fn resource(ExportedGuard { blueprint, .. }: &ExportedGuard) -> ExportFile {
    let properties = flat(blueprint).into_iter().map(|(key, value)| {
        let value = match value {
            Value::Array(rows) if rows.is_empty() => "Array[Dictionary]([])".to_owned(),
            Value::Array(rows) => {
                format!("Array[Dictionary]([\n{}\n])", rows.iter().map(inline).collect::<Vec<_>>().join(",\n"))
            }
            value => inline(&value),
        };
        format!("{} = {value}\n", key.replace('.', "_"))
    });
    ExportFile::own(format!("{}.tres", blueprint.name), HEADER.to_owned() + &properties.collect::<String>())
}
