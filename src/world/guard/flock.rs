//! Followers, who flock behind a leader by Reynolds' rules (cohesion, alignment and separation) along its trail.

use std::collections::VecDeque;

use glam::Vec2;

use super::body::Guard;
use crate::brain::{Action, MoveStatus, Role};
use crate::world::nav::{Ground, Navigator};

/// Metres between the marks of a leader's trail.
const MARK_SPACING: f32 = 0.5;
const MAX_MARKS: usize = 64;
/// Followers may walk this much faster than they patrol, to catch up.
const HURRY: f32 = 1.5;
/// Below this many metres a second a follower stands, and looks the way that its leader does.
const STANDSTILL: f32 = 0.2;
/// A follower within this many radians of its leader's line can step off it to either side.
const IN_LINE: f32 = 0.02;

/// A leader and its followers, by their indices.
#[derive(Debug)]
pub(super) struct SquadMembers {
    pub leader: usize,
    pub followers: Vec<usize>,
    /// Where the leader has been, the latest first. It shows followers the way round walls.
    trail: VecDeque<Vec2>,
}

impl SquadMembers {
    pub fn new(leader: usize) -> Self {
        Self { leader, followers: Vec::new(), trail: VecDeque::with_capacity(MAX_MARKS) }
    }

    pub fn mark_trail(&mut self, leader: &Guard) {
        let leader_at = leader.body.at;
        if leader.body.link.is_some() {
            self.trail.clear();
        }
        if self.trail.front().is_none_or(|mark| mark.distance(leader_at) >= MARK_SPACING) {
            self.trail.truncate(MAX_MARKS - 1);
            self.trail.push_front(leader_at);
        }
    }

    /// Moves a follower for one span, unless it has business of its own or nobody left to follow.
    pub fn steer(&self, guards: &mut [Guard], index: usize, navigator: &mut Navigator) -> bool {
        let (leader, guard) = (&guards[self.leader], &guards[index]);
        if leader.down || !matches!(guard.state.intent.action, Action::Patrol | Action::Wander) {
            return false;
        }
        let (ground, model, here) = (&navigator.map.ground, guard.model, guard.body.at);
        let (leader_at, leader_facing, leader_stop) = (leader.body.at, leader.state.facing, leader.state.stop);
        let speed =
            if leader.role() == Role::Chasing { model.senses.chase_speed } else { model.senses.patrol_speed * HURRY };
        let (stride, dt) = (guard.span.stride(speed), guard.span.seconds as f32);

        let spacing = model.squad.spacing as f32;
        let mut marks = self.trail.iter().copied();
        let place = marks.clone().find(|mark| mark.distance(leader_at) >= spacing).or(marks.clone().next_back());
        let step = match place.filter(|&place| ground.is_free(here, place)) {
            Some(place) => Some(self.velocity(guards, index, place) * dt),
            None => marks
                .find(|&mark| ground.is_free(here, mark))
                .map(|mark| mark - here)
                .filter(|offset| offset.length() > stride),
        };

        let guard = &mut guards[index];
        match step.map(|step| slide(ground, here, step.clamp_length_max(stride))) {
            Some(step) if step.length() >= STANDSTILL * dt => guard.body.follow(&[(here + step).into()]),
            Some(_) => guard.body.stop(),
            // It has lost the trail, as after a chase of its own or when the leader has crossed a link.
            None => guard.set_off(navigator, speed, None, leader_at),
        }
        guard.body.advance(ground, stride, dt);
        if guard.body.at == guard.body.was_at {
            guard.turn(leader_facing)
        } else {
            guard.face_the_way()
        }
        // If the leader falls, the follower takes over its route from here.
        let state = &mut guard.state;
        (state.stop, state.stop_done, state.at_stop) = (leader_stop, false, false);
        (state.destination, state.status) = (None, MoveStatus::UnderWay);
        true
    }

    /// Cohesion, alignment and separation, in metres a second.
    fn velocity(&self, guards: &[Guard], index: usize, place: Vec2) -> Vec2 {
        let (model, here) = (guards[index].model, guards[index].body.at);
        let spacing = model.squad.spacing as f32;
        let (mut motion, mut push, mut count) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        let others = self.followers.iter().chain([&self.leader]).filter(|&&other| other != index);
        let leader = &guards[self.leader];
        let back = place - leader.body.at;
        for other in others.map(|&other| &guards[other]).filter(|other| !other.down) {
            motion += other.body.at - other.body.was_at;
            count += 1.0;
            let (away, gap) = (here - other.body.at).normalize_and_length();
            if gap < spacing {
                // A leader that has turned round would otherwise push its follower along in front of it.
                let is_in_the_way = std::ptr::eq(other, leader) && back.length() >= spacing && away.dot(back) < 0.0;
                let away = if is_in_the_way { aside(back, away, guards[index].side) } else { away };
                push += away * (1.0 - gap / spacing);
            }
        }
        // Closing most of a gap in one span would overshoot it in the next.
        (place - here) * model.squad.cohesion.min(0.4 / guards[index].span.seconds) as f32
            + motion / (count * model.tick.seconds as f32) * model.squad.alignment as f32
            + push * model.squad.separation as f32
    }
}

/// The direction across a `line` to which `away` leans, or to `side` if it lies along the line.
fn aside(line: Vec2, away: Vec2, side: f32) -> Vec2 {
    let across = line.perp().normalize_or_zero();
    let lean = across.dot(away);
    across * if lean.abs() < IN_LINE { side } else { lean.signum() }
}

/// The step itself if it is free, or else the longer part of it that runs along the wall.
fn slide(ground: &Ground, from: Vec2, step: Vec2) -> Vec2 {
    let (across, down) = (step.with_y(0.0), step.with_x(0.0));
    let parts = if step.x.abs() > step.y.abs() { [step, across, down] } else { [step, down, across] };
    parts.into_iter().find(|&part| ground.is_free(from, from + part)).unwrap_or(Vec2::ZERO)
}
