//! What an observer is shown of each tick.

use serde::{Deserialize, Serialize};

use crate::brain::{Cone, Role};
use crate::world::level::Point;

/// Watches an episode. Any closure that takes a `&Frame` is one, and `()` is one that costs nothing.
pub trait Observer {
    /// Whether frames are worth making for it.
    const WATCHES: bool = true;

    /// Called with the starting positions, as tick 0, and then after each tick.
    fn observe(&mut self, frame: &Frame);
}

impl Observer for () {
    const WATCHES: bool = false;

    fn observe(&mut self, _: &Frame) {}
}

impl<F: FnMut(&Frame)> Observer for F {
    fn observe(&mut self, frame: &Frame) {
        self(frame);
    }
}

/// Everyone at the end of one tick.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Ticks played so far.
    pub tick: u32,
    /// The intruder.
    pub intruder: IntruderFrame,
    /// The guards, in the level's order.
    pub guards: Vec<GuardFrame<'a>>,
}

/// The intruder at the end of one tick.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IntruderFrame {
    /// Where it is.
    pub at: Point,
    /// Its speed during the tick, in metres a second.
    pub speed: f32,
    /// How many goals it has reached.
    pub goal: usize,
    /// What is left of `player.health`.
    pub health: f32,
    /// Whether it spent the tick on a link, where it may have passed from one end to the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_link: bool,
    /// The indices of the doors that it has opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opened: Vec<usize>,
    /// The indices of the doors whose keys it has picked up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlocked: Vec<usize>,
}

/// A guard at the end of one tick.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GuardFrame<'a> {
    /// Where it is.
    pub at: Point,
    /// The way that it looks, in degrees from -180 to 180: 0 is right and 90 is down.
    pub facing: f32,
    /// The end of the route that it is following, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub destination: Option<Point>,
    /// The name of its brain's state.
    pub state: &'a str,
    /// That state's role.
    pub role: Role,
    /// Its meter, from 0 to 1.
    pub awareness: f32,
    /// Whether it sees the intruder.
    pub sees: bool,
    /// Whole angle of its cone, in degrees.
    pub fov: f32,
    /// Length of its cone, in metres.
    pub radius: f32,
    /// The cones that it has besides that one.
    #[serde(skip_serializing_if = "<[Cone]>::is_empty")]
    pub cones: &'a [Cone],
    /// Whether it spent the tick on a link, where it may have passed from one end to the other.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_link: bool,
    /// Whether it has been taken down. Its state is then `down`, and its cone has no length.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub down: bool,
}
