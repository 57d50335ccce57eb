//! The player's gaits, in the time steps that routes are planned in.

use crate::world::episode::Sim;
use crate::world::intruder::{Pace, Player};

/// Ways are planned in about this many steps a second, so that the tick rate does not decide what is found.
const STEP_RATE: u32 = 10;
/// Plans use this share of each speed, so that rounding never leaves the body behind them.
const SPEED_SHARE: f32 = 0.9995;

/// One gait.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stride {
    pub pace: Pace,
    /// Metres of plain floor in a step.
    pub length: f32,
    pub noise: f32,
    pub visibility: f32,
}

/// The time step, which is a whole number of ticks, and what the player can do in one.
#[derive(Debug)]
pub(super) struct Gaits {
    pub ticks_per_step: u32,
    /// The length of a time step.
    pub seconds: f32,
    /// The fastest first.
    pub strides: [Stride; 3],
    /// Standing, in the gait that shows least.
    pub still: Stride,
}

impl Gaits {
    pub fn new(player: &Player, sim: &Sim) -> Self {
        let ticks_per_step = ((sim.tick_rate + STEP_RATE / 2) / STEP_RATE).max(1);
        let seconds = sim.seconds(ticks_per_step) as f32;
        let gaits = [(Pace::Run, player.run), (Pace::Walk, player.walk), (Pace::Crouch, player.crouch)];
        let mut strides = gaits.map(|(pace, gait)| Stride {
            pace,
            length: gait.speed as f32 * seconds * SPEED_SHARE,
            noise: gait.noise as f32,
            visibility: gait.visibility as f32,
        });
        strides.sort_by(|a, b| b.length.total_cmp(&a.length));
        let dimmest = strides.into_iter().fold(strides[2], |a, b| if b.visibility < a.visibility { b } else { a });
        Self { ticks_per_step, seconds, strides, still: Stride { length: 0.0, noise: 0.0, ..dimmest } }
    }

    /// The steps that a link's time takes up.
    pub fn steps(&self, seconds: f32) -> u32 {
        (((seconds - 0.001) / self.seconds).ceil() as u32).max(1)
    }
}
