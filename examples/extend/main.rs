//! guardtune's own commands, with one more intruder and one more metric.
//!
//! `cargo run --release --example extend -- tune examples/extend/experiment.yaml`

use std::process::ExitCode;

use guardtune::brain::{NameError, Role};
use guardtune::tuning::{Measure, Registry};
use guardtune::world::{Bot, Controls, Frame, Outcome, Pace, Point};

/// Walks to the goal, freezes when a guard turns its way, and runs once it is chased.
struct Freezer {
    /// Seconds for which it is still willing to stand.
    patience: f32,
    /// Seconds a tick.
    tick: f32,
    heading_for: Option<Point>,
}

impl Bot for Freezer {
    fn act(&mut self, controls: &mut Controls) {
        let [column, row] = controls.at();
        let (mut is_faced, mut is_chased) = (false, false);
        for guard in controls.guards().filter(|guard| guard.in_sight && !guard.down) {
            is_faced |= guard.facing[0] * (column - guard.at[0]) + guard.facing[1] * (row - guard.at[1]) > 0.0;
            is_chased |= guard.role == Role::Chasing;
        }
        if is_faced && !is_chased && self.patience > 0.0 {
            self.patience -= self.tick;
            self.heading_for = None;
            controls.set_pace(Pace::Crouch);
            return controls.stop();
        }
        controls.set_pace(if is_chased { Pace::Run } else { Pace::Walk });
        // A route holds until it is changed, so it is asked for only once.
        let goal = controls.goal();
        if self.heading_for != Some(goal) {
            self.heading_for = controls.go_to(goal).is_ok().then_some(goal);
        }
    }
}

/// Seconds that the intruder spends in view of any guard.
struct SeenTime {
    ticks: u32,
    tick_rate: u32,
}

impl Measure for SeenTime {
    fn observe(&mut self, frame: &Frame) {
        self.ticks += u32::from(frame.guards.iter().any(|guard| guard.sees));
    }

    fn finish(self, _: &Outcome) -> Vec<f64> {
        vec![f64::from(self.ticks) / f64::from(self.tick_rate)]
    }
}

fn main() -> Result<ExitCode, NameError> {
    let mut registry = Registry::default();
    registry.add_intruder("freezer", |stage, mut random| Freezer {
        patience: 12.0 * random.share(),
        tick: 1.0 / stage.tick_rate as f32,
        heading_for: None,
    })?;
    registry.add_metric("seen_time", |stage| SeenTime { ticks: 0, tick_rate: stage.tick_rate })?;
    Ok(guardtune::cli::run(&registry))
}
