//! Where things are in a 3D scene, and which of them block.

use glam::DVec3;

use super::{cube, level_of, node, scene_3d};
use crate::input::collision_faces;
use crate::tests::support::folder::Folder;

fn faces(resources: &str, nodes: &str) -> Vec<[DVec3; 3]> {
    collision_faces(&Folder::new().write("a.tscn", scene_3d(resources, nodes)))
}

fn csg(path: &str, size: &str, at: &str, more: &str) -> String {
    node(path, "CSGBox3D", &format!("use_collision = true\nsize = Vector3({size})\nposition = Vector3({at})\n{more}"))
}

/// A floor of 8 by 4 m, whose top is at 0.
fn floor() -> String {
    csg("Floor", "8, 1, 4", "4, -0.5, 2", "")
}

#[test]
fn the_parts_of_a_transform_are_set_in_the_order_of_the_file() {
    // The axes and the origin that Godot 4.6.3 gives each node.
    let cases = [
        (
            "position = Vector3(1, 2, 3)\nrotation_degrees = Vector3(30, 60, 90)\nscale = Vector3(1, 2, 3)",
            [[0.433, 0.866, 0.25], [-1.0, 0.0, 1.732], [2.25, -1.5, 1.299], [1.0, 2.0, 3.0]],
        ),
        (
            "rotation_order = 0\nrotation = Vector3(0.5, 1, 1.5)",
            [[0.038, 0.904, 0.426], [-0.539, -0.340, 0.771], [0.841, -0.259, 0.474], [0.0; 3]],
        ),
        (
            "rotation = Vector3(0.5, 1, 1.5)\nrotation_order = 0",
            [[0.441, 0.875, 0.199], [-0.510, 0.062, 0.858], [0.738, -0.479, 0.474], [0.0; 3]],
        ),
        (
            "transform = Transform3D(0, 0, 2, 0, 3, 0, -4, 0, 0, 7, 8, 9)\nquaternion = Quaternion(0.6, 0, 0, 0.8)",
            [[4.0, 0.0, 0.0], [0.0, 0.84, 2.88], [0.0, -1.92, 0.56], [7.0, 8.0, 9.0]],
        ),
        (
            "position = Vector3(1, 2, 3)\nbasis = Basis(0, 0, 2, 0, 3, 0, -4, 0, 0)\nscale = Vector3(1, 1, 2)",
            [[0.0, 0.0, -1.0], [0.0, 1.0, 0.0], [2.0, 0.0, 0.0], [1.0, 2.0, 3.0]],
        ),
        (
            "transform = Transform3D(-1, 0, 0, 0, 1, 0, 0, 0, 1, 7, 8, 9)\nrotation = Vector3(0, 0, 0)",
            [[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0], [7.0, 8.0, 9.0]],
        ),
    ];
    let tips =
        "[sub_resource type='ConcavePolygonShape3D' id='tips']\ndata = PackedVector3Array(1, 0, 0, 0, 1, 0, 0, 0, 1)\n";
    for (properties, [axes @ .., origin]) in cases {
        let nodes =
            node("A", "StaticBody3D", properties) + &node("A/B", "CollisionShape3D", "shape = SubResource('tips')");
        let corners = faces(tips, &nodes)[0];
        let is_there =
            |axis| corners.iter().any(|corner| corner.abs_diff_eq(DVec3::from(axis) + DVec3::from(origin), 1e-3));
        assert!(axes.into_iter().all(is_there), "{properties}: {corners:?}");
    }
}

#[test]
fn flipped_faces_look_the_other_way_once_their_solids_are_combined() {
    // Where Godot 4.6.3 has the faces that look towards -x and +x, on a line through both boxes.
    let cases: [(_, _, [&[f64]; 2]); 4] = [
        ([true, true], 0, [&[5.0], &[-2.0]]),
        ([true, true], 2, [&[1.0], &[-2.0]]),
        ([true, false], 0, [&[], &[-2.0, 5.0]]),
        ([false, true], 2, [&[-2.0, 1.0], &[]]),
    ];
    for ([outer, inner], operation, expected) in cases {
        let nodes = csg("A", "4, 4, 4", "0, 0, 0", &format!("flip_faces = {outer}"))
            + &csg("A/B", "4, 2, 2", "3, 0, 0", &format!("flip_faces = {inner}\noperation = {operation}"));
        let looking = |way: f64| {
            let mut all = faces("", &nodes);
            // What is left of the outer box's far side lies around the line.
            all.retain(|[a, b, c]| (b - a).cross(c - a).x * way > 1e-9 && a.x.round() != 2.0);
            let mut places: Vec<f64> = all.iter().map(|face| face[0].x.round()).collect();
            places.sort_by(f64::total_cmp);
            places.dedup();
            places
        };
        assert_eq!([looking(-1.0), looking(1.0)], expected, "{outer} {inner} {operation}");
    }
}

#[test]
fn a_flipped_box_is_a_room() {
    let nodes = csg("Room", "8, 4, 4", "4, 2, 2", "flip_faces = true")
        + &node("Player", "Marker3D", "position = Vector3(1.5, 0, 1.5)");
    let level = level_of(&scene_3d("", &nodes), &["cell_size: 1"]).unwrap();
    assert_eq!((level.grid.walkable(), level.floors.len(), &level.starts[..]), (32, 0, &[[2.0, 2.0]][..]));
}

#[test]
fn a_selected_node_may_not_lie_far_below_the_floor() {
    for name in ["Player", "Guard", "Exit"] {
        let at = |y: f64| {
            let nodes = floor() + &node(name, "Marker3D", &format!("position = Vector3(1, {y}, 1)"));
            level_of(&scene_3d("", &nodes), &[]).err().map(|refusal| refusal.message)
        };
        assert_eq!([at(-0.9), at(3.0), at(-2.2)], [None, None, Some(format!("`{name}` is 2.2 m below the floor"))]);
    }
}

#[test]
fn a_room_that_is_named_like_a_guard_keeps_its_walls_and_a_turret_has_none() {
    let read = |folder: &str, solid: &str, size: &str| {
        let nodes = floor()
            + &node(folder, "Node3D", "position = Vector3(4, 0, 2)")
            + &csg(&format!("{folder}/{solid}"), size, "0, 1.5, 0", "");
        let level = level_of(&scene_3d("", &nodes), &["cell_size: 1", "godot: {height: [-1, 1]}"]).unwrap();
        (level.guards.len(), 32 - level.grid.walkable())
    };
    assert_eq!(read("Security", "CSGBox3D", "2, 3, 2"), (0, 4));
    assert_eq!(read("Guard", "Wall", "2, 3, 2"), (0, 4));
    assert_eq!(read("Guard", "CSGBox3D", "6, 3, 2"), (0, 12));
    assert_eq!(read("Turret", "CSGBox3D", "2, 3, 2"), (1, 0));
}

#[test]
fn a_disabled_body_does_not_block_unless_it_asks_to_but_csg_does() {
    let count = |inner: &str| faces("", &(node("A", "Node", "process_mode = 4") + inner)).len();
    let bodies = ["", "disable_mode = 1", "process_mode = 3"].map(|properties| count(&cube("A/B", properties)));
    assert_eq!((bodies, count(&csg("A/B", "1, 1, 1", "0, 0, 0", ""))), ([0, 12, 12], 12));
}
