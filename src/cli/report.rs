//! `guardtune report`.

use std::path::PathBuf;

use guardtune::workflow;

use super::failure::Failure;
use super::print;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a finished run
    run: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let report = workflow::report(&args.run)?;
    print::warnings(&report.warnings);
    print::out(report.path.display())
}
