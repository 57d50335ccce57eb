//! A run of the search, from its folder to its report.

use std::borrow::Cow;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::REPORTS;
use super::error::WorkflowError;
use super::game::Game;
use super::report::write_report;
use crate::input::{self, Diagnostic, ExperimentFile, Retune};
use crate::store::file::{WriteError, write_file};
use crate::store::run::{Checkpoint, FinishedRun, RunFolder, SavedState};
use crate::tuning::{Evaluator, Experiment, GenomeRow, Ladder, ProfileSearch, Registry, Simulator};
use crate::world::{Level, Patrols};

const SHORTEST_SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// The search works at least this many times as long as a checkpoint took, however large or slow that gets.
const WORK_PER_SAVE: u32 = 50;

/// Where a run stood when its folder was opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// Nothing had been saved that it could go on from.
    New,
    /// It goes on from a checkpoint.
    Resumed,
    /// It had nothing left to do.
    Finished,
}

/// A run whose folder is open and holds its inputs and a checkpoint.
pub struct Run<'a> {
    experiment: Cow<'a, Experiment>,
    /// `None` for the simulator.
    game: Option<Game<'a>>,
    pub folder: RunFolder,
    pub beginning: Beginning,
    /// `None` if the run is finished.
    checkpoint: Option<Checkpoint>,
    /// What its user should know before it goes on: that it starts again, or that its results are another simulator's.
    pub warning: Option<Diagnostic>,
}

impl<'a> Run<'a> {
    /// Begins a run of the experiment read from `source`, in `out` or else in the next `reports/<source>-<n>`. Its
    /// episodes are played by `game`, or else by the simulator.
    pub fn start(
        experiment: &'a Experiment,
        game: Option<Game<'a>>,
        source: &Path,
        out: Option<&Path>,
    ) -> Result<Self, WorkflowError> {
        let checkpoint = first_checkpoint(experiment, game.as_ref(), source)?;
        let folder = match out {
            Some(path) => RunFolder::create(path)?,
            None => RunFolder::create_next(Path::new(REPORTS), &name_of(source))?,
        };
        Self::begin(experiment, game, folder, checkpoint)
    }

    /// Goes on with the run in `out`, or else with the latest of `source`. With nothing saved, it begins afresh: a
    /// process can be killed before it has made its folder. A run that another simulator began, or whose checkpoint is
    /// in an older format, starts again from its stored inputs, and [`Self::warning`] says so.
    pub fn resume(
        experiment: &'a Experiment,
        mut game: Option<Game<'a>>,
        source: &Path,
        out: Option<&Path>,
    ) -> Result<Self, WorkflowError> {
        let Some(path) = out.map(Path::to_owned).or_else(|| latest_run(source)) else {
            return Self::start(experiment, game, source, None);
        };
        let first = first_checkpoint(experiment, game.as_ref(), source)?;
        let folder = RunFolder::reopen(&path)?;
        if folder.is_finished() {
            let run = folder.read(&experiment.registry)?.swap_remove(0);
            let began = run.result.after.game.as_ref();
            folder.check_game(began.map(|began| began.name.as_str()), first.game.as_deref())?;
            let experiment = Cow::Owned(folder.stored_experiment(experiment)?);
            let warning = run.outdated(&path).filter(|_| began.is_none());
            return Ok(Self { experiment, game, folder, beginning: Beginning::Finished, checkpoint: None, warning });
        }
        let Some(saved) = folder.saved()? else { return Self::begin(experiment, game, folder, first) };
        folder.check_game(saved.game(), first.game.as_deref())?;
        let experiment = folder.stored_experiment(experiment)?;
        if let Some(game) = &mut game {
            game.take_intruders(&experiment);
        }
        let (beginning, checkpoint, warning) = match saved {
            SavedState::Ours(saved) => (Beginning::Resumed, saved.of(&folder, &experiment)?, None),
            SavedState::Outdated(old) => {
                let checkpoint = first_checkpoint(&experiment, game.as_ref(), &old.state.source)?;
                let place = folder.archive_checkpoint(old.versions)?;
                folder.save(&experiment, &checkpoint)?;
                (Beginning::New, checkpoint, Some(old.warning(&path, &place)))
            }
        };
        Ok(Self { experiment: Cow::Owned(experiment), game, folder, beginning, checkpoint: Some(checkpoint), warning })
    }

