//! The levels of a run whose patrols evolved.

use std::path::{Path, PathBuf};

use super::folder::LEVELS;
use crate::input::{level_yaml, tier_path};
use crate::tuning::Experiment;
use crate::world::Level;

/// In characters.
const LONGEST_STEM: usize = 40;

/// Where each whole level that was tuned on is kept, within a run's folder.
pub fn level_paths(experiment: &Experiment, tier: Option<&str>) -> Vec<PathBuf> {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let stem = |level: &Level| level.name.chars().take(LONGEST_STEM).map(plain).collect::<String>();
    let stems: Vec<String> = Level::wholes(&experiment.levels).map(stem).collect();
    // A name may be any text, and a file system may ignore case.
    let path = |(number, stem): (usize, &String)| {
        let is_shared = stems.iter().filter(|other| other.to_lowercase() == stem.to_lowercase()).count() > 1;
        let name = if is_shared { format!("{stem}+{number}.yaml") } else { format!("{stem}.yaml") };
        tier_path(&Path::new(LEVELS).join(name), tier)
    };
    (1..).zip(&stems).map(path).collect()
}

/// The path and the text of each of those.
pub(super) fn level_files(tuned: &Experiment, tier: Option<&str>) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    level_paths(tuned, tier).into_iter().zip(Level::wholes(&tuned.levels).map(|level| level_yaml(level).into_bytes()))
}
