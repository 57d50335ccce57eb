//! Where the player expects the guards to be: by their timetables if it knows them, and otherwise by dead reckoning.

use glam::Vec2;
use wide::f32x4;

use super::alarm::AlarmTable;
use super::danger::guard_bit;
use super::knowledge::{ConeKnowledge, LevelKnowledge};
use super::plan::Motion;
use super::sweep::{Sweep, SweepTable};
use super::threat::{LANES, Sweeps};
use crate::brain::Role;
use crate::world::guard::LapTime;
use crate::world::intruder::tracker::{GuardTracker, TrackedGuard};
use crate::world::nav::Ground;

/// The most stretches in a look ahead.
pub(super) const MOST_STRETCHES: usize = 64;
/// It flees from at most this many guards at once. Any others are expected to keep going as they are.
pub(super) const MOST_PURSUERS: usize = 2;
/// Its error in a patrol's timing grows to the full over this many seconds from when it last saw the guard.
const DRIFT: f32 = 4.0;
/// A guard whose patrol it does not know is expected to walk straight on for at most this many seconds.
const LONGEST_WALK: f32 = 6.0;
/// The chance that such a guard has turned to face the player grows by so much a second, up to a limit.
const TURN_CHANCE_RATE: f32 = 0.08;
const MOST_TURN_CHANCE: f32 = 0.25;
/// It keeps clear of such a guard by as far as that walks in so many seconds.
const GUESS_ERROR: f32 = 0.3;
/// A standing guard is expected to look at least this far to either side (as a cosine; about 18 degrees).
const LEAST_GLANCE: f32 = 0.95;
/// A wary guard is coming for it if it sensed it within this many seconds.
const FRESH: f32 = 0.5;

/// One cone of a guard that is expected to go its own way. Its other cones follow its main one.
#[derive(Debug)]
pub(super) struct ExpectedGuard<'a> {
    pub alarm: &'a AlarmTable,
    /// Its [`guard_bit`] if it keeps to a patrol, and otherwise all ones.
    pub mask: u64,
    /// How much it counts, from 1 down to 0 as it fades from memory.
    pub weight: f32,
    /// Seconds since it was last seen.
    age: f32,
    course: Course<'a>,
    /// A bit for each stretch whose sweeps have been worked out.
    worked_out: u64,
}

#[derive(Debug)]
enum Course<'a> {
    /// `error` is the seconds by which its timing is out, and `spread` what it knows that error to be as a rule.
    Patrol { sweeps: &'a SweepTable, time: f32, error: f32, spread: f32 },
    /// Straight on from where it was seen for `walks_for` seconds, and then standing.
    Straight { at: Vec2, velocity: Vec2, facing: Vec2, walks_for: f32, cos_glance: f32 },
}

/// A guard that is expected to make straight for the player.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pursuer<'a> {
    /// The main one first.
    pub cones: &'a [ConeKnowledge],
    pub at: Vec2,
    pub is_chasing: bool,
}

/// What the player has learnt of one guard's patrol.
#[derive(Debug, Clone, Copy)]
pub(super) struct PatrolMemory {
    /// Seconds for which it has still to watch the guard before it knows the patrol.
    pub to_watch: f32,
    /// In seconds.
    pub timing_error: f32,
    /// The guard has a patrol, and is keeping to it.
    pub is_kept: bool,
    /// Where the guard is in its patrol, if the player knows that and the guard is keeping to it.
    pub timetable: Option<LapTime>,
}

#[derive(Debug)]
pub(super) struct Forecast<'a> {
    pub expected: Vec<ExpectedGuard<'a>>,
    pub pursuers: Vec<Pursuer<'a>>,
    /// The fullest meter that it can see.
    pub awareness: f32,
    /// For each stretch of the look ahead and then each expected guard.
    sweeps: Vec<Sweeps>,
    cones: usize,
}

/// Where and when a forecast is made, and for how long.
pub(super) struct ForecastRequest {
    pub now: f32,
    pub here: Vec2,
    /// In seconds.
    pub horizon: f32,
    /// The player's top speed, in metres a second.
    pub speed: f32,
    /// Metres beyond a guard's senses within which the player still feels unsafe.
    pub margin: f32,
    /// The player's typical error in timing a patrol, in seconds.
    pub timing_error: f32,
}

impl<'a> Forecast<'a> {
    /// `cones` counts those of all the guards.
    pub fn new(cones: usize, stretches: usize) -> Self {
        Self {
            expected: Vec::with_capacity(cones),
            pursuers: Vec::with_capacity(MOST_PURSUERS),
            awareness: 0.0,
            sweeps: vec![Sweeps::default(); cones * stretches],
            cones,
        }
    }

    /// A guard, and what it covers in a stretch whose intervals are so many seconds long.
    #[inline(always)]
    pub fn sweeps(&mut self, index: usize, stretch: usize, interval: f32) -> (&ExpectedGuard<'a>, &Sweeps) {
        let (guard, sweeps) = (&mut self.expected[index], &mut self.sweeps[stretch * self.cones + index]);
        if guard.worked_out >> stretch & 1 == 0 {
            guard.worked_out |= 1 << stretch;
            *sweeps = guard.sweeps(stretch, interval);
        }
        (guard, sweeps)
    }

