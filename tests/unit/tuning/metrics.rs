//! Estimates and their intervals, from scripted outcomes.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::tests::tuning::support::{band, by_fov, catch_rate, caught_if, draws, experiment, formula, hall, with};
use crate::tuning::{Estimate, Evaluation, EvaluationState, Experiment, Metric, Target, Verdict, eval_seed};
use crate::workflow::evaluate;
use crate::world::{Ending, Outcome};

/// Evaluates one intruder, whose episodes come to these outcomes.
fn scripted(targets: impl IntoIterator<Item = Target>, outcomes: &[Outcome]) -> Evaluation {
    let experiment = with(experiment(&[], targets), |experiment| experiment.intruders.truncate(1));
    let next = Cell::new(0);
    let evaluator = formula(|_, _| outcomes[next.replace(next.get() + 1)].clone());
    evaluate(&experiment, &evaluator, outcomes.len() as u64, |_, _| ControlFlow::Continue(())).unwrap()
}

fn chased(ticks: &[u32]) -> Outcome {
    with(Outcome::new(Ending::Getaway, 100, 100), |outcome| {
        outcome.chase_ticks = ticks.iter().copied().map(f64::from).collect()
    })
}

fn percentile(metric: Metric, percent: f64) -> Target {
    with(band(metric, 0.8, None), |target| target.percentile = Some(percent))
}

#[track_caller]
fn assert_near(estimate: Estimate, expected: [f64; 3]) {
    let found = [estimate.low, estimate.value, estimate.high].map(Option::unwrap);
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3), "{found:?}");
}

#[test]
fn rates_have_wilson_intervals() {
    let outcomes: Vec<_> = (0..100).map(|episode| caught_if(episode < 50)).collect();
    let rates = &scripted([], &outcomes).intruders["rusher"];
    // 0.5 +- 1.96 sqrt(0.0025 + 3.8415 / 40000) / 1.038415, and 3.8415 / 103.8415.
    assert_near(rates[&Metric::CatchRate], [0.4038, 0.5, 0.5962]);
    assert_near(rates[&Metric::TimeoutRate], [0.0, 0.0, 0.0370]);
}

#[test]
fn each_ending_counts_towards_its_own_rate() {
    let endings = Ending::ALL.iter().zip(1..).flat_map(|(&ending, times)| vec![Outcome::new(ending, 1, 1); times]);
    let rates = &scripted([], &endings.collect::<Vec<_>>()).intruders["rusher"];
    let metrics = [Metric::CatchRate, Metric::GhostRate, Metric::GetawayRate, Metric::TimeoutRate];
    assert_eq!(metrics.map(|metric| rates[&metric].value.unwrap()), [0.1, 0.2, 0.3, 0.4]);
}

#[test]
fn a_mean_has_students_interval() {
    let outcomes = [30, 40, 50, 60, 70].map(|ticks| Outcome::new(Ending::Ghost, ticks, 0));
    // 5 +- 2.776 sqrt(2.5 / 5)
    assert_near(scripted([], &outcomes).intruders["rusher"][&Metric::EpisodeTime], [3.037, 5.0, 6.963]);
}

#[test]
fn chase_time_is_a_mean_over_chases_and_chases_a_mean_over_episodes() {
    let found = &scripted([], &[chased(&[10, 20, 30]), chased(&[]), chased(&[100])]).intruders["rusher"];
    assert_eq!((found[&Metric::ChaseTime].value, found[&Metric::ChaseTime].samples), (Some(4.0), 4));
    assert_eq!(found[&Metric::Chases].value, Some(4.0 / 3.0));
}

#[test]
fn repeating_a_chase_within_its_episode_does_not_narrow_an_interval() {
    let intervals = |copies| {
        let outcomes: Vec<_> = (1..=50).map(|ticks| chased(&vec![ticks; copies])).collect();
        scripted([band(Metric::ChaseTime, 1.0, 2.0), percentile(Metric::ChaseTime, 50.0)], &outcomes).targets
    };
    for (once, often) in intervals(1).iter().zip(intervals(8)) {
        assert_near(often.estimate, [once.estimate.low, once.estimate.value, once.estimate.high].map(Option::unwrap));
    }
}

#[test]
fn a_percentile_is_one_of_the_values() {
    let warned = |ticks: u32| with(caught_if(true), |outcome| outcome.warning_ticks = Some(ticks.into()));
    let outcomes: Vec<_> = (1..=80).map(warned).chain([caught_if(false)]).collect();
    let estimate = scripted([percentile(Metric::WarningTime, 10.0)], &outcomes).targets[0].estimate;
    // The 8th of 80. Wilson's interval for 0.1 of 80 runs from the 4.1th to the 14.8th.
    assert_eq!(estimate, Estimate::new(0.8, [0.5, 1.5], 80));
}

#[test]
fn a_warning_of_48_steps_meets_a_least_of_0_8_seconds_and_one_of_47_does_not() {
    let found = [48.0, 47.0].map(|steps: f64| {
        let outcome = with(caught_if(true), |outcome| outcome.warning_ticks = Some(steps / 6.0));
        let targets = [percentile(Metric::WarningTime, 10.0), band(Metric::WarningTime, 0.8, None)];
        let evaluation = scripted(targets, &vec![outcome; 40]);
        evaluation.targets.iter().map(|it| (it.estimate.value.unwrap(), it.verdict)).collect::<Vec<_>>()
    });
    assert_eq!(found, [[(0.8, Verdict::Met); 2], [(47.0 / 60.0, Verdict::Missed); 2]]);
}

