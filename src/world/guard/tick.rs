//! Playing one guard's tick, with adaptive time steps.
//!
//! A tick is first played in one go. If something happened in it, such as a sighting, an arrival or a change of state,
//! the guard is put back and plays it again in steps of at most a sixtieth of a second. So events fall at nearly the
//! same moments at any tick rate, and the many quiet ticks stay cheap.

use super::body::Guard;
use super::senses::{SensedIntruder, passes_through_view};
use crate::brain::{CallOutEffect, MoveStatus, Percept, Role, State};
use crate::world::nav::Navigator;

/// What guards did during a tick. Each mask has a bit for each step, the first one lowest.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct TickEvents {
    /// Infinite for a call-out that ends the episode.
    pub damage: f64,
    /// The steps in which such a call-out got through.
    pub fatal_calls: u64,
    /// The steps at whose end some guard was chasing.
    pub chasing: u64,
    /// The steps at whose end some guard was not calm.
    pub alarmed: u64,
}

/// What happened in one guard's tick.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct TickResult {
    pub events: TickEvents,
    /// The steps in which a call-out of its own got through.
    pub calls: u64,
    /// The steps in which it landed a blow.
    blows: u64,
    /// It sensed the target at some step.
    pub sensed: bool,
    /// Something happened other than moving and turning.
    pub eventful: bool,
}

/// One decision of a guard's brain. A tick has one, or one for each of its steps.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BrainStep<'a> {
    /// An index into the level's guards.
    pub guard: usize,
    /// In seconds: its length, and how long the guard had been in its last state by its end.
    pub dt: f64,
    pub time: f64,
    pub percept: Percept,
    /// Both are as it left them.
    pub awareness: f64,
    pub state: &'a State,
}

/// Why a tick is played again.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Retry {
    /// In steps, because something happened in it.
    Event,
    /// In steps, because the target may have passed through the guard's view.
    Glimpse,
    /// In one go after all, because the target was not in view at any step.
    FalseAlarm,
}

/// The facts about a guard whose change makes a tick eventful.
#[derive(PartialEq)]
struct Situation {
    stop: usize,
    status: MoveStatus,
    has_destination: bool,
    sees: bool,
    hears: bool,
    is_calling: bool,
    /// A crossing starts with a span of its own, so a whole tick would keep the guard waiting there.
    is_at_link: bool,
}

impl Situation {
    #[inline]
    fn of(guard: &Guard) -> Self {
        Self {
            stop: guard.state.stop,
            status: guard.state.status,
            has_destination: guard.state.destination.is_some(),
            sees: guard.percept.seen.is_some(),
            hears: guard.percept.heard,
            is_calling: guard.call_out.is_under_way(),
            is_at_link: guard.body.ahead().first().is_some_and(|point| point.link.is_some()),
        }
    }
}

