//! Sequential looks, and comparison with a record.

use crate::brain::Profile;
use crate::tests::tuning::support::{band, by_fov, catch_rate, caught_if, draws, experiment, formula, hall, with};
use crate::tuning::{
    Experiment, Gate, GateRecord, GateRules, Job, Judgement, Metric, ShiftVerdict, Target, TargetShift, Verdict,
};
use crate::world::{Ending, Outcome};

fn judge(
    experiment: &Experiment,
    rules: &GateRules,
    baseline: Option<&GateRecord>,
    play: impl Fn(&Profile, &Job) -> Outcome,
) -> Judgement {
    let (mut gate, evaluator) = (Gate::new(experiment, rules, baseline), formula(play));
    std::iter::repeat_with(|| gate.step(&evaluator).unwrap()).flatten().next().unwrap()
}

fn record(experiment: &Experiment, play: impl Fn(&Profile, &Job) -> Outcome) -> GateRecord {
    judge(experiment, &with(GateRules::default(), |rules| rules.plays_all = true), None, play).record
}

/// For [`by_fov`], with this chance of a catch.
fn catching(chance: f64, min: f64, max: f64) -> Experiment {
    with(experiment(&[], [catch_rate("rusher", min, max)]), |experiment| experiment.profile.sight.fov = chance * 200.0)
}

fn shift(judgement: &Judgement) -> &TargetShift {
    judgement.targets[0].shift.as_ref().unwrap()
}

/// One chase of `ticks`, give or take up to `spread`, after as long a warning.
fn lasting(ticks: u32, spread: f64) -> impl Fn(&Profile, &Job) -> Outcome {
    move |_, job| {
        let ticks = (f64::from(ticks) + (2.0 * draws::<1>(job)[0] - 1.0) * spread).round();
        with(caught_if(true), |outcome| (outcome.chase_ticks, outcome.warning_ticks) = (vec![ticks], Some(ticks)))
    }
}

fn verdict_on(target: Target, before: (u32, f64), after: (u32, f64)) -> ShiftVerdict {
    let experiment = experiment(&[], [target]);
    let baseline = record(&experiment, lasting(before.0, before.1));
    shift(&judge(&experiment, &GateRules::default(), Some(&baseline), lasting(after.0, after.1))).verdict
}

#[test]
fn a_clear_case_stops_at_the_first_look_and_a_close_one_goes_on_to_the_cap() {
    let outcome = |chance| {
        let found = judge(&catching(chance, 0.4, 0.6), &GateRules::default(), None, by_fov);
        (found.targets[0].result.verdict, found.episodes)
    };
    assert_eq!(outcome(0.5), (Verdict::Met, 3000));
    assert_eq!(outcome(0.7), (Verdict::Missed, 3000));
    assert_eq!(outcome(0.6), (Verdict::Unclear, 12_000));
}

#[test]
fn the_risk_is_shared_among_looks_and_targets() {
    let rules = with(GateRules::default(), |rules| (rules.targets, rules.plays_all) = (8, true));
    let found = judge(&catching(0.5, 0.4, 0.6), &rules, None, by_fov);
    assert!((found.confidence - (1.0 - 0.05 * 0.8 / 8.0)).abs() < 1e-12);
    // Tables give 2.807 standard errors for 99.5%.
    let (estimate, [low, high]) = (found.targets[0].result.estimate, found.targets[0].interval_95.unwrap());
    assert!(((estimate.high.unwrap() - estimate.low.unwrap()) / (high - low) - 2.807 / 1.96).abs() < 1e-3);
}

#[test]
fn a_rare_event_is_played_for_before_it_is_missed_for_want_of_samples() {
    let outcome = |chance: f64| {
        let wanted = with(band(Metric::ChaseTime, 1.0, 9.0), |target| target.intruder = Some("rusher".into()));
        let play = |_: &Profile, job: &Job| {
            with(caught_if(false), |it| it.chase_ticks.extend((draws::<1>(job)[0] < chance).then_some(50.0)))
        };
        let found = judge(&experiment(&[], [wanted]), &GateRules::default(), None, play);
        (found.targets[0].result.verdict, found.episodes > 3000)
    };
    assert_eq!([outcome(0.005), outcome(0.0)], [(Verdict::Met, true), (Verdict::Missed, true)]);
}

