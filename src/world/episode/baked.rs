//! What is worked out once for a level, whatever the profile.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use rayon::prelude::*;

use crate::world::guard::PatrolRoute;
use crate::world::intruder::{Objectives, RecentFields};
use crate::world::level::{Algorithm, DoorSet, Level, Point};
use crate::world::nav::{GraphSearchResult, NavMap, Navigator, NoRoute, PathPoint, Traveller, Waypoints, walks};

/// A level made ready for play. Bake it once and share it between threads; its tables fill in as they are used.
#[derive(Debug)]
pub struct BakedLevel {
    level: Level,
    /// The sections of a level share these three, wherever their guards are placed.
    pub(in crate::world) map: Arc<NavMap>,
    section_of_each_cell: Arc<OnceLock<Vec<u8>>>,
    waypoints: Arc<Waypoints>,
    /// Every placement of one section shares these.
    pub(in crate::world) objectives: Arc<Objectives>,
    pub(super) recent_fields: Arc<RecentFields>,
    pub(super) patrols: Vec<PatrolRoute>,
    /// For each guard, the one that it follows.
    pub(super) leaders: Vec<Option<usize>>,
}

/// The quickest taut line between two points that keeps a body clear of walls.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    /// Its start, each turning point, and its end.
    pub points: Vec<Point>,
    /// The indices of the points that are reached across a link, and not on foot.
    pub link_exits: Vec<usize>,
    /// Metres walked.
    pub length: f32,
    /// Seconds at one metre a second, which is more than the length where it crosses slow ground or a link.
    pub time: f32,
}

/// Working space for route queries on one level.
#[derive(Debug)]
pub struct Pathfinder<'a> {
    navigator: Navigator<'a>,
    path: Vec<PathPoint>,
}

#[allow(dead_code, reason = "the benchmarks time routes through it")]
impl Pathfinder<'_> {
    /// The metres of plain floor that take as long as [`BakedLevel::route`] does.
    pub fn cost(&mut self, from: Point, to: Point) -> Result<f32, NoRoute> {
        let ground = &self.navigator.map.ground;
        self.path.clear();
        self.navigator.route(Traveller::INTRUDER, ground.place(from)?, ground.place(to)?, &mut self.path)
    }
}

impl BakedLevel {
    /// Bakes a level as the loader gave it. It does not check changes made since.
    ///
    /// # Panics
    /// If a guard has neither a route nor a leader. Playing a level with no start or no goal panics too.
    pub fn new(level: Level) -> Self {
        let map = Arc::new(NavMap::new(level.whole()));
        let (waypoints, objectives) =
            (Waypoints::new(&map, &level.network).into(), Objectives::new(&map, &level).into());
        let (section_of_each_cell, recent_fields, patrols, leaders) = Default::default();
        Self { level, map, section_of_each_cell, waypoints, objectives, recent_fields, patrols, leaders }.with_patrols()
    }

    /// Another section of the same level, or the whole of it, on the map that is already baked.
    pub(crate) fn sibling(&self, level: Level) -> Self {
        let objectives = Objectives::new(&self.map, &level).into();
        Self { objectives, recent_fields: Arc::default(), ..self.with_guards_of(level) }
    }

    /// The same level with its guards placed otherwise. It keeps every table.
    pub(crate) fn with_guards_of(&self, level: Level) -> Self {
        let (map, section_of_each_cell) = (Arc::clone(&self.map), Arc::clone(&self.section_of_each_cell));
        let (waypoints, objectives) = (Arc::clone(&self.waypoints), Arc::clone(&self.objectives));
        let (recent_fields, (patrols, leaders)) = (Arc::clone(&self.recent_fields), Default::default());
        Self { level, map, section_of_each_cell, waypoints, objectives, recent_fields, patrols, leaders }.with_patrols()
    }

