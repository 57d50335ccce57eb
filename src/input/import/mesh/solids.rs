//! Simple solids, as closed sets of triangles that may face either way. Each is centred, and stands along Y.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

use earcut::Earcut;
use glam::{DAffine3, DVec2, DVec3};

use super::model::Triangle;

/// What a polygon in the XY plane passes through, when it is moved to each of some placements in turn.
pub fn sweep(polygon: &[DVec2], placements: &[DAffine3], is_joined: bool) -> Vec<Triangle> {
    let corner = |ring: usize, at: usize| {
        placements[ring % placements.len()].transform_point3(polygon[at % polygon.len()].extend(0.0))
    };
    let mut triangles = Vec::new();
    for ring in 0..placements.len().saturating_sub(usize::from(!is_joined)) {
        for at in 0..polygon.len() {
            let [a, b, c, d] = [corner(ring, at), corner(ring, at + 1), corner(ring + 1, at + 1), corner(ring + 1, at)];
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    if !is_joined && !placements.is_empty() {
        let mut cap: Vec<u32> = Vec::new();
        Earcut::new().earcut(polygon.iter().map(|corner| corner.to_array()), &[], &mut cap);
        let caps =
            [0, placements.len() - 1].into_iter().flat_map(|ring| cap.chunks_exact(3).map(move |face| (ring, face)));
        triangles.extend(caps.map(|(ring, face)| [0, 1, 2].map(|at| corner(ring, face[at] as usize))));
    }
    triangles
}

/// A polygon turned about Y, through some degrees in so many steps.
pub fn spin(polygon: &[DVec2], degrees: f64, steps: usize) -> Vec<Triangle> {
    let is_whole = degrees >= 360.0;
    let turn = |step| DAffine3::from_rotation_y(degrees.min(360.0).to_radians() * step as f64 / steps as f64);
    sweep(polygon, &(0..steps + usize::from(!is_whole)).map(turn).collect::<Vec<_>>(), is_whole)
}

/// A polygon pushed from one Z to another.
pub fn prism(polygon: &[DVec2], depths: [f64; 2]) -> Vec<Triangle> {
    sweep(polygon, &depths.map(|depth| DAffine3::from_translation(DVec3::Z * depth)), false)
}

pub fn cuboid(size: DVec3) -> Vec<Triangle> {
    let corners =
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| DVec2::from(corner) * size.truncate());
    prism(&corners, [-size.z / 2.0, size.z / 2.0])
}

/// With its radius at the bottom and at the top.
pub fn cylinder([bottom, top]: [f64; 2], height: f64, sides: usize) -> Vec<Triangle> {
    spin(&[(0.0, -0.5), (bottom, -0.5), (top, 0.5), (0.0, 0.5)].map(|(x, y)| DVec2::new(x, y * height)), 360.0, sides)
}

/// It is a sphere if its whole `height` is no more than its width.
pub fn capsule(radius: f64, height: f64, sides: usize, rings: usize) -> Vec<Triangle> {
    let shift = (height / 2.0 - radius).max(0.0);
    let along = |ring: usize, side: f64| {
        radius * DVec2::from_angle(PI * (ring as f64 / rings as f64 - 0.5)) + DVec2::Y * shift * side
    };
    let halves =
        (0..=rings / 2).map(|ring| along(ring, -1.0)).chain((rings.div_ceil(2)..=rings).map(|ring| along(ring, 1.0)));
    spin(&halves.collect::<Vec<_>>(), 360.0, sides)
}

pub fn torus([inner, outer]: [f64; 2], sides: usize, ring_sides: usize) -> Vec<Triangle> {
    let corner = |step| {
        DVec2::X * inner.midpoint(outer)
            + (outer - inner) / 2.0 * DVec2::from_angle(TAU * step as f64 / ring_sides as f64)
    };
    spin(&(0..ring_sides).map(corner).collect::<Vec<_>>(), 360.0, sides)
}

/// The convex hull, by adding one point at a time. It is empty if the points lie in a plane.
pub fn hull(points: &[DVec3]) -> Vec<Triangle> {
    let normal = |face: [usize; 3]| {
        (points[face[1]] - points[face[0]]).cross(points[face[2]] - points[face[0]]).normalize_or_zero()
    };
    let height = |face: [usize; 3], point: usize| normal(face).dot(points[point] - points[face[0]]);
    let furthest = |distance: &dyn Fn(usize) -> f64| {
        (0..points.len()).max_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    };
    let Some(b) = furthest(&|point| points[point].distance(points[0])) else { return Vec::new() };
    let c = furthest(&|point| (points[b] - points[0]).cross(points[point] - points[0]).length()).unwrap_or(0);
    let mut faces = vec![[0, b, c], [0, c, b]];
    let apex = furthest(&|point| height(faces[0], point).abs()).unwrap_or(0);
    for point in [apex].into_iter().chain(0..points.len()).take_while(|_| height([0, b, c], apex).abs() > 1e-7) {
        let seen: Vec<_> = faces.extract_if(.., |face| height(*face, point) > 1e-7).collect();
        let edges: BTreeSet<_> = seen.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        faces.extend(
            edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))).map(|&(from, to)| [from, to, point]),
        );
        // A hull has no more, though rounding on points that are nearly in a plane could make them.
        faces.truncate(2 * points.len());
    }
    faces.into_iter().filter(|_| points.len() > 3).map(|face| face.map(|corner| points[corner])).collect()
}
