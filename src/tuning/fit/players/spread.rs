//! The most likely skill, and the most likely spread of skills, with their likelihood-ratio intervals.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::attempt::Attempt;
use super::likelihood::{Curve, Likelihood, SKILLS, skill_at};
use crate::tuning::stats::{Estimate, dot};
use crate::world::Population;

/// With this many people a spread is always fitted. With fewer, only if it raises the log likelihood by `EVIDENT`.
pub const MANY_PLAYERS: usize = 8;
const EVIDENT: f64 = 5.0;
/// The spreads that are tried, from 0 in the same steps as the skills.
const SPREADS: usize = 26;
/// The log likelihood at the ends of a 95% interval is this much under its peak.
const DROP: f64 = 1.92;

pub struct SkillFit {
    pub skill: Estimate,
    pub spread: Option<Estimate>,
}

/// From those of the `attempts` whose indices are `chosen`.
pub fn fit_skill(likelihood: &Likelihood, attempts: &[Attempt], chosen: &[usize]) -> SkillFit {
    // An attempt by nobody in particular may be by anybody.
    let mut players = BTreeMap::<_, Vec<usize>>::new();
    for &index in chosen {
        players.entry(attempts[index].player.ok_or(index)).or_default().push(likelihood.kinds[index]);
    }
    let (named, is_one) = (players.keys().filter(|player| player.is_ok()).count(), players.len() == 1);
    let mut alike = BTreeMap::<Vec<usize>, f64>::new();
    for mut kinds in players.into_values() {
        kinds.sort_unstable();
        *alike.entry(kinds).or_default() += 1.0;
    }
    let chances = |kinds: &Vec<usize>| -> Curve {
        let logs: Curve = std::array::from_fn(|skill| kinds.iter().map(|&kind| likelihood.curves[kind][skill]).sum());
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        logs.map(|log| libm::exp(log - peak).max(f64::MIN_POSITIVE))
    };
    let players: Vec<(Curve, f64)> = alike.iter().map(|(kinds, &count)| (chances(kinds), count)).collect();
    let at = |spread: usize| -> Curve {
        std::array::from_fn(|median| {
            let shares = shares(skill_at(median), skill_at(spread));
            let logs = players.iter().map(|(chances, count)| count * libm::log(dot(chances, &shares)));
            likelihood.weight * logs.sum::<f64>()
        })
    };
    let table: Vec<Curve> = (0..if is_one { 1 } else { SPREADS }).into_par_iter().map(at).collect();
    let by_spread: Vec<f64> = table.iter().map(|row| peak(row.iter().copied())).collect();
    let has_spread = named >= MANY_PLAYERS || peak(by_spread.iter().copied()) > by_spread[0] + EVIDENT;
    let rows = &table[..if has_spread { table.len() } else { 1 }];
    let by_skill: Curve = std::array::from_fn(|skill| peak(rows.iter().map(|row| row[skill])));
    let samples = chosen.len() as u64;
    SkillFit { skill: estimate(&by_skill, samples), spread: has_spread.then(|| estimate(&by_spread, samples)) }
}

/// The share of a population that is nearest to each skill.
fn shares(median: f64, spread: f64) -> Curve {
    let below = |edge: usize| match edge {
        0 => 0.0,
        SKILLS => 1.0,
        _ => Population::new(spread).share_below(median, skill_at(edge - 1).midpoint(skill_at(edge))),
    };
    std::array::from_fn(|index| below(index + 1) - below(index))
}

fn peak(logs: impl Iterator<Item = f64>) -> f64 {
    logs.fold(f64::MIN, f64::max)
}

/// From the log likelihood of each step from 0. The interval reaches half a step beyond those that are likely.
fn estimate(logs: &[f64], samples: u64) -> Estimate {
    let top = peak(logs.iter().copied());
    let ends = |least: f64| {
        let mut likely = (0..logs.len()).filter(|&index| logs[index] >= least);
        let first = likely.next().unwrap_or(0);
        [first, likely.next_back().unwrap_or(first)].map(skill_at)
    };
    let ([first, last], [low, high], half) = (ends(top - 1e-9), ends(top - DROP), skill_at(1) / 2.0);
    let hundredths = |value: f64| (value.clamp(0.0, 1.0) * 100.0).round() / 100.0;
    Estimate::new(hundredths(first.midpoint(last)), [low - half, high + half].map(hundredths), samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Ending;

    /// A coin whose chance of heads is the skill, tossed by some people: each is a count of heads and of tails.
    fn tossed(people: &[[usize; 2]]) -> SkillFit {
        let heads: Curve = std::array::from_fn(|index| skill_at(index).clamp(0.001, 0.999));
        let curves = vec![heads.map(libm::log), heads.map(|chance| libm::log(1.0 - chance))];
        let tosses = people.iter().enumerate().flat_map(|(player, &[heads, tails])| {
            (0..heads + tails).map(move |toss| (Some(player), usize::from(toss >= heads)))
        });
        let attempt = |(player, _)| Attempt {
            condition: 0,
            player,
            ending: Ending::Ghost,
            time: None,
            chases: None,
            ended_at: None,
            path: vec![],
        };
        let attempts: Vec<Attempt> = tosses.clone().map(attempt).collect();
        let likelihood = Likelihood { curves, kinds: tosses.map(|(_, kind)| kind).collect(), weight: 1.0 };
        fit_skill(&likelihood, &attempts, &(0..attempts.len()).collect::<Vec<_>>())
    }

    #[test]
    fn one_coin_gets_the_binomial_likelihood_ratio_interval() {
        // For 40 of 100 that is 0.307 to 0.497.
        let SkillFit { skill, spread } = tossed(&[[40, 60]]);
        assert_eq!(([skill.value, skill.low, skill.high], spread), ([0.4, 0.31, 0.49].map(Some), None));
    }

    #[test]
    fn people_who_differ_by_more_than_chance_have_a_spread() {
        assert_eq!(tossed(&[[48, 52], [52, 48]]).spread, None);
        // The shares vary by 0.04, of which chance explains 0.002.
        let SkillFit { skill, spread } = tossed(&[[30, 70], [70, 30]].repeat(5));
        assert_eq!((skill.value, spread.and_then(|spread| spread.value)), (Some(0.5), Some(0.2)));
    }
}
