//! The ready profiles.

use std::path::Path;

use crate::brain::{Action, Brain, Memory, Percept, Sighting};
use crate::tests::world::scene::{Scene, assert_near, go, stand_still};
use crate::world::{Ending, Pace, Point};

/// A long hall, with one guard posted at [1, 4] and looking down it.
fn hall(recipe: &str, start: Point) -> Scene {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("configs/guards/{recipe}.yaml"));
    let profile = crate::input::load_profile(&path).unwrap().value;
    Scene { profile, ..Scene::open(60, 20, start).post([1.0, 4.0], 0.0) }
}

/// Whether the guard reacts to someone standing this many metres away, and degrees off its facing.
fn notices(recipe: &str, distance: f32, bearing: f32) -> bool {
    let (sin, cos) = bearing.to_radians().sin_cos();
    !hall(recipe, [1.0 + distance * cos, 4.0 + distance * sin]).play(stand_still).changes(0).is_empty()
}

#[test]
fn cone_sees_45_degrees_either_side_and_5_metres() {
    assert!(notices("cone", 4.9, 44.0));
    assert!(!notices("cone", 5.1, 0.0) && !notices("cone", 4.0, 46.0) && !notices("cone", 0.9, 90.0));
}

#[test]
fn cone_chases_at_once_idles_on_losing_sight_and_resumes() {
    let take = hall("cone", [5.0, 4.0]).set("move.chase_speed", 2.2).play(go([58.0, 4.0], Pace::Run, 0.0));
    // The gap after step n is 4.037 + 0.0383 n, over 5 m at 26. The cooldown is 180 steps, and 0.92 m back are 37.
    assert_eq!(take.changes(0), [(1, "chase"), (5, "idle"), (35, "patrol"), (41, "wait")]);
}

#[test]
fn three_radii_sees_90_degrees_either_side_and_15_metres() {
    assert!(notices("three-radii", 14.9, 89.0));
    assert!(!notices("three-radii", 15.1, 0.0) && !notices("three-radii", 10.0, 91.0));
}

#[test]
fn three_radii_walks_up_then_chases_within_10_metres_and_stops_at_1() {
    let take = hall("three-radii", [15.0, 4.0]).play(stand_still);
    // After the first step, 160 of 0.025 m bring 14 m down to 10, and 129 of 0.07 m bring that under 1.
    assert_eq!(take.changes(0), [(1, "suspicious"), (27, "chase"), (49, "attack")]);
    assert_eq!(take.outcome.ending, Ending::Caught);
}

#[test]
fn three_radii_gives_up_beyond_20_metres_and_walks_to_the_last_known_position() {
    let take = hall("three-radii", [10.0, 4.0]).set("move.chase_speed", 2.2).play(go([58.0, 4.0], Pace::Run, 0.0));
    // The gap after step n is 9.037 + 0.0383 n, which is 20 m at 286. It last saw it in the middle of that step, at
    // 31.41, and from 11.45 to within 1 m of there is 759 steps' walk.
    assert_eq!(take.changes(0), [(1, "chase"), (48, "suspicious"), (175, "patrol")]);
}

/// A brawler that wanders no further than its post.
fn brawler(start: Point) -> Scene {
    hall("brawler", start).set("patrol.wander_radius", 0.0)
}

#[test]
fn brawler_pursues_on_sight_and_kills_with_two_blows() {
    let take = brawler([7.2, 4.0]).play(stand_still);
    // After the first step, 58 of 0.0733 m bring 6.2 m under 2. Then come a wind-up of 12 steps, a cooldown of 30 and
    // another wind-up, which ends at step 113.
    assert_eq!(take.changes(0), [(1, "pursue"), (10, "attack")]);
    assert_eq!((take.outcome.ending, take.outcome.ticks), (Ending::Caught, 19));
}

#[test]
fn brawler_pursues_when_out_of_range_and_wanders_when_sight_is_lost() {
    let take = brawler([2.5, 4.0]).set("move.chase_speed", 2.2).play(go([58.0, 4.0], Pace::Run, 0.0));
    // Step 8 is the first that starts over 2 m apart. The gap of 2.1 m then grows by 0.0383 a step, past 8 m at 162.
    assert_eq!(take.changes(0), [(1, "attack"), (2, "pursue"), (27, "wander")]);
}

