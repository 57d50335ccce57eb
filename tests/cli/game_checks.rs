//! A game is not taken at its word, and an `eval` in one goes on from where it stopped.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use crate::game::{EVAL, REPEATS, TUNE, command, eventually, play, project, take};
use crate::project::{CORRIDOR, Printed, Project, assert_has};

const LONG_EVAL: &str = "eval experiment.yaml --intruder rusher --episodes 100 --json --retries 0";

fn play_with(project: &Project, code: i32, line: &str, worker: &str, variable: (&str, &str)) -> Printed {
    Printed::expecting(code, command(project, line, worker).env(variable.0, variable.1).output().unwrap())
}

#[test]
fn a_game_that_does_not_follow_its_seeds_or_the_rules_gives_no_figures() {
    for (worker, code, said) in [
        ("fixed", 2, &["ignores its seeds", "all gave `ghost` after 12.0 s", "--randomness none"][..]),
        ("jittery", 2, &["ignores its seeds"]),
        ("unseeded", 2, &["two outcomes for one seed", "--randomness unrepeatable"]),
        ("by_place", 2, &["two outcomes for one seed"]),
        ("twice", 2, &["two different outcomes for seed", "one `outcome` for each seed"]),
        ("early", 3, &["`timeout` after 2 seconds, and `sim.time_limit` is 30", "the limit that `hello` gives"]),
    ] {
        let project = project();
        // A second try must not get past the fault by way of saved episodes.
        for line in [EVAL, EVAL, &format!("{TUNE} --out run")] {
            let printed = play(&project, code, line, worker);
            assert_has(&printed.err, said);
            assert_eq!(printed.out, "", "{worker}");
        }
        assert!(!project.path("run/result.json").exists());
        play(&project, 0, &format!("{TUNE} --out run --resume"), "");
    }
}

#[test]
fn the_warning_of_a_catch_with_no_chase_counts() {
    assert_eq!(play(&project(), 0, EVAL, "camera").json()["intruders"]["rusher"]["warning_time"]["value"], 2.0);
}

#[test]
fn a_game_may_be_declared_to_have_no_chance_or_to_be_unrepeatable() {
    let project = project();
    let [none, unrepeatable] = ["none", "unrepeatable"].map(|kind| format!("{EVAL} --randomness {kind}"));
    assert_eq!(play(&project, 0, &none, "fixed").json()["intruders"]["rusher"]["ghost_rate"]["value"], 1.0);
    project.remove("played");
    play(&project, 0, &unrepeatable, "unseeded");
    assert_eq!(take(&project, "played").len(), 40);

    // Neither excuses the other fault, and an impossible outcome is not asked for again.
    play(&project, 2, &none, "unseeded");
    play(&project, 2, &unrepeatable, "fixed");
    assert!(!play(&project, 3, &unrepeatable, "early").err.contains("another takes over"));
}

#[test]
fn a_level_with_no_chance_may_give_one_outcome() {
    let project = project();
    project.write("yard.yaml", CORRIDOR);
    project.edit("experiment.yaml", "{style: rusher}", "{style: rusher, route: quickest, speed_variation: 0}");
    play(&project, 0, EVAL, "fixed");
}

#[test]
fn a_rare_catch_among_like_outcomes_is_no_fault() {
    let project = project();
    project.write("guard.yaml", "sight: {fov: 5}\n");
    play(&project, 0, "eval experiment.yaml --intruder rusher --episodes 3", "");
}

#[test]
fn a_failed_eval_plays_only_the_rest_when_it_is_run_again() {
    let project = project();
    let expected = play(&project, 0, &format!("{LONG_EVAL} --episodes-out whole.csv"), "").out;
    assert!(!project.path("reports").exists());
    project.remove("played");

    // Of the 72 that the first worker plays, 12 are repeats.
    assert_has(&play(&project, 3, LONG_EVAL, "crash 73").err, &["60 finished episodes saved in reports"]);
    let first: BTreeSet<String> = take(&project, "played").into_iter().collect();
    let printed = play(&project, 0, &format!("{LONG_EVAL} --episodes-out rest.csv"), "crash 73");
    assert_has(&printed.err, &["going on from 60 finished episodes", "12 went the same way"]);
    let (repeats, rest): (Vec<_>, Vec<_>) = take(&project, "played").into_iter().partition(|line| first.contains(line));
    assert_eq!([repeats.len(), rest.len()], [REPEATS, 40]);
    assert_eq!((printed.out, project.read("rest.csv")), (expected, project.read("whole.csv")));
    assert_eq!(std::fs::read_dir(project.path("reports")).unwrap().count(), 0);
}

#[test]
fn a_signal_loses_none_of_an_eval_s_episodes() {
    for signal in ["INT", "KILL"] {
        let project = project();
        let mut child = command(&project, LONG_EVAL, "hang 73").stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| project.path("hung").exists()));
        let journal = std::fs::read_dir(project.path("reports")).unwrap().next().unwrap().unwrap().path();
        assert!(eventually(|| std::fs::read_to_string(&journal).unwrap().lines().count() == 60));
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        child.wait().unwrap();
        project.remove("played");
        play(&project, 0, LONG_EVAL, "hang 73");
        assert_eq!(take(&project, "played").len(), REPEATS + 40);
    }
}

#[test]
fn saved_episodes_never_stand_for_another_game_or_other_inputs() {
    let line = LONG_EVAL.replace("--retries 0", "--retries 1");
    let fresh = play_with(&project(), 0, &line, "crash 73", ("SHIFT", "100")).out;
    let failed = || {
        let project = project();
        play(&project, 3, LONG_EVAL, "crash 73");
        project
    };
    let rebuilt = play_with(&failed(), 0, &line, "crash 73", ("SHIFT", "100"));
    assert_has(&rebuilt.err, &["dropping 60 finished episodes", "the game has changed"]);
    assert_eq!(rebuilt.out, fresh);

    let project = failed();
    let renamed = play_with(&project, 0, &line, "crash 73", ("GAME", "sequel"));
    let other_command = play(&project, 0, &line, "");
    project.edit("yard.yaml", "[17, 1]", "[16, 1]");
    let other_level = play(&project, 0, &line, "crash 73");
    assert!([renamed, other_command, other_level].iter().all(|printed| !printed.err.contains("earlier attempt")));
}

#[test]
fn a_run_does_not_go_on_in_a_game_that_has_changed_under_the_same_name() {
    let (project, resume) = (project(), format!("{TUNE} --out run --resume"));
    play(&project, 3, &format!("{resume} --retries 0"), "crash 200");
    assert_has(&play_with(&project, 2, &resume, "", ("SHIFT", "100")).err, &["has changed since this run began"]);
    play(&project, 0, &resume, "");
}
