//! The sneaking player, by receding-horizon control over a cost field.
//!
//! The field gives it a whole route that trades length against mean danger. It plans the next few seconds in detail
//! against a forecast of the guards, follows that plan, and reviews it as it sees more.

mod alarm;
mod cost_field;
mod danger;
mod fast_marching;
mod field_set;
mod forecast;
mod knowledge;
mod patience;
mod plan;
mod planner;
mod player;
mod rollout;
mod sweep;
mod temperament;
mod threat;
mod variant;

pub(in crate::world) use field_set::RecentFields;
pub(in crate::world) use knowledge::{KnownGuard, LevelKnowledge};
pub(super) use player::Sneak;
pub(crate) use variant::ROUTE_VARIANTS;
