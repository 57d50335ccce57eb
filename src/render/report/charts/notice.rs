//! How soon a guard notices, by distance and bearing.

use crate::brain::{Profile, Sight, Sighting};
use crate::render::map::{ray, runs_of};
use crate::render::picture::{Align, Colour, LegendEntry, Lettering, Picture, PixelPoint, Tiles};
use crate::text::trimmed;
use crate::world::{Sim, notice_ticks};

/// The most seconds for each shade, from dark to light. A guard that takes longer than the last is left unshaded.
const SHADES: [(f64, Colour); 5] = [
    (0.5, Colour::hex(0x6b1d05)),
    (1.0, Colour::hex(0xc24e00)),
    (2.0, Colour::ORANGE),
    (4.0, Colour::hex(0xf6d27a)),
    (8.0, Colour::hex(0xfcf0cf)),
];
/// Pixels to the side of the guard and ahead of it. Two pictures fit across a phone.
const ROOM: PixelPoint = PixelPoint::new(80.0, 140.0);
/// Pixels for the label above and the guard below.
const MARGIN: f32 = 16.0;
/// How many distances are tried, and how many bearings on one side of the cone.
const RINGS: usize = 56;
const SPOKES: usize = 16;
/// How many bearings are tried all round a guard that has several cones.
const SPOKES_ALL_ROUND: usize = 180;

/// The frame that several guards' views are drawn in, so that they compare.
pub struct NoticeDiagram {
    /// Pixels to the metre.
    scale: f32,
    /// The guard's place, in pixels.
    eye: PixelPoint,
    size: PixelPoint,
}

impl NoticeDiagram {
    pub fn fitting(profiles: [&Profile; 2]) -> Self {
        let sights = profiles.map(|profile| &profile.sight);
        let reach = sights.iter().map(|sight| sight.reach().max(sight.near_radius)).fold(0.1, f64::max);
        let near = sights.iter().map(|sight| (sight.near_radius / reach) as f32).fold(0.0, f32::max);
        let rim = sights.iter().flat_map(|sight| arcs(sight)).flatten().map(|place| place / reach as f32);
        let [aside, behind] =
            rim.fold([near.max(0.5), near], |[aside, behind], at| [aside.max(at.x.abs()), behind.max(at.y)]);
        let radius = (ROOM / PixelPoint::new(aside, 1.0)).min_element();
        let eye = PixelPoint::new(ROOM.x + 1.0, radius + MARGIN).round();
        Self {
            scale: radius / reach as f32,
            eye,
            size: (eye + PixelPoint::new(eye.x, behind * radius + MARGIN / 2.0)).ceil(),
        }
    }

    /// A guard seen from above and facing up, with each place shaded by how soon it notices a target there.
    pub fn picture(&self, profile: &Profile, sim: &Sim, light: f64, speed: f64) -> Picture {
        let view = NoticeGrid::measure(profile, sim, light, speed);
        let [columns, rows] = self.size.to_array().map(|pixels| pixels as usize);
        let shade = |pixel: usize| {
            let offset = PixelPoint::new((pixel % columns) as f32, (pixel / columns) as f32) + 0.5 - self.eye;
            let bearing = libm::atan2f(offset.x, -offset.y).to_degrees();
            view.shade((offset.length() / self.scale).into(), bearing.into())
        };
        let shades: Vec<Option<usize>> = (0..columns * rows).map(shade).collect();

        let mut picture = Picture::new(self.size);
        for (shade, (_, colour)) in SHADES.into_iter().enumerate() {
            picture.tiles(PixelPoint::ZERO, Tiles { side: 1.0, runs: runs_of(&shades, columns, Some(shade)), colour });
        }
        self.draw_cones(&mut picture, profile);
        picture
    }

    pub fn legend() -> Vec<LegendEntry> {
        SHADES.map(|(seconds, colour)| LegendEntry::area(format!("within {seconds} s"), colour)).into()
    }

