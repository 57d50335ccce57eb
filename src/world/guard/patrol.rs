//! The stops that a guard makes while nothing disturbs it.

use glam::Vec2;

use crate::world::level::{Patrol, Placement};
use crate::world::nav::{Ground, Navigator};
use crate::world::random::Stream;

/// A placement baked for play.
#[derive(Debug)]
pub(in crate::world) struct Round {
    /// A loop, with a ping-pong's way back written out.
    pub stops: Vec<Stop>,
    /// The way to look while waiting.
    pub facing: Option<Vec2>,
    pub wanders: bool,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Stop {
    pub at: Vec2,
    /// In seconds, where it differs from the profile's.
    pub wait: Option<f64>,
}

impl Round {
    pub fn new(ground: &Ground, placement: &Placement) -> Self {
        let stop = |index: usize| Stop {
            at: ground.standing_room(ground.position(placement.route[index])),
            wait: placement.waits.as_ref().and_then(|waits| waits.get(index)).map(|&wait| wait.into()),
        };
        let facing = placement.facing.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        if placement.is_post() {
            let stops = vec![Stop { wait: Some(f64::INFINITY), ..stop(0) }];
            return Self { stops, facing: facing.or(Some(Vec2::X)), wanders: false };
        }
        let stops = order(placement.patrol, placement.route.len()).map(stop).collect();
        Self { stops, facing, wanders: placement.patrol == Patrol::Wander }
    }

    pub fn is_post(&self) -> bool {
        self.stops.len() == 1 && !self.wanders
    }
}

/// The indices of a route's points, in the order of one lap.
fn order(patrol: Patrol, points: usize) -> impl Iterator<Item = usize> {
    let way_back = if patrol == Patrol::PingPong { 1..points - 1 } else { 0..0 };
    (0..points).chain(way_back.rev())
}

/// A random place within `radius` of `centre` along the floor, or `centre` itself if a few tries find none.
pub(super) fn place_near(navigator: &mut Navigator, stream: &mut Stream, centre: Vec2, radius: f32) -> Vec2 {
    let ground = &navigator.map.ground;
    let extent = ground.grid().width().max(ground.grid().height()) as f32 * ground.cell_size();
    for _ in 0..12 {
        let place = centre + stream.in_disc() * radius.min(extent);
        if ground.terrain(place).is_walkable() {
            let place = ground.standing_room(place);
            if navigator.is_within(centre, place, radius) {
                return place;
            }
        }
    }
    centre
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ping_pong_lap_visits_each_end_once() {
        assert_eq!(order(Patrol::PingPong, 4).collect::<Vec<_>>(), [0, 1, 2, 3, 2, 1]);
        assert_eq!(order(Patrol::PingPong, 2).collect::<Vec<_>>(), [0, 1]);
        assert_eq!(order(Patrol::Loop, 3).collect::<Vec<_>>(), [0, 1, 2]);
    }
}
