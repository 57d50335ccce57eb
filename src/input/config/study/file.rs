//! A study's file as a whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::measure::RunMeasure;
use super::spec::{MAX_VARIANTS, VariantSpec, read_specs};
use super::variant::{LoadedVariant, Variant, VariantLog, read_variant};
use crate::brain::NameError;
use crate::input::config::yaml::{Document, Field, KeyTable, keys};
use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::text::sha256;
use crate::tuning::{Experiment, Registry, Tuning};

const MAX_SEEDS: u32 = 1000;

pub static STUDY: KeyTable<StudyFile> = keys! {
    "format": file_format(), "version of this file's format";
    "experiments": one_or_more(text()), "paths of the experiments that every variant is tuned on",
        required("[experiment.yaml]"), at_most(64);
    seeds: ValueSpec::new(either(count_in::<u32>(1..=MAX_SEEDS), tuple(count::<u64>(), 1..=MAX_SEEDS as _)), read_seeds),
        "how many seeds, counted from 1, or a list of them", required("20"), at_most(MAX_SEEDS as usize);
    "common": defined("changes"), "changes to the experiments that every variant starts from";
    "variants": named(defined("changes")), "changes to the experiments, by name", at_most(MAX_VARIANTS);
    "sweep": defined("sweep"), "a list of values for each dotted key; every combination is a variant";
    "baseline": text(), "the variant that the others are tested against; otherwise every pair is tested";
    "metrics": one_or_more(text()), "figures to test besides the loss: `episodes`, targets, or METRIC/INTRUDER[/LEVEL]", at_most(64);
    convergence_episodes: count_in(1..=10_000_000).map(Some),
        "episodes for each level and intruder at each point of a curve of convergence";
    keep_episodes: switch().by_default(false), "list each run's validation episodes in episodes.csv";
};

/// A valid study.
#[derive(Debug, Clone, Default)]
pub struct StudyFile {
    /// The stem of its file.
    pub name: String,
    pub subjects: Vec<StudyExperiment>,
    pub seeds: Vec<u64>,
    /// The index of the variant that the others are tested against. Without one, every pair is tested.
    pub baseline: Option<usize>,
    /// What is tested: the loss, and then any others.
    pub measures: Vec<RunMeasure>,
    convergence_episodes: Option<u64>,
    pub keep_episodes: bool,
    /// Each file that was read, by its path from the study's folder, with its SHA-256.
    pub sources: Vec<(String, String)>,
    /// Which profiles the runs start from, in words.
    pub profiles: Vec<String>,
}

impl StudyFile {
    /// For each level and intruder, at each point of a run's convergence. With the usual validation, all points together
    /// cost about as much as validating one profile.
    pub fn convergence_episodes_of(&self, experiment: &Experiment) -> u64 {
        let validation = experiment.tuning.validation;
        self.convergence_episodes.unwrap_or((validation / 10).max(100).min(validation))
    }
}

/// One experiment of a study. All have the same variants in the same order.
#[derive(Debug, Clone)]
pub struct StudyExperiment {
    pub name: String,
    pub variants: Vec<Variant>,
}

/// Reads a study, and each of its experiments as each variant changes it.
pub fn load_study(path: &Path, registry: &Registry) -> Result<Loaded<StudyFile>, Diagnostic> {
    Reader::load(|reader| {
        let document = Document::parse(reader.read(path)?)?;
        let root = document.root();
        if root.get("levels").is_some() && root.get("experiments").is_none() {
            let help = "name it in a file of its own, with `experiments: [FILE]`, `seeds: 20` and `variants:`";
            return Err(Diagnostic::new("this is an experiment, not a study").in_file(path).help(help));
        }
        let record = STUDY.check(&root)?;
        let experiments = named_experiments(&record.required("experiments"))?;
        let mut study = StudyFile { name: stem(path), ..StudyFile::default() };
        STUDY.fill(&record, &mut study)?;
        let specs = read_specs(&record)?;
        study.baseline = record.read("baseline", |field| read_baseline(field, &specs))?;

        let mut seen = VariantLog { files: vec![path.to_owned()], ..VariantLog::default() };
        for (name, field) in experiments {
            let source = field.open(|path| reader.read(&path))?;
            seen.files.push(source.path.clone());
            let read = specs.iter().map(|spec| read_variant(&source, spec, registry, &mut seen));
            let variants = read.collect::<Result<Vec<_>, _>>()?;
            check_equal("budget", |tuning| tuning.budget, &variants)?;
            check_equal("validation", |tuning| tuning.validation, &variants)?;
            let variants = variants.into_iter().map(|read| read.variant).collect();
            study.subjects.push(StudyExperiment { name, variants });
        }
        study.measures = vec![RunMeasure::Loss];
        for field in record.read("metrics", Field::one_or_more)?.unwrap_or_default() {
            let experiments = || study.subjects.iter().flat_map(|subject| &subject.variants).map(|it| &it.experiment);
            let measure = match field.exact_name()? {
                "loss" => RunMeasure::Loss,
                name => RunMeasure::find(name, experiments()).map_err(|error| field.misnamed(error))?,
            };
            study.measures.extend((!study.measures.contains(&measure)).then_some(measure));
        }
        seen.warnings.into_iter().for_each(|warning| reader.warn(warning));
        let sources = seen.files.iter().map(|file| Ok((relative(file, path), sha256(reader.bytes(file)?))));
        Ok(StudyFile { sources: sources.collect::<Result<_, Diagnostic>>()?, profiles: seen.profiles, ..study })
    })
}

