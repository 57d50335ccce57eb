//! A person's attempt as a trace, written down while it is played.

use serde::Serialize;

use super::write::FORMAT;
use crate::brain::Profile;
use crate::world::{Frame, Level, Outcome, Player, SIM_VERSION, Sim};

/// All that decides an attempt, besides the keys.
#[derive(Debug, Serialize)]
pub struct Conditions<'a> {
    pub episode: u64,
    /// Text, because many JSON readers round a 64-bit number.
    pub episode_seed: String,
    /// Whether the person may take guards down.
    pub takedowns: bool,
    pub player: &'a Player,
    pub sim: &'a Sim,
    pub profile: &'a Profile,
    pub level: &'a Level,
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
enum AttemptLine<'a> {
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
    Frame(&'a Frame<'a>),
    Outcome(&'a Outcome),
    Abandoned {
        ticks: u32,
        reason: Abandonment,
    },
}

/// The lines of an attempt so far.
#[derive(Debug)]
pub struct AttemptTrace {
    bytes: Vec<u8>,
    tick: u32,
    input: Option<Input>,
}

impl AttemptTrace {
    /// A trace is held in memory until its attempt ends, so it stops at this many bytes.
    const ROOM: usize = 256 << 20;

    pub fn new(conditions: &Conditions, start: &Frame) -> Self {
        let mut trace = Self { bytes: Vec::new(), tick: 0, input: None };
        trace.write(AttemptLine::Header { format: FORMAT, sim_version: SIM_VERSION, conditions });
        trace.write(AttemptLine::Frame(start));
        trace
    }

    /// A number of the profile that differs from the next tick on.
    pub fn change(&mut self, key: &str, value: f64) {
        self.write(AttemptLine::Change { tick: self.tick + 1, key, value });
    }

    /// A tick, and the input that it was played with.
    pub fn add(&mut self, input: Input, frame: &Frame) {
        self.tick = frame.tick;
        if self.input.replace(input) != Some(input) {
            self.write(AttemptLine::Input { tick: frame.tick, input });
        }
        self.write(AttemptLine::Frame(frame));
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() >= Self::ROOM
    }

    pub fn finish(mut self, end: Result<&Outcome, Abandonment>) -> Vec<u8> {
        self.write(end.map_or_else(|reason| AttemptLine::Abandoned { ticks: self.tick, reason }, AttemptLine::Outcome));
        self.bytes
    }

    fn write(&mut self, line: AttemptLine) {
        serde_json::to_writer(&mut self.bytes, &line).expect("a trace has only text for keys");
        self.bytes.push(b'\n');
    }
}
