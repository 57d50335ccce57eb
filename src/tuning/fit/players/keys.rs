//! The sneaking player's other keys, by indirect inference with forward selection.
//!
//! Near the fitted skill, the mean features of attempts are taken to be linear in each key. A key is fitted only if it
//! explains clearly more than the skill and the keys already fitted do.

use serde::Serialize;

use super::attempt::{Attempt, Detail};
use super::sampler::{PlayerModel, Sampler, Stopped};
use crate::tuning::stats::{Whitening, covariance, dot, means, mix};
use crate::world::{Ending, Intruder};

/// With fewer attempts than this, their means are too far from normal to test.
pub const LEAST_ATTEMPTS: usize = 80;
pub const EPISODES: usize = BASELINE + PERTURBED;
const BASELINE: usize = 3000;
const PERTURBED: usize = 8000;
/// Keys, and the skill, are tried this far to each side. A key's unit is the skill that would give it its value.
const KEY_STEP: f64 = 0.35;
const SKILL_STEP: f64 = 0.15;
const MOST_OFFSET: f64 = 0.6;
const MOST_FITTED: usize = 3;
/// A key is fitted if it lies this many standard errors from what the skill gives it, and at least this far.
const EVIDENT: f64 = 3.5;
const LEAST_OFFSET: f64 = 0.15;
/// A key with a larger standard error than this cannot be told from the skill.
const VAGUE: f64 = 0.3;
/// Another key that explains nearly as much, in squared standard errors, cannot be told from the one that is fitted.
const RIVAL: f64 = 4.0;
/// A part of an attempt is used if this share of them have it.
const COMMON: f64 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyStatus {
    /// It differs from what the skill gives it.
    Fitted,
    /// A difference would have shown, and none did.
    AsSkillGives,
    /// The recordings cannot tell it from the skill.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct KeyFit {
    pub key: &'static str,
    pub status: KeyStatus,
    /// Other keys that would explain the same difference nearly as well.
    pub rivals: Vec<&'static str>,
}

pub struct KeysFit {
    /// One of each for each of [`Intruder::skill_keys`].
    pub keys: Vec<KeyFit>,
    pub offsets: Vec<f64>,
    /// The factor by which the fitted keys widen the skill's interval.
    pub widening: f64,
}

impl KeysFit {
    pub fn unknown() -> Self {
        let unknown = |key| KeyFit { key, status: KeyStatus::Unknown, rivals: Vec::new() };
        let keys: Vec<KeyFit> = Intruder::skill_keys().map(unknown).collect();
        Self { offsets: vec![0.0; keys.len()], keys, widening: 1.0 }
    }

    /// `model` is the fit of the skill alone to the same `attempts`.
    pub fn new(sampler: &mut Sampler, attempts: &[&Attempt], model: &PlayerModel) -> Result<Self, Stopped> {
        let (mut fit, features) = (Self::unknown(), Features::common_to(attempts));
        let baseline = sampler.sample(BASELINE, |_| model.clone())?;
        let moments = Moments::of_each_condition(sampler, &features, attempts, &baseline);
        let (slopes, noise) = slopes(sampler, &features, &moments, model)?;
        let misfit = |sampler: &Sampler, sample: &[Vec<Attempt>]| -> Vec<f64> {
            moments.iter().flat_map(|it| it.misfit(&features.rows(sampler, &sample[it.condition]))).collect()
        };
        let first_misfit = misfit(sampler, &baseline);
        let chosen = fit.select(&slopes, noise, &first_misfit);
        if chosen.len() == 1 {
            return Ok(fit);
        }
        let products =
            |row: usize| chosen[..=row].iter().map(|&other| dot(&slopes[chosen[row]], &slopes[other])).collect();
        let normal = Whitening::new(&(0..chosen.len()).map(products).collect::<Vec<_>>());
        let step = |model: &PlayerModel, misfit: &[f64]| {
            let moves = normal.solve(&chosen.iter().map(|&column| dot(&slopes[column], misfit)).collect::<Vec<_>>());
            let mut moved = PlayerModel { skill: (model.skill + moves[0]).clamp(0.0, 1.0), ..model.clone() };
            for (&column, by) in chosen.iter().zip(moves).skip(1) {
                moved.offsets[column - 1] = (moved.offsets[column - 1] + by).clamp(-MOST_OFFSET, MOST_OFFSET);
            }
            moved
        };
        // Play is not quite linear in the keys, so a second step starts from where the first led.
        let nearer = step(model, &first_misfit);
        let sample = sampler.sample(BASELINE, |_| nearer.clone())?;
        fit.offsets = step(&nearer, &misfit(sampler, &sample)).offsets;
        let first: Vec<f64> = (0..chosen.len()).map(|at| f64::from(at == 0)).collect();
        fit.widening = (normal.solve(&first)[0] * dot(&slopes[0], &slopes[0])).max(1.0).sqrt();
        Ok(fit)
    }

