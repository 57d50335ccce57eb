//! Experiment files, and the profile and levels that they name.

use std::path::{Path, PathBuf};

use super::applied::{blame_applied, hidden_edits, unread_start};
use super::extends::Chain;
use super::intruder::{INTRUDER, read_intruders};
use super::level::{LevelUse, read_level};
use super::lint_scale::wrong_units;
use super::lint_targets::futile_targets;
use super::patrols::{PATROLS, read_patrols};
use super::patrols_file::{applied_patrols, other_owner_of_patrols, patrols_beside, read_patrols_file};
use super::profile::ProfileFile;
use super::retune::Retune;
use super::settings::{PLAYER, SIM, TUNING};
use super::targets::{blame, genes_schema, read_genes, read_target};
use super::tiers::{TIER, chosen_tier, read_tiers, tier_path};
use super::yaml::{Document, Field, KeyTable, keys, quoted};
use crate::brain::{Profile, closest};
use crate::input::source::{Diagnostic, FileSystem, Loaded, Reader, Source};
use crate::text::abridged;
use crate::tuning::{Experiment, Ladder, Optimizer, Registry, Tuning};
use crate::world::{Level, Player, Sim};

/// Levels, intruders and tiers are limited because each is checked against all the others, or repeated for each other.
pub(super) static EXPERIMENT: KeyTable<Experiment> = keys! {
    "format": file_format(), "version of this file's format";
    "profile": text(), "path of the profile that tuning starts from";
    "tuned": text(), "where `tune --apply` writes; once it exists, other commands read it instead of `profile`";
    "levels": one_or_more(text()), "paths of the levels that targets are measured on",
        required("[level.yaml]"), at_most(256);
    "holdout_levels": one_or_more(text()), "paths of levels that are reported and never trained on", at_most(256);
    player: PLAYER.over(Player::default()), "the game's controls";
    "intruders": either(named(INTRUDER.schema()), with(with(text(), "type", "string"), "pattern", r"[./\\]")),
        "the stand-ins for a player by name, or the path of a file of them; rusher, cautious and expert by default", at_most(64);
    "genes": genes_schema(), "the profile's keys that tuning may change; `*` stands for any one part";
    "patrols": PATROLS.schema(), "what tuning may change in where the guards stand and walk";
    "targets": list(defined("target")), "how the levels should play";
    "tiers": named(TIER.schema()), "a difficulty ladder: a profile is tuned for each tier", at_most(64);
    sim: SIM.over(Sim::default()), "how episodes are played";
    tuning: TUNING.over(Tuning::default()), "how the search runs";
};

/// What the command line changes in an experiment.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// Read this instead of `profile` or `tuned`.
    pub profile: Option<PathBuf>,
    /// Changes to the profile, each as `KEY=VALUE`.
    pub set: Vec<String>,
    /// Use this instead of `tuning.seed`.
    pub seed: Option<u64>,
    /// Read `tuned` instead of `profile`, if that file exists.
    pub prefer_tuned: bool,
    /// Load this tier as an experiment of its own.
    pub tier: Option<String>,
    /// Use this instead of `tuning.budget`.
    pub budget: Option<u64>,
    /// Use this instead of `tuning.validation`.
    pub validation: Option<u64>,
    /// Use this instead of `tuning.optimizer`.
    pub optimizer: Option<Optimizer>,
    /// Set for `tune --from`. The three above still apply.
    pub(crate) retune: Option<Retune>,
    /// Refuse an experiment that cannot be tuned, such as one with no genes.
    pub must_be_tunable: bool,
    /// The custom intruders and metrics that the experiment may name.
    pub registry: Registry,
    /// A file of intruders may be missing, and the levels keep their places in the game's world.
    pub(crate) is_for_fit: bool,
}

/// A valid experiment, and what its file says about other files.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ExperimentFile {
    /// The experiment.
    pub experiment: Experiment,
    /// The file that its `profile` names, whether or not that was read.
    pub start: Option<PathBuf>,
    /// Where the tuned profile belongs, whether or not it has been written. For a whole ladder, `tier_path` gives
    /// each tier's place from it.
    pub tuned: Option<PathBuf>,
    /// Whether the experiment's profile was read from there.
    pub is_tuned: bool,
    /// The files that the profile was read from, each extending the one before. There are none for the default profile.
    pub profile_files: Vec<PathBuf>,
    /// The keys that `--set` changed.
    pub(crate) set_keys: Vec<String>,
    /// What `--from` took the genes from, such as `alternative 2 of first`.
    genes_of: Option<String>,
    /// The tier that was loaded as an experiment of its own.
    pub(crate) tier: Option<String>,
    /// The file of each whole level that is trained on.
    pub(crate) level_files: Vec<PathBuf>,
    /// The files of patrols that change a level, and all the levels as they are without those.
    pub(crate) patrol_files: Vec<PathBuf>,
    pub(crate) drawn_levels: Vec<Level>,
}

