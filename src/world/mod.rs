//! One episode: a level, its guards and an intruder.

mod episode;
mod intruder;
mod level;
mod nav;

pub use episode::{CaughtWhen, Ending, Outcome, SIM_VERSION, Sim};
pub use intruder::{Gait, Intruder, Player, RouteChoice, Style};
pub use level::{Grid, Level, LevelError, Moved, Part, Patrol, Placement, Point, Terrain};
pub use nav::GridSearch;
