//! Changes to where the guards of some levels stand and walk. The maps stay as they are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Point;
use super::layout::{Level, Patrol, Placement};

/// The guards that differ from those that the designer drew, and those that are added.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Patrols(pub Vec<PlacedGuard>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlacedGuard {
    /// The name of a whole level.
    pub level: String,
    /// Its number among that level's guards, from 1; `None` if it is added.
    pub guard: Option<usize>,
    pub kind: Option<String>,
    pub patrol: Patrol,
    pub stops: Vec<PatrolStop>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PatrolStop {
    pub at: Point,
    /// In seconds, unless it is left to the profile.
    pub wait: Option<f32>,
    /// In degrees, unless the guard looks the way that it came.
    pub facing: Option<f32>,
}

impl PatrolStop {
    pub fn at(at: Point) -> Self {
        Self { at, wait: None, facing: None }
    }
}

impl PlacedGuard {
    /// The guard at an index of a whole level, as it is there.
    pub fn of(level: &Level, index: usize) -> Self {
        let guard = &level.guards[index];
        let stop = |(point, &at)| PatrolStop { at, wait: guard.wait_at(point), facing: guard.facing_at(point) };
        Self {
            level: level.name.clone(),
            guard: Some(index + 1),
            kind: guard.kind.clone(),
            patrol: guard.patrol,
            stops: guard.route.iter().enumerate().map(stop).collect(),
        }
    }

    /// It keeps all that is not its route from the guard that was `drawn`.
    pub fn placement(&self, drawn: &Placement) -> Placement {
        let stops = || self.stops.iter();
        let waits = stops().map(|stop| stop.wait.unwrap_or(Placement::PROFILE_WAIT)).collect();
        let shared = stops().next().map(|first| first.facing).filter(|&way| stops().all(|stop| stop.facing == way));
        Placement {
            route: stops().map(|stop| stop.at).collect(),
            patrol: self.patrol,
            waits: stops().any(|stop| stop.wait.is_some()).then_some(waits),
            facing: shared.flatten(),
            facings: stops().map(|stop| stop.facing).filter(|_| shared.is_none()).collect(),
            kind: self.kind.clone(),
            ..drawn.clone()
        }
    }
}

impl Patrols {
    /// What makes the `placed` levels out of those that were `drawn`.
    pub fn between(drawn: &[Level], placed: &[Level]) -> Self {
        let mut changes = Vec::new();
        for (drawn, placed) in Level::wholes(drawn).zip(Level::wholes(placed)) {
            for (index, guard) in (0..placed.guards.len()).map(|index| (index, PlacedGuard::of(placed, index))) {
                if index >= drawn.guards.len() {
                    changes.push(PlacedGuard { guard: None, ..guard });
                } else if guard != PlacedGuard::of(drawn, index) {
                    changes.push(guard);
                }
            }
        }
        Self(changes)
    }

    pub fn on_level<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a PlacedGuard> {
        self.0.iter().filter(move |guard| guard.level == name)
    }

    /// Some levels, or their sections, with these changes. Added guards come after the others.
    pub fn placed(&self, levels: &[Level]) -> Vec<Level> {
        let place = |sections: &[Level]| -> Vec<Level> {
            let mut whole = sections[0].whole().clone();
            for change in self.on_level(&sections[0].whole().name) {
                match change.guard.and_then(|number| whole.guards.get_mut(number.checked_sub(1)?)) {
                    Some(guard) => *guard = change.placement(guard),
                    None => whole.guards.push(change.placement(&Placement::default())),
                }
            }
            let whole = Arc::new(whole);
            let section = |level: &Level| {
                let mut level = Level { guards: whole.guards.clone(), ..level.clone() };
                level.section.iter_mut().for_each(|section| section.whole = Arc::clone(&whole));
                level
            };
            sections.iter().map(section).collect()
        };
        levels.chunk_by(|one, next| std::ptr::eq(one.whole(), next.whole())).flat_map(place).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::level::Grid;

    #[test]
    fn every_section_gets_the_changes_and_they_can_be_found_again() {
        let mut level = Level::new("hall", Grid::from_drawing(&".".repeat(12)).unwrap());
        (level.starts, level.checkpoints, level.goals) = (vec![[0.0; 2]], vec![[5.0, 0.0]], vec![[11.0, 0.0]]);
        level.guards = vec![Placement { name: Some("porter".into()), ..Placement::new(vec![[2.0, 0.0], [4.0, 0.0]]) }];
        let mut moved = PlacedGuard::of(&level, 0);
        moved.stops[1] = PatrolStop { at: [7.0, 0.0], wait: Some(3.0), facing: Some(90.0) };
        let added = PlacedGuard { guard: None, stops: vec![PatrolStop::at([9.0, 0.0])], ..moved.clone() };
        let (drawn, patrols) = (level.into_sections(), Patrols(vec![moved, added]));

        let placed = patrols.placed(&drawn);
        let [porter, post] = &placed[1].guards[..] else { panic!("expected two guards") };
        assert_eq!((porter.name.as_deref(), &porter.route[..]), (Some("porter"), &[[2.0, 0.0], [7.0, 0.0]][..]));
        assert_eq!(
            [0, 1].map(|stop| (porter.wait_at(stop), porter.facing_at(stop))),
            [(None, None), (Some(3.0), Some(90.0))]
        );
        assert_eq!((&post.name, post.is_post(), &placed[0].whole().guards), (&None, true, &placed[1].guards));
        assert_eq!(Patrols::between(&drawn, &placed), patrols);
    }
}
