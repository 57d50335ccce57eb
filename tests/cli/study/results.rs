//! What a study's figures are.

use super::{column, project, run_file};
use crate::project::{CORRIDOR, assert_has};

fn numbers(texts: Vec<String>) -> Vec<f64> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_row_is_what_tune_gives_and_a_curve_is_what_eval_gives() {
    let project = project();
    project.edit("study.yaml", "seeds: 2", "seeds: [7]\nconvergence_episodes: 30");
    project.run("study study.yaml --out out");
    project.run("tune experiment.yaml --budget 300 --validation 20 --optimizer random --seed 7 --out alone");
    let (row, alone) = (&project.csv("out/runs.csv")[1], project.json("alone/result.json"));
    assert_eq!([&row["experiment"], &row["variant"], &row["seed"]], ["experiment", "random", "7"]);
    assert_eq!(row["loss"].parse().ok(), alone["loss"].as_f64());
    assert_eq!(row["episodes"].parse().ok(), alone["tuning"]["episodes"].as_u64());
    for target in alone["targets"].as_array().unwrap() {
        assert_eq!(row[target["name"].as_str().unwrap()].parse().ok(), target["value"].as_f64());
    }
    for name in ["genomes.csv", "history.csv", "best.yaml"] {
        assert_eq!(project.read(&run_file(&project, 1, name)), project.read(&format!("alone/{name}")));
    }

    let curve = &project.csv("out/convergence.csv")[11..];
    let history = project.csv("alone/history.csv");
    let ends = [0, 10].map(|point| curve[point]["median"].parse().ok());
    assert_eq!(ends, [&alone["before"], &alone].map(|validated| validated["loss"].as_f64()));
    for point in [3, 5] {
        assert_eq!(curve[point]["episodes"], (30 * point).to_string());
        let leader = history.iter().rfind(|row| row["episodes"].parse::<usize>().unwrap() <= 30 * point);
        let genes = leader.into_iter().flatten().filter(|(key, _)| key.contains('.'));
        let flags: String = genes.map(|(key, value)| format!(" --set {key}={value}")).collect();
        let measured = project.run(&format!("eval experiment.yaml --seed 7 --episodes 30 --json{flags}")).json();
        assert_eq!(curve[point]["median"].parse().ok(), measured["loss"].as_f64());
    }
    project.run(&format!("report {}", run_file(&project, 1, "")));
}

#[test]
fn a_variant_that_always_wins_is_found_once_there_are_seeds_enough() {
    let project = project();
    project.write("hall.yaml", CORRIDOR);
    project.write(
        "experiment.yaml",
        "levels: [hall.yaml]\nintruders: {rusher: {}}\ngenes: {sight.fov: {min: 50, max: 60}}\n\
        targets: [{metric: timeout_rate, max: 0.25}]\ntuning: {budget: 20, population: 2, validation: 40}\n",
    );
    // Nobody crosses 18 m in a second, so the loss is 1 + 0.75 / 0.015 = 51 against 0, on every seed.
    let variants = "variants: {'=<b>|': {sim: {time_limit: 1}}, calm: , twin: }";
    project.write("study.yaml", &format!("experiments: experiment.yaml\nseeds: 6\n{variants}"));
    assert_has(&project.run("study study.yaml --out out").out, &["with under 7"]);
    assert_eq!(column(&project, "out/comparisons.csv", "better"), ["", "", ""]);

    project.edit("study.yaml", "seeds: 6", "seeds: 7");
    project.run("study study.yaml --out out");
    let tests = |heading| column(&project, "out/comparisons.csv", heading);
    assert_eq!(numbers(tests("p")), [2.0 / 128.0, 2.0 / 128.0, 1.0]);
    assert_eq!(numbers(tests("p_holm")), [6.0 / 128.0, 6.0 / 128.0, 1.0]);
    assert_eq!(numbers(tests("rank_biserial")), [1.0, 1.0, 0.0]);
    assert_eq!(numbers(tests("second_wins")), [7.0, 7.0, 0.0]);
    assert!((numbers(tests("mean_difference"))[0] - 51.0).abs() < 1e-9);
    assert_eq!(tests("better"), ["calm", "twin", ""]);
    assert_eq!(column(&project, "out/summary.csv", "runs_inside"), ["0", "7", "7"]);

    assert_eq!(tests("first")[0], "'=<b>|");
    for name in ["report.html", "summary.md", "plots/loss-1.svg", "plots/convergence-1.svg"] {
        let text = project.read(&format!("out/{name}"));
        assert!(text.contains("twin") && !text.contains("<b>") && !text.contains("NaN"), "{name}");
    }
}

