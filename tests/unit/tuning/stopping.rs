//! When a search stops, where it spends its episodes, and the other answers that it keeps.

use crate::brain::Profile;
use crate::tests::tuning::support::{
    add_genes, band, by_fov, catch_rate, caught_if, draws, formula, hall, modest, tune, unanalysed, with,
};
use crate::tuning::{Experiment, Job, Metric, Phase, Stop};
use crate::world::Outcome;

fn ample(seed: u64) -> Experiment {
    with(modest(seed), |experiment| experiment.tuning.budget = 100_000)
}

#[test]
fn a_start_that_meets_its_targets_is_kept_without_a_search() {
    // The default 90 degrees catch 45%, which is inside the band and off its middle.
    let experiment = with(ample(1), |experiment| experiment.targets[0] = catch_rate("rusher", 0.41, 0.7));
    let evaluator = formula(by_fov);
    let run = tune(&unanalysed(experiment), &evaluator);
    assert_eq!(
        (run.best, run.result.tuning.stop, run.result.tuning.episodes),
        (Profile::default(), Stop::StartKept, 0)
    );
    assert_eq!(evaluator.jobs().len() as u64, run.result.after.episodes, "the start is played only once");
}

#[test]
fn a_start_outside_the_genes_bounds_is_not_kept() {
    let mut experiment = with(ample(1), |experiment| experiment.targets[0] = catch_rate("rusher", 0.41, 0.7));
    add_genes(&mut experiment, &[("sight.fov", 100.0, 180.0, 1.0)]);
    let run = tune(&unanalysed(experiment), &formula(by_fov));
    assert!((100.0..=135.0).contains(&run.best.sight.fov) && run.result.tuning.stop == Stop::Confirmed);
}

#[test]
fn it_stops_early_and_only_inside_the_band() {
    for seed in 1..=20 {
        let run =
            tune(&with(unanalysed(ample(seed)), |experiment| experiment.tuning.alternatives = 0), &formula(by_fov));
        let (tuning, last) = (&run.result.tuning, run.search.history().last().unwrap());
        assert!(tuning.stop == Stop::Confirmed && tuning.episodes < tuning.budget / 2, "seed {seed}: {tuning:?}");
        // Only 130 to 150 degrees truly catch 65 to 75%.
        assert!((133.0..=147.0).contains(&run.best.sight.fov), "seed {seed}: {}", run.best.sight.fov);
        assert_eq!((last.phase, &last.genes[..]), (Phase::Confirm, &[run.best.sight.fov][..]));
    }
}

#[test]
fn a_band_that_is_out_of_reach_is_never_confirmed() {
    let experiment = with(unanalysed(modest(1)), |experiment| experiment.targets[0] = catch_rate("rusher", 0.91, 0.99));
    let tuning = tune(&experiment, &formula(by_fov)).result.tuning;
    assert!(tuning.stop == Stop::Budget && (9000..=10_000).contains(&tuning.episodes), "{tuning:?}");
}

#[test]
fn a_pairing_whose_target_is_in_no_doubt_plays_fewer_episodes() {
    let mut experiment =
        with(unanalysed(ample(1)), |experiment| experiment.intruders = crate::world::Intruder::standard());
    experiment
        .add_target(with(band(Metric::TimeoutRate, None, 0.5), |it| it.intruder = Some("expert".into())), &[])
        .unwrap();
    experiment.tuning.validation = 1;
    let evaluator = formula(by_fov);
    tune(&experiment, &evaluator);
    let [rusher, expert] =
        [0, 2].map(|intruder| evaluator.jobs().iter().filter(|job| job.intruder == intruder).count());
    assert!(rusher > 2 * expert, "{rusher} and {expert}");
}

/// On the first level, sight and hearing each add to the chance of a catch. On the second, only hearing does.
fn eyes_or_ears(profile: &Profile, job: &Job) -> Outcome {
    let by_eye = if job.level == 0 { profile.sight.fov / 400.0 } else { 0.0 };
    caught_if(draws::<1>(job)[0] < by_eye + profile.hearing.radius / 25.0)
}

fn two_ways(seed: u64) -> Experiment {
    with(ample(seed), |experiment| {
        add_genes(experiment, &[("hearing.radius", 1.0, 15.0, 0.1), ("patrol.wait", 0.5, 4.0, 0.1)]);
        experiment.targets[0] = catch_rate("rusher", 0.55, 0.65);
        experiment.holdout_levels.push(hall("unseen"));
    })
}

#[test]
fn alternatives_are_inside_the_band_far_apart_and_shown_on_holdout_levels() {
    let experiment = two_ways(1);
    let run = tune(&experiment, &formula(eyes_or_ears));
    assert!(run.result.alternatives.len() >= 2 && run.result.tuning.episodes <= 100_000);
    let mut earlier = vec![run.best];
    for other in &run.result.alternatives {
        let profile = other.profile(&experiment).unwrap();
        let (fov, ears) = (profile.sight.fov, profile.hearing.radius);
        assert!((0.55..=0.65).contains(&(fov / 400.0 + ears / 25.0)), "{other:?}");
        assert!((other.holdouts["unseen"][0].estimate.value.unwrap() - ears / 25.0).abs() < 0.03);
        // Three tenths of each gene's range.
        let is_apart = |it: &Profile| (it.sight.fov - fov).abs() >= 48.0 || (it.hearing.radius - ears).abs() >= 4.19;
        assert!(earlier.iter().all(is_apart), "{other:?}");
        let words = if fov > earlier[0].sight.fov {
            ["a wider view", "hears worse"]
        } else {
            ["a narrower view", "hears better"]
        };
        assert!(words.iter().all(|words| other.description.contains(words)), "{}", other.description);
        earlier.push(profile);
    }
}

#[test]
fn a_gene_that_does_nothing_is_unpinned_and_makes_no_alternative() {
    let experiment = with(ample(1), |experiment| add_genes(experiment, &[("patrol.wait", 0.5, 4.0, 0.1)]));
    let result = tune(&experiment, &formula(by_fov)).result;
    let unpinned: Vec<_> = result.findings.unpinned.iter().map(|gene| (&*gene.gene, gene.from, gene.to)).collect();
    assert_eq!((unpinned, result.alternatives.len()), (vec![("patrol.wait", 0.5, 4.0)], 0));
}

#[test]
fn the_number_of_alternatives_is_a_setting_that_leaves_the_result_alone() {
    let runs = [0, 1]
        .map(|most| tune(&with(unanalysed(two_ways(2)), |it| it.tuning.alternatives = most), &formula(eyes_or_ears)));
    assert_eq!(runs.each_ref().map(|run| run.result.alternatives.len()), [0, 1]);
    assert_eq!(runs[0].best, runs[1].best);
}
