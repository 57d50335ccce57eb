//! What `init` makes of a scene.

use super::{body, drafted, level_of, node, project, scene};
use crate::brain::Change;
use crate::input::load_level;
use crate::workflow::{MapSource, init};
use crate::world::Patrol;

#[test]
fn a_scene_gives_its_whole_level_with_no_editing() {
    let folder = project();
    let made =
        init(&folder.path("game"), MapSource::File { path: &folder.path("yard.tscn"), lines: &[] }, None).unwrap();
    let level = load_level(&made.level_path).unwrap().value;
    let rows = "##############\n#......#.....#\n#......#.....#\n#..==........#\n#..==..#.....#\n#......#.....#\n##############\n";
    assert_eq!((&*level.grid.drawing(), level.cell_pixels), (rows, Some(32.0)));
    assert_eq!(
        [&level.starts, &level.checkpoints, &level.goals, &level.doors[0].at],
        [&[[1.0, 5.0]], &[[5.0, 5.0]], &[[12.0, 5.0]], &[[7.0, 3.0]]]
    );

    let [walker, sentry] = &level.guards[..] else { panic!("expected two guards") };
    assert_eq!((&walker.route[..], walker.patrol), (&[[9.0, 1.0], [11.0, 1.0], [11.0, 5.0]][..], Patrol::Loop));
    assert_eq!((&walker.waits, &sentry.route[..], sentry.facing), (&Some(vec![1.0; 3]), &[[6.0, 1.0]][..], Some(90.0)));
    // 64 pixels a second in the scene, and the script's 48.
    assert_eq!(
        [walker, sentry].map(|guard| guard.set.get("move.patrol_speed").cloned()),
        [2.0, 1.5].map(|speed| Some(Change::Value(speed)))
    );
}

#[test]
fn windows_line_ends_a_byte_order_mark_and_a_moved_file_change_nothing() {
    let folder = project();
    let clean = drafted(&folder, "yard.tscn", &[]).unwrap();
    folder.write("yard.tscn", format!("\u{feff}{}", folder.read("yard.tscn").replace('\n', "\r\n")));
    folder.write("actors/새 guard/guard.tscn", folder.read("guard.tscn"));
    // Another scene now has the guard's old path.
    folder.write("guard.tscn", scene("", "").replace("format=3", "format=3 uid=\"uid://other\""));
    assert_eq!(drafted(&folder, "yard.tscn", &[]).unwrap(), clean);
}

#[test]
fn a_guard_walks_the_markers_that_it_names_or_holds_and_its_body_is_no_wall() {
    let resources = "[ext_resource type='PackedScene' path='res://guard.tscn' id='guard']\n";
    let marker = |name: &str, parent: &str, x: i32| {
        format!("[node name='{name}' type='Marker2D' parent='{parent}']\nposition = Vector2({x}, 48)\n")
    };
    for (route, parent) in [("NodePath('../Stops')", "Stops"), ("[NodePath('../A'), null, NodePath('%B')]", ".")] {
        let nodes = [
            body("Rock", "StaticBody2D", [16, 16], ""),
            "[node name='Stops' type='Node' parent='.']\n".into(),
            marker("A", parent, 112),
            marker("B", parent, 176) + "unique_name_in_owner = true\n",
            format!(
                "[node name='Al' parent='.' instance=ExtResource('guard')]\nposition = Vector2(48, 48)\nwaypoints = {route}\n"
            ),
        ];
        let level = level_of(&scene(resources, &nodes.concat()), &[]).unwrap();
        assert_eq!(level.grid.drawing(), "#.....\n......\n");
        assert_eq!(level.guards[0].route, [[1.0, 1.0], [3.0, 1.0], [5.0, 1.0]], "{route}");
    }
}

#[test]
fn what_is_only_named_after_a_guard_or_a_goal_is_neither_and_a_guard_keeps_to_the_path_that_it_is_under() {
    let path = |name: &str, [x, y]: [i32; 2]| {
        let curve = format!(
            "[sub_resource type='Curve2D' id='{name}']\n_data = {{'points': PackedVector2Array(0, 0, 0, 0, 48, 48, 0, 0, 0, 0, {x}, {y})}}\n"
        );
        let nodes = format!(
            "[node name='{name}' type='Path2D' parent='Enemies']\ncurve = SubResource('{name}')\n\
             [node name='Follow' type='PathFollow2D' parent='Enemies/{name}']\nposition = Vector2(48, 48)\n\
             [node name='Guard' type='CharacterBody2D' parent='Enemies/{name}/Follow']\n"
        );
        (curve, nodes)
    };
    let (first, second, script) = (path("A", [144, 48]), path("B", [48, 112]), "script = ExtResource('script')\n");
    let resources = format!("[ext_resource type='Script' path='res://thing.gd' id='script']\n{}{}", first.0, second.0);
    let nodes = [
        body("SecurityDesk", "StaticBody2D", [16, 16], script),
        body("EndWall", "StaticBody2D", [48, 16], ""),
        format!("[node name='Enemies' type='Node2D' parent='.']\n{script}{}{}", first.1, second.1),
    ];
    let level = level_of(&scene(&resources, &nodes.concat()), &[]).unwrap();
    let routes: Vec<_> = level.guards.iter().map(|guard| &guard.route[..]).collect();
    assert_eq!((routes, level.goals.len()), (vec![&[[1.0, 1.0], [4.0, 1.0]][..], &[[1.0, 1.0], [1.0, 3.0]]], 0));
}

