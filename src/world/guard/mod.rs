//! Senses, patrols and movement around a brain.

mod actions;
mod body;
mod flock;
mod lap;
mod model;
mod occupancy;
mod patrol;
mod senses;
mod separation;
mod team;
mod weapons;

pub(super) use body::Guard;
pub(super) use lap::{Lap, Playback};
pub(super) use model::{Model, TOUCH};
pub(super) use patrol::Round;
pub(super) use senses::Target;
pub(super) use team::Team;
