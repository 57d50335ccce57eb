//! What the search keeps of each partial route, and of each interval.

use glam::Vec2;

use crate::world::level::DoorSet;
use crate::world::solve::exposure::Meters;
use crate::world::solve::timeline::Danger;

/// Stands for no index, or for no step.
pub(super) const NONE: u32 = u32::MAX;

/// The intruder at the end of a time step.
#[derive(Debug, Clone, Copy)]
pub(super) struct IntruderState {
    pub step: u32,
    pub at: Vec2,
    /// Metres to the vertex that it is making for. The next step begins with them.
    pub left: f32,
    /// How many goals it has reached.
    pub goal: u32,
    pub opened: DoorSet,
    pub meters: Meters,
}

/// The goals reached and the doors opened. Only the doors near a label tell it from another, since one that comes back
/// to a door can open it again.
pub(super) type Progress = (u32, DoorSet);

impl IntruderState {
    #[inline]
    pub fn progress(&self) -> Progress {
        (self.goal, self.opened)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Label {
    pub state: IntruderState,
    pub vertex: u32,
    /// When it would be at the vertex, in steps.
    pub arrival: f32,
    /// It can come to rest on the vertex. One that can only pass by is no substitute for a later one.
    pub can_wait: bool,
    pub parent: u32,
    pub departure: Departure,
    pub action: LabelAction,
    /// The next label of its interval.
    pub next: u32,
    /// For each kind of move, its first departure that has not been tried; `NONE` if all have, or it is dominated.
    pub pending: [u32; 2],
}

impl Label {
    /// A label that is in no interval yet, and none of whose moves has been tried.
    pub fn new(
        parent: u32,
        departure: Departure,
        action: LabelAction,
        vertex: u32,
        state: IntruderState,
        arrival: f32,
    ) -> Self {
        Self { state, vertex, arrival, parent, departure, action, next: NONE, can_wait: true, pending: [state.step; 2] }
    }
}

/// How a label's action follows on from its parent.
#[derive(Debug, Clone, Copy)]
pub(super) struct Departure {
    /// The gait of the step in which it first comes to rest on the parent's vertex, if it does.
    pub halt: Option<u8>,
    pub step: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum LabelAction {
    Walk { gait: u8 },
    Cross { link: u16 },
    Open { door: u8 },
    Stand,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Interval {
    /// The step after its last.
    pub end: u32,
    /// Its first label.
    pub labels: u32,
    pub danger: Danger,
    /// The least that a walk into it has been seen to raise the highest meter by, for each metre.
    pub cost: f32,
    /// The fastest gait in which it has been walked into unsensed.
    pub gait: Option<u8>,
}

/// Rounds up. The processor's own rounding is a call on the baseline x86 target.
#[inline]
pub(super) fn whole(number: f32) -> u32 {
    (number + 0.9999) as u32
}
