use guardtune::input::Overrides;
use guardtune::tuning::Experiment;
use guardtune::workflow::init;
use proptest::prelude::*;

use crate::folder::{Folder, moving_ai};

/// Starts a project on a map, and loads it back with no warnings.
fn project_on(rows: &[impl AsRef<str>]) -> Experiment {
    let folder = Folder::new();
    init(&folder.path("game"), Some(&folder.write("maps/a.map", moving_ai(rows)))).unwrap();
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

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_map_with_three_joined_cells_gives_a_project_that_loads(rows in prop::collection::vec("[..@@SW]{9}", 0..9)) {
        let level = &project_on(&[rows, vec!["...@@@@@@".into()]].concat()).levels[0];
        prop_assert!(!level.guards.is_empty() && !level.goals.contains(&level.starts[0]));
    }
}
