//! Real games' maps, from the folder that `GUARDTUNE_CORPUS` names, and Tiled itself as a second reader.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{drafted, fixture};
use crate::input::{Overrides, map_contents};
use crate::tests::support::folder::Folder;
use crate::workflow::{MapSource, WorkflowError, init};
use crate::world::{Patrol, Terrain};

fn corpus() -> PathBuf {
    std::env::var_os("GUARDTUNE_CORPUS").expect("GUARDTUNE_CORPUS names the corpus").into()
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension == *wanted)) {
            found.push(path);
        }
    }
    found.sort();
    found
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn a_stealth_games_level_needs_no_editing() {
    let folder = Folder::new();
    let project =
        init(&folder.path("game"), MapSource::File { path: &corpus().join("tiled/heist/level.tmx"), lines: &[] }, None)
            .unwrap();
    let level = &folder.load("game/experiment.yaml", &Overrides::default()).unwrap().value.experiment.levels[0];
    // Counted with Python from the file's tiles and properties.
    let count = |terrain| level.grid.cells().iter().filter(|&&cell| cell == terrain).count();
    assert_eq!([Terrain::Wall, Terrain::Barrier, Terrain::Cover].map(count), [302, 48, 7]);
    assert_eq!((level.guards.len(), &level.starts[..], &level.goals[..]), (12, &[[2.0, 8.0]][..], &[[2.0, 21.0]][..]));
    assert_eq!(level.guards[3].route, [[26.0, 16.0], [28.0, 16.0], [28.0, 18.0], [26.0, 18.0]]);
    assert!(
        level
            .guards
            .iter()
            .all(|guard| guard.patrol == Patrol::Loop && guard.waits == Some(vec![0.0; guard.route.len()]))
    );
    assert_eq!(project.warnings, []);
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn every_map_gives_a_project_with_walls_or_says_what_it_needs() {
    let maps = files(&corpus(), &["tmx", "tmj", "ldtk"]);
    assert!(!maps.is_empty());
    for map in maps {
        let folder = Folder::new();
        match init(&folder.path("game"), MapSource::File { path: &map, lines: &[] }, None) {
            Ok(project) => {
                let level =
                    &folder.load("game/experiment.yaml", &Overrides::default()).unwrap().value.experiment.levels[0];
                assert!(level.grid.walkable() < level.grid.cells().len(), "{map:?}");
                assert_eq!((&level.guards, &level.goals), (&project.level.guards, &project.level.goals), "{map:?}");
            }
            Err(WorkflowError::Input(error)) => {
                let is_listed = error.message.starts_with("cannot tell") && !error.details.is_empty();
                assert!(is_listed || error.message == "hexagonal maps are not supported", "{error}");
            }
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS and Tiled"]
fn tileds_own_json_export_gives_the_same_level() {
    // These reach every tile and shape, also on maps whose walls cannot be guessed.
    let everything = [
        "terrain: {wall: [], barrier: {shape: [collision, polygon, polyline, ellipse]}, shadow: {shape: tile}, slow: {shape: [rectangle, point]}}",
        "cells_per_tile: 3",
        "guards: []",
    ];
    let folder = Folder::new();
    for map in [files(&corpus(), &["tmx"]), files(&fixture(""), &["tmx"])].concat() {
        let export = folder.path(map.with_extension("tmj").file_name().unwrap().to_str().unwrap());
        let mut tiled = Command::new("tiled");
        tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path("")).args(["--export-map", "json"]);
        assert!(tiled.arg(&map).arg(&export).output().expect("Tiled is installed").status.success(), "{map:?}");

        let contents = |path| map_contents(path, &[]).map_err(|error| error.message);
        assert_eq!(contents(&map), contents(&export), "{map:?}");
        let level = |path, lines: &[&str]| drafted(path, lines).map_err(|error| error.message);
        assert_eq!(level(&map, &[]), level(&export, &[]), "{map:?}");
        assert_eq!(level(&map, &everything), level(&export, &everything), "{map:?}");
    }
}
