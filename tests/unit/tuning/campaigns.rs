//! Sections between checkpoints, and levels that differ along a campaign.

use std::ops::ControlFlow;

use crate::brain::Profile;
use crate::input::{Diagnostic, Overrides, experiment_files};
use crate::tests::support::folder::{Folder, HALL};
use crate::tests::tuning::support::{caught_if, draws, formula, tune, unanalysed, with};
use crate::tuning::{
    Evaluation, Evaluator, Experiment, Gate, GateRecord, GateRules, Job, Judgement, Metric, ShiftVerdict, Simulator,
    Verdict,
};
use crate::workflow::evaluate;
use crate::world::{Ending, Outcome};

/// A corridor whose sections are 10, 20 and 5 m long.
const QUEST: &str = "\
grid: ....................................
intruder: {starts: [[0, 0]], checkpoints: [[10, 0], [30, 0]], goals: [[35, 0]]}
";

/// An experiment with one intruder, on some of `quest` and the plain levels `a`, `b` and `c`.
fn load(levels: &str, rest: &str) -> Result<Experiment, Diagnostic> {
    let folder = Folder::new();
    for (name, text) in [("quest", QUEST), ("a", HALL), ("b", HALL), ("c", HALL)] {
        folder.write(&format!("{name}.yaml"), text);
    }
    let levels: Vec<String> = levels.split(' ').map(|name| format!("{name}.yaml")).collect();
    folder.write(
        "e.yaml",
        format!("levels: {levels:?}\nintruders: {{rusher: {{speed_variation: 0, reaction: 0}}}}\n{rest}"),
    );
    folder.load("e.yaml", &Overrides::default()).map(|loaded| loaded.value.experiment)
}

fn names(levels: &str, target: &str) -> Vec<String> {
    let targets = load(levels, &format!("targets: [{{metric: chases, {target}}}]")).unwrap().targets;
    targets.into_iter().map(|target| target.name.replace("chases/", "")).collect()
}

fn evaluated(experiment: &Experiment, evaluator: &dyn Evaluator, episodes: u64) -> Evaluation {
    evaluate(experiment, evaluator, episodes, |_, _| ControlFlow::Continue(())).unwrap()
}

/// Catches with a chance for each level or section.
fn chances(chances: [f64; 3]) -> impl Fn(&Profile, &Job) -> Outcome {
    move |_, job| caught_if(draws::<1>(job)[0] < chances[job.level])
}

fn judge(experiment: &Experiment, baseline: Option<&GateRecord>, each: [f64; 3]) -> Judgement {
    let rules = with(GateRules::default(), |rules| rules.plays_all = true);
    let (mut gate, evaluator) = (Gate::new(experiment, &rules, baseline), formula(chances(each)));
    std::iter::repeat_with(|| gate.step(&evaluator).unwrap()).flatten().next().unwrap()
}

#[test]
fn each_section_is_played_from_one_checkpoint_to_the_next() {
    let experiment = load("quest", "").unwrap();
    let levels = evaluated(&experiment, &Simulator::new(&experiment), 5).levels;
    // At a run, to within 0.5 m of its end. The whole level has their mean.
    let run = experiment.player.run.speed;
    for (name, metres) in [("quest/1", 9.5), ("quest/2", 19.5), ("quest/3", 4.5), ("quest", 33.5 / 3.0)] {
        let seconds = levels[name]["rusher"][&Metric::EpisodeTime].value.unwrap();
        assert!((seconds - metres / run).abs() < 0.03, "{name}: {seconds}");
    }
}

#[test]
fn attempts_are_one_over_the_share_that_get_through_and_a_timeout_is_a_failure() {
    let experiment =
        load("quest", "targets: [{metric: attempts, section: 2, max: 3}, {metric: attempts, max: 3}]").unwrap();
    let count = std::cell::Cell::new(0);
    // The sections are passed always, one time in four, and one time in two.
    let evaluator = formula(|_, job| match (job.level, count.replace(count.get() + 1) % 4) {
        (0, _) | (_, 0) | (2, 2) => caught_if(false),
        (_, 1) => Outcome::new(Ending::Timeout, 100, 100),
        _ => caught_if(true),
    });
    let targets = evaluated(&experiment, &evaluator, 400).targets;
    assert_eq!([targets[0].estimate.value, targets[1].estimate.value], [Some(4.0), Some(7.0 / 3.0)]);
    assert_eq!([targets[0].verdict, targets[1].verdict], [Verdict::Missed, Verdict::Met]);
}

#[test]
fn a_target_is_spread_over_levels_sections_and_the_steps_between_them() {
    assert_eq!(names("a quest", "max: 1, section: 3"), ["quest/3"]);
    assert_eq!(names("a quest", "max: 1, each: level"), ["a", "quest"]);
    assert_eq!(names("a quest", "max: 1, each: section"), ["a", "quest/1", "quest/2", "quest/3"]);
    assert_eq!(names("a quest b", "trend: rise"), ["quest-a", "b-quest"]);
    assert_eq!(names("a quest", "trend: fall, level: quest"), ["quest/1-quest/2", "quest/2-quest/3"]);
}

