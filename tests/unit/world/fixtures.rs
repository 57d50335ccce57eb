//! Doors, keys and light.

use crate::brain::{Brain, Sighting};
use crate::tests::world::scene::{Scene, Take, assert_near, go, stand_still};
use crate::world::{Door, Ending, Episode, Intruder, Lamp, Light, Pace, Placement, Point, Style, Zone};

/// A corridor of 21 m with a door half way along, and the intruder 4 m from its left end.
fn corridor(key: Option<Point>, time: f32) -> Scene {
    let mut scene = Scene::new(&".".repeat(21), [4.0, 0.0], [20.0, 0.0]);
    scene.level.doors = vec![Door { at: vec![[10.0, 0.0]], key, time }];
    scene
}

fn walk(scene: &Scene) -> Take {
    scene.play(go([20.0, 0.0], Pace::Walk, 0.0))
}

#[test]
fn a_door_holds_the_intruder_up_for_its_time_at_any_tick_rate() {
    for rate in [10, 60] {
        let seconds = |scene: Scene| walk(&scene.at_rate(rate)).outcome.length_ticks / f64::from(rate);
        // 15.5 m at 2.2 m/s.
        for time in [0.0, 1.0, 2.55] {
            assert!(
                (seconds(corridor(None, time)) - (15.5 / 2.2 + f64::from(time))).abs() < 0.04,
                "{time} s at {rate}"
            );
        }
    }
}

#[test]
fn a_door_blocks_sight_until_it_is_opened() {
    let scene = corridor(None, 1.0).post([13.0, 0.0], 180.0);
    assert!(scene.play(stand_still).guards[0].iter().all(|pose| !pose.sees));
    // It is at the door after 5.2 m, which take 2.36 s, and has opened it a second later.
    let first_seen = walk(&scene).guards[0].iter().position(|pose| pose.sees).unwrap();
    assert!((33..=35).contains(&first_seen), "{first_seen}");
}

#[test]
fn a_guard_passes_through_a_locked_door_and_leaves_it_shut() {
    let scene = corridor(Some([0.0, 0.0]), 1.0).guard(Placement::new(vec![[7.0, 0.0], [14.0, 0.0]]));
    let poses = &scene.set("sight.chase_radius", 0.0).set("awareness.gain", 0.0).play(stand_still).guards[0];
    assert!(poses.iter().any(|pose| pose.at[0] < 8.0 && pose.sees) && poses.iter().any(|pose| pose.at[0] > 13.0));
    assert!(poses.iter().all(|pose| !(pose.sees && pose.at[0] > 10.6)));
}

#[test]
fn every_intruder_fetches_the_key_first() {
    for style in [Style::Rusher, Style::Cautious, Style::Expert] {
        let intruder = Intruder::new("test", style);
        let take = corridor(Some([0.0, 0.0]), 1.0).with_setup(|setup| Take::of(Episode::new(setup, &intruder, 1)));
        let [at_key, past_door] =
            [|x| x <= 0.6, |x| x > 10.0].map(|test: fn(f32) -> bool| take.intruder.iter().position(|at| test(at[0])));
        assert!(at_key.is_some() && at_key < past_door && take.outcome.ending == Ending::Ghost, "{intruder:?}");
    }
}

#[test]
fn the_solver_must_fetch_a_key_that_is_watched_and_need_not_pass_it_otherwise() {
    // The guard looks along the first 2 m of the corridor, away from the intruder.
    let found = |key| corridor(key, 1.0).post([2.0, 0.0], 180.0).set("awareness.gain", 50.0).solved();
    assert_eq!([None, Some([7.0, 0.0]), Some([0.0, 0.0])].map(found), [(true, true), (true, true), (false, false)]);
}

#[test]
fn a_key_behind_its_own_door_is_refused() {
    let error = corridor(Some([15.0, 0.0]), 1.0).level.settle().unwrap_err();
    assert!(error.message.contains("key cannot be fetched first"), "{error}");
}

