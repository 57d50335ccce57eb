//! Doors, which block sight and the intruder's way until it opens them.

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Point};
use super::layout::Level;

/// Some of a level's doors, as a bit for each.
pub(crate) type DoorSet = u64;

/// A door. Guards pass through it without leaving it open.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// The cells that it fills.
    pub at: Vec<Point>,
    /// Where its key lies, if it is locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Point>,
    /// Seconds that the intruder takes to open it (0 to 3600).
    pub time: f32,
}

impl Door {
    /// The seconds that it takes to open one, unless its level says otherwise.
    pub const USUAL_TIME: f32 = 1.0;

    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.at.iter().map(|&point| Grid::cell_of(point))
    }
}

impl Level {
    /// The doors that need a key.
    pub(in crate::world) fn locked_doors(&self) -> DoorSet {
        self.doors_where(|door| door.key.is_some())
    }

    pub(in crate::world) fn doors_where(&self, test: impl Fn(&Door) -> bool) -> DoorSet {
        self.doors.iter().enumerate().fold(0, |set, (index, door)| set | DoorSet::from(test(door)) << index)
    }

    /// Each place where a key lies, with the doors that it unlocks.
    pub(crate) fn keys(&self) -> Vec<(Point, DoorSet)> {
        let mut keys: Vec<(Point, DoorSet)> = Vec::new();
        for at in self.doors.iter().filter_map(|door| door.key) {
            if keys.iter().all(|&(known, _)| known != at) {
                keys.push((at, self.doors_where(|door| door.key == Some(at))));
            }
        }
        keys
    }
}

/// The indices of the doors in a set.
pub(in crate::world) fn members(set: DoorSet) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
