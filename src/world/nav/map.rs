//! Everything that is baked from a level for finding the way.

use std::sync::OnceLock;

use glam::Vec2;

use super::boundary::Boundary;
use super::destination::Destination;
use super::ground::{Ground, NoRoute};
use super::lattice::Lattice;
use super::links::{DirectedLink, LinkLabel, Links};
use super::path_point::{MOST_POINTS, PathPoint};
use super::router::{RouteRequest, Router, Scratch};
use super::spots::Spots;
use crate::world::level::{DoorSet, Level, Objective, Terrain, Who, members};

#[derive(Debug)]
pub(in crate::world) struct NavMap {
    pub ground: Ground,
    shortest: Router,
    /// The router that counts slow ground as slow; `None` if the level has none.
    quickest: Option<Router>,
    guard_links: Links,
    intruder_links: Links,
    /// The same level with some doors barred, the fewest first: those that are locked at each stage of the itinerary,
    /// and then all of them.
    barred: Vec<(DoorSet, NavMap)>,
    lattice: OnceLock<Lattice>,
    spots: OnceLock<Spots>,
    boundary: OnceLock<Boundary>,
}

/// Who a route is for, which decides the links that it may use and whether they are worth their time.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct Traveller {
    pub party: Who,
    /// In metres a second.
    pub speed: f32,
    /// It goes straight wherever it can, even over slow ground, as along the edges of a network.
    pub straight: bool,
    /// Where routes of equal cost part, 1 takes the one to its right (a positive `perp_dot`), and -1 that to its left.
    /// 0 takes whichever is found first, which is quicker but differs on a mirrored level.
    pub side: f32,
}

impl Traveller {
    /// A guard at the default patrol speed, for what is worked out before there is a profile.
    pub const GUARD: Self = Self { party: Who::Guards, speed: 1.5, straight: false, side: 0.0 };
    /// A guard that keeps to a network's edges.
    pub const ON_EDGES: Self = Self { straight: true, ..Self::GUARD };
    /// An intruder at the default walking speed.
    pub const INTRUDER: Self = Self { party: Who::Intruders, speed: 2.2, straight: false, side: 0.0 };
}

impl NavMap {
    /// For a settled level that is not a section.
    pub fn new(level: &Level) -> Self {
        let itinerary = level.itinerary().unwrap_or_default();
        let mut sets: Vec<DoorSet> = itinerary.iter().map(|objective| objective.locked).collect();
        sets.push(level.doors_where(|_| true));
        sets.sort_by_key(|set| set.count_ones());
        sets.dedup();
        let barred = sets.into_iter().filter(|&set| set != 0).map(|set| {
            let mut grid = level.grid.clone();
            members(set).flat_map(|door| level.doors[door].cells()).for_each(|cell| grid.set(cell, Terrain::Barrier));
            (set, Self::on(Ground::new(&grid, level.cell_size), level, &itinerary))
        });
        Self { barred: barred.collect(), ..Self::on(Ground::of(level), level, &itinerary) }
    }

    fn on(ground: Ground, level: &Level, itinerary: &[Objective]) -> Self {
        let mut map = Self {
            shortest: Router::new(&ground, false),
            quickest: ground.has_slow_ground().then(|| Router::new(&ground, true)),
            guard_links: Links::new(&ground, &level.links, Who::Guards),
            intruder_links: Links::new(&ground, &level.links, Who::Intruders),
            barred: Vec::new(),
            spots: OnceLock::new(),
            lattice: OnceLock::new(),
            boundary: OnceLock::new(),
            ground,
        };
        let destinations = destinations(&map.ground, level, itinerary, &map.intruder_links.directed);
        map.quickest.as_mut().unwrap_or(&mut map.shortest).expect(destinations);
        map
    }

    fn router(&self) -> &Router {
        self.quickest.as_ref().unwrap_or(&self.shortest)
    }

    pub fn lattice(&self) -> &Lattice {
        self.lattice.get_or_init(|| Lattice::new(&self.ground, Vec2::ZERO))
    }

    fn links(&self, party: Who) -> &Links {
        if party == Who::Guards { &self.guard_links } else { &self.intruder_links }
    }

    /// Lays the lattice off its usual place, before it is first used.
    #[cfg(test)]
    pub fn shift_lattice(&self, offset: Vec2) {
        self.lattice.set(Lattice::new(&self.ground, offset)).expect("the lattice is unused");
    }

    /// Each way across a link that is open to intruders.
    pub fn intruder_links(&self) -> &[DirectedLink] {
        &self.intruder_links.directed
    }

    pub fn spots(&self) -> &Spots {
        let links = self.intruder_links().iter().map(|link| [link.entry, link.exit]);
        self.spots.get_or_init(|| Spots::new(&self.ground, links))
    }

    /// An intruder's way across the nearest link whose entry it can walk straight to within `reach` metres.
    pub fn nearest_link(&self, from: Vec2, reach: f32) -> Option<[PathPoint; 2]> {
        let directed = self.intruder_links.directed.iter();
        let near = directed.filter(|link| from.distance(link.entry) <= reach && self.ground.is_free(from, link.entry));
        let link = near.min_by(|a, b| from.distance(a.entry).total_cmp(&from.distance(b.entry)))?;
        Some([link.entry.into(), PathPoint { at: link.exit, link: Some(link.cost) }])
    }
}

