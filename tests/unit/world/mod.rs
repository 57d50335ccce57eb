//! Guards, intruders and routes, through the library. Expected times are worked out by hand in the comments.

mod brain;
mod chase;
mod clock;
mod cones;
mod fixtures;
mod forms;
mod hunting;
mod intruders;
mod large;
mod laws;
mod links;
mod motion;
mod networks;
mod patrols;
mod placements;
mod profile;
mod puzzles;
mod recipes;
mod routes;
pub mod scene;
mod senses;
mod sides;
mod squads;
