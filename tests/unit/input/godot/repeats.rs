//! Small scenes that use one thing very many times.

use super::{body, drafted, instance_of, level_of, project, scene};
use crate::input::Diagnostic;
use crate::tests::input::assert_points_at;
use crate::world::Level;

/// The level of a scene with so many instances of `part.tscn`.
fn repeated(part: &str, count: usize) -> Result<Level, Diagnostic> {
    let folder = project();
    folder.write("part.tscn", part);
    folder.write("a.tscn", instance_of("part.tscn", count));
    drafted(&folder, "a.tscn", &[])
}

/// A property of 1 MiB, which nothing reads.
fn padding() -> String {
    format!("editor_description = '{}'\n", "x".repeat(1 << 20))
}

#[test]
fn a_large_node_or_resource_counts_towards_the_limit_each_time_it_is_used() {
    let curve = format!("[sub_resource type='Curve2D' id='long']\n{}", padding());
    let path = "[node name='Way' type='Path2D' parent='.']\ncurve = SubResource('long')\n";
    for (part, place) in [(scene("", &padding()), "part.tscn:4:1"), (scene(&curve, path), "part.tscn:2:1")] {
        assert!(repeated(&part, 250).is_ok());
        assert_points_at(&repeated(&part, 260).unwrap_err(), place, "limit of 256 MiB");
    }
}

#[test]
fn a_tile_set_cannot_multiply_one_source_without_end() {
    let sources: String = (0..100).map(|number| format!("sources/{number} = SubResource('atlas')\n")).collect();
    let atlas = format!("[sub_resource type='TileSetAtlasSource' id='atlas']\n{}", padding());
    let resources = format!("{atlas}[sub_resource type='TileSet' id='set']\n{sources}");
    let layer = "[node name='L' type='TileMapLayer' parent='.']\n\
                 tile_set = SubResource('set')\ntile_map_data = PackedByteArray()\n";
    assert_points_at(&level_of(&scene(&resources, layer), &[]).unwrap_err(), "a.tscn:2:1", "limit of 256 MiB");
}

#[test]
fn a_built_in_script_is_read_once_however_many_nodes_have_it() {
    let script = format!("[sub_resource type='GDScript' id='code']\nscript/source = '{}'\n", "pass\n".repeat(200_000));
    assert!(repeated(&scene(&script, "script = SubResource('code')\n"), 5000).is_ok());
}

#[test]
fn links_that_each_stand_for_a_whole_folder_are_held_to_a_limit() {
    // Each link is to 1,000 paths of 900 bytes.
    let stop = |number| format!("[node name='{number:0>894}' type='Node2D' parent='Stops']\n");
    let links: String = (0..100).map(|number| format!("metadata/a{number} = NodePath('../Stops')\n")).collect();
    let holder = |name| format!("[node name='{name}' type='Node2D' parent='.']\n{links}");
    let stops: String = (0..1000).map(stop).collect();
    let nodes = ["A", "B", "C"].map(holder).concat() + "[node name='Stops' type='Node' parent='.']\n" + &stops;
    assert_points_at(&level_of(&scene("", &nodes), &[]).unwrap_err(), "a.tscn:207:1", "properties of the nodes");
}

#[test]
fn a_unique_name_is_that_of_its_own_scene_and_not_of_an_instance_in_it() {
    let marker = |x: i32| {
        format!(
            "[node name='Post' type='Marker2D' parent='.']\nunique_name_in_owner = true\nposition = Vector2({x}, 48)\n"
        )
    };
    let folder = project();
    folder.write("part.tscn", scene("", &marker(112)));
    let guard = "[node name='Guard' type='CharacterBody2D' parent='.']\nposition = Vector2(48, 48)\n\
                 metadata/waypoints = NodePath('%Post')\n";
    let nodes = body("Rock", "StaticBody2D", [16, 16], "") + &marker(176) + guard;
    folder.write("a.tscn", instance_of("part.tscn", 1) + &nodes.replace('\'', "\""));
    // The instance lies on the corner of tile (0, 0), so the map begins a tile before that.
    assert_eq!(drafted(&folder, "a.tscn", &[]).unwrap().guards[0].route, [[2.0, 2.0], [6.0, 2.0]]);
}

#[test]
fn solids_with_no_size_cost_nothing_to_combine() {
    let boxes = |root: &str, child: &str| {
        let nodes: String = (0..250).map(|number| format!("[node name='N{number}' parent='.' {child}\n")).collect();
        let part = "[ext_resource type='PackedScene' path='res://part.tscn' id='1']";
        format!("[gd_scene format=3]\n{part}\n[node name='Root' type='CSGBox3D']\n{root}\n{nodes}").replace('\'', "\"")
    };
    let (folder, nothing) = (project(), "size = Vector3(0, 0, 0)");
    folder.write("part.tscn", boxes(nothing, &format!("type='CSGBox3D']\n{nothing}")));
    folder.write("a.tscn", boxes("use_collision = true\nsize = Vector3(4, 1, 4)", "instance=ExtResource('1')]"));
    assert_eq!(drafted(&folder, "a.tscn", &["cell_size: 1"]).unwrap().grid.walkable(), 16);
}
