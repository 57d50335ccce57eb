//! The shape of what a guard sees when nothing is in the way: a circle round it, and its cones.

use glam::Vec2;

use crate::brain::Sight;
use crate::world::level::DoorSet;
use crate::world::nav::Ground;

#[derive(Debug, Clone)]
pub(in crate::world) struct Vision {
    /// Within this many metres it sees all round, and into cover.
    pub near_radius: f32,
    /// As it is when the guard is not chasing.
    pub main: ViewCone,
    /// The length of that in a chase.
    chase_radius: f32,
    /// One for each of the profile's cones that has a size.
    pub others: Vec<ViewCone>,
    /// The length of its longest cone, and the furthest that it sees, when it is not chasing.
    pub longest_cone: f32,
    pub reach: f32,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct ViewCone {
    /// The rotation from the guard's facing to the cone's middle.
    pub turn: Vec2,
    /// In radians.
    pub half_angle: f32,
    cos_half_angle: f32,
    sin_half_angle: f32,
    /// In metres.
    pub radius: f32,
}

/// A guard's view at one moment.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Eye {
    pub at: Vec2,
    pub facing: Vec2,
    /// Length of the main cone.
    pub radius: f32,
}

impl Vision {
    pub fn new(sight: &Sight) -> Self {
        Self {
            near_radius: sight.near_radius as f32,
            main: ViewCone::new(sight.fov, sight.detection_radius, 0.0),
            chase_radius: sight.lose_interest_radius as f32,
            others: sight.open_cones().map(|cone| ViewCone::new(cone.fov, cone.radius, cone.offset)).collect(),
            longest_cone: sight.reach() as f32,
            reach: sight.reach().max(sight.near_radius) as f32,
        }
    }

    /// The main cone, and then the others.
    pub fn cones(&self) -> impl Iterator<Item = &ViewCone> {
        [&self.main].into_iter().chain(&self.others)
    }

    #[inline]
    pub fn eye(&self, at: Vec2, facing: Vec2, is_chasing: bool) -> Eye {
        Eye { at, facing, radius: if is_chasing { self.chase_radius } else { self.main.radius } }
    }

    /// Whether a position is in view, with a clear line past the doors that are `opened`.
    #[inline(always)]
    pub fn sees(&self, eye: Eye, ground: &Ground, opened: DoorSet, position: Vec2) -> bool {
        let offset = position - eye.at;
        let squared = offset.length_squared();
        let in_view = squared <= self.near_radius * self.near_radius
            || (self.in_a_cone(eye.facing, offset, eye.radius) && !ground.is_cover(position));
        in_view && ground.has_line_past(opened, eye.at, position)
    }

    /// `radius` is the main cone's.
    #[inline(always)]
    fn in_a_cone(&self, facing: Vec2, offset: Vec2, radius: f32) -> bool {
        let squared = offset.length_squared();
        (squared <= radius * radius) & self.main.spans(facing.dot(offset), squared)
            || !self.others.is_empty() && self.in_another_cone(facing, offset, 0.0)
    }

    #[inline(never)]
    fn in_another_cone(&self, facing: Vec2, offset: Vec2, margin: f32) -> bool {
        self.others.iter().any(|cone| cone.nearly_holds(cone.turn.rotate(facing), offset, margin))
    }

    /// For each of some facings and offsets, a bit that says whether a calm guard's view holds it when grown by a
    /// margin in metres.
    #[inline(always)]
    pub fn nearly_holds<const COUNT: usize>(
        &self,
        pose: impl Fn(usize) -> [Vec2; 2],
        margin: f32,
        is_cover: bool,
    ) -> u32 {
        let (near, mut bits) = (self.near_radius + margin, 0);
        for index in 0..COUNT {
            let [facing, offset] = pose(index);
            let is_near = offset.length_squared() <= near * near;
            bits |= u32::from(is_near | !is_cover & self.main.nearly_holds(facing, offset, margin)) << index;
        }
        for index in 0..if self.others.is_empty() || is_cover { 0 } else { COUNT } {
            let [facing, offset] = pose(index);
            bits |= u32::from(self.in_another_cone(facing, offset, margin)) << index;
        }
        bits
    }

    /// Whether a place is in view, given as metres ahead of the guard and to its right. `radius` is the main cone's.
    #[inline]
    pub(super) fn holds_relative(&self, at: Vec2, radius: f32) -> bool {
        (at.length_squared() <= self.near_radius * self.near_radius) | self.in_a_cone(Vec2::X, at, radius)
    }

    /// Whether a straight move between two such places surely stays out of every cone.
    #[inline]
    pub(super) fn cones_miss(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let misses = |cone: &ViewCone| {
            let back = cone.turn.with_y(-cone.turn.y);
            cone.misses(back.rotate(from), back.rotate(to), cone.radius)
        };
        self.main.misses(from, to, radius) && self.others.iter().all(misses)
    }
}

impl ViewCone {
    fn new(fov: f64, radius: f64, offset: f64) -> Self {
        let half_angle = (fov / 2.0).to_radians() as f32;
        Self {
            turn: Vec2::from_angle(offset.to_radians() as f32),
            half_angle,
            // A full circle must pass the test even when rounding puts the target a hair past straight behind.
            cos_half_angle: if fov >= 360.0 { -2.0 } else { libm::cosf(half_angle) },
            sin_half_angle: libm::sinf(half_angle).max(0.0),
            radius: radius as f32,
        }
    }

    /// Whether an offset is within its angle, given how far it is `ahead` and its `squared` length.
    #[inline(always)]
    fn spans(&self, ahead: f32, squared: f32) -> bool {
        ahead * ahead.abs() >= self.cos_half_angle * self.cos_half_angle.abs() * squared
    }

    #[inline(always)]
    fn nearly_holds(&self, middle: Vec2, offset: Vec2, margin: f32) -> bool {
        let (squared, far) = (offset.length_squared(), self.radius + margin);
        (squared <= far * far) & self.spans(middle.dot(offset) + margin / 2.0, squared)
    }

    /// The ends are in metres along its middle and to the right of that.
    #[inline]
    fn misses(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let is_beside = |at: Vec2| at.y.abs() * self.cos_half_angle > at.x * self.sin_half_angle;
        let stays_beside = is_beside(from) & is_beside(to) & ((from.y * to.y > 0.0) | (from.x < 0.0) & (to.x < 0.0));
        // A chord of a circle is this much nearer its centre, squared, than its ends are.
        let nearest = from.length_squared().min(to.length_squared()) - from.distance_squared(to) / 4.0;
        stays_beside | (nearest > radius * radius)
    }
}
