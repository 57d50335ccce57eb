//! What another version of guardtune left in a run's folder.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::checkpoint::Versions;
use super::error::RunError;
use super::folder::{CHECKPOINT, EARLIER, JOURNAL, RESULT, RunFolder};
use crate::store::file::WriteError;
use crate::tuning::Experiment;
use crate::world::Intruder;

/// Up to `sim_version` 2 this was every style's `reaction`, in seconds, and stored files have it written out.
pub(crate) const SIM_2_REACTION: f64 = 0.4;

impl RunFolder {
    /// Checks that `given` is the experiment that this run began with, and returns it. A run from before reaction times
    /// depended on skill keeps the reaction times that it stored.
    pub(crate) fn stored_experiment(&self, given: &Experiment) -> Result<Experiment, RunError> {
        let (stored, mut own) = (self.read_inputs(&given.registry)?, given.clone());
        if self.began_before_skills() {
            for (stored, own) in stored.intruders.iter().zip(&mut own.intruders) {
                if stored.reaction == SIM_2_REACTION && own.reaction == Intruder::new("", own.style.clone()).reaction {
                    own.reaction = SIM_2_REACTION;
                }
            }
        }
        self.check_inputs(&own)?;
        Ok(own)
    }

    /// Keeps another version's checkpoint and journal where a new search will not touch them, and says where.
    ///
    /// The checkpoint also stays in place, so a crash before it is replaced only leads here again.
    pub(crate) fn archive_checkpoint(&self, versions: Versions) -> Result<String, RunError> {
        let place = format!("{EARLIER}/sim-{}-format-{}", versions.sim_version, versions.format);
        let (from, to) = (self.path(), self.path().join(&place));
        let checkpoint = fs::read(from.join(CHECKPOINT)).map_err(|cause| WriteError::new(from, cause))?;
        self.write(format!("{place}/{CHECKPOINT}"), checkpoint)?;
        // Its times were rounded as that version rounded them, so its outcomes cannot be mixed with new ones.
        match fs::rename(from.join(JOURNAL), to.join(JOURNAL)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(WriteError::new(&to, cause).into()),
            _ => Ok(place),
        }
    }

    fn began_before_skills(&self) -> bool {
        let kept = fs::read_dir(self.path().join(EARLIER)).into_iter().flatten().flatten();
        let kept = kept.map(|place| place.path().join(CHECKPOINT));
        let files = [RESULT, CHECKPOINT].map(|name| self.path().join(name)).into_iter().chain(kept);
        files.filter_map(|file| sim_version_of(&file)).any(|version| version <= 2)
    }
}

/// The version of the simulator that a result or a checkpoint names, if the file can be read.
pub fn sim_version_of(file: &Path) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(&fs::read(file).ok()?).ok()?["sim_version"].as_u64()
}
