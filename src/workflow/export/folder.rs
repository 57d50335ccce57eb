//! An export and the folder that it goes to: writing without loss, and checking.

use std::path::Path;
use std::{fmt, fs};

use super::bundle::Export;
use super::files::{ExportFile, Ownership};
use super::manifest::{Manifest, fingerprint};
use crate::input::Diagnostic;
use crate::store::file::{WriteError, write_file};
use crate::text::abridged;
use crate::workflow::error::WorkflowError;

/// What writing an export did, by paths inside its folder.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WrittenFiles {
    /// The files that are new or have changed.
    pub changed: Vec<String>,
    /// Those that were already as they should be, and were not touched.
    pub unchanged: Vec<String>,
    /// Those of the last export that this one no longer has.
    pub removed: Vec<String>,
}

/// A way in which a folder does not match an export, by the path inside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Difference {
    Missing(String),
    /// It is as it was exported, but would not be exported so now.
    Outdated(String),
    /// It has been changed since it was exported.
    Edited(String),
    /// It was exported once, and would not be now.
    Obsolete(String),
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(path) => write!(f, "missing   {path}"),
            Self::Outdated(path) => write!(f, "outdated  {path}"),
            Self::Edited(path) => write!(f, "edited    {path}"),
            Self::Obsolete(path) => write!(f, "obsolete  {}", path.escape_debug()),
        }
    }
}

impl Export {
    /// Writes it into `folder`. Unless it is forced, a file that would be lost stops it before anything is written,
    /// and so does a tier. Nothing can force it to replace a file of another export.
    pub fn write(&self, folder: &Path, force: bool) -> Result<WrittenFiles, WorkflowError> {
        let last = Manifest::read(folder, &self.name).or_else(|refusal| if force { Ok(None) } else { Err(refusal) })?;
        let files = self.files();
        let differences = self.differences(folder, &files, last.as_ref());
        self.refuse_clashes(folder, &files)?;
        if !force {
            self.keeps_tiers(folder)?;
            self.refuse_losses(folder, last.as_ref(), &differences)?;
        }
        // Recorded first, so that an interruption leaves no file that could be taken for an edit.
        let name = Manifest::file_name(&self.name);
        if !differences.is_empty() {
            write_file(&folder.join(&name), self.manifest(&files).replacing(last.as_ref()).text())?;
        }
        let mut written = WrittenFiles::default();
        for ExportFile { path, text, .. } in &files {
            if read(folder, path).is_some_and(|found| fingerprint(&found) == fingerprint(text)) {
                written.unchanged.push(path.clone());
            } else {
                write_file(&folder.join(path), text)?;
                written.changed.push(path.clone());
            }
        }
        for difference in differences {
            if let Difference::Obsolete(path) = difference {
                fs::remove_file(folder.join(&path)).map_err(|cause| WriteError::new(&folder.join(&path), cause))?;
                written.removed.push(path);
            }
        }
        let manifest = self.manifest(&files);
        if read(folder, &name).is_none_or(|found| fingerprint(&found) != fingerprint(&manifest.text())) {
            write_file(&folder.join(name), manifest.text())?;
        }
        Ok(written)
    }

    /// How `folder` differs from it. Where the same guards came from does not count, so a run's export matches the
    /// profile that was applied from that run.
    pub fn check(&self, folder: &Path) -> Result<Vec<Difference>, Diagnostic> {
        let last = Manifest::read(folder, &self.name)?;
        let files = last.as_ref().map_or_else(|| self.files(), |last| self.made_as(last).files());
        Ok(self.differences(folder, &files, last.as_ref()))
    }

    /// Fails if writing it would take a tier of a ladder out of `folder`.
    pub fn keeps_tiers(&self, folder: &Path) -> Result<(), Diagnostic> {
        let mut lost = Manifest::read(folder, &self.name)?.map(|last| last.tiers).unwrap_or_default();
        let kept = self.tier_names();
        lost.retain(|tier| !kept.contains(tier));
        if lost.is_empty() {
            return Ok(());
        }
        let message = format!("this folder holds tiers that the export lacks: {}", lost.join(", "));
        let help = "export the experiment, which takes every tier that `tune --apply` wrote; or choose another \
                    `--name`; or export with `--force` to remove them";
        Err(Diagnostic::new(message).in_file(folder).help(help))
    }

