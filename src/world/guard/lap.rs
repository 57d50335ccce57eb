//! An undisturbed patrol, recorded tick by tick. Episodes play it back, and players read it as a timetable.

use std::ops::Range;
use std::slice;

use glam::Vec2;

use super::body::{Guard, GuardState};
use super::model::GuardModel;
use super::patrol::PatrolRoute;
use super::tick::play_tick;
use crate::brain::{Action, Role};
use crate::world::nav::{Leg, LinkProgress, Navigator, PathPoint};
use crate::world::random::Random;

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
    /// Ticks in one lap, which need not be whole; at least one.
    pub(super) length: f32,
    /// The side that its guard turns to.
    pub(super) side: f32,
    /// Seconds a tick.
    tick: f32,
    /// A sample for each tick of one lap, and of some ticks beyond it.
    pub(super) samples: Vec<LapSample>,
    /// The rest of the guard's state at each sample. Most ticks do not need it, so it is kept apart to spare the cache.
    pub(super) details: Vec<LapDetail>,
    /// The routes that details point into.
    points: Vec<PathPoint>,
    /// The time at which each stop is reached, in ticks from the first sample.
    arrivals: Vec<f32>,
    /// The lap is one sweep of a post's gaze, and the only arrival is the sweep's beginning.
    is_sweep: bool,
    has_links: bool,
}

#[derive(Debug)]
pub(super) struct LapSample {
    pub at: Vec2,
    pub facing: Vec2,
    /// Something other than moving and turning happened in the tick that led to it.
    pub eventful: bool,
}

/// Where a guard is, and the unit vector that it looks along.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct LapPose {
    pub at: Vec2,
    pub facing: Vec2,
}

#[derive(Debug)]
pub(super) struct LapDetail {
    pub state: GuardState,
    pub link: Option<LinkProgress>,
    pub leg: Option<Leg>,
    /// The part of `points` that is still ahead.
    ahead: Range<u32>,
}

/// A guard with nobody else about.
struct LoneGuard<'a, 'map> {
    guard: Guard<'a>,
    spare: Guard<'a>,
    navigator: &'a mut Navigator<'map>,
    /// Whether its last tick was eventful.
    eventful: bool,
}

impl Lap {
    /// Records a lap and up to `overrun` ticks more. A guard that moves at random has none.
    pub fn record(
        model: &GuardModel,
        route: &PatrolRoute,
        side: f32,
        navigator: &mut Navigator,
        overrun: usize,
    ) -> Option<Self> {
        if route.wanders {
            return None;
        }
        let moves = model.senses.patrol_speed > 0.0 && !route.is_post();
        // Walking in from the last stop makes the lap begin as it will end.
        let guard = Guard::at_stop(model, route, if moves { route.stops.len() - 1 } else { 0 }, Random::new(0, 0));
        let guard = Guard { side, ..guard };
        let mut lone = LoneGuard { spare: guard.clone(), guard, navigator, eventful: false };
        let routine = if moves { None } else { lone.find_routine() };
        let mut lap = Self {
            length: routine.unwrap_or(model.sweep.len() as f32 / model.tick.steps as f32).max(1.0),
            side,
            tick: model.tick.seconds as f32,
            samples: Vec::new(),
            details: Vec::new(),
            points: Vec::new(),
            arrivals: vec![0.0; route.stops.len()],
            is_sweep: !moves && routine.is_none(),
            has_links: false,
        };
        if moves {
            lap.record_walk(&mut lone)?;
        } else {
            // A gaze that turns slowly needs one sweep to settle into its cycle.
            (0..if lap.is_sweep { lap.length as usize } else { 0 }).try_for_each(|_| lone.tick())?;
            lap.arrivals[0] = -lap.ticks_since_arrival(&lone.guard);
        }
        let rest = (lap.length as usize + 2 + overrun.min(MAX_OVERRUN)).saturating_sub(lap.samples.len());
        lap.samples.reserve_exact(rest);
        lap.details.reserve_exact(rest);
        (0..rest).try_for_each(|_| lap.push(&mut lone))?;
        Some(lap)
    }

    /// Records from one arrival at the first stop to the next.
    fn record_walk(&mut self, lone: &mut LoneGuard) -> Option<()> {
        let longest = (LONGEST_LAP / lone.guard.model.tick.seconds) as usize;
        for _ in 0..longest {
            lone.tick()?;
            if lone.guard.state.laps > 0 {
                break;
            }
        }
        let (laps, mut reached) = (lone.guard.state.laps, 0);
        loop {
            let (stop, now) = (lone.guard.state.last_stop, self.samples.len());
            let arrival = now as f32 - self.ticks_since_arrival(&lone.guard);
            let is_over = lone.guard.state.laps > laps || now == longest;
            // Several stops can be passed in a tick.
            let passed = if is_over { self.arrivals.len() } else { reached.max(stop + 1) };
            self.arrivals[reached..passed].fill(arrival);
            reached = passed;
            if is_over {
                self.length = if now == longest { now as f32 } else { (arrival - self.arrivals[0]).max(1.0) };
                return Some(());
            }
            self.push(lone)?;
        }
    }

