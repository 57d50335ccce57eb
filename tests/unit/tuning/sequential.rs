//! Validating no further than the verdicts need, analysing the genes that matter, and going on from an earlier run.

use crate::brain::Profile;
use crate::tests::tuning::support::{
    Run, add_genes, by_fov, catch_rate, caught_if, draws, formula, modest, tune, unanalysed, with,
};
use crate::tuning::{Evaluator, Experiment, Goal, Job, Ladder, Metric, Optimizer, RunResult, Stop, Verdict};
use crate::world::Outcome;

/// One whose result plays as its start does, which catches 45%.
fn fixed(seed: u64, [min, max]: [f64; 2]) -> Experiment {
    with(unanalysed(modest(seed)), |experiment| {
        experiment.genes.clear();
        add_genes(experiment, &[("patrol.wait", 1.5, 1.5, 0.1)]);
        experiment.targets[0] = catch_rate("rusher", min, max);
        let tuning = &mut experiment.tuning;
        (tuning.optimizer, tuning.population, tuning.budget, tuning.refine) = (Optimizer::Random, 1, 9, false);
    })
}

#[test]
fn a_band_that_is_clearly_met_takes_one_look_unless_more_was_asked_for() {
    let played =
        |change: fn(&mut Experiment)| tune(&with(fixed(1, [0.2, 0.7]), change), &formula(by_fov)).result.after.episodes;
    assert_eq!(played(|_| ()), 500);
    assert_eq!(played(|experiment| experiment.targets[0].min = Some(0.65)), 4000);
    assert_eq!(played(|experiment| experiment.tuning.thorough = true), 4000);
    assert_eq!(played(|experiment| experiment.tuning.validation = 4001), 4001);
    assert_eq!(played(|experiment| experiment.tuning.validation = 300), 300);
}

#[test]
fn a_start_that_misses_plays_one_look_and_the_result_as_many_as_it_needs() {
    let RunResult { before, after, .. } = tune(&unanalysed(modest(1)), &formula(by_fov)).result;
    // At 70%, 500 episodes give 5.8 points either way at the early looks' confidence, and the band is 10 wide.
    assert!(before.episodes == 500 && (1000..4000).contains(&after.episodes), "{}", after.episodes);
    assert_eq!([before.targets[0].verdict, after.targets[0].verdict], [Verdict::Missed, Verdict::Met]);
}

#[test]
fn early_looks_keep_the_verdicts_and_the_intervals_honest() {
    const RUNS: u64 = 1000;

    for (band, least_met, most_met) in [([0.35, 0.45], 0.0, 0.045), ([0.375, 0.475], 0.8, 1.0), ([0.4, 0.5], 0.99, 1.0)]
    {
        let judge = |seed| tune(&fixed(seed, band), &formula(by_fov)).result.after.targets.remove(0);
        let results: Vec<_> = (0..RUNS).map(judge).collect();
        let met = results.iter().filter(|it| it.verdict == Verdict::Met).count() as f64 / RUNS as f64;
        let holds = results.iter().filter(|it| it.estimate.low <= Some(0.45) && Some(0.45) <= it.estimate.high);
        let covered = holds.count() as f64 / RUNS as f64;
        println!("{band:?}: {met} met, {covered} covered");
        assert!((least_met..=most_met).contains(&met) && covered >= 0.925, "{band:?}: {met} met, {covered} covered");
    }
}

/// Of its eleven genes, only the field of view and the hearing radius matter.
fn many_genes(seed: u64) -> Experiment {
    with(modest(seed), |experiment| {
        let more = [
            ("hearing.radius", 1.0, 15.0, 0.1),
            ("patrol.wait", 0.5, 4.0, 0.1),
            ("fuzzy.rules.*.weight", 0.0, 1.0, 0.05),
        ];
        add_genes(experiment, &more);
        (experiment.tuning.budget, experiment.tuning.alternatives) = (60_000, 0);
    })
}

/// `wall` is added to every chance of a catch.
fn level_with(wall: f64) -> impl Fn(&Profile, &Job) -> Outcome {
    move |profile, job| caught_if(draws::<1>(job)[0] < chance(profile) + wall)
}

fn chance(profile: &Profile) -> f64 {
    profile.sight.fov / 400.0 + profile.hearing.radius / 25.0
}

