//! Patrols that keep to a graph of waypoints.

use crate::tests::world::scene::{Scene, assert_near, distance, stand_still};
use crate::world::{Algorithm, BakedLevel, Grid, GridSearch, LevelPart, NetworkEdge, Patrol, Placement};

/// From `west` to `east` is 10 m through a river 6 m wide, or further by `a` and `b` over the bridge.
fn river(bridge_row: f32) -> Scene {
    let row = |row| if row as f32 == bridge_row { "...........\n" } else { "..~~~~~~...\n" };
    let mut scene = Scene::new(&(0..12).map(row).collect::<String>(), [10.0, 11.0], [9.0, 11.0]).blind();
    let points = [("west", [0.0, 0.0]), ("east", [10.0, 0.0]), ("a", [0.0, bridge_row]), ("b", [10.0, bridge_row])];
    scene.level.network.waypoints = points.map(|(name, point)| (name.to_owned(), point)).into();
    let edges = [("west", "east"), ("west", "a"), ("a", "b"), ("b", "east")];
    scene.level.network.edges = edges.map(|(from, to)| NetworkEdge::new(from, to)).into();
    scene
}

fn patroller(algorithm: Algorithm) -> Placement {
    let mut placement = Placement::new(vec![[0.0, 0.0], [10.0, 0.0]]);
    placement.algorithm = Some(algorithm);
    placement
}

#[test]
fn a_guard_takes_the_bridge_when_wading_is_slower() {
    let uses_bridge = |row, algorithm| {
        let take = river(row).guard(patroller(algorithm)).play(stand_still);
        take.guards[0].iter().any(|pose| distance(pose.at, [10.0, row]) < 0.2)
    };
    // Wading costs 4 + 2 x 6 = 16, and the bridge 10 + 2 x its row.
    assert!(uses_bridge(2.0, Algorithm::AStar) && uses_bridge(2.0, Algorithm::Dijkstra));
    assert!(!uses_bridge(8.0, Algorithm::AStar));
    assert!(!uses_bridge(2.0, Algorithm::Bfs));
}

#[test]
fn each_algorithm_finds_its_own_path_with_its_own_work() {
    let level = BakedLevel::new(river(2.0).level);
    let found = |algorithm| {
        let (searched, route) = level.search_network(algorithm, 0, 1);
        (searched.path, searched.cost.unwrap().round(), route.unwrap().length.round(), searched.expanded)
    };
    assert_eq!(found(Algorithm::Dijkstra), (vec![0, 2, 3, 1], 14.0, 14.0, 3));
    assert_eq!(found(Algorithm::Bfs), (vec![0, 1], 16.0, 10.0, 1));
    assert_eq!(found(Algorithm::Dfs), (vec![0, 1], 16.0, 10.0, 1));
}

#[test]
fn a_weight_steers_the_search() {
    let mut level = river(2.0).level;
    level.network.edges[2].weight = 1.3;
    assert_eq!(BakedLevel::new(level.clone()).search_network(Algorithm::AStar, 0, 1).0.path, [0, 1]);
    level.network.edges[0].weight = 1.1;
    assert_near(BakedLevel::new(level).search_network(Algorithm::AStar, 0, 1).0.cost.unwrap(), 17.0);
}

#[test]
fn on_a_grid_a_star_expands_fewer_cells_than_dijkstra_for_the_same_length() {
    let grid = Grid::from_drawing(&".........\n".repeat(9)).unwrap();
    let search = |algorithm| GridSearch::new(&grid).search(algorithm, (0, 4), (8, 4));
    let (a_star, dijkstra, dfs) = (search(Algorithm::AStar), search(Algorithm::Dijkstra), search(Algorithm::Dfs));
    assert_eq!((a_star.cost, a_star.expanded, dijkstra.cost), (Some(8.0), 8, Some(8.0)));
    assert!(dijkstra.expanded > 50);
    // East is the first step that it tries.
    assert_eq!((dfs.expanded, GridSearch::new(&grid).search(Algorithm::Dfs, (8, 4), (7, 4)).path.len() > 9), (8, true));
}

#[test]
fn a_wanderer_on_a_network_keeps_to_its_edges() {
    let mut wanderer = patroller(Algorithm::AStar);
    wanderer.patrol = Patrol::Wander;
    let mut scene = river(2.0).guard(wanderer).set("move.arrive_radius", 0.001);
    scene.sim.time_limit = 90.0;
    let poses = &scene.play(stand_still).guards[0];
    assert!(poses.iter().all(|pose| pose.at[0] == 0.0 || pose.at[0] == 10.0 || pose.at[1] == 2.0));
    assert!([0.0, 10.0].iter().all(|&column| poses.iter().any(|pose| pose.at == [column, 0.0])));
}

#[test]
fn a_stop_that_no_edges_lead_to_is_refused() {
    let mut level = river(2.0).guard(patroller(Algorithm::AStar)).level;
    level.network.edges.iter_mut().for_each(|edge| edge.one_way = true);
    let error = level.settle().unwrap_err();
    assert_eq!(error.part, LevelPart::Stop(0, 0));
    assert_eq!(error.message, "point 1 of guard 1 is `west`, which no edges lead to from `east`");
}
