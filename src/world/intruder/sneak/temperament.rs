//! One episode's player, drawn from a skill's parameters.

use super::forecast::PatrolMemory;
use super::knowledge::{GuardKnowledge, LevelKnowledge};
use crate::world::intruder::skill::Sneaking;
use crate::world::random::Random;

/// Each field is as in [`Sneaking`], after this episode's variation.
#[derive(Debug)]
pub(super) struct Temperament {
    pub caution: f32,
    pub patience: f32,
    pub margin: f32,
    pub restraint: f32,
    pub look_ahead: f32,
    pub options: f32,
    pub timing_error: f32,
}

impl Temperament {
    /// Also draws what it knows of each guard's patrol.
    pub fn draw(sneaking: &Sneaking, knowledge: &LevelKnowledge, stream: &mut Random) -> (Self, Vec<PatrolMemory>) {
        let timing_error = sneaking.timing_error as f32;
        let learn = |guard: &GuardKnowledge| {
            let (is_known, laps) = (stream.share() < sneaking.patrol_knowledge as f32, 0.5 + stream.share());
            let laps = if is_known { 0.0 } else { laps * sneaking.laps_to_learn as f32 };
            PatrolMemory {
                to_watch: guard.main().sweeps.as_ref().map_or(f32::INFINITY, |[sweeps, _]| laps * sweeps.duration()),
                timing_error: timing_error * (stream.signed() + stream.signed()),
                is_kept: false,
                timetable: None,
            }
        };
        let patrols: Vec<_> = knowledge.guards.iter().map(learn).collect();
        let unknown = patrols.iter().filter(|patrol| patrol.to_watch > 0.0).count() as f32;
        let mut varied =
            |value: f64, share: f32| value as f32 * libm::expf(share * sneaking.variation as f32 * stream.signed());
        let temperament = Self {
            caution: varied(sneaking.caution, 1.0),
            patience: varied(sneaking.patience, 1.0),
            margin: varied(sneaking.margin, 1.0),
            // It runs more freely the fewer guards there are that it cannot place.
            restraint: varied(sneaking.restraint, 1.0) * (unknown / patrols.len().max(1) as f32).sqrt(),
            look_ahead: varied(sneaking.look_ahead, 0.5),
            options: sneaking.options as f32,
            timing_error,
        };
        (temperament, patrols)
    }
}
