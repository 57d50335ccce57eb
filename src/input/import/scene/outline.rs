//! Shapes as corners, and the cells that they take up, by scanline rasterisation with the even-odd rule.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

const ELLIPSE_CORNERS: u32 = 32;
/// Positions are rounded to this many steps a cell, so that a turned shape whose edge should lie on a line does.
const FINENESS: f64 = 65536.0;

#[derive(Debug, Clone)]
pub struct Outline {
    pub corners: Vec<DVec2>,
    /// Whether it has an inside.
    pub closed: bool,
}

/// Cells side by side in a row, from a column up to but not including another.
pub(super) struct CellSpan {
    pub row: i32,
    pub columns: std::ops::Range<i32>,
}

/// A corner of the circle of radius 1.
fn around(step: u32) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * f64::from(step) / f64::from(ELLIPSE_CORNERS));
    DVec2::new(cos, sin)
}

/// The least and the greatest of some points' coordinates.
pub fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    let nothing = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    points.into_iter().fold(nothing, |(least, most), point| (least.min(point), most.max(point)))
}

impl Outline {
    pub fn point(at: DVec2) -> Self {
        Self { corners: vec![at], closed: false }
    }

    pub fn rectangle(from: DVec2, size: DVec2) -> Self {
        Self { corners: [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|at| from + at * size).into(), closed: true }
    }

    /// The ellipse in a rectangle whose top left corner is at zero.
    pub fn ellipse(size: DVec2) -> Self {
        let corner = |step| (around(step) + 1.0) * size / 2.0;
        Self { corners: (0..ELLIPSE_CORNERS).map(corner).collect(), closed: true }
    }

    /// The capsule in a rectangle whose top left corner is at zero.
    pub fn capsule(size: DVec2) -> Self {
        let (radius, quarter) = (size.abs().min_element() / 2.0, ELLIPSE_CORNERS / 4);
        let arc = |(index, side): (u32, DVec2)| {
            let centre = size / 2.0 + side * (size.abs() / 2.0 - radius);
            (index * quarter..=(index + 1) * quarter).map(move |step| centre + radius * around(step))
        };
        let sides = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(DVec2::from);
        Self { corners: (0..).zip(sides).flat_map(arc).collect(), closed: true }
    }

    pub fn map(&self, change: impl Fn(DVec2) -> DVec2) -> Self {
        Self { corners: self.corners.iter().copied().map(change).collect(), closed: self.closed }
    }

    /// The least and the greatest of its coordinates.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        bounds_of(self.corners.iter().copied())
    }

    pub(super) fn middle(&self) -> DVec2 {
        let (least, most) = self.bounds();
        (least + most) / 2.0
    }

    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let next = self.corners.iter().skip(1).chain(self.corners.first().filter(|_| self.closed));
        self.corners.iter().copied().zip(next.copied())
    }

    /// At least as many as the crossings that [`Self::runs`] has to sort.
    pub(super) fn crossings(&self, window: [IVec2; 2]) -> f64 {
        let room = (window[1] - window[0]).as_dvec2();
        self.edges().map(|(from, to)| (to - from).abs().min(room).element_sum() + 2.0).sum()
    }

    /// The cells within a window whose centres are inside. Where the shape parts two neighbouring centres and holds
    /// neither, it takes the nearer cell, so that no thin wall has a gap. Runs may overlap.
    pub(super) fn runs(&self, window: [IVec2; 2]) -> Vec<CellSpan> {
        let outline = self.map(|corner| (corner * FINENESS).round() / FINENESS);
        let mut runs = Vec::new();
        let mut add = |row: i32, from: f64, to: f64| {
            let columns = (from as i32).max(window[0].x)..(to as i32).min(window[1].x);
            if (window[0].y..window[1].y).contains(&row) && !columns.is_empty() {
                runs.push(CellSpan { row, columns });
            }
        };
        let centres = |from: f64, to: f64| ((from - 0.5).ceil(), (to - 0.5).ceil());
        if let [only] = outline.corners[..] {
            add(only.y.floor() as i32, only.x.floor(), only.x.floor() + 1.0);
        }
        for (row, from, to) in outline.spans(window[0].y, window[1].y) {
            match centres(from, to) {
                (first, end) if first < end => add(row, first, end),
                _ => add(row, from.midpoint(to).floor(), from.midpoint(to).floor() + 1.0),
            }
        }
        let turned = outline.map(|corner| DVec2::new(corner.y, corner.x));
        for (column, from, to) in turned.spans(window[0].x, window[1].x) {
            let (first, end) = centres(from, to);
            if first >= end {
                add(from.midpoint(to).floor() as i32, column.into(), f64::from(column) + 1.0);
            }
        }
        runs
    }

    /// The stretches of the shape along the centre line of each row from `top` up to `bottom`.
    fn spans(&self, top: i32, bottom: i32) -> Vec<(i32, f64, f64)> {
        let mut crossings = Vec::new();
        for (from, to) in self.edges().filter(|(from, to)| from.y != to.y) {
            let (low, high) = (from.y.min(to.y) - 0.5, from.y.max(to.y) - 0.5);
            // A corner of a closed shape must count for one of its edges only; an open line keeps both ends.
            let end = if self.closed { high.ceil() } else { high.floor() + 1.0 };
            for row in (low.ceil() as i32).max(top)..(end as i32).min(bottom) {
                crossings.push((row, from.x + (to.x - from.x) * (f64::from(row) + 0.5 - from.y) / (to.y - from.y)));
            }
        }
        if !self.closed {
            return crossings.into_iter().map(|(row, x)| (row, x, x)).collect();
        }
        crossings.sort_unstable_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
        // A lone corner on the line is no stretch, unless the whole shape is as thin.
        let (least, most) = self.bounds();
        let spans = crossings.chunks_exact(2).map(|pair| (pair[0].0, pair[0].1, pair[1].1));
        spans.filter(|(_, from, to)| from < to || least.x == most.x).collect()
    }
}
