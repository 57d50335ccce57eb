//! `guardtune schema`: JSON Schemas for an editor.

use std::path::PathBuf;

use super::failure::Failure;
use super::print;
use crate::brain::NameError;
use crate::input::{FileKind, schema_json};
use crate::tuning::Registry;
use crate::workflow;
use crate::workflow::SCHEMA_FOLDER;

#[derive(Debug, clap::Args)]
pub struct SchemaArgs {
    /// Print only this one: profile, level, experiment or study
    #[arg(conflicts_with = "out", value_parser = file_kind)]
    kind: Option<FileKind>,
    /// The folder to write them all into
    #[arg(long, value_name = "DIR", default_value = SCHEMA_FOLDER)]
    out: PathBuf,
}

pub fn run(args: SchemaArgs, registry: &Registry) -> Result<(), Failure> {
    if let Some(kind) = args.kind {
        return print::out(schema_json(kind, registry).trim_end());
    }
    let paths = workflow::write_schemas(&args.out, registry)?;
    paths.iter().try_for_each(|path| print::out(format_args!("wrote {}", path.display())))
}

fn file_kind(word: &str) -> Result<FileKind, String> {
    word.parse().map_err(|error: NameError| error.help)
}
