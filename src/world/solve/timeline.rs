//! The safe intervals of one place: when somebody who stood there would be safe, seen, or noticed at once.

use std::array::from_fn;
use std::iter::repeat_n;

use glam::Vec2;

use super::exposure::{Exposure, reacts, sight_reach};
use super::recording::{BLOCK, Track};
use crate::brain::{Memory, Percept, Sighting};
use crate::world::guard::{GuardModel, TOUCH};

/// Time in view is cut at this many even moments of a recording, and at most at every other step. Between two of them
/// a search keeps only the arrivals that are earliest or least suspected, which bounds its work at any time limit.
const SEEN_CUTS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    Safe,
    Seen,
    Noticed,
}

/// Works out timelines.
pub(super) struct Timelines {
    /// For each guard, its poses in blocks of steps, with one block for each sample within a step.
    pose_blocks: Vec<Vec<PoseBlock>>,
    /// A bit for each pose of the recording at which the place is in any danger.
    seen: Vec<u64>,
    /// A bit for each pose at which somebody there would be noticed at once.
    noticed: Vec<u64>,
}

/// A block of one guard's poses, laid out to be tested together.
struct PoseBlock {
    x: [f32; BLOCK],
    y: [f32; BLOCK],
    facing_x: [f32; BLOCK],
    facing_y: [f32; BLOCK],
    /// A bit for each pose in which any sighting makes the guard react.
    is_alert: u8,
}

impl Timelines {
    pub fn new(exposure: &Exposure) -> Self {
        let pose_blocks =
            exposure.recording.tracks.iter().map(|track| pose_blocks(track, exposure.margin.samples)).collect();
        let words = vec![0; exposure.recording.duration as usize / 64 + 1];
        Self { pose_blocks, seen: words.clone(), noticed: words }
    }

    /// The intervals of a place in order, each as the step after its last and its danger.
    pub fn of(&mut self, exposure: &Exposure, at: Vec2) -> impl Iterator<Item = (u32, Danger)> {
        self.seen.fill(0);
        self.noticed.fill(0);
        (0..self.pose_blocks.len()).for_each(|guard| self.mark(exposure, guard, at));
        let (count, mut next) = (exposure.recording.duration as usize + 1, 0);
        let longest_seen = (count / SEEN_CUTS).max(2);
        std::iter::from_fn(move || {
            let [seen, noticed] =
                [&self.seen, &self.noticed].map(|bits| Some(bits.get(next / 64)? >> (next % 64) & 1 == 1));
            let (danger, end) = match (seen.filter(|_| next < count)?, noticed?) {
                (_, true) => (Danger::Noticed, next_change(&self.noticed, next)),
                (false, _) => (Danger::Safe, next_change(&self.seen, next)),
                _ => {
                    let cut = (next / longest_seen + 1) * longest_seen;
                    (Danger::Seen, cut.min(next_change(&self.seen, next)).min(next_change(&self.noticed, next)))
                }
            };
            next = end.min(count);
            Some((next as u32, danger))
        })
    }

