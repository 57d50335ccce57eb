//! From first sight to the end of an episode.

use crate::brain::Role;
use crate::tests::world::scene::{Scene, assert_near, distance, go, stand_still};
use crate::world::{CaughtWhen, Ending, Pace};

fn face_to_face() -> Scene {
    Scene::open(20, 1, [5.0, 0.0]).post([0.0, 0.0], 0.0)
}

#[test]
fn a_target_in_plain_view_is_warned_chased_and_caught() {
    let take = face_to_face().play(stand_still);
    // The meter reaches 0.3 at step 12 and 0.9 at step 36, by when the guard has walked 0.6 m.
    // That leaves 3.6 m to its reach, which is 52 steps of 0.07 m.
    assert_eq!(take.changes(0), [(2, "suspicious"), (6, "chase"), (15, "attack")]);
    let outcome = take.outcome;
    assert_eq!((outcome.ending, outcome.ticks, outcome.warning_ticks), (Ending::Caught, 15, Some(4.0)));
    assert_eq!((outcome.chase_ticks, outcome.noticed_at), (vec![52.0 / 6.0], Some([5.0, 0.0])));
}

#[test]
fn being_chased_can_be_what_loses() {
    let mut scene = face_to_face();
    scene.sim.caught_when = CaughtWhen::Chased;
    let outcome = scene.play(stand_still).outcome;
    assert_eq!((outcome.ending, outcome.ticks), (Ending::Caught, 6));
}

#[test]
fn beyond_the_chase_radius_a_guard_walks_over_first() {
    // 3.1 m to the chase radius, at 0.025 m a step, is 124 steps after step 12.
    let take = Scene::open(20, 1, [10.1, 0.0]).post([0.0, 0.0], 0.0).play(stand_still);
    assert_eq!(take.changes(0)[..2], [(2, "suspicious"), (23, "chase")]);
}

#[test]
fn a_guard_turns_to_a_sound_before_it_walks() {
    let scene = Scene::open(20, 1, [5.0, 0.0]).post([10.0, 0.0], 0.0).set("hearing.radius", 8.0);
    let poses = &scene.play(go([4.0, 0.0], Pace::Run, 0.0)).guards[0];
    // Wary at step 12; 41 steps of 4 degrees bring it within 18 of straight behind, so it walks from step 54.
    assert_eq!((poses[2].role, poses[8].at), (Role::Wary, [10.0, 0.0]));
    assert_near(poses[9].facing.abs(), 168.0);
    assert_near(poses[10].at[0], 10.0 - 7.0 * 0.025);
}

#[test]
fn a_lost_target_is_searched_for_and_then_the_post_is_taken_up_again() {
    let mut scene = Scene::new(&format!("......{}", "\"".repeat(30)), [5.0, 0.0], [35.0, 0.0]).post([0.0, 0.0], 0.0);
    scene.sim.time_limit = 25.0;
    let take = scene.play(go([30.0, 0.0], Pace::Run, 0.6));
    // Last seen in the middle of step 43, at 5.49 m. From 0.6 m at step 36, 63 steps of 0.07 m bring the guard within
    // 0.5 m of there. The search is 480 more.
    assert_eq!(take.changes(0)[..4], [(2, "suspicious"), (6, "chase"), (17, "search"), (97, "patrol")]);
    let last = take.guards[0].last().unwrap();
    assert_eq!((last.at, &*last.state, last.facing.round()), ([0.0, 0.0], "idle", 0.0));
    assert_eq!((take.outcome.ending, take.outcome.chase_ticks), (Ending::Timeout, vec![63.0 / 6.0]));
}

#[test]
fn a_chaser_sees_as_far_as_the_lose_interest_radius() {
    let scene = Scene::open(60, 1, [5.0, 0.0]).post([0.0, 0.0], 0.0).set("move.chase_speed", 1.0);
    let take = scene.play(go([59.0, 0.0], Pace::Run, 0.6));
    // The gap of 4.4 m at step 36 grows by 3.5 m a second, and passes 16 m in step 235.
    assert_eq!([39, 40].map(|tick| take.guards[0][tick].sees), [true, false]);
    assert_eq!(take.outcome.ending, Ending::Getaway);
}

