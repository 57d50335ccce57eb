//! Blows, call-outs, takedowns and the occupancy search.

use crate::brain::Role;
use crate::tests::world::scene::{Scene, assert_near, distance, go, shipped, stand_still};
use crate::world::{Controls, Ending, Episode, Floor, Intruder, Pace, Placement, Point, Style};

/// The guard chases at step 36, and is in reach at step 88, 0.76 m off.
fn face_to_face() -> Scene {
    Scene::open(30, 1, [5.0, 0.0]).post([0.0, 0.0], 0.0)
}

#[test]
fn blows_land_after_each_wind_up_until_health_runs_out() {
    let take = face_to_face().set("attack.wind_up", 0.5).set("attack.damage", 40.0).play(stand_still);
    // Half a second of wind-up, and then a second of cooldown before each further one: steps 118, 208 and 298.
    assert_eq!([19, 20, 34, 35, 49, 50].map(|tick| take.health[tick]), [100.0, 60.0, 60.0, 20.0, 20.0, 0.0]);
    assert_eq!((take.outcome.ending, take.outcome.ticks), (Ending::Caught, 50));
}

#[test]
fn leaving_the_range_during_the_wind_up_spoils_the_blow() {
    let take = face_to_face().set("attack.wind_up", 0.5).play(go([29.0, 0.0], Pace::Run, 1.7));
    // It starts step 103 in range, and step 104 out of it, at 0.835 m.
    assert_eq!(take.changes(0)[2..4], [(15, "attack"), (18, "chase")]);
    assert_eq!((take.outcome.ending, take.health.last()), (Ending::Getaway, Some(&100.0)));
}

fn with_a_colleague_at(column: f32) -> Scene {
    let scene = face_to_face().post([column, 0.0], 0.0).set("move.chase_speed", 0.0);
    scene.set("call_out.radius", 20.0).set("call_out.delay", 0.8)
}

#[test]
fn a_call_out_sends_those_who_hear_it_to_the_last_known_position() {
    let take = with_a_colleague_at(20.5).play(stand_still);
    // Called at step 36 from 0.6 m, through at 84, and acted on in the next. It turns for 41 steps, and by step 192
    // has walked for 66.
    assert_eq!(take.changes(1)[0], (15, "suspicious"));
    assert_near(take.guards[1][32].at[0], 20.5 - 66.0 * 0.025);
    assert_eq!(take.outcome.ending, Ending::Timeout);
    assert_eq!(take.changes(1)[1].1, "chase");

    assert_eq!(with_a_colleague_at(20.7).play(stand_still).changes(1), []);
}

#[test]
fn a_call_out_passes_a_wall_but_not_to_another_floor() {
    let mut scene = with_a_colleague_at(12.0);
    scene.level.grid = crate::world::Grid::from_drawing(&format!("..........#{}", ".".repeat(19))).unwrap();
    scene.level.goals = vec![[9.0, 0.0]];
    assert_eq!(scene.play(stand_still).changes(1)[0], (15, "suspicious"));
    scene.level.floors = vec![Floor { name: "upstairs".into(), from: [11.0, 0.0], to: [29.0, 0.0] }];
    assert_eq!(scene.play(stand_still).changes(1), []);
}

#[test]
fn a_call_out_can_lose_the_episode_instead() {
    let mut scene = with_a_colleague_at(25.0);
    scene.profile.set_choice("call_out.effect", "catch").unwrap();
    let outcome = scene.play(stand_still).outcome;
    assert_eq!((outcome.ending, outcome.ticks), (Ending::Caught, 14));
}

/// Crouches towards a point, and takes down the first guard as soon as it can.
fn creep_to(point: Point) -> impl FnMut(&mut Controls) + Send {
    move |controls| {
        controls.set_pace(Pace::Crouch);
        if !controls.take_down(0) && controls.at()[0] < point[0] {
            controls.go_to(point).unwrap();
        }
    }
}

