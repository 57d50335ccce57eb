//! The ways in which tuners commonly go wrong.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::brain::{Profile, Sighting};
use crate::tests::tuning::support::{
    add_genes, band, by_fov, caught_if, experiment, formula, hall, small, tune, unanalysed, with,
};
use crate::tuning::{
    Evaluator, EvaluatorError, Job, Metric, Optimizer, Phase, ProfileSearch, Simulator, Stop, Verdict,
};
use crate::workflow::evaluate;
use crate::world::Outcome;

/// Gives no outcomes, and exact metrics that are not numbers for wide fields of view.
struct Faulty;

impl Evaluator for Faulty {
    fn play(&self, _: &[Profile], _: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        Ok(Vec::new())
    }

    fn coverage(&self, profiles: &[Profile], _: usize) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles
            .iter()
            .map(|profile| profile.sight.fov)
            .map(|fov| if fov > 60.0 { f64::NAN } else { fov / 100.0 })
            .collect())
    }

    fn notice_time(&self, _: &[Profile], _: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Err(EvaluatorError::new("not supported"))
    }
}

const ONE_LOSS: [Optimizer; 4] = [Optimizer::Ga, Optimizer::Cmaes, Optimizer::Random, Optimizer::None];

#[test]
fn a_seed_gives_the_same_search_on_any_number_of_threads() {
    let experiment = with(small(), |experiment| experiment.tuning.budget = 1500);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| serde_json::to_string(&tune(&experiment, &Simulator::new(&experiment)).search).unwrap())
    };
    let alone = on(1);
    assert!(alone == on(2) && alone == on(7));
}

#[test]
fn when_every_score_ties_the_seed_still_decides_and_the_start_wins() {
    let run = |seed| {
        let experiment = with(small(), |experiment| (experiment.tuning.seed, experiment.tuning.pull) = (seed, false));
        tune(&with(experiment, |experiment| experiment.tuning.refine = false), &formula(|_, _| caught_if(true)))
    };
    assert_eq!(run(1).rows, run(1).rows);
    assert_ne!(run(1).rows, run(2).rows);
    assert_eq!(run(1).best, Profile::default());
}

#[test]
fn a_search_saved_and_read_back_at_every_step_is_the_same_search() {
    for optimizer in ONE_LOSS {
        let mut experiment = with(small(), |experiment| experiment.tuning.optimizer = optimizer);
        experiment.tuning.validation = 1500;
        let (straight, interrupted) = (formula(by_fov), formula(by_fov));
        let expected = tune(&experiment, &straight);

        let mut search = ProfileSearch::new(&experiment).unwrap();
        while search.result().is_none() {
            search.step(&experiment, &interrupted).unwrap();
            search = serde_json::from_str(&serde_json::to_string(&search).unwrap()).unwrap();
        }
        assert!(search == expected.search && interrupted.jobs() == straight.jobs(), "{optimizer}");
    }
}

#[test]
fn a_failed_step_changes_nothing() {
    let experiment = with(small(), |experiment| experiment.tuning.validation = 1000);
    let mut search = ProfileSearch::new(&experiment).unwrap();
    while search.result().is_none() {
        let (mut failed, before, evaluator) = (search.clone(), search.clone(), formula(by_fov));
        search.step(&experiment, &evaluator).unwrap();
        if !evaluator.jobs().is_empty() {
            assert!(failed.step(&experiment, &Faulty).unwrap_err().message.contains("gave 0 answers"));
            assert_eq!(failed, before);
        }
    }
}

#[test]
fn no_episode_is_played_in_two_generations_or_for_two_purposes() {
    let experiment = with(small(), |experiment| experiment.tuning.validation = 1000);
    let [tuning, restoring, validation, analysis, eval] = [(); 5].map(|()| formula(by_fov));
    let mut search = ProfileSearch::new(&experiment).unwrap();
    while search.result().is_none() {
        let evaluator = match search.progress().phase {
            Phase::Restore => &restoring,
            Phase::Validate => &validation,
            Phase::Analyze => &analysis,
            _ => &tuning,
        };
        search.step(&experiment, evaluator).unwrap();
    }
    evaluate(&experiment, &eval, 1000, |_, _| ControlFlow::Continue(())).unwrap();

    let later = [restoring, validation, analysis, eval].map(|evaluator| evaluator.jobs());
    let batches = tuning.batches.take().into_iter().map(|(_, jobs)| jobs).chain(later);
    let mut seen = BTreeSet::new();
    for jobs in batches {
        let seeds: BTreeSet<u64> = jobs.iter().map(|job| job.seed).collect();
        assert!(!seeds.is_empty() && seeds.into_iter().all(|seed| seen.insert(seed)));
    }
}

#[test]
fn the_leader_plays_again_as_an_elite_and_no_two_genomes_share_an_episode() {
    let evaluator = formula(by_fov);
    let run = tune(&unanalysed(small()), &evaluator);
    // The start's validation and the first generation come before it.
    let (profiles, jobs) = &evaluator.batches.borrow()[2];
    assert_eq!(profiles[0].sight.fov, run.search.history()[0].genes[0]);
    assert_eq!(jobs.iter().map(|job| job.seed).collect::<BTreeSet<_>>().len(), jobs.len());
}

