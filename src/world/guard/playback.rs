//! Playing a recorded lap back for as long as its guard senses nothing, which gives the same result as simulating it.

use glam::Vec2;

use super::body::Guard;
use super::lap::{Detail, Lap, Moment};
use super::senses::{Eye, Target, senses_anything};
use crate::world::nav::Navigator;

/// A guard's place in its recording. While it has one, only what others can tell of the guard is kept up to date.
#[derive(Debug, Default)]
pub(in crate::world) struct Playback<'a> {
    lap: Option<&'a Lap>,
    /// The moments to come; empty once the guard is simulated.
    ahead: &'a [Moment],
}

impl<'a> Playback<'a> {
    /// Puts a guard at a moment of its lap.
    pub fn start(lap: &'a Lap, moment: usize, guard: &mut Guard) -> Self {
        let (at, Detail { state, transit, .. }) = (lap.moments[moment].at, &lap.details[moment]);
        (guard.body.at, guard.body.was_at, guard.body.transit, guard.state) = (at, at, *transit, *state);
        Self { lap: Some(lap), ahead: &lap.moments[moment + 1..] }
    }

    /// Plays one tick from the recording if nothing happens in it, and the square of the distance to the target is
    /// more than `reach_squared`. Most ticks are of this kind.
    #[inline(always)]
    pub(super) fn replay_afar(&mut self, guard: &mut Guard, target: Vec2, reach_squared: f32) -> bool {
        let is_quiet = |next: &Moment| !next.eventful && next.at.distance_squared(target) > reach_squared;
        let quiet = self.ahead.first().is_some_and(is_quiet);
        if quiet {
            self.step(guard);
        }
        quiet
    }

    /// Plays one tick from the recording, unless it has run out or the guard would sense something in it.
    #[inline]
    pub(super) fn replay(&mut self, guard: &mut Guard, navigator: &mut Navigator, target: &Target) -> bool {
        let [next, later @ ..] = self.ahead else { return false };
        let detail = if next.eventful { self.detail(later.len()) } else { None };
        let was_at = if detail.is_some_and(|detail| detail.transit.is_some()) { next.at } else { guard.body.at };
        let eye = Eye { at: next.at, facing: next.facing, radius: guard.model.detection_radius };
        if senses_anything(guard.model, navigator, was_at, eye, target) {
            return false;
        }
        self.step(guard);
        if let Some(detail) = detail {
            (guard.state, guard.body.transit, guard.body.was_at) = (detail.state, detail.transit, was_at);
        }
        true
    }

    #[inline(always)]
    fn step(&mut self, guard: &mut Guard) {
        if let [next, later @ ..] = self.ahead {
            (guard.body.was_at, guard.body.at, guard.state.facing, self.ahead) =
                (guard.body.at, next.at, next.facing, later);
            guard.state.last_stop.1 += 1;
        }
    }

    /// Leaves the recording for good, and gives the guard all that it needs to carry on.
    #[inline]
    pub(super) fn stop(&mut self, guard: &mut Guard) {
        if let Some((lap, now)) = self.lap.zip(self.detail(self.ahead.len())) {
            guard.body.follow(&lap.bends[now.ahead.0 as usize..now.ahead.1 as usize]);
            (guard.state, guard.body.leg) = (now.state, now.leg);
            *self = Self::default();
        }
    }

    /// The end of the route that a guard is following, whether or not it is played back.
    pub(super) fn destination(&self, guard: &Guard) -> Option<Vec2> {
        let (ahead, state) = match self.lap.zip(self.detail(self.ahead.len())) {
            Some((lap, now)) => (&lap.bends[now.ahead.0 as usize..now.ahead.1 as usize], &now.state),
            None => (guard.body.ahead(), &guard.state),
        };
        // A follower steers without a destination, and a guard that has changed its mind may still hold its old route.
        let is_bound = state.destination.is_some() || guard.body.at != guard.body.was_at;
        ahead.last().filter(|_| is_bound && !guard.down).map(|end| end.at)
    }

    /// The detail of the moment that has so many after it.
    fn detail(&self, after: usize) -> Option<&'a Detail> {
        self.lap.map(|lap| &lap.details[lap.details.len() - 1 - after])
    }
}