#[test]
fn brawler_wanders_off_from_a_dead_target() {
    let (brain, mut memory, mut percept) =
        (Brain::new(&brawler([0.0; 2]).profile), Memory::default(), Percept::default());
    (percept.seen, percept.in_range) = (Some(Sighting { distance: 1.0, bearing: 0.0, light: 1.0, speed: 0.0 }), true);
    let actions = [false, true].map(|is_dead| {
        percept.target_dead = is_dead;
        brain.think(&mut memory, &percept, 0.1).action
    });
    assert_eq!(actions, [Action::Attack, Action::Wander]);
}

#[test]
fn camera_stays_put_and_sweeps_120_degrees_every_10_seconds() {
    let poses = &hall("camera", [50.0, 4.0]).play(stand_still).guards[0];
    let facings = || poses.iter().map(|pose| pose.facing);
    assert_near(facings().fold(0.0, f32::min), -60.0);
    assert_near(facings().fold(0.0, f32::max), 60.0);
    assert!(facings().zip(facings().skip(100)).all(|(first, next)| (first - next).abs() < 1e-3));
    assert!(poses.iter().all(|pose| pose.at == [1.0, 4.0]));
}

/// With no sweep and no fuzzy rules, a camera's meter fills by 1/24 a step.
fn staring(mut scene: Scene, prefix: &str) -> Scene {
    scene.profile.set_choice("awareness.model", "constant").unwrap();
    scene.set(&format!("{prefix}patrol.sweep"), 0.0)
}

#[test]
fn camera_ends_the_episode_without_a_chase() {
    let take = staring(hall("camera", [9.0, 4.0]), "").play(stand_still);
    // The meter passes 0.3 at step 8 and 0.9 at step 22, and the call takes 30 more.
    assert_eq!(take.changes(0), [(2, "track"), (4, "alarm")]);
    assert_eq!((take.outcome.ending, take.outcome.ticks, take.outcome.chase_ticks), (Ending::Caught, 9, vec![]));
}

#[test]
fn a_cameras_warning_lasts_until_its_call_gets_through_at_any_tick_rate() {
    for rate in [5, 10, 60] {
        let scene = staring(hall("camera", [9.0, 4.0]), "").at_rate(rate);
        // It is wary from step 8 to step 52, both counted.
        assert_near(scene.sim.seconds(scene.play(stand_still).outcome.warning_ticks.unwrap()), 45.0 / 60.0);
    }
}

#[test]
fn camera_goes_back_to_its_own_facing_after_a_glimpse() {
    let take = staring(hall("camera", [12.0, 7.0]), "").play(go([56.0, 19.0], Pace::Walk, 0.0));
    // From 11.40 m at 2.2 m/s, the intruder is past 12 m at step 17. The camera tracks from step 8, for 120 steps.
    assert_eq!(take.changes(0), [(2, "track"), (22, "sweep")]);
    assert!(take.guards[0][10].facing > 10.0);
    assert_near(take.guards[0][30].facing, 0.0);
}

#[test]
fn garrison_camera_calls_the_sentry_in_its_radius_and_no_other() {
    let mut scene =
        staring(hall("garrison", [9.0, 4.0]), "kinds.camera.").post([24.0, 4.0], 0.0).post([28.0, 4.0], 0.0);
    scene.level.guards[0].kind = Some("camera".into());
    let take = scene.play(stand_still);
    assert_eq!(take.changes(0), [(2, "track"), (4, "alarm")]);
    // The call gets through at step 52, in tick 9, and is acted on in the next tick.
    assert_eq!(take.changes(1)[0], (10, "suspicious"));
    assert_eq!((take.changes(2), take.outcome.ending), (vec![], Ending::Caught));
}

#[test]
fn garrison_dog_barks_for_a_second_and_then_chases() {
    let mut scene = staring(hall("garrison", [5.0, 4.0]), "").set("patrol.wander_radius", 0.0);
    scene.level.guards[0].kind = Some("dog".into());
    // The meter is at 0.3 after 12 steps, and the bark is 60. Closing from 4 m to 0.8 at 0.077 m a step takes 42.
    assert_eq!(scene.play(stand_still).changes(0), [(2, "bark"), (12, "chase"), (19, "attack")]);
}