    /// Bakes a list of levels on the current rayon pool. The sections of a level share its map.
    pub(crate) fn all<'a>(levels: impl Iterator<Item = &'a Level>) -> Vec<Self> {
        let levels: Vec<&Level> = levels.collect();
        let bake = |sections: &[&Level]| {
            let first = Self::new(sections[0].clone());
            let others: Vec<Self> = sections[1..].iter().map(|&section| first.sibling(section.clone())).collect();
            [first].into_iter().chain(others)
        };
        levels.par_chunk_by(|one, next| std::ptr::eq(one.whole(), next.whole())).flat_map_iter(bake).collect()
    }

    fn with_patrols(self) -> Self {
        let Self { level, map, waypoints, .. } = &self;
        let leaders: Vec<_> = (0..level.guards.len()).map(|guard| level.leader_of(guard)).collect();
        // A follower gets its leader's route, which it takes over if the leader is taken down.
        let route = |(guard, leader): (usize, &Option<usize>)| {
            PatrolRoute::new(level, &level.guards[leader.unwrap_or(guard)], &map.ground, waypoints)
        };
        Self { patrols: leaders.iter().enumerate().map(route).collect(), leaders, ..self }
    }

    /// For each cell, whether it is floor. In a section it must also belong to that section.
    pub(super) fn own_floor(&self) -> Vec<bool> {
        let Some(number) = self.level.section_number() else {
            return self.level.grid.cells().iter().map(|terrain| terrain.is_walkable()).collect();
        };
        let numbers = self.section_of_each_cell.get_or_init(|| self.level.whole().section_of_each_cell());
        numbers.iter().map(|&own| usize::from(own) == number).collect()
    }

    /// The quickest way through the itinerary for a walking intruder, leg by leg, with a first leg from each start.
    pub(crate) fn quickest_way(&self) -> Vec<Route> {
        let Objectives { starts, places, itinerary, .. } = &*self.objectives;
        let origins = |leg: usize| if leg == 0 { &starts[..] } else { &places[leg - 1..leg] };
        let legs = (0..places.len()).flat_map(|leg| origins(leg).iter().map(move |&from| (leg, [from, places[leg]])));
        legs.filter_map(|(leg, ends)| self.route_through(Traveller::INTRUDER, itinerary[leg].locked, &ends).ok())
            .collect()
    }

    /// The level as it was given.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The route that a walking intruder would take between two points if no door were locked.
    pub(crate) fn route(&self, from: Point, to: Point) -> Result<Route, NoRoute> {
        self.route_through(Traveller::INTRUDER, 0, &[self.map.ground.place(from)?, self.map.ground.place(to)?])
    }

    /// For many queries that need only a route's cost, which it finds without allocating.
    #[allow(dead_code, reason = "the benchmarks time routes through it")]
    pub(crate) fn pathfinder(&self) -> Pathfinder<'_> {
        Pathfinder { navigator: Navigator::new(&self.map), path: Vec::new() }
    }

    /// Searches the level's network between two waypoints, by their indices, and gives the route that a guard would
    /// then walk. The search's cost is in seconds at one metre a second, times each edge's weight.
    ///
    /// # Panics
    /// If the network has no such waypoint.
    pub(crate) fn search_network(
        &self,
        algorithm: Algorithm,
        from: usize,
        to: usize,
    ) -> (GraphSearchResult, Option<Route>) {
        let searched = self.waypoints.search(algorithm, from, to);
        let places: Vec<Vec2> = searched.path.iter().map(|&waypoint| self.waypoints.places[waypoint]).collect();
        (searched, self.route_through(Traveller::ON_EDGES, 0, &places).ok())
    }

    /// One lap of a guard's patrol, for drawing. A post, a wanderer and a follower have none.
    pub(crate) fn patrol_route(&self, guard: usize) -> Option<Route> {
        let route = self.patrols.get(guard).filter(|route| !route.wanders && !route.is_post())?;
        let count = route.stops.len();
        let leg = |from: usize| {
            [route.stops[from].at].into_iter().chain(route.via(from, (from + 1) % count).unwrap_or_default().to_vec())
        };
        let places: Vec<Vec2> = (0..count).flat_map(leg).chain([route.stops[0].at]).collect();
        let traveller = Traveller { straight: route.is_on_network(), ..Traveller::GUARD };
        self.route_through(traveller, 0, &places).ok().filter(|_| self.leaders[guard].is_none())
    }

    /// The way that a guard would walk through some points in turn.
    pub(crate) fn guard_route(&self, stops: &[Point]) -> Option<Route> {
        let places = stops.iter().map(|&stop| self.map.ground.place(stop)).collect::<Result<Vec<_>, _>>();
        self.route_through(Traveller::GUARD, 0, &places.ok()?).ok()
    }

    fn route_through(&self, traveller: Traveller, locked: DoorSet, places: &[Vec2]) -> Result<Route, NoRoute> {
        let (ground, mut navigator) = (&self.map.ground, Navigator::new(&self.map));
        navigator.bar(locked);
        let mut path = vec![PathPoint::from(*places.first().ok_or(NoRoute::Disconnected)?)];
        places.windows(2).try_for_each(|leg| navigator.route(traveller, leg[0], leg[1], &mut path).map(drop))?;
        path.dedup_by(|next, last| next.link.is_none() && next.at == last.at);

        let on_links: f32 = path.iter().filter_map(|point| point.link).map(|link| link.time).sum();
        Ok(Route {
            points: path.iter().map(|point| ground.point(point.at)).collect(),
            link_exits: (0..path.len()).filter(|&index| path[index].link.is_some()).collect(),
            length: walks(&path).fold(0.0, |length, (from, to)| length + from.distance(to)),
            time: walks(&path).fold(on_links, |time, (from, to)| time + ground.walk_cost(from, to)),
        })
    }

    /// Whether nothing opaque lies between two points on the floor. Doors are shut, and cover that either is in
    /// does not count.
    pub fn has_line(&self, from: Point, to: Point) -> bool {
        let ground = &self.map.ground;
        let [from, to] = [from, to].map(|point| ground.position(point));
        [from, to].iter().all(|&end| ground.floor_index(end).is_some()) && ground.has_line(from, to)
    }
}

