//! A level as its designer describes it.

use serde::{Deserialize, Serialize};

use super::door::Door;
use super::floor::Floor;
use super::grid::{Grid, Point};
use super::light::Light;
use super::link::Link;
use super::network::{Algorithm, Network};
use super::origin::WorldFrame;
use super::section::Section;
use crate::brain::{Changes, named_enum};

/// A map, its guards, and the intruder's starts and goals.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The name that targets and reports use.
    pub name: String,
    /// The map.
    pub grid: Grid,
    /// Side of a cell, in metres (0.01 to 100).
    pub cell_size: f32,
    /// Pixels along a cell in the editor's map, if it came from one. Play does not depend on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_pixels: Option<f32>,
    /// The guards.
    pub guards: Vec<Placement>,
    /// Where the intruder may begin; each episode draws one.
    pub starts: Vec<Point>,
    /// The places that the intruder must reach, in order.
    pub goals: Vec<Point>,
    /// The places from which a caught intruder tries again, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) checkpoints: Vec<Point>,
    /// What it is part of, if an experiment has cut a level at its checkpoints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) section: Option<Section>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) doors: Vec<Door>,
    #[serde(skip_serializing_if = "Light::is_plain")]
    pub(crate) light: Light,
    /// Parts of the map that are above one another in the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) floors: Vec<Floor>,
    /// Ways that are not walked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) links: Vec<Link>,
    /// Waypoints that patrols can keep to.
    #[serde(skip_serializing_if = "Network::is_empty")]
    pub(crate) network: Network,
    /// Where evolved patrols do not go.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) off_limits: Vec<Area>,
    /// Play does not depend on it, so it is kept only where patrols may be exported.
    #[serde(skip)]
    pub(crate) world: WorldFrame,
}

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Area {
    /// Its top left and bottom right cells.
    pub from: Point,
    pub to: Point,
}

impl Area {
    pub fn holds(&self, point: Point) -> bool {
        (0..2).all(|axis| (self.from[axis] - 0.5..=self.to[axis] + 0.5).contains(&point[axis]))
    }
}

named_enum! {
    /// The order in which a guard visits the points of its route.
    #[derive(Default, Deserialize)]
    #[non_exhaustive]
    pub enum Patrol as "patrol" {
        /// From the last point back to the first.
        #[default]
        Loop = "loop",
        /// To the last point, and back the way it came.
        PingPong = "ping_pong",
        /// To random reachable places near its route's points.
        Wander = "wander",
    }
}

/// One guard's place in a level.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// What its followers call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the guard that it flocks behind, instead of having a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// Its stops. One point makes a post, unless it wanders.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Point>,
    /// The order in which it visits them.
    pub patrol: Patrol,
    /// Seconds at each stop, instead of `patrol.wait`. A stop with [`Self::PROFILE_WAIT`] keeps that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits: Option<Vec<f32>>,
    /// The way that it looks while it waits, in degrees: 0 is right and 90 is down. Without it, a guard looks the way
    /// that it came, and a post looks right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<f32>,
    /// The same for each stop, in place of `facing`.
    #[serde(rename = "facing", skip_serializing_if = "Vec::is_empty")]
    pub(crate) facings: Vec<Option<f32>>,
    /// One of the profile's kinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Its own values, over those of its kind.
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub(crate) set: Changes,
    /// Guards that share this name start each episode at the same share of their laps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sync: Option<String>,
    /// The share of its lap at which it starts, or with `sync` by which it is ahead of the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) phase: Option<f32>,
    /// The search that finds its way between stops, which must then be waypoints of the level's network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) algorithm: Option<Algorithm>,
}

impl Level {
    /// A level with cells of one metre, and no guards, starts or goals yet.
    pub(crate) fn new(name: impl Into<String>, grid: Grid) -> Self {
        Self {
            name: name.into(),
            grid,
            cell_size: 1.0,
            cell_pixels: None,
            guards: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            checkpoints: Vec::new(),
            section: None,
            doors: Vec::new(),
            light: Light::default(),
            floors: Vec::new(),
            links: Vec::new(),
            network: Network::default(),
            off_limits: Vec::new(),
            world: WorldFrame::default(),
        }
    }

    /// The index of the guard that a guard follows.
    pub fn leader_of(&self, guard: usize) -> Option<usize> {
        let name = self.guards.get(guard)?.follows.as_ref()?;
        self.guards.iter().position(|other| other.name.as_ref() == Some(name))
    }
}

impl Placement {
    /// In [`Self::waits`], leaves one stop's wait to the profile. Files have `null` for it.
    pub const PROFILE_WAIT: f32 = f32::NEG_INFINITY;

    /// The wait at a point of its route, in seconds, unless that is left to the profile.
    pub(crate) fn wait_at(&self, point: usize) -> Option<f32> {
        self.waits.as_ref()?.get(point).copied().filter(|&wait| wait != Self::PROFILE_WAIT)
    }

    /// The way that it looks at a point of its route, in degrees, if the level says.
    pub(crate) fn facing_at(&self, point: usize) -> Option<f32> {
        self.facings.get(point).copied().flatten().or(self.facing)
    }

    /// A guard of the base profile that loops round a route.
    pub(crate) fn new(route: Vec<Point>) -> Self {
        Self { route, ..Self::default() }
    }

    /// A guard of the base profile that flocks behind the guard with this name.
    pub(crate) fn following(leader: impl Into<String>) -> Self {
        Self { follows: Some(leader.into()), ..Self::default() }
    }

    /// Whether it stands in one place.
    pub fn is_post(&self) -> bool {
        self.follows.is_none() && self.patrol != Patrol::Wander && self.route.windows(2).all(|pair| pair[0] == pair[1])
    }
}

impl Patrol {
    /// The indices of a route's points, in the order of one lap.
    pub(in crate::world) fn order(self, points: usize) -> impl Iterator<Item = usize> + Clone {
        let way_back = if self == Self::PingPong { 1..points.saturating_sub(1) } else { 0..0 };
        (0..points).chain(way_back.rev())
    }

    /// Each pair of a route's points that may be walked from the first to the second.
    pub(in crate::world) fn legs(self, points: usize) -> Vec<(usize, usize)> {
        match self {
            Self::Wander => (0..points).flat_map(|from| (0..points).map(move |to| (from, to))).collect(),
            _ => self.order(points).zip(self.order(points).cycle().skip(1)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ping_pong_lap_visits_each_end_once() {
        assert_eq!(Patrol::PingPong.order(4).collect::<Vec<_>>(), [0, 1, 2, 3, 2, 1]);
        assert_eq!(Patrol::PingPong.order(2).collect::<Vec<_>>(), [0, 1]);
        assert_eq!(Patrol::Loop.legs(3), [(0, 1), (1, 2), (2, 0)]);
    }
}
