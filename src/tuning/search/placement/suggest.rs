//! What one more post would do to a target, at each place of a level.

use std::slice;

use glam::Vec2;
use serde::Serialize;

use crate::tuning::evaluate::{
    Evaluation, EvaluationState, EvaluatorError, ProfileSamples, Purpose, Schedule, Simulator, placed, score,
};
use crate::tuning::experiment::Experiment;
use crate::tuning::patrols::RouteRules;
use crate::tuning::score::{Band, Goal};
use crate::world::{Grid, Patrol, PatrolStop, Patrols, PlacedGuard, Point};

/// About how many places are tried.
const PLACES: f32 = 120.0;
/// How many places play in each round, and their episodes for each pairing. The first round takes them all.
const ROUNDS: [(usize, u64); 3] = [(usize::MAX, 48), (20, 144), (8, 400)];
/// How many places play between two chances to stop.
const BATCH: usize = 16;
const BEST: usize = 3;
/// The least metres between two of the best places.
const APART: f32 = 4.0;
/// The episodes of each pairing whose paths decide the way that each post looks.
const WATCHED: u64 = 32;
const FACINGS: u32 = 8;

/// One place, with the way that a post there looks.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PostTrial {
    pub at: Point,
    pub facing: f32,
    /// By how much it changes the target, on the same few episodes; `None` where there were no samples.
    pub change: Option<f64>,
    /// For each pairing.
    pub episodes: u64,
    #[serde(skip)]
    samples: Option<ProfileSamples>,
}

/// One of the best places, with all the targets as they then are on episodes that did not choose it.
#[derive(Debug, Clone, PartialEq)]
pub struct Suggestion {
    pub at: Point,
    pub facing: f32,
    pub evaluation: Evaluation,
}

/// The search for the best place for one more post.
pub struct PostSearch<'a> {
    /// With the sections of just one level.
    pub experiment: &'a Experiment,
    pub simulator: &'a Simulator,
    /// An index into its targets.
    pub target: usize,
    /// The target's value as things are.
    pub value: Option<f64>,
    pub kind: Option<String>,
}

