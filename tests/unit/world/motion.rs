//! What holds for everyone, on any level.

use proptest::prelude::*;

use crate::tests::world::routes::{drawing, is_clear};
use crate::tests::world::scene::{Scene, Take, distance};
use crate::world::{Episode, Grid, Intruder, Link, Patrol, Placement, Point, Style, Terrain};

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

fn with_every_mechanism(mut scene: Scene) -> Scene {
    let level = &mut scene.level;
    let mut drop = Link::new(level.guards[0].route[0], level.goals[0], 0.3);
    drop.one_way = true;
    level.links = vec![Link::new(level.starts[0], level.guards[1].route[0], 1.0), drop];
    level.guards[0].name = Some("leader".into());
    level.guards.extend([Placement::following("leader"), Placement::following("leader")]);
    scene.profile.set_choice("search.method", "occupancy").unwrap();
    let scene = scene.set("move.separation", 0.8).set("patrol.wander_interval", 2.0).set("call_out.radius", 8.0);
    scene.set("attack.damage", 20.0).set("attack.wind_up", 0.2)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn nobody_enters_a_wall_or_exceeds_their_speed(
        drawing in drawing("##=\"~,...........", 16),
        picks in any::<[prop::sample::Index; 8]>(),
        cell_size in prop::sample::select(vec![0.25f32, 0.5, 1.0, 1.0, 3.0]),
        tick_rate in prop::sample::select(vec![2u32, 10, 30]),
        everything in any::<bool>(),
        style in prop::sample::select(Style::ALL),
    ) {
        let Some(mut scene) = scene(&drawing, picks) else { return Ok(()) };
        (scene.level.cell_size, scene.sim.tick_rate) = (cell_size, tick_rate);
        if everything {
            scene = with_every_mechanism(scene);
        }
        let mut intruder = Intruder::new("test", style);
        intruder.takedowns = everything;
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &intruder, 7)));

        let guards = take.guards.iter().map(|poses| (poses.iter().map(|pose| (pose.at, pose.on_link)).collect(), 3.0));
        let intruder: Vec<(Point, bool)> = take.intruder.iter().copied().zip(take.intruder_on_link.clone()).collect();
        let (grid, room) = (&scene.level.grid, (0.3 / cell_size).min(0.45) - 0.01);
        let ends: Vec<Point> = scene.level.links.iter().flat_map(|link| [link.from, link.to]).collect();
        // In small cells, a link's end moves off the walls beside it.
        let shift = (0.3 / cell_size - 0.5).max(0.0) * std::f32::consts::SQRT_2 + 1e-3;
        for (path, speed) in guards.chain([(intruder, 4.5 * 1.1)]) {
            for step in path.windows(2) {
                let ((from, _), (to, on_link)) = (step[0], step[1]);
                prop_assert!(is_clear(grid, to, room, |cell: Terrain| !cell.is_walkable()));
                if on_link {
                    // A guard can walk to a link, or on from it, in the same tick as it crosses.
                    let reach = shift + speed / tick_rate as f32 / cell_size;
                    prop_assert!([from, to].iter().all(|&at| ends.iter().any(|&end| distance(at, end) < reach)));
                } else {
                    prop_assert!(distance(from, to) * cell_size <= speed / tick_rate as f32 + 1e-4, "{from:?} to {to:?}");
                }
            }
        }
    }
}
