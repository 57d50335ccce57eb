//! An undisturbed patrol, recorded tick by tick.
//!
//! Episodes start each guard at a random moment of its first lap, and play the recording back for as long as the guard
//! senses nothing, which gives the same result as simulating it. The expert reads it as a timetable.

use glam::Vec2;

use super::body::{Guard, GuardState};
use super::model::Model;
use super::patrol::Round;
use super::senses::{Eye, Target, senses_anything};
use crate::brain::{Action, Role};
use crate::world::nav::{Bend, Navigator, Transit};
use crate::world::random::Stream;

/// A lap is cut off after this many seconds, since a very slow guard would never finish one.
const LONGEST_LAP: f64 = 1200.0;
/// A post's routine is looked for during this many seconds.
const LONGEST_ROUTINE: f64 = 240.0;
/// At most this many ticks are recorded beyond the first lap.
const MAX_OVERRUN: usize = 1200;
/// A guard within this many metres of where the lap puts it is keeping to it.
const ON_TIME: f32 = 0.75;

#[derive(Debug)]
pub(in crate::world) struct Lap {
    /// Ticks in one lap; at least one.
    pub length: usize,
    /// One lap, and then some more.
    moments: Vec<Moment>,
    /// The routes that moments point into.
    bends: Vec<Bend>,
    /// The moment at which each stop is first reached.
    arrivals: Vec<usize>,
}

#[derive(Debug)]
struct Moment {
    at: Vec2,
    state: GuardState,
    transit: Option<Transit>,
    /// The part of `bends` that is still ahead.
    ahead: (u32, u32),
}

impl Lap {
    /// Records a lap and up to `overrun` ticks more. A guard that moves at random has none.
    pub fn record(model: &Model, round: &Round, navigator: &mut Navigator, overrun: usize) -> Option<Self> {
        if round.wanders {
            return None;
        }
        let moves = model.patrol_stride > 0.0 && !round.is_post();
        let is_home = |guard: &Guard| guard.state.last_stop == (0, 0);
        // Walking in from the last stop makes the lap begin as it will end.
        let mut guard = Guard::at_stop(model, round, if moves { round.stops.len() - 1 } else { 0 }, Stream::new(0, 0));
        let cycle = if moves { None } else { routine(guard.clone(), navigator) };
        let longest = match &cycle {
            Some((_, ticks)) => *ticks,
            None if moves => model.ticks(LONGEST_LAP) as usize,
            None => model.sweep.len(),
        };
        if let Some((settled, _)) = cycle {
            guard = settled;
        } else {
            for _ in 0..longest {
                tick_alone(&mut guard, navigator)?;
                if is_home(&guard) {
                    break;
                }
            }
        }
        let mut arrivals = vec![0; round.stops.len()];
        if !moves {
            // A routine can begin long after the guard took up its post.
            arrivals[0] = longest - guard.state.last_stop.1 as usize % longest;
        }
        let mut lap = Self { length: 0, moments: Vec::new(), bends: Vec::new(), arrivals };
        while lap.length == 0 || (lap.length < longest && !(moves && is_home(&guard))) {
            if let (stop, 0) = guard.state.last_stop {
                lap.arrivals[stop] = lap.length;
            }
            lap.push(&mut guard, navigator)?;
            lap.length += 1;
        }
        (0..overrun.min(MAX_OVERRUN)).try_for_each(|_| lap.push(&mut guard, navigator))?;
        Some(lap)
    }

    fn push(&mut self, guard: &mut Guard, navigator: &mut Navigator) -> Option<()> {
        let ahead = guard.body.ahead();
        if !self.bends.ends_with(ahead) {
            self.bends.extend(ahead);
        }
        let ahead = ((self.bends.len() - ahead.len()) as u32, self.bends.len() as u32);
        self.moments.push(Moment { at: guard.body.at, state: guard.state, transit: guard.body.transit, ahead });
        tick_alone(guard, navigator)
    }

    /// Where the guard is and the way that it looks, any number of ticks into its lap.
    pub fn pose(&self, ticks: usize) -> (Vec2, Vec2) {
        let moment = &self.moments[ticks % self.length];
        (moment.at, moment.state.facing)
    }

    /// The moment of the lap that a guard is at, unless something has taken it off its timetable.
    pub fn moment_of(&self, guard: &Guard) -> Option<usize> {
        let (stop, ticks_since) = guard.state.last_stop;
        let moment = (self.arrivals[stop] + ticks_since as usize) % self.length;
        let on_time = self.moments[moment].at.distance_squared(guard.body.at) <= ON_TIME * ON_TIME;
        (on_time && !guard.down && guard.role() == Role::Calm).then_some(moment)
    }
}

/// For a post whose brain goes round its states by itself: the guard as it begins such a cycle, and the cycle's ticks.
fn routine<'a>(mut guard: Guard<'a>, navigator: &mut Navigator) -> Option<(Guard<'a>, usize)> {
    let mut entries: Vec<(usize, usize)> = Vec::new();
    for tick in 0..guard.model.ticks(LONGEST_ROUTINE) as usize {
        tick_alone(&mut guard, navigator)?;
        if guard.state.intent.entered {
            let state = guard.state.memory.state;
            if let Some((_, since)) = entries.iter().find(|(entered, _)| *entered == state) {
                return Some((guard, tick - since));
            }
            entries.push((state, tick));
        }
    }
    None
}

/// Plays one tick with nobody else about, unless the guard is about to move at random.
fn tick_alone(guard: &mut Guard, navigator: &mut Navigator) -> Option<()> {
    if matches!(guard.state.intent.action, Action::Wander | Action::Search) {
        return None;
    }
    if guard.begin_tick(navigator) {
        guard.act(navigator, None);
    }
    guard.perceive(navigator, None);
    Some(())
}

/// A guard's place in its recording.
#[derive(Debug, Default)]
pub(in crate::world) struct Playback<'a> {
    /// The present moment and those after it; empty once the guard is simulated.
    moments: &'a [Moment],
    bends: &'a [Bend],
}

impl<'a> Playback<'a> {
    /// Puts a guard at a moment of its lap.
    pub fn start(lap: &'a Lap, moment: usize, guard: &mut Guard) -> Self {
        let Moment { at, state, transit, .. } = lap.moments[moment];
        (guard.body.at, guard.body.was_at, guard.body.transit, guard.state) = (at, at, transit, state);
        Self { moments: &lap.moments[moment..], bends: &lap.bends }
    }

    /// Plays one tick from the recording, unless the guard would sense something in it. Then it stops for good.
    #[inline]
    pub(super) fn replay(&mut self, guard: &mut Guard, navigator: &mut Navigator, target: &Target) -> bool {
        if let [now, next, ..] = self.moments {
            let was_at = if next.transit.is_some() { next.at } else { now.at };
            let eye = Eye { at: next.at, facing: next.state.facing, radius: guard.eye().radius };
            if !senses_anything(guard.model, navigator, was_at, eye, target) {
                (guard.body.was_at, guard.body.at, guard.body.transit) = (was_at, next.at, next.transit);
                guard.state = next.state;
                self.moments = &self.moments[1..];
                return true;
            }
        }
        self.stop(guard);
        false
    }

    /// Leaves the recording for good, and gives the guard the route that it was on.
    pub(super) fn stop(&mut self, guard: &mut Guard) {
        if let Some(now) = std::mem::take(&mut self.moments).first() {
            guard.body.follow(&self.bends[now.ahead.0 as usize..now.ahead.1 as usize]);
        }
    }
}
