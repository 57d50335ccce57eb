//! Which episode a replay shows.

use super::frames::{EpisodeInfo, Finish, FrameSource};
use super::write::{Conditions, NamedIntruder, TraceWriter};
use crate::brain::Profile;
use crate::tuning::{Experiment, eval_seed};
use crate::world::{BakedLevel, Episode, Frame, Intruder, Player, SIM_VERSION, Setup, Sim};

/// The inputs of one episode. It is simulated again for each page, picture or trace, and always plays the same way.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub level: &'a BakedLevel,
    /// The guards.
    pub profile: &'a Profile,
    pub player: &'a Player,
    /// The clock and the losing condition.
    pub sim: &'a Sim,
    pub intruder: &'a Intruder,
    /// The episode's number, by which users know it.
    pub episode: u64,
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

    /// The episode as JSON Lines.
    pub fn trace(&self) -> Vec<u8> {
        let Self { level, profile, player, sim, intruder, episode, seed } = *self;
        let (level, episode_seed) = (level.level(), seed.to_string());
        let intruder = Some(NamedIntruder { name: &intruder.name, settings: intruder });
        let conditions = Conditions {
            episode,
            episode_seed,
            intruder,
            takedowns: None,
            playtest: false,
            player,
            sim,
            profile,
            level,
        };
        let mut trace = TraceWriter::new(&conditions);
        let setup = Setup::new(self.level, profile, player, sim);
        let mut episode = Episode::new(&setup, self.intruder, seed);
        episode.log_brains();
        trace.add(None, &episode.frame(), &[]);
        loop {
            let outcome = episode.step(&mut ());
            trace.add(None, &episode.frame(), &episode.take_brain_steps());
            if let Some(outcome) = outcome {
                return trace.finish(Ok(&outcome));
            }
        }
    }
}

impl FrameSource for Replay<'_> {
    fn info(&self) -> EpisodeInfo<'_> {
        let (level, tick_rate) = (self.level.level(), self.sim.tick_rate);
        let title = format!("Episode {}: {} on {}", self.episode, self.intruder.name, level.name);
        EpisodeInfo { title, sim_version: SIM_VERSION, level, tick_rate, full_health: self.player.health }
    }

    fn run(&self, mut watch: impl FnMut(&Frame)) -> Finish {
        let setup = Setup::new(self.level, self.profile, self.player, self.sim);
        Finish::new(&Episode::new(&setup, self.intruder, self.seed).run(&mut watch), self.sim.tick_rate)
    }
}
