use std::fs;

use serde_json::Value;

use crate::project::{CORRIDOR, Printed, Project, assert_has};

#[test]
fn a_moved_run_makes_the_same_report_with_its_sources_gone() {
    let project = Project::new();
    project.run("tune experiment.yaml --out run");
    let plots = ["fitness", "genes", "targets", "level-1"]
        .map(|name| ["svg", "png"].map(|kind| format!("plots/{name}.{kind}")));
    let pages = |run: &str| -> Vec<Vec<u8>> {
        let names = plots.iter().flatten().map(String::as_str).chain(["report.html"]);
        names.map(|name| fs::read(project.path(run).join(name)).unwrap()).collect()
    };
    let first = pages("run");

    fs::rename(project.path("run"), project.path("moved")).unwrap();
    let gone =
        ["experiment.yaml", "guard.yaml", "yard.yaml", "moved/checkpoint.json", "moved/report.html", "moved/plots"];
    gone.iter().for_each(|name| project.remove(name));
    assert_has(&project.run("report moved").out, &["report.html"]);
    assert!(pages("moved") == first);
}

#[test]
fn the_page_gives_the_validated_figures_and_fetches_nothing() {
    let project = Project::new();
    project.write("corridor.yaml", CORRIDOR);
    project.edit("experiment.yaml", "levels:", "holdout_levels: [corridor.yaml]\nlevels:");
    let printed = project.run("tune experiment.yaml --out run");
    let (page, result) = (project.read("run/report.html"), project.json("run/result.json"));

    let sentence = printed.out.lines().find_map(|line| line.split_once(" Loss ")).unwrap().0;
    let percent = |key: &str| result["targets"][0][key].as_f64().unwrap() * 100.0;
    let after = format!("{:.1}%<small>{:.1}–{:.1}", percent("value"), percent("low"), percent("high"));
    assert_has(&page, &[&format!("<h1>{sentence}</h1>"), &after, "move.chase_speed (m/s)", "Holdout level: corridor"]);

    let page = page.replace(r#"xmlns="http://www.w3.org/2000/svg""#, "").replace(r#"href="data:,""#, "");
    let page = page.replace("href=\"#", "");
    for fetch in ["http", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(fetch), "the page has `{fetch}`");
    }
}

#[test]
fn names_stay_text() {
    let project = Project::new();
    project.edit("experiment.yaml", "  cautious:", "  <b>경비</b>:");
    project.edit("experiment.yaml", "{metric: timeout_rate,", "{name: '=1+1<b>', metric: timeout_rate,");
    project.run("tune experiment.yaml --out run");
    for name in ["run/report.html", "run/plots/targets.svg"] {
        let text = project.read(name);
        assert!(!text.contains("<b>경비") && !text.contains("1<b>"), "{name} has markup from a name");
        assert_has(&text, &["=1+1&lt;b&gt;"]);
    }
    assert_has(&project.read("run/report.html"), &["&lt;b&gt;경비"]);
    assert!(project.csv("run/genomes.csv")[0].contains_key("'=1+1<b>"));
}

#[test]
fn a_fixed_gene_and_targets_with_no_samples_or_no_width_are_drawn() {
    let project = Project::new();
    project.write("yard.yaml", CORRIDOR);
    project.edit("experiment.yaml", "{min: 40, max: 150, step: 1}", "{min: 90, max: 90}");
    let targets = "targets:\n  - {metric: chase_time, min: 4}\n  - {metric: coverage, goal: maximize}\n";
    project.edit("experiment.yaml", "targets:\n", targets);
    project.run("tune experiment.yaml --out run");
    let page = project.read("run/report.html");
    assert_has(&page, &["at least 4 s", "maximize", ">goal</span>", "of 3 targets", "Unchanged: sight.fov"]);
    assert_has(&page, &["no catch and no getaway and no chase", "Never chased, before or after", "100% of the floor"]);
    assert!(!page.contains("NaN"));
}

#[test]
fn the_report_of_a_run_from_another_simulator_says_so() {
    let project = Project::new();
    project.run("tune experiment.yaml --out run");
    assert_eq!(project.run("report run").err, "");
    assert!(!project.read("run/report.html").contains("may not agree"));

    let version = &project.json("run/result.json")["sim_version"];
    project.edit("run/result.json", &format!("\"sim_version\": {version}"), "\"sim_version\": 900");
    assert_has(&project.run("report run").err, &["warning", "version 900", &format!("this is version {version}")]);
    assert_has(&project.read("run/report.html"), &["measured by simulation version 900", "may not agree"]);
}