#[test]
fn a_runner_cannot_slip_through_a_guard_between_ticks() {
    let mut scene = Scene::open(20, 1, [0.0, 0.0]).post([6.75, 0.0], 0.0).blind().set("sight.chase_radius", 0.0);
    scene.sim.tick_rate = 1;
    // It is at 4.5 m after one tick and 9 m after two, never near the guard at the end of one. The bump fills
    // the meter, which drains by less than 0.25 in the rest of that second.
    assert!(scene.play(go([19.0, 0.0], Pace::Run, 0.0)).guards[0][2].awareness > 0.75);
}

#[test]
fn warning_counts_only_while_the_player_could_see_the_guard() {
    let scene = Scene::new(".#.....\n.#.....\n.#.....\n.......", [2.0, 0.0], [6.0, 3.0]).post([0.0, 0.0], 90.0);
    let take = scene.set("hearing.radius", 20.0).set("awareness.decay", 0.0).play(go([3.0, 0.0], Pace::Run, 0.0));
    let wary = take.guards[0].iter().filter(|pose| pose.role == Role::Wary).count() as f64;
    let warning = take.outcome.warning_ticks.unwrap();
    // Round the wall's end is over 4 m, or 27 ticks, with no line between them.
    assert!(warning >= 3.0 && warning + 27.0 <= wary, "{warning} of {wary}");
}

#[test]
fn goals_count_only_in_order_and_an_unseen_finish_is_a_ghost() {
    let mut scene = Scene::open(12, 1, [0.0, 0.0]);
    scene.level.goals = vec![[11.0, 0.0], [3.0, 0.0]];
    let outcome = scene.play(|controls: &mut crate::world::Controls| controls.go_to(controls.goal()).unwrap()).outcome;
    // 48 strides of 0.22 m to within 0.5 m of the first, and 33 back to within 0.5 m of the second.
    assert_eq!((outcome.ending, outcome.ticks, outcome.warning_ticks), (Ending::Ghost, 81, None));
}

#[test]
fn slow_ground_halves_the_speed() {
    let take = Scene::new("~~~~~~", [0.0, 0.0], [5.0, 0.0]).play(go([5.0, 0.0], Pace::Walk, 0.0));
    assert_near(take.intruder[10][0], 1.1);
}

/// The intruder has the top row, and a guard looks up at it over a fence. The right half of that row is cover.
fn fenced_off() -> Scene {
    let drawing = format!("......\"\"\"\"\"\"\n============\n{}", "............\n".repeat(6));
    Scene::new(&drawing, [4.0, 0.0], [11.0, 0.0]).post([3.0, 6.0], 270.0)
}

#[test]
fn a_guard_behind_a_fence_comes_as_near_as_it_can_and_strikes_if_that_is_in_range() {
    // The fence's near edge is at 1.5, and a body keeps 0.3 m from it.
    let take = fenced_off().set("attack.range", 1.7).play(stand_still);
    let last = take.guards[0].last().unwrap();
    assert!(distance(last.at, [4.0, 1.8]) < 0.02, "{last:?}");
    assert_eq!((&*last.state, take.outcome.ending), ("chase", Ending::Timeout));
    assert_eq!(fenced_off().set("attack.range", 1.9).play(stand_still).outcome.ending, Ending::Caught);
}

#[test]
fn a_guard_behind_a_fence_gives_up_once_the_target_is_gone() {
    let take = fenced_off().play(go([9.0, 0.0], Pace::Run, 3.0));
    let states: Vec<_> = take.changes(0).iter().map(|change| change.1).collect();
    assert_eq!(states, ["suspicious", "chase", "search", "patrol", "idle"]);
    // The intruder is in cover after 1.5 m, at 3.33 s, and the guard needs at most 1.5 / 4.2 s to draw level.
    assert!((34..=37).contains(&take.changes(0)[2].0), "{:?}", take.changes(0));
}
