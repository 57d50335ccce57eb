//! A level's doors as rectangles in metres, and what the intruder has done to them in an episode.

use glam::Vec2;

use crate::world::level::{DoorSet, Level, members, rectangles};

/// A shut door is grown by this share of a cell for sight, as walls are.
const SIGHT_MARGIN: f32 = 0.001;

#[derive(Debug, Default)]
pub(in crate::world) struct Doors {
    all: Vec<BakedDoor>,
    /// The metres from a shut door at which a body is stopped. It is less than a body keeps from walls, so that nobody
    /// opens a door by walking past it.
    pub reach: f32,
    /// In metres.
    sight_margin: f32,
}

#[derive(Debug)]
struct BakedDoor {
    bounds: Rectangle,
    parts: Vec<Rectangle>,
    /// Seconds to open it.
    time: f32,
}

#[derive(Debug, Clone, Copy)]
struct Rectangle {
    least: Vec2,
    most: Vec2,
}

/// The doors at one moment of an episode.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct DoorState {
    pub opened: DoorSet,
    /// Those whose keys the intruder lacks.
    pub locked: DoorSet,
    /// The door that it last worked on, and for how many seconds.
    opening: (usize, f32),
}

impl DoorState {
    pub fn new(locked: DoorSet) -> Self {
        Self { locked, ..Self::default() }
    }

    /// Spends so many seconds on a door, unless it is open by now. Says whether it is.
    pub fn work_on(&mut self, doors: &Doors, door: usize, seconds: f32) -> bool {
        if self.locked >> door & 1 == 1 {
            return false;
        }
        let left = self.time_left(doors, door);
        // The sum of the steps may fall short by a rounding.
        self.opened |= DoorSet::from(left < 0.001) << door;
        self.opening = (door, doors.all[door].time - left + seconds);
        left < 0.001
    }

    fn time_left(&self, doors: &Doors, door: usize) -> f32 {
        doors.all[door].time - if self.opening.0 == door { self.opening.1 } else { 0.0 }
    }

    /// The seconds that opening doors adds to a straight walk.
    pub fn delay(&self, doors: &Doors, from: Vec2, to: Vec2) -> f32 {
        let is_entered = |&door: &usize| doors.all[door].entry(from, to, doors.reach).is_some_and(|share| share > 0.0);
        doors.among(!self.opened).filter(is_entered).map(|door| self.time_left(doors, door).max(0.0)).sum()
    }
}

impl Doors {
    /// `clearance` is the least that a body keeps from walls, in metres.
    pub fn new(level: &Level, clearance: f32) -> Self {
        let in_metres = |[(left, top), (right, bottom)]: [(i32, i32); 2]| Rectangle {
            least: Vec2::new(left as f32, top as f32) * level.cell_size,
            most: (Vec2::new(right as f32, bottom as f32) + 1.0) * level.cell_size,
        };
        let all = level.doors.iter().map(|door| {
            let parts: Vec<Rectangle> = rectangles(door.cells()).into_iter().map(in_metres).collect();
            let join = |one: Rectangle, other: &Rectangle| Rectangle {
                least: one.least.min(other.least),
                most: one.most.max(other.most),
            };
            let bounds = parts.iter().fold(Rectangle { least: Vec2::MAX, most: Vec2::MIN }, join);
            BakedDoor { bounds, parts, time: door.time }
        });
        Self { all: all.collect(), reach: clearance / 2.0, sight_margin: SIGHT_MARGIN * level.cell_size }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn every(&self) -> DoorSet {
        self.among(!0).fold(0, |all, door| all | 1 << door)
    }

    /// Seconds that a door takes to open.
    pub fn time(&self, door: usize) -> f32 {
        self.all[door].time
    }

    /// The indices of those in a set, which may have spare bits.
    pub fn among(&self, set: DoorSet) -> impl Iterator<Item = usize> + use<> {
        let count = self.all.len();
        members(set).take_while(move |&door| door < count)
    }

    /// Whether a door that is not `opened` lies between two positions. One that holds either does not count.
    #[inline(never)]
    pub fn hide(&self, opened: DoorSet, from: Vec2, to: Vec2) -> bool {
        self.among(!opened).map(|door| &self.all[door]).any(|door| {
            door.entry(from, to, self.sight_margin).is_some_and(|share| share > 0.0)
                && door.distance(to) > self.sight_margin
        })
    }

    /// The doors that are within so many metres of a position, along both axes.
    pub fn near(&self, position: Vec2, metres: f32) -> DoorSet {
        let is_near = |door: &BakedDoor| door.bounds.distance(position) < metres && door.distance(position) < metres;
        self.all.iter().enumerate().fold(0, |near, (index, door)| near | DoorSet::from(is_near(door)) << index)
    }

    /// The first of some doors that a straight walk comes within `reach` of and nearer to, with the share of the way
    /// at which it does.
    pub fn first_met(&self, set: DoorSet, from: Vec2, to: Vec2, reach: f32) -> Option<(usize, f32)> {
        let met = |index: usize| {
            let door = &self.all[index];
            let share = door.entry(from, to, reach)?;
            let is_approaching = || door.distance(from.move_towards(to, reach / 16.0)) < door.distance(from);
            (share > 0.0 || is_approaching()).then_some((index, share))
        };
        self.among(set).filter_map(met).min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// The seconds a metre that stand for the time to open the doors within `reach` of a position, when it is spread
    /// over the way through them.
    pub fn toll(&self, position: Vec2, reach: f32) -> f32 {
        let doors = self.among(self.near(position, reach)).map(|door| &self.all[door]);
        doors.map(|door| door.time / ((door.bounds.most - door.bounds.least).min_element() + 2.0 * reach)).sum()
    }
}

impl BakedDoor {
    /// The share of the way at which a line first comes within `margin` of it along both axes.
    fn entry(&self, from: Vec2, to: Vec2, margin: f32) -> Option<f32> {
        self.bounds.entry(from, to, margin)?;
        self.parts.iter().filter_map(|part| part.entry(from, to, margin)).reduce(f32::min)
    }

    fn distance(&self, position: Vec2) -> f32 {
        self.parts.iter().map(|part| part.distance(position)).fold(f32::INFINITY, f32::min)
    }
}

impl Rectangle {
    /// By clipping the line to each pair of sides in turn.
    fn entry(self, from: Vec2, to: Vec2, margin: f32) -> Option<f32> {
        let (least, most, travel) = (self.least - margin, self.most + margin, to - from);
        if from.max(to).cmplt(least).any() || from.min(to).cmpgt(most).any() {
            return None;
        }
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in (0..2).filter(|&axis| travel[axis] != 0.0) {
            let [first, second] = [least, most].map(|side| (side[axis] - from[axis]) / travel[axis]);
            (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
        }
        (enters <= leaves).then_some(enters)
    }

    /// Along the axis on which it is greater; 0 inside.
    fn distance(self, position: Vec2) -> f32 {
        (self.least - position).max(position - self.most).max_element().max(0.0)
    }
}
