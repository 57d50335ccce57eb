//! The solver's graph: the level's lattice, with its starts, goals and links joined on. Dijkstra's algorithm gives each
//! vertex's distance from each goal, which is the searches' heuristic.

use std::sync::OnceLock;

use glam::Vec2;

use crate::world::episode::BakedLevel;
use crate::world::level::DoorSet;
use crate::world::nav::{DirectedLink, Ground, Lattice, Queue, elbow};

/// Columns and rows to a node's neighbours, each beside its opposite. They lengthen a straight line by under 3%.
#[rustfmt::skip]
const MOVES: [(i32, i32); 16] = [
    (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1),
    (2, 1), (-2, -1), (2, -1), (-2, 1), (1, 2), (-1, -2), (1, -2), (-1, 2),
];
/// Marks a vertex that has entries in `extra_edges`.
const HAS_EXTRA: u32 = 1 << MOVES.len();
/// Marks a vertex at either end of a link.
const HAS_LINK: u32 = HAS_EXTRA << 1;
/// The distance fields of all goals hold no more numbers than this, which is 128 MB.
const FIELD_ROOM: usize = 32 << 20;

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// The lattice's nodes, and then the vertices that were added.
    places: Vec<Vec2>,
    /// For each vertex, a bit for each of `MOVES` that a body can make, and the marks.
    masks: Vec<u32>,
    offsets: [i32; MOVES.len()],
    /// Walks to and from added vertices, sorted.
    extra_edges: Vec<(u32, u32)>,
    pub links: Vec<LinkEdge>,
    pub starts: Vec<u32>,
    /// The objectives, and the doors that are locked on the way to each.
    pub goals: Vec<u32>,
    pub locked: Vec<DoorSet>,
    /// For each vertex, the doors that a move from it might meet; empty if the level has none.
    near_doors: Vec<DoorSet>,
    /// The player's highest, in metres a second.
    speed: f32,
    /// For as many goals as there is room for, each vertex's distance from it.
    distance_fields: Vec<OnceLock<Vec<f32>>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct LinkEdge {
    pub entry: u32,
    pub exit: u32,
    pub directed: DirectedLink,
}

impl Graph {
    pub fn new(level: &BakedLevel, speed: f32) -> Self {
        let (ground, lattice) = (&level.map.ground, level.map.lattice());
        let mut graph = Self {
            places: (0..lattice.count() as u32).map(|node| lattice.at(node)).collect(),
            masks: vec![0; lattice.count()],
            offsets: MOVES.map(|(across, down)| lattice.step(across, down)),
            speed,
            ..Self::default()
        };
        for node in (0..lattice.count() as u32).filter(|&node| !lattice.at(node).is_nan()) {
            graph.join_neighbours(ground, node);
        }
        graph.starts = level.objectives.starts.iter().map(|&at| graph.attach(ground, lattice, at)).collect();
        graph.goals = level.objectives.places.iter().map(|&at| graph.attach(ground, lattice, at)).collect();
        for &directed in level.map.intruder_links() {
            let [entry, exit] = [directed.entry, directed.exit].map(|at| graph.attach(ground, lattice, at));
            graph.masks[entry as usize] |= HAS_LINK;
            graph.masks[exit as usize] |= HAS_LINK;
            graph.links.push(LinkEdge { entry, exit, directed });
        }
        graph.extra_edges.sort_unstable();
        graph.locked = level.objectives.itinerary.iter().map(|objective| objective.locked).collect();
        if !ground.doors.is_empty() {
            let near = |&at: &Vec2| if at.is_nan() { 0 } else { ground.doors.near(at, 4.0 * lattice.spacing) };
            graph.near_doors = graph.places.iter().map(near).collect();
        }
        graph.distance_fields.resize_with(graph.goals.len().min(FIELD_ROOM / graph.count()), OnceLock::new);
        graph
    }

    fn join_neighbours(&mut self, ground: &Ground, node: u32) {
        for index in (0..MOVES.len()).step_by(2) {
            let other = node.wrapping_add_signed(self.offsets[index]);
            let (from, to) = (self.at(node), self.at(other));
            if to.is_nan() {
                continue;
            }
            if ground.is_free(from, to) {
                self.masks[node as usize] |= 1 << index;
                self.masks[other as usize] |= 2 << index;
            } else if index < 4 {
                self.join_by_elbow(ground, node, other);
            }
        }
    }

