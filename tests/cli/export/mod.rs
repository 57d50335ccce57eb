//! `export`, run as a user runs it. The checks that need an engine or a compiler are in `tests/engines`.

mod blueprints;
mod folder;
mod formats;
mod from_unreal;
mod runs;
mod support;
