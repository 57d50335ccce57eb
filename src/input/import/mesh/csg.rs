//! Constructive solid geometry, by boundary evaluation. Each face is split wherever another solid's face meets it, and
//! a piece is kept if the result is solid on just one of its sides.

use glam::DVec3;

use super::model::Triangle;
use super::pieces::BoundingBox;

/// How far to either side of a face solidity is tested, and how far a plane must cut into one to split it, in metres.
const PROBE: f64 = 1e-4;
const SLIVER: f64 = 1e-7;
/// No face of a level lies along this.
const RAY: DVec3 = DVec3::new(0.371_390_676, 0.557_086_014, 0.742_781_353);
/// So few faces are tested one by one.
const FEW_FACES: usize = 16;

#[derive(Clone, Copy)]
pub enum Operation {
    Union,
    Intersection,
    Subtraction,
}

pub enum Csg {
    Solid(Solid),
    /// Each part is applied to those before it, and the first is taken as it is.
    Combined(Vec<(Operation, Csg)>),
}

pub struct Solid {
    faces: Vec<Face>,
    bounds: BoundingBox,
    shadows: Shadows,
    /// Whether its faces look inwards, wherever they are on the surface of the result.
    is_flipped: bool,
}

/// A bounding volume hierarchy of faces as they are seen along the ray, so that a ray is tested against few of them.
enum Shadows {
    Faces(Vec<usize>),
    Halves(Box<[(BoundingBox, Shadows); 2]>),
}

struct Face {
    corners: Triangle,
    normal: DVec3,
    bounds: BoundingBox,
}

fn around(points: impl IntoIterator<Item = DVec3>) -> BoundingBox {
    let BoundingBox { low, high } = BoundingBox::of(points);
    BoundingBox { low: low - SLIVER, high: high + SLIVER }
}

/// Where the line along the ray through a point meets the XY plane.
fn shadow(point: DVec3) -> DVec3 {
    (point - RAY * (point.z / RAY.z)).with_z(0.0)
}

impl Csg {
    /// What some triangles enclose, whichever way they face.
    pub fn solid(triangles: impl IntoIterator<Item = Triangle>) -> Self {
        let face = |corners @ [a, b, c]: Triangle| {
            let normal =
                Some((b - a).cross(c - a)).filter(|normal| normal.length() > SLIVER * SLIVER)?.try_normalize()?;
            Some(Face { corners, normal, bounds: around(corners) })
        };
        let faces: Vec<Face> = triangles.into_iter().filter_map(face).collect();
        let mut cast: Vec<_> = faces.iter().map(|face| around(face.corners.map(shadow))).zip(0..).collect();
        let (_, shadows) = Shadows::around(&mut cast);
        Self::Solid(Solid {
            bounds: around(faces.iter().flat_map(|face| face.corners)),
            faces,
            shadows,
            is_flipped: false,
        })
    }

    /// A solid that combines as it did, and whose faces then look the other way if it `is_flipped`.
    pub fn flipped(self, is_flipped: bool) -> Self {
        match self {
            Self::Solid(solid) => Self::Solid(Solid { is_flipped, ..solid }),
            combined => combined,
        }
    }

    /// Its faces, looking outwards unless they are flipped. `None` if that takes more steps than are left in `budget`.
    pub fn surface(&self, budget: &mut usize) -> Option<Vec<Triangle>> {
        let (solids, mut surface) = (self.solids(), Vec::new());
        for solid in &solids {
            let others =
                solids.iter().filter(|other| !std::ptr::eq(**other, *solid) && other.bounds.touches(solid.bounds));
            let others: Vec<&Face> = others.flat_map(|other| &other.faces).collect();
            for face in &solid.faces {
                *budget = budget.checked_sub(solids.len() + others.len())?;
                let near: Vec<&Face> =
                    others.iter().copied().filter(|other| other.bounds.touches(face.bounds)).collect();
                let mut pending = vec![(face.corners.to_vec(), 0)];
                while let Some((piece, first)) = pending.pop() {
                    let bounds = around(piece.iter().copied());
                    let mut cutters = (first..near.len()).filter(|&at| near[at].bounds.touches(bounds));
                    let cut = cutters.find_map(|at| Some((split(&piece, near[at])?, at + 1)));
                    *budget = budget.checked_sub(100 + cut.as_ref().map_or(near.len(), |cut| cut.1) - first)?;
                    match cut {
                        Some((halves, next)) => pending.extend(halves.map(|half| (half, next))),
                        None => surface.extend(self.boundary(piece, face.normal, solid.is_flipped, budget)?),
                    }
                }
            }
        }
        Some(surface)
    }

    /// Those that have faces, since the budget is spent face by face.
    fn solids(&self) -> Vec<&Solid> {
        match self {
            Self::Solid(solid) if solid.faces.is_empty() => Vec::new(),
            Self::Solid(solid) => vec![solid],
            Self::Combined(parts) => parts.iter().flat_map(|(_, part)| part.solids()).collect(),
        }
    }

    /// A piece of a face as triangles, if it is on the surface.
    fn boundary(
        &self,
        mut piece: Vec<DVec3>,
        normal: DVec3,
        is_flipped: bool,
        budget: &mut usize,
    ) -> Option<Vec<Triangle>> {
        let middle = piece.iter().sum::<DVec3>() / piece.len() as f64;
        let is_behind = self.holds(middle - PROBE * normal, budget)?;
        if is_behind == self.holds(middle + PROBE * normal, budget)? {
            return Some(Vec::new());
        }
        if is_behind == is_flipped {
            piece.reverse();
        }
        Some(piece[1..].windows(2).map(|edge| [piece[0], edge[0], edge[1]]).collect())
    }

