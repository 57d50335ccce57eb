//! What a study's file means, and what is refused.

use guardtune::input::load_experiment;
use guardtune::tuning::Experiment;

use super::{column, project, run_file};
use crate::project::{CORRIDOR, Project, assert_has};

const START: &str = "experiments: [experiment.yaml]\nseeds: 1\ncommon: {tuning: {budget: 100, validation: 5}}\n";

fn inputs(project: &Project, row: usize) -> Experiment {
    let path = project.path(&run_file(project, row, "inputs/experiment.yaml"));
    load_experiment(&path, &Default::default()).unwrap().value.experiment
}

#[test]
fn keys_merge_while_lists_and_genes_replace_and_paths_start_from_the_study() {
    let project = project();
    project.write("sub/hall.yaml", CORRIDOR);
    let variants = "\
variants:
  plain:
  other:
    levels: [hall.yaml]
    genes: {hearing.radius: {min: 1, max: 9}}
    targets: [{name: loss, metric: ghost_rate, min: 0.5}]
    intruders: {rusher: {reaction: 2}}
    set: {awareness: {model: constant}, sight.fov: 77}
    tuning: {ga: {elites: 1}}
";
    project.write("sub/study.yaml", &(START.replace("[exp", "[../exp") + variants));
    let printed = project.run("study sub/study.yaml --out out");
    let [plain, other] = [0, 1].map(|row| inputs(&project, row));
    assert_eq!((plain.genes.len(), plain.targets.len(), &*plain.levels[0].name), (3, 2, "yard"));
    assert_eq!((other.genes.len(), other.targets.len(), &*other.levels[0].name), (1, 1, "hall"));
    assert_eq!((other.intruders.len(), other.intruders[0].reaction), (2, 2.0));
    assert_eq!((other.tuning.budget, other.tuning.population), (100, 8));
    assert_eq!(serde_json::json!(other.tuning)["ga"]["elites"], 1);
    assert_eq!(other.profile.get("sight.fov").unwrap(), 77.0);
    assert_has(&project.read(&run_file(&project, 1, "best.yaml")), &["model: constant"]);
    assert!(!plain.tuning.analyze);

    // Nobody guards the hall, and the two losses measure different things.
    assert_eq!(column(&project, "out/runs.csv", "target:loss"), ["", "1"]);
    assert!(project.csv("out/comparisons.csv").is_empty());
    assert_has(&printed.out, &["differ in their targets", "an easier problem"]);
}

#[test]
fn a_sweep_is_a_grid_over_each_variant_and_says_when_budgets_differ() {
    let project = project();
    let rest = "variants: {a: , b: {tuning: {pull: false}}}\nbaseline: a, budget=100, sight.fov=60\n\
                sweep: {tuning: {budget: [100, 150]}, set.sight.fov: [60]}\n";
    project.write("study.yaml", &format!("{START}{rest}"));
    let printed = project.run("study study.yaml --out out").out;
    assert!(printed.contains("The budget is swept") && !printed.contains("easier problem"), "{printed}");
    let names = ["a, budget=100", "a, budget=150", "b, budget=100", "b, budget=150"];
    assert_eq!(column(&project, "out/runs.csv", "variant"), names.map(|name| format!("{name}, sight.fov=60")));
    assert_eq!(column(&project, "out/runs.csv", "sweep:tuning.budget"), column(&project, "out/runs.csv", "budget"));
    assert_eq!(column(&project, "out/comparisons.csv", "equal_budgets"), ["0", "1", "0"]);
    assert_eq!(inputs(&project, 3).profile.get("sight.fov").unwrap(), 60.0);
}

#[test]
fn a_ladder_is_studied_tier_by_tier() {
    let project = project();
    let tiers = "tiers: {easy: {targets: [{metric: ghost_rate, min: 0.5}]}, hard: {targets: [{metric: ghost_rate, max: 0.2}]}}\n";
    project.write("experiment.yaml", &(project.read("experiment.yaml") + tiers));
    project.write("study.yaml", &START.replace("100", "200"));
    project.refuses("study study.yaml", &["has tiers", "sweep: {tier: [easy, hard]}"]);
    project.write("study.yaml", &format!("{START}sweep: {{tier: [easy, hard]}}"));
    project.run("study study.yaml --out out");
    assert_eq!(inputs(&project, 1).targets[2].max, Some(0.2));
}

#[test]
fn a_slip_is_refused_at_its_own_line_before_anything_is_written() {
    let project = project();
    for (text, phrases) in [
        ("variants:\n  a: {tuning: {optimiser: ga}}", &["study.yaml:5:16", "`optimizer`", "variant `a`"][..]),
        ("variants:\n  a: {tuning: {population: 0}}", &["study.yaml:5:28"]),
        ("variants:\n  a: {set: {sight.fov: 400}}", &["study.yaml:5:24", "sight.fov"]),
        ("variants:\n  a: {levels: [nowhere.yaml]}", &["study.yaml:5:16", "no file"]),
        ("variants:\n  a: {profile: {sight: {fov: 9}}}", &["study.yaml:5:16", "set:"]),
        ("variants:\n  a: {tuning: {seed: 3}}", &["study.yaml:5:22", "`seeds`"]),
        ("variants:\n  a:\n  b: {tuning: {budget: 200}}", &["study.yaml:6:24", "same `tuning.budget`"]),
        ("variants:\n  a:\n  b: {tuning: {validation: 9}}", &["study.yaml:6:28", "same `tuning.validation`"]),
        ("sweep:\n  tuning.optimizer: [ga, anneal]", &["study.yaml:5:26", "anneal"]),
        ("sweep:\n  tuning.population: [4, 4]", &["study.yaml:5:26", "twice"]),
        ("sweep:\n  tuning.population: 4", &["study.yaml:5:22", "a list"]),
        ("sweep:\n  sight.fov: [60]", &["study.yaml:5:3", "`set.`"]),
        ("sweep:\n  genes.sight.fov: [{min: 50, max: 60}]", &["study.yaml:5:3", "replaced whole"]),
        ("variants: {first: }\nbaseline: frist", &["study.yaml:5:11", "`first`"]),
        ("format: 2", &["newer guardtune"]),
    ] {
        project.write("study.yaml", &format!("{START}{text}\n"));
        project.refuses("study study.yaml", phrases);
    }
    for (seeds, phrase) in [("0", "1 to 1000"), ("[]", "seeds: 20"), ("[1, 1]", "twice")] {
        project.write("study.yaml", &START.replace("seeds: 1", &format!("seeds: {seeds}")));
        project.refuses("study study.yaml", &["study.yaml:2:", phrase]);
    }
    project.refuses("study experiment.yaml", &["not a study"]);
    project.write("study.yaml", START);
    project.refuses("study study.yaml --out .", &["holds other files"]);
    project.write("study.json", r#"{"format": 1, "experiments": ["experiment.yaml"], "seeds": 1}"#);
    project.refuses("study study.yaml --out .", &["holds other files"]);
    project.refuses("tune study.yaml", &["not an experiment", "guardtune study"]);
    project.refuses("study study.yaml --shard 0/2", &["from 1 to N"]);
    assert!(!project.path("reports").exists());
}
