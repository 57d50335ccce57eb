//! Routes and sight lines, against hand calculation and slow, plain methods.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;

use crate::tests::world::scene::{assert_near, distance};
use crate::world::{BakedLevel, Grid, GridSearch, Level, NoRoute, Point, Terrain};

fn bake(drawing: &str) -> BakedLevel {
    BakedLevel::new(Level::new("test", Grid::from_drawing(drawing).unwrap()))
}

pub fn drawing(symbols: &'static str, side: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(symbols.as_bytes()), side * side).prop_map(move |cells| {
        cells.chunks(side).map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join("\n")
    })
}

/// Whether a point is more than `room` cells from every blocked cell along some axis.
pub fn is_clear(grid: &Grid, [x, y]: Point, room: f32, blocks: fn(Terrain) -> bool) -> bool {
    let corners = [[x - room, y - room], [x + room, y - room], [x - room, y + room], [x + room, y + room]];
    corners.map(Grid::cell_of).iter().all(|&(column, row)| !blocks(grid.at(column, row)))
}

fn samples(from: Point, to: Point, count: u32) -> impl Iterator<Item = Point> {
    let share = move |step| (step as f32 + 0.5) / count as f32;
    (0..count).map(move |step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share(step)))
}

/// The quickest time over a lattice of five points to the cell, with steps of up to three points each way.
fn lattice_time(grid: &Grid, from: (i32, i32), to: (i32, i32)) -> Option<f32> {
    let point = |(x, y): (i32, i32)| [x as f32 / 5.0, y as f32 / 5.0];
    let step_time = |here, there| {
        let times = samples(point(here), point(there), 12).map(|sample| {
            let (column, row) = Grid::cell_of(sample);
            is_clear(grid, sample, 0.299, |terrain| !terrain.is_walkable()).then(|| grid.at(column, row).slowness())
        });
        Some((there, (times.sum::<Option<f32>>()? / 12.0 * distance(point(here), point(there)) * 1e4) as u32))
    };
    let steps = |&(x, y): &(i32, i32)| {
        let around = (-3..=3).flat_map(move |across| (-3..=3).map(move |down| (x + across, y + down)));
        around.filter_map(move |there| step_time((x, y), there))
    };
    dijkstra(&(from.0 * 5, from.1 * 5), steps, |&at| at == (to.0 * 5, to.1 * 5)).map(|(_, time)| time as f32 / 1e4)
}

#[test]
fn a_route_bends_a_bodys_radius_off_each_corner() {
    let route = bake(".....\n..#..\n..#..").route([0.0, 2.0], [4.0, 2.0]).unwrap();
    assert_eq!(route.points.len(), 4);
    assert_near(distance(route.points[1], [1.2, 0.2]), 0.0);
    assert_near(route.length, 2.0 * 1.2f64.hypot(1.8) + 1.6);
}

#[test]
fn of_two_equal_routes_the_upper_wins() {
    let level = bake(".....\n..#..\n.....");
    assert!(level.route([0.0, 1.0], [4.0, 1.0]).unwrap().points[1][1] < 1.0);
    assert!(level.route([4.0, 1.0], [0.0, 1.0]).unwrap().points[1][1] < 1.0);
}

#[test]
fn a_route_wades_only_when_the_bridge_is_slower() {
    let level = bake(&format!("........\n{}", "..~~~~..\n".repeat(8)));
    let near_bridge = level.route([0.0, 1.0], [7.0, 1.0]).unwrap();
    assert_near(near_bridge.time, near_bridge.length.into());
    let far_from_it = level.route([0.0, 8.0], [7.0, 8.0]).unwrap();
    assert_near(far_from_it.length, 7.0);
    assert_near(far_from_it.time, 11.0);
}

