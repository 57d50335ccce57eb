//! Where the nodes of a 3D scene are. Lengths are in metres.

use glam::{DAffine3, DMat3, DQuat, DVec3, DVec4};
use tscn::Value;

use super::file::FileSection;
use super::node::Node;
use super::tree::Tree;
use super::variant::Variant;

/// The axes of each `rotation_order`, the outermost turn first.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const USUAL_ORDER: usize = 2;

/// A `Transform3D` lists the rows of its basis, and then its origin.
pub fn transform(value: &Value) -> DAffine3 {
    match value.vectors()[..] {
        [x, y, z, origin] => DAffine3::from_mat3_translation(DMat3::from_cols(x, y, z).transpose(), origin),
        _ => DAffine3::IDENTITY,
    }
}

/// From each node's own space to the world's.
pub fn placements(tree: &Tree) -> Vec<DAffine3> {
    let mut all: Vec<DAffine3> = Vec::new();
    for node in &tree.nodes {
        let parent = node.parent.filter(|_| node.switch("top_level") != Some(true)).map(|parent| all[parent]);
        all.push(if node.is_3d() { parent.unwrap_or_default() * own_placement(node) } else { DAffine3::IDENTITY });
    }
    all
}

/// The editor saves only `transform`, but Godot sets whichever parts of it a file gives, in the order of the file.
fn own_placement(node: &Node) -> DAffine3 {
    let mut whole = node.part.as_ref().map_or(DAffine3::IDENTITY, |part| part.get().placement);
    // Once set, these are kept apart, since a basis does not tell which axis was mirrored.
    let (mut parts, mut order) = (None, ORDERS[USUAL_ORDER]);
    for (key, value) in node.sections.iter().flat_map(FileSection::properties) {
        let now = || parts.unwrap_or_else(|| rotation_and_scale(whole.matrix3));
        let vector = || value.vectors().pop().unwrap_or_default();
        let turned = |angles: DVec3| {
            order.iter().map(|&axis| DMat3::from_axis_angle(DVec3::AXES[axis], angles[axis])).product::<DMat3>()
        };
        match key {
            "transform" => (whole, parts) = (transform(value), None),
            "position" => whole.translation = vector(),
            "scale" => parts = Some((now().0, vector())),
            "rotation" => parts = Some((turned(vector()), now().1)),
            "rotation_degrees" => parts = Some((turned(vector().map(f64::to_radians)), now().1)),
            "rotation_order" => order = *value.as_num().and_then(|it| ORDERS.get(it as usize)).unwrap_or(&order),
            "quaternion" => {
                if let [x, y, z, w] = value.numbers().collect::<Vec<_>>()[..] {
                    parts = Some((
                        DMat3::from_quat(DQuat::from_vec4(DVec4::new(x, y, z, w).normalize_or(DVec4::W))),
                        now().1,
                    ));
                }
            }
            "basis" => {
                if let [x, y, z] = value.vectors()[..] {
                    (whole.matrix3, parts) = (DMat3::from_cols(x, y, z).transpose(), None);
                }
            }
            _ => {}
        }
    }
    whole.matrix3 = parts.map_or(whole.matrix3, |(rotation, scale)| rotation * DMat3::from_diagonal(scale));
    whole
}

/// Godot takes a mirrored basis to be scaled negatively along all three axes.
fn rotation_and_scale(basis: DMat3) -> (DMat3, DVec3) {
    let sign = if basis.determinant() < 0.0 { -1.0 } else { 1.0 };
    let x = (sign * basis.x_axis).normalize_or(DVec3::X);
    let y = (sign * basis.y_axis).reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
    (DMat3::from_cols(x, y, x.cross(y)), sign * DVec3::from([0, 1, 2].map(|axis| basis.col(axis).length())))
}
