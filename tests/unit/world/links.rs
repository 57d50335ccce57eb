//! Jumps, ladders and vents.

use crate::tests::world::scene::{Scene, Take, assert_near, go, stand_still};
use crate::world::{BakedLevel, Ending, Episode, Intruder, LevelPart, Link, NoRoute, Pace, Placement, Style, Who};

/// Two floors side by side, with a ladder of one second from column 9 of the first to column 11 of the second.
fn two_floors(change: impl FnOnce(&mut Link)) -> Scene {
    let mut scene = Scene::new("..........#..............................", [7.0, 0.0], [40.0, 0.0]);
    scene.level.links.push(Link::new([9.0, 0.0], [11.0, 0.0], 1.0));
    change(&mut scene.level.links[0]);
    scene
}

#[test]
fn a_crossing_spends_half_its_time_at_each_end() {
    let take = two_floors(|_| {}).play(go([40.0, 0.0], Pace::Run, 0.0));
    // Two metres take 27 steps, so the ladder has steps 28 to 87. Nine more of 0.075 m end tick 16.
    assert_eq!([5, 9, 10, 14].map(|tick| take.intruder[tick][0]), [9.0, 9.0, 11.0, 11.0]);
    assert_eq!([4, 5, 15, 16].map(|tick| take.intruder_on_link[tick]), [false, true, true, false]);
    assert_near(take.intruder[16][0], 11.675);
}

#[test]
fn a_link_is_taken_only_by_those_whom_it_saves_time() {
    let crosses = |pace| {
        let mut scene = Scene::open(12, 1, [0.0, 0.0]);
        scene.level.links.push(Link::new([0.0, 0.0], [9.0, 0.0], 3.0));
        scene.play(go([11.0, 0.0], pace, 0.0)).intruder_on_link[1]
    };
    // Nine metres are 2 s at a run and 4.1 s at a walk.
    assert_eq!([Pace::Run, Pace::Walk].map(crosses), [false, true]);
}

#[test]
fn a_drop_cannot_be_climbed() {
    let mut level = two_floors(|link| link.one_way = true).level;
    let baked = BakedLevel::new(level.clone());
    let down = baked.route([7.0, 0.0], [14.0, 0.0]).unwrap();
    assert_eq!(down.walks().collect::<Vec<_>>(), [[[7.0, 0.0], [9.0, 0.0]], [[11.0, 0.0], [14.0, 0.0]]]);
    assert_eq!((down.length, down.time), (5.0, 6.0));
    assert_eq!(baked.route([14.0, 0.0], [7.0, 0.0]), Err(NoRoute::Disconnected));

    level.guards.push(Placement::new(vec![[2.0, 0.0], [20.0, 0.0]]));
    assert_eq!(level.settle().unwrap_err().part, LevelPart::Stop(0, 0));
}

#[test]
fn an_intruder_cannot_use_a_link_for_guards() {
    assert_eq!(two_floors(|link| link.who = Who::Guards).level.settle().unwrap_err().part, LevelPart::Goal(0));
}

#[test]
fn a_chase_follows_up_a_ladder_but_not_into_a_vent() {
    let chase = |who| two_floors(|link| link.who = who).post([0.0, 0.0], 0.0).play(go([20.0, 0.0], Pace::Run, 0.6));
    // The intruder is on the link from tick 11, and out of sight from 16. The guard chases from 0.6 m at step 36, so it
    // is at the foot 120 steps later, and at the top from half a second after that.
    let ladder = chase(Who::Both);
    assert_eq!((ladder.guards[0][27].at[0], ladder.guards[0][33].at[0]), (9.0, 11.0));
    assert_eq!((&*ladder.guards[0][33].state, ladder.outcome.ending), ("chase", Ending::Caught));

    // 8.5 m is within arrive_radius of the vent after 113 steps.
    let vent = chase(Who::Intruders);
    assert_eq!(vent.changes(0)[..3], [(2, "suspicious"), (6, "chase"), (25, "search")]);
    assert_eq!(vent.outcome.ending, Ending::Timeout);
}

#[test]
fn a_patrol_goes_between_floors() {
    let scene = two_floors(|_| {}).guard(Placement::new(vec![[8.0, 0.0], [14.0, 0.0]])).blind();
    let mut scene = scene.set("move.arrive_radius", 0.001).set("move.patrol_speed", 1.4).at_rate(60);
    scene.level.starts = vec![[0.0, 0.0]];
    let take = scene.play(stand_still);
    let changes = take.changes(0);
    let legs: Vec<_> = changes.windows(2).filter(|pair| pair[0].1 == "patrol").map(|p| p[1].0 - p[0].0).collect();
    // At 1.4 m/s one metre is 43 steps and three metres are 129, and the ladder is 60.
    assert_eq!(legs[..4], [232; 4]);
}

#[test]
fn every_style_finds_its_way_over_several_floors() {
    let mut scene = Scene::new(&"..........#..........#..........\n".repeat(8), [0.0, 0.0], [31.0, 7.0]);
    scene.level.links = vec![Link::new([2.0, 7.0], [19.0, 0.0], 2.0), Link::new([12.0, 7.0], [23.0, 0.0], 2.0)];
    let mut scene = scene.guard(Placement::new(vec![[14.0, 1.0], [17.0, 6.0]])).set("move.chase_speed", 0.0);
    scene.sim.time_limit = 90.0;
    for (style, seed) in Style::ALL.iter().cycle().zip(0..30) {
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &Intruder::new("test", style.clone()), seed)));
        assert_ne!(take.outcome.ending, Ending::Timeout, "{style}, seed {seed}");
    }
}
