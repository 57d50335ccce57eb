//! A level as its designer describes it.

use serde::Serialize;

use super::grid::{Grid, Point};
use crate::brain::named_enum;

/// A map, its guards, and the intruder's errand.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The name that targets and reports use.
    pub name: String,
    /// The map.
    pub grid: Grid,
    /// Side of a cell, in metres (0.01 to 100).
    pub cell_size: f32,
    /// The guards.
    pub guards: Vec<Placement>,
    /// Where the intruder may begin; each episode draws one.
    pub starts: Vec<Point>,
    /// The places that the intruder must reach, in order.
    pub goals: Vec<Point>,
}

named_enum! {
    /// The order in which a guard visits the points of its route.
    #[non_exhaustive]
    pub enum Patrol as "patrol" {
        /// From the last point back to the first.
        Loop = "loop",
        /// To the last point, and back the way it came.
        PingPong = "ping_pong",
        /// To random reachable places near its route's points.
        Wander = "wander",
    }
}

/// One guard's place in a level.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// Its stops. One point makes a post, unless it wanders.
    pub route: Vec<Point>,
    /// The order in which it visits them.
    pub patrol: Patrol,
    /// Seconds at each stop, instead of `patrol.wait`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits: Option<Vec<f32>>,
    /// The way that it looks while it waits, in degrees: 0 is right and 90 is down. Without it, a guard looks the way
    /// that it came, and a post looks right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<f32>,
    /// One of the profile's kinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

impl Level {
    /// A level with cells of one metre, and no guards, starts or goals yet.
    pub fn new(name: impl Into<String>, grid: Grid) -> Self {
        Self { name: name.into(), grid, cell_size: 1.0, guards: Vec::new(), starts: Vec::new(), goals: Vec::new() }
    }
}

impl Placement {
    /// A guard of the base profile that loops round a route.
    pub fn new(route: Vec<Point>) -> Self {
        Self { route, patrol: Patrol::Loop, waits: None, facing: None, kind: None }
    }

    /// Whether it stands in one place.
    pub fn is_post(&self) -> bool {
        self.patrol != Patrol::Wander && self.route.windows(2).all(|pair| pair[0] == pair[1])
    }
}
