//! Which episode a replay shows.

use crate::brain::Profile;
use crate::output::words::trimmed;
use crate::world::{BakedLevel, Ending, Episode, Frame, Intruder, Outcome, Player, Setup, Sim};

/// All that decides an episode. It is played afresh for each thing made of it, and always plays the same.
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

impl Replay<'_> {
    /// How the episode ends, in a sentence.
    pub fn story(&self) -> String {
        self.tell(&self.play(|_| ()))
    }

    pub(in crate::output) fn title(&self) -> String {
        format!("Episode {}: {} on {}", self.episode, self.intruder.name, self.level.level().name)
    }

    pub(super) fn play(&self, mut watch: impl FnMut(&Frame)) -> Outcome {
        let setup = Setup::new(self.level, self.profile, self.player, self.sim);
        Episode::new(&setup, self.intruder, self.seed).run(&mut watch)
    }

    pub(super) fn tell(&self, outcome: &Outcome) -> String {
        let seconds = |ticks| format!("{} s", trimmed(self.sim.seconds(ticks), 1));
        let ending = match outcome.ending {
            Ending::Caught => "Caught after",
            Ending::Ghost => "A ghost run: finished in",
            Ending::Getaway => "A getaway: finished in",
            Ending::Timeout => "Out of time after",
        };
        let chased = seconds(outcome.chase_ticks.iter().sum());
        let chases = match outcome.chase_ticks.len() {
            0 => "no chase".to_owned(),
            1 => format!("a chase of {chased}"),
            count => format!("{count} chases of {chased} in all"),
        };
        let warning = outcome.warning_ticks.map(|ticks| format!(" and {} of warning", seconds(ticks)));
        format!("{ending} {}, with {chases}{}.", seconds(outcome.ticks), warning.unwrap_or_default())
    }
}
