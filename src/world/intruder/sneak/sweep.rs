//! What a guard covers during one interval of a look ahead, and a table of that for a whole lap.

use glam::Vec2;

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
}

#[derive(Debug)]
pub(super) struct SweepTable {
    sweeps: Vec<Sweep>,
    entries_per_second: f32,
}

impl SweepTable {
    /// `interval` is in seconds.
    pub fn new(lap: &Lap, half_cone: Vec2, interval: f32) -> Self {
        let count = (lap.duration() / RESOLUTION).round().clamp(1.0, MAX_ENTRIES);
        let entries_per_second = count / lap.duration();
        let sweep = |entry: usize| {
            let end = entry as f32 / entries_per_second;
            let [(was_at, was_facing), (_, middle), (at, facing)] =
                [1.0, 0.5, 0.0].map(|before| lap.pose(end - before * interval));
            let (halfway, length) = (was_facing + facing).normalize_and_length();
            let cos = (length / 2.0).min(1.0);
            // A guard that crosses a link does not pass through what lies between its ends.
            let was_at = if lap.jumps(end - interval, end) { at } else { was_at };
            let facing = if length > 0.1 { halfway } else { middle };
            Sweep::new([was_at, at], facing, half_cone, Vec2::new(cos, (1.0 - cos * cos).sqrt()))
        };
        Self { sweeps: (0..count as usize).map(sweep).collect(), entries_per_second }
    }

    /// The interval that ends so many seconds into the lap, which may be any number of laps on or back.
    #[inline]
    pub fn ending_at(&self, seconds: f32) -> &Sweep {
        let (entry, count) = ((seconds * self.entries_per_second + 0.5) as i32, self.sweeps.len() as i32);
        &self.sweeps[if (0..count).contains(&entry) { entry } else { entry.rem_euclid(count) } as usize]
    }
}
