use serde_json::{Value, json};

use crate::project::{CORRIDOR, Project, assert_has};

fn trace(project: &Project, options: &str) -> Vec<Value> {
    project.run(&format!("replay experiment.yaml {options} --out trace.JSONL"));
    project.read("trace.JSONL").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_trace_is_a_header_then_each_tick_then_the_outcome() {
    let project = Project::new();
    project.write("corridor.yaml", CORRIDOR);
    project.edit("experiment.yaml", "[yard.yaml]", "[yard.yaml, corridor.yaml]");
    project.edit("experiment.yaml", "{style: rusher}", "{style: rusher, speed_variation: 0}");
    let lines = trace(&project, "--intruder rusher --episode 3 --level corridor");
    let [header, frames @ .., outcome] = &lines[..] else { panic!("too few lines") };

    assert_eq!([&header["type"], &header["format"], &header["episode"]], [&json!("header"), &json!(1), &json!(3)]);
    assert_eq!([&header["level"]["name"], &header["intruder"]["name"]], ["corridor", "rusher"]);
    assert_eq!([&outcome["type"], &outcome["ending"]], ["outcome", "ghost"]);
    assert_eq!(outcome["ticks"], frames.len() - 1);
    for (tick, frame) in frames.iter().enumerate() {
        assert_eq!((&frame["type"], &frame["tick"]), (&json!("frame"), &json!(tick)));
    }
    // A run covers 4.5 m in a second.
    let column = |tick: usize| frames[tick]["intruder"]["at"][0].as_f64().unwrap();
    assert_eq!(column(0), 1.0);
    assert!((column(25) - column(15) - 4.5).abs() < 0.01);
}

#[test]
fn a_replay_is_the_episode_that_eval_lists_under_its_number() {
    let project = Project::new();
    project.run("eval experiment.yaml --episodes 4 --seed 9 --episodes-out episodes.csv");
    for row in project.csv("episodes.csv") {
        let lines = trace(&project, &format!("--seed 9 --intruder {} --episode {}", row["intruder"], row["episode"]));
        let outcome = lines.last().unwrap();
        assert_eq!(outcome["ending"], row["ending"]);
        let ticks = outcome.get("length_ticks").unwrap_or(&outcome["ticks"]).as_f64().unwrap();
        // A trace has thousandths of a tick.
        assert!((ticks - 10.0 * row["episode_time"].parse::<f64>().unwrap()).abs() <= 0.0005);
    }
}

#[test]
fn a_picture_tells_the_story_that_the_command_prints() {
    let project = Project::new();
    let printed = project.run("replay experiment.yaml --intruder cautious --episode 0 --out paths.svg");
    let ending = printed.out.split(',').next().unwrap();
    assert_has(&project.read("paths.svg"), &["Episode 0: cautious on yard", ending, "chasing guard", "shadow"]);
}

#[test]
fn unknown_names_and_file_types_are_refused() {
    let project = Project::new();
    let replay = "replay experiment.yaml --episode 0";
    project.refuses(&format!("{replay} --intruder cautous --out a.png"), &["did you mean `cautious`?"]);
    project.refuses(&format!("{replay} --intruder rusher --level moonbase --out a.png"), &["one of: yard"]);
    project.refuses(&format!("{replay} --intruder rusher --out a.gif"), &[".jsonl", ".png"]);
    assert!(!project.path("a.png").exists());
}

#[test]
fn a_trace_is_drawn_as_its_episode_is() {
    let project = Project::new();
    for out in ["trace.jsonl", "played.svg", "played.html"] {
        project.run(&format!("replay experiment.yaml --intruder rusher --episode 2 --out {out}"));
    }
    for kind in ["svg", "html"] {
        project.run(&format!("replay trace.jsonl --out read.{kind}"));
        assert!(project.read(&format!("read.{kind}")) == project.read(&format!("played.{kind}")), "{kind}");
    }
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/format-1/traces/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn traces_of_format_1_open_whatever_simulator_played_them() {
    let project = Project::new();
    for (trace, phrases) in [
        (fixture("episode"), ["Episode 0: rusher on hall", "Caught after"]),
        (fixture("attempt"), ["attempt on hall", "The profile was changed during play"]),
    ] {
        project.write("old.jsonl", &trace.replace(r#""sim_version":2"#, r#""sim_version":77"#));
        project.run("replay old.jsonl --out old.html");
        assert_has(&project.read("old.html"), &[phrases[0], phrases[1], "Simulation version 77"]);
        project.run("replay old.jsonl --out old.png");
        assert!(std::fs::read(project.path("old.png")).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_damaged_or_later_trace_is_refused_with_its_line() {
    let project = Project::new();
    let episode = fixture("episode");
    let without = |gone: usize| {
        episode.lines().enumerate().filter(|(at, _)| *at != gone).map(|(_, line)| format!("{line}\n")).collect()
    };
    for (text, phrases) in [
        (episode.replacen(r#""format":1"#, r#""format":2"#, 1), ["bad.jsonl:1:", "needs a newer guardtune"]),
        (episode.replacen(r#""tick_rate":5"#, r#""tick_rate":0"#, 1), ["bad.jsonl:1:", "`tick_rate`"]),
        (episode.replacen(r#""at":[1.0,1.0]"#, r#""at":[1e9,1.0]"#, 1), ["bad.jsonl:2:", "outside the level"]),
        (without(0), ["bad.jsonl:1:", "not the header"]),
        (without(3), ["bad.jsonl:4:", "expected tick 2"]),
        (without(episode.lines().count() - 1), ["bad.jsonl", "stops before its last line"]),
    ] {
        project.write("bad.jsonl", &text);
        project.refuses("replay bad.jsonl --out bad.html", &phrases);
    }
    project.write("good.jsonl", &episode);
    project.refuses("replay good.jsonl --out bad.html --set sight.fov=9", &["as it was recorded"]);
    project.refuses("replay good.jsonl --out good.jsonl", &["would overwrite"]);
    project.refuses("replay experiment.yaml --out bad.html", &["needs `--intruder` and `--episode`"]);
    assert!(!project.path("bad.html").exists());
}
