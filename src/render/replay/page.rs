//! An episode as a page that plays it.

use minijinja::context;

use super::set::{PLAYER, ReplayEntry, ReplaySet};
use crate::render::html::{self, templates};
use crate::store::trace::FrameSource;

/// The most key frames that a page holds: about 10 MB, or hours of a crowded level.
const MAX_KEY_FRAMES: usize = 1_000_000;

/// A page that plays the episode, and needs no other file. The `note` stands above the player.
pub fn page(episode: impl FrameSource, note: String) -> String {
    let (title, sim_version) = (episode.title(), episode.sim_version());
    let entry = ReplayEntry { title: title.clone(), note, command: None, opens_at: 0, replays: vec![("", episode)] };
    let content = context! { title, sim_version, player => ReplaySet::record(&[entry], MAX_KEY_FRAMES).content() };
    html::render(&[PLAYER, templates!("player": "replay.html")], "replay.html", content)
}
