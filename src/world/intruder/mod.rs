//! Stand-ins for players.

mod controls;
mod custom;
mod objectives;
mod population;
mod route;
mod rusher;
mod settings;
mod skill;
mod sneak;
mod spawn;
mod steering;
mod takedown;
mod timer;
mod tracker;

pub(super) use controls::Avatar;
pub use controls::{Bot, Controls, GuardView, Pace};
pub(super) use custom::BotContext;
pub use custom::{CustomStyle, Stage};
pub(super) use objectives::Objectives;
pub(crate) use population::Population;
pub use settings::{Gait, Intruder, Player, RouteChoice, Style};
pub use skill::Sneaking;
pub(crate) use sneak::ROUTE_VARIANTS;
pub(super) use sneak::{KnownGuard, LevelKnowledge, RecentFields};
pub(super) use spawn::draw_bot;