/// Each is named by its file's stem, or by its path where stems are alike.
fn named_experiments<'a>(list: &Field<'a>) -> Result<Vec<(String, Field<'a>)>, Diagnostic> {
    let fields = list.one_or_more()?;
    if fields.is_empty() {
        return Err(list.error("the study has no experiment").help("write `experiments: [experiment.yaml]`"));
    }
    let paths: Vec<PathBuf> = fields.iter().map(Field::file_path).collect::<Result<_, _>>()?;
    let name = |(at, field): (usize, Field<'a>)| {
        if paths[..at].contains(&paths[at]) {
            return Err(field.error("this experiment is listed twice").help("keep one of the two"));
        }
        let is_alone = paths.iter().filter(|path| stem(path) == stem(&paths[at])).count() == 1;
        Ok((if is_alone { stem(&paths[at]) } else { field.text()?.replace('\\', "/") }, field))
    };
    fields.into_iter().enumerate().map(name).collect()
}

fn read_seeds(field: &Field) -> Result<Vec<u64>, Diagnostic> {
    if field.as_text().is_some() {
        return Ok((1..=field.count_in(1..=MAX_SEEDS)?.into()).collect());
    }
    let unusable = || field.expected("a count or a list of seeds").help("write `seeds: 20`, or `seeds: [3, 5, 8]`");
    let items = field.items().ok().filter(|items| !items.is_empty());
    let mut seeds = BTreeSet::new();
    for item in items.ok_or_else(unusable)? {
        let seed: u64 = item.count()?;
        if !seeds.insert(seed) {
            return Err(item.error(format!("the seed {seed} is listed twice")).help("keep one of the two"));
        }
    }
    Ok(seeds.into_iter().collect())
}

fn read_baseline(field: &Field, specs: &[VariantSpec]) -> Result<usize, Diagnostic> {
    let (name, names) = (field.exact_name()?, specs.iter().map(|spec| spec.name.as_str()));
    let found = names.clone().position(|known| known == name);
    found.ok_or_else(|| field.misnamed(NameError::unknown("variant", name, names)))
}

/// Refuses variants that differ in `tuning.<key>`, unless that is what the study sweeps.
fn check_equal(key: &str, of: fn(&Tuning) -> u64, variants: &[LoadedVariant]) -> Result<(), Diagnostic> {
    let (first, value) = (&variants[0], |read: &LoadedVariant| of(&read.variant.experiment.tuning));
    let is_swept = first.variant.swept.iter().any(|(swept, _)| swept.strip_prefix("tuning.") == Some(key));
    let Some(other) = variants.iter().find(|other| !is_swept && value(other) != value(first)) else { return Ok(()) };
    let message = format!(
        "variants must have the same `tuning.{key}`, but `{}` has {} episodes and `{}` has {}",
        first.variant.name,
        value(first),
        other.variant.name,
        value(other)
    );
    let help = format!("set it for all under `common`; to study it, write `sweep: {{tuning.{key}: [A, B]}}`");
    let setter = [other, first].into_iter().find_map(|read| read.document.root().overlaid(&["tuning", key]));
    Err(setter.unwrap_or_else(|| other.document.root()).error(message).help(help))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The way from the study's folder to `file`, or only its name if that was written as an absolute path.
fn relative(file: &Path, study: &Path) -> String {
    let inside = file.strip_prefix(study.parent().unwrap_or(Path::new(""))).ok().filter(|path| !path.has_root());
    let shown = inside.map(Path::as_os_str).or(file.file_name()).unwrap_or_default();
    shown.to_string_lossy().replace('\\', "/")
}
