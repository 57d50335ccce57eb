//! How dangerous each node of the lattice is on average over the patrols, and which guards ever sense it.

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

use super::alarm::AlarmTable;
use super::knowledge::KnownGuard;
use super::plan::Motion;
use super::sweep::Sweep;
use crate::world::nav::NavMap;

/// Each lap is sampled in this many equal parts.
const PARTS: usize = 48;
/// Within this many metres a guard is a danger whichever way it looks.
const CONTACT: f32 = 1.5;
/// The danger of being where a guard is, and of being in the keenest part of its view.
const CONTACT_DANGER: f32 = 3.0;
const SIGHT_DANGER: f32 = 1.5;
/// Above this patrol speed, in metres a second, `CONTACT_DANGER` grows in proportion.
const USUAL_SPEED: f32 = 1.5;
/// Danger fades out over this many metres beyond a cone.
const FRINGE: f32 = 0.7;
/// A wanderer is taken to stand on these rings round each of its points, as shares of its range.
const RINGS: [f32; 2] = [0.4, 0.8];

#[derive(Debug)]
pub(super) struct DangerMap {
    /// The danger at each node; infinite if it is unusable. It does not depend on `awareness.gain`, because a player
    /// keeps out of sight even of guards that are slow to notice.
    pub danger: Vec<f32>,
    /// For each node, the [`guard_bit`] of each guard whose patrol comes near to sensing a player there: one who does
    /// not run, and one who does.
    pub sensed_by: Vec<[u32; 2]>,
}

/// Guards beyond the width of a mask share its bits.
pub(super) fn guard_bit(guard: usize) -> u32 {
    1 << (guard % 32)
}

/// A place from which a guard looks for some of its time.
struct Viewpoint {
    at: Vec2,
    /// Where it comes from and goes to in that time.
    ends: [Vec2; 2],
    /// Each with the share of the guard's time that it stands for.
    sweeps: Vec<(Sweep, f32)>,
}

/// What one cone covers from a viewpoint.
type ConeView<'a> = (&'a Viewpoint, &'a AlarmTable);

impl Viewpoint {
    /// From 1 where the guard is to 0 at `reach` metres from it, on average along its way. Sampling one point would
    /// leave gaps along a fast guard's path, which would shift with any small change of speed.
    fn nearness(&self, at: Vec2, reach: f32) -> f32 {
        let steps = ((2.0 * self.ends[0].distance(self.ends[1]) / reach) as usize + 1).min(8);
        let towards = |end| (0..steps).map(move |step| self.at.lerp(end, (step as f32 + 0.5) / steps as f32));
        let places = self.ends.into_iter().flat_map(towards);
        places.map(|place| (1.0 - place.distance(at) / reach).max(0.0)).sum::<f32>() / (2 * steps) as f32
    }
}

impl DangerMap {
    pub fn new(map: &NavMap) -> Self {
        let lattice = map.lattice();
        let danger =
            (0..lattice.count() as u32).map(|node| if lattice.at(node).is_nan() { f32::INFINITY } else { 0.0 });
        Self { danger: danger.collect(), sensed_by: vec![[0; 2]; lattice.count()] }
    }

    /// `alarms` has a table for each of the guard's cones.
    pub fn add(&mut self, map: &NavMap, index: usize, guard: &KnownGuard, alarms: &[AlarmTable]) {
        let viewpoints =
            |alarm| if guard.laps.is_some() { along_laps(guard, alarm) } else { wander_viewpoints(map, guard, alarm) };
        let by_cone: Vec<Vec<Viewpoint>> = alarms.iter().map(viewpoints).collect();
        for (at, main) in by_cone[0].iter().enumerate() {
            let others: Vec<_> = by_cone.iter().map(|viewpoints| &viewpoints[at]).zip(alarms).skip(1).collect();
            self.add_view(map, guard_bit(index), (main, &alarms[0]), &others);
        }
    }

