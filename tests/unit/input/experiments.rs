use crate::input::{Overrides, experiment_files};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::{Folder, HALL};
use crate::world::{CaughtWhen, Style};

const FULL: &str = "\
holdout_levels: [spare.yaml]
player: {run: {speed: 5}}
intruders:
  expert:
  'slow: 1': {style: cautious, reaction: 0.9, speed_variation: 20%, route: quickest}
genes:
  sight.fov: {min: 50, max: 140, step: 1}
  fuzzy.rules.*.weight: {min: 0, max: 100%}
targets:
  - {metric: Catch_Rate, intruder: expert, min: 40%, max: 0.5, weight: 2, name: 'null'}
  - {metric: timeout_rate, each: intruder, max: 0.03}
  - {metric: warning_time, percentile: 10, min: 0.8}
  - {metric: notice_time, at: {distance: 8, light: 0.2}, min: 2, max: 4}
  - {metric: coverage, goal: maximize}
sim: {tick_rate: 20, time_limit: 45.5, caught_when: chased}
tuning: {optimizer: random, budget: 1.5e5, seed: 18446744073709551615, refine: no, ga: {elites: 3}}
";

fn full() -> crate::tuning::Experiment {
    let folder = Folder::new();
    folder.write("spare.yaml", format!("{HALL}name: ../spare"));
    folder.experiment(FULL, &Overrides::default()).unwrap().value.experiment
}

fn overrides(change: impl FnOnce(&mut Overrides)) -> Overrides {
    let mut overrides = Overrides::default();
    change(&mut overrides);
    overrides
}

fn set(settings: &[&str]) -> Overrides {
    overrides(|with| with.set = settings.iter().map(ToString::to_string).collect())
}

#[test]
fn every_section_of_an_experiment_is_read() {
    let read = full();
    assert_eq!((read.levels.len(), read.holdout_levels.len()), (1, 1));
    assert_eq!((read.player.run.speed, read.player.run.noise), (5.0, 1.0));
    assert_eq!((read.intruders[0].style.clone(), read.intruders[1].speed_variation), (Style::Expert, 0.2));
    assert_eq!((read.genes.len(), read.genes[8].bounds.max), (1 + 8, 1.0));
    assert_eq!((read.targets.len(), read.targets[0].min, read.targets[0].weight), (6, Some(0.4), 2.0));
    assert_eq!((read.sim.tick_rate, read.sim.time_limit, read.sim.caught_when), (20, 45.5, CaughtWhen::Chased));
    let tuning = read.tuning;
    assert_eq!((tuning.budget, tuning.seed, tuning.refine, tuning.ga.elites), (150_000, u64::MAX, false, 3));
}

#[test]
fn a_written_experiment_stands_alone_and_reads_back_equal() {
    let (written, folder) = (full(), Folder::new());
    for (name, text) in experiment_files(&written) {
        assert!(!name.contains(".."), "{name} leaves the folder");
        folder.write(&format!("copy/{name}"), text);
    }
    assert_eq!(folder.load("copy/experiment.yaml", &Overrides::default()).unwrap().value.experiment, written);
}

#[test]
fn the_tuned_profile_is_read_once_it_exists_except_by_tuning_or_with_another_named() {
    let folder = Folder::new();
    let fov =
        |with: &Overrides| folder.experiment("tuned: tuned.yaml", with).unwrap().value.experiment.profile.sight.fov;
    let mut with = overrides(|with| with.prefer_tuned = true);
    assert_eq!(fov(&with), 90.0);
    folder.write("tuned.yaml", "sight: {fov: 50}");
    assert_eq!((fov(&with), fov(&Overrides::default())), (50.0, 90.0));
    with.profile = Some(folder.write("other.yaml", "sight: {fov: 70}"));
    assert_eq!(fov(&with), 70.0);
}

#[test]
fn flags_are_all_applied_before_orderings_are_checked() {
    let mut with = set(&["sight.chase_radius=13", "sight.detection_radius = 14", "fuzzy.rules.*.weight=50%"]);
    with.seed = Some(7);
    let read = Folder::new().experiment("tuning: {seed: 2}", &with).unwrap().value.experiment;
    assert_eq!((read.profile.sight.chase_radius, read.tuning.seed), (13.0, 7));
    assert!(read.profile.fuzzy.rules.iter().all(|rule| rule.weight == 0.5));
}

#[test]
fn a_mistake_in_a_flag_names_the_flag() {
    for (setting, words) in [
        ("sight.fov", "needs a key and a value"),
        ("sight.fvo=90", "did you mean `sight.fov`?"),
        ("sight.fov=nan", "finite"),
        ("sight.fov=400", "from 0 to 360"),
        ("awareness.model=psychic", "fuzzy, constant, instant"),
        ("sight.detection_radius=5", "(7 m) is larger"),
    ] {
        let error = Folder::new().experiment("", &set(&[setting, "patrol.wait=1"])).unwrap_err();
        assert_points_at(&error, &format!("--set {setting}"), words);
    }
}

