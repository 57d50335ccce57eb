use genevo::random::SeedableRng;

use super::*;

/// The evaluations until a sample scores under `enough`, if that takes at most `limit`.
fn evaluations(
    (genes, population): (usize, usize),
    seed: u64,
    (enough, limit): (f64, usize),
    function: impl Fn(&[f64]) -> f64,
) -> Option<usize> {
    let mut rng = Prng::seed_from_u64(seed);
    let mut cmaes = Cmaes::new(&vec![0.7; genes], population, &CmaesSettings::default(), &mut rng);
    (population..=limit).step_by(population).find(|_| {
        assert!(cmaes.ask().iter().flatten().all(|along| (0.0..=1.0).contains(along)));
        let scores: Vec<_> = cmaes.ask().iter().map(|point| function(point)).collect();
        cmaes.tell(&scores, &mut rng);
        scores.iter().any(|&score| score < enough)
    })
}

fn bowl(point: &[f64]) -> f64 {
    point.iter().map(|along| (along - 0.4) * (along - 0.4)).sum()
}

/// Its axes are the cosine basis, so none lies along a gene, and its condition number is a million.
fn ellipsoid(point: &[f64]) -> f64 {
    let size = point.len() as f64;
    let term = |axis: f64| {
        let wave = |at: usize| libm::cos(std::f64::consts::PI / size * (at as f64 + 0.5) * (axis + 0.5));
        let along: f64 = point.iter().enumerate().map(|(at, along)| (along - 0.4) * wave(at)).sum();
        libm::pow(1e6, axis / (size - 1.0)) * along * along * 2.0 / size
    };
    (0..point.len()).map(|axis| term(axis as f64)).sum()
}

#[test]
fn a_rotated_ellipsoid_takes_about_as_many_evaluations_as_in_pycma() {
    // The medians of pycma 4.6.0 over 11 seeds, from the same start and within the same bounds.
    for (population, theirs) in [(10, 4870), (32, 6944)] {
        let count = |seed| evaluations((10, population), seed, (1e-10, 30_000), ellipsoid).unwrap();
        let mut counts: Vec<usize> = (1..=11).map(count).collect();
        counts.sort_unstable();
        assert!(counts[5] < theirs * 11 / 10, "{counts:?}");
    }
}

#[test]
fn any_population_and_any_number_of_genes_find_the_bottom_of_a_bowl() {
    for genes in [1, 2, 7] {
        for population in [4, 5, 32, 500] {
            let found = evaluations((genes, population), 1, (1e-10, 50_000), bowl);
            assert!(found.is_some(), "{genes} genes, population {population}");
        }
    }
}

#[test]
fn a_best_point_on_the_bounds_is_reached() {
    let slope = |point: &[f64]| point[0] + (1.0 - point[1]) + bowl(&point[2..]);
    assert!(evaluations((4, 8), 1, (1e-10, 2000), slope).is_some());
}

#[test]
fn folding_undoes_unfolding_and_mirrors_beyond_the_margin() {
    for along in [0.0, 0.01, 0.05, 0.3, 0.5, 0.97, 1.0] {
        assert!((fold(unfold(along)) - along).abs() < 1e-12, "{along}");
    }
    for (along, folded) in [(-0.05, 0.0), (0.0, 0.0125), (-0.4, 0.3), (1.3, 0.8), (2.5, 0.3)] {
        assert!((fold(along) - folded).abs() < 1e-12, "{along}");
    }
}

#[test]
fn it_stays_in_the_cube_however_long_it_runs_on_scores_that_teach_nothing_more() {
    let functions: [fn(&[f64]) -> f64; 4] = [|_| 0.0, |_| f64::NAN, bowl, |point| (point[0] - point[1]).abs()];
    for function in functions {
        let mut rng = Prng::seed_from_u64(1);
        let mut cmaes = Cmaes::new(&[0.0, 1.0, 0.5], 8, &CmaesSettings::default(), &mut rng);
        for _ in 0..3000 {
            let scores: Vec<_> = cmaes.ask().iter().map(|point| function(point)).collect();
            cmaes.tell(&scores, &mut rng);
        }
        assert!(cmaes.ask().iter().flatten().all(|along| (0.0..=1.0).contains(along)));
    }
}
