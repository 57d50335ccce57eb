//! Spotting numbers that were copied from an engine in its own unit, by the size of the levels and the time limit.

use super::lint_terms::MOST_SPEED;
use super::lint_units::{in_milliseconds, level_times, odd_number, outlasting, own_numbers};
use super::profile::ProfileFile;
use super::targets::gene_entry;
use super::yaml::Field;
use crate::input::source::Diagnostic;
use crate::tuning::Experiment;
use crate::world::Level;

/// Up to this many metres is an ordinary radius, however small the level.
const ORDINARY_RADIUS: f64 = 50.0;
/// Beyond this many times the largest level's diagonal, a length makes no sense in metres.
const MOST_DIAGONALS: f64 = 2.0;
/// A level whose diagonal fits this many times into an ordinary view cone is itself in the wrong unit.
const TINY_LEVEL_RATIO: f64 = 10.0;
/// A time limit is in doubt from this many seconds, if it also allows [`SECONDS_A_METRE`] along a diagonal.
const LONG_TIME_LIMIT: f64 = 5000.0;
const SECONDS_A_METRE: f64 = 20.0;

/// A warning for each level that is far too small, and each length, speed or time that is far too large.
pub fn wrong_units(experiment: &Experiment, file: &ProfileFile, root: &Field) -> Vec<Diagnostic> {
    let Experiment { profile, player, .. } = experiment;
    let unit = |key: &str| profile.describe(key).map_or("", |info| info.unit);
    let too_large = |subject: &str, key: &str, value| match unit(key) {
        "s" => outlasting(subject, key, value, experiment.sim.time_limit),
        unit => oversized(experiment, subject, value, unit),
    };
    let mut warnings = odd_levels(experiment, root);
    warnings.extend(long_time_limit(experiment).map(|warning| warning.at(root.along("sim.time_limit").origin())));
    for key in profile.keys() {
        let warning = profile.get(&key).ok().and_then(|value| too_large(&format!("`{key}`"), &key, value));
        warnings.extend(warning.map(|warning| warning.at(file.origin(&key))));
    }
    for gene in &experiment.genes {
        let (subject, key, max) = (format!("the `max` of gene `{}`", gene.key), &gene.key, gene.bounds.max);
        let warning = too_large(&subject, key, max).or_else(|| odd_number(&subject, key, max, unit(key)));
        let origin = || gene_entry(&root.towards("genes"), &gene.key).towards("max").origin();
        warnings.extend(warning.map(|warning| warning.at(origin())));
    }
    for (name, gait) in [("crouch", &player.crouch), ("walk", &player.walk), ("run", &player.run)] {
        let key = format!("player.{name}.speed");
        let warning = oversized(experiment, &format!("`{key}`"), gait.speed, "m/s");
        warnings.extend(warning.map(|warning| warning.at(root.along(&key).origin())));
    }
    warnings
}

/// A warning, with no origin yet, if `value` is a length far larger than every level or a speed beyond any on foot.
pub fn oversized(experiment: &Experiment, subject: &str, value: f64, unit: &str) -> Option<Diagnostic> {
    let across = experiment.all_levels().map(diagonal).fold(0.0, f64::max);
    let (fault, help) = match unit {
        "m" if value > ORDINARY_RADIUS.max(MOST_DIAGONALS * across) => (
            format!("far larger than the level, which is {} m across", rounded(across)),
            "lengths are in metres, and this may be in centimetres or pixels; also check the level's `cell_size`",
        ),
        "m/s" if value > MOST_SPEED => (
            "far faster than anyone runs".to_owned(),
            "speeds are in metres a second, and this may be in centimetres or pixels",
        ),
        _ => return None,
    };
    Some(Diagnostic::new(format!("{subject} ({value} {unit}) is {fault}")).help(help))
}

fn long_time_limit(experiment: &Experiment) -> Option<Diagnostic> {
    let (limit, across) = (experiment.sim.time_limit, experiment.all_levels().map(diagonal).fold(0.0, f64::max));
    (limit >= LONG_TIME_LIMIT.max(SECONDS_A_METRE * across)).then(|| in_milliseconds("`sim.time_limit`", limit))
}

fn odd_levels(experiment: &Experiment, root: &Field) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (key, levels) in [("levels", &experiment.levels), ("holdout_levels", &experiment.holdout_levels)] {
        for (at, level) in Level::wholes(levels).enumerate() {
            let found =
                [tiny_level(experiment, level), long_time(experiment, level), large_own_length(experiment, level)]
                    .into_iter()
                    .flatten();
            warnings.extend(found.map(|warning| warning.at(root.towards(key).towards_item(at).origin())));
        }
    }
    warnings
}

fn tiny_level(experiment: &Experiment, level: &Level) -> Option<Diagnostic> {
    let radius = experiment.profile.sight.detection_radius;
    (TINY_LEVEL_RATIO * diagonal(level) < radius.min(ORDINARY_RADIUS)).then(|| {
        let message = format!(
            "level `{}` is {} m across, far smaller than `sight.detection_radius` ({radius} m)",
            level.name,
            rounded(diagonal(level))
        );
        let help = format!("check the level's `cell_size` ({}), the side of one cell in metres", level.cell_size);
        Diagnostic::new(message).help(help)
    })
}

fn long_time(experiment: &Experiment, level: &Level) -> Option<Diagnostic> {
    level_times(level).find_map(|(_, subject, seconds)| {
        outlasting(&format!("{subject} in level `{}`", level.name), "", seconds, experiment.sim.time_limit)
    })
}

/// A warning for the first of the guards' own values and the lamps' radii that is far too large.
fn large_own_length(experiment: &Experiment, level: &Level) -> Option<Diagnostic> {
    let own = own_numbers(level).map(|(_, subject, _, value, unit)| (subject, value, unit));
    let lamps = level
        .light
        .lamps
        .iter()
        .zip(1..)
        .map(|(lamp, at)| (format!("the radius of lamp {at}"), lamp.radius.into(), "m"));
    own.chain(lamps).find_map(|(subject, value, unit)| {
        oversized(experiment, &format!("{subject} in level `{}`", level.name), value, unit)
    })
}

/// In metres.
pub fn diagonal(level: &Level) -> f64 {
    libm::hypot(level.grid.width() as f64, level.grid.height() as f64) * f64::from(level.cell_size)
}

fn rounded(metres: f64) -> String {
    format!("{metres:.*}", if metres < 10.0 { 2 } else { 0 })
}
