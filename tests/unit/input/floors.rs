//! Floors above one another: drawn, and from a mesh, a glTF model or a 3D scene.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::brain::Change;
use crate::input::{Diagnostic, draft_level, level_yaml, load_level};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, level, seeded};
use crate::tests::support::mesh::{Scene, load};
use crate::tests::support::tiled::fixture;
use crate::tests::world::scene::{self, go};
use crate::workflow::{MapSource, init};
use crate::world::{Ending, Level, Pace};

fn drafted(path: &Path, lines: &[&str]) -> Result<Level, Diagnostic> {
    let lines: Vec<String> = lines.iter().map(|&line| line.into()).collect();
    draft_level(path, &lines).map(|draft| draft.value.level)
}

/// The house as a glTF model, after a change to its JSON.
fn model(change: impl FnOnce(&mut Value), lines: &[&str]) -> Result<Level, Diagnostic> {
    let mut document = serde_json::from_slice(&std::fs::read(fixture("house.gltf")).unwrap()).unwrap();
    change(&mut document);
    drafted(&Folder::new().write("house.gltf", document.to_string()), lines)
}

fn floor_of(level: &Level, point: [f32; 2]) -> usize {
    level.floors.iter().position(|floor| floor.holds(point)).unwrap()
}

#[test]
fn drawn_floors_are_kept_and_must_be_walled_apart() {
    let text = "grid: |\n  ...#...\nfloors: [{name: cellar, from: [0, 0], to: [2, 0]}, {from: [6, 0], to: [4, 0]}]\n\
                links: [{from: [2, 0], to: [4, 0], time: 1}]\nintruder: {starts: [[0, 0]], goals: [[6, 0]]}";
    let read = level(text).unwrap().value;
    assert_eq!(
        read.floors.iter().map(|floor| (&*floor.name, floor.from[0])).collect::<Vec<_>>(),
        [("cellar", 0.0), ("floor 2", 4.0)]
    );
    assert_eq!(level(level_yaml(&read)).unwrap().value, read);
    assert_points_at(
        &level(text.replace('#', "=")).unwrap_err(),
        "level.yaml:3:10",
        "is open to the rest of the map at [2, 0]",
    );
    assert_points_at(
        &level(text.replace("to: [4, 0]}]", "to: [2, 0]}]")).unwrap_err(),
        "level.yaml:3:52",
        "overlaps `cellar`",
    );
}

#[test]
fn a_house_is_the_same_from_its_scene_and_its_model_and_its_ramp_joins_its_floors() {
    let [house, same] = ["godot/house.tscn", "house.gltf"].map(|name| drafted(&fixture(name), &[]).unwrap());
    // The model has faces inside its solids, which the scene's CSG has merged away.
    let walked = |level: &Level| level.grid.drawing().replace('=', "#");
    assert_eq!((walked(&house), &house.links, &house.floors), (walked(&same), &same.links, &same.floors));
    for level in [&house, &same] {
        // Each floor is 16 by 12 cells of half a metre, with a wall all round.
        assert_eq!((level.floors.len(), level.grid.width(), level.grid.height()), (2, 36, 14));
        assert_eq!((&level.starts[..], &level.goals[..]), (&[[3.0, 10.0]][..], &[[21.0, 10.0]][..]));
        assert_eq!(level.guards[0].route, [[32.0, 7.0], [14.0, 10.0]]);
        assert_eq!(level.guards[0].set.get("move.patrol_speed"), Some(&Change::Value(1.2)));
    }
    // The ramp rises 3 m from x = 1 to 6, so half way up is at 3.5 m, in the first 2 m of z.
    let [link] = &house.links[..] else { panic!("{:?}", house.links) };
    assert!(
        (link.from[0] - 7.5).abs() <= 1.0 && link.to[0] - link.from[0] == 19.0 && link.from[1] <= 4.0 && !link.one_way,
        "{link:?}"
    );
}

#[test]
fn init_measures_a_way_that_leads_upstairs() {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(fixture("godot/house.tscn")).unwrap());
    let path = folder.write("house.tscn", text.split("[node name=\"Guard\"").next().unwrap());
    let made = init(&folder.path("game"), MapSource::File { path: &path, lines: &[] }, None).unwrap();
    // The way is about 15 m long, which calls for one guard and for 45 + 1.3 * 15 seconds, rounded up.
    assert_eq!((made.level.guards.len(), made.time_limit), (1, 90));
}

