//! Route queries over a map's published scenarios, against the `pathfinding` crate's A* from cell to cell.

use std::path::Path;

use pathfinding::prelude::astar;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::best_of;
use crate::input::{draft_level, load_scenario};
use crate::world::{BakedLevel, Grid, GridSearch, Level, Point};

/// From one cell to another.
type Trip = ((i32, i32), (i32, i32));

pub fn run(corpus: &Path) {
    for name in ["den312d", "brc202d"] {
        let grid = draft_level(&corpus.join(format!("dao/{name}.map")), &[]).expect("the map loads").value.level.grid;
        let trips = load_scenario(&corpus.join(format!("dao/{name}.map.scen")), &grid).expect("it loads").value;
        let level = BakedLevel::new(Level::new(name, grid));
        let published: Vec<_> = trips.iter().map(|trip| (trip.from, trip.to)).collect();
        compare(&level, "scenarios", &published);
        compare(&level, "short, bent", &short_and_bent(&level));
    }
}

/// The scenarios have only a handful of routes under 16 cells with no straight line, so these are drawn at random.
fn short_and_bent(level: &BakedLevel) -> Vec<Trip> {
    let grid = &level.level().grid;
    let (mut random, mut search) = (Xoshiro256PlusPlus::seed_from_u64(1), GridSearch::new(grid));
    let trips = std::iter::repeat_with(|| {
        let from = (random.gen_range(0..grid.width() as i32), random.gen_range(0..grid.height() as i32));
        (from, (from.0 + random.gen_range(-15..=15), from.1 + random.gen_range(-15..=15)))
    });
    let bent =
        trips.filter(|&(from, to)| level.route(point(from), point(to)).is_ok_and(|route| route.points.len() > 2));
    bent.filter(|&(from, to)| search.length(from, to).is_some_and(|length| length < 16.0)).take(500).collect()
}

fn compare(level: &BakedLevel, label: &str, trips: &[Trip]) {
    let queries = || trips.iter();
    let mut pathfinder = level.pathfinder();
    let mut ours = || queries().flat_map(|trip| pathfinder.cost(point(trip.0), point(trip.1))).sum::<f32>();
    let (cold, _) = best_of(1, &mut ours);
    let (warm, _) = best_of(5, &mut ours);
    let grid = &level.level().grid;
    let (theirs, _) =
        best_of(if trips.len() > 1000 { 1 } else { 5 }, || queries().flat_map(|trip| a_star(grid, trip)).sum::<u64>());
    let [cold, warm, theirs] = [cold, warm, theirs].map(|seconds| seconds * 1e6 / trips.len() as f64);
    println!(
        "  {:8} {label:11} {:4} routes: {warm:6.2} us ({cold:.1} while tables fill) against {theirs:7.1} us, {:.0}x",
        level.level().name,
        trips.len(),
        theirs / warm
    );
}

fn point((column, row): (i32, i32)) -> Point {
    [column as f32, row as f32]
}

fn a_star(grid: &Grid, trip: &Trip) -> Option<u64> {
    let octile = |(x, y): (i32, i32), (to_x, to_y): (i32, i32)| {
        let (across, down) = (x.abs_diff(to_x), y.abs_diff(to_y));
        u64::from(1000 * across.max(down) + 414 * across.min(down))
    };
    let open = |x, y| grid.at(x, y).is_walkable();
    let steps = |&(x, y): &(i32, i32)| {
        let around = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let around = around.into_iter().map(move |(across, down)| (x + across, y + down));
        around
            .filter(move |&(p, q)| open(p, q) && open(x, q) && open(p, y))
            .map(move |next| (next, octile((x, y), next)))
    };
    astar(&trip.0, steps, |&cell| octile(cell, trip.1), |&cell| cell == trip.1).map(|(_, length)| length)
}
