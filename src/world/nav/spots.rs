//! Standing places about a metre apart, whatever the cell size: the graph over which a search spreads.

use glam::{DVec2, Vec2};

use super::blocks::Blocks;
use super::ground::Ground;

const NONE: u32 = u32::MAX;
/// The longest chain of thin pieces that is followed to one that can be stood in.
const MOST_MERGES: usize = 4;
/// Metres that keep a position off the edge of its tile.
const INSET: f32 = 2e-4;

#[derive(Debug)]
pub(in crate::world) struct Spots {
    all: Vec<Vec2>,
    blocks: Blocks,
    of_tile: Vec<u32>,
    neighbours: Vec<Box<[u32]>>,
}

impl Spots {
    /// Each link is an entry and an exit.
    pub fn new(ground: &Ground, links: impl Iterator<Item = [Vec2; 2]>) -> Self {
        let blocks = Blocks::new(ground);
        let (all, of_tile) = gather(ground, &blocks);
        let mut neighbours = vec![Vec::new(); all.len()];
        for (tile, &from) in of_tile.iter().enumerate().filter(|&(_, &spot)| spot != NONE) {
            for to in blocks.around(tile).map(|next| of_tile[next]) {
                if to != from && !neighbours[from as usize].contains(&to) {
                    neighbours[from as usize].push(to);
                }
            }
        }
        for ends in links {
            if let [Some(entry), Some(exit)] =
                ends.map(|end| ground.floor_index(end).map(|_| of_tile[blocks.tile(end)]))
            {
                neighbours[entry as usize].push(exit);
            }
        }
        Self { neighbours: neighbours.into_iter().map(Vec::into_boxed_slice).collect(), all, blocks, of_tile }
    }

    /// Metres between neighbours.
    pub fn spacing(&self) -> f32 {
        self.blocks.side
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn at(&self, spot: u32) -> Vec2 {
        self.all[spot as usize]
    }

    /// The spot that stands for a position, if that is on the floor.
    #[inline]
    pub fn under(&self, ground: &Ground, position: Vec2) -> Option<u32> {
        ground.floor_index(position).map(|_| self.of_tile[self.blocks.tile(position)]).filter(|&spot| spot != NONE)
    }

    /// The spots that are adjacent to one, or across a link from it.
    pub fn neighbours(&self, spot: u32) -> &[u32] {
        &self.neighbours[spot as usize]
    }
}

/// Makes a spot of each connected piece of floor in each block, and gives each tile's spot.
fn gather(ground: &Ground, blocks: &Blocks) -> (Vec<Vec2>, Vec<u32>) {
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
        all.push(at);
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
