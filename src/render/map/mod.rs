//! Levels seen from above.

mod crop;
mod fixtures;
mod heat;
mod level;
mod links;
mod symbols;
mod terrain;

pub(crate) use fixtures::{Shade, draw_doors, draw_light};
pub(crate) use heat::{Heat, HeatGrid};
pub(crate) use level::level_figure;
pub use level::level_picture;
pub(crate) use links::draw_links;
pub(crate) use symbols::{arrowheads, badge};
pub(crate) use terrain::{TerrainPicture, ray, runs_of, terrain_style};
