//! A* over spots and the intervals in which each is safe: where to walk and where to wait.

use super::errand::Field;
use super::timetable::{SLOT, SLOTS};
use crate::world::nav::{Queue, Spots};

/// Seconds ahead at which a plan is complete.
pub(super) const HORIZON: f32 = SLOT * (SLOTS - 2) as f32;
/// Distance to go counts this much more than time spent. Plans are then a little slower than the best, and are found
/// after looking at far fewer spots.
const GREED: f32 = 2.5;
/// A search gives up after looking at this many spots.
const MAX_SPOTS: usize = 360;
/// Or after this many steps, since a spot can be reached in several intervals.
const MAX_STEPS: usize = 720;
/// A power of two, comfortably above `MAX_SPOTS`.
const TABLE_SIZE: usize = 512;
/// Marks a queued step as "stay there until the horizon".
const STAY: u32 = 1 << 31;
const NONE: u32 = u32::MAX;

/// One move of a plan. Times are in seconds from when it was made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub spot: u32,
    /// When to leave the previous spot.
    pub leave: f32,
    pub arrive: f32,
    previous: u32,
    /// The first slot after `arrive` in which the spot is watched, or `SLOTS`.
    safe_until: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Visit {
    /// The spot, and above it the number of the search. Entries from earlier searches count as empty.
    key: u64,
    watched: u32,
    /// The slots in which it is not watched, and no step can be here yet.
    open: u32,
}

#[derive(Debug)]
pub(super) struct Planner {
    /// A hash table, so that its size does not follow the level's.
    visits: Box<[Visit; TABLE_SIZE]>,
    visited: usize,
    /// The upper half of this search's keys.
    search: u64,
    steps: Vec<Step>,
    open: Queue,
}

impl Planner {
    pub fn new() -> Self {
        let (steps, open) = (Vec::with_capacity(2 * MAX_STEPS), Queue::with_capacity(4 * MAX_STEPS));
        Self { visits: Box::new([Visit::default(); TABLE_SIZE]), visited: 0, search: 0, steps, open }
    }

    /// Fills `plan` with the steps, from `start` itself on, that get nearest to the goal by the horizon without being
    /// watched. It is left empty if there are none.
    #[inline(never)]
    pub fn plan(
        &mut self,
        (spots, field): (&Spots, &Field),
        start: u32,
        speed: f32,
        watched: impl Fn(u32) -> u32,
        plan: &mut Vec<Step>,
    ) {
        self.search += 1 << 32;
        self.visited = 0;
        self.steps.clear();
        self.open.clear();
        plan.clear();
        let pace = 1.0 / speed;
        let cost = |spot, time| time + field.remaining(spot) * pace * GREED;

        // Being watched right now cannot be helped, so only what follows counts.
        let visit = self.visit(start, |spot| watched(spot) & !1);
        self.enter(visit, 0, Step { spot: start, leave: 0.0, arrive: 0.0, previous: NONE, safe_until: 0 });
        self.open.push(0.0, 0);

        while let Some((_, item)) = self.open.pop() {
            let index = item & !STAY;
            let step = self.steps[index as usize];
            if item & STAY != 0 || step.arrive >= HORIZON || field.remaining(step.spot) == 0.0 {
                plan.extend(std::iter::successors(Some(step), |step| self.steps.get(step.previous as usize).copied()));
                return plan.reverse();
            }
            if step.safe_until == SLOTS {
                self.open.push(cost(step.spot, HORIZON), index | STAY);
            }
            if self.visited >= MAX_SPOTS || self.steps.len() >= MAX_STEPS {
                continue;
            }
            let from_now = u32::MAX << slot_at(step.arrive);
            for edge in spots.edges(step.spot).iter().take(TABLE_SIZE - MAX_SPOTS - 1) {
                let visit = self.visit(edge.to, &watched);
                // Most neighbours have been reached already.
                if self.visits[visit].open & from_now == 0 {
                    continue;
                }
                let duration = edge.effort * pace;
                let earliest = step.arrive + duration;
                // It must be nearer the next spot than this one by the time that this one is watched.
                let in_time = slots(slot_at(earliest), step.safe_until + slot_at(duration * 0.5) + 1);
                // The earliest arrival in each of the spot's safe intervals.
                while let open_slots @ 1.. = in_time & self.visits[visit].open {
                    let slot = open_slots.trailing_zeros();
                    let arrive = if slot as f32 * SLOT > earliest { slot as f32 * SLOT } else { earliest };
                    self.open.push(cost(edge.to, arrive), self.steps.len() as u32);
                    self.enter(
                        visit,
                        slot,
                        Step { spot: edge.to, leave: arrive - duration, arrive, previous: index, ..step },
                    );
                }
            }
        }
    }

    /// Records a step that arrives in a slot, and closes the rest of that safe interval to later ones.
    #[inline(always)]
    fn enter(&mut self, visit: usize, slot: u32, step: Step) {
        let Visit { watched, open, .. } = &mut self.visits[visit];
        let step = Step { safe_until: (*watched & u32::MAX << slot).trailing_zeros(), ..step };
        *open &= !slots(slot, step.safe_until);
        self.steps.push(step);
    }

    /// The index of a spot's entry, which is made if there is none.
    #[inline(always)]
    fn visit(&mut self, spot: u32, watched: impl Fn(u32) -> u32) -> usize {
        let key = self.search | u64::from(spot);
        let mut index = (spot.wrapping_mul(0x9E37_79B1) >> (u32::BITS - TABLE_SIZE.ilog2())) as usize;
        while self.visits[index].key != key {
            if self.visits[index].key < self.search {
                let watched = watched(spot);
                self.visits[index] = Visit { key, watched, open: !watched };
                self.visited += 1;
                break;
            }
            index = (index + 1) % TABLE_SIZE;
        }
        index
    }
}

/// The slot that holds a time, or the last if it is later.
#[inline]
pub(super) fn slot_at(seconds: f32) -> u32 {
    let last = (SLOTS - 1) as f32;
    let slot = if seconds * (1.0 / SLOT) < last { seconds * (1.0 / SLOT) } else { last };
    // Adding 2^15 leaves eight bits of fraction, which is quicker than a cast.
    (slot + 32_768.0).to_bits() >> 8 & (SLOTS - 1)
}

/// The bits of the slots from `first` up to, but not including, `end`.
pub(super) fn slots(first: u32, end: u32) -> u32 {
    let below = |slot: u32| ((1u64 << slot.min(SLOTS)) - 1) as u32;
    below(end) & !below(first)
}
