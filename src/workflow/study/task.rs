//! One run of a study as bytes that stand alone, and performing it.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::{ConvergencePoint, RunFiles, is_inside};
use crate::brain::Profile;
use crate::input::{self, Diagnostic, FileSystem, Overrides, StudyFile};
use crate::store::episode_table::EpisodeTable;
use crate::store::run::FinishedRun;
use crate::text::sha256;
use crate::tuning::{EvaluationState, Experiment, HistoryRow, Phase, ProfileSearch, Registry, RunResult, Simulator};
use crate::workflow::error::WorkflowError;
use crate::world::{Patrols, SIM_VERSION};

/// The equal parts of the budget, at the start and end of which the leader is measured.
const PARTS: u64 = 10;
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Everything but the seed that decides a run's figures.
#[derive(Serialize, Deserialize)]
pub struct TaskInputs {
    /// Another version may search differently, even where it plays the same.
    version: String,
    sim_version: u32,
    files: Vec<(String, String)>,
    convergence_episodes: u64,
}

impl TaskInputs {
    pub fn new(study: &StudyFile, experiment: &Experiment) -> Self {
        Self {
            version: VERSION.to_owned(),
            sim_version: SIM_VERSION,
            files: input::experiment_files(experiment),
            convergence_episodes: study.convergence_episodes_of(experiment),
        }
    }

    pub fn digest(&self) -> String {
        sha256(bytes(self))
    }

    fn load(&self, registry: &Registry) -> Result<Experiment, WorkflowError> {
        let files = FileSystem::in_memory(self.files.clone());
        let overrides = Overrides { registry: registry.clone(), ..Overrides::default() };
        Ok(input::load_experiment_from(&files, Path::new("experiment.yaml"), &overrides)?.value.experiment)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StudyTask {
    pub inputs: TaskInputs,
    pub seed: u64,
    pub keep_episodes: bool,
}

pub fn bytes(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key is text")
}

/// Performs the run that [`Study::task`](super::Study::task) made `task` of, and gives the bytes to
/// [`store`](super::Study::store). It needs none of the study's files, only the same version of guardtune.
///
/// `watch` is told the episodes played and about their total between steps, and can stop the work. A panic, as in a
/// custom intruder, comes back as an error.
pub fn perform_task(
    task: &[u8],
    registry: &Registry,
    mut watch: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<Vec<u8>, WorkflowError> {
    let is_ours = |StudyTask { inputs, .. }: &StudyTask| {
        (&*inputs.version, inputs.sim_version) == (VERSION, SIM_VERSION)
            && inputs.files.iter().all(|(name, _)| is_inside(name))
    };
    let task = serde_json::from_slice(task).ok().filter(is_ours).ok_or_else(|| {
        Diagnostic::new(format!("this is not a task that guardtune {VERSION} made"))
            .help("install the same version of guardtune on every machine")
    })?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| perform(&task, registry, &mut watch)));
    let files = outcome.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        WorkflowError::Failed(format!("it panicked: {}", message.unwrap_or("no reason was given")))
    })??;
    Ok(bytes(&files))
}