#[test]
fn each_mistake_is_refused_at_its_line_with_a_fix() {
    for (rest, place, words) in [
        ("target: []", "3:1", "did you mean `targets`?"),
        ("holdout_levels: [gone.yaml]", "3:18", "there is no file"),
        ("holdout_levels: [level.yaml]", "3:18", "two levels are named `level`"),
        ("tuned: level.yaml", "3:8", "would overwrite"),
        ("genes:\n  sight.fvo: {min: 1, max: 2}", "4:3", "did you mean `sight.fov`?"),
        ("genes:\n  sight.fov: [50, 140]", "4:14", "{min: 1, max: 5"),
        ("genes:\n  sight.fov: {min: 50}", "4:14", "has no `max`"),
        ("genes:\n  sight.fov: {min: 90, max: 50}", "4:20", "90"),
        ("genes:\n  sight.chase_radius: {min: 12, max: 14}", "4:29", "sight.detection_radius"),
        ("targets:\n  - {metric: catchrate, max: 1}", "4:14", "did you mean `catch_rate`?"),
        ("targets:\n  - {metric: catch_rate, intruder: exprt, max: 0.5}", "4:36", "did you mean `expert`?"),
        ("targets:\n  - {metric: catch_rate, min: 0.6, max: 0.5}", "4:31", "0.6"),
        ("targets:\n  - {metric: chase_time, max: 45%}", "4:31", "only rates and shares"),
        ("intruders:\n  ghost: {reaction: 1}", "4:10", "has no `style`"),
        ("intruders:\n  rusher: {reaction: -1}", "4:22", "reaction"),
        ("player: {walk: {speed: 0}}", "3:24", "speed"),
        ("sim: {tick_rate: 0}", "3:18", "tick_rate"),
        ("sim: {tick_rate: 2.5}", "3:18", "whole number from 1 to 240"),
        ("genes:\n  patrol.wait: {min: 1, max: 2}\n  '*.chase_radius': {min: 12, max: 14}", "5:27", "no way"),
        ("tuning: {budget: 150,000}", "3:18", "comma"),
        ("tuning: {refine: maybe}", "3:18", "`true` or `false`"),
    ] {
        let error = Folder::new().experiment(rest, &Overrides::default()).expect_err(rest);
        assert_points_at(&error, &format!("experiment.yaml:{place}"), words);
    }
}

#[test]
fn a_kind_that_the_profile_lacks_is_refused_in_the_level() {
    let folder = Folder::new();
    folder.write("guard.yaml", "kinds: {dog: {}}");
    folder.write("level.yaml", format!("{HALL}guards: [{{route: [[1, 1]], kind: dgo}}]"));
    let error = folder.experiment("", &Overrides::default()).unwrap_err();
    assert_points_at(&error, "level.yaml:8:34", "did you mean `dog`?");
}

#[test]
fn a_kind_that_only_the_tuned_profile_lacks_is_blamed_on_that_file() {
    let folder = Folder::new();
    folder.write("guard.yaml", "kinds: {dog: {}}");
    folder.write("tuned.yaml", "format: 1");
    let refusal = |kind: &str| {
        folder.write("level.yaml", format!("{HALL}guards: [{{route: [[1, 1]], kind: {kind}}}]"));
        folder.experiment("tuned: tuned.yaml", &overrides(|with| with.prefer_tuned = true)).unwrap_err()
    };
    assert_points_at(&refusal("dog"), "level.yaml:8:34", "tuned.yaml is what was read");
    assert!(!refusal("cat").to_string().contains("out of date"));
}

#[test]
fn a_radius_far_larger_than_the_level_gets_a_warning_about_units() {
    let folder = Folder::new();
    assert_eq!(folder.experiment("", &Overrides::default()).unwrap().warnings, []);
    folder.write("guard.yaml", "hearing:\n  radius: 600");
    let loaded = folder.experiment("genes: {search.radius: {min: 1, max: 500}}", &Overrides::default()).unwrap();
    assert_points_at(&loaded.warnings[0], "guard.yaml:2:11", "centimetres or pixels");
    assert_points_at(&loaded.warnings[1], "experiment.yaml:3:38", "`search.radius`");
}

#[test]
fn an_empty_profile_gets_a_warning_since_a_failed_save_leaves_one() {
    let folder = Folder::new();
    folder.write("guard.yaml", "\n");
    let loaded = folder.experiment("", &Overrides::default()).unwrap();
    assert!(loaded.warnings[0].message.contains("the profile is empty"));
}

#[test]
fn a_target_names_its_intruder_in_any_case_and_a_comma_in_a_count_is_named() {
    let load = |rest| Folder::new().experiment(rest, &Overrides::default());
    let loaded = load("targets: [{metric: catch_rate, intruder: Rusher, max: 0.5}]").unwrap();
    assert_eq!(loaded.value.experiment.targets[0].intruder.as_deref(), Some("rusher"));
    assert_points_at(&load("tuning:\n  budget: 60,000").err().unwrap(), "experiment.yaml:4:11", "no comma");
}
