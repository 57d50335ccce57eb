//! What is worked out once for a profile on a level, and shared by all its episodes.

use std::sync::OnceLock;

use super::baked::BakedLevel;
use super::sim::Sim;
use crate::brain::Profile;
use crate::world::guard::{Guard, GuardModel, Lap, Playback, Team};
use crate::world::intruder::{Intruder, KnownGuard, LevelKnowledge, Player, Stage};
use crate::world::level::{Level, Placement};
use crate::world::nav::Navigator;
use crate::world::random::Random;

/// A profile's guards placed on a level, ready for any number of episodes on any number of threads.
#[derive(Debug)]
pub struct Setup<'a> {
    pub(in crate::world) level: &'a BakedLevel,
    pub(in crate::world) player: Player,
    pub(in crate::world) sim: Sim,
    models: GuardModels,
    /// For each guard, its lap if it turns to its right, and if it turns to its left.
    laps: Vec<Option<[Lap; 2]>>,
    knowledge: OnceLock<LevelKnowledge>,
}

/// A profile compiled for the guards of one level.
#[derive(Debug)]
pub(crate) struct GuardModels {
    /// Guards of one kind with the same values of their own share a model.
    distinct: Vec<GuardModel>,
    /// For each guard, an index into those.
    indices: Vec<usize>,
}

impl GuardModels {
    pub fn new(profile: &Profile, level: &Level, sim: &Sim) -> Self {
        let (profile, mut models) =
            (profile.on_level(&level.whole().name), Self { distinct: Vec::new(), indices: Vec::new() });
        let compile = |profile: &Profile| GuardModel::new(profile, sim.tick_rate, sim.steps_per_tick());
        for (index, Placement { kind, set, .. }) in level.guards.iter().enumerate() {
            let twin = level.guards[..index].iter().position(|other| (&other.kind, &other.set) == (kind, set));
            models.indices.push(twin.map_or(models.distinct.len(), |twin| models.indices[twin]));
            models.distinct.extend(twin.is_none().then(|| match kind.is_none() && set.is_empty() {
                true => compile(&profile),
                false => compile(&profile.of_guard(kind.as_deref(), set)),
            }));
        }
        models
    }

    pub(super) fn of_each_guard(&self) -> impl ExactSizeIterator<Item = &GuardModel> {
        self.indices.iter().map(|&index| &self.distinct[index])
    }
}

impl<'a> Setup<'a> {
    /// Compiles a valid profile for a level. A guard whose kind the profile lacks plays as the base profile.
    pub fn new(level: &'a BakedLevel, profile: &Profile, player: &Player, sim: &Sim) -> Self {
        // Few episodes outlast half the time limit.
        let overrun = sim.tick_limit() as usize / 2;
        let models = GuardModels::new(profile, level.level(), sim);
        let mut navigator = Navigator::new(&level.map);
        let laps = models.of_each_guard().zip(&level.patrols).zip(&level.leaders).map(|((model, route), leader)| {
            let mut record = |side| Lap::record(model, route, side, &mut navigator, overrun);
            leader.is_none().then(|| Some([record(1.0)?, record(-1.0)?])).flatten()
        });
        let laps = laps.collect();
        Self { level, player: player.clone(), sim: sim.clone(), models, laps, knowledge: OnceLock::new() }
    }

    pub(crate) fn stage<'b>(&'b self, intruder: &'b Intruder) -> Stage<'b> {
        let Sim { tick_rate, time_limit, .. } = self.sim;
        Stage { level: self.level.level(), player: &self.player, intruder, tick_rate, time_limit }
    }

    pub(super) fn guards(&self) -> impl ExactSizeIterator<Item = (&GuardModel, Option<&[Lap; 2]>)> {
        self.models.of_each_guard().zip(self.laps.iter().map(Option::as_ref))
    }

    pub(super) fn knowledge(&self) -> &LevelKnowledge {
        self.knowledge.get_or_init(|| {
            let guards = self.guards().zip(&self.level.patrols).zip(&self.level.leaders);
            let known = guards.map(|(((model, laps), route), leader)| KnownGuard {
                model,
                route,
                laps: leader.map_or(laps, |leader| self.laps[leader].as_ref()),
            });
            let BakedLevel { map, objectives, recent_fields, .. } = self.level;
            LevelKnowledge::new(map, objectives, recent_fields, known, &self.player)
        })
    }

    /// The guards as an episode finds them: each at a random moment of its patrol, and turning to a random side. Those
    /// in step take both draws from the first of them.
    pub(in crate::world) fn draw_team(&self, navigator: &mut Navigator, seed: u64) -> Team<'_> {
        // Stream 0 is the intruder's.
        let stream_of = |guard: usize| Random::new(seed, guard as u64 + 1);
        let placements = &self.level.level().guards;
        let drawn = self.guards().zip(&self.level.patrols).enumerate().map(|(index, ((model, laps), route))| {
            let (mut stream, Placement { sync, phase, .. }) = (stream_of(index), &placements[index]);
            let Some(laps) = laps else {
                return (Guard::wandering(model, route, navigator, stream), Playback::default());
            };
            let mut share = stream.share();
            let mut guard = Guard::at_stop(model, route, 0, stream);
            if let Some(first) = sync.as_ref().and_then(|_| placements.iter().position(|other| other.sync == *sync)) {
                let mut shared = stream_of(first);
                (share, guard.side) = (shared.share(), shared.side());
            }
            if let Some(phase) = phase {
                share = (phase + if sync.is_some() { share } else { 0.0 }).fract();
            }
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
