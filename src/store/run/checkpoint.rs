//! A search, saved between two of its steps.

use std::fmt::Display;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::{RunError, refuse};
use super::folder::{CHECKPOINT, RunFolder};
use super::inputs::experiment_json;
use crate::input::Diagnostic;
use crate::text::sha256;
use crate::tuning::{Experiment, GenomeRow, Ladder, LearnedModels};
use crate::world::SIM_VERSION;

/// Rises whenever a saved search would no longer go on as it began.
const FORMAT: u32 = 11;

/// All that a run needs to go on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The experiment's file, as it was named. It tells apart the runs of experiments that share a file name.
    pub source: String,
    /// The name of the real game that plays its episodes, and never the command; `None` for the simulator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    pub ladder: Ladder,
    /// For each search of the ladder, every genome scored so far.
    pub genomes: Vec<Vec<GenomeRow>>,
}

/// The part of the file that every format has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Versions {
    pub format: u32,
    pub sim_version: u32,
}

impl Versions {
    const OURS: Self = Self { format: FORMAT, sim_version: SIM_VERSION };
}

/// What a run's folder holds to go on from.
pub(crate) enum SavedState {
    Ours(Envelope<Checkpoint>),
    Outdated(Outdated),
}

/// What can be read of a checkpoint whose search cannot go on, since another version saved it.
#[derive(Debug, Deserialize)]
pub(crate) struct Outdated {
    #[serde(flatten)]
    pub versions: Versions,
    pub state: Origins,
}

/// The keys of a [`Checkpoint`] that every format so far has.
#[derive(Debug, Deserialize)]
pub(crate) struct Origins {
    pub source: PathBuf,
    pub game: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<State> {
    #[serde(flatten)]
    versions: Versions,
    /// A digest of the experiment.
    inputs: String,
    /// A digest of the state. The search trusts its state, so damage has to be found here.
    checksum: String,
    state: State,
}

impl Checkpoint {
    /// The checkpoint of a run that has not begun.
    pub fn new(source: &Path, game: Option<&str>, ladder: Ladder) -> Self {
        let genomes = vec![Vec::new(); ladder.searches().len()];
        Self { source: source.display().to_string(), game: game.map(str::to_owned), ladder, genomes }
    }

    /// The experiment's file that the run in `folder` was begun from, if it says.
    pub fn source_of(folder: &Path) -> Option<PathBuf> {
        let file: Value = serde_json::from_slice(&fs::read(folder.join(CHECKPOINT)).ok()?).ok()?;
        file.pointer("/state/source")?.as_str().map(PathBuf::from)
    }
}

impl RunFolder {
    /// Replaces the checkpoint. If that fails, the one before is still whole.
    pub fn save(&self, experiment: &Experiment, state: &Checkpoint) -> Result<(), RunError> {
        let versions = Versions::OURS;
        let envelope =
            Envelope { versions, inputs: digest(&experiment_json(experiment)), checksum: digest(state), state };
        Ok(self.write(CHECKPOINT, json(&envelope))?)
    }

    /// Refuses to go on with a run that `began` in one game, or in the simulator, with `now` playing instead.
    pub fn check_game(&self, began: Option<&str>, now: Option<&str>) -> Result<(), RunError> {
        let (message, help) = match (began, now) {
            _ if began == now => return Ok(()),
            (Some(began), None) => (
                format!("this run is played by the game `{began}`"),
                "repeat `--evaluator` and the run's other options; a run never stores its command".to_owned(),
            ),
            (Some(began), Some(now)) => (
                format!("this run is played by the game `{began}`, and the command starts `{now}`"),
                "start the game that it began with, or leave out `--resume` to start a new run".to_owned(),
            ),
            (None, _) => (
                "this run is played by the simulator, so a game cannot go on with it".to_owned(),
                format!("once it is finished, start a new run with `--from {}`", self.path().display()),
            ),
        };
        Err(refuse(self.path(), message, help))
    }

    /// What the checkpoint holds, or `None` if the run was stopped before its first.
    pub(crate) fn saved(&self) -> Result<Option<SavedState>, RunError> {
        let path = self.path().join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|cause| self.damaged(cause))?,
        };
        let versions: Versions = serde_json::from_slice(&bytes).map_err(|cause| self.damaged(cause))?;
        if versions.format > FORMAT {
            let message =
                format!("the checkpoint is from a newer guardtune: its `format` is {}, not {FORMAT}", versions.format);
            return Err(refuse(&path, message, "finish the run with the version that began it, or start a new run"));
        }
        if versions != Versions::OURS {
            return Ok(Some(SavedState::Outdated(
                serde_json::from_slice(&bytes).map_err(|cause| self.damaged(cause))?,
            )));
        }
        let envelope: Envelope<Checkpoint> = serde_json::from_slice(&bytes).map_err(|cause| self.damaged(cause))?;
        if envelope.checksum != digest(&envelope.state) {
            return Err(self.damaged("its contents do not match their checksum"));
        }
        Ok(Some(SavedState::Ours(envelope)))
    }

    /// What the search of a finished run learned, if this version saved it. A ladder's models are of narrowed genes.
    pub(crate) fn learned_models(&self) -> Option<LearnedModels> {
        let SavedState::Ours(Envelope { state, .. }) = self.saved().ok()?? else { return None };
        let [search] = state.ladder.searches() else { return None };
        search.learned().cloned()
    }

    fn damaged(&self, cause: impl Display) -> RunError {
        let help = "restore it from a copy, or start a new run: the same inputs and seed give the same result";
        refuse(&self.path().join(CHECKPOINT), format!("the checkpoint cannot be read: {cause}"), help)
    }
}

impl SavedState {
    /// The game that plays the run; `None` for the simulator.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Ours(envelope) => envelope.state.game.as_deref(),
            Self::Outdated(old) => old.state.game.as_deref(),
        }
    }
}

impl Envelope<Checkpoint> {
    /// The state, which must be that of a search of `experiment`.
    pub fn of(self, folder: &RunFolder, experiment: &Experiment) -> Result<Checkpoint, RunError> {
        if self.inputs != digest(&experiment_json(experiment)) {
            return Err(folder.damaged("it was made from other inputs than those in the run's folder"));
        }
        Ok(self.state)
    }
}

impl Outdated {
    /// Says that the run in `folder` starts again, and that this is kept in `place`.
    pub fn warning(&self, folder: &Path, place: &str) -> Diagnostic {
        let reason = match self.versions.sim_version {
            SIM_VERSION => "the run's checkpoint is in an older format".to_owned(),
            theirs => format!("the run was begun by simulation version {theirs}, and this is version {SIM_VERSION}"),
        };
        let warning = Diagnostic::new(format!("{reason}, so it starts again from its stored inputs")).in_file(folder);
        warning.help(format!("what it had saved is kept in {place}/"))
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a checkpoint has only text for keys")
}

fn digest(value: &impl Serialize) -> String {
    sha256(json(value))
}
