//! The examples in the docs work, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use guardtune::input::Diagnostic;
use guardtune::workflow::{Study, WorkflowError};

use crate::{files, guardtune, root};

pub fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let top = ["README.md", "ARCHITECTURE.md", "CHANGELOG.md", "reports/README.md"].map(|page| root().join(page));
    files(Path::new("docs"), "md").into_iter().chain(top).map(|page| (page.clone(), fs::read_to_string(page).unwrap()))
}

/// The label and the text of each fenced block.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A copy of the shipped configs, experiments and studies, with the fixtures' maps, a `guard.yaml` and a `level.yaml` for
/// examples to name.
pub fn sandbox() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in ["configs", "experiments", "studies"].iter().flat_map(|shipped| files(Path::new(shipped), "yaml")) {
        let copy = folder.path().join(file.strip_prefix(root()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    let maps = root().join("tests/fixtures/maps");
    for map in ["png", "obj", "tmx", "tsx", "tx", "ldtk", "ldtkl", "tscn", "tres", "gd", "godot", "gltf"]
        .iter()
        .flat_map(|kind| files(&maps, kind))
    {
        let copy = folder.path().join(map.strip_prefix(&maps).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(map, copy).unwrap();
    }
    fs::copy(root().join("configs/guards/sentry.yaml"), folder.path().join("guard.yaml")).unwrap();
    fs::copy(root().join("configs/levels/warehouse.yaml"), folder.path().join("level.yaml")).unwrap();
    folder
}

pub fn load_study(path: &Path) -> Result<(), Diagnostic> {
    match Study::open(path, Some(&path.with_extension("out")), &Default::default()) {
        Ok(_) => Ok(()),
        Err(WorkflowError::Input(problem)) => Err(problem),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn every_yaml_example_loads() {
    let folder = sandbox();
    let example = folder.path().join("example.yaml");
    for (page, text) in pages() {
        for (label, block) in blocks(&text).filter(|(label, _)| label.starts_with("yaml")) {
            fs::write(&example, block).unwrap();
            let loaded = match label {
                "yaml profile" => guardtune::input::load_profile(&example).map(drop),
                "yaml level" => guardtune::input::load_level(&example).map(drop),
                "yaml experiment" => guardtune::input::load_experiment(&example, &Default::default()).map(drop),
                "yaml study" => load_study(&example),
                _ => panic!(
                    "{}: label the block `yaml profile`, `yaml level`, `yaml experiment` or `yaml study`",
                    page.display()
                ),
            };
            loaded.unwrap_or_else(|error| panic!("{}: {error}", page.display()));
        }
    }
}

#[test]
fn every_command_example_runs() {
    // `tests/engines/tutorial` runs the tutorial's in full, and checks what they print.
    for (_, text) in pages().filter(|(page, _)| !page.ends_with("tutorial.md")) {
        let folder = sandbox();
        let lines = blocks(&text).filter(|(label, _)| *label == "console").flat_map(|(_, block)| block.lines());
        for command in lines.filter_map(|line| line.strip_prefix("$ guardtune ")) {
            // Every other piece is between quotes, and so is one argument.
            let pieces = command.split('"').enumerate();
            let split = pieces
                .flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
            let mut arguments: Vec<_> = split.collect();
            match arguments[0] {
                // It runs until it is stopped, and has tests of its own.
                "play" => continue,
                "tune" if !arguments.contains(&"--budget") => {
                    arguments.extend(["--budget", "1000", "--validation", "50"])
                }
                _ => {}
            }
            guardtune(folder.path(), &arguments);
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor = |heading: &str| {
        let letters = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        letters.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let leads =
                if heading.is_empty() { file.exists() } else { fs::read_to_string(file).is_ok_and(has_heading) };
            assert!(leads, "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_manual_stays_short() {
    let words_under = |places: &[&str]| -> usize {
        let pages = pages().filter(|(page, _)| places.iter().any(|place| page.starts_with(root().join(place))));
        pages.map(|(_, text)| text.split_whitespace().count()).sum()
    };
    let (guides, all) = (words_under(&["docs/tutorial.md", "docs/how-to"]), words_under(&["docs"]));
    assert!((1..6000).contains(&guides) && all < 30_000, "{guides} and {all} words");
}

#[test]
fn the_rust_in_the_manual_is_quoted_from_code_that_tests_run() {
    let words = |text: &str| text.split_whitespace().filter(|word| *word != "//!").collect::<Vec<_>>().join(" ");
    let [page, example, doc_test] = ["docs/reference/rust.md", "examples/extend/main.rs", "src/workflow/mod.rs"]
        .map(|file| fs::read_to_string(root().join(file)).unwrap());
    let quoted: Vec<_> = blocks(&page).filter(|(label, _)| *label == "rust").collect();
    assert!(!quoted.is_empty());
    let tested = words(&(example + &doc_test));
    quoted.iter().for_each(|(_, block)| assert!(tested.contains(&words(block)), "{block}"));
}
