//! Carrying out what a brain intends.

use glam::Vec2;

use super::body::Guard;
use super::occupancy::Occupancy;
use super::patrol::place_near;
use crate::brain::{Action, MoveStatus};
use crate::world::level::Who;
use crate::world::nav::{Navigator, Traveller};

/// An investigating guard sets off once the place is within this angle (as a cosine; about 18 degrees).
const FACING_ENOUGH: f32 = 0.95;
/// A route to a moving target is kept until the target is this many metres from its end.
const RETARGET_DISTANCE: f32 = 0.5;
/// Metres that a guard walks beyond the edge of `arrive_radius`, to be surely inside it.
const ROUNDING: f32 = 0.002;
/// Seconds that a random search spends looking round at each place, and that an occupancy search keeps to one.
const SEARCH_PAUSE: f64 = 1.0;

impl Guard<'_> {
    /// Begins a tick. Returns whether it is free to act, rather than held on a link.
    pub(super) fn begin_tick(&mut self, navigator: &Navigator) -> bool {
        self.state.last_stop.1 += 1;
        self.body.rest();
        if self.body.is_crossing() {
            self.body.advance(&navigator.map.ground, 0.0, self.model.dt as f32);
        }
        self.body.transit.is_none()
    }

    /// `occupancy` is the shared map, with this guard's index.
    pub(super) fn act(&mut self, navigator: &mut Navigator, occupancy: Option<(&mut Occupancy, usize)>) {
        match self.state.intent.action {
            Action::Patrol => self.patrol(navigator, self.round.wanders),
            Action::Wander => self.patrol(navigator, true),
            Action::Stand => {}
            Action::Sweep => self.sweep(),
            Action::Investigate => self.investigate(navigator),
            Action::Chase => self.pursue(navigator, self.model.chase_stride),
            Action::Attack | Action::Watch | Action::CallOut => self.face_last_known(),
            Action::Search => match occupancy
                .filter(|(map, _)| self.model.spread.is_some() && map.has_belief() && !self.out_of_ideas)
            {
                Some((map, index)) => self.search_by_occupancy(navigator, map, index),
                None => self.search_at_random(navigator),
            },
        }
    }

    fn patrol(&mut self, navigator: &mut Navigator, wanders: bool) {
        let (round, model) = (self.round, self.model);
        // A guard on a network can change its mind only at a stop, and knows its way only between its own.
        let wanders = wanders && (round.wanders || !round.is_on_network());
        let restless = wanders && !round.is_on_network() && (1..=self.state.timer).contains(&model.wander_interval);
        let leaving = self.state.at_stop.then_some(self.state.stop);
        if self.state.stop_done || restless || self.state.status == MoveStatus::Failed {
            let count = round.stops.len();
            self.state.stop = if wanders { self.stream.index(count) } else { (self.state.stop + 1) % count };
            (self.state.stop_done, self.state.destination, self.state.timer) = (false, None, 0);
        }
        self.state.timer += 1;
        let stop = round.stops[self.state.stop];
        if self.state.destination.is_none() {
            let place = match wanders && !round.is_on_network() {
                true => place_near(navigator, &mut self.stream, stop.at, model.wander_radius),
                false => stop.at,
            };
            let via = leaving.and_then(|from| round.via(from, self.state.stop));
            self.set_off(navigator, model.patrol_stride, via, place);
        }
        // A post is taken up exactly, since half a metre can change what it sees for the rest of the episode.
        let to_post = round.is_post() && !wanders;
        let radius = if to_post { 0.0 } else { model.arrive_radius };
        self.walk(navigator, model.patrol_stride.min(self.stride_to_within(navigator, radius)), radius);
        match round.facing {
            Some(facing) if to_post && self.body.was_at == stop.at => self.turn(facing),
            _ => self.face_the_way(),
        }
        if self.state.status == MoveStatus::Arrived {
            // A post is not where its guard has wandered off to.
            (self.state.stop_done, self.state.at_stop) = (true, to_post || !round.is_post());
            self.state.last_stop = (self.state.stop, 0);
            if stop.wait == Some(0.0) {
                self.state.status = MoveStatus::UnderWay;
            }
        }
    }

    fn sweep(&mut self) {
        self.state.timer += 1;
        let rotation = self.model.sweep[self.state.timer as usize % self.model.sweep.len()];
        self.turn(rotation.rotate(self.state.gaze));
    }

    fn investigate(&mut self, navigator: &mut Navigator) {
        let towards = self.state.last_known.map_or(Vec2::ZERO, |place| place - self.body.at);
        if self.state.destination.is_none() && self.state.facing.dot(towards) < FACING_ENOUGH * towards.length() {
            self.turn(towards);
        } else {
            self.pursue(navigator, self.model.patrol_stride);
        }
    }

    /// Makes for the last known position, straight at it when the way is free.
    fn pursue(&mut self, navigator: &mut Navigator, stride: f32) {
        let Some(place) = self.state.last_known.filter(|_| stride > 0.0) else {
            self.face_last_known();
            self.state.status = MoveStatus::Failed;
            return;
        };
        let stale = self.state.destination.is_none_or(|end| {
            end != place && (self.body.ahead().len() <= 1 || end.distance(place) > RETARGET_DISTANCE)
        });
        if stale {
            self.set_off(navigator, stride, None, place);
        }
        self.walk(navigator, stride, self.model.arrive_radius);
        let straight_at_it = self.body.ahead().iter().all(|bend| bend.link.is_none());
        if self.percept.seen.is_some() && straight_at_it { self.face_last_known() } else { self.face_the_way() }
    }

    fn search_at_random(&mut self, navigator: &mut Navigator) {
        let stride = self.model.patrol_stride;
        let centre = *self.state.last_known.get_or_insert(self.body.at);
        if self.state.destination.is_none() {
            self.set_off(navigator, stride, None, centre);
        }
        if self.state.status == MoveStatus::UnderWay {
            self.walk(navigator, stride, self.model.arrive_radius);
            self.face_the_way();
            self.state.gaze = self.state.facing;
            return;
        }
        let pause = self.model.ticks(SEARCH_PAUSE);
        self.state.timer += 1;
        self.turn(self.state.gaze.perp() * if self.state.timer * 3 <= pause { 1.0 } else { -1.0 });
        if self.state.timer >= pause {
            self.state.timer = 0;
            let place = place_near(navigator, &mut self.stream, centre, self.model.search_radius);
            self.set_off(navigator, stride, None, place);
        }
    }

    fn search_by_occupancy(&mut self, navigator: &mut Navigator, occupancy: &mut Occupancy, index: usize) {
        self.state.timer += 1;
        let arrived = self.state.status == MoveStatus::Arrived;
        if arrived && let Some(spot) = self.state.destination.and_then(|place| navigator.spot(place)) {
            occupancy.rule_out(spot);
        }
        if arrived || self.state.destination.is_none() || self.state.timer >= self.model.ticks(SEARCH_PAUSE) {
            self.state.timer = 0;
            let (map, here) = (navigator.map, self.body.at);
            // The likeliest place may lie beyond a link that it cannot use, and then its own floor will have to do.
            self.out_of_ideas = ![true, false].into_iter().any(|anywhere| {
                let allowed = |place| anywhere || map.ground.is_same_floor(here, place);
                occupancy.claim_likeliest(&map.spots, index, &mut self.stream, allowed).is_some_and(|place| {
                    self.set_off(navigator, self.model.patrol_stride, None, place);
                    self.state.status != MoveStatus::Failed
                })
            });
            if self.out_of_ideas {
                self.state.destination = None;
                return self.search_at_random(navigator);
            }
        }
        self.walk(navigator, self.model.patrol_stride, self.model.arrive_radius);
        self.face_the_way();
    }

    /// With `via`, it keeps to the network's edges through those waypoints.
    pub(super) fn set_off(&mut self, navigator: &mut Navigator, stride: f32, via: Option<&[Vec2]>, place: Vec2) {
        let traveller =
            Traveller { party: Who::Guards, speed: stride / self.model.dt as f32, straight: via.is_some(), side: 1.0 };
        self.body.stop();
        self.state.at_stop = false;
        let found = via
            .into_iter()
            .flatten()
            .chain([&place])
            .try_for_each(|&next| self.body.go_on_to(navigator, traveller, next));
        self.state.destination = Some(place);
        self.state.status = found.map_or(MoveStatus::Failed, |()| MoveStatus::UnderWay);
    }

    /// The stride that brings it just within `radius` of the end of its last leg. With a whole one, where it waits would
    /// depend on the tick rate, and a few centimetres can decide between two routes to the next stop.
    fn stride_to_within(&self, navigator: &Navigator, radius: f32) -> f32 {
        let [end] = self.body.ahead() else { return f32::INFINITY };
        let left = (self.body.at.distance(end.at) - radius).max(0.0) + ROUNDING;
        left * navigator.map.ground.terrain(self.body.at).slowness()
    }

    fn walk(&mut self, navigator: &Navigator, stride: f32, arrive_radius: f32) {
        if self.state.status == MoveStatus::UnderWay {
            self.body.advance(&navigator.map.ground, stride, self.model.dt as f32);
            if self.body.has_arrived(arrive_radius) {
                self.state.status = MoveStatus::Arrived;
            }
        }
    }

    pub(super) fn face_the_way(&mut self) {
        self.turn(self.body.at - self.body.was_at);
    }

    fn face_last_known(&mut self) {
        if let Some(place) = self.in_view.or(self.state.last_known) {
            self.turn(place - self.body.at);
        }
    }

    pub(super) fn turn(&mut self, towards: Vec2) {
        self.state.facing = self.model.turned(self.state.facing, towards);
    }
}
