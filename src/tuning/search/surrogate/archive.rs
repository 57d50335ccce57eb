//! What a search has measured, in a bounded number of entries.

use serde::{Deserialize, Serialize};

use super::response::Measured;

/// The time that a fit takes grows with the cube of this.
const MOST_ENTRIES: usize = 128;

/// What was measured of one genome, or of several near each other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The models' inputs.
    pub point: Vec<f64>,
    /// The mean for each pairing, and at least 1.
    pub episodes: f64,
    /// One for each response.
    pub measured: Vec<Option<Measured>>,
    pub is_stand_in: bool,
}

/// When it is full, the nearest entries are averaged, as in Ward's clustering. That loses no episode, and is exact as far
/// as the responses are linear between the two.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Archive(pub Vec<Entry>);

impl Archive {
    /// `weights` says how much each input counts towards a distance.
    pub fn add(&mut self, entries: impl IntoIterator<Item = Entry>, weights: &[f64]) {
        for entry in entries {
            match self.0.iter_mut().find(|old| old.point == entry.point && old.is_stand_in == entry.is_stand_in) {
                Some(old) => old.absorb(&entry),
                None => self.0.push(entry),
            }
            if self.0.len() == 2 * MOST_ENTRIES {
                self.shrink(weights);
            }
        }
        self.shrink(weights);
    }

    fn shrink(&mut self, weights: &[f64]) {
        while self.0.len() > MOST_ENTRIES {
            let pairs = (0..self.0.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let mut pairs: Vec<_> =
                pairs.map(|(one, other)| (self.0[one].cost(&self.0[other], weights), one, other)).collect();
            pairs.sort_by(|left, right| left.0.total_cmp(&right.0));
            let (mut is_taken, mut absorbed) = (vec![false; self.0.len()], Vec::new());
            for (_, earlier, later) in pairs.into_iter().filter(|(cost, ..)| cost.is_finite()) {
                if !is_taken[earlier] && !is_taken[later] && self.0.len() - absorbed.len() > MOST_ENTRIES {
                    (is_taken[earlier], is_taken[later]) = (true, true);
                    let entry = self.0[later].clone();
                    self.0[earlier].absorb(&entry);
                    absorbed.push(later);
                }
            }
            absorbed.sort_unstable();
            absorbed.into_iter().rev().for_each(|at| drop(self.0.remove(at)));
        }
    }
}

impl Entry {
    fn cost(&self, other: &Self, weights: &[f64]) -> f64 {
        if self.is_stand_in != other.is_stand_in {
            return f64::INFINITY;
        }
        let apart = distance(&self.point, &other.point, weights);
        self.episodes * other.episodes / (self.episodes + other.episodes) * apart * apart
    }

    fn absorb(&mut self, other: &Self) {
        let (is_same, by_episodes) = (self.point == other.point, other.episodes / (self.episodes + other.episodes));
        self.episodes += other.episodes;
        self.point.iter_mut().zip(&other.point).for_each(|(own, other)| *own += by_episodes * (other - *own));
        for (own, &other) in self.measured.iter_mut().zip(&other.measured) {
            let (Some(ours), Some(theirs)) = (*own, other) else {
                *own = own.or(other);
                continue;
            };
            // Values must be weighted as their points are.
            let share = if is_same { theirs.samples / (ours.samples + theirs.samples) } else { by_episodes };
            let (kept, added) = ((1.0 - share) * (1.0 - share), share * share);
            *own = Some(Measured {
                value: ours.value + share * (theirs.value - ours.value),
                samples: 1.0 / (kept / ours.samples + added / theirs.samples),
                variance: kept * ours.variance + added * theirs.variance,
            });
        }
    }
}

/// The distance between two points, where the `weights` of the inputs add up to 1.
pub fn distance(from: &[f64], to: &[f64], weights: &[f64]) -> f64 {
    from.iter().zip(to).zip(weights).map(|((from, to), weight)| weight * (to - from) * (to - from)).sum::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_archive_keeps_every_episode_and_a_straight_line() {
        let entry = |at: u32| {
            let (along, samples) = (f64::from(at % 701) / 700.0, f64::from(1 + at % 7));
            let measured = vec![Some(Measured { value: 2.0 * along, samples, variance: 0.0 })];
            Entry { point: vec![along], episodes: samples, measured, is_stand_in: false }
        };
        let mut archive = Archive::default();
        archive.add((0..1400).map(entry), &[1.0]);
        let measured = || archive.0.iter().map(|entry| (entry.point[0], entry.measured[0].unwrap()));
        assert_eq!(archive.0.len(), MOST_ENTRIES);
        assert!((measured().map(|(_, it)| it.samples).sum::<f64>() - 200.0 * 28.0).abs() < 1e-6);
        assert!(measured().all(|(along, it)| (it.value - 2.0 * along).abs() < 1e-9));
    }
}
