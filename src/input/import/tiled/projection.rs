//! Between Tiled's three spaces: the screen's pixels, objects' own pixels, and tiles.

use glam::DVec2;

use crate::input::import::markup::MarkupNode;
use crate::input::source::Diagnostic;

pub const MAX_PIXELS: i64 = 1 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Projection {
    pub is_isometric: bool,
    /// A tile's size on the screen.
    pub tile: DVec2,
}

impl Projection {
    pub fn of_map(map: &MarkupNode) -> Result<Self, Diagnostic> {
        let is_isometric = match map.string("orientation").to_lowercase().as_str() {
            "orthogonal" | "" => false,
            "isometric" => true,
            other => {
                let help = "guardtune's cells are squares, so it reads orthogonal and isometric maps only";
                return Err(map.error(format!("{other} maps are not supported")).help(help));
            }
        };
        let side = |key| map.require(key, 1..=MAX_PIXELS).map(|pixels| pixels as f64);
        Ok(Self { is_isometric, tile: DVec2::new(side("tilewidth")?, side("tileheight")?) })
    }

    /// The size of a tile in objects' own pixels, which on an isometric map run along its two axes.
    pub fn unit(self) -> DVec2 {
        if self.is_isometric { DVec2::splat(self.tile.y) } else { self.tile }
    }

    /// Where an object's position is on the screen, from the top corner of tile (0, 0).
    pub fn screen(self, position: DVec2) -> DVec2 {
        if !self.is_isometric {
            return position;
        }
        let DVec2 { x, y } = position / self.tile.y;
        DVec2::new(x - y, x + y) * self.tile / 2.0
    }

    pub fn tiles(self, screen: DVec2) -> DVec2 {
        let DVec2 { x, y } = screen / self.tile;
        if self.is_isometric { DVec2::new(y + x, y - x) } else { DVec2::new(x, y) }
    }

    /// The bottom left corner of the box around tile (0, 0) on the screen, where its image is set down.
    pub fn foot(self) -> DVec2 {
        DVec2::new(if self.is_isometric { -self.tile.x / 2.0 } else { 0.0 }, self.tile.y)
    }
}

/// Turns clockwise on the screen.
pub fn turn(degrees: f64) -> impl Fn(DVec2) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    move |point| DVec2::new(cos, sin).rotate(point)
}
