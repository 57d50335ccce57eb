//! The files that a fit is given, and the one that it writes.

use std::path::{Path, PathBuf};

use crate::input::{self, Diagnostic};
use crate::store::file::{PendingFile, names_in};
use crate::workflow::error::WorkflowError;
use crate::workflow::overwrite::check_output;

/// The first line of what is written, up to its digest.
const ABOUT: &str = "# guardtune fitted this, and replaces the file only while it is unedited. Digest ";

/// The traces and the tables among some paths. A folder stands for the traces in it, or else for its tables.
pub fn traces_and_tables(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Diagnostic> {
    let ends_in = |ending| move |path: &PathBuf| input::has_extension(path, &[ending]);
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut names = names_in(path);
        // So that `attempt-10` comes after `attempt-9`.
        names.sort_by_key(|name| (name.len(), name.clone()));
        let of_kind = |ending| names.iter().map(|name| path.join(name)).filter(ends_in(ending)).collect::<Vec<_>>();
        let empty =
            || Diagnostic::new("the folder has no traces or CSV files").in_file(path).help("name the files to read");
        files.extend(["jsonl", "csv"].into_iter().map(of_kind).find(|found| !found.is_empty()).ok_or_else(empty)?);
    }
    let mut known = std::collections::BTreeSet::new();
    files.retain(|file| known.insert(dunce::canonicalize(file).unwrap_or(file.clone())));
    Ok(files.into_iter().partition(ends_in("jsonl")))
}

/// A file that holds nothing but an earlier fit, ready for this one.
pub struct FittedFile(PendingFile);

impl FittedFile {
    pub fn create<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self, WorkflowError> {
        input::check_not_input("--out", path, inputs)?;
        if !input::has_extension(path, &["yaml", "yml"]) {
            let refusal = Diagnostic::new("a fit is written as YAML").in_flag(format!("--out {}", path.display()));
            return Err(refusal.help("end the file's name in .yaml").into());
        }
        let is_edited = |start: &str| start.starts_with(ABOUT) && !input::is_unedited(ABOUT, path);
        check_output("--out", path, |start| start.starts_with(ABOUT))?;
        check_output("--out", path, |start| !is_edited(start)).map_err(|refusal| Diagnostic {
            message: "`--out` would overwrite a fit that was edited by hand".into(),
            ..refusal
        })?;
        Ok(Self(PendingFile::create(path)?))
    }

    pub fn finish(self, text: &str) -> Result<(), WorkflowError> {
        Ok(self.0.finish(input::stamped(ABOUT, text))?)
    }
}