#[test]
fn a_lucky_score_is_neither_chosen_nor_reported() {
    // No field of view up to 100 catches more than half, but on a few episodes many seem to catch 70%.
    let mut experiment = with(small(), |experiment| experiment.tuning.validation = 4000);
    add_genes(&mut experiment, &[("sight.fov", 20.0, 100.0, 1.0)]);
    let run = tune(&experiment, &formula(by_fov));
    assert!(run.rows.iter().any(|row| row.targets[0] >= Some(0.7)));
    assert!(run.best.sight.fov >= 95.0, "{}", run.best.sight.fov);
    assert!(run.result.after.loss > 3.0 && run.result.after.targets[0].verdict == Verdict::Missed);
}

#[test]
fn the_best_profile_is_the_one_that_was_validated() {
    let evaluator = formula(by_fov);
    let run = tune(&unanalysed(small()), &evaluator);
    assert_eq!(evaluator.profiles().last(), Some(&run.best));
    assert_eq!(run.result.tuning.genes[0].after, run.best.sight.fov);
    let last = run.search.history().iter().rfind(|row| row.phase != Phase::Alternative);
    assert_eq!(last.unwrap().genes, [run.best.sight.fov]);
}

#[test]
fn a_metric_that_is_not_a_number_never_wins() {
    let experiment = experiment(&[("sight.fov", 20.0, 180.0, 1.0)], [band(Metric::Coverage, 0.5, 0.7)]);
    let (mut search, sound) = (ProfileSearch::new(&experiment).unwrap(), formula(by_fov));
    while search.best_profile(&experiment).is_none() {
        let evaluator: &dyn Evaluator = if search.progress().phase == Phase::Explore { &Faulty } else { &sound };
        assert!(search.step(&experiment, evaluator).unwrap().iter().all(|row| row.loss.is_finite()));
    }
    assert!((50.0..=60.0).contains(&search.best_profile(&experiment).unwrap().sight.fov));
}

#[test]
fn odd_and_tiny_populations_still_find_the_band() {
    for (optimizer, population) in ONE_LOSS.into_iter().flat_map(|o| [1, 2, 3, 7].map(|size| (o, size))) {
        let mut experiment = small();
        (experiment.tuning.optimizer, experiment.tuning.population) = (optimizer, population);
        let run = tune(&experiment, &formula(by_fov));
        assert_eq!(run.rows.iter().filter(|row| row.generation == 1).count(), population);
        assert!((125.0..=155.0).contains(&run.best.sight.fov), "{optimizer} {population}: {}", run.best.sight.fov);
    }
}

#[test]
fn the_budget_is_never_exceeded_and_every_episode_is_counted() {
    for (budget, refine) in [40, 41, 99, 207, 208, 500, 3001, 20_000].into_iter().flat_map(|b| [(b, true), (b, false)])
    {
        let experiment =
            with(small(), |experiment| (experiment.tuning.budget, experiment.tuning.refine) = (budget, refine));
        let evaluator = formula(by_fov);
        let run = tune(&experiment, &evaluator);
        let (spent, progress) = (run.result.tuning.episodes, run.search.progress());
        assert!(
            spent <= budget && (spent >= budget * 7 / 10 || run.result.tuning.stop == Stop::Confirmed),
            "{spent} of {budget}"
        );
        // Two profiles are validated against three intruders, unless the result is the start.
        let validated = if run.best == experiment.profile { 300 } else { 600 };
        let analysis = run.result.tuning.analysis_episodes;
        assert_eq!(
            [evaluator.jobs().len() as u64, progress.episodes, progress.total],
            [spent + validated + analysis; 3]
        );
        assert!(analysis <= (budget + 600) * 2 / 3, "{analysis} on top of {budget}");
    }
}

#[test]
fn a_search_with_nothing_to_work_with_is_refused() {
    let error = ProfileSearch::new(&with(small(), |experiment| experiment.tuning.budget = 39)).unwrap_err();
    assert!(error.path == ["tuning", "budget"] && error.help.contains("at least 40"), "{error:?}");
    assert_eq!(ProfileSearch::new(&with(small(), |experiment| experiment.genes.clear())).unwrap_err().path, ["genes"]);
    assert_eq!(
        ProfileSearch::new(&with(small(), |experiment| experiment.targets.clear())).unwrap_err().path,
        ["targets"]
    );
    let empty = with(small(), |experiment| experiment.tuning.population = 0);
    assert_eq!(ProfileSearch::new(&empty).unwrap_err().path, ["tuning", "population"]);
}

#[test]
fn tuning_plays_no_holdout_level_and_no_intruder_without_a_target() {
    let experiment = with(small(), |experiment| experiment.holdout_levels.push(hall("unseen")));
    let evaluator = formula(by_fov);
    let run = tune(&experiment, &evaluator);
    let (jobs, start_validation) = (evaluator.jobs(), run.result.before.episodes as usize);
    assert!(
        jobs[start_validation..][..run.result.tuning.episodes as usize]
            .iter()
            .all(|job| (job.level, job.intruder) == (0, 0))
    );
    assert_eq!(run.result.after.levels["unseen"]["expert"][&Metric::CatchRate].samples, 100);
}

#[test]
fn the_size_of_validation_and_the_holdout_levels_change_nothing_that_the_search_tries() {
    let rows =
        |change: fn(&mut crate::tuning::Experiment)| tune(&with(unanalysed(small()), change), &formula(by_fov)).rows;
    let plain = rows(|_| ());
    assert!(plain == rows(|experiment| experiment.tuning.validation = 5000));
    assert!(plain == rows(|experiment| experiment.holdout_levels = (0..12).map(|at| hall(&at.to_string())).collect()));
}
