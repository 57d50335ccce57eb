//! Whether the search finds what it is asked for, on formulas whose answers are known.

use crate::brain::{Profile, Sighting};
use crate::tests::tuning::support::{
    STANDARD, add_genes, band, by_fov, catch_rate, caught_if, draws, experiment, formula, modest, tune, unanalysed,
    with,
};
use crate::tuning::{Each, Experiment, Goal, Job, Metric, Optimizer, Target};
use crate::world::{Ending, Outcome};

/// A made-up game in which the genes interact, the three catch rates mostly move together, and some warnings are 0.
fn game(profile: &Profile, job: &Job) -> Outcome {
    let logistic = |x: f64| 1.0 / (1.0 + (-x).exp());
    let sight = (profile.sight.fov / 90.0).ln() + 1.5 * (profile.sight.detection_radius / 11.0).ln();
    let wits = (profile.awareness.gain / 1.5 * (0.5 + profile.fuzzy.rules[1].weight) / 1.2).ln();
    let (ears, legs) = ((profile.hearing.radius / 6.0).ln(), profile.movement.chase_speed - 4.2);
    let odds = match job.intruder {
        0 => 0.3 + 0.5 * sight + 0.4 * wits + 0.8 * ears + 1.5 * (2.0 * legs).tanh(),
        1 => 0.9 + 1.2 * sight + 0.8 * wits + 0.2 * ears + 0.9 * legs - 0.3 * sight * wits,
        _ => -0.2 + 2.0 * sight + 0.3 * wits + 0.7 * legs - 0.2 * profile.patrol.wait,
    };
    let [caught, late, length, bumped] = draws(job);
    let mut outcome = caught_if(caught < logistic(odds));
    if outcome.ending == Ending::Caught {
        outcome
            .chase_ticks
            .push((-25.0 * (1.0 - length).ln() * (-legs).exp() * profile.sight.chase_radius / 7.0).floor());
        outcome.warning_ticks = Some(if bumped < logistic(wits - 1.7 - ears) { 0.0 } else { 9.0 });
    } else if late < logistic(profile.search.duration / 2.0 - 7.0) {
        outcome.ending = Ending::Timeout;
    }
    outcome
}

/// Twenty genes and eight targets for [`game`].
fn demanding(seed: u64) -> Experiment {
    let genes = [
        ("sight.fov", 40.0, 150.0, 1.0),
        ("sight.chase_radius", 3.0, 14.0, 0.1),
        ("sight.detection_radius", 5.0, 18.0, 0.1),
        ("sight.lose_interest_radius", 8.0, 26.0, 0.1),
        ("hearing.radius", 1.0, 12.0, 0.1),
        ("awareness.gain", 0.4, 6.0, 0.05),
        ("awareness.decay", 0.05, 0.8, 0.01),
        ("awareness.lose_interest", 0.02, 0.28, 0.01),
        ("awareness.chase", 0.5, 1.0, 0.01),
        ("move.chase_speed", 3.0, 5.5, 0.05),
        ("patrol.wait", 0.5, 4.0, 0.1),
        ("search.duration", 3.0, 15.0, 0.5),
        ("fuzzy.rules.*.weight", 0.0, 1.0, 0.05),
    ];
    let rates = STANDARD.into_iter().zip([0.7, 0.4, 0.1]).map(|(intruder, min)| catch_rate(intruder, min, min + 0.1));
    let warning = with(band(Metric::WarningTime, 0.6, None), |target| target.percentile = Some(10.0));
    let mut experiment = experiment(&genes, rates.chain([band(Metric::ChaseTime, 2.0, 6.0), warning]));
    experiment.add_target(band(Metric::TimeoutRate, None, 0.03), &[Each::Intruder]).unwrap();
    experiment.tuning.seed = seed;
    experiment
}

#[test]
fn twenty_genes_meet_eight_targets() {
    for seed in 1..=2 {
        let run = tune(&with(demanding(seed), |experiment| experiment.tuning.alternatives = 0), &formula(game));
        assert!(run.result.before.loss > 3.0);
        assert_eq!(run.missed_or_unclear(), [""; 0], "seed {seed}");
    }
}

