//! What is allowed, but cannot be what was meant.

use crate::input::{Diagnostic, Overrides, load_profile};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, HALL, level};

fn of_profile(text: &str) -> Vec<Diagnostic> {
    load_profile(&Folder::new().write("guard.yaml", text)).unwrap().warnings
}

fn of_experiment(rest: &str) -> Vec<Diagnostic> {
    Folder::new().experiment(rest, &Overrides::default()).unwrap().warnings
}

#[track_caller]
fn assert_only(warnings: &[Diagnostic], place: &str, words: &str) {
    assert_eq!(warnings.len(), 1, "{words}: {warnings:?}");
    assert_points_at(&warnings[0], place, words);
}

#[test]
fn a_term_in_the_wrong_unit_gets_one_warning_with_the_right_one() {
    for (terms, column, words) in [
        ("distance: {near: [0, 0, 3, 6], middle: [3, 6, 9]}", 32, "divide metres"),
        ("bearing: {aside: [15, 30, 45, 45]}", 27, "divide degrees"),
        ("speed: {fast: [220, 400, 999, 999]}", 25, "divide centimetres"),
        ("alarm: {low: [0, 0, 50]}", 25, "divide percentages"),
        ("alarm: {high: [1, 1, 1]}", 20, "has no width"),
    ] {
        assert_only(&of_profile(&format!("fuzzy:\n  terms:\n    {terms}")), &format!("guard.yaml:3:{column}"), words);
    }
    assert_only(&of_profile("kinds:\n  dog:\n    fuzzy.terms.distance.near.3: 6"), "guard.yaml:3:34", "kinds.dog");
}

#[test]
fn terms_that_run_on_past_the_end_of_their_range_get_none() {
    assert_eq!(of_profile("fuzzy: {terms: {distance: {far: [0.5, 1.2, 100, 100]}, light: {lit: [0, 1, 9, 10]}}}"), []);
}

#[test]
fn a_target_that_no_profile_can_change_gets_a_warning() {
    for (rest, place, words) in [
        ("targets: [{metric: chase_time, min: 4}]\nsim: {caught_when: chased}", "3:20", "`touched`"),
        ("targets: [{metric: getaway_rate, max: 0.2}]\nsim: {caught_when: chased}", "3:20", "`touched`"),
        ("targets: [{metric: episode_time, min: 500}]", "3:39", "cannot be met"),
        ("targets: [{metric: episode_time, max: 500}]", "3:39", "always met"),
        ("targets: [{metric: notice_time, at: {distance: 800}, min: 2}]", "3:48", "centimetres"),
        ("targets: [{metric: chase_time, percentile: 0.1, min: 2}]", "3:44", "write `10`"),
        (
            "tiers:\n  a: {targets: [{metric: chase_time, min: 500}]}\n  b: {targets: [{metric: chases, min: 1}]}",
            "4:43",
            "cannot be met",
        ),
    ] {
        assert_only(&of_experiment(rest), &format!("experiment.yaml:{place}"), words);
    }
}

#[test]
fn a_percentile_can_have_a_percent_sign() {
    let rest = "targets: [{metric: chase_time, percentile: 10%, min: 2}, {metric: chases, percentile: 0.5%, min: 1}]";
    let loaded = Folder::new().experiment(rest, &Overrides::default()).unwrap();
    let percentiles: Vec<_> = loaded.value.experiment.targets.iter().map(|target| target.percentile).collect();
    assert_eq!((percentiles, loaded.warnings), (vec![Some(10.0), Some(0.5)], vec![]));
}

#[test]
fn a_time_limit_shorter_than_the_quickest_route_gets_a_warning() {
    // The goal is 6.3 m away in a straight line and under 7 m round the pillar: 1.3 to 1.4 s at 4.5 m/s and a tenth.
    assert_only(&of_experiment("sim: {time_limit: 1.2}"), "experiment.yaml:3:19", "no intruder can finish `level`");
    assert_eq!(of_experiment("sim: {time_limit: 1.5}"), []);
}

#[test]
fn a_speed_in_centimetres_gets_a_warning() {
    assert_only(&of_experiment("player: {run: {speed: 450}}"), "experiment.yaml:3:23", "metres a second");
    assert_only(&of_experiment("genes: {move.chase_speed: {min: 1, max: 600}}"), "experiment.yaml:3:41", "faster");
    let with = Overrides { set: vec!["move.chase_speed=420".into()], ..Default::default() };
    assert_only(&Folder::new().experiment("", &with).unwrap().warnings, "--set move.chase_speed=420", "faster");
}

