//! A way round guards that are standing still, for an intruder that would otherwise wait at the edge of a cone.

use glam::Vec2;

use super::controls::Controls;
use super::errand::Field;
use super::planner::{Planner, Step};
use crate::world::nav::Place;

/// A detour must end this many metres nearer the goal to be worth taking.
const WORTHWHILE: f32 = 4.0;
/// How many steps ahead it aims, which takes the zigzag out, and how many it checks.
const AIM: usize = 2;
const CHECKED: usize = 5;

#[derive(Debug)]
pub(super) struct Detour {
    steps: Vec<Step>,
    /// The step that it is nearest to.
    reached: usize,
    goal: usize,
}

impl Detour {
    pub fn new() -> Self {
        Self { steps: Vec::with_capacity(64), reached: 0, goal: 0 }
    }

    /// Looks for a way on that keeps off every spot that `is_watched`.
    pub fn plan(
        &mut self,
        planner: &mut Planner,
        controls: &Controls,
        field: &Field,
        is_watched: impl Fn(Place) -> bool,
    ) {
        let spots = &controls.navigator.map.spots;
        let Some(here) = controls.navigator.spot(controls.position()) else { return };
        let watched = |spot| if spot != here && is_watched(spots.get(spot)) { u32::MAX } else { 0 };
        planner.plan((spots, field), here, controls.avatar.player.walk.speed as f32, watched, &mut self.steps);
        let left = self.steps.last().map_or(f32::INFINITY, |end| field.remaining(end.spot));
        if left > (field.remaining(here) - WORTHWHILE).max(0.0) {
            self.steps.clear();
        }
        (self.reached, self.goal) = (0, controls.avatar.goal);
    }

    /// Where to make for next. The detour is dropped at its end, or when a spot just ahead `is_watched`.
    pub fn next_place(&mut self, controls: &Controls, is_watched: impl Fn(Place) -> bool) -> Option<Vec2> {
        let spot = |step: usize| controls.navigator.map.spots.get(self.steps[step].spot);
        let gap = |step: usize| spot(step).at.distance(controls.position());
        let ahead = self.reached..self.steps.len().min(self.reached + CHECKED);
        self.reached = ahead.clone().min_by(|&first, &second| gap(first).total_cmp(&gap(second)))?;
        let over = self.reached + 1 == self.steps.len() || self.goal != controls.avatar.goal;
        if over
            || gap(self.reached) > AIM as f32 * controls.navigator.map.spots.spacing()
            || ahead.skip(1).map(spot).any(is_watched)
        {
            self.steps.clear();
            return None;
        }
        Some(spot((self.reached + AIM).min(self.steps.len() - 1)).at)
    }
}
