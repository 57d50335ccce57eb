//! Standing places about a metre apart, whatever the cell size: the graph over which a search spreads.

use std::sync::OnceLock;

use glam::{DVec2, Vec2};

use super::blocks::Blocks;
use super::ground::Ground;
use super::queue::Queue;
use crate::world::level::Terrain;

/// How many of the nearest spots make a neighbourhood.
pub(in crate::world) const NEIGHBOURHOOD: usize = 56;
const NONE: u32 = u32::MAX;
/// The longest chain of thin pieces that is followed to one that can be stood in.
const MOST_MERGES: usize = 4;
/// Metres that keep a position off the edge of its tile.
const INSET: f32 = 2e-4;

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
    blocks: Blocks,
    of_tile: Vec<u32>,
    edges: Vec<Box<[Edge]>>,
    /// Each link's exit, and the step back from there to its entry.
    links_back: Vec<(u32, Edge)>,
    neighbourhoods: Vec<OnceLock<Box<[Nearby]>>>,
}

impl Spots {
    /// Each link is an entry, an exit and an effort.
    pub fn new(ground: &Ground, links: impl Iterator<Item = (Vec2, Vec2, f32)>) -> Self {
        let blocks = Blocks::new(ground);
        let (all, of_tile) = gather(ground, &blocks);
        let mut edges = vec![Vec::<Edge>::new(); all.len()];
        for (tile, &from) in of_tile.iter().enumerate().filter(|&(_, &spot)| spot != NONE) {
            for to in blocks.around(tile).map(|next| of_tile[next]) {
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
            let [entry, exit] = [entry, exit].map(|end| ground.floor_index(end).map(|_| of_tile[blocks.tile(end)]));
            if let Some((entry, exit)) = entry.zip(exit) {
                // With no effort at all, the way to a goal could lead round in a circle.
                let edge = Edge { to: exit, effort: effort.max(0.1), is_link: true };
                edges[entry as usize].push(edge);
                links_back.push((exit, Edge { to: entry, ..edge }));
            }
        }
        Self {
            links_back,
            edges: edges.into_iter().map(Vec::into_boxed_slice).collect(),
            neighbourhoods: all.iter().map(|_| OnceLock::new()).collect(),
            all,
            blocks,
            of_tile,
        }
    }

    /// Metres between neighbours.
    pub fn spacing(&self) -> f32 {
        self.blocks.side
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
        ground.floor_index(position).map(|_| self.of_tile[self.blocks.tile(position)]).filter(|&spot| spot != NONE)
    }

    /// A position with its spot and terrain, if it is on the floor.
    #[inline]
    pub fn place(&self, ground: &Ground, at: Vec2) -> Option<Place> {
        self.under(ground, at).map(|spot| Place { at, spot, terrain: ground.terrain(at) })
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

/// Makes a spot of each connected piece of floor in each block, and gives each tile's spot.
fn gather(ground: &Ground, blocks: &Blocks) -> (Vec<Place>, Vec<u32>) {
    let (mut places, mut of_tile) = (Vec::new(), vec![NONE; blocks.tile_count()]);
    let mut piece = Vec::new();
    for first in 0..blocks.tile_count() {
        if of_tile[first] != NONE || !blocks.is_floor(first) {
            continue;
        }
        of_tile[first] = places.len() as u32;
        piece.clear();
        piece.push(first);
        let mut visited = 0;
        while let Some(&tile) = piece.get(visited) {
            for next in blocks.around(tile) {
                if of_tile[next] == NONE && blocks.block(next) == blocks.block(first) {
                    of_tile[next] = places.len() as u32;
                    piece.push(next);
                }
            }
            visited += 1;
        }
        places.push(ground.standing_room(middle(blocks, &piece)));
    }

    // A piece too thin to stand in joins the one in which its place lies, so that whoever goes to a spot is on it.
    let host = |piece: usize| of_tile[blocks.tile(places[piece])] as usize;
    let owner = |piece: usize| {
        let hosts = std::iter::successors(Some(piece), |&piece| Some(host(piece)).filter(|&host| host < places.len()));
        hosts.take(MOST_MERGES).find(|&piece| host(piece) == piece).unwrap_or(piece)
    };
    let owners: Vec<usize> = (0..places.len()).map(owner).collect();
    let (mut all, mut numbers) = (Vec::new(), vec![NONE; places.len()]);
    for (piece, &at) in places.iter().enumerate().filter(|&(piece, _)| owners[piece] == piece) {
        numbers[piece] = all.len() as u32;
        all.push(Place { at, spot: numbers[piece], terrain: ground.terrain(at) });
    }
    of_tile.iter_mut().filter(|spot| **spot != NONE).for_each(|spot| *spot = numbers[owners[*spot as usize]]);
    (all, of_tile)
}

/// The centroid of some tiles, or the nearest position to it that is just inside one.
fn middle(blocks: &Blocks, tiles: &[usize]) -> Vec2 {
    let bounds = tiles.iter().map(|&tile| blocks.bounds(tile));
    let (moment, area) = bounds.clone().fold((DVec2::ZERO, 0.0), |(moment, total), (least, most)| {
        let area = (most - least).as_dvec2().element_product();
        (moment + least.midpoint(most).as_dvec2() * area, total + area)
    });
    let centroid = (moment / area).as_vec2();
    let inside = |at: Vec2| bounds.clone().map(move |(least, most)| at.max(least + INSET).min(most - INSET));
    let nearest = |to: Vec2| inside(to).min_by_key(|at| at.distance_squared(to).to_bits()).unwrap_or(to);
    let best = nearest(centroid);
    // The two arms of an L can be equally near, and then its bend favours neither.
    let rivals = inside(centroid).filter(|at| at.distance(centroid) < best.distance(centroid) + INSET);
    let arms = rivals.filter(|&at| (at - best).abs().min_element() > 4.0 * INSET);
    let mut bends = arms.flat_map(|at| [at.with_x(best.x), at.with_y(best.y)]);
    bends.find(|&bend| nearest(bend).distance(bend) < 4.0 * INSET).unwrap_or(best)
}
