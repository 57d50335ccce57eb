//! Custom intruders and metrics, held against arithmetic and against the built-in metrics that they copy.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::support::assert_has;
use super::support::folder::Folder;
use super::support::levels::{CORRIDOR, YARD};
use crate::input::{Overrides, load_experiment};
use crate::tuning::{Evaluation, Experiment, Measure, Metric, Registry, Simulator, Target};
use crate::workflow::{Check, CheckOptions, evaluate};
use crate::world::{Controls, Ending, Frame, Outcome};

struct FromOutcome(fn(&Outcome) -> Vec<f64>);

impl Measure for FromOutcome {
    const WATCHES: bool = false;

    fn finish(self, outcome: &Outcome) -> Vec<f64> {
        self.0(outcome)
    }
}

/// When the intruder first moves.
struct Departure(Option<u32>);

impl Measure for Departure {
    fn observe(&mut self, frame: &Frame) {
        self.0 = self.0.or((frame.intruder.speed > 0.0).then_some(frame.tick));
    }

    fn finish(self, _: &Outcome) -> Vec<f64> {
        self.0.map(f64::from).into_iter().collect()
    }
}

fn with_metric(mut registry: Registry, name: &str, read: fn(&Outcome) -> Vec<f64>) -> Registry {
    registry.add_metric(name, move |_| FromOutcome(read)).unwrap();
    registry
}

/// `lost_rate` is `catch_rate` and `hunt_time` is `chase_time`, at 10 ticks a second.
fn copies() -> Overrides {
    let lost = with_metric(Registry::default(), "lost_rate", |it| vec![f64::from(it.ending == Ending::Caught)]);
    overrides(with_metric(lost, "hunt_time", |it| it.chase_ticks.iter().map(|ticks| ticks / 10.0).collect()))
}

fn overrides(registry: Registry) -> Overrides {
    Overrides { registry, ..Default::default() }
}

fn with_yard() -> Folder {
    let folder = Folder::new();
    folder.write("yard.yaml", YARD);
    folder
}

fn load(folder: &Folder, rest: &str, overrides: &Overrides) -> Experiment {
    folder.write("own.yaml", format!("levels: [yard.yaml]\nsim: {{tick_rate: 10, time_limit: 30}}\n{rest}"));
    load_experiment(&folder.path("own.yaml"), overrides).unwrap().value.experiment
}

fn play(experiment: &Experiment, episodes: u64) -> Evaluation {
    evaluate(experiment, &Simulator::new(experiment), episodes, |_, _| ControlFlow::Continue(())).unwrap()
}

const PAIRS: &str = "\
intruders: {rusher: {}, cautious: {}}
targets:
  - {metric: catch_rate, min: 0.01}
  - {metric: lost_rate, min: 0.01}
  - {metric: chase_time, max: 20}
  - {metric: hunt_time, max: 20}
  - {metric: chase_time, intruder: rusher, percentile: 80, max: 25}
  - {metric: hunt_time, intruder: rusher, percentile: 80, max: 25}
";

#[track_caller]
fn assert_pairs_agree(targets: &Value) {
    let mut targets = targets.as_array().unwrap().clone();
    for target in &mut targets {
        target.as_object_mut().unwrap().retain(|key, _| !["name", "metric", "key"].contains(&key.as_str()));
        assert!(target["value"].as_f64().unwrap() > 0.0);
    }
    assert_eq!(targets.len(), 6);
    targets.chunks(2).for_each(|pair| assert_eq!(pair[0], pair[1]));
}

#[test]
fn a_copy_of_a_built_in_metric_gets_its_estimates_and_changes_no_episode() {
    let folder = with_yard();
    let custom = play(&load(&folder, PAIRS, &copies()), 200);
    assert_pairs_agree(&json!(custom.targets));
    assert_eq!(serde_json::from_value::<Evaluation>(json!(custom)).unwrap(), custom);

    let untargeted = "intruders: {rusher: {}, cautious: {}}";
    let plain = play(&load(&folder, untargeted, &Overrides::default()), 200);
    assert_eq!(plain.signature, custom.signature);
    assert_eq!(plain, play(&load(&folder, untargeted, &copies()), 200));
}

#[test]
fn a_copy_of_a_built_in_metric_shifts_from_a_baseline_as_it_does() {
    let folder = with_yard();
    load(&folder, PAIRS, &copies());
    let check = |adjust: &dyn Fn(&mut CheckOptions)| {
        let mut options = CheckOptions::default();
        (options.overrides, options.rules.max_episodes) = (copies(), 400);
        adjust(&mut options);
        let check = Check::prepare(&[folder.path("own.yaml")], options).unwrap();
        json!(check.run(|_, _| ControlFlow::Continue(())).unwrap())
    };
    check(&|options| options.save_baseline = Some(folder.path("baseline.json")));
    let changed = check(&|options| {
        options.baseline = Some(folder.path("baseline.json"));
        options.overrides.set.push("move.chase_speed=5.5".to_owned());
    });
    assert_eq!(changed["passed"], false);
    assert_pairs_agree(&changed["experiments"][0]["targets"]);
}

