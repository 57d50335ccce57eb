//! What passes and what fails without a baseline.

use serde_json::json;

use super::{CHECK, HALL, fails, hall};
use crate::project::assert_has;

#[test]
fn a_missed_target_fails_and_is_named() {
    let project = hall();
    assert_has(&project.run(CHECK).out, &["hall: 200 episodes, seed 1", "Passed: 3 targets met."]);
    project.edit("hall.yaml", "min: 0, max: 1", "min: 0.5, max: 1");
    let printed = fails(&project, CHECK);
    assert_has(&printed.out, &["Failed: of 3 targets, 1 missed."]);
    assert_has(&printed.err, &["hall/catch_rate missed: 0.0%", "is not within 50–100%"]);
}

#[test]
fn what_stays_unclear_warns_or_fails_when_strict() {
    let project = hall();
    // No catch in 200 episodes cannot show that the rate is under 1%.
    project.edit("hall.yaml", "min: 0, max: 1", "max: 0.01");
    assert_has(&project.run(CHECK).err, &["warning: hall/catch_rate unclear"]);
    assert_has(&fails(&project, &format!("{CHECK} --strict")).err, &["hall/catch_rate unclear"]);
    project.run("check hall.yaml --strict");
}

#[test]
fn every_tier_is_checked_with_its_tuned_profile_or_else_the_starting_one() {
    let project = hall();
    let tier =
        "{targets: [{name: notice, metric: notice_time, at: {distance: 5, bearing: 40, light: 1, speed: 2}, max: 20}]}";
    project.write("hall.yaml", &format!("{HALL}tuned: tuned.yaml\ntiers: {{easy: {tier}, hard: {tier}}}\n"));
    project.write("tuned.easy.yaml", "sight: {fov: 20}\n");
    let printed = fails(&project, &format!("{CHECK} --json"));
    assert_has(&printed.err, &["there is no tuned profile tuned.hard.yaml"]);
    let last =
        |tier: usize| ["key", "verdict"].map(|key| printed.json()["experiments"][tier]["targets"][3][key].clone());
    assert_eq!(json!([last(0), last(1)]), json!([["hall:easy/notice", "missed"], ["hall:hard/notice", "met"]]));

    project.run(&format!("{CHECK} --set sight.fov=120 --save-baseline base.json"));
    assert_eq!(project.run(&format!("{CHECK} --tier hard --baseline base.json --json")).json()["removed"], json!([]));
}

#[test]
fn the_values_are_those_of_eval_from_any_folder_and_on_any_threads() {
    let project = hall();
    let printed = project.run(&format!("{CHECK} --json --threads 1"));
    let eval = project.run("eval hall.yaml --episodes 200 --json").json();
    for at in 0..3 {
        let (ours, theirs) = (&printed.json()["experiments"][0]["targets"][at], &eval["targets"][at]);
        assert_eq!((&ours["value"], &ours["interval_95"]), (&theirs["value"], &json!([theirs["low"], theirs["high"]])));
    }
    project.write("elsewhere/note.txt", "");
    let mut elsewhere = project.command("check ../hall.yaml --max-episodes 200 --json --threads 3");
    assert_eq!(elsewhere.current_dir(project.path("elsewhere")).output().unwrap().stdout, printed.out.as_bytes());
}

#[test]
fn bad_input_is_refused_before_anything_is_replaced() {
    let project = hall();
    project.refuses("check hall.yaml ./hall.yaml", &["the same name"]);
    project.refuses("check hall.yaml --rate-tolerance 3", &["such as 5% or 0.05"]);
    project.refuses("check hall.yaml --history h.jsonl", &["--commit"]);
    project.refuses("check hall.yaml --markdown guard.yaml", &["which is an input"]);
    project.refuses("check hall.yaml --markdown out --junit ./out", &["the same file"]);
    project.write("bare.yaml", "levels: [corridor.yaml]\n");
    project.refuses("check hall.yaml bare.yaml --junit hall.yaml", &["`bare` has no targets"]);
    assert_eq!(project.read("hall.yaml"), HALL);
}
