//! The points that routes are made of.

use glam::Vec2;

/// Room is made for this many before an episode, so that only the longest routes of a maze allocate during it.
pub(in crate::world) const MOST_POINTS: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::world) struct PathPoint {
    pub at: Vec2,
    /// How it is reached from the path point before, if not on foot.
    pub link: Option<LinkCost>,
}

/// What it takes to cross a link.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::world) struct LinkCost {
    /// In seconds.
    pub time: f32,
    /// Whether a guard could follow.
    pub open_to_guards: bool,
}

/// The ends of each leg of a path that is walked, and is not a link.
pub(in crate::world) fn walks(points: &[PathPoint]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.windows(2).filter(|leg| leg[1].link.is_none()).map(|leg| (leg[0].at, leg[1].at))
}

impl From<Vec2> for PathPoint {
    fn from(at: Vec2) -> Self {
        Self { at, link: None }
    }
}
