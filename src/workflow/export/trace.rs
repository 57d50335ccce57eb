//! Percepts with the simulator's own answers to them, which every port of the brain must reproduce.
//!
//! The percepts come from a seeded script rather than from a level, so a trace depends on the profile alone. Of several
//! segments that could come next, one that takes a transition for the first time is preferred.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::files::ExportFile;
use super::guards::ExportedGuard;
use crate::brain::{Brain, Memory, MoveStatus, Percept, Profile, Sighting, tidy};

const TICKS: usize = 600;
const SEGMENTS_TRIED: usize = 24;
const LONGEST_SEGMENT: usize = 12;
/// In seconds. The long ones let a timer run out within a segment.
const STEPS: [f64; 10] = [0.016, 0.016, 0.02, 0.05, 0.1, 0.1, 0.1, 0.25, 1.0, 5.0];
const HEADINGS: &str = "dt sees distance bearing light speed heard called found_body target_dead bumped in_range \
                        movement wait state entered awareness alarm";

pub(super) type TraceRng = Xoshiro256PlusPlus;

#[derive(Clone, Copy)]
struct Tick {
    dt: f64,
    percept: Percept,
    /// The states that it left and entered, if a transition fired.
    taken: Option<(usize, usize)>,
    after: Memory,
}

/// A guard's trace, with distances and speeds in the export's units.
pub(super) fn file(guard: &ExportedGuard) -> ExportFile {
    let brain = Brain::new(&guard.profile);
    let ticks = record(&guard.profile, &brain);
    let lines = ticks.iter().map(|tick| line(tick, &brain, guard.blueprint.units_per_metre));
    let text = format!("# format: 1\n# {HEADINGS}\n{}", lines.collect::<String>());
    ExportFile::own(format!("conformance/{}.trace.txt", guard.blueprint.name), text)
}

/// Any sighting that the senses could report, and some beyond the cone, as when a guard is bumped from behind.
pub(super) fn sighting(profile: &Profile, rng: &mut TraceRng) -> Sighting {
    let sight = &profile.sight;
    let mut up_to = |most: f64, beyond: f64| {
        let most = if rng.gen_bool(0.1) { beyond } else { most };
        (rng.gen_range(0.0..=1.0) * most * 1000.0).round() / 1000.0
    };
    Sighting {
        distance: up_to(sight.detection_radius, sight.lose_interest_radius + 1.0),
        bearing: up_to(sight.fov / 2.0, 180.0),
        light: up_to(1.0, 1.0),
        speed: up_to(5.0, 12.0),
    }
}

/// As [`sighting`], but for a guard with several cones it is on either side, and as often as not in one of those.
fn sighting_in_any_cone(profile: &Profile, rng: &mut TraceRng) -> Sighting {
    let (seen, cones) = (sighting(profile, rng), profile.sight.open_cones().collect::<Vec<_>>());
    let Some(cone) = cones.choose(rng) else { return seen };
    let (distance, bearing) = match rng.gen_bool(0.5) {
        true => (rng.gen_range(0.0..1.1) * cone.radius, cone.offset + rng.gen_range(-0.55..0.55) * cone.fov),
        false => (seen.distance, if rng.gen_bool(0.5) { seen.bearing } else { -seen.bearing }),
    };
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    Sighting { distance: rounded(distance), bearing: rounded((bearing + 180.0).rem_euclid(360.0) - 180.0), ..seen }
}

fn record(profile: &Profile, brain: &Brain) -> Vec<Tick> {
    let mut rng = TraceRng::seed_from_u64(1);
    let (mut ticks, mut known) = (Vec::<Tick>::new(), BTreeSet::new());
    while ticks.len() < TICKS {
        let memory = ticks.last().map(|tick| tick.after).unwrap_or_default();
        let mut segments: Vec<_> = (0..SEGMENTS_TRIED).map(|_| segment(profile, brain, memory, &mut rng)).collect();
        let is_new = |tick: &Tick| tick.taken.is_some_and(|taken| !known.contains(&taken));
        // It stops where it first does something new, so that the ways out of that state are tried too.
        let first_new = |(index, segment): (usize, &Vec<Tick>)| Some((index, segment.iter().position(is_new)? + 1));
        let (index, length) = segments.iter().enumerate().find_map(first_new).unwrap_or((0, LONGEST_SEGMENT));
        segments[index].truncate(length);
        known.extend(segments[index].iter().filter_map(|tick| tick.taken));
        ticks.append(&mut segments[index]);
    }
    ticks.truncate(TICKS);
    ticks
}

/// A few ticks in which the same things are sensed, though the target never stays in one place.
fn segment(profile: &Profile, brain: &Brain, mut memory: Memory, rng: &mut TraceRng) -> Vec<Tick> {
    let dt = *STEPS.choose(rng).expect("there are steps");
    let moves = [MoveStatus::UnderWay, MoveStatus::UnderWay, MoveStatus::Arrived, MoveStatus::Failed];
    let sees = rng.gen_bool(0.45);
    let sensed = Percept {
        seen: None,
        heard: rng.gen_bool(0.15),
        called: rng.gen_bool(0.06),
        found_body: rng.gen_bool(0.06),
        target_dead: rng.gen_bool(0.08),
        bumped: sees && rng.gen_bool(0.08),
        in_range: rng.gen_bool(if sees { 0.25 } else { 0.03 }),
        movement: *moves.choose(rng).expect("there are moves"),
        wait: rng.gen_bool(0.2).then(|| f64::from(rng.gen_range(0..=10)) / 10.0),
    };
    let ticks = (0..rng.gen_range(1..=LONGEST_SEGMENT as u32)).map(|_| {
        let mut seen = sees.then(|| sighting_in_any_cone(profile, rng));
        if let Some(seen) = seen.as_mut().filter(|_| rng.gen_bool(0.05)) {
            // Exactly at a threshold, where a port without the tolerance goes wrong.
            seen.distance = profile.sight.chase_radius;
        }
        let (percept, left) = (Percept { seen, ..sensed }, memory.state);
        let entered = brain.think(&mut memory, &percept, dt).entered;
        Tick { dt, percept, taken: entered.then_some((left, memory.state)), after: memory }
    });
    ticks.collect()
}

fn line(Tick { dt, percept, taken, after }: &Tick, brain: &Brain, units_per_metre: f64) -> String {
    let Percept { seen, heard, called, found_body, target_dead, bumped, in_range, movement, wait } = *percept;
    let sight = seen.map_or("0 0 0 0 0".to_owned(), |Sighting { distance, bearing, light, speed }| {
        format!("1 {} {bearing} {light} {}", tidy(distance * units_per_metre), tidy(speed * units_per_metre))
    });
    let flags = [heard, called, found_body, target_dead, bumped, in_range].map(|flag| u8::from(flag).to_string());
    format!(
        "{dt} {sight} {} {} {} {} {} {:.7} {:.7}\n",
        flags.join(" "),
        movement as u8,
        wait.unwrap_or(-1.0),
        brain.state_name(after),
        u8::from(taken.is_some()),
        after.awareness,
        seen.map_or(0.0, |seen| brain.alarm(&seen))
    )
}
