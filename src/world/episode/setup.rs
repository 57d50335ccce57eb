//! What is worked out once for a profile on a level, and shared by all its episodes.

use std::sync::OnceLock;

use super::baked::BakedLevel;
use super::sim::Sim;
use crate::brain::Profile;
use crate::world::guard::{Guard, GuardModel, Lap, Playback, Team};
use crate::world::intruder::{Intruder, KnownGuard, LevelKnowledge, Player, Stage};
use crate::world::nav::Navigator;
use crate::world::random::Random;

/// A profile's guards placed on a level, ready for any number of episodes on any number of threads.
#[derive(Debug)]
pub struct Setup<'a> {
    pub(in crate::world) level: &'a BakedLevel,
    pub(in crate::world) player: Player,
    pub(in crate::world) sim: Sim,
    models: GuardModels,
    guards: Vec<PlacedGuard>,
    knowledge: OnceLock<LevelKnowledge>,
}

#[derive(Debug)]
struct PlacedGuard {
    /// An index into the models.
    model: usize,
    /// Its lap if it turns to its right, and if it turns to its left.
    laps: Option<[Lap; 2]>,
}

/// A profile compiled: the base profile's model, and then each kind's.
#[derive(Debug)]
pub(crate) struct GuardModels(Vec<GuardModel>);

impl GuardModels {
    pub fn new(profile: &Profile, sim: &Sim) -> Self {
        let kinds = profile.kinds.iter().filter_map(|kind| profile.of_kind(&kind.name));
        let mut models = vec![GuardModel::new(profile, sim.tick_rate, sim.steps_per_tick())];
        models.extend(kinds.map(|kind| GuardModel::new(&kind, sim.tick_rate, sim.steps_per_tick())));
        Self(models)
    }
}

impl<'a> Setup<'a> {
    /// Compiles a valid profile for a level. A guard whose kind the profile lacks plays as the base profile.
    pub fn new(level: &'a BakedLevel, profile: &Profile, player: &Player, sim: &Sim) -> Self {
        // Few episodes outlast half the time limit.
        let overrun = sim.tick_limit() as usize / 2;
        let models = GuardModels::new(profile, sim);
        let mut navigator = Navigator::new(&level.map);
        let guards = level.level().guards.iter().zip(&level.patrols).map(|(placement, route)| {
            let kind = profile.kinds.iter().position(|kind| Some(&kind.name) == placement.kind.as_ref());
            let model = kind.map_or(0, |kind| kind + 1);
            let leads = placement.follows.is_none();
            let mut record = |side| Lap::record(&models.0[model], route, side, &mut navigator, overrun);
            PlacedGuard { model, laps: leads.then(|| Some([record(1.0)?, record(-1.0)?])).flatten() }
        });
        let guards = guards.collect();
        Self { level, player: player.clone(), sim: sim.clone(), models, guards, knowledge: OnceLock::new() }
    }

    pub(crate) fn stage<'b>(&'b self, intruder: &'b Intruder) -> Stage<'b> {
        let Sim { tick_rate, time_limit, .. } = self.sim;
        Stage { level: self.level.level(), player: &self.player, intruder, tick_rate, time_limit }
    }

    pub(super) fn guards(&self) -> impl ExactSizeIterator<Item = (&GuardModel, Option<&[Lap; 2]>)> {
        self.guards.iter().map(|guard| (&self.models.0[guard.model], guard.laps.as_ref()))
    }

    /// Each guard's model, chosen from those of another profile with the same kinds.
    pub(super) fn models_among<'m>(&self, models: &'m GuardModels) -> impl Iterator<Item = &'m GuardModel> {
        self.guards.iter().map(|guard| &models.0[guard.model])
    }

    pub(super) fn knowledge(&self) -> &LevelKnowledge {
        self.knowledge.get_or_init(|| {
            let guards = self.guards().zip(&self.level.patrols).zip(&self.level.leaders);
            let known = guards.map(|(((model, laps), route), leader)| KnownGuard {
                model,
                route,
                laps: leader.map_or(laps, |leader| self.guards[leader].laps.as_ref()),
            });
            LevelKnowledge::new(&self.level.map, known, &self.player)
        })
    }

    /// The guards as an episode finds them: each at a random moment of its patrol, and turning to a random side.
    pub(in crate::world) fn draw_team(&self, navigator: &mut Navigator, seed: u64) -> Team<'_> {
        // Stream 0 is the intruder's.
        let streams = (1..).map(|actor| Random::new(seed, actor));
        let drawn = self.guards().zip(&self.level.patrols).zip(streams).map(|(((model, laps), route), mut stream)| {
            let Some(laps) = laps else {
                return (Guard::wandering(model, route, navigator, stream), Playback::default());
            };
            let share = stream.share();
            let mut guard = Guard::at_stop(model, route, 0, stream);
            let playback = Playback::start(&laps[usize::from(guard.side < 0.0)], share, &mut guard);
            (guard, playback)
        });
        Team::new(drawn.collect(), &self.level.leaders, navigator)
    }

    /// The guards at their first stops, all turning to one side.
    pub(super) fn post_team(&self, navigator: &mut Navigator, side: f32) -> Team<'_> {
        let posted = self.guards().zip(&self.level.patrols).zip(1..).map(|(((model, _), route), actor)| {
            let mut guard = Guard::at_stop(model, route, 0, Random::new(0, actor));
            guard.side = side;
            (guard, Playback::default())
        });
        Team::new(posted.collect(), &self.level.leaders, navigator)
    }
}
