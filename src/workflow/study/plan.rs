//! A study's runs: which there are, which are missing, and gathering the rest.

use std::fmt;
use std::path::{Path, PathBuf};

use super::earlier::{EarlierResults, other_version_warning};
use super::findings::VariantRuns;
use super::folder::{RunStatus, StudyFolder, VariantFolder};
use super::gather::write_study;
use super::shard::Shard;
use super::task::{StudyTask, TaskInputs, bytes};
use crate::input::{self, Diagnostic, Loaded, StudyFile, Variant};
use crate::tuning::Registry;
use crate::workflow::REPORTS;
use crate::workflow::error::WorkflowError;

/// A study, and the folder that its runs are kept in.
///
/// For each run that is [`missing`](Self::missing), pass its [`task`](Self::task) to
/// [`perform_task`](super::perform_task), on any machine, and [`store`](Self::store) the result. Then
/// [`gather`](Self::gather). Several processes may do so in one folder at once.
#[derive(Debug)]
pub struct Study {
    file: StudyFile,
    warnings: Vec<Diagnostic>,
    folder: StudyFolder,
    /// By experiment and then by variant.
    variant_folders: Vec<Vec<VariantFolder>>,
    runs: Vec<StudyRun>,
}

/// One variant of one experiment on one seed. It has a meaning only for the [`Study`] that listed it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StudyRun {
    /// The experiment's name.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// The seed.
    pub seed: u64,
    /// What was wrong with the stored run, if it is missing for that reason.
    pub damage: Option<Diagnostic>,
    experiment_index: usize,
    variant_index: usize,
}

impl fmt::Display for StudyRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, seed {}", self.experiment, self.variant, self.seed)
    }
}

/// What gathering found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StudySummary {
    /// How many runs the results rest on.
    pub finished: usize,
    /// The runs that they lack.
    pub missing: Vec<StudyRun>,
    /// How many runs in the folder are no longer the study's, as after a change to a variant. They are left alone.
    pub unused: usize,
    /// Where the report is.
    pub report: PathBuf,
    /// The results, in Markdown.
    pub table: String,
}

impl Study {
    /// Reads a study whose runs belong in `out`, or else in `reports/<study>-study`. Nothing is written yet.
    pub fn open(path: &Path, out: Option<&Path>, registry: &Registry) -> Result<Self, WorkflowError> {
        let Loaded { value: file, mut warnings, .. } = input::load_study(path, registry)?;
        let standard = Path::new(REPORTS).join(format!("{}-study", file.name));
        let folder = StudyFolder::open(out.unwrap_or(&standard))?;
        warnings.extend(EarlierResults::find(&folder).map(|earlier| earlier.warning(&folder)));
        warnings.extend(other_version_warning(&folder));
        let (mut variant_folders, mut runs) = (Vec::new(), Vec::new());
        for (index, subject) in file.subjects.iter().enumerate() {
            let variant_folder = |variant: &Variant| {
                VariantFolder::new(&subject.name, &variant.name, TaskInputs::new(&file, &variant.experiment).digest())
            };
            variant_folders.push(subject.variants.iter().map(variant_folder).collect());
            for (at, variant) in subject.variants.iter().enumerate() {
                runs.extend(file.seeds.iter().map(|&seed| StudyRun {
                    experiment: subject.name.clone(),
                    variant: variant.name.clone(),
                    seed,
                    damage: None,
                    experiment_index: index,
                    variant_index: at,
                }));
            }
        }
        Ok(Self { file, warnings, folder, variant_folders, runs })
    }

    /// Where its runs and results are kept.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What is allowed in its files but probably not meant, and whether another version made the folder's results.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Which profiles its runs start from, such as `the profile guard.yaml`.
    pub fn profiles(&self) -> &[String] {
        &self.file.profiles
    }

    /// Every run, by experiment, variant and seed.
    pub fn runs(&self) -> &[StudyRun] {
        &self.runs
    }

    /// The runs of the study, or of one shard, that the folder does not hold whole. It makes the folder, so that a
    /// bad path is found before any work.
    pub fn missing(&self, shard: Option<Shard>) -> Result<Vec<StudyRun>, WorkflowError> {
        self.folder.claim()?;
        let mut missing = Vec::new();
        for (_, run) in self.runs.iter().enumerate().filter(|&(at, _)| shard.is_none_or(|shard| shard.holds(at))) {
            match self.folder.find(self.variant_folder(run), run.seed)? {
                RunStatus::Run(stored) if stored.has_episodes || !self.file.keep_episodes => {}
                RunStatus::Damaged(damage) => missing.push(StudyRun { damage: Some(damage), ..run.clone() }),
                _ => missing.push(run.clone()),
            }
        }
        Ok(missing)
    }

    /// A run with all its inputs, as bytes whose layout is private to this version.
    pub fn task(&self, run: &StudyRun) -> Vec<u8> {
        let inputs = TaskInputs::new(
            &self.file,
            &self.file.subjects[run.experiment_index].variants[run.variant_index].experiment,
        );
        bytes(&StudyTask { inputs, seed: run.seed, keep_episodes: self.file.keep_episodes })
    }

    /// Keeps what [`perform_task`](super::perform_task) returned for a run. Any other bytes are refused.
    pub fn store(&self, run: &StudyRun, result: &[u8]) -> Result<(), WorkflowError> {
        let files = serde_json::from_slice(result).map_err(|error| {
            Diagnostic::new(format!("the result of {run} cannot be read: {error}")).help("perform its task again")
        })?;
        Ok(self.folder.store(self.variant_folder(run), run.seed, &files)?)
    }

    /// Writes the tables, figures, report and manifest from the runs that are there.
    pub fn gather(&self) -> Result<StudySummary, WorkflowError> {
        let mut subjects: Vec<Vec<VariantRuns>> = (self.file.subjects.iter().zip(&self.variant_folders))
            .map(|(subject, variant_folders)| {
                subject.variants.iter().zip(variant_folders).map(VariantRuns::new).collect()
            })
            .collect();
        let (mut missing, mut unused) = (Vec::new(), self.folder.run_paths());
        for run in &self.runs {
            unused.remove(&self.variant_folder(run).run_path(run.seed));
            match self.folder.find(self.variant_folder(run), run.seed)? {
                RunStatus::Run(stored) => subjects[run.experiment_index][run.variant_index].runs.push(*stored),
                RunStatus::Damaged(damage) => missing.push(StudyRun { damage: Some(damage), ..run.clone() }),
                RunStatus::Nothing => missing.push(run.clone()),
            }
        }
        self.folder.claim()?;
        let (report, table) = write_study(&self.folder, &self.file, subjects)?;
        Ok(StudySummary { finished: self.runs.len() - missing.len(), missing, unused: unused.len(), report, table })
    }

    fn variant_folder(&self, run: &StudyRun) -> &VariantFolder {
        &self.variant_folders[run.experiment_index][run.variant_index]
    }
}
