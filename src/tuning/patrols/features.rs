//! Patrols as sparse vectors, whose distance says how differently two of them are likely to play.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::tuning::stats::{hash_text, mix};
use crate::world::{Level, Patrols, PlacedGuard};

/// A stop counts in one square of each of these grids, given by their sides and their offsets in metres. The further it
/// moves, the more of them it leaves.
const GRIDS: [(f32, f32); 4] = [(3.0, 0.0), (3.0, 1.5), (9.0, 0.0), (9.0, 4.5)];
/// What a stop counts for in each square, and in its exact place.
const SQUARE: f64 = 0.2;
const PLACE: f64 = 0.15;
/// What a second of waiting counts for, and the seconds that a wait is taken to last if it is left to the profile.
const SECOND: f64 = 0.06;
const USUAL_WAIT: f32 = 2.0;
/// What a facing counts for, shared among a guard's stops.
const FACING: f64 = 0.8;
/// What the order of visiting the stops counts for.
const ORDER: f64 = 0.3;

/// Values by hashed names, in order of those. The designer's own patrols have none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Features(Vec<(u64, f64)>);

impl Features {
    /// Of the changes to some levels.
    pub fn new(levels: &[Level], patrols: &Patrols) -> Self {
        let mut sums = BTreeMap::<u64, f64>::new();
        for level in Level::wholes(levels) {
            for guard in patrols.on_level(&level.name) {
                let drawn = guard.guard.map(|number| PlacedGuard::of(level, number - 1));
                for (guard, sign) in [(guard, 1.0)].into_iter().chain(drawn.as_ref().map(|drawn| (drawn, -1.0))) {
                    of_guard(guard, level.cell_size, |name, value| *sums.entry(name).or_default() += sign * value);
                }
            }
        }
        Self(sums.into_iter().filter(|&(_, value)| value != 0.0).collect())
    }

    /// The Manhattan distance. It is about 2 for one stop that has moved far.
    pub fn distance(&self, other: &Self) -> f64 {
        let (mut theirs, mut sum) = (other.0.iter().peekable(), 0.0);
        for &(name, value) in &self.0 {
            while let Some((_, alone)) = theirs.next_if(|&&(its, _)| its < name) {
                sum += alone.abs();
            }
            sum += (value - theirs.next_if(|&&(its, _)| its == name).map_or(0.0, |&(_, shared)| shared)).abs();
        }
        theirs.fold(sum, |sum, (_, alone)| sum + alone.abs())
    }
}

/// Added guards of one kind share their names, since they can stand in for each other.
fn of_guard(guard: &PlacedGuard, cell_size: f32, mut add: impl FnMut(u64, f64)) {
    let who = hash_text(hash_text(guard.guard.unwrap_or(0) as u64, &guard.level), guard.kind.as_deref().unwrap_or(""));
    let name = |part: u64, at: Vec2| mix(mix(mix(who, part), at.x.to_bits().into()), at.y.to_bits().into());
    add(mix(who, guard.patrol as u64), ORDER);
    for stop in &guard.stops {
        let squares = GRIDS.map(|(side, offset)| ((Vec2::from(stop.at) * cell_size + offset) / side).floor());
        (0..).zip(squares).for_each(|(part, square)| add(name(part, square), SQUARE));
        let (parts, widest) = (GRIDS.len() as u64, squares[GRIDS.len() - 1]);
        add(name(parts, stop.at.into()), PLACE);
        add(name(parts + 1, widest), SECOND * f64::from(stop.wait.unwrap_or(USUAL_WAIT)));
        if let Some(way) = stop.facing.map(|degrees| Vec2::from_angle(degrees.to_radians())) {
            let share = FACING / guard.stops.len() as f64;
            add(name(parts + 2, widest), share * f64::from(way.x));
            add(name(parts + 3, widest), share * f64::from(way.y));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Grid, Patrol, PatrolStop};

    #[test]
    fn a_post_differs_more_the_further_it_moves() {
        let levels = [Level::new("hall", Grid::from_drawing(&".".repeat(40)).unwrap())];
        let post = |column: f32| {
            let stops = vec![PatrolStop { wait: Some(0.0), ..PatrolStop::at([column, 0.0]) }];
            let guard = PlacedGuard { level: "hall".into(), guard: None, kind: None, patrol: Patrol::Loop, stops };
            Features::new(&levels, &Patrols(vec![guard]))
        };
        // It leaves its place for another, and then also one square and all four: 2 x 0.15, and 2 x 0.2 for each.
        for (column, expected) in [(0.0, 0.0), (1.0, 0.3), (2.0, 0.7), (30.0, 1.9)] {
            let distances = [post(0.0).distance(&post(column)), post(column).distance(&post(0.0))];
            assert!(distances.iter().all(|distance| (distance - expected).abs() < 1e-9), "{column}: {distances:?}");
        }
    }
}