#[test]
fn intervals_hold_the_truth_about_19_times_in_20() {
    // One to four chases, alike within an episode, and evenly spread from 0 to 100 s.
    let evaluator = formula(|_, job| {
        let [length, count] = draws(job);
        chased(&vec![(length * 1000.0).round() as u32; 1 + (count * 4.0) as usize])
    });
    let mut experiment = experiment(&[], [band(Metric::ChaseTime, 1.0, 2.0), percentile(Metric::ChaseTime, 20.0)]);
    let mut held = [0, 0];
    for seed in 0..400 {
        experiment.tuning.seed = seed;
        let targets = evaluate(&experiment, &evaluator, 50, |_, _| ControlFlow::Continue(())).unwrap().targets;
        for ((held, target), truth) in held.iter_mut().zip(targets).zip([50.0, 20.0]) {
            *held += u32::from((target.estimate.low..=target.estimate.high).contains(&Some(truth)));
        }
    }
    assert!(held.iter().all(|held| (366..=393).contains(held)), "{held:?} of 400");
}

#[test]
fn a_metric_with_no_samples_is_null_and_missed() {
    let evaluation = scripted([band(Metric::ChaseTime, 4.0, 12.0)], &[caught_if(false)]);
    let expected = serde_json::json!({
        "name": "chase_time", "metric": "chase_time", "min": 4.0, "max": 12.0,
        "value": null, "low": null, "high": null, "samples": 0, "verdict": "missed",
    });
    assert_eq!(serde_json::to_value(&evaluation.targets[0]).unwrap(), expected);
    assert_eq!(evaluation.loss, 10.0);
}

#[test]
fn targets_pool_what_they_do_not_narrow_and_never_a_holdout_level() {
    let mut experiment = Experiment::new(Default::default(), vec![hall("first"), hall("second")]);
    experiment.holdout_levels.push(hall("unseen"));
    let on_first = with(band(Metric::CatchRate, 0.0, 1.0), |target| target.level = Some("first".into()));
    for target in [band(Metric::CatchRate, 0.0, 1.0), catch_rate("rusher", 0.0, 1.0), on_first] {
        experiment.add_target(target, &[]).unwrap();
    }
    let evaluator = formula(|_, job| caught_if(job.level == 2 || (job.level, job.intruder) == (0, 0)));
    let evaluation = evaluate(&experiment, &evaluator, 10, |_, _| ControlFlow::Continue(())).unwrap();

    let values: Vec<_> = evaluation.targets.iter().map(|target| target.estimate.value.unwrap()).collect();
    assert_eq!(values, [1.0 / 6.0, 1.0 / 2.0, 1.0 / 3.0]);
    assert_eq!(evaluation.intruders["expert"][&Metric::CatchRate].value, Some(0.0));
    assert_eq!(evaluation.levels["unseen"]["expert"][&Metric::CatchRate].value, Some(1.0));
    assert_eq!((evaluation.episodes, evaluation.holdout_levels), (90, vec!["unseen".to_owned()]));
}

#[test]
fn an_episode_keeps_its_seed_when_other_intruders_are_left_out() {
    let whole = experiment(&[], [catch_rate("rusher", 0.4, 0.5), catch_rate("expert", 0.4, 0.5)]);
    let alone = whole.only_intruder("expert").unwrap();
    let played = EvaluationState::new(&alone, 5).step(&alone, &alone.profile, &formula(by_fov)).unwrap();
    assert_eq!((played[3].episode, played[3].seed), (3, eval_seed(1, "hall", "expert", 3)));

    let [whole, alone] = [whole, alone]
        .map(|experiment| evaluate(&experiment, &formula(by_fov), 2500, |_, _| ControlFlow::Continue(())).unwrap());
    assert_eq!(alone.targets, whole.targets[1..]);
}

#[test]
fn one_tick_in_one_episode_changes_the_signature() {
    let signature = |ticks| scripted([], &[chased(&[5]), chased(&[ticks])]).signature;
    assert_eq!(signature(7), signature(7));
    assert_ne!(signature(7), signature(8));
}

#[test]
fn the_differences_between_pooled_intruders_do_not_widen_an_interval() {
    // Each intruder's episodes last 10, 20 or 30 s, give or take 1 s, and it is caught in 10%, 50% or 90% of them.
    let turn = Cell::new(0);
    let evaluator = formula(|_, job| {
        let at = turn.replace(turn.get() + 1);
        with(caught_if(at % 10 < 1 + 4 * job.intruder), |it| {
            it.length_ticks = (90 + 100 * job.intruder + at % 2 * 20) as f64
        })
    });
    let pooled = experiment(&[], [band(Metric::EpisodeTime, 0.0, None), band(Metric::CatchRate, 0.0, None)]);
    let found = evaluate(&pooled, &evaluator, 1000, |_, _| ControlFlow::Continue(())).unwrap().targets;
    let reach = |at: usize| found[at].estimate.high.unwrap() - found[at].estimate.value.unwrap();
    assert!((reach(0) - 1.96 / 3000.0_f64.sqrt()).abs() < 1e-4, "{}", reach(0));
    assert!((reach(1) - 1.96 * ((0.09 + 0.25 + 0.09) / 3.0 / 3000.0_f64).sqrt()).abs() < 1e-4, "{}", reach(1));
}
