//! The steps of a fit: the skill, the other keys, and how well the result agrees.

use super::agreement::{Discrepancy, UnseenAgreement};
use super::attempt::{Attempt, Recordings};
use super::keys::{self, KeyFit, KeyStatus, KeysFit};
use super::likelihood::{self, Likelihood};
use super::sampler::{PlayerModel, Sampler, Stopped};
use super::spread::{MANY_PLAYERS, SkillFit, fit_skill};
use crate::tuning::experiment::Experiment;
use crate::tuning::stats::{Estimate, ascending, mix};
use crate::world::Intruder;

/// One attempt or player in so many is kept from a first fit, if there are at least `LEAST_TO_SPLIT` attempts.
const UNSEEN: usize = 5;
const LEAST_TO_SPLIT: usize = 10;
/// For each of the samples that show how a fit plays.
const EPISODES: usize = 2000;

pub struct PlayerFitting<'a> {
    /// It gives the player's controls, the clock and the seed.
    pub experiment: &'a Experiment,
    pub recordings: &'a Recordings,
}

pub struct PlayerFit {
    /// The median, if there is a spread.
    pub skill: Estimate,
    pub spread: Option<Estimate>,
    pub keys: Vec<KeyFit>,
    pub intruder: Intruder,
    pub discrepancies: Vec<Discrepancy>,
    pub unseen: Option<UnseenAgreement>,
    /// The fitted model's attempts under each condition.
    pub simulated: Vec<Vec<Attempt>>,
    pub episodes: u64,
}

impl PlayerFit {
    /// Whether even the best setting is unlike the recordings, so that its skill means nothing.
    pub fn is_poor(&self) -> bool {
        self.discrepancies.iter().any(Discrepancy::is_too_large)
    }
}

impl PlayerFitting<'_> {
    /// The episodes that a fit plays if it fits no key but the skill.
    pub fn episodes(&self) -> u64 {
        let has_keys = self.split()[0].len() >= keys::LEAST_ATTEMPTS;
        let size = likelihood::EPISODES + 2 * EPISODES + if has_keys { keys::EPISODES } else { 0 };
        (0..self.recordings.conditions.len()).map(|it| Sampler::episodes(self.recordings, it, size) as u64).sum()
    }

    /// `go_on` is told how many episodes have been played, and can stop the work.
    pub fn run(&self, mut go_on: impl FnMut(u64) -> bool) -> Option<PlayerFit> {
        self.fit(&mut Sampler::new(self.experiment, self.recordings, &mut go_on)).ok()
    }

    fn fit(&self, sampler: &mut Sampler) -> Result<PlayerFit, Stopped> {
        let (attempts, [seen, unseen]) = (&self.recordings.attempts, self.split());
        let pick = |indices: &[usize]| indices.iter().map(|&index| &attempts[index]).collect::<Vec<_>>();
        let mut keys = KeysFit::unknown();
        let mut likelihood = Likelihood::new(sampler, &keys.offsets)?;
        if seen.len() >= keys::LEAST_ATTEMPTS {
            keys = KeysFit::new(sampler, &pick(&seen), &model(&fit_skill(&likelihood, attempts, &seen), &keys))?;
        }
        if keys.keys.iter().any(|key| key.status == KeyStatus::Fitted) {
            likelihood = Likelihood::new(sampler, &keys.offsets)?;
        }
        let mut agreement = None;
        if !unseen.is_empty() {
            let first = model(&fit_skill(&likelihood, attempts, &seen), &keys);
            let predicted = sampler.sample(EPISODES, |_| first.clone())?;
            agreement = Some(UnseenAgreement::new(&pick(&unseen), &predicted, self.recordings.tells_getaways));
        }

        let fit = fit_skill(&likelihood, attempts, &(0..attempts.len()).collect::<Vec<_>>());
        let fitted = model(&fit, &keys);
        let simulated = sampler.sample(EPISODES, |_| fitted.clone())?;
        let widened = |end: Option<f64>| {
            end.map(|end| {
                ((fitted.skill + (end - fitted.skill) * keys.widening).clamp(0.0, 1.0) * 100.0).round() / 100.0
            })
        };
        Ok(PlayerFit {
            skill: Estimate { low: widened(fit.skill.low), high: widened(fit.skill.high), ..fit.skill },
            spread: fit.spread,
            intruder: fitted.intruder(self.experiment.allows_takedowns()),
            discrepancies: Discrepancy::all(sampler, &simulated, fitted.spread > 0.0),
            keys: keys.keys,
            unseen: agreement,
            simulated,
            episodes: sampler.played,
        })
    }

    /// The indices of the attempts that the first fit sees, and of those that it does not. Of many people, whole ones
    /// are kept from it.
    fn split(&self) -> [Vec<usize>; 2] {
        let (attempts, players) = (&self.recordings.attempts, self.recordings.players());
        let by_player = players >= 2 * MANY_PLAYERS && attempts.iter().all(|attempt| attempt.player.is_some());
        let units = if by_player { players } else { attempts.len() };
        let mut is_unseen = vec![false; units];
        let shuffled = ascending(units, |unit| mix(self.experiment.tuning.seed, unit as u64) as f64);
        shuffled[..units / UNSEEN].iter().for_each(|&unit| is_unseen[unit] = attempts.len() >= LEAST_TO_SPLIT);
        let unit = |index: usize| attempts[index].player.filter(|_| by_player).unwrap_or(index);
        <(Vec<usize>, Vec<usize>)>::into((0..attempts.len()).partition(|&index| !is_unseen[unit(index)]))
    }
}

fn model(fit: &SkillFit, keys: &KeysFit) -> PlayerModel {
    let spread = fit.spread.and_then(|spread| spread.value).unwrap_or(0.0);
    PlayerModel { skill: fit.skill.value.unwrap_or_default(), spread, offsets: keys.offsets.clone() }
}
