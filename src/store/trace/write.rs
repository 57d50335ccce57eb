//! Writing an episode or a person's attempt as JSON Lines: a header, a frame for each tick, and the end.

use serde::Serialize;

use super::steps::StoredStep;
use crate::brain::Profile;
use crate::world::{BrainStep, Frame, Intruder, Level, Outcome, Player, SIM_VERSION, Sim};

pub(super) const FORMAT: u32 = 1;

/// All that decides an episode, besides a person's keys. The header holds it whole, so that a trace stands alone.
#[derive(Debug, Serialize)]
pub struct Conditions<'a> {
    pub episode: u64,
    /// Text, because many JSON readers round a 64-bit number.
    pub episode_seed: String,
    /// `None` for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intruder: Option<NamedIntruder<'a>>,
    /// For a person, whether they may take guards down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takedowns: Option<bool>,
    /// A person saw only what a player of the game would.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub playtest: bool,
    pub player: &'a Player,
    pub sim: &'a Sim,
    pub profile: &'a Profile,
    pub level: &'a Level,
}

#[derive(Debug, Serialize)]
pub struct NamedIntruder<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub settings: &'a Intruder,
}

/// What a person asks of the intruder in one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Input {
    /// In columns and rows, each -1, 0 or 1.
    pub way: [i8; 2],
    pub crouch: bool,
    pub run: bool,
    /// Take a guard down, or else cross a link.
    pub act: bool,
}

/// Why an attempt was not played to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Abandonment {
    Restarted,
    /// Another profile, level or intruder was chosen.
    Switched,
    /// Another page took over the keys.
    HandedOver,
    Reloaded,
    TooLong,
    /// The server was stopped.
    Stopped,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum TraceLine<'a> {
    Header {
        format: u32,
        sim_version: u32,
        #[serde(flatten)]
        conditions: &'a Conditions<'a>,
    },
    Input {
        tick: u32,
        #[serde(flatten)]
        input: Input,
    },
    Change {
        tick: u32,
        key: &'a str,
        value: f64,
    },
    Frame {
        #[serde(flatten)]
        frame: &'a Frame<'a>,
        decisions: Vec<StoredStep>,
    },
    Outcome(&'a Outcome),
    Abandoned {
        ticks: u32,
        reason: Abandonment,
    },
}

/// The lines of a trace so far.
#[derive(Debug)]
pub struct TraceWriter {
    bytes: Vec<u8>,
    tick: u32,
    input: Option<Input>,
}

impl TraceWriter {
    /// A trace is held in memory until its attempt ends, so it stops at this many bytes.
    const ROOM: usize = 256 << 20;

    pub fn new(conditions: &Conditions) -> Self {
        let mut trace = Self { bytes: Vec::new(), tick: 0, input: None };
        trace.write(TraceLine::Header { format: FORMAT, sim_version: SIM_VERSION, conditions });

        trace
    }

    /// A number of the profile that differs from the next tick on.
    pub fn change(&mut self, key: &str, value: f64) {
        self.write(TraceLine::Change { tick: self.tick + 1, key, value });
    }

    /// A tick, with the input that a person played it with, and what the guards' brains decided in it.
    pub fn add(&mut self, input: Option<Input>, frame: &Frame, steps: &[BrainStep]) {
        self.tick = frame.tick;
        if let Some(input) = input.filter(|&input| self.input.replace(input) != Some(input)) {
            self.write(TraceLine::Input { tick: frame.tick, input });
        }
        self.write(TraceLine::Frame { frame, decisions: steps.iter().map(StoredStep::new).collect() });
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() >= Self::ROOM
    }

    pub fn finish(mut self, end: Result<&Outcome, Abandonment>) -> Vec<u8> {
        self.write(end.map_or_else(|reason| TraceLine::Abandoned { ticks: self.tick, reason }, TraceLine::Outcome));
        self.bytes
    }

    fn write(&mut self, line: TraceLine) {
        serde_json::to_writer(&mut self.bytes, &line).expect("a trace has only text for keys");
        self.bytes.push(b'\n');
    }
}

/// Whether a file that starts so is a simulated episode's trace. A person's attempt has no intruder, and could not be
/// played again.
pub fn is_simulated(start: &str) -> bool {
    let header = start.lines().next().unwrap_or_default();
    header.starts_with(r#"{"type":"header""#) && header.contains(r#""intruder":{"#)
}
