//! What an episode came to.

use serde::{Deserialize, Serialize, Serializer};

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

/// All that the metrics need from one episode.
///
/// Durations are in ticks, with fractions. Metrics round them to [steps](super::Sim::steps_per_tick), and JSON to
/// thousandths of a tick, which is finer than any step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredOutcome", into = "StoredOutcome")]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// How many ticks were played.
    pub ticks: u32,
    /// How long it lasted. It can end within its last tick.
    pub length_ticks: f64,
    /// Its ticks times the level's guards.
    pub guard_ticks: u64,
    /// The length of each chase, from a first guard starting until none is chasing or the episode ends.
    pub chase_ticks: Vec<f64>,
    /// How long the first guard to chase had been wary, with a clear line to the intruder, since it was last calm.
    /// In a catch with no chase it is that of the guard that struck or called out, and with neither it is `None`.
    pub warning_ticks: Option<f64>,
    /// Where the intruder was when a guard first stopped being calm.
    pub noticed_at: Option<Point>,
    /// Where the intruder was at the end.
    pub ended_at: Option<Point>,
    /// The name of each custom metric that followed it, with its values as whole numbers.
    pub(crate) custom: Vec<(String, Vec<u32>)>,
}

impl Outcome {
    /// An outcome that fills its last tick, with no chase, warning or places yet.
    pub fn new(ending: Ending, ticks: u32, guard_ticks: u64) -> Self {
        Self {
            ending,
            ticks,
            length_ticks: f64::from(ticks),
            guard_ticks,
            chase_ticks: Vec::new(),
            warning_ticks: None,
            noticed_at: None,
            ended_at: None,
            custom: Vec::new(),
        }
    }
}

/// An outcome as traces and journals hold it.
#[derive(Serialize, Deserialize)]
struct StoredOutcome {
    ending: Ending,
    ticks: u32,
    /// Traces of `sim_version` 2 lack it.
    length_ticks: Option<Ticks>,
    guard_ticks: u64,
    chase_ticks: Vec<Ticks>,
    warning_ticks: Option<Ticks>,
    noticed_at: Option<Point>,
    ended_at: Option<Point>,
}

#[derive(Deserialize)]
struct Ticks(f64);

impl Serialize for Ticks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ticks = (self.0 * 1000.0).round() / 1000.0;
        if ticks.fract() == 0.0 { serializer.serialize_i64(ticks as i64) } else { serializer.serialize_f64(ticks) }
    }
}

impl From<Outcome> for StoredOutcome {
    fn from(outcome: Outcome) -> Self {
        let Outcome { ending, ticks, guard_ticks, noticed_at, ended_at, .. } = outcome;
        Self {
            ending,
            ticks,
            length_ticks: Some(Ticks(outcome.length_ticks)),
            guard_ticks,
            chase_ticks: outcome.chase_ticks.into_iter().map(Ticks).collect(),
            warning_ticks: outcome.warning_ticks.map(Ticks),
            noticed_at,
            ended_at,
        }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(stored: StoredOutcome) -> Self {
        Self {
            length_ticks: stored.length_ticks.map_or(f64::from(stored.ticks), |ticks| ticks.0),
            chase_ticks: stored.chase_ticks.iter().map(|ticks| ticks.0).collect(),
            warning_ticks: stored.warning_ticks.map(|ticks| ticks.0),
            noticed_at: stored.noticed_at,
            ended_at: stored.ended_at,
            ..Self::new(stored.ending, stored.ticks, stored.guard_ticks)
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn json_has_whole_durations_as_integers_and_the_rest_in_thousandths() {
        let outcome = Outcome { chase_ticks: vec![9.0, 47.0 / 6.0], ..Outcome::new(Ending::Caught, 20, 40) };
        assert_eq!(json!(outcome)["chase_ticks"].to_string(), "[9,7.833]");
    }

    #[test]
    fn a_stored_outcome_with_no_length_fills_its_ticks() {
        let stored = json!({"ending": "ghost", "ticks": 12, "guard_ticks": 24, "chase_ticks": []});
        assert_eq!(Outcome::deserialize(stored).unwrap().length_ticks, 12.0);
    }
}
