//! `init`.

use guardtune::input::{Overrides, load_level};

use crate::support::folder::{Folder, moving_ai};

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
fn a_seed_needs_a_generator_and_a_generator_excludes_a_map() {
    let folder = Folder::new();
    folder.write("a.map", moving_ai(&["....."]));
    for flags in ["--seed 3", "--seed 3 --map a.map", "--generate caves --map a.map", "--generate mazes"] {
        let arguments: Vec<_> = ["init", "game"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(folder.run(&arguments).code, 2, "{flags}");
    }
    assert!(!folder.path("game").exists());
}
