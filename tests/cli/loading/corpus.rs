//! Real Moving AI maps, from the folder that `GUARDTUNE_CORPUS` names.

use std::fs;
use std::path::PathBuf;

use guardtune::input::Overrides;

use crate::support::folder::Folder;

/// Some scenarios round their lengths to two decimals.
const TOLERANCE: f64 = 0.0051;

fn files(extension: &str) -> Vec<PathBuf> {
    let corpus = std::env::var_os("GUARDTUNE_CORPUS").expect("GUARDTUNE_CORPUS names the corpus");
    let sets = fs::read_dir(PathBuf::from(corpus).join("movingai")).unwrap();
    let files =
        sets.filter_map(|set| fs::read_dir(set.unwrap().path()).ok()).flatten().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!files.is_empty(), "the corpus holds no .{extension} files");
    files
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn grid_routes_have_the_lengths_that_the_scenarios_state() {
    // The lengths for `battleground` were not all worked out by the rules of the other scenarios.
    for scenario in files("scen").iter().filter(|path| !path.ends_with("battleground.map.scen")) {
        let text = fs::read_to_string(scenario).unwrap();
        let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
        let rows: Vec<_> = rows.iter().filter(|row| row.len() == 9).collect();
        let map = scenario.with_file_name(rows[0][1].rsplit('/').next().unwrap());
        let (map, scenario) = (map.to_str().unwrap(), scenario.to_str().unwrap());

        let found = Folder::new().json(&["inspect", "route", map, "--scen", scenario, "--json"]);
        let found = found["lengths"].as_array().unwrap();
        assert_eq!(found.len(), rows.len(), "{scenario}");
        for (length, row) in found.iter().zip(rows) {
            let stated: f64 = row[8].parse().unwrap();
            assert!(length.as_f64().is_some_and(|length| (length - stated).abs() <= TOLERANCE), "{length} for {row:?}");
        }
    }
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn every_map_gives_a_project_that_loads_without_warnings() {
    for map in files("map") {
        let folder = Folder::new();
        assert_eq!(folder.run(&["init", "game", "--map", map.to_str().unwrap()]).code, 0, "{map:?}");
        assert_eq!(folder.load("game/experiment.yaml", &Overrides::default()).unwrap().warnings, [], "{map:?}");
    }
}
