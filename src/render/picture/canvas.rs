//! A picture as a list of marks.

use std::ops::Range;

use glam::Vec2;

use super::colour::Colour;
use super::font::Lettering;
use crate::text::without_controls;

/// A place in a picture, in pixels from the top left.
pub type PixelPoint = Vec2;

/// A drawing that can be written in any [`PictureFormat`](super::PictureFormat).
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    pub(crate) size: Vec2,
    /// Each mark with its offset, from back to front.
    pub(super) marks: Vec<(PixelPoint, Mark)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Mark {
    Line { points: Vec<PixelPoint>, width: f32, colour: Colour },
    Shape { corners: Vec<PixelPoint>, colour: Colour },
    Disc { centre: PixelPoint, radius: f32, colour: Colour },
    Text { at: PixelPoint, text: String, lettering: Lettering },
    Tiles(Tiles),
}

/// Squares of one colour on a grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Tiles {
    /// In pixels.
    pub side: f32,
    /// Stretches of squares, each as a row and its columns.
    pub runs: Vec<(usize, Range<usize>)>,
    pub colour: Colour,
}

/// Marks at places that are not finite are left out.
impl Picture {
    pub(crate) fn new(size: impl Into<Vec2>) -> Self {
        Self { size: size.into().ceil(), marks: Vec::new() }
    }

    /// A line with round ends and corners.
    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = PixelPoint>, width: f32, colour: Colour) {
        let points = corners_of(points);
        if points.len() > 1 {
            self.add(Mark::Line { points, width, colour });
        }
    }

    pub(crate) fn shape(&mut self, corners: impl IntoIterator<Item = PixelPoint>, colour: Colour) {
        let corners = corners_of(corners);
        if corners.len() > 2 {
            self.add(Mark::Shape { corners, colour });
        }
    }

    pub(crate) fn block(&mut self, from: PixelPoint, to: PixelPoint, colour: Colour) {
        self.shape([from, from.with_x(to.x), to, from.with_y(to.y)], colour);
    }

    pub(crate) fn disc(&mut self, centre: PixelPoint, radius: f32, colour: Colour) {
        if centre.is_finite() {
            self.add(Mark::Disc { centre, radius, colour });
        }
    }

    /// One line of text, with its middle at the height of `at`.
    pub(crate) fn text(&mut self, at: PixelPoint, text: &str, lettering: Lettering) {
        let text = without_controls(text);
        if at.is_finite() && !text.is_empty() {
            self.add(Mark::Text { at, text, lettering });
        }
    }

    pub(crate) fn tiles(&mut self, corner: PixelPoint, tiles: Tiles) {
        self.marks.push((corner, Mark::Tiles(tiles)));
    }

    /// Lays another picture over this one, with its top left at `corner`.
    pub(crate) fn place(&mut self, corner: PixelPoint, other: &Self) {
        self.marks.extend(other.marks.iter().map(|(offset, mark)| (corner + *offset, mark.clone())));
    }

    fn add(&mut self, mark: Mark) {
        self.marks.push((PixelPoint::ZERO, mark));
    }
}

/// The finite points, less those that only carry a straight line on. A patrol traced tick by tick keeps its turns.
fn corners_of(points: impl IntoIterator<Item = PixelPoint>) -> Vec<PixelPoint> {
    let mut corners: Vec<PixelPoint> = Vec::new();
    let mut heading = Vec2::ZERO;
    for point in points.into_iter().filter(|point| point.is_finite()) {
        match corners[..] {
            [.., last] if last.distance(point) < 0.1 => {}
            [.., from, ref mut last]
                if heading.perp_dot(point - from).abs() < 0.1 && heading.dot(point - *last) > 0.0 =>
            {
                *last = point;
            }
            _ => {
                heading = corners.last().map_or(Vec2::ZERO, |last| (point - *last).normalize_or_zero());
                corners.push(point);
            }
        }
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_turns_and_drops_what_is_not_finite() {
        let walked = [[0.0, 0.0], [1.0, 0.0], [f32::NAN, 0.0], [2.0, 0.0], [2.0, 0.0], [2.0, 3.0], [2.0, 1.0]];
        let kept = [[0.0, 0.0], [2.0, 0.0], [2.0, 3.0], [2.0, 1.0]];
        assert_eq!(corners_of(walked.map(PixelPoint::from)), kept.map(PixelPoint::from));
    }
}