/// The ends of an intruder's walks, each with their other ends: its goals, its starts, and the entries of its links.
fn destinations(
    ground: &Ground,
    level: &Level,
    itinerary: &[Objective],
    directed: &[DirectedLink],
) -> impl Iterator<Item = Destination> {
    let starts: Vec<Vec2> = level.starts.iter().map(|&at| ground.stand_at(at)).collect();
    let goals: Vec<Vec2> = itinerary.iter().map(|objective| ground.stand_at(objective.at)).collect();
    let (entries, exits): (Vec<Vec2>, Vec<Vec2>) = directed.iter().map(|link| (link.entry, link.exit)).unzip();
    [&goals[..], &starts, &entries].concat().into_iter().map(move |at| {
        let legs = starts.iter().copied().zip(goals.first().into_iter().copied().cycle());
        let legs = legs.chain(goals.windows(2).map(|leg| (leg[0], leg[1])));
        let other_ends = legs.filter_map(|(from, to)| if to == at { Some(from) } else { (from == at).then_some(to) });
        let to_link = starts.iter().chain(&goals).filter(|_| entries.contains(&at));
        Destination::new(ground, at, other_ends.chain(to_link.chain(&exits).copied()))
    })
}

/// A map with the working space for queries, which each episode has one of.
#[derive(Debug)]
pub(in crate::world) struct Navigator<'a> {
    pub map: &'a NavMap,
    scratch: Scratch,
    /// For each of the map's barred ones, and the index of the one that intruders' routes are found on.
    barred_scratches: Vec<Scratch>,
    barred: Option<usize>,
    labels: Vec<LinkLabel>,
    spare_path: Vec<PathPoint>,
    regions: Vec<u32>,
}

impl<'a> Navigator<'a> {
    pub fn new(map: &'a NavMap) -> Self {
        let scratch = map.router().scratch();
        let barred_scratches = map.barred.iter().map(|(_, barred)| barred.router().scratch()).collect();
        let labels = Vec::with_capacity(map.guard_links.directed.len().max(map.intruder_links.directed.len()));
        let regions = Vec::with_capacity(labels.capacity() + 1);
        let spare_path = Vec::with_capacity(MOST_POINTS);
        Self { map, scratch, barred_scratches, barred: None, labels, regions, spare_path }
    }

    /// Keeps intruders' routes out of these doors from now on, and of as few others as the map allows.
    pub fn bar(&mut self, doors: DoorSet) {
        self.barred = self.map.barred.iter().position(|(set, _)| doors != 0 && doors & !set == 0);
    }

    /// The same for one query.
    pub fn barring<T>(&mut self, doors: DoorSet, query: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.barred;
        self.bar(doors);
        let answer = query(self);
        self.barred = before;
        answer
    }

    /// Appends the quickest route's points and then `to` to `path`, and returns its cost in metres of plain floor.
    #[inline]
    pub fn route(
        &mut self,
        traveller: Traveller,
        from: Vec2,
        to: Vec2,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        self.route_within(traveller, from, to, f32::INFINITY, path)
    }

    /// The same, but a route that costs more than `most` may be reported as none, which spares a search of a maze.
    #[inline]
    pub fn route_within(
        &mut self,
        traveller: Traveller,
        from: Vec2,
        to: Vec2,
        most: f32,
        path: &mut Vec<PathPoint>,
    ) -> Result<f32, NoRoute> {
        let (map, scratch) = match self.barred.filter(|_| traveller.party == Who::Intruders) {
            Some(index) => (&self.map.barred[index].1, &mut self.barred_scratches[index]),
            None => (self.map, &mut self.scratch),
        };
        if traveller.straight && map.ground.is_free(from, to) {
            path.push(to.into());
            return Ok(map.ground.walk_cost(from, to));
        }
        let (router, links) = (map.router(), map.links(traveller.party));
        // The walks between links are cached for other queries, so they must not be cut short.
        let most = if links.directed.is_empty() { most } else { f32::INFINITY };
        let mut walk = |from, to, path: &mut Vec<PathPoint>| {
            router.route(&map.ground, RouteRequest { from, to, side: traveller.side, most }, scratch, path)
        };
        if links.directed.is_empty() {
            return walk(from, to, path);
        }
        links.route(from, to, traveller.speed, &mut walk, &mut self.labels, path)
    }

    /// The nearest place to `to`, in a straight line, where a body fits and that a party can get to from `from`, on
    /// foot or by its links. It is `from` if that is off the floor.
    pub fn nearest_reachable(&mut self, party: Who, from: Vec2, to: Vec2) -> Vec2 {
        let NavMap { ground, boundary, .. } = self.map;
        let (Some(start), end) = (ground.region(from), ground.region(to)) else { return from };
        if end != Some(start) {
            self.map.links(party).regions_from(ground, start, &mut self.regions);
            if end.is_none_or(|end| !self.regions.contains(&end)) {
                return boundary.get_or_init(|| Boundary::new(ground)).nearest(&self.regions, from, to).unwrap_or(from);
            }
        }
        ground.standing_room(to)
    }

    /// The cost of the quickest route, in metres of plain floor.
    pub fn cost(&mut self, traveller: Traveller, from: Vec2, to: Vec2) -> Result<f32, NoRoute> {
        let mut path = std::mem::take(&mut self.spare_path);
        path.clear();
        let cost = self.route(traveller, from, to, &mut path);
        self.spare_path = path;
        cost
    }

    /// Whether two positions are within `reach` metres of each other along the floor.
    pub fn is_within(&mut self, from: Vec2, to: Vec2, reach: f32) -> bool {
        let NavMap { ground, shortest, .. } = self.map;
        if from.distance_squared(to) > reach * reach {
            return false;
        }
        self.spare_path.clear();
        let request = RouteRequest { from, to, side: 0.0, most: reach };
        ground.is_open(from, to)
            || shortest.route(ground, request, &mut self.scratch, &mut self.spare_path).is_ok_and(|cost| cost <= reach)
    }

    /// The spot that stands for a position, if that is on the floor.
    #[inline]
    pub fn spot(&self, position: Vec2) -> Option<u32> {
        self.map.spots().under(&self.map.ground, position)
    }
}
