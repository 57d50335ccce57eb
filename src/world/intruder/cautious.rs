//! The player who sneaks, knowing only what it has seen.

use glam::Vec2;

use super::controls::{Bot, Controls, Pace};
use super::course::Course;
use super::detour::Detour;
use super::lookout::{Interest, Lookout, MEMORY, is_due};
use super::patience::Patience;
use super::planner::Planner;
use super::refuge::{Choice, Outlook, RESOLVE};
use super::threat::Threats;
use crate::world::level::Terrain;
use crate::world::nav::{Map, Place};

/// Seconds between decisions while sneaking.
const DECISION: f32 = 0.4;
/// Seconds for which it keeps a safe refuge without looking for a better one.
const REVIEW: f32 = 1.6;
/// The metres of progress that it would give up to avoid one second in plain view.
const FEAR: f32 = 25.0;
/// Caution is whole until it has stalled for the first of these seconds, and gone by the second.
const FADE: (f32, f32) = (9.0, 15.0);
/// Seconds between tries at finding a way round guards that are staying.
const DETOUR_PAUSE: f32 = 2.5;
/// A detour may cross this much danger, such as shadow at the far end of a cone.
const SLIGHT: f32 = 0.1;
/// Seconds for which it keeps running after a chase.
const PANIC: f32 = 1.5;
/// How many seconds ahead it judges its options while fleeing.
const FLIGHT_HORIZON: f32 = 1.2;

#[derive(Debug)]
pub(super) struct Cautious<'a> {
    pub course: Course<'a>,
    pub lookout: Lookout,
    pub patience: Patience,
    pub planner: Planner,
    threats: Threats<'a>,
    detour: Detour,
    next_detour: f32,
    /// The spot that it is making for or waiting at, when it is not on its course.
    refuge: Option<u32>,
    next_decision: f32,
    next_review: f32,
    running_until: f32,
}

impl Bot for Cautious<'_> {
    fn act(&mut self, controls: &mut Controls) {
        let glanced = self.observe(controls, |_| Interest::New);
        self.steer(controls, glanced);
    }
}

impl<'a> Cautious<'a> {
    pub fn new(map: &'a Map, course: Course<'a>, lookout: Lookout) -> Self {
        let (patience, threats) = (Patience::default(), Threats::new(map, lookout.guards()));
        Self {
            course,
            lookout,
            patience,
            planner: Planner::new(),
            threats,
            detour: Detour::new(),
            next_detour: 0.0,
            refuge: None,
            next_decision: 0.0,
            next_review: 0.0,
            running_until: -1.0,
        }
    }

    /// Looks round and takes stock if it is time to, and says whether it did.
    #[inline]
    pub fn observe(&mut self, controls: &Controls, interest: impl Fn(usize) -> Interest) -> bool {
        let glanced = self.lookout.glance(controls, interest);
        if glanced {
            self.take_stock(controls);
        }
        glanced
    }

    fn take_stock(&mut self, controls: &Controls) {
        if let Some(spot) = controls.navigator.spot(controls.position()) {
            self.patience.update(controls.now, controls.avatar.goal, self.course.field(controls).remaining(spot));
        }
        if self.lookout.is_hunted(controls.position()) {
            self.running_until = controls.now + PANIC;
        }
    }

    pub fn is_fleeing(&self, now: f32) -> bool {
        now < self.running_until
    }

    #[inline]
    pub fn steer(&mut self, controls: &mut Controls, glanced: bool) {
        let adrift = self.refuge.is_none() && controls.avatar.body.ahead().is_empty();
        if adrift || (glanced && (self.is_fleeing(controls.now) || is_due(controls.now, self.next_decision))) {
            self.next_decision = controls.now + DECISION;
            self.decide(controls);
        }
    }

    /// Whether any guard that passes `counts` threatens where it is, or the next few seconds of its course.
    #[inline]
    pub fn feels_threatened(&mut self, controls: &Controls, counts: impl Fn(usize) -> bool) -> bool {
        self.threats.list(self.lookout.known().filter(|known| counts(known.index)), controls);
        !self.threats.is_empty() && !self.is_safe_to_walk_on(controls)
    }

    fn is_safe_to_walk_on(&self, controls: &Controls) -> bool {
        let speed = controls.avatar.player.walk.speed as f32;
        let is_safe = |place, delay| self.threats.danger(place, delay) == 0.0;
        controls.place().is_some_and(|here| is_safe(here, 0.0) && is_safe(here, MEMORY))
            && self.course.all_ahead(controls, speed * MEMORY, |place, effort| is_safe(place, effort / speed))
    }

