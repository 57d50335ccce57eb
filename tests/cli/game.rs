//! `--evaluator`, with the mock game of `worker.sh`.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::{Printed, Project, assert_has};

pub const EVAL: &str = "eval experiment.yaml --intruder rusher --episodes 40 --json";
pub const TUNE: &str = "tune experiment.yaml --optimizer none --budget 400 --validation 50";
/// The episodes that the check of seeds plays again.
pub const REPEATS: usize = 12;
/// Resuming repeats a tenth of the starting profile's episodes if that is more, and these runs have about 150.
const REPEATS_ON_RESUMING: std::ops::RangeInclusive<usize> = REPEATS..=16;

pub fn project() -> Project {
    let project = Project::new();
    project.write("worker.sh", include_str!("worker.sh"));
    // The mock catches 45% at the start, which must miss the band for there to be a search.
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "min: 0.5, max: 0.8");
    project
}

pub fn command(project: &Project, line: &str, worker: &str) -> Command {
    let mut command = project.command(line);
    command.args(["--evaluator", &format!("sh worker.sh {worker}")]).env("TMPDIR", project.path(""));
    command
}

/// Runs a command to its end, which must leave no process behind.
#[track_caller]
pub fn play(project: &Project, code: i32, line: &str, worker: &str) -> Printed {
    let printed = Printed::expecting(code, command(project, line, worker).output().unwrap());
    assert_all_ended(project);
    printed
}

/// The lines of one of the mock's lists, which then starts afresh.
pub fn take(project: &Project, list: &str) -> Vec<String> {
    let lines = project.read(list).lines().map(str::to_owned).collect();
    project.remove(list);
    lines
}

pub fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1)
}

#[track_caller]
fn assert_all_ended(project: &Project) {
    for pid in take(project, "pids") {
        // An orphan stays a zombie where nothing reaps it, as in a container.
        let is_zombie = || std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
        let exists = || Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success();
        assert!(eventually(|| is_zombie() || !exists()), "process {pid} is still running");
    }
}

#[test]
fn a_game_s_outcomes_are_counted_and_credited_to_it() {
    let project = project();
    let found = play(&project, 0, &format!("{EVAL} --episodes-out list.csv"), "").json();
    let seeds: BTreeSet<u32> = take(&project, "played").iter().map(|line| line[5..].parse().unwrap()).collect();
    let caught = seeds.iter().filter(|&seed| seed % 200 < 90).count();
    let rusher = &found["intruders"]["rusher"];
    assert_eq!((seeds.len(), &rusher["catch_rate"]["value"]), (40, &json!(caught as f64 / 40.0)));
    assert_eq!([&rusher["chase_time"]["value"], &rusher["warning_time"]["value"]], [2.5, 58.0 / 60.0]);
    assert_eq!(found["game"], json!({"name": "mock", "simulated_targets": []}));
    assert_eq!(project.csv("list.csv").iter().filter(|row| row["ended_row"] == "4.5").count(), caught);
    assert_eq!(project.run(EVAL).json().get("game"), None);
}

#[test]
fn a_worker_is_sent_every_key_of_the_first_protocol() {
    fn assert_holds(sent: &Value, stored: &Value, path: &str) {
        match stored {
            Value::Object(keys) => {
                keys.iter().for_each(|(key, value)| assert_holds(&sent[key], value, &format!("{path}.{key}")))
            }
            Value::Array(items) => items.iter().zip(0..).for_each(|(item, at)| assert_holds(&sent[at], item, path)),
            _ => assert_eq!(sent, stored, "{path}"),
        }
    }
    let project = project();
    play(&project, 0, EVAL, "");
    let heard = take(&project, "heard");
    for (at, stored) in include_str!("../fixtures/format-1/protocol.jsonl").lines().enumerate() {
        assert_holds(&serde_json::from_str(&heard[at]).unwrap(), &serde_json::from_str(stored).unwrap(), "");
    }
}

