//! What a guard covers during one interval of a look ahead, and a table of that for a whole lap.

use glam::Vec2;

use super::alarm::AlarmTable;
use crate::world::guard::Lap;

/// Seconds between a table's entries, unless it would then have more than [`MAX_ENTRIES`].
const RESOLUTION: f32 = 0.05;
const MAX_ENTRIES: f32 = 4096.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Sweep {
    /// Where the guard begins and ends the interval.
    pub was_at: Vec2,
    pub at: Vec2,
    /// The middle of all that its cone passes over.
    pub facing: Vec2,
    /// Half the angle of that, as a rotation.
    pub half_cone: Vec2,
    /// The share of the interval for which a place within that angle is in the cone.
    pub share: f32,
}

impl Sweep {
    /// `half_cone` and `half_turn` are rotations of at most half a circle.
    #[inline]
    pub fn new([was_at, at]: [Vec2; 2], facing: Vec2, half_cone: Vec2, half_turn: Vec2) -> Self {
        let widened = half_cone.rotate(half_turn);
        // The chord of an angle stands for the angle.
        let [cone, turn] = [half_cone, half_turn].map(|rotation| (2.0 - 2.0 * rotation.x).max(0.0).sqrt());
        let share = (cone + 0.1) / (cone + 0.1 + turn / 2.0);
        Self { was_at, at, facing, half_cone: if widened.y < 0.0 { Vec2::NEG_X } else { widened }, share }
    }

    /// The `interval` that ends at a time of a lap, both in seconds.
    pub fn of_lap(lap: &Lap, cone: &AlarmTable, end: f32, interval: f32) -> Self {
        let [was, now] = [end - interval, end].map(|time| lap.pose(time));
        let (halfway, length) = (was.facing + now.facing).normalize_and_length();
        let cos = (length / 2.0).min(1.0);
        // A guard that crosses a link does not pass through what lies between its ends.
        let was_at = if was.at != now.at && lap.jumps(end - interval, end) { now.at } else { was.at };
        let facing = if length > 0.1 { halfway } else { lap.pose(end - interval / 2.0).facing };
        Self::new([was_at, now.at], cone.turn.rotate(facing), cone.half_cone, Vec2::new(cos, (1.0 - cos * cos).sqrt()))
    }

    /// About how many metres an offset from the guard is outside its angle; 0 or less inside.
    #[inline]
    pub fn outside(&self, offset: Vec2) -> f32 {
        let (ahead, aside) = (self.facing.dot(offset), self.facing.perp_dot(offset).abs());
        let (across, along) =
            (self.half_cone.perp_dot(Vec2::new(ahead, aside)), self.half_cone.dot(Vec2::new(ahead, aside)));
        // Behind the end of the edge, the nearest part of it is the guard itself.
        if (across > 0.0) & (along < 0.0) { across.max(-along) } else { across }
    }
}

#[derive(Debug)]
pub(super) struct SweepTable {
    /// The last is the first again.
    sweeps: Vec<Sweep>,
    laps_per_second: f32,
}

impl SweepTable {
    /// `interval` is in seconds.
    pub fn new(lap: &Lap, cone: &AlarmTable, interval: f32) -> Self {
        let count = (lap.duration() / RESOLUTION).round().clamp(1.0, MAX_ENTRIES);
        let entries_per_second = count / lap.duration();
        let sweep = |entry: usize| Sweep::of_lap(lap, cone, entry as f32 / entries_per_second, interval);
        Self { sweeps: (0..=count as usize).map(sweep).collect(), laps_per_second: 1.0 / lap.duration() }
    }

    /// Seconds that the lap takes.
    pub fn duration(&self) -> f32 {
        1.0 / self.laps_per_second
    }

    /// The interval that ends so many seconds into the lap, which may be any number of laps on or back.
    #[inline]
    pub fn ending_at(&self, seconds: f32) -> &Sweep {
        // Whole laps are added so that the rounding is downwards, even for a time before the lap began.
        let laps = seconds * self.laps_per_second + 256.0;
        let entry = (laps - laps as i32 as f32) * (self.sweeps.len() - 1) as f32 + 0.5;
        &self.sweeps[(entry as i32 as usize).min(self.sweeps.len() - 1)]
    }
}
