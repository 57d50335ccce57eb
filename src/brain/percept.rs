//! What a guard's senses and its movement tell the brain each tick.

/// A target in view.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sighting {
    /// From the guard to the target, in metres.
    pub distance: f64,
    /// Angle off the way the guard faces, in degrees, positive to its right. The side matters only to a cone with an
    /// `offset`.
    pub bearing: f64,
    /// How well lit the target is, from 0 to 1.
    pub light: f64,
    /// The target's speed, in metres a second.
    pub speed: f64,
}

/// How the current action's move is going.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum MoveStatus {
    /// Still moving, or the action goes nowhere.
    #[default]
    UnderWay,
    /// Within `move.arrive_radius` of where it was going.
    Arrived,
    /// There is no route.
    Failed,
}

impl MoveStatus {
    pub(crate) fn of(has_arrived: bool, has_failed: bool) -> Self {
        match (has_arrived, has_failed) {
            (true, _) => Self::Arrived,
            (_, true) => Self::Failed,
            _ => Self::UnderWay,
        }
    }
}

/// One tick's input to the brain. Start from `Percept::default()`, which senses nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Percept {
    /// The target, if it is in view.
    pub seen: Option<Sighting>,
    /// The target can be heard.
    pub heard: bool,
    /// Another guard has called out. It holds while the guard is on its way to the place that was called.
    pub called: bool,
    /// It has noticed a fallen guard. It holds while the guard is on its way there.
    pub found_body: bool,
    /// The target has no health left.
    pub target_dead: bool,
    /// The target touched the guard.
    pub bumped: bool,
    /// The target was within `attack.range`, with a clear line, at some moment of the tick.
    pub in_range: bool,
    /// How the current action's move is going.
    pub movement: MoveStatus,
    /// Seconds to wait at the current stop, where the level overrides `patrol.wait`.
    pub wait: Option<f64>,
}

impl Percept {
    /// Whether something other than the target itself has given the guard a place to go to.
    pub(super) fn has_lead(&self) -> bool {
        self.called || self.found_body
    }
}
