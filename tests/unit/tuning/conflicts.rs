//! Why targets were missed, on formulas whose answers are known.

use crate::brain::Profile;
use crate::tests::tuning::support::{
    add_genes, band, by_fov, catch_rate, caught_if, draws, experiment, formula, hall, tune, with,
};
use crate::tuning::{Cause, End, Experiment, Findings, Job, Metric, Simulator, Target, Verdict, WarningCode};

fn aiming_at(seed: u64, targets: impl IntoIterator<Item = Target>) -> Experiment {
    let genes = [("sight.fov", 20.0, 160.0, 1.0), ("hearing.radius", 1.0, 12.0, 0.1)];
    with(experiment(&genes, targets), |experiment| (experiment.tuning.seed, experiment.tuning.budget) = (seed, 10_000))
}

/// Each conflict's cause and targets, and then the targets that are put down to the budget.
type Reasons = (Vec<(Cause, String)>, Vec<String>);

fn reasons(findings: &Findings) -> Reasons {
    let short = findings.warnings.iter().filter(|warning| warning.code == WarningCode::SmallBudget);
    let conflicts = findings.conflicts.iter().map(|conflict| (conflict.cause, conflict.targets.join(" ")));
    (conflicts.collect(), short.flat_map(|warning| warning.targets.clone()).collect())
}

#[test]
fn targets_that_are_met_have_no_conflicts() {
    let findings = tune(&aiming_at(1, [catch_rate("rusher", 0.6, 0.7)]), &formula(by_fov)).result.findings;
    assert_eq!(reasons(&findings), (vec![], vec![]));
}

#[test]
fn bands_that_rule_each_other_out_are_named_on_any_budget() {
    let ghosts = with(band(Metric::GhostRate, 0.5, None), |target| target.intruder = Some("rusher".into()));
    for (other, name) in [(catch_rate("rusher", 0.1, 0.2), "catch_rate/rusher#2"), (ghosts, "ghost_rate/rusher")] {
        let mut experiment =
            aiming_at(1, [catch_rate("rusher", 0.6, 0.7), band(Metric::TimeoutRate, None, 0.1), other]);
        (experiment.tuning.budget, experiment.tuning.validation) = (200, 100);
        let findings = tune(&experiment, &formula(by_fov)).result.findings;
        assert_eq!(reasons(&findings), (vec![(Cause::Contradictory, format!("catch_rate/rusher {name}"))], vec![]));
    }
}

#[test]
fn targets_that_pull_one_gene_both_ways_are_named_and_a_bystander_is_not() {
    let mut named = 0;
    for seed in 1..=8 {
        let targets =
            [catch_rate("rusher", 0.2, 0.3), band(Metric::TimeoutRate, None, 0.1), catch_rate("expert", 0.6, 0.7)];
        let findings = tune(&aiming_at(seed, targets), &formula(by_fov)).result.findings;
        // A search that stops off the balance is told that it could do better, which is true too.
        if reasons(&findings) == (vec![], vec!["catch_rate/rusher".into(), "catch_rate/expert".into()]) {
            continue;
        }
        named += 1;
        assert_eq!(
            reasons(&findings),
            (vec![(Cause::Opposed, "catch_rate/rusher catch_rate/expert".into())], vec![]),
            "seed {seed}"
        );

        // The balance is half-way, and each alone gets much nearer to its band.
        let [rusher, expert] = &findings.conflicts[0].nearest[..] else { panic!("a value for each target") };
        assert!(
            [rusher, expert].iter().all(|target| (target.estimate.value.unwrap() - 0.45).abs() < 0.05),
            "seed {seed}: {rusher:?} {expert:?}"
        );
        assert!(rusher.alone.value < Some(0.37) && expert.alone.value > Some(0.53), "{rusher:?} {expert:?}");
    }
    assert!(named >= 6, "{named} of 8");
}

#[test]
fn a_band_beyond_the_bounds_names_the_gene_at_its_bound_and_the_nearest_value() {
    for seed in 1..=5 {
        let findings = tune(&aiming_at(seed, [catch_rate("rusher", 0.9, 0.95)]), &formula(by_fov)).result.findings;
        assert_eq!(reasons(&findings), (vec![(Cause::OutOfReach, "catch_rate/rusher".into())], vec![]), "seed {seed}");
        let conflict = &findings.conflicts[0];
        let held: Vec<_> =
            conflict.genes_at_bounds.iter().map(|held| (&*held.gene, held.bound, held.set_by_ladder)).collect();
        assert_eq!(held, [("sight.fov", End::Max, false)]);
        // 160 degrees catch 80%.
        assert!((conflict.nearest[0].alone.value.unwrap() - 0.8).abs() < 0.03);
    }
}

