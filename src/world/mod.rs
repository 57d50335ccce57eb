//! One episode: a level, its guards and an intruder.
//!
//! A [`Level`] is baked once into a [`BakedLevel`]. A profile is compiled once for it into a [`Setup`], which then
//! plays any number of [`Episode`]s.
//!
//! ```
//! use guardtune::brain::Profile;
//! use guardtune::world::{BakedLevel, Ending, Grid, Intruder, Level, Placement, Player, Setup, Sim, Style};
//!
//! let mut level = Level::new("corridor", Grid::from_drawing("....................").unwrap());
//! level.guards.push(Placement::new(vec![[8.0, 0.0], [14.0, 0.0]]));
//! level.starts.push([0.0, 0.0]);
//! level.goals.push([19.0, 0.0]);
//! level.settle()?;
//!
//! let baked = BakedLevel::new(level);
//! let setup = Setup::new(&baked, &Profile::default(), &Player::default(), &Sim::default());
//! assert_eq!(setup.play(&Intruder::new("rusher", Style::Rusher), 1).ending, Ending::Caught);
//! # Ok::<(), guardtune::world::LevelError>(())
//! ```

mod episode;
mod guard;
mod intruder;
mod level;
mod nav;
mod random;
mod solve;

#[cfg(feature = "play")]
pub(crate) use episode::GuardModels;
pub use episode::{
    BakedLevel, CaughtWhen, Ending, Episode, Frame, GuardFrame, IntruderFrame, Observer, Outcome, Pathfinder, Route,
    SIM_VERSION, Setup, Sim, notice_ticks,
};
pub use guard::Senses;
pub(crate) use intruder::ROUTE_VARIANTS;
pub use intruder::{
    Bot, Controls, CustomStyle, Gait, GuardView, Intruder, Pace, Player, RouteChoice, Sneaking, Stage, Style,
};
pub use level::{
    Algorithm, Grid, Level, LevelError, LevelPart, Link, Moved, Network, NetworkEdge, Patrol, Placement, Point,
    Terrain, Who,
};
pub use nav::{GraphSearchResult, GridSearch, NoRoute};
pub use random::Random;
pub use solve::{FreeRoute, Solution, Solver};
