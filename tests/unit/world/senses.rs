//! What guards see and hear.

use crate::brain::Kind;
use crate::tests::world::scene::{Scene, assert_near, go, stand_still};
use crate::world::{Pace, Point};

fn is_seen(scene: Scene) -> bool {
    scene.play(stand_still).guards[0][1].sees
}

#[test]
fn the_cone_reaches_half_the_fov_to_each_side_and_as_far_as_the_detection_radius() {
    let seen_at = |at: Point| is_seen(Scene::open(20, 20, at).post([5.0, 10.0], 0.0));
    assert_eq!([[10.0, 14.9], [10.0, 5.1], [15.9, 10.0]].map(seen_at), [true; 3]);
    assert_eq!([[10.0, 15.1], [10.0, 4.9], [16.1, 10.0]].map(seen_at), [false; 3]);
}

#[test]
fn behind_a_guard_only_the_near_radius_sees() {
    let seen_at = |at: Point| is_seen(Scene::open(9, 9, at).post([4.0, 4.0], 90.0));
    assert_eq!([[4.0, 3.1], [4.0, 2.9], [4.0, 8.0]].map(seen_at), [true, false, true]);
}

#[test]
fn cover_hides_its_occupant_beyond_the_near_radius() {
    let scene = || Scene::new("..\"..", [2.0, 0.0], [4.0, 0.0]).post([0.0, 0.0], 0.0);
    assert!(!is_seen(scene()));
    assert!(is_seen(scene().set("sight.near_radius", 2.5)));
}

#[test]
fn radii_are_metres_whatever_the_cell_size() {
    let seen_with = |cell_size| {
        let mut scene = Scene::open(12, 1, [8.0, 0.0]).post([0.0, 0.0], 0.0);
        scene.level.cell_size = cell_size;
        is_seen(scene)
    };
    assert_eq!([1.3, 1.4].map(seen_with), [true, false]);
}

#[test]
fn shadow_dims_the_target() {
    let mut scene = Scene::new("........,,,,", [8.0, 0.0], [11.0, 0.0]).post([0.0, 0.0], 0.0);
    scene.profile.set_choice("awareness.model", "fuzzy").unwrap();
    scene.level.starts = vec![[8.0 - 2.2 / 60.0, 0.0]];
    // A step of walking brings it to 8 m, where fuzzylite gives an alarm of 0.054801 at a light of 0.2.
    let take = scene.at_rate(60).play(go([10.0, 0.0], Pace::Walk, 0.0));
    assert_near(take.guards[0][1].awareness * 600.0, 15.0 * 0.054801);
}

#[test]
fn hearing_reaches_the_radius_times_the_gaits_noise() {
    let is_heard = |gap: f32, pace| {
        let scene = Scene::open(20, 9, [gap, 4.0]).post([0.0, 4.0], 180.0).set("hearing.radius", 10.0);
        scene.play(go([gap, 5.0], pace, 0.0)).guards[0][1].awareness > 0.0
    };
    assert_eq!([is_heard(9.9, Pace::Run), is_heard(10.1, Pace::Run)], [true, false]);
    assert_eq!([is_heard(2.9, Pace::Walk), is_heard(3.1, Pace::Walk)], [true, false]);
    assert!(!is_heard(1.5, Pace::Crouch));
}

#[test]
fn sound_goes_round_walls_and_not_through_them() {
    // Two metres through the wall, and 2 x hypot(0.2, 4.2) + 1.6 = 10 m round its end.
    let is_heard = |radius| {
        let scene = Scene::new(".#.\n.#.\n.#.\n.#.\n.#.\n...", [2.0, 0.15], [0.0, 5.0]).post([0.0, 0.6], 270.0);
        scene.set("hearing.radius", radius).play(go([2.0, 2.0], Pace::Run, 0.0)).guards[0][1].awareness > 0.0
    };
    assert_eq!([9.9, 10.1].map(is_heard), [false, true]);
}

#[test]
fn a_guard_of_a_kind_uses_that_kinds_numbers() {
    let mut scene = Scene::open(20, 3, [14.0, 1.0]).post([0.0, 0.0], 0.0).post([0.0, 2.0], 0.0);
    scene.profile.kinds.push(Kind::new("sniper"));
    scene.level.guards[1].kind = Some("sniper".into());
    let take = scene.set("kinds.sniper.sight.detection_radius", 15.0).play(stand_still);
    assert_eq!([take.guards[0][1].sees, take.guards[1][1].sees], [false, true]);
}

#[test]
fn coverage_is_the_share_of_floor_that_patrols_see() {
    // Its own cell, one behind within the near radius, and eleven ahead.
    let scene = Scene::open(20, 1, [0.0, 0.0]).post([5.0, 0.0], 0.0);
    assert_near(scene.with_setup(|setup| setup.coverage()), 13.0 / 20.0);
}
