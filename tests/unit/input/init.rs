use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use crate::input::Overrides;
use crate::tests::support::folder::{Folder, moving_ai};
use crate::tuning::Experiment;
use crate::workflow::{MapSource, init};
use crate::world::Grid;

/// Starts a project on a map, and loads it back with no warnings.
fn project_on(rows: &[impl AsRef<str>]) -> Experiment {
    let folder = Folder::new();
    init(
        &folder.path("game"),
        MapSource::File { path: &folder.write("maps/a.map", moving_ai(rows)), lines: &[] },
        None,
    )
    .unwrap();
    let loaded = folder.load("game/experiment.yaml", &Overrides::default()).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.value.experiment
}

#[test]
fn everyone_is_placed_in_the_largest_region() {
    let level = &project_on(&["...@........"; 5]).levels[0];
    let stops = level.guards.iter().flat_map(|guard| &guard.route);
    assert!(stops.chain(&level.starts).chain(&level.goals).all(|point| point[0] > 3.0));
}

#[test]
fn radii_gene_bounds_and_the_time_limit_grow_with_the_level() {
    let [small, large] = [15, 100].map(|side| project_on(&vec![".".repeat(side); side]));
    // The floor is 0.3 and 2 times as wide as the 50 by 50 m that the default 11 m suits.
    assert_eq!([&small, &large].map(|project| project.profile.sight.detection_radius), [3.3, 22.0]);
    assert_eq!([&small, &large].map(|project| project.genes[2].bounds.max), [5.4, 36.0]);
    assert!(small.sim.time_limit < large.sim.time_limit);
}

#[test]
fn caves_are_one_closed_and_roomy_floor_and_can_share_an_experiment() {
    let folder = Folder::new();
    let seeds = [0, 1, 2, 3, 4, 5, 6, u64::MAX];
    for seed in seeds {
        init(&folder.path(&seed.to_string()), MapSource::Caves { seed }, None).unwrap();
    }
    let holdouts = format!("holdout_levels: {:?}", seeds.map(|seed| format!("{seed}/level.yaml")));
    let loaded = folder.experiment(&holdouts, &Overrides::default()).unwrap();
    assert_eq!((loaded.warnings, loaded.value.experiment.holdout_levels.len()), (vec![], 8));
    for (level, seed) in loaded.value.experiment.holdout_levels.iter().zip(seeds) {
        let grid = &level.grid;
        let is_floor = |&(column, row): &(i32, i32)| grid.at(column, row).is_walkable();
        let sides =
            |&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(is_floor);
        let reached: Vec<_> = bfs_reach(Grid::cell_of(level.starts[0]), sides).collect();
        assert_eq!((&level.name, reached.len()), (&format!("caves-{seed}"), grid.walkable()));
        assert!(reached.iter().all(|(column, row)| (1..63).contains(column) && (1..43).contains(row)));
        assert!(reached.len() > 1100 && level.guards.len() >= 2, "{seed}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_map_with_three_joined_cells_gives_a_project_that_loads(rows in prop::collection::vec("[..@@SW]{9}", 0..9)) {
        let level = &project_on(&[rows, vec!["...@@@@@@".into()]].concat()).levels[0];
        prop_assert!(!level.guards.is_empty() && !level.goals.contains(&level.starts[0]));
    }
}
