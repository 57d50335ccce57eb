//! Episodes as a picture of their paths, or as a page that plays them with the scripts in `web/player/`.

mod packed;
mod page;
mod paths;
mod set;
mod track;

pub(crate) use page::{is_page, page};
pub(crate) use paths::picture;
pub(crate) use set::{DrawnLevel, ReplayEntry, ReplaySet, TerrainStyle};