fn perform(
    task: &StudyTask,
    registry: &Registry,
    watch: &mut dyn FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<RunFiles, WorkflowError> {
    let mut experiment = task.inputs.load(registry)?;
    // Runs are compared by their losses, so all must be validated on the same episodes.
    (experiment.tuning.seed, experiment.tuning.thorough) = (task.seed, true);
    let mut search =
        ProfileSearch::new(&experiment).map_err(|error| Diagnostic::new(error.message).help(error.help))?;
    let [point, listing] =
        [EvaluationState::new(&experiment, task.inputs.convergence_episodes), EvaluationState::validation(&experiment)];
    let afterwards = (PARTS - 1) * point.total() + if task.keep_episodes { listing.total() } else { 0 };
    let mut bench =
        ProfileMeasurer { experiment: &experiment, simulator: Simulator::new(&experiment), watch, played: 0, total: 0 };

    let mut genomes = Vec::new();
    let (result, best) = loop {
        (bench.played, bench.total) = (search.progress().episodes, search.progress().total + afterwards);
        bench.report()?;
        match search.result().zip(search.best_profile(&experiment)) {
            Some((result, best)) => break (result.clone(), best),
            None => genomes.extend(search.step(&experiment, &bench.simulator)?),
        }
    };
    let convergence = bench.convergence(search.history(), &result, &point)?;
    let mut table = task.keep_episodes.then(|| EpisodeTable::new(&experiment));
    if table.is_some() {
        bench.loss(&best, &leading_patrols(&result, usize::MAX), listing, table.as_mut())?;
    }
    let (episodes, history) = (table.map(EpisodeTable::into_bytes), search.history().to_vec());
    let run = FinishedRun { tier: None, experiment: experiment.clone(), best, result, history, genomes };
    Ok(RunFiles::new(&run, &task.inputs.digest(), convergence, episodes)?)
}

fn leading_patrols(result: &RunResult, generation: usize) -> Patrols {
    result.patrols.as_ref().map(|patrols| patrols.leader_after(generation)).unwrap_or_default()
}

/// Measures profiles, under the eye of a watcher.
struct ProfileMeasurer<'a> {
    experiment: &'a Experiment,
    simulator: Simulator,
    watch: &'a mut dyn FnMut(u64, u64) -> ControlFlow<()>,
    played: u64,
    total: u64,
}

impl ProfileMeasurer<'_> {
    fn report(&mut self) -> Result<(), WorkflowError> {
        if (self.watch)(self.played, self.total).is_break() { Err(WorkflowError::Interrupted) } else { Ok(()) }
    }

    /// The search's own losses are noisy, and more so for some optimisers and phases than for others. So each leader
    /// plays the same `fresh` episodes, except the start and the `result`, which have their validated losses.
    fn convergence(
        &mut self,
        history: &[HistoryRow],
        result: &RunResult,
        fresh: &EvaluationState,
    ) -> Result<Vec<ConvergencePoint>, WorkflowError> {
        let mut points: Vec<ConvergencePoint> = Vec::new();
        let history = &history[..history.partition_point(|row| row.phase != Phase::Alternative)];
        let (mut previous, end) = (None, history.last().map_or(0, |row| row.episodes));
        for part in 0..=PARTS {
            let episodes = self.experiment.tuning.budget * part / PARTS;
            let leader = history
                .iter()
                .rfind(|row| part > 0 && row.episodes <= episodes)
                .map(|row| (&row.genes[..], leading_patrols(result, row.generation)));
            let loss = match points.last() {
                None => result.before.loss,
                _ if episodes >= end => result.after.loss,
                Some(last) if leader == previous => last.loss,
                _ => {
                    let (genes, patrols) = leader.clone().unwrap_or_default();
                    self.loss(&self.profile(genes), &patrols, fresh.clone(), None)?
                }
            };
            points.push(ConvergencePoint { episodes, loss });
            previous = leader;
        }
        Ok(points)
    }

    fn profile(&self, values: &[f64]) -> Profile {
        let mut profile = self.experiment.profile.clone();
        for (gene, &value) in self.experiment.genes.iter().zip(values) {
            profile.set(&gene.key, value).expect("the search has played this value");
        }
        profile
    }

    fn loss(
        &mut self,
        profile: &Profile,
        patrols: &Patrols,
        mut measurement: EvaluationState,
        mut table: Option<&mut EpisodeTable>,
    ) -> Result<f64, WorkflowError> {
        let simulator = self.simulator.with_placements(&[patrols.placed(&self.experiment.levels)]);
        while !measurement.is_done() {
            let batch = measurement.step(self.experiment, profile, &simulator)?;
            if let Some(table) = &mut table {
                batch.iter().for_each(|played| table.add(played));
            }
            self.played += batch.len() as u64;
            self.report()?;
        }
        Ok(measurement.finish(self.experiment, profile, &simulator)?.loss)
    }
}
