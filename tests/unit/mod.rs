//! Tests that reach what the crate does not export. `src/lib.rs` mounts them, and `cargo test --lib` runs them.

mod input;
mod pictures;
mod tuning;
mod world;
