//! A Gaussian process for each target, over candidates' patrols and genes. Relatives share most of their changes, so each
//! one's few episodes also tell about the others, and about children that have not yet played.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::belief::{Belief, INTERVAL};
use super::breeding::GENE_SIZE;
use super::candidate::Candidate;
use crate::tuning::experiment::Tuning;
use crate::tuning::patrols::Features;
use crate::tuning::search::generation::StepContext;
use crate::tuning::stats::{cholesky, dot, solve};

/// The distance over which a correlation falls by a factor of e.
const REACH: f64 = 12.0;
/// The likeliest of these multiples of the values' own variance is taken for the prior's.
const AMPLITUDES: [f64; 4] = [0.25, 1.0, 3.0, 9.0];
/// The least variance of an observation, as a share of the prior's.
const JITTER: f64 = 1e-4;
/// The most candidates that are fitted, since the cost grows with the cube of their number.
const MOST_FITTED: usize = 400;

/// A candidate as the kernel sees it.
struct Position {
    patrols: Features,
    genes: Vec<f64>,
}

impl Position {
    fn of(candidate: &Candidate, StepContext { experiment, space, .. }: StepContext) -> Self {
        Self { patrols: Features::new(&experiment.levels, &candidate.patrols), genes: space.point(&candidate.genes) }
    }

    fn correlation(&self, other: &Self) -> f64 {
        let genes: f64 = self.genes.iter().zip(&other.genes).map(|(one, other)| (one - other).abs()).sum();
        libm::exp(-(self.patrols.distance(&other.patrols) + GENE_SIZE * genes) / REACH)
    }
}

pub struct PatrolModels<'a> {
    context: StepContext<'a>,
    positions: Vec<Position>,
    /// `None` for a target that no candidate has a value of.
    processes: Vec<Option<Process>>,
}

impl<'a> PatrolModels<'a> {
    pub fn fit(context: StepContext<'a>, mut played: Vec<&Candidate>) -> Self {
        if played.len() > MOST_FITTED {
            played.sort_by_key(|candidate| Reverse(candidate.episodes));
            played.truncate(MOST_FITTED);
        }
        let positions: Vec<Position> = played.iter().map(|candidate| Position::of(candidate, context)).collect();
        let row = |at: usize| positions[..=at].iter().map(|other| positions[at].correlation(other)).collect();
        let correlations: Vec<Vec<f64>> = (0..positions.len()).into_par_iter().map(row).collect();
        let process = |target| Process::fit(&played, target, &correlations);
        let processes = (0..context.experiment.targets.len()).into_par_iter().map(process).collect();
        Self { context, positions, processes }
    }

    /// Gives some candidates a belief about each target.
    pub fn inform(&self, candidates: &mut [Candidate]) {
        let positions: Vec<Position> = candidates.iter().map(|it| Position::of(it, self.context)).collect();
        let (known, processes) = (&self.positions, &self.processes);
        candidates.par_iter_mut().zip(positions).for_each(|(candidate, position)| {
            let correlations: Vec<f64> = known.iter().map(|other| position.correlation(other)).collect();
            candidate.believe(processes.iter().map(|process| Some(process.as_ref()?.predict(&correlations))));
        });
    }
}

struct Process {
    /// The indices of the candidates that have a value.
    rows: Vec<usize>,
    mean: f64,
    variance: f64,
    /// The Cholesky factor of the observations' covariance, and their distances from `mean`, divided by it.
    factor: Vec<Vec<f64>>,
    whitened: Vec<f64>,
    validation_error: f64,
}

impl Process {
    fn fit(played: &[&Candidate], target: usize, correlations: &[Vec<f64>]) -> Option<Self> {
        let observed = |(row, candidate): (usize, &&Candidate)| {
            let estimate = candidate.estimates[target];
            let error = (estimate.high? - estimate.low?) / (2.0 * INTERVAL);
            Some((row, estimate.value?, error * error)).filter(|_| error.is_finite())
        };
        let (rows, values, noises): (Vec<usize>, Vec<f64>, Vec<f64>) =
            played.iter().enumerate().filter_map(observed).collect();
        let average = |sum: f64| sum / rows.len() as f64;
        let mean = average(values.iter().sum());
        let offsets: Vec<f64> = values.iter().map(|value| value - mean).collect();
        let spread = average(dot(&offsets, &offsets)).max(average(noises.iter().sum())).max(1e-12);
        let of_one_episode =
            average(rows.iter().zip(&noises).map(|(&row, noise)| noise * played[row].episodes as f64).sum());
        let validation_error = (of_one_episode / Tuning::FULL_VALIDATION as f64).sqrt();

        let with = |amplitude: f64| {
            let variance = amplitude * spread;
            let row = |at: usize| {
                let mut row: Vec<f64> =
                    rows[..=at].iter().map(|&other| variance * correlations[rows[at]][other]).collect();
                row[at] += noises[at].max(JITTER * variance);
                row
            };
            let factor =
                cholesky(&(0..rows.len()).map(row).collect::<Vec<_>>(), |pivot| (pivot > 0.0).then_some(pivot))?;
            let whitened = solve(&factor, &offsets);
            Some(Self { rows: rows.clone(), mean, variance, factor, whitened, validation_error })
        };
        let fits = AMPLITUDES.into_iter().filter(|_| !rows.is_empty()).filter_map(with);
        fits.min_by(|one, other| one.deviance().total_cmp(&other.deviance()))
    }

    /// Twice the negative log likelihood, less a constant.
    fn deviance(&self) -> f64 {
        let pivots = self.factor.iter().enumerate().map(|(at, row)| 2.0 * libm::log(row[at]));
        dot(&self.whitened, &self.whitened) + pivots.sum::<f64>()
    }

    /// From a candidate's correlation with each of those that were played.
    fn predict(&self, correlations: &[f64]) -> Belief {
        let covariances: Vec<f64> = self.rows.iter().map(|&row| self.variance * correlations[row]).collect();
        let whitened = solve(&self.factor, &covariances);
        let deviation = (self.variance - dot(&whitened, &whitened)).max(0.0).sqrt();
        Belief { mean: self.mean + dot(&whitened, &self.whitened), deviation, validation_error: self.validation_error }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::stats::Estimate;

    #[test]
    fn a_relative_is_believed_to_lie_between_a_candidate_and_the_mean() {
        let measured = |value: f64| {
            let mut candidate = Candidate::new(Vec::new(), Default::default(), 0.0);
            candidate.estimates = vec![Estimate::new(value, [value - INTERVAL, value + INTERVAL], 1000)];
            candidate.episodes = 1000;
            candidate
        };
        let process = Process::fit(&[&measured(8.0), &measured(12.0)], 0, &[vec![1.0], vec![0.0, 1.0]]).unwrap();
        // The two are unrelated, and vary by 4 about 10 with a noise of 1. Of 1, 4, 12 and 36, the likeliest prior is 4.
        let Belief { mean, deviation, validation_error } = process.predict(&[0.0, 0.5]);
        // A covariance of 2 with one whose variance is 5 moves the mean by 2 / 5 x 2, and takes 4 / 5 off the variance.
        let found = [mean, deviation * deviation, validation_error];
        assert!(
            found.iter().zip([10.8, 3.2, 0.5]).all(|(found, expected)| (found - expected).abs() < 1e-9),
            "{found:?}"
        );
    }
}
