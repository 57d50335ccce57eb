//! Starting a project: an experiment, a level and a profile that are ready to tune.

mod caves;
mod floor;
mod interior;
mod layout;
mod project;
mod sight;
mod text;
mod unreal;

pub use project::{MapSource, NewProject, init};
