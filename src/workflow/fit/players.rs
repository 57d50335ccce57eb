//! From recordings to a file of intruders, and a page that shows how well they agree.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::conditions::ConditionFinder;
use super::files::FittedFile;
use super::recordings::RecordingsReader;
use crate::input::{self, Diagnostic, ExperimentFile, FITTED_NAMES, Loaded, Overrides, Renaming, to_yaml};
use crate::render::report::{FitWords, fit_page, is_fit_page};
use crate::store::file::PendingFile;
use crate::tuning::{Discrepancy, Estimate, Experiment, KeyFit, PlayerFit, PlayerFitting, Recordings, UnseenAgreement};
use crate::workflow::REPORTS;
use crate::workflow::error::WorkflowError;
use crate::workflow::overwrite::check_output;
use crate::world::{Intruder, Population, SIM_VERSION};

/// The percentiles of the intruder `weakest`.
const WEAKEST: [f64; 2] = [0.0, 10.0];

/// A fit whose files have all been read, and whose outputs can be written.
pub struct PlayersJob {
    experiment: Experiment,
    recordings: Recordings,
    pub warnings: Vec<Diagnostic>,
    out: (PathBuf, FittedFile),
    page: (PathBuf, PendingFile),
}

/// What `fit --json` prints. A poor fit has no skill, spread or intruders.
#[derive(Serialize)]
pub struct FittedPlayers {
    format: u32,
    sim_version: u32,
    fit: &'static str,
    attempts: usize,
    players: usize,
    skill: Estimate,
    spread: Option<Estimate>,
    keys: Vec<KeyFit>,
    intruders: Option<Value>,
    discrepancies: Vec<Discrepancy>,
    unseen: Option<UnseenAgreement>,
    episodes: u64,
    #[serde(skip)]
    pub words: FitWords,
    /// `None` if nothing was written but the page.
    #[serde(skip)]
    pub out: Option<PathBuf>,
    #[serde(skip)]
    pub page: PathBuf,
    #[serde(skip)]
    pub warning: Option<Diagnostic>,
}

impl PlayersJob {
    /// `loaded` came from `path` with the `overrides`.
    pub fn open(
        (path, overrides, loaded): (&Path, &Overrides, Loaded<ExperimentFile>),
        files: &[PathBuf],
        renamings: &[Renaming],
        out: Option<PathBuf>,
    ) -> Result<Self, WorkflowError> {
        let experiment = loaded.value.experiment;
        let usual =
            || Path::new(REPORTS).join(format!("{}-players.yaml", path.file_stem().unwrap_or_default().display()));
        let out = out.unwrap_or_else(usual);
        let finder = ConditionFinder::new(path, overrides, &experiment);
        let (recordings, warnings) = RecordingsReader::read(&experiment, finder, files, renamings)?;
        // The experiment may well name the last fit as its intruders, so only its being unedited protects that.
        let file = FittedFile::create(&out, files)?;
        let page = out.with_extension("html");
        check_output("--out", &page, is_fit_page)?;
        Ok(Self {
            experiment,
            recordings,
            warnings,
            out: (out, file),
            page: (page.clone(), PendingFile::create(&page)?),
        })
    }

    /// `watch` is told the episodes that have been played and that are expected, and can stop the work.
    pub fn run(self, mut watch: impl FnMut(u64, u64) -> ControlFlow<()>) -> Result<FittedPlayers, WorkflowError> {
        let Self { experiment, recordings, out: (out, file), page: (page, page_file), .. } = self;
        let fitting = PlayerFitting { experiment: &experiment, recordings: &recordings };
        let expected = fitting.episodes();
        let fit = fitting
            .run(|played| watch(played.min(expected), expected).is_continue())
            .ok_or(WorkflowError::Interrupted)?;
        let (words, is_good) = (FitWords::new(&recordings, &fit), !fit.is_poor());
        let intruders = is_good.then(|| intruders(&fit, &experiment));
        if let Some(intruders) = &intruders {
            file.finish(&format!("# {}\n{}", words.headline, to_yaml(&json!({"format": 1, "intruders": intruders}))))?;
        }
        page_file.finish(fit_page(&experiment, &recordings, &fit, &words))?;
        Ok(FittedPlayers {
            warning: unknown_weakest(&fit, &experiment),
            format: 1,
            sim_version: SIM_VERSION,
            fit: if is_good { "good" } else { "poor" },
            attempts: recordings.attempts.len(),
            players: recordings.players(),
            skill: if is_good { fit.skill } else { Estimate::default() },
            spread: fit.spread.filter(|_| is_good),
            keys: if is_good { fit.keys } else { Vec::new() },
            intruders,
            discrepancies: fit.discrepancies,
            unseen: fit.unseen,
            episodes: fit.episodes,
            words,
            out: is_good.then_some(out),
            page,
        })
    }
}

/// All the players, and if they have a spread, the median one and the weakest tenth. With no spread nothing is known of the
/// weakest, and the median is there only if a target asks for it.
fn intruders(PlayerFit { intruder, spread, .. }: &PlayerFit, experiment: &Experiment) -> Value {
    let [_, median, _] = FITTED_NAMES;
    let count = if spread.is_some() { 3 } else { 1 + usize::from(is_asked_for(experiment, median)) };
    let weakest = intruder.population.map(|all| Population { percentiles: WEAKEST, ..all });
    let populations = [intruder.population, None, weakest].into_iter().take(count);
    let keys = |population| input::intruder_keys(&Intruder { population, ..intruder.clone() });
    FITTED_NAMES.iter().map(|&name| name.to_owned()).zip(populations.map(keys)).collect::<Map<_, _>>().into()
}

fn is_asked_for(experiment: &Experiment, intruder: &str) -> bool {
    let mut targets = experiment.targets.iter().chain(experiment.tiers.iter().flat_map(|tier| &tier.targets));
    targets.any(|target| target.intruder.as_deref() == Some(intruder))
}

/// A warning, if a target is about the weakest players and the fit cannot tell them from the others.
fn unknown_weakest(fit: &PlayerFit, experiment: &Experiment) -> Option<Diagnostic> {
    let [.., weakest] = FITTED_NAMES;
    (!fit.is_poor() && fit.spread.is_none() && is_asked_for(experiment, weakest)).then(|| {
        Diagnostic::new(format!(
            "a target is about `{weakest}`, which is left out: the recordings give no spread of skills"
        ))
        .help("remove that target, or record eight players or more, with their names under `player`")
    })
}