#[test]
fn targets_that_can_be_met_are_missed_for_want_of_budget_and_not_for_a_conflict() {
    // Sight catches both, and hearing only the rusher: 60 degrees and 11 m meet both bands.
    let game = |profile: &Profile, job: &Job| {
        let by_ear = if job.intruder == 0 { profile.hearing.radius / 20.0 } else { 0.0 };
        caught_if(draws::<1>(job)[0] < profile.sight.fov / 200.0 + by_ear)
    };
    let mut misses = 0;
    for seed in 1..=6 {
        let mut experiment = aiming_at(seed, [catch_rate("rusher", 0.82, 0.88), catch_rate("expert", 0.27, 0.33)]);
        add_genes(&mut experiment, &[("patrol.wait", 0.5, 4.0, 0.1)]);
        experiment.tuning.budget = 100;
        let result = tune(&experiment, &formula(game)).result;
        let missed = result.after.targets.iter().filter(|target| target.verdict == Verdict::Missed);
        let missed: Vec<_> = missed.map(|target| target.name.clone()).collect();
        misses += usize::from(!missed.is_empty());
        assert_eq!(reasons(&result.findings), (vec![], missed), "seed {seed}");
    }
    assert!(misses >= 4, "{misses}");
}

#[test]
fn a_target_that_a_far_away_profile_reaches_is_opposed_and_not_out_of_reach() {
    // Near the balance only sight catches the cautious player, and no more than half. Keen ears catch it far more often.
    let game = |profile: &Profile, job: &Job| {
        let (fov, ears) = (profile.sight.fov, profile.hearing.radius);
        let chance =
            if job.intruder == 0 { ears / 12.0 } else { fov.min(100.0) / 200.0 + (ears - 7.0).max(0.0) / 12.0 };
        caught_if(draws::<1>(job)[0] < chance)
    };
    for seed in 1..=3 {
        let findings = tune(
            &aiming_at(seed, [catch_rate("rusher", 0.08, 0.12), catch_rate("cautious", 0.7, 0.9)]),
            &formula(game),
        )
        .result
        .findings;
        assert_eq!(
            reasons(&findings),
            (vec![(Cause::Opposed, "catch_rate/rusher catch_rate/cautious".into())], vec![]),
            "seed {seed}"
        );
        assert!(findings.conflicts[0].nearest[1].alone.value > Some(0.68), "{:?}", findings.conflicts);
    }
}

/// The reasons for the misses of a small run in the simulator, and its first conflict's message.
fn simulated(mut experiment: Experiment) -> (Reasons, String) {
    (experiment.tuning.budget, experiment.tuning.validation) = (200, 200);
    experiment.intruders.truncate(1);
    let findings = tune(&experiment, &Simulator::new(&experiment)).result.findings;
    (reasons(&findings), findings.conflicts.first().map(|conflict| conflict.message.clone()).unwrap_or_default())
}

#[test]
fn a_gene_that_the_level_overrides_is_named_on_any_budget() {
    let mut experiment = experiment(&[("patrol.wait", 0.5, 4.0, 0.1)], [band(Metric::EpisodeTime, 60.0, 70.0)]);
    experiment.levels[0].guards[0].waits = Some(vec![1.0, 2.0]);
    let (reasons, message) = simulated(experiment);
    assert_eq!(reasons, (vec![(Cause::Overridden, "episode_time".into())], vec![]));
    assert!(message.contains("`patrol.wait`") && message.contains("`waits`"), "{message}");
}

#[test]
fn a_start_in_plain_view_is_named_on_any_budget() {
    let mut experiment = experiment(&[("awareness.gain", 4.0, 8.0, 0.1)], [band(Metric::GhostRate, 0.8, None)]);
    experiment.levels[0] =
        with(hall("hall"), |level| (level.guards[0].route, level.guards[0].facing) = (vec![[4.0, 2.0]], Some(180.0)));
    let (reasons, message) = simulated(experiment);
    assert_eq!(reasons, (vec![(Cause::SeenAtStart, "ghost_rate".into())], vec![]));
    assert!(message.contains("starts in plain view"), "{message}");
}
