//! Where one more post or camera would do most.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::REPORTS;
use super::error::WorkflowError;
use crate::brain::{NameError, index_of};
use crate::input::{self, Diagnostic, ExperimentFile};
use crate::render::map::posts_figure;
use crate::render::picture::Picture;
use crate::tuning::{
    Evaluation, EvaluationState, Experiment, Metric, PatrolSettings, PostSearch, PostTrial, Simulator, Target,
    TargetResult, loss,
};
use crate::world::{Level, Point};

/// What is asked.
pub struct Suggesting<'a> {
    pub file: &'a ExperimentFile,
    /// Each of these is a name, and `None` leaves the choice to guardtune.
    pub level: Option<&'a str>,
    pub target: Option<&'a str>,
    pub kind: Option<&'a str>,
    /// For each intruder, to measure the level as it is and the best places.
    pub episodes: u64,
}

/// The answer, as `suggest --json` prints it.
#[derive(Serialize)]
pub struct Suggestions {
    format: u32,
    pub level: String,
    pub kind: String,
    pub target: String,
    /// Every target of the level, as it is.
    pub before: Vec<TargetResult>,
    pub best: Vec<SuggestedPost>,
    /// Every place that was tried, the best first.
    pub places: Vec<PostTrial>,
    #[serde(skip)]
    pub map: Picture,
}

#[derive(Serialize)]
pub struct SuggestedPost {
    /// In cells, as on the map.
    pub at: Point,
    pub facing: f32,
    /// An entry for the level file's `guards`, in that file's own coordinates.
    pub guard: Value,
    /// Whether it surely moves the target the way that is wanted.
    pub helps: bool,
    pub targets: Vec<TargetResult>,
}

impl Suggesting<'_> {
    /// Where the map goes if no file is named.
    pub fn usual_map(experiment: &Path) -> PathBuf {
        Path::new(REPORTS).join(format!("{}-suggest.png", experiment.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// `watch` is told the share of the places that has been tried, and can stop the work.
    pub fn run(&self, mut watch: impl FnMut(f64) -> ControlFlow<()>) -> Result<Suggestions, WorkflowError> {
        let (index, experiment) = self.one_level()?;
        let kind_name = self.kind.unwrap_or(PatrolSettings::BASE);
        let kind = experiment.added_kind(kind_name).map_err(|error| misnamed("kind", kind_name, error))?;
        let names = || experiment.targets.iter().map(|target| target.name.as_str());
        let named =
            self.target.map(|name| index_of("target", name, names()).map_err(|error| misnamed("target", name, error)));
        let (named, simulator) = (named.transpose()?, Simulator::new(&experiment));
        let before =
            EvaluationState::new(&experiment, self.episodes).complete(&experiment, &experiment.profile, &simulator)?;
        let target = named.unwrap_or_else(|| furthest_out(&experiment.targets, &before));
        let TargetResult { name, metric, estimate, .. } = before.targets[target].clone();

        let search = PostSearch {
            experiment: &experiment,
            simulator: &simulator,
            target,
            value: estimate.value,
            kind: kind.clone(),
        };
        let places = search.try_places(|done| watch(done).is_continue())?.ok_or(WorkflowError::Interrupted)?;
        let (level, file) = (experiment.levels[0].whole(), &self.file.level_files[index]);
        if places.is_empty() {
            let refusal = Diagnostic::new(format!(
                "`{}` has no room for a post that is clear of its starts and goals",
                level.name
            ));
            return Err(refusal.in_file(file).help("check its `cell_size` and `off_limits`").into());
        }
        let best = search.validate(&places, self.episodes)?;

        let title = format!("{name} on {}, with one more {}", level.name, kind.as_deref().unwrap_or("post"));
        let whole = simulator.levels()[0].sibling(level.clone());
        let map = posts_figure(&whole, (metric, title), search.spacing(), &places, &best).to_picture();
        let typed = input::typed_points(file, &best.iter().map(|post| post.at).collect::<Vec<_>>())?;
        let best = best.into_iter().zip(typed).map(|(post, typed)| {
            let mut guard = json!({"route": [typed], "facing": post.facing});
            kind.iter().for_each(|kind| guard["kind"] = json!(kind));
            let helps = search.helps(&before, &post);
            SuggestedPost { at: post.at, facing: post.facing, guard, helps, targets: post.evaluation.targets }
        });
        let (level, kind) = (level.name.clone(), kind_name.to_owned());
        Ok(Suggestions {
            format: 1,
            level,
            kind,
            target: name,
            before: before.targets.clone(),
            best: best.collect(),
            places,
            map,
        })
    }

    /// The level's place among the whole levels, and the experiment on it alone with the targets that a post could change.
    fn one_level(&self) -> Result<(usize, Experiment), Diagnostic> {
        let all = &self.file.experiment;
        let names: Vec<&str> = Level::wholes(&all.levels).map(|level| level.name.as_str()).collect();
        let find =
            |name| index_of("level", name, names.iter().copied()).map_err(|error| misnamed("level", name, error));
        let index = self.level.map_or(Ok(0), find)?;
        let levels: Vec<Level> =
            all.levels.iter().filter(|level| level.whole().name == names[index]).cloned().collect();
        let is_its = |target: &&Target| {
            let is_here = levels.iter().any(|level| target.covers(&level.name));
            is_here && target.against.is_none() && target.metric != Metric::NoticeTime
        };
        let mut targets: Vec<Target> = all.targets.iter().filter(is_its).cloned().collect();
        if targets.is_empty() {
            targets.push(Target {
                name: Metric::CatchRate.to_string(),
                min: Some(0.0),
                ..Target::new(Metric::CatchRate)
            });
        }
        Ok((index, Experiment { levels, holdout_levels: Vec::new(), targets, ..all.clone() }))
    }
}

/// The index of the target that is furthest outside its band, or else of the first.
fn furthest_out(targets: &[Target], evaluation: &Evaluation) -> usize {
    let miss = |&index: &usize| loss(&targets[index..=index], &[evaluation.targets[index].estimate.value]);
    let outside = (0..targets.len()).filter(|&index| evaluation.targets[index].is_outside());
    outside.max_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap_or(0)
}

fn misnamed(flag: &str, name: &str, error: NameError) -> Diagnostic {
    Diagnostic::new(error.message).help(error.help).in_flag(format!("--{flag} {name}"))
}
