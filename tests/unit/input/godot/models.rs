//! Instances of glTF models. What collides, and the names of the parts, are as Godot 4.6.3 imports them.

use base64::Engine;
use serde_json::{Value, json};

use super::{cube, scene_3d};
use crate::input::{collision_faces, draft_level};
use crate::tests::support::folder::Folder;

const INSTANCE: &str = "[node name='Model' parent='.' instance=ExtResource('model')]\n";

/// A model whose meshes have these names. Each is two triangles of a tetrahedron, with x from 0 to 1.
fn model(nodes: Value, meshes: &[&str]) -> Value {
    let corners = [[0f32, 0., 0.], [1., 0., 0.], [0., 0., 1.], [0., 0., 0.], [0., 1., 0.], [1., 0., 0.]];
    let bytes: Vec<u8> = corners.concat().into_iter().flat_map(f32::to_le_bytes).collect();
    let all = nodes.as_array().unwrap();
    let is_child =
        |index: &usize| all.iter().any(|node| node["children"].as_array().is_some_and(|it| it.contains(&json!(index))));
    let mesh = |name| json!({"name": name, "primitives": [{"attributes": {"POSITION": 0}}]});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..all.len()).filter(|index| !is_child(index)).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": meshes.iter().map(mesh).collect::<Vec<_>>(),
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6}],
        "bufferViews": [{"byteLength": 72}],
        "buffers": [{"uri": format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))}],
    })
}

fn level(file: &str, nodes: &str) -> String {
    scene_3d(
        &format!("[ext_resource type='PackedScene' path='res://{file}' id='model']\n"),
        &format!("{INSTANCE}{nodes}"),
    )
}

/// How many faces collide, and the least x among them.
fn collision(model: &Value, nodes: &str) -> (usize, Option<f64>) {
    let folder = Folder::new();
    folder.write("model.gltf", model.to_string());
    let faces = collision_faces(&folder.write("a.tscn", level("model.gltf", nodes)));
    (faces.len(), faces.iter().flatten().map(|corner| corner.x).reduce(f64::min))
}

fn moved(parent: &str, name: &str, x: i32) -> String {
    format!("[node name='{name}' parent='{parent}']\ntransform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {x}, 0, 0)\n")
}

#[test]
fn a_mesh_collides_by_the_suffix_of_its_nodes_name_or_its_own() {
    for (node, mesh, faces) in [
        ("A-col.001", "Cube", 2),
        ("B_COL 2", "Cube", 2),
        ("C$col x", "Cube", 2),
        ("D-colonly", "Cube", 2),
        ("E", "Cube-col", 2),
        // The hull of the two triangles is the whole tetrahedron.
        ("F-convcolonly.003", "Cube", 4),
        ("G", "Cube-convcol.001", 4),
        ("H-rigid", "Cube", 4),
        ("I-col-x", "Cube", 0),
        ("Protocol", "Cube", 0),
        ("J", "Cube-colonly", 0),
        ("K-navmesh", "Cube-col", 0),
        ("L-noimp", "Cube-col", 0),
    ] {
        assert_eq!(collision(&model(json!([{"name": node, "mesh": 0}]), &[mesh]), "").0, faces, "{node}");
    }
}

#[test]
fn a_mesh_that_has_collided_once_does_so_wherever_it_is_shown_later() {
    let nodes = json!([{"name": "A", "mesh": 0}, {"name": "B-col", "mesh": 0, "translation": [3, 0, 0]},
                       {"name": "C", "mesh": 0, "translation": [5, 0, 0]}]);
    assert_eq!(collision(&model(nodes, &["Cube"]), ""), (4, Some(3.0)));
}

#[test]
fn a_body_under_a_part_of_a_model_lies_where_that_part_does() {
    let nodes = json!([{"name": "Room", "translation": [10, 0, 0], "children": [1]},
                       {"name": "Wall.001", "mesh": 0, "translation": [4, 0, 0]}]);
    let (model, folder) = (model(nodes, &["Cube"]), Folder::new());
    assert_eq!(collision(&model, &cube("Model/Room/Wall_001/Body", "")), (12, Some(13.0)));

    // The same, in a scene that inherits the model.
    folder.write("model.gltf", model.to_string());
    let piece = level("model.gltf", &cube("Room/Wall_001/Body", ""))
        .replace("type=\"Node3D\"]\n[node name=\"Model\" parent=\".\"", "");
    folder.write("piece.tscn", piece);
    let faces = collision_faces(&folder.write("a.tscn", level("piece.tscn", &moved("Model", "Room", 20))));
    assert_eq!(faces.iter().flatten().map(|corner| corner.x).reduce(f64::min), Some(23.0));
}

#[test]
fn a_scene_can_move_a_part_of_a_model_or_turn_its_collision_off() {
    let nodes = json!([{"name": "Wall-col", "mesh": 0, "translation": [4, 0, 0]},
                       {"name": "Wall-col", "mesh": 0, "translation": [6, 0, 0]},
                       {"name": "Fence-colonly", "mesh": 0, "translation": [8, 0, 0]}]);
    let model = model(nodes, &["Cube"]);
    for (change, expected) in [
        (String::new(), (6, 4.0)),
        (moved("Model", "Wall", 7), (6, 6.0)),
        (moved("Model", "Wall2", 1), (6, 1.0)),
        (moved("Model", "Fence", 2), (6, 2.0)),
        ("[node name='StaticBody3D' parent='Model/Wall']\ncollision_layer = 2\n".into(), (4, 6.0)),
        ("[node name='CollisionShape3D' parent='Model/Wall/StaticBody3D']\ndisabled = true\n".into(), (4, 6.0)),
    ] {
        assert_eq!(collision(&model, &change), (expected.0, Some(expected.1)), "{change}");
    }
}

#[test]
fn the_one_root_of_godots_own_export_is_the_instance_itself() {
    let nodes = json!([{"name": "Only", "translation": [10, 0, 0], "children": [1]}, {"name": "Wall-col", "mesh": 0}]);
    let mut model = model(nodes, &["Cube"]);
    model["extensionsUsed"] = json!(["GODOT_single_root"]);
    assert_eq!(collision(&model, &moved("Model", "Wall", 2)), (2, Some(12.0)));
}

#[test]
fn a_body_in_a_model_that_is_not_read_still_blocks_and_is_warned_of() {
    let path = |folder: &Folder, nodes: &str| folder.write("a.tscn", level("model.blend", nodes));
    let warnings = |nodes: &str| {
        let draft = draft_level(&path(&Folder::new(), nodes), &[]).unwrap();
        draft.warnings.iter().filter(|warning| warning.message.contains("`Model/Wall` was not found")).count()
    };
    let body = cube("Model/Wall/Body", "");
    assert_eq!([warnings(&body), warnings(&(moved("Model", "Wall", 3) + &body))], [1, 0]);
}
