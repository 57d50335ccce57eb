//! How likely each attempt is at each skill, from simulated attempts at all skills.
//!
//! A regression sums up all that is known of an attempt as one score. The attempt's likelihood is that of its ending
//! together with its score's bin, so parts that say the same thing, such as its time and its speed, count only once.

use std::collections::BTreeMap;

use glam::Vec2;

use super::attempt::{Attempt, Detail};
use super::sampler::{PlayerModel, Sampler, Stopped};
use crate::tuning::stats::{dot, quantile, regression};

/// The skills that are tried, from 0 to 1.
pub const SKILLS: usize = 51;
pub const EPISODES: usize = 15_000;
/// One round of the skills in so many trains the regressions. The others are counted.
const TRAINING: usize = 3;
const MOST_BINS: usize = 8;
/// Training episodes for each bin.
const BIN_SIZE: usize = 60;
const RIDGE: f64 = 1e-4;
/// The width of the kernel that smooths counts across skills.
const BANDWIDTH: f64 = 0.07;
/// Something that was never simulated is taken to have happened this often.
const LEAST_COUNT: f64 = 5.0;
/// An ending that was simulated less often than this says nothing of the skill, since its curve would be noise.
const LEAST_SIMULATED: usize = 40;
/// The share of the counted episodes that bear on one skill.
const NEARBY: f64 = 0.25;
/// Ends of attempts are sorted by the nearest of so many places.
const LANDMARKS: usize = 6;

pub type Curve = [f64; SKILLS];

pub fn skill_at(index: usize) -> f64 {
    index as f64 / (SKILLS - 1) as f64
}

pub struct Likelihood {
    /// The logarithms of the chances of some kinds of attempt.
    pub curves: Vec<Curve>,
    /// For each recorded attempt, an index into those.
    pub kinds: Vec<usize>,
    /// Under 1, by as much as the simulation's own noise adds to that of the recordings.
    pub weight: f64,
}

impl Likelihood {
    /// For the players who have some `offsets`.
    pub fn new(sampler: &mut Sampler, offsets: &[f64]) -> Result<Self, Stopped> {
        let model = |number| PlayerModel { skill: skill_at(number % SKILLS), spread: 0.0, offsets: offsets.to_vec() };
        let sample = sampler.sample(EPISODES, model)?;
        let attempts = &sampler.recordings.attempts;
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, attempt) in attempts.iter().enumerate() {
            groups.entry((attempt.condition, attempt.ending as u8, attempt.detail())).or_default().push(index);
        }
        let (mut curves, mut kinds) = (Vec::new(), vec![0; attempts.len()]);
        for ((condition, _, detail), members) in groups {
            let (all, ending) = (&sample[condition], attempts[members[0]].ending);
            let alike = all.iter().enumerate().filter(|(_, attempt)| attempt.ending == ending);
            let (training, counted): (Vec<_>, Vec<_>) = alike.partition(|&(number, _)| is_training(number));
            let bins = ScoreBins::new(sampler, detail, &training);
            let mut counts = vec![[0.0; SKILLS]; bins.edges.len() + 1];
            counted.iter().for_each(|&(number, attempt)| counts[bins.of(attempt)][number % SKILLS] += 1.0);
            let mut totals = [0.0; SKILLS];
            (0..all.len()).filter(|&number| !is_training(number)).for_each(|number| totals[number % SKILLS] += 1.0);
            members.iter().for_each(|&index| kinds[index] = curves.len() + bins.of(&attempts[index]));
            let is_too_rare = counted.len() < LEAST_SIMULATED;
            curves.extend(
                counts.iter().map(|it| if is_too_rare { [0.0; SKILLS] } else { smoothed(it, &totals).map(libm::log) }),
            );
        }
        let counted = sample.iter().map(Vec::len).sum::<usize>() * (TRAINING - 1) / TRAINING;
        Ok(Self { curves, kinds, weight: 1.0 / (1.0 + attempts.len() as f64 / (NEARBY * counted as f64)) })
    }
}

fn is_training(number: usize) -> bool {
    (number / SKILLS).is_multiple_of(TRAINING)
}

/// The skill that an attempt looks like, for those with one condition, ending and detail, in bins of equal shares.
struct ScoreBins<'a, 'b> {
    sampler: &'a Sampler<'b>,
    detail: Detail,
    landmarks: Vec<Vec2>,
    weights: Vec<f64>,
    edges: Vec<f64>,
}

