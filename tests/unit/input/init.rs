use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use crate::input::{Overrides, load_level};
use crate::tests::input::folder::{Folder, moving_ai};
use crate::tuning::Experiment;
use crate::workflow::{MapSource, init};
use crate::world::Grid;

/// Starts a project on a map, and loads it back with no warnings.
fn project_on(rows: &[impl AsRef<str>]) -> Experiment {
    let folder = Folder::new();
    init(&folder.path("game"), MapSource::File(&folder.write("maps/a.map", moving_ai(rows)))).unwrap();
    let loaded = folder.load("game/experiment.yaml", &Overrides::default()).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.value.experiment
}

#[test]
fn a_new_project_loads_as_it_is_written() {
    let folder = Folder::new();
    let ran = folder.run(&["init", "new/game"]);
    assert!(ran.code == 0 && ran.stdout.contains("guardtune tune new"), "{}", ran.stderr);
    let loaded = folder.load("new/game/experiment.yaml", &Overrides::default()).unwrap();
    assert_eq!((loaded.files.len(), loaded.warnings), (3, vec![]));
    assert!(loaded.value.experiment.levels[0].guards.len() >= 2);
}

#[test]
fn nothing_is_written_if_one_file_is_in_the_way() {
    let folder = Folder::new();
    folder.write("game/level.yaml", "mine");
    let ran = folder.run(&["init", "game"]);
    assert!(ran.code == 2 && ran.stderr.contains("level.yaml` already exists"), "{}", ran.stderr);
    assert_eq!(folder.read("game/level.yaml"), "mine");
    assert_eq!(folder.path("game").read_dir().unwrap().count(), 1);
}

#[test]
fn a_map_with_no_room_is_refused_before_the_folder_is_made() {
    let folder = Folder::new();
    folder.write("a.map", moving_ai(&[".@.", "@.@"]));
    let ran = folder.run(&["init", "game", "--map", "a.map"]);
    assert!(ran.code == 2 && ran.stderr.contains("no room"), "{}", ran.stderr);
    assert!(!folder.path("game").exists());
}

#[test]
fn the_level_names_its_map_by_a_relative_path() {
    let folder = Folder::new();
    folder.write("maps/my yard.map", moving_ai(&["....."]));
    folder.run(&["init", "game", "--map", "maps/my yard.map"]);
    assert!(folder.read("game/level.yaml").contains("\nmap: ../maps/my yard.map\n"));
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
fn the_same_seed_gives_the_same_caves_and_another_gives_others() {
    let folder = Folder::new();
    let files = |name, seed| {
        assert_eq!(folder.run(&["init", name, "--generate", "caves", "--seed", seed]).code, 0);
        ["level", "guard", "experiment"].map(|file| folder.read(&format!("{name}/{file}.yaml")))
    };
    assert_eq!(files("a", "7"), files("b", "7"));
    files("c", "8");
    let grid = |name| load_level(&folder.path(name)).unwrap().value.grid;
    assert_ne!(grid("a/level.yaml"), grid("c/level.yaml"));
}

#[test]
fn caves_are_one_closed_and_roomy_floor_and_can_share_an_experiment() {
    let folder = Folder::new();
    let seeds = [0, 1, 2, 3, 4, 5, 6, u64::MAX];
    for seed in seeds {
        init(&folder.path(&seed.to_string()), MapSource::Caves { seed }).unwrap();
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

#[test]
fn a_seed_needs_a_generator_and_a_generator_excludes_a_map() {
    let folder = Folder::new();
    folder.write("a.map", moving_ai(&["....."]));
    for flags in ["--seed 3", "--seed 3 --map a.map", "--generate caves --map a.map", "--generate mazes"] {
        let arguments: Vec<_> = ["init", "game"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(folder.run(&arguments).code, 2, "{flags}");
    }
    assert!(!folder.path("game").exists());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_map_with_three_joined_cells_gives_a_project_that_loads(rows in prop::collection::vec("[..@@SW]{9}", 0..9)) {
        let level = &project_on(&[rows, vec!["...@@@@@@".into()]].concat()).levels[0];
        prop_assert!(!level.guards.is_empty() && !level.goals.contains(&level.starts[0]));
    }
}
