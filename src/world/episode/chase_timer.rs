//! Counting chases and warnings as an episode goes. Times are in steps since it began.

use glam::Vec2;

use super::outcome::{Ending, Outcome};
use crate::world::guard::{Guard, TickEvents};
use crate::world::nav::Ground;

#[derive(Debug)]
pub(super) struct ChaseTimer {
    steps_per_tick: u32,
    /// Steps played.
    now: u32,
    warning: Option<u32>,
    /// When the present chase began.
    chase_began: Option<u32>,
    /// The length of each finished chase, in ticks.
    chases: Vec<f64>,
    noticed_at: Option<Vec2>,
}

impl ChaseTimer {
    pub fn new(steps_per_tick: u32) -> Self {
        let chases = Vec::with_capacity(16);
        Self { steps_per_tick, now: 0, warning: None, chase_began: None, chases, noticed_at: None }
    }

    /// Counts the first `steps` of a tick.
    #[inline(always)]
    pub fn count(&mut self, steps: u32, events: &TickEvents, guards: &[Guard], intruder: Vec2) {
        if events.alarmed.trailing_zeros() < steps || self.chase_began.is_some() {
            self.count_alarm(steps, events.chasing, guards);
            self.noticed_at.get_or_insert(intruder);
        }
        self.now += steps;
    }

    #[inline(never)]
    fn count_alarm(&mut self, steps: u32, chasing: u64, guards: &[Guard]) {
        for step in 0..steps {
            let now = self.now + step + 1;
            if chasing >> step & 1 == 0 {
                self.end_chase(now);
            } else if self.chase_began.is_none() {
                self.chase_began = Some(now);
                // Of guards that start to chase together, the one that gave least warning counts.
                let chasers = guards.iter().filter(|guard| guard.chasing_steps >> step & 1 == 1);
                self.warning = self.warning.or(chasers.filter_map(|guard| guard.warning).min());
            }
        }
    }

    pub fn has_seen_a_chase(&self) -> bool {
        self.warning.is_some()
    }

    pub fn finish(&mut self, ending: Ending, ticks: u32, guards: &[Guard], ground: &Ground, intruder: Vec2) -> Outcome {
        self.end_chase(self.now);
        let of_catch = || guards.iter().filter_map(|guard| guard.warning_of_harm).min().unwrap_or(0);
        let warning = self.warning.or_else(|| (ending == Ending::Caught).then(of_catch));
        Outcome {
            length_ticks: self.ticks(self.now),
            chase_ticks: std::mem::take(&mut self.chases),
            warning_ticks: warning.map(|steps| self.ticks(steps)),
            noticed_at: self.noticed_at.map(|position| ground.point(position)),
            ended_at: Some(ground.point(intruder)),
            ..Outcome::new(ending, ticks, u64::from(ticks) * guards.len() as u64)
        }
    }

    fn end_chase(&mut self, now: u32) {
        if let Some(began) = self.chase_began.take() {
            self.chases.push(self.ticks(now - began));
        }
    }

    fn ticks(&self, steps: u32) -> f64 {
        f64::from(steps) / f64::from(self.steps_per_tick)
    }
}
