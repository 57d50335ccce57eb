//! Cones, a guard's own values, doors, light and checkpoints, as they are typed.

use crate::brain::{Change, Cone};
use crate::input::{Overrides, level_yaml, load_profile, profile_yaml};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, HALL, level, profile};
use crate::world::{Door, Terrain};

const ALL: &str = "\
guards:
  - {route: [[1, 3], [3, 3]], facing: [Up, null], sync: yard, phase: 25%}
  - {route: [[7, 1]], set: {move: {patrol_speed: {times: 2}}, awareness.model: Instant, awareness.chase: 80%}}
doors: [{from: [4, 3], to: [4, 1], key: [2, 1]}]
light: {ambient: 20%, lamps: [{at: [6, 2], radius: 3}], zones: [{from: [3, 3], to: [1, 1], level: 0.5}]}
";

#[test]
fn doors_light_and_a_guards_own_keys_are_read_and_written() {
    let read = level(HALL.replace("goals:", "checkpoints: [[5, 1]], goals:") + ALL).unwrap().value;
    let [walker, post] = &read.guards[..] else { panic!("expected two guards") };
    assert_eq!(
        (&walker.facings[..], walker.sync.as_deref(), walker.phase),
        (&[Some(270.0), None][..], Some("yard"), Some(0.25))
    );
    let own = ["move.patrol_speed", "awareness.model", "awareness.chase"].map(|key| post.set.get(key).unwrap().clone());
    assert_eq!(own, [Change::Times(2.0), Change::Choice("instant".into()), Change::Value(0.8)]);
    assert_eq!(read.doors, [Door { at: vec![[4.0, 1.0], [4.0, 2.0], [4.0, 3.0]], key: Some([2.0, 1.0]), time: 1.0 }]);
    // The door is set in the pillar.
    assert_eq!(read.grid.at(4, 2), Terrain::Floor);
    assert_eq!((read.light.ambient, read.light.zones[0].from, read.light.lamps[0].level), (0.2, [1.0, 1.0], 1.0));
    assert_eq!(level(level_yaml(&read)).unwrap().value, read);
}

#[test]
fn a_mistake_in_one_of_them_is_pointed_at() {
    for (line, column, words) in [
        ("guards: [{route: [[1, 3]], set: {sight.fob: 3}}]", 45, "did you mean `sight.fov`"),
        ("guards: [{route: [[1, 3]], set: {sight.fov: 400}}]", 45, "cannot be 400"),
        ("guards: [{route: [[1, 3]], set: {sight.fov: {property: fov}}}]", 45, "selected from a map"),
        ("guards: [{route: [[1, 3], [2, 3]], facing: [up]}]", 10, "2 points, and a facing for 1"),
        ("guards: [{route: [[1, 3]], phase: 90}]", 35, "from 0 to 1"),
        ("doors: [{at: [4, 1]}]", 15, "even for one"),
        ("doors: [{at: [[40, 1]]}]", 9, "outside the map"),
        ("doors: [{from: [4, 1], to: [4, 3], key: [6, 1]}]", 0, "key cannot be fetched"),
        ("light: {zones: [{from: [50, 1], to: [60, 2], level: 1}]}", 17, "outside the map"),
    ] {
        let place = if column == 0 { "level.yaml:7:38".to_owned() } else { format!("level.yaml:8:{column}") };
        assert_points_at(&level(format!("{HALL}{line}")).unwrap_err(), &place, words);
    }
}

#[test]
fn lamps_in_a_fully_lit_level_get_a_warning() {
    let warnings = level(format!("{HALL}light: {{lamps: [{{at: [2, 2], radius: 3}}]}}")).unwrap().warnings;
    assert_points_at(&warnings[0], "level.yaml:8:17", "ambient");
}

#[test]
fn a_guards_own_values_are_checked_against_the_profile() {
    let folder = Folder::new();
    folder.write("level.yaml", format!("{HALL}guards: [{{route: [[1, 3]], set: {{sight.cones.side.gain: 2}}}}]"));
    assert_points_at(&folder.experiment("", &Overrides::default()).unwrap_err(), "level.yaml:8:57", "has no `fov`");
    folder.write("guard.yaml", "sight.cones.side: {fov: 200, radius: 3}");
    assert!(folder.experiment("genes: {sight.cones.*.radius: {min: 1, max: 5}}", &Overrides::default()).is_ok());
}

#[test]
fn cones_and_a_levels_values_are_read_nested_or_dotted_and_written_back() {
    let text = "\
sight: {cones: {side: {fov: 220, radius: 4, gain: 0.4}}}
kinds: {owl: {sight.cones.back: {fov: 60, radius: 2, offset: 180}, sight.cones.side.radius: {times: 2}}}
levels: {yard: {sight: {cones.side.radius: 5}, kinds.owl.hearing.radius: {times: 3}}}
";
    let read = profile(text).unwrap();
    let owl = read.on_level("yard").of_kind("owl").unwrap();
    let back = Cone { fov: 60.0, radius: 2.0, offset: 180.0, ..Cone::new("back") };
    assert_eq!((owl.sight.cones[0].radius, &owl.sight.cones[1], owl.hearing.radius), (10.0, &back, 18.0));
    assert_eq!(read.sight.open_cones().count(), 1);
    assert_eq!(profile(profile_yaml(&read)).unwrap(), read);
}

#[test]
fn a_cone_with_no_size_and_a_level_out_of_order_are_refused() {
    let misspelt = "sight.cones.side: {fov: 220, radius: 4}\nkinds: {owl: {sight.cones.sdie.gain: 2}}";
    assert_points_at(&profile(misspelt).unwrap_err(), "guard.yaml:2:38", "`sdie` has no `fov`");
    let short = profile("levels: {yard: {sight.detection_radius: 2}}").unwrap_err();
    assert_points_at(&short, "guard.yaml:1:41", "cannot chase what it cannot see");
}

#[test]
fn keys_that_can_change_nothing_get_a_warning_and_a_small_offset_gets_none() {
    let guards = "guards: [{route: [[1, 3], [3, 3]], facing: [up, down], waits: 0, sync: yrad}]";
    let warnings: Vec<_> =
        level(format!("{HALL}{guards}")).unwrap().warnings.into_iter().map(|it| it.message).collect();
    assert_eq!(warnings, ["no other guard has `sync: yrad`", "`facing` changes nothing, because guard 1 never waits"]);
    let warned = |offset| {
        let text = format!("sight.cones.side: {{fov: 90, radius: 3, offset: {offset}}}");
        load_profile(&Folder::new().write("guard.yaml", text)).unwrap().warnings.len()
    };
    assert_eq!([1.93, -2.0, 1.57].map(warned), [0, 0, 1]);
}
