//! A* over spots and the intervals in which each is safe: where to walk and where to wait.

use super::errand::Field;
use super::timetable::{SLOT, SLOTS};
use crate::world::nav::{Queue, Spots};

/// Seconds ahead at which a plan is complete.
pub(super) const HORIZON: f32 = SLOT * (SLOTS - 2) as f32;
/// Distance to go counts this much more than time spent. Plans are then a little slower than the best, and are found
/// after looking at far fewer spots.
const GREED: f32 = 1.3;
/// A search gives up after looking at this many spots.
const MAX_SPOTS: usize = 700;
/// Or after this many steps, since a spot can be reached in several intervals.
const MAX_STEPS: usize = 1400;
/// A power of two, comfortably above `MAX_SPOTS`.
const TABLE_SIZE: usize = 1024;
/// Marks a queued step as "stay there until the horizon".
const STAY: u32 = 1 << 31;
const EMPTY: u32 = u32::MAX;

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

#[derive(Debug, Clone, Copy)]
struct Visit {
    spot: u32,
    watched: u32,
    /// The slots in which some step can already be here.
    reached: u32,
}

const UNVISITED: Visit = Visit { spot: EMPTY, watched: 0, reached: 0 };

#[derive(Debug)]
pub(super) struct Planner {
    /// A hash table, so that its size does not follow the level's.
    visits: Vec<Visit>,
    visited: usize,
    steps: Vec<Step>,
    open: Queue,
}

impl Planner {
    pub fn new() -> Self {
        let (steps, open) = (Vec::with_capacity(2 * MAX_STEPS), Queue::with_capacity(4 * MAX_STEPS));
        Self { visits: vec![UNVISITED; TABLE_SIZE], visited: 0, steps, open }
    }

    /// Fills `plan` with the steps, from `start` itself on, that get nearest to the goal by the horizon without being
    /// watched. It is left empty if there are none.
    pub fn plan(
        &mut self,
        (spots, field): (&Spots, &Field),
        start: u32,
        speed: f32,
        watched: impl Fn(u32) -> u32,
        plan: &mut Vec<Step>,
    ) {
        self.visits.fill(UNVISITED);
        self.visited = 0;
        self.steps.clear();
        self.open.clear();
        plan.clear();
        let pace = 1.0 / speed;

        // Being watched right now cannot be helped, so only what follows counts.
        let visit = self.visit(start, |spot| watched(spot) & !1);
        let safe_until = self.visits[visit].watched.trailing_zeros();
        self.visits[visit].reached = slots(0, safe_until);
        self.steps.push(Step { spot: start, leave: 0.0, arrive: 0.0, previous: EMPTY, safe_until });
        self.open.push(0.0, 0);

        while let Some((_, item)) = self.open.pop() {
            let index = item & !STAY;
            let step = self.steps[index as usize];
            if item & STAY != 0 || step.arrive >= HORIZON || field.remaining(step.spot) == 0.0 {
                plan.extend(std::iter::successors(Some(step), |step| self.steps.get(step.previous as usize).copied()));
                return plan.reverse();
            }
            if step.safe_until == SLOTS {
                self.open.push(HORIZON + field.remaining(step.spot) * pace * GREED, index | STAY);
            }
            if self.visited >= MAX_SPOTS || self.steps.len() >= MAX_STEPS {
                continue;
            }
            for edge in spots.edges(step.spot).iter().take(TABLE_SIZE - MAX_SPOTS - 1) {
                let duration = edge.effort * pace;
                let earliest = step.arrive + duration;
                // It must be nearer the next spot than this one by the time that this one is watched.
                let last_slot = step.safe_until + (duration * (0.5 / SLOT)) as u32;
                let in_time = slots(((earliest * (1.0 / SLOT)) as u32).min(SLOTS - 1), last_slot + 1);
                let visit = self.visit(edge.to, &watched);
                let Visit { watched, reached, .. } = &mut self.visits[visit];
                // The earliest arrival in each of the spot's safe intervals.
                while let open_slots @ 1.. = in_time & !*watched & !*reached {
                    let slot = open_slots.trailing_zeros();
                    let safe_until = (*watched & !slots(0, slot)).trailing_zeros();
                    *reached |= slots(slot, safe_until);
                    let (spot, arrive) = (edge.to, earliest.max(slot as f32 * SLOT));
                    self.open.push(arrive + field.remaining(spot) * pace * GREED, self.steps.len() as u32);
                    self.steps.push(Step { spot, leave: arrive - duration, arrive, previous: index, safe_until });
                }
            }
        }
    }

    #[inline]
    fn visit(&mut self, spot: u32, watched: impl Fn(u32) -> u32) -> usize {
        let mut index = (spot.wrapping_mul(0x9E37_79B1) >> (u32::BITS - TABLE_SIZE.ilog2())) as usize;
        while self.visits[index].spot != spot {
            if self.visits[index].spot == EMPTY {
                self.visits[index] = Visit { spot, watched: watched(spot), reached: 0 };
                self.visited += 1;
                break;
            }
            index = (index + 1) % TABLE_SIZE;
        }
        index
    }
}

/// The bits of the slots from `first` up to, but not including, `end`.
pub(super) fn slots(first: u32, end: u32) -> u32 {
    let below = |slot: u32| ((1u64 << slot.min(SLOTS)) - 1) as u32;
    below(end) & !below(first)
}
