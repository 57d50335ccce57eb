//! The seam between an episode and whoever plays its intruder.
//!
//! The built-in intruders learn of the guards only through [`GuardObservation`], [`Senses`] and their laps, which the
//! public methods give to a user's bot too. They work in metres, where those take and give points of the level, and the
//! sneaking player keeps what it works out from the laps between episodes.

use glam::Vec2;

use super::objectives::Objectives;
use super::settings::{Gait, Player};
use crate::brain::{Role, Sighting};
use crate::world::guard::{Guard, Senses, Timetable};
use crate::world::level::Point;
use crate::world::nav::{DoorState, Ground, Navigator, NoRoute, PathPoint, Traveller, Walker};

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
    /// How it moved in the last tick, in metres a second along the columns and rows.
    pub velocity: [f32; 2],
    /// How alarmed it is.
    pub role: Role,
    /// Its meter, from 0 to 1.
    pub awareness: f32,
    /// Whether it sees or hears the intruder.
    pub senses_intruder: bool,
    /// Whether the intruder has a line of sight to it. A fair bot ignores those that it could not know of.
    pub in_sight: bool,
    /// Whether it has been taken down.
    pub down: bool,
}

/// A [`GuardView`] in metres.
#[derive(Debug, Clone, Copy)]
pub(super) struct GuardObservation {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    pub role: Role,
    pub awareness: f32,
    pub senses_intruder: bool,
    pub down: bool,
    /// The length of its longest cone, in metres.
    pub sight_radius: f32,
}

/// The intruder's body and its progress.
#[derive(Debug)]
pub(in crate::world) struct Avatar {
    pub body: Walker,
    pub pace: Pace,
    /// It spent some of the last tick on a link.
    pub on_link: bool,
    /// The index of the objective to reach next.
    pub objective: usize,
    /// The index after that of a goal that it reached out of turn, or else 0.
    pub past_goal: usize,
    pub doors: DoorState,
    /// The gaits at this episode's speeds, and the health that is left.
    pub player: Player,
    /// The guard that it takes down in this tick.
    pub victim: Option<usize>,
}

impl Avatar {
    /// The index of the next objective, or of the one after a later goal that it has reached.
    pub fn furthest_objective(&self) -> usize {
        self.objective.max(self.past_goal)
    }

    pub fn gait(&self) -> Gait {
        self.player.gait(self.pace)
    }

    /// Moves for a tick of `dt` seconds. Near a link or a shut door it does so in `steps`, so as to lose no time there.
    #[inline(always)]
    pub fn advance(&mut self, ground: &Ground, dt: f32, steps: u32) {
        let (speed, body) = (self.gait().speed as f32, &mut self.body);
        self.on_link = false;
        let doors = &ground.doors;
        let shut =
            if doors.is_empty() { 0 } else { doors.near(body.at, speed * dt + doors.reach) & !self.doors.opened };
        if shut == 0 && body.link.is_none() && body.ahead().iter().take(3).all(|point| point.link.is_none()) {
            body.advance(ground, speed * dt, dt);
            return self.on_link = body.link.is_some();
        }
        let (step, mut was_at) = (dt / steps as f32, body.at);
        for _ in 0..steps {
            body.rest();
            body.advance(ground, speed * step, step);
            if let Some((door, _)) = doors.first_met(shut & !self.doors.opened, body.was_at, body.at, doors.reach)
                && !self.doors.work_on(doors, door, step)
            {
                body.step_back();
            }
            self.on_link |= body.link.is_some();
            was_at = if body.link.is_some_and(|link| link.exit == body.at) { body.at } else { was_at };
        }
        body.was_at = was_at;
    }
}

/// What a bot can know and do in one tick.
#[derive(Debug)]
pub struct Controls<'tick, 'level> {
    pub(in crate::world) avatar: &'tick mut Avatar,
    pub(in crate::world) navigator: &'tick mut Navigator<'level>,
    pub(in crate::world) guards: &'tick [Guard<'level>],
    pub(in crate::world) objectives: &'level Objectives,
    /// Seconds since the episode began.
    pub(in crate::world) now: f32,
    /// Ticks played so far.
    pub(in crate::world) tick: u32,
    /// Seconds a tick.
    pub(in crate::world) dt: f32,
}

impl<'tick, 'level> Controls<'tick, 'level> {
    /// Seconds since the episode began.
    pub fn time(&self) -> f32 {
        self.now
    }

    /// Where the intruder is.
    pub fn at(&self) -> Point {
        self.ground().point(self.position())
    }

    /// The place to make for next: a goal, or a key to a door on the way to one. Walking into a door opens it.
    pub fn goal(&self) -> Point {
        self.ground().point(self.next_place())
    }

    /// How many goals it has reached.
    pub fn goals_reached(&self) -> usize {
        self.objectives.goals_before(self.avatar.furthest_objective())
    }

    /// Whether it is on a link, where it cannot stop or turn back.
    pub fn is_on_link(&self) -> bool {
        self.avatar.body.is_crossing()
    }

    /// Seconds that the quickest route between two points takes at the present pace, if there is one.
    pub fn route_time(&mut self, from: Point, to: Point) -> Result<f32, NoRoute> {
        let (ground, traveller) = (self.ground(), self.traveller());
        Ok(self.navigator.cost(traveller, ground.place(from)?, ground.place(to)?)? / traveller.speed)
    }

    /// What the player can do in this episode, and the health that it has left.
    pub fn player(&self) -> &Player {
        &self.avatar.player
    }

