//! What a guard is and how it decides: the part that ships in games.
//!
//! A [`Profile`] holds a guard's numbers and compiles to a [`Brain`]. Each tick the game, or the simulator, fills in a
//! [`Percept`] and carries out the [`Intent`] that comes back. A game gets its brain from an exported [`Blueprint`].
//! Nothing here knows about grids or files.
//!
//! ```
//! use guardtune::brain::{Brain, Memory, Percept, Profile, Role, Sighting};
//!
//! let brain = Brain::new(&Profile::default());
//! let mut memory = Memory::default();
//! let mut percept = Percept::default();
//! percept.seen = Some(Sighting { distance: 2.0, bearing: 0.0, light: 1.0, speed: 2.2 });
//!
//! let roles: Vec<Role> = (0..10).map(|_| brain.think(&mut memory, &percept, 0.1).role).collect();
//! assert_eq!((roles[0], roles[4], roles[9]), (Role::Calm, Role::Wary, Role::Chasing));
//! ```

mod behaviour;
mod blueprint;
mod error;
mod expression;
mod fuzzy;
mod interpreter;
mod meter;
mod names;
mod percept;
mod profile;

pub use behaviour::{Action, Role};
pub(crate) use behaviour::{Behaviour, Condition, Decision, Form, Machine, Node, State, Task, Transition};
pub use blueprint::Blueprint;
pub(crate) use blueprint::test_words;
pub use error::ProfileError;
pub(crate) use fuzzy::{Fuzzy, Rule, Term, Variable};
pub use interpreter::{Brain, Intent, Memory};
pub use names::NameError;
pub(crate) use names::{closest, index_of, named_enum};
pub use percept::{MoveStatus, Percept, Sighting};
pub use profile::{
    Attack, Awareness, AwarenessModel, CallOut, CallOutEffect, Cone, Hearing, KeyInfo, Move, Patrolling, Profile,
    Search, SearchMethod, Sight, Squad, Takedown,
};
pub(crate) use profile::{Change, Changes, Harder, Kind, LevelValues, Ordering, is_length, split_level, tidy};
