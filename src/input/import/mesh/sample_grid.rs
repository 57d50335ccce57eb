//! Evenly spaced points on the plan, and the heights that a triangle has around each, by Sutherland-Hodgman clipping.

use std::ops::Range;

use glam::{DVec2, DVec3};

use crate::input::import::samples::Extent;

#[derive(Debug, Clone, Copy)]
pub struct SampleGrid {
    /// The top left corner of the square around the first point.
    pub corner: DVec2,
    /// In metres.
    pub pitch: f64,
    pub extent: Extent,
}

impl SampleGrid {
    pub fn point(&self, index: usize) -> DVec2 {
        let (x, y) = self.extent.place(index);
        self.corner + (DVec2::new(x as f64, y as f64) + 0.5) * self.pitch
    }

    /// Visits each point whose square of half-side `reach` meets the triangle, with its lowest and highest height there.
    pub fn cover(&self, triangle: &[DVec3; 3], reach: f64, mut visit: impl FnMut(usize, f32, f32)) {
        let whole = Polygon::of(triangle);
        for y in self.near(1, whole.span(1), reach) {
            let band = whole.slice(1, self.corner.y + (y as f64 + 0.5) * self.pitch, reach);
            let [low, high] = band.span(2);
            for x in self.near(0, band.span(0), reach) {
                let [low, high] = match low == high {
                    true => [low, high],
                    false => band.slice(0, self.corner.x + (x as f64 + 0.5) * self.pitch, reach).span(2),
                };
                if low <= high {
                    visit(y * self.extent.width + x, low as f32, high as f32);
                }
            }
        }
    }

    /// About how many steps [`Self::cover`] takes.
    pub fn cost(&self, triangle: &[DVec3; 3], reach: f64) -> f64 {
        let [across, down] = [0, 1].map(|axis| self.near(axis, Polygon::of(triangle).span(axis), reach).len() as f64);
        let [a, b, c] = triangle.map(DVec3::truncate);
        let area = (b - a).perp_dot(c - a).abs() / 2.0 / (self.pitch * self.pitch);
        down + (across * down).min(area + (across + down) * 2.0 * reach / self.pitch)
    }

    /// The columns or rows within `reach` of a span.
    fn near(&self, axis: usize, [from, to]: [f64; 2], reach: f64) -> Range<usize> {
        let steps = |at: f64| (at - self.corner[axis]) / self.pitch - 0.5;
        let end = [self.extent.width, self.extent.height][axis];
        steps(from - reach).ceil() as usize..end.min((steps(to + reach).floor() + 1.0) as usize)
    }
}

/// What four cuts leave of a triangle: seven corners, or a few more where rounding bends it.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [DVec3; 10],
    count: usize,
}

impl Polygon {
    const EMPTY: Self = Self { corners: [DVec3::ZERO; 10], count: 0 };

    fn of(triangle: &[DVec3; 3]) -> Self {
        let mut polygon = Self::EMPTY;
        triangle.iter().for_each(|&corner| polygon.push(corner));
        polygon
    }

    fn push(&mut self, corner: DVec3) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    fn span(&self, axis: usize) -> [f64; 2] {
        let values = self.corners[..self.count].iter().map(|corner| corner[axis]);
        values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
    }

    fn slice(&self, axis: usize, middle: f64, reach: f64) -> Self {
        self.cut(|corner| corner[axis] - (middle - reach)).cut(|corner| middle + reach - corner[axis])
    }

    /// The part where `depth` is not negative.
    fn cut(&self, depth: impl Fn(DVec3) -> f64) -> Self {
        let mut kept = Self::EMPTY;
        let corners = &self.corners[..self.count];
        for (&from, &to) in corners.last().into_iter().chain(corners).zip(corners) {
            let (before, after) = (depth(from), depth(to));
            if (before < 0.0) != (after < 0.0) {
                kept.push(from + (to - from) * (before / (before - after)));
            }
            if after >= 0.0 {
                kept.push(to);
            }
        }
        kept
    }
}
