//! Carrying out what a brain intends.

use glam::Vec2;

use super::body::Guard;
use super::occupancy::Occupancy;
use super::patrol::place_near;
use crate::brain::{Action, MoveStatus, Role};
use crate::world::level::Who;
use crate::world::nav::{Ground, Navigator, Traveller};

/// An investigating guard sets off once the place is within this angle (as a cosine; about 18 degrees).
const FACING_ENOUGH: f32 = 0.95;
/// A route to a moving target is kept until the target is this many metres from its end.
const RETARGET_DISTANCE: f32 = 0.5;
/// Metres that a guard walks beyond the edge of `arrive_radius`, to be surely inside it.
const ROUNDING: f32 = 0.002;
/// Seconds that a random search spends looking round at each place, and that an occupancy search keeps to one.
const SEARCH_PAUSE: f64 = 1.0;

impl Guard<'_> {
    /// Begins a span of time. Returns whether it is free to act, which it is not while on a link.
    pub(super) fn begin_span(&mut self, ground: &Ground) -> bool {
        self.state.since_stop += self.span.steps;
        self.body.rest();
        if self.body.is_crossing() {
            self.body.advance(ground, 0.0, self.span.seconds as f32);
        }
        self.body.link.is_none()
    }

    /// `occupancy` is the shared map, with this guard's index.
    pub(super) fn act(&mut self, navigator: &mut Navigator, occupancy: Option<(&mut Occupancy, usize)>) {
        match self.state.intent.action {
            Action::Patrol => self.patrol(navigator, self.route.wanders),
            Action::Wander => self.patrol(navigator, true),
            Action::Stand => self.stand(),
            Action::Sweep => self.sweep(),
            Action::Investigate => self.investigate(navigator),
            Action::Chase => self.pursue(navigator, self.model.senses.chase_speed),
            Action::Attack | Action::Watch | Action::CallOut => self.face_last_known(),
            Action::Search => match occupancy
                .filter(|(map, _)| self.model.spread.is_some() && map.has_belief() && !self.searches_at_random)
            {
                Some((map, index)) => self.search_by_occupancy(navigator, map, index),
                None => self.search_at_random(navigator),
            },
        }
    }

    fn patrol(&mut self, navigator: &mut Navigator, wanders: bool) {
        let route = self.route;
        // A guard on a network can change its mind only at a stop, and knows its way only between its own.
        let wanders = wanders && (route.wanders || !route.is_on_network());
        // A guard stands exactly on its post, since half a metre can change what it sees for the rest of the episode.
        let to_post = route.is_post() && !wanders;
        let radius = if to_post { 0.0 } else { self.model.arrive_radius };
        let mut stride = self.span.stride(self.model.senses.patrol_speed);
        for _ in 0..=route.stops.len() {
            self.choose_stop(navigator, wanders);
            // It ends the span either exactly at its stopping place or clearly short of it, so rounding never decides.
            let to_stop = self.stride_to_within(navigator, radius);
            let walked =
                if stride >= to_stop { to_stop } else { stride.min((to_stop - 2.0 * ROUNDING).max(stride / 2.0)) };
            self.walk(navigator, walked, radius);
            if self.state.status != MoveStatus::Arrived {
                break;
            }
            // A guard that has wandered away from its post does not count as being at it.
            let state = &mut self.state;
            (state.stop_done, state.at_stop) = (true, to_post || !route.is_post());
            (state.last_stop, state.since_stop) = (state.stop, 0);
            state.laps += u32::from(state.stop == 0);
            if route.stops[state.stop].wait != Some(0.0) {
                break;
            }
            // What is left of the stride is walked on from a stop that has no wait.
            (state.status, stride) = (MoveStatus::UnderWay, stride - walked);
        }
        self.state.timer += self.span.steps;
        match route.stops[0].facing {
            Some(facing) if to_post && self.body.was_at == route.stops[0].at => self.turn(facing),
            _ => self.face_the_way(),
        }
    }

    /// Moves on to the next stop if it is done with this one, and sets off for its stop if it has not yet.
    fn choose_stop(&mut self, navigator: &mut Navigator, wanders: bool) {
        let (route, model) = (self.route, self.model);
        let roams = wanders && !route.is_on_network();
        let restless = roams && (1..=self.state.timer).contains(&model.wander_interval);
        let leaving = self.state.at_stop.then_some(self.state.stop);
        if self.state.stop_done || restless || self.state.status == MoveStatus::Failed {
            let count = route.stops.len();
            self.state.stop = if wanders { self.stream.index(count) } else { (self.state.stop + 1) % count };
            // Steps played beyond the interval count towards the next one.
            let overdue = if restless { self.state.timer - model.wander_interval } else { 0 };
            (self.state.stop_done, self.state.destination, self.state.timer) = (false, None, overdue);
        }
        if self.state.destination.is_none() {
            let stop = route.stops[self.state.stop].at;
            let place =
                if roams { place_near(navigator, &mut self.stream, stop, model.senses.wander_radius) } else { stop };
            let via = leaving.and_then(|from| route.via(from, self.state.stop));
            self.set_off(navigator, model.senses.patrol_speed, via, place);
        }
    }

    /// A calm guard turns to the facing of the stop that it waits at.
    fn stand(&mut self) {
        let is_waiting = self.state.at_stop && self.role() == Role::Calm && !self.route.is_post();
        if let Some(facing) = self.route.stops[self.state.stop].facing.filter(|_| is_waiting) {
            self.turn(facing);
        }
    }

    fn sweep(&mut self) {
        self.state.timer += self.span.steps;
        let rotation = self.model.sweep[self.state.timer as usize % self.model.sweep.len()];
        self.turn(rotation.with_y(rotation.y * self.side).rotate(self.state.gaze));
    }

    fn investigate(&mut self, navigator: &mut Navigator) {
        let (place, speed) = (self.state.last_known.unwrap_or(self.body.at), self.model.senses.patrol_speed);
        let towards = place - self.body.at;
        let is_facing = |facing: Vec2| facing.dot(towards) >= FACING_ENOUGH * towards.length();
        if self.state.destination.is_some() || is_facing(self.state.facing) {
            return self.pursue(navigator, speed);
        }
        self.turn(towards);
        // Choosing its route now marks the tick as eventful, so that it starts to walk at the right step.
        if is_facing(self.state.facing) && speed > 0.0 {
            self.approach(navigator, speed, place);
        }
    }

    /// Makes for the last known position, straight at it when the way is free.
    fn pursue(&mut self, navigator: &mut Navigator, speed: f32) {
        let Some(place) = self.state.last_known.filter(|_| speed > 0.0) else {
            self.face_last_known();
            self.state.status = MoveStatus::Failed;
            return;
        };
        let stale = self.state.destination.is_none_or(|end| {
            end != place && (self.body.ahead().len() <= 1 || end.distance(place) > RETARGET_DISTANCE)
        });
        if stale {
            self.approach(navigator, speed, place);
        }
        self.walk(navigator, self.span.stride(speed), self.model.arrive_radius);
        let straight_at_it = self.body.ahead().iter().all(|point| point.link.is_none());
        let is_cut_off = self.state.status == MoveStatus::Failed;
        if self.percept.seen.is_some() && straight_at_it || is_cut_off {
            self.face_last_known();
        } else {
            self.face_the_way();
        }
    }

    fn search_at_random(&mut self, navigator: &mut Navigator) {
        let speed = self.model.senses.patrol_speed;
        let centre = *self.state.last_known.get_or_insert(self.body.at);
        if self.state.destination.is_none() {
            self.approach(navigator, speed, centre);
        }
        if self.state.status == MoveStatus::UnderWay {
            self.walk(navigator, self.span.stride(speed), self.model.arrive_radius);
            self.face_the_way();
            self.state.gaze = self.state.facing;
            return;
        }
        // It looks to its own side for a third of the pause, and then to the other.
        let pause = self.model.steps(SEARCH_PAUSE);
        for _ in 0..self.span.steps {
            self.state.timer += 1;
            let side = if self.state.timer * 3 <= pause { self.side } else { -self.side };
            self.state.facing = self.model.step.turned(self.state.facing, self.state.gaze.perp() * side, side);
        }
        if self.state.timer >= pause {
            self.state.timer = 0;
            let place = place_near(navigator, &mut self.stream, centre, self.model.search_radius);
            self.approach(navigator, speed, place);
        }
    }

    fn search_by_occupancy(&mut self, navigator: &mut Navigator, occupancy: &mut Occupancy, index: usize) {
        self.state.timer += self.span.steps;
        let arrived = self.state.status == MoveStatus::Arrived;
        if arrived && let Some(spot) = self.state.destination.and_then(|place| navigator.spot(place)) {
            occupancy.rule_out(spot);
        }
        if arrived || self.state.destination.is_none() || self.state.timer >= self.model.steps(SEARCH_PAUSE) {
            self.state.timer = 0;
            let (map, here) = (navigator.map, self.body.at);
            // The likeliest place may lie beyond a link that it cannot use, and then its own floor will have to do.
            self.searches_at_random = ![true, false].into_iter().any(|anywhere| {
                let allowed = |place| anywhere || map.ground.is_connected(here, place);
                occupancy.claim_likeliest(map.spots(), index, &mut self.stream, allowed).is_some_and(|place| {
                    self.set_off(navigator, self.model.senses.patrol_speed, None, place);
                    self.state.status != MoveStatus::Failed
                })
            });
            if self.searches_at_random {
                self.state.destination = None;
                return self.search_at_random(navigator);
            }
        }
        self.walk(navigator, self.span.stride(self.model.senses.patrol_speed), self.model.arrive_radius);
        self.face_the_way();
    }

    /// Sets off for a place, or if there is no way there for the nearest one that it can reach.
    fn approach(&mut self, navigator: &mut Navigator, speed: f32, place: Vec2) {
        self.set_off(navigator, speed, None, place);
        if self.state.status == MoveStatus::Failed {
            let nearest = navigator.nearest_reachable(Who::Guards, self.body.at, place);
            self.set_off(navigator, speed, None, nearest);
            (self.state.destination, self.falls_short) = (Some(place), true);
        }
    }

    /// With `via`, it keeps to the network's edges through those waypoints.
    pub(super) fn set_off(&mut self, navigator: &mut Navigator, speed: f32, via: Option<&[Vec2]>, place: Vec2) {
        let traveller = Traveller { party: Who::Guards, speed, side: self.side, straight: via.is_some() };
        self.body.stop();
        (self.state.at_stop, self.falls_short) = (false, false);
        let go_on = |&next: &Vec2| self.body.go_on_to(navigator, traveller, next);
        let found = via.into_iter().flatten().chain([&place]).try_for_each(go_on);
        self.state.destination = Some(place);
        self.state.status = found.map_or(MoveStatus::Failed, |()| MoveStatus::UnderWay);
    }

    /// The stride that brings it just within `radius` of the end of its last leg. After a whole stride, where it waits
    /// would depend on the tick rate, and a few centimetres can decide between two routes to the next stop.
    fn stride_to_within(&self, navigator: &Navigator, radius: f32) -> f32 {
        let [end] = self.body.ahead() else { return f32::INFINITY };
        let left = (self.body.at.distance(end.at) - radius).max(0.0) + ROUNDING;
        left * navigator.map.ground.terrain(self.body.at).slowness()
    }

    fn walk(&mut self, navigator: &Navigator, stride: f32, arrive_radius: f32) {
        if self.state.status == MoveStatus::UnderWay {
            self.body.advance(&navigator.map.ground, stride, self.span.seconds as f32);
            if self.body.has_arrived(if self.falls_short { 0.0 } else { arrive_radius }) {
                self.state.status = if self.falls_short { MoveStatus::Failed } else { MoveStatus::Arrived };
            }
        }
    }

    pub(super) fn face_the_way(&mut self) {
        self.turn(self.body.heading());
    }

    fn face_last_known(&mut self) {
        if let Some(place) = self.in_view.or(self.state.last_known) {
            self.turn(place - self.body.at);
        }
    }

    pub(super) fn turn(&mut self, towards: Vec2) {
        self.state.facing = self.span.turned(self.state.facing, towards, self.side);
    }
}
