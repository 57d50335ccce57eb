//! An episode as JSON Lines: a header, a frame for each tick, and the outcome.

use serde::Serialize;

use super::replay::Replay;
use crate::brain::Profile;
use crate::world::{Frame, Intruder, Level, Outcome, Player, SIM_VERSION, Sim};

pub(super) const FORMAT: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum TraceLine<'a> {
    /// It holds the inputs whole, so that a trace can be drawn with nothing else at hand.
    Header {
        format: u32,
        sim_version: u32,
        episode: u64,
        /// Text, because many JSON readers round a 64-bit number.
        episode_seed: String,
        intruder: NamedIntruder<'a>,
        player: &'a Player,
        sim: &'a Sim,
        profile: &'a Profile,
        level: &'a Level,
    },
    Frame(&'a Frame<'a>),
    Outcome(&'a Outcome),
}

#[derive(Serialize)]
struct NamedIntruder<'a> {
    name: &'a str,
    #[serde(flatten)]
    settings: &'a Intruder,
}

impl Replay<'_> {
    /// The episode as JSON Lines.
    pub fn trace(&self) -> Vec<u8> {
        let mut trace = Vec::new();
        let mut write = |line: TraceLine| {
            serde_json::to_writer(&mut trace, &line).expect("a trace has only text for keys");
            trace.push(b'\n');
        };
        write(TraceLine::Header {
            format: FORMAT,
            sim_version: SIM_VERSION,
            episode: self.episode,
            episode_seed: self.seed.to_string(),
            intruder: NamedIntruder { name: &self.intruder.name, settings: self.intruder },
            player: self.player,
            sim: self.sim,
            profile: self.profile,
            level: self.level.level(),
        });
        let outcome = self.play(|frame| write(TraceLine::Frame(frame)));
        write(TraceLine::Outcome(&outcome));
        trace
    }
}

/// Whether a file that starts so is a simulated episode's trace. A person's attempt has no intruder, and could not be
/// played again.
pub fn is_simulated(start: &str) -> bool {
    let header = start.lines().next().unwrap_or_default();
    header.starts_with(r#"{"type":"header""#) && header.contains(r#""intruder":{"#)
}
