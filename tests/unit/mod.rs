//! Tests that reach what the crate does not export. `src/lib.rs` mounts them, and `cargo test --lib` runs them.

mod allocation;
mod input;
mod pictures;
mod registry;
#[path = "../support/mod.rs"]
mod support;
mod tuning;
mod world;
