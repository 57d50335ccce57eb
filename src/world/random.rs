//! Random streams, one for each actor.

use glam::Vec2;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

/// One actor's random numbers. They depend only on the episode's seed and on the actor, and are the same on every
/// platform. No actor's draws affect another's, so two profiles meet the same episodes (common random numbers).
#[derive(Debug, Clone)]
pub struct Random(SplitMix64);

impl Random {
    pub(super) fn new(seed: u64, actor: u64) -> Self {
        let scramble = |value| SplitMix64::seed_from_u64(value).next_u64();
        Self(SplitMix64::seed_from_u64(scramble(scramble(seed) ^ actor)))
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// 64 random bits, such as to seed a generator of your own.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From -1 to 1.
    pub(super) fn signed(&mut self) -> f32 {
        self.share() * 2.0 - 1.0
    }

    /// A stream of its own for a part of the same actor.
    pub(super) fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64(), 0)
    }

    /// 1 for the right or -1 for the left.
    pub(super) fn side(&mut self) -> f32 {
        if self.share() < 0.5 { 1.0 } else { -1.0 }
    }

    /// An index below `count`, which is from 1 to 2³². The same draw lands on the same share of any count.
    pub fn index(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    /// A point whose coordinates are each from -1 to 1.
    pub(super) fn in_square(&mut self) -> Vec2 {
        let bits = self.0.next_u64();
        Vec2::new((bits >> 32) as i32 as f32, bits as i32 as f32) / (1_u32 << 31) as f32
    }

    /// A point of the unit disc.
    pub(super) fn in_disc(&mut self) -> Vec2 {
        loop {
            let point = self.in_square();
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}
