//! Bounds, steps and orderings, for every profile that is ever scored.

use proptest::prelude::*;

use crate::brain::{Kind, Profile};
use crate::tests::tuning::support::{add_genes, by_fov, experiment, formula, small, tune, with};
use crate::tuning::{Bounds, Experiment, Optimizer, ProfileSearch};

/// Every profile that a short random search, its refinement and its analysis play. That leaves out the starting profile,
/// and those in which the analysis puts a gene back to a start that is outside its bounds.
fn scored(experiment: &Experiment) -> Vec<Profile> {
    let played = |analyze| {
        let (mut experiment, evaluator) = (experiment.clone(), formula(by_fov));
        (experiment.tuning.optimizer, experiment.tuning.analyze) = (Optimizer::Random, analyze);
        tune(&experiment, &evaluator);
        with(evaluator.profiles(), |profiles| profiles.retain(|profile| *profile != experiment.profile))
    };
    let is_put_back = |profile: &Profile| {
        experiment.genes.iter().any(|gene| {
            let start = experiment.profile.get(&gene.key).unwrap();
            profile.get(&gene.key).unwrap() == start && !(gene.bounds.min..=gene.bounds.max).contains(&start)
        })
    };
    played(false).into_iter().chain(played(true).into_iter().filter(|profile| !is_put_back(profile))).collect()
}

/// A dog sees 1.4 times as far as the base profile, and a scout starts a chase at 9 m.
fn with_kinds() -> Experiment {
    with(small(), |experiment| {
        experiment.profile.kinds = vec![Kind::new("dog"), Kind::new("scout")];
        experiment.profile.set("kinds.dog.sight.detection_radius.times", 1.4).unwrap();
        experiment.profile.set("kinds.scout.sight.chase_radius", 9.0).unwrap();
        experiment.tuning.budget = 1000;
    })
}

