//! How far the recordings are from a model's attempts.

use std::collections::BTreeSet;

use serde::Serialize;

use super::attempt::Attempt;
use super::sampler::Sampler;
use crate::tuning::stats::{Estimate, quantile};
use crate::world::Ending;

/// A log likelihood ratio of this, anywhere along a distribution, comes by chance about once in a thousand times.
const BY_CHANCE: f64 = 8.5;
/// No model is exact, so a distance under these is allowed however many attempts show it.
const ALLOWED_IN_ENDINGS: f64 = 0.15;
const ALLOWED: f64 = 0.2;
/// Attempts by one person of a population are worth at most so many by different people.
const WORTH_OF_A_PLAYER: usize = 4;
const LEAST_SIMULATED: usize = 30;
/// The shares at which two distributions are compared.
const STEPS: u32 = 100;

/// Something in which attempts can differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Endings,
    TimeToFinish,
    TimeToCatch,
    Chases,
    CaughtColumn,
    CaughtRow,
    Waiting,
    Running,
}

impl Aspect {
    const ALL: [Self; 8] = [
        Self::Endings,
        Self::TimeToFinish,
        Self::TimeToCatch,
        Self::Chases,
        Self::CaughtColumn,
        Self::CaughtRow,
        Self::Waiting,
        Self::Running,
    ];

    pub fn words(self) -> &'static str {
        match self {
            Self::Endings => "how attempts end",
            Self::TimeToFinish => "the time to finish",
            Self::TimeToCatch => "the time until a catch",
            Self::Chases => "the number of chases",
            Self::CaughtColumn => "how far right catches happen",
            Self::CaughtRow => "how far down catches happen",
            Self::Waiting => "the time spent standing still",
            Self::Running => "the time spent running",
        }
    }

    fn of(self, attempt: &Attempt, sampler: &Sampler) -> Option<f64> {
        let is_caught = attempt.ending == Ending::Caught;
        // Metres, so that a catch at a post is not told from one a step away.
        let place = |axis: usize| {
            let cell_size = sampler.recordings.conditions[attempt.condition].level.level().cell_size;
            attempt.ended_at.filter(|_| is_caught).map(|at| f64::from(at[axis] * cell_size / 4.0).round())
        };
        let movement = || (attempt.path.len() > 1).then(|| sampler.movement(attempt));
        match self {
            Self::Endings => {
                let order = [Ending::Ghost, Ending::Getaway, Ending::Caught, Ending::Timeout];
                order.iter().position(|&ending| ending == attempt.ending).map(|rank| rank as f64)
            }
            Self::TimeToFinish => attempt.time.filter(|_| attempt.is_finished()).map(f64::round),
            Self::TimeToCatch => attempt.time.filter(|_| is_caught).map(f64::round),
            Self::Chases => attempt.chases.map(f64::from),
            Self::CaughtColumn => place(0),
            Self::CaughtRow => place(1),
            Self::Waiting => movement().map(|movement| movement.still),
            Self::Running => movement().map(|movement| movement.running),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Discrepancy {
    pub aspect: Aspect,
    /// `None` for all of them together.
    pub level: Option<String>,
    pub attempts: usize,
    /// Kolmogorov's, from 0 for the same distribution to 1 for two that do not overlap.
    pub distance: f64,
    /// The most that chance, and a model's being only a model, account for.
    pub limit: f64,
}

impl Discrepancy {
    pub fn is_too_large(&self) -> bool {
        self.distance > self.limit
    }

    /// In each aspect over all the conditions, and under any one condition where it is too large.
    pub(super) fn all(sampler: &Sampler, simulated: &[Vec<Attempt>], has_spread: bool) -> Vec<Self> {
        let mut found = Vec::new();
        for aspect in Aspect::ALL {
            let ranks: Vec<_> = simulated.iter().enumerate().map(|(it, own)| ranks(sampler, aspect, it, own)).collect();
            found.extend(Self::new(aspect, None, &ranks.concat(), has_spread));
            for (ranks, condition) in ranks.iter().zip(&sampler.recordings.conditions).filter(|_| simulated.len() > 1) {
                found.extend(Self::new(aspect, Some(&condition.name), ranks, has_spread).filter(Self::is_too_large));
            }
        }
        found
    }

    fn new(aspect: Aspect, level: Option<&str>, ranks: &[Rank], has_spread: bool) -> Option<Self> {
        let players: BTreeSet<_> = ranks.iter().map(|rank| rank.player).collect();
        let is_clustered = has_spread && !players.contains(&None);
        let worth = ranks.len().min(if is_clustered { WORTH_OF_A_PLAYER * players.len() } else { usize::MAX });
        let allowed = if aspect == Aspect::Endings { ALLOWED_IN_ENDINGS } else { ALLOWED };
        let [expected, found] = widest_gap(ranks);
        let limit = by_chance(expected, (found - expected).signum(), worth).max(allowed);
        let [distance, limit] = [(found - expected).abs(), limit].map(|share| (share * 100.0).round() / 100.0);
        (!ranks.is_empty()).then(|| Self {
            aspect,
            level: level.map(str::to_owned),
            attempts: ranks.len(),
            distance,
            limit,
        })
    }
}

/// The shares of the model's attempts that are below a recorded one, and that are not above it.
#[derive(Clone, Copy)]
struct Rank {
    shares: [f64; 2],
    player: Option<usize>,
}

fn ranks(sampler: &Sampler, aspect: Aspect, condition: usize, simulated: &[Attempt]) -> Vec<Rank> {
    let mut values: Vec<f64> = simulated.iter().filter_map(|attempt| aspect.of(attempt, sampler)).collect();
    values.sort_by(f64::total_cmp);
    let rank = |attempt: &Attempt| {
        let own = aspect.of(attempt, sampler).filter(|_| values.len() >= LEAST_SIMULATED)?;
        let counts = [values.partition_point(|&it| it < own), values.partition_point(|&it| it <= own)];
        Some(Rank { shares: counts.map(|count| count as f64 / values.len() as f64), player: attempt.player })
    };
    sampler.recordings.under(condition).filter_map(rank).collect()
}

/// Ranks are spread evenly if the model is right. One that ties with many of the model's is spread over those.
///
/// It gives the shares of the model's attempts and of the recorded ones below the place where those differ most.
fn widest_gap(ranks: &[Rank]) -> [f64; 2] {
    let gap = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        let below =
            |&Rank { shares: [low, high], .. }: &Rank| ((share - low) / (high - low).max(1e-12)).clamp(0.0, 1.0);
        [share, ranks.iter().map(below).sum::<f64>() / ranks.len() as f64]
    };
    let width = |[expected, found]: &[f64; 2]| (found - expected).abs();
    (1..STEPS).map(gap).max_by(|one, other| width(one).total_cmp(&width(other))).unwrap_or_default()
}

/// How far chance can move a share of some attempts to one `side`, by Chernoff's bound; 1 if it can go all the way.
fn by_chance(share: f64, side: f64, attempts: usize) -> f64 {
    let term = |found: f64, expected: f64| if found > 0.0 { found * libm::log(found / expected) } else { 0.0 };
    let is_unlikely = |gap: &f64| {
        let found = (share + side * gap).clamp(0.0, 1.0);
        attempts as f64 * (term(found, share) + term(1.0 - found, 1.0 - share)) > BY_CHANCE
    };
    (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)).find(is_unlikely).unwrap_or(1.0)
}

