//! Guards favour neither their left nor their right.

use crate::tests::world::scene::{Pose, Scene, go, stand_still};
use crate::world::{Pace, Placement};

/// Checks that something holds for about half of 100 seeds. Three standard deviations are 15.
#[track_caller]
fn assert_even(mut scene: Scene, holds: impl Fn(&Scene) -> bool) {
    let mut count = 0;
    for seed in 0..100 {
        scene.seed = seed;
        count += u32::from(holds(&scene));
    }
    assert!((35..=65).contains(&count), "{count} of 100");
}

/// Whether the first of some poses to look well off the horizontal looks down the drawing.
fn first_looks_down<'a>(poses: impl IntoIterator<Item = &'a Pose>) -> bool {
    poses.into_iter().map(|pose| pose.facing.to_radians().sin()).find(|down| down.abs() > 0.2).unwrap() > 0.0
}

#[test]
fn an_about_turn_goes_either_way() {
    let scene = Scene::open(20, 1, [5.0, 0.0]).post([10.0, 0.0], 0.0).set("hearing.radius", 8.0);
    assert_even(scene, |scene| first_looks_down(&scene.play(go([4.0, 0.0], Pace::Run, 0.0)).guards[0]));
}

#[test]
fn a_sweep_starts_to_either_side() {
    let scene = Scene::open(30, 3, [29.0, 0.0]).guard(Placement::new(vec![[1.0, 1.0], [7.0, 1.0]]));
    assert_even(scene.set("patrol.sweep", 90.0), |scene| {
        let take = scene.play(stand_still);
        let at_the_right = |&&(tick, state): &&(usize, &str)| state == "idle" && take.guards[0][tick].at[0] > 4.0;
        first_looks_down(&take.guards[0][take.changes(0).iter().find(at_the_right).unwrap().0..])
    });
}

#[test]
fn a_searcher_glances_to_either_side_first() {
    let scene = Scene::new(&format!("......{}", "\"".repeat(30)), [5.0, 0.0], [35.0, 0.0]).post([0.0, 0.0], 0.0);
    assert_even(scene, |scene| {
        let take = scene.play(go([30.0, 0.0], Pace::Run, 0.6));
        first_looks_down(take.guards[0].iter().filter(|pose| pose.state == "search"))
    });
}

#[test]
fn either_of_two_equal_routes_is_taken() {
    let scene = Scene::new(".........#..\n...###...#..\n.........#..", [10.0, 0.0], [11.0, 2.0]);
    let scene = scene.guard(Placement::new(vec![[0.0, 1.0], [8.0, 1.0]])).set("move.arrive_radius", 0.001);
    assert_even(scene, |scene| {
        let take = scene.play(stand_still);
        let going_right = |pose: &&Pose| (pose.at[0] - 4.0).abs() < 0.5 && pose.facing.abs() < 90.0;
        take.guards[0].iter().find(going_right).unwrap().at[1] > 1.0
    });
}

#[test]
fn coverage_is_the_same_on_a_mirrored_level() {
    let rows =
        ["..............", "..##......#...", "..##..#...#...", "......#.......", "..............", "....###.....#."];
    let coverage = |mirrored: bool| {
        let row = |row: &str| if mirrored { row.chars().rev().collect() } else { row.to_owned() };
        let point = |column: f32, row: f32| [if mirrored { 13.0 - column } else { column }, row];
        let scene = Scene::new(&rows.map(row).join("\n"), point(0.0, 0.0), point(13.0, 0.0));
        let scene = scene.guard(Placement::new(vec![point(1.0, 4.0), point(8.0, 4.0)])).post(point(12.0, 1.0), 90.0);
        let scene = scene.set("sight.fov", 40.0).set("sight.chase_radius", 4.0).set("sight.detection_radius", 4.3);
        scene.set("patrol.sweep", 100.0).with_setup(|setup| setup.coverage())
    };
    assert!((0.2..0.9).contains(&coverage(false)));
    assert_eq!(coverage(false), coverage(true));
}
