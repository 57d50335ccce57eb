//! What the machine can do to a run: kill it, interrupt it, and run out of room.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::project::{Printed, Project, assert_has};

/// Long enough to be at work still when a signal comes.
const TUNE: &str = "tune experiment.yaml --budget 20000 --threads 1";

fn shell(project: &Project, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(project.path(""));
    command
}

/// Sends `signal` once the command has printed `cue`, and returns its exit code and what else it printed.
fn signal_at(mut command: Command, cue: &str, signal: &str) -> (Option<i32>, String) {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(child.stderr.take().unwrap());
    assert!(printed.by_ref().lines().any(|line| line.unwrap().contains(cue)), "it never printed `{cue}`");
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    let rest = std::io::read_to_string(printed).unwrap();
    (child.wait().unwrap().code(), rest)
}

#[test]
fn a_run_killed_again_and_again_ends_as_one_left_alone() {
    let project = Project::new();
    project.run(&format!("{TUNE} --out whole"));
    let resume = format!("{TUNE} --out killed --resume");
    for cue in ["starting", "validating", "searching"] {
        assert_eq!(signal_at(project.command(&resume), cue, "KILL").0, None);
    }
    project.run(&resume);
    project.assert_same_results("whole", "killed");
}

#[test]
fn ctrl_c_saves_and_prints_a_command_that_goes_on() {
    let project = Project::new();
    // So narrow a band keeps the search going for many generations.
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "min: 0.44, max: 0.46");
    project.run(&format!("{TUNE} --out whole"));
    let mut tune = project.command(TUNE);
    tune.args(["--out", "it's mine"]);
    let (code, printed) = signal_at(tune, "generation", "INT");
    assert_eq!(code, Some(130));
    assert_ne!(project.json("it's mine/checkpoint.json")["state"]["genomes"], serde_json::json!([]));

    let resumed = Printed::expecting(0, shell(&project, printed.lines().last().unwrap()).output().unwrap());
    assert_has(&resumed.err, &["resuming"]);
    project.assert_same_results("whole", "it's mine");
}

#[test]
fn a_command_killed_while_it_plays_leaves_no_half_written_file() {
    let project = Project::new();
    let lines = [
        ("eval experiment.yaml --episodes 10000000 --episodes-out out/episodes.csv", "playing"),
        (
            "check experiment.yaml --max-episodes 1000000 --save-baseline out/base.json --junit out/junit.xml",
            "checking",
        ),
    ];
    for (line, cue) in lines {
        assert_eq!(signal_at(project.command(line), cue, "KILL").0, None);
        assert_eq!(project.path("out").read_dir().unwrap().count(), 0, "{line}");
    }
}

#[test]
fn a_write_that_finds_no_room_leaves_the_last_checkpoint_whole() {
    let project = Project::new();
    project.run("tune experiment.yaml --out whole");
    // 8 KiB holds the inputs and the first checkpoint, and no list of genomes.
    let program = env!("CARGO_BIN_EXE_guardtune");
    let cramped = format!("trap '' XFSZ; ulimit -f 16; exec '{program}' tune experiment.yaml --out cramped");
    let printed = Printed::expecting(3, shell(&project, &cramped).output().unwrap());
    assert_has(&printed.err, &["cannot write", "--out cramped --resume"]);

    assert_has(&project.run("tune experiment.yaml --out cramped --resume").err, &["resuming"]);
    project.assert_same_results("whole", "cramped");
}

#[test]
fn ctrl_c_keeps_the_finished_runs_of_a_study() {
    let project = Project::new();
    project.write("study.yaml", "experiments: experiment.yaml\nseeds: 1000\n");
    let (code, printed) = signal_at(project.command("study study.yaml --threads 1"), "run 2 of", "INT");
    assert_eq!(code, Some(130));
    assert_has(&printed, &["repeat the command"]);
    assert_has(&project.run("study study.yaml --shard 1/1000").err, &["0 of 1000 runs"]);
}