#[test]
fn a_worker_is_sent_the_profile_as_its_json_export() {
    let project = project();
    play(&project, 0, EVAL, "");
    let request: Value = serde_json::from_str(&take(&project, "heard")[1]).unwrap();
    project.run("export guard.yaml --to json --out out");
    let mut exported = project.json("out/guard.json");
    exported["guards"][0]["made_from"] = "".into();
    assert_eq!(request["export"], exported);
}

#[test]
fn logs_faults_and_more_workers_change_no_result_and_repeat_no_episode() {
    let project = project();
    let expected = play(&project, 0, EVAL, "").out;
    project.remove("played");
    for (options, worker, said) in [
        ("--workers 3", "noisy", &[][..]),
        ("--workers 2", "crash 7", &["ended (exit status: 7) before the episode with seed", "| out of memory"]),
        ("--worker-timeout 2", "hang 30", &["took more than 2 s over the episode"]),
        ("--retries 1", "garble 7", &["cannot be read", "| {\"guardtune\": \"outcome\", \"id\": nan}"]),
        ("", "stranger 30", &["its request has no seed 0.5"]),
        ("", "linger 1", &[]),
    ] {
        let printed = play(&project, 0, &format!("{EVAL} {options}"), worker);
        assert_eq!(printed.out, expected, "{worker}");
        assert_has(&printed.err, said);
        let played = take(&project, "played");
        // A worker that has sent nonsense may play on for a moment, and is not believed.
        if !["garble 7", "stranger 30"].contains(&worker) {
            assert_eq!(played.len(), 40 + REPEATS, "{worker}");
        }
        if worker == "noisy" {
            assert_eq!(played.iter().map(|line| &line[..1]).collect::<BTreeSet<_>>(), ["0", "1", "2"].into());
        }
    }
}

#[test]
fn a_game_that_keeps_failing_stops_the_run_and_it_goes_on_from_the_same_episode() {
    let project = project();
    play(&project, 0, &format!("{TUNE} --out whole"), "");
    let whole = take(&project, "played").len();

    let printed = play(&project, 3, &format!("{TUNE} --out run --retries 1"), "broken 250");
    assert_has(
        &printed.err,
        &["failed 2 times in a row", "every finished episode is saved", "'sh worker.sh broken 250'"],
    );
    for file in ["checkpoint.json", "journal.jsonl", "inputs/experiment.yaml"] {
        assert!(!project.read(&format!("run/{file}")).contains("worker.sh"), "{file} names the command");
    }
    project.write("run/journal.jsonl", &(project.read("run/journal.jsonl") + "[[1,2],{\"end"));

    let resume = format!("{TUNE} --out run --resume");
    project.refuses(&resume, &["played by the game `mock`", "repeat `--evaluator`"]);
    let other = command(&project, &resume, "").env("GAME", "sequel").output().unwrap();
    assert_has(&Printed::expecting(2, other).err, &["the command starts `sequel`"]);

    play(&project, 0, &format!("{resume} --workers 2"), "");
    project.assert_same_results("whole", "run");
    assert!(REPEATS_ON_RESUMING.contains(&(take(&project, "played").len() - whole)));
    assert!(!project.path("run/journal.jsonl").exists());
    project.refuses(&resume, &["repeat `--evaluator`"]);
}

