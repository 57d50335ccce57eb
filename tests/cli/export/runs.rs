//! Exporting a run: its tiers, its name and its missed targets.

use crate::export::formats::table;
use crate::export::support::{Scratch, assert_has};

/// Its dog is walled in, so the catch rate is 0 whatever is tuned.
const LEVEL: &str = "\
grid: |
  ########
  #......#
  ########
  ########
  ########
  #.######
guards: [{route: [[1, 5]], kind: dog}]
intruder: {starts: [[1, 1]], goals: [[6, 1]]}
";
const EXPERIMENT: &str = "\
profile: guard.yaml
levels: [level.yaml]
intruders: {rusher: {}}
genes: {sight.fov: {min: 40, max: 150, step: 1}}
tuning: {budget: 1000, population: 8, validation: 200, seed: 7}
";
const MET: &str = "targets: [{metric: catch_rate, max: 0.1}]\n";

fn tuned(level: &str, aims: &str) -> Scratch {
    let scratch = Scratch::new("kinds: {dog: {hearing.radius: 12}, unused: {}}\n");
    scratch.write("level.yaml", level);
    scratch.write("experiment.yaml", &format!("{EXPERIMENT}{aims}"));
    scratch.run(0, "tune experiment.yaml --out hall-1");
    scratch
}

#[test]
fn a_run_is_named_in_its_export_which_matches_a_copy_of_its_profile() {
    let scratch = tuned(LEVEL, MET);
    assert_eq!(scratch.run(0, "export hall-1 --to json --out out").err, "");
    assert_has(scratch.json("out/guard.json")["guards"][1]["made_from"].as_str().unwrap(), &["run hall-1 (seed 7,"]);
    scratch.run(0, "export hall-1/best.yaml --to json --out again");
    assert!(scratch.files("out") == scratch.files("again"));

    assert_has(&scratch.run(2, "export experiment.yaml --to json --out out").err, &["this is an experiment"]);
    scratch.write("tuned.yaml", &scratch.read("hall-1/best.yaml"));
    scratch.run(0, "export tuned.yaml --to json --out out --check");
}

#[test]
fn a_ladder_gives_every_tier_and_kind_and_warns_of_the_tier_that_missed() {
    let tiers = "tiers:\n  easy: {targets: [{metric: catch_rate, max: 0.1}]}\n  \
                 hard: {targets: [{metric: catch_rate, min: 0.6, max: 0.7}]}\n";
    let scratch = tuned(LEVEL, tiers);
    let warning = scratch.run(0, "export hall-1 --to unreal --out out").err;
    assert_has(&warning, &["warning: the run missed its targets: hard: catch_rate is 0.0%, not 60–70%\n"]);
    assert_has(&scratch.read("out/README.md"), &["missed its targets", "- hard: catch"]);
    let rows = table(&scratch.read("out/guard.csv"));
    let rows: Vec<_> =
        rows.iter().map(|row| ["Name", "Tier", "Kind", "HearingRange"].map(|at| &*row[at]).join(",")).collect();
    let wanted = [
        "guard_easy,easy,,600",
        "guard_easy_dog,easy,dog,1200",
        "guard_hard,hard,,600",
        "guard_hard_dog,hard,dog,1200",
    ];
    assert_eq!(rows, wanted);

    assert_has(&scratch.run(0, "export hall-1/best.hard.yaml --to json --out hard").err, &["missed"]);
    assert_eq!(scratch.run(0, "export hall-1/best.easy.yaml --to json --out easy").err, "");
    scratch.write("tuned.easy.yaml", &scratch.read("hall-1/best.easy.yaml"));
    scratch.run(0, "export tuned.easy.yaml --to json --out easy --check");
}

#[test]
fn tiers_that_replace_a_plain_export_name_the_files_that_they_remove() {
    let scratch = tuned(
        LEVEL,
        "tiers: {easy: {targets: [{metric: catch_rate, max: 0.1}]}, hard: {targets: [{metric: catch_rate, max: 0.2}]}}\n",
    );
    scratch.run(0, "export guard.yaml --to godot --out out");
    let printed = scratch.run(0, "export hall-1 --to godot --out out").out;
    assert_has(&printed, &["removed: guard.tres\n", "removed: conformance/guard.trace.txt\n"]);
}

