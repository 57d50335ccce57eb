//! The parameters of the sneaking player, and the table that says how each follows from skill.

use std::ops::RangeInclusive;

use serde::Serialize;

/// One of the sneaking player's parameters, as files name it.
#[derive(Debug)]
pub(crate) struct SkillKey {
    pub name: &'static str,
    /// Empty for a plain number or a share.
    pub unit: &'static str,
    pub about: &'static str,
    pub range: RangeInclusive<f64>,
    /// Its values at skills 0 and 1.
    pub ends: [f64; 2],
    /// Between those it changes by equal factors, rather than by equal amounts.
    pub is_geometric: bool,
    pub field: fn(&mut Sneaking) -> &mut f64,
}

impl SkillKey {
    pub(super) fn following_skill() -> impl Iterator<Item = &'static Self> {
        Sneaking::KEYS.iter().filter(|key| key.ends[0] != key.ends[1])
    }

    /// Its value at a skill, which may lie beyond 0 or 1.
    pub(super) fn at(&self, skill: f64) -> f64 {
        self.moved(self.ends[0], 0.0, skill)
    }

    /// What a value becomes as the skill changes, to three decimals so that files show it as it is.
    pub(super) fn moved(&self, value: f64, from: f64, to: f64) -> f64 {
        let ([low, high], by) = (self.ends, to - from);
        let value = if self.is_geometric { value * libm::pow(high / low, by) } else { value + (high - low) * by };
        (value.clamp(*self.range.start(), *self.range.end()) * 1000.0).round() / 1000.0
    }
}

macro_rules! parameters {
    ($($name:ident, $unit:literal, $range:expr, $ends:expr, $is_geometric:literal, $about:literal;)+) => {
        /// How a sneaking player plays. [`Sneaking::at`] gives every parameter from one skill.
        #[derive(Debug, Clone, PartialEq, Serialize)]
        pub struct Sneaking {
            /// From 0 for a beginner to 1 for a master. It only supplies the other parameters' defaults.
            pub skill: f64,
            $(#[doc = concat!("The ", $about, ".")] pub $name: f64,)+
        }

        impl Sneaking {
            /// Every parameter but `skill`.
            pub(crate) const KEYS: &[SkillKey] = &[$(SkillKey {
                name: stringify!($name),
                unit: $unit,
                about: $about,
                range: $range,
                ends: $ends,
                is_geometric: $is_geometric,
                field: |sneaking| &mut sneaking.$name,
            }),+];

            /// The player of a skill from 0 to 1.
            pub fn at(skill: f64) -> Self {
                let mut sneaking = Self { skill, $($name: 0.0),+ };
                Self::KEYS.iter().for_each(|key| *(key.field)(&mut sneaking) = key.at(skill));
                sneaking
            }
        }
    };
}

parameters! {
    patrol_knowledge, "", 0.0..=1.0, [0.0, 1.0], false, "chance that it knows each patrol's timetable";
    laps_to_learn, "", 0.0..=100.0, [1.5, 0.5], false, "number of laps for which it must watch any other patrol to learn it";
    timing_error, "s", 0.0..=10.0, [0.8, 0.1], false, "typical error in its timing of a patrol that it knows";
    look_ahead, "s", 1.0..=20.0, [2.2, 6.5], false, "time for which it foresees where a move leads";
    options, "", 0.0..=100.0, [3.0, 9.0], false, "mean number of other moves that it weighs when its own looks unsafe";
    caution, "s", 0.0..=1000.0, [6.0, 200.0], true, "time that it would give up to keep a guard's meter from filling";
    route_caution, "", 0.0..=100.0, [1.5, 24.0], true, "weight of danger against length in its choice of route";
    patience, "s", 1.0..=1000.0, [6.0, 18.0], false, "time without progress in which it loses about two thirds of its caution";
    margin, "m", 0.05..=5.0, [0.5, 0.2], false, "distance from the edge of a cone at which it begins to feel unsafe";
    memory, "s", 0.5..=60.0, [2.0, 6.0], false, "time for which it keeps in mind a guard that is out of sight";
    restraint, "", 0.0..=100.0, [2.0, 20.0], true, "seconds that it would give up to avoid a second of running, when it knows no patrol";
    earshot, "m", 0.0..=100.0, [4.0, 10.0], false, "distance within which it hears a guard behind a wall";
    variation, "", 0.0..=1.0, [0.4, 0.4], false, "spread between episodes of its caution, patience, margin, restraint and look ahead";
}

/// Seconds that the player of a skill takes to act on something new.
pub(super) fn reaction_at(skill: f64) -> f64 {
    (600.0 - 400.0 * skill).round() / 1000.0
}
