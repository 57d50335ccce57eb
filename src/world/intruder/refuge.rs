//! Choosing a nearby spot to go to and stay at.

use super::errand::Field;
use super::threat::Threats;
use crate::world::nav::{NEIGHBOURHOOD, Nearby, Spots};

/// What keeping its last choice is worth, in metres. Without it, near ties make an intruder dither.
pub(super) const RESOLVE: f32 = 1.0;
/// What a metre of walking costs, in metres of progress.
const TOIL: f32 = 0.3;

/// The terms on which one decision weighs its options.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outlook {
    /// In seconds a metre.
    pub pace: f32,
    /// In seconds.
    pub horizon: f32,
    /// The metres of progress that it would give up to avoid one second in plain view.
    pub fear: f32,
}

/// One choice among the spots round `here`. Costs are in metres of progress.
pub(super) struct Choice<'a> {
    pub spots: &'a Spots,
    pub field: &'a Field,
    pub threats: &'a Threats<'a>,
    pub outlook: Outlook,
    pub here: u32,
    /// The refuge that it chose last.
    pub kept: Option<u32>,
}

/// For each spot of a neighbourhood, once asked for: the cost of the danger on the way, and the danger at the spot.
type Approaches = [(f32, f32); NEIGHBOURHOOD];
const UNASKED: (f32, f32) = (-1.0, 0.0);

impl Choice<'_> {
    /// The spot that costs least, if that is less than `to_beat`. Danger is the costly part and can only add, so
    /// each part of it waits until the option is still in the race.
    pub fn best(&self, to_beat: f32) -> Option<u32> {
        let (nearby, mut approaches) = (self.spots.neighbourhood(self.here), [UNASKED; NEIGHBOURHOOD]);
        let (mut lowest, mut best) = (to_beat, None);
        for (index, option) in nearby.iter().enumerate() {
            let lost = self.lost(option);
            if lost >= lowest || !self.approach(nearby, index, lowest - lost, &mut approaches) {
                continue;
            }
            let ((on_the_way, there), (leaves, weight)) = (approaches[index], self.stay(option));
            let mut cost = lost + on_the_way + there * weight;
            if cost < lowest {
                cost += self.threats.danger(self.spots.get(option.spot), leaves) * weight;
            }
            if cost < lowest {
                (lowest, best) = (cost, Some(option.spot));
            }
        }
        #[cfg(test)]
        tests::compare_with_weighing_everything(self, to_beat, lowest);
        best
    }

    /// The cost of an option if nobody were about.
    #[inline]
    fn lost(&self, option: &Nearby) -> f32 {
        let resolve = if self.kept == Some(option.spot) { RESOLVE } else { 0.0 };
        self.field.remaining(option.spot) - self.field.remaining(self.here) + TOIL * option.effort - resolve
    }

    /// When a stay ends, and the cost of a unit of danger at either end of it.
    fn stay(&self, option: &Nearby) -> (f32, f32) {
        let Outlook { pace, horizon, fear } = self.outlook;
        let arrival = option.effort * pace;
        let stay = if arrival < horizon * (2.0 / 3.0) { horizon - arrival } else { horizon * (1.0 / 3.0) };
        (arrival + stay, fear * stay * 0.5)
    }

    /// Whether the way to a spot costs less than `allowance`, in which case its entry is filled in.
    #[inline]
    fn approach(&self, nearby: &[Nearby], index: usize, allowance: f32, known: &mut Approaches) -> bool {
        if known[index].0 < 0.0 {
            let (option, parent) = (&nearby[index], nearby[index].parent as usize);
            if index > 0 && known[parent].0 < 0.0 && !self.approach_afresh(nearby, parent, allowance, known) {
                return false;
            }
            let before = if index == 0 { 0.0 } else { known[parent].0 };
            if before >= allowance {
                return false;
            }
            let Outlook { pace, fear, .. } = self.outlook;
            let there = self.threats.danger(self.spots.get(option.spot), option.effort * pace);
            known[index] = (before + fear * there * (option.effort - nearby[parent].effort) * pace, there);
        }
        known[index].0 < allowance
    }

    #[inline(never)]
    fn approach_afresh(&self, nearby: &[Nearby], index: usize, allowance: f32, known: &mut Approaches) -> bool {
        self.approach(nearby, index, allowance, known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every choice in every episode that the unit tests play comes through here.
    pub fn compare_with_weighing_everything(choice: &Choice, to_beat: f32, lowest: f32) {
        let (nearby, Outlook { pace, fear, .. }) = (choice.spots.neighbourhood(choice.here), choice.outlook);
        let danger = |option: &Nearby, delay| choice.threats.danger(choice.spots.get(option.spot), delay);
        let parent = |option: &Nearby| &nearby[option.parent as usize];
        let cost = |option: &Nearby| {
            let way =
                std::iter::successors(Some(option), |step| Some(parent(step))).take_while(|step| step.effort > 0.0);
            let exposure: f32 =
                way.map(|step| danger(step, step.effort * pace) * (step.effort - parent(step).effort)).sum();
            let (leaves, weight) = choice.stay(option);
            choice.lost(option)
                + fear * exposure * pace
                + weight * (danger(option, option.effort * pace) + danger(option, leaves))
        };
        let plainly = nearby.iter().map(cost).fold(to_beat, f32::min);
        assert!((plainly - lowest).abs() <= 1e-4 * (1.0 + lowest.abs()), "{plainly} against {lowest}");
    }
}
