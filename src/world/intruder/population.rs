//! Intruders that stand for many players, whose skills differ.

use std::borrow::Cow;

use serde::Serialize;

use super::settings::Intruder;
use super::skill::{Sneaking, reaction_at};
use crate::world::random::Random;

/// The stream of an episode that draws its player. Those of its actors count from 0.
const STREAM: u64 = u64::MAX;
/// Halvings that find a skill to a millionth.
const HALVINGS: usize = 20;

/// Skills that are normally distributed about the intruder's own, with those beyond 0 and 1 counted as those.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Population {
    /// The standard deviation.
    pub spread: f64,
    /// The part of the players that is drawn from, counted from the weakest.
    pub percentiles: [f64; 2],
}

impl Population {
    pub fn new(spread: f64) -> Self {
        Self { spread, percentiles: [0.0, 100.0] }
    }

    /// The share of all the players whose skill is below some value between 0 and 1.
    pub fn share_below(self, median: f64, skill: f64) -> f64 {
        if self.spread == 0.0 {
            return f64::from(median < skill);
        }
        libm::erfc((median - skill) / (self.spread * std::f64::consts::SQRT_2)) / 2.0
    }

    /// The skill that a `share` of the part that is drawn from falls short of.
    pub fn skill_at(self, median: f64, share: f64) -> f64 {
        let [first, last] = self.percentiles.map(|percent| percent / 100.0);
        let (wanted, mut low, mut high) = (first + share * (last - first), 0.0, 1.0);
        for _ in 0..HALVINGS {
            let middle = (low + high) / 2.0;
            *if self.share_below(median, middle) <= wanted { &mut low } else { &mut high } = middle;
        }
        (low * 1000.0).round() / 1000.0
    }
}

impl Intruder {
    /// The player of one episode. Each of its keys moves with its skill as that key's default does.
    pub(in crate::world) fn player_of(&self, seed: u64) -> Cow<'_, Self> {
        let Some((population, median)) = self.population.zip(self.sneaking.as_ref()) else {
            return Cow::Borrowed(self);
        };
        let skill = population.skill_at(median.skill, Random::new(seed, STREAM).share().into());
        let mut sneaking = Sneaking { skill, ..median.clone() };
        for key in Sneaking::KEYS {
            let value = (key.field)(&mut sneaking);
            *value = key.moved(*value, median.skill, skill);
        }
        let reaction = (self.reaction + reaction_at(skill) - reaction_at(median.skill)).max(0.0);
        Cow::Owned(Self { reaction, sneaking: Some(sneaking), population: None, ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skills_follow_the_normal_table_and_stop_at_the_ends() {
        // The table gives 0.8413 for one standard deviation, and -1.645 for 5%.
        let all = Population::new(0.2);
        assert_eq!([0.5, 0.8413, 0.001, 0.9999].map(|share| all.skill_at(0.4, share)), [0.4, 0.6, 0.0, 1.0]);
        assert_eq!(Population { percentiles: [0.0, 10.0], ..all }.skill_at(0.4, 0.5), 0.071);
    }

    #[test]
    fn a_key_that_was_set_keeps_its_distance_from_the_default() {
        let population = Some(Population { spread: 0.5, percentiles: [99.0, 100.0] });
        let mut median = Intruder { population, reaction: 1.0, ..Intruder::of_skill("", 0.5) };
        median.sneaking.iter_mut().for_each(|sneaking| (sneaking.memory, sneaking.route_caution) = (10.0, 3.0));
        let master = median.player_of(1).into_owned();
        let Sneaking { skill, memory, route_caution, patience, .. } = master.sneaking.unwrap();
        // From skill 0.5 to 1 the defaults go from 4 to 6, from 6 to 24, from 12 to 18, and from 0.4 to 0.2.
        assert_eq!([skill, memory, route_caution, patience], [1.0, 12.0, 12.0, 18.0]);
        assert!((master.reaction - 0.8).abs() < 1e-9);
    }
}
