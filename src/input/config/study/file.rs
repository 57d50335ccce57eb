//! A study's file as a whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::spec::{VariantSpec, read_recipes};
use super::variant::{Variant, VariantLog, read_variant};
use crate::brain::NameError;
use crate::input::config::yaml::{Document, Field};
use crate::input::source::{Diagnostic, Loaded, Reader};
use crate::text::sha256;
use crate::tuning::{Experiment, Registry, Tuning};

const KEYS: &[&str] = &[
    "format",
    "experiments",
    "seeds",
    "common",
    "variants",
    "sweep",
    "baseline",
    "convergence_episodes",
    "keep_episodes",
];
const MAX_EXPERIMENTS: usize = 64;
const MAX_SEEDS: u32 = 1000;

/// A valid study.
#[derive(Debug, Clone)]
pub struct StudyFile {
    /// The stem of its file.
    pub name: String,
    pub subjects: Vec<StudyExperiment>,
    pub seeds: Vec<u64>,
    /// The index of the variant that the others are tested against. Without one, every pair is tested.
    pub baseline: Option<usize>,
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
        let record = root.record(KEYS)?;
        let experiments = named_experiments(record.require("experiments", "[experiment.yaml]")?)?;
        let seeds = read_seeds(record.require("seeds", "20")?)?;
        let recipes = read_recipes(&record)?;
        let baseline = record.read("baseline", |field| read_baseline(field, &recipes))?;
        let convergence_episodes = record.read("convergence_episodes", |field| field.count_in(1..=10_000_000))?;
        let keep_episodes = record.read("keep_episodes", Field::switch)?.unwrap_or(false);

        let mut seen = VariantLog { files: vec![path.to_owned()], ..VariantLog::default() };
        let mut subjects = Vec::new();
        for (name, field) in experiments {
            let source = field.open(|path| reader.read(&path))?;
            seen.files.push(source.path.clone());
            let read = recipes.iter().map(|recipe| read_variant(&source, recipe, registry, &mut seen));
            let variants = read.collect::<Result<Vec<_>, _>>()?;
            check_equal("budget", |tuning| tuning.budget, &variants)?;
            check_equal("validation", |tuning| tuning.validation, &variants)?;
            subjects
                .push(StudyExperiment { name, variants: variants.into_iter().map(|(variant, _)| variant).collect() });
        }
        seen.warnings.into_iter().for_each(|warning| reader.warn(warning));
        let sources = seen.files.iter().map(|file| Ok((relative(file, path), sha256(reader.bytes(file)?))));
        Ok(StudyFile {
            name: stem(path),
            subjects,
            seeds,
            baseline,
            convergence_episodes: convergence_episodes.map(u64::from),
            keep_episodes,
            sources: sources.collect::<Result<_, Diagnostic>>()?,
            profiles: seen.profiles,
        })
    })
}

/// Each is named by its file's stem, or by its path where stems are alike.
fn named_experiments<'a>(list: &Field<'a>) -> Result<Vec<(String, Field<'a>)>, Diagnostic> {
    let fields = list.at_most(MAX_EXPERIMENTS)?.one_or_more()?;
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
    let items = field.at_most(MAX_SEEDS as usize)?.items().ok().filter(|items| !items.is_empty());
    let mut seeds = BTreeSet::new();
    for item in items.ok_or_else(unusable)? {
        let seed: u64 = item.count()?;
        if !seeds.insert(seed) {
            return Err(item.error(format!("the seed {seed} is listed twice")).help("keep one of the two"));
        }
    }
    Ok(seeds.into_iter().collect())
}

fn read_baseline(field: &Field, recipes: &[VariantSpec]) -> Result<usize, Diagnostic> {
    let (name, names) = (field.exact_name()?, recipes.iter().map(|recipe| recipe.name.as_str()));
    let found = names.clone().position(|known| known == name);
    found.ok_or_else(|| field.misnamed(NameError::unknown("variant", name, names)))
}

/// Refuses variants that differ in `tuning.<key>`, unless that is what the study sweeps.
fn check_equal(key: &str, of: fn(&Tuning) -> u64, variants: &[(Variant, Document)]) -> Result<(), Diagnostic> {
    let (first, value) = (&variants[0], |(variant, _): &(Variant, Document)| of(&variant.experiment.tuning));
    let is_swept = first.0.swept.iter().any(|(swept, _)| swept.strip_prefix("tuning.") == Some(key));
    let Some(other) = variants.iter().find(|other| !is_swept && value(other) != value(first)) else { return Ok(()) };
    let message = format!(
        "variants must have the same `tuning.{key}`, but `{}` has {} episodes and `{}` has {}",
        first.0.name,
        value(first),
        other.0.name,
        value(other)
    );
    let help = format!("set it for all under `common`; to study it, write `sweep: {{tuning.{key}: [A, B]}}`");
    let setter = [other, first].into_iter().find_map(|(_, document)| document.root().overlaid(&["tuning", key]));
    Err(setter.unwrap_or_else(|| other.1.root()).error(message).help(help))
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