    fn join_by_elbow(&mut self, ground: &Ground, from: u32, to: u32) {
        if let Some(turn) = elbow(ground, self.at(from), self.at(to)) {
            let turn = self.add(turn);
            self.join(from, turn);
            self.join(turn, to);
        }
    }

    /// Adds a vertex that is joined to the nodes around it.
    fn attach(&mut self, ground: &Ground, lattice: &Lattice, at: Vec2) -> u32 {
        let vertex = self.add(at);
        for node in lattice.around(at, 2.0 * lattice.spacing).filter(|&node| !lattice.at(node).is_nan()) {
            if ground.is_free(at, lattice.at(node)) {
                self.join(vertex, node);
            } else {
                self.join_by_elbow(ground, vertex, node);
            }
        }
        vertex
    }

    fn add(&mut self, at: Vec2) -> u32 {
        self.places.push(at);
        self.masks.push(0);
        self.places.len() as u32 - 1
    }

    fn join(&mut self, first: u32, second: u32) {
        for (from, to) in [(first, second), (second, first)] {
            self.masks[from as usize] |= HAS_EXTRA;
            self.extra_edges.push((from, to));
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn at(&self, vertex: u32) -> Vec2 {
        self.places[vertex as usize]
    }

    #[inline]
    pub fn doors_near(&self, vertex: u32) -> DoorSet {
        self.near_doors.get(vertex as usize).copied().unwrap_or(0)
    }

    /// Whether one of some `doors` stops a walk between two neighbours.
    #[inline]
    pub fn is_barred(&self, ground: &Ground, doors: DoorSet, from: u32, to: u32) -> bool {
        let doors = doors & self.doors_near(from);
        doors != 0 && !ground.is_free_of(doors, self.at(from), self.at(to))
    }

    /// The vertices that a body can walk straight to, and back from. Unless it is `thorough` it leaves out the
    /// knight's moves, which cost most to check, and without which a straight line is up to 8% longer.
    #[inline]
    pub fn neighbours(&self, vertex: u32, thorough: bool) -> impl Iterator<Item = u32> {
        let mask = self.masks[vertex as usize];
        let moves = (0..MOVES.len() >> u32::from(!thorough)).filter(move |index| mask >> index & 1 == 1);
        let extra = match mask & HAS_EXTRA {
            0 => &[],
            _ => &self.extra_edges[self.extra_edges.partition_point(|&(from, _)| from < vertex)..],
        };
        let extra = extra.iter().take_while(move |&&(from, _)| from == vertex).map(|&(_, to)| to);
        moves.map(move |index| vertex.wrapping_add_signed(self.offsets[index])).chain(extra)
    }

    /// The links that begin at a vertex, each with its index.
    pub fn links_from(&self, vertex: u32) -> impl Iterator<Item = (usize, &LinkEdge)> {
        self.links_if_any(vertex).iter().enumerate().filter(move |(_, link)| link.entry == vertex)
    }

    fn links_if_any(&self, vertex: u32) -> &[LinkEdge] {
        if self.masks[vertex as usize] & HAS_LINK == 0 { &[] } else { &self.links }
    }

    /// At most the metres of plain floor that take as long, at the highest speed, as the route to a goal.
    #[inline]
    pub fn distance(&self, ground: &Ground, vertex: u32, goal: usize) -> f32 {
        match self.distance_fields.get(goal) {
            Some(distance_field) => {
                distance_field.get_or_init(|| self.distance_field(ground, self.goals[goal]))[vertex as usize]
            }
            None if self.links.is_empty() => self.at(vertex).distance(self.at(self.goals[goal])),
            None => 0.0,
        }
    }

    fn distance_field(&self, ground: &Ground, goal: u32) -> Vec<f32> {
        let (mut distance_field, mut open) = (vec![f32::INFINITY; self.count()], Queue::default());
        distance_field[goal as usize] = 0.0;
        open.push(0.0, goal);
        while let Some((distance, vertex)) = open.pop() {
            if distance > distance_field[vertex as usize] {
                continue;
            }
            let walks =
                self.neighbours(vertex, true).map(|from| (from, ground.walk_cost(self.at(from), self.at(vertex))));
            let links = self.links_if_any(vertex).iter().filter(|link| link.exit == vertex);
            for (from, cost) in walks.chain(links.map(|link| (link.entry, link.directed.cost.time * self.speed))) {
                if distance + cost < distance_field[from as usize] {
                    distance_field[from as usize] = distance + cost;
                    open.push(distance + cost, from);
                }
            }
        }
        distance_field
    }
}
