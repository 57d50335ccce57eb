//! When each patrol watches each spot: what the expert has learnt by heart.

use std::f32::consts::PI;

use crate::brain::{Memory, Percept, Role, Sighting};
use crate::world::guard::{Lap, Model, TOUCH};
use crate::world::level::Terrain;
use crate::world::nav::{Map, Spot};

use super::settings::Gait;

/// The timetable's resolution, in seconds.
pub(super) const SLOT: f32 = 0.4;
/// How many slots a forecast covers: one for each bit.
pub(super) const SLOTS: u32 = u32::BITS;
/// A cone is taken to be this much wider on each side than it is, in radians, and this many metres longer.
const CONE_MARGIN: (f32, f32) = (0.12, 0.5);
/// Metres to keep beyond a guard's touch, all-round sight and hearing.
const ELBOW_ROOM: f32 = 0.5;
/// A place is risky where a walker would be noticed within this many seconds.
const BRIEF: f64 = 0.9;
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
        let mut word = vec![[0; 2]; map.spots.count()];
        for (guard, (model, lap)) in (0..).zip(guards) {
            if let Some(lap) = lap {
                timetable.add(map, guard, (model, lap), walk, &mut word);
            }
        }
        timetable
    }

    fn add(&mut self, map: &Map, guard: u32, (model, lap): (&Model, &Lap), walk: Gait, word: &mut [[u32; 2]]) {
        let ticks_per_slot = SLOT / model.dt as f32;
        let words = ((lap.length as f32 / ticks_per_slot) as usize + SLOTS as usize + 2).div_ceil(32);
        let keep_off = model.near_radius.max(TOUCH).max(model.hearing_radius * walk.noise as f32) + ELBOW_ROOM;
        let radius = model.detection_radius + CONE_MARGIN.1;
        let cos_half_fov = libm::cosf((model.half_fov + CONE_MARGIN.0).min(PI));
        let mut reach = [[0.0; 2]; Terrain::ALL.len()];
        for &terrain in Terrain::ALL.iter().filter(|terrain| terrain.is_walkable() && !terrain.is_opaque()) {
            reach[terrain as usize] = [radius, close_range(model, walk, terrain)].map(|reach| reach * reach);
        }
        // Views are sorted from a spot, which the eye is only near.
        let furthest = radius.max(keep_off) + map.ground.cell_size().max(1.0);

        for index in 0..words {
            let (mut lowest, mut highest) = (u32::MAX, 0);
            for bit in 0..32 {
                let (eye, facing) = lap.pose((((index * 32 + bit) as f32 + 0.5) * ticks_per_slot) as usize);
                let Some(standing) = map.spots.under(&map.ground, eye) else { continue };
                let view = map.spots.view(&map.ground, standing, furthest);
                let in_range = view.partition_point(|&spot| map.spots.get(spot).at.distance(eye) <= furthest);
                for &spot in &view[..in_range] {
                    let Spot { at, terrain } = map.spots.get(spot);
                    let (squared, ahead) = (at.distance_squared(eye), facing.dot(at - eye));
                    let in_cone = ahead * ahead.abs() >= cos_half_fov * cos_half_fov.abs() * squared;
                    // Half of these tests pass, so branching on them would be mispredicted half the time.
                    for (bits, reach) in word[spot as usize].iter_mut().zip(reach[terrain as usize]) {
                        *bits |= u32::from((squared <= keep_off * keep_off) | (in_cone & (squared <= reach))) << bit;
                    }
                    (lowest, highest) = (lowest.min(spot), highest.max(spot));
                }
            }
            for spot in lowest..=highest {
                let bits = std::mem::take(&mut word[spot as usize]);
                if bits != [0, 0] {
                    let start = self.start_of(spot, guard, words);
                    self.bits[start + index] = bits;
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

/// The greatest distance at which a guard soon notices someone walking well inside its cone.
fn close_range(model: &Model, walk: Gait, terrain: Terrain) -> f32 {
    let notices = |distance: &f32| {
        let (mut percept, mut memory) = (Percept::default(), Memory::default());
        percept.seen = Some(Sighting {
            distance: (*distance).into(),
            bearing: (model.half_fov.to_degrees() / 2.0).into(),
            light: (f64::from(terrain.light()) * walk.visibility).min(1.0),
            speed: walk.speed,
        });
        (0..3).any(|_| model.brain.think(&mut memory, &percept, BRIEF / 3.0).role != Role::Calm)
    };
    (1..=16).rev().map(|step| model.detection_radius * step as f32 / 16.0).find(notices).unwrap_or(0.0)
}
