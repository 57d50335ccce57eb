//! A square lattice of standing places, spaced in metres whatever the cell size, for cost fields and searches.

use std::cmp::Reverse;

use glam::Vec2;

use super::blocks::floor_cells;
use super::corner::find_all;
use super::free_space::BODY_RADIUS;
use super::ground::Ground;
use crate::world::level::{DoorSet, STEPS};

/// Metres between nodes.
const SPACING: f32 = 0.5;
/// A level whose floor spans more nodes than this gets a wider spacing.
const MAX_NODES: f32 = 1_100_000.0;
/// Rows of unusable nodes on each side, so that this many steps from a usable node never leave the lattice.
pub(in crate::world) const BORDER: i32 = 5;

/// Nodes are numbered row by row. One near a wall is moved off it, and one well inside a wall is unusable.
#[derive(Debug)]
pub(in crate::world) struct Lattice {
    /// Metres between nodes.
    pub spacing: f32,
    /// Nodes in a metre.
    per_metre: f32,
    width: i32,
    height: i32,
    /// Where node 0 would be.
    origin: Vec2,
    /// Not a number for an unusable node.
    places: Vec<Vec2>,
    /// For each node, a bit for each of [`Self::steps`] that a body can take.
    joins: Vec<u8>,
}

impl Lattice {
    /// Centres it on the floor, and then shifts it by `offset` metres.
    pub fn new(ground: &Ground, offset: Vec2) -> Self {
        let [least, most] = floor_cells(&ground.grid).map(|corner| corner * ground.cell_size);
        let size = most - least;
        let spacing = SPACING.max((size.x * size.y / MAX_NODES).sqrt()).max(size.max_element() / 16_384.0);
        let count = (size / spacing - 0.01).ceil() + 2.0 * (BORDER + 1) as f32;
        let origin = least.midpoint(most) - (count - 1.0) * spacing / 2.0 + offset;
        let (width, height) = (count.x as i32, count.y as i32);
        let unmoved = |node: i32| origin + Vec2::new((node % width) as f32, (node / width) as f32) * spacing;
        let place = |node| standing_place(ground, unmoved(node), spacing).unwrap_or(Vec2::NAN);
        let places: Vec<Vec2> = (0..width * height).map(place).collect();
        let joins = vec![0; places.len()];
        let mut lattice = Self { spacing, per_metre: 1.0 / spacing, width, height, origin, places, joins };
        // Taut routes bend at corners, so each takes the node that is nearest to it, unless another corner is nearer.
        let corners = find_all(ground, false).into_iter().map(|corner| corner.at);
        let mut claims: Vec<(u32, Vec2)> =
            corners.flat_map(|at| lattice.around(at, 0.001).map(move |node| (node, at))).collect();
        claims.sort_by_key(|&(node, at)| Reverse(unmoved(node as i32).distance_squared(at).to_bits()));
        claims.into_iter().for_each(|(node, at)| lattice.places[node as usize] = at);
        lattice.join(ground);
        lattice
    }

    fn join(&mut self, ground: &Ground) {
        let Self { places, joins, width, .. } = self;
        for (node, &from) in places.iter().enumerate().filter(|(_, at)| !at.is_nan()) {
            for (bit, other) in [(0, node + 1), (2, node + *width as usize)] {
                let to = places[other];
                if !to.is_nan() && (ground.is_free(from, to) || elbow(ground, from, to).is_some()) {
                    joins[node] |= 1 << bit;
                    joins[other] |= 2 << bit;
                }
            }
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// What to add to a node to go so many columns right and rows down.
    pub fn step(&self, across: i32, down: i32) -> i32 {
        down * self.width + across
    }

    /// The steps right, left, down and up.
    pub fn steps(&self) -> [i32; 4] {
        [1, -1, self.width, -self.width]
    }

    /// Whether a body can take one of [`Self::steps`] from a node, straight or by an [`elbow`].
    #[inline]
    pub fn is_joined(&self, node: u32, step: usize) -> bool {
        self.joins[node as usize] >> step & 1 == 1
    }

    /// Where a node is; not a number if it is unusable.
    #[inline]
    pub fn at(&self, node: u32) -> Vec2 {
        self.places[node as usize]
    }

    /// The node, usable or not, in whose square a position lies. It is at least a step from the lattice's edge.
    #[inline]
    pub fn under(&self, position: Vec2) -> u32 {
        let steps = (position - self.origin) * self.per_metre + 0.5;
        self.step((steps.x as i32).clamp(1, self.width - 2), (steps.y as i32).clamp(1, self.height - 2)) as u32
    }

    /// The nodes, usable or not, in a square that reaches `radius` metres each way from a position, row by row.
    pub fn around(&self, position: Vec2, radius: f32) -> impl Iterator<Item = u32> + use<> {
        let (first, last, width) = (self.under(position - radius), self.under(position + radius), self.width as u32);
        (first / width..=last / width).flat_map(move |row| row * width + first % width..row * width + last % width + 1)
    }

    /// The nodes next to a position that a body there can walk straight to, without passing a `locked` door.
    pub fn in_reach(&self, ground: &Ground, locked: DoorSet, position: Vec2) -> impl Iterator<Item = u32> {
        let reach = 1.3 * self.spacing;
        let is_near =
            move |at: Vec2| at.distance_squared(position) <= reach * reach && ground.is_free_of(locked, position, at);
        self.around(position, reach).filter(move |&node| is_near(self.at(node)))
    }
}

/// The point at which to turn, to get round the corner of a wall by going along one axis and then the other.
pub(in crate::world) fn elbow(ground: &Ground, from: Vec2, to: Vec2) -> Option<Vec2> {
    let turns = [Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)];
    turns.into_iter().find(|&turn| ground.fits(turn) && ground.is_free(from, turn) && ground.is_free(turn, to))
}

/// Where a node stands. One that is just inside a wall is brought out of it, so that however the lattice lies, every
/// wall has a row of nodes as near to it as a body can be.
fn standing_place(ground: &Ground, at: Vec2, spacing: f32) -> Option<Vec2> {
    let is_near = |place: &Vec2| (*place - at).abs().max_element() <= spacing;
    if ground.terrain(at).is_walkable() {
        return Some(ground.standing_room(at)).filter(is_near);
    }
    let probes =
        STEPS.iter().map(|&(across, down)| at + Vec2::new(across as f32, down as f32) * (spacing - BODY_RADIUS));
    let places = probes.filter(|&probe| ground.terrain(probe).is_walkable()).map(|probe| ground.standing_room(probe));
    places.filter(is_near).min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
}