    fn draw_cones(&self, picture: &mut Picture, profile: &Profile) {
        let (fov, metres) = (profile.sight.fov, profile.sight.detection_radius);
        let length = arcs(&profile.sight).flatten().fold(metres as f32, |most, place| most.max(-place.y)) * self.scale;
        for arc in arcs(&profile.sight) {
            let arc = arc.map(|place| self.eye + place * self.scale);
            picture.line([self.eye].into_iter().chain(arc).chain([self.eye]), 1.0, Colour::GREY);
        }
        let label = format!("{} m, {}°", trimmed(metres, 1), trimmed(fov, 0));
        picture.text(self.eye - PixelPoint::Y * (length + 8.0), &label, Lettering::SMALL.aligned(Align::Middle));
        picture.disc(self.eye, 5.0, Colour::PAPER);
        picture.disc(self.eye, 4.0, Colour::BLUE);
    }
}

/// The rim of each cone of a guard that faces up, in metres from it.
fn arcs(sight: &Sight) -> impl Iterator<Item = impl Iterator<Item = PixelPoint>> {
    let others = sight.open_cones().map(|cone| [cone.offset, cone.fov, cone.radius]);
    [[0.0, sight.fov, sight.detection_radius]].into_iter().chain(others).map(|numbers| {
        let [offset, fov, radius] = numbers.map(|number| number as f32);
        (0..=60).map(move |step| ray(offset + fov * (step as f32 / 60.0 - 0.5) - 90.0) * radius)
    })
}

/// The shade at each of a polar grid of places.
struct NoticeGrid {
    reach: f64,
    /// With only a main cone, one side of it is measured, and one more spoke stands for every bearing outside it.
    is_mirrored: bool,
    spokes: usize,
    /// The degrees between two spokes.
    pitch: f64,
    /// By ring and then by spoke.
    shades: Vec<Option<usize>>,
}

impl NoticeGrid {
    fn measure(profile: &Profile, sim: &Sim, light: f64, speed: f64) -> Self {
        let sight = &profile.sight;
        let (reach, is_mirrored) = (sight.reach().max(sight.near_radius), sight.open_cones().next().is_none());
        let (spokes, pitch) = match is_mirrored {
            true => (SPOKES + 1, sight.fov / 2.0 / SPOKES as f64),
            false => (SPOKES_ALL_ROUND, 360.0 / SPOKES_ALL_ROUND as f64),
        };
        let sim = Sim { time_limit: SHADES[SHADES.len() - 1].0 + 1.0, ..sim.clone() };
        let shade = |place: usize| {
            let distance = ((place / spokes) as f64 + 0.5) / RINGS as f64 * reach;
            let bearing = ((place % spokes) as f64 + 0.5) * pitch - if is_mirrored { 0.0 } else { 180.0 };
            let seconds = sim.seconds(notice_ticks(profile, &sim, Sighting { distance, bearing, light, speed }));
            SHADES.iter().position(|&(most, _)| seconds <= most)
        };
        Self { reach, is_mirrored, spokes, pitch, shades: (0..RINGS * spokes).map(shade).collect() }
    }

    fn shade(&self, distance: f64, bearing: f64) -> Option<usize> {
        let ring = (distance < self.reach).then(|| (distance / self.reach * RINGS as f64) as usize)?;
        let angle = if self.is_mirrored { bearing.abs() } else { bearing + 180.0 };
        *self.shades.get(ring * self.spokes + ((angle / self.pitch) as usize).min(self.spokes - 1))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::AwarenessModel;

    #[test]
    fn a_guard_with_a_constant_alarm_notices_alike_all_over_its_cone_and_nowhere_else() {
        let mut profile = Profile::default();
        // The meter reaches 0.3 in 1.5 s.
        (profile.awareness.model, profile.awareness.gain, profile.awareness.suspicious) =
            (AwarenessModel::Constant, 0.2, 0.3);
        (profile.sight.fov, profile.sight.detection_radius, profile.sight.near_radius) = (90.0, 10.0, 1.0);
        let view = NoticeGrid::measure(&profile, &Sim::default(), 1.0, 2.0);
        let places = [(9.9, 44.0), (3.0, 0.0), (0.8, 170.0), (5.0, 46.0), (10.1, 0.0)];
        let shades = places.map(|(distance, bearing)| view.shade(distance, bearing));
        assert_eq!(shades, [Some(2), Some(2), Some(2), None, None]);
    }
}
