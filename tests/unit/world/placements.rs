//! What a level says of single guards: their own values, their facings, and where in their laps they start.

use crate::brain::{Change, Changes, Kind, Profile};
use crate::tests::world::scene::{Pose, Scene, assert_near, distance, stand_still};
use crate::world::Placement;

/// Blind guards that each pace 12 m of a row, with no waits. A lap at 1.5 m/s takes about 16 s.
fn pacing(seed: u64, changes: &[fn(&mut Placement)]) -> Vec<Vec<Pose>> {
    let mut scene = Scene { seed, ..Scene::open(20, 12, [19.0, 0.0]).blind().set("patrol.wait", 0.0) };
    for (change, row) in changes.iter().zip([2.0, 5.0, 8.0]) {
        let mut guard = Placement::new(vec![[2.0, row], [14.0, row]]);
        change(&mut guard);
        scene = scene.guard(guard);
    }
    scene.play(stand_still).guards
}

fn own(changes: &[(&str, Change)]) -> Changes {
    Changes(changes.iter().map(|(key, change)| ((*key).to_owned(), change.clone())).collect())
}

#[test]
fn a_guards_own_values_apply_to_it_alone() {
    let guards = pacing(
        0,
        &[
            |guard| guard.set = own(&[("move.patrol_speed", Change::Times(2.0))]),
            |guard| guard.set = own(&[("move.patrol_speed", Change::Value(1.0))]),
            |_| (),
        ],
    );
    for (poses, stride) in guards.iter().zip([0.3, 0.1, 0.15]) {
        assert_near(poses.windows(2).map(|pair| distance(pair[0].at, pair[1].at)).fold(0.0, f32::max), stride);
    }
}

#[test]
fn a_level_comes_first_then_the_kind_and_then_the_guard() {
    let mut profile = Profile::default();
    profile.kinds.push(Kind::new("dog"));
    profile.set("kinds.dog.hearing.radius.times", 2.0).unwrap();
    profile.set("levels.yard.hearing.radius", 5.0).unwrap();
    let keen = own(&[("hearing.radius", Change::Times(1.5))]);
    let heard = |level| profile.on_level(level).of_guard(Some("dog"), &keen).hearing.radius;
    assert_eq!([heard("yard"), heard("hall")], [15.0, 18.0]);
}

#[test]
fn the_other_radii_give_way_to_a_guards_own() {
    let radii = |radius| {
        let sight = Profile::default().of_guard(None, &own(&[("sight.detection_radius", Change::Value(radius))])).sight;
        [sight.chase_radius, sight.detection_radius, sight.lose_interest_radius]
    };
    assert_eq!([3.0, 12.0, 20.0].map(radii), [[3.0, 3.0, 16.0], [7.0, 12.0, 16.0], [7.0, 20.0, 20.0]]);
}

#[test]
fn a_guard_looks_the_way_of_each_stop_and_keeps_its_heading_where_there_is_none() {
    let mut guard = Placement::new(vec![[2.0, 2.0], [8.0, 2.0], [8.0, 8.0]]);
    guard.facings = vec![Some(180.0), Some(-90.0), None];
    let poses =
        &Scene::open(12, 12, [0.0, 11.0]).blind().set("patrol.wait", 2.0).guard(guard).play(stand_still).guards[0];
    // It halts 0.5 m short of the second stop, and so walks to the third at atan(6 / 0.5), which is 85.2 degrees.
    for (stop, facing) in [([2.0, 2.0], 180.0), ([8.0, 2.0], -90.0), ([8.0, 8.0], 85.2)] {
        // 1.5 s into a wait, it has had time to turn right round.
        let wait = poses.chunk_by(|one, next| one.at == next.at).filter(|wait| wait.len() >= 19);
        let pose = &wait.into_iter().find(|wait| distance(wait[0].at, stop) < 0.6).unwrap()[15];
        assert!(((pose.facing - facing + 180.0).rem_euclid(360.0) - 180.0).abs() < 3.0, "{pose:?}");
    }
}

#[test]
fn guards_in_step_stay_abreast_wherever_an_episode_finds_them() {
    let in_step: fn(&mut Placement) = |guard| guard.sync = Some("pair".into());
    let mut starts = Vec::new();
    for seed in 0..8 {
        let guards = pacing(seed, &[in_step, in_step, |_| ()]);
        assert!(guards[0].iter().zip(&guards[1]).all(|(one, other)| (one.at[0] - other.at[0]).abs() < 1e-3));
        assert_ne!(guards[0][0].at[0], guards[2][0].at[0]);
        starts.push(guards[0][0].at[0]);
    }
    assert!(starts.iter().any(|&start| (start - starts[0]).abs() > 3.0), "{starts:?}");
}

#[test]
fn half_a_lap_apart_two_guards_cross_in_the_middle() {
    let guards = pacing(
        3,
        &[
            |guard| guard.sync = Some("pair".into()),
            |guard| (guard.sync, guard.phase) = (Some("pair".into()), Some(0.5)),
        ],
    );
    // Each starts on a whole tick, in which it walks 0.15 m.
    assert!(guards[0].iter().zip(&guards[1]).all(|(one, other)| (one.at[0] + other.at[0] - 16.0).abs() < 0.31));
}

#[test]
fn a_phase_alone_starts_a_guard_at_the_same_place_in_every_episode() {
    for seed in 0..4 {
        // A quarter of a lap is half way out.
        let poses = &pacing(seed, &[|guard| guard.phase = Some(0.25)])[0];
        assert!((poses[0].at[0] - 8.0).abs() < 0.7 && poses[1].at[0] > poses[0].at[0], "{:?}", poses[0]);
    }
}
