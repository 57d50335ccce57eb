//! The two measures that need no episode.

use super::setup::Setup;
use super::sim::Sim;
use crate::brain::{Brain, Percept, Profile, Sighting};
use crate::world::guard::{GuardModel, Lap};
use crate::world::nav::Navigator;

impl Setup<'_> {
    /// The share of the floor that undisturbed guards see within the time limit, each from its first stop and turning
    /// to either side. For a section, only its own part of the floor counts.
    pub(crate) fn coverage(&self) -> f64 {
        let floor = self.level.own_floor();
        let watched = floor.iter().zip(self.watched_cells()).filter(|&(&is_own, is_watched)| is_own && is_watched);
        watched.count() as f64 / floor.iter().filter(|&&is_own| is_own).count().max(1) as f64
    }

    /// For each cell, row by row, whether it is floor whose centre undisturbed guards see while the doors are shut.
    pub(crate) fn watched_cells(&self) -> Vec<bool> {
        let ground = &self.level.map.ground;
        let grid = &ground.grid;
        let mut navigator = Navigator::new(&self.level.map);
        let mut unseen: Vec<bool> = grid.cells().iter().map(|terrain| terrain.is_walkable()).collect();
        // A guard's first lap starts from a standstill, and those after its second repeat it.
        let worth_watching = |(model, laps): (&GuardModel, Option<&[Lap; 2]>)| {
            let ticks = |[lap, _]: &[Lap; 2]| (2.0 * lap.duration() * self.sim.tick_rate as f32) as u32 + 1;
            laps.filter(|_| model.separation == 0.0).map_or(u32::MAX, ticks)
        };
        let ticks: Vec<u32> = self.guards().map(worth_watching).collect();
        for side in [1.0, -1.0] {
            let mut team = self.post_team(&mut navigator, side);
            for tick in 0..self.sim.tick_limit().min(ticks.iter().copied().max().unwrap_or(0)) {
                team.tick(&mut navigator, None);
                for (guard, _) in team.guards.iter().zip(&ticks).filter(|&(_, &ticks)| tick < ticks) {
                    let eye = guard.eye();
                    for cell @ (column, row) in ground.cells_around(eye.at, eye.radius.max(guard.model.vision.reach)) {
                        let unseen = &mut unseen[grid.index(column, row)];
                        *unseen = *unseen && !guard.model.vision.sees(eye, ground, 0, ground.centre(cell));
                    }
                }
            }
        }
        grid.cells().iter().zip(unseen).map(|(terrain, unseen)| terrain.is_walkable() && !unseen).collect()
    }
}

/// Ticks, in whole steps, until a silent target held at `at` makes a guard stop being calm; at most the time limit.
pub fn notice_ticks(profile: &Profile, sim: &Sim, at: Sighting) -> f64 {
    let percept = Percept { seen: profile.sight.holds(&at).then_some(at), ..Percept::default() };
    let (step, limit) = (1.0 / f64::from(sim.step_rate()), sim.steps(sim.tick_limit().into()));
    sim.ticks(Brain::new(profile).ticks_to_notice(&percept, step, limit).unwrap_or(limit))
}
