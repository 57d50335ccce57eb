//! One episode, played a tick at a time by a person or a simulated intruder.

use std::sync::{Arc, Mutex, PoisonError};

use self_cell::self_cell;
use serde_json::{Value, json};
use typed_arena::Arena;

use super::selection::PageSelection;
use crate::brain::{Profile, Role};
use crate::input::to_value;
use crate::store::trace::{Abandonment, Conditions, Input, TraceWriter};
use crate::tuning::eval_seed;
use crate::world::{Controls, Episode, Frame, GuardFrame, GuardModels, Outcome, Pace, Setup};

/// Stands in for an intruder's name in the seeds of a person's attempts.
const PERSON: &str = "";
/// In a playtest a guard behind a wall shows within this many metres, as a novice would hear it.
const EARSHOT: f32 = 4.0;

self_cell!(
    struct SelectedSetup {
        owner: PageSelection,
        #[covariant]
        dependent: Setup,
    }
);

self_cell!(
    struct RunningEpisode {
        // The arena holds each profile that the sliders have given the guards since.
        owner: (SelectedSetup, Arena<GuardModels>),
        #[covariant]
        dependent: Episode,
    }
);

pub struct LiveEpisode {
    running: RunningEpisode,
    /// For a simulated intruder, the number by which `replay` knows it.
    pub number: u64,
    seed: u64,
    input: Arc<Mutex<Input>>,
    /// Once a person has begun, and until the attempt is recorded.
    trace: Option<TraceWriter>,
    /// The profile in force, if it is no longer the one that the episode began with.
    retuned: Option<Profile>,
    /// Whether that changed while it was being played.
    is_retuned: bool,
    pub has_begun: bool,
    pub outcome: Option<Outcome>,
}

impl LiveEpisode {
    pub fn new(selection: &PageSelection, number: u64) -> Self {
        let experiment = selection.experiment();
        let player = selection.simulated_intruder().map_or(PERSON, |simulated| &simulated.name);
        let seed = eval_seed(experiment.tuning.seed, &selection.baked().level().name, player, number);
        let setup = SelectedSetup::new(selection.clone(), |selection| {
            Setup::new(selection.baked(), selection.profile(), &experiment.player, &experiment.sim)
        });
        let input = Arc::new(Mutex::new(Input::default()));
        let (asked, takedowns) = (Arc::clone(&input), experiment.allows_takedowns());
        let person = move |controls: &mut Controls| {
            apply_input(controls, *asked.lock().unwrap_or_else(PoisonError::into_inner), takedowns);
        };
        let running =
            RunningEpisode::new((setup, Arena::new()), |(setup, _)| match setup.borrow_owner().simulated_intruder() {
                Some(simulated) => Episode::new(setup.borrow_dependent(), simulated, seed),
                None => Episode::with_bot(setup.borrow_dependent(), person, seed),
            });
        let has_begun = selection.simulated_intruder().is_some();
        Self { running, number, seed, input, trace: None, retuned: None, is_retuned: false, has_begun, outcome: None }
    }

    /// What had been chosen when it was made.
    pub fn selection(&self) -> &PageSelection {
        self.running.borrow_owner().0.borrow_owner()
    }

    pub fn frame(&self) -> Frame<'_> {
        self.running.borrow_dependent().frame()
    }

    /// The frame with only the guards that the intruder can see or hear, each with its `number`, and nothing of their plans.
    pub fn players_view(&self) -> Value {
        let Frame { tick, intruder, guards } = self.frame();
        let shown = guards
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| self.running.borrow_dependent().shows_guard(index, EARSHOT));
        let guards = shown.map(|(index, guard)| {
            let mut guard = to_value(&GuardFrame { destination: None, state: guard.role.name(), ..guard });
            guard["number"] = json!(index + 1);
            guard
        });
        json!({"tick": tick, "intruder": to_value(&intruder), "guards": guards.collect::<Value>()})
    }

    pub fn is_playing(&self) -> bool {
        self.has_begun && self.outcome.is_none()
    }

    pub fn is_retuned(&self) -> bool {
        self.is_retuned
    }

    /// The profile in force.
    pub fn profile(&self) -> &Profile {
        self.retuned.as_ref().unwrap_or(self.selection().profile())
    }

    pub fn is_chased(&self) -> bool {
        self.frame().guards.iter().any(|guard| guard.role == Role::Chasing)
    }

    pub fn is_too_long(&self) -> bool {
        self.trace.as_ref().is_some_and(TraceWriter::is_full)
    }

    /// Starts a person's attempt.
    pub fn begin(&mut self, playtest: bool) {
        let selection = self.selection();
        let experiment = selection.experiment();
        let conditions = Conditions {
            episode: self.number,
            episode_seed: self.seed.to_string(),
            intruder: None,
            takedowns: Some(experiment.allows_takedowns()),
            playtest,
            player: &experiment.player,
            sim: &experiment.sim,
            profile: selection.profile(),
            level: selection.baked().level(),
        };
        let mut trace = TraceWriter::new(&conditions);
        trace.add(None, &self.frame(), &[]);
        self.running.with_dependent_mut(|_, episode| episode.log_brains());
        (self.trace, self.has_begun) = (Some(trace), true);
    }

    /// Gives the guards the numbers on the sliders, and says whether those had moved. After the end, only their cones show it.
    pub fn follow(&mut self, selection: &PageSelection) -> bool {
        let (experiment, profile) = (selection.experiment(), selection.profile());
        let moved = experiment.genes.iter().filter_map(|gene| {
            let value = profile.get(&gene.key).ok()?;
            (self.profile().get(&gene.key) != Ok(value)).then_some((&gene.key, value))
        });
        let moved: Vec<_> = moved.collect();
        if moved.is_empty() {
            return false;
        }
        if let Some(trace) = &mut self.trace {
            moved.into_iter().for_each(|(key, value)| trace.change(key, value));
        }
        let models = GuardModels::new(profile, selection.baked().level(), &experiment.sim);
        self.running.with_dependent_mut(|(_, arena), episode| episode.retune(arena.alloc(models)));
        self.retuned = Some(profile.clone());
        self.is_retuned |= self.outcome.is_none();
        true
    }

    pub fn step(&mut self, input: Input) {
        *self.input.lock().unwrap_or_else(PoisonError::into_inner) = input;
        self.running.with_dependent_mut(|_, episode| {
            self.outcome = episode.step(&mut ());
            let steps = episode.take_brain_steps();
            self.trace.iter_mut().for_each(|trace| trace.add(Some(input), &episode.frame(), &steps));
        });
    }

    /// The trace of a person's attempt, once. `reason` is given for one that has no outcome.
    pub fn take_trace(&mut self, reason: Abandonment) -> Option<Vec<u8>> {
        Some(self.trace.take()?.finish(self.outcome.as_ref().ok_or(reason)))
    }
}

fn apply_input(controls: &mut Controls, input: Input, takedowns: bool) {
    controls.set_pace(match input {
        Input { crouch: true, .. } => Pace::Crouch,
        Input { run: true, .. } => Pace::Run,
        _ => Pace::Walk,
    });
    let guards = if input.act && takedowns { controls.guards().count() } else { 0 };
    if !(input.act && ((0..guards).any(|guard| controls.take_down(guard)) || controls.take_link())) {
        controls.steer(input.way);
    }
}
