//! Finding out whether levels can be ghosted.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::slice;

use serde::Serialize;

use super::error::WorkflowError;
use crate::store::trace::Replay;
use crate::tuning::{Estimate, Experiment, Job, Simulator, eval_seed};
use crate::world::{FreeRoute, Intruder, SIM_VERSION, Setup, Solution};

/// Moments that are solved for each thread between two looks at the watcher.
const BATCH: u64 = 8;

/// What to solve.
#[derive(Debug, Clone)]
pub struct Solving<'a> {
    /// Gives the levels, the profile, the player and the seed.
    pub experiment: &'a Experiment,
    /// Indices into [`Experiment::all_levels`].
    pub levels: Vec<usize>,
    /// The intruder whose episodes of an evaluation give the moments. It does not play.
    pub intruder: &'a str,
    /// For each level.
    pub moments: u64,
}

/// What was found, as `solve --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Solvability {
    /// The version of this layout.
    pub format: u32,
    /// The simulator's [`SIM_VERSION`].
    pub sim_version: u32,
    pub seed: u64,
    /// The intruder whose episodes gave the moments.
    pub intruder: String,
    /// By name.
    pub levels: BTreeMap<String, LevelSolvability>,
    /// Which of `levels` count towards no target.
    pub holdout_levels: Vec<String>,
}

/// What was found on one level.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LevelSolvability {
    /// The share of moments for which a route was found and played.
    pub solvable_rate: Estimate,
    /// How many of the others the search left open.
    pub undecided: usize,
    /// A route that no patrol ever senses.
    pub free_route: Option<FreeRoute>,
    /// In the order of the intruder's episodes.
    pub moments: Vec<MomentResult>,
}

/// What came of one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MomentResult {
    /// As [`Solution::Solved`].
    Solved,
    /// As [`Solution::Unsolvable`].
    Unsolvable,
    /// As [`Solution::Undecided`].
    Undecided,
}

/// A route that can be shown.
#[derive(Debug, Clone)]
pub struct ShownRoute {
    /// Whether it is the level's free route, which needs no timing.
    pub is_free_route: bool,
    level: usize,
    moment: u64,
    intruder: Intruder,
}

impl Solving<'_> {
    /// Solves every moment with a simulator of the same experiment. `watch` is told the moments solved and their total
    /// before and after each batch, and can stop the work.
    pub fn run(
        &self,
        simulator: &Simulator,
        mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
    ) -> Result<Solvability, WorkflowError> {
        let Self { experiment, moments: wanted, .. } = *self;
        let (total, batch) = (wanted * self.levels.len() as u64, BATCH * rayon::current_num_threads() as u64);
        let mut levels = BTreeMap::new();
        for (earlier, &level) in (0..).zip(&self.levels) {
            let mut moments = Vec::new();
            loop {
                let done = moments.len() as u64;
                if watch(earlier * wanted + done, total).is_break() {
                    return Err(WorkflowError::Interrupted);
                }
                if done == wanted {
                    break;
                }
                let job = |moment| Job { profile: 0, level, intruder: 0, seed: self.seed(level, moment) };
                let jobs: Vec<Job> = (done..wanted.min(done + batch)).map(job).collect();
                moments
                    .extend(simulator.solve(slice::from_ref(&experiment.profile), &jobs).iter().map(MomentResult::of));
            }
            let count = |kind| moments.iter().filter(|&&moment| moment == kind).count();
            let found = LevelSolvability {
                solvable_rate: Estimate::share(count(MomentResult::Solved) as f64 / wanted as f64, wanted),
                undecided: count(MomentResult::Undecided),
                free_route: simulator.free_route(&experiment.profile, level),
                moments,
            };
            levels.insert(self.name(level).to_owned(), found);
        }
        let holdouts = experiment.holdout_levels.iter().map(|level| level.name.clone());
        Ok(Solvability {
            format: 1,
            sim_version: SIM_VERSION,
            seed: experiment.tuning.seed,
            intruder: self.intruder.to_owned(),
            holdout_levels: holdouts.filter(|name| levels.contains_key(name)).collect(),
            levels,
        })
    }

    /// On the first level, the route of one moment. Without one, it is the free route, or else the first route found.
    pub fn route(&self, simulator: &Simulator, found: &Solvability, moment: Option<u64>) -> Option<ShownRoute> {
        let (Experiment { profile, player, sim, .. }, level) = (self.experiment, *self.levels.first()?);
        let (found, setup) =
            (found.levels.get(self.name(level))?, Setup::new(&simulator.levels()[level], profile, player, sim));
        if let Some(route) = found.free_route.as_ref().filter(|_| moment.is_none()) {
            let moment = (0..).find(|&moment| route.suits(&setup, self.seed(level, moment)))?;
            let mut intruder = route.intruder().clone();
            intruder.name = "free route".to_owned();
            return Some(ShownRoute { is_free_route: true, level, moment, intruder });
        }
        let moment =
            moment.or(found.moments.iter().position(|&moment| moment == MomentResult::Solved).map(|at| at as u64))?;
        match simulator.solver(level).solve_directly(&setup, self.seed(level, moment)) {
            Solution::Solved(intruder) => Some(ShownRoute { is_free_route: false, level, moment, intruder: *intruder }),
            Solution::Unsolvable | Solution::Undecided => None,
        }
    }

    /// The episode in which a route is played.
    pub fn replay<'a>(&'a self, simulator: &'a Simulator, route: &'a ShownRoute) -> Replay<'a> {
        let replay = Replay::of_eval(self.experiment, &simulator.levels()[route.level], &route.intruder, route.moment);
        Replay { seed: self.seed(route.level, route.moment), ..replay }
    }

    fn name(&self, level: usize) -> &str {
        &self.experiment.all_levels().nth(level).expect("a level is one of the experiment's").name
    }

    fn seed(&self, level: usize, moment: u64) -> u64 {
        eval_seed(self.experiment.tuning.seed, self.name(level), self.intruder, moment)
    }
}

impl MomentResult {
    fn of(solution: &Solution) -> Self {
        match solution {
            Solution::Solved(_) => Self::Solved,
            Solution::Unsolvable => Self::Unsolvable,
            Solution::Undecided => Self::Undecided,
        }
    }
}
