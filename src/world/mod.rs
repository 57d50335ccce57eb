//! One episode: a level, its guards and an intruder.
//!
//! A [`Level`] is baked once into a [`BakedLevel`]. A profile is compiled once for it into a [`Setup`], which then
//! plays any number of [`Episode`]s.
//!
//! ```
//! use guardtune::brain::Profile;
//! use guardtune::world::{BakedLevel, Intruder, Player, Setup, Sim, Style};
//!
//! let baked = BakedLevel::new(guardtune::input::load_level("configs/levels/warehouse.yaml".as_ref())?.value);
//! let setup = Setup::new(&baked, &Profile::default(), &Player::default(), &Sim::default());
//! let rusher = Intruder::new("rusher", Style::Rusher);
//! assert_eq!(setup.play(&rusher, 1), setup.play(&rusher, 1));
//! # Ok::<(), guardtune::input::Diagnostic>(())
//! ```

mod episode;
mod guard;
mod intruder;
mod level;
mod nav;
mod random;
mod solve;

pub use episode::{
    BakedLevel, CaughtWhen, Ending, Episode, Frame, GuardFrame, IntruderFrame, Observer, Outcome, SIM_VERSION, Setup,
    Sim,
};
pub(crate) use episode::{GuardModels, Route, notice_ticks};
pub(crate) use guard::BrainStep;
pub use guard::Senses;
pub use intruder::{Bot, Controls, CustomStyle, Gait, GuardView, Intruder, Pace, Player, RouteChoice, Stage, Style};
pub(crate) use intruder::{Population, ROUTE_VARIANTS, Sneaking};
pub(crate) use level::{
    Algorithm, Area, Door, Floor, FloorOrigin, Lamp, LevelError, LevelPart, Light, Link, Moved, Network, NetworkEdge,
    PatrolStop, Patrols, PlacedGuard, Who, WorldFrame, Zone, rectangles,
};
pub use level::{Grid, Level, Patrol, Placement, Point, Terrain};
pub use nav::NoRoute;
pub(crate) use nav::{BODY_RADIUS, GridSearch};
pub use random::Random;
pub(crate) use solve::{FreeRoute, Solution, Solver};
