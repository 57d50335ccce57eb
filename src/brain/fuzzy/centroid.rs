//! The exact centre of gravity of clipped, overlapping terms.
//!
//! The figure is cut into horizontal slices wherever two edges cross or a term is clipped. Inside a slice its width is
//! linear in the height and its moment quadratic, so two Gauss points integrate both without error.

use super::shape::Shape;

/// Where the two Gauss points lie, as a share of a slice's height.
const GAUSS_POINTS: [f64; 2] = [0.211_324_865_405_187_1, 0.788_675_134_594_812_9];

#[derive(Debug, Clone)]
pub(super) struct Centroid {
    shapes: Vec<Shape>,
    bands: Vec<Band>,
}

/// A range of heights in which no edges cross.
#[derive(Debug, Clone)]
struct Band {
    top: f64,
    /// The shapes, by their left edges.
    order: Vec<usize>,
}

impl Centroid {
    pub fn new(shapes: Vec<Shape>) -> Self {
        let edges: Vec<(f64, f64)> = shapes.iter().flat_map(|shape| [(shape.a, shape.b), (shape.d, shape.c)]).collect();
        let mut heights = vec![0.0, 1.0];
        for (index, first) in edges.iter().enumerate() {
            for second in &edges[..index] {
                let (gap_below, gap_above) = (first.0 - second.0, first.1 - second.1);
                if gap_below * gap_above < 0.0 {
                    heights.push(gap_below / (gap_below - gap_above));
                }
            }
        }
        heights.sort_by(f64::total_cmp);
        heights.dedup_by(|above, below| *above - *below < 1e-12);
        let band = |heights: &[f64]| {
            let left = |shape: usize| shapes[shape].span(heights[0].midpoint(heights[1]))[0];
            let mut order: Vec<usize> = (0..shapes.len()).collect();
            order.sort_by(|&first, &second| left(first).total_cmp(&left(second)));
            Band { top: heights[1], order }
        };
        Self { bands: heights.windows(2).map(band).collect(), shapes }
    }

    /// The centroid of the union of the shapes, each cut off at its `clips` entry; `None` if there is no area.
    pub fn of(&self, clips: &[f64]) -> Option<f64> {
        let (mut area, mut moment, mut bottom) = (0.0, 0.0, 0.0);
        let mut bands = self.bands.iter().peekable();
        while let Some(band) = bands.peek() {
            let Some(next_clip) = clips.iter().copied().filter(|&clip| clip > bottom).reduce(f64::min) else { break };
            let top = next_clip.min(band.top);
            for share in GAUSS_POINTS {
                let height = bottom + (top - bottom) * share;
                let mut covered = f64::NEG_INFINITY;
                for &shape in band.order.iter().filter(|&&shape| clips[shape] > bottom) {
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
            bands.next_if(|band| band.top <= bottom);
        }
        (area > 0.0).then(|| moment / (2.0 * area))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_right_triangle_balances_a_third_of_the_way_along() {
        let centroid = Centroid::new(vec![Shape::new(&[0.0, 0.0, 3.0])]);
        assert!((centroid.of(&[1.0]).unwrap() - 1.0).abs() < 1e-12);
        assert_eq!(centroid.of(&[0.0]), None);
    }

    proptest! {
        #[test]
        fn agrees_with_fine_sampling(terms in prop::collection::vec((prop::array::uniform4(0..20), 1..=10), 1..6)) {
            let (mut shapes, mut clips) = (Vec::new(), Vec::new());
            for (mut points, clip) in terms {
                points.sort_unstable();
                points[3] += 1;
                shapes.push(Shape::new(&points.map(|point| f64::from(point) / 20.0)));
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
