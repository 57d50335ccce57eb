//! What a step would do to the guards' meters, by their own brains.

use std::ops::Range;

use glam::Vec2;

use super::gaits::Stride;
use super::recording::{BLOCK, Pose, Recording, Track};
use crate::brain::{Memory, Percept, Sighting};
use crate::world::guard::{GuardModel, TOUCH, bearing, closest_approach};
use crate::world::level::DoorSet;
use crate::world::nav::{Ground, Navigator};

/// A step in which a guard begins or ceases to sense is looked at in this many parts for each of its samples.
const PARTS: u32 = 3;

/// The margin that a plan leaves for the differences between its coarse time steps and a real episode.
#[derive(Debug, Clone, Copy)]
pub(super) struct SafetyMargin {
    /// Added to every reach of the guards, in metres.
    pub distance: f32,
    /// Scales the time for which they sense.
    pub gain: f32,
    /// How many times in a step they are asked whether they sense.
    pub samples: u32,
    /// The doors that are taken to be open when it looks for places to wait in.
    pub opened: DoorSet,
}

/// The guards that have sensed something and not yet forgotten it. A route that would alert more at once is given up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Meters([GuardMeter; 3]);

#[derive(Debug, Clone, Copy, Default)]
struct GuardMeter {
    guard: u16,
    /// At the end of the last step.
    sensed: Sensed,
    awareness: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Sensed {
    sees: bool,
    hears: bool,
}

impl Sensed {
    fn any(self) -> bool {
        self.sees | self.hears
    }
}

impl GuardMeter {
    fn is_in_use(&self) -> bool {
        self.awareness > 0.0 || self.sensed.any()
    }
}

impl Meters {
    #[inline]
    pub fn highest(&self) -> f32 {
        self.0.iter().fold(0.0, |highest, meter| if meter.awareness > highest { meter.awareness } else { highest })
    }
}

/// The intruder during one step.
#[derive(Debug, Clone, Copy)]
pub(super) struct IntruderStep {
    pub step: u32,
    pub from: Vec2,
    pub to: Vec2,
    pub stride: Stride,
    pub opened: DoorSet,
}

pub(super) struct Exposure<'a> {
    pub recording: &'a Recording<'a>,
    pub ground: &'a Ground,
    pub margin: SafetyMargin,
    /// The length of a time step.
    pub seconds: f32,
    /// For each guard, how far its meter falls in a step.
    decays: Vec<f32>,
    navigator: Navigator<'a>,
}

impl<'a> Exposure<'a> {
    pub fn new(recording: &'a Recording, navigator: Navigator<'a>, seconds: f32, margin: SafetyMargin) -> Self {
        let decay = |track: &Track| {
            let mut memory = Memory { awareness: 1.0, ..Memory::default() };
            track.model.brain.think(&mut memory, &Percept::default(), seconds.into());
            1.0 - memory.awareness as f32
        };
        let decays = recording.tracks.iter().map(decay).collect();
        Self { recording, ground: &navigator.map.ground, margin, seconds, decays, navigator }
    }

    /// The meters after so many steps in which nothing is sensed.
    #[inline]
    pub fn rested(&self, mut meters: Meters, steps: u32) -> Meters {
        for meter in meters.0.iter_mut().filter(|meter| steps > 0 && meter.is_in_use()) {
            let awareness = (meter.awareness - steps as f32 * self.decays[meter.guard as usize]).max(0.0);
            *meter = GuardMeter { awareness, sensed: Sensed::default(), ..*meter };
        }
        meters
    }

    /// The meters after a step; `None` if a guard would react to it, or would sense it and `may_be_sensed` is false.
    pub fn after(&mut self, meters: Meters, motion: IntruderStep, may_be_sensed: bool) -> Option<Meters> {
        let (mut after, mut count) = (Meters::default(), 0);
        let length = motion.from.distance(motion.to);
        let is_calm = !meters.0[0].is_in_use() && !meters.0[1].is_in_use() && !meters.0[2].is_in_use();
        for (guard, track) in self.recording.tracks.iter().enumerate() {
            let own = |meter: &&GuardMeter| usize::from(meter.guard) == guard && meter.is_in_use();
            let before = if is_calm { None } else { meters.0.iter().find(own) };
            let reach = sight_reach(track.model).max(track.model.senses.hearing_radius * motion.stride.noise);
            let block = track.blocks[motion.step as usize / BLOCK];
            if before.is_none() && !block.is_within(motion.to, reach + length + self.margin.distance) {
                continue;
            }
            let before = before.copied().unwrap_or(GuardMeter { guard: guard as u16, ..GuardMeter::default() });
            let meter = self.advance(track, before, motion, may_be_sensed)?;
            if meter.is_in_use() {
                *after.0.get_mut(count)? = meter;
                count += 1;
            }
        }
        Some(after)
    }