    #[inline(never)]
    fn decide(&mut self, controls: &mut Controls) {
        self.threats.list(self.lookout.known(), controls);
        let fleeing = self.is_fleeing(controls.now);
        if !fleeing && let Some(place) = self.way_round(controls) {
            self.refuge = None;
            controls.head_for(place);
            return controls.set_pace(self.quiet_pace(controls));
        }
        let caution = ((FADE.1 - self.patience.stalled()) / (FADE.1 - FADE.0)).clamp(0.0, 1.0);
        let player = &controls.avatar.player;
        let outlook = match fleeing {
            true => Outlook { pace: 1.0 / player.run.speed as f32, horizon: FLIGHT_HORIZON, fear: FEAR * caution },
            false => Outlook { pace: 1.0 / player.walk.speed as f32, horizon: MEMORY, fear: FEAR * caution * caution },
        };

        self.course.follow(controls);
        let progress = outlook.horizon / outlook.pace;
        let exposure = self.exposure(controls, progress, outlook.pace);
        let resolve = if self.refuge.is_none() { RESOLVE } else { 0.0 };
        let to_beat = outlook.fear * exposure - progress - resolve;
        let may_stay = !fleeing && caution == 1.0 && !is_due(controls.now, self.next_review);
        if exposure == 0.0 {
            self.refuge = None;
        } else if !(may_stay && to_beat > 0.0 && self.is_hidden(controls, outlook)) {
            self.refuge = self.best_refuge(controls, outlook, to_beat);
            self.next_review = controls.now + REVIEW;
        }
        match self.refuge {
            Some(spot) => controls.head_for(controls.navigator.map.spots.get(spot).at),
            None => self.course.follow_round(controls, self.lookout.in_sight()),
        }

        let dashing = caution < 0.5 && exposure > 0.0 && self.refuge.is_none();
        let pace = if fleeing || dashing { Pace::Run } else { self.quiet_pace(controls) };
        controls.set_pace(pace);
    }

    /// The next place on a detour, which it looks for when it is held up by a guard that is staying where it is.
    fn way_round(&mut self, controls: &Controls) -> Option<Vec2> {
        let is_watched = |place| self.threats.danger(place, 1.0) > SLIGHT;
        let held_up = self.refuge.is_some() && self.lookout.known().any(|known| known.settled_gaze().is_some());
        if held_up && is_due(controls.now, self.next_detour) {
            self.next_detour = controls.now + DETOUR_PAUSE;
            self.detour.plan(&mut self.planner, controls, self.course.field(controls), is_watched);
        }
        self.detour.next_place(controls, is_watched)
    }

    /// Seconds of danger along the next `reach` metres of the course.
    fn exposure(&self, controls: &Controls, reach: f32, pace: f32) -> f32 {
        let (mut exposure, mut done) = (0.0, 0.0);
        if !self.threats.is_empty() {
            self.course.all_ahead(controls, reach, |place, effort| {
                exposure += self.threats.danger(place, effort * pace) * (effort - std::mem::replace(&mut done, effort));
                true
            });
        }
        exposure * pace
    }

    /// Whether it has a refuge that it is at, or all but, and that will stay safe.
    fn is_hidden(&self, controls: &Controls, outlook: Outlook) -> bool {
        let spots = &controls.navigator.map.spots;
        self.refuge.map(|spot| spots.get(spot)).is_some_and(|refuge| {
            refuge.at.distance(controls.position()) <= spots.spacing()
                && [0.0, outlook.horizon].iter().all(|&delay| self.threats.danger(refuge, delay) == 0.0)
        })
    }

    fn best_refuge(&self, controls: &Controls, outlook: Outlook, to_beat: f32) -> Option<u32> {
        let (spots, field) = (&controls.navigator.map.spots, self.course.field(controls));
        let here = controls.navigator.spot(controls.position())?;
        Choice { spots, field, threats: &self.threats, outlook, here, kept: self.refuge }.best(to_beat)
    }

    /// Crouches where walking would be heard or shadow makes it worth it, but not when it must get out of view.
    fn quiet_pace(&self, controls: &Controls) -> Pace {
        let Some(here) = controls.place().filter(|_| !self.threats.is_empty()) else { return Pace::Walk };
        let noise = controls.avatar.player.walk.noise as f32;
        let audible = self.lookout.known().any(|known| {
            let earshot = controls.guards[known.index].model.hearing_radius * noise;
            earshot > 0.0 && known.at.distance_squared(here.at) < (earshot + 1.0) * (earshot + 1.0)
        });
        // A crouch is slower than a patrol, so it is no way to keep ahead of one.
        let audible = audible && self.threats.danger(here, 1.0) == 0.0;
        let in_shadow = here.terrain.light() < 1.0;
        let in_a_cone = || self.threats.danger(Place { terrain: Terrain::Floor, ..here }, 0.0) > 0.0;
        let crouch = if in_shadow != audible && in_a_cone() { in_shadow } else { audible };
        if crouch { Pace::Crouch } else { Pace::Walk }
    }
}
