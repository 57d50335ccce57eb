//! The table of keys: each one's unit, limits, direction and place in a profile.

use super::cone::Cone;
use super::sections::{AwarenessModel, CallOutEffect, Profile, SearchMethod};
use crate::brain::behaviour::Quantity;
use crate::brain::names::{NameError, named_enum};

named_enum! {
    /// The way to change a number so that a level gets harder.
    pub enum Harder as "direction" {
        Up = "up",
        Down = "down",
        /// That depends on the level.
        Any = "any",
    }
}

/// What a number in a profile means.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct KeyInfo {
    /// As printed after a value, such as `m/s`; empty for a plain number.
    pub unit: &'static str,
    /// The lowest value allowed.
    pub min: f64,
    /// The highest value allowed.
    pub max: f64,
    /// A short description.
    pub about: &'static str,
}

impl KeyInfo {
    /// For one of a brain's own numbers, which is compared with `quantity`.
    pub(super) fn threshold(quantity: Quantity) -> Self {
        Self { unit: quantity.unit(), min: 0.0, max: quantity.max(), about: "threshold in the brain's conditions" }
    }

    /// A value with its unit, such as `14 m`.
    pub(crate) fn show(&self, value: f64) -> String {
        format!("{value} {}", self.unit).trim_end().to_owned()
    }
}

/// A number that every profile has.
pub(super) struct NumberKey {
    pub key: &'static str,
    pub info: KeyInfo,
    pub harder: Harder,
    pub get: fn(&Profile) -> f64,
    pub set: fn(&mut Profile, f64),
}

/// A number that every one of `sight.cones` has.
pub(super) struct ConeKey {
    pub name: &'static str,
    pub info: KeyInfo,
    pub harder: Harder,
    pub get: fn(&Cone) -> f64,
    pub set: fn(&mut Cone, f64),
}

/// A word that every profile has.
pub(super) struct ChoiceKey {
    pub key: &'static str,
    pub words: fn() -> Vec<&'static str>,
    pub get: fn(&Profile) -> String,
    pub set: fn(&mut Profile, &str) -> Result<(), NameError>,
}

macro_rules! numbers {
    ($($key:literal => $section:ident.$field:ident, $unit:literal, $min:literal to $max:expr, $harder:ident, $about:literal;)+) => {
        &[$(NumberKey {
            key: $key,
            info: KeyInfo { unit: $unit, min: $min, max: $max, about: $about },
            harder: Harder::$harder,
            get: |profile| profile.$section.$field,
            set: |profile, value| profile.$section.$field = value,
        }),+]
    };
}

macro_rules! cone_numbers {
    ($($field:ident, $unit:literal, $min:literal to $max:expr, $harder:ident, $about:literal;)+) => {
        &[$(ConeKey {
            name: stringify!($field),
            info: KeyInfo { unit: $unit, min: $min, max: $max, about: $about },
            harder: Harder::$harder,
            get: |cone| cone.$field,
            set: |cone, value| cone.$field = value,
        }),+]
    };
}

macro_rules! choices {
    ($($key:literal => $section:ident.$field:ident, $type:ty;)+) => {
        &[$(ChoiceKey {
            key: $key,
            words: || <$type>::ALL.iter().map(|choice| choice.name()).collect(),
            get: |profile| profile.$section.$field.to_string(),
            set: |profile, word| word.parse().map(|choice| profile.$section.$field = choice),
        }),+]
    };
}

/// Lengths in centimetres or pixels must pass, so that they get a warning that names the cause.
const FAR: f64 = 100_000.0;
const HOUR: f64 = 3600.0;

