//! Everything about a guard, and access to it by dotted key.

mod access;
mod cone;
mod keys;
mod kind;
mod level_values;
mod resolve;
mod sections;
mod units;
mod validate;

pub use cone::Cone;
pub(crate) use keys::Harder;
pub use keys::KeyInfo;
pub use kind::{Change, Changes, Kind};
pub(crate) use level_values::{LevelValues, split_level};
pub use sections::{
    Attack, Awareness, AwarenessModel, CallOut, CallOutEffect, Hearing, Move, Patrolling, Profile, Search,
    SearchMethod, Sight, Squad, Takedown,
};
pub(crate) use units::{is_length, tidy};
pub use validate::Ordering;