impl<'a, 'b> ScoreBins<'a, 'b> {
    /// `training` has episodes with their numbers.
    fn new(sampler: &'a Sampler<'b>, detail: Detail, training: &[(usize, &Attempt)]) -> Self {
        let places = training.iter().filter_map(|(_, attempt)| attempt.ended_at).map(Vec2::from);
        let landmarks = landmarks(&places.filter(|_| detail.place).collect::<Vec<_>>());
        let mut bins = Self { sampler, detail, landmarks, weights: Vec::new(), edges: Vec::new() };
        let rows: Vec<Vec<f64>> = training.iter().map(|(_, attempt)| bins.features(attempt)).collect();
        let skills: Vec<f64> = training.iter().map(|(number, _)| skill_at(number % SKILLS)).collect();
        bins.weights = regression(&rows, &skills, RIDGE);
        let mut scores: Vec<f64> = rows.iter().map(|row| dot(row, &bins.weights)).collect();
        scores.sort_by(f64::total_cmp);
        let count = (scores.len() / BIN_SIZE).min(MOST_BINS);
        bins.edges = (1..count).map(|edge| quantile(&scores, edge as f64 / count as f64)).collect();
        bins.edges.dedup();
        bins
    }

    fn features(&self, attempt: &Attempt) -> Vec<f64> {
        let Detail { time, chases, path, .. } = self.detail;
        let mut features = Vec::new();
        features.extend(time.then(|| attempt.log_time() - 3.0).into_iter().flat_map(|log| [log, log * log]));
        features.extend(chases.then(|| attempt.chase_marks()).into_iter().flatten());
        features.extend(path.then(|| self.sampler.movement(attempt).features()).into_iter().flatten());
        let nearest = attempt.ended_at.and_then(|at| nearest(&self.landmarks, at.into()));
        features.extend((1..self.landmarks.len()).map(|landmark| f64::from(nearest == Some(landmark))));
        features
    }

    fn of(&self, attempt: &Attempt) -> usize {
        let score = dot(&self.features(attempt), &self.weights);
        self.edges.partition_point(|&edge| edge < score)
    }
}

/// Some of the places, each as far as can be from those before it.
fn landmarks(places: &[Vec2]) -> Vec<Vec2> {
    let mut chosen: Vec<Vec2> = places.first().copied().into_iter().collect();
    for _ in 1..LANDMARKS {
        let gap = |place: &&Vec2| chosen.iter().map(|other| other.distance(**place)).fold(f32::MAX, f32::min);
        chosen.extend(places.iter().max_by(|one, other| gap(one).total_cmp(&gap(other))).copied());
    }
    chosen
}

fn nearest(landmarks: &[Vec2], at: Vec2) -> Option<usize> {
    (0..landmarks.len()).min_by(|&one, &other| landmarks[one].distance(at).total_cmp(&landmarks[other].distance(at)))
}

/// The share that `counts` are of `totals` at each skill, by local linear regression.
fn smoothed(counts: &Curve, totals: &Curve) -> Curve {
    let least = (LEAST_COUNT / totals.iter().sum::<f64>()).min(1.0);
    std::array::from_fn(|centre| {
        let moment = |values: &Curve, power: i32| -> f64 {
            let term = |(index, value): (usize, &f64)| {
                let offset = (skill_at(index) - skill_at(centre)) / BANDWIDTH;
                value * libm::exp(-offset * offset / 2.0) * [1.0, offset, offset * offset][power as usize]
            };
            values.iter().enumerate().map(term).sum()
        };
        let [zeroth, first, second] = [0, 1, 2].map(|power| moment(totals, power));
        ((second * moment(counts, 0) - first * moment(counts, 1)) / (zeroth * second - first * first)).clamp(least, 1.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_leaves_a_straight_line_as_it_is_even_at_its_ends() {
        let counts: Curve = std::array::from_fn(|index| 80.0 - index as f64);
        let shares = smoothed(&counts, &[100.0; SKILLS]);
        assert_eq!([0, 25, 50].map(|index| (shares[index] * 1e6).round() / 1e6), [0.8, 0.55, 0.3]);
    }
}