#[test]
fn stepped_values_stay_in_bounds_and_print_cleanly() {
    let mut experiment = small();
    add_genes(&mut experiment, &[("hearing.radius", 7.1, 7.45, 0.1), ("awareness.decay", 0.02, 0.17, 0.05)]);
    let profiles = scored(&experiment);
    let printed = |key| {
        let values = profiles.iter().map(|profile| profile.get(key).unwrap().to_string());
        values.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(printed("hearing.radius"), ["7.1", "7.2", "7.3", "7.4"]);
    assert_eq!(printed("awareness.decay"), ["0.02", "0.07", "0.12", "0.17"]);
}

#[test]
fn a_gene_with_no_step_keeps_a_few_decimals() {
    let mut experiment = small();
    experiment.add_genes("awareness.gain", Bounds { min: 0.4, max: 6.0, step: None, harder: None }).unwrap();
    for gain in scored(&experiment).iter().map(|profile| profile.awareness.gain) {
        assert!((0.4..=6.0).contains(&gain) && gain.to_string().len() <= 6, "{gain}");
    }
}

#[test]
fn a_gene_whose_min_equals_its_max_is_fixed() {
    let mut experiment = small();
    add_genes(&mut experiment, &[("hearing.radius", 2.5, 2.5, 0.1)]);
    experiment.add_genes("patrol.wait", Bounds { min: 0.0, max: 0.0, step: None, harder: None }).unwrap();
    assert!(scored(&experiment).iter().all(|profile| (profile.hearing.radius, profile.patrol.wait) == (2.5, 0.0)));
}

#[test]
fn a_plain_key_beats_a_pattern_in_either_order() {
    let (all, one) = (("fuzzy.rules.*.weight", 0.0, 1.0, 0.05), ("fuzzy.rules.close.weight", 0.8, 1.0, 0.1));
    for genes in [[all, one], [one, all]] {
        let genes = experiment(&genes, []).genes;
        assert_eq!((genes.len(), genes[0].key.as_str(), genes[0].bounds.min), (8, one.0, 0.8));
    }
}

#[test]
fn bad_bounds_are_refused_with_their_key() {
    let cases = [
        (100.0, 50.0, 1.0, "min"),
        (f64::NAN, 50.0, 1.0, "min"),
        (50.0, 400.0, 1.0, "max"),
        (50.0, 60.0, 0.0, "step"),
        (50.0, 60.0, 11.0, "step"),
        (50.0, 60.0, 1e-300, "step"),
    ];
    for (min, max, step, key) in cases {
        let error = small().add_genes("sight.fov", Bounds { min, max, step: Some(step), harder: None }).unwrap_err();
        assert_eq!(error.path, ["genes", "sight.fov", key]);
    }
    let error = small().add_genes("sight.fob", Bounds { min: 1.0, max: 2.0, step: None, harder: None }).unwrap_err();
    assert_eq!(error.help, "did you mean `sight.fov`?");
}

#[test]
fn bounds_that_conflict_with_an_ordering_are_refused() {
    let cases: [(&[_], _); 4] = [
        (&[("sight.chase_radius", 10.0, 14.0, 1.0), ("sight.detection_radius", 5.0, 9.5, 0.5)], "(at most 9.5)"),
        (&[("awareness.lose_interest", 0.3, 0.5, 0.1)], "below `awareness.suspicious` (at most 0.3)"),
        (&[("sight.detection_radius", 12.0, 15.0, 1.0)], "`kinds.dog.sight.detection_radius`"),
        (&[("kinds.dog.hearing.radius", 1.0, 2.0, 1.0), ("kinds.dog.hearing.radius.times", 1.0, 2.0, 1.0)], "same"),
    ];
    for (genes, message) in cases {
        let error = with(with_kinds(), |experiment| add_genes(experiment, genes)).validate().unwrap_err();
        assert!(error.path[0] == "genes" && error.message.contains(message), "{error:?}");
    }
}

#[test]
fn a_lone_allowed_value_is_found_though_the_start_is_elsewhere() {
    let mut experiment = small();
    add_genes(&mut experiment, &[("sight.chase_radius", 13.0, 20.0, 0.5), ("sight.detection_radius", 2.0, 13.2, 0.2)]);
    let radii = |profile: &Profile| (profile.sight.chase_radius, profile.sight.detection_radius);
    assert!(scored(&experiment).iter().all(|profile| matches!(radii(profile), (13.0, 13.0 | 13.2))));
}

#[test]
fn the_points_of_a_fuzzy_term_stay_in_order() {
    let mut experiment = small();
    add_genes(&mut experiment, &[("fuzzy.terms.alarm.*.*", -0.5, 1.5, 0.05)]);
    scored(&experiment).iter().for_each(|profile| profile.validate().unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bounds_are_refused_or_give_valid_profiles_for_every_kind(
        ranges in prop::array::uniform7((0..12u8, 2..30u8)),
    ) {
        let keys = [
            ("sight.chase_radius", 0.7),
            ("sight.detection_radius", 0.9),
            ("sight.lose_interest_radius", 1.3),
            ("kinds.dog.sight.detection_radius.times", 0.125),
            ("kinds.scout.sight.chase_radius", 1.0),
            ("awareness.lose_interest", 0.02),
            ("awareness.suspicious", 0.02),
        ];
        let mut experiment = with_kinds();
        for ((key, step), (low, width)) in keys.into_iter().zip(ranges) {
            add_genes(&mut experiment, &[(key, f64::from(low) * step, f64::from(low + width) * step, step)]);
        }
        prop_assume!(ProfileSearch::new(&experiment).is_ok());
        for profile in scored(&experiment) {
            prop_assert_eq!(profile.validate(), Ok(()));
            for gene in &experiment.genes {
                prop_assert!((gene.bounds.min..=gene.bounds.max).contains(&profile.get(&gene.key).unwrap()));
            }
        }
    }
}
