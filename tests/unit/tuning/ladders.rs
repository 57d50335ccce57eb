//! Tiers, on formulas whose answers are known.

use crate::brain::Profile;
use crate::tests::tuning::support::{add_genes, band, by_fov, catch_rate, caught_if, draws, formula, modest, with};
use crate::tuning::{Bounds, Cause, Evaluator, Experiment, Job, Ladder, Metric, RunResult, Verdict};
use crate::world::Outcome;

/// A tier for each band of the rusher's catch rate, 10 points wide.
fn ladder(seed: u64, centres: &[f64]) -> Experiment {
    let mut experiment = with(modest(seed), |experiment| experiment.targets.clear());
    experiment.add_target(band(Metric::TimeoutRate, None, 0.1), &[]).unwrap();
    for (number, centre) in centres.iter().enumerate() {
        experiment.add_tier(&format!("t{number}"), vec![catch_rate("rusher", centre - 0.05, centre + 0.05)]).unwrap();
    }
    experiment.tuning.budget *= centres.len() as u64;
    experiment
}

fn climb(experiment: &Experiment, evaluator: &dyn Evaluator) -> Vec<RunResult> {
    let mut ladder = Ladder::new(experiment).unwrap();
    while ladder.current().is_some() {
        ladder.step(experiment, evaluator).unwrap();
    }
    ladder.searches().iter().map(|search| search.result().unwrap().clone()).collect()
}

#[track_caller]
fn assert_monotone(tiers: &[RunResult]) {
    for (at, gene) in tiers[0].tuning.genes.iter().enumerate() {
        let values: Vec<f64> = tiers.iter().map(|tier| tier.tuning.genes[at].after).collect();
        assert!(values.is_sorted() || values.iter().rev().is_sorted(), "{}: {values:?}", gene.key);
    }
}

/// Three genes raise the catch rate and one lowers it, so many profiles meet any band.
fn many_ways(profile: &Profile, job: &Job) -> Outcome {
    let sight = profile.sight.fov / 400.0 + profile.sight.detection_radius / 50.0;
    caught_if(draws::<1>(job)[0] < sight + profile.hearing.radius / 40.0 - profile.patrol.wait / 20.0)
}

fn add_many_genes(experiment: &mut Experiment) {
    let genes = [
        ("sight.detection_radius", 3.0, 16.0, 0.1),
        ("sight.chase_radius", 2.0, 14.0, 0.1),
        ("patrol.wait", 0.5, 4.05, 0.1),
    ];
    add_genes(experiment, &genes);
    experiment.add_genes("hearing.radius", Bounds { min: 0.0, max: 12.0, step: None }).unwrap();
}

#[test]
fn a_ladder_is_monotone_and_each_tier_is_inside_its_bands() {
    for (seed, centres) in (1..).zip([&[0.3, 0.7][..], &[0.2, 0.5, 0.8], &[0.8, 0.65, 0.5, 0.35, 0.2]]) {
        let experiment = with(ladder(seed, centres), add_many_genes);
        let tiers = climb(&experiment, &formula(many_ways));
        assert_monotone(&tiers);
        let targets: Vec<_> = tiers.iter().flat_map(|tier| &tier.after.targets).collect();
        assert!(targets.len() == 2 * centres.len() && targets.iter().all(|t| t.verdict == Verdict::Met), "{targets:?}");
        assert!(tiers.iter().map(|tier| tier.tuning.episodes).sum::<u64>() <= experiment.tuning.budget);
    }
}

#[test]
fn a_ladder_is_monotone_even_when_the_search_is_all_luck() {
    for seed in 1..=20 {
        let mut experiment = with(ladder(seed, &[0.5, 0.2, 0.8, 0.3, 0.6, 0.4]), add_many_genes);
        let tuning = &mut experiment.tuning;
        (tuning.budget, tuning.validation, tuning.pull) = (600, 10, false);
        let evaluator = formula(many_ways);
        assert_monotone(&climb(&experiment, &evaluator));
        assert!(evaluator.profiles().iter().all(|profile| profile.validate().is_ok()));
    }
}

#[test]
fn a_tier_that_only_the_ladder_holds_back_says_so() {
    // The field of view rises from the middle tier to the last, so the first cannot have the widest.
    let tiers = climb(&ladder(1, &[0.7, 0.3, 0.5]), &formula(by_fov));
    assert_monotone(&tiers);
    let [conflict] = &tiers[0].findings.conflicts[..] else { panic!("{:?}", tiers[0].findings) };
    assert!(conflict.cause == Cause::OutOfReach && conflict.genes_at_bounds[0].set_by_ladder, "{conflict:?}");
}

#[test]
fn a_gene_that_cannot_matter_has_the_designers_value_in_every_tier() {
    let mut experiment = with(ladder(1, &[0.2, 0.5, 0.8]), |experiment| experiment.tuning.pull = false);
    add_genes(&mut experiment, &[("hearing.radius", 1.0, 30.0, 0.1)]);
    let hearing: Vec<f64> =
        climb(&experiment, &formula(by_fov)).iter().map(|tier| tier.tuning.genes[1].after).collect();
    assert_eq!(hearing, [experiment.profile.hearing.radius; 3]);
}
