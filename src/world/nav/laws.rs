//! Tests that finding the way depends on a level's shape, and not on its cells, its padding or its handedness.

use glam::Vec2;
use proptest::prelude::*;

use super::{Ground, NavMap, Navigator, Traveller};
use crate::world::level::{Grid, Level, Link, Terrain, Who};

const SIDE: usize = 12;

fn map(grid: &Grid, cell_size: f32) -> NavMap {
    let mut level = Level::new("test", grid.clone());
    level.cell_size = cell_size;
    NavMap::new(&level)
}

/// A grid whose cells are copied from where `source` says.
fn redrawn(grid: &Grid, side: usize, source: impl Fn(i32, i32) -> (i32, i32)) -> Grid {
    let cells = (0..side * side).map(|index| source((index % side) as i32, (index / side) as i32));
    Grid::new(side, side, cells.map(|(column, row)| grid.at(column, row)).collect()).unwrap()
}

fn halved(grid: &Grid) -> Grid {
    redrawn(grid, 2 * grid.width(), |column, row| (column / 2, row / 2))
}

/// Floor with rectangles of the given terrains on it.
fn grids(terrains: &'static [Terrain], side: usize) -> impl Strategy<Value = Grid> {
    let rectangle = (0..side, 0..side, 1..4_usize, 1..4_usize, prop::sample::select(terrains));
    prop::collection::vec(rectangle, 1..16).prop_map(move |rectangles| {
        let mut cells = vec![Terrain::Floor; side * side];
        for (left, top, width, height, terrain) in rectangles {
            for row in top..side.min(top + height) {
                cells[row * side..][left..side.min(left + width)].fill(terrain);
            }
        }
        Grid::new(side, side, cells).unwrap()
    })
}

fn walls() -> impl Strategy<Value = Grid> {
    grids(&[Terrain::Wall], SIDE)
}

fn cell_sizes() -> impl Strategy<Value = f32> {
    prop::sample::select(&[0.1_f32, 0.2, 0.25, 0.32, 0.5, 0.64, 1.0][..])
}

/// Positions in cells.
fn positions(count: usize) -> impl Strategy<Value = Vec<Vec2>> {
    prop::collection::vec(prop::array::uniform2(0.0..SIDE as f32).prop_map(Vec2::from), count)
}

/// The cost, and the points from start to end.
fn route(map: &NavMap, side: f32, from: Vec2, to: Vec2) -> Option<(f32, Vec<Vec2>)> {
    let mut path = vec![from.into()];
    let cost = Navigator::new(map).route(Traveller { side, ..Traveller::GUARD }, from, to, &mut path).ok()?;
    Some((cost, path.iter().map(|point| point.at).collect()))
}

fn assert_near(place: Vec2, expected: [f32; 2]) {
    assert!(place.distance(expected.into()) < 1e-4, "{place} is not {expected:?}");
}

#[test]
fn clearance_is_a_bodys_radius_in_small_cells_except_beside_a_narrow_gap() {
    // A room 4 m square, with a slit 0.1 m wide and 0.2 m deep at its top left.
    let rows = format!("{}{}", format!(".{} ", "#".repeat(39)).repeat(2), format!("{} ", ".".repeat(40)).repeat(38));
    let ground = Ground::new(&Grid::from_drawing(&rows).unwrap(), 0.1);
    assert_near(ground.standing_room(Vec2::new(3.95, 2.02)), [3.7, 2.02]);
    assert_near(ground.standing_room(Vec2::new(3.95, 3.8)), [3.7, 3.7]);
    assert_near(ground.standing_room(Vec2::new(0.01, 0.1)), [0.045, 0.1]);
    assert!(!ground.fits(Vec2::new(2.0, 0.49)) && ground.fits(Vec2::new(2.0, 0.5)));
}

#[test]
fn a_body_beside_a_pillars_corner_moves_along_one_axis_unless_the_two_tie() {
    let ground = Ground::new(&Grid::from_drawing("... .#. ...").unwrap(), 1.0);
    assert_near(ground.standing_room(Vec2::new(0.8, 0.9)), [0.7, 0.9]);
    assert_near(ground.standing_room(Vec2::new(0.8, 2.2)), [0.7, 2.3]);
}

#[test]
fn a_traveller_passes_a_pillar_on_its_own_side() {
    let map = map(&Grid::from_drawing("..... ..#.. .....").unwrap(), 1.0);
    let first_point = |side, from, to| route(&map, side, Vec2::new(from, 1.5), Vec2::new(to, 1.5)).unwrap().1[1];
    assert_near(first_point(1.0, 0.5, 4.5), [1.7, 2.3]);
    assert_near(first_point(-1.0, 0.5, 4.5), [1.7, 0.7]);
    assert_near(first_point(1.0, 4.5, 0.5), [3.3, 0.7]);
}