#[test]
fn a_bot_draws_from_the_episodes_seed_and_a_metric_sees_every_frame() {
    let mut registry = Registry::default();
    let dawdler = registry.add_intruder("dawdler", |stage, mut random| {
        let mut wait = stage.tick_rate as usize + random.index(3);
        move |controls: &mut Controls| match wait {
            0 => controls.go_to(controls.goal()).unwrap(),
            _ => wait -= 1,
        }
    });
    dawdler.and(registry.add_metric("departure", |_| Departure(None))).unwrap();
    let folder = with_yard();
    folder.write("yard.yaml", CORRIDOR);
    let rest = "intruders: {dawdler: {speed_variation: 0}}\ntargets:
  - {metric: departure, percentile: 10, max: 20}
  - {metric: departure, percentile: 50, max: 20}
  - {metric: departure, percentile: 90, max: 20}
  - {metric: episode_time, percentile: 50, max: 20}";
    let experiment = load(&folder, rest, &overrides(registry));
    let found = play(&experiment, 300);
    // It stands for 10, 11 or 12 ticks. Then 17.5 m at 2.2 m/s take 478 steps of 1/60 s, so the median is 66 + 478 of those.
    let values: Vec<_> = found.targets.iter().map(|target| target.estimate.value.unwrap()).collect();
    assert_eq!(values, [11.0, 12.0, 13.0, 544.0 / 60.0]);
    assert_eq!(found, play(&experiment, 300));
}

#[test]
fn a_value_that_does_not_suit_its_metrics_name_stops_the_work() {
    let refusal = |name: &str, read| {
        let overrides = overrides(with_metric(Registry::default(), name, read));
        let experiment = load(&with_yard(), &format!("targets: [{{metric: {name}, max: 1}}]"), &overrides);
        evaluate(&experiment, &Simulator::new(&experiment), 2, |_, _| ControlFlow::Continue(()))
            .unwrap_err()
            .to_string()
    };
    assert_has(&refusal("odd", |_| vec![f64::NAN]), &["`odd` gave [NaN] for `rusher` on `yard`", "from 0 to 1000000"]);
    assert_has(&refusal("odd_time", |_| vec![1.0, -1.0]), &["[1.0, -1.0]"]);
    assert_has(&refusal("odd_share", |_| vec![1.5]), &["from 0 to 1"]);
    assert_has(&refusal("odd_rate", |_| vec![0.5]), &["0 or 1"]);
    assert_has(&refusal("odd_rate", |_| vec![]), &["one value an episode"]);
}

#[test]
fn the_interval_of_a_share_ends_at_one() {
    static BEGUN: AtomicBool = AtomicBool::new(false);
    let mostly = |_: &Outcome| vec![f64::from(BEGUN.swap(true, Ordering::Relaxed))];
    let overrides = overrides(with_metric(Registry::default(), "most_share", mostly));
    let found = play(&load(&with_yard(), "targets: [{metric: most_share, min: 50%}]", &overrides), 2);
    let estimate = found.targets[0].estimate;
    assert!((estimate.value.unwrap() - 5.0 / 6.0).abs() < 1e-12);
    assert_eq!(estimate.high, Some(1.0));
}

#[test]
fn a_name_that_is_taken_or_not_plain_is_refused() {
    let mut registry = copies().registry;
    let mut add_metric = |name: &str| registry.add_metric(name, |_| Departure(None)).unwrap_err().message;
    assert_eq!(add_metric("catch_rate"), "the metric `catch_rate` exists already");
    assert_eq!(add_metric("lost_rate"), "the metric `lost_rate` exists already");
    for name in ["", "Seen", "a/b", "=1", "2nd", "null", "é", &"a".repeat(41)] {
        assert_eq!(add_metric(name), format!("`{name}` cannot be the name of a custom metric"));
    }
    let mut add_intruder = |name| registry.add_intruder(name, |_, _| |_: &mut Controls| ());
    assert!(add_intruder("idler").is_ok());
    assert!(add_intruder("idler").is_err() && add_intruder("expert").is_err() && add_intruder("a b").is_err());
}

#[test]
fn a_target_on_a_metric_of_another_registry_is_refused() {
    let mut experiment = load(&with_yard(), "", &Overrides::default());
    let foreign: Metric = copies().registry.metric("lost_rate").unwrap();
    let mut target = Target::new(foreign);
    target.max = Some(0.5);
    assert_eq!(experiment.add_target(target, &[]).unwrap_err().message, "unknown metric `lost_rate`");
}
