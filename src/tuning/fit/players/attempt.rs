//! What is known of one attempt, whether a person or the model made it.

use glam::Vec2;

use crate::brain::Profile;
use crate::world::{BakedLevel, Ending, Player, Point};

/// Slower than this share of a crouch counts as standing still.
const STILL: f64 = 0.3;

/// A level or a section, and the guards that were on it.
pub struct Condition {
    /// The level's name, with what tells it from any other condition on that level.
    pub name: String,
    pub level: BakedLevel,
    pub profile: Profile,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    /// An index into the conditions.
    pub condition: usize,
    /// The same for all the attempts of one person, if they are told apart.
    pub player: Option<usize>,
    pub ending: Ending,
    /// In seconds.
    pub time: Option<f64>,
    pub chases: Option<u32>,
    pub ended_at: Option<Point>,
    /// Seconds and places, about one of the recordings' periods apart.
    pub path: Vec<(f64, Point)>,
}

/// Some people's attempts.
pub struct Recordings {
    pub conditions: Vec<Condition>,
    pub attempts: Vec<Attempt>,
    /// Whether they tell a getaway from a ghost run. If not, both are [`Ending::Ghost`].
    pub tells_getaways: bool,
    /// Seconds between two places of a path.
    pub period: f64,
}

/// Which of its optional parts an attempt has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Detail {
    pub time: bool,
    pub chases: bool,
    pub place: bool,
    pub path: bool,
}

/// How an attempt moved. The shares are of its time.
pub(super) struct Movement {
    pub still: f64,
    pub crouching: f64,
    pub running: f64,
    pub metres: f64,
    /// Its mean place, in metres.
    pub centre: [f64; 2],
}

impl Attempt {
    pub(super) fn detail(&self) -> Detail {
        Detail {
            time: self.time.is_some(),
            chases: self.chases.is_some(),
            // Everyone who finishes does so at the goal.
            place: self.ended_at.is_some() && !self.is_finished(),
            path: !self.path.is_empty(),
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.ending, Ending::Ghost | Ending::Getaway)
    }

    /// Times differ by factors more than by amounts.
    pub(super) fn log_time(&self) -> f64 {
        libm::log1p(self.time.unwrap_or_default())
    }

    /// Whether it was chased at least once, and more than once.
    pub(super) fn chase_marks(&self) -> [f64; 2] {
        [0, 1].map(|count| f64::from(self.chases > Some(count)))
    }

    pub(super) fn movement(&self, player: &Player, cell_size: f32) -> Movement {
        let legs = self.path.windows(2).map(|pair| {
            let metres = f64::from(Vec2::from(pair[0].1).distance(pair[1].1.into()) * cell_size);
            // A link, or a change of floor, is no sprint.
            let seconds = pair[1].0 - pair[0].0;
            (metres / seconds, metres.min(2.0 * player.run.speed * seconds))
        });
        let Player { crouch, walk, run, .. } = player;
        let [still, slow, fast] =
            [STILL * crouch.speed, crouch.speed.midpoint(walk.speed), walk.speed.midpoint(run.speed)];
        let share = |speeds: std::ops::Range<f64>| {
            legs.clone().filter(|(speed, _)| speeds.contains(speed)).count() as f64 / legs.len().max(1) as f64
        };
        let centre = self.path.iter().map(|&(_, at)| Vec2::from(at)).sum::<Vec2>() / self.path.len().max(1) as f32;
        Movement {
            still: share(0.0..still),
            crouching: share(still..slow),
            running: share(fast..f64::INFINITY),
            metres: legs.clone().map(|(_, metres)| metres).sum(),
            centre: (centre * cell_size).to_array().map(f64::from),
        }
    }
}

impl Movement {
    pub fn features(&self) -> [f64; 6] {
        [self.still, self.crouching, self.running, libm::log1p(self.metres), self.centre[0], self.centre[1]]
    }
}

impl Recordings {
    /// How many people are told apart.
    pub fn players(&self) -> usize {
        self.attempts.iter().filter_map(|attempt| attempt.player).max().map_or(0, |last| last + 1)
    }

    pub fn under(&self, condition: usize) -> impl Iterator<Item = &Attempt> + Clone {
        self.attempts.iter().filter(move |attempt| attempt.condition == condition)
    }

    pub fn has_paths(&self) -> bool {
        self.attempts.iter().any(|attempt| !attempt.path.is_empty())
    }
}
