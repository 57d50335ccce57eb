//! Routes that may cross links: Dijkstra's algorithm over the links, with walks between them as its edges.

use std::sync::OnceLock;

use glam::Vec2;

use super::ground::{Ground, NoRoute};
use super::path_point::{LinkCost, PathPoint};
use super::ties::TIE;
use crate::world::level::{Link, Who};

/// A link in one direction.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct DirectedLink {
    pub entry: Vec2,
    pub exit: Vec2,
    pub cost: LinkCost,
}

/// The directed links that are open to guards, or to intruders.
#[derive(Debug)]
pub(super) struct Links {
    pub directed: Vec<DirectedLink>,
    /// From each link's exit, the cost of the walk to each entry.
    walks: Vec<OnceLock<Box<[f32]>>>,
}

/// The search's state at one link.
#[derive(Debug, Clone, Copy)]
pub(super) struct LinkLabel {
    /// The cost of reaching its exit.
    cost: f32,
    previous: Option<usize>,
    /// The link after it on the best route, once that is known.
    next: Option<usize>,
    settled: bool,
}

/// Appends a walk's points to a path, and returns its cost.
pub(super) type Walk<'a> = &'a mut dyn FnMut(Vec2, Vec2, &mut Vec<PathPoint>) -> Result<f32, NoRoute>;

impl Links {
    pub fn new(ground: &Ground, links: &[Link], party: Who) -> Self {
        let directed = links.iter().flat_map(|link| {
            let cost = LinkCost { time: link.time, open_to_guards: link.who != Who::Intruders };
            let ends = link.directions(party).map(|(entry, exit)| (ground.stand_at(entry), ground.stand_at(exit)));
            ends.map(move |(entry, exit)| DirectedLink { entry, exit, cost })
        });
        let directed: Vec<DirectedLink> = directed.collect();
        Self { walks: directed.iter().map(|_| OnceLock::new()).collect(), directed }
    }

    /// Replaces `regions` with `start` and every region that these links lead to from it.
    pub fn regions_from(&self, ground: &Ground, start: u32, regions: &mut Vec<u32>) {
        regions.clear();
        regions.push(start);
        let mut visited = 0;
        while let Some(&region) = regions.get(visited) {
            for link in self.directed.iter().filter(|link| ground.region(link.entry) == Some(region)) {
                regions.extend(ground.region(link.exit).filter(|beyond| !regions.contains(beyond)));
            }
            visited += 1;
        }
    }

    /// Appends the quickest route to `path`. A link costs the metres that could be walked in its time at `speed`.
    pub fn route(
        &self,
        from: Vec2,
        to: Vec2,
        speed: f32,
        walk: Walk,
        labels: &mut Vec<LinkLabel>,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        let mut cost_of = |from, to| {
            let length = path.len();
            let cost = walk(from, to, path);
            path.truncate(length);
            cost
        };
        let on_foot = cost_of(from, to);
        let (mut best, mut last) = (on_foot.unwrap_or(f32::INFINITY), None);
        let toll = |link: &DirectedLink| link.cost.time * speed;

        labels.clear();
        labels.extend(self.directed.iter().map(|link| {
            let promising = from.distance(link.entry) + toll(link) < best;
            let approach = promising.then(|| cost_of(from, link.entry).ok()).flatten().unwrap_or(f32::INFINITY);
            LinkLabel { cost: approach + toll(link), previous: None, next: None, settled: false }
        }));
        while let Some(index) = cheapest_open(labels).filter(|&index| labels[index].cost < best) {
            let (exit, so_far) = (self.directed[index].exit, labels[index].cost);
            labels[index].settled = true;
            if so_far + exit.distance(to) < best
                && let Some(rest) = cost_of(exit, to).ok().filter(|rest| so_far + rest < best - TIE)
            {
                (best, last) = (so_far + rest, Some(index));
            }
            let walks = self.walks[index].get_or_init(|| {
                self.directed.iter().map(|next| cost_of(exit, next.entry).unwrap_or(f32::INFINITY)).collect()
            });
            for ((label, link), walk) in labels.iter_mut().zip(&self.directed).zip(walks) {
                if so_far + walk + toll(link) < label.cost - TIE {
                    (label.cost, label.previous) = (so_far + walk + toll(link), Some(index));
                }
            }
        }

        let mut first = None;
        while let Some(index) = last {
            labels[index].next = first.replace(index);
            last = labels[index].previous;
        }
        let mut here = from;
        for index in std::iter::successors(first, |&index| labels[index].next) {
            let DirectedLink { entry, exit, cost } = self.directed[index];
            walk(here, entry, path)?;
            path.push(PathPoint { at: exit, link: Some(cost) });
            here = exit;
        }
        walk(here, to, path).map(|_| best)
    }
}

/// The cheapest link that is not settled. A tie goes to the first listed, so that rounding cannot decide it.
fn cheapest_open(labels: &[LinkLabel]) -> Option<usize> {
    let least = labels.iter().filter(|label| !label.settled).map(|label| label.cost).reduce(f32::min)?;
    labels.iter().position(|label| !label.settled && label.cost <= least + TIE)
}
