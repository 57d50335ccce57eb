//! The built-in evaluator.

use std::slice;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::custom::play_measured;
use super::dither::DitherWatch;
use super::evaluator::{Evaluator, EvaluatorError, Job};
use crate::brain::{Profile, Sighting};
use crate::tuning::experiment::Experiment;
use crate::tuning::registry::Registry;
use crate::tuning::score::{CustomMetric, Metric};
use crate::world::{
    BakedLevel, Episode, Frame, FreeRoute, Intruder, Outcome, Player, Setup, Sim, Solution, Solver, Stage, notice_ticks,
};

/// Plays episodes on the threads of the current rayon pool. Their number changes no result.
pub struct Simulator {
    levels: Arc<[BakedLevel]>,
    /// One for each level.
    solvers: Vec<OnceLock<Solver>>,
    player: Player,
    intruders: Vec<Intruder>,
    sim: Sim,
    registry: Registry,
    custom: Vec<CustomMetric>,
}

impl Simulator {
    /// Bakes an experiment's levels.
    pub fn new(experiment: &Experiment) -> Self {
        Self::on(BakedLevel::all(experiment.all_levels()).into(), experiment)
    }

    fn on(levels: Arc<[BakedLevel]>, experiment: &Experiment) -> Self {
        let custom = |metric| if let Metric::Custom(custom) = metric { Some(custom) } else { None };
        Self {
            solvers: levels.iter().map(|_| OnceLock::new()).collect(),
            levels,
            player: experiment.player.clone(),
            intruders: experiment.intruders.clone(),
            sim: experiment.sim.clone(),
            registry: experiment.registry.clone(),
            custom: experiment.custom_metrics().into_iter().filter_map(custom).collect(),
        }
    }

    /// In the order of [`Experiment::all_levels`].
    pub fn levels(&self) -> &[BakedLevel] {
        &self.levels
    }

    /// A level's solver, which is prepared on first use.
    pub(crate) fn solver(&self, level: usize) -> &Solver {
        self.solvers[level].get_or_init(|| Solver::new(&self.levels[level], &self.player))
    }

    /// For each job in order, whether its episode can be ghosted. Its intruder plays no part.
    pub(crate) fn solve(&self, profiles: &[Profile], jobs: &[Job]) -> Vec<Solution> {
        let groups: Vec<_> = jobs.chunk_by(|a, b| (a.profile, a.level) == (b.profile, b.level)).collect();
        let solve_group = |group: &[Job]| -> Vec<Solution> {
            let Job { profile, level, .. } = group[0];
            let (solver, setup) = (self.solver(level), self.setup(&profiles[profile], level));
            group.par_iter().with_max_len(1).map(|job| solver.solve(&setup, job.seed)).collect()
        };
        groups.into_par_iter().with_max_len(1).flat_map_iter(solve_group).collect()
    }

    /// A way through a level that none of a profile's patrols ever senses.
    pub(crate) fn free_route(&self, profile: &Profile, level: usize) -> Option<FreeRoute> {
        self.solver(level).free_route(&self.setup(profile, level))
    }

    /// For each job of one profile, whether a guard sees the intruder within its first moments.
    pub(in crate::tuning) fn seen_at_start(&self, profile: &Profile, jobs: &[Job]) -> Vec<bool> {
        /// In seconds: too short for a player to take cover.
        const AT_ONCE: f64 = 0.3;

        let last = (AT_ONCE * f64::from(self.sim.tick_rate)).ceil() as u32;
        self.each(slice::from_ref(profile), jobs, |episode, _| {
            let mut is_seen = false;
            episode
                .run(&mut |frame: &Frame| is_seen |= frame.tick <= last && frame.guards.iter().any(|guard| guard.sees));
            is_seen
        })
    }

    fn setup(&self, profile: &Profile, level: usize) -> Setup<'_> {
        Setup::new(&self.levels[level], profile, &self.player, &self.sim)
    }

    /// What `play` makes of each job's episode, in order.
    fn each<T: Send>(&self, profiles: &[Profile], jobs: &[Job], play: impl Fn(Episode, &Stage) -> T + Sync) -> Vec<T> {
        let groups: Vec<_> = jobs.chunk_by(|a, b| (a.profile, a.level) == (b.profile, b.level)).collect();
        let play_group = |group: &[Job]| -> Vec<T> {
            let setup = self.setup(&profiles[group[0].profile], group[0].level);
            let play_job = |job: &Job| {
                let intruder = &self.intruders[job.intruder];
                play(Episode::new(&setup, intruder, job.seed), &setup.stage(intruder))
            };
            // Episodes differ tenfold in cost, so long runs of them would leave threads idle at the end of a batch.
            group.par_iter().with_max_len(16).map(play_job).collect()
        };
        groups.into_par_iter().with_max_len(1).flat_map_iter(play_group).collect()
    }
}

impl Evaluator for Simulator {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        if self.custom.is_empty() {
            return Ok(self.each(profiles, jobs, |episode, _| episode.run(&mut ())));
        }
        let play = |episode: Episode, stage: &Stage| {
            play_measured(episode, stage, self.sim.step_rate(), &self.registry, &self.custom)
        };
        self.each(profiles, jobs, play).into_iter().collect()
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles.par_iter().map(|profile| self.setup(profile, level).coverage()).collect())
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles.par_iter().map(|profile| self.sim.seconds(notice_ticks(profile, &self.sim, at))).collect())
    }

    fn simulator(&self) -> Option<&Simulator> {
        Some(self)
    }

    fn varied(&self, experiment: &Experiment) -> Option<Box<dyn Evaluator + '_>> {
        Some(Box::new(Self::on(Arc::clone(&self.levels), experiment)))
    }

    fn dithering(&self, profile: &Profile, jobs: &[Job]) -> Result<Option<Vec<bool>>, EvaluatorError> {
        Ok(Some(self.each(slice::from_ref(profile), jobs, |episode, _| {
            let mut watch = DitherWatch::new(&self.sim);
            episode.run(&mut watch);
            watch.has_dithered
        })))
    }
}
