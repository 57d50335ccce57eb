//! What an episode came to.

use serde::{Deserialize, Serialize};

use crate::brain::named_enum;
use crate::world::level::Point;

named_enum! {
    /// How an episode ended.
    #[derive(Deserialize)]
    pub enum Ending as "ending" {
        /// The guards won.
        Caught = "caught",
        /// The intruder reached every goal and was never chased.
        Ghost = "ghost",
        /// The intruder reached every goal after a chase.
        Getaway = "getaway",
        /// Time ran out.
        Timeout = "timeout",
    }
}

/// All that the metrics need from one episode. Durations are in whole ticks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// How long it lasted.
    pub ticks: u32,
    /// Its ticks times the level's guards.
    pub guard_ticks: u64,
    /// The length of each chase, from a first guard starting until none is chasing or the episode ends.
    pub chase_ticks: Vec<u32>,
    /// How long the first guard to chase had been wary, with a clear line to the intruder, since it was last calm.
    /// It is 0 for a catch with no chase, and `None` with neither.
    pub warning_ticks: Option<u32>,
    /// Where the intruder was when a guard first stopped being calm.
    pub noticed_at: Option<Point>,
    /// Where the intruder was at the end.
    pub ended_at: Option<Point>,
    /// The name of each custom metric that followed it, with its values as they are tallied.
    #[serde(skip)]
    pub(crate) custom: Vec<(String, Vec<u32>)>,
}

impl Outcome {
    /// An outcome with no chase, warning or places yet.
    pub fn new(ending: Ending, ticks: u32, guard_ticks: u64) -> Self {
        let (chase_ticks, custom) = (Vec::new(), Vec::new());
        Self { ending, ticks, guard_ticks, chase_ticks, warning_ticks: None, noticed_at: None, ended_at: None, custom }
    }
}
