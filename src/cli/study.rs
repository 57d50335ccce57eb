//! `guardtune study`.

use std::path::PathBuf;

use super::args::start_threads;
use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::{interrupt, print};
use crate::input::Diagnostic;
use crate::tuning::Registry;
use crate::workflow::{Shard, Study, StudyRun, WorkflowError, perform_task};

#[derive(Debug, clap::Args)]
pub struct StudyArgs {
    /// The study's YAML file
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// The folder for its runs and results; runs that are there are not done again [default: reports/<study>-study]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do only the Kth of N shares of the runs, counted from 1; a last run without this gathers them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Threads to play episodes on; results do not depend on it [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: StudyArgs, registry: &Registry) -> Result<(), Failure> {
    let study = Study::open(&args.path, args.out.as_deref(), registry)?;
    print::warnings(study.warnings());
    study.profiles().iter().for_each(|profile| print::note(Diagnostic::new(format!("using {profile}"))));
    start_threads(args.threads)?;
    interrupt::listen();
    let missing = study.missing(args.shard)?;
    let damage = missing.iter().filter_map(|run| Some(run.damage.clone()?.help("it will be done again")));
    print::warnings(&damage.collect::<Vec<_>>());
    let (share, folder) = (args.shard.map(|shard| format!("shard {shard}: ")), study.folder().display());
    print::note(format_args!(
        "{}{} of {} runs to do in {folder}",
        share.unwrap_or_default(),
        missing.len(),
        study.runs().len()
    ));

    let failed = perform_all(&study, &missing, registry)?;
    match args.shard {
        Some(shard) if failed == 0 => print::out(format_args!(
            "Shard {shard} is finished. When all are, run the study without --shard to gather them."
        ))?,
        Some(_) => {}
        None => gather(&study)?,
    }
    if failed > 0 {
        let problem = Diagnostic::new(format!("{failed} of {} runs failed, and the others are kept", missing.len()));
        return Err(Failure::Machine(problem.help("put right what is named above, then repeat the command")));
    }
    Ok(())
}

/// Returns how many failed.
fn perform_all(study: &Study, runs: &[StudyRun], registry: &Registry) -> Result<usize, Failure> {
    let (mut progress, mut failed) = (ProgressDisplay::counting("episodes"), 0);
    for (done, run) in runs.iter().enumerate() {
        let label = format!("run {} of {}: {run}", done + 1, runs.len());
        let result = perform_task(&study.task(run), registry, |played, total| {
            progress.show_item(done, runs.len(), played as f64 / total.max(1) as f64, &label);
            interrupt::poll()
        });
        match result.and_then(|result| study.store(run, &result)) {
            Ok(()) => {}
            Err(WorkflowError::Interrupted) => {
                drop(progress);
                print::note("interrupted; every finished run is kept. To go on, repeat the command");
                return Err(Failure::Interrupted);
            }
            // With no room to keep them, the other runs would be played for nothing.
            Err(WorkflowError::Write(error)) if !error.is_bad_path() => return Err(error.into()),
            Err(error) => {
                failed += 1;
                progress.suspend(|| print::note(format_args!("error: {run} failed: {error}")));
            }
        }
    }
    Ok(failed)
}

fn gather(study: &Study) -> Result<(), Failure> {
    let summary = study.gather()?;
    if summary.unused > 0 {
        print::note(format_args!(
            "runs left out, and kept, because their inputs or seeds are no longer the study's: {}",
            summary.unused
        ));
    }
    print::out(format_args!("{}\nReport: {}", summary.table, summary.report.display()))
}
