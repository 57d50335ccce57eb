//! One lap of an undisturbed patrol, recorded tick by tick.
//!
//! Episodes start each guard at a random moment of it, and the expert reads it as a timetable.

use glam::Vec2;

use super::body::{Guard, GuardState};
use super::model::Model;
use super::patrol::Round;
use crate::brain::Role;
use crate::world::nav::Navigator;
use crate::world::random::Stream;

/// A lap is cut off after this many seconds, since a guard that cannot move never finishes one.
const LONGEST_LAP: f64 = 1200.0;
/// A guard within this many metres of where the lap puts it is keeping to it.
const ON_TIME: f32 = 0.75;

#[derive(Debug)]
pub(in crate::world) struct Lap {
    /// Never empty.
    pub moments: Vec<(Vec2, GuardState)>,
    /// The moment at which each stop is reached.
    arrivals: Vec<usize>,
}

impl Lap {
    /// `None` for a wanderer, which never repeats itself.
    pub fn record(model: &Model, round: &Round, navigator: &mut Navigator) -> Option<Self> {
        if round.wanders {
            return None;
        }
        let longest = if model.patrol_stride > 0.0 { model.ticks(LONGEST_LAP) as usize } else { 1 };
        let is_home = |guard: &Guard| guard.state.last_stop == (0, 0);
        // Walking in from the last stop makes the lap begin as it will end.
        let first_stop = if model.patrol_stride > 0.0 { round.stops.len() - 1 } else { 0 };
        let mut guard = Guard::at_stop(model, round, first_stop, Stream::new(0, 0));
        for _ in 0..longest {
            guard.tick(navigator, None);
            if is_home(&guard) {
                break;
            }
        }
        let mut lap = Self { moments: Vec::new(), arrivals: vec![0; round.stops.len()] };
        loop {
            if let (stop, 0) = guard.state.last_stop {
                lap.arrivals[stop] = lap.moments.len();
            }
            lap.moments.push((guard.body.at, guard.state));
            guard.tick(navigator, None);
            let done = match round.is_post() {
                true => lap.moments.len() >= model.sweep.len(),
                false => is_home(&guard) || lap.moments.len() >= longest,
            };
            if done {
                return Some(lap);
            }
        }
    }

    /// The moment of the lap that a guard is at, unless something has taken it off its timetable.
    pub fn moment_of(&self, guard: &Guard) -> Option<usize> {
        let (stop, ticks_since) = guard.state.last_stop;
        let moment = (self.arrivals[stop] + ticks_since as usize) % self.moments.len();
        let on_time = self.moments[moment].0.distance_squared(guard.body.at) <= ON_TIME * ON_TIME;
        (on_time && guard.role() == Role::Calm).then_some(moment)
    }
}
