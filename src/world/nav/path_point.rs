//! The points that routes are made of.

use glam::Vec2;

/// Room is made for this many before an episode, so that only the longest routes of a maze allocate during it.
pub(in crate::world) const MOST_BENDS: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::world) struct PathPoint {
    pub at: Vec2,
    /// How it is reached from the bend before, if not on foot.
    pub link: Option<LinkCost>,
}

/// The crossing of a link.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::world) struct LinkCost {
    /// In seconds.
    pub time: f32,
    /// Whether a guard could follow.
    pub open_to_guards: bool,
}

impl From<Vec2> for PathPoint {
    fn from(at: Vec2) -> Self {
        Self { at, link: None }
    }
}