    /// Where cones overlap, the keenest counts.
    fn add_view(&mut self, map: &NavMap, bit: u32, main @ (viewpoint, alarm): ConeView, others: &[ConeView]) {
        let (ground, lattice, senses, eye) = (&map.ground, map.lattice(), &alarm.senses, viewpoint.at);
        let contact = CONTACT.max(senses.near_radius + 0.5);
        let slack = viewpoint.ends.iter().fold(0.0, |most, end| end.distance(eye).max(most)) + FRINGE;
        let [near, audible] =
            [Motion::Walk, Motion::Run].map(|motion| contact.max(alarm.loudest_up_to(motion)) + slack);
        let keenest = others.iter().fold(alarm.keenest_rate(), |most, (_, other)| most.max(other.keenest_rate()));
        let scale = SIGHT_DANGER / keenest;
        // The faster a guard, the more often it crosses the player's path.
        let contact_danger = CONTACT_DANGER * (senses.patrol_speed / USUAL_SPEED).max(1.0);
        let reach = (alarm.longest_cone + FRINGE).max(audible);
        let time: f32 = viewpoint.sweeps.iter().map(|(_, time)| time).sum();
        for node in lattice.around(eye, reach).filter(|&node| lattice.at(node).distance_squared(eye) < reach * reach) {
            let (at, node) = (lattice.at(node), node as usize);
            let (offset, distance) = (at - eye, at.distance(eye));
            let misses = |(view, _): &ConeView| view.sweeps.iter().all(|(sweep, _)| sweep.outside(offset) >= FRINGE);
            if distance > audible && misses(&main) && others.iter().all(misses) {
                continue;
            }
            self.sensed_by[node][0] |= if distance < near { bit } else { 0 };
            self.sensed_by[node][1] |= if distance < audible { bit } else { 0 };
            let held = |(sweep, time): &(Sweep, f32)| {
                (1.0 - sweep.outside(offset) / FRINGE).clamp(0.0, 1.0) * sweep.share * time
            };
            let share_in = |(view, alarm): &ConeView| {
                view.sweeps.iter().map(held).sum::<f32>()
                    * ((alarm.radius + FRINGE - distance) / FRINGE).clamp(0.0, 1.0)
            };
            let (in_view, touch) =
                (share_in(&main), if distance < near { viewpoint.nearness(at, contact) } else { 0.0 });
            let is_sensed = in_view > 0.0 || touch > 0.0 || others.iter().any(|other| share_in(other) > 0.0);
            // The player may open any door, and must then mind the guards beyond it.
            if !(is_sensed && ground.has_line_past(!0, eye, at)) {
                continue;
            }
            if ground.doors.is_empty() || !ground.doors.hide(0, eye, at) {
                let rate = |alarm: &AlarmTable| alarm.sight_rate(ground, at, Motion::Walk, distance);
                let seen =
                    others.iter().fold(in_view * rate(alarm), |most, other| most.max(share_in(other) * rate(other.1)));
                self.danger[node] += seen * scale + time * touch * contact_danger;
            }
            // Its neighbours too, for the lines of sight that open between two viewpoints.
            for step in lattice.steps().into_iter().chain([0]) {
                let masks = &mut self.sensed_by[node.wrapping_add_signed(step as isize)];
                *masks = masks.map(|mask| mask | bit);
            }
        }
    }
}

fn along_laps(guard: &KnownGuard, alarm: &AlarmTable) -> Vec<Viewpoint> {
    let mut all = Vec::<Viewpoint>::new();
    for (part, lap) in (0..PARTS).flat_map(|part| guard.laps.into_iter().flatten().map(move |lap| (part, lap))) {
        let length = lap.duration() / PARTS as f32;
        let sweep = Sweep::of_lap(lap, alarm, length * (part + 1) as f32, length);
        let (at, share) = (lap.pose(length * (part as f32 + 0.5)).at, 0.5 / PARTS as f32);
        // It does not pass through what lies between the ends of a link.
        let ends = if lap.jumps(length * part as f32, length * (part + 1) as f32) {
            [at; 2]
        } else {
            [sweep.was_at, sweep.at]
        };
        let Some(same) = all.iter_mut().rev().take(2).find(|other| other.at.distance_squared(at) < 1e-4) else {
            all.push(Viewpoint { at, ends, sweeps: vec![(sweep, share)] });
            continue;
        };
        let is_alike = |other: &Sweep| other.facing == sweep.facing && other.half_cone == sweep.half_cone;
        match same.sweeps.iter_mut().find(|(other, _)| is_alike(other)) {
            Some((_, time)) => *time += share,
            None => same.sweeps.push((sweep, share)),
        }
    }
    all
}

/// For a guard that has no lap: places spread over its range, from which it looks any way.
fn wander_viewpoints(map: &NavMap, guard: &KnownGuard, alarm: &AlarmTable) -> Vec<Viewpoint> {
    let (ground, route) = (&map.ground, guard.route);
    let range = if route.is_on_network() { 0.0 } else { alarm.senses.wander_radius };
    let ring = |share: f32| (0..8).map(move |eighth| Vec2::from_angle(eighth as f32 * FRAC_PI_4) * share * range);
    let places = route.stops.iter().flat_map(|stop| {
        let around = RINGS.into_iter().flat_map(ring).map(|offset| stop.at + offset);
        around.filter(|&at| ground.is_open(stop.at, at)).chain([stop.at])
    });
    let places: Vec<Vec2> = places.collect();
    let viewpoint = |&at: &Vec2| {
        let sweep = Sweep { was_at: at, at, facing: Vec2::X, half_cone: Vec2::NEG_X, share: alarm.circle_share };
        Viewpoint { at, ends: [at; 2], sweeps: vec![(sweep, 1.0 / places.len() as f32)] }
    };
    places.iter().map(viewpoint).collect()
}