#[test]
fn a_typed_point_is_on_the_floor_at_its_height() {
    let folder = Folder::new();
    let load = |start: &str| {
        let rest = format!("cell_size: 0.5\nintruder: {{starts: [{start}], goals: {{name: Exit}}}}");
        load_level(&folder.write("level.yaml", format!("map: {}\n{rest}", json!(fixture("house.gltf")))))
            .map(|level| level.value.starts[0])
    };
    assert_eq!(["[4.25, 0.9, 4.25]", "[4.25, 3, 4.25]"].map(|start| load(start).unwrap()), [[9.0, 9.0], [27.0, 9.0]]);
    assert_points_at(
        &load("[4.25, 4.25]").unwrap_err(),
        "level.yaml:3:21",
        "as in `[4.25, 0.0, 4.25]` or `[4.25, 3.0, 4.25]`",
    );
}

#[test]
fn a_ledge_within_the_drop_gets_a_link_that_leads_only_down() {
    let deck = Scene::default().floor([0.0, 4.0], 0.0, [0.0, 4.0]).floor([0.0, 2.0], 2.5, [0.0, 4.0]);
    let with = |drop: f64| {
        let rest =
            format!("cell_size: 0.5\nobj: {{drop: {drop}}}\nintruder: {{starts: [[1, 2.5, 1]], goals: [[3, 0, 1]]}}");
        load(deck.text(), &rest).map(|level| level.value)
    };
    assert!(with(2.4).is_err());
    let level = with(2.5).unwrap();
    let [link] = &level.links[..] else { panic!("{:?}", level.links) };
    // Half a metre at 2.5 m/s, and a fall of 0.71 s.
    assert_eq!((floor_of(&level, link.from), floor_of(&level, link.to), link.one_way, link.time), (1, 0, true, 0.91));
}

#[test]
fn a_model_that_cannot_be_read_is_refused_by_name() {
    type Edit = fn(&mut Value);
    let cases: [(Edit, &str); 6] = [
        (|file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]), "KHR_draco_mesh_compression"),
        (|file| file["asset"]["version"] = "1.0".into(), "glTF 2"),
        (|file| file["nodes"][0]["children"] = json!([0]), "two parents"),
        (|file| file["accessors"][0]["count"] = 9.into(), "accessor 0 does not fit"),
        (|file| file["bufferViews"][0]["byteStride"] = 0.into(), "accessor 0 does not fit"),
        (|file| file["accessors"][0]["count"] = u64::MAX.into(), "more than the limit"),
    ];
    for (change, words) in cases {
        let refusal = model(change, &[]).unwrap_err().to_string();
        assert!(refusal.contains(words) && refusal.contains("house.gltf"), "{refusal}");
    }
    assert_eq!(model(|_| {}, &["gltf: {ignore: [up*]}"]).unwrap().floors, []);
}

#[test]
fn strips_and_primitives_with_no_faces_count_towards_the_limit_of_triangles() {
    // The strip has 10,000 corners, so 500 nodes show five million triangles.
    let strip = vec![json!({"attributes": {"POSITION": 0}, "mode": 5})];
    for (nodes, primitives) in [(500, strip), (4000, vec![json!({"attributes": {}}); 4000])] {
        let repeat = |file: &mut Value| {
            file["scenes"][0]["nodes"] = (0..nodes).collect();
            file["nodes"] = vec![json!({"mesh": 0}); nodes].into();
            file["meshes"][0]["primitives"] = primitives.into();
            file["accessors"] = json!([{"bufferView": 0, "componentType": 5121, "count": 10_000}]);
            file["bufferViews"] = json!([{"byteLength": 30_000}]);
            file["buffers"] = json!([{"uri": format!("data:;base64,{}", "AAAA".repeat(10_000))}]);
        };
        assert_eq!(model(repeat, &[]).unwrap_err().message, "the scene has more than about 2000000 triangles");
    }
}

