//! The rusher, who runs for each goal and only dodges the guards in its way.

use glam::Vec2;

use super::controls::{Bot, Controls, Pace};
use super::route::VariedRoute;
use super::settings::{Intruder, RouteChoice};
use super::timer::Timer;
use super::tracker::GuardTracker;
use crate::world::nav::{Ground, PathPoint, Traveller};
use crate::world::random::Random;

/// Decision periods between two looks at the guards.
const GLANCE: u32 = 2;
/// Seconds for which a guard that is out of sight is kept in mind.
const MEMORY: f32 = 3.0;
/// Metres within which it hears a guard behind a wall.
const EARSHOT: f32 = 5.5;
/// A guard is stepped round from this many metres away.
const DODGE_RANGE: f32 = 4.0;
/// The clearances to try when stepping round a guard, in metres.
const CLEARANCES: [f32; 2] = [1.8, 1.2];

#[derive(Debug)]
pub(super) struct Rusher {
    tracker: GuardTracker,
    decision: Timer,
    glance: Timer,
    /// `None` if it always takes the quickest route.
    variation: Option<Random>,
    /// The side that it passes on when either would do.
    side: f32,
    route: VariedRoute,
    /// The objective that the route leads to.
    goal: Option<usize>,
    /// While it is off the route to dodge, the path point that it was making for.
    left_before: Option<usize>,
}

impl Bot for Rusher {
    fn act(&mut self, controls: &mut Controls) {
        let now = controls.time();
        controls.set_pace(Pace::Run);
        if !self.decision.fires(now, 1) || controls.is_on_link() {
            return;
        }
        let is_glancing = self.glance.fires(now, GLANCE);
        let has_stopped = controls.body().ahead().is_empty();
        if self.goal != Some(controls.objective()) || has_stopped && self.left_before.is_none() {
            self.set_off(controls);
        } else if let Some(point) = self.left_before.take_if(|_| is_glancing || has_stopped) {
            self.rejoin(controls, point);
        }
        if is_glancing {
            self.tracker.look_round(controls, |_| false);
            self.dodge(controls);
        }
    }
}

impl Rusher {
    pub fn new(intruder: &Intruder, guards: usize, reaction: f32, mut stream: Random) -> Self {
        Self {
            tracker: GuardTracker::new(guards, reaction, MEMORY, EARSHOT),
            decision: Timer::default(),
            glance: Timer::default(),
            side: stream.side(),
            variation: (intruder.route == RouteChoice::Varied).then_some(stream),
            route: VariedRoute::new(),
            goal: None,
            left_before: None,
        }
    }

    fn traveller(&self, controls: &Controls) -> Traveller {
        Traveller { side: self.side, ..controls.traveller() }
    }

    fn set_off(&mut self, controls: &mut Controls) {
        let (who, ends) = (self.traveller(controls), [controls.position(), controls.next_place()]);
        self.route.choose(controls.navigator, who, &controls.avatar.doors, ends, self.variation.as_mut());
        controls.follow_path(&self.route.points[1..]);
        (self.goal, self.left_before) = (Some(controls.objective()), None);
    }

    /// Takes the quickest way to a point of its route that is well ahead, and goes on from there.
    fn rejoin(&mut self, controls: &mut Controls, first: usize) {
        let (points, here, who) = (&self.route.points, controls.position(), self.traveller(controls));
        let is_ahead = |&index: &usize| {
            points[index].at.distance(here) > DODGE_RANGE
                || points.get(index + 1).is_none_or(|next| next.link.is_some())
        };
        let joined = (first..points.len()).find(is_ahead).unwrap_or(points.len() - 1);
        if controls.avatar.body.go_to(controls.navigator, who, points[joined].at).is_ok() {
            controls.avatar.body.go_on_by(points[joined + 1..].iter().copied());
        }
    }

    /// Passes the nearest guard that stands in the way at a distance, if there is room.
    fn dodge(&mut self, controls: &mut Controls) {
        let (here, ahead) = (controls.position(), controls.body().ahead());
        let offsets = self.tracker.in_sight().map(|guard| guard.at - here);
        let mut near = offsets.filter(|offset| offset.length_squared() < DODGE_RANGE * DODGE_RANGE).peekable();
        if near.peek().is_none() || ahead.iter().take(2).any(|point| point.link.is_some()) {
            return;
        }
        let (heading, reach) = (place_ahead(here, ahead) - here).normalize_and_length();
        let in_the_way = near.filter(|&offset| {
            (0.0..reach + 1.0).contains(&heading.dot(offset)) && heading.perp_dot(offset).abs() < CLEARANCES[0]
        });
        let nearest = in_the_way.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        if let Some(place) = nearest.and_then(|guard| self.way_past(controls.ground(), here, heading, guard)) {
            // What is ahead of it ends as its route does, however it came to be on it.
            let is_shared = |(ahead, planned): &(&PathPoint, &PathPoint)| ahead == planned;
            let shared = ahead.iter().rev().zip(self.route.points.iter().rev()).take_while(is_shared).count();
            self.left_before = Some(self.route.points.len() - shared.max(1));
            let _ = controls.avatar.body.go_to(controls.navigator, self.traveller(controls), place);
        }
    }

    /// A place just beyond a guard, which is given as an offset, at the widest clearance that there is room for.
    fn way_past(&self, ground: &Ground, here: Vec2, heading: Vec2, guard: Vec2) -> Option<Vec2> {
        let aside = heading.perp_dot(guard);
        let away = heading.perp() * if aside.abs() < 0.02 { self.side } else { -aside.signum() };
        let sides = CLEARANCES.iter().filter(|&&clearance| clearance > aside.abs()).map(|&clearance| away * clearance);
        let far_sides = CLEARANCES.iter().filter(|_| aside.abs() < 0.5).map(|&clearance| -away * clearance);
        let has_room = |&place: &Vec2| ground.is_free(here, place) && ground.is_free(place, place + heading);
        sides.chain(far_sides).map(|side| here + guard + side).find(has_room).map(|place| place + heading)
    }
}

/// Where a route has got to after [`DODGE_RANGE`], or where it ends or takes a link.
fn place_ahead(here: Vec2, ahead: &[PathPoint]) -> Vec2 {
    let (mut at, mut left) = (here, DODGE_RANGE);
    for point in ahead.iter().take_while(|point| point.link.is_none()) {
        let length = at.distance(point.at);
        if length > left {
            return at.lerp(point.at, left / length);
        }
        (at, left) = (point.at, left - length);
    }
    at
}
