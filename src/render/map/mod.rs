//! Levels seen from above.

mod crop;
mod fixtures;
mod heat;
mod level;
mod links;
mod patrols;
mod posts;
mod symbols;
mod terrain;

pub(crate) use fixtures::{Shade, draw_doors, draw_light};
pub(crate) use heat::{Heat, HeatGrid};
pub use level::level_picture;
pub(crate) use level::{changes_figure, level_figure};
pub(crate) use links::draw_links;
pub(crate) use posts::posts_figure;
pub(crate) use symbols::{arrowheads, badge};
pub(crate) use terrain::{TerrainPicture, ray, runs_of, terrain_style};
