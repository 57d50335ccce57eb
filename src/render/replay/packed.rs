//! One episode in the compact form that `web/player/episode.js` reads.

use std::collections::BTreeMap;

use serde::Serialize;

use super::track::{Curve, Steps};
use crate::brain::{Cone, Role};
use crate::store::trace::FrameSource;
use crate::world::{Ending, Frame, GuardFrame, IntruderFrame, Point};

/// An episode, or as much of it as there was room for.
#[derive(Debug, Serialize)]
pub struct PackedEpisode {
    label: String,
    summary: String,
    /// `None` if it was abandoned.
    ending: Option<Ending>,
    full_health: f64,
    /// The length of the whole episode.
    pub ticks: u32,
    /// The last tick that is recorded.
    pub until: u32,
    #[serde(flatten)]
    tracks: Tracks,
}

impl PackedEpisode {
    /// Records from the tick `from`, or the last if it ends sooner, until the tracks hold `room` keys.
    pub fn record(label: &str, episode: &impl FrameSource, from: u32, room: usize) -> Self {
        let centimetres = f64::from(episode.info().level.cell_size) * 100.0;
        let (mut tracks, mut until) = (Tracks::default(), 0);
        let finish = episode.run(|frame| {
            if frame.tick <= from {
                tracks = Tracks::default();
            }
            if frame.tick <= from || tracks.keys() < room {
                tracks.add(frame, centimetres);
                until = frame.tick;
            }
        });
        Self {
            label: label.to_owned(),
            summary: finish.summary,
            full_health: episode.info().full_health,
            ending: finish.ending,
            ticks: finish.ticks,
            until,
            tracks,
        }
    }
}

#[derive(Debug, Default, Serialize)]
struct Tracks {
    intruder: IntruderTracks,
    guards: Vec<GuardTracks>,
    /// Every distinct status that any guard has had.
    statuses: Vec<GuardStatus>,
}

impl Tracks {
    fn add(&mut self, frame: &Frame, centimetres: f64) {
        self.intruder.add(frame.tick, &frame.intruder, centimetres);
        self.guards.resize_with(frame.guards.len(), GuardTracks::default);
        for (tracks, guard) in self.guards.iter_mut().zip(&frame.guards) {
            let status = GuardStatus::of(guard);
            let index = self.statuses.iter().position(|known| *known == status).unwrap_or_else(|| {
                self.statuses.push(status);
                self.statuses.len() - 1
            });
            tracks.add(frame.tick, guard, index, centimetres);
        }
    }

    fn keys(&self) -> usize {
        self.intruder.keys() + self.guards.iter().map(GuardTracks::keys).sum::<usize>()
    }
}

/// Where someone is, in centimetres from the centre of the first cell.
#[derive(Debug, Default, Serialize)]
struct Place {
    x: Curve,
    y: Curve,
    /// 1 on a link, and otherwise 0.
    on_link: Steps,
}

impl Place {
    fn add(&mut self, tick: u32, [column, row]: Point, on_link: bool, centimetres: f64) {
        self.x.add(tick, f64::from(column) * centimetres);
        self.y.add(tick, f64::from(row) * centimetres);
        self.on_link.add(tick, on_link.into());
    }

    fn keys(&self) -> usize {
        self.x.len() + self.y.len() + self.on_link.len()
    }
}

#[derive(Debug, Default, Serialize)]
struct IntruderTracks {
    place: Place,
    /// In tenths of a metre a second.
    speed: Steps,
    goal: Steps,
    /// In thousandths.
    health: Steps,
    /// For each door, the tick at which it opened, and at which its key was picked up.
    opened: BTreeMap<usize, u32>,
    unlocked: BTreeMap<usize, u32>,
}

impl IntruderTracks {
    fn add(&mut self, tick: u32, intruder: &IntruderFrame, centimetres: f64) {
        self.place.add(tick, intruder.at, intruder.on_link, centimetres);
        self.speed.add(tick, (intruder.speed * 10.0).round() as i64);
        self.goal.add(tick, intruder.goal as i64);
        self.health.add(tick, (f64::from(intruder.health) * 1000.0).round() as i64);
        for (doors, ticks) in [(&intruder.opened, &mut self.opened), (&intruder.unlocked, &mut self.unlocked)] {
            for &door in doors {
                ticks.entry(door).or_insert(tick);
            }
        }
    }

    fn keys(&self) -> usize {
        self.place.keys() + self.speed.len() + self.goal.len() + self.health.len()
    }
}

#[derive(Debug, Default, Serialize)]
struct GuardTracks {
    place: Place,
    /// In degrees, running on past a whole turn.
    facing: Curve,
    /// In thousandths.
    awareness: Curve,
    /// An index into the episode's `statuses`.
    status: Steps,
}

impl GuardTracks {
    fn add(&mut self, tick: u32, guard: &GuardFrame, status: usize, centimetres: f64) {
        self.place.add(tick, guard.at, guard.on_link, centimetres);
        self.facing.add_angle(tick, guard.facing.into());
        self.awareness.add(tick, f64::from(guard.awareness) * 1000.0);
        self.status.add(tick, status as i64);
    }

    fn keys(&self) -> usize {
        self.place.keys() + self.facing.len() + self.awareness.len() + self.status.len()
    }
}

/// The parts of a guard's frame that seldom change.
#[derive(Debug, PartialEq, Serialize)]
struct GuardStatus {
    state: String,
    role: Role,
    sees: bool,
    fov: f32,
    radius: f32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cones: Vec<Cone>,
    down: bool,
}

impl GuardStatus {
    fn of(guard: &GuardFrame) -> Self {
        let GuardFrame { state, role, sees, fov, radius, cones, down, .. } = *guard;
        Self { state: state.to_owned(), role, sees, fov, radius, cones: cones.to_vec(), down }
    }
}