#[test]
fn godot_takes_its_scale_from_the_tiles_of_the_level() {
    let scratch = tuned(&format!("{LEVEL}cell_size: 0.8\ncell_pixels: 16\n"), MET);
    for (arguments, radius) in [
        ("hall-1", "120.0"),
        ("hall-1 --2d", "120.0"),
        // With no flag, the folder keeps its scale.
        ("guard.yaml", "120.0"),
        ("hall-1 --3d", "6.0"),
        ("hall-1", "6.0"),
        ("hall-1 --pixels-per-metre 100", "600.0"),
        ("hall-1", "600.0"),
        ("guard.yaml --check", "600.0"),
        ("guard.yaml --2d", "600.0"),
        ("guard.yaml --level level.yaml", "120.0"),
    ] {
        scratch.run(0, &format!("export {arguments} --to godot --out out"));
        assert_has(&scratch.read("out/guard.tres"), &[&format!("\nhearing_radius = {radius}\n")]);
    }
    scratch.run(0, "export hall-1 --to json --out json");
    assert_eq!(scratch.json("json/guard.json")["guards"][0]["hearing"]["radius"], 6.0);
}

#[test]
fn a_ladder_keeps_its_tiers_unless_forced_and_its_experiment_exports_those_applied() {
    let aims = "tuned: tuned.yaml\ntiers:\n  easy: {targets: [{metric: catch_rate, max: 0.1}]}\n  \
                hard: {targets: [{metric: catch_rate, max: 0.2}]}\n";
    let scratch = tuned(LEVEL, aims);
    let export = |code, source: &str| scratch.run(code, &format!("export {source} --to godot --out out")).err;
    assert_has(&export(2, "experiment.yaml"), &["tuned.easy.yaml has not been written", "--apply"]);
    scratch.run(0, "tune experiment.yaml --out hall-1 --resume --apply");
    export(0, "hall-1");
    export(0, "experiment.yaml --check");

    let before = scratch.files("out");
    scratch.write("tuned.hard.yaml", "hearing: {radius: 7}\nkinds: {dog: {}}\n");
    assert_has(&export(2, "tuned.hard.yaml"), &["lacks: easy, hard", "export the experiment"]);
    assert_has(&export(1, "tuned.hard.yaml --check"), &["export the experiment"]);
    export(1, "experiment.yaml --check");
    assert!(scratch.files("out") == before);

    export(0, "experiment.yaml");
    assert_has(&scratch.read("out/guard_hard.tres"), &["hearing_radius = 7.0"]);
    assert_has(&scratch.read("out/guard_easy.tres"), &["hearing_radius = 6.0"]);
    export(0, "tuned.hard.yaml --force");
    assert!(!scratch.path("out/guard_easy.tres").exists());

    scratch.replace("experiment.yaml", "[level.yaml]", "[gone.yaml]");
    assert_has(&export(2, "experiment.yaml"), &["gone.yaml"]);
}

#[test]
fn a_run_is_only_read() {
    let scratch = tuned(LEVEL, MET);
    std::fs::remove_file(scratch.path("hall-1/.lock")).unwrap();
    scratch.run(0, "export hall-1 --to json --out out");
    scratch.run(0, "export hall-1/best.yaml --to json --out out");
    assert!(!scratch.path("hall-1/.lock").exists());
}

#[test]
fn an_applied_profile_that_misses_its_targets_is_exported_with_a_warning() {
    let scratch = tuned(LEVEL, "tuned: tuned.yaml\ntargets: [{metric: catch_rate, min: 0.5}]\n");
    scratch.run(0, "tune experiment.yaml --out hall-1 --resume --apply");
    let warnings = |source: &str| scratch.run(0, &format!("export {source} --to json --out out")).err;
    for source in ["experiment.yaml", "tuned.yaml"] {
        assert_has(&warnings(source), &["catch_rate is 0.0%, not at least 50%"]);
        assert_has(&scratch.read("out/README.md"), &["is 0.0%, not at least 50%"]);
    }

    // Its record no longer holds once the band has moved, and a complete profile has none.
    scratch.replace("experiment.yaml", "min: 0.5", "max: 0.5");
    assert!(!warnings("experiment.yaml").contains("missed"));
    scratch.replace("experiment.yaml", "max: 0.5", "min: 0.7");
    scratch.write("tuned.yaml", &scratch.read("hall-1/best.yaml"));
    assert_has(&warnings("experiment.yaml"), &["not at least 70%"]);
}
