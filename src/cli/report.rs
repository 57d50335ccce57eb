//! `guardtune report`.

use std::path::PathBuf;

use super::failure::Failure;
use super::print;
use crate::input::Diagnostic;
use crate::tuning::Registry;
use crate::workflow;

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    /// The folder of a finished run, or the file that `check --history` writes
    #[arg(value_name = "RUN|HISTORY")]
    source: PathBuf,
    /// Where a history's page goes [default: beside it, as .html]
    #[arg(long, value_name = "PAGE")]
    out: Option<PathBuf>,
}

pub fn run(args: ReportArgs, registry: &Registry) -> Result<(), Failure> {
    let ReportArgs { source, out } = args;
    let is_named_as_history = out.is_some() || source.extension().is_some_and(|ending| ending == "jsonl");
    let report = if source.is_file() || !source.exists() && is_named_as_history {
        workflow::report_history(&source, out.as_deref())?
    } else if let Some(out) = out {
        let refusal = Diagnostic::new("a run's report is written in the run's folder").help("leave out `--out`");
        return Err(refusal.in_flag(format!("--out {}", out.display())).into());
    } else {
        workflow::report(&source, registry)?
    };
    print::warnings(&report.warnings);
    print::out(report.path.display())
}
