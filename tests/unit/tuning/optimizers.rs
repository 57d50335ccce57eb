//! What must hold for each optimiser that follows one loss, if comparing them is to be fair.

use crate::tests::tuning::support::{Run, add_genes, by_fov, formula, modest, small, tune, with};
use crate::tuning::{Experiment, Optimizer, Phase, ProfileSearch, Selection, Tuning};

const EXPLORERS: [Optimizer; 3] = [Optimizer::Ga, Optimizer::Cmaes, Optimizer::Random];

/// A run with two idle genes, and with nothing switched on but what `change` asks for.
fn bare(optimizer: Optimizer, seed: u64, change: impl FnOnce(&mut Tuning)) -> Run {
    let mut experiment = modest(seed);
    add_genes(&mut experiment, &[("hearing.radius", 1.0, 30.0, 0.1), ("patrol.wait", 0.5, 9.0, 0.1)]);
    let tuning = &mut experiment.tuning;
    (tuning.optimizer, tuning.validation, tuning.analyze, tuning.alternatives) = (optimizer, 1000, false, 0);
    (tuning.refine, tuning.pull, tuning.restore) = (false, false, false);
    change(tuning);
    tune(&experiment, &formula(by_fov))
}

#[test]
fn without_refinement_the_result_is_a_genome_that_a_generation_played() {
    for (optimizer, refine) in EXPLORERS.into_iter().flat_map(|optimizer| [(optimizer, true), (optimizer, false)]) {
        let run = bare(optimizer, 1, |tuning| (tuning.refine, tuning.budget) = (refine, 600));
        let best: Vec<f64> = run.result.tuning.genes.iter().map(|gene| gene.after).collect();
        assert_eq!(run.rows.iter().any(|row| row.phase == Phase::Explore && row.genes == best), !refine, "{optimizer}");
        assert_eq!(run.result.tuning.refine, refine);
    }
}

#[test]
fn the_pull_is_a_switch_even_without_refinement() {
    for optimizer in EXPLORERS {
        let strayed = |pull| -> f64 {
            let genes = (1..=3).flat_map(|seed| {
                bare(optimizer, seed, |tuning| tuning.pull = pull).result.tuning.genes.into_iter().skip(1)
            });
            genes.map(|gene| (gene.after - gene.before).abs() / (gene.max - gene.min)).sum()
        };
        let (pulled, free) = (strayed(true), strayed(false));
        assert!(pulled < free, "{optimizer}: {pulled} with the pull and {free} without");
    }
}

#[test]
fn restoring_is_a_switch() {
    for (optimizer, restore) in EXPLORERS.into_iter().flat_map(|optimizer| [(optimizer, true), (optimizer, false)]) {
        let genes = bare(optimizer, 1, |tuning| tuning.restore = restore).result.tuning.genes;
        let is_back = genes[1..].iter().all(|gene| gene.after == gene.before && gene.restored);
        assert_eq!(is_back, restore, "{optimizer}: {genes:?}");
    }
}

#[test]
fn each_selection_leads_the_ga_its_own_way_to_the_band() {
    let mut seen = Vec::new();
    for &selection in Selection::ALL {
        let found = |seed| bare(Optimizer::Ga, seed, |tuning| tuning.ga.selection = selection);
        let runs: Vec<Run> = (1..=7).map(found).collect();
        let fovs: Vec<f64> = runs.iter().map(|run| run.best.sight.fov).collect();
        assert!(fovs.iter().filter(|fov| (130.0..=150.0).contains(*fov)).count() > 3, "{selection}: {fovs:?}");
        let played: Vec<_> = runs.into_iter().flat_map(|run| run.rows).map(|row| row.genes).collect();
        assert!(!seen.contains(&played), "{selection}");
        seen.push(played);
    }
}

#[test]
fn sigma_is_the_first_spread_as_a_share_of_the_range() {
    let with_sigma = |sigma| -> Experiment {
        with(small(), |experiment| {
            let tuning = &mut experiment.tuning;
            (tuning.optimizer, tuning.population, tuning.cmaes.sigma) = (Optimizer::Cmaes, 1000, sigma);
        })
    };
    let experiment = with_sigma(0.05);
    let mut search = ProfileSearch::new(&experiment).unwrap();
    let [_validation, rows] = [(); 2].map(|()| search.step(&experiment, &formula(by_fov)).unwrap());
    // A twentieth of 160 degrees, about the start of 90.
    let spread = (rows.iter().map(|row| (row.genes[0] - 90.0).powi(2)).sum::<f64>() / 1000.0).sqrt();
    assert!((7.5..=8.5).contains(&spread), "{spread}");
    assert_eq!(ProfileSearch::new(&with_sigma(0.0)).unwrap_err().path, ["tuning", "cmaes", "sigma"]);
}
