//! What a finished run leaves behind.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::changes::changes;
use super::error::{RunError, refuse};
use super::folder::{ALTERNATIVES, BEST, CHECKPOINT, GENOMES, HISTORY, INPUTS, RESULT, RunFolder};
use super::front::{front_files, point_file};
use super::levels::level_files;
use super::tables::{TableResult, genomes_csv, history_csv, parse_genomes, parse_history};
use crate::brain::{Profile, ProfileError};
use crate::input::{self, Diagnostic};
use crate::text::shell_word;
use crate::tuning::{Evaluation, Experiment, GenomeRow, HistoryRow, Registry, RunResult};
use crate::world::{Level, Patrols, SIM_VERSION};

/// One profile of a run, from its inputs to its result. A ladder has one for each tier.
#[derive(Debug, Clone)]
pub struct FinishedRun {
    /// The name of the tier, if this is one profile of a ladder.
    pub tier: Option<String>,
    /// What was asked. For a tier, its targets are the shared ones and then its own.
    pub experiment: Experiment,
    pub best: Profile,
    /// How the starting and the tuned profile played in validation.
    pub result: RunResult,
    pub history: Vec<HistoryRow>,
    pub genomes: Vec<GenomeRow>,
}

impl FinishedRun {
    /// How the tuned guards' patrols differ from the designer's.
    pub(crate) fn patrols(&self) -> Patrols {
        self.result.patrols.as_ref().map(|patrols| patrols.guards.clone()).unwrap_or_default()
    }

    /// The experiment with the tuned profile and patrols.
    pub(crate) fn tuned(&self) -> Experiment {
        Experiment { profile: self.best.clone(), ..self.experiment.placed(&self.patrols()) }
    }

    /// A warning that its figures are another simulator's, if they are. `folder` is where it was read from.
    pub(crate) fn outdated(&self, folder: &Path) -> Option<Diagnostic> {
        let theirs = self.result.after.sim_version;
        let message = format!("the run was measured by simulation version {theirs}, and this is version {SIM_VERSION}");
        let help =
            "its guards may no longer meet their targets; measure them with `eval`, or tune again in a new folder";
        (theirs != SIM_VERSION).then(|| Diagnostic::new(message).in_file(folder).help(help))
    }

    /// The run as if the alternative with this number were its result.
    pub(crate) fn with_alternative(&self, number: usize) -> Result<Self, Diagnostic> {
        let alternatives = &self.result.alternatives;
        let other = alternatives.iter().find(|other| other.alternative == number).ok_or_else(|| {
            let help = match alternatives.len() {
                0 => "it has none, so leave out `--alternative`".to_owned(),
                count => format!("it found {count}, which its report describes; they are numbered from 1"),
            };
            Diagnostic::new(format!("the run has no alternative {number}"))
                .in_flag(format!("--alternative {number}"))
                .help(help)
        })?;
        let mut run = Self { best: other.profile(&self.experiment).map_err(unfit)?, ..self.clone() };
        (run.result.after.targets, run.result.after.loss) = (other.targets.clone(), other.loss);
        Ok(run)
    }

    /// The path and contents of the tuned profile's file, of each table, and of the files of its front, its
    /// alternatives and its patrols.
    pub(crate) fn output_files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
        let name = |name| file_name(name, self.tier.as_deref());
        let mut files = vec![
            (name(BEST), input::profile_yaml(&self.best).into_bytes()),
            (name(HISTORY), history_csv(&self.experiment, &self.history)),
            (name(GENOMES), genomes_csv(&self.experiment, &self.genomes)),
        ];
        for other in &self.result.alternatives {
            let profile = other.profile(&self.experiment).map_err(unfit)?;
            files.push((alternative_file(other.alternative), input::profile_yaml(&profile).into_bytes()));
        }
        if self.result.patrols.is_some() {
            let text = input::patrols_yaml(Level::wholes(&self.experiment.levels), &self.patrols(), None);
            let alternatives = self.result.alternatives.iter().map(|other| alternative_file(other.alternative));
            let profiles = [name(BEST)].into_iter().chain(alternatives);
            files.extend(profiles.map(|profile| (input::patrols_beside(&profile), text.clone().into_bytes())));
            files.extend(level_files(&self.tuned(), self.tier.as_deref()));
        }
        if let Some(front) = &self.result.front {
            files.extend(front_files(&self.experiment, front).map_err(unfit)?);
        }
        Ok(files)
    }
}

