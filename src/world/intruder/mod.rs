//! Stand-ins for players.

mod beat;
mod casting;
mod controls;
mod custom;
mod errand;
mod lookout;
mod route;
mod rusher;
mod settings;
mod skill;
mod sneak;
mod stalker;
#[cfg(feature = "play")]
mod steering;

pub(super) use casting::draw_bot;
pub(super) use controls::Avatar;
pub use controls::{Bot, Controls, GuardView, Pace};
pub use custom::{CustomStyle, Stage};
pub(super) use errand::Objectives;
pub use settings::{Gait, Intruder, Player, RouteChoice, Style};
pub use skill::Sneaking;
pub(crate) use sneak::ROUTE_VARIANTS;
pub(super) use sneak::{KnownGuard, LevelKnowledge};
