//! Centroid defuzzification: the exact centre of gravity of clipped, overlapping terms.
//!
//! Terms usually stand in a row, each overlapping only its neighbours. The figure is then the sum of the terms less
//! the overlaps, and the area and moment of each of those is a polynomial in its clip.
//!
//! Otherwise the figure is cut into horizontal slices wherever two edges cross or a term is clipped. Inside a slice its
//! width is linear in the height and its moment quadratic, so two Gauss points integrate both without error.

use super::shape::{Trapezoid, lesser};

/// Where the two Gauss points lie, as a share of a slice's height.
const GAUSS_POINTS: [f64; 2] = [0.211_324_865_405_187_1, 0.788_675_134_594_812_9];

#[derive(Debug, Clone)]
pub(super) struct Centroid {
    shapes: Vec<Trapezoid>,
    slabs: Vec<Slab>,
    /// `None` unless the shapes stand in a row.
    pieces: Option<Vec<Piece>>,
}

/// A shape, or the overlap of two with its area and moment negated.
#[derive(Debug, Clone)]
struct Piece {
    shapes: [usize; 2],
    top: f64,
    /// The area's coefficients, for the height and its square.
    area: [f64; 2],
    /// The moment's coefficients, for the height, its square and its cube.
    moment: [f64; 3],
}

/// A range of heights in which no edges cross.
#[derive(Debug, Clone)]
struct Slab {
    top: f64,
    /// The shapes, by their left edges.
    order: Vec<usize>,
}

impl Centroid {
    pub fn new(shapes: Vec<Trapezoid>) -> Self {
        let edges: Vec<(f64, f64)> = shapes.iter().flat_map(|shape| [(shape.a, shape.b), (shape.d, shape.c)]).collect();
        let mut heights = vec![0.0, 1.0];
        for (index, (foot, top)) in edges.iter().enumerate() {
            for (other_foot, other_top) in &edges[..index] {
                let (gap_below, gap_above) = (foot - other_foot, top - other_top);
                if gap_below * gap_above < 0.0 {
                    heights.push(gap_below / (gap_below - gap_above));
                }
            }
        }
        heights.sort_by(f64::total_cmp);
        heights.dedup_by(|above, below| *above - *below < 1e-12);
        let slab = |heights: &[f64]| {
            let left = |shape: usize| shapes[shape].span(heights[0].midpoint(heights[1]))[0];
            let mut order: Vec<usize> = (0..shapes.len()).collect();
            order.sort_by(|&first, &second| left(first).total_cmp(&left(second)));
            Slab { top: heights[1], order }
        };
        Self { slabs: heights.windows(2).map(slab).collect(), pieces: pieces(&shapes), shapes }
    }

    /// The centroid of the union of the shapes, each cut off at its `clips` entry; `None` if there is no area.
    pub fn of(&self, clips: &[f64]) -> Option<f64> {
        let Some(pieces) = &self.pieces else { return self.by_slices(clips) };
        let (mut area, mut moment) = (0.0, 0.0);
        for Piece { shapes, top, area: a, moment: m } in pieces {
            let height = lesser(lesser(clips[shapes[0]], clips[shapes[1]]), *top);
            area += height * (a[0] + height * a[1]);
            moment += height * (m[0] + height * (m[1] + height * m[2]));
        }
        (area > 0.0).then(|| moment / area)
    }

    fn by_slices(&self, clips: &[f64]) -> Option<f64> {
        let (mut area, mut moment, mut bottom) = (0.0, 0.0, 0.0);
        let mut slabs = self.slabs.iter().peekable();
        while let Some(slab) = slabs.peek() {
            let Some(next_clip) = clips.iter().copied().filter(|&clip| clip > bottom).reduce(f64::min) else { break };
            let top = next_clip.min(slab.top);
            for share in GAUSS_POINTS {
                let height = bottom + (top - bottom) * share;
                let mut covered = f64::NEG_INFINITY;
                for &shape in slab.order.iter().filter(|&&shape| clips[shape] > bottom) {
                    let [left, right] = self.shapes[shape].span(height);
                    let left = left.max(covered);
                    if right > left {
                        let piece = (right - left) * (top - bottom);
                        area += piece;
                        moment += piece * (left + right);
                        covered = right;
                    }
                }
            }
            bottom = top;
            slabs.next_if(|slab| slab.top <= bottom);
        }
        (area > 0.0).then(|| moment / (2.0 * area))
    }
}

