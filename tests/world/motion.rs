//! What holds for everyone, on any level.

use guardtune::world::{Episode, Grid, Intruder, Patrol, Placement, Point, Style, Terrain};
use proptest::prelude::*;

use crate::routes::{drawing, is_clear};
use crate::scene::{Scene, Take, distance};

/// A scene whose points are picked from the largest connected part of a drawing.
fn scene(drawing: &str, picks: [prop::sample::Index; 8]) -> Option<Scene> {
    let grid = Grid::from_drawing(drawing)?;
    let regions = grid.regions();
    let largest =
        (1..=*regions.iter().max()?).max_by_key(|id| regions.iter().filter(|&region| region == id).count())?;
    let cells = (0..regions.len()).filter(|&cell| regions[cell] == largest);
    let floor: Vec<Point> = cells.map(|cell| [(cell % grid.width()) as f32, (cell / grid.width()) as f32]).collect();
    let [start, goal, a, b, c, d, e, f] = picks.map(|pick| *pick.get(&floor));
    let mut wanderer = Placement::new(vec![d, e]);
    wanderer.patrol = Patrol::Wander;
    let scene = Scene::new(drawing, start, goal).guard(Placement::new(vec![a, b, c])).guard(wanderer).post(f, 45.0);
    Some(scene.set("hearing.radius", 5.0).set("move.chase_speed", 3.0).set("attack.range", 0.3))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn nobody_enters_a_wall_or_exceeds_their_speed(
        drawing in drawing("##=\"~,...........", 16),
        picks in any::<[prop::sample::Index; 8]>(),
        cell_size in prop::sample::select(vec![0.25f32, 0.5, 1.0, 1.0, 3.0]),
        tick_rate in prop::sample::select(vec![2u32, 10, 30]),
        style in prop::sample::select(Style::ALL),
    ) {
        let Some(mut scene) = scene(&drawing, picks) else { return Ok(()) };
        (scene.level.cell_size, scene.sim.tick_rate) = (cell_size, tick_rate);
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &Intruder::new("test", style), 7)));
        let guards = take.guards.iter().map(|poses| (poses.iter().map(|pose| pose.at).collect(), 3.0));
        let room = (0.3 / cell_size).min(0.45) - 0.01;
        for (path, speed) in guards.chain([(take.intruder.clone(), 4.5 * 1.1)]) {
            let path: Vec<Point> = path;
            prop_assert!(path.iter().all(|&at| is_clear(&scene.level.grid, at, room, |cell: Terrain| !cell.is_walkable())));
            let longest = path.windows(2).map(|step| distance(step[0], step[1]) * cell_size).fold(0.0, f32::max);
            prop_assert!(longest <= speed / tick_rate as f32 + 1e-4, "{longest}");
        }
    }
}
