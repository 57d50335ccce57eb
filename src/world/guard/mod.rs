//! Senses, patrols and movement around a brain.

mod actions;
mod body;
mod flock;
mod lap;
mod model;
mod occupancy;
mod patrol;
mod playback;
mod senses;
mod separation;
mod team;
mod tick;
mod timers;
mod timetable;
mod vision;

pub(super) use body::Guard;
pub(super) use lap::Lap;
pub use model::Senses;
pub(super) use model::{GuardModel, TOUCH};
pub(super) use patrol::PatrolRoute;
pub(super) use playback::Playback;
pub(super) use senses::{SensedIntruder, bearing, closest_approach};
pub(super) use team::Team;
pub(crate) use tick::BrainStep;
pub(super) use tick::TickEvents;
pub(super) use timetable::{LapTime, Timetable};
pub(super) use vision::ViewCone;
