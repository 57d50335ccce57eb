//! The light at each place of a level that has zones, lamps or an ambient level.

use glam::{IVec2, Vec2};

use super::ground::Ground;
use crate::world::level::{Grid, Lamp, Level, Terrain};

/// Lamps are listed by squares, with this many along the longer side of the level.
const SQUARES: i32 = 32;

#[derive(Debug)]
pub(super) struct Lighting {
    /// For each cell, before any lamp.
    levels: Vec<f32>,
    /// For each square, row by row, the lamps that may reach into it.
    lamps: Vec<Vec<PlacedLamp>>,
    /// The side of a square, in metres.
    side: f32,
}

#[derive(Debug, Clone, Copy)]
struct PlacedLamp {
    at: Vec2,
    radius: f32,
    level: f32,
}

impl Lighting {
    pub fn new(level: &Level, ground: &Ground) -> Self {
        let (grid, light) = (&level.grid, &level.light);
        let of_terrain = |terrain: &Terrain| terrain.light().min(light.ambient);
        let mut levels: Vec<f32> = grid.cells().iter().map(of_terrain).collect();
        let last = IVec2::new(grid.width() as i32, grid.height() as i32) - 1;
        for zone in &light.zones {
            let [from, to] = [zone.from, zone.to].map(|corner| IVec2::from(Grid::cell_of(corner)));
            let (least, most) = (from.min(to).max(IVec2::ZERO), from.max(to).min(last));
            for row in (least.y..=most.y).filter(|_| least.x <= most.x) {
                levels[grid.index(least.x, row)..=grid.index(most.x, row)].fill(zone.level);
            }
        }
        let side = (last.max_element() + 1) as f32 * level.cell_size / SQUARES as f32;
        let mut lighting = Self { levels, lamps: vec![Vec::new(); (SQUARES * SQUARES) as usize], side };
        for &Lamp { at, radius, level } in &light.lamps {
            let lamp = PlacedLamp { at: ground.stand_at(at), radius, level };
            let [least, most] = [lamp.at - radius, lamp.at + radius].map(|corner| lighting.square(corner));
            for square in (least.y..=most.y).flat_map(|row| row * SQUARES + least.x..=row * SQUARES + most.x) {
                lighting.lamps[square as usize].push(lamp);
            }
        }
        lighting
    }

    fn square(&self, position: Vec2) -> IVec2 {
        (position / self.side).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SQUARES - 1))
    }

    /// From 0 to 1. Lamps are shaded by all that blocks sight, with every door shut.
    #[inline(never)]
    pub fn at(&self, ground: &Ground, position: Vec2) -> f32 {
        let (mut light, square) = (ground.index(position).map_or(0.0, |cell| self.levels[cell]), self.square(position));
        for lamp in &self.lamps[(square.y * SQUARES + square.x) as usize] {
            let share = 1.0 - lamp.at.distance(position) / lamp.radius;
            if light < 1.0 && share > 0.0 && ground.has_line(lamp.at, position) {
                light += lamp.level * share;
            }
        }
        light.min(1.0)
    }
}

impl Level {
    /// The light at the centre of each cell, row by row; `None` if only its cells of shadow are less than fully lit.
    pub(crate) fn light_of_each_cell(&self) -> Option<Vec<f32>> {
        let ground = (!self.light.is_plain()).then(|| Ground::of(self))?;
        Some((0..self.grid.cells().len()).map(|cell| ground.light(ground.centre(self.grid.cell(cell)))).collect())
    }
}
