//! Playing one episode.

mod baked;
mod chase_timer;
mod exact;
mod frame;
mod outcome;
mod play;
mod progress;
mod setup;
mod sim;

pub use baked::{BakedLevel, Route};
pub use exact::notice_ticks;
pub use frame::{Frame, GuardFrame, IntruderFrame, Observer};
pub use outcome::{Ending, Outcome};
pub use play::Episode;
pub(super) use progress::GOAL_RADIUS;
pub(crate) use setup::GuardModels;
pub use setup::Setup;
pub use sim::{CaughtWhen, SIM_VERSION, Sim};