    /// Lets a search that has not begun go on from the models of the finished run in `earlier`. If it has to learn the
    /// level afresh, this gives the reason.
    pub fn warm_start(&mut self, earlier: &Path) -> Result<Option<&'static str>, WorkflowError> {
        let Some(checkpoint) = self.checkpoint.as_mut().filter(|saved| !saved.ladder.has_begun()) else {
            return Ok(None);
        };
        let Some(models) = RunFolder::open_finished(earlier)?.learned_models() else {
            return Ok(Some("the earlier run kept no models"));
        };
        let reason = checkpoint.ladder.warm_start(&self.experiment, models).err();
        self.folder.save(&self.experiment, checkpoint)?;
        Ok(reason)
    }

    /// Searches to the end and writes the results, but not yet their report. `watch` sees the searches before each
    /// step, and can stop them.
    pub fn save_results(self, watch: impl FnMut(&Ladder) -> ControlFlow<()>) -> Result<SavedResults, WorkflowError> {
        let Self { experiment, game, folder, checkpoint, .. } = self;
        let experiment = &*experiment;
        let Some(mut checkpoint) = checkpoint else {
            let runs = folder.read_and_restore(&experiment.registry)?;
            let simulator = (!folder.report_path().exists()).then(|| Simulator::new(experiment));
            return Ok(SavedResults { runs, folder, simulator });
        };
        let simulator = Simulator::new(experiment);
        match game {
            Some(game) => {
                game.keep_journal(&folder.journal_path())?;
                search(experiment, &game, &folder, &mut checkpoint, watch).map_err(|error| game.explain(error))?;
            }
            None => search(experiment, &simulator, &folder, &mut checkpoint, watch)?,
        }

        let Checkpoint { ladder, genomes, .. } = checkpoint;
        let each = ladder.searches().iter().zip(genomes).enumerate();
        let runs: Vec<_> =
            each.map(|(index, (search, genomes))| finished(experiment, index, search, genomes)).collect();
        runs.iter().try_for_each(|run| folder.write_outputs(run))?;
        folder.finish(&runs)?;
        // A simulated run has none, and one that stays does no harm.
        let _ = fs::remove_file(folder.journal_path());
        Ok(SavedResults { runs, folder, simulator: Some(simulator) })
    }

    fn begin(
        experiment: &'a Experiment,
        game: Option<Game<'a>>,
        folder: RunFolder,
        checkpoint: Checkpoint,
    ) -> Result<Self, WorkflowError> {
        // In this order, so that a run with a checkpoint always has complete inputs.
        folder.write_inputs(experiment)?;
        folder.save(experiment, &checkpoint)?;
        let (experiment, checkpoint) = (Cow::Borrowed(experiment), Some(checkpoint));
        Ok(Self { experiment, game, folder, beginning: Beginning::New, checkpoint, warning: None })
    }
}

/// A finished run that is safe on the disk, whatever becomes of its report.
pub(crate) struct SavedResults {
    pub runs: Vec<FinishedRun>,
    folder: RunFolder,
    /// `None` if the run had its report already.
    simulator: Option<Simulator>,
}

impl SavedResults {
    /// Patrols that an earlier run evolved go beside the profile too, since it was tuned with them.
    pub fn keep_earlier_patrols(&self, file: &ExperimentFile) -> Result<(), WriteError> {
        let (drawn, levels) = (&file.drawn_levels, &file.experiment.levels);
        if file.patrol_files.is_empty() {
            return Ok(());
        }
        let text = input::patrols_yaml(Level::wholes(&drawn[..levels.len()]), &Patrols::between(drawn, levels), None);
        write_file(&input::patrols_beside(&self.folder.best_path(None)), text)
    }