#[test]
fn a_guard_taken_down_from_behind_stops_thinking_and_turning() {
    let scene = Scene::open(30, 1, [0.0, 0.0]).post([5.0, 0.0], 0.0).set("patrol.sweep", 60.0);
    let take = scene.play(creep_to([29.0, 0.0]));
    // 3.5 m at 0.12 m a tick is 30 ticks. It strikes in the next, and stands for ten.
    assert_eq!(take.changes(0), [(31, "down")]);
    assert_eq!([30, 40].map(|tick| take.intruder[tick]), [take.intruder[30]; 2]);
    assert_near(take.intruder[41][0], 3.72);
    let fallen = &take.guards[0][31];
    assert!(
        take.guards[0][31..]
            .iter()
            .all(|pose| (pose.facing, pose.sees, pose.role) == (fallen.facing, false, Role::Calm))
    );
    assert_eq!(take.outcome.ending, Ending::Ghost);
}

#[test]
fn a_takedown_needs_the_guards_back_and_an_open_arc() {
    let is_downed = |facing, arc| {
        let scene = Scene::open(30, 1, [3.8, 0.0]).post([5.0, 0.0], facing).set("takedown.arc", arc);
        scene.play(creep_to([3.8, 0.0])).guards[0][1].state == "down"
    };
    assert_eq!([is_downed(74.0, 150.0), is_downed(76.0, 150.0), is_downed(0.0, 0.0)], [true, false, false]);
}

#[test]
fn a_body_in_view_draws_a_guard_over_once() {
    let scene = Scene::new("\"\"\"\"............\n#.##############\n#...............", [3.0, 0.0], [15.0, 2.0]);
    let take =
        scene.post([4.0, 0.0], 0.0).post([13.0, 0.0], 180.0).set("sight.near_radius", 0.0).set("search.radius", 0.0);
    let take = take.play(creep_to([3.0, 0.0]));
    // 8.5 m to within arrive_radius takes 340 steps after the first, and the search 480 more.
    assert_eq!(take.changes(1)[..3], [(1, "suspicious"), (57, "search"), (137, "patrol")]);
    assert!(take.changes(1)[3..].iter().all(|change| change.1 != "suspicious"));
}

#[test]
fn a_follower_takes_over_the_round_of_a_fallen_leader() {
    let mut leader = Placement::new(vec![[1.0, 0.0], [9.0, 0.0]]);
    leader.name = Some("leader".into());
    let scene = Scene::open(30, 5, [5.0, 1.2]).guard(leader).guard(Placement::following("leader")).blind();
    let take = scene.set("takedown.arc", 360.0).play(creep_to([0.0, 0.0]));
    let fell = take.changes(0).last().unwrap().0;
    let waits_at = |column| {
        take.guards[1][fell..].iter().any(|pose| pose.state == "idle" && distance(pose.at, [column, 0.0]) <= 0.5)
    };
    assert!(waits_at(1.0) && waits_at(9.0));
}

#[test]
fn only_intruders_that_are_allowed_to_take_guards_down() {
    let scene = Scene::open(30, 1, [0.0, 0.0]).post([15.0, 0.0], 0.0).set("hearing.radius", 6.0);
    for style in [Style::Cautious, Style::Expert] {
        let ending = |takedowns| {
            let mut intruder = Intruder::new("test", style.clone());
            intruder.takedowns = takedowns;
            scene.with_setup(|setup| Episode::new(setup, &intruder, 1).run(&mut ())).ending
        };
        assert_eq!(ending(true), Ending::Ghost, "{style}");
        assert_ne!(ending(false), Ending::Ghost, "{style}");
    }
}

