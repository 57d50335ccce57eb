//! Where the intruder starts and must go, and how far each spot is from each goal.

use std::sync::OnceLock;

use glam::Vec2;

use crate::world::level::{Level, Point};
use crate::world::nav::{Map, Queue};
use crate::world::random::Stream;

/// How many opinions of the best way there are. The first is the truth.
pub(super) const OPINIONS: usize = 8;
/// The others find some stretches of floor up to this share longer than they are.
const DISLIKE: f32 = 0.4;
/// The side of such a stretch, in metres.
const STRETCH: f32 = 10.0;

#[derive(Debug)]
pub(in crate::world) struct Errand {
    pub starts: Vec<Vec2>,
    pub goals: Vec<Vec2>,
    fields: Vec<[OnceLock<Field>; OPINIONS]>,
}

/// For each spot, the way to one goal.
#[derive(Debug)]
pub(super) struct Field {
    /// In metres of plain floor, as this opinion has it.
    remaining: Vec<f32>,
    /// The goal's own spot, and any that cannot reach it, lead to themselves.
    next: Vec<u32>,
}

impl Errand {
    pub fn new(map: &Map, level: &Level) -> Self {
        let place = |point: &Point| map.ground.standing_room(map.ground.position(*point));
        Self {
            starts: level.starts.iter().map(place).collect(),
            goals: level.goals.iter().map(place).collect(),
            fields: level.goals.iter().map(|_| Default::default()).collect(),
        }
    }

    pub(super) fn field(&self, map: &Map, goal: usize, opinion: usize) -> &Field {
        self.fields[goal][opinion].get_or_init(|| Field::new(map, self.goals[goal], opinion))
    }
}

impl Field {
    fn new(map: &Map, goal: Vec2, opinion: usize) -> Self {
        let spots = &map.spots;
        let mut field =
            Self { remaining: vec![f32::INFINITY; spots.count()], next: (0..spots.count() as u32).collect() };
        let mut open = Queue::default();
        if let Some(spot) = spots.under(&map.ground, goal) {
            field.remaining[spot as usize] = 0.0;
            open.push(0.0, spot);
        }
        while let Some((remaining, spot)) = open.pop() {
            if remaining > field.remaining(spot) {
                continue;
            }
            let factor = if opinion == 0 { 1.0 } else { 1.0 + DISLIKE * smooth_noise(opinion, spots.get(spot).at) };
            for edge in spots.edges_back(spot) {
                let further = remaining + edge.effort * factor;
                if further < field.remaining(edge.to) {
                    field.remaining[edge.to as usize] = further;
                    field.next[edge.to as usize] = spot;
                    open.push(further, edge.to);
                }
            }
        }
        field
    }

    pub fn remaining(&self, spot: u32) -> f32 {
        self.remaining[spot as usize]
    }

    /// The next spot on the way, unless there is no further to go.
    pub fn after(&self, spot: u32) -> Option<u32> {
        Some(self.next[spot as usize]).filter(|&next| next != spot)
    }

    /// The spots after this one, as far as the goal.
    pub fn onward(&self, spot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.after(spot), |&spot| self.after(spot))
    }
}

/// From 0 to 1, changing gradually over a stretch.
fn smooth_noise(opinion: usize, position: Vec2) -> f32 {
    let scaled = position / STRETCH;
    let (corner, within) = (scaled.floor(), scaled.fract());
    let at = |across, down| Stream::new(opinion as u64, (corner.x as u64 + across) << 32 | (corner.y as u64 + down));
    let along = |down| at(0, down).share() * (1.0 - within.x) + at(1, down).share() * within.x;
    along(0) * (1.0 - within.y) + along(1) * within.y
}