pub(super) const NUMBERS: &[NumberKey] = numbers! {
    "sight.fov" => sight.fov, "deg", 0.0 to 360.0, Up, "whole angle of the view cone";
    "sight.near_radius" => sight.near_radius, "m", 0.0 to FAR, Up, "sees in any direction, and into cover, this close";
    "sight.chase_radius" => sight.chase_radius, "m", 0.0 to FAR, Up, "starts a chase only this close";
    "sight.detection_radius" => sight.detection_radius, "m", 0.0 to FAR, Up, "length of the view cone";
    "sight.lose_interest_radius" => sight.lose_interest_radius, "m", 0.0 to FAR, Up, "length of the view cone in a chase";
    "hearing.radius" => hearing.radius, "m", 0.0 to FAR, Up, "how far a noise of 1 carries along the floor";
    "awareness.gain" => awareness.gain, "/s", 0.0 to 1000.0, Up, "how fast awareness fills at full alarm";
    "awareness.decay" => awareness.decay, "/s", 0.0 to 1000.0, Down, "how fast awareness drains";
    "awareness.lose_interest" => awareness.lose_interest, "", 0.0 to 1.0, Down, "awareness at which it gives up";
    "awareness.suspicious" => awareness.suspicious, "", 0.0 to 1.0, Down, "awareness at which it turns wary";
    "awareness.chase" => awareness.chase, "", 0.0 to 1.0, Down, "awareness at which it chases";
    "move.patrol_speed" => movement.patrol_speed, "m/s", 0.0 to 1000.0, Up, "speed when not chasing";
    "move.chase_speed" => movement.chase_speed, "m/s", 0.0 to 1000.0, Up, "speed in a chase";
    "move.turn_rate" => movement.turn_rate, "deg/s", 1.0 to 100_000.0, Up, "fastest turn";
    "move.arrive_radius" => movement.arrive_radius, "m", 0.0 to FAR, Any, "a place counts as reached this close";
    "move.separation" => movement.separation, "m", 0.0 to FAR, Any, "gap kept from other guards; 0 is none";
    "patrol.wait" => patrol.wait, "s", 0.0 to HOUR, Any, "time spent at each stop";
    "patrol.sweep" => patrol.sweep, "deg", 0.0 to 360.0, Any, "whole angle that the gaze covers at a stop";
    "patrol.sweep_period" => patrol.sweep_period, "s", 0.1 to 600.0, Any, "time for one sweep, there and back";
    "patrol.wander_radius" => patrol.wander_radius, "m", 0.0 to FAR, Any, "how far a wanderer strays from its route's points";
    "patrol.wander_interval" => patrol.wander_interval, "s", 0.0 to HOUR, Any, "a wanderer changes its mind this often; 0 is never";
    "search.duration" => search.duration, "s", 0.0 to HOUR, Up, "time spent searching";
    "search.radius" => search.radius, "m", 0.0 to FAR, Any, "how far it looks around the last known position";
    "search.spread" => search.spread, "m/s", 0.0 to 20.0, Any, "how fast an occupancy search widens";
    "attack.range" => attack.range, "m", 0.0 to FAR, Up, "reach";
    "attack.wind_up" => attack.wind_up, "s", 0.0 to HOUR, Down, "time in range before a blow lands";
    "attack.damage" => attack.damage, "", 0.0 to 1_000_000.0, Up, "health that a blow takes";
    "attack.cooldown" => attack.cooldown, "s", 0.0 to HOUR, Down, "pause after a blow";
    "call_out.radius" => call_out.radius, "m", 0.0 to FAR, Up, "how far an alert carries; 0 is nowhere";
    "call_out.delay" => call_out.delay, "s", 0.0 to HOUR, Down, "time for a call-out to get through";
    "squad.spacing" => squad.spacing, "m", 0.0 to FAR, Any, "gap that a follower keeps";
    "squad.cohesion" => squad.cohesion, "/s", 0.0 to 4.0, Any, "pull towards its place behind the leader";
    "squad.alignment" => squad.alignment, "", 0.0 to 1.0, Any, "share of the squad's velocity that it copies";
    "squad.separation" => squad.separation, "m/s", 0.0 to 10.0, Any, "push from a squadmate on the same spot";
    "takedown.arc" => takedown.arc, "deg", 0.0 to 360.0, Down, "angle behind it that is open to a takedown; 0 is none";
    "takedown.range" => takedown.range, "m", 0.0 to FAR, Down, "how close a takedown must be";
    "takedown.time" => takedown.time, "s", 0.0 to HOUR, Up, "how long a takedown holds the intruder up";
    "fuzzy.calm" => fuzzy.calm, "", 0.0 to 1.0, Down, "how strongly `alarm is none` always holds";
};

pub(super) const CONE_NUMBERS: &[ConeKey] = cone_numbers! {
    fov, "deg", 0.0 to 360.0, Up, "whole angle of the cone";
    radius, "m", 0.0 to FAR, Up, "length of the cone; 0 is no cone";
    gain, "x", 0.0 to 100.0, Up, "factor on the alarm of what is seen in the cone";
    offset, "deg", -360.0 to 360.0, Any, "how far the cone is turned to the guard's right";
};

pub(super) const CHOICES: &[ChoiceKey] = choices! {
    "awareness.model" => awareness.model, AwarenessModel;
    "search.method" => search.method, SearchMethod;
    "call_out.effect" => call_out.effect, CallOutEffect;
};

pub(super) const RULE_WEIGHT: KeyInfo = KeyInfo { unit: "", min: 0.0, max: 1.0, about: "weight of a fuzzy rule" };
pub(super) const TERM_POINT: KeyInfo = KeyInfo { unit: "", min: -1000.0, max: 1000.0, about: "corner of a fuzzy term" };
pub(super) const FACTOR: KeyInfo = KeyInfo { unit: "x", min: 0.0, max: 1000.0, about: "factor on the base value" };
