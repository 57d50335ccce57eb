//! A graph of waypoints that patrols can keep to.

use serde::{Serialize, Serializer};

use super::grid::Point;
use crate::brain::named_enum;

named_enum! {
    /// A way to search a graph.
    pub enum Algorithm as "algorithm" {
        /// The cheapest path, looking towards the goal first.
        AStar = "astar",
        /// The cheapest path, looking evenly in all directions.
        Dijkstra = "dijkstra",
        /// The path with the fewest edges, whatever they cost.
        Bfs = "bfs",
        /// The first path that it stumbles on, trying edges in the order that they are listed.
        Dfs = "dfs",
    }
}

/// Named waypoints and the edges between them.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Network {
    /// Each waypoint's name and place.
    #[serde(serialize_with = "by_name")]
    pub waypoints: Vec<(String, Point)>,
    pub edges: Vec<NetworkEdge>,
}

/// An edge, which is walked in a straight line, or where a wall is in the way by the quickest route.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NetworkEdge {
    /// The name of one end.
    pub from: String,
    /// The name of the other.
    pub to: String,
    /// Its cost to a search is its walking time times this (above 0). It does not slow the guard.
    pub weight: f32,
    /// It is not walked from `to`.
    pub one_way: bool,
}

impl NetworkEdge {
    /// A two-way edge with a weight of 1.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into(), weight: 1.0, one_way: false }
    }
}

impl Network {
    pub fn is_empty(&self) -> bool {
        self.waypoints.is_empty()
    }

    /// The index of the waypoint with a name.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.waypoints.iter().position(|(known, _)| known == name)
    }

    /// The index of the first waypoint at a point.
    pub(in crate::world) fn at(&self, point: Point) -> Option<usize> {
        self.waypoints.iter().position(|(_, known)| *known == point)
    }

    /// Each way along each edge whose ends exist: the edge's index, and the waypoints that it leaves and reaches.
    pub(in crate::world) fn steps(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.edges.iter().enumerate().flat_map(|(index, edge)| {
            let ends = self.named(&edge.from).zip(self.named(&edge.to)).into_iter();
            ends.flat_map(move |(from, to)| [(index, from, to), (index, to, from)]).take(2 - usize::from(edge.one_way))
        })
    }
}

fn by_name<S: Serializer>(waypoints: &[(String, Point)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(waypoints.iter().map(|(name, point)| (name, point)))
}
