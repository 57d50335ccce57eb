//! A level's light, lamps, doors and keys.

use std::ops::Range;

use serde::Serialize;

use super::symbols::tag;
use super::terrain::{TerrainPicture, runs_of};
use crate::render::picture::{Colour, LegendEntry, Picture, PixelPoint};
use crate::world::{Level, Point, rectangles};

const DARKNESS: Colour = Colour::hex(0x3a3570);
const DOOR: Colour = Colour::hex(0xb8650a);
/// The light that each shade is below, from dark to light, and its opacity.
const SHADES: [(f32, &str, f64); 4] = [
    (0.25, "light under 0.25", 0.27),
    (0.5, "light under 0.5", 0.19),
    (0.75, "light under 0.75", 0.12),
    (0.95, "light under 0.95", 0.055),
];

/// The floor that has about the same light.
#[derive(Serialize)]
pub struct Shade {
    label: &'static str,
    rgb: [u8; 3],
    opacity: f64,
    runs: Vec<(usize, Range<usize>)>,
}

impl Shade {
    /// Those that a level has, which are none unless it has a `light` of its own.
    pub fn all(level: &Level) -> Vec<Self> {
        let cells = level.light_of_each_cell().unwrap_or_default().into_iter().zip(level.grid.cells());
        let shades: Vec<Option<usize>> =
            cells.map(|(light, cell)| SHADES.iter().position(|shade| light < shade.0 && cell.is_walkable())).collect();
        let shade = |(index, (_, label, opacity))| Self {
            label,
            rgb: DARKNESS.rgb,
            opacity,
            runs: runs_of(&shades, level.grid.width(), Some(index)),
        };
        SHADES.into_iter().enumerate().map(shade).filter(|shade| !shade.runs.is_empty()).collect()
    }
}

pub fn draw_light(map: &mut TerrainPicture, level: &Level) {
    for Shade { label, opacity, runs, .. } in Shade::all(level) {
        map.draw_squares(1, runs, DARKNESS.faded(opacity));
        map.legend.push(LegendEntry::area(label, DARKNESS.faded(opacity)));
    }
    for at in level.light.lamps.iter().map(|lamp| map.pixel_of(lamp.at)).collect::<Vec<_>>() {
        lamp(&mut map.picture, at);
    }
    map.legend.extend(level.light.lamps.first().map(|_| LegendEntry::new("lamp", lamp)));
}

/// Draws them shut. A locked door has the letter of its key.
pub fn draw_doors(map: &mut TerrainPicture, level: &Level) {
    let corner = |(column, row): (i32, i32), shift: f32| -> Point { [column as f32 + shift, row as f32 + shift] };
    for [from, to] in level.doors.iter().flat_map(|door| rectangles(door.cells())) {
        let (from, to) = (map.pixel_of(corner(from, -0.5)), map.pixel_of(corner(to, 0.5)));
        map.picture.block(from, to, DOOR);
    }
    map.legend.extend(level.doors.first().map(|_| LegendEntry::area("door", DOOR)));
    for ((key, _), letter) in level.keys().into_iter().zip('A'..) {
        let locked = level.doors.iter().filter(|door| door.key == Some(key)).map(|door| door.at[door.at.len() / 2]);
        for (place, colour) in locked.map(|place| (place, DOOR)).chain([(key, Colour::ORANGE)]) {
            let at = map.pixel_of(place);
            tag(&mut map.picture, at, &letter.to_string(), colour);
        }
    }
    let key =
        |_| LegendEntry::new("key to the doors with its letter", |sample, at| tag(sample, at, "A", Colour::ORANGE));
    map.legend.extend(level.keys().first().map(key));
}

fn lamp(picture: &mut Picture, at: PixelPoint) {
    picture.disc(at, 5.0, DOOR);
    picture.disc(at, 4.0, Colour::hex(0xffe45c));
}
