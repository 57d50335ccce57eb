//! The profile's fields and their defaults.

use serde::{Deserialize, Serialize};

use super::cone::{Cone, sight_as_in_files};
use super::kind::{Kind, kinds_by_name};
use super::level_values::{LevelValues, levels_by_name};
use crate::brain::behaviour::Behaviour;
use crate::brain::fuzzy::Fuzzy;
use crate::brain::names::named_enum;

/// Everything about a guard. It serialises in the shape of a profile file.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// What it can see.
    #[serde(serialize_with = "sight_as_in_files")]
    pub sight: Sight,
    /// What it can hear.
    pub hearing: Hearing,
    /// How quickly it makes up its mind.
    pub awareness: Awareness,
    /// How it moves.
    #[serde(rename = "move")]
    pub movement: Move,
    /// What it does at the stops of its route.
    pub patrol: Patrolling,
    /// How it looks for a target that it has lost.
    pub search: Search,
    /// How it catches a target.
    pub attack: Attack,
    /// How it tells others.
    pub call_out: CallOut,
    /// How it keeps with a leader.
    pub squad: Squad,
    /// How an intruder can take it down.
    pub takedown: Takedown,
    /// How alarming a sighting is.
    pub(crate) fuzzy: Fuzzy,
    /// When it does what; `None` is [`Behaviour::standard`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) brain: Option<Behaviour>,
    /// Variations that a level's guards can name.
    #[serde(serialize_with = "kinds_by_name", skip_serializing_if = "Vec::is_empty")]
    pub(crate) kinds: Vec<Kind>,
    /// The numbers that differ on some levels.
    #[serde(serialize_with = "levels_by_name", skip_serializing_if = "Vec::is_empty")]
    pub(crate) levels: Vec<LevelValues>,
}

/// The `sight` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sight {
    /// Whole angle of the view cone, in degrees (0 to 360).
    pub fov: f64,
    /// Within this many metres a target is seen in any direction, and in cover.
    pub near_radius: f64,
    /// A chase starts only within this many metres (at most `detection_radius`).
    pub chase_radius: f64,
    /// Length of the view cone, in metres.
    pub detection_radius: f64,
    /// Length of the view cone during a chase, in metres (at least `detection_radius`).
    pub lose_interest_radius: f64,
    /// The cones that it has besides that one.
    #[serde(default)]
    pub cones: Vec<Cone>,
}

/// The `hearing` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hearing {
    /// How far a noise of 1 carries along the floor, in metres; 0 is deaf.
    pub radius: f64,
}

named_enum! {
    /// What sets the pace at which awareness fills.
    #[non_exhaustive]
    #[derive(Deserialize)]
    pub enum AwarenessModel as "awareness model" {
        /// The fuzzy rules.
        Fuzzy = "fuzzy",
        /// Nothing: every sighting has an alarm of 1.
        Constant = "constant",
        /// No meter: the guard is fully aware of what it sees, and forgets what it does not sense.
        Instant = "instant",
    }
}

/// The `awareness` section: a meter from 0 to 1, and its thresholds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Awareness {
    /// What sets the pace.
    pub model: AwarenessModel,
    /// Rise a second at an alarm of 1.
    pub gain: f64,
    /// Fall a second while nothing is sensed.
    pub decay: f64,
    /// The guard gives up at this level (below `suspicious`).
    pub lose_interest: f64,
    /// The guard turns wary at this level (at most `chase`).
    pub suspicious: f64,
    /// The guard chases at this level (up to 1).
    pub chase: f64,
}

/// The `move` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// Speed when not chasing, in metres a second.
    pub patrol_speed: f64,
    /// Speed in a chase, in metres a second.
    pub chase_speed: f64,
    /// Fastest turn, in degrees a second.
    pub turn_rate: f64,
    /// A place counts as reached within this many metres.
    pub arrive_radius: f64,
    /// It keeps this many metres from other guards; at 0 they pass through each other.
    pub separation: f64,
}