#[test]
fn the_highlights_are_the_episodes_that_eval_lists_as_such() {
    let project = Project::new();
    project.run("tune experiment.yaml --out run");
    let page = project.read("run/report.html");
    let between = |from: &str, to: &str| page.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let each = between("From ", " fresh episodes for each intruder");
    let replays: Value = serde_json::from_str(between("<script type=\"application/json\">", "</script>")).unwrap();
    project.run(&format!("eval experiment.yaml --profile run/best.yaml --episodes {each} --episodes-out all.csv"));
    let rows = project.csv("all.csv");

    let entry =
        |title: &str| replays["entries"].as_array().unwrap().iter().find(|entry| entry["title"] == title).unwrap();
    let row_of = |title: &str| {
        let note = entry(title)["note"].as_str().unwrap();
        rows.iter().find(|row| note.starts_with(&format!("Episode {}: {} ", row["episode"], row["intruder"]))).unwrap()
    };
    let sorted = |column: &str, ending: &str| {
        let alike = rows.iter().filter(|row| row["ending"].contains(ending));
        let mut values: Vec<f64> = alike.filter_map(|row| row[column].parse().ok()).collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let (catches, catch) = (sorted("episode_time", "caught"), row_of("Typical catch"));
    assert_eq!((&*catch["ending"], catch["episode_time"].parse()), ("caught", Ok(catches[catches.len() / 2])));
    assert_eq!(row_of("Least fair chase")["warning_time"].parse(), Ok(sorted("warning_time", "")[0]));
    let caught = format!("<b>After</b> caught in {:.0}% of", 100.0 * catches.len() as f64 / rows.len() as f64);
    assert_has(&page, &[&caught]);

    let command = entry("Typical catch")["command"].as_str().unwrap().strip_prefix("guardtune ").unwrap();
    let printed = Printed::expecting(0, project.command(command).current_dir(project.path("run")).output().unwrap());
    assert_has(&printed.out, &[entry("Typical catch")["episodes"][1]["summary"].as_str().unwrap()]);
}

#[test]
fn what_is_not_a_whole_run_is_refused() {
    let project = Project::new();
    project.refuses("report nowhere", &["no run here"]);
    project.run("tune experiment.yaml --out run");
    project.edit("run/history.csv", "\n2,", "\ntwo,");
    project.refuses("report run", &["history.csv", "`two` on line 3"]);
    project.edit("run/result.json", "\"format\": 1", "\"format\": 2");
    project.refuses("report run", &["result.json", "newer guardtune"]);
    project.remove("run/result.json");
    project.refuses("report run", &["not finished", "--resume"]);
}

#[test]
fn the_command_that_finishes_a_run_is_quoted_for_the_shell() {
    let project = Project::new();
    project.write("my run/checkpoint.json", "{}");
    let printed = crate::project::Printed::expecting(2, project.command("report").arg("my run").output().unwrap());
    let expected = if cfg!(windows) { "--out \"my run\" --resume" } else { "--out 'my run' --resume" };
    assert!(printed.err.contains(expected), "{}", printed.err);
}

#[test]
fn only_a_move_that_was_measured_as_idle_is_marked() {
    let project = Project::new();
    // A narrow view changes the catch rate, and with no intruder that takes guards down, their arc changes nothing.
    let experiment = "{profile: guard.yaml, levels: [yard.yaml], intruders: {rusher: {}}, \
                      genes: {sight.fov: {min: 1, max: 1}, takedown.arc: {min: 10, max: 11}}, \
                      targets: [{metric: catch_rate, min: 0}], tuning: {budget: 3000, population: 8, validation: 500}}";
    project.write("experiment.yaml", experiment);
    project.run("tune experiment.yaml --out run");
    let page = project.read("run/report.html");
    assert_has(&page, &["takedown.arc&nbsp;*", ">sight.fov</th>", "What each move did", "90 → 1 "]);

    // A run that did not measure its moves claims nothing about them.
    let mut result = project.json("run/result.json");
    result.as_object_mut().unwrap().remove("moves");
    project.write("run/result.json", &result.to_string());
    project.run("report run");
    let page = project.read("run/report.html");
    assert!(!page.contains("&nbsp;*") && !page.contains("What each move did"));
}

#[test]
fn a_cameras_catch_is_not_called_a_chase_and_has_its_warning() {
    let project = Project::new();
    project.write("yard.yaml", &CORRIDOR.replace("guards: []", "guards: [{route: [[18, 1]], facing: 180}]"));
    project.write("guard.yaml", include_str!("../../configs/guards/camera.yaml"));
    // The meter takes 0.4 s from 0.3 to 0.9, and the call 0.5 s more.
    let experiment = "{profile: guard.yaml, levels: [yard.yaml], intruders: {rusher: {}}, \
                      genes: {takedown.time: {min: 1, max: 2}}, targets: [{metric: warning_time, min: 0.5}], \
                      tuning: {budget: 400, population: 8, validation: 40}}";
    project.write("experiment.yaml", experiment);
    project.run(
        "tune experiment.yaml --out run --set awareness.model=constant --set awareness.gain=1.5 --set patrol.sweep=0",
    );
    let warning = project.json("run/result.json")["targets"][0]["value"].as_f64().unwrap();
    assert!((warning - 0.9).abs() < 0.04, "{warning}");
    let page = project.read("run/report.html");
    assert_has(&page, &["Least fair catch", "less warning than this one's 0.9", "with no chase and 0.9"]);
    assert!(!page.contains("Least fair chase"));
}

#[test]
fn a_close_call_comes_with_a_command_that_settles_it() {
    let project = Project::new();
    project.write("yard.yaml", CORRIDOR);
    // No catch in 200 episodes leaves an interval that reaches 1.9%.
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "max: 0.015");
    assert_has(&project.run("tune experiment.yaml --out run").out, &["1 is too close to call"]);
    let page = project.read("run/report.html").replace("&#x2f;", "/");
    let command = page.split_once("<code>guardtune eval").unwrap().1.split_once("</code>").unwrap().0;
    let output = project.command(&format!("eval{command}")).current_dir(project.path("run")).output().unwrap();
    assert_has(&Printed::expecting(0, output).out, &["Both targets are met"]);
}

#[test]
fn the_plot_of_very_many_targets_has_the_missed_ones_and_stays_small() {
    let project = Project::new();
    let easy: String = (0..200).map(|at| format!("  - {{name: t{at}, metric: timeout_rate, max: 0.9}}\n")).collect();
    project.edit(
        "experiment.yaml",
        "sim:",
        &format!("{easy}  - {{name: hopeless, metric: timeout_rate, min: 0.99}}\nsim:"),
    );
    project.run("tune experiment.yaml --out run --budget 200 --validation 40");
    let plot = project.read("run/plots/targets.svg");
    assert_has(&plot, &[">hopeless<", "40 of 203"]);
    assert_eq!(plot.matches('→').count(), 40);
    assert_has(&project.read("run/report.html"), &[">t199<"]);
}
