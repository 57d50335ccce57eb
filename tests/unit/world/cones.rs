//! Several cones. In these scenes a sighting in the main cone fills the meter by 0.15 in a tick.

use crate::brain::{Brain, Cone, Profile, Sighting};
use crate::tests::world::scene::{Scene, assert_near, stand_still};
use crate::world::{Ending, Intruder, Point, Style};

fn cone(fov: f64, radius: f64, gain: f64, offset: f64) -> Cone {
    Cone { fov, radius, gain, offset, ..Cone::new(format!("at {offset}")) }
}

/// The meter after one tick of a guard that stands at `[10, 10]` and faces right, so that its right is down.
fn first_tick(cones: &[Cone], intruder: Point) -> f32 {
    let mut scene = Scene::open(30, 21, intruder).post([10.0, 10.0], 0.0);
    scene.profile.sight.cones = cones.to_vec();
    scene.play(stand_still).guards[0][1].awareness
}

#[test]
fn a_wide_short_cone_sees_beside_the_guard_at_its_own_gain() {
    let side = [cone(220.0, 4.0, 0.4, 0.0)];
    assert_near(first_tick(&[], [10.0, 13.0]), 0.0);
    assert_near(first_tick(&side, [10.0, 13.0]), 0.06);
    // Too far, and then 135 degrees round.
    assert_near(first_tick(&side, [10.0, 15.0]), 0.0);
    assert_near(first_tick(&side, [8.0, 12.0]), 0.0);
}

#[test]
fn a_far_cone_sees_beyond_the_main_one() {
    assert_near(first_tick(&[cone(20.0, 18.0, 1.0, 0.0)], [27.0, 10.0]), 0.15);
    // 13 degrees off its middle.
    assert_near(first_tick(&[cone(20.0, 18.0, 1.0, 0.0)], [23.0, 13.0]), 0.0);
}

#[test]
fn the_strongest_sighting_counts_and_they_do_not_add() {
    assert_near(first_tick(&[cone(220.0, 4.0, 0.4, 0.0)], [13.0, 10.0]), 0.15);
    assert_near(first_tick(&[cone(220.0, 4.0, 0.4, 0.0), cone(90.0, 4.0, 1.6, 10.0)], [13.0, 10.0]), 0.24);
}

#[test]
fn an_offset_turns_a_cone_to_the_right_and_across_straight_behind() {
    let seen = |offset, at| first_tick(&[cone(60.0, 9.0, 1.0, offset)], at) > 0.0;
    assert_eq!([seen(90.0, [10.0, 18.0]), seen(90.0, [10.0, 2.0]), seen(-90.0, [10.0, 2.0])], [true, false, true]);
    // 169 degrees to the left is 21 from the middle of a cone at 170 to the right.
    assert!(seen(170.0, [5.0, 9.0]));
}

#[test]
fn the_rules_see_distance_and_bearing_as_shares_of_the_cone_that_holds_the_target() {
    let mut profile = Profile::default();
    let sighting = |distance, bearing| Sighting { distance, bearing, light: 1.0, speed: 2.0 };
    // Half way out, and half way to the edge, of a main cone of 90 degrees by 11 m.
    let in_main = Brain::new(&profile).alarm(&sighting(5.5, 22.5));
    profile.sight.cones = vec![cone(20.0, 30.0, 0.5, 100.0)];
    assert_near(Brain::new(&profile).alarm(&sighting(15.0, 105.0)), 0.5 * in_main);
}

#[test]
fn coverage_counts_every_cone() {
    let mut scene = Scene::open(21, 21, [0.0, 0.0]).post([10.0, 10.0], 0.0).blind();
    scene.profile.sight.cones = vec![cone(360.0, 2.1, 1.0, 0.0)];
    // The guard's own cell, four at 1 m, four at 1.41 m and four at 2 m.
    assert_near(scene.with_setup(|setup| setup.coverage()), 13.0 / 441.0);
}

/// A guard at the top of a room of nine rows looks up, out of it, and has a cone behind it.
fn watched_from_behind(radius: f64) -> Scene {
    let mut scene = Scene::open(25, 9, [0.0, 2.0]).post([12.0, 0.0], 270.0).set("awareness.gain", 50.0);
    scene.level.goals = vec![[24.0, 2.0]];
    scene.profile.sight.cones = vec![cone(120.0, radius, 1.0, 180.0)];
    scene
}

#[test]
fn a_sneak_goes_round_a_cone_that_a_rusher_runs_through() {
    let ghosts = |style: Style| {
        let intruder = Intruder::new("test", style);
        watched_from_behind(4.0)
            .with_setup(|setup| (0..40).filter(|&seed| setup.play(&intruder, seed).ending == Ending::Ghost).count())
    };
    assert!(
        ghosts(Style::Expert) >= 38 && ghosts(Style::Rusher) <= 20,
        "{} {}",
        ghosts(Style::Expert),
        ghosts(Style::Rusher)
    );
}

#[test]
fn the_solver_finds_no_way_once_a_cone_spans_the_room() {
    let found = |radius| watched_from_behind(radius).solved();
    assert_eq!([4.0, 12.0].map(found), [(true, true), (false, false)]);
}
