//! The rows of a brain's table.

use super::condition::Test;
use crate::brain::expression::Expression;
use crate::brain::names::named_enum;

named_enum! {
    /// What a state counts as in the metrics.
    pub enum Role as "role" {
        /// Going about its business.
        Calm = "calm",
        /// Showing that it has noticed something, which is the player's warning.
        Wary = "wary",
        /// After the target.
        Chasing = "chasing",
    }
}

named_enum! {
    /// What the guard's body does in a state.
    #[non_exhaustive]
    pub enum Action as "action" {
        /// Walk to the next stop of the route.
        Patrol = "patrol",
        /// Stand, sweeping the gaze from side to side.
        Sweep = "sweep",
        /// Turn to the last known position, then walk there.
        Investigate = "investigate",
        /// Run to the target, or to its last known position.
        Chase = "chase",
        /// Strike the target.
        Attack = "attack",
        /// Walk from place to place around the last known position.
        Search = "search",
        /// Stand still, looking the same way.
        Stand = "stand",
        /// Walk to a random place near the route, whatever the level's `patrol` says.
        Wander = "wander",
        /// Stand, turning to the last known position.
        Watch = "watch",
        /// Watch, and call out.
        CallOut = "call_out",
    }
}

#[derive(Debug, Clone)]
pub(super) struct State {
    pub name: String,
    pub action: Action,
    pub role: Role,
    /// The ways out, in order: the first whose condition holds is taken.
    pub transitions: Vec<Transition>,
}

#[derive(Debug, Clone)]
pub(super) struct Transition {
    pub when: Expression<Test>,
    pub to: usize,
}
