//! Saving a baseline, and comparing with one.

use serde_json::{Value, json};

use super::{CHECK, HALL, fails, hall, post_guard};
use crate::project::{Project, assert_has};

const COMPARE: &str = "check hall.yaml --max-episodes 200 --baseline base.json";

fn saved() -> Project {
    let project = hall();
    project.run(&format!("{CHECK} --save-baseline base.json"));
    project
}

fn compared(project: &Project) -> Value {
    project.run(&format!("{COMPARE} --json")).json()
}

fn tamper(project: &Project, change: impl FnOnce(&mut Value)) {
    let mut baseline = project.json("base.json");
    change(&mut baseline);
    project.write("other.json", &baseline.to_string());
}

#[test]
fn line_ends_and_comments_change_nothing() {
    let project = saved();
    let before = project.read("base.json");
    for file in ["hall.yaml", "guard.yaml", "corridor.yaml"] {
        project.write(file, &format!("# A note.\n{}", project.read(file)).replace('\n', "\r\n"));
    }
    project.write("base.json", &format!("\u{feff}{}", before.replace('\n', "\r\n")));
    let result = project.run(&format!("{COMPARE} --strict --json --save-baseline base.json")).json();
    let checked = &result["experiments"][0];
    assert_eq!(json!([checked["changed"], checked["flips"], checked["pairs"]]), json!([[], [], 200]));
    assert!(checked["targets"].as_array().unwrap().iter().all(|target| target["shift"]["value"] == 0.0));
    assert_eq!(project.read("base.json"), before);
}

#[test]
fn a_shift_inside_the_band_fails_names_its_cause_and_is_replayed() {
    let project = saved();
    post_guard(&project);
    project.run(CHECK);
    let printed = fails(&project, &format!("{COMPARE} --replays flips"));
    assert_has(&printed.out, &["Changed since the baseline: level corridor.", "goes from ghost to caught"]);
    assert_has(&printed.err, &["hall/catch_rate shifted: +", "from 0.0% is beyond 3 points"]);
    let pages: Vec<_> = std::fs::read_dir(project.path("flips")).unwrap().map(|page| page.unwrap().path()).collect();
    assert!((1..=6).contains(&pages.len()));
    assert!(pages.iter().any(|page| std::fs::read_to_string(page).unwrap().contains("was ghost; now it is caught")));
}

#[test]
fn the_tolerance_can_be_set() {
    let project = saved();
    // Running at 3 m/s and not 4.5 takes half as long again.
    project.write("hall.yaml", &format!("{HALL}player: {{run: {{speed: 3}}}}\n"));
    assert_has(&fails(&project, COMPARE).out, &["Changed since the baseline: player.", "2 shifted"]);
    project.run(&format!("{COMPARE} --time-tolerance 80% --strict"));
}

#[test]
fn a_new_profile_or_simulator_is_named() {
    let project = saved();
    project.edit("guard.yaml", "90", "100");
    tamper(&project, |baseline| baseline["sim_version"] = json!(1));
    let printed = project.run(&format!("{CHECK} --baseline other.json"));
    assert_has(
        &printed.out,
        &["Changed since the baseline: sim_version, profile.", "Renew it with `--save-baseline`."],
    );
}

#[test]
fn added_and_removed_keys_are_reported() {
    let project = saved();
    project.edit("hall.yaml", "metric: episode_time, max", "metric: chases, max");
    project.edit("hall.yaml", "metric: catch_rate", "name: catch_rate, metric: ghost_rate");
    let result = compared(&project);
    assert_eq!(result["added"], json!(["hall/catch_rate", "hall/chases"]));
    assert_eq!(result["removed"], json!(["hall/catch_rate", "hall/episode_time"]));
    assert_has(&project.run(COMPARE).out, &["Added since the baseline: hall/chases", "Removed since the baseline"]);
    assert_has(&project.run(COMPARE).out, &["2 not in the baseline"]);
}

#[test]
fn a_small_baseline_is_named_as_the_limit() {
    let printed = saved().run("check hall.yaml --max-episodes 400 --baseline base.json");
    assert_has(&printed.err, &["has only 200 episodes"]);
}

#[test]
fn a_failed_check_keeps_its_baseline_so_that_a_second_try_fails_too() {
    let project = saved();
    let before = project.read("base.json");
    post_guard(&project);
    for _ in 0..2 {
        assert_has(&fails(&project, &format!("{COMPARE} --save-baseline ./base.json")).err, &["kept the baseline"]);
    }
    assert_eq!(project.read("base.json"), before);

    fails(&project, &format!("{COMPARE} --save-baseline next.json"));
    project.run("check hall.yaml --max-episodes 200 --baseline next.json");
}

#[test]
fn an_option_taken_for_a_switch_overwrites_no_experiment() {
    let project = hall();
    project.write("annex.yaml", HALL);
    for option in ["--markdown", "--junit", "--save-baseline"] {
        project.refuses(&format!("check {option} annex.yaml hall.yaml"), &["a file of another kind"]);
        assert_eq!(project.read("annex.yaml"), HALL);
    }
}

#[test]
fn a_check_that_cannot_run_leaves_no_passing_summary() {
    let project = hall();
    project.run(&format!("{CHECK} --markdown summary.md"));
    project.refuses(&format!("{COMPARE} --markdown summary.md"), &["no baseline"]);
    assert_has(&project.read("summary.md"), &["❌", "could not run", "no baseline"]);
}

#[test]
fn a_baseline_of_other_experiments_is_no_quiet_pass() {
    let project = saved();
    project.write("annex.yaml", HALL);
    let line = "check annex.yaml --max-episodes 200 --baseline base.json";
    assert_has(&project.run(line).err, &["nothing was compared"]);
    fails(&project, &format!("{line} --strict"));
    let saving = project.run("check annex.yaml --max-episodes 200 --save-baseline base.json");
    assert_has(&saving.err, &["will not hold `hall`"]);
}

#[test]
fn a_missing_damaged_or_newer_baseline_is_bad_input() {
    let project = saved();
    let refuses = |phrase| project.refuses(&format!("{CHECK} --baseline other.json"), &[phrase, "other.json"]);
    refuses("there is no baseline here");
    for text in ["", "{}", "<<<<<<< HEAD\n", &project.read("base.json")[..300]] {
        project.write("other.json", text);
        refuses("damaged");
    }
    project.write("other.json", r#"{"format": 3}"#);
    refuses("needs a newer guardtune");
    tamper(&project, |baseline| baseline["sim_version"] = json!(900));
    refuses("simulation version 900");

    let endings = project.json("base.json")["experiments"][0]["outcomes"][0]["endings"].as_str().unwrap().to_owned();
    let faults = [
        ("/experiments", json!([])),
        ("/experiments/0/episodes", json!(400)),
        ("/experiments/0/tick_rate", json!(0)),
        ("/experiments/0/outcomes", json!([])),
        ("/experiments/0/outcomes/0/values", json!({})),
        ("/experiments/0/outcomes/0/endings", json!(endings[..endings.len() - 4])),
    ];
    for (place, fault) in faults {
        tamper(&project, |baseline| *baseline.pointer_mut(place).unwrap() = fault);
        refuses("damaged");
    }
}
