//! Alternatives in a run's folder, and what `--apply` may replace.

use crate::project::{Project, assert_has};

/// The guards catch the rusher less often if they are slower, or if they sense less.
const EXPERIMENT: &str = "\
profile: guard.yaml
tuned: tuned.yaml
levels: [level.yaml]
holdout_levels: [yard.yaml]
intruders: {rusher: {}}
genes:
  sight.fov: {min: 20, max: 140, step: 1}
  hearing.radius: {min: 0, max: 12, step: 0.1}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets: [{metric: catch_rate, min: 0.3, max: 0.6}]
tuning: {budget: 20000, validation: 400, analyze: false, alternatives: 1}
";

fn project() -> Project {
    let project = Project::new();
    project.write("level.yaml", include_str!("../../configs/levels/warehouse.yaml"));
    project.write("guard.yaml", include_str!("../../configs/guards/sentry.yaml"));
    project.write("experiment.yaml", EXPERIMENT);
    project
}

#[test]
fn an_alternative_is_stored_described_exported_and_applied() {
    let project = project();
    assert_has(
        &project.run("tune experiment.yaml --out run").out,
        &["Alternative 1: This guard", "confirmed every band"],
    );
    assert_has(&project.read("run/report.html"), &["Other answers", "On the holdout level yard"]);
    let result: serde_json::Value = serde_json::from_str(&project.read("run/result.json")).unwrap();
    let genes = result["alternatives"][0]["genes"].as_object().unwrap();
    let holds_its_genes = |file: &str| {
        let profile = guardtune::input::load_profile(&project.path(file)).unwrap().value;
        genes.iter().all(|(key, value)| profile.get(key).ok() == value.as_f64())
    };
    assert!(holds_its_genes("run/alternatives/alternative-1.yaml") && !holds_its_genes("run/best.yaml"));

    project.run("tune experiment.yaml --out run --resume --apply");
    project.run("tune experiment.yaml --out run --resume --apply --alternative 1");
    assert!(holds_its_genes("tuned.yaml"));
    assert_has(&project.run("tune experiment.yaml --from run --out again").err, &["the genes of alternative 1 of run"]);
    let retuned = project.json("again/result.json");
    let starts = retuned["tuning"]["genes"].as_array().unwrap();
    assert!(starts.iter().all(|gene| gene["before"] == genes[gene["key"].as_str().unwrap()]), "{starts:?}");

    assert_has(&project.run("export run --alternative 1 --to json --out one").out, &["alternative 1 of run"]);
    project.run("export run/alternatives/alternative-1.yaml --to json --out one --check");
    project.refuses("export run --alternative 2 --to json --out two", &["no alternative 2", "it found 1"]);
}

#[test]
fn a_guard_that_plays_exactly_as_the_result_does_is_no_alternative() {
    let project = Project::new();
    project.write("guard.yaml", "awareness.gain: 2\nmove.chase_speed: 4\n");
    // One blow catches, so the cooldown changes nothing. With this seed the models take it to matter.
    let more = "gain: {min: 0.4, max: 6}\n  attack.cooldown: {min: 0.5, max: 2}\n  hearing.radius: {min: 0, max: 12}";
    project.edit("experiment.yaml", "gain: {min: 0.4, max: 6, step: 0.05}", more);
    project.edit("experiment.yaml", "chase_speed: {min: 3,", "chase_speed: {min: 1,");
    project.run("tune experiment.yaml --seed 2 --budget 40000 --validation 1000 --out run");
    let result = project.json("run/result.json");
    let alternatives = result["alternatives"].as_array().unwrap();
    assert!(
        !alternatives.is_empty() && alternatives.iter().all(|it| it["targets"] != result["targets"]),
        "{alternatives:?}"
    );
}

#[test]
fn a_passing_profile_is_not_replaced_by_one_that_misses() {
    let project = project();
    project.run("tune experiment.yaml --out good --apply");
    let applied = project.read("tuned.yaml");
    // These bounds leave the guards as they began, when they catch about 80%.
    let genes = EXPERIMENT.replace("min: 20,", "min: 89,").replace("min: 0, max: 12", "min: 6, max: 7");
    project.write("experiment.yaml", &genes.replace("min: 3, max: 5.5", "min: 4.15, max: 4.3"));
    assert_has(
        &project.run("tune experiment.yaml --out bad --budget 300 --validation 20 --apply").out,
        &["Not applied: ", "inside every band"],
    );
    assert_eq!(project.read("tuned.yaml"), applied);
}