#[test]
fn a_missing_route_says_why() {
    let level = bake(".#\n#.");
    assert_eq!(level.route([0.0, 0.0], [1.0, 1.0]), Err(NoRoute::Disconnected));
    for off_floor in [[1.0, 0.0], [-9.0, 0.0], [f32::NAN, 0.0]] {
        assert_eq!(level.route([0.0, 0.0], off_floor), Err(NoRoute::OffFloor));
    }
}

#[test]
fn sight_passes_barriers_but_not_walls_cover_or_diagonal_gaps() {
    let across = |drawing| bake(drawing).has_line([0.0, 0.0], [2.0, 0.0]);
    assert_eq!([across(".=."), across(".~."), across(".#."), across(".\".")], [true, true, false, false]);
    assert!(!bake(".#\n#.").has_line([0.0, 0.0], [1.0, 1.0]));
}

#[test]
fn whoever_is_in_cover_sees_out_of_that_patch_but_not_through_another() {
    let level = bake("\"\"\"..\"..");
    assert!(level.has_line([0.0, 0.0], [4.0, 0.0]));
    assert!(!level.has_line([0.0, 0.0], [7.0, 0.0]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(150) })]

    #[test]
    fn routes_keep_clear_of_walls_and_are_as_quick_as_a_fine_lattice_finds(
        drawing in prop_oneof![drawing("#....", 7), drawing("#~~~.....", 7)],
        [a, b, c, d] in prop::array::uniform4(0..7),
    ) {
        let level = bake(&drawing);
        let grid = &level.level().grid;
        prop_assume!(grid.at(a, b).is_walkable() && grid.at(c, d).is_walkable());
        let route = level.route([a as f32, b as f32], [c as f32, d as f32]);
        let Some(plain) = lattice_time(grid, (a, b), (c, d)) else {
            prop_assert_eq!(route, Err(NoRoute::Disconnected));
            return Ok(());
        };
        let route = route.unwrap();
        let allowance = if drawing.contains('~') { 1.05 } else { 1.001 };
        prop_assert!(route.time <= plain * allowance, "{} against {plain}", route.time);
        for sample in route.points.windows(2).flat_map(|leg| samples(leg[0], leg[1], 200)) {
            prop_assert!(is_clear(grid, sample, 0.29, |terrain| !terrain.is_walkable()));
        }
    }

    #[test]
    fn sight_lines_agree_with_dense_sampling(drawing in drawing("#=......", 9), [a, b, c, d] in prop::array::uniform4(-0.4f32..8.4)) {
        let level = bake(&drawing);
        let grid = &level.level().grid;
        prop_assume!([[a, b], [c, d]].iter().all(|&end| is_clear(grid, end, 0.0, |terrain| !terrain.is_walkable())));
        let sampled = |room| samples([a, b], [c, d], 4000).all(|sample| is_clear(grid, sample, room, Terrain::is_opaque));
        prop_assume!(sampled(0.0) == sampled(0.005));
        prop_assert_eq!(level.has_line([a, b], [c, d]), sampled(0.0));
    }

    #[test]
    fn grid_lengths_agree_with_the_pathfinding_crate(drawing in drawing("#...", 12), [a, b, c, d] in prop::array::uniform4(0..12)) {
        let grid = Grid::from_drawing(&drawing).unwrap();
        let open = |x, y| grid.at(x, y).is_walkable();
        let steps = |&(x, y): &(i32, i32)| {
            let around = (-1..=1).flat_map(move |across| (-1..=1).map(move |down| (x + across, y + down)));
            let allowed = around.filter(move |&(p, q)| open(p, q) && open(x, q) && open(p, y));
            allowed.map(move |(p, q)| ((p, q), if p != x && q != y { 1_414_214 } else { 1_000_000 }))
        };
        let expected = dijkstra(&(a, b), steps, |&at| at == (c, d)).filter(|_| open(a, b));
        let hundredths = |length: f64| (length * 100.0).round();
        prop_assert_eq!(
            GridSearch::new(&grid).length((a, b), (c, d)).map(hundredths),
            expected.map(|(_, length)| hundredths(f64::from(length) / 1e6))
        );
    }
}
