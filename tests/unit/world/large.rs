//! Routes on levels with too many corners for a table.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::world::{BakedLevel, Grid, Level, Point, Terrain};

const SIDE: usize = 120;
const START: Point = [2.0, 40.0];
const GOAL: Point = [110.0, 60.0];

/// One cell in eight is of the given terrains, except on every tenth row, where the tests' points are.
fn scattered(terrains: &[Terrain]) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cells = (0..SIDE * SIDE).map(|cell| match (cell / SIDE % 10, random.gen_range(0..8 * terrains.len())) {
        (1.., draw) if draw < terrains.len() => terrains[draw],
        _ => Terrain::Floor,
    });
    Grid::new(SIDE, SIDE, cells.collect()).unwrap()
}

fn kinds() -> [Grid; 3] {
    [&[Terrain::Wall][..], &[Terrain::Slow], &[Terrain::Wall, Terrain::Slow]].map(scattered)
}

fn points() -> impl Iterator<Item = Point> {
    (0..36).map(|index| [(index * 53 % SIDE) as f32, (index % 12 * 10) as f32])
}

fn time(level: &BakedLevel, from: Point, to: Point) -> f32 {
    level.route(from, to).unwrap().time
}

#[test]
fn routes_from_a_start_or_to_a_goal_are_as_quick_as_any_search_finds() {
    for grid in kinds() {
        let mut level = Level::new("scattered", grid);
        let plain = BakedLevel::new(level.clone());
        (level.starts, level.goals) = (vec![START], vec![GOAL]);
        let with_errand = BakedLevel::new(level);
        for (from, to) in points().flat_map(|point| [(START, point), (point, GOAL)]) {
            let route = with_errand.route(from, to).unwrap();
            assert_eq!((route.points[0], route.points[route.points.len() - 1]), (from, to));
            assert!(route.points.windows(2).all(|leg| plain.has_line(leg[0], leg[1])));
            let searched = time(&plain, from, to);
            assert!(
                (route.time - searched).abs() < 0.005 * searched,
                "{from:?} to {to:?}: {route:?} against {searched}"
            );
        }
    }
}

#[test]
fn padding_and_mirroring_change_no_route_s_time() {
    for grid in kinds() {
        let rows = grid
            .drawing()
            .lines()
            .map(|row| "#####".chars().chain(row.chars().rev()).collect())
            .collect::<Vec<String>>();
        let mirrored = BakedLevel::new(Level::new("mirrored", Grid::from_drawing(&rows.join(" ")).unwrap()));
        let (plain, mirror) = (BakedLevel::new(Level::new("plain", grid)), |[x, y]: Point| [SIDE as f32 + 4.0 - x, y]);
        for from in points() {
            let (before, after) = (time(&plain, from, GOAL), time(&mirrored, mirror(from), mirror(GOAL)));
            assert!((before - after).abs() < 0.01, "{from:?}: {before} against {after}");
        }
    }
}

#[test]
fn a_route_goes_round_a_far_swamp_however_crowded_the_rest_of_the_level_is() {
    let crowd = scattered(&[Terrain::Slow]);
    let cell = |index: usize| match (index % SIDE, index / SIDE) {
        (40..80, 70..100) => Terrain::Slow,
        (_, 50..) => Terrain::Floor,
        _ => crowd.cells()[index],
    };
    let level =
        BakedLevel::new(Level::new("swamp", Grid::new(SIDE, SIDE, (0..SIDE * SIDE).map(cell).collect()).unwrap()));
    // Straight across takes 140. By its two nearer corners it is twice hypot(29.5, 9.5), and 40 between them.
    let found = time(&level, [10.0, 90.0], [109.0, 90.0]);
    assert!((101.9..101.98 * 1.02).contains(&found), "{found}");
}
