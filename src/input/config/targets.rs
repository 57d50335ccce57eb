//! What an experiment may change and what it wants: `genes` and `targets`.

use serde_json::{Value, json};

use super::profile::is_share;
use super::profile_schema::number_schemas;
use super::sighting::{SIGHTING, USUAL_SIGHTING};
use super::yaml::values::{named, with};
use super::yaml::{Field, KeyTable, keys};
use crate::brain::{Harder, split_level};
use crate::input::source::Diagnostic;
use crate::tuning::{Bounds, Each, Experiment, ExperimentError, Goal, Target, Trend};

static BOUNDS: KeyTable = keys! {
    "min": share(), "the lowest value", required("NUMBER");
    "max": share(), "the highest value", required("NUMBER");
    "step": share(), "values are whole numbers of this apart";
    "harder": choice(Harder::ALL), "the way that it goes on harder tiers, instead of its key's own direction";
    "per_level": switch(), "gives each level a value of its own";
};

pub static TARGET: KeyTable<Target> = keys! {
    name: ValueSpec::new(text(), target_name), "its name in reports";
    "metric": defined("metric"), "what is measured", required("catch_rate");
    "intruder": text(), "only this intruder; otherwise all are pooled";
    level: name().map(Some), "only this level; otherwise all are pooled";
    "section": count_in::<usize>(1..=64), "only this section of a level with checkpoints, counted from 1";
    against: name().map(Some), "another level or section, whose value is subtracted";
    "trend": choice(Trend::ALL), "asks for a step from each level to the next, or along the sections of `level`";
    "each": one_or_more(choice(Each::ALL)), "repeat the target for every one of these";
    percentile: percent().map(Some), "judge this percentile of a duration instead of its mean";
    at: ValueSpec::new(SIGHTING.schema(), |field| SIGHTING.read(field, USUAL_SIGHTING)).map(Some),
        "for `notice_time`: where the intruder is held";
    "min": share(), "the bottom of the band";
    "max": share(), "the top of the band";
    goal: choice(Goal::ALL).map(Some), "a direction, instead of a band";
    weight: number(), "its weight in the loss";
};

/// The bounds of a number that every profile has are held to its limits. Those of a pattern or a name are not.
pub fn genes_schema() -> Value {
    let known = number_schemas(|limited| BOUNDS.schema_with(&["min", "max"], &limited));
    let others = json!({r"\*|^(kinds|levels|brain|sight\.cones|fuzzy\.(rules|terms))\.": BOUNDS.schema()});
    with(with(named(false), "properties", known), "patternProperties", others)
}

pub fn read_genes(section: &Field, experiment: &mut Experiment) -> Result<(), Diagnostic> {
    for (pattern, field) in section.entries()? {
        let profile = &experiment.profile;
        let info = (profile.matching(pattern).and_then(|keys| profile.describe(&keys[0])))
            .map_err(|error| Diagnostic::new(error.message).at(field.key_origin()).help(error.help))?;
        if !field.is_map() {
            return Err(field.expected("a gene's bounds").help("write `{min: 1, max: 5, step: 0.1}`"));
        }
        let number = if is_share(&info) { Field::share } else { Field::number };
        let record = BOUNDS.check(&field)?;
        let bounds = Bounds {
            min: number(&record.required("min"))?,
            max: number(&record.required("max"))?,
            step: record.read("step", number)?,
            harder: record.read("harder", |field| field.choice())?,
        };
        experiment.add_genes(pattern, bounds).map_err(|error| blame(&field, error))?;
    }
    for key in experiment.gene_keys() {
        let entry = gene_entry(section, &key);
        if entry.read("per_level", Field::switch)? == Some(true) {
            experiment.vary_by_level(&key).map_err(|error| blame(&entry, error))?;
        }
    }
    Ok(())
}

pub fn read_target(field: &Field, experiment: &mut Experiment) -> Result<(), Diagnostic> {
    let (mut target, each) =
        (written_target(field, experiment)?, field.read("each", Field::choices)?.unwrap_or_default());
    if let Some(number) = field.read("section", Field::count)? {
        let section = experiment.section_name(target.level.as_deref(), number);
        target.level = Some(section.map_err(|error| blame(field, error))?);
    }
    match field.read("trend", Field::choice)? {
        Some(trend) => experiment.add_trend(target, trend, &each),
        None => experiment.add_target(target, &each),
    }
    .map_err(|error| blame(field, error))
}

/// A target as the file has it, before it is narrowed to a section or repeated.
pub fn written_target(field: &Field, experiment: &Experiment) -> Result<Target, Diagnostic> {
    let record = TARGET.check(field)?;
    let metric = record
        .required("metric")
        .found_by(|name| experiment.registry.metric(name))
        .map_err(Diagnostic::unregistered)?;
    let bound = if metric.is_share() { Field::share } else { Field::number };

    let mut target = Target::new(metric);
    TARGET.fill(&record, &mut target)?;
    target.intruder = record.read("intruder", Field::exact_name)?.map(|name| intruder_name(experiment, name));
    target.min = record.read("min", bound)?;
    target.max = record.read("max", bound)?;
    Ok(target)
}

/// A run's copy of the experiment names each target after its intruder, whose name may be any text.
fn target_name(field: &Field) -> Result<String, Diagnostic> {
    let name = field.exact_name()?;
    Ok(if name.trim().is_empty() { field.name()? } else { name }.to_owned())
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
    let per_level = || split_level(key).map(|(_, shared)| gene_entry(genes, shared));
    genes.get(key).or_else(by_pattern).or_else(per_level).unwrap_or_else(|| genes.clone())
}

/// Follows an error's path down from `field` as far as the file goes.
pub fn blame(field: &Field, error: ExperimentError) -> Diagnostic {
    let place = error.path.iter().fold(field.clone(), |field, part| match field.path() {
        "genes" => gene_entry(&field, part),
        _ => field.towards(part),
    });
    place.error(error.message).help(error.help)
}
