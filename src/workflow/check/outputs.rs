//! The files that a check writes, opened before it plays so that a bad path is found first.

use std::fs;
use std::path::{Path, PathBuf};

use super::baseline::Baseline;
use super::benchmarks::BENCHMARK_FILES;
use super::history::HistoryFile;
use super::junit::is_junit;
use super::markdown::is_summary;
use super::options::CheckOptions;
use super::result::CheckResult;
use crate::input::{self, Diagnostic};
use crate::store::file::{PendingFile, WriteError};
use crate::workflow::error::WorkflowError;
use crate::workflow::overwrite::check_output;

pub struct Outputs {
    baseline: Option<PendingFile>,
    junit: Option<PendingFile>,
    markdown: Option<PendingFile>,
    /// None, or one for each of [`BENCHMARK_FILES`].
    benchmarks: Vec<PendingFile>,
    history: Option<(HistoryFile, String)>,
}

impl Outputs {
    /// Refuses an output that would replace one of `inputs`, the baseline or another output.
    pub fn open(options: &CheckOptions, inputs: &[PathBuf]) -> Result<Self, WorkflowError> {
        let benchmarks: Vec<PathBuf> =
            options.benchmark_dir.iter().flat_map(|folder| BENCHMARK_FILES.map(|name| folder.join(name))).collect();
        // Other commands of the same step may have written to a job's summary.
        let is_job_summary = options.markdown == std::env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from);
        // A history is only added to, and the files for trackers have fixed names.
        let anything: fn(&str) -> bool = |_| true;
        let named = [
            ("--save-baseline", options.save_baseline.as_ref(), Baseline::is_baseline as fn(&str) -> bool),
            ("--junit", options.junit.as_ref(), is_junit),
            ("--markdown", options.markdown.as_ref(), if is_job_summary { anything } else { is_summary }),
            ("--history", options.history.as_ref().map(|(path, _)| path), anything),
        ];
        let named = named.into_iter().filter_map(|(option, path, is_own)| Some((option, path?, is_own)));
        let all: Vec<_> = named.chain(benchmarks.iter().map(|path| ("--benchmark-dir", path, anything))).collect();
        for (at, &(option, path, is_own)) in all.iter().enumerate() {
            let baseline = options.baseline.as_ref().filter(|_| option != "--save-baseline");
            input::check_not_input(option, path, inputs.iter().chain(baseline))?;
            check_output(option, path, is_own)?;
            if let Some((other, ..)) = all[..at].iter().find(|(_, other, _)| place(other) == place(path)) {
                let refusal = Diagnostic::new(format!("`{other}` and `{option}` would write the same file"));
                return Err(refusal.in_flag(format!("{option} {}", path.display())).help("name another file").into());
            }
        }

        if let Some(folder) = &options.replays {
            fs::create_dir_all(folder).map_err(|cause| WriteError::new(folder, cause))?;
        }
        let create = |path: &Option<PathBuf>| path.as_deref().map(PendingFile::create).transpose();
        let open_history =
            |(path, commit): &(PathBuf, String)| HistoryFile::open(path).map(|file| (file, commit.clone()));
        Ok(Self {
            baseline: create(&options.save_baseline)?,
            junit: create(&options.junit)?,
            markdown: create(&options.markdown)?,
            benchmarks: benchmarks.iter().map(|path| PendingFile::create(path)).collect::<Result<_, _>>()?,
            history: options.history.as_ref().map(open_history).transpose()?,
        })
    }

    pub fn finish(self, result: &CheckResult, options: &CheckOptions) -> Result<(), WriteError> {
        self.junit.map_or(Ok(()), |file| file.finish(result.junit()))?;
        self.markdown.map_or(Ok(()), |file| file.finish(result.markdown()))?;
        self.benchmarks.into_iter().zip(result.benchmarks()).try_for_each(|(file, text)| file.finish(text))?;
        self.history.map_or(Ok(()), |(file, commit)| file.append(&commit, result))?;
        self.baseline.filter(|_| !options.keeps_baseline(result)).map_or(Ok(()), |file| file.finish(result.baseline()))
    }
}

/// One spelling for a file that may not exist yet.
fn place(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