    /// The scale of the last export of this name and format in `folder`, if there is one: its pixels to the metre, or
    /// `None` if it is not in pixels.
    pub(crate) fn last_scale(&self, folder: &Path) -> Option<Option<f64>> {
        let last = Manifest::read(folder, &self.name).ok()??;
        (last.to == self.format.name).then_some(last.pixels_per_metre)
    }

    fn refuse_clashes(&self, folder: &Path, files: &[ExportFile]) -> Result<(), Diagnostic> {
        for (name, other) in Manifest::others(folder, &self.name) {
            if let Some(file) =
                files.iter().find(|file| file.ownership == Ownership::Own && other.files.contains_key(&file.path))
            {
                let message = format!("{} belongs to the export named `{name}`", file.path);
                let help = format!(
                    "choose another `--name` or `--out`; if that export is no longer wanted, delete its files and {}",
                    Manifest::file_name(&name)
                );
                return Err(Diagnostic::new(message).in_file(folder).help(help));
            }
        }
        Ok(())
    }

    fn differences(&self, folder: &Path, files: &[ExportFile], last: Option<&Manifest>) -> Vec<Difference> {
        let others = Manifest::others(folder, &self.name);
        let changed = files.iter().filter_map(|ExportFile { path, text, ownership }| {
            let Some(found) = read(folder, path) else { return Some(Difference::Missing(path.clone())) };
            let mut authors = others.values().filter(|_| *ownership == Ownership::Shared).chain(last);
            (fingerprint(&found) != fingerprint(text)).then(|| match authors.any(|author| author.wrote(path, &found)) {
                true => Difference::Outdated(path.clone()),
                false => Difference::Edited(path.clone()),
            })
        });
        let is_wanted = |path: &String| {
            files.iter().any(|file| file.path == *path) || others.values().any(|other| other.files.contains_key(path))
        };
        let old = last.into_iter().flat_map(Manifest::paths);
        let obsolete = old.filter(|path| !is_wanted(path) && folder.join(path).is_file());
        changed.chain(obsolete.cloned().map(Difference::Obsolete)).collect()
    }

    fn refuse_losses(&self, folder: &Path, last: Option<&Manifest>, found: &[Difference]) -> Result<(), Diagnostic> {
        if let Some(last) = last.filter(|last| last.to != self.format.name) {
            let refusal = Diagnostic::new(format!("this folder holds an export to {}", last.to)).in_file(folder);
            return Err(refusal.help("choose another `--out` or `--name`, or add `--force` to replace it"));
        }
        let is_as_written = |path| last.zip(read(folder, path)).is_some_and(|(last, text)| last.wrote(path, &text));
        let edited = found.iter().filter_map(|difference| match difference {
            Difference::Edited(path) => Some(path.clone()),
            Difference::Obsolete(path) if !is_as_written(path) => Some(path.clone()),
            _ => None,
        });
        let edited: Vec<String> = edited.collect();
        let (verb, them) = match edited.len() {
            0 => return Ok(()),
            1 => ("was", "it"),
            _ => ("were", "them"),
        };

        let message = format!("{} {verb} edited, or not written by this export", abridged(edited).join(", "));
        let help = format!("nothing was changed; move {them} away, or add `--force` to replace {them}");
        Err(Diagnostic::new(message).in_file(folder).help(help))
    }
}

/// `None` if nothing is there. What is there but cannot be read counts as empty, which no exported file is.
fn read(folder: &Path, path: &str) -> Option<String> {
    let path = folder.join(path);
    path.symlink_metadata().ok()?;
    let bytes = path.is_file().then(|| fs::read(&path).ok()).flatten();
    Some(String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned())
}
