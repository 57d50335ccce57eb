//! Senses, patrols and movement around a brain.

mod body;
mod lap;
mod model;
mod patrol;
mod senses;

pub(super) use body::Guard;
pub(super) use lap::{Lap, Playback};
pub(super) use model::Model;
pub(super) use patrol::Round;
pub(super) use senses::{TOUCH, Target};
