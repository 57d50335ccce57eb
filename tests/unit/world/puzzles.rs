//! Small levels with one trick each, which any person would find.

use crate::tests::world::scene::{Scene, Take};
use crate::world::{CaughtWhen, Ending, Episode, Intruder, Link, Patrol, Placement, Point, Who};

/// With the default profile and time limit, and being chased loses.
fn puzzle(drawing: &str, start: Point, goal: Point) -> Scene {
    let mut scene = Scene { profile: Default::default(), sim: Default::default(), ..Scene::new(drawing, start, goal) };
    scene.sim.caught_when = CaughtWhen::Chased;
    scene
}

fn pacing(from: Point, to: Point) -> Placement {
    let mut placement = Placement::new(vec![from, to]);
    placement.patrol = Patrol::PingPong;
    placement
}

fn takes(scene: &Scene, intruder: &Intruder, episodes: u64) -> Vec<Take> {
    scene.with_setup(|setup| (0..episodes).map(|seed| Take::of(Episode::new(setup, intruder, seed))).collect())
}

/// The episodes of 100 in which a player of a skill is not a ghost.
fn failures(scene: &Scene, skill: f64) -> usize {
    let intruder = Intruder::of_skill("test", skill);
    scene.with_setup(|setup| (0..100).filter(|&seed| setup.play(&intruder, seed).ending != Ending::Ghost).count())
}

#[test]
fn an_unguarded_corridor_is_taken_though_it_is_half_as_long_again() {
    let (open, walled) = (".".repeat(34) + "\n", format!("..{}..\n", "#".repeat(30)));
    let drawing = open.repeat(3) + &walled.repeat(8) + &open.repeat(2);
    let scene = puzzle(&drawing, [0.0, 1.0], [33.0, 1.0]).guard(pacing([12.0, 1.0], [21.0, 1.0]));
    for skill in [0.3, 0.7, 1.0] {
        assert!(failures(&scene, skill) <= 3, "{skill}");
    }
}

#[test]
fn nobody_walks_into_a_fast_guard_that_cannot_see() {
    let hall =
        puzzle(&(".".repeat(25) + "\n").repeat(13), [1.0, 6.0], [23.0, 6.0]).guard(pacing([12.0, 2.0], [12.0, 10.0]));
    let mut hall =
        hall.blind().set("sight.chase_radius", 0.1).set("sight.detection_radius", 0.1).set("hearing.radius", 0.0);
    for speed in [4.0, 8.0, 12.0] {
        hall = hall.set("move.patrol_speed", speed).set("patrol.wait", 0.5);
        assert!([0.2, 0.7].iter().all(|&skill| failures(&hall, skill) <= 3), "{speed}");
    }
}

#[test]
fn closets_are_hidden_in_while_the_guard_goes_by() {
    let corridor = |closet: &str| {
        let wall = format!("{}{}{}\n", "#".repeat(12), format!("{closet}#####").repeat(3), "#".repeat(8));
        let scene = puzzle(&(wall.repeat(2) + &(".".repeat(38) + "\n").repeat(2)), [0.0, 2.0], [37.0, 2.0]);
        let scene = scene.guard(pacing([7.0, 3.0], [30.0, 3.0])).set("sight.near_radius", 0.7);
        scene.set("sight.chase_radius", 6.0).set("sight.detection_radius", 6.0)
    };
    let (closets, bare) = (corridor("\""), corridor("#"));
    assert!(failures(&closets, 1.0) <= 8, "{}", failures(&closets, 1.0));
    assert!(failures(&closets, 0.5) + 30 < failures(&bare, 0.5));
}

#[test]
fn a_slow_vent_is_taken_past_a_post_that_watches_the_corridor() {
    let mut scene = puzzle(&(".".repeat(40) + "\n").repeat(2), [0.0, 0.0], [39.0, 0.0]).post([22.0, 1.0], 180.0);
    let mut vent = Link::new([3.0, 0.0], [30.0, 0.0], 16.0);
    vent.who = Who::Intruders;
    scene.level.links.push(vent);
    // Walking those 27 m takes only 12 s.
    let crawled = |take: &Take| take.intruder_on_link.contains(&true) && take.outcome.ending == Ending::Ghost;
    assert!(takes(&scene, &Intruder::of_skill("test", 0.5), 20).iter().all(crawled));
}

#[test]
fn a_player_who_is_noticed_gets_out_of_the_cone() {
    // It starts in plain view, 9 m from a guard that fills its meter slowly, with a wall to step behind.
    let drawing =
        "....................\n....................\n........####........\n....................\n....................";
    let scene = puzzle(drawing, [11.0, 1.0], [19.0, 4.0]).post([2.0, 1.0], 0.0).set("awareness.gain", 1.0);
    let scene = scene.set("sight.chase_radius", 11.0).set("patrol.sweep", 0.0);
    assert_eq!(scene.play(crate::tests::world::scene::stand_still).outcome.ending, Ending::Caught);
    assert!(failures(&scene, 0.5) <= 10, "{}", failures(&scene, 0.5));
}

#[test]
fn a_gap_too_narrow_for_the_lattice_is_still_passed() {
    let wall = format!("{}.{}\n", "#".repeat(31), "#".repeat(28));
    let room = (".".repeat(60) + "\n").repeat(20);
    let mut scene = puzzle(&format!("{room}{}{room}", wall.repeat(25)), [5.0, 5.0], [55.0, 60.0]);
    scene.level.cell_size = 0.1;
    assert_eq!(failures(&scene, 0.5), 0);
}

#[test]
fn a_player_runs_when_there_is_no_time_to_walk() {
    // 59 m take 27 s at a walk and 13 s at a run. A wanderer that it never meets makes it loath to run.
    let mut scene =
        puzzle(&format!("{}\n{}\n.{}", ".".repeat(60), "#".repeat(60), "#".repeat(59)), [0.0, 0.0], [59.0, 0.0]);
    let mut wanderer = Placement::new(vec![[0.0, 2.0]]);
    wanderer.patrol = Patrol::Wander;
    scene = scene.guard(wanderer);
    assert!(takes(&scene, &Intruder::of_skill("test", 0.5), 10).iter().all(|take| take.outcome.ticks > 200));
    scene.sim.time_limit = 20.0;
    assert_eq!(failures(&scene, 0.5), 0);
}
