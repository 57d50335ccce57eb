//! Names, checks, verdicts and the loss.

use crate::brain::Sighting;
use crate::tests::tuning::support::{band, catch_rate, experiment, hall, with};
use crate::tuning::{Each, Estimate, Goal, Metric, Target, Verdict, loss};

#[track_caller]
fn assert_loss(targets: &[Target], values: &[f64], expected: f64) {
    let found = loss(targets, &values.iter().copied().map(Some).collect::<Vec<_>>());
    assert!((found - expected).abs() < 1e-9, "{found}");
}

#[test]
fn names_hold_all_that_narrows_a_target_and_are_unique() {
    let at = Sighting { distance: 8.0, bearing: 0.0, light: 0.2, speed: 2.2 };
    let targets = [
        catch_rate("rusher", 0.1, 0.2),
        catch_rate("rusher", 0.8, 0.9),
        with(band(Metric::WarningTime, 0.8, None), |target| target.percentile = Some(10.0)),
        with(band(Metric::NoticeTime, 2.0, 4.0), |target| target.at = Some(at)),
    ];
    let mut experiment = experiment(&[], targets);
    experiment.intruders.truncate(2);
    experiment.add_target(band(Metric::TimeoutRate, None, 0.03), &[Each::Level, Each::Intruder]).unwrap();
    let brisk = with(band(Metric::EpisodeTime, None, 60.0), |target| target.name = "brisk".into());
    experiment.add_target(brisk, &[Each::Intruder]).unwrap();

    let expected = [
        "catch_rate/rusher",
        "catch_rate/rusher#2",
        "warning_time/p10",
        "notice_time/distance=8,bearing=0,light=0.2,speed=2.2",
        "timeout_rate/rusher/hall",
        "timeout_rate/cautious/hall",
        "brisk/rusher",
        "brisk/cautious",
    ];
    assert_eq!(experiment.targets.iter().map(|target| &target.name).collect::<Vec<_>>(), expected);
}

#[test]
fn a_bad_target_is_refused_with_its_key_and_a_fix() {
    let chase = || band(Metric::ChaseTime, 4.0, 12.0);
    let cases = [
        (band(Metric::CatchRate, 0.6, 0.4), "min", "swap"),
        (band(Metric::CatchRate, None, 40.0), "max", "40% is 0.4"),
        (band(Metric::ChaseTime, f64::NAN, None), "min", "from 0"),
        (Target::new(Metric::Chases), "metric", "add `min`"),
        (band(Metric::NoticeTime, 1.0, 2.0), "metric", "at:"),
        (catch_rate("rushr", 0.4, 0.5), "intruder", "`rusher`"),
        (with(catch_rate("rusher", 0.4, 0.5), |target| target.percentile = Some(10.0)), "percentile", "remove"),
        (with(chase(), |target| target.percentile = Some(100.0)), "percentile", "below 100"),
        (with(chase(), |target| target.goal = Some(Goal::Minimize)), "goal", "two targets"),
        (with(chase(), |target| target.weight = 0.0), "weight", "remove the target"),
        (with(chase(), |target| target.level = Some("unseen".into())), "level", "never trained on"),
        (with(chase(), |target| target.name = "chases".into()), "name", "rename"),
    ];
    let mut experiment = experiment(&[], [band(Metric::Chases, 1.0, 2.0)]);
    experiment.holdout_levels.push(hall("unseen"));
    for (target, key, fix) in cases {
        let error = experiment.add_target(target, &[]).unwrap_err();
        assert!(error.path == ["targets", key] && error.help.contains(fix), "{error:?}");
    }
    let error = experiment.add_target(catch_rate("rusher", 0.4, 0.5), &[Each::Intruder]).unwrap_err();
    assert_eq!(error.path, ["targets", "each"]);
}

#[test]
fn a_verdict_compares_the_interval_with_the_band() {
    let verdict =
        |low, high, samples| catch_rate("rusher", 0.4, 0.5).verdict(&Estimate::new(low, [low, high], samples));
    assert_eq!(verdict(0.4, 0.5, 30), Verdict::Met);
    assert_eq!(verdict(0.4, 0.5, 29), Verdict::Missed);
    assert_eq!(verdict(0.49, 0.51, 4000), Verdict::Unclear);
    assert_eq!(verdict(0.3, 0.6, 4000), Verdict::Unclear);
    assert_eq!(verdict(0.51, 0.53, 4000), Verdict::Missed);
    assert_eq!(band(Metric::Coverage, 0.4, None).verdict(&Estimate::exact(0.4)), Verdict::Met);
}

#[test]
fn two_bounds_measure_from_the_centre_in_half_widths() {
    for (value, z) in [(8.0, 0.0), (4.0, 1.0), (10.0, 0.5), (20.0, 3.0)] {
        assert_loss(&[band(Metric::ChaseTime, 4.0, 12.0)], &[value], z);
    }
}

#[test]
fn one_bound_costs_nothing_from_a_margin_inside_it() {
    for (value, z) in [(0.0, 0.0), (0.015, 0.0), (0.03, 1.0), (0.06, 3.0)] {
        assert_loss(&[band(Metric::TimeoutRate, None, 0.03)], &[value], z);
    }
    for (value, z) in [(9.0, 0.0), (6.0, 0.0), (5.5, 0.5), (0.0, 6.0)] {
        assert_loss(&[band(Metric::WarningTime, 5.0, None)], &[value], z);
    }
}

#[test]
fn a_band_with_no_width_or_a_bound_of_zero_has_a_finite_loss() {
    assert_loss(&[band(Metric::ChaseTime, 5.0, 5.0)], &[7.0], 3.0);
    assert_loss(&[band(Metric::Chases, None, 0.0)], &[0.03], 3.0);
}

#[test]
fn the_loss_is_the_fourth_root_of_the_weighted_mean_of_fourth_powers() {
    let heavy = with(band(Metric::Chases, 1.0, 3.0), |target| target.weight = 15.0);
    // (1 x 4^4 + 15 x 0) / 16 = 2^4
    assert_loss(&[band(Metric::ChaseTime, 4.0, 12.0), heavy], &[24.0, 2.0], 2.0);
}

#[test]
fn a_goal_counts_only_once_the_bands_hold() {
    let goal = with(Target::new(Metric::Coverage), |target| target.goal = Some(Goal::Maximize));
    let targets = [band(Metric::ChaseTime, 4.0, 12.0), goal];
    assert_loss(&targets, &[12.0, 0.7], 0.3);
    assert_loss(&targets, &[16.0, 0.7], 3.0);
    assert_loss(&targets, &[16.0, 1.0], 3.0);
}
