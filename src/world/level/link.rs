//! Ways between two points that are not walked: jumps, drops, ladders, vents and stairs.

use serde::Serialize;

use super::grid::Point;
use crate::brain::named_enum;

named_enum! {
    /// Who can use a link.
    pub enum Who as "user of a link" {
        Both = "both",
        Guards = "guards",
        Intruders = "intruders",
    }
}

/// A way between two points that takes a fixed time. Sight and sound do not cross it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    /// Seconds that a crossing takes (0 to 3600).
    pub time: f32,
    /// It cannot be crossed from `to`.
    pub one_way: bool,
    pub who: Who,
}

impl Link {
    pub(crate) const MOST: usize = 256;

    /// A link that anyone can cross either way.
    pub fn new(from: Point, to: Point, time: f32) -> Self {
        Self { from, to, time, one_way: false, who: Who::Both }
    }

    /// The entry and exit of each direction in which `party` may cross it.
    pub(in crate::world) fn directions(&self, party: Who) -> impl Iterator<Item = (Point, Point)> + use<> {
        let ways = if self.who != Who::Both && self.who != party { 0 } else { 2 - usize::from(self.one_way) };
        [(self.from, self.to), (self.to, self.from)].into_iter().take(ways)
    }
}
