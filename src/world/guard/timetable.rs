//! Where a calm guard is in its patrol, as a player who has learnt it would know.

use super::body::Guard;
use super::lap::Lap;
use crate::brain::Role;

/// A follower within this many metres of its usual place behind its leader is keeping to the leader's timetable.
const IN_FORMATION: f32 = 2.5;

#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Timetable<'a> {
    pub lap: &'a Lap,
    /// Seconds into the lap.
    pub time: f32,
}

/// A [`Timetable`] that names its lap by the side that the guard turns to.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct LapTime {
    pub side: f32,
    pub time: f32,
}

impl<'a> Timetable<'a> {
    pub fn lap_time(&self) -> LapTime {
        LapTime { side: self.lap.side, time: self.time }
    }

    /// `None` for a guard that wanders, or that something has taken off its patrol.
    #[inline]
    pub fn of(guards: &[Guard<'a>], index: usize) -> Option<Self> {
        let guard = &guards[index];
        let leader = guard.leader.map_or(guard, |leader| &guards[leader]);
        let lap = leader.lap?;
        let time = lap.time_of(leader)?;
        if guard.leader.is_none() {
            return Some(Self { lap, time });
        }
        let time = time - guard.model.squad.spacing as f32 / leader.model.senses.patrol_speed.max(0.1);
        let keeps_up = lap.pose(time).at.distance_squared(guard.body.at) <= IN_FORMATION * IN_FORMATION;
        (keeps_up && !guard.down && guard.role() == Role::Calm).then_some(Self { lap, time })
    }
}
