//! Playing a recorded lap back for as long as its guard senses nothing, which gives the same result as simulating it.

use glam::Vec2;

use super::body::Guard;
use super::lap::{Lap, LapDetail, LapSample};
use super::senses::{SensedIntruder, is_walled_off, senses_anything};
use super::vision::Eye;
use crate::world::nav::Navigator;

/// A guard's place in its recording. While it has one, only what others can tell of the guard is kept up to date.
#[derive(Debug, Default)]
pub(in crate::world) struct Playback<'a> {
    lap: Option<&'a Lap>,
    /// The samples to come; empty once the guard is simulated.
    ahead: &'a [LapSample],
}

impl<'a> Playback<'a> {
    /// Puts a guard at a share of its lap.
    pub fn start(lap: &'a Lap, share: f32, guard: &mut Guard<'a>) -> Self {
        (guard.lap, guard.is_played_back) = (Some(lap), true);
        let sample = (share * lap.length) as usize;
        let (at, LapDetail { state, link, .. }) = (lap.samples[sample].at, &lap.details[sample]);
        (guard.body.at, guard.body.was_at, guard.body.link, guard.state) = (at, at, *link, *state);
        Self { lap: Some(lap), ahead: &lap.samples[sample + 1..] }
    }

    /// Plays one tick from the recording if nothing happens in it, and the square of the distance to the target is
    /// more than `reach_squared`. Most ticks are of this kind.
    #[inline(always)]
    pub(super) fn replay_afar(&mut self, guard: &mut Guard, target: Vec2, reach_squared: f32) -> bool {
        let is_quiet = |next: &LapSample| !next.eventful && next.at.distance_squared(target) > reach_squared;
        let quiet = self.ahead.first().is_some_and(is_quiet);
        if quiet {
            self.step(guard);
        }
        quiet
    }

    /// Plays one tick from the recording, unless it has run out or the guard might sense something in it.
    #[inline]
    pub(super) fn replay(
        &mut self,
        guard: &mut Guard,
        navigator: &mut Navigator,
        target: &SensedIntruder,
        reach_squared: f32,
    ) -> bool {
        let [next, later @ ..] = self.ahead else { return false };
        if let Some(detail) = self.detail(later.len()).filter(|_| next.eventful) {
            // The recording does not say how the guard turned within such a tick, so only a wall can hide the target.
            let is_far = next.at.distance_squared(target.at) > reach_squared;
            let is_hidden = || is_walled_off(guard.model, &navigator.map.ground, [guard.body.at, next.at], target);
            let is_quiet = !detail.state.on_link && (is_far || is_hidden());
            if is_quiet {
                self.step(guard);
                (guard.state, guard.body.link) = (detail.state, detail.link);
            }
            return is_quiet;
        }
        let was = guard.eye();
        let is_quiet =
            !senses_anything(guard.model, navigator, was, Eye { at: next.at, facing: next.facing, ..was }, target);
        if is_quiet {
            self.step(guard);
        }
        is_quiet
    }

    #[inline(always)]
    fn step(&mut self, guard: &mut Guard) {
        if let [next, later @ ..] = self.ahead {
            (guard.body.was_at, guard.body.at, guard.state.facing, self.ahead) =
                (guard.body.at, next.at, next.facing, later);
            guard.state.since_stop += guard.model.tick.steps;
            guard.state.timer += guard.model.tick.steps;
        }
    }

    /// Leaves the recording, and gives the guard all that it needs to carry on. Returns the place in it a tick later.
    #[inline]
    pub(super) fn stop(&mut self, guard: &mut Guard) -> Option<Self> {
        if let Some((lap, now)) = self.lap.zip(self.detail(self.ahead.len())) {
            guard.body.follow(lap.ahead(now));
            (guard.state, guard.body.leg, guard.is_played_back) = (now.state, now.leg, false);
        }
        let Self { lap, ahead } = std::mem::take(self);
        ahead.split_first().map(|(_, ahead)| Self { lap, ahead })
    }

    /// The end of the route that a guard is following, whether or not it is played back.
    pub(super) fn destination(&self, guard: &Guard) -> Option<Vec2> {
        let (ahead, state) = match self.lap.zip(self.detail(self.ahead.len())) {
            Some((lap, now)) => (lap.ahead(now), &now.state),
            None => (guard.body.ahead(), &guard.state),
        };
        // A follower steers without a destination, and a guard that has changed its mind may still hold its old route.
        let is_bound = state.destination.is_some() || guard.body.at != guard.body.was_at;
        ahead.last().filter(|_| is_bound && !guard.down).map(|end| end.at)
    }

    /// The detail of the sample that has `after` more samples after it.
    fn detail(&self, after: usize) -> Option<&'a LapDetail> {
        self.lap.map(|lap| &lap.details[lap.details.len() - 1 - after])
    }
}