    fn advance(
        &mut self,
        track: &Track,
        meter: GuardMeter,
        motion: IntruderStep,
        may_be_sensed: bool,
    ) -> Option<GuardMeter> {
        let (was, pose) = (track.poses[motion.step as usize], track.poses[motion.step as usize + 1]);
        if self.touches([was, pose], [motion.from, motion.to]) {
            return None;
        }
        let last = self.senses(track.model, pose, motion.to, motion.stride.noise, motion.opened);
        if last.any() && !may_be_sensed {
            return None;
        }
        let between = |exposure: &mut Self, share: f32| {
            let (middle, at) = (was.towards(pose, share), motion.from.lerp(motion.to, share));
            let mut sensed = exposure.senses(track.model, middle, at, motion.stride.noise, motion.opened);
            for facing in [was.facing, pose.facing].into_iter().filter(|_| pose.has_jerked) {
                sensed.sees =
                    sensed.sees || exposure.senses(track.model, Pose { facing, ..middle }, at, 0.0, motion.opened).sees;
            }
            sensed
        };
        // Noise starts and stops with a step, so what was heard in the last says nothing of this one's start.
        let first = Sensed { hears: last.hears || (meter.sensed.hears && between(self, 0.0).hears), ..meter.sensed };
        let samples = if pose.has_jerked { self.margin.samples.max(3) } else { self.margin.samples };
        let is_steady = first == last && (1..samples).all(|at| between(self, at as f32 / samples as f32) == last);
        if !is_steady && !may_be_sensed {
            return None;
        }

        // A part counts if either of its ends does, and parts that are alike go to the brain together.
        let parts = if is_steady { 1 } else { (PARTS * self.margin.samples).max(samples) };
        let (mut awareness, mut earlier) = (meter.awareness, first);
        let (mut run_start, mut run_sensed) = (0.0, first);
        for part in 0..parts {
            let [start, end] = [part, part + 1].map(|part| part as f32 / parts as f32);
            let later = if part + 1 == parts { last } else { between(self, end) };
            let sensed = Sensed { sees: earlier.sees | later.sees, hears: earlier.hears | later.hears };
            if sensed != run_sensed {
                awareness = self.think(track, meter.guard, awareness, motion, run_start..start, run_sensed)?;
                (run_start, run_sensed) = (start, sensed);
            }
            earlier = later;
        }
        awareness = self.think(track, meter.guard, awareness, motion, run_start..1.0, run_sensed)?;
        Some(GuardMeter { sensed: last, awareness, ..meter })
    }

    /// A guard's awareness after some of a step; `None` if it would react.
    #[inline]
    fn think(
        &self,
        track: &Track,
        guard: u16,
        awareness: f32,
        motion: IntruderStep,
        part: Range<f32>,
        sensed: Sensed,
    ) -> Option<f32> {
        let share = part.end - part.start;
        if !sensed.any() || share == 0.0 {
            return Some((awareness - share * self.decays[guard as usize]).max(0.0));
        }
        let (step, middle) = (motion.step as usize, part.start + share / 2.0);
        let (pose, at) =
            (track.poses[step].towards(track.poses[step + 1], middle), motion.from.lerp(motion.to, middle));
        let offset = at - pose.at;
        let seen = sensed.sees.then(|| Sighting {
            distance: offset.length().into(),
            bearing: bearing(pose.facing, offset).into(),
            light: (self.ground.light(at) * motion.stride.visibility).min(1.0).into(),
            speed: (motion.from.distance(motion.to) / self.seconds).into(),
        });
        let in_range = sensed.sees && offset.length() <= track.model.senses.attack_range;
        let percept = Percept { seen, heard: sensed.hears, in_range, ..Percept::default() };
        let mut memory = track.memories[step];
        memory.awareness = awareness.into();
        let reacts = reacts(track.model, &mut memory, percept, share * self.seconds * self.margin.gain);
        (!reacts).then_some(memory.awareness as f32)
    }

    #[inline]
    fn senses(&mut self, model: &GuardModel, pose: Pose, at: Vec2, noise: f32, opened: DoorSet) -> Sensed {
        let squared = pose.at.distance_squared(at);
        let view = |_| [pose.facing, at - pose.at];
        let sees = model.vision.nearly_holds::<1>(view, self.margin.distance, self.ground.is_cover(at)) == 1
            && self.ground.has_line_past(opened, pose.at, at);
        let earshot = model.senses.hearing_radius * noise;
        let reach = earshot + self.margin.distance;
        let hears = earshot > 0.0 && squared <= reach * reach && self.navigator.is_within(pose.at, at, reach);
        Sensed { sees, hears }
    }

    /// Whether a guard touches the intruder while each goes from one place to another.
    #[inline]
    pub fn touches(&self, [was, pose]: [Pose; 2], [from, to]: [Vec2; 2]) -> bool {
        let guard_from = if pose.has_jumped { pose.at } else { was.at };
        let (before, after) = (from - guard_from, to - pose.at);
        let share = closest_approach(before, after);
        let reach = TOUCH + self.margin.distance;
        (before + (after - before) * share).length_squared() <= reach * reach
            && self.ground.is_open(guard_from.lerp(pose.at, share), from.lerp(to, share))
    }
}

/// How far off a calm guard can see or touch, in metres.
#[inline]
pub(super) fn sight_reach(model: &GuardModel) -> f32 {
    model.vision.reach.max(TOUCH)
}

/// Advances a brain, and says whether the percept sent it to another state than it would have gone to anyway.
pub(super) fn reacts(model: &GuardModel, memory: &mut Memory, mut percept: Percept, seconds: f32) -> bool {
    let mut undisturbed = *memory;
    percept.wait = Some(f64::INFINITY);
    if !model.brain.think(memory, &percept, seconds.into()).entered {
        return false;
    }
    let nothing = Percept { wait: percept.wait, ..Percept::default() };
    undisturbed.awareness = 0.0;
    model.brain.think(&mut undisturbed, &nothing, seconds.into());
    undisturbed.state != memory.state
}