impl Route {
    /// The stretches that are walked, split wherever the route crosses a link.
    pub fn walks(&self) -> impl Iterator<Item = &[Point]> {
        let (exits, end) = (self.link_exits.iter().copied(), self.points.len());
        [0].into_iter().chain(exits.clone()).zip(exits.chain([end])).map(|(first, end)| &self.points[first..end])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::brain::Profile;
    use crate::world::episode::{Ending, Setup, Sim};
    use crate::world::intruder::{Intruder, Player};
    use crate::world::random::Random;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 6, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sharing_fields_between_profiles_changes_no_outcome(
            choices in prop::collection::vec((prop::sample::select(&[60.0, 120.0][..]), 3.0..6.0, any::<bool>()), 6),
        ) {
            let file = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/levels/warehouse.yaml");
            let level = crate::input::load_level(file.as_ref()).unwrap().value;
            let (shared, intruder) = (BakedLevel::new(level.clone()), Intruder::of_skill("test", 0.5));
            for (fov, chase_speed, is_slow) in choices {
                let (mut profile, mut player) = (Profile::default(), Player::default());
                (profile.sight.fov, profile.movement.chase_speed) = (fov, chase_speed);
                player.scale_speeds(if is_slow { 0.7 } else { 1.0 });
                let outcomes = |baked: &BakedLevel| {
                    let setup = Setup::new(baked, &profile, &player, &Sim::default());
                    (0..8).map(|seed| setup.play(&intruder, seed)).collect::<Vec<_>>()
                };
                prop_assert_eq!(outcomes(&shared), outcomes(&BakedLevel::new(level.clone())));
            }
        }
    }

    #[test]
    fn where_the_lattice_lies_hardly_moves_the_museums_catch_rate() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/levels/museum.yaml");
        let level = crate::input::load_level(file.as_ref()).unwrap().value;
        let (intruder, mut stream) = (Intruder::of_skill("test", 0.25), Random::new(1, 0));
        let caught = |offset: Vec2| {
            let baked = BakedLevel::new(level.clone());
            baked.map.shift_lattice(offset);
            let setup = Setup::new(&baked, &Profile::default(), &Player::default(), &Sim::default());
            (0..3200).filter(|&seed| setup.play(&intruder, seed).ending == Ending::Caught).count()
        };
        let centred = caught(Vec2::ZERO);
        assert!((320..2880).contains(&centred), "{centred}");
        for offset in [(); 2].map(|()| stream.in_square() * 0.25) {
            // Four points of 3,200 episodes.
            assert!(caught(offset).abs_diff(centred) <= 128, "{offset}");
        }
    }
}
