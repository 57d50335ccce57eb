//! Results that another version of guardtune left in a study's folder. This one cannot make them again.

use std::fs;

use serde::Deserialize;

use super::files::is_inside;
use super::folder::StudyFolder;
use super::manifest::MANIFEST;
use crate::input::Diagnostic;
use crate::store::file::WriteError;
use crate::store::run::{RESULT, sim_version_of};
use crate::world::SIM_VERSION;

/// As much of their manifest as it takes to keep them.
#[derive(Deserialize)]
pub struct EarlierResults {
    version: String,
    sim_version: u32,
    outputs: Vec<Output>,
}

#[derive(Deserialize)]
struct Output {
    path: String,
}

/// A warning about a study that another simulator began and never gathered, so that it has runs and no manifest.
pub fn other_version_warning(folder: &StudyFolder) -> Option<Diagnostic> {
    if folder.path().join(MANIFEST).exists() {
        return None;
    }
    let version_of = |run: String| sim_version_of(&folder.path().join(run).join(RESULT));
    let theirs =
        folder.run_paths().into_iter().filter_map(version_of).find(|&version| version != u64::from(SIM_VERSION))?;
    let message = format!(
        "the study was begun by simulation version {theirs}, and this is version {SIM_VERSION}, so its runs start again"
    );
    Some(Diagnostic::new(message).in_file(folder.path()).help("the runs that were finished stay in runs/"))
}

impl EarlierResults {
    pub fn find(folder: &StudyFolder) -> Option<Self> {
        let found: Self = serde_json::from_slice(&fs::read(folder.path().join(MANIFEST)).ok()?).ok()?;
        let is_ours = (&*found.version, found.sim_version) == (env!("CARGO_PKG_VERSION"), SIM_VERSION);
        (!is_ours && is_inside(&found.place())).then_some(found)
    }

    pub fn warning(&self, folder: &StudyFolder) -> Diagnostic {
        let Self { version, sim_version, .. } = self;
        let message = format!(
            "the results here are from guardtune {version} with simulation version {sim_version}, whose runs this one \
             does again"
        );
        let help = format!("those runs stay, and the results will be kept in {}/", self.place());
        Diagnostic::new(message).in_file(folder.path()).help(help)
    }

    /// Copies them aside, with the manifest last.
    pub(super) fn keep(&self, folder: &StudyFolder) -> Result<(), WriteError> {
        let (place, read) = (self.place(), |name: &str| fs::read(folder.path().join(name)).ok());
        // After a whole copy and then a crash, some files beside the old manifest are new ones.
        if read(&format!("{place}/{MANIFEST}")) == read(MANIFEST) {
            return Ok(());
        }
        let names = self.outputs.iter().map(|output| &*output.path).filter(|path| is_inside(path)).chain([MANIFEST]);
        let mut files = names.filter_map(|name| Some((name, read(name)?)));
        files.try_for_each(|(name, bytes)| folder.write(&format!("{place}/{name}"), bytes))
    }

    fn place(&self) -> String {
        format!("earlier/{}-sim-{}", self.version, self.sim_version)
    }
}