#[test]
fn no_signal_leaves_a_process_behind_or_loses_an_episode() {
    let project = project();
    play(&project, 0, &format!("{TUNE} --out whole"), "");
    let whole = take(&project, "played").len();
    let resume = format!("{TUNE} --out run --resume");
    let stray = cfg!(target_os = "linux").then_some(("INT", "stray 1", Some(130)));
    let signals = [("INT", "hang 60", Some(130)), ("TERM", "hang 60", None), ("KILL", "hang 60", None)];
    for (signal, worker, code) in signals.into_iter().chain(stray) {
        let before = std::fs::read_to_string(project.path("run/journal.jsonl")).unwrap_or_default().lines().count();
        let mut child = command(&project, &resume, worker).stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| project.path("hung").exists()));
        project.remove("hung");
        let finished = before + if worker == "hang 60" { 59 - REPEATS } else { 0 };
        assert!(eventually(|| project.read("run/journal.jsonl").lines().count() == finished));
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), code);
        assert_all_ended(&project);
    }
    play(&project, 0, &resume, "");
    project.assert_same_results("whole", "run");
    assert!(REPEATS_ON_RESUMING.contains(&(take(&project, "played").len() - whole - 2 * REPEATS)));
}

#[test]
fn another_version_s_run_in_a_game_starts_again_without_its_journal() {
    let project = project();
    let resume = format!("{TUNE} --out run --resume");
    play(&project, 0, &resume, "");
    let whole = take(&project, "played").len();
    project.remove("run");
    play(&project, 3, &format!("{resume} --retries 0"), "crash 7");
    project.remove("played");
    project.edit(
        "run/checkpoint.json",
        &format!("\"sim_version\":{}", guardtune::world::SIM_VERSION),
        "\"sim_version\":2",
    );
    let (journal, format) = (project.read("run/journal.jsonl"), project.json("run/checkpoint.json")["format"].clone());
    project.refuses(&resume, &["played by the game `mock`"]);

    assert_has(&play(&project, 0, &resume, "").err, &["starts again"]);
    assert_eq!(take(&project, "played").len(), whole);
    assert!(!journal.is_empty());
    assert_eq!(project.read(&format!("run/earlier/sim-2-format-{format}/journal.jsonl")), journal);
}

#[test]
fn a_game_that_cannot_play_is_found_before_a_run_is_begun() {
    let project = project();
    let fails = |code, line: &str, options: &str, phrases: &[&str]| {
        let output = project.command(&format!("{TUNE} --out run {options}")).args(["--evaluator", line]).output();
        assert_has(&Printed::expecting(code, output.unwrap()).err, phrases);
        assert!(!project.path("run").exists());
    };
    fails(2, "./no-such-game", "", &["cannot run", "no-such-game"]);
    fails(2, " ", "", &["write the command"]);
    fails(2, "PROTOCOL=2 sh worker.sh", "", &["speaks protocol 2"]);
    fails(3, "echo usage: game", "", &["failed 3 times in a row", "`ready`", "| usage: game"]);
    fails(3, "while :; do printf spam; done", "--worker-timeout 0.2 --retries 0", &["failed once", "flush"]);
    assert_has(&play(&project, 2, EVAL, "refuse").err, &["no level is named yard"]);
    project.refuses("eval experiment.yaml --workers 2", &["--evaluator"]);
}

#[test]
fn no_file_can_name_a_command() {
    let project = project();
    project.edit("experiment.yaml", "tuning: {", "evaluator: sh worker.sh\ntuning: {");
    project.refuses("tune experiment.yaml", &["`evaluator`"]);
    assert!(!project.path("pids").exists());
}