    /// Every guard, in the level's order.
    pub fn guards(&self) -> impl Iterator<Item = GuardView> {
        self.observations().map(|guard| GuardView {
            at: self.ground().point(guard.at),
            facing: guard.facing.into(),
            velocity: guard.velocity.into(),
            role: guard.role,
            awareness: guard.awareness,
            senses_intruder: guard.senses_intruder,
            in_sight: self.has_line_to(guard.at),
            down: guard.down,
        })
    }

    /// What the guard with this index can sense and do.
    ///
    /// # Panics
    /// If there is no such guard, as do the other methods that ask about one.
    pub fn senses(&self, guard: usize) -> &'level Senses {
        &self.guards[guard].model.senses
    }

    /// How fast a sighting would fill a guard's meter, as a share of it each second.
    pub fn alarm_rate(&self, guard: usize, sighting: &Sighting) -> f32 {
        self.guards[guard].model.alarm_rate(sighting)
    }

    /// Where a guard's patrol will have taken it in so many seconds, and the way that it will look. It is `None` for
    /// one that wanders or has been disturbed.
    pub fn patrol_pose(&self, guard: usize, seconds: f32) -> Option<(Point, [f32; 2])> {
        let Timetable { lap, time } = self.timetable(guard)?;
        let pose = lap.pose(time + seconds);
        Some((self.ground().point(pose.at), pose.facing.into()))
    }

    /// Seconds that one lap of that patrol takes.
    pub fn patrol_duration(&self, guard: usize) -> Option<f32> {
        Some(self.timetable(guard)?.lap.duration())
    }

    /// Whether the intruder is in the arc behind a guard from which it can be taken down.
    pub fn is_behind(&self, guard: usize) -> bool {
        self.guards[guard].has_its_back_to(self.position())
    }

    /// Whether nothing opaque lies between two points.
    pub fn has_line(&self, from: Point, to: Point) -> bool {
        let ground = self.ground();
        ground.has_line_past(self.avatar.doors.opened, ground.position(from), ground.position(to))
    }

    /// Whether a body can walk straight between two points, with no locked door in the way.
    pub fn can_walk(&self, from: Point, to: Point) -> bool {
        let ground = self.ground();
        let [from, to] = [from, to].map(|point| ground.position(point));
        ground.is_free_of(self.avatar.doors.locked, from, to)
    }

    /// Takes the quickest route to a point, or stops if there is none.
    pub fn go_to(&mut self, point: Point) -> Result<(), NoRoute> {
        self.stop();
        self.go_on_to(point)
    }

    /// Adds the quickest route to a point from the end of the present one, or stops if there is none.
    pub fn go_on_to(&mut self, point: Point) -> Result<(), NoRoute> {
        let (place, traveller) = (self.ground().place(point).inspect_err(|_| self.stop())?, self.traveller());
        self.avatar.body.go_on_to(self.navigator, traveller, place)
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
        let (ground, body) = (self.ground(), &self.avatar.body);
        let in_reach = self
            .guards
            .get(guard)
            .is_some_and(|guard| guard.can_be_taken_down_from(ground, self.avatar.doors.opened, body.at));
        let taken = in_reach && !body.is_crossing() && self.avatar.victim.is_none();
        if taken {
            self.avatar.victim = Some(guard);
            self.stop();
        }
        taken
    }

    #[inline]
    pub(super) fn observations(&self) -> impl ExactSizeIterator<Item = GuardObservation> + use<'tick, 'level> {
        let rate = 1.0 / self.dt;
        self.guards.iter().map(move |guard| GuardObservation {
            at: guard.body.at,
            facing: guard.state.facing,
            velocity: (guard.body.at - guard.body.was_at) * rate,
            role: guard.role(),
            awareness: guard.state.memory.awareness as f32,
            senses_intruder: guard.percept.seen.is_some() || guard.percept.heard,
            down: guard.down,
            sight_radius: guard.model.vision.longest_cone,
        })
    }

    #[inline]
    pub(super) fn timetable(&self, guard: usize) -> Option<Timetable<'level>> {
        Timetable::of(self.guards, guard)
    }

    pub(super) fn ground(&self) -> &'level Ground {
        &self.navigator.map.ground
    }

    /// The index of the objective to reach next.
    pub(super) fn objective(&self) -> usize {
        self.avatar.objective
    }

    pub(super) fn next_place(&self) -> Vec2 {
        self.objectives.places[self.avatar.objective]
    }

    #[inline]
    pub(super) fn has_line_to(&self, position: Vec2) -> bool {
        self.ground().has_line_past(self.avatar.doors.opened, self.position(), position)
    }

    pub(super) fn body(&self) -> &Walker {
        &self.avatar.body
    }

    pub(super) fn position(&self) -> Vec2 {
        self.avatar.body.at
    }

    pub(super) fn traveller(&self) -> Traveller {
        Traveller { speed: self.avatar.gait().speed as f32, ..Traveller::INTRUDER }
    }

    /// Takes up a route that is known to be free.
    pub(super) fn follow_path(&mut self, points: &[PathPoint]) {
        self.avatar.body.follow(points);
    }

    /// The metres of plain floor that take as long at a speed as the quickest route, if no door were locked; infinite
    /// if there is none.
    pub(super) fn walk_cost(&mut self, from: Vec2, to: Vec2, speed: f32) -> f32 {
        let traveller = Traveller { speed, ..Traveller::INTRUDER };
        self.navigator.barring(0, |navigator| navigator.cost(traveller, from, to)).unwrap_or(f32::INFINITY)
    }
}
