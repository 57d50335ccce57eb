//! The seam between an episode and whoever plays its intruder.

use glam::Vec2;

use super::settings::{Gait, Player};
use crate::brain::Role;
use crate::world::guard::Guard;
use crate::world::level::Point;
use crate::world::nav::{Navigator, NoRoute, Place, Traveller, Walker};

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
    /// Whether it has been taken down.
    pub down: bool,
}

/// The intruder's body and its progress.
#[derive(Debug)]
pub(in crate::world) struct Avatar {
    pub body: Walker,
    pub pace: Pace,
    /// The index of the goal to reach next.
    pub goal: usize,
    /// The gaits at this episode's speeds, and the health that is left.
    pub player: Player,
    /// The guard that it takes down in this tick.
    pub victim: Option<usize>,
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
            down: guard.down,
        })
    }

    /// Takes the quickest route to a point, or stops if there is none.
    pub fn go_to(&mut self, point: Point) -> Result<(), NoRoute> {
        let place = self.navigator.map.ground.place(point).inspect_err(|_| self.stop())?;
        self.walk_to(place)
    }

    /// Stands still, which makes no noise.
    pub fn stop(&mut self) {
        self.avatar.body.stop();
    }

    /// Changes gait.
    pub fn set_pace(&mut self, pace: Pace) {
        self.avatar.pace = pace;
    }

    /// Takes down the guard with this index if the intruder is close behind it, and says whether it did. The intruder
    /// then stands for that guard's `takedown.time`, during which its bot is not called.
    pub fn take_down(&mut self, guard: usize) -> bool {
        let (ground, body) = (&self.navigator.map.ground, &self.avatar.body);
        let in_reach = self.guards.get(guard).is_some_and(|guard| guard.can_be_taken_down_from(ground, body.at));
        let taken = in_reach && !body.is_crossing() && self.avatar.victim.is_none();
        if taken {
            self.avatar.victim = Some(guard);
            self.stop();
        }
        taken
    }

    pub(super) fn position(&self) -> Vec2 {
        self.avatar.body.at
    }

    #[inline]
    pub(super) fn place(&self) -> Option<Place> {
        self.navigator.map.place(self.avatar.body.at)
    }

    /// The built-in bots ask only for places that they can reach, and standing still is right if they cannot.
    pub(super) fn head_for(&mut self, place: Vec2) {
        let _ = self.walk_to(place);
    }

    fn walk_to(&mut self, place: Vec2) -> Result<(), NoRoute> {
        let traveller = Traveller { speed: self.avatar.gait().speed as f32, ..Traveller::INTRUDER };
        self.avatar.body.go_to(self.navigator, traveller, place)
    }
}
