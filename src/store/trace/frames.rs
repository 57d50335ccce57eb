//! The frames of an episode, from which its page or picture is drawn.

use crate::text::trimmed;
use crate::world::{Ending, Frame, Level, Outcome, Point};

/// An episode that can be gone through frame by frame, whether it is simulated or was written down.
pub trait FrameSource: Sync {
    fn info(&self) -> EpisodeInfo<'_>;
    /// Shows `watch` every frame, from tick 0.
    fn run(&self, watch: impl FnMut(&Frame)) -> Finish;
}

/// What is known of an episode before its first frame.
pub struct EpisodeInfo<'a> {
    pub title: String,
    /// The version of the simulator that played it.
    pub sim_version: u32,
    pub level: &'a Level,
    pub tick_rate: u32,
    pub full_health: f64,
}

/// How an episode or an attempt ends.
#[derive(Debug, Clone)]
pub struct Finish {
    /// `None` if it was abandoned.
    pub ending: Option<Ending>,
    pub ticks: u32,
    pub noticed_at: Option<Point>,
    pub ended_at: Option<Point>,
    pub summary: String,
}

impl Finish {
    pub fn new(outcome: &Outcome, tick_rate: u32) -> Self {
        let Outcome { ending, ticks, noticed_at, ended_at, .. } = *outcome;
        Self { ending: Some(ending), ticks, noticed_at, ended_at, summary: summary(outcome, tick_rate) }
    }
}

/// How an episode ended, in a sentence.
pub fn summary(outcome: &Outcome, tick_rate: u32) -> String {
    // Targets on warnings are often finer than a tenth of a second.
    let warned = |ticks: f64| format!(" and {} s of warning", trimmed(ticks / f64::from(tick_rate), 2));
    let ending = match outcome.ending {
        Ending::Caught => "Caught after",
        Ending::Ghost => "A ghost run: finished in",
        Ending::Getaway => "A getaway: finished in",
        Ending::Timeout => "Out of time after",
    };
    let chased = duration(outcome.chase_ticks.iter().sum(), tick_rate);
    let chases = match outcome.chase_ticks.len() {
        0 => "no chase".to_owned(),
        1 => format!("a chase of {chased}"),
        count => format!("{count} chases of {chased} in all"),
    };
    // Traces of `sim_version` 2 have 0 for every catch with no chase, whatever their frames show.
    let is_known = |&ticks: &f64| ticks > 0.0 || !outcome.chase_ticks.is_empty();
    let warning = outcome.warning_ticks.filter(is_known).map(warned).unwrap_or_default();
    format!("{ending} {}, with {chases}{warning}.", duration(outcome.length_ticks, tick_rate))
}

pub fn duration(ticks: f64, tick_rate: u32) -> String {
    format!("{} s", trimmed(ticks / f64::from(tick_rate), 1))
}