impl PostSearch<'_> {
    /// The side of the squares that each have one place, in cells.
    pub fn spacing(&self) -> usize {
        let level = &self.experiment.levels[0];
        (level.grid.walkable() as f32 / PLACES).sqrt().max(1.0 / level.cell_size).round().max(1.0) as usize
    }

    /// Tries every place, and gives them with the best first. `go_on` is told the share that is done, and can stop it.
    pub fn try_places(&self, mut go_on: impl FnMut(f64) -> bool) -> Result<Option<Vec<PostTrial>>, EvaluatorError> {
        let alone =
            Experiment { targets: vec![self.experiment.targets[self.target].clone()], ..self.experiment.clone() };
        let pairings = Schedule::charged(&alone) as usize;
        let (mut trials, mut baseline, mut first) = (self.places(&alone), None, 0);
        let rounds = &ROUNDS[..if pairings == 0 { 1 } else { ROUNDS.len() }];
        let work = |&(places, episodes): &(usize, u64)| places.min(trials.len()) as u64 * episodes;
        let (total, mut done) = (rounds.iter().map(work).sum::<u64>().max(1), 0);
        for &(places, episodes) in rounds {
            let play = |patrols: &[Patrols]| {
                let levels: Vec<_> = patrols.iter().map(|patrols| patrols.placed(&alone.levels)).collect();
                let (profiles, firsts) = (vec![alone.profile.clone(); levels.len()], vec![first; levels.len()]);
                score(&alone, &profiles, &firsts, &vec![episodes; pairings], &*placed(self.simulator, &levels)?)
            };
            let without = play(&[Patrols::default()])?[0].merged(baseline.as_ref());
            let (before, count) = (without.values(&alone)[0], places.min(trials.len()));
            for batch in trials[..count].chunks_mut(BATCH) {
                if !go_on(done as f64 / total as f64) {
                    return Ok(None);
                }
                let played =
                    play(&batch.iter().map(|trial| self.with_post(trial.at, trial.facing)).collect::<Vec<_>>())?;
                for (trial, new) in batch.iter_mut().zip(played) {
                    let after = trial.samples.insert(new.merged(trial.samples.as_ref())).values(&alone)[0];
                    (trial.change, trial.episodes) = (after.zip(before).map(|(to, from)| to - from), first + episodes);
                    done += episodes;
                }
            }
            trials[..count].sort_by(|one, other| self.shortfall(one.change).total_cmp(&self.shortfall(other.change)));
            self.spread_out(&mut trials[..count]);
            (baseline, first) = (Some(without), first + episodes);
        }
        Ok(Some(trials))
    }

    /// The first few of some `trials`, each on so many of `eval`'s episodes.
    pub fn validate(&self, trials: &[PostTrial], episodes: u64) -> Result<Vec<Suggestion>, EvaluatorError> {
        let validate = |&PostTrial { at, facing, .. }: &PostTrial| {
            let experiment = self.experiment.placed(&self.with_post(at, facing));
            let evaluator = placed(self.simulator, slice::from_ref(&experiment.levels))?;
            let evaluation =
                EvaluationState::new(&experiment, episodes).complete(&experiment, &experiment.profile, &*evaluator)?;
            Ok(Suggestion { at, facing, evaluation })
        };
        trials.iter().take(BEST).map(validate).collect()
    }

    /// Whether a post moves the target the way that is wanted, by more than chance would, and not out of its band.
    pub fn helps(&self, before: &Evaluation, post: &Suggestion) -> bool {
        let [before, after] = [before, &post.evaluation].map(|evaluation| &evaluation.targets[self.target]);
        let (change, leaves_band) = (after.estimate.minus(&before.estimate), after.has_left_band(before));
        !leaves_band && change.sure_sign().is_some() && self.shortfall(change.value) < self.shortfall(Some(0.0))
    }

    fn with_post(&self, at: Point, facing: f32) -> Patrols {
        let (level, kind) = (self.experiment.levels[0].whole().name.clone(), self.kind.clone());
        let stops = vec![PatrolStop { at, wait: None, facing: Some(facing) }];
        Patrols(vec![PlacedGuard { level, guard: None, kind, patrol: Patrol::Loop, stops }])
    }

    /// Lower is better. A missed band wants its middle, a goal its own way, and anything else a harder level.
    fn shortfall(&self, change: Option<f64>) -> f64 {
        let (target, Some(change)) = (&self.experiment.targets[self.target], change) else {
            return f64::INFINITY;
        };
        let band = Band::of(target);
        match (target.goal, self.value.filter(|&value| !band.holds(value))) {
            (Some(Goal::Maximize), _) => -change,
            (Some(Goal::Minimize), _) => change,
            (None, Some(value)) => band.z(value + change),
            (None, None) if target.metric.hardness() == 0.0 => -change.abs(),
            (None, None) => -change * target.metric.hardness(),
        }
    }

    /// Moves each place that is near a better one behind all those that are not.
    fn spread_out(&self, trials: &mut [PostTrial]) {
        let cells = APART / self.experiment.levels[0].cell_size;
        let mut kept = 0;
        for index in 0..trials.len() {
            if trials[..kept].iter().all(|better| Vec2::from(better.at).distance(trials[index].at.into()) >= cells) {
                trials[kept..=index].rotate_right(1);
                kept += 1;
            }
        }
    }

    /// In each square, the allowed cell that is nearest to its middle, looking where it would see most of the intruders.
    fn places(&self, alone: &Experiment) -> Vec<PostTrial> {
        let (baked, side) = (&self.simulator.levels()[0], self.spacing());
        let (rules, grid) = (RouteRules::new(baked), &baked.level().grid);
        let schedule = Schedule::new(
            alone,
            if alone.targets[0].metric.has_intruder() { Purpose::Analysis } else { Purpose::Eval },
        );
        let jobs: Vec<_> = schedule.jobs(0, 0..WATCHED).map(|(.., job)| job).collect();
        let walked = self.simulator.paths(&alone.profile, &jobs).concat();
        let profile = alone.profile.on_level(&rules.level.name).of_guard(self.kind.as_deref(), &Default::default());
        let (radius, fov) = (profile.sight.detection_radius as f32, profile.sight.fov as f32);

        let trial = |corner: [usize; 2]| {
            let middle = Vec2::from(corner.map(|along| along as f32)) + (side as f32 - 1.0) / 2.0;
            let cells =
                (0..side * side).map(|cell| [corner[0] + cell % side, corner[1] + cell / side].map(|it| it as f32));
            let allowed = cells.filter(|&cell| rules.is_place(cell));
            let at =
                allowed.min_by(|&one, &other| middle.distance(one.into()).total_cmp(&middle.distance(other.into())))?;
            let seen = walked.iter().filter(|&&point| rules.metres(at, point) <= radius && baked.has_line(at, point));
            let offsets: Vec<Vec2> =
                seen.filter_map(|&point| (Vec2::from(point) - Vec2::from(at)).try_normalize()).collect();
            let in_view = |&degrees: &f32| {
                let way = Vec2::from_angle(degrees.to_radians());
                offsets.iter().filter(|&&offset| way.angle_to(offset).abs().to_degrees() <= fov / 2.0).count()
            };
            let ways = (0..FACINGS).map(|step| (step * 360 / FACINGS) as f32).filter(|&way| rules.has_view(at, way));
            let facing = ways.max_by_key(in_view).filter(|_| rules.is_in_play(at))?;
            Some(PostTrial { at, facing, change: None, episodes: 0, samples: None })
        };
        corners(grid, side).filter_map(trial).collect()
    }
}

/// The top left cell of each square, row by row.
fn corners(grid: &Grid, side: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..grid.height())
        .step_by(side)
        .flat_map(move |row| (0..grid.width()).step_by(side).map(move |column| [column, row]))
}