    fn push(&mut self, lone: &mut LoneGuard) -> Option<()> {
        let Guard { state, ref body, .. } = lone.guard;
        if !self.points.ends_with(body.ahead()) {
            self.points.extend(body.ahead());
        }
        let ahead = (self.points.len() - body.ahead().len()) as u32..self.points.len() as u32;
        let eventful = lone.eventful || self.details.last().is_some_and(|last| last.state.on_link);
        self.has_links |= state.on_link;
        self.samples.push(LapSample { at: body.at, facing: state.facing, eventful });
        self.details.push(LapDetail { state, link: body.link, leg: body.leg, ahead });
        lone.tick()
    }

    fn ticks_since_arrival(&self, guard: &Guard) -> f32 {
        let sweeps = self.is_sweep && guard.state.intent.action == Action::Sweep;
        (if sweeps { guard.state.timer } else { guard.state.since_stop }) as f32 / guard.model.tick.steps as f32
    }

    /// The points of the guard's path that it has yet to reach.
    pub(super) fn ahead(&self, detail: &LapDetail) -> &[PathPoint] {
        &self.points[detail.ahead.start as usize..detail.ahead.end as usize]
    }

    /// Seconds that one lap takes.
    pub fn duration(&self) -> f32 {
        self.length * self.tick
    }

    /// Where the guard is and the way that it looks, any number of seconds into its lap.
    #[inline]
    pub fn pose(&self, seconds: f32) -> LapPose {
        let ticks = seconds / self.tick;
        let ticks = if (0.0..self.length).contains(&ticks) { ticks } else { self.wrapped(ticks) };
        let (index, share) = (ticks as i32 as usize, ticks - ticks as i32 as f32);
        let (from, to) = (&self.samples[index], &self.samples[index + 1]);
        LapPose { at: from.at.lerp(to.at, share), facing: from.facing.lerp(to.facing, share).normalize_or(to.facing) }
    }

    /// Whether the guard is on a link at some time between two.
    pub fn jumps(&self, from: f32, to: f32) -> bool {
        let (first, ticks) = (self.wrapped(from / self.tick) as usize, ((to - from) / self.tick) as usize + 2);
        self.has_links && self.details[first..].iter().take(ticks + 1).any(|detail| detail.state.on_link)
    }

    #[inline]
    fn wrapped(&self, ticks: f32) -> f32 {
        let within = ticks - (ticks / self.length) as i32 as f32 * self.length;
        (if within < 0.0 { within + self.length } else { within }).clamp(0.0, self.length)
    }

    /// The seconds that a guard is into its lap, unless something has taken it off its timetable.
    #[inline]
    pub fn time_of(&self, guard: &Guard) -> Option<f32> {
        let ticks = self.arrivals[guard.state.last_stop] + self.ticks_since_arrival(guard);
        if guard.is_played_back {
            return Some(ticks * self.tick);
        }
        let ticks = self.wrapped(ticks);
        let slack = ON_TIME.max(guard.model.senses.patrol_speed * self.tick);
        let on_time = self.samples[(ticks + 0.5) as usize].at.distance_squared(guard.body.at) <= slack * slack;
        (on_time && !guard.down && guard.role() == Role::Calm).then_some(ticks * self.tick)
    }
}

impl LoneGuard<'_, '_> {
    /// Plays one tick, unless the guard is chasing or has begun to move at random.
    fn tick(&mut self) -> Option<()> {
        let mut is_erratic = false;
        let act = |guards: &mut [Guard], navigator: &mut Navigator| {
            is_erratic |= matches!(guards[0].state.intent.action, Action::Wander | Action::Search);
            guards[0].act(navigator, None);
        };
        let played = play_tick(slice::from_mut(&mut self.guard), 0, &mut self.spare, self.navigator, None, None, act);
        self.eventful = played.eventful;
        (!is_erratic && played.events.chasing == 0).then_some(())
    }

    /// For a post whose brain goes round its states by itself, plays until such a cycle begins and gives its ticks.
    fn find_routine(&mut self) -> Option<f32> {
        let (model, start) = (self.guard.model, self.guard.clone());
        let mut entries: Vec<(usize, f32)> = Vec::new();
        for tick in 0..(LONGEST_ROUTINE / model.tick.seconds) as usize {
            if self.tick().is_none() {
                break;
            }
            let GuardState { memory, intent, at_stop, .. } = self.guard.state;
            let stays_put = self.guard.route.is_post() && matches!(intent.action, Action::Sweep | Action::Stand);
            let ticks_in_state = (memory.time_in_state / model.tick.seconds) as f32;
            if ticks_in_state < 0.999 {
                let entered = tick as f32 - ticks_in_state;
                if let Some((_, before)) = entries.iter().find(|(state, _)| *state == memory.state) {
                    return Some(entered - before);
                }
                entries.push((memory.state, entered));
            } else if at_stop && stays_put && !model.brain.is_timed(&memory) {
                // A post's wait has no end, so nothing that its brain can test will ever change.
                return None;
            }
        }
        self.guard = start;
        None
    }
}
