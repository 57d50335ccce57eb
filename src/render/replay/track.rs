//! One value over time, kept as the few ticks at which it turns or changes.

use serde::{Serialize, Serializer};

/// A whole number at a tick.
type Keyframe = (u32, i64);

/// A number that moves in straight lines between its keys. It serialises as ticks and values by turns.
#[derive(Debug, Clone, Default)]
pub struct Curve {
    keys: Vec<Keyframe>,
    /// The slopes from the last key but one that pass near enough to every value since.
    slopes: [f64; 2],
}

impl Curve {
    /// How far the curve may stray from a value, once that is rounded.
    const TOLERANCE: f64 = 1.0;

    /// Adds the value for a later tick.
    pub fn add(&mut self, tick: u32, value: f64) {
        let value = value.round() as i64;
        let slope = |(from, start): Keyframe, aside: f64| ((value - start) as f64 + aside) / f64::from(tick - from);
        let [least, most] = self.slopes;
        match self.keys[..] {
            [.., anchor, _] if (least..=most).contains(&slope(anchor, 0.0)) => drop(self.keys.pop()),
            _ => self.slopes = [f64::NEG_INFINITY, f64::INFINITY],
        }
        if let Some(&anchor) = self.keys.last() {
            let [least, most] = self.slopes;
            self.slopes = [least.max(slope(anchor, -Self::TOLERANCE)), most.min(slope(anchor, Self::TOLERANCE))];
        }
        self.keys.push((tick, value));
    }

    /// Adds an angle in degrees, going the short way round from the one before.
    pub fn add_angle(&mut self, tick: u32, degrees: f64) {
        let last = self.keys.last().map_or(0.0, |&(_, value)| value as f64);
        self.add(tick, last + (degrees - last + 180.0).rem_euclid(360.0) - 180.0);
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }
}

/// A number that holds from one key until the next. It serialises as a [`Curve`] does.
#[derive(Debug, Clone, Default)]
pub struct Steps(Vec<Keyframe>);

impl Steps {
    /// Adds the value for a later tick.
    pub fn add(&mut self, tick: u32, value: i64) {
        if self.0.last().is_none_or(|&(_, last)| last != value) {
            self.0.push((tick, value));
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(flattened(&self.keys))
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(flattened(&self.0))
    }
}

fn flattened(keys: &[Keyframe]) -> impl Iterator<Item = i64> {
    keys.iter().flat_map(|&(tick, value)| [tick.into(), value])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn curve(values: impl IntoIterator<Item = f64>, add: fn(&mut Curve, u32, f64)) -> Vec<Keyframe> {
        let mut curve = Curve::default();
        (0..).zip(values).for_each(|(tick, value)| add(&mut curve, tick, value));
        curve.keys
    }

    #[test]
    fn a_walk_and_a_wait_keep_only_their_ends() {
        let values = (0..=100).map(|tick| f64::from(tick.min(60)) * 15.0);
        assert_eq!(curve(values, Curve::add), [(0, 0), (60, 900), (100, 900)]);
    }

    #[test]
    fn a_turn_through_due_left_does_not_spin_back() {
        assert_eq!(curve([160.0, 175.0, -170.0, -155.0], Curve::add_angle), [(0, 160), (3, 205)]);
    }

    proptest! {
        #[test]
        fn a_curve_passes_within_one_of_every_value(values in prop::collection::vec(-4..4i32, 2..60)) {
            let keys = curve(values.iter().map(|&value| value.into()), Curve::add);
            prop_assert_eq!((keys[0].0, keys[keys.len() - 1].0), (0, values.len() as u32 - 1));
            for pair in keys.windows(2) {
                let [(from, start), (to, end)] = [pair[0], pair[1]];
                for tick in from..=to {
                    let drawn = start as f64 + (end - start) as f64 * f64::from(tick - from) / f64::from(to - from);
                    prop_assert!((drawn - f64::from(values[tick as usize])).abs() < 1.000_001);
                }
            }
        }
    }
}
