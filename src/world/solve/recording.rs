//! What the guards do in one episode if nothing disturbs them.

use glam::Vec2;

use super::gaits::Gaits;
use crate::brain::{Memory, Role};
use crate::world::episode::Setup;
use crate::world::guard::{Guard, GuardModel};
use crate::world::nav::Navigator;

/// Time steps that share one bounding circle. They have a bit each in a byte.
pub(super) const BLOCK: usize = 8;
/// A change in turning from one step to the next, in radians, beyond which the turn is not taken to be even.
const JERK: f32 = 0.03;

#[derive(Debug)]
pub(super) struct Recording<'a> {
    pub tracks: Vec<Track<'a>>,
    /// Time steps. Each track has one pose more.
    pub duration: u32,
}

/// One guard.
#[derive(Debug)]
pub(super) struct Track<'a> {
    pub model: &'a GuardModel,
    pub poses: Vec<Pose>,
    /// Its brain at each pose.
    pub memories: Vec<Memory>,
    /// For each block of steps, a circle that holds the poses at both ends of all of them.
    pub blocks: Vec<Circle>,
    /// One that holds every pose.
    pub extent: Circle,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pose {
    pub at: Vec2,
    pub facing: Vec2,
    /// It came here across a link, and was never between.
    pub has_jumped: bool,
    /// It began or ceased to turn on its way here, so it did not turn evenly.
    pub has_jerked: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

impl<'a> Recording<'a> {
    /// Records `duration` steps, or stops short where a guard leaves calm by itself, since nobody is unnoticed after
    /// that.
    pub fn new(setup: &'a Setup, seed: u64, gaits: &Gaits, duration: u32) -> Self {
        let mut navigator = Navigator::new(&setup.level.map);
        let mut team = setup.draw_team(&mut navigator, seed);
        let mut tracks: Vec<Track> = team.guards.iter().map(|guard| Track::new(guard, duration)).collect();
        let mut recorded = 0;
        while recorded < duration {
            for _ in 0..gaits.ticks_per_step {
                team.tick(&mut navigator, None);
            }
            if team.guards.iter().any(|guard| guard.role() != Role::Calm) {
                break;
            }
            tracks.iter_mut().zip(&team.guards).for_each(|(track, guard)| track.push(guard));
            recorded += 1;
        }
        for track in &mut tracks {
            track.mark_jerks();
            let block = |first: usize| Circle::around(&track.poses[first..track.poses.len().min(first + BLOCK + 1)]);
            track.blocks = (0..track.poses.len()).step_by(BLOCK).map(block).collect();
            track.extent = Circle::around(&track.poses);
        }
        Self { tracks, duration: recorded }
    }
}

impl<'a> Track<'a> {
    fn new(guard: &Guard<'a>, duration: u32) -> Self {
        let (poses, memories) = (Vec::with_capacity(duration as usize + 1), Vec::with_capacity(duration as usize + 1));
        let mut track = Self { model: guard.model, poses, memories, blocks: Vec::new(), extent: Circle::default() };
        track.push(guard);
        track
    }

    fn mark_jerks(&mut self) {
        let turns: Vec<f32> = self.poses.windows(2).map(|pair| pair[0].facing.perp_dot(pair[1].facing)).collect();
        for (step, turn) in turns.iter().enumerate().filter(|(_, turn)| turn.abs() > 0.001) {
            let around = &turns[step.saturating_sub(1)..turns.len().min(step + 2)];
            self.poses[step + 1].has_jerked = around.iter().any(|other| (other - turn).abs() > JERK);
        }
    }

    fn push(&mut self, guard: &Guard) {
        let eye = guard.eye();
        let has_jumped = guard.body.link.is_some_and(|link| link.exit == eye.at);
        self.poses.push(Pose { at: eye.at, facing: eye.facing, has_jumped, has_jerked: false });
        self.memories.push(guard.state.memory);
    }
}

impl Pose {
    /// The pose a `share` of the way from this one to the next.
    #[inline]
    pub fn towards(self, next: Self, share: f32) -> Self {
        let at = if next.has_jumped { next.at } else { self.at.lerp(next.at, share) };
        Self { at, facing: self.facing.lerp(next.facing, share).normalize_or(next.facing), ..next }
    }
}

impl Circle {
    fn around(poses: &[Pose]) -> Self {
        let widen = |(least, most): (Vec2, Vec2), pose: &Pose| (least.min(pose.at), most.max(pose.at));
        let (least, most) = poses.iter().fold((Vec2::MAX, Vec2::MIN), widen);
        Self { centre: least.midpoint(most), radius: least.distance(most) / 2.0 }
    }

    /// Whether some point of it is within `reach` of a position.
    #[inline]
    pub fn is_within(self, position: Vec2, reach: f32) -> bool {
        self.centre.distance_squared(position) <= (self.radius + reach) * (self.radius + reach)
    }
}