    fn holds(&self, point: DVec3, budget: &mut usize) -> Option<bool> {
        *budget = budget.checked_sub(1)?;
        match self {
            Self::Solid(Solid { bounds, .. }) if !bounds.touches(BoundingBox { low: point, high: point }) => {
                Some(false)
            }
            Self::Solid(Solid { faces, shadows, .. }) => Some(shadows.hits(faces, point, budget)? % 2 == 1),
            Self::Combined(parts) => {
                parts.iter().enumerate().try_fold(false, |is_in, (at, (operation, part))| match (operation, is_in) {
                    _ if at == 0 => part.holds(point, budget),
                    (Operation::Union, false) | (Operation::Intersection, true) => part.holds(point, budget),
                    (Operation::Subtraction, true) => part.holds(point, budget).map(|is_in| !is_in),
                    _ => Some(is_in),
                })
            }
        }
    }
}

impl Shadows {
    /// Of some shadows, each with the index of its face. The box holds them all.
    fn around(cast: &mut [(BoundingBox, usize)]) -> (BoundingBox, Self) {
        let all = BoundingBox::of(cast.iter().flat_map(|(bounds, _)| [bounds.low, bounds.high]));
        if cast.len() <= FEW_FACES {
            return (all, Self::Faces(cast.iter().map(|&(_, face)| face).collect()));
        }
        let (axis, half) = ((all.high - all.low).max_position(), cast.len() / 2);
        let middle = |bounds: &BoundingBox| bounds.low[axis] + bounds.high[axis];
        cast.select_nth_unstable_by(half, |one, other| middle(&one.0).total_cmp(&middle(&other.0)));
        let (first, second) = cast.split_at_mut(half);
        (all, Self::Halves(Box::new([first, second].map(Self::around))))
    }

    /// How many of the faces the ray from a point passes through.
    fn hits(&self, faces: &[Face], from: DVec3, budget: &mut usize) -> Option<usize> {
        match self {
            Self::Faces(own) => {
                *budget = budget.checked_sub(4 * own.len())?;
                Some(own.iter().filter(|&&face| faces[face].is_hit(from)).count())
            }
            Self::Halves(halves) => {
                *budget = budget.checked_sub(4)?;
                let ray = BoundingBox { low: shadow(from), high: shadow(from) };
                let near = halves.iter().filter(|(bounds, _)| bounds.touches(ray));
                near.map(|(_, half)| half.hits(faces, from, budget)).sum()
            }
        }
    }
}

impl Face {
    /// Whether the ray from a point passes through it.
    fn is_hit(&self, from: DVec3) -> bool {
        let [a, b, c] = self.corners.map(|corner| corner - from);
        let side = self.normal.dot(a);
        [a.cross(b), b.cross(c), c.cross(a)].iter().all(|edge| edge.dot(RAY) * side > 0.0)
    }
}

/// The two parts of a convex polygon on either side of a face's plane, if it has a part on each.
fn split(polygon: &[DVec3], face: &Face) -> Option<[Vec<DVec3>; 2]> {
    let height = |corner: DVec3| face.normal.dot(corner - face.corners[0]);
    if !polygon.iter().any(|&corner| height(corner) > SLIVER) || !polygon.iter().any(|&corner| height(corner) < -SLIVER)
    {
        return None;
    }
    let mut halves = [Vec::new(), Vec::new()];
    for (&from, &to) in polygon.last().into_iter().chain(polygon).zip(polygon) {
        let (before, after) = (height(from), height(to));
        if (before < 0.0) != (after < 0.0) {
            halves.iter_mut().for_each(|half| half.push(from.lerp(to, before / (before - after))));
        }
        halves[usize::from(after < 0.0)].push(to);
    }
    Some(halves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::import::mesh::solids::{cuboid, cylinder, hull};

    fn volume(csg: &Csg) -> f64 {
        csg.surface(&mut { usize::MAX }).unwrap().iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
    }

    #[test]
    fn two_cubes_that_share_an_eighth_have_the_volumes_of_their_sets() {
        let cube = |shift: f64| Csg::solid(cuboid(DVec3::splat(2.0)).into_iter().map(|face| face.map(|at| at + shift)));
        for (operation, expected) in
            [(Operation::Union, 15.0), (Operation::Intersection, 1.0), (Operation::Subtraction, 7.0)]
        {
            let found = volume(&Csg::Combined(vec![(Operation::Subtraction, cube(0.0)), (operation, cube(1.0))]));
            assert!((found - expected).abs() < 1e-9, "{found}");
        }
    }

    #[test]
    fn simple_solids_face_outwards() {
        // A cylinder of four sides is a square whose diagonal is its width. The hull is a cube around a point.
        let corners: Vec<DVec3> = [DVec3::ZERO].into_iter().chain(cuboid(DVec3::splat(3.0)).concat()).collect();
        for (solid, expected) in
            [(cylinder([1.0; 2], 5.0, 4), 10.0), (cylinder([1.0, 0.0], 6.0, 4), 4.0), (hull(&corners), 27.0)]
        {
            assert!((volume(&Csg::solid(solid)) - expected).abs() < 1e-9, "{expected}");
        }
    }
}
