//! Whether a level can be got through unnoticed, by a player who knows all that its guards will do.

mod exposure;
mod free_route;
mod gaits;
mod graph;
mod recording;
mod search;
mod sensed_area;
mod solver;
#[cfg(test)]
mod tests;
mod timed_route;
mod timeline;

pub use free_route::FreeRoute;
pub use solver::{Solution, Solver};