    /// Sets each key's status, and gives the columns of the skill and of the keys to fit.
    fn select(&mut self, slopes: &[Vec<f64>], noise: f64, misfit: &[f64]) -> Vec<usize> {
        let (mut chosen, mut rest) = (vec![0], slopes.to_vec());
        loop {
            let last = rest[chosen[chosen.len() - 1]].clone();
            for column in &mut rest {
                let share = dot(column, &last) / dot(&last, &last).max(f64::MIN_POSITIVE);
                column.iter_mut().zip(&last).for_each(|(part, last)| *part -= share * last);
            }
            let length = |column: usize| dot(&rest[column], &rest[column]);
            let gain = |column: usize| dot(&rest[column], misfit).powi(2) / length(column);
            let is_told = |column: &usize| !chosen.contains(column) && length(*column) - noise > 1.0 / (VAGUE * VAGUE);
            let told: Vec<usize> = (1..rest.len()).filter(is_told).collect();
            let is_evident = |&best: &usize| gain(best) > (EVIDENT * EVIDENT).max(length(best) * LEAST_OFFSET.powi(2));
            let best = told.iter().copied().max_by(|&one, &other| gain(one).total_cmp(&gain(other)));
            let Some(best) = best.filter(is_evident).filter(|_| chosen.len() <= MOST_FITTED) else {
                let agreeing = told.iter().filter(|&column| !is_evident(column));
                agreeing.for_each(|column| self.keys[column - 1].status = KeyStatus::AsSkillGives);
                return chosen;
            };
            let others = (1..rest.len()).filter(|other| *other != best && !chosen.contains(other));
            let rivals = others.filter(|&other| gain(other) > gain(best) - RIVAL);
            let rivals = rivals.map(|other| self.keys[other - 1].key).collect();
            self.keys[best - 1] = KeyFit { status: KeyStatus::Fitted, rivals, ..self.keys[best - 1] };
            chosen.push(best);
        }
    }
}

/// The numbers of an attempt whose means are compared.
struct Features(Detail);

impl Features {
    fn common_to(attempts: &[&Attempt]) -> Self {
        let most = |has: fn(Detail) -> bool| {
            attempts.iter().filter(|attempt| has(attempt.detail())).count() as f64 >= COMMON * attempts.len() as f64
        };
        Self(Detail { time: most(|it| it.time), chases: most(|it| it.chases), place: false, path: most(|it| it.path) })
    }

    /// For each of the attempts that has them all.
    fn rows<'a>(&self, sampler: &Sampler, attempts: impl IntoIterator<Item = &'a Attempt>) -> Vec<Vec<f64>> {
        let Detail { time, chases, path, .. } = self.0;
        let row = |attempt: &Attempt| {
            let mut row =
                [Ending::Caught, Ending::Getaway, Ending::Timeout].map(|it| f64::from(attempt.ending == it)).to_vec();
            let (log, classes) = (attempt.log_time() - 3.0, [row[0], f64::from(attempt.is_finished())]);
            row.extend(classes.into_iter().filter(|_| time).flat_map(|class| [class * log, class * log * log]));
            row.extend(chases.then(|| attempt.chase_marks()).into_iter().flatten());
            row.extend(path.then(|| sampler.movement(attempt).features()).into_iter().flatten());
            row
        };
        let has_all = |it: Detail| (it.time || !time) && (it.chases || !chases) && (it.path || !path);
        attempts.into_iter().filter(|attempt| has_all(attempt.detail())).map(row).collect()
    }
}

