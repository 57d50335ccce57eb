//! `tune --apply`, and what becomes of a person's edits.

use crate::project::{Project, assert_has};

const APPLY: &str = "tune experiment.yaml --apply --out run --resume";
const TUNED: &str = "tuned/yard.yaml";

fn applied() -> Project {
    let project = Project::new();
    project.edit("experiment.yaml", "levels:", &format!("tuned: {TUNED}\nlevels:"));
    project.edit("experiment.yaml", "seed: 1}", "seed: 1, analyze: false}");
    project.run(APPLY);
    project
}

fn line_of(project: &Project, key: &str) -> String {
    project.read(TUNED).lines().find(|line| line.starts_with(key)).unwrap().to_owned()
}

#[test]
fn it_writes_only_the_genes_so_that_edits_to_the_start_still_count() {
    let project = applied();
    let text = project.read(TUNED);
    let keys = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(':').next().unwrap());
    assert_eq!(keys.collect::<Vec<_>>(), ["extends", "sight.fov", "awareness.gain", "move.chase_speed"]);
    project.assert_same_profile(TUNED, "run/best.yaml");

    project.write("guard.yaml", "attack: {damage: 0}\n");
    let printed = project.run("eval experiment.yaml --episodes 50 --json");
    assert_has(&printed.err, &["using the tuned profile tuned/yard.yaml, which extends tuned/../guard.yaml"]);
    assert_eq!(printed.json()["intruders"]["rusher"]["catch_rate"]["value"], 0.0);
}

#[test]
fn comments_survive_another_run_and_a_gene_that_is_gone_goes_back_to_the_start() {
    let project = applied();
    let [fov, gain] = ["sight.fov", "awareness.gain"].map(|key| line_of(&project, key));
    project.edit(TUNED, &fov, &format!("# Wide on purpose.\n{fov}  # for the atrium"));
    project.edit(TUNED, &gain, &format!("{gain}, which felt right"));
    project
        .write(TUNED, &(project.read(TUNED) + "hearing: {radius: 6}  # as the start has it\n").replace('\n', "\r\n"));
    project.edit("experiment.yaml", "  awareness.gain: {min: 0.4, max: 6, step: 0.05}\n", "");
    // The first result misses this band, so it is no better than the second.
    project.edit("experiment.yaml", "min: 0.3, max: 0.6", "min: 0.7, max: 0.9");
    project.run("tune experiment.yaml --apply --out second --seed 2 --set attack.range=0.9");

    project.assert_same_profile(TUNED, "second/best.yaml");
    let text = project.read(TUNED);
    assert_has(
        &text,
        &["# Wide on purpose.\nsight.fov: ", "which felt right", "# as the start has it", "attack.range: 0.9"],
    );
    assert!(line_of(&project, "sight.fov").ends_with("  # for the atrium") && !text.contains("awareness.gain"));
}

#[test]
fn a_value_that_a_person_set_is_never_replaced_or_passed_off_as_validated() {
    let project = applied();
    let (clean, fov) = (project.read(TUNED), line_of(&project, "sight.fov"));
    let (_, mark) = fov.split_once('#').unwrap();
    let edits = [
        (clean.replace(&fov, &format!("sight.fov: 33  #{mark}")), "yard.yaml:2:12"),
        (clean.replace(&fov, "sight: {fov: 33}"), "yard.yaml:2:14"),
        (clean.replace(&fov, "sight.fov: 33  # tuned from 90 to 33"), "yard.yaml:2:12"),
        (clean.clone() + "attack.damage: 50\n", "tuning plays with 100"),
        (clean + "kinds: {dog: {}}\n", "rules, kinds or a brain"),
        (format!("# Mine.\n{}", project.read("run/best.yaml")), "`sight.fov` is set here by hand"),
    ];
    for (text, phrase) in edits {
        project.write(TUNED, &text);
        project.refuses("tune experiment.yaml --apply --out second", &[phrase, "carry what you want to keep over"]);
        assert!(project.read(TUNED) == text && !project.path("second").exists());
    }
}

