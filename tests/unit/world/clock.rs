//! What the tick rate must not decide.

use crate::tests::world::scene::{Scene, assert_near, distance, go, stand_still};
use crate::world::{Ending, Link, Pace, Patrol, Placement, Point};

const RATES: [u32; 6] = [1, 7, 10, 25, 60, 240];
const STEP: f64 = 1.0 / 60.0;

#[track_caller]
fn assert_within_steps(steps: f64, seconds: f64, expected: f64, rate: u32) {
    assert!((seconds - expected).abs() <= steps * STEP + 1e-6, "{seconds} s is not {expected} s, at {rate} a second");
}

fn face_to_face(rate: u32) -> Scene {
    Scene::open(20, 1, [6.0, 0.0]).post([0.0, 0.0], 0.0).at_rate(rate)
}

#[test]
fn a_warning_and_a_chase_last_as_long_at_any_tick_rate() {
    for rate in RATES {
        let scene = face_to_face(rate).set("awareness.gain", 0.78);
        let outcome = scene.play(stand_still).outcome;
        // From 0.3 to 0.9 is 0.769 s, in which the guard walks 1.154 m. The other 4.046 m to its reach take 0.963 s.
        assert_within_steps(1.0, scene.sim.seconds(outcome.warning_ticks.unwrap()), 0.769, rate);
        assert_within_steps(2.0, scene.sim.seconds(outcome.chase_ticks[0]), 0.963, rate);
    }
}

#[test]
fn a_warning_just_short_of_eight_ticks_is_not_rounded_up() {
    // At 0.013 a step the meter passes 0.3 in step 24 and 0.9 in step 70.
    let scene = face_to_face(10).set("awareness.gain", 0.78);
    assert_near(scene.sim.seconds(scene.play(stand_still).outcome.warning_ticks.unwrap()), 46.0 * STEP);
}

#[test]
fn a_catch_is_timed_at_the_fatal_blow_and_not_the_first_of_its_tick() {
    for rate in [1, 10, 60] {
        let scene = face_to_face(rate).set("attack.damage", 40.0).set("attack.cooldown", 0.1);
        // It chases from 0.6 m at step 36, and covers 4.6 m in 66 more. Two further blows come six steps apart.
        assert_near(scene.sim.seconds(scene.play(stand_still).outcome.length_ticks), 114.0 * STEP);
    }
}

#[test]
fn nothing_is_noticed_in_the_part_of_a_tick_after_the_last_goal() {
    let mut scene = Scene::new("....................", [16.0, 0.0], [14.0, 0.0]).post([2.0, 0.0], 0.0).at_rate(1);
    scene.profile.set_choice("awareness.model", "instant").unwrap();
    // The goal is reached at 14.5, and the cone ends at 13.
    let outcome = scene.play(go([10.0, 0.0], Pace::Run, 0.0)).outcome;
    assert_eq!((outcome.ending, outcome.noticed_at), (Ending::Ghost, None));
}

/// The mean seconds of the first guard's laps, timed by the ends of its waits near a point.
fn lap_time(mut scene: Scene, point: Point) -> f64 {
    scene.sim.time_limit = 600.0;
    let take = scene.blind().play(stand_still);
    let sets_off = |&(tick, state): &(usize, &str)| state == "patrol" && distance(take.guards[0][tick].at, point) < 1.0;
    let ticks: Vec<usize> = take.changes(0).into_iter().filter(sets_off).map(|change| change.0).collect();
    let laps = ticks.len() - 1;
    (ticks[laps] - ticks[0]) as f64 / laps as f64 * 600.0 / f64::from(take.outcome.ticks)
}

#[test]
fn a_lap_takes_as_long_at_any_tick_rate() {
    for rate in [7, 10, 25, 60] {
        let scene = Scene::open(20, 3, [19.0, 0.0]).guard(Placement::new(vec![[2.0, 1.0], [9.3, 1.0]])).at_rate(rate);
        // It stops 0.5 m short of each end, so a leg is 6.3 m, or 4.2 s, and a wait is 1.5 s.
        assert_within_steps(3.0, lap_time(scene, [2.0, 1.0]), 11.4, rate);
    }
}