#[test]
fn breeding_beats_random_offspring_and_lowers_the_median_of_its_generations() {
    let runs = |optimizer| {
        [1, 2].map(|seed| {
            let mut experiment = unanalysed(demanding(seed));
            let tuning = &mut experiment.tuning;
            (tuning.optimizer, tuning.budget, tuning.validation, tuning.alternatives) = (optimizer, 20_000, 2000, 0);
            tune(&experiment, &formula(game))
        })
    };
    let [bred, random] = [Optimizer::Ga, Optimizer::Random].map(runs);
    let [bred_loss, random_loss] =
        [&bred, &random].map(|runs| runs.iter().map(|run| run.result.after.loss).sum::<f64>());
    assert!(bred_loss < 0.75 * random_loss, "{bred_loss} against {random_loss}");
    for run in bred {
        let medians: Vec<f64> =
            run.search.history().iter().filter(|row| row.phase.is_generation()).map(|row| row.median).collect();
        assert!(medians[0] > 3.0 * medians[medians.len() - 1], "{medians:?}");
    }
}

#[test]
fn a_percentile_is_not_left_sitting_on_its_bound() {
    // Warnings are spread evenly up to 8 seconds over the gain, so the 10th percentile is 0.8 over the gain.
    let warned = |profile: &Profile, job: &Job| {
        with(caught_if(true), |outcome| {
            outcome.warning_ticks = Some(80.0 * draws::<1>(job)[0] / profile.awareness.gain)
        })
    };
    let target = with(band(Metric::WarningTime, 0.8, None), |target| target.percentile = Some(10.0));
    let run = tune(&experiment(&[("awareness.gain", 0.4, 4.0, 0.01)], [target]), &formula(warned));
    // The loss is 0 from 0.96 seconds, and 1 on the bound, at a gain of 1.
    assert!(run.best.awareness.gain <= 0.87 && run.result.after.loss < 0.3, "{}", run.best.awareness.gain);
}

#[test]
fn a_narrow_ledge_between_two_plateaus_is_found() {
    // The rate climbs from 0 to 1 between 100 and 120 degrees, so only 113 to 115 will do.
    let cliff = |profile: &Profile, job: &Job| caught_if(draws::<1>(job)[0] < (profile.sight.fov - 100.0) / 20.0);
    for seed in 1..=5 {
        assert_eq!(tune(&modest(seed), &formula(cliff)).best.sight.fov, 114.0, "seed {seed}");
    }
}

#[test]
fn a_target_with_no_samples_at_the_start_gets_some() {
    let late_chases = |profile: &Profile, job: &Job| {
        let is_chased = draws::<1>(job)[0] < (profile.sight.fov - 140.0) / 100.0;
        with(caught_if(false), |outcome| outcome.chase_ticks.extend(is_chased.then_some(50.0)))
    };
    let mut experiment = with(modest(1), |experiment| experiment.targets.clear());
    experiment.add_target(band(Metric::ChaseTime, 4.0, 6.0), &[]).unwrap();
    let run = tune(&experiment, &formula(late_chases));
    assert_eq!((run.result.before.loss, run.result.after.loss), (10.0, 0.0));
    assert_eq!(run.missed_or_unclear(), [""; 0]);
}

#[test]
fn a_goal_is_pushed_as_far_as_the_bands_allow() {
    // The band allows 60 to 140 degrees, and coverage grows with the field of view.
    for (goal, expected) in [(Goal::Maximize, 120.0..=138.0), (Goal::Minimize, 62.0..=80.0)] {
        let mut experiment = with(modest(1), |experiment| experiment.targets[0] = catch_rate("rusher", 0.3, 0.7));
        experiment.add_target(with(Target::new(Metric::Coverage), |target| target.goal = Some(goal)), &[]).unwrap();
        let run = tune(&experiment, &formula(by_fov));
        assert!(expected.contains(&run.best.sight.fov), "{goal}: {}", run.best.sight.fov);
        assert_eq!(run.missed_or_unclear(), [""; 0]);
    }
}

#[test]
fn exact_targets_are_tuned_without_an_episode() {
    let at = Sighting { distance: 8.0, bearing: 0.0, light: 1.0, speed: 2.2 };
    let targets = [with(band(Metric::NoticeTime, 1.9, 2.1), |t| t.at = Some(at)), band(Metric::Coverage, 0.39, 0.41)];
    let experiment = experiment(&[("sight.fov", 20.0, 180.0, 1.0), ("awareness.gain", 0.4, 6.0, 0.05)], targets);
    let run = tune(&experiment, &formula(by_fov));
    assert_eq!((run.result.tuning.episodes, run.best.sight.fov, run.best.awareness.gain), (0, 144.0, 4.0));
}