impl RunFolder {
    /// Claims the folder of a finished run.
    pub fn open_finished(path: &Path) -> Result<Self, RunError> {
        Self::check_finished(path)?;
        Self::reopen(path)
    }

    /// Reads a finished run without claiming its folder, which may be read-only. Its results no longer change.
    pub fn read_finished(path: &Path, registry: &Registry) -> Result<Vec<FinishedRun>, RunError> {
        Self::check_finished(path)?;
        Self::unclaimed(path).read(registry)
    }

    fn check_finished(path: &Path) -> Result<(), RunError> {
        if path.join(RESULT).exists() && path.join(INPUTS).exists() {
            return Ok(());
        }
        Err(if path.join(CHECKPOINT).exists() && !path.join(RESULT).exists() {
            let inputs = path.join(INPUTS).join("experiment.yaml");
            let [inputs, out] = [&inputs, path].map(|path| shell_word(&path.to_string_lossy()));
            let help = format!("finish it with `guardtune tune {inputs} --out {out} --resume`");
            refuse(path, "this run is not finished", help)
        } else {
            refuse(
                path,
                format!("there is no run here: a run has {RESULT} and {INPUTS}/"),
                "name the folder that `guardtune tune` made",
            )
        })
    }

    /// The file of the tuned profile, or of one tier's.
    pub fn best_path(&self, tier: Option<&str>) -> PathBuf {
        self.path().join(file_name(BEST, tier))
    }

    /// Writes one tuned profile and its tables, with its front if it has one.
    pub fn write_outputs(&self, run: &FinishedRun) -> Result<(), RunError> {
        Ok(run.output_files()?.into_iter().try_for_each(|(name, bytes)| self.write(name, bytes))?)
    }

    /// Writes `result.json`, which marks the run as finished.
    pub fn finish(&self, runs: &[FinishedRun]) -> Result<(), RunError> {
        let tiers: Map<_, _> = runs.iter().filter_map(|run| Some((run.tier.clone()?, json!(run.result)))).collect();
        let Evaluation { format, sim_version, seed, .. } = runs[0].result.after;
        let whole = if tiers.is_empty() {
            json!(runs[0].result)
        } else {
            json!({"format": format, "sim_version": sim_version, "seed": seed, "tiers": tiers})
        };
        Ok(self.write(RESULT, format!("{whole:#}\n"))?)
    }

    /// Reads a finished run: one profile, or one for each tier in order. The checkpoint plays no part, so a run
    /// outlives the version that made it.
    pub fn read(&self, registry: &Registry) -> Result<Vec<FinishedRun>, RunError> {
        // A newer format is the likeliest reason for inputs that cannot be read, so it is looked for first.
        self.parse(RESULT.into(), parse_json)?;
        let whole = self.read_inputs(registry)?;
        let has_own_inputs = self.check_unedited(&whole)?;
        let read = |(index, tier)| {
            let experiment = whole.for_profile(index);
            let result = self.parse(RESULT.into(), |file| parse_result(file, tier))?;
            let best = self.parse(RESULT.into(), |_| tuned_profile(&experiment, &result))?;
            self.check_validated(&self.best_path(tier), &best, has_own_inputs)?;
            for point in result.front.iter().flat_map(|front| &front.points) {
                let profile = self.parse(RESULT.into(), |_| Ok(point.profile(&experiment)?))?;
                self.check_validated(&self.path().join(point_file(point.point)), &profile, has_own_inputs)?;
            }
            for other in &result.alternatives {
                let profile = self.parse(RESULT.into(), |_| Ok(other.profile(&experiment)?))?;
                self.check_validated(&self.path().join(alternative_file(other.alternative)), &profile, has_own_inputs)?;
            }
            Ok(FinishedRun {
                result,
                best,
                history: self.parse(file_name(HISTORY, tier), |file| parse_history(&experiment, file))?,
                genomes: self.parse(file_name(GENOMES, tier), |file| parse_genomes(&experiment, file))?,
                tier: tier.map(str::to_owned),
                experiment,
            })
        };
        whole.profile_tiers().enumerate().map(read).collect()
    }

