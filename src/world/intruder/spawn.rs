//! Creating one episode's intruder, with its random start, speeds and reaction time.

use super::controls::{Avatar, Bot, Pace};
use super::custom::BotContext;
use super::objectives::Objectives;
use super::rusher::Rusher;
use super::settings::{Player, Style};
use super::skill::Sneaking;
use super::sneak::{LevelKnowledge, Sneak};
use super::takedown::TakedownBot;
use crate::world::nav::{DoorState, MOST_POINTS, Walker};
use crate::world::random::Random;

impl Avatar {
    /// Draws a start, and this episode's speeds.
    pub fn draw(objectives: &Objectives, player: &Player, speed_variation: f64, stream: &mut Random) -> Self {
        let start = objectives.starts[stream.index(objectives.starts.len())];
        let mut player = player.clone();
        player.scale_speeds(1.0 + speed_variation * f64::from(stream.signed()));
        let mut body = Walker::new(start);
        // A varied route is two of the quickest, end to end.
        body.reserve(2 * MOST_POINTS);
        let doors = DoorState::new(objectives.itinerary[0].locked);
        Self { body, on_link: false, pace: Pace::Walk, objective: 0, past_goal: 0, doors, player, victim: None }
    }
}

/// Draws a bot's reaction, and all else in which it differs between episodes.
pub(in crate::world) fn draw_bot<'a>(
    context: BotContext<'a, '_>,
    knowledge: impl FnOnce() -> &'a LevelKnowledge,
    mut stream: Random,
) -> Box<dyn Bot + Send + 'a> {
    let (stage, intruder) = (&context.stage, context.stage.intruder);
    let reaction = intruder.reaction as f32 * (1.0 + 0.5 * stream.signed());
    // Forked from a copy, so that an intruder plays the same with takedowns as without until it makes one.
    let knows = |sneaking: &Sneaking| f64::from(stream.clone().fork().share()) < sneaking.patrol_knowledge;
    let foresees = intruder.takedowns && intruder.sneaking.as_ref().is_some_and(knows);
    let style: Box<dyn Bot + Send> = match (&intruder.style, &intruder.sneaking) {
        (Style::Custom(custom), _) => (custom.make)(stage, stream),
        (Style::Rusher, _) | (_, None) => Box::new(Rusher::new(intruder, stage.level.guards.len(), reaction, stream)),
        (_, Some(sneaking)) => Box::new(Sneak::new(context, sneaking, knowledge(), reaction, stream)),
    };
    if intruder.takedowns {
        Box::new(TakedownBot::new(style, intruder.style != Style::Rusher, foresees))
    } else {
        style
    }
}
