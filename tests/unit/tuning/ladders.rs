//! Tiers, on formulas whose answers are known.

use crate::brain::{Harder, Profile};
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

/// From the lowest band to the highest, every gene rises, except that `patrol.wait` may fall instead.
#[track_caller]
fn assert_monotone(tiers: &[RunResult]) {
    let mut tiers: Vec<&RunResult> = tiers.iter().collect();
    tiers.sort_by(|left, right| left.after.targets[1].min.partial_cmp(&right.after.targets[1].min).unwrap());
    for (at, gene) in tiers[0].tuning.genes.iter().enumerate() {
        let values: Vec<f64> = tiers.iter().map(|tier| tier.tuning.genes[at].after).collect();
        assert!(
            values.is_sorted() || gene.key == "patrol.wait" && values.iter().rev().is_sorted(),
            "{}: {values:?}",
            gene.key
        );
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
    experiment.add_genes("hearing.radius", Bounds { min: 0.0, max: 12.0, step: None, harder: None }).unwrap();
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
    // A wider view catches more here, so the harder tier cannot be reached by narrowing it.
    let tiers =
        climb(&with(ladder(1, &[0.3, 0.7]), |it| it.genes[0].bounds.harder = Some(Harder::Down)), &formula(by_fov));
    let [conflict] = &tiers[1].findings.conflicts[..] else { panic!("{:?}", tiers[1].findings) };
    assert!(tiers[1].tuning.genes[0].after <= tiers[0].tuning.genes[0].after);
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

#[test]
fn keys_have_their_natural_directions_and_a_rule_has_that_of_its_conclusion() {
    let harder = |keys: &[&str]| keys.iter().map(|key| Profile::default().harder(key)).collect::<Vec<_>>();
    assert_eq!(harder(&["awareness.gain", "hearing.radius", "fuzzy.rules.close.weight"]), [Harder::Up; 3]);
    assert_eq!(harder(&["awareness.decay", "awareness.chase", "fuzzy.rules.frozen.weight"]), [Harder::Down; 3]);
    assert_eq!(harder(&["patrol.wait", "fuzzy.rules.far_aside.weight"]), [Harder::Any; 2]);
}

#[test]
fn tiers_keep_their_written_order_from_either_end_unless_their_bands_contradict_it() {
    let order = |tiers: &[(&str, &str, f64)]| {
        let mut experiment = ladder(1, &[]);
        experiment.intruders = crate::world::Intruder::standard();
        experiment.tuning.budget = 1000;
        for &(name, intruder, least) in tiers {
            experiment.add_tier(name, vec![catch_rate(intruder, least, least + 0.1)]).unwrap();
        }
        experiment.tiers_by_difficulty()
    };
    assert_eq!(order(&[("a", "rusher", 0.3), ("b", "rusher", 0.5), ("c", "cautious", 0.1)]), [0, 1, 2]);
    assert_eq!(order(&[("a", "cautious", 0.1), ("b", "rusher", 0.5), ("c", "rusher", 0.3)]), [2, 1, 0]);
    assert_eq!(order(&[("a", "rusher", 0.5), ("b", "rusher", 0.3), ("c", "rusher", 0.7)]), [1, 0, 2]);
    assert_eq!(order(&[("hard", "expert", 0.3), ("b", "rusher", 0.5)]), [1, 0]);
}
