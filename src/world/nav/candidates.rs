//! The corners that a route from a cell can make for first, laid out to be weighed four at a time.

use std::array::from_fn;

use glam::Vec2;

use super::corner::{Corner, is_tangent};

const LANES: usize = 4;

/// A straight leg between one end of a route and a corner. Until it is checked, its cost is a lower bound.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CornerLeg {
    pub corner: u32,
    pub cost: f32,
    /// No route that has this leg costs less.
    pub bound: f32,
    pub checked: bool,
}

#[derive(Debug, Clone)]
pub(super) struct CandidateCorners(Box<[Bundle]>);

#[derive(Debug, Clone)]
#[repr(align(16))]
struct Bundle {
    corner: [u32; LANES],
    x: [f32; LANES],
    y: [f32; LANES],
    diagonal: [f32; LANES],
    /// Negative in a lane that holds no corner.
    range_squared: [f32; LANES],
    delay: [f32; LANES],
}

impl CandidateCorners {
    /// Takes the index of each corner, with the least that slow ground adds to the leg there.
    pub fn new(all: &[Corner], listed: &[(u32, f32)]) -> Self {
        let bundle = |listed: &[(u32, f32)]| {
            let entries: [_; LANES] = from_fn(|lane| listed[lane.min(listed.len() - 1)]);
            let corners = entries.map(|(corner, _)| all[corner as usize]);
            Bundle {
                corner: entries.map(|(corner, _)| corner),
                x: corners.map(|corner| corner.at.x),
                y: corners.map(|corner| corner.at.y),
                diagonal: corners.map(|corner| corner.diagonal),
                range_squared: from_fn(|lane| if lane < listed.len() { corners[lane].range_squared } else { -1.0 }),
                delay: entries.map(|(_, delay)| delay),
            }
        };
        Self(listed.chunks(LANES).map(bundle).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// The taut legs from `end` that could be part of a route to `other_end` that costs less than `limit`.
    pub fn legs<'a>(
        &self,
        end: Vec2,
        other_end: Vec2,
        limit: f32,
        room: &'a mut Vec<CornerLeg>,
    ) -> &'a mut [CornerLeg] {
        if room.len() < (self.0.len() + 1) * LANES {
            room.resize((self.0.len() + 1) * LANES, CornerLeg::default());
        }
        let mut count = 0;
        for bundle in &self.0 {
            let (cost, bound) = bundle.weigh(end, other_end);
            let room = &mut room[count..count + LANES];
            // Which legs are kept is too random to branch on.
            let mut kept = 0;
            for lane in 0..LANES {
                room[kept] =
                    CornerLeg { corner: bundle.corner[lane], cost: cost[lane], bound: bound[lane], checked: false };
                kept += usize::from(bound[lane] < limit);
            }
            count += kept;
        }
        &mut room[..count]
    }

    /// Room for the legs of any cell of a level with so many corners.
    pub fn room(corners: usize) -> Vec<CornerLeg> {
        Vec::with_capacity(corners + 2 * LANES)
    }
}

impl Bundle {
    /// Each leg's cost and bound. The bound is infinite where the leg is not taut.
    #[inline(never)]
    fn weigh(&self, end: Vec2, other_end: Vec2) -> ([f32; LANES], [f32; LANES]) {
        let (mut cost, mut bound) = ([0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            let at = Vec2::new(self.x[lane], self.y[lane]);
            let (line, rest) = (end - at, other_end - at);
            cost[lane] = line.length_squared().sqrt() + self.delay[lane];
            let taut = is_tangent(line, self.diagonal[lane], self.range_squared[lane]);
            bound[lane] = cost[lane] + rest.length_squared().sqrt() + if taut { 0.0 } else { f32::INFINITY };
        }
        (cost, bound)
    }
}
