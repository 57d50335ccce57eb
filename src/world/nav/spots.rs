//! Standing places about a metre apart, whatever the cell size: the graph on which intruders weigh their options.

use std::sync::OnceLock;

use glam::Vec2;

use super::ground::Ground;
use super::queue::Queue;
use crate::world::level::Terrain;

/// How many of the nearest spots make a neighbourhood.
pub(in crate::world) const NEIGHBOURHOOD: usize = 56;
const NONE: u32 = u32::MAX;

/// A position on the floor, with the spot that stands for it.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Place {
    pub at: Vec2,
    pub spot: u32,
    pub terrain: Terrain,
}

/// A step to an adjacent spot, or across a link.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Edge {
    pub to: u32,
    /// In metres of plain floor.
    pub effort: f32,
    pub is_link: bool,
}

/// A member of a neighbourhood, which lists them from the nearest out, starting with its own spot.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Nearby {
    pub spot: u32,
    /// Where the previous spot on the way is in the same list.
    pub parent: u32,
    /// From the neighbourhood's own spot, in metres of plain floor.
    pub effort: f32,
}

#[derive(Debug)]
pub(in crate::world) struct Spots {
    all: Vec<Place>,
    of_cell: Vec<u32>,
    spacing: f32,
    edges: Vec<Box<[Edge]>>,
    /// Each link's exit, and the step back from there to its entry.
    links_back: Vec<(u32, Edge)>,
    neighbourhoods: Vec<OnceLock<Box<[Nearby]>>>,
}

impl Spots {
    /// Each link is an entry, an exit and an effort.
    pub fn new(ground: &Ground, links: impl Iterator<Item = (Vec2, Vec2, f32)>) -> Self {
        let grid = ground.grid();
        let (all, of_cell) = gather(ground);
        let mut edges = vec![Vec::<Edge>::new(); all.len()];
        for (index, &from) in of_cell.iter().enumerate().filter(|&(_, &spot)| spot != NONE) {
            for (column, row) in grid.neighbours(grid.cell(index)) {
                let to = of_cell[grid.index(column, row)];
                if to != from && edges[from as usize].iter().all(|edge| edge.to != to) {
                    let (start, end) = (all[from as usize], all[to as usize]);
                    let slowness = start.terrain.slowness().midpoint(end.terrain.slowness());
                    edges[from as usize].push(Edge {
                        to,
                        effort: start.at.distance(end.at) * slowness,
                        is_link: false,
                    });
                }
            }
        }
        let mut links_back = Vec::new();
        for (entry, exit, effort) in links {
            let [entry, exit] = [entry, exit].map(|end| ground.floor_index(end).map(|cell| of_cell[cell]));
            if let Some((entry, exit)) = entry.zip(exit) {
                // With no effort at all, the way to a goal could lead round in a circle.
                let edge = Edge { to: exit, effort: effort.max(0.1), is_link: true };
                edges[entry as usize].push(edge);
                links_back.push((exit, Edge { to: entry, ..edge }));
            }
        }
        Self {
            links_back,
            spacing: block_side(ground) as f32 * ground.cell_size(),
            edges: edges.into_iter().map(Vec::into_boxed_slice).collect(),
            neighbourhoods: all.iter().map(|_| OnceLock::new()).collect(),
            all,
            of_cell,
        }
    }

    /// Metres between neighbours.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, spot: u32) -> Place {
        self.all[spot as usize]
    }

    /// The spot that stands for a position, if that is on the floor.
    #[inline]
    pub fn under(&self, ground: &Ground, position: Vec2) -> Option<u32> {
        ground.index(position).map(|index| self.of_cell[index]).filter(|&spot| spot != NONE)
    }

    /// A position with its spot and terrain, if it is on the floor.
    #[inline]
    pub fn place(&self, ground: &Ground, at: Vec2) -> Option<Place> {
        let cell = ground.index(at)?;
        let spot = self.of_cell[cell];
        (spot != NONE).then(|| Place { at, spot, terrain: ground.grid().cells()[cell] })
    }

    pub fn edges(&self, spot: u32) -> &[Edge] {
        &self.edges[spot as usize]
    }

    /// The steps that lead to a spot, reversed.
    pub fn edges_back(&self, spot: u32) -> impl Iterator<Item = &Edge> {
        let links = self.links_back.iter().filter(move |(exit, _)| *exit == spot).map(|(_, edge)| edge);
        self.edges(spot).iter().filter(|edge| !edge.is_link).chain(links)
    }

    /// The nearest spots on foot.
    pub fn neighbourhood(&self, spot: u32) -> &[Nearby] {
        self.neighbourhoods[spot as usize].get_or_init(|| {
            let mut found: Vec<Nearby> = Vec::with_capacity(NEIGHBOURHOOD);
            let mut offers = vec![Nearby { spot, parent: 0, effort: 0.0 }];
            let mut open = Queue::default();
            open.push(0.0, 0);
            while let Some((effort, offer)) = open.pop().filter(|_| found.len() < NEIGHBOURHOOD) {
                let next = offers[offer as usize];
                if found.iter().any(|known| known.spot == next.spot) {
                    continue;
                }
                for edge in self.edges(next.spot).iter().filter(|edge| !edge.is_link) {
                    open.push(effort + edge.effort, offers.len() as u32);
                    offers.push(Nearby { spot: edge.to, parent: found.len() as u32, effort: effort + edge.effort });
                }
                found.push(next);
            }
            found.into()
        })
    }
}

/// In cells.
fn block_side(ground: &Ground) -> i32 {
    (1.0 / ground.cell_size()).round().max(1.0) as i32
}

/// Makes a spot of each connected piece of floor in each block of about a square metre, at its most central cell.
fn gather(ground: &Ground) -> (Vec<Place>, Vec<u32>) {
    let grid = ground.grid();
    let side = block_side(ground);
    let block = |(column, row): (i32, i32)| (column / side, row / side);
    let (mut all, mut of_cell) = (Vec::new(), vec![NONE; grid.cells().len()]);
    let mut piece = Vec::new();
    for first in 0..grid.cells().len() {
        if of_cell[first] != NONE || !grid.cells()[first].is_walkable() {
            continue;
        }
        of_cell[first] = all.len() as u32;
        piece.clear();
        piece.push(grid.cell(first));
        let mut visited = 0;
        while let Some(&cell) = piece.get(visited) {
            for next in grid.neighbours(cell).filter(|&next| block(next) == block(cell)) {
                if std::mem::replace(&mut of_cell[grid.index(next.0, next.1)], all.len() as u32) == NONE {
                    piece.push(next);
                }
            }
            visited += 1;
        }
        let centres = || piece.iter().map(|&cell| ground.centre(cell));
        let middle = centres().sum::<Vec2>() / piece.len() as f32;
        let at = centres().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        all.extend(at.map(|at| Place { at, spot: all.len() as u32, terrain: ground.terrain(at) }));
    }
    (all, of_cell)
}
