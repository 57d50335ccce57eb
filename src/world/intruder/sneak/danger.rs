//! How dangerous each node of the lattice is, on average over the patrols.

use glam::Vec2;

use super::alarm::AlarmTable;
use super::knowledge::KnownGuard;
use super::plan::Motion;
use crate::world::guard::is_in_cone;
use crate::world::level::Terrain;
use crate::world::nav::Map;

/// Moments of each lap that are sampled.
const MOMENTS: usize = 48;
/// Within this many metres a guard is a danger whichever way it looks.
const CONTACT: f32 = 1.5;
/// The danger of being where a guard is, and of being in the keenest part of its view.
const CONTACT_DANGER: f32 = 3.0;
const SIGHT_DANGER: f32 = 1.5;
/// A wanderer is taken to stand on these rings round each of its points, as shares of its range.
const RINGS: [f32; 2] = [0.4, 0.8];

/// A place from which a guard looks for some of its time.
struct Viewpoint {
    at: Vec2,
    /// The way that it looks if it turns by its right, and if by its left; `None` if it may look any way.
    facings: Option<[Vec2; 2]>,
    /// The share of its time.
    weight: f32,
}

/// Adds one guard's danger to each node. It does not grow with the guard's gain: a player keeps out of sight on
/// principle, and does not take a worse route because the guards are slow to notice.
pub(super) fn add_danger(map: &Map, guard: &KnownGuard, alarm: &AlarmTable, danger: &mut [f32]) {
    let (ground, lattice, senses) = (&map.ground, map.lattice(), &alarm.senses);
    let contact = CONTACT.max(senses.near_radius + 0.5);
    let (radius, scale) = (senses.sight_radius, SIGHT_DANGER / alarm.keenest_rate());
    for Viewpoint { at: eye, facings, weight } in viewpoints(map, guard) {
        for node in lattice.around(eye, radius.max(contact)) {
            let at = lattice.at(node);
            let (offset, squared) = (at - eye, at.distance_squared(eye));
            // An unusable node fails this test too.
            if !(squared < radius * radius || squared < contact * contact) {
                continue;
            }
            let holds = |facing: Vec2| f32::from(is_in_cone(facing.dot(offset), squared, alarm.half_cone.x));
            let in_view = facings.map_or(senses.fov / 360.0, |[right, left]| holds(right).midpoint(holds(left)));
            let in_view = if squared < radius * radius { in_view } else { 0.0 };
            if (in_view > 0.0 || squared < contact * contact) && ground.has_line(eye, at) {
                let (distance, terrain) = (squared.sqrt(), ground.terrain(at));
                let rate =
                    if terrain == Terrain::Cover { 0.0 } else { alarm.sight_rate(terrain, Motion::Walk, distance) };
                let touch = (1.0 - distance / contact).max(0.0);
                danger[node as usize] += weight * (in_view * rate * scale + touch * CONTACT_DANGER);
            }
        }
    }
}

fn viewpoints(map: &Map, guard: &KnownGuard) -> Vec<Viewpoint> {
    let Some(laps) = guard.laps else { return haunts(map, guard) };
    let (mut all, weight) = (Vec::<Viewpoint>::new(), 1.0 / MOMENTS as f32);
    for moment in 0..MOMENTS {
        let [right, left] = laps.each_ref().map(|lap| lap.pose(lap.duration() * (moment as f32 + 0.5) * weight));
        if right.0.distance_squared(left.0) < 1e-4 {
            all.push(Viewpoint { at: right.0, facings: Some([right.1, left.1]), weight });
        } else {
            let half = |(at, facing)| Viewpoint { at, facings: Some([facing; 2]), weight: weight / 2.0 };
            all.extend([right, left].map(half));
        }
    }
    all
}

/// For a guard that has no lap: places spread over its range.
fn haunts(map: &Map, guard: &KnownGuard) -> Vec<Viewpoint> {
    let (ground, round) = (&map.ground, guard.round);
    let range = if round.is_on_network() { 0.0 } else { guard.model.wander_radius };
    let offsets = RINGS.iter().flat_map(|ring| {
        (0..8).map(move |eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4) * ring * range)
    });
    let places = round.stops.iter().flat_map(|stop| {
        offsets.clone().map(|offset| stop.at + offset).filter(|&at| ground.is_open(stop.at, at)).chain([stop.at])
    });
    let places: Vec<Vec2> = places.collect();
    places.iter().map(|&at| Viewpoint { at, facings: None, weight: 1.0 / places.len() as f32 }).collect()
}
