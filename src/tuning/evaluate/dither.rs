//! Seeing whether an intruder goes to and fro on the spot.

use std::collections::VecDeque;

use crate::brain::Role;
use crate::world::{Frame, Observer, Point, Sim};

/// This many about-turns within [`WINDOW`] seconds are dithering. Backing off and trying again takes only two.
const TURNS: usize = 6;
const WINDOW: f64 = 5.0;
/// The cosine of the least change of heading that is an about-turn: 120 degrees.
const ABOUT_TURN: f32 = -0.5;

/// Watches one episode. Dodging during a chase does not count, and nor does the jump across a link.
#[derive(Debug)]
pub struct DitherWatch {
    /// In ticks.
    window: u32,
    was_at: Option<Point>,
    /// The latest step that went anywhere.
    step: Point,
    /// The ticks of the about-turns within the window.
    turns: VecDeque<u32>,
    pub has_dithered: bool,
}

impl DitherWatch {
    pub fn new(sim: &Sim) -> Self {
        let window = (WINDOW * f64::from(sim.tick_rate)) as u32;
        Self { window, was_at: None, step: [0.0; 2], turns: VecDeque::new(), has_dithered: false }
    }

    fn follow(&mut self, tick: u32, at: Point) {
        let Some(was_at) = self.was_at.replace(at).filter(|&was_at| was_at != at) else { return };
        let step = [at[0] - was_at[0], at[1] - was_at[1]];
        let before = std::mem::replace(&mut self.step, step);
        let dot = |left: Point, right: Point| left[0] * right[0] + left[1] * right[1];
        if dot(before, step) < ABOUT_TURN * (dot(before, before) * dot(step, step)).sqrt() {
            self.turns.retain(|&turn| tick - turn <= self.window);
            self.turns.push_back(tick);
            self.has_dithered |= self.turns.len() >= TURNS;
        }
    }
}

impl Observer for DitherWatch {
    fn observe(&mut self, frame: &Frame) {
        if frame.guards.iter().any(|guard| guard.role == Role::Chasing) {
            self.turns.clear();
        }
        if frame.intruder.on_link {
            self.was_at = None;
        } else {
            self.follow(frame.tick, frame.intruder.at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether pacing a line for a minute, turning round every `leg` ticks, is dithering.
    fn is_dithering(leg: u32) -> bool {
        let mut watch = DitherWatch::new(&Sim::default());
        for tick in 0..600 {
            watch.follow(tick, [(tick % (2 * leg)).abs_diff(leg) as f32, 0.0]);
        }
        watch.has_dithered
    }

    #[test]
    fn turning_round_every_second_is_dithering_and_every_other_second_is_not() {
        assert_eq!([1, 10, 20, 600].map(is_dithering), [true, true, false, false]);
    }
}
