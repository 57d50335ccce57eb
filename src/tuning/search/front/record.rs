//! A validated front. Its serialised form is part of `result.json`.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::{Profile, ProfileError, named_enum};
use crate::tuning::evaluate::{Evaluation, TargetResult};
use crate::tuning::experiment::Experiment;
use crate::tuning::optimize::Fitness;
use crate::tuning::score::{Goal, Verdict};

named_enum! {
    /// What validation showed of a point. The last of these that applies is given.
    #[derive(Deserialize)]
    pub enum PointStatus as "standing" {
        /// It meets every band, and nothing dominates it.
        Front = "front",
        /// Its values are inside their bands, but an interval crosses an edge.
        Unclear = "unclear",
        /// Another profile that is not outside is better at some goal and worse at none.
        Dominated = "dominated",
        /// A value is outside its band, or a target has too few samples.
        Outside = "outside",
    }
}

/// The trades between the goals that `nsga2` found, each measured on the same episodes that the search never saw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Front {
    /// The names of the two or three targets that are goals.
    pub goals: Vec<String>,
    /// The number of the point that is the run's tuned profile. It was chosen before validation.
    pub compromise: usize,
    /// From the lowest value of the first goal to the highest.
    pub points: Vec<FrontPoint>,
}

/// One profile of a front.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FrontPoint {
    /// Its place in the front, counted from 1.
    pub point: usize,
    /// What validation showed.
    pub standing: PointStatus,
    /// The numbers of the points that dominate it, with 0 for the starting profile. Intervals play no part in this.
    pub dominated_by: Vec<usize>,
    /// The [`loss`](crate::tuning::loss) of its targets' values.
    pub loss: f64,
    /// Each gene's value, by its key.
    pub genes: BTreeMap<String, f64>,
    /// Goals and bands alike, in the experiment's order.
    pub targets: Vec<TargetResult>,
}

impl Front {
    /// Numbers the points and gives each its standing. `start` is how the starting profile fared.
    pub(super) fn new(compromise: FrontPoint, others: Vec<FrontPoint>, start: &[TargetResult]) -> Self {
        let goals = compromise.goals().map(|goal| goal.name.clone()).collect();
        let mut points: Vec<FrontPoint> = others.into_iter().chain([compromise.clone()]).collect();
        let values = |point: &FrontPoint| point.goals().map(|goal| goal.estimate.value).collect::<Vec<_>>();
        points.sort_by(|left, right| values(left).partial_cmp(&values(right)).unwrap_or(Ordering::Equal));
        let compromise = 1 + points.iter().take_while(|point| point.genes != compromise.genes).count();

        let all = std::iter::once(start).chain(points.iter().map(|point| &point.targets[..]));
        let rivals: Vec<Option<Fitness>> = all.map(fitness).collect();
        for (number, point) in (1..).zip(&mut points) {
            let dominates = |&rival: &usize| {
                rivals[rival].as_ref().zip(rivals[number].as_ref()).is_some_and(|(a, b)| a.dominates(b))
            };
            (point.point, point.dominated_by) = (number, (0..rivals.len()).filter(dominates).collect());
            point.standing = match &rivals[number] {
                None => PointStatus::Outside,
                _ if !point.dominated_by.is_empty() => PointStatus::Dominated,
                _ if point.targets.iter().any(|target| target.verdict == Verdict::Unclear) => PointStatus::Unclear,
                _ => PointStatus::Front,
            };
        }
        Self { goals, compromise, points }
    }

    /// The point with this number, if there is one.
    pub fn point(&self, number: usize) -> Option<&FrontPoint> {
        self.points.iter().find(|point| point.point == number)
    }

    /// Whether the compromise is worse than the start in a way that no trade between the goals explains.
    pub(in crate::tuning) fn is_compromise_doubtful(&self) -> bool {
        let is_doubtful =
            |point: &FrontPoint| point.standing == PointStatus::Outside || point.dominated_by.contains(&0);
        self.point(self.compromise).is_some_and(is_doubtful)
    }
}

impl FrontPoint {
    /// A point with no number or standing yet.
    pub(super) fn new(experiment: &Experiment, values: &[f64], evaluation: &Evaluation) -> Self {
        Self {
            point: 0,
            standing: PointStatus::Front,
            dominated_by: Vec::new(),
            loss: evaluation.loss,
            genes: experiment.gene_keys().into_iter().zip(values.iter().copied()).collect(),
            targets: evaluation.targets.clone(),
        }
    }

    /// Its results on the targets that are goals.
    pub fn goals(&self) -> impl Iterator<Item = &TargetResult> {
        self.targets.iter().filter(|target| target.goal.is_some())
    }

    /// The profile that was validated, made from the experiment's. Fails if it is another experiment's point.
    pub fn profile(&self, experiment: &Experiment) -> Result<Profile, ProfileError> {
        experiment.profile_with(&self.genes)
    }

    /// The targets that put it [outside](PointStatus::Outside).
    pub(crate) fn faults(&self) -> impl Iterator<Item = &TargetResult> {
        self.targets.iter().filter(|target| target.is_outside())
    }
}

/// `None` for a profile that is outside.
fn fitness(targets: &[TargetResult]) -> Option<Fitness> {
    let signed = |target: &TargetResult| match target.goal? {
        Goal::Minimize => target.estimate.value,
        Goal::Maximize => target.estimate.value.map(|value| -value),
    };
    let goals = targets.iter().filter_map(signed).collect();
    (!targets.iter().any(TargetResult::is_outside)).then_some(Fitness { goals, violation: 0.0 })
}
