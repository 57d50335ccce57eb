//! A body that follows routes. Guards and intruders move in no other way, so none can enter a wall.

use glam::Vec2;

use super::ground::{Ground, NoRoute};
use super::map::{Navigator, Traveller};
use super::path_point::{LinkCost, MOST_POINTS, PathPoint};

#[derive(Debug, Clone, Default)]
pub(in crate::world) struct Walker {
    pub at: Vec2,
    /// Where it was when the tick began, or where it came out of a link during it.
    pub was_at: Vec2,
    /// The link that it is on. It cannot stop or turn back there.
    pub link: Option<LinkProgress>,
    path: Vec<PathPoint>,
    next: usize,
    /// `next` when the tick began.
    was_next: usize,
    /// The way to the next path point, once it has been measured.
    pub leg: Option<Leg>,
}

/// Keeping this spares each step a square root and a division.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Leg {
    direction: Vec2,
    /// In metres.
    left: f32,
}

/// A crossing under way. The body is at the entry for the first half of the time, and at the exit for the rest.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct LinkProgress {
    pub exit: Vec2,
    pub cost: LinkCost,
    /// In seconds.
    elapsed: f32,
}

impl Walker {
    pub fn new(at: Vec2) -> Self {
        Self { at, was_at: at, link: None, path: Vec::with_capacity(MOST_POINTS), next: 0, was_next: 0, leg: None }
    }

    /// Makes room for a route of so many points.
    pub fn reserve(&mut self, points: usize) {
        self.path.reserve(points);
    }

    /// Becomes a copy of another, in its own room.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.path.clone_from(&other.path);
        *self = Self { path: std::mem::take(&mut self.path), ..*other };
    }

    /// Takes the quickest route to a position. Without one, it stops.
    pub fn go_to(&mut self, navigator: &mut Navigator, traveller: Traveller, to: Vec2) -> Result<(), NoRoute> {
        self.stop();
        self.go_on_to(navigator, traveller, to)
    }

    /// Adds the quickest route from the end of the present one. Without one, it stops.
    pub fn go_on_to(&mut self, navigator: &mut Navigator, traveller: Traveller, to: Vec2) -> Result<(), NoRoute> {
        let from = self.ahead().last().map(|end| end.at).or(self.link.map(|link| link.exit));
        navigator.route(traveller, from.unwrap_or(self.at), to, &mut self.path).map(drop).inspect_err(|_| self.stop())
    }

    /// Takes up a route that is known to be free.
    pub fn follow(&mut self, path: &[PathPoint]) {
        self.stop();
        self.path.extend(path);
    }

    /// Adds a route that is known to be free from the end of the present one.
    pub fn go_on_by(&mut self, path: impl IntoIterator<Item = PathPoint>) {
        self.path.extend(path);
    }

    /// The way that it has moved in this tick, of any length. Along a leg it is the leg's own direction, since that of
    /// a short step is partly rounding, which could decide the side of an about-turn.
    pub fn heading(&self) -> Vec2 {
        let leg = self.leg.filter(|_| self.next == self.was_next && self.at != self.was_at);
        leg.map_or(self.at - self.was_at, |leg| leg.direction)
    }

    /// The path points that it has passed in this tick.
    pub fn passed(&self) -> &[PathPoint] {
        &self.path[self.was_next..self.next]
    }

    pub fn stop(&mut self) {
        self.path.clear();
        (self.next, self.was_next, self.leg) = (0, 0, None);
    }

    /// The path points still to come, and then the destination.
    pub fn ahead(&self) -> &[PathPoint] {
        &self.path[self.next..]
    }

    /// Whether it has no route, or is on the last leg and within `radius` of the end.
    pub fn has_arrived(&self, radius: f32) -> bool {
        match self.ahead() {
            _ if self.is_crossing() => false,
            [] => true,
            [end] => self.at.distance_squared(end.at) <= radius * radius,
            _ => false,
        }
    }

    /// Whether it will spend the next tick on a link too.
    pub fn is_crossing(&self) -> bool {
        self.link.is_some_and(|link| !is_over(link.elapsed, link.cost.time))
    }

    /// Begins a tick, in which it stands unless it is then told to advance.
    pub fn rest(&mut self) {
        (self.was_at, self.was_next) = (self.at, self.next);
        if !self.is_crossing() {
            self.link = None;
        }
    }

    /// Spends a tick of `dt` seconds on a link, or walking what would be `stride` metres on plain floor.
    #[inline(always)]
    pub fn advance(&mut self, ground: &Ground, stride: f32, dt: f32) {
        let stride = if ground.has_slow_ground() { stride / ground.terrain(self.at).slowness() } else { stride };
        match (&mut self.leg, self.path.get(self.next)) {
            (Some(leg), Some(point)) if leg.left > stride => {
                leg.left -= stride;
                self.at = point.at - leg.direction * leg.left;
            }
            _ => self.turn_corners(stride, dt),
        }
    }

    fn turn_corners(&mut self, mut stride: f32, dt: f32) {
        self.leg = None;
        while let Some(&PathPoint { at: point, link }) = self.path.get(self.next).filter(|_| self.link.is_none()) {
            let gap = self.at.distance(point);
            match link {
                // A crossing starts with a tick of its own, so that nobody walks and jumps in the same one.
                Some(_) if self.at != self.was_at => return,
                Some(cost) => self.link = Some(LinkProgress { exit: point, cost, elapsed: 0.0 }),
                None if gap > stride => {
                    let direction = (point - self.at) / gap;
                    self.leg = (stride > 0.0).then_some(Leg { direction, left: gap - stride });
                    return self.at += direction * stride;
                }
                None => (self.at, stride) = (point, stride - gap),
            }
            self.next += 1;
        }
        if let Some(link) = &mut self.link {
            link.elapsed += dt;
            if is_over(link.elapsed, link.cost.time / 2.0) {
                (self.at, self.was_at) = (link.exit, link.exit);
            }
        }
    }

    /// Takes back this tick's walk.
    pub fn step_back(&mut self) {
        (self.at, self.next, self.leg) = (self.was_at, self.was_next, None);
    }

    /// Takes back this tick's walk and steps to `place` instead, unless that would put a wall in its way.
    pub fn sidestep(&mut self, ground: &Ground, place: Vec2) -> bool {
        let onward = self.path.get(self.was_next).filter(|_| self.at != self.was_at);
        let free = ground.is_free(self.was_at, place) && onward.is_none_or(|point| ground.is_free(place, point.at));
        if free {
            if onward.is_none() {
                self.stop();
            }
            (self.at, self.next, self.leg) = (place, self.was_next, None);
        }
        free
    }
}

/// Allows for rounding in a sum of ticks.
fn is_over(elapsed: f32, time: f32) -> bool {
    elapsed >= time - 0.001
}
