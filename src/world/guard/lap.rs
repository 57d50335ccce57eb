//! An undisturbed patrol, recorded tick by tick. Episodes play it back, and the expert reads it as a timetable.

use glam::Vec2;

use super::body::{Guard, GuardState};
use super::model::Model;
use super::patrol::Round;
use crate::brain::{Action, Role};
use crate::world::nav::{Bend, Leg, Navigator, Transit};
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
    pub(super) moments: Vec<Moment>,
    /// The rest of each moment. Most ticks need none of it, and kept apart it stays out of the cache.
    pub(super) details: Vec<Detail>,
    /// The routes that details point into.
    pub(super) bends: Vec<Bend>,
    /// The moment at which each stop is first reached.
    arrivals: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Moment {
    pub at: Vec2,
    pub facing: Vec2,
    /// Something else changed that others can tell: its state, its last stop, or a crossing of a link.
    pub eventful: bool,
}

#[derive(Debug)]
pub(super) struct Detail {
    pub state: GuardState,
    pub transit: Option<Transit>,
    pub leg: Option<Leg>,
    /// The part of `bends` that is still ahead.
    pub ahead: (u32, u32),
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
        let mut lap = Self { length: 0, moments: Vec::new(), details: Vec::new(), bends: Vec::new(), arrivals };
        while lap.length == 0 || (lap.length < longest && !(moves && is_home(&guard))) {
            if let (stop, 0) = guard.state.last_stop {
                lap.arrivals[stop] = lap.length;
            }
            lap.push(&mut guard, navigator)?;
            lap.length += 1;
        }
        let overrun = overrun.min(MAX_OVERRUN);
        lap.moments.reserve_exact(overrun);
        lap.details.reserve_exact(overrun);
        (0..overrun).try_for_each(|_| lap.push(&mut guard, navigator))?;
        Some(lap)
    }

    fn push(&mut self, guard: &mut Guard, navigator: &mut Navigator) -> Option<()> {
        let ahead = guard.body.ahead();
        if !self.bends.ends_with(ahead) {
            self.bends.extend(ahead);
        }
        let ahead = ((self.bends.len() - ahead.len()) as u32, self.bends.len() as u32);
        let Guard { state, ref body, .. } = *guard;
        let on_link = body.transit.is_some() || self.details.last().is_some_and(|last| last.transit.is_some());
        let eventful = on_link || state.intent.entered || state.last_stop.1 == 0;
        self.moments.push(Moment { at: body.at, facing: state.facing, eventful });
        self.details.push(Detail { state, transit: body.transit, leg: body.leg, ahead });
        tick_alone(guard, navigator)
    }

    /// Where the guard is and the way that it looks, any number of ticks into its lap.
    pub fn pose(&self, ticks: usize) -> (Vec2, Vec2) {
        let moment = &self.moments[ticks % self.length];
        (moment.at, moment.facing)
    }

    /// The moment of the lap that a guard is at, unless something has taken it off its timetable.
    #[inline]
    pub fn moment_of(&self, guard: &Guard) -> Option<usize> {
        let (stop, ticks_since) = guard.state.last_stop;
        let moment = self.arrivals[stop] + ticks_since as usize;
        let moment = if moment < self.length { moment } else { moment % self.length };
        let on_time = self.moments[moment].at.distance_squared(guard.body.at) <= ON_TIME * ON_TIME;
        (on_time && !guard.down && guard.role() == Role::Calm).then_some(moment)
    }
}

/// For a post whose brain goes round its states by itself: the guard as it begins such a cycle, and the cycle's ticks.
fn routine<'a>(mut guard: Guard<'a>, navigator: &mut Navigator) -> Option<(Guard<'a>, usize)> {
    let mut entries: Vec<(usize, usize)> = Vec::new();
    for tick in 0..guard.model.ticks(LONGEST_ROUTINE) as usize {
        tick_alone(&mut guard, navigator)?;
        let stays_put = guard.round.is_post() && matches!(guard.state.intent.action, Action::Sweep | Action::Stand);
        if guard.state.intent.entered {
            let state = guard.state.memory.state;
            if let Some((_, since)) = entries.iter().find(|(entered, _)| *entered == state) {
                return Some((guard, tick - since));
            }
            entries.push((state, tick));
        } else if guard.state.at_stop && stays_put && !guard.model.brain.is_timed(&guard.state.memory) {
            // A post's wait has no end, so nothing that its brain can test will ever change.
            return None;
        }
    }
    None
}

/// Plays one tick with nobody else about, unless the guard is chasing or about to move at random.
fn tick_alone(guard: &mut Guard, navigator: &mut Navigator) -> Option<()> {
    if matches!(guard.state.intent.action, Action::Wander | Action::Search) || guard.role() == Role::Chasing {
        return None;
    }
    if guard.begin_tick(navigator) {
        guard.act(navigator, None);
    }
    guard.perceive(navigator, None);
    Some(())
}
