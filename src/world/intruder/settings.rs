//! What an experiment says about the player and those who stand in for one.

use std::fmt;

use serde::Serialize;

use super::controls::Pace;
use super::custom::CustomStyle;
use super::population::Population;
use super::skill::{SkillKey, Sneaking, reaction_at};
use crate::brain::named_enum;

/// One way of moving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gait {
    /// In metres a second (above 0).
    pub speed: f64,
    /// Scales `hearing.radius` (0 or more).
    pub noise: f64,
    /// Scales the light on the player (0 or more).
    pub visibility: f64,
}

/// What the game's player can do.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The slow, quiet gait.
    pub crouch: Gait,
    /// The usual gait.
    pub walk: Gait,
    /// The fast, loud gait.
    pub run: Gait,
    /// The damage that it takes to be caught (above 0).
    pub health: f64,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            crouch: Gait { speed: 1.2, noise: 0.0, visibility: 0.5 },
            walk: Gait { speed: 2.2, noise: 0.3, visibility: 1.0 },
            run: Gait { speed: 4.5, noise: 1.0, visibility: 1.0 },
            health: 100.0,
        }
    }
}

impl Player {
    pub(in crate::world) fn gait(&self, pace: Pace) -> Gait {
        match pace {
            Pace::Crouch => self.crouch,
            Pace::Walk => self.walk,
            Pace::Run => self.run,
        }
    }

    pub(crate) fn scale_speeds(&mut self, factor: f64) {
        [&mut self.crouch, &mut self.walk, &mut self.run].into_iter().for_each(|gait| gait.speed *= factor);
    }
}

/// How an intruder plays.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Runs for the goal and never hides.
    Rusher,
    /// Sneaks with the skill of someone new to stealth games.
    Novice,
    /// Sneaks with the skill of a careful player who is new to the level.
    Cautious,
    /// Sneaks with the skill of a player who has learnt most of the patrols.
    Expert,
    /// Sneaks with a skill that is given as a number.
    Sneak,
    /// As a user's own bot does.
    Custom(CustomStyle),
}

impl Style {
    /// Every built-in style.
    pub const ALL: &[Self] = &[Self::Rusher, Self::Novice, Self::Cautious, Self::Expert, Self::Sneak];

    /// The skill that it has unless it is given another; `None` if it is not the sneaking player.
    pub fn skill(&self) -> Option<f64> {
        match self {
            Self::Novice => Some(0.0),
            Self::Cautious => Some(0.2),
            Self::Expert => Some(0.7),
            Self::Sneak => Some(0.5),
            Self::Rusher | Self::Custom(_) => None,
        }
    }

    /// The name used in files.
    pub fn name(&self) -> &str {
        match self {
            Self::Rusher => "rusher",
            Self::Novice => "novice",
            Self::Cautious => "cautious",
            Self::Expert => "expert",
            Self::Sneak => "sneak",
            Self::Custom(custom) => &custom.name,
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Style {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

named_enum! {
    /// How an intruder picks its way to a goal.
    #[non_exhaustive]
    pub enum RouteChoice as "route choice" {
        /// Each episode draws among the quickest route and others nearly as quick.
        Varied = "varied",
        /// Always the quickest.
        Quickest = "quickest",
    }
}

/// A stand-in for one sort of player.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Intruder {
    /// The name that targets and reports use.
    #[serde(skip)]
    pub name: String,
    /// How it plays.
    pub style: Style,
    /// Seconds that it takes to act on something new (0 to 10). Each episode draws within half of this either way.
    pub reaction: f64,
    /// Each episode scales the player's speeds by up to this share either way (0 to 0.5).
    pub speed_variation: f64,
    /// How it picks its way.
    pub route: RouteChoice,
    /// Whether it takes guards down from behind.
    pub takedowns: bool,
    /// Its parameters, if its style is one of the sneaking player's.
    #[serde(flatten)]
    pub(crate) sneaking: Option<Sneaking>,
    /// How those vary, if it stands for many players.
    #[serde(flatten)]
    pub(crate) population: Option<Population>,
}

impl Intruder {
    /// An intruder with the usual settings.
    pub fn new(name: impl Into<String>, style: Style) -> Self {
        let intruder = Self {
            name: name.into(),
            style,
            reaction: 0.4,
            speed_variation: 0.1,
            route: RouteChoice::Varied,
            takedowns: false,
            sneaking: None,
            population: None,
        };
        match intruder.style.skill() {
            Some(skill) => intruder.with_skill(skill),
            None => intruder,
        }
    }

    /// The sneaking player at a skill from 0 to 1.
    pub fn of_skill(name: impl Into<String>, skill: f64) -> Self {
        Self::new(name, Style::Sneak).with_skill(skill)
    }

    /// The keys that follow from a skill.
    pub(crate) fn skill_keys() -> impl Iterator<Item = &'static str> {
        std::iter::once("reaction").chain(SkillKey::following_skill().map(|key| key.name))
    }

    /// The sneaking player with each of its [keys](Self::skill_keys) as at a skill that is higher by that key's offset.
    pub(crate) fn of_uneven_skill(name: &str, skill: f64, offsets: &[f64]) -> Self {
        let mut sneaking = Sneaking::at(skill);
        for (key, offset) in SkillKey::following_skill().zip(&offsets[1..]) {
            *(key.field)(&mut sneaking) = key.at(skill + offset);
        }
        let reaction = reaction_at(skill + offsets[0]).max(0.0);
        Self { reaction, sneaking: Some(sneaking), ..Self::new(name, Style::Sneak) }
    }

    /// Sets its reaction and all its sneaking parameters from a skill.
    pub(crate) fn with_skill(self, skill: f64) -> Self {
        Self { reaction: reaction_at(skill), sneaking: Some(Sneaking::at(skill)), ..self }
    }

    /// The three that an experiment has unless it names its own.
    pub fn standard() -> Vec<Self> {
        [Style::Rusher, Style::Cautious, Style::Expert].map(|style| Self::new(style.name(), style.clone())).into()
    }
}
