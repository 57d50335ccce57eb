//! Which episode a replay shows.

use super::frames::{Finish, FrameSource};
use crate::brain::Profile;
use crate::tuning::{Experiment, eval_seed};
use crate::world::{BakedLevel, Episode, Frame, Intruder, Level, Outcome, Player, SIM_VERSION, Setup, Sim};

/// The inputs of one episode. It is simulated again for each page, picture or trace, and always plays the same way.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    /// Where it is played.
    pub level: &'a BakedLevel,
    /// The guards.
    pub profile: &'a Profile,
    /// What the intruder can do.
    pub player: &'a Player,
    /// The clock and the losing condition.
    pub sim: &'a Sim,
    /// Who plays.
    pub intruder: &'a Intruder,
    /// The episode's number, by which users know it.
    pub episode: u64,
    /// The episode's own seed.
    pub seed: u64,
}

impl<'a> Replay<'a> {
    /// The episode that `eval` plays under this number, with the experiment's profile.
    pub fn of_eval(experiment: &'a Experiment, level: &'a BakedLevel, intruder: &'a Intruder, episode: u64) -> Self {
        let Experiment { profile, player, sim, tuning, .. } = experiment;
        let seed = eval_seed(tuning.seed, &level.level().name, &intruder.name, episode);
        Self { level, profile, player, sim, intruder, episode, seed }
    }

    /// How the episode ends, in a sentence.
    pub fn summary(&self) -> String {
        self.run(|_| ()).summary
    }

    pub(super) fn play(&self, mut watch: impl FnMut(&Frame)) -> Outcome {
        let setup = Setup::new(self.level, self.profile, self.player, self.sim);
        Episode::new(&setup, self.intruder, self.seed).run(&mut watch)
    }
}

impl FrameSource for Replay<'_> {
    fn title(&self) -> String {
        format!("Episode {}: {} on {}", self.episode, self.intruder.name, self.level.level().name)
    }

    fn sim_version(&self) -> u32 {
        SIM_VERSION
    }

    fn level(&self) -> &Level {
        self.level.level()
    }

    fn tick_rate(&self) -> u32 {
        self.sim.tick_rate
    }

    fn full_health(&self) -> f64 {
        self.player.health
    }

    fn run(&self, watch: impl FnMut(&Frame)) -> Finish {
        Finish::new(&self.play(watch), self.sim.tick_rate)
    }
}