    fn mark(&mut self, exposure: &Exposure, guard: usize, at: Vec2) {
        let (track, margin, ground) = (&exposure.recording.tracks[guard], exposure.margin, exposure.ground);
        let reach = sight_reach(track.model) + margin.distance;
        if !track.extent.is_within(at, reach) {
            return;
        }
        let is_cover = ground.is_cover(at);
        // Guards often stand, and one block ends where the next begins.
        let (mut last_from, mut was_clear) = (Vec2::NAN, false);
        let mut has_line = |from: Vec2| {
            if last_from != from {
                (last_from, was_clear) = (from, ground.has_line_past(margin.opened, from, at));
            }
            was_clear
        };
        let pose_blocks = self.pose_blocks[guard].chunks_exact(margin.samples as usize);
        for (block, (circle, pose_blocks)) in track.blocks.iter().zip(pose_blocks).enumerate() {
            if !circle.is_within(at, reach) {
                continue;
            }
            let (first, mut seen, mut noticed) = (block * BLOCK, 0, 0);
            for poses in pose_blocks {
                let mut in_view = poses.in_view(track.model, margin.distance, at, is_cover);
                if in_view == 0 {
                    continue;
                }
                // With one sample a step, a line that is the same at both ends of a block is taken to be so throughout.
                let ends =
                    [first, (first + BLOCK).min(track.poses.len() - 1)].map(|step| has_line(track.poses[step].at));
                if pose_blocks.len() > 1 || ends[0] != ends[1] {
                    let is_seen =
                        |&lane: &usize| in_view >> lane & 1 == 1 && has_line(Vec2::new(poses.x[lane], poses.y[lane]));
                    in_view = (0..BLOCK).filter(is_seen).fold(0, |bits, lane| bits | 1 << lane);
                } else if !ends[0] {
                    continue;
                }
                (seen, noticed) = (seen | in_view, noticed | in_view & poses.is_alert);
            }
            if circle.is_within(at, TOUCH + margin.distance) {
                for step in first..track.poses.len().min(first + BLOCK) {
                    let was = track.poses[step.saturating_sub(1)];
                    noticed |= u8::from(exposure.touches([was, track.poses[step]], [at; 2])) << (step - first);
                }
            }
            self.seen[first / 64] |= u64::from(seen | noticed) << (first % 64);
            self.noticed[first / 64] |= u64::from(noticed) << (first % 64);
        }
    }
}

impl PoseBlock {
    /// A bit for each pose in which a guard's view, grown by a margin, holds a position.
    #[inline]
    fn in_view(&self, model: &GuardModel, margin: f32, at: Vec2, is_cover: bool) -> u8 {
        let pose = |lane: usize| {
            [Vec2::new(self.facing_x[lane], self.facing_y[lane]), Vec2::new(at.x - self.x[lane], at.y - self.y[lane])]
        };
        model.vision.nearly_holds::<BLOCK>(pose, margin, is_cover) as u8
    }
}

fn pose_blocks(track: &Track, samples: u32) -> Vec<PoseBlock> {
    let states = track.memories.chunk_by(|a, b| a.state == b.state);
    let is_alert: Vec<bool> = states.flat_map(|state| repeat_n(is_alert(track, state[0]), state.len())).collect();
    let pose_block = |block: usize, sample: u32| {
        let steps: [usize; BLOCK] = from_fn(|lane| (block * BLOCK + lane).min(track.poses.len() - 1));
        let earlier = |step: usize| track.poses[step.saturating_sub(1)];
        let poses = steps.map(|step| match sample {
            0 => track.poses[step],
            _ => earlier(step).towards(track.poses[step], sample as f32 / samples as f32),
        });
        PoseBlock {
            x: poses.map(|pose| pose.at.x),
            y: poses.map(|pose| pose.at.y),
            facing_x: poses.map(|pose| pose.facing.x),
            facing_y: poses.map(|pose| pose.facing.y),
            is_alert: (0..BLOCK).fold(0, |bits, lane| bits | u8::from(is_alert[steps[lane]]) << lane),
        }
    };
    (0..track.blocks.len()).flat_map(|block| (0..samples).map(move |sample| pose_block(block, sample))).collect()
}

/// The first bit after one that differs from it, or the end.
fn next_change(bits: &[u64], from: usize) -> usize {
    let same = if bits[from / 64] >> (from % 64) & 1 == 1 { u64::MAX } else { 0 };
    let mut unseen = u64::MAX << (from % 64);
    for (index, word) in bits.iter().enumerate().skip(from / 64) {
        let changes = (word ^ same) & std::mem::replace(&mut unseen, u64::MAX);
        if changes != 0 {
            return 64 * index + changes.trailing_zeros() as usize;
        }
    }
    64 * bits.len()
}

/// Whether even the briefest and faintest sighting makes a guard react.
fn is_alert(track: &Track, memory: Memory) -> bool {
    let model = track.model;
    [(0.0, 0.0), (sight_reach(model), 180.0)].into_iter().all(|(distance, bearing)| {
        let seen = Some(Sighting { distance: distance.into(), bearing, light: 0.0, speed: 0.0 });
        reacts(model, &mut { memory }, Percept { seen, ..Percept::default() }, 0.001)
    })
}
