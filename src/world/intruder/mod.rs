//! Stand-ins for players.

mod beat;
mod casting;
mod controls;
mod custom;
mod lookout;
mod objectives;
mod route;
mod rusher;
mod settings;
mod skill;
mod sneak;
#[cfg(feature = "play")]
mod steering;
mod takedown;

pub(super) use casting::draw_bot;
pub(super) use controls::Avatar;
pub use controls::{Bot, Controls, GuardView, Pace};
pub use custom::{CustomStyle, Stage};
pub(super) use objectives::Objectives;
pub use settings::{Gait, Intruder, Player, RouteChoice, Style};
pub use skill::Sneaking;
pub(crate) use sneak::ROUTE_VARIANTS;
pub(super) use sneak::{KnownGuard, LevelKnowledge};