/// Some attempts that were kept from a fit, beside what that fit predicts for them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnseenAgreement {
    pub attempts: usize,
    pub endings: Vec<EndingAgreement>,
    /// The median in seconds, as recorded and as predicted.
    pub episode_time: Option<[f64; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct EndingAgreement {
    pub ending: Ending,
    pub recorded: Estimate,
    pub predicted: f64,
}

impl UnseenAgreement {
    pub(super) fn new(unseen: &[&Attempt], simulated: &[Vec<Attempt>], tells_getaways: bool) -> Self {
        // Each attempt stands for as many of the model's, so that the conditions weigh alike on both sides.
        let each = simulated.iter().map(Vec::len).max().unwrap_or(0).div_ceil(unseen.len());
        let mut sources: Vec<_> = simulated.iter().map(|attempts| attempts.iter().cycle()).collect();
        let mut predicted = Vec::new();
        unseen.iter().for_each(|attempt| predicted.extend(sources[attempt.condition].by_ref().take(each)));

        let share = |attempts: &[&Attempt], ending| {
            attempts.iter().filter(|attempt| attempt.ending == ending).count() as f64 / attempts.len() as f64
        };
        let agreement = |&ending: &Ending| {
            let recorded = Estimate::share(share(unseen, ending), unseen.len() as u64);
            EndingAgreement { ending, recorded, predicted: share(&predicted, ending) }
        };
        let median = |attempts: &[&Attempt]| {
            let mut times = attempts.iter().map(|attempt| attempt.time).collect::<Option<Vec<f64>>>()?;
            times.sort_by(f64::total_cmp);
            Some(quantile(&times, 0.5))
        };
        let endings = Ending::ALL.iter().filter(|&&ending| tells_getaways || ending != Ending::Getaway);
        let episode_time = median(unseen).zip(median(&predicted)).map(Into::into);
        Self { attempts: unseen.len(), endings: endings.map(agreement).collect(), episode_time }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_between_two_shares_of_endings_is_their_difference() {
        // The model finishes 60% of its attempts, and the people 3 of 10.
        let rank = |shares| Rank { shares, player: None };
        let ranks = [vec![rank([0.0, 0.6]); 3], vec![rank([0.6, 1.0]); 7]].concat();
        assert_eq!(widest_gap(&ranks), [0.6, 0.3]);
    }

    #[test]
    fn three_attempts_can_show_only_what_the_model_next_to_never_does() {
        // Three heads come once in 8 times, and three of a 1% event once in a million. For 100 fair tosses, 71 heads
        // have a log ratio of 9.1, and 70 have 8.2.
        assert_eq!([by_chance(0.5, 1.0, 3), by_chance(0.5, 1.0, 100)], [1.0, 0.21]);
        assert!(by_chance(0.99, -1.0, 3) < 0.9);
    }
}