#[test]
fn a_guard_does_not_wait_for_the_next_tick_to_cross_a_link() {
    for rate in [5, 10, 60] {
        let mut scene = Scene::new("......#......#..", [14.0, 0.0], [15.0, 0.0]).at_rate(rate);
        scene.level.links.push(Link::new([5.0, 0.0], [7.0, 0.0], 1.0));
        let scene = scene.guard(Placement::new(vec![[2.39, 0.0], [9.61, 0.0]]));
        // Each way has 2.11 m, or 85 steps, on either side of the link's 60, and then a wait of 90.
        assert_within_steps(1.0, lap_time(scene, [2.39, 0.0]), 640.0 * STEP, rate);
    }
}

#[test]
fn close_stops_with_no_wait_do_not_slow_a_patrol() {
    for rate in [5, 10, 60] {
        let mut placement = Placement::new((2..=120).map(|half| [half as f32 / 2.0, 2.0]).collect());
        (placement.patrol, placement.waits) = (Patrol::PingPong, Some(vec![0.0; 119]));
        let scene = Scene::new(&format!("{0}\n{1}\n{0}", ".".repeat(62), "#".repeat(62)), [0.0, 0.0], [61.0, 0.0]);
        let poses = &scene.guard(placement).blind().at_rate(rate).play(stand_still).guards[0];
        let walked: f32 = poses.windows(2).map(|pair| distance(pair[0].at, pair[1].at)).sum();
        // It turns round at most once in 30 s, which can hide one tick's walk.
        assert!((walked - 45.0).abs() < 0.05 + 1.5 / rate as f32, "{walked} m at {rate} a second");
    }
}

#[test]
fn a_narrow_cone_that_swings_over_the_target_between_ticks_sees_it() {
    for seed in 0..8 {
        let scene = Scene::open(20, 20, [15.0, 10.0]).post([10.0, 10.0], 7.0).set("sight.fov", 6.0);
        // The gaze moves by up to 4 degrees a step and 23 a tick, and passes the target twice a second.
        let scene = scene.set("patrol.sweep", 74.0).set("patrol.sweep_period", 1.0).set("awareness.decay", 0.0);
        let take = Scene { seed, ..scene }.play(stand_still);
        assert!(take.guards[0][12].awareness > 0.0, "seed {seed}");
    }
}

#[test]
fn a_fast_guard_that_passes_within_its_near_radius_between_ticks_sees_the_target() {
    for seed in 0..8 {
        let scene = Scene::open(40, 3, [20.0, 1.9]).guard(Placement::new(vec![[1.0, 1.0], [38.0, 1.0]])).blind();
        // The target is within 1 m for 0.87 m of the guard's way, and a tick is 6 m. A leg and a wait take 4.5 s.
        let scene = scene.set("sight.near_radius", 1.0).set("move.patrol_speed", 12.0).set("awareness.decay", 0.0);
        let take = Scene { seed, ..scene }.at_rate(2).play(stand_still);
        assert!(take.guards[0][10].awareness > 0.0, "seed {seed}");
    }
}

#[test]
fn guards_of_any_speed_play_at_any_tick_rate() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [0.0, 0.01, 60.0].map(|speed| (rate, speed))) {
        let scene = Scene::open(30, 9, [29.0, 0.0]).guard(Placement::new(vec![[1.0, 7.0], [9.0, 7.0], [9.0, 3.0]]));
        let mut scene = scene.post([2.0, 2.0], 90.0).set("move.patrol_speed", speed).at_rate(rate);
        scene.sim.time_limit = 5.0;
        let take = scene.play(stand_still);
        let stride = speed as f32 / rate as f32 + 1e-3;
        assert!(take.guards[0].windows(2).all(|pair| distance(pair[0].at, pair[1].at) <= stride), "{speed} at {rate}");
        assert_eq!(take.outcome.ending, Ending::Timeout);
    }
}
