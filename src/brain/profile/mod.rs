//! Everything about a guard, and access to it by dotted key.

mod access;
mod keys;
mod kind;
mod sections;
mod units;
mod validate;

pub(crate) use keys::Harder;
pub use keys::KeyInfo;
pub use kind::{Change, Kind};
pub use sections::{
    Attack, Awareness, AwarenessModel, CallOut, CallOutEffect, Hearing, Move, Patrolling, Profile, Search,
    SearchMethod, Sight, Squad, Takedown,
};
pub(crate) use units::{is_length, tidy};
pub use validate::Ordering;