#[test]
fn a_level_far_smaller_than_the_view_cone_gets_a_warning() {
    let folder = Folder::new();
    folder.write("level.yaml", format!("{HALL}cell_size: 0.01"));
    let warnings = folder.experiment("", &Overrides::default()).unwrap().warnings;
    assert_only(&warnings, "experiment.yaml:2:10", "0.10 m across");
}

#[test]
fn an_angle_in_radians_or_a_time_in_milliseconds_gets_a_warning_with_the_right_number() {
    let brain = |test| format!("brain: {{states: [patrol, chase], transitions: [{{if: {test}, to: chase}}]}}");
    for (text, column, words) in [
        ("sight: {fov: 1.57}", 14, "write 90"),
        ("sight: {fov: 6.28}", 14, "write 360"),
        ("patrol: {sweep: 1}", 17, "write 57"),
        ("move: {turn_rate: 4.71}", 19, "write 270"),
        ("kinds: {dog: {takedown.arc: 2.6}}", 29, "write 149"),
        ("patrol: {wait: 1500}", 16, "write 1.5"),
        ("attack: {wind_up: 80}", 19, "write 0.08"),
        ("kinds: {dog: {call_out: {delay: 250}}}", 33, "write 0.25"),
        (&brain("time > 1500"), 8, "write 1.5"),
        (&brain("bearing < 0.52"), 8, "write 30"),
    ] {
        assert_only(&of_profile(text), &format!("guard.yaml:1:{column}"), words);
    }
    for (rest, place, words) in [
        ("genes: {sight.fov: {min: 0.5, max: 2.5}}", "3:36", "write 143"),
        ("genes: {patrol.wait: {min: 0, max: 3000}}", "3:36", "write 3"),
        ("targets: [{metric: notice_time, at: {distance: 3, bearing: -0.7}, min: 1}]", "3:60", "write -40"),
        ("sim: {time_limit: 30000}", "3:19", "write 30"),
    ] {
        assert_only(&of_experiment(rest), &format!("experiment.yaml:{place}"), words);
    }
    for (rest, place, words) in [
        ("guards: [{route: [[1, 3]], facing: 3.14}, {route: [[2, 3]], facing: 1.57}]", "8:10", "write 180"),
        ("guards: [{route: [[1, 3], [5, 3]], waits: [0, 2000]}]", "8:10", "write 2"),
        ("links: [{from: [1, 3], to: [5, 3], time: 800}]", "8:9", "write 0.8"),
    ] {
        assert_only(&level(format!("{HALL}{rest}")).unwrap().warnings, &format!("level.yaml:{place}"), words);
    }
}

#[test]
fn narrow_cones_slow_turns_and_long_searches_get_none() {
    let text = "sight: {fov: 5}\npatrol: {sweep: 0, wait: 60}\nmove: {turn_rate: 10}\nsearch: {duration: 300}";
    assert_eq!(of_profile(text), []);
    assert_eq!(level(format!("{HALL}guards: [{{route: [[1, 3]], facing: 3}}]")).unwrap().warnings, []);
}

#[test]
fn a_time_of_some_minutes_gets_a_warning_only_if_it_outlasts_the_episode() {
    let folder = Folder::new();
    folder.write("guard.yaml", "patrol: {wait: 300}");
    folder.write("level.yaml", format!("{HALL}guards: [{{route: [[1, 3], [5, 3]], waits: 250}}]"));
    let warnings = |rest| folder.experiment(rest, &Overrides::default()).unwrap().warnings;
    assert_only(&warnings("")[..1], "experiment.yaml:2:10", "write 0.25");
    assert_only(&warnings("")[1..], "guard.yaml:1:16", "write 0.3");
    assert_eq!(warnings("sim: {time_limit: 900}"), []);
}

#[test]
fn a_first_goal_at_a_start_gets_a_warning_and_a_way_back_does_not() {
    let warnings = |goals| level(HALL.replace("[[7, 3]]", goals)).unwrap().warnings;
    assert_only(&warnings("[[1, 1]]"), "level.yaml:7:38", "wins at once");
    assert_only(&warnings("[[1.4, 1], [7, 3]]"), "level.yaml:7:38", "list that goal last");
    assert_eq!((warnings("[[7, 3], [1, 1]]"), warnings("[[2, 1]]")), (vec![], vec![]));
}
