//! A guard in play: the body that carries out what its brain intends.

use glam::Vec2;

use super::model::Model;
use super::patrol::{Round, place_near};
use super::senses::{Eye, Target, sense};
use crate::brain::{Action, Intent, Memory, MoveStatus, Percept, Role};
use crate::world::nav::{Navigator, Walker};
use crate::world::random::Stream;

/// An investigating guard sets off once the place is within this angle (as a cosine; about 18 degrees).
const FACING_ENOUGH: f32 = 0.95;
/// A route to a moving target is kept until the target is this many metres from its end.
const RETARGET_DISTANCE: f32 = 0.5;
/// Seconds that a searching guard spends looking round at each place.
const SEARCH_PAUSE: f64 = 1.0;

#[derive(Debug, Clone)]
pub(in crate::world) struct Guard<'a> {
    pub model: &'a Model,
    pub round: &'a Round,
    pub body: Walker,
    pub state: GuardState,
    /// What it sensed in the last tick.
    pub percept: Percept,
    stream: Stream,
}

/// What an undisturbed guard needs, beside its position, to carry on from a moment of its patrol.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct GuardState {
    pub facing: Vec2,
    pub memory: Memory,
    pub intent: Intent,
    /// The stop that it is making for, or is at.
    pub stop: usize,
    /// The last stop that it reached, and the ticks since.
    pub last_stop: (usize, u32),
    /// Where it is going; `None` until the action has picked a place.
    destination: Option<Vec2>,
    status: MoveStatus,
    at_stop: bool,
    last_known: Option<Vec2>,
    /// The middle of its sweep.
    gaze: Vec2,
    /// Ticks spent sweeping or looking round.
    looked: u32,
}

impl<'a> Guard<'a> {
    /// A calm guard that has just reached one of its stops.
    pub fn at_stop(model: &'a Model, round: &'a Round, stop: usize, stream: Stream) -> Self {
        let at = round.stops[stop].at;
        let onward = round.stops[(stop + 1) % round.stops.len()].at - at;
        let facing = round.facing.unwrap_or(onward.normalize_or(Vec2::X));
        let memory = Memory::default();
        let state = GuardState {
            facing,
            memory,
            intent: model.brain.intent(&memory),
            stop,
            last_stop: (stop, 0),
            destination: None,
            status: MoveStatus::UnderWay,
            at_stop: false,
            last_known: None,
            gaze: facing,
            looked: 0,
        };
        Self { model, round, body: Walker::new(at), state, percept: Percept::default(), stream }
    }

    /// A wanderer somewhere in its range, about to set off.
    pub fn wandering(model: &'a Model, round: &'a Round, navigator: &mut Navigator, mut stream: Stream) -> Self {
        let mut guard = Self::at_stop(model, round, stream.index(round.stops.len()), stream);
        guard.body = Walker::new(place_near(navigator, &mut guard.stream, guard.body.at, model.wander_radius));
        guard.state.facing = guard.stream.in_disc().normalize_or(Vec2::X);
        guard.state.at_stop = true;
        guard
    }

    pub fn role(&self) -> Role {
        self.state.intent.role
    }

    pub fn eye(&self) -> Eye {
        let chasing = self.role() == Role::Chasing;
        let radius = if chasing { self.model.lose_interest_radius } else { self.model.detection_radius };
        Eye { at: self.body.at, facing: self.state.facing, radius }
    }

    /// Plays one tick: carries out the last intent, senses the target if there is one, and thinks.
    pub fn tick(&mut self, navigator: &mut Navigator, target: Option<&Target>) {
        self.state.last_stop.1 += 1;
        self.body.rest();
        match self.state.intent.action {
            Action::Patrol => self.patrol(navigator, self.round.wanders),
            Action::Wander => self.patrol(navigator, true),
            Action::Stand => {}
            Action::Sweep => self.sweep(),
            Action::Investigate => self.investigate(navigator),
            Action::Chase => self.pursue(navigator, self.model.chase_stride),
            Action::Attack | Action::Watch | Action::CallOut => self.face_last_known(),
            Action::Search => self.search(navigator),
        }

        self.percept = Percept::default();
        if let Some(target) = target {
            self.percept = sense(self.model, navigator, self.body.was_at, self.eye(), target);
            if self.percept.seen.is_some() || self.percept.heard {
                self.state.last_known = Some(target.at);
            }
        }
        self.percept.movement = self.state.status;
        self.percept.wait = self.round.stops[self.state.stop].wait.filter(|_| self.state.at_stop);

        self.state.intent = self.model.brain.think(&mut self.state.memory, &self.percept, self.model.dt);
        if self.state.intent.entered {
            self.begin_action();
        }
    }

