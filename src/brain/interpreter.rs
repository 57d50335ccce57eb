//! Running a table, one tick at a time.

use super::behaviour::{Action, Behaviour, Bound, Facts, Flag, Quantity, Role, Row, State, Threshold, TransitionTable};
use super::meter::Meter;
use super::percept::{MoveStatus, Percept, Sighting};
use super::profile::{Cone, Profile};

/// Thresholds are met this close, so that eight ticks of 0.1 s count as 0.8 s.
const TOLERANCE: f64 = 1e-6;

/// A profile compiled for play. It holds no guard's state, so any number of guards can share it.
#[derive(Debug, Clone)]
pub struct Brain {
    meter: Meter,
    states: Vec<CompiledState>,
    /// `patrol.wait`, in seconds.
    wait: f64,
}

#[derive(Debug, Clone)]
struct CompiledState {
    state: State,
    /// Only the comparisons that its rows ask about.
    checks: Vec<ThresholdTest>,
    rows: Vec<Row>,
}

/// A comparison with its threshold looked up: the fact holds while the quantity is from `low` to `high`.
#[derive(Debug, Clone, Copy)]
struct ThresholdTest {
    fact: Facts,
    quantity: Quantity,
    low: f64,
    high: f64,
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
        let behaviour = profile.brain.as_ref().unwrap_or(Behaviour::standard());
        let number = |name: &str| Some(behaviour.numbers.iter().find(|number| number.name == name)?.value);
        Self::assemble(profile, behaviour.table(), &number)
    }

    /// Runs `table` in place of the profile's own brain. `number` gives the value of each number that it names.
    pub(super) fn assemble(profile: &Profile, table: &TransitionTable, number: &dyn Fn(&str) -> Option<f64>) -> Self {
        let checks = checks(table, number, profile);
        let states = table.states.iter().zip(&table.rows).map(|(state, rows)| {
            let asked = rows.iter().fold(0, |asked, row| asked | row.when.yes | row.when.no);
            let checks = checks.iter().filter(|check| asked & check.fact != 0).copied().collect();
            CompiledState { state: state.clone(), checks, rows: rows.clone() }
        });
        Self { meter: Meter::new(profile), states: states.collect(), wait: profile.patrol.wait }
    }

    /// Advances one guard by `dt` seconds: moves its meter, then takes the first transition that holds, if any.
    ///
    /// # Panics
    /// If `memory` comes from a brain with more states.
    #[inline]
    pub fn think(&self, memory: &mut Memory, percept: &Percept, dt: f64) -> Intent {
        memory.awareness = self.meter.advance(memory.awareness, percept, dt, |seen| self.alarm(seen));
        self.react(memory, percept, dt)
    }

    /// How many ticks of one unchanging percept make a new guard stop being calm; `None` if over `limit`.
    pub(crate) fn ticks_to_notice(&self, percept: &Percept, dt: f64, limit: u32) -> Option<u32> {
        let (mut memory, alarm) = (Memory::default(), percept.seen.map_or(0.0, |seen| self.alarm(&seen)));
        (1..=limit).find(|_| {
            memory.awareness = self.meter.advance(memory.awareness, percept, dt, |_| alarm);
            self.react(&mut memory, percept, dt).role != Role::Calm
        })
    }

    /// The state that a guard is in after a tick that began in the one named `from`, if it has such a state. `time` and
    /// `awareness` are as they stand at the end of that tick.
    pub(crate) fn next_state(&self, from: &str, time: f64, awareness: f64, percept: &Percept) -> Option<&str> {
        let state = self.states.iter().position(|known| known.state.name == from)?;
        let mut memory = Memory { state, time_in_state: time, awareness };
        self.react(&mut memory, percept, 0.0);
        Some(self.state_name(&memory))
    }

    pub(crate) fn state(&self, memory: &Memory) -> &State {
        &self.states[memory.state].state
    }

    /// The rest of a tick, once the meter has moved.
    #[inline]
    fn react(&self, memory: &mut Memory, percept: &Percept, dt: f64) -> Intent {
        memory.time_in_state += dt;
        let facts = self.facts(memory, percept);
        let fired = self.states[memory.state].rows.iter().find(|row| row.when.matches(facts)).and_then(|row| row.to);
        if let Some(state) = fired {
            (memory.state, memory.time_in_state) = (state, 0.0);
        }
        Intent { entered: fired.is_some(), ..self.intent(memory) }
    }

    /// What a guard with this memory is doing.
    pub fn intent(&self, memory: &Memory) -> Intent {
        let State { action, role, .. } = self.states[memory.state].state;
        Intent { action, role, entered: false }
    }

    /// The name of the state that a guard with this memory is in.
    pub fn state_name(&self, memory: &Memory) -> &str {
        &self.states[memory.state].state.name
    }

    /// How alarming a sighting is, from 0 to 1 times the `gain` of the cone that makes the most of it. Only the fuzzy
    /// model gives less than that gain.
    pub fn alarm(&self, seen: &Sighting) -> f64 {
        self.meter.alarm(seen)
    }

    /// The share of an empty meter that `dt` seconds of a sighting in one cone would fill. `None` is the main cone.
    pub(crate) fn filled_by(&self, cone: Option<&Cone>, seen: &Sighting, dt: f64) -> f64 {
        let percept = Percept { seen: Some(*seen), ..Percept::default() };
        self.meter.advance(0.0, &percept, dt, |seen| self.meter.alarm_in(cone, seen))
    }

    /// Whether the time in this memory's state decides any way out of it, other than through a wait.
    pub(crate) fn is_timed(&self, memory: &Memory) -> bool {
        self.states[memory.state].checks.iter().any(|check| check.quantity == Quantity::Time)
    }

    fn facts(&self, memory: &Memory, percept: &Percept) -> Facts {
        let flags = [
            (Flag::Sees, percept.seen.is_some()),
            (Flag::Hears, percept.heard),
            (Flag::Called, percept.called),
            (Flag::FoundBody, percept.found_body),
            (Flag::Senses, percept.seen.is_some() | percept.heard | percept.has_lead()),
            (Flag::Bumped, percept.bumped),
            (Flag::InRange, percept.in_range),
            (Flag::TargetDead, percept.target_dead),
            (Flag::Arrived, percept.movement == MoveStatus::Arrived),
            (Flag::Failed, percept.movement == MoveStatus::Failed),
            (Flag::Waited, memory.time_in_state >= percept.wait.unwrap_or(self.wait) - TOLERANCE),
        ];
        let mut facts = flags.iter().fold(0, |facts, &(flag, holds)| facts | (flag.bit() * Facts::from(holds)));
        // What is not seen is not a number, and so passes no comparison.
        let seen =
            percept.seen.map_or([f64::NAN; 4], |seen| [seen.distance, seen.bearing.abs(), seen.light, seen.speed]);
        let mut values = [0.0; Quantity::ALL.len()];
        values[Quantity::Awareness as usize] = memory.awareness;
        values[Quantity::Time as usize] = memory.time_in_state;
        values[Quantity::Distance as usize..].copy_from_slice(&seen);
        for check in &self.states[memory.state].checks {
            let value = values[check.quantity as usize];
            facts |= check.fact * Facts::from((check.low <= value) & (value <= check.high));
        }
        facts
    }
}

fn checks(table: &TransitionTable, number: &dyn Fn(&str) -> Option<f64>, profile: &Profile) -> Vec<ThresholdTest> {
    let comparisons = table.comparisons.iter().enumerate();
    let checks = comparisons.filter_map(|(index, comparison)| {
        // A key that does not exist is left out here, and reported by `validate`.
        let threshold = match &comparison.threshold {
            Threshold::Literal(value) => *value,
            Threshold::Number(name) => number(name)?,
            Threshold::Key(key) => profile.get(key).ok()?,
        };
        let (low, high) = match comparison.bound {
            Bound::AtLeast => (threshold - TOLERANCE, f64::INFINITY),
            Bound::AtMost => (f64::NEG_INFINITY, threshold + TOLERANCE),
        };
        Some(ThresholdTest { fact: TransitionTable::comparison_bit(index), quantity: comparison.quantity, low, high })
    });
    checks.collect()
}
