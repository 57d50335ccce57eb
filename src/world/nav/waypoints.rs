//! A level's network, with the cost of each edge measured on the map.

use glam::Vec2;

use super::graph_search::{GraphSearchResult, search};
use super::map::{NavMap, Navigator, Traveller};
use crate::world::level::{Algorithm, Network};

#[derive(Debug)]
pub(in crate::world) struct Waypoints {
    pub places: Vec<Vec2>,
    /// From each waypoint: where to, and the walking time at a metre a second times the edge's weight.
    edges: Vec<Vec<(usize, f64)>>,
    /// The least that any edge costs for each metre between its ends, which keeps A*'s heuristic admissible.
    cheapest_rate: f64,
}

impl Waypoints {
    pub fn new(map: &NavMap, network: &Network) -> Self {
        let place = |(_, point): &(String, _)| map.ground.stand_at(*point);
        let places: Vec<Vec2> = network.waypoints.iter().map(place).collect();
        let (mut edges, mut cheapest_rate) = (vec![Vec::new(); places.len()], 1000.0_f64);
        let mut navigator = Navigator::new(map);
        for (edge, from, to) in network.steps() {
            if let Ok(time) = navigator.route(Traveller::ON_EDGES, places[from], places[to], &mut Vec::new()) {
                let cost = f64::from(time) * f64::from(network.edges[edge].weight);
                cheapest_rate = cheapest_rate.min(cost / f64::from(places[from].distance(places[to])));
                edges[from].push((to, cost));
            }
        }
        Self { places, edges, cheapest_rate }
    }

    pub fn search(&self, algorithm: Algorithm, from: usize, to: usize) -> GraphSearchResult {
        let estimate = |node: usize| f64::from(self.places[node].distance(self.places[to])) * self.cheapest_rate;
        search(algorithm, self.places.len(), from, to, |node| self.edges[node].iter().copied(), estimate)
    }
}
