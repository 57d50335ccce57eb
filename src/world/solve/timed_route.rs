//! A route with its timing, and the bot that plays it.

use std::sync::Arc;

use glam::Vec2;

use super::gaits::{Gaits, Stride};
use crate::world::episode::Setup;
use crate::world::intruder::{Avatar, Bot, Controls, CustomStyle, Intruder, Pace, Style};
use crate::world::nav::{DirectedLink, Ground, PathPoint};
use crate::world::random::Random;

/// What traces and pictures call the bot that plays a timed route.
const NAME: &str = "solver";

#[derive(Debug)]
pub(super) struct TimedRoute {
    /// Every line between two of these is free.
    points: Vec<PathPoint>,
    steps: Vec<Step>,
    ticks_per_step: u32,
}

/// How things stand at the end of a time step.
#[derive(Debug, Clone, Copy)]
struct Step {
    /// The gait during it.
    pace: Pace,
    /// How many points are behind.
    passed: usize,
    /// On the line from the last of those to the next.
    at: Vec2,
    /// The door that it works on.
    opens: Option<usize>,
}

impl TimedRoute {
    pub fn new(start: Vec2, gaits: &Gaits) -> Self {
        let steps = vec![Step { pace: gaits.still.pace, passed: 1, at: start, opens: None }];
        Self { points: vec![start.into()], steps, ticks_per_step: gaits.ticks_per_step }
    }

    /// The time steps that it takes.
    pub fn duration(&self) -> u32 {
        self.steps.len() as u32 - 1
    }

    /// Where its last step ends.
    pub fn position(&self) -> Vec2 {
        self.end().at
    }

    fn end(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    /// Lengthens the route, without taking a step along it.
    pub fn extend(&mut self, to: Vec2) {
        self.points.push(to.into());
    }

    /// Takes one step of so many metres along the route, or to its end.
    pub fn advance(&mut self, pace: Pace, mut metres: f32) {
        let Step { mut passed, mut at, .. } = self.end();
        while let Some(point) = self.points.get(passed) {
            let gap = at.distance(point.at);
            if gap > metres {
                at += (point.at - at) * (metres / gap);
                break;
            }
            (at, metres, passed) = (point.at, metres - gap, passed + 1);
        }
        self.steps.push(Step { pace, passed, at, opens: None });
    }

    /// Goes to the end of the route at one gait, unless that would make it last more than `limit` steps.
    pub fn finish(&mut self, ground: &Ground, stride: Stride, limit: u32) {
        while self.end().passed < self.points.len() && self.duration() <= limit {
            let Step { at, passed, .. } = self.end();
            let ahead = at.move_towards(self.points[passed].at, stride.length);
            self.advance(stride.pace, stride.length / slowness(ground, at, ahead));
        }
    }

    /// Stands until it has lasted so many steps.
    pub fn wait_until(&mut self, pace: Pace, duration: u32) {
        let step = Step { pace, opens: None, ..self.end() };
        self.steps.resize(self.steps.len().max(duration as usize + 1), step);
    }

    /// Crosses a link, at whose entry it stands.
    pub fn cross(&mut self, gaits: &Gaits, link: DirectedLink) {
        let until = self.duration() + gaits.steps(link.cost.time);
        self.points.push(PathPoint { at: link.exit, link: Some(link.cost) });
        self.steps.push(Step { pace: gaits.still.pace, passed: self.points.len(), at: link.exit, opens: None });
        self.wait_until(gaits.still.pace, until);
    }

    /// Opens a door that it stands by. The door is open in the last of the steps that this takes.
    pub fn open(&mut self, gaits: &Gaits, ground: &Ground, door: usize) {
        let step = Step { pace: gaits.still.pace, opens: Some(door), ..self.end() };
        self.steps.extend(std::iter::repeat_n(step, gaits.steps(ground.doors.time(door)) as usize + 1));
    }

    /// An intruder that plays it, at exactly the player's speeds.
    pub fn into_intruder(self) -> Intruder {
        let timed = Arc::new(self);
        let follower =
            move || RouteFollower { timed: Arc::clone(&timed), tick: 0, passed: 1, route: Vec::with_capacity(16) };
        let style = CustomStyle::new(NAME, move |_, _| follower());
        Intruder { speed_variation: 0.0, ..Intruder::new(NAME, Style::Custom(style)) }
    }
}

/// How many times longer than on plain floor a step is taken to last. The worse end counts, since a body that enters
/// slow ground is held back sooner at a high tick rate.
#[inline]
pub(super) fn slowness(ground: &Ground, from: Vec2, to: Vec2) -> f32 {
    if ground.has_slow_ground() { ground.terrain(from).slowness().max(ground.terrain(to).slowness()) } else { 1.0 }
}

struct RouteFollower {
    timed: Arc<TimedRoute>,
    tick: u32,
    /// How many of the route's points were behind when it was given `route`.
    passed: usize,
    /// Some of the route's points, and then the end of a step.
    route: Vec<PathPoint>,
}

impl Bot for RouteFollower {
    fn act(&mut self, controls: &mut Controls) {
        let (timed, tick) = (&self.timed, self.tick);
        self.tick += 1;
        let step = timed.steps.get((tick / timed.ticks_per_step) as usize + 1).copied().unwrap_or(timed.end());
        if let Some(door) = step.opens {
            controls.avatar.doors.work_on(&controls.navigator.map.ground.doors, door, controls.dt);
        }
        if tick % timed.ticks_per_step != 0 {
            return;
        }
        // It goes by the path points that the body has really passed, so that it cuts no corner if it falls behind.
        let body = &mut controls.avatar.body;
        self.passed += self.route.len().saturating_sub(body.ahead().len().max(1));
        self.route.clear();
        self.route.extend(timed.points[self.passed..step.passed].iter().copied().chain([step.at.into()]));
        body.follow(&self.route);
        controls.set_pace(step.pace);
    }
}

/// The index of the start from which the episode of a seed is played.
pub(super) fn start_of(setup: &Setup, seed: u64) -> usize {
    let objectives = &setup.level.objectives;
    let at = Avatar::draw(objectives, &setup.player, 0.0, &mut Random::new(seed, 0)).body.at;
    objectives.starts.iter().position(|&start| start == at).expect("an episode begins at one of the starts")
}
