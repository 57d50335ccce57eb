//! The two measures that need no episode.

use super::setup::Setup;
use super::sim::Sim;
use crate::brain::{Brain, Memory, Percept, Profile, Role, Sighting};
use crate::world::guard::Guard;
use crate::world::nav::Navigator;
use crate::world::random::Stream;

impl Setup<'_> {
    /// The share of the floor that undisturbed guards see within the time limit, each from its first stop.
    pub fn coverage(&self) -> f64 {
        let floor = self.level.level().grid.walkable();
        self.watched_cells().iter().filter(|&&watched| watched).count() as f64 / floor.max(1) as f64
    }

    /// For each cell, row by row, whether it is floor whose centre counts towards [`Self::coverage`].
    pub fn watched_cells(&self) -> Vec<bool> {
        let ground = &self.level.map.ground;
        let grid = ground.grid();
        let mut navigator = Navigator::new(&self.level.map);
        let mut unseen: Vec<bool> = grid.cells().iter().map(|terrain| terrain.is_walkable()).collect();
        for (actor, ((model, lap), round)) in (1..).zip(self.guards().zip(&self.level.rounds)) {
            let mut guard = Guard::at_stop(model, round, 0, Stream::new(0, actor));
            // The first lap starts from a standstill; those after the second repeat it.
            let ticks = lap.map_or(u32::MAX, |lap| 2 * lap.length as u32 + 1).min(self.sim.tick_limit());
            for _ in 0..ticks {
                guard.tick(&mut navigator, None);
                let eye = guard.eye();
                for cell in ground.cells_around(eye.at, eye.radius.max(model.near_radius)) {
                    let unseen = &mut unseen[grid.index(cell.0, cell.1)];
                    *unseen = *unseen && !eye.sees(model, ground, ground.centre(cell));
                }
            }
        }
        grid.cells().iter().zip(unseen).map(|(terrain, unseen)| terrain.is_walkable() && !unseen).collect()
    }
}

/// Ticks until a guard stops being calm with a silent target held at `at`; the time limit if it never does.
pub fn notice_ticks(profile: &Profile, sim: &Sim, at: Sighting) -> u32 {
    let sight = &profile.sight;
    let in_cone = at.distance <= sight.detection_radius && at.bearing.abs() <= sight.fov / 2.0;
    let percept = Percept { seen: (in_cone || at.distance <= sight.near_radius).then_some(at), ..Percept::default() };
    let (brain, mut memory) = (Brain::new(profile), Memory::default());
    let notices = |_: &u32| brain.think(&mut memory, &percept, sim.seconds(1)).role != Role::Calm;
    (1..=sim.tick_limit()).find(notices).unwrap_or(sim.tick_limit())
}