fn pieces(shapes: &[Trapezoid]) -> Option<Vec<Piece>> {
    let in_order = |pair: &[Trapezoid]| pair[0].c <= pair[1].b;
    let lined_up = |pair: &[Trapezoid]| pair[0].a <= pair[1].a && pair[0].d <= pair[1].d;
    let apart = |three: &[Trapezoid]| three[0].d <= three[2].a;
    if !shapes.windows(2).all(|pair| in_order(pair) && lined_up(pair)) || !shapes.windows(3).all(apart) {
        return None;
    }
    // The figure between one shape's rising edge and the falling edge of the same or the previous one.
    let piece = |rising: usize, falling: usize| {
        let (left, left_slope) = (shapes[rising].a, shapes[rising].b - shapes[rising].a);
        let (right, right_slope) = (shapes[falling].d, shapes[falling].c - shapes[falling].d);
        let (sign, top) =
            if rising == falling { (1.0, 1.0) } else { (-1.0, (right - left) / (left_slope - right_slope)) };
        let area = [right - left, (right_slope - left_slope) / 2.0];
        let moment = [
            (right * right - left * left) / 2.0,
            (right * right_slope - left * left_slope) / 2.0,
            (right_slope * right_slope - left_slope * left_slope) / 6.0,
        ];
        let (area, moment) = (area.map(|term| term * sign), moment.map(|term| term * sign));
        (right > left).then_some(Piece { shapes: [rising, falling], top, area, moment })
    };
    let overlaps = (1..shapes.len()).filter_map(|shape| piece(shape, shape - 1));
    Some((0..shapes.len()).filter_map(|shape| piece(shape, shape)).chain(overlaps).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_right_triangle_balances_a_third_of_the_way_along() {
        let centroid = Centroid::new(vec![Trapezoid::new(&[0.0, 0.0, 3.0])]);
        assert!((centroid.of(&[1.0]).unwrap() - 1.0).abs() < 1e-12);
        assert_eq!(centroid.of(&[0.0]), None);
    }

    proptest! {
        #[test]
        fn the_polynomials_agree_with_slicing(clips in prop::array::uniform4(0.0..1.0)) {
            let row: [&[f64]; 4] = [&[0.0, 0.0, 0.3], &[0.1, 0.3, 0.4, 0.6], &[0.3, 0.6, 0.9], &[0.95, 1.0, 1.3]];
            let centroid = Centroid::new(row.map(Trapezoid::new).into());
            prop_assert!(centroid.pieces.is_some());
            prop_assert!((centroid.of(&clips).unwrap() - centroid.by_slices(&clips).unwrap()).abs() < 1e-9);
        }

        #[test]
        fn agrees_with_fine_sampling(terms in prop::collection::vec((prop::array::uniform4(0..20), 1..=10), 1..6)) {
            let (mut shapes, mut clips) = (Vec::new(), Vec::new());
            for (mut points, clip) in terms {
                points.sort_unstable();
                points[3] += 1;
                shapes.push(Trapezoid::new(&points.map(|point| f64::from(point) / 20.0)));
                clips.push(f64::from(clip) / 10.0);
            }
            let (mut area, mut moment) = (0.0, 0.0);
            for x in (0..10_000).map(|sample| (f64::from(sample) + 0.5) / 10_000.0) {
                let clipped = shapes.iter().zip(&clips).map(|(shape, clip)| shape.membership(x).min(*clip));
                let height = clipped.fold(0.0, f64::max);
                area += height;
                moment += height * x;
            }
            prop_assert!((Centroid::new(shapes).of(&clips).unwrap() - moment / area).abs() < 1e-4);
        }
    }
}