    fn begin_action(&mut self) {
        let state = &mut self.state;
        let sweeps_at_stop = state.intent.action == Action::Sweep && state.at_stop;
        state.gaze = self.round.facing.filter(|_| sweeps_at_stop).unwrap_or(state.facing);
        state.destination = None;
        state.status = MoveStatus::UnderWay;
        state.looked = 0;
    }

    fn patrol(&mut self, navigator: &mut Navigator, wanders: bool) {
        let (round, model) = (self.round, self.model);
        if self.state.at_stop || self.state.status == MoveStatus::Failed {
            let count = round.stops.len();
            self.state.stop = if wanders { self.stream.index(count) } else { (self.state.stop + 1) % count };
            self.state.at_stop = false;
            self.state.destination = None;
        }
        let stop = round.stops[self.state.stop];
        if self.state.destination.is_none() {
            let place = match wanders {
                true => place_near(navigator, &mut self.stream, stop.at, model.wander_radius),
                false => stop.at,
            };
            self.set_off(navigator, place);
        }
        // A post is taken up exactly, since half a metre can change what it sees for the rest of the episode.
        self.walk(navigator, model.patrol_stride, if round.is_post() && !wanders { 0.0 } else { model.arrive_radius });
        self.face_the_way();
        if self.state.status == MoveStatus::Arrived {
            self.state.at_stop = true;
            self.state.last_stop = (self.state.stop, 0);
            if stop.wait.unwrap_or(model.wait) <= 0.0 {
                self.state.status = MoveStatus::UnderWay;
            }
        }
    }

    fn sweep(&mut self) {
        self.state.looked += 1;
        let rotation = self.model.sweep[self.state.looked as usize % self.model.sweep.len()];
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
        let Some(place) = self.state.last_known else {
            self.state.status = MoveStatus::Failed;
            return;
        };
        let stale = self.state.destination.is_none_or(|end| {
            end != place && (self.body.ahead().len() <= 1 || end.distance(place) > RETARGET_DISTANCE)
        });
        if stale {
            self.set_off(navigator, place);
        }
        self.walk(navigator, stride, self.model.arrive_radius);
        if self.percept.seen.is_some() { self.face_last_known() } else { self.face_the_way() }
    }

    fn search(&mut self, navigator: &mut Navigator) {
        let centre = *self.state.last_known.get_or_insert(self.body.at);
        if self.state.destination.is_none() {
            self.set_off(navigator, centre);
        }
        if self.state.status == MoveStatus::UnderWay {
            self.walk(navigator, self.model.patrol_stride, self.model.arrive_radius);
            self.face_the_way();
            self.state.gaze = self.state.facing;
            return;
        }
        let pause = self.model.ticks(SEARCH_PAUSE);
        self.state.looked += 1;
        self.turn(self.state.gaze.perp() * if self.state.looked * 3 <= pause { 1.0 } else { -1.0 });
        if self.state.looked >= pause {
            self.state.looked = 0;
            let place = place_near(navigator, &mut self.stream, centre, self.model.search_radius);
            self.set_off(navigator, place);
        }
    }

    fn set_off(&mut self, navigator: &mut Navigator, place: Vec2) {
        self.state.destination = Some(place);
        self.state.status = self.body.go_to(navigator, place).map_or(MoveStatus::Failed, |_| MoveStatus::UnderWay);
    }

    fn walk(&mut self, navigator: &Navigator, stride: f32, arrive_radius: f32) {
        if self.state.status == MoveStatus::UnderWay {
            self.body.advance(&navigator.map.ground, stride);
            if self.body.has_arrived(arrive_radius) {
                self.state.status = MoveStatus::Arrived;
            }
        }
    }

    fn face_the_way(&mut self) {
        self.turn(self.body.at - self.body.was_at);
    }

    fn face_last_known(&mut self) {
        if let Some(place) = self.state.last_known {
            self.turn(place - self.body.at);
        }
    }

    fn turn(&mut self, towards: Vec2) {
        self.state.facing = self.model.turned(self.state.facing, towards);
    }
}