/// The recorded means under one condition, and how far chance alone would move them.
struct Moments {
    condition: usize,
    recorded: Vec<f64>,
    whitening: Whitening,
    /// The attempts that the means are worth, given that the simulated means have errors too.
    count: f64,
}

impl Moments {
    fn of_each_condition(
        sampler: &Sampler,
        features: &Features,
        attempts: &[&Attempt],
        baseline: &[Vec<Attempt>],
    ) -> Vec<Self> {
        let of_condition = |(condition, simulated): (usize, &Vec<Attempt>)| {
            let recorded = features.rows(sampler, attempts.iter().copied().filter(|it| it.condition == condition));
            let (simulated, attempts) = (features.rows(sampler, simulated), recorded.len() as f64);
            let (centre, mut covariance) = (means(&simulated), covariance(&simulated));
            // Otherwise one rare attempt, such as a timeout, would count as many standard errors.
            for (at, row) in covariance.iter_mut().enumerate() {
                let furthest = simulated.iter().map(|it| (it[at] - centre[at]).powi(2)).fold(0.0, f64::max);
                row[at] += 0.5 * furthest / attempts.max(1.0);
            }
            let count = attempts / (1.0 + attempts / simulated.len() as f64);
            (attempts > 0.0).then(|| Self {
                condition,
                recorded: means(&recorded),
                whitening: Whitening::new(&covariance),
                count,
            })
        };
        baseline.iter().enumerate().filter_map(of_condition).collect()
    }

    /// A change of the means, in standard errors.
    fn scaled(&self, change: &[f64]) -> Vec<f64> {
        self.whitening.apply(change).into_iter().map(|part| part * self.count.sqrt()).collect()
    }

    fn misfit(&self, simulated: &[Vec<f64>]) -> Vec<f64> {
        self.scaled(&self.recorded.iter().zip(means(simulated)).map(|(ours, theirs)| ours - theirs).collect::<Vec<_>>())
    }
}

/// What a unit of the skill, and then of each key, does to the means, and the squared length that noise adds to a key's.
fn slopes(
    sampler: &mut Sampler,
    features: &Features,
    moments: &[Moments],
    model: &PlayerModel,
) -> Result<(Vec<Vec<f64>>, f64), Stopped> {
    let step = |number: usize, column: usize| {
        let size = if column == 0 { SKILL_STEP } else { KEY_STEP };
        if mix(0, number as u64) >> column & 1 == 0 { size } else { -size }
    };
    let sample = sampler.sample(PERTURBED, |number| PlayerModel {
        skill: model.skill.clamp(SKILL_STEP, 1.0 - SKILL_STEP) + step(number, 0),
        offsets: (1..=model.offsets.len()).map(|column| step(number, column)).collect(),
        spread: model.spread,
    })?;
    let (mut slopes, mut noise) = (vec![Vec::new(); 1 + model.offsets.len()], 0.0);
    for moments in moments {
        let rows = features.rows(sampler, &sample[moments.condition]);
        let (centre, count) = (means(&rows), rows.len() as f64);
        for (column, slopes) in slopes.iter_mut().enumerate() {
            let slope = |at: usize| {
                rows.iter().enumerate().map(|(number, row)| (row[at] - centre[at]) / step(number, column)).sum::<f64>()
                    / count
            };
            slopes.extend(moments.scaled(&(0..centre.len()).map(slope).collect::<Vec<_>>()));
        }
        let offsets = rows
            .iter()
            .map(|row| moments.scaled(&row.iter().zip(&centre).map(|(it, mean)| it - mean).collect::<Vec<_>>()));
        noise += offsets.map(|offset| dot(&offset, &offset)).sum::<f64>() / (count * KEY_STEP).powi(2);
    }
    Ok((slopes, noise))
}
