//! The stops that a guard makes while nothing disturbs it.

use glam::Vec2;

use crate::world::level::{Level, Patrol, Placement};
use crate::world::nav::{Ground, Navigator, Waypoints};
use crate::world::random::Random;

/// A placement baked for play.
#[derive(Debug)]
pub(in crate::world) struct PatrolRoute {
    /// A loop, with a ping-pong's way back written out.
    pub stops: Vec<Stop>,
    pub wanders: bool,
    /// On a network, the waypoints passed on each of `Patrol::legs`.
    vias: Vec<Vec<Vec2>>,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Stop {
    pub at: Vec2,
    /// In seconds, where it differs from the profile's.
    pub wait: Option<f64>,
    /// The way to look while waiting.
    pub facing: Option<Vec2>,
}

impl PatrolRoute {
    pub fn new(level: &Level, placement: &Placement, ground: &Ground, waypoints: &Waypoints) -> Self {
        let stop = |index: usize| Stop {
            at: ground.stand_at(placement.route[index]),
            wait: placement.wait_at(index).map(f64::from),
            facing: placement.facing_at(index).map(|degrees| Vec2::from_angle(degrees.to_radians())),
        };
        if placement.is_post() {
            let stops = vec![Stop { wait: Some(f64::INFINITY), facing: stop(0).facing.or(Some(Vec2::X)), ..stop(0) }];
            return Self { stops, wanders: false, vias: Vec::new() };
        }
        let via = |algorithm, (from, to): (usize, usize)| {
            let [from, to] = [from, to].map(|index| level.network.at(placement.route[index]));
            let path = from.zip(to).map(|(from, to)| waypoints.search(algorithm, from, to).path).unwrap_or_default();
            let between = path.get(1..path.len().saturating_sub(1)).unwrap_or_default();
            between.iter().map(|&waypoint| waypoints.places[waypoint]).collect()
        };
        let legs =
            |algorithm| placement.patrol.legs(placement.route.len()).into_iter().map(move |leg| via(algorithm, leg));
        Self {
            stops: placement.patrol.order(placement.route.len()).map(stop).collect(),
            wanders: placement.patrol == Patrol::Wander,
            vias: placement.algorithm.into_iter().flat_map(legs).collect(),
        }
    }

    pub fn is_on_network(&self) -> bool {
        !self.vias.is_empty()
    }

    /// The waypoints to pass between two stops, if it is on a network.
    pub fn via(&self, from: usize, to: usize) -> Option<&[Vec2]> {
        let count = self.stops.len();
        let leg = if self.wanders { Some(from * count + to) } else { (to == (from + 1) % count).then_some(from) };
        leg.and_then(|leg| self.vias.get(leg)).map(Vec::as_slice)
    }

    pub fn is_post(&self) -> bool {
        self.stops.len() == 1 && !self.wanders
    }
}

/// A random place within `radius` of `centre` along the floor, or `centre` itself if a few tries find none.
pub(super) fn place_near(navigator: &mut Navigator, stream: &mut Random, centre: Vec2, radius: f32) -> Vec2 {
    let ground = &navigator.map.ground;
    let extent = ground.grid.width().max(ground.grid.height()) as f32 * ground.cell_size;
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