#[test]
fn a_target_that_names_no_real_section_or_step_is_refused() {
    for (levels, target, words) in [
        ("quest", "metric: chases, max: 1, section: 4", "has no section 4"),
        ("a", "metric: chases, max: 1, section: 1", "no level has sections"),
        ("a", "metric: chases, trend: rise", "at least two"),
        ("a b", "metric: chase_time, trend: rise, percentile: 50", "a percentile cannot be compared"),
        ("quest", "metric: chases, min: 0, level: quest, against: quest/1", "a part of itself"),
    ] {
        let error = load(levels, &format!("targets: [{{{target}}}]")).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_trend_is_judged_by_the_difference_from_one_level_to_the_next() {
    let experiment = load("a b c", "targets: [{metric: catch_rate, trend: rise, min: 10%}]").unwrap();
    let found = evaluated(&experiment, &formula(chances([0.2, 0.5, 0.4])), 4000);
    let caught = |level: &str| found.levels[level]["rusher"][&Metric::CatchRate].value.unwrap();
    let steps: Vec<_> = found.targets.iter().map(|target| (target.estimate.value.unwrap(), target.verdict)).collect();
    assert_eq!(steps, [(caught("b") - caught("a"), Verdict::Met), (caught("c") - caught("b"), Verdict::Missed)]);
}

#[test]
fn a_check_sees_a_shift_in_attempts_and_in_a_step() {
    let targets = "targets: [{metric: attempts, level: b, max: 9}, {metric: catch_rate, trend: rise}]";
    let experiment = load("a b c", targets).unwrap();
    let baseline = judge(&experiment, None, [0.2, 0.5, 0.9]).record;
    let shifts =
        |each| judge(&experiment, Some(&baseline), each).targets.into_iter().map(|target| target.shift.unwrap());
    assert!(shifts([0.2, 0.5, 0.9]).all(|shift| shift.verdict == ShiftVerdict::Steady));
    // From two attempts to four.
    for (shift, (by, within)) in shifts([0.2, 0.75, 0.9]).zip([(2.0, 0.35), (0.25, 0.03), (-0.25, 0.03)]) {
        assert!(
            shift.verdict == ShiftVerdict::Shifted && (shift.change.value.unwrap() - by).abs() < within,
            "{shift:?}"
        );
    }
}

const PER_LEVEL: &str = "genes: {sight.fov: {min: 20, max: 180, step: 1, per_level: true}}\ntuning: {budget: 30000}\n";

#[test]
fn a_gene_for_each_level_makes_a_rate_rise_along_them() {
    let targets = "targets: [{metric: catch_rate, trend: rise, min: 0.15, max: 0.25}, {metric: attempts, level: a, min: 1.2, max: 1.4}]";
    let experiment = unanalysed(load("a b c", &format!("{PER_LEVEL}{targets}")).unwrap());
    let by_level = |profile: &Profile, job: &Job| {
        caught_if(draws::<1>(job)[0] < profile.on_level(["a", "b", "c"][job.level]).sight.fov / 200.0)
    };
    let run = tune(&experiment, &formula(by_level));
    // 1.2 to 1.4 attempts are a catch rate of 17% to 29%.
    let [a, b, c] = ["a", "b", "c"].map(|level| run.best.on_level(level).sight.fov);
    assert!(
        (33.0..=58.0).contains(&a) && [b - a, c - b].iter().all(|step| (30.0..=50.0).contains(step)),
        "{a} {b} {c}"
    );
    assert_eq!(run.best.sight.fov, 90.0);
}

#[test]
fn every_level_keeps_the_orderings() {
    let genes =
        "genes:\n  sight.chase_radius: {min: 1, max: 11}\n  sight.detection_radius: {min: 2, max: 30, per_level: true}";
    let experiment = load("a b", genes).unwrap();
    let [chase, a, b] = experiment.snap(&[9.0, 3.0, 25.0]).unwrap()[..] else { panic!("expected three genes") };
    assert!(chase <= a && b == 16.0, "{chase} {a} {b}");
}

#[test]
fn notice_time_follows_a_levels_own_values() {
    let genes = "genes: {awareness.gain: {min: 1, max: 4, per_level: true}}\n";
    let targets = "targets: [{metric: notice_time, at: {distance: 6}, each: level, max: 9}]";
    let mut experiment = load("a b", &format!("{genes}{targets}")).unwrap();
    experiment.profile.set("levels.b.awareness.gain", 3.0).unwrap();
    let found = evaluated(&experiment, &formula(chances([0.0; 3])), 1).targets;
    assert_eq!([found[0].estimate.value, found[1].estimate.value], [Some(4.0), Some(2.0)]);
}

#[test]
fn a_runs_copy_of_a_campaign_reads_back_equal() {
    let targets = "targets: [{metric: catch_rate, trend: rise}, {name: x, metric: attempts, each: section, max: 4}]";
    let mut experiment = load("a quest", &format!("{PER_LEVEL}{targets}")).unwrap();
    experiment.profile.set("levels.quest.hearing.radius", 3.0).unwrap();
    let folder = Folder::new();
    experiment_files(&experiment).into_iter().for_each(|(path, text)| drop(folder.write(&path, text)));
    assert_eq!(folder.load("experiment.yaml", &Overrides::default()).unwrap().value.experiment, experiment);
}