/// How many of a room's hiding places a guard finds, when the intruder is glimpsed and then runs to one.
fn found_by(method: &str) -> (usize, usize) {
    // A frame for each step shows even a search that succeeds at once.
    let mut scene = shipped("warehouse").set("search.duration", 20.0).set("hearing.radius", 0.0).at_rate(60);
    scene.profile.set_choice("search.method", method).unwrap();
    scene.profile.set_choice("awareness.model", "constant").unwrap();
    scene.level.guards.clear();
    scene.level.starts = vec![[21.0, 6.0]];
    scene.sim.time_limit = 25.0;
    let mut scene = scene.post([30.0, 6.0], 180.0).set("patrol.sweep", 0.0).set("awareness.decay", 0.0);
    let places = (0..20).flat_map(|row| (7..34).map(move |column| (column, row)));
    let places: Vec<_> =
        places.filter(|&(column, row)| scene.level.grid.at(column, row).is_walkable()).step_by(3).collect();
    let (mut found, mut searches) = (0, 0);
    for (seed, (column, row)) in (0..).zip(places) {
        scene.seed = seed;
        let take = scene.play(go([column as f32, row as f32], Pace::Run, 0.2));
        let mut poses = take.guards[0].iter().skip_while(|pose| pose.state != "search").peekable();
        searches += usize::from(poses.peek().is_some());
        found += usize::from(poses.take_while(|pose| pose.state != "patrol").any(|pose| pose.sees));
    }
    (found, searches)
}

#[test]
fn an_occupancy_search_finds_more_hiders_than_a_random_one_in_the_same_time() {
    let (by_occupancy, at_random) = (found_by("occupancy"), found_by("random"));
    println!("found {by_occupancy:?} by occupancy and {at_random:?} at random");
    assert_eq!(by_occupancy.1, at_random.1);
    assert!(by_occupancy.0 * 4 > at_random.0 * 5, "{by_occupancy:?} against {at_random:?}");
}

#[test]
fn an_occupancy_search_carries_on_when_the_belief_leaves_by_a_vent() {
    let mut scene = Scene::new(&"..........#..........\n".repeat(3), [7.0, 1.0], [20.0, 0.0]).post([0.0, 1.0], 0.0);
    scene.level.links.push(crate::world::Link::new([9.0, 1.0], [11.0, 1.0], 1.0));
    scene.level.links[0].who = crate::world::Who::Intruders;
    scene.profile.set_choice("search.method", "occupancy").unwrap();
    let take = scene.play(go([15.0, 1.0], Pace::Run, 0.6));
    let mut places: Vec<_> = take.guards[0].iter().filter(|pose| pose.state == "search").map(|pose| pose.at).collect();
    places.dedup();
    assert!(places.len() > 20, "{places:?}");
}

#[test]
fn a_guard_that_cannot_move_gives_up_on_a_call() {
    let mut scene = with_a_colleague_at(20.0).set("move.patrol_speed", 0.0).set("search.duration", 1.0);
    scene.level.grid = crate::world::Grid::from_drawing(&format!("......{}", "\"".repeat(24))).unwrap();
    let take = scene.play(go([10.0, 0.0], Pace::Run, 0.6));
    assert_eq!((take.changes(1)[0].1, take.guards[1].last().unwrap().role), ("suspicious", Role::Calm));
}

#[test]
fn a_body_starts_the_occupancy_map_at_any_tick_rate() {
    for rate in [10, 60] {
        let drawing = format!("{}..................", "\"".repeat(12));
        let mut scene = Scene::new(&drawing, [11.0, 0.0], [29.0, 0.0]).post([12.0, 0.0], 0.0).post([18.0, 0.0], 180.0);
        scene.profile.set_choice("search.method", "occupancy").unwrap();
        let scene = scene.set("sight.near_radius", 0.0).set("search.radius", 0.0).at_rate(rate);
        let take = scene.play(|controls: &mut Controls| {
            if !controls.take_down(0) {
                controls.go_to([0.0, 0.0]).unwrap();
            }
        });
        // A random search of no radius would stay by the body, but the belief spreads into the cover beyond it.
        assert!(take.guards[1].iter().any(|pose| pose.state == "search" && pose.at[0] < 11.0), "at {rate} a second");
    }
}
