//! Styles of play that a user's program supplies.

use std::fmt;
use std::sync::Arc;

use super::controls::Bot;
use super::objectives::Objectives;
use super::settings::{Intruder, Player};
use crate::world::level::Level;
use crate::world::nav::NavMap;
use crate::world::random::Random;

/// What a user's bot or metric is told of an episode before it begins.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// Where it is played.
    pub level: &'a Level,
    /// What the player can do, before this episode's variation of its speeds.
    pub player: &'a Player,
    /// Who plays, with the settings that the experiment gives it.
    pub intruder: &'a Intruder,
    /// Ticks a second.
    pub tick_rate: u32,
    /// In seconds.
    pub time_limit: f64,
}

/// What a built-in intruder is told of an episode besides. It may keep what lives for `'level`.
#[derive(Clone, Copy)]
pub(in crate::world) struct BotContext<'level, 'a> {
    pub stage: Stage<'a>,
    pub map: &'level NavMap,
    pub objectives: &'level Objectives,
    /// The player, with this episode's speeds.
    pub player: &'a Player,
    pub seed: u64,
}

type BotFactory = dyn Fn(&Stage, Random) -> Box<dyn Bot + Send> + Send + Sync;

/// A style that was registered under a name. Two are equal if their names are.
#[derive(Clone)]
pub struct CustomStyle {
    pub(super) name: String,
    pub(super) make: Arc<BotFactory>,
}

impl CustomStyle {
    pub(crate) fn new<B: Bot + Send + 'static>(
        name: &str,
        make: impl Fn(&Stage, Random) -> B + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), make: Arc::new(move |stage, random| Box::new(make(stage, random))) }
    }
}

impl PartialEq for CustomStyle {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for CustomStyle {}

impl fmt::Debug for CustomStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
