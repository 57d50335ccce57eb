//! Experiments and evaluators for tests.

use std::cell::RefCell;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::brain::{Profile, Sighting};
use crate::tuning::{
    Bounds, Evaluator, EvaluatorError, Experiment, GenomeRow, Job, Metric, ProfileSearch, RunResult, Target, Verdict,
};
use crate::world::{Ending, Grid, Level, Outcome, Placement};

pub const STANDARD: [&str; 3] = ["rusher", "cautious", "expert"];

/// A small hall with a pillar and one guard.
pub fn hall(name: &str) -> Level {
    let drawing = "................\n................\n.......##.......\n................\n................";
    let mut level = Level::new(name, Grid::from_drawing(drawing).unwrap());
    level.guards.push(Placement::new(vec![[10.0, 0.0], [10.0, 4.0]]));
    level.starts.push([0.0, 2.0]);
    level.goals.push([15.0, 2.0]);
    level
}

/// Genes are `(key, min, max, step)`.
pub fn experiment(genes: &[(&str, f64, f64, f64)], targets: impl IntoIterator<Item = Target>) -> Experiment {
    let mut experiment = Experiment::new(Profile::default(), vec![hall("hall")]);
    add_genes(&mut experiment, genes);
    for target in targets {
        experiment.add_target(target, &[]).unwrap();
    }
    experiment
}

pub fn add_genes(experiment: &mut Experiment, genes: &[(&str, f64, f64, f64)]) {
    for &(key, min, max, step) in genes {
        experiment.add_genes(key, Bounds { min, max, step: Some(step), harder: None }).unwrap();
    }
}

pub fn band(metric: Metric, min: impl Into<Option<f64>>, max: impl Into<Option<f64>>) -> Target {
    with(Target::new(metric), |target| (target.min, target.max) = (min.into(), max.into()))
}

pub fn catch_rate(intruder: &str, min: f64, max: f64) -> Target {
    with(band(Metric::CatchRate, min, max), |target| target.intruder = Some(intruder.into()))
}

pub fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

/// A finished search.
pub struct Run {
    pub search: ProfileSearch,
    pub result: RunResult,
    pub best: Profile,
    pub rows: Vec<GenomeRow>,
}

impl Run {
    pub fn missed_or_unclear(&self) -> Vec<String> {
        let unmet = self.result.after.targets.iter().filter(|target| target.verdict != Verdict::Met);
        unmet.map(|target| format!("{} is {:?}", target.name, target.estimate.value)).collect()
    }
}

pub fn tune(experiment: &Experiment, evaluator: &dyn Evaluator) -> Run {
    let (mut search, mut rows) = (ProfileSearch::new(experiment).unwrap(), Vec::new());
    while search.result().is_none() {
        rows.extend(search.step(experiment, evaluator).unwrap());
    }
    Run { result: search.result().unwrap().clone(), best: search.best_profile(experiment).unwrap(), search, rows }
}

/// Plays episodes by a formula, and keeps every batch that it was asked for.
///
/// Coverage is the field of view over 360. Notice time is the distance over the gain.
pub struct Formula<F> {
    play: F,
    pub batches: RefCell<Vec<(Vec<Profile>, Vec<Job>)>>,
}

pub fn formula<F: Fn(&Profile, &Job) -> Outcome>(play: F) -> Formula<F> {
    Formula { play, batches: RefCell::default() }
}

impl<F> Formula<F> {
    pub fn jobs(&self) -> Vec<Job> {
        self.batches.borrow().iter().flat_map(|(_, jobs)| jobs.clone()).collect()
    }

    pub fn profiles(&self) -> Vec<Profile> {
        self.batches.borrow().iter().flat_map(|(profiles, _)| profiles.clone()).collect()
    }
}

impl<F: Fn(&Profile, &Job) -> Outcome> Evaluator for Formula<F> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        self.batches.borrow_mut().push((profiles.to_vec(), jobs.to_vec()));
        Ok(jobs.iter().map(|job| (self.play)(&profiles[job.profile], job)).collect())
    }

    fn coverage(&self, profiles: &[Profile], _level: usize) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles.iter().map(|profile| profile.sight.fov / 360.0).collect())
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles.iter().map(|profile| at.distance / profile.awareness.gain).collect())
    }
}

/// An episode's own random numbers, from 0 to 1.
pub fn draws<const N: usize>(job: &Job) -> [f64; N] {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(job.seed);
    std::array::from_fn(|_| rng.gen_range(0.0..1.0))
}

pub fn caught_if(caught: bool) -> Outcome {
    Outcome::new(if caught { Ending::Caught } else { Ending::Ghost }, 100, 100)
}

/// The chance of a catch is the field of view over 200.
pub fn by_fov(profile: &Profile, job: &Job) -> Outcome {
    caught_if(draws::<1>(job)[0] < profile.sight.fov / 200.0)
}

/// One gene and one band for [`by_fov`], with a small budget. The answer is a field of view of 130 to 150.
pub fn small() -> Experiment {
    with(experiment(&[("sight.fov", 20.0, 180.0, 1.0)], [catch_rate("rusher", 0.65, 0.75)]), |experiment| {
        experiment.tuning.budget = 4000;
        experiment.tuning.validation = 100;
    })
}

/// [`small`] with a full validation and a larger budget.
pub fn modest(seed: u64) -> Experiment {
    with(small(), |experiment| {
        (experiment.tuning.seed, experiment.tuning.budget, experiment.tuning.validation) = (seed, 10_000, 4000);
        experiment.intruders.truncate(1);
    })
}

/// The same experiment, ending with validation of just what the search found.
pub fn unanalysed(experiment: Experiment) -> Experiment {
    with(experiment, |experiment| (experiment.tuning.restore, experiment.tuning.analyze) = (false, false))
}
