//! When each patrol watches each spot: what the expert has learnt by heart.

use super::settings::Gait;
use super::watch::{Marks, Watch};
use crate::world::guard::{Lap, Model};
use crate::world::nav::{LANES, Map};

/// The timetable's resolution, in seconds.
pub(super) const SLOT: f32 = 0.4;
/// How many slots a forecast covers: one for each bit.
pub(super) const SLOTS: u32 = u32::BITS;
const NONE: u32 = u32::MAX;

/// What to keep out of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Avoid {
    /// Anywhere that a guard can see.
    AnyView,
    /// Only where it would notice quickly.
    CloseView,
}

#[derive(Debug)]
pub(in crate::world) struct Timetable {
    /// For each spot, its first entry.
    first: Vec<u32>,
    entries: Vec<Entry>,
    /// One bit a slot, for each `Avoid`. A guard's slots run past the end of its lap, so no forecast has to wrap.
    bits: Vec<[u32; 2]>,
}

/// One guard's watch over one spot.
#[derive(Debug, Clone, Copy)]
struct Entry {
    guard: u32,
    /// Where its bits begin.
    start: u32,
    /// The spot's next entry.
    next: u32,
}

impl Timetable {
    pub fn new<'a>(map: &Map, guards: impl Iterator<Item = (&'a Model, Option<&'a Lap>)>, walk: Gait) -> Self {
        let mut timetable = Self { first: vec![NONE; map.spots.count()], entries: Vec::new(), bits: Vec::new() };
        let mut marks = vec![Marks::default(); map.views.quads.len()];
        for (guard, (model, lap)) in (0..).zip(guards) {
            if let Some(lap) = lap {
                timetable.add(map, guard, (model, lap), walk, &mut marks);
            }
        }
        timetable
    }

    fn add(&mut self, map: &Map, guard: u32, (model, lap): (&Model, &Lap), walk: Gait, marks: &mut [Marks]) {
        let ticks_per_slot = SLOT / model.dt as f32;
        let words = ((lap.length as f32 / ticks_per_slot) as usize + SLOTS as usize + 2).div_ceil(32);
        let watch = Watch::new(model, walk);
        // Views are measured from a spot, which the eye is only near.
        let furthest = watch.reach() + map.ground.cell_size().max(1.0);

        for index in 0..words {
            let (mut lowest, mut highest) = (u32::MAX, 0);
            for bit in 0..32 {
                let pose = lap.pose((((index * 32 + bit) as f32 + 0.5) * ticks_per_slot) as usize);
                let Some(standing) = map.spot(pose.0) else { continue };
                let (view, (first, last)) = map.views.from((&map.ground, &map.spots), standing, furthest);
                (lowest, highest) = (lowest.min(first), highest.max(last));
                watch.mark(pose, (view, &map.views.quads), 1 << bit, marks);
            }
            for quad in lowest..=highest {
                let [any, close] = std::mem::take(&mut marks[quad as usize]);
                for lane in (0..LANES).filter(|&lane| any[lane] != 0) {
                    let start = self.start_of(quad * LANES as u32 + lane as u32, guard, words);
                    self.bits[start + index] = [any[lane], close[lane]];
                }
            }
        }
    }

    /// Guards are added one after another, so a spot's entry for the current one, if any, is its first.
    fn start_of(&mut self, spot: u32, guard: u32, words: usize) -> usize {
        let first = self.first[spot as usize];
        if let Some(entry) = self.entries.get(first as usize).filter(|entry| entry.guard == guard) {
            return entry.start as usize;
        }
        let start = self.bits.len();
        self.first[spot as usize] = self.entries.len() as u32;
        self.entries.push(Entry { guard, start: start as u32, next: first });
        self.bits.resize(start + words + 1, [0; 2]);
        start
    }

    /// The coming slots in which a spot is watched, the lowest bit first. `phases` has the slot of its lap that each
    /// guard is in, or `None` where that is unknown.
    #[inline(always)]
    pub(super) fn forecast(&self, spot: u32, phases: &[Option<u32>], avoid: Avoid) -> u32 {
        let (mut watched, mut next) = (0, self.first[spot as usize]);
        while let Some(entry) = self.entries.get(next as usize) {
            if let Some(phase) = phases[entry.guard as usize] {
                let word = |offset| u64::from(self.bits[(entry.start + phase / 32 + offset) as usize][avoid as usize]);
                watched |= ((word(0) | word(1) << 32) >> (phase % 32)) as u32;
            }
            next = entry.next;
        }
        // A slot to spare on either side.
        watched | watched << 1 | watched >> 1
    }
}
