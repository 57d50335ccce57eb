//! What an experiment may change and what it wants: `genes` and `targets`.

use super::profile::is_share;
use super::sighting::read_sighting;
use super::yaml::Field;
use crate::input::source::Diagnostic;
use crate::tuning::{Bounds, Each, Experiment, ExperimentError, Target};

pub fn read_genes(section: &Field, experiment: &mut Experiment) -> Result<(), Diagnostic> {
    for (pattern, field) in section.entries()? {
        let profile = &experiment.profile;
        let info = (profile.matching(pattern).and_then(|keys| profile.describe(&keys[0])))
            .map_err(|error| Diagnostic::new(error.message).at(field.key_origin()).help(error.help))?;
        if !field.is_map() {
            return Err(field.expected("a gene's bounds").help("write `{min: 1, max: 5, step: 0.1}`"));
        }
        let number = if is_share(&info) { Field::share } else { Field::number };
        let record = field.record(&["min", "max", "step"])?;
        let bounds = Bounds {
            min: number(record.require("min", "NUMBER")?)?,
            max: number(record.require("max", "NUMBER")?)?,
            step: record.read("step", number)?,
        };
        experiment.add_genes(pattern, bounds).map_err(|error| blame(&field, error))?;
    }
    Ok(())
}

pub fn read_target(field: &Field, experiment: &mut Experiment) -> Result<(), Diagnostic> {
    let (target, each) = written_target(field, experiment)?;
    experiment.add_target(target, &each).map_err(|error| blame(field, error))
}

/// A target as the file has it, and what it is to be repeated for.
pub fn written_target(field: &Field, experiment: &Experiment) -> Result<(Target, Vec<Each>), Diagnostic> {
    let record = field.record(&[
        "name",
        "metric",
        "intruder",
        "level",
        "each",
        "percentile",
        "at",
        "min",
        "max",
        "goal",
        "weight",
    ])?;
    let metric = record.require("metric", "catch_rate")?.found_by(|name| experiment.registry.metric(name))?;
    let bound = if metric.is_share() { Field::share } else { Field::number };

    let mut target = Target::new(metric);
    // A run's copy of the experiment names each target after its intruder, whose name may be any text.
    record.update("name", &mut target.name, |field| match field.exact_name()? {
        name if name.trim().is_empty() => field.name().map(str::to_owned),
        name => Ok(name.to_owned()),
    })?;
    record.update("weight", &mut target.weight, Field::number)?;
    target.intruder = record.read("intruder", Field::exact_name)?.map(|name| intruder_name(experiment, name));
    target.level = record.read("level", Field::name)?.map(str::to_owned);
    target.percentile = record.read("percentile", Field::percent)?;
    target.at = record.read("at", read_sighting)?;
    target.min = record.read("min", bound)?;
    target.max = record.read("max", bound)?;
    target.goal = record.read("goal", Field::choice)?;
    let each = record.read("each", Field::one_or_more)?.unwrap_or_default();
    Ok((target, each.iter().map(Field::choice).collect::<Result<_, _>>()?))
}

/// A name in any letter case stands for the one intruder that has it. Among several, only the exact name does.
fn intruder_name(experiment: &Experiment, written: &str) -> String {
    let names = experiment.intruders.iter().map(|intruder| intruder.name.as_str());
    match names.filter(|name| name.eq_ignore_ascii_case(written)).collect::<Vec<_>>()[..] {
        [only] => only.to_owned(),
        _ => written.to_owned(),
    }
}

/// The entry of `genes` that made a gene of `key`: its own, or else the first pattern that matches it.
pub fn gene_entry<'a>(genes: &Field<'a>, key: &str) -> Field<'a> {
    let matches = |pattern: &str| {
        pattern.split('.').count() == key.split('.').count()
            && pattern.split('.').zip(key.split('.')).all(|(wanted, part)| wanted == "*" || wanted == part)
    };
    let by_pattern = || Some(genes.entries().ok()?.into_iter().find(|(pattern, _)| matches(pattern))?.1);
    genes.get(key).or_else(by_pattern).unwrap_or_else(|| genes.clone())
}

/// Follows an error's path down from `field` as far as the file goes.
pub fn blame(field: &Field, error: ExperimentError) -> Diagnostic {
    let place = error.path.iter().fold(field.clone(), |field, part| match field.path() {
        "genes" => gene_entry(&field, part),
        _ => field.towards(part),
    });
    place.error(error.message).help(error.help)
}