#[test]
fn episodes_on_request_are_those_behind_the_row() {
    let project = project();
    project.run("study study.yaml --out out");
    let (before, listing) = (project.read("out/runs.csv"), run_file(&project, 0, "episodes.csv"));
    assert!(!project.path(&listing).exists());
    project.edit("study.yaml", "seeds: 2", "seeds: 2\nkeep_episodes: true");
    project.run("study study.yaml --out out");
    assert_eq!(project.read("out/runs.csv"), before);
    let episodes = project.csv(&listing);
    let caught = episodes.iter().filter(|row| row["intruder"] == "rusher" && row["ending"] == "caught").count();
    let result = project.json(&run_file(&project, 0, "result.json"));
    assert_eq!((episodes.len(), Some(caught as f64 / 20.0)), (40, result["targets"][0]["value"].as_f64()));
    let seconds: f64 = numbers(column(&project, &listing, "episode_time"))[..20].iter().sum();
    assert!((seconds / 20.0 - result["intruders"]["rusher"]["episode_time"]["value"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn the_manifest_names_and_hashes_every_input() {
    let project = project();
    project.run("study study.yaml");
    let manifest = project.json("reports/study-study/manifest.json");
    let paths: Vec<_> = manifest["inputs"].as_array().unwrap().iter().map(|input| &input["path"]).collect();
    assert_eq!(paths, ["study.yaml", "experiment.yaml", "guard.yaml", "yard.yaml"]);
    // From sha256sum.
    assert_eq!(manifest["inputs"][2]["sha256"], "6253285f767d6f7c198f375b1b599415c895153fb2c4cd582add530170d84609");
    assert_eq!((&manifest["version"], &manifest["complete"]), (&env!("CARGO_PKG_VERSION").into(), &true.into()));
}

#[test]
fn a_study_reports_genes_holdouts_and_other_metrics_and_its_curves_end_at_its_table() {
    let project = project();
    project.write("hall.yaml", crate::project::CORRIDOR);
    let study = "experiments: [experiment.yaml]\nseeds: 3\nmetrics: [ghost_rate/rusher]\n\
                 common: {holdout_levels: [hall.yaml], tuning: {budget: 200, validation: 40}}\n\
                 variants: {keen: {set: {sight.detection_radius: 12}}, dull: {set: {sight.detection_radius: 8}}}\n";
    project.write("study.yaml", study);
    project.run("study study.yaml --out out");
    let numbers =
        |file, name| -> Vec<f64> { column(&project, file, name).iter().map(|it| it.parse().unwrap()).collect() };
    let result = |row| -> serde_json::Value {
        serde_json::from_str(&project.read(&run_file(&project, row, "result.json"))).unwrap()
    };

    let gene = &result(0)["tuning"]["genes"][0];
    assert_eq!(
        column(&project, "out/runs.csv", &format!("gene:{}", gene["key"].as_str().unwrap()))[0].parse().ok(),
        gene["after"].as_f64()
    );
    assert_eq!(numbers("out/runs.csv", "holdout:hall").len(), 6);
    let shares: Vec<f64> = numbers("out/summary.csv", "runs_inside").iter().map(|inside| inside / 3.0).collect();
    assert_eq!(numbers("out/summary.csv", "share_inside"), shares);

    let ghosts = |row| result(row)["intruders"]["rusher"]["ghost_rate"]["value"].as_f64().unwrap();
    let difference = (0..3).map(|row| ghosts(row) - ghosts(row + 3)).sum::<f64>() / 3.0;
    assert_eq!(column(&project, "out/comparisons.csv", "metric"), ["loss", "ghost_rate/rusher"]);
    assert!((numbers("out/comparisons.csv", "mean_difference")[1] - difference).abs() < 1e-12);

    let curves = numbers("out/convergence.csv", "median");
    assert_eq!([curves[10], curves[21]], numbers("out/summary.csv", "median")[..]);

    project.write("study.yaml", &study.replace("ghost_rate/rusher", "ghost_rate/nobody"));
    project.refuses("study study.yaml --out out", &["study.yaml:3:", "no figure `ghost_rate/nobody`"]);
}
