//! What blocks, and where.

use super::{body, drafted, level_of, node, project, scene};
use crate::input::collision_faces;
use crate::tests::support::folder::Folder;

/// Markers in opposite corners of a map of 4 by 3 tiles.
const CORNERS: &str = "[node name='A' type='Marker2D' parent='.']\nposition = Vector2(16, 16)\n\
                       [node name='B' type='Marker2D' parent='.']\nposition = Vector2(112, 80)\n";

fn drawing(resources: &str, nodes: &str, lines: &[&str]) -> String {
    let lines = [lines, &["cells_per_tile: 1"]].concat();
    level_of(&scene(resources, &format!("{CORNERS}{nodes}")), &lines).unwrap().grid.drawing().trim().replace('\n', " ")
}

#[test]
fn layers_by_number_or_name_say_what_blocks_walking_and_sight() {
    let nodes = [
        body("Both", "StaticBody2D", [16, 48], "collision_layer = 3"),
        body("Low", "AnimatableBody2D", [48, 48], "collision_layer = 2"),
        body("High", "StaticBody2D", [80, 48], ""),
        body("Smoke", "Area2D", [112, 48], ""),
    ]
    .concat();
    let with = |settings: &str| {
        drawing("", &nodes, &[&format!("godot: {{blocks_walking: WATER, blocks_sight: [1]{settings}}}")])
    };
    assert_eq!([with(""), with(", areas_block_sight: true")], [".... #=\". ....", ".... #=\"\" ...."]);
}

#[test]
fn terrain_adds_to_what_the_layers_say_and_can_use_a_tiles_custom_data() {
    let level =
        drafted(&project(), "yard.tscn", &["godot: {blocks_walking: 1}", "terrain: {slow: {property: wet}}"]).unwrap();
    assert_eq!(level.grid.drawing().lines().nth(4), Some("#..~~..#.....#"));
}

#[test]
fn a_moving_body_blocks_only_if_nothing_moves_it() {
    let resources = "[ext_resource type='Script' path='res://missing.gd' id='script']\n";
    let nodes = [
        body("Crate", "RigidBody2D", [16, 48], ""),
        body("Cat", "CharacterBody2D", [48, 48], "script = ExtResource('script')"),
        body("Player", "CharacterBody2D", [80, 48], ""),
    ];
    assert_eq!(drawing(resources, &nodes.concat(), &[]), ".... #... ....");
}

#[test]
fn a_thin_wall_stays_closed_and_a_boundary_has_no_end() {
    let shapes = [
        ("SegmentShape2D", "a = Vector2(-25, -40)\nb = Vector2(-25, 40)", ".#.. .#.. .#.."),
        ("RectangleShape2D", "extents = Vector2(0.01, 40)", "..#. ..#. ..#."),
        ("WorldBoundaryShape2D", "normal = Vector2(-1, 0)\ndistance = -20.0", "...# ...# ...#"),
        ("ConcavePolygonShape2D", "segments = PackedVector2Array(-60, 0, 40, 0)", ".... #### ...."),
    ];
    for (class, properties, expected) in shapes {
        let resource = format!("[sub_resource type='{class}' id='thin']\n{properties}\n");
        let nodes = body("Wall", "StaticBody2D", [76, 48], "").replace("square", "thin");
        assert_eq!(drawing(&resource, &nodes, &[]), expected, "{class}");
    }
}

#[test]
fn cells_lie_where_godot_puts_them_in_every_layout_and_a_tile_can_be_a_scene() {
    // What `map_to_local(Vector2i(3, -5))` gives in Godot 4.6.3 for tiles of 32 by 16 pixels, by layout.
    let measured = [
        (1, 0, [[128, -32], [112, -32], [32, -32], [64, -48], [-16, -56], [144, -8]]),
        (1, 1, [[64, -64], [64, -72], [32, -32], [64, -48], [-16, -56], [144, -8]]),
        (3, 0, [[128, -52], [112, -52], [32, -52], [64, -76], [-16, -88], [144, -16]]),
        (3, 1, [[88, -64], [88, -72], [40, -32], [88, -48], [-32, -56], [208, -8]]),
    ];
    for (shape, axis, places) in measured {
        for (layout, [x, y]) in places.into_iter().enumerate() {
            let resources = format!(
                "[ext_resource type='PackedScene' path='res://guard.tscn' id='guard']\n\
                 [sub_resource type='TileSetScenesCollectionSource' id='scenes']\nscenes/1/scene = ExtResource('guard')\n\
                 [sub_resource type='TileSet' id='set']\ntile_shape = {shape}\ntile_layout = {layout}\n\
                 tile_offset_axis = {axis}\ntile_size = Vector2i(32, 16)\nsources/0 = SubResource('scenes')\n"
            );
            let nodes = body("Rock", "StaticBody2D", [-48, -112], "")
                + "[node name='Layer' type='TileMapLayer' parent='.']\ntile_set = SubResource('set')\n\
                   tile_map_data = PackedByteArray(0, 0, 3, 0, 251, 255, 0, 0, 0, 0, 0, 0, 1, 0)\n";
            let level =
                level_of(&scene(&resources, &nodes), &["godot: {tile_pixels: 4}", "cells_per_tile: 1"]).unwrap();
            // The rock's top left corner, at (-64, -128), is the map's.
            assert_eq!(
                level.guards[0].route,
                [[(x + 64) as f32 / 4.0 - 0.5, (y + 128) as f32 / 4.0 - 0.5]],
                "{shape} {axis} {layout}"
            );
        }
    }
}

#[test]
fn a_finely_divided_solid_keeps_all_its_faces() {
    let text = "[gd_scene format=3]\n[node name=\"Ring\" type=\"CSGTorus3D\"]\nuse_collision = true\n\
                sides = 128\nring_sides = 128\n";
    assert_eq!(collision_faces(&Folder::new().write("ring.tscn", text)).len(), 2 * 128 * 128);
}

#[test]
fn a_disabled_body_does_not_block() {
    let nodes = body("Off", "StaticBody2D", [16, 48], "process_mode = 4") + &body("On", "StaticBody2D", [48, 48], "");
    assert_eq!(drawing("", &nodes, &[]), ".... .#.. ....");
}

#[test]
fn a_control_places_what_is_in_it() {
    let nodes = [
        body("Rock", "StaticBody2D", [16, 16], ""),
        node(
            "A",
            "Control",
            "offset_left = 300.0\noffset_top = 100.0\noffset_right = 340.0\noffset_bottom = 160.0\n\
             rotation = 1.5707963\nscale = Vector2(2, 1)\npivot_offset = Vector2(10, 20)",
        ),
        node("A/Guard", "Marker2D", "position = Vector2(16, 0)"),
        node(
            "A/B",
            "ColorRect",
            "anchor_left = 0.5\nanchor_top = 0.5\nanchor_right = 0.5\nanchor_bottom = 0.5\noffset_left = -4.0\noffset_top = -6.0",
        ),
        node("A/B/Guard", "Marker2D", ""),
    ];
    let level = level_of(&scene("", &nodes.concat()), &["godot: {tile_pixels: 4}", "cells_per_tile: 1"]).unwrap();
    let pixels: Vec<_> = level.guards.iter().map(|guard| guard.route[0].map(|cells| 4.0 * (cells + 0.5))).collect();
    // Their global positions in Godot 4.6.3.
    assert_eq!(pixels, [[330.0, 132.0], [306.0, 132.0]]);
}
