//! What holds for the repository as a whole: its layers, its docs and the experiments that it ships.

mod docs;
mod experiments;
mod layers;
mod schemas;
#[cfg(unix)]
mod workflows;

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under a folder of the checkout that has this extension, in order.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(root().join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|its| its == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Runs the binary in a folder, and returns what it printed if it succeeded.
#[track_caller]
fn guardtune(folder: &Path, arguments: &[&str]) -> String {
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_guardtune")).current_dir(folder).args(arguments).output();
    let output = output.unwrap();
    assert!(output.status.success(), "guardtune {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
