//! An episode as a page that plays it.

use minijinja::context;

use super::recording::Replay;
use super::reel::{Clip, PLAYER, Reel};
use crate::output::html::{self, templates};
use crate::world::SIM_VERSION;

/// Keys for the episode: about 10 MB, or hours of a crowded level.
const ROOM: usize = 1_000_000;

impl Replay<'_> {
    /// A page that plays the episode, and needs no other file.
    pub fn page(&self) -> String {
        let title = self.title();
        let clip =
            Clip { title: title.clone(), note: String::new(), command: None, opens_at: 0, replays: vec![("", *self)] };
        let content = context! { title, sim_version => SIM_VERSION, player => Reel::record(&[clip], ROOM).content() };
        html::render(&[PLAYER, templates!("web": "replay.html")], "replay.html", content)
    }
}
