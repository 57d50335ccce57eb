//! Caves grown by a cellular automaton: noise, smoothed until it clumps into rock and chambers.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::floor::{Cell, largest_region, square};
use crate::world::{Grid, Terrain};

/// In cells. This leaves about 1,500 m² of floor, which a few guards can watch.
const WIDTH: usize = 64;
const HEIGHT: usize = 44;
/// The share of the noise that is rock, in percent.
const ROCK: u64 = 45;
const SMOOTHING_STEPS: usize = 4;
/// A cell becomes rock if this many of the nine around and under it are.
const CLUMP: usize = 5;
/// Floor lies in shadow if this many of the 25 cells around and under it are rock, as in nooks and narrows.
const NOOK: usize = 11;
/// Noise is drawn again until one cave has this many cells.
const MIN_FLOOR: usize = WIDTH * HEIGHT * 2 / 5;

/// One connected cave, closed in by rock. The same seed gives the same cave.
pub fn caves(seed: u64) -> Grid {
    let mut random = SplitMix64::seed_from_u64(seed);
    loop {
        let noise = draw(|_| rock_if(random.next_u64() % 100 < ROCK));
        let smooth = (0..SMOOTHING_STEPS).fold(noise, |grid, _| draw(|cell| rock_if(rock(&grid, cell, 1) >= CLUMP)));
        let cave = largest_region(&smooth);
        if cave.len() >= MIN_FLOOR {
            let lit_or_not = |cell| if rock(&smooth, cell, 2) >= NOOK { Terrain::Shadow } else { Terrain::Floor };
            return draw(|cell| if cave.contains(&cell) { lit_or_not(cell) } else { Terrain::Wall });
        }
    }
}

/// A grid with rock round its edge, and what `inside` gives for each other cell, row by row.
fn draw(mut inside: impl FnMut(Cell) -> Terrain) -> Grid {
    let cells = (0..WIDTH * HEIGHT).map(|index| {
        let (column, row) = (index % WIDTH, index / WIDTH);
        let is_inside = (1..WIDTH - 1).contains(&column) && (1..HEIGHT - 1).contains(&row);
        if is_inside { inside((column as i32, row as i32)) } else { Terrain::Wall }
    });
    Grid::new(WIDTH, HEIGHT, cells.collect()).expect("there is one cell for each place")
}

fn rock_if(is_rock: bool) -> Terrain {
    if is_rock { Terrain::Wall } else { Terrain::Floor }
}

/// How many cells within `radius` of a cell are rock.
fn rock(grid: &Grid, cell: Cell, radius: i32) -> usize {
    square(cell, radius).filter(|&(column, row)| !grid.at(column, row).is_walkable()).count()
}