impl ExperimentFile {
    /// Which profile was read, such as `the tuned profile tuned.yaml, which extends guard.yaml`.
    pub fn profile_name(&self) -> String {
        let files: Vec<String> = self.profile_files.iter().rev().map(|file| file.display().to_string()).collect();
        let profile = match self.is_tuned {
            _ if files.is_empty() => "the default profile".to_owned(),
            true => format!("the tuned profile {}", files.join(", which extends ")),
            false => format!("the profile {}", files.join(", which extends ")),
        };
        let patrols: Vec<String> = self.patrol_files.iter().map(|file| file.display().to_string()).collect();
        let patrols = (!patrols.is_empty()).then(|| format!("the patrols in {}", abridged(patrols).join(", ")));
        let more: Vec<String> = self.genes_of.iter().map(|run| format!("the genes of {run}")).chain(patrols).collect();
        if more.is_empty() { profile } else { format!("{profile}, with {}", more.join(" and ")) }
    }
}

/// Reads an experiment with its profile and levels, and checks them against each other.
pub fn load_experiment(path: &Path, overrides: &Overrides) -> Result<Loaded<ExperimentFile>, Diagnostic> {
    load_experiment_from(&FileSystem::Disk, path, overrides)
}

/// As [`load_experiment`], from files that need not be on the disk.
pub fn load_experiment_from(
    files: &FileSystem,
    path: &Path,
    overrides: &Overrides,
) -> Result<Loaded<ExperimentFile>, Diagnostic> {
    Reader::new(files).run(|reader| {
        let mut document = Document::parse(reader.read(path)?)?;
        let has = |key| document.root().get(key).is_some();
        // A level stands for an experiment that has all the defaults.
        if (has("grid") || has("map")) && !has("levels") && !overrides.must_be_tunable {
            let text = format!("levels: {}", quoted(&path.file_name().unwrap_or_default().to_string_lossy()));
            document = Document::parse(Source { path: path.to_owned(), text })?;
        }
        read_experiment(reader, path, &document, overrides)
    })
}