#[test]
fn a_brief_analysis_plays_the_eight_genes_that_matter_most_and_a_thorough_one_all() {
    let analyse = |thorough| {
        tune(&with(many_genes(1), |experiment| experiment.tuning.thorough = thorough), &formula(level_with(0.0))).result
    };
    let (brief, thorough) = (analyse(false), analyse(true));
    let (skipped, played): (Vec<_>, Vec<_>) = brief.findings.effects.iter().partition(|effect| effect.skipped);
    let measurable: Vec<_> = played.iter().filter(|it| it.targets[0].measurable).map(|it| &it.gene).collect();
    assert_eq!(measurable, ["sight.fov", "hearing.radius"]);
    assert!(skipped.len() == 3 && skipped.iter().all(|effect| effect.targets[0].change.value.is_none()));
    assert!(thorough.findings.effects.iter().all(|effect| effect.targets[0].change.value.is_some()));
    assert!(2 * brief.tuning.analysis_episodes < thorough.tuning.analysis_episodes);
}

#[test]
fn a_gene_whose_end_is_just_outside_the_band_is_not_called_unpinned() {
    // The longest wait redraws every episode and takes 12 points off, and the band is 10 wide.
    let waiting = |profile: &Profile, job: &Job| {
        caught_if(
            draws::<2>(job)[usize::from(profile.patrol.wait > 3.9)]
                < chance(profile) - 0.12 * f64::from(profile.patrol.wait > 3.9),
        )
    };
    for seed in 1..=10 {
        let unpinned = tune(&many_genes(seed), &formula(waiting)).result.findings.unpinned;
        assert!(
            !unpinned.is_empty() && unpinned.iter().all(|gene| gene.gene.starts_with("fuzzy")),
            "{seed}: {unpinned:?}"
        );
    }
}

fn retune(earlier: &Run, experiment: Experiment, evaluator: &dyn Evaluator) -> Option<(Profile, RunResult)> {
    let experiment = with(experiment, |experiment| {
        experiment.profile = earlier.best.clone();
        experiment.tuning.retune();
    });
    let mut ladder = Ladder::new(&experiment).unwrap();
    ladder.warm_start(&experiment, earlier.search.learned()?.clone()).ok()?;
    while ladder.current().is_some() {
        ladder.step(&experiment, evaluator).unwrap();
    }
    ladder.searches()[0].best_profile(&experiment).zip(ladder.searches()[0].result().cloned())
}

#[test]
fn an_earlier_run_s_models_bring_an_edited_level_back_into_its_band_on_few_episodes() {
    let earlier = tune(&unanalysed(many_genes(1)), &formula(level_with(0.0)));
    for (wall, seed) in [-0.1, 0.1].into_iter().flat_map(|wall| (1..=5).map(move |seed| (wall, seed))) {
        let (best, result) = retune(&earlier, many_genes(seed), &formula(level_with(wall))).unwrap();
        assert!((0.65..=0.75).contains(&(chance(&best) + wall)), "{wall}, seed {seed}: {}", chance(&best));
        assert!(result.tuning.stop == Stop::Adjusted && result.tuning.episodes < 5000, "{:?}", result.tuning);
    }
    let (best, result) = retune(&earlier, many_genes(1), &formula(level_with(0.0))).unwrap();
    assert_eq!((best, result.tuning.stop), (earlier.best, Stop::StartKept));
}

#[test]
fn models_serve_another_band_but_not_other_genes_or_metrics_nor_a_goal() {
    let (earlier, evaluator) = (tune(&unanalysed(many_genes(1)), &formula(level_with(0.0))), formula(level_with(0.0)));
    let after = |edit: fn(&mut Experiment)| retune(&earlier, with(many_genes(1), edit), &evaluator);
    let (best, _) = after(|experiment| experiment.targets[0] = catch_rate("rusher", 0.5, 0.6)).unwrap();
    assert!((0.5..=0.6).contains(&chance(&best)), "{}", chance(&best));
    assert!(after(|experiment| experiment.genes[0].bounds.max = 170.0).is_none());
    assert!(after(|experiment| experiment.targets[0].metric = Metric::GhostRate).is_none());
    let to_minimize = |experiment: &mut Experiment| {
        let target = &mut experiment.targets[0];
        (target.min, target.max, target.goal) = (None, None, Some(Goal::Minimize));
    };
    assert!(after(to_minimize).is_none());
}
