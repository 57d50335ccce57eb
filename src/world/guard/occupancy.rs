//! An occupancy map: a cellular automaton for where a lost target is likely to be.
//!
//! Belief starts whole at the last known position. At each step every spot hands most of its share to its neighbours,
//! and any spot that a guard can see is emptied. What is left pools in the places that nobody has looked into.

use glam::Vec2;

use crate::world::nav::Spots;
use crate::world::random::Random;

/// The share of its belief that a spot keeps at each step.
const STAYS: f32 = 0.1;
/// Belief below this share of the highest is dropped, which bounds the work on a large level.
const NEGLIGIBLE: f32 = 1e-5;
/// Beliefs within this share of each other tie. Rounding, which follows the order of the spots, is far smaller.
const TIE: f32 = 1e-3;
/// A guard leaves alone what lies within this many metres of where another is going. It is just over a whole
/// number, so that rounding does not decide for spots that are a whole number apart.
const ELBOW_ROOM: f32 = 4.01;

#[derive(Debug)]
pub(super) struct Occupancy {
    /// For each spot, with the highest scaled to 1.
    belief: Vec<f32>,
    /// The spots that have any, with their shares during a step.
    held: Vec<(u32, f32)>,
    /// Metres of spread that have not been stepped yet.
    owed: f32,
    /// Where each guard is going.
    claims: Vec<Option<Vec2>>,
}

impl Occupancy {
    pub fn new(spots: &Spots, guards: usize) -> Self {
        Self {
            belief: vec![0.0; spots.count()],
            held: Vec::with_capacity(2 * spots.count()),
            owed: 0.0,
            claims: vec![None; guards],
        }
    }

    pub fn has_belief(&self) -> bool {
        !self.held.is_empty()
    }

    /// Puts all the belief at one spot, or forgets the target.
    pub fn reset(&mut self, spot: Option<u32>) {
        self.held.drain(..).for_each(|(spot, _)| self.belief[spot as usize] = 0.0);
        self.held.extend(spot.map(|spot| (spot, 1.0)));
        spot.into_iter().for_each(|spot| self.belief[spot as usize] = 1.0);
        self.owed = 0.0;
    }

    pub fn rule_out(&mut self, spot: u32) {
        self.belief[spot as usize] = 0.0;
    }

    /// Lets belief spread by so many metres, emptying the places that are `in_view` after each step.
    pub fn spread(&mut self, spots: &Spots, metres: f32, in_view: impl Fn(Vec2) -> bool) {
        self.owed += metres;
        while self.owed >= spots.spacing() - 1e-4 {
            self.owed -= spots.spacing();
            self.step(spots, &in_view);
        }
    }

    fn step(&mut self, spots: &Spots, in_view: impl Fn(Vec2) -> bool) {
        for (spot, share) in &mut self.held {
            *share = std::mem::take(&mut self.belief[*spot as usize]);
        }
        let sources = self.held.len();
        for source in 0..sources {
            let (spot, share) = self.held[source];
            let neighbours = spots.neighbours(spot);
            let handed = neighbours.iter().map(|&to| (to, share * (1.0 - STAYS) / neighbours.len() as f32));
            for (to, amount) in handed.chain([(spot, share * STAYS)]).filter(|_| share > 0.0) {
                if self.belief[to as usize] == 0.0 {
                    self.held.push((to, 0.0));
                }
                self.belief[to as usize] += amount;
            }
        }
        self.held.drain(..sources);

        let mut highest = 0.0_f32;
        for &(spot, _) in &self.held {
            if in_view(spots.at(spot)) {
                self.belief[spot as usize] = 0.0;
            }
            highest = highest.max(self.belief[spot as usize]);
        }
        self.held.retain(|&(spot, _)| {
            let belief = &mut self.belief[spot as usize];
            *belief = if *belief > highest * NEGLIGIBLE { *belief / highest } else { 0.0 };
            *belief > 0.0
        });
    }

    /// The likeliest `allowed` place that no other guard is making for, or failing that the likeliest of all.
    /// One draw from `stream` chooses among places that tie.
    pub fn claim_likeliest(
        &mut self,
        spots: &Spots,
        guard: usize,
        stream: &mut Random,
        allowed: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        self.claims[guard] = None;
        let is_free = |place: Vec2| self.claims.iter().flatten().all(|claim| claim.distance(place) > ELBOW_ROOM);
        let places = self.held.iter().map(|&(spot, _)| (spots.at(spot), self.belief[spot as usize]));
        let places = places.filter(|&(place, _)| allowed(place));
        let ranks = places.clone().map(|(place, belief)| (is_free(place), belief));
        let (free, highest) = ranks.max_by(|(a_free, a), (b_free, b)| a_free.cmp(b_free).then(a.total_cmp(b)))?;
        let mut tying = places.filter(|&(place, belief)| belief >= highest * (1.0 - TIE) && is_free(place) == free);
        let chosen = tying.nth(stream.index(tying.clone().count()));
        self.claims[guard] = chosen.map(|(place, _)| place);
        self.claims[guard]
    }

    pub fn release(&mut self, guard: usize) {
        self.claims[guard] = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::level::Grid;
    use crate::world::nav::Ground;

    #[test]
    fn belief_spreads_a_spot_a_step_and_drains_from_what_is_seen() {
        let spots = Spots::new(&Ground::new(&Grid::from_drawing(".......").unwrap(), 1.0), std::iter::empty());
        let mut occupancy = Occupancy::new(&spots, 1);
        occupancy.reset(Some(3));
        let rounded = |occupancy: &Occupancy| occupancy.belief.iter().map(|b| (b * 100.0).round()).collect::<Vec<_>>();

        // 0.45, 0.1 and 0.45, scaled so that the highest is 1.
        occupancy.spread(&spots, 1.0, |_| false);
        assert_eq!(rounded(&occupancy), [0.0, 0.0, 100.0, 22.0, 100.0, 0.0, 0.0]);
        // Of what is not seen, 0.045 + 0.045 is in the fifth cell and 0.45 x 0.45 in the sixth.
        occupancy.spread(&spots, 1.0, |place| place.x < 4.0);
        assert_eq!(rounded(&occupancy), [0.0, 0.0, 0.0, 0.0, 44.0, 100.0, 0.0]);
        assert_eq!(occupancy.claim_likeliest(&spots, 0, &mut Random::new(1, 0), |_| true), Some(Vec2::new(5.5, 0.5)));
    }

    #[test]
    fn places_that_are_equally_likely_are_claimed_equally_often() {
        let spots = Spots::new(&Ground::new(&Grid::from_drawing(".......").unwrap(), 1.0), std::iter::empty());
        let (mut occupancy, mut stream) = (Occupancy::new(&spots, 1), Random::new(1, 0));
        occupancy.reset(Some(3));
        occupancy.spread(&spots, 1.0, |_| false);
        let claims: Vec<_> =
            (0..400).filter_map(|_| occupancy.claim_likeliest(&spots, 0, &mut stream, |_| true)).collect();
        let [left, right] = [2.5, 4.5].map(|x| claims.iter().filter(|place| place.x == x).count());
        // Three standard deviations of 400 tosses are 30.
        assert!(left + right == 400 && (170..=230).contains(&left), "{left} and {right}");
    }
}