#[test]
fn a_simulated_result_is_mended_in_the_game_with_a_few_thousand_episodes() {
    let project = project();
    project.edit("experiment.yaml", "  - {metric: timeout_rate, max: 0.5}", "  - {metric: coverage, min: 0.1}");
    project.run("tune experiment.yaml --out simulated");
    // The mock catches 70% at a field of view of 140, whatever the simulator says.
    project.edit("experiment.yaml", "min: 0.5, max: 0.8", "min: 0.64, max: 0.76");
    let printed = play(&project, 0, "tune experiment.yaml --from simulated --out real --workers 2", "");
    assert_has(&printed.out, &["from the game `mock`", "the simulator's: coverage"]);

    let result = project.json("real/result.json");
    let fov = &result["tuning"]["genes"][0];
    assert_eq!(fov["before"], project.json("simulated/result.json")["tuning"]["genes"][0]["after"]);
    assert!((128.0..=152.0).contains(&fov["after"].as_f64().unwrap()), "{fov}");
    assert!((2000..=4500).contains(&take(&project, "played").len()));
    for side in [&result, &result["before"]] {
        assert_eq!(side["game"], json!({"name": "mock", "simulated_targets": ["coverage"]}));
    }
    assert_eq!([&result["effects"], &result["robustness"]], [&json!([]); 2]);

    assert!(!printed.err.contains("same_outcomes"));
    project.run("export real --to json --out exported");
    assert_has(&project.read("exported/README.md"), &["played in the game mock"]);

    let page = project.read("real/report.html");
    assert_has(&page, &["measured in the game <b>mock</b>", "Replays <small class=\"verdict unclear simulated\">"]);
    assert!(!project.read("simulated/report.html").contains("unclear simulated"));
    project.run("report real");
    assert_eq!(project.read("real/report.html"), page);

    let printed = play(&project, 2, "tune experiment.yaml --out simulated --resume", "");
    assert_has(&printed.err, &["played by the simulator", "--from simulated"]);
}

#[test]
fn a_game_that_ignores_the_profile_leaves_the_start_and_is_named_as_the_cause() {
    let project = project();
    let printed =
        play(&project, 0, "tune experiment.yaml --optimizer none --budget 1000 --validation 50 --out run", "deaf");
    assert_has(&printed.err, &["[same_outcomes]", "same outcome in the game on every seed"]);
    assert!(!printed.err.contains("small_budget"), "{}", printed.err);
    for gene in project.json("run/result.json")["tuning"]["genes"].as_array().unwrap() {
        assert_eq!(gene["after"], gene["before"]);
    }
}

#[test]
fn a_seed_that_always_crashes_the_game_can_be_played_again_from_a_file() {
    let project = project();
    let said = play(&project, 3, EVAL, "poison").err;
    assert_has(&said, &["level `yard`, intruder `rusher`"]);
    let saved = said.split_once("as its input: ").unwrap().1.lines().next().unwrap();
    let request: Value = serde_json::from_str(std::fs::read_to_string(saved).unwrap().lines().nth(1).unwrap()).unwrap();
    assert_eq!(request["seeds"][0].as_u64().unwrap() % 7, 0);
    let mut again = Command::new("sh");
    again.args(["worker.sh", "poison"]).current_dir(project.path("")).stdin(std::fs::File::open(saved).unwrap());
    assert_eq!(again.output().unwrap().status.code(), Some(5));
}

#[test]
fn outcomes_on_standard_error_are_named_as_the_cause_of_the_silence() {
    let printed = play(&project(), 3, &format!("{EVAL} --worker-timeout 2 --retries 0"), "aside");
    assert_has(&printed.err, &["to standard error, not standard output"]);
}

#[test]
fn a_game_must_say_that_it_has_what_the_levels_use_and_is_sent_each_level_s_own_guards() {
    let project = crate::campaign::campaign(project());
    let line = "eval experiment.yaml --episodes 10 --set levels.quest.sight.fov=120";
    assert_has(&play(&project, 2, line, "").err, &["uses `cones`", r#"["cones", "set", "doors", "light"]"#]);

    let mut declaring = command(&project, line, "");
    Printed::expecting(0, declaring.env("FEATURES", r#""light", "doors", "set", "cones""#).output().unwrap());
    let heard: Vec<Value> = take(&project, "heard").iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fovs = |level: &str| -> Vec<f64> {
        let guards = &heard.iter().find(|line| line["level"] == level).unwrap()["export"]["guards"];
        guards.as_array().unwrap().iter().map(|guard| guard["sight"]["fov"].as_f64().unwrap()).collect()
    };
    assert_eq!((fovs("yard"), fovs("quest/2")), (vec![90.0, 90.0, 360.0], vec![120.0, 120.0, 360.0, 60.0]));
}