#[test]
fn the_pull_keeps_idle_genes_near_the_start() {
    let strayed = |pull| -> f64 {
        let distance = |seed| {
            let mut experiment = with(unanalysed(modest(seed)), |experiment| experiment.tuning.pull = pull);
            add_genes(&mut experiment, &[("fuzzy.rules.*.weight", 0.0, 1.0, 0.05)]);
            let genes = tune(&experiment, &formula(by_fov)).result.tuning.genes;
            genes[1..].iter().map(|gene| (gene.after - gene.before).abs()).sum::<f64>() / 8.0
        };
        (1..=4).map(distance).sum::<f64>() / 4.0
    };
    let (pulled, free) = (strayed(true), strayed(false));
    assert!(pulled < 0.03 && free > 0.1, "{pulled} with the pull and {free} without");
}

#[test]
fn weights_settle_a_conflict() {
    // At weights of 8 to 1, the fourth powers balance a third of the way from 0.3 to 0.6: at 0.4, or 80 degrees.
    let mut experiment = with(modest(1), |experiment| experiment.targets.clear());
    experiment.add_target(with(catch_rate("rusher", 0.25, 0.35), |target| target.weight = 8.0), &[]).unwrap();
    experiment.add_target(catch_rate("rusher", 0.55, 0.65), &[]).unwrap();
    let fov = tune(&experiment, &formula(by_fov)).best.sight.fov;
    assert!((76.0..=84.0).contains(&fov), "{fov}");
}

#[test]
fn a_light_target_is_still_met_when_nothing_opposes_it() {
    let mut experiment = modest(1);
    experiment.add_target(with(band(Metric::TimeoutRate, None, 0.5), |target| target.weight = 100.0), &[]).unwrap();
    assert_eq!(tune(&experiment, &formula(by_fov)).missed_or_unclear(), [""; 0]);
}

#[test]
fn a_band_that_cannot_hold_does_not_cost_one_that_does() {
    // A lower gain makes warnings of 0 rarer, but never so rare that their 10th percentile moves. The notice time
    // holds at the start, and only suffers.
    let abrupt = |profile: &Profile, job: &Job| {
        let is_abrupt = draws::<1>(job)[0] < 0.2 + 0.4 * profile.awareness.gain;
        with(caught_if(true), |outcome| outcome.warning_ticks = Some(if is_abrupt { 0.0 } else { 20.0 }))
    };
    let at = Sighting { distance: 3.0, bearing: 0.0, light: 1.0, speed: 2.2 };
    let targets = [
        with(band(Metric::WarningTime, 0.8, None), |target| target.percentile = Some(10.0)),
        with(band(Metric::NoticeTime, 1.8, 2.2), |target| target.at = Some(at)),
    ];
    for seed in 1..=4 {
        let mut experiment = unanalysed(experiment(&[("awareness.gain", 0.4, 2.0, 0.05)], targets.clone()));
        (experiment.tuning.seed, experiment.tuning.budget, experiment.tuning.validation) = (seed, 8000, 200);
        let run = tune(&experiment, &formula(abrupt));
        assert!((1.4..=1.65).contains(&run.best.awareness.gain), "seed {seed}: {}", run.best.awareness.gain);
        assert!(run.result.tuning.episodes <= 8000 && run.result.findings.warnings.is_empty());
    }
}

#[test]
fn an_idle_gene_is_put_back_when_there_is_a_goal() {
    for seed in 1..=3 {
        let mut experiment = with(modest(seed), |experiment| experiment.tuning.analyze = false);
        add_genes(&mut experiment, &[("patrol.wander_radius", 1.0, 20.0, 1.0)]);
        let goal = with(Target::new(Metric::Coverage), |target| target.goal = Some(Goal::Maximize));
        experiment.add_target(goal, &[]).unwrap();
        experiment.tuning.pull = false;
        assert_eq!(tune(&experiment, &formula(by_fov)).best.patrol.wander_radius, 8.0, "seed {seed}");
    }
}