/// Reads the experiment in `document`, which came from `path`.
pub(super) fn read_experiment(
    reader: &mut Reader,
    path: &Path,
    document: &Document,
    overrides: &Overrides,
) -> Result<ExperimentFile, Diagnostic> {
    let root = document.root();
    if root.get("experiments").is_some() && root.get("levels").is_none() {
        let refusal = Diagnostic::new("this is a study, not an experiment").in_file(path);
        return Err(refusal.help("run it with `guardtune study`, or name one of its experiments"));
    }
    EXPERIMENT.check(&root)?;
    let tier = chosen_tier(&root, overrides.tier.as_deref())?;
    let tuned = root.read("tuned", Field::file_path)?.map(|path| tier_path(&path, tier));
    let files = &reader.file_system.clone();
    let exists = |path| files.canonical(path).is_some();
    let is_tuned = overrides.prefer_tuned && overrides.profile.is_none() && tuned.as_deref().is_some_and(exists);
    let named = match tuned.clone().filter(|_| is_tuned) {
        Some(tuned) => Some((root.towards("tuned"), tuned)),
        None => root.read("profile", |field| Ok((field.clone(), field.file_path()?)))?,
    };
    let chain = profile_chain(reader, overrides, named, path).map_err(|error| blame_applied(files, error))?;
    if let Some(empty) = chain.empty_files().last().filter(|_| is_tuned && chain.last().root().is_empty()) {
        return Err(empty.help("restore it, or write it again with `tune --apply`"));
    }
    let profile = ProfileFile::read(reader, &chain, &overrides.set).map_err(|error| blame_applied(files, error))?;

    let blame_profile = |error| match &tuned {
        Some(tuned) if is_tuned => blame_tuned(files, error, tuned, path, overrides),
        _ => error,
    };
    let mut experiment = assemble(reader, &root, &profile.profile, overrides).map_err(blame_profile)?;
    experiment.tuning.seed = overrides.seed.unwrap_or(experiment.tuning.seed);
    experiment.validate().map_err(|error| blame_profile(blame(&root, error)))?;
    if let Some(tier) = tier {
        experiment = experiment.only_tier(tier).map_err(|error| root.towards("tiers").misnamed(error))?;
    }
    let chosen = tuned.as_deref().filter(|_| overrides.profile.is_none());
    let retuned =
        overrides.retune.as_ref().map(|it| it.apply(reader, &mut experiment, &root, &profile.set_keys(), chosen));
    let genes_of = retuned.transpose()?.flatten();
    let level_files =
        root.required("levels").one_or_more()?.iter().map(Field::file_path).collect::<Result<Vec<_>, _>>()?;
    let applied = level_files.iter().map(|level| applied_patrols(level, path, tier));
    let is_the_tuned = |profile: &PathBuf| tuned.as_ref().is_some_and(|tuned| files.is_same_file(tuned, profile));
    let (mut patrol_files, help): (Vec<PathBuf>, _) = match (&overrides.retune, &overrides.profile) {
        (Some(retune), _) => (vec![patrols_beside(&retune.best)], "leave out `--from` to evolve the patrols again"),
        // Patrols evolve from the designer's own.
        _ if overrides.must_be_tunable && experiment.evolving_patrols().is_some() => (Vec::new(), ""),
        (_, Some(profile)) if !is_the_tuned(profile) => (vec![patrols_beside(profile)], "tune again"),
        (_, profile) => {
            let is_played = profile.is_some() || overrides.prefer_tuned || overrides.must_be_tunable;
            (applied.filter(|_| is_played).collect(), "tune again, or delete this file")
        }
    };
    patrol_files.retain(|file| files.is_file(file) && other_owner_of_patrols(file, path).is_none());
    let drawn_levels = experiment.all_levels().cloned().collect();
    for file in std::mem::take(&mut patrol_files) {
        let levels: Vec<&Level> = Level::wholes(experiment.all_levels()).collect();
        let patrols = read_patrols_file(reader, &file, &levels, &experiment.profile, help)?;
        patrol_files.extend((!patrols.0.is_empty()).then_some(file));
        experiment = experiment.placed(&patrols);
    }
    override_search(&mut experiment, overrides);
    if overrides.must_be_tunable {
        check_tunable(&experiment, &root, overrides)?;
    }
    let is_profile = |file: &Path| chain.paths.iter().any(|path| files.is_same_file(path, file));
    let is_taken = |tuned: &Path| reader.has_read(tuned) && !is_profile(tuned);
    if tuned.as_deref().is_some_and(|tuned| experiment.profile_tiers().any(|tier| is_taken(&tier_path(tuned, tier)))) {
        let refusal = root.towards("tuned").error("`tune --apply` would overwrite a file that is not a profile");
        return Err(refusal.help("give the tuned profile a file of its own, such as `tuned.yaml`"));
    }

    let warnings = [
        wrong_units(&experiment, &profile, &root),
        futile_targets(&experiment, &root, tier),
        misspelt_levels(&experiment, &profile),
    ];
    refuse_section_values(&experiment, &profile)?;
    warnings.into_iter().flatten().for_each(|warning| reader.warn(warning));
    let is_own_validation = overrides.validation.is_none() && overrides.retune.as_ref().is_none_or(|it| !it.is_in_game);
    if let Some(warning) = experiment.tuning.warning().filter(|_| is_own_validation) {
        reader.warn(root.towards("tuning").towards("validation").error(warning));
    }
    let start = root.get("profile").and_then(|field| field.file_path().ok());
    if let (Some(start), Some(tuned)) = (start.as_ref().filter(|start| is_tuned && !is_profile(start)), &tuned) {
        unread_start(files, start, tuned, &experiment.gene_keys()).into_iter().for_each(|warning| reader.warn(warning));
    }
    if let [.., base, last] = &chain.paths[..] {
        hidden_edits(files, last, base).into_iter().flatten().for_each(|warning| reader.warn(warning));
    }
    let (profile_files, set_keys) = (chain.paths.clone(), profile.set_keys());
    let tier = tier.map(str::to_owned);
    Ok(ExperimentFile {
        experiment,
        start,
        tuned,
        is_tuned,
        profile_files,
        set_keys,
        genes_of,
        tier,
        level_files,
        patrol_files,
        drawn_levels,
    })
}

fn refuse_section_values(experiment: &Experiment, file: &ProfileFile) -> Result<(), Diagnostic> {
    let has_values = |level: &&Level| experiment.profile.levels.iter().any(|own| own.name == level.name);
    let Some(section) = experiment.all_levels().filter(|level| level.section.is_some()).find(has_values) else {
        return Ok(());
    };
    let help = format!("write `{}`, or give the guards of that section a kind or a `set`", section.whole().name);
    let refusal =
        Diagnostic::new(format!("`{}` is a section, and guards keep their values all through a level", section.name));
    Err(refusal.at(file.origin(&format!("levels.{}", section.name))).help(help))
}

