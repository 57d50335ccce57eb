use crate::project::{Project, assert_has};

#[test]
fn results_are_the_same_bytes_on_any_number_of_threads() {
    let project = Project::new();
    for threads in [1, 2, 7] {
        project.run(&format!("tune experiment.yaml --threads {threads} --out on-{threads}"));
    }
    project.assert_same_results("on-1", "on-2");
    project.assert_same_results("on-1", "on-7");
}

#[test]
fn it_closes_with_each_target_and_the_path_of_the_report() {
    let project = Project::new();
    let printed = project.run("tune experiment.yaml --out run");
    let result = project.json("run/result.json");
    let [before, after] = [&result["before"], &result]
        .map(|side| format!("{:.1}%", side["targets"][0]["value"].as_f64().unwrap() * 100.0));
    let words = printed.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&words, &[&format!("catch_rate/rusher 30–60% {before} {after}"), "timeout_rate at most 50%"]);
    assert!(printed.out.trim_end().ends_with("report.html"));
    assert_has(&printed.err, &["% searching: ", "% validating: ", " episodes of search, validation and analysis"]);
    assert!(!printed.err.contains(['\r', '\u{1b}']), "progress is plain lines when it goes to no terminal");
}

#[test]
fn the_tables_add_up_to_the_result() {
    let project = Project::new();
    project.run("tune experiment.yaml --out run --budget 2500 --optimizer random");
    let tuning = &project.json("run/result.json")["tuning"];
    let (history, genomes) = (project.csv("run/history.csv"), project.csv("run/genomes.csv"));
    assert_eq!((tuning["optimizer"].as_str(), tuning["budget"].as_u64()), (Some("random"), Some(2500)));
    assert_eq!(tuning["generations"], history.len());
    assert_eq!(tuning["episodes"], genomes.iter().map(|row| row["episodes"].parse::<u64>().unwrap()).sum::<u64>());
    for generation in history {
        let scored = genomes.iter().filter(|row| row["generation"] == generation["generation"]);
        let best = scored.map(|row| row["loss"].parse::<f64>().unwrap()).reduce(f64::min);
        assert_eq!(best, generation["best"].parse().ok());
    }
}

#[test]
fn best_yaml_is_the_profile_that_was_validated() {
    let project = Project::new();
    project.run("tune experiment.yaml --out first");
    // A second run validates its starting profile on the episodes on which the first validated its result.
    project.run("tune experiment.yaml --out second --profile first/best.yaml");
    assert_eq!(
        project.json("first/result.json")["signature"],
        project.json("second/result.json")["before"]["signature"]
    );
}

#[test]
fn a_run_is_never_overwritten() {
    let project = Project::new();
    project.write("reports/experiment-9/notes.txt", "mine");
    assert_has(&project.run("tune experiment.yaml").out, &["experiment-10"]);
    project.refuses("tune experiment.yaml --out reports/experiment-10", &["not empty", "--resume"]);
    project.refuses("tune experiment.yaml --out reports/experiment-9 --resume", &["holds no checkpoint.json"]);
    project.refuses("tune experiment.yaml --out guard.yaml", &["cannot write guard.yaml"]);
    assert_eq!(project.path("reports/experiment-9").read_dir().unwrap().count(), 1);
}

#[test]
fn a_result_that_is_worse_than_the_start_is_not_applied() {
    // The start meets the target, and the bounds allow only guards that are nearly blind.
    let project = Project::new();
    let experiment = "profile: guard.yaml\ntuned: tuned.yaml\nlevels: [yard.yaml]\nintruders: {rusher: {}}\n\
                      genes: {awareness.gain: {min: 0.05, max: 0.1}}\ntuning: {validation: 50, population: 8}\n\
                      targets: [{metric: notice_time, at: {distance: 3, speed: 2}, max: 1}]";
    project.write("experiment.yaml", experiment);
    let printed = project.run("tune experiment.yaml --apply --out run");
    assert!(printed.out.contains("Not applied") && printed.err.contains("[worse_than_start]"), "{}", printed.err);
    assert!(!project.path("tuned.yaml").exists());
}

#[test]
fn bad_options_leave_no_folder_behind() {
    let project = Project::new();
    project.refuses("tune experiment.yaml --budget 0", &["--budget 0"]);
    project.refuses("tune experiment.yaml --optimizer randm", &["`random`"]);
    assert!(!project.path("reports").exists());
}

