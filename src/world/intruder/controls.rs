//! The seam between an episode and whoever plays its intruder.

use glam::Vec2;

use super::settings::{Gait, Player};
use crate::brain::Role;
use crate::world::guard::Guard;
use crate::world::level::Point;
use crate::world::nav::{Navigator, NoRoute, Walker};

/// Whoever plays the intruder: a built-in style, a recording, a person or your own code.
pub trait Bot {
    /// Called at the start of each tick. The route and pace stay as they were unless it changes them.
    fn act(&mut self, controls: &mut Controls);
}

impl<F: FnMut(&mut Controls)> Bot for F {
    fn act(&mut self, controls: &mut Controls) {
        self(controls);
    }
}

/// Which of the player's gaits is in use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// [`Player::crouch`].
    Crouch,
    /// [`Player::walk`].
    Walk,
    /// [`Player::run`].
    Run,
}

/// A guard, as a bot is told of it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GuardView {
    /// Where it is.
    pub at: Point,
    /// The way that it looks, as a unit vector of columns and rows.
    pub facing: [f32; 2],
    /// How alarmed it is.
    pub role: Role,
    /// Whether the intruder has a line of sight to it. A fair bot ignores those that it could not know of.
    pub in_sight: bool,
}

/// The intruder's body and its progress.
#[derive(Debug)]
pub(in crate::world) struct Avatar {
    pub body: Walker,
    pub pace: Pace,
    /// The index of the goal to reach next.
    pub goal: usize,
    /// The gaits, at this episode's speeds.
    pub player: Player,
}

impl Avatar {
    pub fn gait(&self) -> Gait {
        match self.pace {
            Pace::Crouch => self.player.crouch,
            Pace::Walk => self.player.walk,
            Pace::Run => self.player.run,
        }
    }
}

/// What a bot can know and do in one tick.
#[derive(Debug)]
pub struct Controls<'tick, 'level> {
    pub(in crate::world) avatar: &'tick mut Avatar,
    pub(in crate::world) navigator: &'tick mut Navigator<'level>,
    pub(in crate::world) guards: &'tick [Guard<'level>],
    pub(in crate::world) goal: Vec2,
    /// Seconds since the episode began.
    pub(in crate::world) now: f32,
    /// Seconds a tick.
    pub(in crate::world) dt: f32,
}

impl Controls<'_, '_> {
    /// Seconds since the episode began.
    pub fn time(&self) -> f32 {
        self.now
    }

    /// Where the intruder is.
    pub fn at(&self) -> Point {
        self.navigator.map.ground.point(self.avatar.body.at)
    }

    /// The goal to reach next.
    pub fn goal(&self) -> Point {
        self.navigator.map.ground.point(self.goal)
    }

    /// Every guard, in the level's order.
    pub fn guards(&self) -> impl Iterator<Item = GuardView> {
        let ground = &self.navigator.map.ground;
        self.guards.iter().map(|guard| GuardView {
            at: ground.point(guard.body.at),
            facing: guard.state.facing.into(),
            role: guard.role(),
            in_sight: ground.has_line(self.avatar.body.at, guard.body.at),
        })
    }

    /// Takes the quickest route to a point, or stops if there is none.
    pub fn go_to(&mut self, point: Point) -> Result<(), NoRoute> {
        let place = self.navigator.map.ground.place(point).inspect_err(|_| self.stop())?;
        self.avatar.body.go_to(self.navigator, place).map(drop)
    }

    /// Stands still, which makes no noise.
    pub fn stop(&mut self) {
        self.avatar.body.stop();
    }

    /// Changes gait.
    pub fn set_pace(&mut self, pace: Pace) {
        self.avatar.pace = pace;
    }

    pub(super) fn position(&self) -> Vec2 {
        self.avatar.body.at
    }

    /// The built-in bots ask only for places that they can reach, and standing still is right if they cannot.
    pub(super) fn head_for(&mut self, place: Vec2) {
        let _ = self.avatar.body.go_to(self.navigator, place);
    }
}
