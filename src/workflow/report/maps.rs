//! The report's heat maps for an experiment as it is, with no tuning.

use std::path::Path;

use super::sample::play_level;
use crate::input::{Diagnostic, has_extension};
use crate::render::picture::PictureFormat;
use crate::render::report::{heat_page, heat_picture};
use crate::store::file::{PendingFile, WriteError};
use crate::tuning::Experiment;
use crate::world::{BakedLevel, Level};

/// For each level and intruder. More would change no map visibly.
const MOST_EPISODES: u64 = 1000;

/// A file that is ready for the maps.
pub struct HeatMaps {
    file: PendingFile,
    /// `None` for a page.
    format: Option<PictureFormat>,
}

impl HeatMaps {
    /// The form that a file's extension asks for.
    pub fn format_of(path: &Path) -> Result<Option<PictureFormat>, Diagnostic> {
        let is_page = has_extension(path, &["html"]);
        PictureFormat::of(path).map(Some).or(is_page.then_some(None)).ok_or_else(|| {
            let refusal = Diagnostic::new("the file's extension must say what to write");
            refusal
                .in_flag(format!("--out {}", path.display()))
                .help("end it in .html for a page, or in .png or .svg for a picture")
        })
    }

    pub fn create(path: &Path, format: Option<PictureFormat>) -> Result<Self, WriteError> {
        Ok(Self { file: PendingFile::create(path)?, format })
    }

    /// Draws the first of `eval`'s `episodes`. `source` says which guards play.
    pub fn write(self, experiment: &Experiment, episodes: u64, source: &str) -> Result<(), WriteError> {
        let baked = BakedLevel::all(experiment.all_levels());
        let play =
            |(index, level)| play_level(experiment, &experiment.profile, index, level, episodes.min(MOST_EPISODES));
        let samples: Vec<_> = baked.iter().enumerate().map(play).collect();
        let mut rest = &samples[..];
        let with_samples = |level: &Level| rest.split_off(..=level.checkpoints.len()).unwrap_or_default();
        let wholes = || Level::wholes(experiment.all_levels());
        let levels: Vec<_> = wholes().zip(wholes().map(with_samples)).collect();
        self.file.finish(match self.format {
            Some(format) => heat_picture(&levels).encode_for_print(format),
            None => heat_page(&levels, source).into_bytes(),
        })
    }
}
