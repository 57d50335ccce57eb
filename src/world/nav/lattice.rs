//! A square lattice of standing places, spaced in metres whatever the level's cells. It carries cost fields and searches.

use glam::Vec2;

use super::ground::Ground;

/// Metres between nodes.
const SPACING: f32 = 0.5;
/// A level whose floor spans more nodes than this gets a wider spacing.
const MAX_NODES: f32 = 1_100_000.0;
/// Rows of unusable nodes on each side, so that this many steps from a usable node never leave the lattice.
pub(in crate::world) const BORDER: i32 = 5;

/// Nodes are numbered row by row. One that is too near a wall is moved off it, and one that is off the floor is unusable.
#[derive(Debug)]
pub(in crate::world) struct Lattice {
    spacing: f32,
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
        let (least, most) = floor_bounds(ground);
        let size = most - least;
        let spacing = SPACING.max((size.x * size.y / MAX_NODES).sqrt()).max(size.max_element() / 16_384.0);
        let count = (size / spacing - 0.01).ceil() + 2.0 * (BORDER + 1) as f32;
        let origin = least.midpoint(most) - (count - 1.0) * spacing / 2.0 + offset;
        let (width, height) = (count.x as i32, count.y as i32);
        let place = |node: i32| {
            let at = origin + Vec2::new((node % width) as f32, (node / width) as f32) * spacing;
            let stands = ground.terrain(at).is_walkable().then(|| ground.standing_room(at));
            stands.filter(|&moved| (moved - at).abs().max_element() <= spacing).unwrap_or(Vec2::NAN)
        };
        let places: Vec<Vec2> = (0..width * height).map(place).collect();
        let mut joins = vec![0; places.len()];
        for (node, &from) in places.iter().enumerate().filter(|(_, at)| !at.is_nan()) {
            for (bit, other) in [(0, node + 1), (2, node + width as usize)] {
                let to = places[other];
                if !to.is_nan() && (ground.is_free(from, to) || elbow(ground, from, to).is_some()) {
                    joins[node] |= 1 << bit;
                    joins[other] |= 2 << bit;
                }
            }
        }
        Self { spacing, width, height, origin, places, joins }
    }

    /// Metres between nodes.
    pub fn spacing(&self) -> f32 {
        self.spacing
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
        let steps = (position - self.origin) / self.spacing + 0.5;
        self.step((steps.x as i32).clamp(1, self.width - 2), (steps.y as i32).clamp(1, self.height - 2)) as u32
    }

    /// The nodes, usable or not, in a square that reaches `radius` metres each way from a position, row by row.
    pub fn around(&self, position: Vec2, radius: f32) -> impl Iterator<Item = u32> + use<> {
        let (first, last, width) = (self.under(position - radius), self.under(position + radius), self.width as u32);
        (first / width..=last / width).flat_map(move |row| row * width + first % width..row * width + last % width + 1)
    }

    /// The nodes next to a position that a body there can walk straight to.
    pub fn in_reach(&self, ground: &Ground, position: Vec2) -> impl Iterator<Item = u32> {
        let reach = 1.3 * self.spacing;
        let is_near = move |at: Vec2| at.distance_squared(position) <= reach * reach && ground.is_free(position, at);
        self.around(position, reach).filter(move |&node| is_near(self.at(node)))
    }
}

/// The point at which to turn, to get round the corner of a wall by going along one axis and then the other.
pub(in crate::world) fn elbow(ground: &Ground, from: Vec2, to: Vec2) -> Option<Vec2> {
    let turns = [Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)];
    turns.into_iter().find(|&turn| ground.fits(turn) && ground.is_free(from, turn) && ground.is_free(turn, to))
}

/// The corners of the least rectangle that holds all the floor.
fn floor_bounds(ground: &Ground) -> (Vec2, Vec2) {
    let grid = ground.grid();
    let floor = (0..grid.cells().len()).filter(|&index| grid.cells()[index].is_walkable());
    let centres = floor.map(|index| ground.centre(grid.cell(index)));
    let (least, most) = centres.fold((Vec2::MAX, Vec2::ZERO), |(least, most), at| (least.min(at), most.max(at)));
    (least.min(most) - ground.cell_size() / 2.0, most + ground.cell_size() / 2.0)
}
