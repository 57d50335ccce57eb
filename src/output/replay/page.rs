//! An episode as a page that plays it.

use minijinja::context;

use super::recording::Replay;
use super::reel::{PLAYER, ReplayEntry, ReplaySet};
use super::show::FrameSource;
use crate::output::html::{self, templates};
use crate::world::SIM_VERSION;

/// Keys for the episode: about 10 MB, or hours of a crowded level.
const ROOM: usize = 1_000_000;

impl Replay<'_> {
    /// A page that plays the episode, and needs no other file.
    pub fn page(&self) -> String {
        self.page_with_note(String::new())
    }

    /// The same, with a line above the player.
    pub(in crate::output) fn page_with_note(&self, note: String) -> String {
        page(*self, self.title(), note, SIM_VERSION)
    }
}

pub(super) fn page(show: impl FrameSource, title: String, note: String, sim_version: u32) -> String {
    let clip = ReplayEntry { title: title.clone(), note, command: None, opens_at: 0, replays: vec![("", show)] };
    let content = context! { title, sim_version, player => ReplaySet::record(&[clip], ROOM).content() };
    html::render(&[PLAYER, templates!("web": "replay.html")], "replay.html", content)
}
