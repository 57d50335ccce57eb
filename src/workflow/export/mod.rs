//! Guards for game engines: their numbers, the brain that reads them, and traces that show it to be the same brain.
//!
//! Every format holds [`Blueprint`](crate::brain::Blueprint)s. Each port of the brain is a fixed source file in
//! `ports/`.

mod bevy;
mod bundle;
mod files;
mod fll;
mod folder;
mod format;
mod godot;
mod godot_scene;
mod guards;
mod json;
mod manifest;
mod patrols;
mod provenance;
mod readme;
mod schema;
mod source;
mod trace;
mod unity;
mod unreal;

pub use bundle::Export;
pub use folder::{Difference, WrittenFiles};
pub use format::ExportFormat;
pub use json::level_json;
pub use source::{ExportOptions, GodotSpace, plan_export};
pub(crate) use unreal::UnrealColumn;

/// Every format, in the order that `--help` lists them.
pub const FORMATS: &[ExportFormat] =
    &[godot::FORMAT, unity::FORMAT, unreal::FORMAT, bevy::FORMAT, json::FORMAT, fll::FORMAT];
