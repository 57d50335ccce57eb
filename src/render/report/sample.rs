//! The episodes that were played for a report, from which its replays, maps and distributions are drawn.

use std::ops::Range;

use crate::brain::Profile;
use crate::store::run::FinishedRun;
use crate::store::trace::Replay;
use crate::tuning::Estimate;
use crate::world::{BakedLevel, Outcome};

/// An intruder stalls for as long as it stays within this many metres of one place.
pub const STALL_RADIUS: f32 = 4.0;

/// The same episodes, played by the starting profile and the tuned one.
pub struct ReportSample<'a> {
    pub run: &'a FinishedRun,
    /// With the tuned patrols, and the holdout levels last.
    pub levels: &'a [BakedLevel],
    /// Episodes for each level and intruder.
    pub each: u64,
    /// Before and after.
    pub sides: [ProfileSample<'a>; 2],
    pub skills: SkillCurves,
}

/// How one profile played.
pub struct ProfileSample<'a> {
    pub label: &'static str,
    pub profile: &'a Profile,
    /// The levels with its own patrols.
    pub baked: &'a [BakedLevel],
    /// In the order of the sample's levels.
    pub levels: Vec<LevelSample>,
}

/// How one profile played on one level.
pub struct LevelSample {
    /// By intruder, and then by number.
    pub episodes: Vec<SampledEpisode>,
    /// For each cell, whether undisturbed patrols see it. Of the sections of a level, only the first has these.
    pub watched: Vec<bool>,
}

/// One episode, with what only its frames show.
pub struct SampledEpisode {
    pub level: usize,
    pub intruder: usize,
    pub number: u64,
    pub outcome: Outcome,
    /// The ticks at which its first and its last chase began.
    pub chases_began: Option<[u32; 2]>,
    /// The ticks of its longest stall.
    pub stall: Range<u32>,
    /// Each block of the level's heat map that the intruder entered, once.
    pub path: Vec<usize>,
}

impl<'a> ReportSample<'a> {
    /// A side's episodes on the levels that were tuned for.
    pub fn tuned_for<'s>(&self, side: &'s ProfileSample) -> impl Iterator<Item = &'s SampledEpisode> + Clone + use<'s> {
        side.levels[..self.run.experiment.levels.len()].iter().flat_map(|level| &level.episodes)
    }

    /// One of the episodes, as any profile plays it with any patrols.
    pub fn replay(&self, episode: &SampledEpisode, profile: &'a Profile, levels: &'a [BakedLevel]) -> Replay<'a> {
        let experiment = &self.run.experiment;
        let (level, intruder) = (&levels[episode.level], &experiment.intruders[episode.intruder]);
        Replay { profile, ..Replay::of_eval(experiment, level, intruder, episode.number) }
    }
}

/// The catch rate of a sneaking intruder at each skill.
pub struct SkillCurves {
    /// Episodes behind each estimate, shared equally among the levels tuned for.
    pub each: u64,
    /// From skill 0 to 1.
    pub points: Vec<SkillPoint>,
}

pub struct SkillPoint {
    pub skill: f64,
    /// The style that stands for it, if any.
    pub name: Option<&'static str>,
    /// The catch rate before and after.
    pub caught: [Estimate; 2],
}
