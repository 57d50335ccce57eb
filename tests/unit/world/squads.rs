//! Followers, separation, and wandering on a timer.

use crate::tests::world::scene::{Scene, Take, distance, stand_still};
use crate::world::{Patrol, Placement, Point};

fn squad(scene: Scene, route: Vec<Point>, followers: usize) -> Scene {
    let mut leader = Placement::new(route);
    leader.name = Some("leader".into());
    let mut scene = (0..followers).fold(scene.guard(leader), |scene, _| scene.guard(Placement::following("leader")));
    scene.sim.time_limit = 90.0;
    scene.blind()
}

fn gaps(take: &Take, first: usize, second: usize) -> impl Iterator<Item = f32> {
    take.guards[first].iter().zip(&take.guards[second]).map(|(first, second)| distance(first.at, second.at))
}

#[test]
fn a_follower_settles_where_cohesion_makes_up_what_alignment_lacks() {
    let lag = |alignment| {
        let scene = squad(Scene::open(200, 5, [0.0, 4.0]), vec![[0.0, 0.0], [199.0, 0.0]], 1);
        let take = scene.set("squad.alignment", alignment).set("patrol.wait", 0.0).play(stand_still);
        let mut gaps: Vec<f32> = gaps(&take, 0, 1).collect();
        gaps.sort_by(f32::total_cmp);
        gaps[gaps.len() / 2]
    };
    // Its place is a mark 1.5 to 2.1 m back, and it moves a stride ahead of that. With no alignment, a cohesion of 1
    // needs a further 1.5 m to give 1.5 m/s.
    assert!((1.5..1.8).contains(&lag(1.0)), "{}", lag(1.0));
    assert!((lag(0.0) - lag(1.0) - 1.5).abs() < 0.1);
}

#[test]
fn followers_keep_up_round_corners_and_keep_apart() {
    let drawing = format!("{0}{1}{0}", "....................\n".repeat(3), "...##############...\n".repeat(8));
    let route = vec![[1.0, 1.0], [18.0, 1.0], [18.0, 12.0], [1.0, 12.0]];
    let mut scene = squad(
        Scene::new(&format!("{drawing}####################\n...................."), [0.0, 15.0], [19.0, 15.0]),
        route,
        3,
    );
    let close_share = |scene: &Scene| {
        let take = scene.play(stand_still);
        assert!((1..4).all(|follower| gaps(&take, 0, follower).all(|gap| gap < 6.0)));
        gaps(&take, 1, 2).filter(|&gap| gap < 0.5).count() as f64 / 900.0
    };
    assert!(close_share(&scene) < 0.02);
    scene = scene.set("squad.separation", 0.0);
    assert!(close_share(&scene) > 0.8);
}

#[test]
fn a_follower_needs_a_leader_with_a_route() {
    let mut level =
        squad(Scene::open(9, 9, [0.0, 0.0]), vec![[4.0, 4.0]], 0).guard(Placement::following("leder")).level;
    let error = level.settle().unwrap_err();
    assert_eq!(error.message, "guard 2 follows `leder`, but no guard has that name");
    assert_eq!(error.help, "did you mean `leader`?");
}

fn two_on_one_line(height: usize, separation: f64) -> Take {
    let (row, beat) = ((height / 2) as f32, format!("{}#..\n", ".".repeat(20)).repeat(height));
    let there_and_back = |from, to| Placement::new(vec![[from, row], [to, row]]);
    let scene =
        Scene::new(&beat, [21.0, 0.0], [22.0, 0.0]).guard(there_and_back(1.0, 16.0)).guard(there_and_back(18.0, 4.0));
    let mut scene = scene.blind().set("move.separation", separation);
    scene.sim.time_limit = 120.0;
    scene.play(stand_still)
}

#[test]
fn separation_keeps_guards_from_walking_through_each_other() {
    let closest = |separation| gaps(&two_on_one_line(7, separation), 0, 1).skip(10).fold(f32::MAX, f32::min);
    assert!(closest(0.0) < 0.2);
    assert!(closest(1.0) >= 0.999, "{}", closest(1.0));
}

#[test]
fn guards_squeeze_past_where_there_is_no_room() {
    let take = two_on_one_line(1, 1.0);
    // A leg takes 10 s and a wait 1.5 s, so even with a hold-up of 2 s on each there are eight in two minutes.
    assert!((0..2).all(|guard| take.changes(guard).iter().filter(|change| change.1 == "idle").count() >= 8));
}

#[test]
fn a_wanderer_on_a_timer_changes_course_before_it_arrives() {
    let mut wanderer = Placement::new(vec![[100.0, 100.0]]);
    wanderer.patrol = Patrol::Wander;
    let scene = Scene::open(200, 200, [0.0, 0.0]).guard(wanderer).blind().set("patrol.wander_radius", 90.0);
    let poses = &scene.set("patrol.wander_interval", 2.0).play(stand_still).guards[0];
    let step = |tick: usize| [0, 1].map(|axis| poses[tick].at[axis] - poses[tick - 1].at[axis]);
    let turns: Vec<usize> = (2..100).filter(|&tick| distance(step(tick), step(tick - 1)) > 0.001).collect();
    assert_eq!(turns, [21, 41, 61, 81]);
}

#[test]
fn followers_cross_a_link_after_their_leader() {
    let mut scene = squad(
        Scene::new(&"..........#..........#..\n".repeat(3), [22.0, 0.0], [23.0, 0.0]),
        vec![[1.0, 1.0], [19.0, 1.0]],
        2,
    );
    scene.level.links.push(crate::world::Link::new([9.0, 1.0], [11.0, 1.0], 1.0));
    let take = scene.play(stand_still);
    for poses in &take.guards[1..] {
        assert!(poses.iter().any(|pose| pose.at[0] > 15.0) && poses.iter().any(|pose| pose.at[0] < 5.0));
    }
}

#[test]
fn a_wide_berth_is_kept_all_the_way_round_a_post() {
    let scene =
        Scene::open(31, 13, [0.0, 12.0]).guard(Placement::new(vec![[2.0, 6.0], [28.0, 6.0]])).post([15.0, 6.0], 0.0);
    let mut scene = scene.blind().set("move.separation", 3.0);
    scene.sim.time_limit = 90.0;
    assert!(gaps(&scene.play(stand_still), 0, 1).skip(50).all(|gap| gap >= 2.999));
}

#[test]
fn a_follower_falls_in_behind_a_leader_that_turns_round_in_a_corridor() {
    let corridor = Scene::new(&format!("{}#..", ".".repeat(32)), [33.0, 0.0], [34.0, 0.0]);
    let take = squad(corridor, vec![[3.0, 0.0], [28.0, 0.0]], 1).play(stand_still);
    let midway =
        take.guards[0].iter().zip(&take.guards[1]).skip(50).filter(|(leader, _)| (leader.at[0] - 15.0).abs() < 3.0);
    let behind: Vec<f32> =
        midway.map(|(leader, follower)| (leader.at[0] - follower.at[0]) * leader.facing.to_radians().cos()).collect();
    assert!(behind.len() > 100 && behind.iter().all(|&metres| metres > 1.0), "{behind:?}");
}