/// A profile may have values for levels that an experiment leaves out, so only a near miss gets a warning.
fn misspelt_levels(experiment: &Experiment, file: &ProfileFile) -> Vec<Diagnostic> {
    let names = || Level::wholes(experiment.all_levels()).map(|level| level.name.as_str());
    let own = || experiment.profile.levels.iter().map(|level| level.name.as_str());
    let warn = |name: &str| {
        let meant = closest(name, names().filter(|level| own().all(|own| own != *level)))?;
        let warning = Diagnostic::new(format!("the profile has values for `{name}`, which is not one of the levels"));
        Some(warning.at(file.origin(&format!("levels.{name}"))).help(format!("did you mean `{meant}`?")))
    };
    own().filter(|own| names().all(|name| name != *own)).filter_map(warn).collect()
}

fn override_search(experiment: &mut Experiment, overrides: &Overrides) {
    let tuning = &mut experiment.tuning;
    tuning.budget = overrides.budget.unwrap_or(tuning.budget);
    tuning.validation = overrides.validation.unwrap_or(tuning.validation);
    tuning.optimizer = overrides.optimizer.unwrap_or(tuning.optimizer);
}

/// Says that the tuned profile is out of date, if the experiment is sound with the profile that tuning starts from.
fn blame_tuned(
    files: &FileSystem,
    error: Diagnostic,
    tuned: &Path,
    experiment: &Path,
    overrides: &Overrides,
) -> Diagnostic {
    let Ok(fresh) = load_experiment_from(files, experiment, &Overrides { prefer_tuned: false, ..overrides.clone() })
    else {
        return error;
    };
    let instead = match fresh.value.start {
        Some(start) => format!("add `--profile {}`", start.display()),
        None => "delete it".to_owned(),
    };
    error.help(format!(
        "the tuned profile {} is what was read, and it is out of date; renew it with `tune --apply`, or {instead}",
        tuned.display()
    ))
}

fn check_tunable(experiment: &Experiment, root: &Field, overrides: &Overrides) -> Result<(), Diagnostic> {
    Ladder::new(experiment).map(drop).map_err(|error| match overrides.budget {
        Some(budget) if error.path == ["tuning", "budget"] => {
            Diagnostic::new(error.message).help(error.help).in_flag(format!("--budget {budget}"))
        }
        _ => blame(root, error),
    })
}

/// The files of the profile that the command line chose, or else of the `named` one, or else the default.
fn profile_chain(
    reader: &mut Reader,
    overrides: &Overrides,
    named: Option<(Field, PathBuf)>,
    experiment: &Path,
) -> Result<Chain, Diagnostic> {
    let source = match (&overrides.profile, named) {
        (Some(chosen), _) => reader.read(chosen)?,
        (None, Some((field, path))) => field.open(|_| reader.read(&path))?,
        (None, None) => return Chain::defaults(experiment),
    };
    Chain::read(reader, source)
}

fn assemble(
    reader: &mut Reader,
    root: &Field,
    profile: &Profile,
    Overrides { registry, is_for_fit, .. }: &Overrides,
) -> Result<Experiment, Diagnostic> {
    let (mut names, wanted) =
        (Vec::new(), LevelUse { profile, keeps_world: *is_for_fit || root.get("patrols").is_some() });
    let mut levels = |key| -> Result<Vec<Level>, Diagnostic> {
        let fields = root.read(key, Field::one_or_more)?.unwrap_or_default();
        fields.iter().map(|field| named_level(reader, field, wanted, &mut names)).collect()
    };
    let mut experiment = Experiment::new(profile.clone(), levels("levels")?);
    experiment.registry = registry.clone();
    experiment.holdout_levels = levels("holdout_levels")?.into_iter().flat_map(Level::into_sections).collect();
    if let Some(section) = root.get("intruders") {
        experiment.intruders = read_intruders(reader, &section, registry, *is_for_fit)?;
    }
    EXPERIMENT.fill(root, &mut experiment)?;
    // Genes and targets come last, since they refer to all the rest.
    root.read("genes", |section| read_genes(section, &mut experiment))?;
    experiment.patrols = root.read("patrols", read_patrols)?;
    root.list("targets", |field| read_target(field, &mut experiment))?;
    root.read("tiers", |section| read_tiers(section, &mut experiment))?;
    Ok(experiment)
}

/// Reads the level that `field` names, unless its name is already `taken`.
fn named_level(
    reader: &mut Reader,
    field: &Field,
    wanted: LevelUse,
    taken: &mut Vec<String>,
) -> Result<Level, Diagnostic> {
    let level = field.open(|path| read_level(reader, &path, Some(wanted)))?;
    if taken.contains(&level.name) {
        let help = "list each level once; if these are two levels, give one a `name:` of its own";
        return Err(field.error(format!("two levels are named `{}`", level.name)).help(help));
    }
    taken.push(level.name.clone());
    Ok(level)
}