    pub fn write_report(&self) -> Result<(), WriteError> {
        self.simulator.as_ref().map_or(Ok(()), |simulator| write_report(&self.folder, &self.runs, simulator.levels()))
    }
}

/// The result of the finished run in `folder`, to be adjusted. A ladder has one for each `tier`.
pub fn result_to_retune(
    folder: &Path,
    tier: Option<&str>,
    is_in_game: bool,
    registry: &Registry,
) -> Result<Retune, WorkflowError> {
    let folder = RunFolder::open_finished(folder)?;
    let runs = folder.read_and_restore(registry)?;
    let Some(run) = runs.iter().find(|run| run.tier.is_none() || run.tier.as_deref() == tier) else {
        let tiers: Vec<&str> = runs.iter().filter_map(|run| run.tier.as_deref()).collect();
        let help = format!(
            "add `--tier` with one of: {}; or if the experiment has no tiers, give one's file to `--profile` instead",
            tiers.join(", ")
        );
        return Err(Diagnostic::new("this run has a profile for each tier").in_file(folder.path()).help(help).into());
    };
    let genes = run.result.tuning.genes.iter().map(|gene| (gene.key.clone(), gene.after)).collect();
    let name = folder.path().display();
    let others = run
        .result
        .alternatives
        .iter()
        .map(|it| (format!("alternative {} of {name}", it.alternative), it.genes.clone()));
    let answers = [(name.to_string(), genes)].into_iter().chain(others).collect();
    Ok(Retune { best: folder.best_path(run.tier.as_deref()), answers, is_in_game })
}

/// Steps the search until it is done or stopped, saving it on the way and at the end. The clock decides only when to
/// save, which no result depends on.
fn search(
    experiment: &Experiment,
    evaluator: &dyn Evaluator,
    folder: &RunFolder,
    checkpoint: &mut Checkpoint,
    mut watch: impl FnMut(&Ladder) -> ControlFlow<()>,
) -> Result<(), WorkflowError> {
    let mut next_save = Instant::now() + SHORTEST_SAVE_INTERVAL;
    while let Some(current) = checkpoint.ladder.current() {
        if watch(&checkpoint.ladder).is_break() {
            folder.save(experiment, checkpoint)?;
            return Err(WorkflowError::Interrupted);
        }
        let now = Instant::now();
        if now >= next_save {
            folder.save(experiment, checkpoint)?;
            next_save = Instant::now() + SHORTEST_SAVE_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
        }
        let scored = checkpoint.ladder.step(experiment, evaluator)?;
        checkpoint.genomes[current].extend(scored);
    }
    Ok(folder.save(experiment, checkpoint)?)
}

/// One of the run's profiles, from its search, which must be done.
fn finished(whole: &Experiment, index: usize, search: &ProfileSearch, genomes: Vec<GenomeRow>) -> FinishedRun {
    let (experiment, tier) = (whole.for_profile(index), whole.tiers.get(index).map(|tier| tier.name.clone()));
    let (best, result) = search.best_profile(&experiment).zip(search.result().cloned()).expect("the search is done");
    FinishedRun { tier, experiment, best, result, history: search.history().to_vec(), genomes }
}

fn first_checkpoint(experiment: &Experiment, game: Option<&Game>, source: &Path) -> Result<Checkpoint, Diagnostic> {
    let ladder =
        Ladder::new(experiment).map_err(|error| Diagnostic::new(error.message).help(error.help).in_file(source))?;
    Ok(Checkpoint::new(source, game.map(Game::name), ladder))
}

fn name_of(source: &Path) -> String {
    source.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The latest run by this name, passing over those of another experiment whose file has the same name.
fn latest_run(source: &Path) -> Option<PathBuf> {
    let ours = fs::canonicalize(source).ok();
    let is_ours = |run: &PathBuf| {
        let theirs = Checkpoint::source_of(run).and_then(|file| fs::canonicalize(file).ok());
        theirs.is_none() || theirs == ours
    };
    RunFolder::list(Path::new(REPORTS), &name_of(source)).into_iter().find(is_ours)
}
