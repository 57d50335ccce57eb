//! The ground that the expert takes a guard to be watching at one moment.

use std::f32::consts::PI;

use glam::Vec2;

use super::settings::Gait;
use crate::brain::{Memory, Percept, Role, Sighting};
use crate::world::guard::{Model, TOUCH, is_in_cone};
use crate::world::level::Terrain;
use crate::world::nav::{Glimpse, LANES, Quad, mask};

/// A cone is taken to be this much wider on each side than it is, in radians, and this many metres longer.
const CONE_MARGIN: (f32, f32) = (0.12, 0.5);
/// Metres to keep beyond a guard's touch, all-round sight and hearing: by choice, and at a pinch.
const ELBOW_ROOM: [f32; 2] = [1.0, 0.5];
/// A place is risky where a walker would be noticed within this many seconds.
const BRIEF: f64 = 0.9;

/// For each spot of a quad, a bit for each moment: whether it is in any view, and then whether in a close one.
pub(super) type Marks = [[u32; LANES]; 2];

/// Lengths are in metres.
#[derive(Debug)]
pub(super) struct Watch {
    /// The part of any view, and of a close one, that is all round.
    keep_off: [f32; 2],
    radius: f32,
    cos_half_fov: f32,
    /// The range of a close view, on lit floor and in shadow.
    close: [f32; 2],
}

impl Watch {
    pub fn new(model: &Model, walk: Gait) -> Self {
        Self {
            keep_off: ELBOW_ROOM
                .map(|room| model.near_radius.max(TOUCH).max(model.hearing_radius * walk.noise as f32) + room),
            radius: model.detection_radius + CONE_MARGIN.1,
            cos_half_fov: libm::cosf((model.half_fov + CONE_MARGIN.0).min(PI)),
            close: [Terrain::Floor, Terrain::Shadow].map(|terrain| close_range(model, walk, terrain)),
        }
    }

    pub fn reach(&self) -> f32 {
        self.radius.max(self.keep_off[0])
    }

    /// Sets `bit` in the marks of every spot of a view that a guard with this pose watches.
    #[inline(never)]
    pub fn mark(
        &self,
        (eye, facing): (Vec2, Vec2),
        (view, quads): (&[Glimpse], &[Quad]),
        bit: u32,
        marks: &mut [Marks],
    ) {
        let [[near, nearest], [lit, dark]] = [self.keep_off, self.close].map(|pair| pair.map(|length| length * length));
        let radius = self.radius * self.radius;
        for glimpse in view {
            let (quad, [mut any_view, mut close_view]) = (&quads[glimpse.quad as usize], marks[glimpse.quad as usize]);
            for lane in 0..LANES {
                let offset = Vec2::new(quad.x[lane], quad.y[lane]) - eye;
                let squared = offset.length_squared();
                let in_cone = mask(is_in_cone(facing.dot(offset), squared, self.cos_half_fov)) & !quad.in_cover[lane];
                let close = mask(squared <= dark) & quad.in_shadow[lane] | mask(squared <= lit) & !quad.in_shadow[lane];
                let bit = bit & glimpse.in_sight[lane];
                any_view[lane] |= bit & (mask(squared <= near) | in_cone & mask(squared <= radius));
                close_view[lane] |= bit & (mask(squared <= nearest) | in_cone & close);
            }
            marks[glimpse.quad as usize] = [any_view, close_view];
        }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::level::{Grid, Level};
    use crate::world::nav::Map;

    proptest! {
            #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

            #[test]
            fn marking_quads_agrees_with_judging_each_spot(
                cells in prop::collection::vec(prop::sample::select(&b"#=\",,~.........."[..]), 13 * 11),
                (standing, angle, half_fov) in (any::<prop::sample::Index>(), -PI..PI, 0.1..PI),
                lengths in (0.5..3.0_f32, 3.0..9.0_f32, 0.0..3.0_f32, 0.0..3.0_f32),
            ) {
                let cells = cells.iter().map(|&symbol| Terrain::from_symbol(symbol.into()).unwrap()).collect();
                let map = Map::new(&Level::new("test", Grid::new(13, 11, cells).unwrap()));
                let (nearest, radius, lit, dark) = lengths;
    let keep_off = [nearest + 0.5, nearest];
                let watch = Watch { keep_off, radius, cos_half_fov: libm::cosf(half_fov), close: [lit, dark] };
                let (eye, facing) = (map.spots.get(standing.index(map.spots.count()) as u32), Vec2::from_angle(angle));
                let mut marks = vec![Marks::default(); map.views.quads.len()];
                let (view, _) = map.views.from((&map.ground, &map.spots), eye.spot, watch.reach());
                watch.mark((eye.at, facing), (view, &map.views.quads), 1, &mut marks);

                for spot in 0..map.spots.count() {
                    let place = map.spots.get(spot as u32);
                    let distance = place.at.distance(eye.at);
                    let in_cone = distance > 0.0 && facing.angle_to(place.at - eye.at).abs() <= half_fov;
                    let close = if place.terrain == Terrain::Shadow { dark } else { lit };
    let plainly = [(keep_off[0], radius), (nearest, close)].map(|(keep_off, range)| {
                        let in_view = in_cone && distance <= range && place.terrain != Terrain::Cover;
                        u32::from((distance <= keep_off || in_view) && map.ground.has_line(eye.at, place.at))
                    });
                    prop_assert_eq!(marks[spot / LANES].map(|lanes| lanes[spot % LANES]), plainly);
                }
            }
        }
}
