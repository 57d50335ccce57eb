//! An episode as a page that plays it.

use minijinja::context;

use super::set::{ReplayEntry, ReplaySet};
use crate::render::html;
use crate::store::trace::{EpisodeInfo, FrameSource};

/// The most key frames that a page holds: about 10 MB, or hours of a crowded level.
const MAX_KEY_FRAMES: usize = 1_000_000;
const TITLE_SUFFIX: &str = " · guardtune replay";

/// A page that plays the episode, and needs no other file. The `note` stands above the player.
pub fn page(episode: impl FrameSource, note: String) -> String {
    let EpisodeInfo { title, sim_version, .. } = episode.info();
    let entry = ReplayEntry { title: title.clone(), note, command: None, opens_at: 0, replays: vec![("", episode)] };
    let replay_set = html::json(&ReplaySet::record(&[entry], MAX_KEY_FRAMES));
    html::render("player/replay.html", context! { title, title_suffix => TITLE_SUFFIX, sim_version, replay_set })
}

/// Whether a file that starts so was written by [`page`].
pub fn is_page(start: &str) -> bool {
    start.contains(&format!("{TITLE_SUFFIX}</title>"))
}
