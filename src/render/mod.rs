//! What is drawn: reports, replays, maps and pictures. The pages' templates, styles and scripts are in `web/`.

pub(crate) mod estimates;
pub(crate) mod html;
pub(crate) mod map;
pub(crate) mod markdown;
pub(crate) mod picture;
pub(crate) mod replay;
pub(crate) mod report;
