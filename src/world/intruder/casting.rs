//! Drawing one episode's intruder.

use super::cautious::Cautious;
use super::controls::{Avatar, Bot, Pace};
use super::course::Course;
use super::custom::Stage;
use super::errand::{Errand, OPINIONS};
use super::expert::Expert;
use super::lookout::Lookout;
use super::rusher::Rusher;
use super::settings::{Player, RouteChoice, Style};
use super::stalker::Stalker;
use super::timetable::Timetable;
use crate::world::guard::Lap;
use crate::world::nav::{Map, Walker};
use crate::world::random::{Random, Stream};

impl Avatar {
    /// Draws a start, and this episode's speeds.
    pub fn draw(errand: &Errand, player: &Player, speed_variation: f64, stream: &mut Stream) -> Self {
        let start = errand.starts[stream.index(errand.starts.len())];
        let factor = 1.0 + speed_variation * f64::from(stream.signed());
        let mut player = player.clone();
        for gait in [&mut player.crouch, &mut player.walk, &mut player.run] {
            gait.speed *= factor;
        }
        Self { body: Walker::new(start), pace: Pace::Walk, goal: 0, player, victim: None }
    }
}

/// Draws a bot's reaction, choice of route and errors of timing.
pub(in crate::world) fn draw_bot<'a>(
    stage: &Stage,
    (map, errand): (&'a Map, &'a Errand),
    laps: impl ExactSizeIterator<Item = Option<&'a Lap>>,
    timetable: impl FnOnce() -> &'a Timetable,
    stream: &mut Stream,
) -> Box<dyn Bot + Send + 'a> {
    let intruder = stage.intruder;
    let reaction = intruder.reaction as f32 * (1.0 + 0.5 * stream.signed());
    let opinion = stream.index(if intruder.route == RouteChoice::Varied { OPINIONS } else { 1 });
    let course = Course::new(map, errand, opinion);
    let lookout = Lookout::new(laps.len(), reaction);
    let style: Box<dyn Bot + Send> = match &intruder.style {
        Style::Rusher => Box::new(Rusher { course, lookout }),
        Style::Novice | Style::Cautious | Style::Sneak => Box::new(Cautious::new(map, course, lookout)),
        Style::Expert => {
            let laps = laps.map(|lap| (lap, reaction * stream.signed())).collect();
            Box::new(Expert::new(Cautious::new(map, course, lookout), timetable(), laps))
        }
        Style::Custom(custom) => (custom.make)(stage, Random(stream.clone())),
    };
    let sneaks = intruder.style != Style::Rusher;
    if intruder.takedowns {
        Box::new(Stalker::new(style, sneaks.then(|| Course::new(map, errand, opinion))))
    } else {
        style
    }
}
