//! Counting chases and warnings as an episode goes.

use glam::Vec2;

use super::outcome::{Ending, Outcome};
use crate::brain::Role;
use crate::world::guard::Guard;
use crate::world::nav::Ground;

#[derive(Debug)]
pub(super) struct Tally {
    /// For each guard, the ticks that it has been wary with a clear line to the intruder since it was last calm.
    warned: Vec<u32>,
    warning: Option<u32>,
    /// The tick at which the present chase began.
    chase_began: Option<u32>,
    chases: Vec<u32>,
    noticed_at: Option<Vec2>,
    /// In the last tick.
    all_calm: bool,
}

impl Tally {
    pub fn new(guards: usize) -> Self {
        Self {
            warned: vec![0; guards],
            warning: None,
            chase_began: None,
            chases: Vec::with_capacity(16),
            noticed_at: None,
            all_calm: true,
        }
    }

    #[inline(always)]
    pub fn count(&mut self, tick: u32, ground: &Ground, guards: &[Guard], intruder: Vec2) {
        let all_calm = guards.iter().all(|guard| guard.role() == Role::Calm);
        if !(std::mem::replace(&mut self.all_calm, all_calm) && all_calm) {
            self.count_alarm(tick, ground, guards, intruder);
        }
    }

    #[inline(never)]
    fn count_alarm(&mut self, tick: u32, ground: &Ground, guards: &[Guard], intruder: Vec2) {
        // Of guards that start to chase together, the one that gave least warning counts.
        let mut least_warning: Option<u32> = None;
        for (guard, warned) in guards.iter().zip(&mut self.warned) {
            match guard.role() {
                Role::Calm => *warned = 0,
                Role::Wary => *warned += u32::from(self.warning.is_none() && ground.has_line(guard.body.at, intruder)),
                Role::Chasing => least_warning = Some(least_warning.unwrap_or(u32::MAX).min(*warned)),
            }
            if guard.role() != Role::Calm {
                self.noticed_at.get_or_insert(intruder);
            }
        }
        self.warning = self.warning.or(least_warning);
        if least_warning.is_some() {
            self.chase_began.get_or_insert(tick);
        } else {
            self.end_chase(tick);
        }
    }

    pub fn has_seen_a_chase(&self) -> bool {
        self.warning.is_some()
    }

    pub fn finish(&mut self, ending: Ending, tick: u32, ground: &Ground, intruder: Vec2) -> Outcome {
        self.end_chase(tick);
        Outcome {
            chase_ticks: self.chases.drain(..).map(f64::from).collect(),
            warning_ticks: self.warning.or((ending == Ending::Caught).then_some(0)).map(f64::from),
            noticed_at: self.noticed_at.map(|position| ground.point(position)),
            ended_at: Some(ground.point(intruder)),
            ..Outcome::new(ending, tick, u64::from(tick) * self.warned.len() as u64)
        }
    }

    fn end_chase(&mut self, tick: u32) {
        self.chases.extend(self.chase_began.take().map(|began| tick - began));
    }
}