#[test]
fn the_nearest_reachable_place_is_at_the_last_fence_that_a_party_cannot_cross() {
    let mut level = Level::new("test", Grid::from_drawing("..=..=.. ..=..=..").unwrap());
    level.links.push(Link { who: Who::Intruders, ..Link::new([1.0, 0.0], [3.0, 0.0], 1.0) });
    let map = NavMap::new(&level);
    let nearest = |party, to: [f32; 2]| Navigator::new(&map).nearest_reachable(party, Vec2::splat(0.5), to.into());
    assert_near(nearest(Who::Guards, [7.0, 1.2]), [1.7, 1.2]);
    assert_near(nearest(Who::Intruders, [7.0, 1.2]), [4.7, 1.2]);
    assert_near(nearest(Who::Intruders, [4.0, 1.9]), [4.0, 1.7]);
    assert_near(nearest(Who::Guards, [-5.0, 9.0]), [0.3, 1.7]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_free_route_joins_any_two_cells_of_a_region(
        (grid, cell_size) in prop_oneof![(walls(), cell_sizes()), (grids(&[Terrain::Wall], 22), 0.05..0.4_f32)],
        start in positions(1),
    ) {
        let map = map(&grid, cell_size);
        let ground = &map.ground;
        let start = start[0] * cell_size;
        for centre in (0..grid.cells().len()).map(|index| ground.centre(grid.cell(index))) {
            if ground.is_connected(start, centre) {
                let way = route(&map, 1.0, ground.standing_room(start), ground.standing_room(centre));
                prop_assert!(way.is_some_and(|(_, way)| way.windows(2).all(|leg| ground.is_free(leg[0], leg[1]))));
            }
        }
    }

    #[test]
    fn half_cells_change_no_standing_room_and_no_route(
        grid in prop_oneof![walls(), grids(&[Terrain::Wall, Terrain::Slow], SIDE)],
        cell_size in cell_sizes(),
        positions in positions(12),
    ) {
        let (whole, half) = (map(&grid, cell_size), map(&halved(&grid), cell_size / 2.0));
        let stands = |map: &NavMap, at: Vec2| map.ground.standing_room(at * cell_size);
        let tolerance = if whole.ground.has_slow_ground() { 0.02 } else { 0.001 };
        for ends in positions.windows(2) {
            let (from, to) = (stands(&whole, ends[0]), stands(&whole, ends[1]));
            prop_assert!(from.distance(stands(&half, ends[0])) < 1e-4);
            let [before, after] = [&whole, &half].map(|map| route(map, 0.0, from, to).map_or(-1.0, |(cost, _)| cost));
            prop_assert!((before - after).abs() <= tolerance * before.abs(), "{before} against {after}");
        }
    }

    #[test]
    fn a_mirrored_level_and_side_give_the_mirrored_route(
        quarter in prop_oneof![walls(), grids(&[Terrain::Wall, Terrain::Slow], SIDE)],
        cell_size in prop::sample::select(&[0.5_f32, 1.0][..]),
        ends in prop::collection::vec(prop::array::uniform2(prop::sample::select(&[0, 2, 5, 8, 10][..])), 12),
    ) {
        // A level that is its own mirror image is full of ties. The copies are padded, too.
        let grid = redrawn(&quarter, 11, |column, row| ((column - 5).abs(), (row - 5).abs()));
        let mirrored = map(&redrawn(&grid, 14, |column, row| (13 - column, row)), cell_size);
        let transposed = map(&redrawn(&grid, 14, |column, row| (row - 3, column)), cell_size);
        let plain = map(&grid, cell_size);
        let mirror = |at: Vec2| at.with_x(14.0 * cell_size - at.x);
        let transpose = |at: Vec2| Vec2::new(at.y, at.x + 3.0 * cell_size);
        for ends in ends.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|cell| plain.ground.standing_room(plain.ground.centre(cell.into())));
            let Some((_, way)) = route(&plain, 1.0, from, to) else { continue };
            for (copy, moved) in [(&mirrored, &mirror as &dyn Fn(Vec2) -> Vec2), (&transposed, &transpose)] {
                let (_, other) = route(copy, -1.0, moved(from), moved(to)).unwrap();
                let agree = way.iter().zip(&other).all(|(&at, &other)| moved(at).distance(other) < 1e-3);
                prop_assert!(agree && way.len() == other.len(), "{way:?} against {other:?}");
            }
        }
    }

    #[test]
    fn spots_can_be_stood_on_and_move_with_the_level(
        grid in walls(),
        cell_size in prop::sample::select(&[0.5_f32, 1.0, 2.0][..]),
    ) {
        let spots = |map: &NavMap| {
            let all = (0..map.spots().count() as u32).map(|spot| (map.spots().at(spot), map.spots().neighbours(spot).len()));
            all.collect::<Vec<_>>()
        };
        let plain = map(&grid, cell_size);
        let half = spots(&map(&halved(&grid), cell_size / 2.0));
        let mirrored = spots(&map(&redrawn(&grid, 15, |column, row| (14 - column, row)), cell_size));
        prop_assert!(half.len() == plain.spots().count() && mirrored.len() == half.len());
        for (spot, (at, edges)) in (0..).zip(spots(&plain)) {
            prop_assert!(plain.ground.fits(at) && plain.spots().under(&plain.ground, at) == Some(spot));
            for (copy, at) in [(&half, at), (&mirrored, at.with_x(15.0 * cell_size - at.x))] {
                prop_assert!(copy.iter().any(|other| other.0.distance(at) < 1e-3 && other.1 == edges), "{at}");
            }
        }
    }

    #[test]
    fn no_reachable_place_is_nearer_than_the_nearest(
        grid in walls(),
        cell_size in cell_sizes(),
        positions in positions(400),
    ) {
        let (whole, half) = (map(&grid, cell_size), map(&halved(&grid), cell_size / 2.0));
        let (ground, from) = (&whole.ground, positions[0] * cell_size);
        let is_reachable = |&at: &Vec2| ground.fits(at) && ground.is_connected(from, at);
        let places: Vec<Vec2> = positions.iter().map(|&at| at * cell_size).filter(is_reachable).collect();
        for to in positions[1..30].iter().map(|&at| at * cell_size) {
            if ground.region(from).is_some() && !ground.is_connected(from, to) {
                let [near, other] = [&whole, &half].map(|map| Navigator::new(map).nearest_reachable(Who::Guards, from, to));
                prop_assert!(is_reachable(&near) && near.distance(other) < 1e-3);
                prop_assert!(places.iter().all(|place| place.distance(to) >= near.distance(to) - 0.006));
            }
        }
    }
}