    /// As [`read`](Self::read), and writes again each tuned profile whose file is gone.
    pub(crate) fn read_and_restore(&self, registry: &Registry) -> Result<Vec<FinishedRun>, RunError> {
        let runs = self.read(registry)?;
        for run in &runs {
            let mut gone = run.output_files()?.into_iter().filter(|(name, _)| !self.path().join(name).exists());
            gone.try_for_each(|(name, bytes)| self.write(name, bytes))?;
        }
        Ok(runs)
    }

    /// Refuses a file that no longer holds the `validated` profile. That is made from the inputs, so a file that is gone
    /// can be done without only if they are known to be the run's own.
    fn check_validated(&self, file: &Path, validated: &Profile, has_own_inputs: bool) -> Result<(), RunError> {
        let found = match input::load_profile(file) {
            Ok(found) if input::is_alike(&found.value, validated) => return Ok(()),
            Err(_) if has_own_inputs && !file.exists() => return Ok(()),
            Ok(found) => changes(&json!(validated), &json!(found.value)).into_iter().take(3).collect(),
            Err(problem) => vec![problem.message],
        };
        let found = found.join("; ");
        if !has_own_inputs {
            let message = format!("this is not the profile that the run validated, or {INPUTS}/ was edited: {found}");
            return Err(refuse(file, message, "restore the one that was changed, or tune again"));
        }
        let help = format!(
            "move it out of the run, where `eval --profile` and `export` take it as a profile of your own; \
             `guardtune report {}` then writes the validated one again",
            shell_word(&self.path().to_string_lossy())
        );
        Err(refuse(file, format!("this is not the profile that the run validated: {found}"), help))
    }

    fn parse<T>(&self, name: PathBuf, parse: impl FnOnce(&[u8]) -> TableResult<T>) -> Result<T, RunError> {
        let path = self.path().join(&name);
        fs::read(&path).map_err(Into::into).and_then(|file| parse(&file)).map_err(|cause| {
            let help = format!("restore it from a copy, or tune {INPUTS}/experiment.yaml of this run again");
            refuse(&path, format!("the run's {} cannot be read: {cause}", name.display()), help)
        })
    }
}

/// Where the profile of an alternative is, within a run's folder.
pub fn alternative_file(number: usize) -> PathBuf {
    Path::new(ALTERNATIVES).join(format!("alternative-{number}.yaml"))
}

fn unfit(error: ProfileError) -> Diagnostic {
    Diagnostic::new(error.message).help(error.help)
}

/// The starting profile with the genes that a result reports.
fn tuned_profile(experiment: &Experiment, result: &RunResult) -> TableResult<Profile> {
    let mut profile = experiment.profile.clone();
    for gene in &result.tuning.genes {
        profile.set(&gene.key, gene.after)?;
    }
    Ok(profile)
}

fn file_name(name: &str, tier: Option<&str>) -> PathBuf {
    input::tier_path(Path::new(name), tier)
}

fn parse_json(file: &[u8]) -> TableResult<Value> {
    let whole: Value = serde_json::from_slice(file)?;
    match whole["format"].as_u64() {
        Some(format) if format > Evaluation::FORMAT.into() => {
            Err(format!("its format {format} needs a newer guardtune").into())
        }
        _ => Ok(whole),
    }
}

fn parse_result(file: &[u8], tier: Option<&str>) -> TableResult<RunResult> {
    let whole = parse_json(file)?;
    let Some(tier) = tier else { return Ok(RunResult::deserialize(&whole)?) };
    Ok(RunResult::deserialize(whole["tiers"].get(tier).ok_or(format!("it has no tier `{tier}`"))?)?)
}