#[test]
fn a_complete_tuned_profile_plays_as_it_is_and_is_replaced_only_if_nothing_is_lost() {
    let project = applied();
    let complete = project.read("run/best.yaml");
    project.write(TUNED, &complete);
    assert!(!project.run("eval experiment.yaml --episodes 5").err.contains("does not extend"));
    // So slow a guard misses its band, and so may be replaced.
    let speed = complete.split(',').find(|part| part.contains("chase_speed")).unwrap();
    project.write(TUNED, &complete.replace(speed, " chase_speed: 1.6"));
    project.run(APPLY);
    let replaced = project.read(TUNED);
    assert!(replaced.starts_with("# This file once had move.chase_speed: 1.6\nextends: ../guard.yaml"), "{replaced}");

    project.write(TUNED, &complete.replace("damage: 100", "damage: 50"));
    let warning = "does not extend guard.yaml, so what that says of `attack.damage` has no effect";
    assert_has(&project.run("eval experiment.yaml --episodes 5").err, &[warning]);
    project.refuses(APPLY, &["differs from guard.yaml in `attack.damage`"]);
}

#[test]
fn the_starting_profile_is_never_the_file_that_is_written() {
    let project = Project::new();
    project.refuses("tune experiment.yaml --apply", &["`tuned: "]);
    project.edit("experiment.yaml", "levels:", "tuned: ./guard.yaml\nlevels:");
    project.refuses("tune experiment.yaml --apply", &["would overwrite the starting profile"]);
    assert!(!project.path("reports").exists());
    project.run("eval experiment.yaml --episodes 5");
}

#[test]
fn a_run_that_starts_from_a_result_still_extends_the_experiments_own_profile() {
    let project = applied();
    for (start, out) in [("run/best.yaml", "second"), (TUNED, "third")] {
        project.run(&format!("tune experiment.yaml --apply --profile {start} --out {out}"));
        assert!(project.read(TUNED).starts_with("extends: ../guard.yaml"));
        project.assert_same_profile(TUNED, &format!("{out}/best.yaml"));
    }
}

#[test]
fn an_edit_to_the_start_is_never_undone_or_hidden_in_silence() {
    let project = applied();
    project.write("guard.yaml", "sight: {fov: 33}\nattack: {damage: 0}\n");
    let eval = || project.run("eval experiment.yaml --episodes 5").err;
    assert_has(&eval(), &["`sight.fov` is now 33 in", "yard.yaml:2:1"]);

    project.run("tune experiment.yaml --apply --profile run/best.yaml --out second");
    assert!(!project.read(TUNED).contains("damage"));
    assert_has(&eval(), &["does not extend guard.yaml", "`attack.damage`"]);
}

#[test]
fn a_file_that_lines_cannot_be_added_to_is_left_alone() {
    let project = applied();
    project.write(TUNED, r#"{"extends": "../guard.yaml"}"#);
    project.refuses(APPLY, &["cannot add lines"]);
}

#[cfg(unix)]
#[test]
fn a_tuned_file_behind_a_link_can_be_read_by_both_names() {
    let project = applied();
    project.remove(TUNED);
    std::os::unix::fs::symlink("../game/ai/guard.yaml", project.path(TUNED)).unwrap();
    project.run(APPLY);
    project.assert_same_profile("game/ai/guard.yaml", "run/best.yaml");
    project.assert_same_profile(TUNED, "run/best.yaml");
}

#[test]
fn an_emptied_tuned_profile_is_refused_until_it_is_applied_again() {
    let project = applied();
    project.write(TUNED, "");
    project.refuses("check experiment.yaml", &["the profile is empty", TUNED]);
    project.run(APPLY);
    project.assert_same_profile(TUNED, "run/best.yaml");
}

#[test]
fn an_edited_result_is_never_taken_for_the_one_that_was_validated() {
    let project = applied();
    let best = project.read("run/best.yaml");
    for edited in [String::new(), best.replace("damage: 100", "damage: 0")] {
        project.write("run/best.yaml", &edited);
        for command in ["report run", "export run --to json --out out", APPLY] {
            project.refuses(command, &["not the profile that the run validated", "best.yaml"]);
        }
    }
    let printed = project.run("export run/best.yaml --to json --out out");
    assert_has(&(printed.out + &printed.err), &["from: profile best.yaml", "without its run's verdicts"]);

    project.remove("run/best.yaml");
    project.run("report run");
    assert_eq!(project.read("run/best.yaml"), best);
    project.edit("run/inputs/experiment.yaml", "time_limit: 30", "time_limit: 20");
    project.refuses("report run", &["inputs were edited"]);
}

#[test]
fn a_report_that_cannot_be_drawn_loses_no_result() {
    let project = applied();
    for file in [TUNED, "run/result.json", "run/report.html", "run/plots"] {
        project.remove(file);
    }
    project.write("run/plots", "in the way");
    let output = project.command(APPLY).output().unwrap();
    assert!(!output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), &["the results are saved", "guardtune report run"]);
    assert!(project.path("run/result.json").exists());
    project.assert_same_profile(TUNED, "run/best.yaml");
}
