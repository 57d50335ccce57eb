use crate::project::{CORRIDOR, Project, assert_has};

#[test]
fn with_no_guards_every_run_is_a_ghost_run() {
    let project = Project::new();
    project.write("yard.yaml", CORRIDOR);
    let printed = project.run("eval experiment.yaml --episodes 100");
    let words = printed.out.split_whitespace().collect::<Vec<_>>().join(" ");
    // Wilson's interval for 0 in 100 ends at 3.84 / 103.84.
    let target = "catch_rate/rusher 30–60% 0.0% 0.0–3.7 missed";
    assert_has(&words, &["yard rusher 0.0% 100.0% 0.0% 0.0%", target, "1 of 2 targets is met, and 1 is missed."]);
}

#[test]
fn an_episode_with_no_chase_has_a_chase_time_of_plain_zero() {
    let project = Project::new();
    project.write("yard.yaml", CORRIDOR);
    project.run("eval experiment.yaml --episodes 1 --episodes-out episodes.csv");
    assert_eq!(project.csv("episodes.csv")[0]["total_chase_time"], "0");
}

#[test]
fn the_json_agrees_with_the_rows_of_episodes() {
    let project = Project::new();
    let json = project.run("eval experiment.yaml --episodes 150 --json --episodes-out deep/episodes.csv").json();
    let rows = project.csv("deep/episodes.csv");
    assert_eq!((rows.len(), json["episodes"].as_u64()), (300, Some(300)));
    for intruder in ["rusher", "cautious"] {
        let caught = rows.iter().filter(|row| row["intruder"] == intruder && row["ending"] == "caught").count();
        assert_eq!(json["intruders"][intruder]["catch_rate"]["value"], caught as f64 / 150.0);
    }
    // An episode that ends within a tick has played all of it.
    let ticks = rows.iter().map(|row| (row["episode_time"].parse::<f64>().unwrap() * 10.0 - 1e-6).ceil() as u64);
    assert_eq!(json["guard_ticks"], ticks.sum::<u64>());
}

#[test]
fn one_intruder_plays_the_episodes_that_it_plays_among_the_others() {
    let project = Project::new();
    let all = project.run("eval experiment.yaml --episodes 50 --json").json();
    let one = project.run("eval experiment.yaml --episodes 50 --json --intruder cautious").json();
    assert_eq!(one["episodes"], 50);
    assert_eq!(one["intruders"], serde_json::json!({"cautious": all["intruders"]["cautious"]}));
}

#[test]
fn the_seed_changes_the_output_and_threads_do_not() {
    let project = Project::new();
    let eval = |options: &str| project.run(&format!("eval experiment.yaml --episodes 50 --json {options}"));
    assert_eq!(eval("--threads 1").out, eval("--threads 7").out);
    assert_ne!(eval("").json()["signature"], eval("--seed 2").json()["signature"]);
}

#[test]
fn bad_options_are_refused_before_any_work() {
    let project = Project::new();
    project.refuses("eval experiment.yaml --intruder rushr", &["--intruder rushr", "`rusher`"]);
    project.refuses("eval experiment.yaml --episodes 0", &["from 1 to"]);
    project.refuses("eval experiment.yaml --episodes 1e9 --episodes-out guard.yaml/rows.csv", &["cannot write"]);
}

#[test]
fn no_output_replaces_an_input() {
    let project = Project::new();
    project.edit("experiment.yaml", "levels:", "tuned: tuned.yaml\nlevels:");
    project.write("tuned.yaml", "format: 1");
    for name in ["experiment.yaml", "./yard.yaml", "guard.yaml", "tuned.yaml"] {
        let before = project.read(name);
        project.refuses(&format!("eval experiment.yaml --episodes 1 --episodes-out {name}"), &["would overwrite"]);
        assert_eq!(project.read(name), before);
    }
    project.write("odd.svg", "format: 1");
    let replay = "replay experiment.yaml --intruder rusher --episode 0 --profile odd.svg --out odd.svg";
    project.refuses(replay, &["would overwrite"]);
    project.write("odd.svg", CORRIDOR);
    project.refuses("inspect level odd.svg --out odd.svg", &["would overwrite"]);
}
