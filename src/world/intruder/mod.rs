//! Stand-ins for players.

mod settings;

pub use settings::{Gait, Intruder, Player, RouteChoice, Style};
