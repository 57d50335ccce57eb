//! Guards that nothing disturbs.

use crate::tests::world::scene::{Scene, Take, assert_near, distance, stand_still};
use crate::world::{Patrol, Placement, Point};

const ROUTE: [Point; 3] = [[1.0, 1.0], [7.0, 1.0], [7.0, 4.0]];

fn patrol(change: impl FnOnce(&mut Placement)) -> Scene {
    let mut placement = Placement::new(ROUTE.into());
    change(&mut placement);
    let mut scene = Scene::open(30, 30, [28.0, 28.0]).guard(placement).blind().set("move.arrive_radius", 0.001);
    scene.sim.time_limit = 60.0;
    scene
}

/// The points of the route at which the guard waited, from its first wait at point 0, with the ticks spent at each.
fn waits(take: &Take) -> Vec<(usize, usize)> {
    let changes = take.changes(0);
    let waits = changes.windows(2).filter(|pair| pair[0].1 == "idle").map(|pair| {
        let at = take.guards[0][pair[0].0].at;
        (ROUTE.iter().position(|&stop| distance(stop, at) < 0.01).unwrap(), pair[1].0 - pair[0].0)
    });
    waits.skip_while(|&(stop, _)| stop != 0).take(5).collect()
}

#[test]
fn a_loop_returns_from_the_last_point_to_the_first() {
    assert_eq!(waits(&patrol(|_| {}).play(stand_still)), [(0, 15), (1, 15), (2, 15), (0, 15), (1, 15)]);
}

#[test]
fn a_ping_pong_walks_back_without_stopping_twice_at_the_end() {
    let take = patrol(|placement| placement.patrol = Patrol::PingPong).play(stand_still);
    assert_eq!(waits(&take), [(0, 15), (1, 15), (2, 15), (1, 15), (0, 15)]);
}

#[test]
fn each_point_can_have_its_own_wait_and_zero_walks_straight_on() {
    let take = patrol(|placement| placement.waits = Some(vec![0.8, 0.0, 3.0])).play(stand_still);
    assert_eq!(waits(&take), [(0, 8), (2, 30), (0, 8), (2, 30), (0, 8)]);
}

#[test]
fn a_leg_takes_its_length_over_the_patrol_speed() {
    let take = patrol(|_| {}).at_rate(60).play(stand_still);
    let changes = take.changes(0);
    let mut legs: Vec<_> = changes.windows(2).filter(|pair| pair[0].1 == "patrol").map(|p| p[1].0 - p[0].0).collect();
    legs.sort_unstable();
    legs.dedup();
    // 3, 6 and 6.71 m at 0.025 m a step.
    // It walks to 2 mm inside the radius of 1 mm, which takes the first two a step more.
    assert_eq!(legs, [121, 241, 269]);
}

#[test]
fn a_post_stays_put_and_sweeps_half_the_angle_to_each_side() {
    let scene = Scene::open(30, 30, [28.0, 28.0]).post([3.0, 3.0], 90.0).set("patrol.sweep", 80.0);
    let take = scene.at_rate(60).play(stand_still);
    let facings = || take.guards[0].iter().map(|pose| pose.facing);
    assert_near(facings().fold(f32::MAX, f32::min), 50.0);
    assert_near(facings().fold(f32::MIN, f32::max), 130.0);
    assert_near(take.guards[0][7].facing, take.guards[0][247].facing.into());
    assert!(take.guards[0].iter().all(|pose| pose.at == [3.0, 3.0]));
}

#[test]
fn a_wanderer_visits_many_places_within_its_radius() {
    let scene = patrol(|placement| (placement.route, placement.patrol) = (vec![[10.0, 10.0]], Patrol::Wander));
    let take = scene.set("patrol.wander_radius", 4.0).play(stand_still);
    let mut places: Vec<_> = take.guards[0].iter().filter(|pose| pose.state == "idle").map(|pose| pose.at).collect();
    places.dedup();
    assert!(places.len() > 8);
    assert!(take.guards[0].iter().all(|pose| distance(pose.at, [10.0, 10.0]) <= 4.0));
}

#[test]
fn each_episode_finds_the_guard_somewhere_else_on_its_lap() {
    let start = |seed| Scene { seed, ..patrol(|_| {}) }.play(stand_still).guards[0][0].at;
    let starts: Vec<Point> = (0..40).map(start).collect();
    assert_eq!(starts[3], start(3));
    assert!(ROUTE.iter().all(|&stop| starts.iter().any(|&at| distance(stop, at) < 1.0)));
}

#[test]
fn a_post_that_naps_is_found_anywhere_in_its_routine() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let brain = "{states: [sweep, stand], transitions: [{from: sweep, if: time >= 10, to: stand}, {if: time >= 10, to: sweep}]}";
    std::fs::write(&file, format!("brain: {brain}")).unwrap();
    let profile = crate::input::load_profile(file.path()).unwrap().value;
    let starts_asleep = |&seed: &u64| {
        let scene = Scene { seed, profile: profile.clone(), ..Scene::open(30, 30, [28.0, 28.0]).post([3.0, 3.0], 0.0) };
        scene.play(stand_still).guards[0][0].state == "stand"
    };
    assert!((12..=28).contains(&(0..40).filter(starts_asleep).count()));
}
