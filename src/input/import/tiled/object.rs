//! An object as it is written, in a map, a template or a tile's collision shapes.

use std::rc::Rc;

use glam::DVec2;

use super::projection::{Projection, turn};
use crate::input::import::markup::MarkupNode;
use crate::input::import::scene::{Labels, Outline, Shape};
use crate::input::source::Diagnostic;

/// Of one polygon or polyline.
const MAX_CORNERS: usize = 100_000;
const SHAPES: [Shape; 6] = [Shape::Polygon, Shape::Polyline, Shape::Ellipse, Shape::Capsule, Shape::Point, Shape::Text];
/// Elements, lists and switches of an object that leave it a rectangle.
const PLAIN_PARTS: [&str; 6] = ["properties", "propertytypes", "image", "visible", "locked", "rectangle"];

/// What is `None` is left to the template.
#[derive(Clone)]
pub struct Object {
    /// Its own, and then its template's.
    pub labels: Vec<Rc<Labels>>,
    pub position: DVec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    shape: Option<Shape>,
    corners: Rc<[DVec2]>,
}

impl Object {
    pub fn read(node: &MarkupNode, labels: Labels) -> Result<Self, Diagnostic> {
        let has = |key: &str| match node.tag() {
            Some(_) => node.elements().iter().any(|child| child.tag() == Some(key)),
            None => node.text(key).is_some_and(|value| value != "false"),
        };
        let shape = SHAPES.into_iter().find(|shape| has(shape.name()));
        if let Some(unknown) = unknown_shape(node).filter(|_| shape.is_none() && node.text("gid").is_none()) {
            let message = format!("guardtune does not know the shape `{unknown:.40}`");
            return Err(node.error(message).help("draw it as a rectangle, ellipse, capsule, polygon or polyline"));
        }
        let corners = match shape {
            Some(line @ (Shape::Polygon | Shape::Polyline)) => corners(node, line.name())?,
            _ => Vec::new(),
        };
        if corners.len() > MAX_CORNERS {
            let message = format!("this shape has more than the limit of {MAX_CORNERS} corners");
            return Err(node.error(message).help("draw it with fewer"));
        }
        Ok(Self {
            labels: vec![Rc::new(labels)],
            position: node.pair("x", "y")?,
            width: node.number("width")?,
            height: node.number("height")?,
            rotation: node.number("rotation")?,
            shape,
            corners: corners.into(),
        })
    }

    pub fn inherit(&mut self, template: &Self) {
        self.labels.extend(template.labels.iter().cloned());
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        if self.shape.is_none() {
            (self.shape, self.corners) = (template.shape, template.corners.clone());
        }
    }

    /// Its shape on the screen, unless it is a tile.
    pub fn drawn(&self, projection: Projection) -> (Shape, Outline) {
        let size = DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0));
        let (shape, outline) = match self.shape {
            Some(line) if !self.corners.is_empty() => {
                (line, Outline { corners: self.corners.to_vec(), closed: line == Shape::Polygon })
            }
            Some(Shape::Text) => (Shape::Text, Outline::rectangle(DVec2::ZERO, size)),
            // Before it had points, Tiled wrote them as rectangles of no size.
            _ if self.shape == Some(Shape::Point) || size == DVec2::ZERO => (Shape::Point, Outline::point(DVec2::ZERO)),
            Some(Shape::Ellipse) => (Shape::Ellipse, Outline::ellipse(size)),
            Some(Shape::Capsule) => (Shape::Capsule, Outline::capsule(size)),
            _ => (Shape::Rectangle, Outline::rectangle(DVec2::ZERO, size)),
        };
        let (anchor, turn) = (projection.screen(self.position), turn(self.rotation.unwrap_or(0.0)));
        (shape, outline.map(|corner| anchor + turn(projection.screen(corner))))
    }
}

/// XML gives a shape as an element, and JSON as a switch that is on or a list of corners.
fn unknown_shape<'a>(node: &'a MarkupNode) -> Option<&'a str> {
    let keys = node.keys().into_iter().filter(|key| node.holds_list(key) || node.string(key) == "true");
    node.elements().iter().filter_map(MarkupNode::tag).chain(keys).find(|part| !PLAIN_PARTS.contains(part))
}

fn corners(node: &MarkupNode, key: &str) -> Result<Vec<DVec2>, Diagnostic> {
    let children = node.each_up_to(key, key, MAX_CORNERS)?;
    let Some(line) = children.first().filter(|line| line.tag().is_some()) else {
        return children.iter().map(|corner| corner.pair("x", "y")).collect();
    };
    let corner = |text: &str| {
        let (x, y) = text.split_once(',').unwrap_or((text, ""));
        Ok(DVec2::new(line.parsed("points", x)?, line.parsed("points", y)?))
    };
    line.string("points").split_whitespace().take(MAX_CORNERS + 1).map(corner).collect()
}
