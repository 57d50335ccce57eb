//! Where the nodes of a 2D scene are, and the shapes that they have. Lengths are in pixels.

use glam::{DAffine2, DVec2};
use tscn::Value;

use super::file::FileSection;
use super::node::Node;
use super::project::Project;
use super::tree::Tree;
use super::variant::Variant;
use crate::input::import::scene::{Outline, Shape};
use crate::input::source::Diagnostic;

/// How far a boundary that has no end is drawn.
pub const ENDLESS: f64 = 1e7;

impl Node {
    /// From its own space to its parent's.
    pub fn placement(&self) -> DAffine2 {
        let numbers: Vec<f64> = self.get("transform").map(|all| all.numbers().collect()).unwrap_or_default();
        let whole = numbers.try_into().ok().map(|columns| DAffine2::from_cols_array(&columns));
        let vector = |property| self.get(property).and_then(Variant::point);
        let rotation = self.number("rotation_degrees").map(f64::to_radians).or(self.number("rotation")).unwrap_or(0.0);
        let skew = self.number("skew").unwrap_or(0.0);
        let [x, y] = [rotation, rotation + skew].map(|angle| DVec2::new(libm::cos(angle), libm::sin(angle)));
        let scale = vector("scale").unwrap_or(DVec2::ONE);
        let parts = DAffine2::from_cols(x * scale.x, y.perp() * scale.y, vector("position").unwrap_or_default());
        DAffine2::from_translation(self.cell) * whole.unwrap_or(parts)
    }

    /// For a Control whose parent has a size: its own size, and the way from its space to its parent's.
    fn laid_out(&self, around: DVec2) -> (DVec2, DAffine2) {
        let vector = |property| self.get(property).and_then(Variant::point).unwrap_or_default();
        let corner = |sides: [&str; 2]| {
            let pair = |kind| DVec2::from(sides.map(|side| self.number(&format!("{kind}_{side}")).unwrap_or(0.0)));
            pair("anchor") * around + pair("offset")
        };
        let start = corner(["left", "top"]);
        let size = (corner(["right", "bottom"]) - start).max(vector("custom_minimum_size"));
        let pivot = vector("pivot_offset") + vector("pivot_offset_ratio") * size;
        (size, DAffine2::from_translation(start + pivot) * self.placement() * DAffine2::from_translation(-pivot))
    }
}

/// From each node's own space to the world's.
pub fn placements(project: &Project, tree: &Tree) -> Vec<DAffine2> {
    let side = |name, usual| project.setting(name).and_then(|pixels| pixels.parse().ok()).unwrap_or(usual);
    let window = DVec2::new(side("window/size/viewport_width", 1152.0), side("window/size/viewport_height", 648.0));
    // Each has the size that the anchors of its children refer to.
    let mut all: Vec<(DVec2, DAffine2)> = Vec::new();
    for node in &tree.nodes {
        let parent = node.parent.filter(|_| node.switch("top_level") != Some(true)).map(|parent| all[parent]);
        let (around, parent) = parent.unwrap_or((window, DAffine2::IDENTITY));
        all.push(if node.is_2d() {
            (DVec2::ZERO, parent * node.placement())
        } else if node.is_control() {
            let (size, own) = node.laid_out(around);
            (size, parent * own)
        } else {
            (window, DAffine2::IDENTITY)
        });
    }
    all.into_iter().map(|(_, placement)| placement).collect()
}

/// What a collision shape or polygon covers, in its own space. It is nothing if that is disabled.
pub fn collision_outlines(project: &mut Project, node: &Node) -> Result<Vec<(Shape, Outline)>, Diagnostic> {
    if node.switch("disabled") == Some(true) {
        return Ok(Vec::new());
    }
    if node.class == "CollisionShape2D" {
        return Ok(node.resource(project, "shape")?.map(|shape| outlines(&shape)).unwrap_or_default());
    }
    let mut corners = node.get("polygon").map(Variant::points).unwrap_or_default();
    let is_hollow = node.number("build_mode") == Some(1.0);
    corners.extend(corners.first().copied().filter(|_| is_hollow));
    Ok((corners.len() > 2).then_some((Shape::Collision, Outline { corners, closed: !is_hollow })).into_iter().collect())
}

fn outlines(shape: &FileSection) -> Vec<(Shape, Outline)> {
    let number = |property, default| shape.get(property).and_then(Value::as_num).unwrap_or(default);
    let vector = |property| shape.get(property).and_then(Variant::point);
    let points = |property| shape.get(property).map(Variant::points).unwrap_or_default();
    let centred = |size: DVec2, draw: fn(DVec2) -> Outline| draw(size).map(|corner| corner - size / 2.0);
    let (width, segment) = (2.0 * number("radius", 10.0), |ends: &[DVec2]| {
        (Shape::Collision, Outline { corners: ends.into(), closed: false })
    });
    match shape.class() {
        "RectangleShape2D" => {
            let size = vector("size").or(vector("extents").map(|half| 2.0 * half)).unwrap_or(DVec2::splat(20.0));
            vec![(Shape::Rectangle, Outline::rectangle(-size / 2.0, size))]
        }
        "CircleShape2D" => vec![(Shape::Ellipse, centred(DVec2::splat(width), Outline::ellipse))],
        "CapsuleShape2D" => {
            vec![(Shape::Capsule, centred(DVec2::new(width, number("height", 30.0).max(width)), Outline::capsule))]
        }
        "ConvexPolygonShape2D" if points("points").len() > 2 => {
            vec![(Shape::Collision, Outline { corners: points("points"), closed: true })]
        }
        "ConcavePolygonShape2D" => points("segments").chunks_exact(2).map(segment).collect(),
        "SegmentShape2D" => vec![segment(&[vector("a").unwrap_or_default(), vector("b").unwrap_or(DVec2::Y * 10.0)])],
        "WorldBoundaryShape2D" => {
            let normal = vector("normal").and_then(DVec2::try_normalize).unwrap_or(DVec2::NEG_Y);
            let behind =
                Outline::rectangle(DVec2::new(number("distance", 0.0), -ENDLESS), DVec2::new(-ENDLESS, 2.0 * ENDLESS));
            vec![(Shape::Collision, behind.map(|corner| normal.rotate(corner)))]
        }
        _ => Vec::new(),
    }
}

/// The points of a path, a line or a polygon, in its own space. A curve's handles are left out.
pub fn drawn_line(project: &mut Project, node: &Node) -> Result<Option<Outline>, Diagnostic> {
    let points = |property| node.get(property).map(Variant::points).unwrap_or_default();
    let (corners, closed) = match &*node.class {
        "Path2D" => {
            let curve = node.resource(project, "curve")?;
            let triples = curve.and_then(|curve| Some(curve.get("_data")?.entry("points")?.points()));
            (triples.unwrap_or_default().into_iter().skip(2).step_by(3).collect(), false)
        }
        "Line2D" => (points("points"), node.switch("closed") == Some(true)),
        "Polygon2D" => (points("polygon"), true),
        _ => return Ok(None),
    };
    Ok((!corners.is_empty()).then_some(Outline { corners, closed }))
}
