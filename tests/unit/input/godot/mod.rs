//! Godot scenes.

mod corpus;
mod guessing;
mod models;
mod patrols;
mod refusals;
mod repeats;
mod shapes;
mod space;

use std::fs;

use crate::input::{Diagnostic, draft_level};
use crate::tests::support::folder::Folder;
use crate::tests::support::tiled::fixture;
use crate::world::Level;

const SQUARE: &str = "[sub_resource type=\"RectangleShape2D\" id=\"square\"]\nsize = Vector2(32, 32)\n";

/// A folder with the small Godot project in it.
fn project() -> Folder {
    let folder = Folder::new();
    for file in fs::read_dir(fixture("godot")).unwrap().map(|file| file.unwrap()) {
        folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    folder
}

/// The text of a scene whose root is a Node2D. Single quotes stand for double ones.
fn scene(resources: &str, nodes: &str) -> String {
    format!("[gd_scene format=3]\n{resources}{SQUARE}[node name='Root' type='Node2D']\n{nodes}").replace('\'', "\"")
}

/// A scene with so many instances of another.
fn instance_of(path: &str, count: usize) -> String {
    let nodes: String =
        (0..count).map(|number| format!("[node name='N{number}' parent='.' instance=ExtResource('1')]\n")).collect();
    scene(&format!("[ext_resource type='PackedScene' path='res://{path}' id='1']\n"), &nodes)
}

/// A body of one tile, with its middle at a point, and with more properties.
fn body(name: &str, class: &str, [x, y]: [i32; 2], more: &str) -> String {
    format!(
        "[node name='{name}' type='{class}' parent='.']\nposition = Vector2({x}, {y})\n{more}\n\
         [node name='Shape' type='CollisionShape2D' parent='{name}']\nshape = SubResource('square')\n"
    )
}

fn drafted(folder: &Folder, name: &str, lines: &[&str]) -> Result<Level, Diagnostic> {
    let lines: Vec<String> = lines.iter().map(|&line| line.into()).collect();
    draft_level(&folder.path(name), &lines).map(|draft| draft.value.level)
}

/// The level of a scene that is added to the small project.
fn level_of(text: &str, lines: &[&str]) -> Result<Level, Diagnostic> {
    let folder = project();
    folder.write("a.tscn", text);
    drafted(&folder, "a.tscn", lines)
}

/// The text of a scene whose root is a Node3D, with a shape `cube` of 2 m. Single quotes stand for double ones.
fn scene_3d(resources: &str, nodes: &str) -> String {
    let cube = "[sub_resource type='BoxShape3D' id='cube']\nsize = Vector3(2, 2, 2)\n";
    format!("[gd_scene format=3]\n{resources}{cube}[node name='Root' type='Node3D']\n{nodes}").replace('\'', "\"")
}

/// The section of a node, whose path from the root is given.
fn node(path: &str, class: &str, properties: &str) -> String {
    let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
    format!("[node name='{name}' type='{class}' parent='{parent}']\n{properties}\n")
}

/// A static body with the shape `cube`.
fn cube(path: &str, properties: &str) -> String {
    node(path, "StaticBody3D", properties)
        + &node(&format!("{path}/Shape"), "CollisionShape3D", "shape = SubResource('cube')")
}
