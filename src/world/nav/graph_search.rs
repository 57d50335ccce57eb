//! A*, Dijkstra's algorithm, breadth-first and depth-first search, which differ only in the order of the open list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::world::level::Algorithm;

/// What a search found, and how much work it took.
#[derive(Debug, Clone, PartialEq)]
pub struct GraphSearchResult {
    /// The nodes from start to goal; empty if no path joins them.
    pub path: Vec<usize>,
    /// The path's cost, if there is one.
    pub cost: Option<f64>,
    /// How many nodes had their neighbours looked at.
    pub expanded: usize,
}

/// `neighbours` gives each edge's far end and cost. `estimate` must never exceed the true cost to the goal.
pub(super) fn search<Edges: Iterator<Item = (usize, f64)>>(
    algorithm: Algorithm,
    nodes: usize,
    start: usize,
    goal: usize,
    neighbours: impl Fn(usize) -> Edges,
    estimate: impl Fn(usize) -> f64,
) -> GraphSearchResult {
    let (mut parents, mut costs) = (vec![None; nodes], vec![f64::INFINITY; nodes]);
    let mut open = BinaryHeap::from([Reverse(Queued { rank: 0, order: 0, node: start, parent: start, cost: 0 })]);
    let (mut expanded, mut queued) = (0, 0);
    while let Some(Reverse(Queued { node, parent, cost, .. })) = open.pop() {
        if parents[node].is_some() {
            continue;
        }
        parents[node] = Some(parent);
        let cost = f64::from_bits(cost);
        if node == goal {
            let mut path: Vec<_> =
                std::iter::successors(Some(goal), |&at| parents[at].filter(|_| at != start)).collect();
            path.reverse();
            return GraphSearchResult { path, cost: Some(cost), expanded };
        }
        expanded += 1;
        for (next, step) in neighbours(node).filter(|&(next, _)| parents[next].is_none()) {
            let cost = cost + step;
            let rank = match algorithm {
                Algorithm::AStar if cost < costs[next] => (cost + estimate(next)).to_bits(),
                Algorithm::Dijkstra if cost < costs[next] => cost.to_bits(),
                Algorithm::Bfs if costs[next].is_infinite() => 0,
                Algorithm::Dfs => (nodes - expanded) as u64,
                _ => continue,
            };
            costs[next] = cost;
            queued += 1;
            open.push(Reverse(Queued { rank, order: queued, node: next, parent: node, cost: cost.to_bits() }));
        }
    }
    GraphSearchResult { path: Vec::new(), cost: None, expanded }
}

/// Floats are held as their bits, which sort as positive floats do. Ties go to the node that was queued first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    rank: u64,
    order: usize,
    node: usize,
    parent: usize,
    cost: u64,
}