#[test]
fn the_cap_is_for_each_intruder_and_holdout_levels_are_not_played() {
    let mut experiment = catching(0.6, 0.4, 0.6);
    experiment.levels.extend([hall("second"), hall("third")]);
    experiment.holdout_levels.push(hall("unseen"));
    assert_eq!(judge(&experiment, &GateRules::default(), None, by_fov).episodes, 12_000);
}

#[test]
fn six_points_inside_the_band_is_a_shift_and_two_is_not() {
    let baseline = record(&catching(0.5, 0.1, 0.9), by_fov);
    let verdict =
        |chance| shift(&judge(&catching(chance, 0.1, 0.9), &GateRules::default(), Some(&baseline), by_fov)).verdict;
    use ShiftVerdict::*;
    assert_eq!([0.44, 0.48, 0.5, 0.52, 0.53, 0.56].map(verdict), [Shifted, Steady, Steady, Steady, Unclear, Shifted]);
}

#[test]
fn flips_are_the_episodes_that_end_differently() {
    let baseline = record(&catching(0.5, 0.1, 0.9), by_fov);
    let other_seed = with(catching(0.7, 0.1, 0.9), |experiment| experiment.tuning.seed = 99);
    let found = judge(&other_seed, &GateRules::default(), Some(&baseline), by_fov);
    // On the same draws a higher chance can only turn ghosts into catches.
    let [flips] = &found.flips[..] else { panic!("{:?}", found.flips) };
    assert_eq!((found.seed, flips.before, flips.after), (1, Ending::Ghost, Ending::Caught));
    assert!((flips.count as f64 / found.pairs as f64 - shift(&found).change.value.unwrap()).abs() < 1e-12);
}

#[test]
fn a_time_may_shift_by_a_tenth_or_by_one_tick() {
    let mean = band(Metric::ChaseTime, 0.0, None);
    let tenth = with(band(Metric::WarningTime, 0.0, None), |target| target.percentile = Some(10.0));
    for target in [mean, tenth] {
        let verdict = |before, after| verdict_on(target.clone(), before, after);
        assert_eq!(verdict((100, 30.0), (105, 30.0)), ShiftVerdict::Steady);
        assert_eq!(verdict((100, 30.0), (112, 30.0)), ShiftVerdict::Shifted);
        assert_eq!(verdict((7, 0.0), (8, 0.0)), ShiftVerdict::Steady);
        assert_eq!(verdict((7, 0.0), (5, 0.0)), ShiftVerdict::Shifted);
    }
}

#[test]
fn times_are_compared_in_seconds_when_the_tick_rate_changes() {
    let slow = experiment(&[], [band(Metric::ChaseTime, 0.0, None)]);
    let fast = with(slow.clone(), |experiment| experiment.sim.tick_rate = 20);
    let found = judge(&fast, &GateRules::default(), Some(&record(&slow, lasting(50, 0.0))), lasting(100, 0.0));
    assert_eq!((shift(&found).before, shift(&found).change.value), (Some(5.0), Some(0.0)));
}

#[test]
fn a_renamed_level_is_still_compared_though_nothing_pairs() {
    let baseline = record(&catching(0.5, 0.1, 0.9), by_fov);
    let renamed = with(catching(0.6, 0.1, 0.9), |experiment| experiment.levels[0].name = "annex".into());
    let found = judge(&renamed, &GateRules::default(), Some(&baseline), by_fov);
    assert_eq!((found.pairs, shift(&found).verdict), (0, ShiftVerdict::Shifted));
}

#[test]
fn an_exact_metric_needs_no_episodes() {
    let seeing = |fov| with(experiment(&[], [band(Metric::Coverage, 0.1, None)]), |it| it.profile.sight.fov = fov);
    let found = judge(&seeing(108.0), &GateRules::default(), Some(&record(&seeing(90.0), by_fov)), by_fov);
    assert_eq!((found.episodes, shift(&found).before, shift(&found).verdict), (0, Some(0.25), ShiftVerdict::Shifted));
}