/// The `patrol` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Patrolling {
    /// Seconds spent at each stop.
    pub wait: f64,
    /// Whole angle that the gaze covers while waiting, in degrees (0 to 360).
    pub sweep: f64,
    /// Seconds that one sweep takes, there and back.
    pub sweep_period: f64,
    /// How far a wandering guard strays from the points of its route, in metres along the floor.
    pub wander_radius: f64,
    /// A wanderer picks a new place after walking for this many seconds; at 0, only when it has arrived.
    pub wander_interval: f64,
}

named_enum! {
    /// How a searching guard picks where to look.
    #[non_exhaustive]
    #[derive(Deserialize)]
    pub enum SearchMethod as "search method" {
        /// Random places near the last known position.
        Random = "random",
        /// Wherever the target is most likely to be, given what the guards have seen since.
        Occupancy = "occupancy",
    }
}

/// The `search` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// Seconds before the guard returns to its route.
    pub duration: f64,
    /// How it picks where to look.
    pub method: SearchMethod,
    /// How far from the last known position a random search looks, in metres.
    pub radius: f64,
    /// How fast the edge of an occupancy search's belief spreads, in metres a second.
    pub spread: f64,
}

/// The `attack` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attack {
    /// Reach, in metres.
    pub range: f64,
    /// Seconds for which the target must stay in range before a blow lands.
    pub wind_up: f64,
    /// Health that a blow takes from the target.
    pub damage: f64,
    /// Seconds after a blow before the next wind-up can begin.
    pub cooldown: f64,
}

named_enum! {
    /// What a call-out does when it gets through.
    #[non_exhaustive]
    #[derive(Deserialize)]
    pub enum CallOutEffect as "call-out effect" {
        /// Guards within its radius turn suspicious and make for the caller's last known position.
        Alert = "alert",
        /// The episode ends as a catch.
        Catch = "catch",
    }
}

/// The `call_out` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CallOut {
    /// What it does.
    pub effect: CallOutEffect,
    /// How far an alert carries, in metres in a straight line; at 0 nobody hears.
    pub radius: f64,
    /// Seconds that it takes to get through.
    pub delay: f64,
}

/// The `squad` section: how a follower flocks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Squad {
    /// Metres to keep behind the leader, and from the others.
    pub spacing: f64,
    /// Pull towards its place behind the leader, in metres a second for each metre away.
    pub cohesion: f64,
    /// The share of the squad's velocity that it copies (0 to 1).
    pub alignment: f64,
    /// Push from a squadmate on the same spot, in metres a second; it fades to nothing at `spacing`.
    pub separation: f64,
}

/// The `takedown` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Takedown {
    /// Whole angle behind the guard from which it can be taken down, in degrees; at 0 it cannot be.
    pub arc: f64,
    /// How close the intruder must be, in metres.
    pub range: f64,
    /// Seconds for which it keeps the intruder standing.
    pub time: f64,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            sight: Sight {
                fov: 90.0,
                near_radius: 1.0,
                chase_radius: 7.0,
                detection_radius: 11.0,
                lose_interest_radius: 16.0,
                cones: Vec::new(),
            },
            hearing: Hearing { radius: 6.0 },
            awareness: Awareness {
                model: AwarenessModel::Fuzzy,
                gain: 1.5,
                decay: 0.25,
                lose_interest: 0.15,
                suspicious: 0.3,
                chase: 0.9,
            },
            movement: Move {
                patrol_speed: 1.5,
                chase_speed: 4.2,
                turn_rate: 240.0,
                arrive_radius: 0.5,
                separation: 0.0,
            },
            patrol: Patrolling { wait: 1.5, sweep: 60.0, sweep_period: 4.0, wander_radius: 8.0, wander_interval: 0.0 },
            search: Search { duration: 8.0, method: SearchMethod::Random, radius: 5.0, spread: 4.5 },
            attack: Attack { range: 0.8, wind_up: 0.0, damage: 100.0, cooldown: 1.0 },
            call_out: CallOut { effect: CallOutEffect::Alert, radius: 0.0, delay: 1.0 },
            squad: Squad { spacing: 1.5, cohesion: 1.0, alignment: 0.8, separation: 4.0 },
            takedown: Takedown { arc: 150.0, range: 1.5, time: 1.0 },
            fuzzy: Fuzzy::default(),
            brain: None,
            kinds: Vec::new(),
            levels: Vec::new(),
        }
    }
}