#[test]
fn an_exported_guard_patrols_as_its_node_says() {
    let resources = "[ext_resource type='Script' path='res://guards/guardtune_guard_body_2d.gd' id='guard']\n\
         [sub_resource type='Curve2D' id='line']\n\
         _data = {'points': PackedVector2Array(0, 0, 0, 0, 48, 48, 0, 0, 0, 0, 144, 48, 0, 0, 0, 0, 144, 112)}\n\
         [sub_resource type='Resource' id='first']\nwait = 0.0\n\
         [sub_resource type='Resource' id='last']\npoint = 2\nhas_facing = true\nfacing = -90.0\n";
    let guard = |name: &str, more: &str| {
        format!("[node name='{name}' type='CharacterBody2D' parent='.']\nscript = ExtResource('guard')\n{more}\n")
    };
    let stops = "stops = Array[Resource]([SubResource('first'), null, SubResource('last')])";
    let nodes = [
        body("Wall", "StaticBody2D", [16, 16], ""),
        body("Fence", "StaticBody2D", [240, 176], "collision_layer = 2"),
        "[node name='Line' type='Path2D' parent='.']\ncurve = SubResource('line')\n".into(),
        guard("A", &format!("path = NodePath('../Line')\npatrol = 1\n{stops}")),
        guard("B", "path = NodePath('../Line')"),
        guard("C", "position = Vector2(80, 144)\nrotation = 3.1415927"),
        body("Player", "CharacterBody2D", [208, 48], "collision_mask = 3"),
    ];
    let level = level_of(&scene(resources, &nodes.concat()), &[]).unwrap();
    let [looping, plain, post] = &level.guards[..] else { panic!("expected three guards") };
    let waits = [0, 1, 2].map(|stop| looping.wait_at(stop));
    assert_eq!((looping.patrol, waits), (Patrol::Loop, [Some(0.0), None, None]));
    assert_eq!(looping.facings, [None, None, Some(-90.0)]);
    assert_eq!((plain.patrol, &plain.waits, plain.facing), (Patrol::PingPong, &None, None));
    assert_eq!((post.route.len(), post.facing.map(f32::abs)), (1, Some(180.0)));
    // Only layer 1 is in its sight mask.
    assert_eq!(level.grid.drawing().matches('=').count(), 1);
}

#[test]
fn a_scene_with_paths_and_no_guards_gets_a_guard_on_each() {
    let curve = "[sub_resource type='Curve2D' id='line']\n\
         _data = {'points': PackedVector2Array(0, 0, 0, 0, 48, 48, 0, 0, 0, 0, 144, 48, 0, 0, 0, 0, 144, 112)}\n";
    let walls = [("Wall", [16, 16]), ("Other", [240, 176])].map(|(name, at)| body(name, "StaticBody2D", at, ""));
    let path = "[node name='Round' type='Path2D' parent='.']\ncurve = SubResource('line')\n";
    let level = level_of(&scene(curve, &(walls.concat() + path)), &[]).unwrap();
    let [guard] = &level.guards[..] else { panic!("expected one guard") };
    assert_eq!((guard.route.len(), guard.patrol, &guard.waits), (3, Patrol::PingPong, &None));
}

#[test]
fn what_is_on_the_screen_is_no_actor_and_no_node_is_picked_twice() {
    let resources = "[ext_resource type='Script' path='res://player.gd' id='player']\n";
    let nodes = [
        body("Rock", "StaticBody2D", [16, 16], ""),
        body("Player", "CharacterBody2D", [48, 48], "script = ExtResource('player')"),
        node("Spare", "Node2D", ""),
        node("Spare/Player", "Marker2D", "position = Vector2(112, 48)"),
        node("HUD", "CanvasLayer", ""),
        node("HUD/Player", "Sprite2D", "position = Vector2(80, 16)"),
        node("HUD/Enemy", "Sprite2D", "position = Vector2(80, 48)"),
    ];
    let level = level_of(&scene(resources, &nodes.concat()), &[]).unwrap();
    assert_eq!((&level.starts[..], level.guards.len()), (&[[1.0, 1.0], [3.0, 1.0]][..], 0));
}

#[test]
fn a_level_that_is_kept_in_a_canvas_layer_is_still_read() {
    let nodes = node("Game", "CanvasLayer", "")
        + &body("Rock", "StaticBody2D", [16, 16], "")
            .replace("'.'", "'Game'")
            .replace("parent='Rock'", "parent='Game/Rock'")
        + &node("Game/Player", "Marker2D", "position = Vector2(48, 16)");
    let level = level_of(&scene("", &nodes), &[]).unwrap();
    assert_eq!((&*level.grid.drawing(), &level.starts[..]), ("#.\n", &[[1.0, 0.0]][..]));
}

#[test]
fn a_script_has_the_defaults_of_those_that_it_extends() {
    for head in ["extends \"res://ai/walker.gd\"", "extends 'ai/walker.gd'", "class_name Sentry extends Walker  # slow"]
    {
        let folder = project();
        folder.write("ai/base.gd", "extends \"res://sentry.gd\"\n@export var speed := 96.0\n");
        folder.write("ai/walker.gd", "@tool\nclass_name Walker\nextends \"base.gd\"\n");
        // The three extend one another in a ring, which Godot refuses and which must not hang.
        folder.write("sentry.gd", head);
        let nodes = body("Rock", "StaticBody2D", [16, 16], "")
            + &body("Guard", "CharacterBody2D", [48, 48], "script = ExtResource('1')");
        folder.write("a.tscn", scene("[ext_resource type='Script' path='res://sentry.gd' id='1']\n", &nodes));
        let level = drafted(&folder, "a.tscn", &[]).unwrap();
        assert_eq!(level.guards[0].set.get("move.patrol_speed"), Some(&Change::Value(3.0)), "{head}");
    }
}
