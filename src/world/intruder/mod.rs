//! Stand-ins for players.

mod casting;
mod cautious;
mod controls;
mod course;
mod custom;
mod detour;
mod errand;
mod expert;
mod lookout;
mod patience;
mod planner;
mod refuge;
mod rusher;
mod settings;
mod skill;
mod stalker;
#[cfg(feature = "play")]
mod steering;
mod threat;
mod timetable;
mod watch;

pub(super) use casting::draw_bot;
pub(super) use controls::Avatar;
pub use controls::{Bot, Controls, GuardView, Pace};
pub use custom::{CustomStyle, Stage};
pub(super) use errand::Errand;
pub use settings::{Gait, Intruder, Player, RouteChoice, Style};
pub use skill::Sneaking;
pub(super) use timetable::Timetable;
