//! Files that are held in memory.

use std::path::Path;

use crate::input::{Diagnostic, ExperimentFile, FileSystem, Loaded, Overrides, load_experiment_from};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;

const MAP: &str = "<map orientation='orthogonal' width='4' height='2' tilewidth='10' tileheight='10'>
<tileset firstgid='1' source='../walls.tsx'/>
<layer name='Walls' width='4' height='2'><data encoding='csv'>0,1,0,0,0,0,0,0</data></layer>
<objectgroup name='People'><object id='1' type='Guard' x='35' y='5'/></objectgroup>
</map>";
const LEVEL: &str = "map: ../art/maps/hall.tmx
terrain: {wall: {layer: Walls}}
guards: [{select: {class: Guard}, facing: {property: facing}}]
intruder: {starts: [[0, 0]], goals: [[2, 1]]}";
/// No file names it, so it has to be found in a folder above the map.
const PROJECT: &str = r#"{"folders": ["."], "propertyTypes": [{"type": "class", "name": "Guard", "useAs": ["object"],
    "members": [{"name": "facing", "type": "string", "value": "down"}]}]}"#;
const FILES: [(&str, &str); 7] = [
    ("experiment.yaml", "profile: guards/base.yaml\ntuned: guards/hard/tuned.yaml\nlevels: [levels/hall.yaml]"),
    ("guards/base.yaml", "sight: {fov: 70, chase_radius: 9}"),
    ("guards/hard/tuned.yaml", "extends: ../base.yaml\nsight.fov: 100"),
    ("levels/hall.yaml", LEVEL),
    ("art/maps/hall.tmx", MAP),
    ("art/walls.tsx", "<tileset name='walls' tilewidth='10' tileheight='10'/>"),
    ("art/game.tiled-project", PROJECT),
];

fn load(files: &[(&str, &str)], overrides: &Overrides) -> Result<Loaded<ExperimentFile>, Diagnostic> {
    load_experiment_from(&FileSystem::in_memory(files.iter().copied()), Path::new("experiment.yaml"), overrides)
}

#[test]
fn an_experiment_in_memory_loads_equal_to_the_same_one_on_disk() {
    let (folder, overrides) = (Folder::new(), Overrides { prefer_tuned: true, ..Overrides::default() });
    FILES.iter().for_each(|(name, text)| drop(folder.write(name, text)));
    let (on_disk, in_memory) = (folder.load("experiment.yaml", &overrides).unwrap(), load(&FILES, &overrides).unwrap());
    assert_eq!(in_memory.value.experiment, on_disk.value.experiment);
    assert_eq!(in_memory.files.iter().map(|file| folder.path("").join(file)).collect::<Vec<_>>(), on_disk.files);
    assert_eq!(in_memory.warnings.len(), on_disk.warnings.len());

    let experiment = in_memory.value.experiment;
    assert_eq!((experiment.profile.sight.fov, experiment.profile.sight.chase_radius), (100.0, 9.0));
    assert_eq!(experiment.levels[0].grid.drawing(), ".#..\n....\n");
    assert_eq!(experiment.levels[0].guards[0].facing, Some(90.0));
}

#[test]
fn a_circle_of_profiles_in_memory_is_found_however_its_paths_are_spelt() {
    let files = [("experiment.yaml", "profile: a.yaml\nlevels: [level.yaml]"), ("a.yaml", "extends: ./b/../a.yaml")];
    assert_points_at(&load(&files, &Overrides::default()).unwrap_err(), "a.yaml:1:10", "extending itself");
}

#[test]
fn a_file_in_memory_cannot_name_one_on_the_disk() {
    let folder = Folder::new();
    let text = format!("levels:\n- {}", folder.path("level.yaml").display());
    let error = load(&[("experiment.yaml", &text)], &Overrides::default()).unwrap_err();
    assert_points_at(&error, "experiment.yaml:2:3", "there is no file");
}
