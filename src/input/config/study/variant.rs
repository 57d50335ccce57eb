//! An experiment with one variant's changes made.

use std::path::PathBuf;

use super::spec::{Edit, VariantSpec};
use crate::input::config::experiment::{Overrides, read_experiment};
use crate::input::config::yaml::{Document, Field};
use crate::input::source::{Diagnostic, Loaded, Origin, Reader, Source};
use crate::tuning::{Experiment, Registry};

/// One way of tuning one experiment.
#[derive(Debug, Clone)]
pub struct Variant {
    pub name: String,
    /// Each key of the sweep, with its value here.
    pub swept: Vec<(String, String)>,
    /// Tunable, with no tiers, and with the seed 0 until a run gives it one.
    pub experiment: Experiment,
}

/// A variant, and the document that it was read from, for errors to point into.
pub struct LoadedVariant {
    pub variant: Variant,
    pub document: Document,
}

/// The warnings, files and profiles that reading variants has met. Most are the same for each, and are kept once.
#[derive(Default)]
pub struct VariantLog {
    pub warnings: Vec<Diagnostic>,
    pub files: Vec<PathBuf>,
    pub profiles: Vec<String>,
}

/// The variant that `spec` makes of the experiment in `source`.
pub fn read_variant(
    source: &Source,
    spec: &VariantSpec,
    registry: &Registry,
    seen: &mut VariantLog,
) -> Result<LoadedVariant, Diagnostic> {
    let mut document = Document::parse(source.clone())?;
    document.root().entries()?;
    let (mut settings, mut tier) = (Vec::new(), None);
    for Edit { keys, value } in &spec.changes {
        match keys[..] {
            ["set", ..] => add_settings(&keys[1..].join("."), value, &mut settings)?,
            ["tier"] => tier = Some(value),
            ["genes"] => document.replace(keys, value),
            _ => document.merge(keys, value),
        }
    }
    let root = document.root();
    if let Some(seed) = root.overlaid(&["tuning", "seed"]) {
        let help = "runs are compared seed by seed; list them under `seeds`";
        return Err(seed.error("a variant cannot have a seed of its own").help(help));
    }

    let overrides = Overrides {
        set: settings.iter().map(|(setting, _)| setting.clone()).collect(),
        tier: tier.map(|tier| tier.name().map(str::to_owned)).transpose()?,
        seed: Some(0),
        must_be_tunable: true,
        registry: registry.clone(),
        ..Overrides::default()
    };
    let relocate = |problem: Diagnostic| {
        let Some(Origin::Flag(flag)) = &problem.origin else { return problem };
        let setter = settings.iter().rfind(|(setting, _)| flag.strip_prefix("--set ") == Some(setting));
        match setter.map(|(_, field)| field).or(tier) {
            Some(field) => problem.at(field.origin()),
            None => problem,
        }
    };
    let loaded = Reader::load(|reader| read_experiment(reader, &source.path, &document, &overrides));
    let Loaded { value, warnings, files } = loaded.map_err(|error| in_variant(relocate(error), spec, source))?;
    add_new(&mut seen.warnings, warnings.into_iter().map(relocate));
    add_new(&mut seen.files, files);
    add_new(&mut seen.profiles, [value.profile_name()]);

    let mut experiment = value.experiment;
    if !experiment.tiers.is_empty() {
        let tiers = experiment.profile_tiers().flatten().collect::<Vec<_>>().join(", ");
        let help = format!("in the study, write `common: {{tier: NAME}}` or `sweep: {{tier: [{tiers}]}}`");
        let message = "a run of a study tunes one profile, and the experiment has tiers";
        return Err(root.towards("tiers").error(message).help(help));
    }
    // The analysis and the alternatives can cost as much as the search, and no figure of a study comes from them.
    experiment.tuning.alternatives *= usize::from(root.overlaid(&["tuning", "alternatives"]).is_some());
    experiment.tuning.analyze &= root.overlaid(&["tuning", "analyze"]).is_some();
    let variant = Variant { name: spec.name.clone(), swept: spec.swept.clone(), experiment };
    Ok(LoadedVariant { variant, document })
}

/// Adds each value at or under `field` as `KEY=VALUE`, with the place that it was written.
fn add_settings<'a>(key: &str, field: &Field<'a>, settings: &mut Vec<(String, Field<'a>)>) -> Result<(), Diagnostic> {
    if !key.is_empty() && !field.is_map() {
        settings.push((format!("{key}={}", field.text()?), field.clone()));
        return Ok(());
    }
    let dot = if key.is_empty() { "" } else { "." };
    field.entries()?.iter().try_for_each(|(inner, field)| add_settings(&format!("{key}{dot}{inner}"), field, settings))
}

/// A sound line of one file can be made wrong by another, so the error says which were put together.
fn in_variant(error: Diagnostic, spec: &VariantSpec, source: &Source) -> Diagnostic {
    let note = format!("note: while reading {} as the variant `{}`", source.path.display(), spec.name);
    let details: Vec<String> = [note].into_iter().chain(error.details.iter().cloned()).collect();
    error.details(details)
}

fn add_new<T: PartialEq>(kept: &mut Vec<T>, found: impl IntoIterator<Item = T>) {
    for item in found {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
}
