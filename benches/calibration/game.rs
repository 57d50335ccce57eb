//! A made-up game whose true rates are known, played through the product's own gate.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::brain::{Profile, Sighting};
use crate::tuning::{
    Evaluator, EvaluatorError, Experiment, Gate, GateRecord, GateRules, Job, Judgement, Metric, Target,
};
use crate::world::{Ending, Grid, Intruder, Level, Outcome};

#[derive(Clone, Copy)]
pub struct Game {
    /// For each intruder.
    pub catch_rates: [f64; 3],
    pub timeout_rates: [f64; 3],
    /// Multiplies every duration.
    pub pace: f64,
    /// The share of episodes that owe nothing to how they played with none. At 1, pairing is no help.
    pub chaos: f64,
}

impl Game {
    pub fn new(catch_rates: [f64; 3]) -> Self {
        Self { catch_rates, timeout_rates: [0.0; 3], pace: 1.0, chaos: 0.0 }
    }

    pub fn judge(&self, experiment: &Experiment, rules: &GateRules, baseline: Option<&GateRecord>) -> Judgement {
        let mut gate = Gate::new(experiment, rules, baseline);
        std::iter::repeat_with(|| gate.step(self).unwrap()).flatten().next().unwrap()
    }

    /// Durations have long tails, and the chases of one episode are alike. Each intruder takes its own time.
    fn outcome(&self, job: &Job) -> Outcome {
        let mut luck = SplitMix64::seed_from_u64(job.seed);
        if luck.gen_bool(self.chaos) {
            luck = SplitMix64::seed_from_u64(!job.seed);
        }
        let ending = match luck.r#gen::<f64>() {
            draw if draw < self.catch_rates[job.intruder] => Ending::Caught,
            draw if draw >= 1.0 - self.timeout_rates[job.intruder] => Ending::Timeout,
            _ => Ending::Ghost,
        };
        let (chases, mood) = ([0, 0, 1, 1, 1, 1, 2, 3][luck.gen_range(0..8)], luck.gen_range(0.4..1.6));
        let mut ticks =
            |least: f64, tail: f64| (self.pace * (least - tail * libm::log(1.0 - luck.r#gen::<f64>()))).round() as u32;
        let mut outcome = Outcome::new(ending, ticks(100.0 + 300.0 * job.intruder as f64, 250.0), 0);
        outcome.chase_ticks = (0..chases).map(|_| ticks(10.0, 45.0 * mood).into()).collect();
        outcome.warning_ticks = (chases > 0).then(|| ticks(5.0, 12.0).into());
        outcome
    }
}

impl Evaluator for Game {
    fn play(&self, _: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        Ok(jobs.iter().map(|job| self.outcome(job)).collect())
    }

    fn coverage(&self, _: &[Profile], _: usize) -> Result<Vec<f64>, EvaluatorError> {
        Err(EvaluatorError::new("the game has no floor"))
    }

    fn notice_time(&self, _: &[Profile], _: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Err(EvaluatorError::new("the game has no guards"))
    }
}

/// A target that any value meets, on the intruder with this index or else on all three.
pub fn target(metric: Metric, intruder: Option<usize>, percentile: Option<f64>) -> Target {
    let mut target = Target::new(metric);
    target.intruder = intruder.map(|at| Intruder::standard()[at].name.clone());
    (target.percentile, target.min) = (percentile, Some(0.0));
    target
}

pub fn experiment(seed: u64, targets: impl IntoIterator<Item = Target>) -> Experiment {
    let mut experiment =
        Experiment::new(Profile::default(), vec![Level::new("none", Grid::from_drawing("..").unwrap())]);
    experiment.tuning.seed = seed;
    targets.into_iter().for_each(|target| experiment.add_target(target, &[]).unwrap());
    experiment
}

/// The random choices of one repeat.
pub fn choices(seed: u64) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}
