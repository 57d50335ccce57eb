//! Spotting lengths that were copied from an engine in its own unit.

use super::profile::ProfileFile;
use super::yaml::Field;
use crate::input::source::{Diagnostic, Origin};
use crate::tuning::Experiment;

/// Up to this many metres is an ordinary radius, however small the level.
const ORDINARY: f64 = 50.0;
/// Beyond this many times the largest level's diagonal, a length makes no sense in metres.
const DIAGONALS: f64 = 2.0;

/// A warning for each length, in the profile or a gene's bounds, that is far larger than every level.
pub fn oversized_lengths(experiment: &Experiment, file: &ProfileFile, root: &Field) -> Vec<Diagnostic> {
    let diagonals = experiment
        .all_levels()
        .map(|level| libm::hypot(level.grid.width() as f64, level.grid.height() as f64) * f64::from(level.cell_size));
    let across = diagonals.fold(0.0, f64::max);
    let profile = &experiment.profile;
    let is_oversized = |key: &str, value: f64| {
        value > ORDINARY.max(DIAGONALS * across) && profile.describe(key).is_ok_and(|info| info.unit == "m")
    };
    let warning = |subject: String, origin: Origin| {
        Diagnostic::new(format!("{subject} is far larger than the level, which is {across:.0} m across"))
            .at(origin)
            .help("lengths are in metres, and this may be in centimetres or pixels; also check the level's `cell_size`")
    };

    let mut warnings = Vec::new();
    for key in profile.keys() {
        if let Ok(value) = profile.get(&key)
            && is_oversized(&key, value)
        {
            warnings.push(warning(format!("`{key}` ({value} m)"), file.origin(&key)));
        }
    }
    for gene in experiment.genes.iter().filter(|gene| is_oversized(&gene.key, gene.bounds.max)) {
        let origin = root.towards("genes").towards(&gene.key).towards("max").origin();
        warnings.push(warning(format!("the `max` of gene `{}` ({} m)", gene.key, gene.bounds.max), origin));
    }
    warnings
}
