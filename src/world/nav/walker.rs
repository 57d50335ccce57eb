//! A body that follows routes. Guards and intruders move in no other way, so none can enter a wall.

use glam::Vec2;

use super::ground::{Ground, NoRoute};
use super::map::Navigator;

#[derive(Debug, Clone)]
pub(in crate::world) struct Walker {
    pub at: Vec2,
    /// Where it was when the tick began.
    pub was_at: Vec2,
    path: Vec<Vec2>,
    next: usize,
}

impl Walker {
    pub fn new(at: Vec2) -> Self {
        Self { at, was_at: at, path: Vec::with_capacity(32), next: 0 }
    }

    /// Takes the quickest route to a position, and returns its cost. Without one, it stops.
    pub fn go_to(&mut self, navigator: &mut Navigator, to: Vec2) -> Result<f32, NoRoute> {
        self.stop();
        navigator.route(self.at, to, &mut self.path)
    }

    /// Takes up a route that was found earlier.
    pub fn follow(&mut self, path: &[Vec2]) {
        self.stop();
        self.path.extend(path);
    }

    pub fn stop(&mut self) {
        self.path.clear();
        self.next = 0;
    }

    /// The bends still to come, and then the destination.
    pub fn ahead(&self) -> &[Vec2] {
        &self.path[self.next..]
    }

    /// Whether it has no route, or is on the last leg and within `radius` of the end.
    pub fn has_arrived(&self, radius: f32) -> bool {
        match self.ahead() {
            [] => true,
            [end] => self.at.distance_squared(*end) <= radius * radius,
            _ => false,
        }
    }

    /// Spends one tick walking what would be `stride` metres on plain floor.
    pub fn advance(&mut self, ground: &Ground, stride: f32) {
        self.was_at = self.at;
        let mut left = if ground.has_slow_ground() { stride / ground.terrain(self.at).slowness() } else { stride };
        while let Some(&bend) = self.path.get(self.next) {
            let gap = self.at.distance(bend);
            if gap > left {
                self.at += (bend - self.at) * (left / gap);
                return;
            }
            self.at = bend;
            self.next += 1;
            left -= gap;
        }
    }

    /// Spends one tick standing.
    pub fn rest(&mut self) {
        self.was_at = self.at;
    }
}