/// A lamp at `[1, 1]` that adds 0.8 and reaches 4 m, with a wall below it and a zone at the right.
fn dim_room(intruder: Point) -> Scene {
    let mut scene = Scene::new("..........\n..,.......\n.#........\n..........", intruder, [9.0, 3.0]);
    scene.level.light = Light {
        ambient: 0.3,
        zones: vec![Zone { from: [7.0, 0.0], to: [9.0, 3.0], level: 0.5 }],
        lamps: vec![Lamp { at: [1.0, 1.0], radius: 4.0, level: 0.8 }],
    };
    scene
}

#[test]
fn a_lamp_fades_evenly_to_its_radius_and_a_wall_shades_it() {
    let light = dim_room([0.0, 0.0]).level.light_of_each_cell().unwrap();
    // Under it, capped at 1; in shadow, 0.2 + 0.6; at 2 m, 0.3 + 0.4; beyond it; in the zone; behind the wall.
    for ([column, row], expected) in
        [([1, 1], 1.0), ([2, 1], 0.8), ([3, 1], 0.7), ([6, 1], 0.3), ([8, 1], 0.5), ([1, 3], 0.3)]
    {
        assert_near(light[10 * row + column], expected);
    }
}

#[test]
fn a_guard_sees_the_intruder_in_the_light_that_falls_on_it() {
    for (column, light) in [(3.0, 0.7), (6.0, 0.3)] {
        let mut scene = dim_room([column, 1.0]).post([column + 3.0, 1.0], 180.0);
        scene.profile.set_choice("awareness.model", "fuzzy").unwrap();
        let alarm = Brain::new(&scene.profile).alarm(&Sighting { distance: 3.0, bearing: 0.0, light, speed: 0.0 });
        assert_near(scene.play(stand_still).guards[0][1].awareness, 0.15 * alarm);
    }
}

#[test]
fn a_sneak_prefers_the_darker_of_two_like_ways() {
    let drawing = "...............\n.=============.\n.======.======.\n.=============.\n...............";
    let share_above = |bright_row: f32| {
        let mut scene = Scene::new(drawing, [0.0, 2.0], [14.0, 2.0]);
        scene.level.light = Light {
            ambient: 0.1,
            zones: vec![Zone { from: [0.0, bright_row], to: [14.0, bright_row], level: 1.0 }],
            lamps: vec![],
        };
        let mut scene = scene.post([7.0, 2.0], 0.0).set("sight.fov", 360.0).set("sight.detection_radius", 7.0);
        scene.profile.set_choice("awareness.model", "fuzzy").unwrap();
        let expert = Intruder::new("test", Style::Expert);
        let goes_above = |take: Take| take.intruder.iter().find(|at| at[0] > 3.0).is_some_and(|at| at[1] < 2.0);
        scene.with_setup(|setup| {
            (0..20).filter(|&seed| goes_above(Take::of(Episode::new(setup, &expert, seed)))).count()
        })
    };
    // A fair coin falls one way at least 15 times of 20 in 2% of trials.
    assert!(share_above(4.0) >= 15 && share_above(0.0) <= 5, "{} {}", share_above(4.0), share_above(0.0));
}

#[test]
fn a_goal_that_is_passed_on_the_way_to_a_key_counts_and_the_key_is_still_fetched() {
    let mut scene = Scene::new(&".".repeat(14), [4.0, 0.0], [9.0, 0.0]);
    scene.level.goals.push([0.0, 0.0]);
    scene.level.doors = vec![Door { at: vec![[2.0, 0.0]], key: Some([13.0, 0.0]), time: 1.0 }];
    for (style, seed) in Style::ALL.iter().flat_map(|style| (0..10).map(move |seed| (style, seed))) {
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &Intruder::new("test", style.clone()), seed)));
        assert_eq!(take.outcome.ending, Ending::Ghost, "{style} {seed}");
    }
}