/// Plays a tick for the guard at `index`. `act` moves it for its present span, and `spare` is room to save it in.
#[inline(always)]
pub(super) fn play_tick<'a, 'map>(
    guards: &mut [Guard<'a>],
    index: usize,
    spare: &mut Guard<'a>,
    navigator: &mut Navigator<'map>,
    target: Option<&SensedIntruder>,
    mut log: Option<&mut Vec<BrainStep<'a>>>,
    mut act: impl FnMut(&mut [Guard<'a>], &mut Navigator<'map>),
) -> TickResult {
    let (model, ground) = (guards[index].model, &navigator.map.ground);
    let (was, before) = (guards[index].eye(), Situation::of(&guards[index]));
    let (steps, logged) = (model.tick.steps, log.as_ref().map_or(0, |log| log.len()));
    (guards[index].state.on_link, guards[index].has_news) = (false, false);
    if steps > 1 {
        spare.copy_from(&guards[index]);
    }
    let (mut span, mut first, mut played, mut retried) = (&model.tick, 0, TickResult::default(), None);
    while first < steps {
        let part = target.map(|target| target.part(ground, first..first + span.steps, steps));
        let guard = &mut guards[index];
        guard.span = span;
        if guard.begin_span(ground) {
            part.iter().for_each(|part| guard.track(ground, part));
            act(guards, navigator);
        }
        let guard = &mut guards[index];
        let (dt, time) = (span.seconds, guard.state.memory.time_in_state + span.seconds);
        played.add(guard.end_span(navigator, part.as_ref()), guard, ((1 << span.steps) - 1) << first);
        if let Some(log) = &mut log {
            let (percept, memory) = (guard.percept, &guard.state.memory);
            log.push(BrainStep {
                guard: index,
                dt,
                time,
                percept,
                awareness: memory.awareness,
                state: model.brain.state(memory),
            });
        }
        first += span.steps;
        if first < steps {
            continue;
        }
        let retry = if span.steps < steps {
            // A glimpse that came to nothing must leave no trace, so that playing a patrol back gives the same bits.
            (retried == Some(Retry::Glimpse) && !played.sensed).then_some(Retry::FalseAlarm)
        } else {
            played.eventful |= Situation::of(guard) != before;
            let was_glimpsed =
                |target| guard.percept.seen.is_none() && passes_through_view(model, ground, was, guard.eye(), target);
            match retried {
                None if steps > 1 && played.eventful => Some(Retry::Event),
                None if steps > 1 && target.is_some_and(was_glimpsed) => Some(Retry::Glimpse),
                _ => None,
            }
        };
        if let Some(reason) = retry {
            guard.copy_from(spare);
            log.iter_mut().for_each(|log| log.truncate(logged));
            span = if reason == Retry::FalseAlarm { &model.tick } else { &model.step };
            (first, retried, played) =
                (0, retry, TickResult { eventful: reason == Retry::Event, ..TickResult::default() });
        }
    }
    let guard = &mut guards[index];
    if !guard.state.on_link {
        guard.body.was_at = was.at;
    }
    (guard.chasing_steps, guard.striking_steps) = (played.events.chasing, played.blows);
    played
}

/// Whether a guard struck, and whether its call got through.
struct GuardActs {
    struck: bool,
    called: bool,
}

impl TickResult {
    #[inline]
    fn add(&mut self, GuardActs { struck, called }: GuardActs, guard: &Guard, steps: u64) {
        let (percept, role) = (&guard.percept, guard.role());
        if struck {
            self.events.damage += guard.model.damage;
            self.blows |= steps;
        }
        self.calls |= if called { steps } else { 0 };
        self.events.chasing |= if role == Role::Chasing { steps } else { 0 };
        self.events.alarmed |= if role == Role::Calm { 0 } else { steps };
        self.sensed |= percept.seen.is_some() | percept.heard | percept.in_range;
        self.eventful |= guard.state.intent.entered | percept.in_range | percept.bumped | called | guard.state.on_link;
    }
}

impl Guard<'_> {
    #[inline]
    fn end_span(&mut self, navigator: &mut Navigator, target: Option<&SensedIntruder>) -> GuardActs {
        self.state.on_link |= self.body.link.is_some();
        self.perceive(navigator, target);
        let calls_catch = self.model.call_out.effect == CallOutEffect::Catch;
        match (self.role(), target) {
            // A call that will end the episode keeps the warning that led to it.
            (Role::Calm, _) if !(calls_catch && self.call_out.is_under_way()) => self.warned = 0,
            (Role::Wary, Some(target))
                if self.percept.seen.is_some()
                    || navigator.map.ground.has_line_past(target.opened, self.body.at, target.at) =>
            {
                self.warned += self.span.steps;
            }
            (Role::Chasing, _) => _ = self.warning.get_or_insert(self.warned),
            _ => {}
        }
        let acts = GuardActs { struck: self.strikes(), called: self.calls_out() };
        if acts.struck || acts.called && calls_catch {
            self.warning_of_harm.get_or_insert(self.warned);
        }
        acts
    }
}

impl TickEvents {
    pub(super) fn merge(&mut self, other: Self) {
        self.damage += other.damage;
        self.fatal_calls |= other.fatal_calls;
        self.chasing |= other.chasing;
        self.alarmed |= other.alarmed;
    }
}
