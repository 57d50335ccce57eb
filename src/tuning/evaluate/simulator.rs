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
    BakedLevel, Episode, Frame, FreeRoute, Intruder, Level, Outcome, Player, Point, Setup, Sim, Solution, Solver,
    Stage, notice_ticks,
};

/// Plays episodes on the threads of the current rayon pool. Their number changes no result.
#[derive(Clone)]
pub struct Simulator {
    /// The levels that all the profiles of a batch play, or those of each.
    placements: Vec<Arc<[BakedLevel]>>,
    /// One for each level, wherever its guards are.
    solvers: Arc<[OnceLock<Solver>]>,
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
            placements: vec![levels],
            player: experiment.player.clone(),
            intruders: experiment.intruders.clone(),
            sim: experiment.sim.clone(),
            registry: experiment.registry.clone(),
            custom: experiment.custom_metrics().into_iter().filter_map(custom).collect(),
        }
    }

    /// In the order of [`Experiment::all_levels`].
    pub fn levels(&self) -> &[BakedLevel] {
        &self.placements[0]
    }

    /// A level with the guards of one of a batch's profiles, both by index.
    pub(crate) fn level_of(&self, profile: usize, level: usize) -> &BakedLevel {
        &self.placements.get(profile).unwrap_or(&self.placements[0])[level]
    }

    /// For another experiment on the same maps, which are not baked again.
    pub(crate) fn on_same_maps(&self, experiment: &Experiment) -> Self {
        Self::on(self.with_guards_of(&experiment.levels, &experiment.holdout_levels), experiment)
    }

    /// As [`Evaluator::placed`].
    pub(crate) fn with_placements(&self, levels: &[Vec<Level>]) -> Self {
        Self { placements: levels.iter().map(|levels| self.with_guards_of(levels, &[])).collect(), ..self.clone() }
    }

    /// Its own levels stand in for any that the two lists leave out at the end.
    fn with_guards_of(&self, levels: &[Level], more: &[Level]) -> Arc<[BakedLevel]> {
        let given = levels.iter().chain(more).map(Some).chain(std::iter::repeat(None));
        let place = |(baked, level): (&BakedLevel, Option<&Level>)| {
            baked.with_guards_of(level.unwrap_or(baked.level()).clone())
        };
        self.levels().iter().zip(given).map(place).collect()
    }

    /// A level's solver, which is prepared on first use.
    pub(crate) fn solver(&self, level: usize) -> &Solver {
        self.solvers[level].get_or_init(|| Solver::new(&self.levels()[level], &self.player))
    }

    /// For each job in order, whether its episode can be ghosted. Its intruder plays no part.
    pub(crate) fn solve(&self, profiles: &[Profile], jobs: &[Job]) -> Vec<Solution> {
        let groups: Vec<_> = jobs.chunk_by(|a, b| (a.profile, a.level) == (b.profile, b.level)).collect();
        let solve_group = |group: &[Job]| -> Vec<Solution> {
            let Job { profile, level, .. } = group[0];
            let (solver, setup) = (self.solver(level), self.setup(profiles, profile, level));
            group.par_iter().with_max_len(1).map(|job| solver.solve(&setup, job.seed)).collect()
        };
        groups.into_par_iter().with_max_len(1).flat_map_iter(solve_group).collect()
    }

    /// A way through a level that none of a profile's patrols ever senses.
    pub(crate) fn free_route(&self, profile: &Profile, level: usize) -> Option<FreeRoute> {
        self.solver(level).free_route(&self.setup(slice::from_ref(profile), 0, level))
    }

    /// For each profile, 1 if a level has such a way and otherwise 0.
    pub(in crate::tuning) fn free_routes(&self, profiles: &[Profile], level: usize) -> Vec<f64> {
        let has_one = |profile| self.solver(level).free_route(&self.setup(profiles, profile, level)).is_some();
        (0..profiles.len()).into_par_iter().map(has_one).map(f64::from).collect()
    }

    /// For each job of one profile, where the intruder is twice a second.
    pub(in crate::tuning) fn paths(&self, profile: &Profile, jobs: &[Job]) -> Vec<Vec<Point>> {
        self.each(slice::from_ref(profile), jobs, |episode, _| {
            let (mut path, ticks) = (Vec::new(), self.sim.tick_rate.div_ceil(2));
            episode
                .run(&mut |frame: &Frame| path.extend(frame.tick.is_multiple_of(ticks).then_some(frame.intruder.at)));
            path
        })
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

    fn setup(&self, profiles: &[Profile], profile: usize, level: usize) -> Setup<'_> {
        Setup::new(self.level_of(profile, level), &profiles[profile], &self.player, &self.sim)
    }

    /// What `play` makes of each job's episode, in order.
    fn each<T: Send>(&self, profiles: &[Profile], jobs: &[Job], play: impl Fn(Episode, &Stage) -> T + Sync) -> Vec<T> {
        let groups: Vec<_> = jobs.chunk_by(|a, b| (a.profile, a.level) == (b.profile, b.level)).collect();
        let play_group = |group: &[Job]| -> Vec<T> {
            let setup = self.setup(profiles, group[0].profile, group[0].level);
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
        Ok((0..profiles.len()).into_par_iter().map(|profile| self.setup(profiles, profile, level).coverage()).collect())
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Ok(profiles.par_iter().map(|profile| self.sim.seconds(notice_ticks(profile, &self.sim, at))).collect())
    }

    fn simulator(&self) -> Option<&Simulator> {
        Some(self)
    }

    fn varied(&self, experiment: &Experiment) -> Option<Box<dyn Evaluator + '_>> {
        Some(Box::new(self.on_same_maps(experiment)))
    }

    fn placed(&self, levels: &[Vec<Level>]) -> Option<Box<dyn Evaluator + '_>> {
        Some(Box::new(self.with_placements(levels)))
    }

    fn dithering(&self, profile: &Profile, jobs: &[Job]) -> Result<Option<Vec<bool>>, EvaluatorError> {
        Ok(Some(self.each(slice::from_ref(profile), jobs, |episode, _| {
            let mut watch = DitherWatch::new(&self.sim);
            episode.run(&mut watch);
            watch.has_dithered
        })))
    }
}
