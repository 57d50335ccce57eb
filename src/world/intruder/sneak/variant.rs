//! Route variants: players who differ in how they weigh one stretch of floor against another.
//!
//! With one cost field, every episode would take the same route, and a tiny change that tipped it to another would move
//! all their outcomes at once. Variants tip at different points. Their biases are laid out along the line from the
//! starts to the first goal, in pairs that mirror each other, so they do not depend on how the level is drawn.

use glam::Vec2;

use crate::world::intruder::objectives::Objectives;
use crate::world::random::Random;

/// The lowest bits of an episode's seed pick one of so many variants. Episodes that share them share a cost field.
pub(crate) const ROUTE_VARIANTS: u64 = 16;
/// A metre costs a variant up to this share more or less.
const BIAS: f32 = 0.3;
/// The least and greatest length of the waves in that, in metres.
const SHORTEST_WAVE: f32 = 12.0;
const LONGEST_WAVE: f32 = 36.0;
/// Variants weigh danger by up to e to this power more or less.
const CAUTION_SPREAD: f32 = 0.5;

#[derive(Debug)]
pub(super) struct RouteVariant {
    /// 1 if it keeps right where either way would do, and -1 if left.
    pub side: f32,
    /// A factor on the weight of danger.
    pub caution: f32,
    /// From 0 to 1, for rounding that weight.
    pub dither: f32,
    /// Cycles a metre along each axis, and the phase at `origin`.
    waves: [(Vec2, f32); 3],
    origin: Vec2,
    bias: f32,
}

impl RouteVariant {
    /// One of `count`. Those from [`ROUTE_VARIANTS`] on have no bias.
    pub fn new(index: usize, count: usize, objectives: &Objectives) -> Self {
        let (pair, side) = (index / 2, if index.is_multiple_of(2) { 1.0 } else { -1.0 });
        let origin = objectives.starts.iter().sum::<Vec2>() / objectives.starts.len() as f32;
        let axis = objectives.places.iter().find_map(|&goal| (goal - origin).try_normalize()).unwrap_or(Vec2::X);
        let mut stream = Random::new(pair as u64, 0);
        let waves = [0.0, 1.0, 2.0].map(|third| {
            let direction =
                Vec2::from_angle(side * (third + stream.share()) * std::f32::consts::FRAC_PI_3).rotate(axis);
            (direction / (SHORTEST_WAVE + (LONGEST_WAVE - SHORTEST_WAVE) * stream.share()), stream.share())
        });
        let (is_plain, pairs) = (index as u64 >= ROUTE_VARIANTS, count.div_ceil(2));
        let evenly = |rank: usize| if is_plain { 0.5 } else { ((rank % pairs) as f32 + 0.5) / pairs as f32 };
        // Strides that are prime to the count keep pairs that follow each other far apart in both.
        let caution = libm::expf(CAUTION_SPREAD * (2.0 * evenly(5 * pair) - 1.0));
        Self { side, caution, dither: evenly(3 * pair + 1), waves, origin, bias: if is_plain { 0.0 } else { BIAS } }
    }

    /// The factor on the cost of a metre at a place.
    #[inline]
    pub fn bias(&self, at: Vec2) -> f32 {
        let triangle = |&(wave, phase): &(Vec2, f32)| {
            let cycles = (wave.dot(at - self.origin) + phase).abs();
            (cycles - cycles as i32 as f32 - 0.5).abs() * 4.0 - 1.0
        };
        1.0 + self.bias * self.waves.iter().map(triangle).sum::<f32>() / self.waves.len() as f32
    }
}
