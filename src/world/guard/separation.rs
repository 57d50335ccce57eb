//! Keeping guards from overlapping, by local avoidance.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::Vec2;

use super::body::Guard;
use crate::world::nav::Ground;

/// Seconds of being held up after which a guard squeezes past, so that two never block a corridor for good.
const PATIENCE: f64 = 2.0;
/// The turns to try, as rotations. A team shares the side that it tries first, so two who meet head on pass each other.
const TURNS: [Vec2; 5] =
    [Vec2::new(DIAGONAL, DIAGONAL), Vec2::new(DIAGONAL, -DIAGONAL), Vec2::Y, Vec2::NEG_Y, Vec2::ZERO];

/// Amends the step that a guard has just taken, if it comes too near another.
pub(super) fn keep_apart(guards: &mut [Guard], index: usize, ground: &Ground) {
    let side = guards[0].side;
    let (before, rest) = guards.split_at_mut(index);
    let Some((guard, after)) = rest.split_first_mut() else { return };
    let (was_at, at, gap) = (guard.body.was_at, guard.body.at, guard.model.separation);
    let others = || before.iter().chain(&*after).filter(|other| !other.down).map(|other| other.body.at);
    let crowding =
        |place: Vec2| others().filter(move |&other| other.distance(place) < gap && ground.is_open(other, at));

    let Some(nearest) = crowding(at).next() else { return guard.held_up = 0.0 };
    if at == was_at {
        // Only an episode's start, or a squeeze, leaves two standing too close. A post stands firm.
        if !guard.route.is_post() {
            let stride = guard.span.stride(guard.model.senses.patrol_speed) / ground.terrain(at).slowness();
            guard.body.sidestep(ground, at + (at - nearest).normalize_or(guard.state.facing.perp() * side) * stride);
        }
        return;
    }
    let is_no_closer = |place: Vec2| crowding(place).all(|other| other.distance(place) >= other.distance(was_at));
    if is_no_closer(at) || guard.held_up >= 1.0 {
        return;
    }
    let places = TURNS.map(|turn| was_at + turn.with_y(turn.y * side).rotate(at - was_at));
    let taken = places.into_iter().find(|&place| is_no_closer(place) && guard.body.sidestep(ground, place));
    // While it is getting round, it allows for the longer way too.
    let way_round = if taken.is_some_and(|place| place != was_at) { 4.0 * gap / at.distance(was_at) } else { 0.0 };
    guard.held_up += 1.0 / ((PATIENCE / guard.span.seconds) as f32 + way_round);
}
