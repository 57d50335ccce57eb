//! Running a table, one tick at a time.

use super::standard;
use super::state::{Action, Role, State};
use crate::brain::meter::Meter;
use crate::brain::percept::{Percept, Sighting};
use crate::brain::profile::Profile;

/// A profile compiled for play. It holds no guard's state, so any number of guards can share it.
#[derive(Debug, Clone)]
pub struct Brain {
    meter: Meter,
    states: Vec<State>,
}

/// All that one guard remembers. The default is a calm guard in its brain's first state.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// Index of the current state.
    pub state: usize,
    /// Seconds since that state was entered.
    pub time_in_state: f64,
    /// The meter, from 0 to 1.
    pub awareness: f64,
}

/// What the brain wants done until the next tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// What the body should do.
    pub action: Action,
    /// What that counts as.
    pub role: Role,
    /// A transition fired this tick, so the action starts afresh.
    pub entered: bool,
}

impl Brain {
    /// Compiles a valid profile. For one of its kinds, pass [`Profile::of_kind`].
    pub fn new(profile: &Profile) -> Self {
        Self { meter: Meter::new(profile), states: standard::states(profile) }
    }

    /// Advances one guard by `dt` seconds: moves its meter, then takes the first transition that holds, if any.
    ///
    /// # Panics
    /// If `memory` comes from a brain with more states.
    pub fn think(&self, memory: &mut Memory, percept: &Percept, dt: f64) -> Intent {
        memory.awareness = self.meter.advance(memory.awareness, percept, dt);
        memory.time_in_state += dt;
        let fired = self.states[memory.state].transitions.iter().find(|transition| {
            transition.when.holds(&|test| test.holds(percept, memory.awareness, memory.time_in_state))
        });
        if let Some(transition) = fired {
            memory.state = transition.to;
            memory.time_in_state = 0.0;
        }
        Intent { entered: fired.is_some(), ..self.intent(memory) }
    }

    /// What a guard with this memory is doing.
    pub fn intent(&self, memory: &Memory) -> Intent {
        let State { action, role, .. } = self.states[memory.state];
        Intent { action, role, entered: false }
    }

    /// The name of the state that a guard with this memory is in.
    pub fn state_name(&self, memory: &Memory) -> &str {
        &self.states[memory.state].name
    }

    /// How alarming a sighting is, from 0 to 1. It is 1 unless the awareness model is fuzzy.
    pub fn alarm(&self, seen: &Sighting) -> f64 {
        self.meter.alarm(seen)
    }
}