    pub fn renew(
        &mut self,
        ground: &Ground,
        knowledge: &'a LevelKnowledge,
        tracker: &GuardTracker,
        patrols: &[PatrolMemory],
        request: &ForecastRequest,
    ) {
        self.expected.clear();
        self.pursuers.clear();
        self.awareness = 0.0;
        for (index, (known, patrol)) in knowledge.guards.iter().zip(patrols).enumerate() {
            let (alarm, tracked) = (&known.main().alarm, tracker.known(index));
            let age = tracked.map_or(f32::MAX, |tracked| request.now - tracked.last_seen);
            if let Some(tracked) = tracked.filter(|_| age < FRESH) {
                self.awareness = self.awareness.max(tracked.guard.awareness);
            }
            let expect =
                |alarm, mask, weight, course| ExpectedGuard { alarm, mask, weight, age, course, worked_out: 0 };
            if let Some((LapTime { side, time }, sweeps)) = patrol.timetable.zip(known.main().sweeps.as_ref()) {
                let (lap, speed) = (usize::from(side < 0.0), alarm.senses.patrol_speed);
                let reach = alarm.loudest_up_to(Motion::Run).max(alarm.longest_cone).max(alarm.senses.near_radius);
                let within = reach + request.margin + (speed + request.speed) * request.horizon;
                if sweeps[lap].ending_at(time).at.distance_squared(request.here) >= within * within {
                    continue;
                }
                for (alarm, sweeps) in known.cones.iter().filter_map(|cone| Some((&cone.alarm, cone.sweeps.as_ref()?)))
                {
                    let (error, spread) = (patrol.timing_error, request.timing_error);
                    let course = Course::Patrol { sweeps: &sweeps[lap], time, error, spread };
                    self.expected.push(expect(alarm, guard_bit(index).into(), 1.0, course));
                }
            } else if let Some(TrackedGuard { guard, .. }) = tracked {
                let is_chasing = guard.role == Role::Chasing;
                let is_coming = is_chasing || guard.role == Role::Wary && guard.senses_intruder && age < FRESH;
                if is_coming && self.pursuers.len() < MOST_PURSUERS {
                    self.pursuers.push(Pursuer { cones: &known.cones, at: guard.at, is_chasing });
                    continue;
                }
                let (at, velocity, cos_glance) = (guard.at, guard.velocity, alarm.cos_half_sweep.min(LEAST_GLANCE));
                let walks_for = seconds_to_wall(ground, at, velocity);
                // The player knows where a patrol never goes, even before it has learnt the timing.
                let mask = if patrol.is_kept { guard_bit(index).into() } else { u64::MAX };
                let faded = age / tracker.memory;
                for ConeKnowledge { alarm, .. } in &known.cones {
                    let facing = alarm.turn.rotate(guard.facing);
                    let course = Course::Straight { at, velocity, facing, walks_for, cos_glance };
                    self.expected.push(expect(alarm, mask, 1.0 - faded * faded, course));
                }
            }
        }
    }
}

impl ExpectedGuard<'_> {
    #[inline(never)]
    fn sweeps(&self, stretch: usize, interval: f32) -> Sweeps {
        let times: [f32; LANES] = std::array::from_fn(|lane| (stretch * LANES + lane + 1) as f32 * interval);
        let unseen = f32x4::new(times) + self.age;
        let (turn_chance, seconds_out) = match self.course {
            Course::Patrol { spread, .. } => (f32x4::ZERO, (unseen * (1.0 / DRIFT)).fast_min(f32x4::ONE) * spread),
            Course::Straight { .. } => (
                (unseen * TURN_CHANCE_RATE).fast_min(f32x4::splat(MOST_TURN_CHANCE)),
                unseen.fast_min(f32x4::ONE) * GUESS_ERROR,
            ),
        };
        let position_error = seconds_out * self.alarm.senses.patrol_speed;
        let [first, second, third, fourth] = times;
        let sweeps = [
            self.sweep(first, interval),
            self.sweep(second, interval),
            self.sweep(third, interval),
            self.sweep(fourth, interval),
        ];
        Sweeps::new(sweeps, turn_chance, position_error)
    }

    /// What it covers in the `interval` that ends so many seconds from now.
    #[inline(always)]
    fn sweep(&self, seconds: f32, interval: f32) -> Sweep {
        let unseen = self.age + seconds;
        match self.course {
            Course::Patrol { sweeps, time, error, .. } => {
                *sweeps.ending_at(time + seconds + error * (unseen * (1.0 / DRIFT)).min(1.0))
            }
            Course::Straight { at, velocity, facing, walks_for, cos_glance } => {
                let ends = [unseen - interval, unseen].map(|seconds| at + velocity * seconds.min(walks_for));
                if unseen < walks_for {
                    return Sweep { was_at: ends[0], at: ends[1], facing, half_cone: self.alarm.half_cone, share: 1.0 };
                }
                // Within a second of standing it may have turned as far as it ever does.
                let cos = 1.0 - (1.0 - cos_glance) * (unseen - walks_for).min(1.0);
                Sweep::new(ends, facing, self.alarm.half_cone, Vec2::new(cos, (1.0 - cos * cos).max(0.0).sqrt()))
            }
        }
    }
}

/// Seconds until a guard that walks straight on meets a wall, found by bisection, up to [`LONGEST_WALK`].
fn seconds_to_wall(ground: &Ground, at: Vec2, velocity: Vec2) -> f32 {
    if velocity == Vec2::ZERO {
        return 0.0;
    }
    [2.0, 4.0, 8.0, 16.0, 32.0].iter().fold(0.0, |free, parts| {
        let further = free + LONGEST_WALK / parts;
        if ground.is_open(at, at + velocity * further) { further } else { free }
    })
}
