//! Moving by direction, as a person at a keyboard does, where a bot names a place.

use glam::Vec2;

use super::controls::Controls;
use crate::world::nav::{Ground, PathPoint};

/// A walk along a wall is felt out in steps of at most this many metres, and this share of a cell.
const STEP_METRES: f32 = 0.05;
const STEP_CELLS: f32 = 0.08;
const MOST_STEPS: f32 = 512.0;
/// A step needs this share of a cell free beyond its end, so that rounding cannot leave the body wedged.
const SPARE: f32 = 0.003;
/// Someone who walks into a wall this many metres to the side of an opening is led into it.
const DOOR_REACH: f32 = 0.9;
/// A link can be taken from this many metres away.
const LINK_REACH: f32 = 1.2;

impl Controls<'_, '_> {
    /// Moves for this tick at the present pace, sliding along walls. Each of `direction` is -1, 0 or 1, in columns and
    /// rows.
    pub(crate) fn steer(&mut self, direction: [i8; 2]) {
        let body = &self.avatar.body;
        if body.is_crossing() || body.ahead().iter().any(|point| point.link.is_some()) {
            return;
        }
        let ground = &self.navigator.map.ground;
        let stride = self.avatar.gait().speed as f32 * self.dt / ground.terrain(body.at).slowness();
        let path = match Vec2::from(direction.map(f32::from)).try_normalize() {
            Some(direction) => walk(ground, body.at, direction, stride),
            None => Vec::new(),
        };
        self.avatar.body.follow(&path);
    }

    /// Sets out across the nearest link within reach, and says whether there is one.
    pub(crate) fn take_link(&mut self) -> bool {
        let (map, body) = (self.navigator.map, &mut self.avatar.body);
        let reach = LINK_REACH.max(map.ground.cell_size / 2.0);
        let path = map.nearest_link(body.at, reach).filter(|_| !body.is_crossing());
        path.inspect(|path| body.follow(path)).is_some()
    }
}

/// A free path of at most `stride` metres.
fn walk(ground: &Ground, from: Vec2, direction: Vec2, stride: f32) -> Vec<PathPoint> {
    if !ground.fits(from) {
        return vec![ground.standing_room(from).into()];
    }
    if let Some(end) = step(ground, from, direction * stride) {
        return vec![end.into()];
    }
    let steps = (stride / STEP_METRES.min(STEP_CELLS * ground.cell_size)).ceil().min(MOST_STEPS);
    let part = direction * stride / steps;
    let next = |&at: &Vec2| {
        step(ground, at, part)
            .or_else(|| step(ground, at, part.with_y(0.0)))
            .or_else(|| step(ground, at, part.with_x(0.0)))
            .or_else(|| step(ground, at, opening(ground, at, part)?.clamp_length_max(part.length())))
    };
    std::iter::successors(Some(from), next).skip(1).take(steps as usize).map(PathPoint::from).collect()
}

fn step(ground: &Ground, from: Vec2, by: Vec2) -> Option<Vec2> {
    let beyond = from + by + by.try_normalize()? * SPARE * ground.cell_size;
    ground.is_free(from, beyond).then_some(from + by)
}

/// For a step along a row or column that a wall stops, the way sideways to the nearest line that is open.
/// It tries the middles and the edges of cells, since the middle of any gap is one or the other.
fn opening(ground: &Ground, at: Vec2, blocked: Vec2) -> Option<Vec2> {
    if blocked.x != 0.0 && blocked.y != 0.0 {
        return None;
    }
    let (cell, sideways) = (ground.cell_size, blocked.normalize().perp());
    let to_middle = (ground.centre(ground.cell(at)) - at).dot(sideways);
    let (reach, lanes) = (DOOR_REACH.max(cell / 2.0), (2.0 * DOOR_REACH / cell).ceil() as i32 + 1);
    (-lanes..=lanes)
        .map(|lane| sideways * (to_middle + lane as f32 * cell / 2.0))
        .filter(|&aside| aside.length() <= reach && ground.is_free(at, at + aside))
        .filter(|&aside| step(ground, at + aside, blocked).is_some())
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::Grid;

    const ROOMS: &str = "####### #..#..# #.....# #..#=.# #######";

    fn ground(cell_size: f32) -> Ground {
        Ground::new(&Grid::from_drawing(ROOMS).unwrap(), cell_size)
    }

    fn end(ground: &Ground, from: [f32; 2], direction: [f32; 2], stride: f32) -> Vec2 {
        let path = walk(ground, from.into(), Vec2::from(direction).normalize(), stride);
        path.last().map_or(from.into(), |point| point.at)
    }

    #[test]
    fn a_wall_stops_a_body_at_its_radius_and_lets_it_slide() {
        let stopped = end(&ground(1.0), [1.5, 1.5], [0.0, -1.0], 1.0);
        assert!(stopped.x == 1.5 && (1.29..1.36).contains(&stopped.y), "{stopped}");
        // Only the part of a diagonal metre that lies along the wall is walked.
        let slid = end(&ground(1.0), [1.5, 1.3], [1.0, -1.0], 1.0);
        assert!(slid.distance(Vec2::new(1.5 + 0.5_f32.sqrt(), 1.3)) < 0.001, "{slid}");
    }

    #[test]
    fn a_body_that_meets_a_door_post_is_led_through_the_door() {
        assert!(end(&ground(1.0), [2.5, 1.9], [1.0, 0.0], 2.5).x > 4.0);
        let halved =
            ["......##......", "......##......", "..............", "..............", "......##......"].join(" ");
        let halved = Ground::new(&Grid::from_drawing(&halved).unwrap(), 0.5);
        assert!(end(&halved, [2.5, 0.9], [1.0, 0.0], 2.5).x > 4.0);
        assert!(end(&ground(1.0), [2.5, 1.4], [1.0, 0.0], 2.5).x < 2.71);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_keys_lead_into_a_wall_or_further_than_a_stride(
            keys in prop::collection::vec((-1..=1_i8, -1..=1_i8), 60),
            cell_size in 0.1..3.0_f32,
            stride in 0.01..4.5_f32,
        ) {
            let ground = ground(cell_size);
            let mut at = ground.place([1.0, 1.0]).unwrap();
            for direction in keys.into_iter().filter_map(|(x, y)| Vec2::new(x.into(), y.into()).try_normalize()) {
                let mut walked = 0.0;
                for point in walk(&ground, at, direction, stride) {
                    prop_assert!(ground.is_open(at, point.at) && ground.fits(point.at));
                    (walked, at) = (walked + at.distance(point.at), point.at);
                }
                prop_assert!(walked <= stride + 0.001);
            }
        }
    }
}