#[test]
fn an_experiment_that_cannot_be_tuned_is_refused_with_the_line() {
    let cases = [
        ("genes: {}\ntargets: [{metric: catch_rate, max: 0.5}]", ["bare.yaml:2:", "no genes"]),
        ("genes: {sight.fov: {min: 40, max: 90}}\ntargets: []", ["bare.yaml:3:", "no targets"]),
        (
            "genes: {sight.fov: {min: 40, max: 90}}\ntargets: [{metric: catch_rate, max: 0.5}]\ntuning:\n  budget: 9",
            ["bare.yaml:5:11", "too small"],
        ),
    ];
    let project = Project::new();
    for (text, phrases) in cases {
        project.write("bare.yaml", &format!("levels: [yard.yaml]\n{text}\n"));
        project.refuses("tune bare.yaml", &phrases);
    }
}

#[test]
fn findings_are_printed_and_kept_as_data() {
    let project = Project::new();
    project.edit(
        "experiment.yaml",
        "{metric: timeout_rate, max: 0.5}",
        "{name: hard, metric: catch_rate, intruder: rusher, min: 0.9}",
    );
    // The goal is 19 m away, which nobody runs in 3 seconds.
    project.edit("experiment.yaml", "time_limit: 30", "time_limit: 3");
    let printed = project.run("tune experiment.yaml --out run");
    assert_has(
        &printed.out,
        &["Conflict: `catch_rate/rusher` (30% to 60%) and `hard` (at least 90%) cannot both hold"],
    );
    assert_has(&printed.err, &["warning: `cautious` runs out of time in ", "[timeouts]"]);

    let result = project.json("run/result.json");
    assert_eq!(result["conflicts"][0]["targets"], serde_json::json!(["catch_rate/rusher", "hard"]));
    assert!(result["warnings"].as_array().unwrap().iter().any(|warning| warning["code"] == "timeouts"));
    assert_eq!(["effects", "robustness"].map(|key| result[key].as_array().unwrap().len()), [3, 5]);
}

#[test]
fn from_adjusts_a_run_after_an_edit_and_says_when_it_has_to_learn_afresh() {
    let project = Project::new();
    project.run("tune experiment.yaml --out first");
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "min: 0.65, max: 0.95");
    for threads in [1, 2] {
        let printed = project.run(&format!("tune experiment.yaml --from first --threads {threads} --out on-{threads}"));
        assert!(!printed.err.contains("as long as a new one"), "{}", printed.err);
    }
    project.assert_same_results("on-1", "on-2");
    let (first, second) = (project.json("first/result.json"), project.json("on-1/result.json"));
    assert_eq!(second["before"]["signature"], first["signature"]);
    assert!((0.65..=0.95).contains(&second["targets"][0]["value"].as_f64().unwrap()), "{}", second["targets"][0]);
    assert_eq!(second["tuning"]["analysis_episodes"], 0);

    project.remove("first/checkpoint.json");
    project.edit("experiment.yaml", "sight.fov: {", "sight.fov: {min: 170, max: 175}\n  # {");
    let printed = project.run("tune experiment.yaml --from first --out bounded --budget 300");
    assert_has(&printed.err, &["with the genes of first", "`sight.fov` was ", "its nearest bound"]);
    assert_has(&project.run("tune experiment.yaml --from first --out afresh").err, &["the earlier run kept no models"]);
}

#[test]
fn from_takes_only_the_genes_so_edits_to_the_profile_count_and_stay_applied() {
    let project = Project::new();
    project.edit("experiment.yaml", "levels:", "tuned: tuned.yaml\nlevels:");
    project.run("tune experiment.yaml --out first");
    project.write("guard.yaml", "sight: {fov: 41}\nmove: {turn_rate: 200}\n");
    project.run("tune experiment.yaml --from first --out second --apply");
    let fov = |run: &str, side: &str| project.json(&format!("{run}/result.json"))["tuning"]["genes"][0][side].clone();
    assert_eq!(fov("second", "before"), fov("first", "after"));
    assert_has(&project.read("second/best.yaml"), &["turn_rate: 200"]);
    project.remove("first");
    project.assert_same_profile("tuned.yaml", "second/best.yaml");

    project.write("patrols.yaml", "levels: [yard.yaml]\npatrols: {}\ntargets: [{metric: catch_rate, min: 0.3}]\n");
    project.refuses("tune patrols.yaml --from second", &["no genes to adjust", "leave out `--from`"]);
}