#[test]
fn a_wide_mesh_makes_a_room_of_a_node_named_like_a_guard_unless_it_shows_what_the_guard_sees() {
    let guards = |name: &str| {
        let add = |file: &mut Value| {
            let count = file["nodes"].as_array().unwrap().len();
            file["scenes"][0]["nodes"].as_array_mut().unwrap().push(count.into());
            file["nodes"].as_array_mut().unwrap().extend([
                json!({"name": "Sentry", "translation": [4, 0, 5], "children": [count + 1]}),
                json!({"name": name, "children": [count + 2]}),
                json!({"name": "Cube", "mesh": 0, "scale": [6, 0.1, 0.1]}),
            ]);
        };
        model(add, &[]).unwrap().guards.len()
    };
    // The house has one guard of its own.
    assert_eq!([guards("Parts"), guards("VisionCone")], [1, 2]);
}

#[test]
fn a_thin_door_on_the_line_between_two_cells_opens_both() {
    let level = model(
        |file| {
            let count = file["nodes"].as_array().unwrap().len();
            let door = json!({"name": "Door", "mesh": 0, "translation": [3, 4, 4], "scale": [0.1, 2, 4]});
            file["nodes"].as_array_mut().unwrap().push(door);
            file["scenes"][0]["nodes"].as_array_mut().unwrap().push(count.into());
        },
        &[],
    );
    let level = level.unwrap();
    // It parts the top of the ramp from the exit, and is 4 m long.
    assert_eq!((level.goals.len(), level.doors[0].at.len()), (1, 2 * 8));
}

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GUARDTUNE_CORPUS").expect("GUARDTUNE_CORPUS names the corpus")).join(path)
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn godots_own_export_gives_the_level_of_its_scene_and_a_guard_chases_upstairs() {
    let [house, exported] = ["godot/probes/two_floors.tscn", "gltf/two-floors/two_floors.glb"]
        .map(|path| drafted(&corpus(path), &[]).unwrap());
    assert_eq!((house.grid.drawing(), &house.links, house.floors.len()), (exported.grid.drawing(), &exported.links, 2));
    assert_eq!(
        (&house.starts, &house.goals, &house.guards[0].route),
        (&exported.starts, &exported.goals, &exported.guards[0].route)
    );

    // The intruder runs up the stairs from in front of a guard that stands at their foot.
    let (stairs, goal) = (house.links[0].from, house.goals[0]);
    let mut chase = scene::Scene::new(".", [0.0; 2], [0.0; 2]);
    chase.level = Level { guards: Vec::new(), starts: vec![[stairs[0] - 4.0, stairs[1]]], ..house.clone() };
    let mut chase =
        chase.post([stairs[0] - 8.0, stairs[1]], 0.0).set("move.chase_speed", 5.5).set("awareness.gain", 10.0);
    chase.level.settle().unwrap();
    let take = chase.play(go(goal, Pace::Run, 0.0));
    assert_eq!((take.outcome.ending, floor_of(&house, take.guards[0].last().unwrap().at)), (Ending::Caught, 1));
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn real_models_give_levels_or_name_their_compression() {
    for path in ["stealth-example/stealth_example_world.glb", "landmass/playground.glb", "three-pathfinding/level.glb"]
    {
        assert!(drafted(&corpus("gltf").join(path), &[]).unwrap().grid.walkable() > 100, "{path}");
    }
    assert!(
        drafted(&corpus("gltf/three-pathfinding/tower-small.glb"), &[])
            .unwrap_err()
            .message
            .contains("EXT_meshopt_compression")
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_model_or_3d_scene_gives_a_level_or_a_fix(
        name in prop::sample::select(vec!["house.gltf", "godot/house.tscn"]),
        place in any::<prop::sample::Index>(),
        word in prop::sample::select(vec!["0", "-1", "7", "1e308", "-1e30", "1e-300", "4294967297", "null"]),
    ) {
        let text = std::fs::read_to_string(fixture(name)).unwrap();
        let numbers: Vec<&str> = text.split([' ', '\n', '(', ')', '[', ']', '}', ',']).filter(|word| word.parse::<f64>().is_ok()).collect();
        let old = place.get(&numbers);
        let at = old.as_ptr().addr() - text.as_ptr().addr();
        if let Err(refusal) = drafted(&Folder::new().write(name, [&text[..at], word, &text[at + old.len()..]].concat()), &[]) {
            prop_assert!(refusal.help.is_some() && refusal.origin.is_some(), "{refusal}");
        }
    }
}
